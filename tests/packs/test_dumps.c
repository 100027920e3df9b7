/* The embedded shapes against dumps of a running game. */
#include "support/scene.h"

#include <cJSON.h>
#include <libdeflate.h>
#include <math.h>

enum { DUMP_LIMIT = 1 << 22, BOX_LIMIT = 32, EDGE_LIMIT = 256, SHAPE_LIMIT = 2048 };

static cJSON *read_dump(const char *version)
{
    char name[64];
    (void)snprintf(name, sizeof name, "rules/data/shapes-%s.json.gz", version);
    ts_file file = read_test_file(corpus_path(name));
    char *text = calloc(DUMP_LIMIT, 1);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    size_t size;
    assert_int_equal(
        libdeflate_gzip_decompress(inflater, file.bytes, file.size, text, DUMP_LIMIT - 1, &size),
        LIBDEFLATE_SUCCESS);
    cJSON *dump = cJSON_Parse(text);
    libdeflate_free_decompressor(inflater);
    free(text);
    free_test_file(file);
    return dump;
}

static void read_shapes(const cJSON *dump, ts_shape_pool *pool, const ts_shape **shapes)
{
    const cJSON *list;
    cJSON_ArrayForEach (list, cJSON_GetObjectItem(dump, "shapes")) {
        ts_box boxes[BOX_LIMIT];
        size_t count = 0;
        const cJSON *box;
        cJSON_ArrayForEach (box, list) {
            for (int axis = 0; axis < 3; axis++) {
                boxes[count].min[axis] = cJSON_GetArrayItem(box, axis)->valuedouble;
                boxes[count].max[axis] = cJSON_GetArrayItem(box, 3 + axis)->valuedouble;
            }
            assert_true(++count < BOX_LIMIT);
        }
        long id = strtol(list->string, NULL, 10);
        assert_in_range(id, 0, SHAPE_LIMIT - 1);
        assert_ok(ts_shape_from_boxes(pool, boxes, count, &shapes[id], &test_error));
    }
}

/* The dumps were taken at cell (0, 0, 0), so a shape that moves with its position is shifted. */
static const ts_shape *shape_at_origin(scene place, ts_state state, ts_layer layer)
{
    const ts_cell origin = {0, 0, 0};
    assert_ok(ts_world_set(place.world, origin, state, &test_error));
    ts_placed_shape placed = ts_world_shape(place.world, origin, layer, NULL);
    const ts_shape *shifted;
    assert_ok(ts_shape_offset(ts_registry_shapes(place.registry), placed.shape, placed.shift,
                              &shifted, &test_error));
    return shifted;
}

/* Box by box, since their order decides which of two equally near faces the game's ray hits. */
static bool same_boxes(const ts_shape *ours, const ts_shape *theirs)
{
    if (ts_shape_box_count(ours) != ts_shape_box_count(theirs))
        return false;
    for (size_t i = 0; i < ts_shape_box_count(ours); i++)
        for (int axis = 0; axis < 3; axis++)
            if (fabs(ts_shape_boxes(ours)[i].min[axis] - ts_shape_boxes(theirs)[i].min[axis]) >
                    1e-15 ||
                fabs(ts_shape_boxes(ours)[i].max[axis] - ts_shape_boxes(theirs)[i].max[axis]) >
                    1e-15)
                return false;
    return true;
}

static bool same_outline(const ts_shape *ours, const ts_shape *theirs)
{
    ts_edge first[EDGE_LIMIT], second[EDGE_LIMIT];
    size_t count = ts_shape_outline(ours, 0, first, EDGE_LIMIT);
    if (count > EDGE_LIMIT || ts_shape_outline(theirs, 0, second, EDGE_LIMIT) != count)
        return false;
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (fabs(first[i].from[axis] - second[i].from[axis]) > 1e-15 ||
                fabs(first[i].to[axis] - second[i].to[axis]) > 1e-15)
                return false;
    return true;
}

static size_t check_layer(scene place, const cJSON *block, ts_layer layer,
                          const ts_shape *const *shapes, size_t *faults)
{
    ts_state first = (ts_state)cJSON_GetObjectItem(block, "first_state")->valueint;
    ts_state state = first;
    size_t faults_before = *faults;
    const cJSON *id;
    cJSON_ArrayForEach (
        id, cJSON_GetObjectItem(block, layer == TS_LAYER_SELECTION ? "outline" : "collision")) {
        const ts_shape *ours = shape_at_origin(place, state, layer);
        const ts_shape *theirs = shapes[id->valueint];
        const char *fault = !ts_shape_same_solid(ours, theirs) ? "another solid"
                            : !same_outline(ours, theirs)      ? "another outline"
                            : !same_boxes(ours, theirs)        ? "other boxes"
                            : ts_state_accuracy(place.registry, state, layer) != TS_ACCURACY_EXACT
                                ? "not exact"
                                : NULL;
        if (fault && (*faults)++ == faults_before) {
            char text[256];
            (void)ts_state_text(place.registry, state, text, sizeof text);
            print_error("%s, %s: %s\n", text, ts_layer_name(layer), fault);
        }
        state++;
    }
    return state - first;
}

static void check_dump(const char *version, size_t state_count)
{
    cJSON *dump = read_dump(version);
    scene place = scene_open(version);
    const ts_shape *shapes[SHAPE_LIMIT] = {0};
    read_shapes(dump, ts_registry_shapes(place.registry), shapes);
    size_t faults = 0;
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
        size_t checked = 0;
        const cJSON *block;
        cJSON_ArrayForEach (block, cJSON_GetObjectItem(dump, "blocks"))
            checked += check_layer(place, block, (ts_layer)layer, shapes, &faults);
        assert_int_equal(checked, state_count);
    }
    scene_close(place);
    cJSON_Delete(dump);
    assert_int_equal(faults, 0);
}

static void every_state_of_1_21_11_is_the_games(void **unused)
{
    (void)unused;
    check_dump("1.21.11", 29671);
}

static void every_state_of_26_1_is_the_games(void **unused)
{
    (void)unused;
    check_dump("26.1", 29873);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_state_of_1_21_11_is_the_games),
        cmocka_unit_test(every_state_of_26_1_is_the_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
