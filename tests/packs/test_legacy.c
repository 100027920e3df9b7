/* Java before 1.13. */
#include "blocks/legacy.h"
#include "pack_fixture.h"
#include "support/random.h"

static void fences_are_two_bars_in_1_8_and_a_post_with_arms_later(void **unused)
{
    (void)unused;
    scene old = scene_open("1.8.9"), later = scene_open("1.12.2");
    surround(old, "85:0", "1:0", "85:0", "", "");
    surround(later, "85:0", "1:0", "85:0", "", "");
    assert_boxes(origin_shape(old, COLLISION), "6 0 0 10 24 10, 6 0 6 16 24 10");
    assert_boxes(origin_shape(later, COLLISION), "6 0 6 10 24 10, 6 0 0 10 24 6, 10 0 6 16 24 10");
    assert_boxes(origin_shape(old, SELECTION), "6 0 0 16 16 10");
    assert_boxes(origin_shape(later, SELECTION), "6 0 0 16 16 10");
    assert_boxes(state_shape(old, "85:0", COLLISION), "6 0 6 10 24 10");
    scene_close(old);
    scene_close(later);
}

static void panes_have_no_post_in_1_8(void **unused)
{
    (void)unused;
    scene old = scene_open("1.8.9"), later = scene_open("1.9");
    assert_boxes(state_shape(old, "160:5", COLLISION), "0 0 7 16 16 9, 7 0 0 9 16 16");
    assert_boxes(state_shape(old, "102:0", SELECTION), CUBE);
    assert_boxes(state_shape(later, "101:0", COLLISION), "7 0 7 9 16 9");
    surround(old, "102:0", "", "20:0", "", "");
    surround(later, "102:0", "", "20:0", "", "");
    assert_boxes(origin_shape(old, COLLISION), "8 0 7 16 16 9");
    assert_boxes(origin_shape(later, COLLISION), "7 0 7 9 16 9, 7 0 7 16 16 9");
    surround(old, "102:0", "101:0", "1:0", "160:3", "");
    assert_boxes(origin_shape(old, COLLISION), "8 0 7 16 16 9, 7 0 0 9 16 16");
    assert_boxes(origin_shape(old, SELECTION), "7 0 0 16 16 16");
    scene_close(old);
    scene_close(later);
}

static void a_wall_is_one_box_and_narrows_when_straight(void **unused)
{
    (void)unused;
    scene place = scene_open("1.12.2");
    surround(place, "139:1", "139:0", "1:0", "", "");
    assert_boxes(origin_shape(place, COLLISION), "4 0 0 16 24 12");
    assert_boxes(origin_shape(place, SELECTION), "4 0 0 16 16 12");
    surround(place, "139:0", "", "1:0", "", "139:0");
    assert_boxes(origin_shape(place, COLLISION), "0 0 5 16 24 11");
    assert_boxes(origin_shape(place, SELECTION), "0 0 5 16 14 11");
    surround(place, "107:0", "", "", "", "139:0");
    assert_boxes(origin_shape(place, SELECTION), "0 0 6 16 13 10");
    assert_boxes(origin_shape(place, COLLISION), "0 0 6 16 24 10");
    surround(place, "107:5", "", "", "", "139:0");
    assert_boxes(origin_shape(place, SELECTION), "6 0 0 10 16 16");
    assert_boxes(origin_shape(place, COLLISION), "");
    scene_close(place);
    place = scene_open("1.8.9");
    surround(place, "139:0", "1:0", "", "1:0", "");
    assert_boxes(origin_shape(place, SELECTION), "5 0 0 11 13 16");
    scene_close(place);
}

static void what_joins_depends_on_the_version(void **unused)
{
    (void)unused;
    static const char *const games[] = {"1.8.9", "1.9.4", "1.11.2", "1.12.2"};
    static const struct {
        const char *block, *east, *joins;
    } cases[] = {
        {"85:0", "1:0", "yyyy"},    {"85:0", "20:0", "nnnn"},   {"85:0", "86:0", "nnnn"},
        {"85:0", "188:0", "yyyy"},  {"85:0", "113:0", "nnnn"},  {"113:0", "113:0", "yyyy"},
        {"85:0", "120:0", "ynnn"},  {"85:0", "46:0", "nnny"},   {"85:0", "88:0", "yyyy"},
        {"85:0", "107:0", "yyyy"},  {"113:0", "107:1", "yyyn"}, {"139:0", "183:3", "yyyn"},
        {"85:0", "53:1", "nnny"},   {"85:0", "53:0", "nnnn"},   {"139:0", "85:0", "nnnn"},
        {"139:0", "102:0", "nnnn"}, {"102:0", "18:0", "yyyn"},  {"102:0", "79:0", "nyyn"},
        {"102:0", "165:0", "nyyy"}, {"101:0", "95:2", "yyyy"},  {"102:0", "46:0", "yyyy"},
        {"102:0", "107:0", "nnnn"}, {"102:0", "67:5", "nnny"},  {"102:0", "139:0", "nnnn"},
    };
    for (size_t game = 0; game < COUNT_OF(games); game++) {
        scene place = scene_open(games[game]);
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            surround(place, cases[i].block, "1:0", cases[i].east, "", "");
            bool joins = ts_shape_bounds(origin_shape(place, COLLISION)).max[0] == 1;
            if (joins != (cases[i].joins[game] == 'y'))
                fail_with("%s beside %s in %s", cases[i].block, cases[i].east, games[game]);
        }
        scene_close(place);
    }
}

static void each_half_of_a_door_reads_the_other(void **unused)
{
    (void)unused;
    static const char *const games[] = {"1.8.9", "1.12.2"};
    static const char *const facings[] = {"east", "south", "west", "north"};
    scene modern = scene_open("1.13.2");
    for (size_t game = 0; game < COUNT_OF(games); game++) {
        scene place = scene_open(games[game]);
        for (int both = 0; both < 8 * 4; both++) {
            int lower = both % 8, upper = 8 + both / 8;
            assert_ok(ts_world_set(place.world, ORIGIN, 64 * 16 + lower, &test_error));
            assert_ok(ts_world_set(place.world, (ts_cell){0, 1, 0}, 64 * 16 + upper, &test_error));
            char text[128];
            (void)snprintf(text, sizeof text, "oak_door[facing=%s,open=%s,hinge=%s]",
                           facings[lower & 3], lower & 4 ? "true" : "false",
                           upper & 1 ? "right" : "left");
            for (int32_t y = 0; y < 2; y++)
                assert_true(ts_shape_same_solid(
                    ts_world_shape(place.world, (ts_cell){0, y, 0}, COLLISION, NULL).shape,
                    state_shape(modern, text, COLLISION)));
        }
        assert_boxes(state_shape(place, "71:8", COLLISION),
                     game == 0 ? "0 0 0 3 16 16" : "0 0 13 16 16 16");
        assert_boxes(state_shape(place, "71:4", SELECTION), "0 0 0 16 16 3");
        scene_close(place);
    }
    scene_close(modern);
}

static void chests_and_chorus_plants_reach_for_their_kind(void **unused)
{
    (void)unused;
    scene place = scene_open("1.12.2");
    surround(place, "54:2", "146:2", "54:2", "", "");
    assert_boxes(origin_shape(place, COLLISION), "1 0 1 16 14 15");
    surround(place, "54:0", "", "54:2", "54:2", "");
    assert_boxes(origin_shape(place, SELECTION), "1 0 1 15 14 16");
    surround(place, "199:0", "200:0", "121:0", "", "");
    scene_set(place, 0, -1, 0, "121:0");
    assert_solid(origin_shape(place, COLLISION), "3 0 3 13 13 13, 3 3 0 13 13 3");
    assert_boxes(origin_shape(place, SELECTION), "3 0 0 13 13 13");
    scene_close(place);
}

/* By the low bits of a stair's metadata. */
static const ts_face stair_faces[4] = {TS_FACE_EAST, TS_FACE_WEST, TS_FACE_SOUTH, TS_FACE_NORTH};
static const ts_face left_of[TS_FACE_COUNT] = {[TS_FACE_NORTH] = TS_FACE_WEST,
                                               [TS_FACE_WEST] = TS_FACE_SOUTH,
                                               [TS_FACE_SOUTH] = TS_FACE_EAST,
                                               [TS_FACE_EAST] = TS_FACE_NORTH};

/* `around` holds the metadata of the stair on each side, or -1. */
static const char *corner_of(int own, const int around[TS_FACE_COUNT])
{
    ts_face facing = stair_faces[own & 3];
    for (int behind = 0; behind < 2; behind++) {
        int other = around[facing ^ behind];
        if (other < 0 || (other & 4) != (own & 4) || (other & 2) == (own & 2))
            continue;
        ts_face across = stair_faces[other & 3];
        if (around[across ^ !behind] == own)
            continue;
        if (across == left_of[facing])
            return behind ? "inner_left" : "outer_left";
        return behind ? "inner_right" : "outer_right";
    }
    return "straight";
}

static void stairs_take_the_corners_of_modern_ones(void **unused)
{
    (void)unused;
    random_source random = {3};
    scene place = scene_open("1.8.9"), modern = scene_open("1.13.2");
    for (int round = 0; round < 4000; round++) {
        int own = random_int(&random, 0, 7), around[TS_FACE_COUNT];
        assert_ok(ts_world_set(place.world, ORIGIN, 53 * 16 + own, &test_error));
        for (ts_face face = TS_FACE_NORTH; face < TS_FACE_COUNT; face++) {
            around[face] = random_int(&random, -1, 7);
            ts_state state = around[face] < 0 ? 0 : 109 * 16 + around[face];
            assert_ok(ts_world_set(place.world, ts_cell_beside(ORIGIN, face), state, &test_error));
        }
        char text[128];
        (void)snprintf(text, sizeof text, "oak_stairs[facing=%s,half=%s,shape=%s]",
                       ts_face_name(stair_faces[own & 3]), own & 4 ? "top" : "bottom",
                       corner_of(own, around));
        for (int layer = 0; layer < TS_LAYER_COUNT; layer++)
            if (!ts_shape_same_solid(origin_shape(place, (ts_layer)layer),
                                     state_shape(modern, text, COLLISION)))
                fail_with("round %d should be %s", round, text);
    }
    scene_close(place);
    scene_close(modern);
}

/* A modern stair's side is whole if its boxes reach both top and bottom corners of that side. */
static bool has_whole_side(const ts_shape *stair, ts_face face)
{
    int axis = face >= TS_FACE_WEST ? 0 : 2, corners = 0;
    for (int corner = 0; corner < 4; corner++) {
        double point[3] = {0, corner & 1 ? 0.9 : 0.1, 0};
        point[axis] = face & 1 ? 0.9 : 0.1;
        point[2 - axis] = corner & 2 ? 0.9 : 0.1;
        for (size_t i = 0; i < stair->box_count; i++) {
            bool is_inside = true;
            for (int k = 0; k < 3; k++)
                is_inside &= stair->boxes[i].min[k] < point[k] && point[k] < stair->boxes[i].max[k];
            corners |= is_inside << corner;
        }
    }
    return corners == 15;
}

static void in_1_12_a_fence_joins_each_whole_side_of_a_stair_whatever_came_last(void **unused)
{
    (void)unused;
    static const char *const joiners[] = {"85:0", "113:0", "139:0", "102:0"};
    random_source random = {7};
    scene place = scene_open("1.12.2");
    int corner_joins = 0, corner_gaps = 0;
    for (int round = 0; round < 20000; round++) {
        if (round % 500 == 0)
            scene_set(place, 0, 0, 0, joiners[round / 500 % 4]);
        ts_cell cell = {random_int(&random, -2, 2), 0, random_int(&random, -2, 2)};
        int metadata = random_int(&random, -1, 3);
        if (cell.x != 0 || cell.z != 0)
            assert_ok(ts_world_set(place.world, cell,
                                   metadata < 0 ? 0 : 53 * 16 + metadata + round / 10000 * 4,
                                   &test_error));
        ts_box bounds = ts_shape_bounds(origin_shape(place, COLLISION));
        for (ts_face face = TS_FACE_NORTH; face < TS_FACE_COUNT; face++) {
            const ts_shape *stair =
                ts_world_shape(place.world, ts_cell_beside(ORIGIN, face), COLLISION, NULL).shape;
            int axis = face >= TS_FACE_WEST ? 0 : 2;
            bool joins = face & 1 ? bounds.max[axis] == 1 : bounds.min[axis] == 0;
            assert_int_equal(joins, has_whole_side(stair, (ts_face)(face ^ 1)));
            *(joins ? &corner_joins : &corner_gaps) += stair->box_count == 3;
        }
    }
    assert_true(corner_joins > 100 && corner_gaps > 100);
    scene_close(place);
}

static void bits_that_the_game_ignores_change_nothing(void **unused)
{
    (void)unused;
    scene place = scene_open("1.12.2");
    assert_boxes(state_shape(place, "53:13", COLLISION), "0 8 0 16 16 16, 0 0 0 8 8 16");
    assert_boxes(state_shape(place, "78:10", SELECTION), "0 0 0 16 6 16");
    scene_set(place, 0, -1, 0, "64:4");
    scene_set(place, 0, 0, 0, "64:13");
    assert_boxes(origin_shape(place, COLLISION), "0 0 13 16 16 16");
    scene_close(place);
}

static void modern_words_name_an_old_state_if_it_can_hold_them(void **unused)
{
    (void)unused;
    static const char *const names[][2] = {
        {"oak_fence", "85:0"}, {"minecraft:oak_stairs[facing=west,half=top]", "53:5"},
        {"oak_slab", "126:0"}, {"oak_slab[type=top]", "126:8"},
        {"red_wool", "35:14"}, {"ladder[facing=east]", "65:5"},
        {"grass", "2:0"},
    };
    scene place = scene_open("1.12.2");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_int_equal(scene_state(place, names[i][0]), scene_state(place, names[i][1]));
    static const char *const refused[] = {"oak_fence[east=true]", "oak_stairs[facing=up]",
                                          "oak_slab[colour=red]", "bamboo"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        ts_state state;
        assert_int_equal(ts_registry_find_state(place.registry, refused[i], &state, NULL),
                         TS_ERR_NOT_FOUND);
    }
    scene_close(place);
}

static void the_tables_later_values_are_corrected(void **unused)
{
    (void)unused;
    scene old = scene_open("1.8.9"), middle = scene_open("1.9.4"), last = scene_open("1.12.2");
    assert_boxes(state_shape(old, "65:5", COLLISION), "0 0 0 2 16 16");
    assert_boxes(state_shape(middle, "65:5", COLLISION), "0 0 0 3 16 16");
    assert_boxes(state_shape(old, "111:0", COLLISION), "0 0 0 16 0.25 16");
    assert_boxes(state_shape(middle, "111:0", COLLISION), "1 0 1 15 1.5 15");
    assert_boxes(state_shape(middle, "60:7", COLLISION), CUBE);
    assert_boxes(state_shape(middle, "60:7", SELECTION), "0 0 0 16 15 16");
    assert_boxes(state_shape(last, "60:7", COLLISION), "0 0 0 16 15 16");
    scene_close(old);
    scene_close(middle);
    scene_close(last);
}

static void selection_comes_from_the_modern_block_and_says_so(void **unused)
{
    (void)unused;
    scene place = scene_open("1.12.2");
    assert_boxes(state_shape(place, "69:5", SELECTION), "5 0 4 11 6 12");
    assert_boxes(state_shape(place, "50:1", SELECTION), "0 3 5.5 5 13 10.5");
    assert_boxes(state_shape(place, "118:0", SELECTION), CUBE);
    assert_boxes(state_shape(place, "2:0", SELECTION), CUBE);
    assert_boxes(state_shape(place, "31:1", SELECTION), "2 0 2 14 13 14");
    assert_int_equal(state_accuracy(place, "69:5", SELECTION), TS_ACCURACY_ESTIMATED);
    assert_int_equal(state_accuracy(place, "69:5", COLLISION), TS_ACCURACY_EXACT);
    assert_int_equal(state_accuracy(place, "1:0", SELECTION), TS_ACCURACY_EXACT);
    assert_int_equal(state_accuracy(place, "85:0", SELECTION), TS_ACCURACY_EXACT);
    assert_int_equal(ts_state_accuracy(place.registry, 253 * 16, SELECTION), TS_ACCURACY_UNKNOWN);
    /* Only air, fluids and a moving piston cannot be aimed at. */
    for (uint32_t id = 1; id < 256; id++) {
        const ts_shape *shape = ts_state_shape(place.registry, id * 16 + 1, SELECTION);
        assert_int_equal(ts_shape_box_count(shape) == 0, (id >= 8 && id <= 11) || id == 36);
    }
    scene_close(place);
}

static void assert_converts(scene old, scene modern, ts_cell cell, const char *expected)
{
    ts_state state = ts_world_get(old.world, cell);
    const tsi_site site = {ts_world_get, old.world, cell};
    tsi_modern_state found;
    assert_true(tsi_legacy_reads_neighbours(old.registry, state));
    assert_true(tsi_legacy_modern_state(old.registry, state, &site, &found));
    assert_ok(tsi_lookup_state(modern.registry, &found.named, NULL, &state, &test_error));
    assert_int_equal(state, scene_state(modern, expected));
}

static void old_states_become_what_a_player_saw(void **unused)
{
    (void)unused;
    scene old = scene_open("1.12.2"), modern = scene_open("1.21.4");
    surround(old, "139:0", "1:0", "", "139:0", "");
    assert_converts(old, modern, ORIGIN, "cobblestone_wall[north=low,south=low,up=false]");
    scene_set(old, 0, 1, 0, "50:5");
    assert_converts(old, modern, ORIGIN, "cobblestone_wall[north=low,south=low,up=true]");
    surround(old, "54:2", "", "54:2", "", "");
    assert_converts(old, modern, ORIGIN, "chest[facing=north,type=left]");
    assert_converts(old, modern, (ts_cell){1, 0, 0}, "chest[facing=north,type=right]");
    scene_set(old, 0, 0, 0, "175:4");
    scene_set(old, 0, 1, 0, "175:10");
    assert_converts(old, modern, (ts_cell){0, 1, 0}, "rose_bush[half=upper]");
    scene_set(old, 0, 0, 0, "193:5");
    scene_set(old, 0, 1, 0, "193:9");
    assert_converts(old, modern, (ts_cell){0, 1, 0},
                    "spruce_door[half=upper,facing=south,open=true,hinge=right]");
    scene_close(old);
    scene_close(modern);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fences_are_two_bars_in_1_8_and_a_post_with_arms_later),
        cmocka_unit_test(panes_have_no_post_in_1_8),
        cmocka_unit_test(a_wall_is_one_box_and_narrows_when_straight),
        cmocka_unit_test(what_joins_depends_on_the_version),
        cmocka_unit_test(each_half_of_a_door_reads_the_other),
        cmocka_unit_test(chests_and_chorus_plants_reach_for_their_kind),
        cmocka_unit_test(stairs_take_the_corners_of_modern_ones),
        cmocka_unit_test(in_1_12_a_fence_joins_each_whole_side_of_a_stair_whatever_came_last),
        cmocka_unit_test(bits_that_the_game_ignores_change_nothing),
        cmocka_unit_test(modern_words_name_an_old_state_if_it_can_hold_them),
        cmocka_unit_test(the_tables_later_values_are_corrected),
        cmocka_unit_test(selection_comes_from_the_modern_block_and_says_so),
        cmocka_unit_test(old_states_become_what_a_player_saw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
