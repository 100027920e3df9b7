/* Holds the embedded tables to minecraft-data's JSON, which is read here with no help from the
 * library, and the library's own reader of that JSON to the embedded tables. */
#include "blocks/table_loader.h"
#include "support/check.h"

#include <cjson/cJSON.h>
#include <unistd.h>

#define DATA_FOLDER "node_modules/minecraft-data/minecraft-data/data"

enum { TEXT_SIZE = 512, BOX_LIMIT = 32, SHAPE_ID_LIMIT = 8192 };

/* All that the tables change, besides dropping boxes of no volume. */

/* Arrays that were taken from a later version: the entries that fit the two states. */
static const struct {
    const char *blocks_folder, *name;
    int entries[2];
} corrected_arrays[] = {
    {"pc/1.16.1", "chain", {2, 3}},
    {"pc/1.16.1", "lantern", {0, 2}},
    {"pc/1.16.1", "soul_lantern", {0, 2}},
};
/* The blocks of 1.10, which its file lacks. */
static const char *const added_blocks[] = {"magma", "nether_wart_block", "red_nether_brick",
                                           "bone_block", "structure_void"};

typedef struct table {
    const char *game;
    const cJSON *paths;
    ts_registry *registry;
    cJSON *blocks, *shape_file, *states;
    const cJSON **states_by_id, *next_ids;
    const ts_shape *shapes[SHAPE_ID_LIMIT];
    int corrected_count;
} table;

/* cJSON makes tens of millions of nodes here, so they come from one block and go all at once. */
enum { NODE_BYTES = 256 << 20 };
static char *nodes;
static size_t nodes_used;

static void *take_node(size_t size)
{
    void *node = nodes + nodes_used;
    nodes_used += (size + 7) / 8 * 8;
    if (nodes_used > NODE_BYTES)
        fail_with("a version's files need more than %d bytes", NODE_BYTES);
    return node;
}

static void leave_node(void *node)
{
    (void)node;
}

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static const char *string_at(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(member(object, key));
    return text ? text : "";
}

static uint32_t number_at(const cJSON *object, const char *key)
{
    return (uint32_t)cJSON_GetNumberValue(member(object, key));
}

static ts_status read_data_file(void *user, const char *path, ts_file *file, ts_error *error)
{
    (void)user;
    (void)error;
    char full[2 * TEXT_SIZE];
    (void)snprintf(full, sizeof full, DATA_FOLDER "/%s", path);
    *file = read_test_file(project_path(full));
    return TS_OK;
}

static void release_data_file(void *user, const ts_file *file)
{
    (void)user;
    free_test_file(*file);
}

static cJSON *read_json(const char *folder, const char *kind)
{
    char path[TEXT_SIZE];
    (void)snprintf(path, sizeof path, "%s/%s.json", folder, kind);
    ts_file file;
    assert_ok(read_data_file(NULL, path, &file, NULL));
    cJSON *json = cJSON_Parse((const char *)file.bytes);
    free_test_file(file);
    assert_non_null(json);
    return json;
}

static void intern_shapes(table *source)
{
    const cJSON *shape;
    cJSON_ArrayForEach (shape, member(source->shape_file, "shapes")) {
        ts_box boxes[BOX_LIMIT];
        size_t count = 0;
        const cJSON *box;
        cJSON_ArrayForEach (box, shape) {
            assert_true(count < BOX_LIMIT);
            for (int axis = 0; axis < 3; axis++) {
                boxes[count].min[axis] = cJSON_GetNumberValue(cJSON_GetArrayItem(box, axis));
                boxes[count].max[axis] = cJSON_GetNumberValue(cJSON_GetArrayItem(box, axis + 3));
            }
            count++;
        }
        unsigned long id = strtoul(shape->string, NULL, 10);
        assert_true(id < SHAPE_ID_LIMIT);
        assert_ok(ts_shape_from_boxes(ts_registry_shapes(source->registry), boxes, count,
                                      &source->shapes[id], &test_error));
    }
}

static void check_shapes(table *source, const char *name, ts_state first, uint32_t count)
{
    /* The two files mostly list their blocks in the same order. */
    const cJSON *ids = source->next_ids;
    if (!ids || strcmp(ids->string, name) != 0)
        ids = member(member(source->shape_file, "blocks"), name);
    if (!ids)
        fail_with("%s: %s has no shapes", source->game, name);
    source->next_ids = ids->next;
    const int *entries = NULL;
    for (size_t i = 0; i < COUNT_OF(corrected_arrays); i++)
        if (strcmp(corrected_arrays[i].name, name) == 0 &&
            strcmp(corrected_arrays[i].blocks_folder, string_at(source->paths, "blocks")) == 0)
            entries = corrected_arrays[i].entries;
    source->corrected_count += entries != NULL;
    if (!entries && cJSON_IsArray(ids) && cJSON_GetArraySize(ids) != (int)count)
        fail_with("%s: %s has %d shapes for %u states", source->game, name, cJSON_GetArraySize(ids),
                  count);

    const cJSON *id = cJSON_IsArray(ids) ? ids->child : ids;
    for (uint32_t i = 0; i < count; i++) {
        id = entries ? cJSON_GetArrayItem(ids, entries[i % 2]) : id;
        if (!id || ts_state_shape(source->registry, first + i, TS_LAYER_COLLISION) !=
                       source->shapes[id->valueint])
            fail_with("%s: state %u of %s has the wrong shape", source->game, i, name);
        id = cJSON_IsArray(ids) ? id->next : id;
    }
}

static void check_value(const table *source, ts_state state, const char *key, const char *text,
                        int number)
{
    char digits[16];
    if (!text)
        (void)snprintf(digits, sizeof digits, "%d", number);
    const char *actual = ts_state_value(source->registry, state, key);
    if (!actual || strcmp(actual, text ? text : digits) != 0)
        fail_with("%s: %s of state %u is not %s", source->game, key, state, text ? text : digits);
}

static void check_java_values(const table *source, const cJSON *block, ts_state first,
                              uint32_t count)
{
    uint32_t stride = count;
    const cJSON *property;
    cJSON_ArrayForEach (property, member(block, "states")) {
        uint32_t value_count = number_at(property, "num_values");
        bool is_flag = strcmp(string_at(property, "type"), "bool") == 0;
        const char *key = string_at(property, "name");
        const cJSON *values = member(property, "values");
        stride /= value_count;
        for (uint32_t run = 0; run < count; run += stride) {
            int index = (int)(run / stride % value_count);
            const char *text = is_flag ? (index ? "false" : "true")
                                       : cJSON_GetStringValue(cJSON_GetArrayItem(values, index));
            for (uint32_t i = run; i < run + stride; i++)
                check_value(source, first + i, key, text, index);
        }
    }
    assert_int_equal(stride, 1);
}

static void check_bedrock_values(const table *source, ts_block block, ts_state first,
                                 uint32_t count)
{
    for (ts_state state = first; state < first + count; state++) {
        const cJSON *settings = member(source->states_by_id[state], "states");
        assert_int_equal(cJSON_GetArraySize(settings),
                         ts_block_property_count(source->registry, block));
        const cJSON *setting;
        cJSON_ArrayForEach (setting, settings) {
            const cJSON *value = member(setting, "value");
            check_value(source, state, setting->string, value->valuestring, value->valueint);
        }
    }
}

static void check_block(table *source, const cJSON *entry)
{
    const char *name = string_at(entry, "name");
    ts_block block;
    if (!ts_registry_find_block(source->registry, name, &block))
        fail_with("%s has no %s", source->game, name);
    bool is_legacy = !member(entry, "minStateId");
    ts_state first = is_legacy ? number_at(entry, "id") * 16 : number_at(entry, "minStateId");
    uint32_t count = is_legacy ? 16 : number_at(entry, "maxStateId") - first + 1;
    assert_int_equal(ts_block_first_state(source->registry, block), first);
    assert_int_equal(ts_block_state_count(source->registry, block), count);
    assert_int_equal(ts_block_default_state(source->registry, block),
                     is_legacy ? first : number_at(entry, "defaultState"));
    if (source->states)
        check_bedrock_values(source, block, first, count);
    else if (!is_legacy)
        check_java_values(source, entry, first, count);
    check_shapes(source, name, first, count);
}

static void check_nothing_else_is_there(const table *source)
{
    int known = 0;
    for (ts_block block = 0; block < ts_registry_block_count(source->registry); block++)
        known += !ts_block_is_unknown(source->registry, block);
    bool is_1_10 = ts_registry_game(source->registry)->release / 100 == 110;
    for (size_t i = 0; is_1_10 && i < COUNT_OF(added_blocks); i++, known--)
        assert_true(ts_registry_find_block(source->registry, added_blocks[i], NULL));
    assert_int_equal(known, cJSON_GetArraySize(source->blocks));
}

static void assert_same_layer(const ts_registry *first, const ts_registry *second, ts_state state,
                              ts_layer layer)
{
    const ts_shape *a = ts_state_shape(first, state, layer);
    const ts_shape *b = ts_state_shape(second, state, layer);
    if (a->box_count != b->box_count ||
        memcmp((const void *)a->boxes, (const void *)b->boxes, a->box_count * sizeof(ts_box)) !=
            0 ||
        ts_state_accuracy(first, state, layer) != ts_state_accuracy(second, state, layer))
        fail_with("%s: state %u differs", ts_registry_game(first)->name, state);
}

static void assert_same_registry(const ts_registry *first, const ts_registry *second)
{
    assert_int_equal(ts_registry_state_count(first), ts_registry_state_count(second));
    assert_int_equal(ts_registry_air(first), ts_registry_air(second));
    for (ts_block block = 0; block < ts_registry_block_count(first); block++)
        assert_int_equal(ts_block_default_state(first, block),
                         ts_block_default_state(second, block));
    for (ts_state state = 0; state < ts_registry_state_count(first); state++) {
        char texts[2][TEXT_SIZE];
        (void)ts_state_text(first, state, texts[0], TEXT_SIZE);
        (void)ts_state_text(second, state, texts[1], TEXT_SIZE);
        assert_string_equal(texts[0], texts[1]);
        assert_same_layer(first, second, state, TS_LAYER_SELECTION);
        assert_same_layer(first, second, state, TS_LAYER_COLLISION);
    }
}

static void check_the_reader(const table *source)
{
    const ts_data_source folder = {sizeof folder, read_data_file, release_data_file, NULL};
    ts_registry *read;
    ts_registry *embedded;
    assert_ok(ts_registry_open_data(test_context(), &folder, source->game, &read, &test_error));
    assert_ok(ts_registry_open(test_context(), source->game, &embedded, &test_error));
    assert_same_registry(embedded, read);
    assert_int_equal(ts_warnings_count(ts_registry_warnings(embedded)), 0);
    assert_int_equal(ts_warnings_count(ts_registry_warnings(read)), source->corrected_count);
    ts_registry_destroy(embedded);
    ts_registry_destroy(read);
}

static void read_table(table *source, const cJSON *paths)
{
    *source = (table){.paths = paths};
    source->blocks = read_json(string_at(paths, "blocks"), "blocks");
    source->shape_file =
        read_json(string_at(paths, "blockCollisionShapes"), "blockCollisionShapes");
    if (!member(paths, "blockStates"))
        return;
    source->states = read_json(string_at(paths, "blockStates"), "blockStates");
    size_t count = (size_t)cJSON_GetArraySize(source->states);
    const cJSON **next = source->states_by_id = (const cJSON **)take_node(count * sizeof(cJSON *));
    const cJSON *state;
    cJSON_ArrayForEach (state, source->states)
        *next++ = state;
}

static bool share_files(const cJSON *first, const cJSON *second)
{
    static const char *const kinds[] = {"blocks", "blockCollisionShapes", "blockStates"};
    bool is_same = true;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        is_same &= strcmp(string_at(first, kinds[i]), string_at(second, kinds[i])) == 0;
    return is_same;
}

/* Returns how many versions there were. */
static int check_edition(const char *edition, const char *prefix)
{
    if (access(project_path(DATA_FOLDER), F_OK) != 0) {
        if (getenv("CI"))
            fail_with("minecraft-data is missing: run npm ci");
        print_message("skipped, as minecraft-data is missing: run npm ci\n");
        skip();
    }
    static table source;
    int count = 0;
    nodes_used = 0;
    source.paths = NULL;
    const cJSON *index = read_json(".", "dataPaths");
    const size_t index_bytes = nodes_used;
    const cJSON *paths;
    cJSON_ArrayForEach (paths, member(index, edition)) {
        if (!member(paths, "blockCollisionShapes"))
            continue;
        bool is_new = !share_files(paths, source.paths);
        if (is_new) {
            nodes_used = index_bytes;
            read_table(&source, paths);
        }
        char game[TEXT_SIZE];
        (void)snprintf(game, sizeof game, "%s%s", prefix, paths->string);
        source.game = game;
        source.corrected_count = 0;
        assert_ok(tsi_registry_open_tables(test_context(), game, &source.registry, &test_error));
        intern_shapes(&source);
        const cJSON *block;
        cJSON_ArrayForEach (block, source.blocks)
            check_block(&source, block);
        check_nothing_else_is_there(&source);
        if (is_new)
            check_the_reader(&source);
        ts_registry_destroy(source.registry);
        source.game = NULL;
        count++;
    }
    return count;
}

static void every_java_table_is_its_json(void **state)
{
    (void)state;
    assert_int_equal(check_edition("pc", ""), 71);
}

static void every_bedrock_table_is_its_json(void **state)
{
    (void)state;
    assert_int_equal(check_edition("bedrock", "bedrock-"), 55);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_java_table_is_its_json),
        cmocka_unit_test(every_bedrock_table_is_its_json),
    };
    nodes = malloc(NODE_BYTES);
    cJSON_InitHooks(&(cJSON_Hooks){take_node, leave_node});
    int failures = nodes ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    free(nodes);
    return failures;
}
