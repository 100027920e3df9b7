/* Bedrock's estimated selection shapes. */
#include "pack_fixture.h"

static bool is_never_aimed_at(const char *name)
{
    static const char *const endings[] = {
        ":air",       "water",        "lava",         ":bubble_column", "ArmCollision",
        "_collision", ":movingBlock", "moving_block", ":chalkboard",
    };
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (length >= strlen(endings[i]) &&
            strcmp(name + length - strlen(endings[i]), endings[i]) == 0)
            return true;
    return strstr(name, ":light_block") != NULL;
}

static void every_block_of_every_version_can_be_aimed_at(void **unused)
{
    (void)unused;
    int version_count = 0;
    for (size_t i = 0; ts_known_game(i); i++) {
        if (strncmp(ts_known_game(i), "bedrock-", strlen("bedrock-")) != 0)
            continue;
        scene place = scene_open(ts_known_game(i));
        for (ts_state state = 0; state < ts_registry_state_count(place.registry); state++) {
            if (ts_shape_box_count(ts_state_shape(place.registry, state, SELECTION)) > 0)
                continue;
            const char *name = ts_block_name(place.registry, ts_state_block(place.registry, state));
            if (!is_never_aimed_at(name))
                fail_with("%s has no selection shape in %s", name, ts_known_game(i));
        }
        scene_close(place);
        version_count++;
    }
    assert_int_equal(version_count, 55);
}

static void small_blocks_select_as_their_java_twins(void **unused)
{
    (void)unused;
    static const char *const twins[][2] = {
        {"torch[torch_facing_direction=top]", "torch"},
        {"soul_torch[torch_facing_direction=west]", "wall_torch[facing=east]"},
        {"torch[torch_facing_direction=north]", "wall_torch[facing=south]"},
        {"lever[lever_direction=west]", "lever[face=wall,facing=west]"},
        {"lever[lever_direction=down_east_west]", "lever[face=ceiling,facing=east]"},
        {"stone_button[facing_direction=5]", "stone_button[face=wall,facing=east]"},
        {"wall_sign[facing_direction=4]", "oak_wall_sign[facing=west]"},
        {"tripwire_hook[direction=1]", "tripwire_hook[facing=west]"},
        {"vine[vine_direction_bits=8]", "vine[east=true]"},
        {"glow_lichen[multi_face_direction_bits=4]", "glow_lichen[south=true]"},
        {"tube_coral_wall_fan[coral_direction=0]", "tube_coral_wall_fan[facing=west]"},
        {"snow_layer[height=2]", "snow[layers=3]"},
        {"fence_gate[minecraft:cardinal_direction=east,open_bit=1]", "oak_fence_gate[facing=east]"},
    };
    scene bedrock = scene_open("bedrock-1.21.60"), java = scene_open("1.21.4");
    for (size_t i = 0; i < COUNT_OF(twins); i++) {
        if (!ts_shape_same_solid(state_shape(bedrock, twins[i][0], SELECTION),
                                 state_shape(java, twins[i][1], SELECTION)))
            fail_with("%s is not like %s", twins[i][0], twins[i][1]);
        assert_int_equal(state_accuracy(bedrock, twins[i][0], SELECTION), TS_ACCURACY_ESTIMATED);
    }
    assert_boxes(state_shape(bedrock, "lever", COLLISION), "");
    assert_int_equal(state_accuracy(bedrock, "lever", COLLISION), TS_ACCURACY_EXACT);
    assert_int_equal(state_accuracy(bedrock, "stone", SELECTION), TS_ACCURACY_EXACT);
    scene_close(bedrock);
    scene_close(java);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_block_of_every_version_can_be_aimed_at),
        cmocka_unit_test(small_blocks_select_as_their_java_twins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
