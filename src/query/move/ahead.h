/* Finding the nearest box ahead of a body in a window. A path is the reach from the body's leading
 * unit to its last, and a face is a unit counted toward the side that the body moves to. */
#ifndef TSI_QUERY_MOVE_AHEAD_H
#define TSI_QUERY_MOVE_AHEAD_H

#include "query/move/window.h"

/* From this far out, taking a cell of the window from a coordinate does not round. */
#define TSI_EXACT_IN_CELL_SPACE (8 + TSI_WINDOW_CELLS)

enum { TSI_NO_FACE = TSI_LAST_UNIT + 1, TSI_UNSURE_FACE = -1 };

TSI_INLINE int64_t tsi_lane_of(uint64_t reach, int axis, int side)
{
    return (int64_t)(reach >> tsi_lane_shift(axis, side) & TSI_LAST_UNIT);
}

/* The part of a reach from a unit onward. */
TSI_INLINE uint64_t tsi_starting_at(uint64_t reach, int axis, int side, int64_t unit)
{
    int back = tsi_lane_shift(axis, !side);
    return (reach & ~((uint64_t)TSI_LAST_UNIT << back)) | (uint64_t)(TSI_LAST_UNIT - unit) << back;
}

/* The first unit on a path that is within the bounds of the boxes that it met. */
TSI_INLINE int64_t tsi_first_face(uint64_t met, uint64_t path, int axis, int side)
{
    if (met & TSI_LATTICE_ROUGH)
        return TSI_UNSURE_FACE;
    int64_t face = TSI_LAST_UNIT - tsi_lane_of(met, axis, side);
    int64_t start = TSI_LAST_UNIT - tsi_lane_of(path, axis, !side);
    return !met ? TSI_NO_FACE : face > start ? face : start;
}

/* The first unit of the nearest box on a path. It is the path's own first if that is in a box. */
TSI_INLINE int64_t tsi_first_box(const tsi_window *window, uint64_t cells, uint64_t path, int axis,
                                 int side)
{
    return tsi_first_face(tsi_window_boxes_met(window, cells, path), path, axis, side);
}

/* For a body whose leading face is in a box: each shape counts from its next grid plane on. */
int64_t tsi_next_full_layer(const tsi_window *window, uint64_t cells, uint64_t path, int axis,
                            int side);

#endif
