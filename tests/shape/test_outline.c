#include "shape/shape.h"
#include "shape/shape_fixture.h"

enum { CAPACITY = 512 };

static void assert_outline(const ts_shape *shape, size_t count, double length)
{
    ts_edge edges[CAPACITY];
    assert_int_equal(ts_shape_outline(shape, 0, edges, CAPACITY), count);
    double total = 0;
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            total += edges[i].to[axis] - edges[i].from[axis];
    assert_exactly(total, length);
}

static void outlines_are_the_games(void **pool)
{
    const ts_box slab = PX(0, 0, 0, 16, 8, 16);
    const ts_box step = PX(8, 8, 0, 16, 16, 16);
    assert_outline(SHAPE(*pool, slab, step), 18, 14);
    assert_outline(SHAPE(*pool, step, slab), 18, 14);
    assert_outline(SHAPE(*pool, slab, slab), 12, 10);

    const ts_box post = PX(6, 0, 6, 10, 16, 10);
    const ts_box north = PX(6, 0, 0, 10, 16, 6);
    const ts_box south = PX(6, 0, 10, 10, 16, 16);
    const ts_box west = PX(0, 0, 6, 6, 16, 10);
    const ts_box east = PX(10, 0, 6, 16, 16, 10);
    assert_outline(SHAPE(*pool, post), 12, 6);
    assert_outline(SHAPE(*pool, post, north), 12, 7.5);
    assert_outline(SHAPE(*pool, post, north, south), 12, 9);
    assert_outline(SHAPE(*pool, post, north, east), 18, 11);
    assert_outline(SHAPE(*pool, post, north, south, east), 24, 14.5);
    assert_outline(SHAPE(*pool, post, north, south, west, east), 36, 20);

    assert_outline(SHAPE(*pool, PX(4, 0, 4, 12, 16, 12), PX(5, 0, 0, 11, 14, 8)), 24, 13.25);
    assert_outline(SHAPE(*pool, PX(0, 0, 0, 8, 16, 8), PX(8, 0, 8, 16, 16, 16)), 19, 15);
    assert_outline(shape_of(*pool, NULL, 0), 0, 0);
}

static void a_short_array_is_not_overrun(void **pool)
{
    ts_edge edges[3] = {[2] = {{7, 7, 7}, {7, 7, 7}}};
    assert_int_equal(ts_shape_outline(SHAPE(*pool, TSI_UNIT_BOX), 0, edges, 2), 12);
    assert_exactly(edges[1].to[2] - edges[1].from[2], 1);
    assert_exactly(edges[2].from[0], 7);
}

static void assert_same_outline(const ts_shape *first, double first_push, const ts_shape *second,
                                double second_push)
{
    ts_edge edges[2][CAPACITY];
    size_t count = ts_shape_outline(first, first_push, edges[0], CAPACITY);
    assert_in_range(count, 12, CAPACITY);
    assert_int_equal(ts_shape_outline(second, second_push, edges[1], CAPACITY), count);
    assert_memory_equal(edges[0], edges[1], count * sizeof(ts_edge));
}

static void a_pushed_outline_is_that_of_the_grown_solid(void **pool)
{
    const double push = 1.0 / 512;
    const double growth[6] = {-push, -push, -push, push, push, push};
    const ts_shape *shapes[] = {
        SHAPE(*pool, PX(0, 0, 0, 16, 2, 16)),
        SHAPE(*pool, PX(0, 0, 0, 16, 8, 16), PX(8, 8, 0, 16, 16, 16)),
        SHAPE(*pool, PX(0, 0, 0, 16, 8, 16), PX(8, 8, 0, 16, 16, 16), PX(0, 8, 0, 8, 16, 8)),
        SHAPE(*pool, PX(4, 0, 4, 12, 16, 12), PX(5, 0, 0, 11, 14, 8)),
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const ts_shape *grown;
        assert_ok(ts_shape_grow(*pool, shapes[i], growth, &grown, &test_error));
        assert_same_outline(shapes[i], push, grown, 0);
    }
}

static void the_cut_plays_no_part(void **pool)
{
    random_source random = {11};
    for (int round = 0; round < 2000; round++) {
        const ts_shape *shape = random_shape(*pool, &random);
        int axis = round % 3;
        ts_box halves[2] = {PX(-16, -16, -16, 32, 32, 32), PX(-16, -16, -16, 32, 32, 32)};
        halves[0].min[axis] = halves[1].max[axis] = random_real(&random, 0, 1);
        const ts_shape *parts[2];
        const ts_shape *recut;
        assert_ok(tsi_shape_merge(*pool, shape, round % 2, &recut, &test_error));
        for (int i = 0; i < 2; i++)
            assert_ok(tsi_shape_cut(*pool, recut, halves[i], &parts[i], &test_error));
        assert_ok(ts_shape_union(*pool, parts[0], parts[1], &recut, &test_error));
        assert_same_outline(shape, 0, recut, 0);
        assert_same_outline(shape, TS_OUTLINE_PUSH, recut, TS_OUTLINE_PUSH);
    }
}

static void boxes_hidden_inside_play_no_part(void **pool)
{
    random_source random = {17};
    for (int round = 0; round < 60; round++) {
        const ts_shape *shape = random_shape(*pool, &random);
        const ts_shape *stuffed = shape;
        ts_box hidden = ts_shape_boxes(shape)[0];
        for (int i = 0; i < 70; i++) {
            hidden.min[round % 3] += 0.001;
            assert_ok(ts_shape_add_box(*pool, stuffed, hidden, &stuffed, &test_error));
            assert_same_outline(shape, TS_OUTLINE_PUSH, stuffed, TS_OUTLINE_PUSH);
        }
    }
}

/* By the four points around it: an odd number are inside, or two diagonal ones. */
static bool is_on_an_edge(const ts_shape *shape, const double point[3], int axis)
{
    bool inside[4];
    for (int corner = 0; corner < 4; corner++) {
        double near[3] = {point[0], point[1], point[2]};
        near[(axis + 1) % 3] += corner % 2 ? 0.01 : -0.01;
        near[(axis + 2) % 3] += corner / 2 ? 0.01 : -0.01;
        inside[corner] = holds_point(shape, near);
    }
    int count = inside[0] + inside[1] + inside[2] + inside[3];
    return count % 2 || (count == 2 && inside[0] == inside[3]);
}

static int edges_through(const ts_edge *edges, size_t count, const double point[3])
{
    int through = 0;
    for (size_t i = 0; i < count; i++) {
        bool holds = true;
        for (int axis = 0; axis < 3; axis++)
            holds &= edges[i].from[axis] <= point[axis] && point[axis] <= edges[i].to[axis];
        through += holds;
    }
    return through;
}

static void edges_lie_just_where_the_solid_bends(void **pool)
{
    random_source random = {13};
    for (int round = 0; round < 300; round++) {
        const ts_shape *shape = random_shape(*pool, &random);
        ts_edge edges[CAPACITY];
        size_t count = ts_shape_outline(shape, 0, edges, CAPACITY);
        for (int i = 0; i < 3 * 7 * 7 * 7; i++) {
            const int steps[3] = {i % 7, i / 7 % 7, i / 49 % 7};
            double point[3] = {(steps[0] - 1) / 4.0, (steps[1] - 1) / 4.0, (steps[2] - 1) / 4.0};
            int axis = i / 343;
            point[axis] += 0.125;
            assert_int_equal(edges_through(edges, count, point), is_on_an_edge(shape, point, axis));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        pool_test(outlines_are_the_games),
        pool_test(a_short_array_is_not_overrun),
        pool_test(a_pushed_outline_is_that_of_the_grown_solid),
        pool_test(the_cut_plays_no_part),
        pool_test(boxes_hidden_inside_play_no_part),
        pool_test(edges_lie_just_where_the_solid_bends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
