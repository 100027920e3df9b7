#include "shape/shape.h"
#include "shape/shape_fixture.h"
#include "shape/steps.h"

#include <math.h>

static void equal_lists_are_one_shape(void **pool)
{
    const ts_shape *slab = SHAPE(*pool, PX(0, 0, 0, 16, 8, 16));
    assert_ptr_equal(slab, SHAPE(*pool, {{-0.0, 0, 0}, {1, 0.5, 1}}));
    assert_ptr_equal(slab, SHAPE(*pool, PX(8, 0, 8, 8, 24, 8), PX(0, 0, 0, 16, 8, 16)));
    assert_ptr_not_equal(slab, SHAPE(*pool, PX(0, 8, 0, 16, 16, 16)));
    assert_ptr_equal(shape_of(*pool, NULL, 0), SHAPE(*pool, PX(1, 1, 1, 1, 2, 2)));
}

static void bounds_and_flags_follow_the_boxes(void **pool)
{
    const ts_shape *post = SHAPE(*pool, PX(6, 0, 6, 10, 24, 10), PX(7, 6, 0, 9, 9, 6));
    ts_box bounds = ts_shape_bounds(post);
    assert_memory_equal(&bounds, &PX(6, 0, 0, 10, 24, 10), sizeof bounds);
    assert_true(post->leaves_cell);
    assert_false(ts_shape_is_full_cube(post));
    const ts_shape *cube = SHAPE(*pool, TSI_UNIT_BOX);
    assert_true(ts_shape_is_full_cube(cube));
    assert_false(cube->leaves_cell);
}

static void bad_boxes_are_refused(void **pool)
{
    const ts_shape *cube = SHAPE(*pool, TSI_UNIT_BOX);
    const ts_shape *result;
    assert_fails(ts_shape_add_box(*pool, cube, PX(0, 9, 0, 1, 8, 1), &result, &test_error),
                 TS_ERR_ARGUMENT, "box 1 is inverted on y");
    assert_fails(ts_shape_add_box(*pool, cube, PX(0, 0, NAN, 1, 1, 1), &result, &test_error),
                 TS_ERR_ARGUMENT, "not finite on z");
    assert_fails(ts_shape_offset(*pool, cube, (double[]){128, 0, 0}, &result, &test_error),
                 TS_ERR_ARGUMENT, "more than 128 blocks");
    assert_fails(ts_shape_turn(*pool, cube, 3, 1, &result, &test_error), TS_ERR_ARGUMENT, "axis 3");

    ts_box steps[TS_SHAPE_PLANE_LIMIT];
    for (int i = 0; i < TS_SHAPE_PLANE_LIMIT; i++)
        steps[i] = (ts_box){{0, 0, 0}, {(i + 1) / 1000.0, 0.3, 0.3}};
    assert_ok(ts_shape_from_boxes(*pool, steps, COUNT_OF(steps) - 1, &result, &test_error));
    assert_fails(ts_shape_from_boxes(*pool, steps, COUNT_OF(steps), &result, &test_error),
                 TS_ERR_LIMIT, "different bounds");

    static ts_box nested[4000];
    for (size_t i = 0; i < COUNT_OF(nested); i++) {
        double low = (double)(i % 100) / 1000;
        nested[i] = (ts_box){{low, low, low}, {0.9 - low, 0.9 - low, 0.9 - low}};
    }
    assert_fails(ts_shape_from_boxes(*pool, nested, COUNT_OF(nested), &result, &test_error),
                 TS_ERR_LIMIT, "overlap too much");
}

static void shapes_derive_from_others(void **pool)
{
    const ts_shape *shape = SHAPE(*pool, PX(1, 2, 3, 4, 6, 8));
    const ts_shape *result;
    assert_ok(ts_shape_grow(*pool, shape, (double[]){0, 0, 0, 0, 0.5, 0}, &result, &test_error));
    assert_ptr_equal(result, SHAPE(*pool, PX(1, 2, 3, 4, 14, 8)));
    assert_ok(ts_shape_offset(*pool, shape, (double[]){-1, 0, 0.25}, &result, &test_error));
    assert_ptr_equal(result, SHAPE(*pool, PX(-15, 2, 7, -12, 6, 12)));
    assert_ok(ts_shape_mirror(*pool, shape, 1, &result, &test_error));
    assert_ptr_equal(result, SHAPE(*pool, PX(1, 10, 3, 4, 14, 8)));
    assert_ok(ts_shape_union(*pool, shape, result, &result, &test_error));
    assert_ptr_equal(result, SHAPE(*pool, PX(1, 2, 3, 4, 6, 8), PX(1, 10, 3, 4, 14, 8)));
    assert_ok(tsi_shape_cut(*pool, result, PX(0, 0, 0, 16, 4, 16), &result, &test_error));
    assert_ptr_equal(result, SHAPE(*pool, PX(1, 2, 3, 4, 4, 8)));
}

static void turns_are_clockwise_and_add_up(void **pool)
{
    const ts_shape *shape = SHAPE(*pool, PX(1, 2, 3, 4, 6, 8));
    const ts_box once[3] = {PX(1, 3, 10, 4, 8, 14), PX(8, 2, 1, 13, 6, 4), PX(2, 12, 3, 6, 15, 8)};
    for (uint32_t axis = 0; axis < 3; axis++) {
        const ts_shape *stepped = shape;
        for (int32_t turns = 1; turns <= 4; turns++) {
            const ts_shape *direct;
            assert_ok(ts_shape_turn(*pool, stepped, axis, 1, &stepped, &test_error));
            assert_ok(ts_shape_turn(*pool, shape, axis, turns - 8, &direct, &test_error));
            assert_ptr_equal(direct, stepped);
            if (turns == 1)
                assert_ptr_equal(direct, SHAPE(*pool, once[axis]));
        }
        assert_ptr_equal(stepped, shape);
    }
}

static void aligned_boxes_bring_inner_planes(void **pool)
{
    const tsi_grid *soul_sand = &SHAPE(*pool, PX(0, 0, 0, 16, 14, 16))->grid;
    assert_memory_equal(soul_sand->plane_count, ((uint32_t[]){2, 9, 2}), 3 * sizeof(uint32_t));
    assert_exactly(soul_sand->planes[1][6], 0.75);
    assert_true(tsi_grid_is_full(soul_sand, 0, 6, 0));
    assert_false(tsi_grid_is_full(soul_sand, 0, 7, 0));

    const tsi_grid *carpet = &SHAPE(*pool, PX(0, 0, 0, 16, 1, 16))->grid;
    assert_int_equal(carpet->plane_count[1], 2);
    const tsi_grid *post = &SHAPE(*pool, PX(6, 0, 6, 10, 24, 10))->grid;
    assert_memory_equal(post->plane_count, ((uint32_t[]){2, 2, 2}), 3 * sizeof(uint32_t));
}

static void planes_within_the_tolerance_are_one(void **pool)
{
    const ts_shape *seamed =
        SHAPE(*pool, {{0, 0, 0}, {0.3, 1, 1}}, {{0.3 + 1.5e-8, 0, 0}, {0.9, 1, 1}});
    assert_int_equal(seamed->grid.plane_count[0], 3);
    assert_int_equal(ts_shape_outline(seamed, 0, NULL, 0), 12);
    assert_true(ts_shape_same_solid(seamed, SHAPE(*pool, {{1e-8, 0, 0}, {0.9, 1, 1}})));
}

static void merging_lists_a_stair_as_the_game_does(void **pool)
{
    const ts_shape *stair = SHAPE(*pool, PX(8, 0, 0, 16, 16, 16), PX(0, 8, 0, 8, 16, 16));
    const ts_shape *merged;
    assert_ok(tsi_shape_merge(*pool, stair, true, &merged, &test_error));
    assert_ptr_equal(merged, stair);
    assert_ok(tsi_shape_merge(*pool, stair, false, &merged, &test_error));
    assert_ptr_equal(merged, SHAPE(*pool, PX(0, 8, 0, 16, 16, 16), PX(8, 0, 0, 16, 8, 16)));
}

static bool hold_the_same_points(const ts_shape *first, const ts_shape *second)
{
    for (int i = 0; i < 6 * 6 * 6; i++) {
        const int cell[3] = {i % 6, i / 6 % 6, i / 36};
        const double point[3] = {(cell[0] - 0.5) / 4, (cell[1] - 0.5) / 4, (cell[2] - 0.5) / 4};
        if (holds_point(first, point) != holds_point(second, point))
            return false;
    }
    return true;
}

static void solids_compare_as_their_points_do(void **pool)
{
    random_source random = {7};
    int same_count = 0;
    for (int round = 0; round < 2000; round++) {
        const ts_shape *shape = random_shape(*pool, &random);
        const ts_shape *other;
        assert_ok(tsi_shape_merge(*pool, shape, round % 2, &other, &test_error));
        assert_true(hold_the_same_points(shape, other));
        assert_ok(ts_shape_add_box(*pool, other, PX(4, 4, 4, 8, 8, 8), &other, &test_error));
        bool is_same = hold_the_same_points(shape, other);
        assert_int_equal(ts_shape_same_solid(shape, other), is_same);
        assert_false(ts_shape_same_solid(shape, shape_of(*pool, NULL, 0)));
        same_count += is_same;
    }
    assert_in_range(same_count, 100, 1900);
}

/* Up to one box more than the stepped path takes, on divisions from halves to half pixels. */
static size_t random_stepped_boxes(random_source *random, ts_box *boxes)
{
    size_t count = 1 + random_below(random, TSI_STEPPED_BOX_LIMIT + 1);
    for (size_t i = 0; i < count; i++) {
        int32_t division = 2 << random_below(random, count > 8 ? 2 : 5) << (count > 8 ? 3 : 0);
        int32_t last = random_below(random, 4) ? division : 2 * division - 1;
        for (int axis = 0; axis < 3; axis++) {
            int32_t low = random_int(random, 0, last - 1);
            boxes[i].min[axis] = (double)low / division;
            boxes[i].max[axis] = (double)random_int(random, low + 1, last) / division;
        }
    }
    return count;
}

static void stepped_grids_and_merges_are_the_plain_ones(void **pool)
{
    random_source random = {19};
    for (int round = 0; round < 1500; round++) {
        ts_box boxes[TSI_STEPPED_BOX_LIMIT + 1];
        size_t count = random_stepped_boxes(&random, boxes);
        tsi_stepped_boxes stepped;
        assert_int_equal(tsi_steps_read(boxes, count, &stepped), count <= TSI_STEPPED_BOX_LIMIT);

        const tsi_grid *grid = &shape_of(*pool, boxes, count)->grid;
        ts_shape plain = {.boxes = boxes, .box_count = (uint32_t)count};
        assert_ok(tsi_shape_build_grid(*pool, &plain, &test_error));
        for (int axis = 0; axis < 3; axis++) {
            assert_int_equal(grid->plane_count[axis], plain.grid.plane_count[axis]);
            assert_memory_equal(grid->planes[axis], plain.grid.planes[axis],
                                grid->plane_count[axis] * sizeof(double));
        }
        assert_memory_equal(grid->full, plain.grid.full,
                            tsi_grid_index(grid, 0, grid->plane_count[1] - 1, 0));

        const ts_shape *merged, *expected;
        assert_ok(tsi_shape_merge_boxes(*pool, boxes, count, round % 2, &merged, &test_error));
        assert_ok(tsi_shape_merge(*pool, &plain, round % 2, &expected, &test_error));
        assert_ptr_equal(merged, expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        pool_test(equal_lists_are_one_shape),
        pool_test(bounds_and_flags_follow_the_boxes),
        pool_test(bad_boxes_are_refused),
        pool_test(shapes_derive_from_others),
        pool_test(turns_are_clockwise_and_add_up),
        pool_test(aligned_boxes_bring_inner_planes),
        pool_test(planes_within_the_tolerance_are_one),
        pool_test(merging_lists_a_stair_as_the_game_does),
        pool_test(solids_compare_as_their_points_do),
        pool_test(stepped_grids_and_merges_are_the_plain_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
