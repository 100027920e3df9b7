/* Real prefabs, configuration and modlets against the values in their expected.json. */
#include "prefab_fixture.h"

#include "build/build.h"

#include <cjson/cJSON.h>
#include <unistd.h>

#define DATA "7dtd/data/"

typedef struct corpus {
    cJSON *expected;
    ts_definitions *current, *alpha;
    ts_registry *registry; /* of `current` */
} corpus;

/* Loads on first use, since only a test can be skipped. */
static const corpus *corpus_of(void **state)
{
    corpus *all = *state;
    const char *path = corpus_path(DATA "expected.json");
    if (!all->expected) {
        ts_file file = read_test_file(path);
        all->expected = cJSON_Parse((const char *)file.bytes);
        free_test_file(file);
        all->current = load_game(corpus_path(DATA), false);
        all->alpha = load_game(corpus_path(DATA "Alpha14"), false);
        assert_ok(ts_definitions_open_registry(all->current, NULL, 0, &all->registry, &test_error));
    }
    return all;
}

static const cJSON *field(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static void assert_field(const cJSON *object, const char *key, uint64_t actual)
{
    if (cJSON_GetNumberValue(field(object, key)) != (double)actual)
        fail_with("%s: %s is %llu, not %g", object->string ? object->string : "a sample", key,
                  (unsigned long long)actual, cJSON_GetNumberValue(field(object, key)));
}

static prefab_files files_of(const cJSON *prefab)
{
    char path[512];
    snprintf(path, sizeof path, DATA "%s", prefab->string);
    return load_prefab_files(corpus_path(path));
}

static ts_build *read_with_config(const corpus *all, const prefab_files *files)
{
    const ts_build_options options = {
        .size = sizeof options, .registry = all->registry, .definitions = all->current};
    ts_build *build;
    assert_ok(
        ts_build_read(test_context(), files->items, files->count, &options, &build, &test_error));
    return build;
}

typedef struct census {
    const cJSON *samples;
    uint64_t cells, undefined;
    int samples_found;
    const ts_definitions *definitions;
} census;

static bool check_cell(void *user, const ts_prefab_cell *cell)
{
    census *tally = user;
    tally->cells++;
    tally->undefined += tally->definitions && !ts_definitions_find(tally->definitions, cell->name);
    const cJSON *sample;
    cJSON_ArrayForEach (sample, tally->samples) {
        if (field(sample, "x")->valueint != cell->cell.x ||
            field(sample, "y")->valueint != cell->cell.y ||
            field(sample, "z")->valueint != cell->cell.z)
            continue;
        assert_field(sample, "id", cell->id);
        assert_field(sample, "rotation", cell->rotation);
        assert_string_equal(cell->name, field(sample, "name")->valuestring);
        tally->samples_found++;
    }
    return true;
}

static ts_status count_data(void *count, ts_cell cell, tsi_span data)
{
    (void)cell, (void)data;
    ++*(uint64_t *)count;
    return TS_OK;
}

static void assert_channel(const ts_build *build, tsi_channel channel, const cJSON *prefab,
                           const char *key)
{
    uint64_t count = 0;
    assert_ok(tsi_build_visit_data(build, channel, count_data, &count));
    assert_field(prefab, key, count);
}

static void prefabs_read_as_expected_and_copy_exactly(void **state)
{
    const corpus *all = corpus_of(state);
    const cJSON *prefab, *property;
    assert_int_equal(cJSON_GetArraySize(field(all->expected, "prefabs")), 27);
    cJSON_ArrayForEach (prefab, field(all->expected, "prefabs")) {
        prefab_files files = files_of(prefab);
        bool is_numbered = strcmp(field(prefab, "names_from")->valuestring, "blocks.xml ids") == 0;
        ts_build *build = read_prefab(files.items, files.count, is_numbered ? all->alpha : NULL);
        census tally = {field(prefab, "samples")};
        ts_prefab_visit(build, check_cell, &tally);
        assert_int_equal(tally.samples_found, cJSON_GetArraySize(tally.samples));
        assert_field(prefab, "non_air_cells", tally.cells);
        assert_field(prefab, "tts_version", ts_build_format_version(build));
        assert_channel(build, TSI_CHANNEL_PAINT, prefab, "painted_cells");
        assert_channel(build, TSI_CHANNEL_WATER, prefab, "water_cells");
        assert_channel(build, TSI_CHANNEL_BLOCK_ENTITY, prefab, "tile_entities");
        assert_channel(build, TSI_CHANNEL_TRIGGER, prefab, "triggers");
        cJSON_ArrayForEach (property, field(prefab, "xml"))
            assert_string_equal(ts_prefab_property(build, property->string), property->valuestring);
        assert_writes(build, files.items, files.count);
        ts_build_destroy(build);
        free_prefab_files(files);
    }
}

static void assert_sha256(const ts_file *file, const char *expected)
{
    char path[] = "/tmp/trueshape-hash-XXXXXX", command[64], hash[65] = "";
    int descriptor = mkstemp(path);
    assert_int_equal(write(descriptor, file->bytes, file->size), file->size);
    close(descriptor);
    snprintf(command, sizeof command, "sha256sum %s", path);
    FILE *output = popen(command, "r");
    if (!output || !fgets(hash, sizeof hash, output))
        fail_with("sha256sum gave no answer");
    pclose(output);
    unlink(path);
    assert_string_equal(hash, expected);
}

/* The .tts loses its tail. */
static void assert_back_at_the_start(ts_build *build, prefab_files files, const cJSON *prefab)
{
    files.items[0].size -= (size_t)field(prefab, "trailing_bytes")->valueint;
    ts_files *written = write_prefab(build, 0);
    assert_int_equal(ts_files_count(written), files.count);
    for (size_t i = 0; i < files.count; i++)
        assert_same_bytes(&ts_files_items(written)[i], &files.items[i]);
    ts_files_destroy(written);
}

static void a_quarter_turn_has_the_expected_hash_and_four_come_back(void **state)
{
    const cJSON *prefab;
    cJSON_ArrayForEach (prefab, field(corpus_of(state)->expected, "prefabs")) {
        prefab_files files = files_of(prefab);
        ts_build *build = read_prefab(files.items, files.count, NULL);
        assert_ok(ts_build_transform(build, TS_MIRROR_NONE, 1, &test_error));
        ts_files *turned = write_prefab(build, 0);
        if (field(prefab, "sha256_turned_clockwise"))
            assert_sha256(ts_files_items(turned),
                          field(prefab, "sha256_turned_clockwise")->valuestring);
        ts_build_destroy(build);
        build = read_prefab(ts_files_items(turned), ts_files_count(turned), NULL);
        assert_ok(ts_build_transform(build, TS_MIRROR_NONE, 3, &test_error));
        assert_back_at_the_start(build, files, prefab);
        ts_files_destroy(turned);
        ts_build_destroy(build);
        free_prefab_files(files);
    }
}

static void assert_footprints(const ts_build *build, const cJSON *counts)
{
    ts_prefab_summary summary;
    assert_ok(ts_prefab_summarise(build, &summary, &test_error));
    assert_field(counts, "multi_blocks", summary.multi_blocks);
    assert_field(counts, "implied_cells", summary.implied_cells);
    assert_field(counts, "implied_cells_not_air", summary.overlaps);
}

static void footprints_are_as_expected_in_the_mirror_too(void **state)
{
    const corpus *all = corpus_of(state);
    const cJSON *prefab;
    cJSON_ArrayForEach (prefab, field(all->expected, "prefabs")) {
        const cJSON *counts = field(prefab, "with_config");
        if (!counts)
            continue;
        prefab_files files = files_of(prefab);
        ts_build *build = read_with_config(all, &files);
        census tally = {.definitions = all->current};
        ts_prefab_visit(build, check_cell, &tally);
        assert_field(counts, "undefined_cells", tally.undefined);
        assert_footprints(build, counts);
        for (int i = 0; i < 2; i++) {
            assert_ok(ts_build_transform(build, TS_MIRROR_Z, 1, &test_error));
            assert_footprints(build, counts);
        }
        assert_back_at_the_start(build, files, prefab);
        ts_build_destroy(build);
        free_prefab_files(files);
    }
}

static void every_state_comes_back_from_two_mirrors(void **state)
{
    const corpus *all = corpus_of(state);
    for (ts_block block = 0; block < ts_registry_block_count(all->registry); block++) {
        const char *name = ts_block_name(all->registry, block);
        if (strchr(name, ':') && strncmp(name, "wood", 4) != 0) /* one template is enough */
            continue;
        ts_state start = ts_block_first_state(all->registry, block), image;
        start += block % ts_block_state_count(all->registry, block);
        ts_state_transform(all->registry, start, TS_MIRROR_X, 0, &image);
        ts_state_transform(all->registry, image, TS_MIRROR_X, 0, &image);
        assert_int_equal(image, start);
    }
}

static void the_configuration_is_as_expected(void **state)
{
    const corpus *all = corpus_of(state);
    const cJSON *config = field(all->expected, "config"), *sample, *property;
    uint64_t variants = 0;
    for (size_t i = 0; i < ts_definitions_count(all->current); i++)
        variants += ts_definitions_item(all->current, i)->is_variant;
    assert_field(config, "definitions", ts_definitions_count(all->current));
    assert_field(config, "variants", variants);
    assert_int_equal(ts_warnings_count(ts_definitions_warnings(all->current)), 0);
    cJSON_ArrayForEach (sample, field(config, "sample_definitions")) {
        const ts_definition *definition = ts_definitions_find(all->current, sample->string);
        cJSON_ArrayForEach (property, sample)
            assert_string_equal(ts_definition_property(definition, property->string),
                                property->valuestring);
    }
}

static bool same_properties(const ts_definition *a, const ts_definition *b)
{
    bool same = ts_definition_property_count(a) == ts_definition_property_count(b);
    for (size_t i = 0; same && i < ts_definition_property_count(a); i++) {
        const char *value = ts_definition_property(b, ts_definition_property_name(a, i));
        same = value && strcmp(value, ts_definition_property_value(a, i)) == 0;
    }
    return same;
}

/* The game's three files, then the modlet's. */
static ts_definitions *read_with_modlet(const char *modlet)
{
    static const char *const names[] = {"blocks.xml", "shapes.xml", "materials.xml"};
    ts_file files[2 * COUNT_OF(names)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s%s%s/Config/%s", corpus_path(DATA), i < 3 ? "" : "/Mods/",
                 i < 3 ? "" : modlet, names[i % 3]);
        if (access(path, R_OK) != 0)
            continue;
        files[count++] = read_test_file(path);
    }
    const ts_definitions_options options = {sizeof options, files, 3, files + 3, count - 3};
    ts_definitions *definitions;
    assert_ok(ts_definitions_read(test_context(), &options, &definitions, &test_error));
    for (size_t i = 0; i < count; i++)
        free_test_file(files[i]);
    return definitions;
}

static void each_modlet_changes_what_is_expected(void **state)
{
    const corpus *all = corpus_of(state);
    const cJSON *modlet;
    assert_int_equal(cJSON_GetArraySize(field(all->expected, "modlets")), 4);
    cJSON_ArrayForEach (modlet, field(all->expected, "modlets")) {
        ts_definitions *modded = read_with_modlet(modlet->string);
        uint64_t changed = 0;
        for (size_t i = 0; i < ts_definitions_count(all->current); i++) {
            const ts_definition *before = ts_definitions_item(all->current, i);
            const ts_definition *after = ts_definitions_find(modded, before->name);
            changed += after && !same_properties(before, after);
        }
        assert_field(modlet, "definitions", ts_definitions_count(modded));
        assert_field(modlet, "existing_definitions_with_changed_properties", changed);
        assert_field(modlet, "operations_without_match",
                     ts_warnings_count(ts_definitions_warnings(modded)));
        ts_definitions_destroy(modded);
    }
}

int main(void)
{
    corpus all = {0};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(prefabs_read_as_expected_and_copy_exactly, &all),
        cmocka_unit_test_prestate(a_quarter_turn_has_the_expected_hash_and_four_come_back, &all),
        cmocka_unit_test_prestate(footprints_are_as_expected_in_the_mirror_too, &all),
        cmocka_unit_test_prestate(every_state_comes_back_from_two_mirrors, &all),
        cmocka_unit_test_prestate(the_configuration_is_as_expected, &all),
        cmocka_unit_test_prestate(each_modlet_changes_what_is_expected, &all),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ts_registry_destroy(all.registry);
    ts_definitions_destroy(all.current);
    ts_definitions_destroy(all.alpha);
    cJSON_Delete(all.expected);
    return failures;
}
