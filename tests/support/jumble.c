#include "support/jumble.h"

const char *const jumble_games[] = {"b1.7.3", "1.8.9",  "1.12.2", "1.13.2",  "1.14.4", "1.16.5",
                                    "1.17.1", "1.19.2", "1.20.6", "1.21.11", NULL};

static const ts_cell sites[JUMBLE_SITES] = {{0, 0, 0},
                                            {-33, 65, 46},
                                            {514, -14, -1023},
                                            {29999984, 255, -29999985},
                                            {-999999000, 9000, 77}};

static const char odd_blocks[] =
    "{\"format\": 1, \"blocks\": {"
    "\"test:tenths\": {\"selection\": [{\"boxes\": [[0.1, 0, 0.2, 0.9, 0.3, 0.7],"
    "                                               [0.3, 0.3, 0, 0.6, 0.55, 1]]}]},"
    "\"test:beam\": {\"selection\": [{\"boxes\": [[-1.5, 0.25, 0.25, 2.25, 0.5, 0.75]]}]},"
    "\"test:canopy\": {\"selection\": [{\"boxes\": [[0.75, 2.25, -1.25, 2, 2.5, 0.5]]}]},"
    "\"test:almost\": {\"selection\": [{\"boxes\": [[-5e-8, 0, 5e-8, 1, 0.50000005, 1]]}]}}}";

static void add_block(jumble *heap, const char *name)
{
    ts_state state;
    if (ts_registry_find_state(heap->place.registry, name, &state, NULL) == TS_OK)
        heap->blocks[heap->block_count++] = ts_state_block(heap->place.registry, state);
}

static void choose_blocks(jumble *heap)
{
    static const char *const named[] = {"stone",
                                        "oak_stairs",
                                        "oak_slab",
                                        "oak_fence",
                                        "cobblestone_wall",
                                        "glass_pane",
                                        "snow",
                                        "white_carpet",
                                        "soul_sand",
                                        "oak_trapdoor",
                                        "ladder",
                                        "hopper",
                                        "cauldron",
                                        "piston_head",
                                        "bamboo",
                                        "pointed_dripstone",
                                        "scaffolding",
                                        "powder_snow",
                                        "chain",
                                        "lily_pad",
                                        "ice",
                                        "slime_block",
                                        "honey_block",
                                        "cobweb",
                                        "red_bed",
                                        "vine",
                                        "pitcher_crop",
                                        "test:tenths",
                                        "test:beam",
                                        "test:canopy",
                                        "test:almost"};
    static const char *const numbered[] = {"53:0", "44:0", "85:0",  "102:0", "88:0", "78:0",
                                           "96:0", "65:0", "139:0", "118:0", "34:0", "79:0"};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        add_block(heap, named[i]);
    for (size_t i = 0; i < COUNT_OF(numbered); i++)
        add_block(heap, numbered[i]);
}

static ts_state random_state(jumble *heap)
{
    const ts_registry *registry = heap->place.registry;
    bool is_stone = random_below(&heap->random, 3) == 0;
    ts_block block = heap->blocks[is_stone ? 0 : random_below(&heap->random, heap->block_count)];
    ts_state state = ts_block_first_state(registry, block) +
                     random_below(&heap->random, ts_block_state_count(registry, block));
    if (random_below(&heap->random, 16) != 0)
        ts_state_with_value(registry, state, "waterlogged", "false", &state);
    return state;
}

static ts_cell random_cell(jumble *heap, int32_t lowest, int32_t highest)
{
    ts_cell cell = sites[random_below(&heap->random, JUMBLE_SITES)];
    cell.x += random_int(&heap->random, -JUMBLE_RADIUS, JUMBLE_RADIUS);
    cell.y += random_int(&heap->random, lowest, highest);
    cell.z += random_int(&heap->random, -JUMBLE_RADIUS, JUMBLE_RADIUS);
    return cell;
}

void jumble_edit(jumble *heap, int count)
{
    for (int i = 0; i < count; i++) {
        ts_cell cell = random_cell(heap, -1, i % 3 == 0 ? 3 : 0);
        bool clears = random_below(&heap->random, 5) < (cell.y % 2 ? 2U : 3U);
        ts_state state = clears ? ts_registry_air(heap->place.registry) : random_state(heap);
        assert_ok(ts_world_set(heap->place.world, cell, state, &test_error));
    }
}

jumble jumble_open(const char *game, uint64_t seed)
{
    jumble heap = {scene_open(game), {seed}};
    ts_file pack = text_file("odd.json", odd_blocks);
    assert_ok(ts_registry_load_pack(heap.place.registry, &pack, &test_error));
    choose_blocks(&heap);
    for (size_t i = 0; i < JUMBLE_SITES; i++) {
        ts_cell at = sites[i];
        const int32_t r = JUMBLE_RADIUS + 2;
        ts_area floor = {{at.x - r, at.y - 2, at.z - r}, {at.x + r, at.y - 1, at.z + r}};
        assert_ok(ts_world_fill(heap.place.world, floor,
                                ts_block_default_state(heap.place.registry, heap.blocks[0]),
                                &test_error));
    }
    jumble_edit(&heap, 2000);
    return heap;
}

static double random_nudge(random_source *random)
{
    static const double nudges[] = {1e-15, 1e-9, 5e-8, 1e-7, 1.5e-7, 4.7e-7, 1e-6, 1e-5};
    if (random_below(random, 4) != 0)
        return 0;
    double nudge = nudges[random_below(random, COUNT_OF(nudges))];
    return random_below(random, 2) ? nudge : -nudge;
}

void jumble_position(jumble *heap, double position[3])
{
    random_source *random = &heap->random;
    ts_cell cell = random_cell(heap, 0, random_below(random, 3) == 0 ? 2 : 0);
    const double corner[3] = {cell.x, cell.y, cell.z};
    for (int axis = 0; axis < 3; axis++) {
        double face = axis == 1 ? 0 : random_below(random, 2) ? 0.3F : -0.3F;
        double plane = random_below(random, 2) ? 0 : random_below(random, 16) / 16.0;
        bool is_loose = random_below(random, 4) < (axis == 1 ? 1U : 2U);
        position[axis] = corner[axis] + (is_loose ? random_real(random, 0, 1) : plane + face);
        position[axis] += random_nudge(random);
    }
}

static double random_motion(random_source *random, double usual)
{
    switch (random_below(random, 16)) {
    case 0:
    case 1:
        return 0;
    case 2:
        return random_nudge(random);
    case 3:
        return random_int(random, -16, 16) / 16.0 + random_nudge(random);
    case 4:
        return random_real(random, -2.5, 2.5);
    case 5:
    case 6:
        return random_real(random, -0.7, 0.7);
    default:
        return usual;
    }
}

ts_move jumble_move(jumble *heap)
{
    random_source *random = &heap->random;
    ts_move move = {.on_ground = random_below(random, 4) != 0};
    jumble_position(heap, move.position);
    for (int axis = 0; axis < 3; axis++)
        move.motion[axis] =
            random_motion(random, axis == 1 ? -0.0784000015258789 : random_real(random, -0.4, 0.4));
    if (random_below(random, 4) == 0) {
        move.flags = random_below(random, 4);
        move.fall_distance = random_below(random, 2) ? random_real(random, 0, 0.7) : 3;
    }
    return move;
}
