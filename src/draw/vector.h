/* Points, directions and boxes in space. */
#ifndef TSI_DRAW_VECTOR_H
#define TSI_DRAW_VECTOR_H

#include "base/cells.h"
#include "base/extremes.h"
#include "trueshape/ray.h"

#include <math.h>

#define TSI_NO_BOX ((ts_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

typedef struct tsi_vector {
    double at[3];
} tsi_vector;

static inline tsi_vector tsi_vector_of(const double numbers[3])
{
    return (tsi_vector){{numbers[0], numbers[1], numbers[2]}};
}

static inline tsi_vector tsi_cell_corner(ts_cell cell)
{
    return (tsi_vector){{cell.x, cell.y, cell.z}};
}

/* start + step * times */
static inline tsi_vector tsi_along(tsi_vector start, tsi_vector step, double times)
{
    return (tsi_vector){{start.at[0] + step.at[0] * times, start.at[1] + step.at[1] * times,
                         start.at[2] + step.at[2] * times}};
}

static inline tsi_vector tsi_between(tsi_vector from, tsi_vector to)
{
    return tsi_along(to, from, -1);
}

static inline double tsi_dot(tsi_vector a, tsi_vector b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline tsi_vector tsi_unit(tsi_vector vector)
{
    return tsi_along((tsi_vector){{0}}, vector, 1 / sqrt(tsi_dot(vector, vector)));
}

static inline ts_ray tsi_ray_between(tsi_vector from, tsi_vector to)
{
    return (ts_ray){{from.at[0], from.at[1], from.at[2]}, {to.at[0], to.at[1], to.at[2]}};
}

static inline double tsi_clamp(double value, double low, double high)
{
    return tsi_lesser(tsi_greater(value, low), high);
}

static inline ts_box tsi_area_box(ts_area area)
{
    return (ts_box){{area.min.x, area.min.y, area.min.z},
                    {area.max.x + 1.0, area.max.y + 1.0, area.max.z + 1.0}};
}

/* A shape's box where it stands. */
static inline ts_box tsi_box_placed(ts_box box, const double shift[3], ts_cell cell)
{
    tsi_vector corner = tsi_cell_corner(cell);
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = box.min[axis] + shift[axis] + corner.at[axis];
        box.max[axis] = box.max[axis] + shift[axis] + corner.at[axis];
    }
    return box;
}

static inline ts_box tsi_box_around(ts_box a, ts_box b)
{
    for (int axis = 0; axis < 3; axis++) {
        a.min[axis] = tsi_lesser(a.min[axis], b.min[axis]);
        a.max[axis] = tsi_greater(a.max[axis], b.max[axis]);
    }
    return a;
}

static inline bool tsi_box_exists(ts_box box)
{
    return box.min[0] <= box.max[0] && box.min[1] <= box.max[1] && box.min[2] <= box.max[2];
}

/* The distances along a line between which it is inside a box. It misses if enter > leave. */
typedef struct tsi_passage {
    double enter, leave;
    int leave_axis;
} tsi_passage;

static inline tsi_passage tsi_pass_through(const ts_box *box, tsi_vector start, tsi_vector way)
{
    tsi_passage passage = {0, INFINITY, 0};
    for (int axis = 0; axis < 3; axis++) {
        double low = box->min[axis] - start.at[axis], high = box->max[axis] - start.at[axis];
        if (way.at[axis] == 0) {
            passage.enter = low > 0 || high < 0 ? INFINITY : passage.enter;
            continue;
        }
        double rate = 1 / way.at[axis], leave = (rate > 0 ? high : low) * rate;
        passage.enter = tsi_greater(passage.enter, (rate > 0 ? low : high) * rate);
        if (leave < passage.leave) {
            passage.leave = leave;
            passage.leave_axis = axis;
        }
    }
    return passage;
}

#endif
