/* The inside of a pool, and the steps that turn a list of boxes into a shape. */
#ifndef TSI_SHAPE_POOL_H
#define TSI_SHAPE_POOL_H

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "shape/shape.h"

/* The planes of one axis, for the next shape that has the same. */
typedef struct tsi_shared_planes {
    uint64_t steps; /* as in steps.h */
    const double *planes;
} tsi_shared_planes;

enum { TSI_SHARED_PLANES_BITS = 6 };

struct ts_shape_pool {
    const ts_context *context;
    tsi_arena arena;
    const ts_shape **slots; /* a hash table, with NULL where it is free */
    size_t shape_count, slot_count;
    tsi_shared_planes shared_planes[1 << TSI_SHARED_PLANES_BITS];
    /* Scratch, kept so that most shapes need no allocation of their own. */
    TSI_ARRAY(ts_box) draft;
};

ts_status tsi_pool_append(ts_shape_pool *pool, const ts_box *boxes, size_t count, ts_error *error);
/* Checks and interns the boxes in `pool->draft`. */
ts_status tsi_pool_intern_draft(ts_shape_pool *pool, const ts_shape **result, ts_error *error);

/* How many planes lie below `value` by the tolerance or more. */
static inline uint32_t tsi_planes_below(const double *planes, uint32_t count, double value)
{
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = (low + count) / 2;
        if (value - planes[middle] >= TSI_SHAPE_TOLERANCE)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* Fills in the grid of a new shape that has at least one box. */
ts_status tsi_shape_build_grid(ts_shape_pool *pool, ts_shape *shape, ts_error *error);

#endif
