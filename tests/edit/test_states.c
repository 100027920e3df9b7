/* Turning, mirroring and orienting single states. */
#include "edit/yard.h"

typedef struct turn {
    ts_mirror mirror;
    int32_t quarters;
} turn;

static const turn basic_turns[] = {{TS_MIRROR_NONE, 1}, {TS_MIRROR_X, 0}, {TS_MIRROR_Z, 0}};

static ts_state turned(const ts_registry *registry, ts_state state, turn how)
{
    ts_state_transform(registry, state, how.mirror, how.quarters, &state);
    return state;
}

static const ts_shape *turned_shape(ts_shape_pool *pool, const ts_shape *shape, turn how)
{
    if (how.mirror)
        assert_ok(
            ts_shape_mirror(pool, shape, how.mirror == TS_MIRROR_X ? 0 : 2, &shape, &test_error));
    assert_ok(ts_shape_turn(pool, shape, 1, how.quarters, &shape, &test_error));
    return shape;
}

/* The first four are lopsided and have no property that says which way. The outlines of the rest
 * fill their quarters in one direction round, which no state reverses. */
static bool is_lopsided(const char *name, turn how)
{
    static const char *const endings[] = {":cake",       "turtle_egg",  "sniffer_egg", "candle",
                                          "pink_petals", "wildflowers", "leaf_litter"};
    for (size_t i = 0; i < (how.mirror ? COUNT_OF(endings) : 4); i++) {
        const char *found = strstr(name, endings[i]);
        if (found && strcmp(found, endings[i]) == 0)
            return true;
    }
    return false;
}

static void check_every_shape(const char *game)
{
    ts_build *build = yard_open(game);
    ts_registry *registry = ts_build_registry(build);
    for (size_t i = 0; i < COUNT_OF(basic_turns); i++) {
        turn how = basic_turns[i];
        for (ts_state state = 0; state < ts_registry_state_count(registry); state++) {
            ts_state image;
            bool is_true = ts_state_transform(registry, state, how.mirror, how.quarters, &image);
            bool matches = true;
            for (ts_layer layer = 0; layer < TS_LAYER_COUNT; layer++) {
                const ts_shape *wanted = turned_shape(ts_registry_shapes(registry),
                                                      ts_state_shape(registry, state, layer), how);
                matches &= ts_shape_same_solid(wanted, ts_state_shape(registry, image, layer));
            }
            ts_state back = how.mirror ? turned(registry, image, how)
                                       : turned(registry, image, (turn){TS_MIRROR_NONE, 3});
            const char *name = ts_block_name(registry, ts_state_block(registry, state));
            if (matches != is_true || back != state || !(matches || is_lopsided(name, how)))
                fail_with("%s: state %u of %s becomes %u, and then %u, under turn %zu", game, state,
                          name, image, back, i);
        }
    }
    ts_build_destroy(build);
}

static void every_state_turns_as_its_shape_does(void **unused)
{
    (void)unused;
    check_every_shape("1.13.2");
    check_every_shape("1.16.5");
    check_every_shape("1.20.4");
    check_every_shape("26.1");
}

static void words_and_numbers_turn(void **unused)
{
    (void)unused;
    static const struct {
        const char *game, *before;
        turn how;
        const char *after;
    } cases[] = {
        {"1.21.4", "rail[shape=north_east]", {0, 1}, "rail[shape=south_east]"},
        {"1.21.4", "rail[shape=east_west]", {0, 1}, "rail[shape=north_south]"},
        {"1.21.4", "rail[shape=north_south]", {0, -1}, "rail[shape=east_west]"},
        {"1.21.4", "rail[shape=ascending_west]", {TS_MIRROR_X, 1}, "rail[shape=ascending_south]"},
        {"1.21.4", "oak_sign[rotation=15]", {0, 1}, "oak_sign[rotation=3]"},
        {"1.21.4", "oak_sign[rotation=3]", {TS_MIRROR_X, 0}, "oak_sign[rotation=13]"},
        {"1.21.4", "oak_sign[rotation=9]", {TS_MIRROR_Z, 0}, "oak_sign[rotation=15]"},
        {"1.21.4", "jigsaw[orientation=down_east]", {0, 1}, "jigsaw[orientation=down_south]"},
        {"1.21.4", "crafter[orientation=west_up]", {0, 2}, "crafter[orientation=east_up]"},
        {"1.21.4", "oak_log[axis=x]", {0, 3}, "oak_log[axis=z]"},
        {"1.21.4",
         "redstone_wire[north=up,west=side]",
         {0, 1},
         "redstone_wire[east=up,north=side]"},
        {"1.21.4",
         "oak_door[facing=east,hinge=left]",
         {TS_MIRROR_Z, 0},
         "oak_door[facing=east,hinge=right]"},
        {"26.1", "oak_shelf[side_chain=left]", {TS_MIRROR_X, 0}, "oak_shelf[side_chain=right]"},
        {"1.12.2", "53:0", {0, 1}, "53:2"},
        {"1.12.2", "53:6", {TS_MIRROR_Z, 0}, "53:7"},
        {"1.12.2", "17:5", {0, 1}, "17:9"},
        {"1.12.2", "64:7", {0, 1}, "64:4"},
        {"1.12.2", "64:8", {0, 1}, "64:8"},
        {"1.12.2", "64:8", {TS_MIRROR_X, 0}, "64:9"},
        {"1.12.2", "65:2", {0, 1}, "65:5"},
        {"1.12.2", "65:4", {0, 1}, "65:2"},
        {"1.12.2", "149:9", {0, 1}, "149:10"},
        {"1.12.2", "66:6", {0, 1}, "66:7"},
        {"1.12.2", "50:1", {0, 1}, "50:3"},
        {"1.12.2", "35:14", {TS_MIRROR_X, 1}, "35:14"},
        {"b1.7.3", "64:11", {0, 1}, "64:8"},
        {"bedrock-1.21.60",
         "oak_stairs[weirdo_direction=0]",
         {0, 1},
         "oak_stairs[weirdo_direction=2]"},
        {"bedrock-1.21.60",
         "cobblestone_wall[wall_connection_type_north=tall]",
         {0, 1},
         "cobblestone_wall[wall_connection_type_east=tall]"},
        {"7dtd", "oakShapes:ramp/8", {0, 1}, "oakShapes:ramp/23"},
        {"7dtd", "crate/27", {0, 1}, "crate/24"},
        {"7dtd", "oakShapes:eaveLeft/1", {TS_MIRROR_X, 0}, "oakShapes:eaveRight/3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_build *build = yard_open(cases[i].game);
        ts_state image =
            turned(ts_build_registry(build), yard_state(build, cases[i].before), cases[i].how);
        assert_ok(ts_build_set(build, AT((int32_t)i, 0, 0), image, &test_error));
        assert_block(build, AT((int32_t)i, 0, 0), cases[i].after);
        ts_build_destroy(build);
    }
}

static void old_states_come_back(void **unused)
{
    (void)unused;
    static const char *const games[] = {"1.12.2", "1.8.9", "b1.7.3", "bedrock-1.21.60"};
    for (size_t game = 0; game < COUNT_OF(games); game++) {
        ts_build *build = yard_open(games[game]);
        const ts_registry *registry = ts_build_registry(build);
        for (ts_state state = 0; state < ts_registry_state_count(registry); state++) {
            for (size_t i = 0; i < COUNT_OF(basic_turns); i++) {
                ts_state image = state;
                for (int times = basic_turns[i].mirror ? 2 : 4; times > 0; times--)
                    image = turned(registry, image, basic_turns[i]);
                /* Quartz pillars have two numbers for each level axis. */
                if (image != state && state != 155 * 16 + 6 && state != 155 * 16 + 10)
                    fail_with("%s: %u:%u comes back as %u:%u under turn %zu", games[game],
                              state / 16, state % 16, image / 16, image % 16, i);
            }
        }
        ts_build_destroy(build);
    }
}

static void the_next_rotation_goes_round(void **unused)
{
    (void)unused;
    static const struct {
        const char *game, *start, *next;
        int ways;
    } cases[] = {
        {"1.21.4", "oak_stairs[facing=north]", "oak_stairs[facing=east]", 8},
        {"1.21.4", "oak_stairs[facing=west]", "oak_stairs[facing=north,half=top]", 8},
        {"1.21.4", "oak_slab", "oak_slab[type=top]", 2},
        {"1.21.4", "oak_slab[type=double]", "oak_slab[type=double]", 1},
        {"1.21.4", "oak_door[facing=west]", "oak_door[facing=north]", 4},
        {"1.21.4", "piston[facing=west]", "piston[facing=up]", 6},
        {"1.21.4", "oak_sign[rotation=9]", "oak_sign[rotation=10]", 16},
        {"1.21.4", "stone", "stone", 1},
        {"1.12.2", "53:0", "53:1", 8},
        {"1.12.2", "35:3", "35:3", 1},
        {"7dtd", "longBench/3", "longBench/0", 4},
        {"7dtd", "marketStall/3", "marketStall/24", 8},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_build *build = yard_open(cases[i].game);
        const ts_registry *registry = ts_build_registry(build);
        ts_state start = yard_state(build, cases[i].start);
        ts_state state = ts_state_next_rotation(registry, start);
        assert_int_equal(state, yard_state(build, cases[i].next));
        int ways = 1;
        for (; state != start && ways < 100; ways++)
            state = ts_state_next_rotation(registry, state);
        assert_int_equal(ways, cases[i].ways);
        ts_build_destroy(build);
    }
}

static void a_click_orients_a_block(void **unused)
{
    (void)unused;
    static const double east_and_down[3] = {0.8, -0.6, 0};
    static const struct {
        const char *block;
        ts_face face;
        double height;
        const char *placed;
    } cases[] = {
        {"oak_stairs", TS_FACE_UP, 1, "oak_stairs[facing=east]"},
        {"oak_stairs", TS_FACE_WEST, 0.75, "oak_stairs[facing=east,half=top]"},
        {"oak_slab", TS_FACE_DOWN, 0, "oak_slab[type=top]"},
        {"oak_log", TS_FACE_WEST, 0.5, "oak_log[axis=x]"},
        {"furnace", TS_FACE_UP, 1, "furnace[facing=west]"},
        {"ladder", TS_FACE_SOUTH, 0.5, "ladder[facing=south]"},
        {"lever", TS_FACE_UP, 1, "lever[face=floor,facing=east]"},
        {"oak_door", TS_FACE_WEST, 0.75, "oak_door[facing=east,half=lower]"},
        {"oak_sign", TS_FACE_UP, 1, "oak_sign[rotation=4]"},
    };
    ts_build *build = yard_open("1.21.4");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_hit hit = {
            .point = {0, 7 + cases[i].height, 0}, .cell = {0, 7, 0}, .face = cases[i].face};
        assert_int_equal(ts_state_for_click(ts_build_registry(build),
                                            yard_state(build, cases[i].block), &hit, east_and_down),
                         yard_state(build, cases[i].placed));
    }
    ts_build_destroy(build);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_state_turns_as_its_shape_does),
        cmocka_unit_test(words_and_numbers_turn),
        cmocka_unit_test(old_states_come_back),
        cmocka_unit_test(the_next_rotation_goes_round),
        cmocka_unit_test(a_click_orients_a_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
