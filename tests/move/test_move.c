#include "move_scene.h"
#include "support/jumble.h"

static void a_wall_stops_a_body_at_any_coordinate(void **state)
{
    (void)state;
    static const int32_t walls[] = {-29999999, -512, -32, -2, 1, 7, 31, 511, 29999999};
    scene place = scene_open("1.21.4");
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        scene_set(place, walls[i], 0, (int32_t)i * 4, "stone");
        for (int way = -1; way <= 1; way += 2) {
            ts_move move = {{walls[i] + 0.5 - way * 1.9, 0, (double)i * 4 + 0.5}, {way * 0.217}};
            for (int step = 0; step < 12; step++)
                memcpy(move.position, run_move(place, move).position, sizeof move.position);
            assert_close(move.position[0], walls[i] + 0.5 - way * (0.5 + HALF_WIDTH), 1e-12);
        }
    }
    scene_close(place);
}

static void the_order_of_axes_follows_the_era(void **state)
{
    (void)state;
    const char *games[] = {"b1.7.3", "1.12.2", "1.13.2", "1.14.4", "26.1"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = scene_open(games[i]);
        scene_set(place, 4, 0, 4, stone_in(place));
        ts_move_result result = run_move(place, (ts_move){{3.5, 0, 3.5}, {0.25, 0, 0.5}});
        assert_vector(result.moved, i < 3 ? 0.25 : 0.5 - HALF_WIDTH, 0,
                      i < 3 ? 0.5 - HALF_WIDTH : 0.5);
        assert_true(result.hit_horizontal && result.hit_z == (i < 3) && !result.on_ground);
        scene_close(place);
    }
}

static void steps_take_the_highest_or_the_lowest_way(void **state)
{
    (void)state;
    const char *games[] = {"1.8.9", "1.13.2", "1.16.5", "1.20.6", "1.21.4"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = open_with_floor(games[i]);
        scene_set(place, 0, 0, 5, i ? "white_carpet" : "171:0");
        scene_set(place, 0, 0, 6, i ? "oak_slab[type=bottom]" : "44:0");
        ts_move move = {{0.5, 0, 4.5}, {0, GRAVITY, 1.5}, .on_ground = true};
        ts_move_result result = run_move(place, move);
        assert_close(result.position[1], i < 4 ? 0.5 : 0.0625, 1e-15);
        assert_close(result.position[2], i < 4 ? 6 : 6 - HALF_WIDTH, 1e-15);
        assert_true(result.stepped && result.on_ground);
        move.on_ground = false;
        move.motion[1] = 0;
        assert_false(run_move(place, move).stepped);
        scene_close(place);
    }
}

static void beta_steps_half_a_block(void **state)
{
    (void)state;
    const char *games[] = {"b1.7.3", "1.8.9"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = open_with_floor(games[i]);
        scene_set(place, 1, 0, 0, "26:0"); /* a bed, 9/16 high */
        ts_move move = {{0.5, 0, 0.5}, {0.4, GRAVITY, 0}, .on_ground = true};
        assert_int_equal(run_move(place, move).stepped, i);
        scene_close(place);
    }
}

static void inner_planes_hold_a_body_from_1_14(void **state)
{
    (void)state;
    const char *games[] = {"1.12.2", "1.13.2", "1.14.4", "26.1"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = scene_open(games[i]);
        scene_set(place, 0, 0, 0, i ? "soul_sand" : "88:0");
        scene_set(place, 5, 0, 0, stone_in(place));
        ts_move move = {{0.5, 0.45, 0.5}, {0, -0.25, 0}};
        assert_exactly(run_move(place, move).position[1], i < 2 ? 0.2 : 0.375);
        move.position[0] = 5.5;
        assert_exactly(run_move(place, move).moved[1], -0.25);
        scene_close(place);
    }
}

/* What is left of a motion survives only if the shape that left it is the last in the list. */
static void a_tiny_remainder_depends_on_the_order_of_shapes(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_set(place, 1, 0, 0, "stone");
    ts_move move = {{1 - HALF_WIDTH + 0x1p-25, 0, 0.5}, {0.25, 0, 0.125}};
    assert_exactly(run_move(place, move).moved[0], -0x1p-25);
    scene_set(place, 1, 1, 0, "stone");
    assert_exactly(run_move(place, move).moved[0], 0);
    scene_close(place);
}

static void tiny_motions_follow_the_era(void **state)
{
    (void)state;
    static const struct {
        const char *game;
        double with_a_fall, alone;
    } cases[] = {
        {"1.12.2", 1e-8, 1e-8}, {"1.16.5", 0, 0}, {"1.20.4", 1e-8, 0}, {"1.21.4", 1e-8, 1e-8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene place = scene_open(cases[i].game);
        ts_move move = {{0.5, 0, 0.5}, {1e-8, -0.5, 0}};
        assert_exactly(run_move(place, move).moved[0], cases[i].with_a_fall);
        move.motion[1] = 0;
        assert_exactly(run_move(place, move).moved[0], cases[i].alone);
        scene_close(place);
    }
}

static void sneaking_stops_at_an_edge_in_every_era(void **state)
{
    (void)state;
    for (const char *const *game = jumble_games; *game; game++) {
        scene place = scene_open(*game);
        scene_set(place, 0, -1, 0, stone_in(place));
        ts_move move = {{0.5, 0, -0.17}, {0, GRAVITY, -0.3}, 0, TS_ENTITY_SNEAKING, true};
        ts_move_result result = run_move(place, move);
        assert_close(result.moved[2], -0.1, 1e-12);
        assert_true(result.on_ground && !result.hit_horizontal);
        move.position[1] = 0.25;
        move.on_ground = false;
        bool holds_in_air = ts_registry_game(place.registry)->release >= 11602;
        assert_close(run_move(place, move).moved[2], holds_in_air ? -0.1 : -0.3, 1e-12);
        scene_close(place);
    }
}

static void shapes_follow_the_position_and_the_body(void **state)
{
    (void)state;
    scene place = scene_open("1.21.11");
    scene_set(place, 0, 0, 1, "bamboo");
    ts_move walk = {{0.25, 0, 0.5}, {0, 0, 1}};
    assert_close(run_move(place, walk).position[2], 1.40625 + 0.0833333432674408 - HALF_WIDTH,
                 1e-15);

    scene_set(place, 5, 0, 0, "scaffolding[bottom=false,distance=0]");
    ts_move drop = {{5.5, 1, 0.5}, {0, -0.5, 0}};
    assert_true(run_move(place, drop).on_ground);
    drop.flags = TS_ENTITY_SNEAKING;
    assert_false(run_move(place, drop).on_ground);

    scene_set(place, 5, 0, 0, "powder_snow");
    drop.flags = 0;
    assert_exactly(run_move(place, drop).position[1], 0.5);
    drop.flags = TS_ENTITY_WALKS_ON_SNOW;
    assert_exactly(run_move(place, drop).position[1], 1);
    drop.fall_distance = 3;
    assert_close(run_move(place, drop).position[1], 0.9F, 1e-7);
    scene_close(place);
}

static void a_long_motion_finds_a_fence_that_overhangs_a_section(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_set(place, 0, 15, 0, "oak_fence");
    ts_move_result result = run_move(place, (ts_move){{0.5, 1000, 0.5}, {1000, -1024, -1000}});
    assert_vector(result.position, 1000.5, 16.5, -999.5);
    scene_close(place);
}

static void a_missing_section_is_reported(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    ts_world_destroy(place.world);
    ts_world_options options = {.size = sizeof options, .streamed = true};
    assert_ok(ts_world_create(place.registry, &options, &place.world, &test_error));
    scene_set(place, 15, 3, 8, "stone");
    assert_false(run_move(place, (ts_move){{15.5, 4, 8.5}, {0.1, GRAVITY, 0}}).unloaded);
    assert_true(run_move(place, (ts_move){{15.5, 4, 8.5}, {0.3, GRAVITY, 0}}).unloaded);
    scene_close(place);
}

static void bad_moves_are_refused(void **state)
{
    (void)state;
    static const struct {
        ts_move move;
        ts_move_options options;
        ts_status status;
        const char *fragment;
    } cases[] = {
        {{{0, NAN, 0}}, {0}, TS_ERR_ARGUMENT, "the position"},
        {{{2e9, 0, 0}}, {0}, TS_ERR_LIMIT, "the position"},
        {{.motion = {0, 0, -INFINITY}}, {0}, TS_ERR_ARGUMENT, "the motion"},
        {{.motion = {1e300, 0, 0}}, {0}, TS_ERR_LIMIT, "limit of 1024"},
        {{.fall_distance = NAN}, {0}, TS_ERR_ARGUMENT, "fall distance"},
        {{{0}}, {.width = -1}, TS_ERR_ARGUMENT, "width"},
        {{{0}}, {.height = 65}, TS_ERR_LIMIT, "height"},
        {{{0}}, {.step = NAN, .has_step = true}, TS_ERR_ARGUMENT, "step height"},
    };
    scene place = scene_open("1.21.4");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_move_options options = cases[i].options;
        options.size = sizeof options;
        ts_move_result result;
        assert_fails(ts_world_move(place.world, &cases[i].move, &options, &result, &test_error),
                     cases[i].status, cases[i].fragment);
    }
    scene_close(place);
}

static void overlap_lists_each_box_once(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_set(place, 3, 15, 0, "oak_fence");
    scene_set(place, 4, 16, 0, "stone");
    ts_overlap found[1];
    ts_overlap_result result;
    ts_box box = {{0, 15, 0}, {4, 18, 1}};
    assert_ok(ts_world_overlap(place.world, &box, TS_LAYER_COLLISION, NULL, found, 1, &result,
                               &test_error));
    assert_int_equal(result.count, 1);
    assert_int_equal(found[0].cell.y, 15);
    assert_vector(found[0].box.max, 3.625, 16.5, 0.625);

    box.max[0] = 4.001;
    assert_ok(ts_world_overlap(place.world, &box, TS_LAYER_COLLISION, NULL, found, 1, &result,
                               &test_error));
    assert_int_equal(result.count, 2);
    box.max[0] = -1;
    assert_fails(ts_world_overlap(place.world, &box, TS_LAYER_COLLISION, NULL, found, 1, &result,
                                  &test_error),
                 TS_ERR_ARGUMENT, "begins on x");
    box.max[0] = 5000;
    assert_fails(ts_world_overlap(place.world, &box, TS_LAYER_COLLISION, NULL, found, 1, &result,
                                  &test_error),
                 TS_ERR_LIMIT, "size");
    scene_close(place);
}

static void one_shape_clips_without_a_world(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    const ts_shape *slab =
        ts_state_shape(place.registry, scene_state(place, "oak_slab"), TS_LAYER_COLLISION);
    ts_box body = {{9.25, 2.5 - 0x1p-26, 0}, {9.75, 4, 1}};
    const ts_game old = {"1.12.2", TS_EDITION_JAVA, 11202};
    double distance = -1;
    assert_ok(ts_shape_clip(slab, (ts_cell){9, 2, 0}, &old, &body, 1, &distance, &test_error));
    assert_exactly(distance, -1);
    assert_ok(ts_shape_clip(slab, (ts_cell){9, 2, 0}, NULL, &body, 1, &distance, &test_error));
    assert_exactly(distance, 0x1p-26);
    assert_fails(ts_shape_clip(slab, (ts_cell){0}, NULL, &body, 3, &distance, &test_error),
                 TS_ERR_ARGUMENT, "axis");
    scene_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_stops_a_body_at_any_coordinate),
        cmocka_unit_test(the_order_of_axes_follows_the_era),
        cmocka_unit_test(steps_take_the_highest_or_the_lowest_way),
        cmocka_unit_test(beta_steps_half_a_block),
        cmocka_unit_test(inner_planes_hold_a_body_from_1_14),
        cmocka_unit_test(a_tiny_remainder_depends_on_the_order_of_shapes),
        cmocka_unit_test(tiny_motions_follow_the_era),
        cmocka_unit_test(sneaking_stops_at_an_edge_in_every_era),
        cmocka_unit_test(shapes_follow_the_position_and_the_body),
        cmocka_unit_test(a_long_motion_finds_a_fence_that_overhangs_a_section),
        cmocka_unit_test(a_missing_section_is_reported),
        cmocka_unit_test(bad_moves_are_refused),
        cmocka_unit_test(overlap_lists_each_box_once),
        cmocka_unit_test(one_shape_clips_without_a_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
