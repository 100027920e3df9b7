/* Turning a shape by a rotation index. */
#include "base/context.h"
#include "base/error.h"
#include "blocks/rotation.h"

#include <math.h>

/* A box at 45 degrees is cut into about this many strips along x. Their ends snap to a grid, which
 * keeps the number of distinct planes in the shape small. */
enum { STRIPS = 6, STRIP_LIMIT = 2 * STRIPS };
#define NARROWEST_STRIP 0.25
#define SNAP 64.0

static ts_box turned_bounds(const double m[9], ts_box box)
{
    ts_box turned;
    for (int row = 0; row < 3; row++) {
        const double *factors = &m[3 * row];
        /* Summing the constant first keeps an axis that is not flipped exactly as it was. */
        double low = 0.5 - 0.5 * (factors[0] + factors[1] + factors[2]), high = low;
        for (int axis = 0; axis < 3; axis++) {
            low += factors[axis] * (factors[axis] < 0 ? box.max[axis] : box.min[axis]);
            high += factors[axis] * (factors[axis] < 0 ? box.min[axis] : box.max[axis]);
        }
        turned.min[row] = low;
        turned.max[row] = high;
    }
    return turned;
}

static double distance_to_range(double value, double low, double high)
{
    return fmax(0, fmax(low - value, value - high));
}

/* Writes at most STRIP_LIMIT boxes that cover a box at 45 degrees, and returns how many. */
static size_t cover_diagonal(const double m[9], ts_box box, ts_box *strips)
{
    ts_box bounds = turned_bounds(m, box);
    /* Seen from above its sides have slope 1, and fall away from the corners of most and least z.
     */
    double top_x = 0.5;
    for (int axis = 0; axis < 3; axis += 2)
        top_x += m[axis] * ((m[6 + axis] > 0 ? box.max[axis] : box.min[axis]) - 0.5);
    double bottom_x = bounds.min[0] + bounds.max[0] - top_x;

    double width =
        NARROWEST_STRIP * ceil((bounds.max[0] - bounds.min[0]) / STRIPS / NARROWEST_STRIP);
    double first = floor(bounds.min[0] / width);
    size_t count = 0;
    for (; count < STRIP_LIMIT && (first + (double)count) * width < bounds.max[0]; count++) {
        double low = fmax((first + (double)count) * width, floor(bounds.min[0] * SNAP) / SNAP);
        double high = fmin((first + (double)count + 1) * width, ceil(bounds.max[0] * SNAP) / SNAP);
        double near = bounds.min[2] + distance_to_range(bottom_x, low, high);
        double far = bounds.max[2] - distance_to_range(top_x, low, high);
        strips[count] = (ts_box){{low, bounds.min[1], floor(near * SNAP) / SNAP},
                                 {high, bounds.max[1], ceil(far * SNAP) / SNAP}};
    }
    return count;
}

ts_status tsi_rotation_shape(const ts_context *context, ts_shape_pool *pool, const ts_shape *shape,
                             uint32_t rotation, const ts_shape **result, ts_error *error)
{
    double m[9];
    ts_rotation_matrix(rotation, m);
    bool diagonal = tsi_rotation_is_diagonal(rotation);
    size_t count = ts_shape_box_count(shape), made = 0;
    ts_box *turned = tsi_alloc(context, count + 1, sizeof(ts_box) * (diagonal ? STRIP_LIMIT : 1));
    if (!turned)
        return tsi_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        if (diagonal)
            made += cover_diagonal(m, ts_shape_boxes(shape)[i], turned + made);
        else
            turned[made++] = turned_bounds(m, ts_shape_boxes(shape)[i]);
    }
    ts_status status = ts_shape_from_boxes(pool, turned, made, result, error);
    tsi_free(context, turned);
    return status;
}
