/* Shapes from boxes and from other shapes. Each call fills the pool's draft, then interns it. */
#include "shape/pool.h"

#include <math.h>
#include <string.h>

enum { BOX_LIMIT = 1 << 16 };

ts_status tsi_pool_append(ts_shape_pool *pool, const ts_box *boxes, size_t count, ts_error *error)
{
    if (count == 0)
        return TS_OK;
    if (count > BOX_LIMIT - pool->draft.count)
        return tsi_fail(error, TS_ERR_LIMIT, "a shape has at most %d boxes", BOX_LIMIT);
    if (!TSI_RESERVE(pool->context, &pool->draft, count))
        return tsi_fail_memory(error);
    memcpy(pool->draft.items + pool->draft.count, boxes, count * sizeof *boxes);
    pool->draft.count += count;
    return TS_OK;
}

static ts_status start_from(ts_shape_pool *pool, const ts_shape *shape, const ts_shape **result,
                            ts_error *error)
{
    if (!pool || !shape || !result)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the pool, the shape or the result is NULL");
    pool->draft.count = 0;
    return tsi_pool_append(pool, shape->boxes, shape->box_count, error);
}

static ts_status check_axis(uint32_t axis, ts_error *error)
{
    return axis < 3 ? TS_OK : tsi_fail(error, TS_ERR_ARGUMENT, "axis %u is not 0, 1 or 2", axis);
}

ts_status ts_shape_from_boxes(ts_shape_pool *pool, const ts_box *boxes, size_t count,
                              const ts_shape **result, ts_error *error)
{
    if (!pool || (!boxes && count) || !result)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the pool, the boxes or the result is NULL");
    pool->draft.count = 0;
    TSI_TRY(tsi_pool_append(pool, boxes, count, error));
    return tsi_pool_intern_draft(pool, result, error);
}

ts_status ts_shape_add_box(ts_shape_pool *pool, const ts_shape *shape, ts_box box,
                           const ts_shape **result, ts_error *error)
{
    TSI_TRY(start_from(pool, shape, result, error));
    TSI_TRY(tsi_pool_append(pool, &box, 1, error));
    return tsi_pool_intern_draft(pool, result, error);
}

ts_status ts_shape_union(ts_shape_pool *pool, const ts_shape *first, const ts_shape *second,
                         const ts_shape **result, ts_error *error)
{
    if (!second)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the second shape is NULL");
    TSI_TRY(start_from(pool, first, result, error));
    TSI_TRY(tsi_pool_append(pool, second->boxes, second->box_count, error));
    return tsi_pool_intern_draft(pool, result, error);
}

static ts_status shift_bounds(ts_shape_pool *pool, const ts_shape *shape, const double *low,
                              const double *high, const ts_shape **result, ts_error *error)
{
    if (!low)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the amounts are NULL");
    TSI_TRY(start_from(pool, shape, result, error));
    for (int axis = 0; axis < 3; axis++) {
        if (!isfinite(low[axis]) || !isfinite(high[axis]))
            return tsi_fail(error, TS_ERR_ARGUMENT, "the amount on %c is not finite", 'x' + axis);
        for (size_t i = 0; i < pool->draft.count; i++) {
            pool->draft.items[i].min[axis] += low[axis];
            pool->draft.items[i].max[axis] += high[axis];
        }
    }
    return tsi_pool_intern_draft(pool, result, error);
}

ts_status ts_shape_grow(ts_shape_pool *pool, const ts_shape *shape, const double by[6],
                        const ts_shape **result, ts_error *error)
{
    return shift_bounds(pool, shape, by, by ? by + 3 : NULL, result, error);
}

ts_status ts_shape_offset(ts_shape_pool *pool, const ts_shape *shape, const double by[3],
                          const ts_shape **result, ts_error *error)
{
    return shift_bounds(pool, shape, by, by, result, error);
}

static void flip(ts_box *box, uint32_t axis)
{
    double low = box->min[axis];
    box->min[axis] = 1 - box->max[axis];
    box->max[axis] = 1 - low;
}

/* In one step, because 1 - (1 - p) is not always p. */
ts_box tsi_box_turn(ts_box box, uint32_t axis, uint32_t turns)
{
    uint32_t u = (axis + 1) % 3;
    uint32_t v = (axis + 2) % 3;
    ts_box turned = box;
    if (turns % 2) {
        turned.min[u] = box.min[v];
        turned.max[u] = box.max[v];
        turned.min[v] = box.min[u];
        turned.max[v] = box.max[u];
    }
    if (turns == 1 || turns == 2)
        flip(&turned, v);
    if (turns >= 2)
        flip(&turned, u);
    return turned;
}

ts_status ts_shape_turn(ts_shape_pool *pool, const ts_shape *shape, uint32_t axis,
                        int32_t quarter_turns, const ts_shape **result, ts_error *error)
{
    TSI_TRY(check_axis(axis, error));
    TSI_TRY(start_from(pool, shape, result, error));
    for (size_t i = 0; i < pool->draft.count; i++)
        pool->draft.items[i] = tsi_box_turn(shape->boxes[i], axis, (uint32_t)quarter_turns % 4);
    return tsi_pool_intern_draft(pool, result, error);
}

ts_status ts_shape_mirror(ts_shape_pool *pool, const ts_shape *shape, uint32_t axis,
                          const ts_shape **result, ts_error *error)
{
    TSI_TRY(check_axis(axis, error));
    TSI_TRY(start_from(pool, shape, result, error));
    for (size_t i = 0; i < pool->draft.count; i++)
        flip(&pool->draft.items[i], axis);
    return tsi_pool_intern_draft(pool, result, error);
}

ts_status tsi_shape_cut(ts_shape_pool *pool, const ts_shape *shape, ts_box limits,
                        const ts_shape **result, ts_error *error)
{
    TSI_TRY(start_from(pool, shape, result, error));
    /* A box outside the limits is flattened against them, and so dropped. */
    for (size_t i = 0; i < pool->draft.count; i++) {
        ts_box *box = &pool->draft.items[i];
        for (int axis = 0; axis < 3; axis++) {
            box->min[axis] = fmin(fmax(box->min[axis], limits.min[axis]), limits.max[axis]);
            box->max[axis] = fmin(fmax(box->max[axis], limits.min[axis]), limits.max[axis]);
        }
    }
    return tsi_pool_intern_draft(pool, result, error);
}
