#include "shape/shape_fixture.h"

int open_pool(void **pool)
{
    ts_shape_pool *created;
    assert_ok(ts_shape_pool_create(test_context(), &created, &test_error));
    *pool = created;
    return 0;
}

int close_pool(void **pool)
{
    ts_shape_pool_destroy(*pool);
    return 0;
}

const ts_shape *shape_of(ts_shape_pool *pool, const ts_box *boxes, size_t count)
{
    const ts_shape *shape;
    assert_ok(ts_shape_from_boxes(pool, boxes, count, &shape, &test_error));
    return shape;
}

const ts_shape *random_shape(ts_shape_pool *pool, random_source *random)
{
    ts_box boxes[5];
    size_t count = 1 + random_below(random, COUNT_OF(boxes));
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++) {
            int32_t low = random_int(random, -1, 4);
            boxes[i].min[axis] = low / 4.0;
            boxes[i].max[axis] = random_int(random, low + 1, 5) / 4.0;
        }
    return shape_of(pool, boxes, count);
}

bool holds_point(const ts_shape *shape, const double point[3])
{
    for (size_t i = 0; i < ts_shape_box_count(shape); i++) {
        const ts_box *box = &ts_shape_boxes(shape)[i];
        bool is_inside = true;
        for (int axis = 0; axis < 3; axis++)
            is_inside &= point[axis] > box->min[axis] && point[axis] < box->max[axis];
        if (is_inside)
            return true;
    }
    return false;
}
