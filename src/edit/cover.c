#include "edit/cover.h"

#include <math.h>

static const double tolerance = 1e-6;

static bool boxes_overlap(const ts_box *a, const ts_box *b)
{
    for (int axis = 0; axis < 3; axis++)
        if (fmin(a->max[axis], b->max[axis]) - fmax(a->min[axis], b->min[axis]) <= tolerance)
            return false;
    return true;
}

/* Cuts away the first box that meets the space, and asks the later ones about each offcut. */
static bool boxes_cover(const ts_box *boxes, size_t count, ts_box space)
{
    size_t first = 0;
    while (first < count && !boxes_overlap(&boxes[first], &space))
        first++;
    if (first == count)
        return false;

    const ts_box *box = &boxes[first++];
    for (int axis = 0; axis < 3; axis++) {
        if (box->min[axis] - space.min[axis] > tolerance) {
            ts_box offcut = space;
            offcut.max[axis] = space.min[axis] = box->min[axis];
            if (!boxes_cover(boxes + first, count - first, offcut))
                return false;
        }
        if (space.max[axis] - box->max[axis] > tolerance) {
            ts_box offcut = space;
            offcut.min[axis] = space.max[axis] = box->max[axis];
            if (!boxes_cover(boxes + first, count - first, offcut))
                return false;
        }
    }
    return true;
}

bool tsi_shape_covers(const ts_shape *shape, ts_box space)
{
    return boxes_cover(ts_shape_boxes(shape), ts_shape_box_count(shape), space);
}
