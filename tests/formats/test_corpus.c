/* Real files, against the values recorded with them. */
#include "base/cells.h"
#include "blocks/lookup.h"
#include "formats/samples.h"

#include <cJSON.h>

static const char *data_path(const char *name)
{
    char relative[512];
    snprintf(relative, sizeof relative, "minecraft/data/%s", name);
    return corpus_path(relative);
}

static ts_build *open_file(const char *name)
{
    ts_build *build;
    ts_build_options options = {sizeof options, .threads = 2};
    assert_ok(ts_build_open(test_context(), data_path(name), &options, &build, &test_error));
    return build;
}

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static int32_t number(const cJSON *value)
{
    return value ? value->valueint : 0;
}

static ts_cell cell_of(const cJSON *list)
{
    return (ts_cell){number(cJSON_GetArrayItem(list, 0)), number(cJSON_GetArrayItem(list, 1)),
                     number(cJSON_GetArrayItem(list, 2))};
}

/* The recorded names of numeric files are those of 1.13. */
typedef struct name_count {
    const ts_registry *registry;
    const char *name;
    uint64_t *by_state;
} name_count;

static bool count_state(void *user, ts_cell cell, ts_state state)
{
    (void)cell;
    ((uint64_t *)user)[state]++;
    return true;
}

static uint64_t count_named(const name_count *count, bool is_numeric)
{
    const ts_registry *registry = count->registry;
    uint64_t total = 0;
    for (ts_state state = 0; state < ts_registry_state_count(registry); state++) {
        uint32_t id, metadata;
        if (count->by_state[state] == 0)
            continue;
        const char *name = ts_block_name(registry, ts_state_block(registry, state));
        const char *wanted = count->name;
        if (is_numeric && ts_state_legacy_id(registry, state, &id, &metadata) &&
            tsi_legacy_modern_text(id, metadata)) {
            name = tsi_legacy_modern_text(id, metadata);
            wanted = strchr(wanted, ':') + 1;
        }
        if (strcspn(name, "[") == strlen(wanted) && strncmp(name, wanted, strlen(wanted)) == 0)
            total += count->by_state[state];
    }
    return total;
}

static void check_commonest(ts_build *build, const cJSON *entry, bool is_numeric)
{
    const ts_registry *registry = ts_build_registry(build);
    uint64_t *by_state = calloc(ts_registry_state_count(registry), sizeof *by_state);
    ts_build_visit(build, count_state, by_state);
    const cJSON *pair;
    cJSON_ArrayForEach (pair, member(entry, "top5")) {
        name_count count = {registry, pair->child->valuestring, by_state};
        ts_state renamed;
        if (!is_numeric && ts_registry_match_state(registry, count.name, &renamed, NULL) == TS_OK)
            count.name = ts_block_name(registry, ts_state_block(registry, renamed));
        uint64_t found = count_named(&count, is_numeric);
        if (found != (uint64_t)number(pair->child->next))
            fail_with("%s: %llu of %s", entry->string, (unsigned long long)found, count.name);
    }
    free(by_state);
}

static void check_sample(ts_build *build, const cJSON *entry, const cJSON *recorded,
                         bool has_old_names)
{
    const ts_registry *registry = ts_build_registry(build);
    ts_cell cell = {number(member(recorded, "x")), number(member(recorded, "y")),
                    number(member(recorded, "z"))};
    ts_state found = ts_world_get(ts_build_world(build), cell), wanted;
    const char *text =
        member(recorded, member(recorded, "legacy") ? "legacy" : "state")->valuestring;
    char found_text[512];
    uint32_t id, metadata;
    ts_state_text(registry, found, found_text, sizeof found_text);
    if (member(recorded, "legacy") && ts_state_legacy_id(registry, found, &id, &metadata))
        snprintf(found_text, sizeof found_text, "%u:%u", id, metadata);
    bool matches = strcmp(found_text, text) == 0;
    if (has_old_names)
        matches = strncmp(found_text, text, strcspn(text, "[")) == 0;
    else if (!matches && !member(recorded, "legacy"))
        matches =
            ts_registry_match_state(registry, text, &wanted, NULL) == TS_OK && wanted == found;
    if (!matches)
        fail_with("%s: %d,%d,%d is %s, not %s", entry->string, cell.x, cell.y, cell.z, found_text,
                  text);
}

static ts_status count_void(void *user, ts_cell cell, tsi_span data)
{
    (void)cell, (void)data;
    ++*(int32_t *)user;
    return TS_OK;
}

static void check_entry(const cJSON *entry)
{
    ts_build *build = open_file(entry->string);
    ts_cell min = cell_of(member(entry, "min")), size = cell_of(member(entry, "size"));
    assert_area(ts_build_area(build), min,
                tsi_cell_add(min, tsi_cell_subtract(size, (ts_cell){1, 1, 1})));
    assert_int_equal(count_blocks(build), number(member(entry, "non_air")));
    assert_int_equal(has_warning(ts_build_warnings(build), "has no blocks"), size.x == 0);
    assert_false(has_warning(ts_build_warnings(build), "damaged"));
    int32_t voids = 0;
    assert_ok(tsi_build_visit_data(build, TSI_CHANNEL_VOID, count_void, &voids));
    assert_int_equal(voids, number(member(entry, "void_cells")));

    const cJSON *samples = member(entry, "samples"), *recorded;
    bool has_old_names = strcmp(member(entry, "format")->valuestring, "litematic v4") == 0;
    check_commonest(build, entry, member(samples->child, "legacy") != NULL);
    cJSON_ArrayForEach (recorded, samples)
        check_sample(build, entry, recorded, has_old_names);
    ts_build_destroy(build);
}

static void every_file_gives_its_values(void **state)
{
    (void)state;
    ts_file text = read_test_file(data_path("expected.json"));
    cJSON *expected = cJSON_Parse((const char *)text.bytes);
    const cJSON *entry;
    assert_true(cJSON_GetArraySize(member(expected, "files")) > 50);
    cJSON_ArrayForEach (entry, member(expected, "files"))
        check_entry(entry);
    cJSON_Delete(expected);
    free_test_file(text);
}

static void assert_same_cells(const ts_build *a, const ts_build *b)
{
    ts_area area = ts_build_area(a);
    assert_area(ts_build_area(b), (ts_cell){0, 0, 0}, tsi_cell_subtract(area.max, area.min));
    TSI_FOR_CELLS (cell, area) {
        ts_cell other = tsi_cell_subtract(cell, area.min);
        if (ts_world_get(ts_build_world(a), cell) == ts_world_get(ts_build_world(b), other))
            continue;
        char text[512];
        snprintf(text, sizeof text, "%s", state_at(a, cell.x, cell.y, cell.z));
        assert_block(b, other.x, other.y, other.z, text);
    }
}

/* The two files are one world, saved once by name and once by number. */
static void every_name_of_1_12_finds_its_id(void **state)
{
    (void)state;
    ts_build *named = open_file("litematic/v4-all-states-1.12.2.litematic");
    ts_build *numbered = open_file("mcedit/all-states-1.12.2.schematic");
    assert_same_cells(named, numbered);
    ts_build_destroy(named);
    ts_build_destroy(numbered);
}

static void real_builds_read_back_the_same(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"big-detailed-build-interiors-1.19.2.schem", "a.litematic"},
        {"sponge/v3-all-states-1.20.2.schem", "a.schem"},
        {"sponge/v3-all-states-1.20.2.schem", "a.litematic"},
        {"litematic/v6-22-overlapping-regions.litematic", "a.schem"},
        {"sponge/v2-smallhouse-1.16.4.schem", "a.nbt"},
        {"structure/eight-palettes-26.2.nbt", "a.schem"},
        {"region/1.18.1/r.0.-2.mca", "a.litematic"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_build *build = open_file(cases[i][0]);
        ts_build *copy = rewritten(build, cases[i][1], 0, NULL);
        assert_same_cells(build, copy);
        ts_build_destroy(copy);
        ts_build_destroy(build);
    }
}

static void a_world_of_26_1_is_the_sum_of_its_regions(void **state)
{
    (void)state;
    ts_build *build = open_file("world-26.1");
    ts_survey survey;
    assert_ok(ts_build_survey(build, &survey, &test_error));
    assert_int_equal(survey.blocks, 28531 + 18571 + 13924 + 8096);
    assert_area(survey.bounds, (ts_cell){953, -64, 964}, (ts_cell){1041, 100, 1052});
    ts_build_destroy(build);
}

/* It has many kinds for its size, so it shows when they grow. */
static void a_detailed_build_takes_at_most_four_bytes_a_cell(void **state)
{
    (void)state;
    ts_build *build = open_file("big-detailed-build-interiors-1.19.2.schem");
    ts_world_usage usage = ts_world_memory(ts_build_world(build));
    assert_in_range(usage.section_bytes + usage.shared_bytes, 1,
                    4 * usage.sections * TS_SECTION_CELLS);
    ts_build_destroy(build);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_file_gives_its_values),
        cmocka_unit_test(every_name_of_1_12_finds_its_id),
        cmocka_unit_test(real_builds_read_back_the_same),
        cmocka_unit_test(a_world_of_26_1_is_the_sum_of_its_regions),
        cmocka_unit_test(a_detailed_build_takes_at_most_four_bytes_a_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
