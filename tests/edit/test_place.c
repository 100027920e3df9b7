/* Placing, removing, rotating and painting one block. */
#include "build/build.h"
#include "edit/yard.h"

static const ts_outcome *refused_place(ts_build *build, ts_cell cell, const char *block,
                                       ts_refusal why)
{
    uint64_t before = yard_fingerprint(build, 3);
    size_t steps = ts_build_undo_count(build);
    assert_int_equal(ts_build_place(build, cell, yard_state(build, block), NULL, &test_error),
                     TS_ERR_REFUSED);
    assert_int_equal(ts_build_outcome(build)->refusal, why);
    assert_int_equal(yard_fingerprint(build, 3), before);
    assert_int_equal(ts_build_undo_count(build), steps);
    return ts_build_outcome(build);
}

static void a_multi_block_is_placed_and_removed_whole(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("7dtd");
    yard_place(build, AT(0, 0, 0), "longBench/1");
    const ts_outcome *outcome = ts_build_outcome(build);
    assert_cells(outcome->cells, outcome->cell_count, "0,0,0 0,0,1");
    assert_int_equal(ts_build_area(build).max.z, 1);

    outcome = refused_place(build, AT(0, -1, 1), "marketStall/1", TS_REFUSAL_OCCUPIED);
    assert_cells(outcome->conflicts, outcome->conflict_count, "0,0,0 0,0,1");
    refused_place(build, AT(2, 2, 2), "longBench/4", TS_REFUSAL_ROTATION);

    assert_ok(ts_build_remove(build, AT(0, 0, 1), &test_error));
    outcome = ts_build_outcome(build);
    assert_cells(outcome->cells, outcome->cell_count, "0,0,0 0,0,1");
    assert_fails(ts_build_remove(build, AT(0, 0, 0), &test_error), TS_ERR_REFUSED, "no block");
    ts_build_destroy(build);
}

static void doors_beds_and_plants_have_two_halves(void **unused)
{
    (void)unused;
    static const struct {
        const char *game, *block;
        ts_cell cell;
        const char *other;
    } cases[] = {
        {"1.21.4", "oak_door[facing=east]", {0, 1, 0}, "oak_door[facing=east,half=upper]"},
        {"1.21.4", "peony[half=upper]", {0, -1, 0}, "peony[half=lower]"},
        {"1.21.4", "red_bed[facing=west]", {-1, 0, 0}, "red_bed[facing=west,part=head]"},
        {"1.12.2", "64:2", {0, 1, 0}, "64:8"},
        {"1.12.2", "175:4", {0, 1, 0}, "175:8"},
        {"1.12.2", "26:0", {0, 0, 1}, "26:8"},
        {"b1.7.3", "64:2", {0, 1, 0}, "64:10"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_build *build = yard_open(cases[i].game);
        yard_set(build, cases[i].cell, "stone");
        refused_place(build, AT(0, 0, 0), cases[i].block, TS_REFUSAL_OCCUPIED);
        assert_ok(ts_build_undo(build, &test_error));
        yard_place(build, AT(0, 0, 0), cases[i].block);
        assert_block(build, cases[i].cell, cases[i].other);
        assert_ok(ts_build_remove(build, cases[i].cell, &test_error));
        assert_block(build, AT(0, 0, 0), "air");
        ts_build_destroy(build);
    }
}

static void water_makes_way(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("1.21.4");
    yard_set(build, AT(0, 0, 0), "water");
    yard_set(build, AT(0, 2, 0), "water[level=3]");
    yard_place(build, AT(0, 0, 0), "oak_slab");
    yard_place(build, AT(0, 2, 0), "oak_slab");
    assert_block(build, AT(0, 0, 0), "oak_slab[waterlogged=true]");
    assert_block(build, AT(0, 2, 0), "oak_slab[waterlogged=false]");
    ts_build_destroy(build);
}

static void a_dry_run_only_reports(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("1.21.4");
    yard_place(build, AT(1, 0, 0), "oak_fence");
    uint64_t before = yard_fingerprint(build, 2);
    ts_place_options options = {.size = sizeof options, .dry_run = true};
    assert_ok(
        ts_build_place(build, AT(0, 0, 0), yard_state(build, "oak_fence"), &options, &test_error));
    assert_int_equal(ts_build_outcome(build)->state, yard_state(build, "oak_fence[east=true]"));
    assert_int_equal(yard_fingerprint(build, 2), before);
    assert_int_equal(ts_build_undo_count(build), 1);
    ts_build_destroy(build);
}

static void rotating_skips_what_does_not_fit(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("7dtd");
    yard_place(build, AT(0, 0, 0), "longBench/0");
    yard_place(build, AT(0, 0, 1), "crate");
    assert_ok(ts_build_rotate_block(build, AT(-1, 0, 0), &test_error));
    assert_block(build, AT(0, 0, 0), "longBench/2");
    yard_place(build, AT(-1, 0, 0), "crate");
    yard_place(build, AT(0, 0, -1), "crate");
    assert_fails(ts_build_rotate_block(build, AT(0, 0, 0), &test_error), TS_ERR_REFUSED,
                 "occupied");
    ts_build_destroy(build);
}

static void a_bed_swings_round_with_its_data(void **unused)
{
    (void)unused;
    const tsi_channel channel = TSI_CHANNEL_BLOCK_ENTITY;
    ts_build *build = yard_open("1.21.4");
    yard_place(build, AT(0, 0, 0), "red_bed[facing=north]");
    assert_ok(tsi_build_set_data(build, AT(0, 0, -1), channel,
                                 (tsi_span){(const uint8_t *)"red", 3}, &test_error));
    assert_ok(ts_build_rotate_block(build, AT(0, 0, 0), &test_error));
    assert_block(build, AT(0, 0, -1), "air");
    assert_block(build, AT(1, 0, 0), "red_bed[facing=east,part=head]");
    assert_int_equal(tsi_build_data(build, AT(1, 0, 0), channel).size, 3);
    assert_null(tsi_build_data(build, AT(0, 0, -1), channel).bytes);
    ts_build_destroy(build);
}

static void paint_turns_and_vanishes_with_its_block(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("7dtd");
    ts_cell cell = {0, 0, 0};
    yard_place(build, cell, "oakShapes:cube/0");
    assert_ok(ts_build_paint(build, cell, TS_FACE_SOUTH, 42, &test_error));
    assert_int_equal(tsi_build_data(build, cell, TSI_CHANNEL_PAINT).bytes[2], 42);
    assert_ok(ts_build_rotate_block(build, cell, &test_error));
    assert_int_equal(ts_build_paint_at(build, cell, TS_FACE_EAST), 42);
    assert_int_equal(ts_build_paint_at(build, cell, TS_FACE_SOUTH), 0);
    assert_ok(ts_build_paint(build, cell, TS_FACE_EAST, 0, &test_error));
    assert_null(tsi_build_data(build, cell, TSI_CHANNEL_PAINT).bytes);
    assert_ok(ts_build_undo(build, &test_error));
    yard_set(build, cell, "crate");
    assert_null(tsi_build_data(build, cell, TSI_CHANNEL_PAINT).bytes);
    ts_build_destroy(build);

    build = yard_open("1.21.4");
    assert_fails(ts_build_paint(build, cell, TS_FACE_UP, 1, &test_error), TS_ERR_UNSUPPORTED,
                 "prefab");
    ts_build_destroy(build);
}

static void the_outcome_names_the_sections_to_redraw(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("1.21.4");
    yard_place(build, AT(8, 8, 8), "stone");
    assert_cells(ts_build_outcome(build)->sections, ts_build_outcome(build)->section_count,
                 "0,0,0");
    yard_place(build, AT(15, 8, 8), "stone");
    assert_ok(ts_build_undo(build, &test_error));
    assert_cells(ts_build_outcome(build)->sections, ts_build_outcome(build)->section_count,
                 "0,0,0 1,0,0");
    ts_build_destroy(build);
}

static void bad_edits_change_nothing(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("1.21.4");
    ts_state stone = yard_state(build, "stone");
    ts_area vast = {{-100000, -100000, -100000}, {100000, 100000, 100000}};
    assert_fails(ts_build_fill(build, vast, stone, &test_error), TS_ERR_LIMIT, "200001");
    assert_fails(ts_build_fill(build, (ts_area){{0}, {999, 999, 999}}, stone, &test_error),
                 TS_ERR_LIMIT, "268435456 cells");
    assert_fails(ts_build_fill(build, (ts_area){{0}, {255, 255, 255}},
                               yard_state(build, "oak_fence"), &test_error),
                 TS_ERR_LIMIT, "15790321 cells for this block");
    assert_fails(ts_build_set(build, AT(0, 0, 0), UINT32_MAX, &test_error), TS_ERR_NOT_FOUND,
                 "state");
    assert_fails(ts_build_place(build, AT(INT32_MAX, 0, 0), stone, NULL, &test_error), TS_ERR_LIMIT,
                 "origin");
    assert_fails(ts_build_place(build, AT(0, TS_COORDINATE_LIMIT, 0), yard_state(build, "oak_door"),
                                NULL, &test_error),
                 TS_ERR_LIMIT, "origin");
    assert_int_equal(ts_build_undo_count(build), 0);
    assert_int_equal(ts_world_sections(ts_build_world(build), NULL, 0), 0);
    ts_build_destroy(build);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_multi_block_is_placed_and_removed_whole),
        cmocka_unit_test(doors_beds_and_plants_have_two_halves),
        cmocka_unit_test(water_makes_way),
        cmocka_unit_test(a_dry_run_only_reports),
        cmocka_unit_test(rotating_skips_what_does_not_fit),
        cmocka_unit_test(a_bed_swings_round_with_its_data),
        cmocka_unit_test(paint_turns_and_vanishes_with_its_block),
        cmocka_unit_test(the_outcome_names_the_sections_to_redraw),
        cmocka_unit_test(bad_edits_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
