#include "prefab_fixture.h"

static void assert_box(ts_build *build, const char *name, uint32_t rotation, ts_box expected,
                       ts_accuracy accuracy)
{
    const ts_registry *registry = ts_build_registry(build);
    ts_state state = state_of(build, name, rotation);
    const ts_shape *shape = ts_state_shape(registry, state, TS_LAYER_COLLISION);
    assert_int_equal(ts_shape_box_count(shape), 1);
    for (int axis = 0; axis < 3; axis++) {
        assert_close(ts_shape_boxes(shape)->min[axis], expected.min[axis], 1e-12);
        assert_close(ts_shape_boxes(shape)->max[axis], expected.max[axis], 1e-12);
    }
    assert_int_equal(ts_state_accuracy(registry, state, TS_LAYER_COLLISION), accuracy);
}

static void boxes_come_from_the_pack_or_from_the_definition(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        uint32_t rotation;
        ts_box box;
    } estimates[] = {
        {"oakShapes:cubeHalf", 4, {{0, 0.5, 0}, {1, 1, 1}}},
        {"oakShapes:pole", 1, {{0, 0, 0.8}, {0.2, 1, 1}}},
        {"looseTile", 0, {{0, 0, 0}, {1, 0.1, 1}}},        /* by its model */
        {"oakShapes:panel", 0, {{0, 0, 0}, {1, 1, 0.25}}}, /* by its water plane */
        {"handCart", 1, {{0, 0, 0}, {2, 1, 1}}},
        {"marketStall", 1, {{0, 0, -1}, {1, 2, 2}}},
        {"oakShapes:eaveLeft", 0, {{0, 0, 0}, {1, 1, 1}}},
        {"terrLoam", 25, {{0, 0, 0}, {1, 1, 1}}},
    };
    ts_build *build = new_prefab(own_definitions());
    assert_box(build, "oakShapes:cube", 9, (ts_box){{0, 0, 0}, {1, 1, 1}}, TS_ACCURACY_EXACT);
    for (size_t i = 0; i < COUNT_OF(estimates); i++)
        assert_box(build, estimates[i].name, estimates[i].rotation, estimates[i].box,
                   TS_ACCURACY_ESTIMATED);
    ts_build_destroy(build);
}

static void common_shapes_are_known_without_a_game_folder(void **state)
{
    (void)state;
    const ts_box cell = {{0, 0, 0}, {1, 1, 1}};
    ts_build *hut = open_prefab(project_path(OWN_HUT), NULL);
    assert_box(hut, "oakShapes:cubeHalf", 8, (ts_box){{0, 0, 0}, {1, 1, 0.5}},
               TS_ACCURACY_ESTIMATED);
    assert_box(hut, "terrLoam", 24, cell, TS_ACCURACY_ESTIMATED);
    assert_box(hut, "longBench", 0, cell, TS_ACCURACY_UNKNOWN);
    ts_build_destroy(hut);
}

static void a_block_that_stops_no_movement_can_still_be_picked(void **state)
{
    (void)state;
    static const char *const names[] = {"beadCurtain", "reeds", "sleeperGuard"};
    ts_build *build = new_prefab(own_definitions());
    const ts_registry *registry = ts_build_registry(build);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ts_state block = state_of(build, names[i], 2);
        assert_int_equal(ts_shape_box_count(ts_state_shape(registry, block, TS_LAYER_COLLISION)),
                         0);
        assert_int_equal(ts_shape_box_count(ts_state_shape(registry, block, TS_LAYER_SELECTION)),
                         1);
    }
    ts_build_destroy(build);
}

static void a_diagonal_block_is_covered_by_upright_boxes(void **state)
{
    (void)state;
    ts_build *build = new_prefab(own_definitions());
    const ts_shape *shape = ts_state_shape(ts_build_registry(build),
                                           state_of(build, "handCart", 24), TS_LAYER_COLLISION);
    bool holds_front = false, holds_side = false;
    for (size_t i = 0; i < ts_shape_box_count(shape); i++) {
        ts_box box = ts_shape_boxes(shape)[i];
        bool spans = box.min[0] <= 1.5 && box.max[0] >= 1.5;
        holds_front |= spans && box.min[2] <= 1.5 && box.max[2] >= 1.5;
        holds_side |= spans && box.min[2] <= 0 && box.max[2] >= 0;
    }
    assert_true(holds_front && !holds_side); /* it is long towards the north-east */
    ts_build_destroy(build);
}

static void a_player_walks_up_a_ramp(void **state)
{
    (void)state;
    ts_build *hut = open_prefab(project_path(OWN_HUT), own_definitions());
    ts_move move = {.position = {5.5, 1, 3.5}, .motion = {0, -0.08, -0.2}, .on_ground = true};
    for (int tick = 0; tick < 15; tick++) {
        ts_move_result result;
        assert_ok(ts_world_move(ts_build_world(hut), &move, NULL, &result, &test_error));
        memcpy(move.position, result.position, sizeof move.position);
    }
    assert_close(move.position[1], 2, 1e-9);
    assert_close(move.position[2], 0.5, 1e-9);
    ts_build_destroy(hut);
}

static void a_users_pack_overrides_an_estimate(void **state)
{
    (void)state;
    const ts_file pack =
        text_file("mine.json", "{\"format\": 1, \"blocks\": {\"crate\": "
                               "{\"selection\": [{\"boxes\": [[0,0,0,1,0.5,0.25]]}]}}}");
    const ts_build_options options = {
        .size = sizeof options, .definitions = own_definitions(), .packs = &pack, .pack_count = 1};
    ts_build *build;
    assert_ok(ts_build_create(test_context(), &options, &build, &test_error));
    assert_box(build, "crate", 1, (ts_box){{0, 0, 0}, {0.25, 0.5, 1}}, TS_ACCURACY_EXACT);
    ts_build_destroy(build);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_come_from_the_pack_or_from_the_definition),
        cmocka_unit_test(common_shapes_are_known_without_a_game_folder),
        cmocka_unit_test(a_block_that_stops_no_movement_can_still_be_picked),
        cmocka_unit_test(a_diagonal_block_is_covered_by_upright_boxes),
        cmocka_unit_test(a_player_walks_up_a_ramp),
        cmocka_unit_test(a_users_pack_overrides_an_estimate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
