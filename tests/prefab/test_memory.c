/* Each allocation fails in turn. The call must say so, and leak nothing. */
#include "prefab_fixture.h"

typedef struct budget {
    size_t calls, failing_call, live;
} budget;

static void *resize(void *user, void *block, size_t size)
{
    budget *memory = user;
    if (size == 0) {
        memory->live -= block != NULL;
        free(block);
        return NULL;
    }
    if (++memory->calls == memory->failing_call)
        return NULL;
    memory->live += block == NULL;
    return realloc(block, size);
}

static void fail_each_allocation(ts_status (*work)(const ts_context *context))
{
    budget memory = {0};
    const ts_allocator allocator = {resize, &memory};
    const ts_context_options options = {.size = sizeof options, .allocator = &allocator};
    ts_context *context;
    assert_ok(ts_context_create_native(&options, &context, &test_error));
    size_t failures = 0;
    do {
        memory = (budget){.failing_call = memory.failing_call + 1, .live = 1};
        ts_status status = work(context);
        if (status != TS_OK)
            assert_fails(status, TS_ERR_MEMORY, "memory");
        failures += status != TS_OK;
        assert_int_equal(memory.live, 1);
    } while (memory.calls >= memory.failing_call);
    assert_true(failures > 5);
    ts_context_destroy(context);
}

static ts_status load_game_and_registry(const ts_context *context)
{
    ts_definitions *definitions;
    ts_status status =
        ts_definitions_load(context, project_path(OWN_GAME), NULL, &definitions, &test_error);
    if (status != TS_OK)
        return status;
    ts_registry *registry;
    status = ts_definitions_open_registry(definitions, NULL, 0, &registry, &test_error);
    if (status == TS_OK)
        ts_registry_destroy(registry);
    ts_definitions_destroy(definitions);
    return status;
}

static ts_status turn_paste_and_write(const ts_context *context)
{
    ts_build *hut = NULL, *piece = open_prefab(project_path(OWN_HUT), NULL);
    ts_files *files = NULL;
    ts_status status = ts_build_open(context, project_path(OWN_HUT), NULL, &hut, &test_error);
    if (status == TS_OK)
        status = ts_build_transform(hut, TS_MIRROR_X, 1, &test_error);
    if (status == TS_OK)
        status = ts_build_paste(hut, piece, (ts_cell){-8, 0, 0}, NULL, &test_error);
    if (status == TS_OK)
        status = ts_build_write(hut, "out.tts", NULL, &files, &test_error);
    ts_files_destroy(files);
    ts_build_destroy(hut);
    ts_build_destroy(piece);
    return status;
}

static ts_status scan_folder(const ts_context *context)
{
    const ts_prefab_filter filter = {.size = sizeof filter, .contains = "crate"};
    ts_prefab_index *index = NULL;
    ts_status status = ts_prefab_index_create(context, &filter, &index, &test_error);
    if (status == TS_OK)
        status = ts_prefab_index_scan(index, project_path(OWN_GAME), &test_error);
    ts_prefab_index_destroy(index);
    return status;
}

static void loading_definitions_survives(void **state)
{
    (void)state;
    fail_each_allocation(load_game_and_registry);
}

static void editing_a_prefab_survives(void **state)
{
    (void)state;
    fail_each_allocation(turn_paste_and_write);
}

static void indexing_survives(void **state)
{
    (void)state;
    fail_each_allocation(scan_folder);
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
