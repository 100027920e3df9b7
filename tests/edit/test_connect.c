/* Fences, panes, walls, gates and stairs, as their neighbours come and go. */
#include "edit/yard.h"

static const ts_cell middle = {0, 0, 0}, east = {1, 0, 0}, west = {-1, 0, 0}, north = {0, 0, -1},
                     south = {0, 0, 1}, above = {0, 1, 0};

static void remove_at(ts_build *build, ts_cell cell)
{
    assert_ok(ts_build_remove(build, cell, &test_error));
}

static bool reaches_east(ts_build *build)
{
    const char *arm = ts_state_value(ts_build_registry(build),
                                     ts_world_get(ts_build_world(build), middle), "east");
    return strcmp(arm, "false") != 0 && strcmp(arm, "none") != 0;
}

static void arms_reach_what_they_should_in_either_order(void **unused)
{
    (void)unused;
    static const char *const blocks[] = {"oak_fence", "glass_pane", "cobblestone_wall"};
    static const struct {
        const char *game, *neighbour, *joined; /* a letter for each of `blocks` that reaches it */
    } cases[] = {
        {"1.21.4", "stone", "fpw"},
        {"1.21.4", "glass", "fpw"},
        {"1.21.4", "soul_sand", "fpw"},
        {"1.21.4", "snow[layers=8]", "fpw"},
        {"1.21.4", "oak_slab[type=double]", "fpw"},
        {"1.21.4", "oak_stairs[facing=west]", "fpw"},
        {"1.21.4", "oak_trapdoor[facing=east,open=true]", "fpw"},
        {"1.21.4", "oak_stairs[facing=east]", "---"},
        {"1.21.4", "oak_slab", "---"},
        {"1.21.4", "oak_leaves", "---"},
        {"1.21.4", "carved_pumpkin", "---"},
        {"1.21.4", "red_shulker_box", "---"},
        {"1.21.4", "birch_fence", "f--"},
        {"1.21.4", "crimson_fence", "f--"},
        {"1.21.4", "nether_brick_fence", "---"},
        {"1.21.4", "oak_fence_gate[facing=north]", "f-w"},
        {"1.21.4", "oak_fence_gate[facing=east]", "---"},
        {"1.21.4", "iron_bars", "-pw"},
        {"1.21.4", "brick_wall", "-pw"},
        {"1.15.2", "iron_bars", "-p-"},
        {"1.15.2", "brick_wall", "--w"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_build *build = yard_open(cases[i].game);
        for (size_t kind = 0; kind < COUNT_OF(blocks); kind++) {
            bool joins = cases[i].joined[kind] != '-';
            yard_place(build, middle, blocks[kind]);
            yard_place(build, east, cases[i].neighbour);
            bool joined_later = reaches_east(build);
            remove_at(build, middle);
            yard_place(build, middle, blocks[kind]);
            if (joined_later != joins || reaches_east(build) != joins)
                fail_with("%s beside %s", blocks[kind], cases[i].neighbour);
            remove_at(build, east);
            assert_false(reaches_east(build));
            remove_at(build, middle);
        }
        ts_build_destroy(build);
    }
}

static void a_change_updates_only_its_own_side(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("1.21.4");
    yard_set(build, middle, "oak_fence[north=true]");
    yard_place(build, east, "stone");
    assert_block(build, middle, "oak_fence[north=true,east=true]");
    yard_set(build, west, "stone");
    assert_block(build, middle, "oak_fence[north=true,east=true]");
    ts_build_destroy(build);
}

static void walls_follow_what_stands_on_them(void **unused)
{
    (void)unused;
    static const char *const cases[][2] = {
        {"stone", "brick_wall[east=tall,west=tall,up=false]"},
        {"torch", "brick_wall[east=low,west=low,up=true]"},
        {"oak_fence", "brick_wall[east=low,west=low,up=true]"},
        {"brick_wall", "brick_wall[east=low,west=low,up=true]"},
        {"oak_slab[type=top]", "brick_wall[east=low,west=low,up=false]"},
        {"wall_torch", "brick_wall[east=low,west=low,up=false]"},
    };
    ts_build *build = yard_open("1.21.4");
    yard_place(build, middle, "brick_wall");
    yard_place(build, east, "stone");
    assert_block(build, middle, "brick_wall[east=low,up=true]");
    yard_place(build, west, "stone");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_block(build, middle, "brick_wall[east=low,west=low,up=false]");
        yard_place(build, above, cases[i][0]);
        assert_block(build, middle, cases[i][1]);
        remove_at(build, above);
    }
    ts_build_destroy(build);
}

static void a_post_runs_down_a_tall_wall(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("1.21.4");
    for (int32_t y = 0; y < 40; y++)
        for (int32_t x = -1; x <= 1; x++)
            yard_place(build, AT(x, y, 0), "brick_wall");
    assert_block(build, middle, "brick_wall[east=tall,west=tall,up=false]");
    yard_place(build, AT(0, 39, 1), "stone");
    assert_block(build, middle, "brick_wall[east=tall,west=tall,up=true]");
    assert_ok(ts_build_undo(build, &test_error));
    assert_block(build, middle, "brick_wall[east=tall,west=tall,up=false]");
    ts_build_destroy(build);
}

static void old_walls_have_a_post_under_any_block(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("1.14.4");
    yard_place(build, north, "stone");
    yard_place(build, south, "stone");
    yard_place(build, middle, "brick_wall");
    assert_block(build, middle, "brick_wall[north=true,south=true,up=false]");
    yard_place(build, above, "stone");
    assert_block(build, middle, "brick_wall[north=true,south=true,up=true]");
    ts_build_destroy(build);
}

static void a_gate_sinks_between_walls(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("1.21.4");
    yard_place(build, middle, "oak_fence_gate[facing=north]");
    yard_place(build, north, "brick_wall");
    assert_block(build, middle, "oak_fence_gate[facing=north,in_wall=false]");
    yard_place(build, east, "brick_wall");
    assert_block(build, middle, "oak_fence_gate[facing=north,in_wall=true]");
    ts_build_destroy(build);
}

static void stairs_form_corners(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("1.21.4");
    yard_place(build, middle, "oak_stairs[facing=north]");
    yard_place(build, north, "oak_stairs[facing=west,half=top]");
    assert_block(build, middle, "oak_stairs[facing=north,shape=straight]");
    remove_at(build, north);
    yard_place(build, north, "brick_stairs[facing=west]");
    assert_block(build, middle, "oak_stairs[facing=north,shape=outer_left]");
    yard_place(build, east, "oak_stairs[facing=north]");
    assert_block(build, middle, "oak_stairs[facing=north,shape=straight]");
    remove_at(build, east);
    remove_at(build, north);

    /* The corner makes the stair's east face whole, which the fence notices in turn. */
    yard_place(build, east, "oak_fence");
    yard_place(build, south, "oak_stairs[facing=east]");
    assert_block(build, middle, "oak_stairs[facing=north,shape=inner_right]");
    assert_block(build, east, "oak_fence[west=true]");
    ts_build_destroy(build);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arms_reach_what_they_should_in_either_order),
        cmocka_unit_test(a_change_updates_only_its_own_side),
        cmocka_unit_test(walls_follow_what_stands_on_them),
        cmocka_unit_test(a_post_runs_down_a_tall_wall),
        cmocka_unit_test(old_walls_have_a_post_under_any_block),
        cmocka_unit_test(a_gate_sinks_between_walls),
        cmocka_unit_test(stairs_form_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
