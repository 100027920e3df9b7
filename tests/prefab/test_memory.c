/* Each allocation fails in turn. The call must say so, and leak nothing. */
#include "prefab_fixture.h"
#include "support/meter.h"

static ts_status load_game_and_registry(trial *run)
{
    ts_definitions *definitions;
    ts_status status =
        ts_definitions_load(run->context, project_path(OWN_GAME), NULL, &definitions, &test_error);
    if (status != TS_OK)
        return status;
    ts_registry *registry;
    status = ts_definitions_open_registry(definitions, NULL, 0, &registry, &test_error);
    if (status == TS_OK)
        ts_registry_destroy(registry);
    ts_definitions_destroy(definitions);
    return status;
}

static ts_status turn_paste_and_write(trial *run)
{
    ts_build *hut = NULL, *piece = open_prefab(project_path(OWN_HUT), NULL);
    ts_files *files = NULL;
    ts_status status = ts_build_open(run->context, project_path(OWN_HUT), NULL, &hut, &test_error);
    THEN(ts_build_transform(hut, TS_MIRROR_X, 1, &test_error));
    THEN(ts_build_paste(hut, piece, (ts_cell){-8, 0, 0}, NULL, &test_error));
    THEN(ts_build_write(hut, "out.tts", NULL, &files, &test_error));
    note_files(run, files);
    ts_build_destroy(hut);
    ts_build_destroy(piece);
    return status;
}

static ts_status scan_folder(trial *run)
{
    const ts_prefab_filter filter = {.size = sizeof filter, .contains = "crate"};
    ts_prefab_index *index = NULL;
    ts_status status = ts_prefab_index_create(run->context, &filter, &index, &test_error);
    THEN(ts_prefab_index_scan(index, project_path(OWN_GAME), &test_error));
    ts_prefab_index_destroy(index);
    return status;
}

static void loading_definitions_survives(void **state)
{
    (void)state;
    fail_each_allocation(load_game_and_registry, NULL);
}

static void editing_a_prefab_survives(void **state)
{
    (void)state;
    fail_each_allocation(turn_paste_and_write, NULL);
}

static void indexing_survives(void **state)
{
    (void)state;
    fail_each_allocation(scan_folder, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_definitions_survives),
        cmocka_unit_test(editing_a_prefab_survives),
        cmocka_unit_test(indexing_survives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
