/* Seeded tests of the quick move and tick against the plain ones, on ground that is clear enough
 * for them to do most of the work. They are compiled in here too, to count how much they do. */
#include "player/probes_portable.h"

#include "player/quick_tick.h"
#include "query/move/quick_move.h"
#include "support/jumble.h"
#include "walk.h"

#ifndef WALKS
#define WALKS 250
#endif
enum { TICKS = 48, MOVES_A_WALK = 24 };

typedef struct tally {
    int all, quick, quick_hits, quick_sneaks, quick_steps, flights, clearings, clearings_at_walls;
} tally;

static void fill(jumble *heap, ts_cell at, ts_cell from, ts_cell to, ts_state state)
{
    ts_area area = {tsi_cell_add(at, from), tsi_cell_add(at, to)};
    assert_ok(ts_world_fill(heap->place.world, area, state, &test_error));
}

static ts_state any_state(jumble *heap)
{
    const ts_registry *registry = heap->place.registry;
    random_source *random = &heap->random;
    ts_block block =
        heap->blocks[random_below(random, 3) ? random_below(random, heap->block_count) : 0];
    ts_state state = ts_block_first_state(registry, block) +
                     random_below(random, ts_block_state_count(registry, block));
    ts_state_with_value(registry, state, "waterlogged", "false", &state);
    return state;
}

/* Clears a room in a heap, with a few low walls, high walls and beams in it. */
static void make_room(jumble *heap, double position[3])
{
    random_source *random = &heap->random;
    do
        jumble_position(heap, position);
    while (fabs(position[0]) > STRIDE_FARTHEST);
    const ts_registry *registry = heap->place.registry;
    ts_cell at = tsi_cell_of(position);
    fill(heap, at, (ts_cell){-3, -1, -3}, (ts_cell){3, 3, 3}, ts_registry_air(registry));
    fill(heap, at, (ts_cell){-3, -1, -3}, (ts_cell){3, -1, random_int(random, 0, 6)},
         random_below(random, 3) ? ts_block_default_state(registry, heap->blocks[0])
                                 : any_state(heap));
    for (int wall = 0; wall < 6; wall++) {
        int32_t side = random_below(random, 2) ? random_int(random, 1, 2) : -1;
        int32_t from = random_int(random, -3, 1), to = from + random_int(random, 0, 4);
        int32_t low = wall < 4 ? 0 : random_int(random, 1, 2),
                high = low + random_int(random, 0, 1);
        if (wall % 2)
            fill(heap, at, (ts_cell){side, low, from}, (ts_cell){side, high, to}, any_state(heap));
        else
            fill(heap, at, (ts_cell){from, low, side}, (ts_cell){to, high, side}, any_state(heap));
    }
}

static void check_move(jumble *heap, const char *game, const double near[3], tally *count)
{
    ts_world *world = heap->place.world;
    random_source *random = &heap->random;
    ts_move move = jumble_move(heap);
    for (int axis = 0; axis < 3; axis++)
        if (axis == TSI_Y || random_below(random, 2))
            move.position[axis] = near[axis];
        else
            move.position[axis] += floor(near[axis]) - floor(move.position[axis]);
    ts_move_options options = tsi_default_move_options(world);
    options.size = sizeof options;
    options.has_step = true;
    if (random_below(random, 4) == 0) {
        options.width = (float)random_real(random, 0.005, 2);
        options.height = (float)random_real(random, 0.005, 2.5);
        options.step = (float)random_int(random, 0, 10) / 8;
    }

    ts_move_result plain, tuned;
    assert_ok(ts_world_set_path(world, TS_PATH_PLAIN, &test_error));
    assert_ok(ts_world_move(world, &move, &options, &plain, &test_error));
    for (ts_path path = TS_PATH_PORTABLE; ts_path_name(path); path++) {
        if (ts_world_set_path(world, path, NULL) != TS_OK)
            continue;
        assert_ok(ts_world_move(world, &move, &options, &tuned, &test_error));
        if (!same_bytes(&plain, &tuned, sizeof plain))
            fail_with("%s, %s: move %d differs", game, ts_path_name(path), count->all);
    }
    bool is_quick = try_move(world, &move, &options, &tuned);
    count->all++;
    count->quick += is_quick;
    count->quick_hits += is_quick && plain.hit_horizontal;
    count->quick_steps += is_quick && plain.stepped;
    count->quick_sneaks += is_quick && (move.flags & TS_ENTITY_SNEAKING);
}

static void check_tick(ts_world *world, const char *game, ts_player *player, const ts_input *input,
                       tally *count)
{
    ts_player before = *player;
    assert_ok(ts_world_set_path(world, TS_PATH_PLAIN, &test_error));
    assert_ok(ts_world_tick(world, player, input, NULL, &test_error));
    for (ts_path path = TS_PATH_PORTABLE; ts_path_name(path); path++) {
        if (ts_world_set_path(world, path, NULL) != TS_OK)
            continue;
        ts_player tuned = before;
        assert_ok(ts_world_tick(world, &tuned, input, NULL, &test_error));
        if (!same_bytes(&tuned, player, sizeof tuned))
            fail_with("%s, %s: tick %d differs", game, ts_path_name(path), count->all);
    }
    quick_way way = try_tick(world, &before, input, world->rules->move.body);
    bool is_quick = way == IN_CLEARING || way == BY_STRIDE;
    count->flights += way == IN_FLIGHT;
    count->clearings += way == IN_CLEARING;
    count->clearings_at_walls += way == IN_CLEARING && player->hit_horizontal;
    count->all++;
    count->quick += is_quick;
    count->quick_hits += is_quick && player->hit_horizontal;
    count->quick_sneaks += is_quick && player->sneaking;
}

static ts_input any_input(random_source *random)
{
    ts_input input = {.keys = random_below(random, 128), .flags = random_below(random, 16) & ~4U};
    if (random_below(random, 3) != 0)
        input.keys = (input.keys | TS_KEY_FORWARD) & ~(uint32_t)(TS_KEY_BACK | TS_KEY_SNEAK);
    input.yaw = random_below(random, 5) == 0 ? (float)random_int(random, -8, 8) * 45
                                             : (float)random_real(random, -400, 400);
    if (random_below(random, 8) == 0) {
        input.speed = (uint16_t)random_below(random, 40);
        input.jump_boost = (uint16_t)random_below(random, 8);
        input.slow_falling = (uint16_t)random_below(random, 2);
        input.levitation = random_below(random, 4) == 0;
    }
    return input;
}

static void assert_well_covered(tally count)
{
    assert_true(count.quick > count.all / 4);
    assert_true(count.quick_hits > count.all / 100);
    assert_true(count.quick_sneaks > count.all / 200);
}

/* Puts a streamed world in the heap's place. Only the sections that are edited are loaded. */
static void stream(jumble *heap)
{
    ts_world_options options = {.size = sizeof options, .streamed = true};
    ts_world_destroy(heap->place.world);
    assert_ok(ts_world_create(heap->place.registry, &options, &heap->place.world, &test_error));
}

static void walk_in_rooms(const char *game, uint64_t seed, bool streamed)
{
    jumble heap = jumble_open(game, seed);
    if (streamed)
        stream(&heap);
    tally moves = {0}, ticks = {0};
    for (int walk = 0; walk < WALKS; walk++) {
        ts_player player = {.on_ground = true};
        make_room(&heap, player.position);
        if (walk % 8 == 0) {
            player.on_ground = false;
            player.position[1] += random_real(&heap.random, 0, 20);
            for (int axis = 0; axis < 3; axis++)
                player.velocity[axis] = random_real(&heap.random, -2, 2) / (axis == TSI_Y ? 1 : 4);
        }
        ts_input input;
        for (int tick = 0; tick < TICKS; tick++) {
            if (tick % 6 == 0)
                input = any_input(&heap.random);
            if (tick < MOVES_A_WALK)
                check_move(&heap, game, player.position, &moves);
            check_tick(heap.place.world, game, &player, &input, &ticks);
        }
    }
    assert_well_covered(moves);
    assert_well_covered(ticks);
    if (!heap.place.world->rules->move.step_waits_for_camera)
        assert_true(moves.quick_steps > moves.all / 1000);
    assert_true(ticks.flights > ticks.all / 1000);
    assert_true(ticks.clearings > ticks.all / 10);
    assert_true(ticks.clearings_at_walls > ticks.all / 200);
    scene_close(heap.place);
}

static void the_quick_paths_give_the_plain_bits(void **state)
{
    (void)state;
    uint64_t seed = 900;
    for (const char *const *game = jumble_games; *game; game++)
        walk_in_rooms(*game, seed++, false);
    walk_in_rooms("26.1", seed, false);
}

static void they_notice_missing_sections(void **state)
{
    (void)state;
    walk_in_rooms("1.8.9", 950, true);
    walk_in_rooms("1.21.11", 951, true);
}

/* The game overlooks a slab that a motion enters by no more than its tolerance. */
static void a_motion_of_the_tolerance_goes_into_a_slab(void **state)
{
    (void)state;
    scene place = scene_open("1.21.11");
    scene_fill(place, (ts_cell){0, -1, -2}, (ts_cell){5, -1, 2}, "stone");
    scene_set(place, 3, 0, 0, "oak_slab[type=top]");
    const double start = 3 - (double)0.3F;
    ts_player player = {
        .position = {start, 0, 0.5}, .velocity = {1e-7, RESTING_FALL, 0.1}, .on_ground = true};
    check_tick(place.world, "1.21.11", &player, &(ts_input){0}, &(tally){0});
    assert_exactly(player.position[0], start + 1e-7);
    scene_close(place);
}

/* The window is aimed along the velocity, and this player's speed turns the motion the other way.
 */
static void a_floor_behind_a_player_does_not_hold_them(void **state)
{
    (void)state;
    scene place = scene_open("1.21.11");
    scene_fill(place, (ts_cell){0, -1, 0}, (ts_cell){2, -1, 0}, "stone");
    scene_fill(place, (ts_cell){3, 0, 0}, (ts_cell){3, 1, 0},
               "oak_trapdoor[open=true,facing=west]");
    ts_player player = {.position = {3.8125 - (double)0.3F, 0, 0.5},
                        .velocity = {-2.5, RESTING_FALL, 0},
                        .on_ground = true};
    const ts_input input = {.yaw = -90, .keys = TS_KEY_FORWARD, .speed = 168};
    check_tick(place.world, "1.21.11", &player, &input, &(tally){0});
    assert_exactly(player.position[1], RESTING_FALL);
    scene_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_quick_paths_give_the_plain_bits),
        cmocka_unit_test(they_notice_missing_sections),
        cmocka_unit_test(a_motion_of_the_tolerance_goes_into_a_slab),
        cmocka_unit_test(a_floor_behind_a_player_does_not_hold_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
