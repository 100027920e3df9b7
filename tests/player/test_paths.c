/* Seeded tests that every path, and a batch, walks exactly as the plain path does. */
#include "support/jumble.h"

#include <math.h>

enum { PLAYERS = 400, TICKS = 40 };

static ts_input random_input(random_source *random)
{
    ts_input input = {.keys = random_below(random, 128), .flags = random_below(random, 3)};
    if (random_below(random, 3) != 0)
        input.keys = (input.keys | TS_KEY_FORWARD) & ~(uint32_t)(TS_KEY_BACK | TS_KEY_SNEAK);
    input.yaw = random_below(random, 3) == 0 ? (float)random_int(random, -8, 8) * 45
                                             : (float)random_real(random, -400, 400);
    if (random_below(random, 8) == 0) {
        input.speed = (uint16_t)random_below(random, 12);
        input.jump_boost = (uint16_t)random_below(random, 6);
        input.slow_falling = (uint16_t)random_below(random, 2);
    }
    return input;
}

static void check_tick(ts_world *world, const char *game, ts_player *player, const ts_input *input,
                       const ts_tick_options *options)
{
    const ts_player before = *player;
    assert_ok(ts_world_set_path(world, TS_PATH_PLAIN, &test_error));
    assert_ok(ts_world_tick(world, player, input, options, &test_error));
    for (ts_path path = TS_PATH_PORTABLE; ts_path_name(path); path++) {
        if (ts_world_set_path(world, path, NULL) != TS_OK)
            continue;
        ts_player tuned = before;
        assert_ok(ts_world_tick(world, &tuned, input, options, &test_error));
        if (same_bytes(&tuned, player, sizeof tuned))
            continue;
        print_error("%s, %s: from (%.17g, %.17g, %.17g) with keys %u\n", game, ts_path_name(path),
                    before.position[0], before.position[1], before.position[2], input->keys);
        assert_memory_equal(&tuned, player, sizeof tuned);
    }
}

static void every_path_walks_alike(void **state)
{
    (void)state;
    ts_tick_options wide = {.size = sizeof wide,
                            .given = 1U << TS_SETTING_WIDTH | 1U << TS_SETTING_STEP_HEIGHT};
    wide.settings[TS_SETTING_WIDTH] = 1.25;
    wide.settings[TS_SETTING_STEP_HEIGHT] = 1;
    uint64_t seed = 600;
    for (const char *const *game = jumble_games; *game; game++) {
        jumble heap = jumble_open(*game, seed++);
        int walked = 0;
        for (int i = 0; i < PLAYERS; i++) {
            jumble_edit(&heap, 5);
            ts_player player = {.on_ground = i % 2};
            jumble_position(&heap, player.position);
            ts_input input;
            for (int tick = 0; tick < TICKS; tick++) {
                if (tick % 8 == 0)
                    input = random_input(&heap.random);
                check_tick(heap.place.world, *game, &player, &input, i % 10 ? NULL : &wide);
                walked += player.outcome == TS_TICK_DONE;
            }
        }
        assert_true(walked > PLAYERS * TICKS / 2);
        scene_close(heap.place);
    }
}

static void a_batch_advances_every_good_player(void **state)
{
    (void)state;
    enum { COUNT = 5000 };
    static ts_player players[COUNT], singles[COUNT];
    static ts_input inputs[COUNT];
    jumble heap = jumble_open("1.21.11", 700);
    for (size_t i = 0; i < COUNT; i++) {
        jumble_position(&heap, players[i].position);
        inputs[i] = random_input(&heap.random);
    }
    inputs[4500].yaw = inputs[2100].yaw = INFINITY;
    for (size_t i = 0; i < COUNT; i++) {
        singles[i] = players[i];
        assert_int_equal(ts_world_tick(heap.place.world, &singles[i], &inputs[i], NULL, NULL),
                         isinf(inputs[i].yaw) ? TS_ERR_ARGUMENT : TS_OK);
    }
    ts_tick_options options = {.size = sizeof options, .threads = 3};
    assert_fails(
        ts_world_tick_batch(heap.place.world, players, inputs, COUNT, &options, &test_error),
        TS_ERR_ARGUMENT, "player 2100: the yaw");
    assert_memory_equal(players, singles, sizeof players);
    scene_close(heap.place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_walks_alike),
        cmocka_unit_test(a_batch_advances_every_good_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
