#include "shape/pool.h"

#include <math.h>

static const ts_box no_boxes[1];
static const ts_shape empty_shape = {.boxes = no_boxes};

ts_status ts_shape_pool_create(const ts_context *context, ts_shape_pool **pool, ts_error *error)
{
    if (!context || !pool)
        return tsi_fail(error, TS_ERR_ARGUMENT, "a shape pool needs a context and a result");
    *pool = tsi_alloc(context, 1, sizeof **pool);
    if (!*pool)
        return tsi_fail_memory(error);
    **pool = (ts_shape_pool){
        .context = context, .arena.context = context, .by_boxes.keys.context = context};
    return TS_OK;
}

void ts_shape_pool_destroy(ts_shape_pool *pool)
{
    if (!pool)
        return;
    tsi_arena_free(&pool->arena);
    tsi_map_free(&pool->by_boxes);
    TSI_ARRAY_FREE(pool->context, &pool->shapes);
    TSI_ARRAY_FREE(pool->context, &pool->draft);
    TSI_ARRAY_FREE(pool->context, &pool->pieces);
    tsi_free(pool->context, pool);
}

ts_status tsi_box_check(const ts_box *box, size_t index, ts_error *error)
{
    for (int axis = 0; axis < 3; axis++) {
        double low = box->min[axis];
        double high = box->max[axis];
        if (!isfinite(low) || !isfinite(high))
            return tsi_fail(error, TS_ERR_ARGUMENT, "box %zu is not finite on %c", index,
                            'x' + axis);
        if (low > high)
            return tsi_fail(error, TS_ERR_ARGUMENT, "box %zu is inverted on %c: %g is above %g",
                            index, 'x' + axis, low, high);
        if (low < -TS_SHAPE_REACH_LIMIT || high > TS_SHAPE_REACH_LIMIT)
            return tsi_fail(error, TS_ERR_ARGUMENT,
                            "box %zu reaches more than %d blocks from its cell on %c", index,
                            TS_SHAPE_REACH_LIMIT, 'x' + axis);
    }
    return TS_OK;
}

/* Drops thin boxes and turns -0 into 0, so that equal lists have equal bytes. */
static ts_status tidy_draft(ts_shape_pool *pool, ts_error *error)
{
    size_t kept = 0;
    for (size_t i = 0; i < pool->draft.count; i++) {
        ts_box box = pool->draft.items[i];
        TSI_TRY(tsi_box_check(&box, i, error));
        bool thin = false;
        for (int axis = 0; axis < 3; axis++) {
            box.min[axis] += 0.0;
            box.max[axis] += 0.0;
            thin |= box.max[axis] - box.min[axis] < TSI_SHAPE_TOLERANCE;
        }
        if (!thin)
            pool->draft.items[kept++] = box;
    }
    pool->draft.count = kept;
    return TS_OK;
}

static void measure(ts_shape *shape)
{
    shape->bounds = shape->boxes[0];
    shape->is_full_cube = shape->box_count == 1;
    for (int axis = 0; axis < 3; axis++) {
        double *low = &shape->bounds.min[axis];
        double *high = &shape->bounds.max[axis];
        for (uint32_t i = 1; i < shape->box_count; i++) {
            const ts_box *box = &shape->boxes[i];
            *low = box->min[axis] < *low ? box->min[axis] : *low;
            *high = box->max[axis] > *high ? box->max[axis] : *high;
        }
        shape->leaves_cell |= *low < 0 || *high > 1;
        shape->is_full_cube &= *low == 0 && *high == 1;
    }
}

static ts_status add_draft(ts_shape_pool *pool, const ts_shape **result, ts_error *error)
{
    size_t count = pool->draft.count;
    ts_shape *shape = tsi_arena_alloc(&pool->arena, 1, sizeof *shape);
    const ts_box *boxes = tsi_arena_copy(&pool->arena, pool->draft.items, count, sizeof *boxes);
    if (!shape || !boxes || !TSI_RESERVE(pool->context, &pool->shapes, 1))
        return tsi_fail_memory(error);
    *shape = (ts_shape){.boxes = boxes, .box_count = (uint32_t)count};
    measure(shape);
    TSI_TRY(tsi_shape_build_grid(pool, shape, error));
    TSI_TRY(tsi_shape_build_outline(pool, shape, error));
    if (!tsi_map_put(&pool->by_boxes, boxes, count * sizeof *boxes, (uint32_t)pool->shapes.count))
        return tsi_fail_memory(error);
    pool->shapes.items[pool->shapes.count++] = shape;
    *result = shape;
    return TS_OK;
}

ts_status tsi_pool_intern_draft(ts_shape_pool *pool, const ts_shape **result, ts_error *error)
{
    TSI_TRY(tidy_draft(pool, error));
    uint32_t index;
    if (pool->draft.count == 0)
        *result = &empty_shape;
    else if (tsi_map_find(&pool->by_boxes, pool->draft.items, pool->draft.count * sizeof(ts_box),
                          &index))
        *result = pool->shapes.items[index];
    else
        return add_draft(pool, result, error);
    return TS_OK;
}

/* A shape of the tidied boxes that has only its bounds, and lasts until the draft changes. */
static ts_status sketch(ts_shape_pool *pool, const ts_box *boxes, size_t count, ts_shape *shape,
                        ts_error *error)
{
    pool->draft.count = 0;
    TSI_TRY(tsi_pool_append(pool, boxes, count, error));
    TSI_TRY(tidy_draft(pool, error));
    *shape = (ts_shape){.boxes = pool->draft.items, .box_count = (uint32_t)pool->draft.count};
    if (shape->box_count > 0)
        measure(shape);
    return TS_OK;
}

ts_status tsi_shape_merge_boxes(ts_shape_pool *pool, const ts_box *boxes, size_t count,
                                bool y_first, const ts_shape **result, ts_error *error)
{
    ts_shape shape;
    TSI_TRY(sketch(pool, boxes, count, &shape, error));
    if (shape.box_count <= 1)
        return tsi_pool_intern_draft(pool, result, error);
    TSI_TRY(tsi_shape_build_grid(pool, &shape, error));
    return tsi_shape_merge(pool, &shape, y_first, result, error);
}

ts_status tsi_shape_around_boxes(ts_shape_pool *pool, const ts_box *boxes, size_t count,
                                 const ts_shape **result, ts_error *error)
{
    ts_shape shape;
    TSI_TRY(sketch(pool, boxes, count, &shape, error));
    return ts_shape_from_boxes(pool, &shape.bounds, 1, result, error);
}

size_t ts_shape_box_count(const ts_shape *shape)
{
    return shape ? shape->box_count : 0;
}

const ts_box *ts_shape_boxes(const ts_shape *shape)
{
    return shape ? shape->boxes : no_boxes;
}

ts_box ts_shape_bounds(const ts_shape *shape)
{
    return shape ? shape->bounds : empty_shape.bounds;
}

bool ts_shape_is_full_cube(const ts_shape *shape)
{
    return shape && shape->is_full_cube;
}
