#include "draw/look.h"
#include "support/scene.h"

static uint32_t colour_of(scene place, const char *block)
{
    return ts_state_colour(place.registry, scene_state(place, block));
}

static void every_block_of_every_era_has_a_colour(void **state)
{
    (void)state;
    static const char *const games[] = {"b1.7.3",
                                        "1.8.8",
                                        "1.12.2",
                                        "1.13",
                                        "1.16.5",
                                        "1.20.1",
                                        NULL,
                                        "bedrock-1.17.10",
                                        "bedrock-1.19.80",
                                        "bedrock-1.21.60",
                                        "bedrock-1.26.30"};
    static const char pack[] = "{\"format\": 1, \"blocks\": {\"demo:plain\": {}}}";
    size_t missing = 0;
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = scene_open(games[i]);
        ts_block count = ts_registry_block_count(place.registry);
        ts_file file = text_file("pack.json", pack);
        assert_ok(ts_registry_load_pack(place.registry, &file, &test_error));
        uint32_t fallback = colour_of(place, "demo:plain");
        for (ts_block block = 0; block < count; block++) {
            ts_state usual = ts_block_default_state(place.registry, block);
            if (ts_state_is_air(place.registry, usual) ||
                ts_block_is_unknown(place.registry, block) ||
                ts_state_colour(place.registry, usual) != fallback)
                continue;
            print_error("%s has no colour in %s\n", ts_block_name(place.registry, block),
                        ts_registry_game(place.registry)->name);
            missing++;
        }
        scene_close(place);
    }
    assert_int_equal(missing, 0);
}

static void the_same_block_has_the_same_colour_under_any_name(void **state)
{
    (void)state;
    const struct {
        const char *modern, *game, *old;
    } cases[] = {{"red_wool", "1.12.2", "35:14"},
                 {"spruce_planks", "1.8.8", "5:1"},
                 {"grass_block", "b1.7.3", "2:0"},
                 {"grass_block", "bedrock-1.19.80", "grass"},
                 {"short_grass", "1.16.5", "grass"},
                 {"short_grass", "1.12.2", "31:1"},
                 {"light_gray_wool", "bedrock-1.17.10", "wool[color=silver]"},
                 {"birch_log", "bedrock-1.17.10", "log[old_log_type=birch]"}};
    scene modern = scene_open("1.21.4");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene place = scene_open(cases[i].game);
        tsi_look was = tsi_look_of(place.registry, scene_state(place, cases[i].old));
        tsi_look is = tsi_look_of(modern.registry, scene_state(modern, cases[i].modern));
        if (was.colour != is.colour || was.finish != is.finish)
            fail_with("%s in %s does not look like %s", cases[i].old, cases[i].game,
                      cases[i].modern);
        scene_close(place);
    }
    scene_close(modern);
}

static void only_what_lets_light_through_is_translucent(void **state)
{
    (void)state;
    static const char *const clear[] = {"glass", "red_stained_glass_pane", "water", "ice"};
    static const char *const opaque[] = {"stone", "lava", "packed_ice", "red_sand",
                                         "light_blue_wool"};
    scene place = scene_open("1.21.4");
    for (size_t i = 0; i < COUNT_OF(clear); i++)
        assert_false(tsi_colour_is_opaque(colour_of(place, clear[i])));
    for (size_t i = 0; i < COUNT_OF(opaque); i++)
        assert_true(tsi_colour_is_opaque(colour_of(place, opaque[i])));
    scene_close(place);
}

static int squared_distance(uint32_t first, uint32_t second)
{
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int gap = (int)(first >> shift & 255) - (int)(second >> shift & 255);
        sum += gap * gap;
    }
    return sum;
}

static void no_two_paints_look_alike(void **state)
{
    (void)state;
    for (int first = 1; first < 256; first++) {
        for (int second = 0; second < first; second++)
            assert_true(squared_distance(tsi_painted_colour(0xff123456, (uint8_t)first),
                                         tsi_painted_colour(0xff123456, (uint8_t)second)) >= 100);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_block_of_every_era_has_a_colour),
        cmocka_unit_test(the_same_block_has_the_same_colour_under_any_name),
        cmocka_unit_test(only_what_lets_light_through_is_translucent),
        cmocka_unit_test(no_two_paints_look_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
