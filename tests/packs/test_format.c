/* What the keys of a pack do. */
#include "blocks/lookup.h"
#include "pack_fixture.h"

static scene scene_with_example(const char *path)
{
    scene place = scene_open(NULL);
    ts_file file = read_test_file(project_path(path));
    assert_ok(ts_registry_load_pack(place.registry, &file, &test_error));
    free_test_file(file);
    return place;
}

static void the_example_stair_turns_by_its_state(void **unused)
{
    (void)unused;
    scene place = scene_with_example("examples/packs/stair.json");
    assert_boxes(state_shape(place, "example:stair", SELECTION), "0 0 0 16 8 16, 0 8 0 16 16 8");
    assert_boxes(state_shape(place, "example:stair[facing=west,half=top]", COLLISION),
                 "0 8 0 16 16 16, 0 0 0 8 8 16");
    assert_int_equal(state_accuracy(place, "example:stair", COLLISION), TS_ACCURACY_EXACT);
    scene_close(place);
}

static void the_example_fence_has_sixteen_shapes(void **unused)
{
    (void)unused;
    scene place = scene_with_example("examples/packs/fence.json");
    scene_set(place, 0, 0, 0, "example:fence");
    for (int sides = 0; sides < 16; sides++) {
        scene_set(place, 0, 0, -1, sides & 1 ? "example:fence" : "stone");
        scene_set(place, 0, 0, 1, sides & 2 ? "oak_planks" : "air");
        scene_set(place, -1, 0, 0, sides & 4 ? "example:fence" : "oak_fence");
        scene_set(place, 1, 0, 0, sides & 8 ? "birch_planks" : "air");
        char boxes[256];
        (void)snprintf(boxes, sizeof boxes, "6 0 6 10 24 10%s%s%s%s",
                       sides & 1 ? ",7 0 0 9 23 6" : "", sides & 2 ? ",7 0 10 9 23 16" : "",
                       sides & 4 ? ",0 0 7 6 23 9" : "", sides & 8 ? ",10 0 7 16 23 9" : "");
        assert_solid(origin_shape(place, COLLISION), boxes);
        assert_exactly(ts_shape_bounds(origin_shape(place, SELECTION)).max[1], 1);
    }
    assert_boxes(state_shape(place, "example:fence", SELECTION), "6 0 6 10 16 10");
    scene_close(place);
}

static void the_example_wall_has_162_states(void **unused)
{
    (void)unused;
    scene place = scene_with_example("examples/packs/wall.json");
    ts_block wall = ts_state_block(place.registry, scene_state(place, "example:wall"));
    assert_int_equal(ts_block_state_count(place.registry, wall), 162);
    assert_solid(state_shape(place, "example:wall[up=false,east=tall,south=low]", SELECTION),
                 "5 0 5 16 16 11, 5 0 5 11 12 16");
    assert_solid(state_shape(place, "example:wall[west=low]", COLLISION),
                 "3 0 3 13 24 13, 0 0 5 11 20 11");
    assert_boxes(state_shape(place, "example:wall[up=false]", COLLISION), "");
    scene_close(place);
}

static void a_byte_order_mark_and_crlf_are_no_mistake(void **unused)
{
    (void)unused;
    scene place = scene_open("custom");
    assert_ok(
        load_pack(place.registry, "\xef\xbb\xbf{\r\n'format': 1,\r\n'blocks': {'a:b': {}}}\r\n"));
    assert_boxes(state_shape(place, "a:b", COLLISION), CUBE);
    scene_close(place);
}

static void parts_turn_about_x_then_y_and_then_grow(void **unused)
{
    (void)unused;
    scene place = scene_with_pack(
        "custom",
        "'unit': 16, 'blocks': {'a:lid': {'selection': [{'x': 90, 'y': -270, "
        "'grow': [0, 0, 0, 1, 0, 0], 'boxes': [[0, 14, 0, 16, 16, 16]]}]},"
        "'a:plate': {'properties': {'to': ['north', 'up', 'down', 'west']}, 'collision': [],"
        "'selection': [{'turn': 'to', 'boxes': [[0, 0, 0, 16, 16, 1]]}]}}");
    assert_boxes(state_shape(place, "a:lid", COLLISION), "14 0 0 17 16 16");
    assert_boxes(state_shape(place, "a:plate[to=up]", SELECTION), "0 15 0 16 16 16");
    assert_boxes(state_shape(place, "a:plate[to=down]", SELECTION), "0 0 0 16 1 16");
    assert_boxes(state_shape(place, "a:plate[to=west]", SELECTION), "0 0 0 1 16 16");
    assert_boxes(state_shape(place, "a:plate", COLLISION), "");
    scene_close(place);
}

static void conditions_take_alternatives_negation_and_plain_json_values(void **unused)
{
    (void)unused;
    scene place = scene_with_pack(
        "custom",
        "'unit': 16, 'blocks': {'a:b': {'properties': {'n': [1, 2, 3], 'on': [false, true]},"
        "'selection': [{'when': {'n': '!1|2'}, 'boxes': [[0, 0, 0, 3, 3, 3]]},"
        "{'when': {'n': 2, 'on': true}, 'boxes': [[0, 0, 0, 2, 2, 2]]},"
        "{'otherwise': true, 'boxes': [[0, 0, 0, 1, 1, 1]]}]}}");
    assert_boxes(state_shape(place, "a:b[n=3]", SELECTION), "0 0 0 3 3 3");
    assert_boxes(state_shape(place, "a:b[n=2,on=true]", SELECTION), "0 0 0 2 2 2");
    assert_boxes(state_shape(place, "a:b[n=2]", SELECTION), "0 0 0 1 1 1");
    scene_close(place);
}

static void an_override_changes_only_what_it_names(void **unused)
{
    (void)unused;
    scene place = scene_with_pack(
        "1.21.4", "'blocks': {'stone': {'selection': [{'boxes': [[0, 0, 0, 1, 0.5, 1]]}]},"
                  "'minecraft:oak_fence': {'collision': []}, 'dirt': {'colour': '#10203040'}},"
                  "'families': [{'match': '*_slab[type=top] !oak_slab', 'selection': [], "
                  "'collision': 'keep'}]");
    assert_int_equal(scene_state(place, "stone"), 1);
    assert_boxes(state_shape(place, "stone", COLLISION), "0 0 0 16 8 16");
    assert_boxes(state_shape(place, "oak_fence", COLLISION), "");
    assert_boxes(state_shape(place, "oak_fence", SELECTION), "6 0 6 10 16 10");
    assert_boxes(state_shape(place, "dirt", SELECTION), CUBE);
    assert_int_equal(ts_state_colour(place.registry, scene_state(place, "dirt")), 0x40102030);
    assert_boxes(state_shape(place, "birch_slab[type=top]", SELECTION), "");
    assert_boxes(state_shape(place, "birch_slab[type=top]", COLLISION), "0 8 0 16 16 16");
    assert_boxes(state_shape(place, "birch_slab[type=bottom]", SELECTION), "0 0 0 16 8 16");
    assert_boxes(state_shape(place, "oak_slab[type=top]", SELECTION), "0 8 0 16 16 16");
    scene_close(place);
}

static void an_override_drops_the_shift_and_the_entity_cases(void **unused)
{
    (void)unused;
    scene place = scene_with_pack("1.21.4", "'families': [{'match': 'bamboo scaffolding', "
                                            "'selection': [{'boxes': [[0, 0, 0, 1, 1, 1]]}]}]");
    scene_set(place, 0, 0, 0, "bamboo");
    assert_exactly(ts_world_shape(place.world, ORIGIN, COLLISION, NULL).shift[0], 0);
    scene_set(place, 0, 0, 0, "scaffolding");
    assert_boxes(ts_world_shape(place.world, ORIGIN, COLLISION, &(ts_entity){0}).shape, CUBE);
    scene_close(place);
}

static void old_blocks_are_overridden_by_either_name_or_by_id(void **unused)
{
    (void)unused;
    scene place = scene_with_pack(
        "1.12.2",
        "'unit': 16, 'blocks': {'red_wool': {'collision': []}, '1:3': {'collision': []},"
        "'fence': {'collision': [{'when': {'east': 'true'}, 'boxes': [[0, 0, 0, 1, 1, 1]]}]}}");
    assert_int_equal(ts_registry_state_count(place.registry), 4096);
    assert_boxes(state_shape(place, "35:14", COLLISION), "");
    assert_boxes(state_shape(place, "35:13", COLLISION), CUBE);
    assert_boxes(state_shape(place, "1:3", COLLISION), "");
    assert_boxes(state_shape(place, "1:2", COLLISION), CUBE);
    scene_fill(place, ORIGIN, (ts_cell){1, 0, 0}, "85:0");
    assert_boxes(origin_shape(place, COLLISION), "0 0 0 1 1 1");
    assert_boxes(origin_shape(place, SELECTION), "6 0 6 16 16 10");
    scene_close(place);
}

static void a_rule_outweighs_its_template_and_that_the_defaults(void **unused)
{
    (void)unused;
    scene place = scene_with_pack(
        "custom",
        "'unit': 16, 'defaults': {'accuracy': 'estimated', 'colour': '#111111', 'tags': ['mine']},"
        "'templates': {'tall': {'colour': '#222222', 'selection': [{'boxes': [[0, 0, 0, 1, 1, "
        "1]]}],"
        "'collision': [{'from': 'selection', 'grow': [0, 0, 0, 0, 8, 0]}]}},"
        "'blocks': {'a:post': {'use': 'tall', 'selection': [{'boxes': [[0, 0, 0, 2, 2, 2]]}],"
        "'accuracy': {'collision': 'exact'}}, 'a:plain': {}}");
    assert_boxes(state_shape(place, "a:post", COLLISION), "0 0 0 2 10 2");
    assert_int_equal(state_accuracy(place, "a:post", SELECTION), TS_ACCURACY_ESTIMATED);
    assert_int_equal(state_accuracy(place, "a:post", COLLISION), TS_ACCURACY_EXACT);
    assert_int_equal(state_accuracy(place, "a:plain", SELECTION), TS_ACCURACY_EXACT);
    assert_int_equal(ts_state_colour(place.registry, scene_state(place, "a:post")), 0xff222222);
    assert_int_equal(ts_state_colour(place.registry, scene_state(place, "a:plain")), 0xff111111);

    assert_ok(load_pack(place.registry,
                        "{'format': 1, 'blocks': {'b:post': {'use': 'tall'}},"
                        "'families': [{'match': '#mine !*:post', 'selection': []}]}"));
    assert_boxes(state_shape(place, "b:post", COLLISION), "0 0 0 1 9 1");
    assert_boxes(state_shape(place, "a:plain", COLLISION), "");
    scene_close(place);
}

static void games_choose_where_a_rule_applies(void **unused)
{
    (void)unused;
    static const char pack[] =
        "'families': [{'match': 'stone', 'collision': [], 'games': [{'edition': 'beta|bedrock'},"
        "{'edition': 'java', 'from': '1.9', 'before': '1.14'}]}]";
    static const struct {
        const char *game;
        size_t boxes;
    } games[] = {{"1.8.9", 1}, {"1.9", 0},    {"1.13.2", 0},
                 {"1.14", 1},  {"b1.7.3", 0}, {"b1.7.3-retroapi", 1}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = scene_with_pack(games[i].game, pack);
        assert_int_equal(ts_shape_box_count(state_shape(place, "stone", COLLISION)),
                         games[i].boxes);
        scene_close(place);
    }
}

static void a_block_with_rotations_turns_with_its_footprint(void **unused)
{
    (void)unused;
    scene place = scene_with_pack(
        "custom", "'blocks': {'a:bench': {'rotations': [0, 1, 24], 'footprint': [[1, 0, 0]],"
                  "'selection': [{'boxes': [[0, 0, 0, 2, 0.5, 1]]}]}}");
    ts_state upright = scene_state(place, "a:bench"), turned;
    assert_int_equal(
        ts_block_allowed_rotations(place.registry, ts_state_block(place.registry, upright)),
        0x1000003);
    assert_true(ts_state_with_rotation(place.registry, upright, 1, &turned));
    assert_boxes(ts_state_shape(place.registry, turned, COLLISION), "0 0 -16 16 8 16");
    size_t count;
    const ts_cell *cells = ts_state_footprint(place.registry, turned, &count);
    assert_int_equal(count, 1);
    assert_memory_equal(cells, &((ts_cell){0, 0, -1}), sizeof *cells);
    assert_true(ts_state_with_rotation(place.registry, upright, 24, &turned));
    assert_int_equal(ts_state_accuracy(place.registry, turned, COLLISION), TS_ACCURACY_ESTIMATED);
    scene_close(place);
}

static ts_state look_up(scene place, const char *text)
{
    ts_state state;
    assert_ok(
        tsi_lookup_text(place.registry, (tsi_text){text, strlen(text)}, NULL, &state, &test_error));
    return state;
}

static void unknown_blocks_take_a_users_shapes_but_not_the_games(void **unused)
{
    (void)unused;
    scene place = scene_open("1.21.4");
    ts_state early = look_up(place, "mod:lamp[lit=true]");
    ts_state bare = look_up(place, "mod:lamp");
    assert_ok(
        load_pack(place.registry,
                  "{'format': 1, 'families': [{'match': 'mod:*_rug', 'selection': []}], 'blocks': {"
                  "'mod:lamp': {'properties': {'lit': ['false', 'true']}, 'selection': ["
                  "{'when': {'lit': 'false'}, 'boxes': [[0, 0, 0, 1, 0.5, 1]]}]}}}"));
    assert_boxes(ts_state_shape(place.registry, early, SELECTION), "");
    assert_boxes(ts_state_shape(place.registry, bare, SELECTION), "0 0 0 16 8 16");
    assert_boxes(ts_state_shape(place.registry, look_up(place, "mod:red_rug"), COLLISION), "");
    ts_state future = look_up(place, "minecraft:future_button");
    assert_boxes(ts_state_shape(place.registry, future, SELECTION), CUBE);
    assert_int_equal(ts_state_accuracy(place.registry, future, SELECTION), TS_ACCURACY_UNKNOWN);
    scene_close(place);
}

static void traits_are_changed_key_by_key_and_state_by_state(void **unused)
{
    (void)unused;
    scene place = scene_with_pack("1.21.4", "'families': [{'match': 'ice oak_slab[type=top]', "
                                            "'movement': {'bounce': 0.5, 'climbable': true}}]");
    tsi_traits ice = tsi_registry_describe(place.registry, scene_state(place, "ice")).traits;
    assert_true(ice.slipperiness == 0.98F && ice.bounce == 0.5F &&
                ice.flags == TSI_TRAIT_CLIMBABLE);
    ts_state wet = scene_state(place, "oak_slab[type=top,waterlogged=true]");
    assert_int_equal(tsi_registry_describe(place.registry, wet).traits.flags,
                     TSI_TRAIT_CLIMBABLE | TSI_TRAIT_FLUID);
    ts_state low = scene_state(place, "oak_slab");
    assert_int_equal(tsi_registry_describe(place.registry, low).traits.flags, 0);
    scene_close(place);
}

static void a_later_pack_may_give_a_packs_block_other_properties(void **unused)
{
    (void)unused;
#define LAMP(properties)                                                                           \
    "{'format': 1, 'blocks': {'a:lamp': {'properties': {" properties "}, 'selection': ["           \
    "{'when': {'lit': true}, 'boxes': [[0, 0, 0, 1, 0.5, 1]]}]}}}"
    scene place = scene_with_pack("custom", "'blocks': {'a:lamp': {}}");
    assert_ok(load_pack(place.registry, LAMP("'lit': [false, true]")));
    assert_boxes(state_shape(place, "a:lamp", COLLISION), "");
    assert_ok(load_pack(place.registry, LAMP("'lit': [true, false]")));
    assert_boxes(state_shape(place, "a:lamp", COLLISION), "0 0 0 16 8 16");
    ts_state lamp = scene_state(place, "a:lamp");
    assert_ok(load_pack(place.registry, LAMP("'lit': [true, false]")));
    assert_fails(load_pack(place.registry, LAMP("'size': [1, 2]")), TS_ERR_FORMAT, "lit");
    assert_int_equal(scene_state(place, "a:lamp"), lamp);
    scene_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_stair_turns_by_its_state),
        cmocka_unit_test(the_example_fence_has_sixteen_shapes),
        cmocka_unit_test(the_example_wall_has_162_states),
        cmocka_unit_test(a_byte_order_mark_and_crlf_are_no_mistake),
        cmocka_unit_test(parts_turn_about_x_then_y_and_then_grow),
        cmocka_unit_test(conditions_take_alternatives_negation_and_plain_json_values),
        cmocka_unit_test(an_override_changes_only_what_it_names),
        cmocka_unit_test(a_later_pack_may_give_a_packs_block_other_properties),
        cmocka_unit_test(an_override_drops_the_shift_and_the_entity_cases),
        cmocka_unit_test(old_blocks_are_overridden_by_either_name_or_by_id),
        cmocka_unit_test(a_rule_outweighs_its_template_and_that_the_defaults),
        cmocka_unit_test(games_choose_where_a_rule_applies),
        cmocka_unit_test(a_block_with_rotations_turns_with_its_footprint),
        cmocka_unit_test(unknown_blocks_take_a_users_shapes_but_not_the_games),
        cmocka_unit_test(traits_are_changed_key_by_key_and_state_by_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
