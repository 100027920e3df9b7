/* Sliding a body inside a window. */
#ifndef TSI_QUERY_WINDOW_SLIDE_H
#define TSI_QUERY_WINDOW_SLIDE_H

#include "query/window.h"

/* From this far out, taking a nearby cell from a coordinate does not round. */
#define TSI_EXACT_IN_CELL_SPACE 8

typedef struct tsi_slider {
    const tsi_window *window;
    const tsi_contact *contact;
    const ts_box *gathered;
    ts_box *body;
    tsi_fixed_pair fixed[3]; /* the body's faces */
    tsi_reach now, swept;
} tsi_slider;

/* The reach to the nearest face in the way; INT64_MAX if there is none, and -1 if unsure. */
TSI_INLINE int64_t tsi_nearest_face(const tsi_slider *slider, int axis, int side, int u, int v)
{
    const tsi_window *window = slider->window;
    int64_t lead = slider->now.units[axis][side], end = slider->swept.units[axis][side];
    int64_t fine = side ? slider->fixed[axis][1] : slider->fixed[axis][0];
    int64_t back = TSI_WINDOW_UNITS - lead + ((fine & TSI_FINE_MASK) != 0);
    uint64_t cells = window->solid & tsi_cells_along(&slider->now, u) &
                     tsi_cells_along(&slider->now, v) & tsi_cells_reached(axis, side, end) &
                     tsi_cells_reached(axis, !side, back);
    if (!cells)
        return INT64_MAX;
    if (tsi_grazes(slider->fixed[0]) | tsi_grazes(slider->fixed[1]) | tsi_grazes(slider->fixed[2]))
        return -1;

    /* A cube does not hold a body that is inside it. */
    int64_t face = (lead + TSI_LATTICE_UNITS - 1) & -TSI_LATTICE_UNITS;
    uint64_t cubes = cells & window->cubes & ~tsi_cells_reached(axis, side, face);
    while (cubes && !(cubes & tsi_cells_reached(axis, side, face + 1)))
        face += TSI_LATTICE_UNITS;
    int64_t nearest = cubes ? face : INT64_MAX;
    cells &= ~window->cubes;
    if (!cells)
        return nearest;

    int shift = tsi_lane_shift(axis, side);
    uint64_t lanes = tsi_lanes_along(&slider->now, u) | tsi_lanes_along(&slider->now, v) |
                     (uint64_t)end << shift | (uint64_t)back << tsi_lane_shift(axis, !side);
    uint64_t deepest = tsi_window_deepest(window, cells, lanes, (2 * TSI_LANE_GUARD - 1) << shift);
    face = end - 1 - (int64_t)(deepest >> shift & (TSI_LANE_GUARD - 1));
    face = deepest ? face : INT64_MAX;
    /* A body that is inside a box stops at the grid's next plane, which only the shape knows. */
    if ((deepest & TSI_LATTICE_ROUGH) || face < lead)
        return -1;
    return face < nearest ? face : nearest;
}

/* As tsi_contact_clip, for any distance. `u` and `v` are the other two axes. */
TSI_INLINE double tsi_slider_clip(const tsi_slider *slider, int axis, int u, int v, double distance)
{
    const ts_box *gathered = slider->gathered;
    int side = distance < 0;
    double length = fabs(distance);
    if (length == 0)
        return 0;
    int64_t face = length < TSI_EPSILON ? -1 : tsi_nearest_face(slider, axis, side, u, v);
    if (face == INT64_MAX)
        return distance;
    if (face >= 0) {
        double plane = (double)(slider->window->origin[axis][side] - face) / TSI_LATTICE_UNITS;
        double lead = tsi_faces_of(slider->body, axis)[side], gap = lead - plane;
        bool is_listed = gathered ? plane > tsi_faces_of(gathered, axis)[side] + TSI_FINE_UNIT
                                  : gap == 0 || fabs(lead) >= TSI_EXACT_IN_CELL_SPACE;
        if (is_listed & ((gap == 0) | (gap > TSI_FINE_UNIT)))
            return copysign(tsi_lesser(gap, length), distance);
    }
    return tsi_contact_clip(slider->contact, gathered, slider->body, axis, distance);
}

TSI_INLINE void tsi_slider_shift(tsi_slider *slider, int axis, double distance)
{
    tsi_box_shift(slider->body, axis, distance);
    slider->fixed[axis] = tsi_fix(tsi_faces_of(slider->body, axis));
    tsi_reach_set(&slider->now, slider->window, axis, slider->fixed[axis]);
}

/* A moving side goes a fine unit further, to find a box that the body would just touch. */
TSI_INLINE tsi_fixed_pair tsi_fix_swept(tsi_pair faces, double distance)
{
    tsi_pair motion = {-distance, distance};
    tsi_fixed_pair moves = (tsi_fixed_pair)(motion < 0);
    return tsi_fix(faces + (tsi_pair)((tsi_fixed_pair)motion & moves)) + moves;
}

TSI_INLINE bool tsi_is_tiny(double distance)
{
    return (distance != 0) & (fabs(distance) < TSI_EPSILON);
}

/* Clips y and then x and z in the given order, and moves the body along. False, with nothing
 * changed, if the motion is too long for a window. */
TSI_INLINE bool tsi_window_slide(tsi_window *window, const tsi_contact *contact,
                                 const ts_box *gathered, ts_box *body, const double motion[3],
                                 bool z_first, double allowed[3])
{
    tsi_slider slider;
    slider.window = window;
    slider.contact = contact;
    slider.gathered = gathered;
    slider.body = body;
    tsi_fixed_pair swept[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        slider.fixed[axis] = tsi_fix(tsi_faces_of(body, axis));
        swept[axis] = tsi_fix_swept(tsi_faces_of(body, axis), motion[axis]);
    }
    if (!tsi_window_frame(window, swept, &slider.swept))
        return false;
    slider.now = tsi_reach_of(window, slider.fixed);

    ts_box start = *body;
    allowed[1] = tsi_slider_clip(&slider, TSI_Y, TSI_X, TSI_Z, motion[1]);
    if (allowed[1] != 0)
        tsi_slider_shift(&slider, TSI_Y, allowed[1]);
    bool is_pushed_back = allowed[1] * motion[1] < 0;

    uint64_t ahead = is_pushed_back ? 0
                                    : tsi_cells_along(&slider.now, TSI_Y) &
                                          tsi_cells_along(&slider.swept, TSI_X) &
                                          tsi_cells_along(&slider.swept, TSI_Z);
    if (!is_pushed_back && !(ahead & window->solid) &&
        !(tsi_is_tiny(motion[0]) | tsi_is_tiny(motion[2]))) {
        tsi_box_shift(body, TSI_X, allowed[0] = motion[0]);
        tsi_box_shift(body, TSI_Z, allowed[2] = motion[2]);
        return true;
    }
    int axis = z_first ? TSI_Z : TSI_X;
    for (int turn = 0; turn < 2 && !is_pushed_back; turn++, axis = 2 - axis) {
        allowed[axis] = tsi_slider_clip(&slider, axis, TSI_Y, 2 - axis, motion[axis]);
        tsi_slider_shift(&slider, axis, allowed[axis]);
        is_pushed_back = allowed[axis] * motion[axis] < 0;
    }
    /* A body that was pushed back may have left the window. */
    if (is_pushed_back)
        *body = start;
    return !is_pushed_back;
}

#endif
