/* Blocks with traits. */
#include "walk.h"

#include <math.h>

static void ice_and_slime_keep_more_speed(void **state)
{
    (void)state;
    static const struct {
        const char *game, *block;
        float slipperiness;
    } cases[] = {{"b1.7.3", "79:0", 0.98F},         {"1.8.9", "174:0", 0.98F},
                 {"1.12.2", "165:0", 0.8F},         {"1.21.4", "blue_ice", 0.989F},
                 {"bedrock-1.21.60", "ice", 0.98F}, {"1.21.4", "stone", 0.6F}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene place = open_floor(cases[i].game, cases[i].block);
        ts_player player = resting_at(0.5, 0, 0.5);
        player.velocity[0] = 0.5;
        hold_keys(place, &player, TS_KEY_SNEAK, 1);
        assert_exactly(player.velocity[0], 0.5 * (cases[i].slipperiness * 0.91F));
        scene_close(place);
    }
}

static void from_1_20_the_supporting_block_sets_friction(void **state)
{
    (void)state;
    const char *games[] = {"1.19.4", "1.20.4"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = scene_open(games[i]);
        scene_fill(place, (ts_cell){0, -1, -1}, (ts_cell){9, -1, -1}, "ice");
        ts_player player = resting_at(0.5, 0, 0.2);
        /* With no support yet, with the last tick's, and with one left behind by a teleport. */
        for (int tick = 0; tick < 3; tick++) {
            player.position[0] += tick == 2 ? 6 : 0;
            player.velocity[0] = 0.5;
            hold_keys(place, &player, 0, 1);
            assert_exactly(player.velocity[0], 0.5 * ((i ? 0.98F : 0.6F) * 0.91F));
        }
        scene_close(place);
    }
}

static void soul_sand_slows_by_the_cell_or_once(void **state)
{
    (void)state;
    const char *games[] = {"1.14.4", "1.15.2"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = open_floor(games[i], "soul_sand");
        ts_player player = resting_at(0.5, -0.125, 0.5);
        player.velocity[0] = 0.5;
        hold_keys(place, &player, 0, 1);
        assert_exactly(player.velocity[0], (i ? 0.5 * 0.4F : 0.5 * 0.4 * 0.4) * (0.6F * 0.91F));
        scene_close(place);
    }
}

static void honey_halves_a_jump_and_slows_a_slide(void **state)
{
    (void)state;
    scene place = open_floor("1.21.4", "honey_block");
    ts_player player = resting_at(0.5, -0.0625, 0.5);
    hold_keys(place, &player, TS_KEY_JUMP, 1);
    assert_exactly(player.position[1], -0.0625 + 0.21F);

    scene_fill(place, (ts_cell){5, 0, 0}, (ts_cell){5, 30, 0}, "honey_block");
    player = (ts_player){.position = {4.7, 25, 0.5}};
    hold_keys(place, &player, TS_KEY_FORWARD, 30);
    assert_exactly(player.velocity[1], (-0.05 - 0.08) * 0.98F);
    scene_close(place);
}

static void webs_bushes_and_snow_scale_the_next_move(void **state)
{
    (void)state;
    static const struct {
        const char *block;
        float level, vertical;
    } cases[] = {
        {"cobweb", 0.25F, 0.05F}, {"sweet_berry_bush", 0.8F, 0.75F}, {"powder_snow", 0.9F, 1.5F}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene place = scene_open("1.21.4");
        scene_set(place, 0, 0, 0, cases[i].block);
        ts_player player = {.position = {0.5, 0.5, 0.5}};
        hold_keys(place, &player, 0, 1);
        player.velocity[0] = 0.125;
        hold_keys(place, &player, 0, 1);
        assert_exactly(player.position[0], 0.5 + 0.125 * cases[i].level);
        assert_exactly(player.position[1], 0.5 + RESTING_FALL * cases[i].vertical);
        assert_exactly(player.velocity[0], 0);
        scene_close(place);
    }
}

static void slime_and_beds_bounce_unless_sneaking(void **state)
{
    (void)state;
    static const struct {
        const char *game, *block;
        uint32_t keys;
        float bounce;
    } cases[] = {{"1.21.4", "slime_block", 0, 1},
                 {"1.21.4", "slime_block", TS_KEY_SNEAK, 0},
                 {"1.21.4", "red_bed", 0, 0.66F},
                 {"1.12.2", "26:0", 0, 0.66F},
                 {"1.11.2", "26:0", 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene place = open_floor(cases[i].game, cases[i].block);
        ts_player player = {{0.5, 0.25, 0.5}, {0, -1, 0}};
        hold_keys(place, &player, cases[i].keys, 1);
        assert_exactly(player.velocity[1], (cases[i].bounce - 0.08) * 0.98F);
        scene_close(place);
    }
}

static void ladders_and_vines_are_climbed(void **state)
{
    (void)state;
    static const struct {
        const char *game, *block;
    } cases[] = {{"b1.7.3", "65:4"},
                 {"1.8.9", "106:8"},
                 {"1.21.4", "ladder[facing=west]"},
                 {"1.21.4", "twisting_vines_plant"},
                 {"1.21.4", "weeping_vines"},
                 {"1.21.4", "cave_vines"},
                 {"1.21.4", "scaffolding[bottom=false]"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene place = open_floor(cases[i].game, i < 2 ? "1:0" : "stone");
        scene_fill(place, (ts_cell){1, 0, 0}, (ts_cell){1, 9, 0}, i < 2 ? "1:0" : "stone");
        scene_fill(place, (ts_cell){0, 0, 0}, (ts_cell){0, 9, 0}, cases[i].block);
        ts_player player = resting_at(0.5, 0, 0.5);
        hold_keys(place, &player, TS_KEY_FORWARD, 30);
        assert_exactly(player.velocity[1], 0.11760000228881837);
        hold_keys(place, &player, TS_KEY_SNEAK, 5);
        double height = player.position[1];
        hold_keys(place, &player, TS_KEY_SNEAK, 5);
        assert_int_equal(player.position[1] < height,
                         strstr(cases[i].block, "scaffolding") != NULL);
        scene_close(place);
    }
}

static void a_trapdoor_continues_a_ladder_that_faces_alike(void **state)
{
    (void)state;
    const char *ladders[] = {"ladder[facing=west]", "ladder[facing=north]"};
    scene place = scene_open("1.21.4");
    scene_set(place, 0, 1, 0, "oak_trapdoor[facing=west,open=true]");
    for (size_t i = 0; i < COUNT_OF(ladders); i++) {
        scene_set(place, 0, 0, 0, ladders[i]);
        for (int tenths = 0; tenths < 9; tenths++) {
            ts_player player = {.position = {0.4, 1 + tenths / 10.0, 0.4}};
            hold_keys(place, &player, TS_KEY_JUMP, 1);
            assert_int_equal(player.velocity[1] > 0, i == 0);
        }
    }
    scene_close(place);
}

static void fluids_and_gliding_are_declined(void **state)
{
    (void)state;
    static const struct {
        const char *game, *block;
        double feet;
        ts_tick_outcome outcome;
    } cases[] = {{"b1.7.3", "9:0", 0, TS_TICK_IN_FLUID},
                 {"1.12.2", "10:3", 0, TS_TICK_IN_FLUID},
                 {"1.21.4", "kelp", -1, TS_TICK_IN_FLUID},
                 {"1.21.4", "oak_slab[waterlogged=true]", 0.5, TS_TICK_IN_FLUID},
                 {"1.21.4", "oak_slab[waterlogged=false]", 0.5, TS_TICK_DONE},
                 {"1.21.4", "water", 0.95, TS_TICK_DONE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene place = scene_open(cases[i].game);
        scene_set(place, 0, 0, 0, cases[i].block);
        ts_player player = resting_at(0.5, cases[i].feet, 0.5);
        hold_keys(place, &player, TS_KEY_FORWARD, 1);
        assert_int_equal(player.outcome, cases[i].outcome);
        assert_int_equal(player.position[0] == 0.5, cases[i].outcome != TS_TICK_DONE);
        tick_with(place, &player, (ts_input){.flags = TS_INPUT_GLIDING}, 1);
        assert_string_equal(ts_tick_outcome_name(player.outcome), "gliding");
        scene_close(place);
    }
}

static void a_pack_gives_its_blocks_traits(void **state)
{
    (void)state;
    scene place = scene_open("custom");
    ts_file pack = text_file("mat.json", "{\"format\": 1, \"blocks\": {\"test:mat\": "
                                         "{\"movement\": {\"bounce\": 0.5}}}}");
    assert_ok(ts_registry_load_pack(place.registry, &pack, &test_error));
    scene_set(place, 0, -1, 0, "test:mat");
    ts_player player = {{0.5, 0.25, 0.5}, {0, -1, 0}};
    hold_keys(place, &player, 0, 1);
    assert_exactly(player.velocity[1], (0.5 - 0.08) * 0.98F);
    scene_close(place);
}

static void a_trapdoor_of_any_shape_continues_a_ladder(void **state)
{
    (void)state;
    scene place = scene_open("custom");
    ts_file pack =
        text_file("hatches.json",
                  "{\"format\": 1, \"blocks\": {"
                  "\"test:rungs\": {\"collision\": [], \"movement\": {\"ladder\": true}},"
                  "\"test:gap\": {\"collision\": [], \"movement\": {\"open_trapdoor\": true}},"
                  "\"test:plug\": {\"movement\": {\"open_trapdoor\": true}}}}");
    assert_ok(ts_registry_load_pack(place.registry, &pack, &test_error));
    scene_set(place, 0, 0, 0, "test:rungs");
    const char *hatches[] = {"test:gap", "test:plug"};
    for (size_t i = 0; i < COUNT_OF(hatches); i++) {
        scene_set(place, 0, 1, 0, hatches[i]);
        ts_player player = {.position = {0.5, 1.7, 0.5}};
        hold_keys(place, &player, TS_KEY_JUMP, 1);
        assert_exactly(player.velocity[1], (0.2 - 0.08) * 0.98F);
    }
    scene_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ice_and_slime_keep_more_speed),
        cmocka_unit_test(from_1_20_the_supporting_block_sets_friction),
        cmocka_unit_test(soul_sand_slows_by_the_cell_or_once),
        cmocka_unit_test(honey_halves_a_jump_and_slows_a_slide),
        cmocka_unit_test(webs_bushes_and_snow_scale_the_next_move),
        cmocka_unit_test(slime_and_beds_bounce_unless_sneaking),
        cmocka_unit_test(ladders_and_vines_are_climbed),
        cmocka_unit_test(a_trapdoor_continues_a_ladder_that_faces_alike),
        cmocka_unit_test(fluids_and_gliding_are_declined),
        cmocka_unit_test(a_pack_gives_its_blocks_traits),
        cmocka_unit_test(a_trapdoor_of_any_shape_continues_a_ladder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
