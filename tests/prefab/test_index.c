#include "prefab_fixture.h"
#include "support/scratch.h"

#include <unistd.h>

static ts_prefab_index *scan(const char *folder, ts_prefab_filter filter)
{
    filter.size = sizeof filter;
    ts_prefab_index *index;
    assert_ok(ts_prefab_index_create(test_context(), &filter, &index, &test_error));
    assert_ok(ts_prefab_index_scan(index, folder, &test_error));
    return index;
}

static void an_entry_has_the_fields_of_its_files(void **state)
{
    (void)state;
    ts_prefab_index *index = scan(project_path(OWN_GAME), (ts_prefab_filter){0});
    assert_int_equal(ts_prefab_index_count(index), 1);
    const ts_prefab_entry *hut = ts_prefab_index_item(index, 0);
    assert_string_equal(hut->name, "hut");
    assert_string_equal(hut->dir, "POIs");
    assert_cell(hut->size, (ts_cell){7, 5, 6});
    assert_string_equal(hut->zoning, "ResidentialOld");
    assert_string_equal(hut->tags, "rural, market");
    assert_string_equal(hut->editor_groups, "rural");
    assert_true(hut->difficulty == 2 && hut->y_offset == -1 && !hut->has_preview);
    ts_prefab_index_destroy(index);
}

static void filters_pick_prefabs(void **state)
{
    (void)state;
    static const struct {
        ts_prefab_filter filter;
        size_t count;
    } cases[] = {
        {{.contains = "longBench"}, 1}, {{.contains = "handCart"}, 0}, /* named, but in no cell */
        {{.dir = "pois/"}, 1},          {{.dir = "POI"}, 0},
        {{.tag = "Market"}, 1},         {{.tag = "mark"}, 0},
        {{.difficulties = 1 << 2}, 1},  {{.difficulties = 1 << 3, .tag = "rural"}, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_prefab_index *index = scan(project_path(OWN_GAME), cases[i].filter);
        assert_int_equal(ts_prefab_index_count(index), cases[i].count);
        ts_prefab_index_destroy(index);
    }
}

static void put_file(const char *name, const ts_file *content, size_t size)
{
    const ts_file file = {scratch_path(name), content->bytes, size};
    assert_ok(ts_files_save(test_context(), &file, 1, NULL, &test_error));
}

static void a_bad_prefab_is_reported_and_the_scan_goes_on(void **state)
{
    (void)state;
    ts_file tts = read_test_file(project_path(OWN_HUT));
    put_file("a_cut.tts", &tts, 100);
    put_file("bare.TTS", &tts, tts.size);
    put_file("bare.jpg", &tts, 1);
    put_file("bare_signs.xml", &tts, 1);
    assert_int_equal(symlink(".", scratch_path("circle")), 0);

    ts_prefab_index *index = scan(scratch_path(""), (ts_prefab_filter){0});
    assert_warns(ts_prefab_index_warnings(index), "a_cut.tts: byte 14: the file is cut short");
    assert_int_equal(ts_prefab_index_count(index), 1);
    const ts_prefab_entry *bare = ts_prefab_index_item(index, 0);
    assert_string_equal(bare->dir, "");
    assert_string_equal(bare->zoning, "none");
    assert_true(bare->has_preview && bare->difficulty == 0 && bare->tags[0] == '\0');
    const char *absent = scratch_path("absent");
    assert_fails(ts_prefab_index_scan(index, absent, &test_error), TS_ERR_NOT_FOUND, absent);
    ts_prefab_index_destroy(index);
    free_test_file(tts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entry_has_the_fields_of_its_files),
        cmocka_unit_test(filters_pick_prefabs),
        with_folder(a_bad_prefab_is_reported_and_the_scan_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
