/* Walking on ordinary ground. */
#include "player/sine.h"
#include "walk.h"

#define FORWARD TS_KEY_FORWARD

static void the_sine_table_is_the_games(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 65536; i++) {
        tsi_pair entries = tsi_sine_entries(i, i + 65536);
        assert_exactly(entries[0], (float)sin(i * M_PI * 2 / 65536));
        assert_exactly(entries[1], entries[0]);
    }
}

static void a_jump_has_the_known_height_and_length(void **state)
{
    (void)state;
    const char *games[] = {"1.8.9", "1.12.2", "1.16.5", "26.1"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = open_floor(games[i], i < 2 ? "1:0" : "stone");
        ts_player player = resting_at(0.5, 0, 0.5);
        hold_keys(place, &player, TS_KEY_JUMP, 1);
        assert_exactly(player.position[1], 0.41999998688697815);
        double apex = 0;
        int ticks = 1;
        for (; !player.on_ground; ticks++) {
            hold_keys(place, &player, 0, 1);
            apex = fmax(apex, player.position[1]);
        }
        assert_exactly(apex, i ? 1.2522033402537238 : 1.2491870787446813);
        assert_int_equal(ticks, 12);
        assert_exactly(player.velocity[1], RESTING_FALL);
        scene_close(place);
    }
}

/* In blocks a second, over a whole number of jumps. */
static double steady_speed(scene place, ts_input input)
{
    ts_player player = resting_at(0.5, 0, 0.5);
    input.yaw = EAST;
    tick_with(place, &player, input, 240);
    double start = player.position[0];
    tick_with(place, &player, input, 60);
    return (player.position[0] - start) / 3;
}

static void speeds_are_the_known_ones(void **state)
{
    (void)state;
    const char *games[] = {"1.8.9", "1.13.2", "1.20.4", "1.21.11"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = open_floor(games[i], i ? "stone" : "1:0");
        const uint32_t sprint = FORWARD | TS_KEY_SPRINT;
        assert_close(steady_speed(place, (ts_input){.keys = FORWARD}), 4.31718, 5e-6);
        assert_close(steady_speed(place, (ts_input){.keys = sprint}), 5.6123, 5e-5);
        assert_close(steady_speed(place, (ts_input){.keys = FORWARD | TS_KEY_SNEAK}), 1.29515,
                     5e-6);
        assert_close(steady_speed(place, (ts_input){.keys = sprint | TS_KEY_JUMP}), 7.12677, 5e-6);
        assert_close(steady_speed(place, (ts_input){.keys = FORWARD, .speed = 2}), 4.31718 * 1.4,
                     1e-5);
        assert_close(steady_speed(place, (ts_input){.keys = FORWARD, .slowness = 1}),
                     4.31718 * 0.85, 1e-5);
        assert_exactly(steady_speed(place, (ts_input){.keys = FORWARD, .slowness = 9}), 0);
        assert_close(steady_speed(place, (ts_input){.keys = sprint, .flags = TS_INPUT_HUNGRY}),
                     4.31718, 5e-6);
        scene_close(place);
    }
    scene beta = open_floor("b1.7.3", "1:0");
    assert_close(steady_speed(beta, (ts_input){.keys = FORWARD | TS_KEY_SPRINT}), 4.31718, 5e-6);
    scene_close(beta);
}

static void falls_and_effects(void **state)
{
    (void)state;
    scene place = open_floor("1.21.4", "stone");
    ts_player player = {.position = {0, 9000, 0}};
    hold_keys(place, &player, 0, 900);
    assert_close(player.velocity[1], -3.92, 1e-5);
    assert_close(player.fall_distance, 9000 - player.position[1], 0.1);
    tick_with(place, &player, (ts_input){.slow_falling = 1}, 900);
    assert_close(player.velocity[1], -0.49, 1e-5);
    tick_with(place, &player, (ts_input){.levitation = 1}, 200);
    assert_close(player.velocity[1], 0.0098 / 0.216, 1e-6);

    player = resting_at(0.5, 0, 0.5);
    tick_with(place, &player, (ts_input){.keys = TS_KEY_JUMP, .jump_boost = 2}, 1);
    assert_exactly(player.position[1], 0.42F + 0.1F * 2);
    scene_close(place);
}

static void a_low_ceiling_stops_a_jump_and_delays_the_next(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_set(place, 0, 100, 0, "stone");
    scene_set(place, 0, 103, 0, "stone");
    ts_player player = resting_at(0.5, 101, 0.5);
    hold_keys(place, &player, TS_KEY_JUMP, 1);
    assert_exactly(player.position[1], 101.20000004768372);
    hold_keys(place, &player, TS_KEY_JUMP, 9);
    assert_true(player.on_ground);
    hold_keys(place, &player, TS_KEY_JUMP, 1);
    assert_false(player.on_ground);
    scene_close(place);
}

static void a_sprint_outlasts_its_key_but_not_a_wall(void **state)
{
    (void)state;
    const char *games[] = {"1.16.5", "1.21.4"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = open_floor(games[i], "stone");
        scene_fill(place, (ts_cell){0, 0, 1}, (ts_cell){9, 1, 1}, "stone");
        scene_fill(place, (ts_cell){9, 0, -1}, (ts_cell){9, 1, 0}, "stone");
        ts_player player = resting_at(0.5, 0, 0.68);
        hold_keys(place, &player, FORWARD | TS_KEY_SPRINT, 1);
        hold_keys(place, &player, FORWARD, 5);
        assert_true(player.sprinting);
        tick_with(place, &player, (ts_input){.yaw = EAST + 5, .keys = FORWARD}, 8);
        assert_true(player.hit_horizontal);
        assert_int_equal(player.sprinting, i == 1);
        hold_keys(place, &player, FORWARD, 40);
        assert_false(player.sprinting);
        scene_close(place);
    }
}

static void a_corner_keeps_the_x_velocity_in_some_versions(void **state)
{
    (void)state;
    const char *games[] = {"1.13.2", "1.17.1", "1.19.2"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = scene_open(games[i]);
        scene_set(place, 1, 0, 0, "stone");
        scene_set(place, 0, 0, 1, "stone");
        ts_player player = {{0.5, 0, 0.5}, {0.5, 0, 0.5}};
        hold_keys(place, &player, 0, 1);
        assert_exactly(player.velocity[0], i == 1 ? 0.5 * 0.91F : 0);
        assert_exactly(player.velocity[2], 0);
        scene_close(place);
    }
}

static void poses_follow_the_key_and_the_ceiling(void **state)
{
    (void)state;
    const char *games[] = {"1.8.9", "1.12.2", "1.15.2", "1.21.4"};
    const float heights[] = {1.8F, 1.65F, 1.5F, 1.5F};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = open_floor(games[i], i < 2 ? "1:0" : "stone");
        ts_player player = resting_at(0.5, 0, 0.5);
        hold_keys(place, &player, TS_KEY_SNEAK, 1);
        assert_exactly(player.box.max[1], heights[i]);
        if (i >= 2) {
            scene_fill(place, (ts_cell){1, 1, 0}, (ts_cell){9, 1, 0}, "oak_slab[type=top]");
            hold_keys(place, &player, FORWARD | TS_KEY_SNEAK, 20);
            hold_keys(place, &player, FORWARD, 20);
            assert_string_equal(ts_pose_name(player.pose), "sneaking");
            assert_close(player.position[0], 3, 0.1);
            scene_fill(place, (ts_cell){1, 1, 0}, (ts_cell){9, 1, 0}, "stone");
            hold_keys(place, &player, 0, 1);
            assert_int_equal(player.pose, TS_POSE_CRAWLING);
        }
        player.position[0] = 50;
        hold_keys(place, &player, 0, 1);
        assert_int_equal(player.pose, TS_POSE_STANDING);
        assert_close(player.box.min[0], 49.7, 0.1);
        scene_close(place);
    }
}

static void sneaking_stays_on_a_fence_post(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_set(place, 0, 0, 0, "oak_fence");
    ts_player player = resting_at(0.5, 1.5, 0.5);
    hold_keys(place, &player, FORWARD | TS_KEY_SNEAK, 60);
    assert_true(player.on_ground && player.has_support && player.support.y == 0);
    assert_close(player.position[0], 0.9, 0.025);
    scene_close(place);
}

static void settings_replace_the_games_constants(void **state)
{
    (void)state;
    scene place = open_floor("1.21.4", "stone");
    scene_set(place, 2, 0, 0, "stone");
    ts_tick_options options = {.size = sizeof options, .given = 1U << TS_SETTING_STEP_HEIGHT};
    options.settings[TS_SETTING_STEP_HEIGHT] = 1;
    ts_player player = resting_at(1.69, 0, 0.5);
    ts_input input = {.yaw = EAST, .keys = FORWARD};
    assert_ok(ts_world_tick(place.world, &player, &input, &options, &test_error));
    assert_exactly(player.position[1], 1);
    options.given = 1U << TS_SETTING_GRAVITY;
    assert_ok(ts_world_tick(place.world, &player, &input, &options, &test_error));
    assert_exactly(player.velocity[1], 0);
    assert_exactly(ts_setting_default(NULL, TS_SETTING_STEP_HEIGHT), 0.6F);
    assert_exactly(ts_setting_default(NULL, TS_SETTING_GRAVITY), 0.08);
    scene_close(place);
}

static void a_bad_tick_changes_nothing(void **state)
{
    (void)state;
    scene place = open_floor("1.21.4", "stone");
    ts_player player = resting_at(0.5, 0, 0.5), before = player;
    ts_input input = {.keys = FORWARD | TS_KEY_JUMP};
    ts_tick_options options = {.size = sizeof options, .given = 1U << TS_SETTING_WALK_SPEED};
    options.settings[TS_SETTING_WALK_SPEED] = NAN;
    assert_fails(ts_world_tick(place.world, &player, &input, &options, &test_error),
                 TS_ERR_ARGUMENT, "walk speed");
    options.settings[TS_SETTING_WALK_SPEED] = 1e5;
    assert_fails(ts_world_tick(place.world, &player, &input, &options, &test_error), TS_ERR_LIMIT,
                 "the motion");
    options.given = 1U << 30;
    assert_fails(ts_world_tick(place.world, &player, &input, &options, &test_error),
                 TS_ERR_ARGUMENT, "no setting 30");
    assert_memory_equal(&player, &before, sizeof player);
    player.velocity[2] = INFINITY;
    assert_fails(ts_world_tick(place.world, &player, &input, NULL, &test_error), TS_ERR_ARGUMENT,
                 "the velocity");
    scene_close(place);
}

static void the_crosshair_points_as_in_the_game(void **state)
{
    (void)state;
    const ts_game old = {"1.8.9", TS_EDITION_JAVA, 10809};
    const ts_game *games[] = {&old, NULL};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        double look[3];
        ts_look_vector(games[i], 90, 30, look);
        assert_close(look[0], -sqrt(0.75), 1e-4);
        assert_close(look[1], -0.5, 1e-4);
        assert_close(look[2], 0, 1e-4);
        ts_look_vector(games[i], 3e38F, NAN, look);
        assert_true(isfinite(look[0] + look[1] + look[2]));
    }
    assert_exactly(ts_eye_height(NULL, TS_POSE_STANDING), 1.62F);
    assert_exactly(ts_eye_height(NULL, TS_POSE_SNEAKING), 1.27F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sine_table_is_the_games),
        cmocka_unit_test(a_jump_has_the_known_height_and_length),
        cmocka_unit_test(speeds_are_the_known_ones),
        cmocka_unit_test(falls_and_effects),
        cmocka_unit_test(a_low_ceiling_stops_a_jump_and_delays_the_next),
        cmocka_unit_test(a_sprint_outlasts_its_key_but_not_a_wall),
        cmocka_unit_test(a_corner_keeps_the_x_velocity_in_some_versions),
        cmocka_unit_test(poses_follow_the_key_and_the_ceiling),
        cmocka_unit_test(sneaking_stays_on_a_fence_post),
        cmocka_unit_test(settings_replace_the_games_constants),
        cmocka_unit_test(a_bad_tick_changes_nothing),
        cmocka_unit_test(the_crosshair_points_as_in_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
