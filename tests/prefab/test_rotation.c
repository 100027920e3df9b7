#include "prefab_fixture.h"

#include "blocks/rotation.h"

#include <math.h>

static void a_quarter_turn_gives_the_games_index(void **state)
{
    (void)state;
    static const uint32_t turned[TS_ROTATION_COUNT] = {1,  2,  3,  0,  7,  4,  5,  6,  23, 20, 21,
                                                       22, 11, 8,  9,  10, 13, 14, 15, 12, 17, 18,
                                                       19, 16, 25, 26, 27, 24, 28, 29, 30, 31};
    for (uint32_t r = 0; r < TS_ROTATION_COUNT; r++) {
        assert_int_equal(tsi_rotation_turned(r, 1), turned[r]);
        assert_int_equal(tsi_rotation_turned(r, 3), turned[turned[turned[r]]]);
    }
}

static void matrices_are_distinct_proper_rotations(void **state)
{
    (void)state;
    double all[TSI_FIRST_IDLE_ROTATION][9];
    for (uint32_t r = 0; r < COUNT_OF(all); r++) {
        const double *m = all[r];
        ts_rotation_matrix(r, all[r]);
        assert_close(m[0] * (m[4] * m[8] - m[5] * m[7]) - m[1] * (m[3] * m[8] - m[5] * m[6]) +
                         m[2] * (m[3] * m[7] - m[4] * m[6]),
                     1, 1e-15);
        for (uint32_t other = 0; other < r; other++) {
            double difference = 0;
            for (int i = 0; i < 9; i++)
                difference += fabs(m[i] - all[other][i]);
            assert_true(difference > 1);
        }
    }
    assert_close(all[24][2], sqrt(0.5), 1e-15); /* north turns towards east */
    assert_close(all[24][6], -sqrt(0.5), 1e-15);
}

static void the_top_points_to_the_face_that_the_index_names(void **state)
{
    (void)state;
    static const ts_face faces[] = {TS_FACE_UP,   TS_FACE_DOWN,  TS_FACE_SOUTH,
                                    TS_FACE_WEST, TS_FACE_NORTH, TS_FACE_EAST};
    for (uint32_t r = 0; r < TSI_FIRST_DIAGONAL_ROTATION; r++) {
        assert_cell(tsi_rotation_apply(r, (ts_cell){0, 1, 0}),
                    ts_cell_beside((ts_cell){0}, faces[r / 4]));
        assert_int_equal(tsi_rotation_paint_slot(r, faces[r / 4]), 0);
    }
}

static void an_even_side_has_its_extra_cell_on_the_negative_side(void **state)
{
    (void)state;
    static const ts_cell extra[] = {{-1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, -1}};
    ts_build *build = new_prefab(own_definitions());
    for (uint32_t r = 0; r < COUNT_OF(extra); r++) {
        size_t count;
        const ts_cell *cells =
            ts_state_footprint(ts_build_registry(build), state_of(build, "longBench", r), &count);
        assert_int_equal(count, 1);
        assert_cell(cells[0], extra[r]);
    }
    ts_build_destroy(build);
}

static void a_diagonal_footprint_is_rounded_and_has_no_repeats(void **state)
{
    (void)state;
    const ts_cell row[] = {{-2, 0, 0}, {-1, 0, 0}, {0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
    ts_cell turned[COUNT_OF(row)];
    assert_int_equal(tsi_rotation_footprint(24, row, COUNT_OF(row), turned), 2);
    assert_cell(turned[0], (ts_cell){1, 0, -1});
    assert_cell(turned[1], (ts_cell){-1, 0, 1});
}

static void layers_replace_the_box_of_a_footprint(void **state)
{
    (void)state;
    ts_definitions *definitions;
    assert_ok(read_definitions("<blocks><block name='corner'>"
                               "<property name='MultiBlockDim' value='5,5,5'/>"
                               "<property name='MultiBlockLayer0' value='xx, x'/>"
                               "<property name='MultiBlockLayer1' value='x'/></block></blocks>",
                               NULL, NULL, &definitions));
    ts_build *build = new_prefab(definitions);
    size_t count;
    const ts_cell *cells =
        ts_state_footprint(ts_build_registry(build), state_of(build, "corner", 0), &count);
    assert_int_equal(count, 3);
    assert_cell(cells[0], (ts_cell){1, 0, 0});
    assert_cell(cells[1], (ts_cell){0, 0, 1});
    assert_cell(cells[2], (ts_cell){0, 1, 0});
    ts_build_destroy(build);
    ts_definitions_destroy(definitions);
}

static void any_covered_cell_leads_to_its_anchor(void **state)
{
    (void)state;
    ts_build *hut = open_prefab(project_path(OWN_HUT), own_definitions());
    ts_cell anchor;
    assert_int_equal(ts_world_occupants(ts_build_world(hut), (ts_cell){2, 2, 4}, &anchor, 1), 1);
    assert_cell(anchor, (ts_cell){1, 1, 4});
    ts_prefab_summary summary;
    assert_ok(ts_prefab_summarise(hut, &summary, &test_error));
    assert_int_equal(summary.multi_blocks, 2);
    assert_int_equal(summary.implied_cells, 6);
    assert_int_equal(summary.overlaps + summary.shared_cells, 0);
    assert_int_equal(ts_warnings_count(ts_build_warnings(hut)), 0);
    ts_build_destroy(hut);
}

static void overlaps_in_a_file_are_reported_and_kept(void **state)
{
    (void)state;
    ts_build *hut = open_prefab(project_path(OWN_HUT), own_definitions());
    assert_ok(ts_build_set(hut, (ts_cell){1, 1, 1}, state_of(hut, "crate", 0), &test_error));
    assert_ok(ts_build_set(hut, (ts_cell){3, 1, 4}, state_of(hut, "longBench", 0), &test_error));
    hut = save_and_reopen(hut, 0, own_definitions());
    assert_warns(ts_build_warnings(hut),
                 "cell 1,1,1: the multi-block longBench at 2,1,1 overlaps crate");
    assert_block(hut, (ts_cell){1, 1, 1}, "crate", 0);
    ts_prefab_summary summary;
    assert_ok(ts_prefab_summarise(hut, &summary, &test_error));
    assert_int_equal(summary.implied_cells, 6);
    assert_int_equal(summary.overlaps, 1);
    assert_int_equal(summary.shared_cells, 1);
    ts_build_destroy(hut);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quarter_turn_gives_the_games_index),
        cmocka_unit_test(matrices_are_distinct_proper_rotations),
        cmocka_unit_test(the_top_points_to_the_face_that_the_index_names),
        cmocka_unit_test(an_even_side_has_its_extra_cell_on_the_negative_side),
        cmocka_unit_test(a_diagonal_footprint_is_rounded_and_has_no_repeats),
        cmocka_unit_test(layers_replace_the_box_of_a_footprint),
        cmocka_unit_test(any_covered_cell_leads_to_its_anchor),
        cmocka_unit_test(overlaps_in_a_file_are_reported_and_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
