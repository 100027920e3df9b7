#include "blocks/table_loader.h"
#include "support/check.h"

static ts_registry *open_game(const char *game)
{
    ts_registry *registry;
    assert_ok(ts_registry_open(test_context(), game, &registry, &test_error));
    return registry;
}

static ts_state state_of(const ts_registry *registry, const char *text)
{
    ts_state state;
    assert_ok(ts_registry_find_state(registry, text, &state, &test_error));
    return state;
}

static void states_have_the_games_ids_and_defaults(void **unused)
{
    (void)unused;
    ts_registry *registry = open_game("1.21.4");
    assert_int_equal(ts_registry_state_count(registry), 27866);
    assert_int_equal(ts_registry_block_count(registry), 1095);
    assert_int_equal(state_of(registry, "minecraft:stone[]"), 1);
    assert_true(ts_state_is_air(registry, state_of(registry, "cave_air")));

    ts_state stair = state_of(registry, "oak_stairs");
    ts_block block = ts_state_block(registry, stair);
    assert_int_equal(stair - ts_block_first_state(registry, block), 11);
    assert_string_equal(ts_block_property_name(registry, block, 1), "half");
    assert_string_equal(ts_block_value_name(registry, block, 1, 0), "top");
    assert_true(ts_state_with_value(registry, stair, "half", "top", &stair));
    assert_int_equal(stair, state_of(registry, " oak_stairs[ waterlogged=false, half = top ] "));
    assert_false(ts_state_with_value(registry, stair, "half", "middle", &stair));
    assert_string_equal(ts_state_value(registry, state_of(registry, "snow"), "layers"), "1");

    const char *full =
        "minecraft:oak_stairs[facing=north,half=top,shape=straight,waterlogged=false]";
    char text[12];
    assert_int_equal(ts_state_text(registry, stair, text, sizeof text), strlen(full));
    assert_string_equal(text, "minecraft:o");
    assert_int_equal(ts_state_text(registry, stair, NULL, 0), strlen(full));
    ts_registry_destroy(registry);
}

static void every_state_is_found_by_its_text(void **unused)
{
    (void)unused;
    const char *games[] = {"1.13", NULL, "1.8.9", "b1.7.3", "bedrock-1.21.60"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        ts_registry *registry = open_game(games[i]);
        for (ts_state state = 0; state < ts_registry_state_count(registry); state++) {
            char text[512];
            (void)ts_state_text(registry, state, text, sizeof text);
            assert_int_equal(state_of(registry, text), state);
        }
        ts_registry_destroy(registry);
    }
}

static void mistakes_in_a_state_are_named(void **unused)
{
    (void)unused;
    static const struct {
        const char *text;
        ts_status status;
        const char *message;
    } cases[] = {
        {"stome", TS_ERR_NOT_FOUND, "unknown block \"stome\" in 1.21.4"},
        {"grass", TS_ERR_NOT_FOUND, "there it is minecraft:short_grass"},
        {"85:0", TS_ERR_NOT_FOUND, "unknown block"},
        {"oak_slab[half=top]", TS_ERR_NOT_FOUND, "no property \"half\"; it has type, waterlogged"},
        {"oak_slab[type=up]", TS_ERR_NOT_FOUND, "it can be top, bottom, double"},
        {"oak_slab[type=top", TS_ERR_FORMAT, "]"},
        {"oak_slab[type=top]x", TS_ERR_FORMAT, "]"},
        {"oak_slab[type]", TS_ERR_FORMAT, "key=value"},
        {"", TS_ERR_FORMAT, "no name"},
    };
    ts_registry *registry = open_game("1.21.4");
    ts_state state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_fails(ts_registry_find_state(registry, cases[i].text, &state, &test_error),
                     cases[i].status, cases[i].message);
    ts_registry_destroy(registry);
}

static void ids_out_of_range_give_nothing(void **unused)
{
    (void)unused;
    ts_registry *registry = open_game("custom");
    assert_int_equal(ts_registry_state_count(registry), 1);
    assert_null(ts_block_name(registry, 1));
    assert_null(ts_block_value_name(registry, 0, 0, 0));
    assert_null(ts_state_shape(registry, 1, TS_LAYER_COLLISION));
    assert_null(ts_state_shape(registry, 0, (ts_layer)2));
    assert_false(ts_state_is_air(registry, 1));
    assert_int_equal(ts_state_text(registry, 1, NULL, 0), 0);
    ts_registry_destroy(registry);
}

static void versions_take_the_nearest_table_that_fits(void **unused)
{
    (void)unused;
    static const struct {
        const char *game;
        uint32_t release, table_release;
        size_t warning_count;
    } cases[] = {
        {NULL, 260100, 260100, 0},
        {"1.7.10", 10710, 10700, 0},
        {"1.8.9", 10809, 10800, 0},
        {"1.14.2", 11402, 11403, 0},
        {"1.21.2", 12102, 12103, 0},
        {"26.1.2", 260102, 260100, 0},
        {"26.2", 260200, 260100, 1},
        {"17w50a", 11200, 11200, 0},
        {"bedrock-1.20.60", 1020060, 1020061, 0},
        {"bedrock-1.21.62", 1021062, 1021060, 0},
        {"bedrock-1.21.10", 1021010, 1021002, 0},
        {"bedrock-26.10", 1026010, 1026010, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_registry *registry = open_game(cases[i].game);
        assert_int_equal(ts_registry_game(registry)->release, cases[i].release);
        assert_int_equal(registry->table_release, cases[i].table_release);
        assert_int_equal(ts_warnings_count(ts_registry_warnings(registry)), cases[i].warning_count);
        ts_registry_destroy(registry);
    }
    const char *unknown[] = {"",      "1",     "1.6.4",    "1.99",        "99.1",
                             "1.21.", "1.2.x", "1.20.4.1", "bedrock-1.2", "4294967297.21"};
    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        ts_registry *registry;
        assert_fails(ts_registry_open(test_context(), unknown[i], &registry, &test_error),
                     TS_ERR_NOT_FOUND, "unknown game");
    }
}

static void every_known_game_opens(void **unused)
{
    (void)unused;
    size_t count = 0;
    for (const char *game; (game = ts_known_game(count)); count++) {
        ts_registry *registry = open_game(game);
        assert_string_equal(ts_registry_game(registry)->name, game);
        assert_int_equal(ts_registry_air(registry), state_of(registry, "air"));
        ts_registry_destroy(registry);
    }
    assert_string_equal(ts_known_game(count - 1), "custom");
}

static void old_versions_go_by_id_and_metadata(void **unused)
{
    (void)unused;
    ts_registry *registry = open_game("1.8.9");
    const char *spellings[] = {"53:2", "oak_stairs:2", "minecraft:oak_stairs:2",
                               "oak_stairs[meta=2]"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        assert_int_equal(state_of(registry, spellings[i]), 53 * 16 + 2);
    assert_int_equal(state_of(registry, "85"), state_of(registry, "fence"));
    uint32_t id;
    uint32_t metadata;
    assert_true(ts_state_legacy_id(registry, 53 * 16 + 2, &id, &metadata));
    assert_true(id == 53 && metadata == 2);
    ts_state state;
    assert_fails(ts_registry_find_state(registry, "53:16", &state, &test_error), TS_ERR_NOT_FOUND,
                 "metadata 16");
    assert_fails(ts_registry_find_state(registry, "213:0", &state, &test_error), TS_ERR_NOT_FOUND,
                 "unknown block id 213");
    ts_registry_destroy(registry);

    registry = open_game("b1.7.3");
    assert_int_equal(state_of(registry, "locked_chest"), 95 * 16);
    assert_false(ts_registry_find_block(registry, "glass_pane", NULL));
    ts_registry_destroy(registry);
}

static void selection_starts_as_an_estimate_from_collision(void **unused)
{
    (void)unused;
    ts_registry *registry;
    assert_ok(tsi_registry_open_tables(test_context(), "1.20.1", &registry, &test_error));
    ts_state fence = state_of(registry, "oak_fence");
    assert_exactly(ts_state_shape(registry, fence, TS_LAYER_COLLISION)->bounds.max[1], 1.5);
    assert_exactly(ts_state_shape(registry, fence, TS_LAYER_SELECTION)->bounds.max[1], 1);
    assert_int_equal(ts_state_accuracy(registry, fence, TS_LAYER_COLLISION), TS_ACCURACY_EXACT);
    assert_int_equal(ts_state_accuracy(registry, fence, TS_LAYER_SELECTION), TS_ACCURACY_ESTIMATED);
    ts_registry_destroy(registry);
}

static void bedrock_shapes_are_estimates_where_the_table_cannot_know(void **unused)
{
    (void)unused;
    static const struct {
        const char *game, *block;
        ts_accuracy accuracy;
    } cases[] = {
        {"bedrock-1.21.60", "stone", TS_ACCURACY_EXACT},
        {"bedrock-1.21.60", "trapdoor[\"open_bit\"=true]", TS_ACCURACY_EXACT},
        {"bedrock-1.21.60", "cobblestone_wall", TS_ACCURACY_EXACT},
        {"bedrock-1.21.60", "wooden_door", TS_ACCURACY_ESTIMATED},
        {"bedrock-1.21.60", "oak_fence", TS_ACCURACY_ESTIMATED},
        {"bedrock-1.21.60", "oak_stairs", TS_ACCURACY_ESTIMATED},
        {"bedrock-1.26.51", "oak_fence", TS_ACCURACY_EXACT},
        {"bedrock-1.26.51", "glass_pane", TS_ACCURACY_EXACT},
        {"bedrock-1.26.51", "oak_stairs", TS_ACCURACY_EXACT},
        {"bedrock-1.26.51", "iron_door", TS_ACCURACY_ESTIMATED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_registry *registry = open_game(cases[i].game);
        ts_state state = state_of(registry, cases[i].block);
        if (ts_state_accuracy(registry, state, TS_LAYER_COLLISION) != cases[i].accuracy)
            fail_with("%s in %s", cases[i].block, cases[i].game);
        ts_registry_destroy(registry);
    }
}

static void blocks_that_turn_take_no_memory_for_each_state(void **unused)
{
    (void)unused;
    enum { BLOCK_COUNT = 25000 };
    ts_registry *registry = open_game("7dtd");
    size_t bytes = registry->arena.bytes;
    ts_block block = 0;
    for (int i = 0; i < BLOCK_COUNT; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "shapes:cube%d", i);
        assert_ok(tsi_registry_add_block(registry, &(tsi_block_spec){.name = name, .turns = true},
                                         &block, &test_error));
    }
    assert_int_equal(registry->arena.bytes, bytes);
    ts_state state = state_of(registry, "shapes:cube24999");
    assert_true(ts_state_with_rotation(registry, state, 27, &state));
    assert_int_equal(ts_state_rotation(registry, state), 27);
    assert_int_equal(ts_state_block(registry, state), block);
    assert_false(ts_state_with_rotation(registry, state, TS_ROTATION_COUNT, &state));
    assert_string_equal(ts_registry_face_name(registry, TS_FACE_SOUTH), "north");
    ts_registry_destroy(registry);
}

static void a_layer_keeps_each_states_shape(void **unused)
{
    (void)unused;
    ts_registry *registry = open_game("custom");
    ts_block block;
    assert_ok(tsi_registry_add_block(registry, &(tsi_block_spec){.name = "dial", .turns = true},
                                     &block, &test_error));
    tsi_layer_info infos[TS_ROTATION_COUNT];
    const tsi_layer_info kinds[] = {registry->cube_layer, registry->unknown_layer,
                                    registry->empty_layer};
    for (uint32_t i = 0; i < TS_ROTATION_COUNT; i++)
        infos[i] = kinds[i * i / 5 % 3];
    assert_ok(tsi_registry_set_layer(registry, block, TS_LAYER_SELECTION, infos, COUNT_OF(infos),
                                     &test_error));
    for (uint32_t i = 0; i < TS_ROTATION_COUNT; i++) {
        assert_ptr_equal(ts_state_shape(registry, 1 + i, TS_LAYER_SELECTION), infos[i].shape);
        assert_int_equal(ts_state_accuracy(registry, 1 + i, TS_LAYER_SELECTION), infos[i].accuracy);
    }
    ts_registry_destroy(registry);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(states_have_the_games_ids_and_defaults),
        cmocka_unit_test(every_state_is_found_by_its_text),
        cmocka_unit_test(mistakes_in_a_state_are_named),
        cmocka_unit_test(ids_out_of_range_give_nothing),
        cmocka_unit_test(versions_take_the_nearest_table_that_fits),
        cmocka_unit_test(every_known_game_opens),
        cmocka_unit_test(old_versions_go_by_id_and_metadata),
        cmocka_unit_test(selection_starts_as_an_estimate_from_collision),
        cmocka_unit_test(bedrock_shapes_are_estimates_where_the_table_cannot_know),
        cmocka_unit_test(blocks_that_turn_take_no_memory_for_each_state),
        cmocka_unit_test(a_layer_keeps_each_states_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
