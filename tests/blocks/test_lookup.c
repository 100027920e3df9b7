#include "blocks/match.h"
#include "support/check.h"

static ts_registry *open_game(const char *game)
{
    ts_registry *registry;
    assert_ok(ts_registry_open(test_context(), game, &registry, &test_error));
    return registry;
}

static ts_state look_up(ts_registry *registry, const char *text, tsi_lookup_tally *tally)
{
    ts_state state;
    assert_ok(tsi_lookup_text(registry, tsi_text_of(text), tally, &state, &test_error));
    return state;
}

static void assert_text(const ts_registry *registry, ts_state state, const char *expected)
{
    char text[256];
    (void)ts_state_text(registry, state, text, sizeof text);
    assert_string_equal(text, expected);
}

static void text_from_other_versions_is_translated(void **unused)
{
    (void)unused;
    static const char *const cases[][3] = {
        {"26.1", "minecraft:grass", "short_grass"},
        {"26.1", "chain[axis=x]", "iron_chain[axis=x]"},
        {"26.1", "sign[rotation=3]", "oak_sign[rotation=3]"},
        {"26.1", "cauldron[level=2]", "water_cauldron[level=2]"},
        {"26.1", "cauldron[level=0]", "cauldron"},
        {"26.1", "stone_slab", "stone_slab"},
        {"26.1", "jigsaw[facing=west]", "jigsaw[orientation=west_up]"},
        {"26.1", "brick_wall[east=true,west=false]", "brick_wall[east=low]"},
        {"26.1", "oak_fence[north_east=true,east=true,west=maybe]", "oak_fence[east=true]"},
        {"1.13.2", "dirt_path", "grass_path"},
        {"1.13.2", "smooth_stone_slab[type=top]", "stone_slab[type=top]"},
        {"1.13.2", "cobblestone_wall[east=tall,west=none]", "cobblestone_wall[east=true]"},
        {"1.12.2", "grass", "2:0"},
        {"1.12.2", "grass[snowy=false]", "2:0"},
        {"1.12.2", "stone[meta=3,polished=true]", "1:3"},
        {"1.12.2", "wooden_door[half=lower,facing=south,open=true]", "64:5"},
        {"1.12.2", "silver_shulker_box", "227:0"},
        {"1.7.10", "planks[meta=2]", "5:2"},
        {"1.12.2", "short_grass", "31:1"},
        {"1.12.2", "oak_fence[east=true]", "85:0"},
        {"1.12.2", "oak_stairs[facing=south,half=top]", "53:6"},
        {"1.12.2", "oak_slab", "126:0"},
        {"1.12.2", "snow[layers=3]", "78:2"},
        {"1.12.2", "red_wool", "35:14"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_registry *registry = open_game(cases[i][0]);
        ts_state matched;
        ts_state expected;
        assert_ok(ts_registry_match_state(registry, cases[i][1], &matched, &test_error));
        assert_ok(ts_registry_find_state(registry, cases[i][2], &expected, &test_error));
        if (matched != expected || look_up(registry, cases[i][1], NULL) != expected)
            fail_with("%s in %s is state %u, not %u", cases[i][1], cases[i][0], matched, expected);
        ts_registry_destroy(registry);
    }
}

static void no_java_name_is_lost_in_the_newest_version(void **unused)
{
    (void)unused;
    ts_registry *newest = open_game(NULL);
    const char *games[] = {"1.13", "1.15.2", "1.16.5", "1.20.2", "1.21.8"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        ts_registry *older = open_game(games[i]);
        ts_state state;
        for (ts_block block = 0; block < ts_registry_block_count(older); block++)
            assert_ok(
                ts_registry_match_state(newest, ts_block_name(older, block), &state, &test_error));
        ts_registry_destroy(older);
    }
    ts_registry_destroy(newest);
}

static void unknown_blocks_keep_their_text_and_are_cubes(void **unused)
{
    (void)unused;
    ts_registry *registry = open_game("1.20.1");
    tsi_lookup_tally tally = {0};
    ts_state shaft = look_up(registry, "create:shaft[waterlogged=false,axis=y]", &tally);
    assert_int_equal(shaft, look_up(registry, "create:shaft[axis=y,waterlogged=false]", &tally));
    assert_text(registry, look_up(registry, "create:shaft[axis=x]", &tally),
                "create:shaft[axis=x]");
    assert_text(registry, look_up(registry, "create:shaft", &tally), "create:shaft");
    assert_text(registry, look_up(registry, "crafter", &tally), "minecraft:crafter");
    assert_text(registry, shaft, "create:shaft[axis=y,waterlogged=false]");
    assert_int_equal(tally.counts[TSI_LENIENCY_UNKNOWN_BLOCK], 5);

    ts_block block;
    assert_true(ts_registry_find_block(registry, "create:shaft", &block));
    assert_int_equal(block, ts_state_block(registry, shaft));
    assert_true(ts_block_is_unknown(registry, block));
    assert_true(ts_shape_is_full_cube(ts_state_shape(registry, shaft, TS_LAYER_COLLISION)));
    assert_int_equal(ts_state_accuracy(registry, shaft, TS_LAYER_SELECTION), TS_ACCURACY_UNKNOWN);
    ts_state found;
    assert_ok(ts_registry_find_state(registry, "create:shaft[axis=x]", &found, &test_error));
    assert_int_equal(found, shaft + 1);

    const tsi_named_state unseen = {tsi_text_of("create:cog"), NULL, 0};
    assert_false(tsi_lookup_existing(registry, &unseen, &tally, &found));
    ts_registry_destroy(registry);
}

static void each_leniency_is_reported_once(void **unused)
{
    (void)unused;
    ts_registry *registry = open_game("26.1");
    const char *texts[] = {"stone", "grass", "stone[a=b]", "dirt[a=b]", "snow[layers=0]", "mod:x"};
    tsi_lookup_tally total = {0};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        tsi_lookup_tally tally = {0};
        (void)look_up(registry, texts[i], &tally);
        tsi_tally_add(&total, &tally);
    }
    ts_warnings warnings = {.text.context = test_context()};
    tsi_tally_warn(&total, registry, &warnings);
    assert_int_equal(ts_warnings_count(&warnings), TSI_LENIENCY_COUNT);
    assert_string_equal(
        ts_warnings_item(&warnings, TSI_LENIENCY_UNKNOWN_KEY),
        "properties unknown to 26.1 were ignored (2 palette entries, such as stone)");
    tsi_warnings_free(&warnings);
    ts_registry_destroy(registry);
}

static void numeric_ids_of_mods_are_kept(void **unused)
{
    (void)unused;
    ts_registry *registry = open_game("1.7.10");
    tsi_lookup_tally tally = {0};
    const uint32_t ids[] = {1, 200, 4000, 256, 4000};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        ts_state state;
        uint32_t id;
        uint32_t metadata;
        assert_ok(tsi_lookup_legacy(registry, ids[i], 5, &tally, &state, &test_error));
        assert_true(ts_state_legacy_id(registry, state, &id, &metadata));
        assert_true(id == ids[i] && metadata == 5);
    }
    assert_int_equal(tally.counts[TSI_LENIENCY_UNKNOWN_BLOCK], 4);
    assert_int_equal(ts_registry_block_count(registry), 258);
    ts_registry_destroy(registry);
}

static void numeric_ids_have_modern_states(void **unused)
{
    (void)unused;
    assert_non_null(strstr(tsi_legacy_modern_text(53, 0), "shape=straight"));
    assert_non_null(strstr(tsi_legacy_modern_text(139, 0), "up=true"));
    assert_string_equal(tsi_legacy_modern_text(54, 0), tsi_legacy_modern_text(54, 2));
    assert_null(tsi_legacy_modern_text(253, 0));
    assert_null(tsi_legacy_modern_text(4000, 0));

    ts_registry *registry = open_game("1.13.2");
    tsi_lookup_tally tally = {0};
    for (uint32_t key = 0; key < 253 * 16; key++)
        (void)look_up(registry, tsi_legacy_modern_text(key / 16, key % 16), &tally);
    assert_string_equal(tally.examples[TSI_LENIENCY_UNKNOWN_BLOCK], "");
    ts_registry_destroy(registry);
}

static void stamps_and_releases_correspond(void **unused)
{
    (void)unused;
    assert_string_equal(tsi_game_for_data_version(3465), "1.20.1");
    assert_string_equal(tsi_game_for_data_version(3466), "1.20.2");
    assert_string_equal(tsi_game_for_data_version(99999), "26.3");
    assert_int_equal(tsi_game_data_version(&(ts_game){"", TS_EDITION_JAVA, 12102}), 4080);
    assert_int_equal(tsi_game_data_version(&(ts_game){"", TS_EDITION_JAVA, 10809}), 0);
    assert_int_equal(tsi_game_data_version(&(ts_game){"", TS_EDITION_BEDROCK, 1021060}), 0);
}

static void a_palette_chooses_its_version(void **unused)
{
    (void)unused;
    static const struct {
        int32_t stamp;
        const char *name, *game;
    } cases[] = {
        {3465, "minecraft:grass", "1.20.1"}, {3465, "mod:pipe", "1.20.1"},
        {3465, "short_grass", "1.20.3"},     {4189, "grass", "1.20.2"},
        {1343, "grass_path", "1.16.5"},      {0, "dirt", "26.1"},
    };
    const char *game;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const tsi_named_state palette[] = {{tsi_text_of("stone")}, {tsi_text_of(cases[i].name)}};
        assert_ok(
            tsi_choose_java_game(test_context(), cases[i].stamp, palette, 2, &game, &test_error));
        assert_string_equal(game, cases[i].game);
    }

    const tsi_setting granite = {tsi_text_of("stone_type"), tsi_text_of("granite")};
    const tsi_named_state stone = {tsi_text_of("minecraft:stone"), &granite, 1};
    assert_ok(tsi_choose_bedrock_game(test_context(), &stone, 1, &game, &test_error));
    assert_string_equal(game, "bedrock-1.20.40");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_from_other_versions_is_translated),
        cmocka_unit_test(no_java_name_is_lost_in_the_newest_version),
        cmocka_unit_test(unknown_blocks_keep_their_text_and_are_cubes),
        cmocka_unit_test(each_leniency_is_reported_once),
        cmocka_unit_test(numeric_ids_of_mods_are_kept),
        cmocka_unit_test(numeric_ids_have_modern_states),
        cmocka_unit_test(stamps_and_releases_correspond),
        cmocka_unit_test(a_palette_chooses_its_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
