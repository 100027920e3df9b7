/* Arithmetic on boxes in world coordinates, in the order in which the game does it. */
#ifndef TSI_QUERY_MOVE_BOXES_H
#define TSI_QUERY_MOVE_BOXES_H

#include "base/cells.h"
#include "base/extremes.h"
#include "base/pair.h"
#include "shape/shape.h"

#include <math.h>

/* The game's tolerance from 1.13 on. */
#define TSI_EPSILON 1e-7

/* Before a loop over the axes, so that its arrays can live in registers. */
#define TSI_UNROLLED _Pragma("GCC unroll 3")
/* gcc's own 90% would, after a few dozen tests, make it lay out the usual path as a rare one. */
#define TSI_LIKELY(condition) __builtin_expect_with_probability(!!(condition), 1, 0.995)
#define TSI_UNLIKELY(condition) __builtin_expect_with_probability(!!(condition), 0, 0.995)

/* Compilers take very long to instrument a whole tick as one function. */
#ifdef TSI_SANITIZED
#define TSI_INLINE static inline
#define TSI_FLATTEN
#else
#define TSI_INLINE static inline __attribute__((always_inline))
#define TSI_FLATTEN __attribute__((flatten))
#endif

#define GIVE_UP_UNLESS(condition)                                                                  \
    do {                                                                                           \
        if (TSI_UNLIKELY(!(condition)))                                                            \
            return false;                                                                          \
    } while (0)

enum { TSI_X = 0, TSI_Y = 1, TSI_Z = 2 };

TSI_INLINE double tsi_pair_square(tsi_pair v)
{
    v *= v;
    return v[0] + v[1];
}

TSI_INLINE double tsi_level_square(const double v[3])
{
    return v[0] * v[0] + v[2] * v[2];
}

TSI_INLINE double tsi_square(const double v[3])
{
    return v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
}

TSI_INLINE ts_box tsi_body_at(const double feet[3], float width, float height)
{
    double half = width / 2;
    return (ts_box){{feet[0] - half, feet[1], feet[2] - half},
                    {feet[0] + half, feet[1] + height, feet[2] + half}};
}

TSI_INLINE void tsi_box_shift(ts_box *box, int axis, double by)
{
    box->min[axis] += by;
    box->max[axis] += by;
}

/* All that a box passes over on its way. */
TSI_INLINE ts_box tsi_box_swept(const ts_box *box, double x, double y, double z)
{
    return (ts_box){{box->min[0] + tsi_lesser(x, 0), box->min[1] + tsi_lesser(y, 0),
                     box->min[2] + tsi_lesser(z, 0)},
                    {box->max[0] + tsi_greater(x, 0), box->max[1] + tsi_greater(y, 0),
                     box->max[2] + tsi_greater(z, 0)}};
}

TSI_INLINE ts_box tsi_box_swept_along(const ts_box *box, int axis, double distance)
{
    ts_box swept = *box;
    swept.min[axis] += tsi_lesser(distance, 0);
    swept.max[axis] += tsi_greater(distance, 0);
    return swept;
}

/* A negative margin shrinks the box. */
TSI_INLINE ts_box tsi_box_grown(const ts_box *box, double margin)
{
    return (ts_box){{box->min[0] - margin, box->min[1] - margin, box->min[2] - margin},
                    {box->max[0] + margin, box->max[1] + margin, box->max[2] + margin}};
}

TSI_INLINE bool tsi_spans_overlap(const ts_box *a, const ts_box *b, int axis)
{
    return a->min[axis] < b->max[axis] && a->max[axis] > b->min[axis];
}

/* Boxes that only touch do not. */
TSI_INLINE bool tsi_boxes_overlap(const ts_box *a, const ts_box *b)
{
    return tsi_spans_overlap(a, b, 0) && tsi_spans_overlap(a, b, 1) && tsi_spans_overlap(a, b, 2);
}

/* Negative if there is a gap. */
TSI_INLINE double tsi_shared_span(const ts_box *a, const ts_box *b, int axis)
{
    return tsi_lesser(a->max[axis], b->max[axis]) - tsi_greater(a->min[axis], b->min[axis]);
}

TSI_INLINE bool tsi_boxes_overlap_deeply(const ts_box *a, const ts_box *b)
{
    return tsi_shared_span(a, b, 0) > TSI_EPSILON && tsi_shared_span(a, b, 1) > TSI_EPSILON &&
           tsi_shared_span(a, b, 2) > TSI_EPSILON;
}

/* The cells that a box is in, without those that it only touches; but never none. */
TSI_INLINE ts_area tsi_box_cells(const ts_box *box)
{
    ts_cell first = tsi_cell_of(box->min);
    return (ts_area){first,
                     {tsi_max_i32(tsi_ceil(box->max[0]) - 1, first.x),
                      tsi_max_i32(tsi_ceil(box->max[1]) - 1, first.y),
                      tsi_max_i32(tsi_ceil(box->max[2]) - 1, first.z)}};
}

#endif
