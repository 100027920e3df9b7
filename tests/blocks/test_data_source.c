#include "blocks/match.h"
#include "support/meter.h"

#define BOXES "\"0\":[],\"1\":[[0,0,0,1,1,1]],\"7\":[[0,0,0,1.0,5e-1,1]]"

enum { PATHS, BLOCKS, SHAPES, BEDROCK_BLOCKS, BEDROCK_STATES, BEDROCK_SHAPES, FILE_COUNT };

/* A folder in memory. A file with no text is missing. */
typedef struct folder {
    const char *texts[FILE_COUNT];
    int unreleased;
} folder;

static const char *const paths[FILE_COUNT] = {
    "dataPaths.json",
    "pc/27.1/blocks.json",
    "pc/27.0/blockCollisionShapes.json",
    "bedrock/1.27.0/blocks.json",
    "bedrock/1.27.0/blockStates.json",
    "bedrock/1.27.0/blockCollisionShapes.json",
};

// NOLINTBEGIN(bugprone-suspicious-missing-comma): each text takes several lines
static const folder sample = {{
    [PATHS] = "\xef\xbb\xbf{\"pc\":{\"0.30c\":{\"blocks\":\"pc/0.30c\"},\r\n"
              "\"27.1\":{\"blocks\":\"pc/27.1\",\"blockCollisionShapes\":\"pc/27.0\"}},"
              "\"bedrock\":{\"1.27.0\":{\"blocks\":\"bedrock/1.27.0\",\"blockStates\":"
              "\"bedrock/1.27.0\",\"blockCollisionShapes\":\"bedrock/1.27.0\"}}}",
    [BLOCKS] = "[{\"name\":\"air\",\"minStateId\":0,\"maxStateId\":0,\"states\":[]},"
               "{\"name\":\"valve\",\"minStateId\":5,\"maxStateId\":10,\"defaultState\":6,"
               "\"states\":[{\"name\":\"size\",\"type\":\"int\",\"num_values\":3},"
               "{\"name\":\"open\",\"type\":\"bool\",\"num_values\":2}]},"
               "{\"name\":\"stone\",\"minStateId\":1,\"maxStateId\":1}]",
    [SHAPES] =
        "{\"blocks\":{\"air\":0,\"stone\":1,\"valve\":[0,1,0,7,0,1]},\"shapes\":{" BOXES "}}",
    [BEDROCK_BLOCKS] = "[{\"name\":\"valve\",\"defaultState\":2}]",
    [BEDROCK_STATES] =
        "[{\"name\":\"stone\",\"states\":{}},"
        "{\"name\":\"valve\",\"states\":{\"open_bit\":{\"type\":\"byte\",\"value\":1}}},"
        "{\"name\":\"valve\",\"states\":{\"open_bit\":{\"type\":\"byte\",\"value\":0}}},"
        "{\"name\":\"air\",\"states\":{}}]",
    [BEDROCK_SHAPES] = "{\"blocks\":{\"air\":[0],\"stone\":[1],\"valve\":[0,7]},"
                       "\"shapes\":{\"0\":[],\"1\":[[0.5,0.5,0.5,1,1,1]],"
                       "\"7\":[[0.5,0.25,0.5,1,0.5,1]]}}",
}};
// NOLINTEND(bugprone-suspicious-missing-comma)

static ts_status read_file(void *user, const char *path, ts_file *file, ts_error *error)
{
    (void)error;
    folder *files = user;
    for (int i = 0; i < FILE_COUNT; i++)
        if (files->texts[i] && strcmp(paths[i], path) == 0) {
            *file = text_file(paths[i], files->texts[i]);
            files->unreleased++;
            return TS_OK;
        }
    return TS_ERR_NOT_FOUND;
}

static void release_file(void *user, const ts_file *file)
{
    (void)file;
    ((folder *)user)->unreleased--;
}

static ts_status open_in(const ts_context *context, folder files, const char *game,
                         ts_registry **registry)
{
    const ts_data_source source = {sizeof source, read_file, release_file, &files};
    ts_status status = ts_registry_open_data(context, &source, game, registry, &test_error);
    assert_int_equal(files.unreleased, 0);
    return status;
}

static folder with(int file, const char *text)
{
    folder files = sample;
    files.texts[file] = text;
    return files;
}

static void assert_state(const ts_registry *registry, const char *text, ts_state id, double height,
                         ts_accuracy accuracy)
{
    ts_state state;
    assert_ok(ts_registry_find_state(registry, text, &state, &test_error));
    assert_int_equal(state, id);
    ts_box bounds = ts_shape_bounds(ts_state_shape(registry, state, TS_LAYER_COLLISION));
    assert_exactly(bounds.min[1], 0);
    assert_exactly(bounds.max[1], height);
    assert_int_equal(ts_state_accuracy(registry, state, TS_LAYER_COLLISION), accuracy);
}

static void a_future_java_version_loads(void **unused)
{
    (void)unused;
    ts_registry *registry;
    assert_ok(open_in(test_context(), sample, NULL, &registry));
    assert_string_equal(ts_registry_game(registry)->name, "27.1");
    assert_int_equal(ts_warnings_count(ts_registry_warnings(registry)), 0);
    assert_state(registry, "stone", 1, 1, TS_ACCURACY_EXACT);
    assert_state(registry, "valve", 6, 1, TS_ACCURACY_EXACT);
    assert_state(registry, "valve[size=1]", 8, 0.5, TS_ACCURACY_EXACT);
    assert_state(registry, "valve[open=true,size=2]", 9, 0, TS_ACCURACY_EXACT);
    assert_true(ts_block_is_unknown(registry, ts_state_block(registry, 3)));
    ts_registry_destroy(registry);
}

static void a_folder_with_no_java_release_opens_what_it_has(void **unused)
{
    (void)unused;
    ts_registry *registry;
    const char *index =
        "{\"pc\":{\"27w01a\":{\"blocks\":\"pc/27.1\",\"blockCollisionShapes\":\"pc/27.0\"}}}";
    assert_ok(open_in(test_context(), with(PATHS, index), NULL, &registry));
    assert_string_equal(ts_registry_game(registry)->name, "27w01a");
    assert_state(registry, "valve[size=1]", 8, 0.5, TS_ACCURACY_EXACT);
    ts_registry_destroy(registry);
}

static void both_bedrock_layouts_load(void **unused)
{
    (void)unused;
    const folder layouts[] = {
        sample,
        with(BEDROCK_SHAPES, "{\"blocks\":{\"air\":[0],\"stone\":[1],\"valve\":[0,7]},"
                             "\"shapes\":{" BOXES "}}"),
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        ts_registry *registry;
        assert_ok(open_in(test_context(), layouts[i], "bedrock-1.27.0", &registry));
        assert_int_equal(ts_registry_air(registry), 3);
        assert_state(registry, "stone", 0, 1, TS_ACCURACY_EXACT);
        assert_state(registry, "valve", 2, 0.5, TS_ACCURACY_EXACT);
        assert_state(registry, "valve[open_bit=true]", 1, 0, TS_ACCURACY_EXACT);
        ts_registry_destroy(registry);
    }
}

static void wrong_lengths_and_missing_blocks_are_reported(void **unused)
{
    (void)unused;
    ts_registry *registry;
    folder files = with(SHAPES, "{\"blocks\":{\"air\":0,\"valve\":[1,7]},\"shapes\":{" BOXES "}}");
    assert_ok(open_in(test_context(), files, "27.1", &registry));
    const ts_warnings *warnings = ts_registry_warnings(registry);
    assert_int_equal(ts_warnings_count(warnings), 2);
    assert_non_null(strstr(ts_warnings_item(warnings, 0), "stone has no shape"));
    assert_non_null(strstr(ts_warnings_item(warnings, 1),
                           "Shapes.json: valve has an array of length 2 for 6 states"));
    assert_state(registry, "stone", 1, 1, TS_ACCURACY_UNKNOWN);
    assert_state(registry, "valve[size=2]", 10, 0.5, TS_ACCURACY_ESTIMATED);
    ts_registry_destroy(registry);
}

static void a_bare_file_goes_by_name_and_index(void **unused)
{
    (void)unused;
    ts_file file = text_file("bare.json", "{\"blocks\":{\"stone\":1,\"valve\":[0,1,7]},"
                                          "\"shapes\":{" BOXES "}}");
    ts_registry *registry;
    assert_ok(ts_registry_open_shapes(test_context(), &file, &registry, &test_error));
    assert_state(registry, "stone", 0, 1, TS_ACCURACY_EXACT);
    assert_state(registry, "valve[state=2]", 3, 0.5, TS_ACCURACY_EXACT);
    assert_true(ts_state_is_air(registry, ts_registry_air(registry)));
    ts_registry_destroy(registry);
}

static void faults_name_their_file_and_place(void **unused)
{
    (void)unused;
    static const struct {
        int file;
        const char *text, *message;
    } faults[] = {
        {PATHS, "[]", "dataPaths.json: no version has"},
        {PATHS, "{\"pc\":{\"27.1\":{\"blocks\":\"x\",\"blockCollisionShapes\":\"../x\"}}}",
         "not a path inside the folder"},
        {BLOCKS, "[{\"name\":\"air\"", "blocks.json: line 1"},
        {BLOCKS, "{}", "not an array"},
        {BLOCKS, "[3]", "entry 0: it has no \"name\""},
        {BLOCKS, "[{\"name\":\"air\",\"minStateId\":4,\"maxStateId\":3}]", "\"maxStateId\" from 4"},
        {BLOCKS, "[{\"name\":\"a\",\"minStateId\":0,\"maxStateId\":0,\"defaultState\":1}]",
         "block a: \"defaultState\""},
        {BLOCKS,
         "[{\"name\":\"a\",\"minStateId\":0,\"maxStateId\":1},"
         "{\"name\":\"b\",\"minStateId\":1,\"maxStateId\":1}]",
         "a and b both have id 1"},
        {BLOCKS,
         "[{\"name\":\"a\",\"minStateId\":0,\"maxStateId\":2,"
         "\"states\":[{\"name\":\"lit\",\"type\":\"bool\"}]}]",
         "make 2 states, but it has 3 ids"},
        {SHAPES, "{\"blocks\":{}}", "not a blockCollisionShapes.json"},
        {SHAPES, "{\"blocks\":{\"stone\":9},\"shapes\":{}}", "stone has shape 9, which is missing"},
        {SHAPES, "{\"blocks\":{\"stone\":\"1\"},\"shapes\":{}}", "a string in place of a shape id"},
        {SHAPES, "{\"blocks\":{\"stone\":1},\"shapes\":{\"1\":[[0,0,0,1,1]]}}",
         "shape 1 of block stone: box 0 is not six numbers"},
        {SHAPES, "{\"blocks\":{\"stone\":1},\"shapes\":{\"1\":[[0,2,0,1,1,1]]}}", "inverted on y"},
        {BEDROCK_STATES, "[{\"name\":\"a\",\"states\":{\"b\":{}}}]", "has no value for b"},
    };
    ts_registry *registry;
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_fails(open_in(test_context(), with(faults[i].file, faults[i].text),
                             faults[i].file >= BEDROCK_BLOCKS ? "bedrock" : NULL, &registry),
                     TS_ERR_FORMAT, faults[i].message);
    assert_fails(open_in(test_context(), with(BLOCKS, NULL), NULL, &registry), TS_ERR_NOT_FOUND,
                 "pc/27.1/blocks.json");
    assert_fails(open_in(test_context(), with(PATHS, NULL), NULL, &registry), TS_ERR_NOT_FOUND,
                 "dataPaths.json");
    assert_fails(open_in(test_context(), sample, "1.20.1", &registry), TS_ERR_NOT_FOUND,
                 "no shapes for 1.20.1");
}

static void paths_on_disk_may_be_a_folder_or_a_bare_file(void **unused)
{
    (void)unused;
    const char *places[] = {"tests/data/minecraft-data", "tests/data/minecraft-data/data",
                            "tests/data/minecraft-data/data/pc/27.1",
                            "tests/data/minecraft-data/data/pc/27.1/blockCollisionShapes.json"};
    ts_data_source *source;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        ts_registry *registry;
        assert_ok(
            ts_data_folder_open(test_context(), project_path(places[i]), &source, &test_error));
        assert_ok(ts_registry_open_data(test_context(), source, NULL, &registry, &test_error));
        ts_data_folder_destroy(source);
        assert_state(registry, i < 2 ? "valve[open=false]" : "valve[state=1]", 2, 0.5,
                     TS_ACCURACY_EXACT);
        ts_registry_destroy(registry);
    }
    assert_fails(ts_data_folder_open(test_context(), project_path("docs"), &source, &test_error),
                 TS_ERR_NOT_FOUND, "no dataPaths.json");
    assert_fails(ts_data_folder_open(test_context(), project_path("absent"), &source, &test_error),
                 TS_ERR_NOT_FOUND, "absent");
}

static void a_changed_byte_is_read_or_refused(void **unused)
{
    (void)unused;
    for (int file = 0; file < FILE_COUNT; file++)
        for (size_t at = 0; sample.texts[file][at]; at++)
            for (const char *byte = "9-\"x "; *byte; byte++) {
                char text[512];
                (void)snprintf(text, sizeof text, "%s", sample.texts[file]);
                text[at] = *byte;
                ts_registry *registry = NULL;
                ts_status status = open_in(test_context(), with(file, text),
                                           file >= BEDROCK_BLOCKS ? "bedrock" : NULL, &registry);
                if (status == TS_OK)
                    assert_true(ts_state_is_air(registry, ts_registry_air(registry)));
                else
                    assert_fails(status, status == TS_ERR_NOT_FOUND ? status : TS_ERR_FORMAT,
                                 ".json");
                ts_registry_destroy(registry);
            }
}

static ts_status open_and_look_up(trial *run)
{
    ts_registry *registry;
    ts_state state;
    TSI_TRY(open_in(run->context, sample, run->input, &registry));
    ts_status status =
        tsi_lookup_text(registry, tsi_text_of("mod:pipe[a=b]"), NULL, &state, &test_error);
    ts_registry_destroy(registry);
    return status;
}

static void any_allocation_may_fail(void **unused)
{
    (void)unused;
    const char *games[] = {"27.1", "bedrock", "custom"};
    for (size_t i = 0; i < COUNT_OF(games); i++)
        fail_each_allocation(open_and_look_up, games[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_future_java_version_loads),
        cmocka_unit_test(a_folder_with_no_java_release_opens_what_it_has),
        cmocka_unit_test(both_bedrock_layouts_load),
        cmocka_unit_test(wrong_lengths_and_missing_blocks_are_reported),
        cmocka_unit_test(a_bare_file_goes_by_name_and_index),
        cmocka_unit_test(faults_name_their_file_and_place),
        cmocka_unit_test(paths_on_disk_may_be_a_folder_or_a_bare_file),
        cmocka_unit_test(a_changed_byte_is_read_or_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
