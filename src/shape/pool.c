#include "shape/pool.h"

#include "base/extremes.h"
#include "base/map.h"
#include "shape/steps.h"

#include <math.h>
#include <string.h>

enum { FIRST_SLOT_COUNT = 16 };

static const ts_box no_boxes[1];
static const ts_shape empty_shape = {.boxes = no_boxes};

ts_status ts_shape_pool_create(const ts_context *context, ts_shape_pool **pool, ts_error *error)
{
    if (!context || !pool)
        return tsi_fail(error, TS_ERR_ARGUMENT, "a shape pool needs a context and a result");
    *pool = tsi_alloc(context, 1, sizeof **pool);
    if (!*pool)
        return tsi_fail_memory(error);
    **pool = (ts_shape_pool){.context = context, .arena.context = context};
    return TS_OK;
}

void ts_shape_pool_destroy(ts_shape_pool *pool)
{
    if (!pool)
        return;
    tsi_arena_free(&pool->arena);
    tsi_free(pool->context, (void *)pool->slots);
    TSI_ARRAY_FREE(pool->context, &pool->draft);
    tsi_free(pool->context, pool);
}

ts_status tsi_box_check(const ts_box *box, size_t index, ts_error *error)
{
    for (int axis = 0; axis < 3; axis++) {
        double low = box->min[axis];
        double high = box->max[axis];
        if (low >= -TS_SHAPE_REACH_LIMIT && low <= high && high <= TS_SHAPE_REACH_LIMIT)
            continue;
        if (!isfinite(low) || !isfinite(high))
            return tsi_fail(error, TS_ERR_ARGUMENT, "box %zu is not finite on %c", index,
                            'x' + axis);
        if (low > high)
            return tsi_fail(error, TS_ERR_ARGUMENT, "box %zu is inverted on %c: %g is above %g",
                            index, 'x' + axis, low, high);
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

static void measure(ts_shape *shape, const ts_box *boxes)
{
    ts_box bounds = boxes[0];
    for (const ts_box *box = boxes + 1; box < boxes + shape->box_count; box++)
        for (int axis = 0; axis < 3; axis++) {
            bounds.min[axis] = tsi_lesser(box->min[axis], bounds.min[axis]);
            bounds.max[axis] = tsi_greater(box->max[axis], bounds.max[axis]);
        }
    shape->bounds = bounds;
    shape->is_full_cube = shape->box_count == 1;
    for (int axis = 0; axis < 3; axis++) {
        shape->leaves_cell |= bounds.min[axis] < 0 || bounds.max[axis] > 1;
        shape->is_full_cube &= bounds.min[axis] == 0 && bounds.max[axis] == 1;
    }
}

/* The slot of the shape that has these boxes, or the free one where it belongs. */
static const ts_shape **slot_for(const ts_shape_pool *pool, const ts_box *boxes, size_t count,
                                 uint32_t hash)
{
    for (size_t i = hash;; i++) {
        const ts_shape **slot = &pool->slots[i & (pool->slot_count - 1)];
        if (!*slot || ((*slot)->hash == hash && (*slot)->box_count == count &&
                       memcmp((*slot)->boxes, boxes, count * sizeof *boxes) == 0))
            return slot;
    }
}

static bool add_slots(ts_shape_pool *pool)
{
    const ts_shape **old = pool->slots;
    size_t old_count = pool->slot_count, count = old ? 2 * old_count : FIRST_SLOT_COUNT;
    const ts_shape **slots =
        (const ts_shape **)tsi_alloc_zeroed(pool->context, count, sizeof *slots);
    if (!slots)
        return false;
    pool->slots = slots;
    pool->slot_count = count;
    for (size_t i = 0; old && i < old_count; i++)
        if (old[i])
            *slot_for(pool, old[i]->boxes, old[i]->box_count, old[i]->hash) = old[i];
    tsi_free(pool->context, (void *)old);
    return true;
}

static ts_status add_shape(ts_shape_pool *pool, const ts_box *boxes, size_t count, uint32_t hash,
                           const ts_shape **slot, ts_error *error)
{
    ts_shape *shape = tsi_arena_alloc(&pool->arena, 1, sizeof *shape);
    if (!shape)
        return tsi_fail_memory(error);
    shape->box_count = (uint32_t)count;
    shape->hash = hash;
    shape->boxes =
        count == 1 ? &shape->bounds : tsi_arena_copy(&pool->arena, boxes, count, sizeof *boxes);
    if (!shape->boxes)
        return tsi_fail_memory(error);
    measure(shape, boxes);
    tsi_stepped_boxes stepped;
    TSI_TRY(tsi_steps_read(boxes, count, &stepped)
                ? tsi_steps_build_grid(pool, &stepped, &shape->grid, error)
                : tsi_shape_build_grid(pool, shape, error));
    *slot = shape;
    pool->shape_count++;
    return TS_OK;
}

/* The boxes must be tidy. */
static ts_status intern(ts_shape_pool *pool, const ts_box *boxes, size_t count,
                        const ts_shape **result, ts_error *error)
{
    if (count == 0) {
        *result = &empty_shape;
        return TS_OK;
    }
    if (pool->shape_count >= pool->slot_count / 2 && !add_slots(pool))
        return tsi_fail_memory(error);
    uint32_t hash = (uint32_t)tsi_hash(boxes, count * sizeof *boxes);
    const ts_shape **slot = slot_for(pool, boxes, count, hash);
    if (!*slot)
        TSI_TRY(add_shape(pool, boxes, count, hash, slot, error));
    *result = *slot;
    return TS_OK;
}

ts_status tsi_pool_intern_draft(ts_shape_pool *pool, const ts_shape **result, ts_error *error)
{
    TSI_TRY(tidy_draft(pool, error));
    return intern(pool, pool->draft.items, pool->draft.count, result, error);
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
        measure(shape, shape->boxes);
    return TS_OK;
}

ts_status tsi_shape_merge_boxes(ts_shape_pool *pool, const ts_box *boxes, size_t count,
                                bool y_first, const ts_shape **result, ts_error *error)
{
    tsi_stepped_boxes stepped;
    if (tsi_steps_read(boxes, count, &stepped))
        return tsi_steps_draft_merged(pool, &stepped, y_first)
                   ? intern(pool, pool->draft.items, pool->draft.count, result, error)
                   : tsi_fail_memory(error);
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
    return intern(pool, &shape.bounds, shape.box_count > 0, result, error);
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
