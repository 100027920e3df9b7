/* Turning and pasting whole builds. */
#include "blocks/lookup.h"
#include "build/build.h"
#include "edit/yard.h"

static const tsi_channel entities = TSI_CHANNEL_BLOCK_ENTITY;

static void give_data(ts_build *build, ts_cell cell, tsi_channel channel, const char *text)
{
    tsi_span data = {(const uint8_t *)text, strlen(text)};
    assert_ok(tsi_build_set_data(build, cell, channel, data, &test_error));
}

static ts_status append_data(void *user, ts_cell cell, tsi_span data)
{
    char *text = user;
    sprintf(text + strlen(text), "%.*s@%d,%d,%d ", (int)data.size, (const char *)data.bytes, cell.x,
            cell.y, cell.z);
    return TS_OK;
}

static void assert_data(const ts_build *build, tsi_channel channel, const char *expected)
{
    char text[256] = "";
    assert_ok(tsi_build_visit_data(build, channel, append_data, text));
    assert_string_equal(text, expected);
}

static void assert_warning(const ts_build *build, const char *fragment)
{
    const ts_warnings *warnings = ts_build_outcome(build)->warnings;
    for (size_t i = 0; i < ts_warnings_count(warnings); i++)
        if (strstr(ts_warnings_item(warnings, i), fragment))
            return;
    fail_with("no warning holds \"%s\"", fragment);
}

static ts_status paste(ts_build *build, const ts_build *piece, ts_cell at, ts_paste_options options)
{
    options.size = sizeof options;
    return ts_build_paste(build, piece, at, &options, &test_error);
}

static void a_turn_is_clockwise_from_above_in_both_games(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("1.21.4");
    yard_set(build, AT(10, 5, 20), "oak_stairs[facing=north,shape=inner_left]");
    yard_set(build, AT(49, 5, 22), "stone");
    assert_ok(ts_build_transform(build, TS_MIRROR_NONE, 1, &test_error));
    assert_block(build, AT(12, 5, 20), "oak_stairs[facing=east,shape=inner_left]");
    assert_block(build, AT(10, 5, 59), "stone");
    assert_block(build, AT(49, 5, 22), "air");
    ts_area area = ts_build_area(build);
    assert_cells(((ts_cell[]){area.min, area.max}), 2, "10,5,20 12,5,59");
    ts_build_destroy(build);

    build = yard_open("7dtd");
    yard_set(build, AT(0, 0, 0), "oakShapes:ramp/0");
    yard_set(build, AT(4, 0, 2), "terrLoam");
    assert_ok(ts_build_transform(build, TS_MIRROR_NONE, 1, &test_error));
    assert_block(build, AT(0, 0, 4), "oakShapes:ramp/1");
    assert_block(build, AT(2, 0, 0), "terrLoam/1");
    ts_build_destroy(build);
}

static void records_keep_their_order_when_they_swap_cells(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("1.21.4");
    yard_set(build, AT(0, 0, 0), "chest");
    yard_set(build, AT(3, 0, 0), "chest");
    give_data(build, AT(0, 0, 0), entities, "first");
    give_data(build, AT(3, 0, 0), entities, "second");
    assert_ok(ts_build_transform(build, TS_MIRROR_X, 0, &test_error));
    assert_data(build, entities, "first@3,0,0 second@0,0,0 ");
    ts_build_destroy(build);
}

static void a_mirrored_multi_block_covers_the_mirrored_cells(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("7dtd");
    yard_place(build, AT(1, 0, 0), "longBench/0");
    yard_place(build, AT(5, 0, 0), "oakShapes:cube");
    give_data(build, AT(1, 0, 0), entities, "seat");
    assert_ok(ts_build_paint(build, AT(5, 0, 0), TS_FACE_EAST, 9, &test_error));
    assert_ok(ts_build_transform(build, TS_MIRROR_X, 0, &test_error));
    assert_warning(build,
                   "no mirror image keep their own shape, in this many cells: longBench (1)");
    assert_block(build, AT(5, 0, 0), "longBench/0");
    assert_data(build, entities, "seat@5,0,0 ");
    assert_int_equal(ts_build_paint_at(build, AT(0, 0, 0), TS_FACE_WEST), 9);
    ts_build_destroy(build);
}

static void a_mirror_that_only_moves_paint_still_names_the_section(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("7dtd");
    yard_place(build, AT(8, 8, 8), "oakShapes:cube");
    assert_ok(ts_build_paint(build, AT(8, 8, 8), TS_FACE_EAST, 9, &test_error));
    assert_ok(ts_build_transform(build, TS_MIRROR_X, 0, &test_error));
    assert_block(build, AT(8, 8, 8), "oakShapes:cube");
    assert_true(ts_build_outcome(build)->section_count > 0);
    ts_build_destroy(build);
}

static void a_mod_block_turns_by_its_properties(void **unused)
{
    (void)unused;
    static const char text[] = "mod:oven[facing=north,lit=true]";
    ts_build *build = yard_open("1.21.4");
    ts_state state;
    assert_ok(tsi_lookup_text(build->registry, (tsi_text){text, sizeof text - 1}, NULL, &state,
                              &test_error));
    assert_ok(ts_build_set(build, AT(0, 0, 0), state, &test_error));
    assert_ok(ts_build_transform(build, TS_MIRROR_NONE, 1, &test_error));
    assert_string_equal(
        ts_state_value(build->registry, ts_world_get(build->world, AT(0, 0, 0)), "facing"), "east");
    assert_ok(ts_build_transform(build, TS_MIRROR_NONE, 3, &test_error));
    assert_int_equal(ts_world_get(build->world, AT(0, 0, 0)), state);
    ts_build_destroy(build);
}

static void a_paste_is_refused_whole_unless_it_may_replace(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("1.21.4"), *piece = yard_open("1.16.5");
    yard_set(piece, AT(7, 7, 7), "chest[facing=north]");
    yard_set(piece, AT(9, 7, 7), "grass");
    give_data(piece, AT(7, 7, 7), entities, "new");
    yard_set(build, AT(0, 0, 0), "chest");
    give_data(build, AT(0, 0, 0), entities, "old");
    yard_set(build, AT(0, 0, 1), "stone");
    yard_place(build, AT(0, 0, 2), "oak_door");

    uint64_t before = yard_fingerprint(build, 3);
    ts_paste_options options = {.quarter_turns = 1};
    assert_fails(paste(build, piece, AT(0, 0, 0), options), TS_ERR_REFUSED, "2 of");
    const ts_outcome *outcome = ts_build_outcome(build);
    assert_cells(outcome->conflicts, outcome->conflict_count, "0,0,0 0,0,2");
    options.replace = options.dry_run = true;
    assert_ok(paste(build, piece, AT(0, 0, 0), options));
    assert_int_equal(yard_fingerprint(build, 3), before);

    options.dry_run = false;
    assert_ok(paste(build, piece, AT(0, 0, 0), options));
    assert_block(build, AT(0, 0, 0), "chest[facing=east]");
    assert_block(build, AT(0, 0, 1), "stone");
    assert_block(build, AT(0, 0, 2), "short_grass");
    assert_block(build, AT(0, 1, 2), "air");
    assert_data(build, entities, "new@0,0,0 ");
    ts_build_destroy(piece);
    ts_build_destroy(build);
}

static void pasted_air_clears_all_but_the_voids(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("1.21.4"), *piece = yard_open("1.21.4");
    yard_set(piece, AT(0, 0, 0), "glass");
    yard_set(piece, AT(60, 0, 0), "glass");
    give_data(piece, AT(31, 0, 0), TSI_CHANNEL_VOID, "");
    yard_set(build, AT(30, 0, 0), "stone");
    yard_set(build, AT(31, 0, 0), "stone");
    assert_fails(paste(build, piece, AT(0, 0, 0), (ts_paste_options){.with_air = true}),
                 TS_ERR_REFUSED, "30,0,0");
    assert_ok(
        paste(build, piece, AT(0, 0, 0), (ts_paste_options){.with_air = true, .replace = true}));
    assert_block(build, AT(30, 0, 0), "air");
    assert_block(build, AT(31, 0, 0), "stone");
    assert_int_equal(ts_build_area(build).max.x, 60);
    ts_build_destroy(piece);
    ts_build_destroy(build);
}

static void covered_cells_conflict_on_both_sides(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("7dtd"), *piece = yard_open("7dtd");
    yard_place(build, AT(0, 0, 0), "longBench/2");
    yard_place(piece, AT(1, 0, 0), "longBench/0");
    assert_fails(paste(build, piece, AT(1, 0, 0), (ts_paste_options){0}), TS_ERR_REFUSED, "1,0,0");
    assert_ok(paste(build, piece, AT(1, 0, 0), (ts_paste_options){.replace = true}));
    assert_block(build, AT(0, 0, 0), "air");
    assert_block(build, AT(2, 0, 0), "longBench/0");
    ts_build_destroy(piece);
    ts_build_destroy(build);
}

static void an_old_piece_keeps_what_its_neighbours_gave_it(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("1.21.4"), *piece = yard_open("1.12.2");
    yard_place(piece, AT(0, 0, 0), "85:0");
    yard_place(piece, AT(1, 0, 0), "1:0");
    yard_place(piece, AT(2, 0, 0), "64:1");
    assert_ok(paste(build, piece, AT(0, 0, 0), (ts_paste_options){.quarter_turns = 1}));
    assert_block(build, AT(0, 0, 0), "oak_fence[south=true]");
    assert_block(build, AT(0, 1, 2), "oak_door[facing=west,half=upper]");
    ts_build_destroy(piece);
    ts_build_destroy(build);
}

static void some_pastes_make_no_sense(void **unused)
{
    (void)unused;
    ts_build *java = yard_open("1.21.4"), *old = yard_open("1.12.2"), *prefab = yard_open("7dtd");
    const ts_paste_options plain = {0};
    yard_set(old, AT(0, 0, 0), "35:14");
    yard_set(old, AT(1, 0, 0), "1:0");
    assert_fails(paste(java, prefab, AT(0, 0, 0), plain), TS_ERR_UNSUPPORTED, "7dtd");
    assert_fails(paste(old, java, AT(0, 0, 0), plain), TS_ERR_UNSUPPORTED, "1.12.2");
    assert_fails(paste(java, java, AT(0, 0, 0), plain), TS_ERR_ARGUMENT, "itself");
    assert_fails(paste(java, old, AT(TS_COORDINATE_LIMIT, 0, 0), plain), TS_ERR_LIMIT, "origin");
    assert_fails(paste(java, old, AT(0, 0, 0), (ts_paste_options){.mirror = 3}), TS_ERR_ARGUMENT,
                 "mirror");
    assert_ok(paste(java, old, AT(-TS_COORDINATE_LIMIT, 0, 0), plain));
    assert_block(java, AT(-TS_COORDINATE_LIMIT, 0, 0), "red_wool");
    ts_build_destroy(prefab);
    ts_build_destroy(old);
    ts_build_destroy(java);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_is_clockwise_from_above_in_both_games),
        cmocka_unit_test(records_keep_their_order_when_they_swap_cells),
        cmocka_unit_test(a_mirrored_multi_block_covers_the_mirrored_cells),
        cmocka_unit_test(a_mirror_that_only_moves_paint_still_names_the_section),
        cmocka_unit_test(a_mod_block_turns_by_its_properties),
        cmocka_unit_test(a_paste_is_refused_whole_unless_it_may_replace),
        cmocka_unit_test(pasted_air_clears_all_but_the_voids),
        cmocka_unit_test(covered_cells_conflict_on_both_sides),
        cmocka_unit_test(an_old_piece_keeps_what_its_neighbours_gave_it),
        cmocka_unit_test(some_pastes_make_no_sense),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
