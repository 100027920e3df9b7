#include "query/move/slide.h"

#include "query/move/ahead.h"

static bool goes_by_cell(const tsi_slide *slide)
{
    const double *motion = slide->motion;
    return slide->contact->rules->clips_in_cell_space && !slide->gathered &&
           (motion[0] != 0) + (motion[1] != 0) + (motion[2] != 0) == 1;
}

/* The axes that are still to come must be allowed 0. */
static __attribute__((noinline)) double clip_plainly(const tsi_slide *slide, int axis)
{
    const double *motion = slide->motion, *allowed = slide->allowed;
    if (motion[axis] == 0)
        return 0;
    ts_box body = tsi_box_moved(slide->body, allowed[0], allowed[1], allowed[2]);
    ts_box swept = tsi_box_swept(slide->body, motion[0], motion[1], motion[2]);
    const ts_box *gathered = slide->gathered ? slide->gathered : &swept;
    return tsi_contact_clip(slide->contact, goes_by_cell(slide) ? NULL : gathered, &body, axis,
                            motion[axis]);
}

void tsi_slide_plainly(const tsi_slide *slide)
{
    int second = tsi_second_axis(slide->contact->rules, slide->motion);
    double *allowed = slide->allowed;
    allowed[0] = allowed[1] = allowed[2] = 0;
    allowed[TSI_Y] = clip_plainly(slide, TSI_Y);
    allowed[second] = clip_plainly(slide, second);
    allowed[2 - second] = clip_plainly(slide, 2 - second);
}

typedef struct slider {
    const tsi_slide *slide;
    const tsi_window *window;
    uint64_t now, swept; /* reaches */
    uint64_t cells[3];   /* the slabs of cells that the body is in, along each axis */
    bool grazes;         /* the body does, or did earlier in the slide */
} slider;

/* The first unit of the nearest box in the way. */
TSI_INLINE int64_t nearest_face(const slider *body, int axis, int side)
{
    const tsi_window *window = body->window;
    uint64_t front = (uint64_t)TSI_LAST_UNIT << tsi_lane_shift(axis, side);
    int64_t lead = tsi_lane_of(body->now, axis, side), end = tsi_lane_of(body->swept, axis, side);
    uint64_t path = tsi_starting_at((body->now & ~front) | (body->swept & front), axis, side, lead);
    uint64_t beside = axis == TSI_Y ? body->cells[TSI_X] & body->cells[TSI_Z]
                                    : body->cells[TSI_Y] & body->cells[2 - axis];
    uint64_t cells = (window->cubes | window->shapes) & beside & tsi_cells_along(path, axis);
    if (!cells)
        return TSI_NO_FACE;

    /* A cube does not hold a body that is inside it, and one ahead hides what is level with it. */
    uint64_t entered = body->cells[axis];
    bool meets_cube = cells & window->cubes & ~entered;
    int64_t next_cell = (lead | (TSI_LATTICE_UNITS - 1)) + 1;
    if (body->grazes | (end >= next_cell + TSI_LATTICE_UNITS))
        return TSI_UNSURE_FACE;
    int64_t nearest = meets_cube ? next_cell : TSI_NO_FACE;
    cells &= window->shapes & (entered | ((uint64_t)meets_cube - 1));
    if (!cells)
        return nearest;

    int64_t face = tsi_first_box(window, cells, path, axis, side);
    if (face == lead)
        face = body->slide->contact->rules->contact == TSI_CONTACT_GRID
                   ? tsi_next_full_layer(window, cells, path, axis, side)
                   : TSI_UNSURE_FACE;
    return face < nearest ? face : nearest;
}

/* Whether the game is sure to have gathered a box that lies `gap` ahead, on `plane`. */
TSI_INLINE bool is_gathered(const tsi_slide *slide, int axis, int side, double plane, double gap)
{
    if (slide->gathered)
        return plane >
               (side ? slide->gathered->min[axis] : -slide->gathered->max[axis]) + TSI_FINE_UNIT;
    return gap + TSI_FINE_UNIT < fabs(slide->motion[axis]) &&
           (gap == 0 || fabs(plane) >= TSI_EXACT_IN_CELL_SPACE || !goes_by_cell(slide));
}

/* Sets what the axis is allowed. False if the body is pushed back, perhaps out of the window. */
TSI_INLINE bool clip(const slider *body, int axis, int side)
{
    const tsi_slide *slide = body->slide;
    double distance = slide->motion[axis], length = fabs(distance);
    if (length >= TSI_EPSILON) {
        int64_t face = nearest_face(body, axis, side);
        if (face == TSI_NO_FACE) {
            slide->allowed[axis] = distance;
            return true;
        }
        const uint64_t *origin = (const uint64_t *)&body->window->origin[axis];
        int64_t start = (int64_t)(origin[side] - (TSI_FIXED_ZERO - 1)) >> TSI_FINE_BITS;
        double plane = (double)(start - face) / TSI_LATTICE_UNITS;
        double gap = (side ? slide->body->min[axis] : -slide->body->max[axis]) - plane;
        if (face != TSI_UNSURE_FACE && (gap == 0 || gap > TSI_FINE_UNIT) &&
            is_gathered(slide, axis, side, plane, gap)) {
            slide->allowed[axis] = copysign(tsi_lesser(gap, length), distance);
            return true;
        }
    } else if (length == 0) {
        return true;
    }
    slide->allowed[axis] = clip_plainly(slide, axis);
    return slide->allowed[axis] * distance >= 0;
}

TSI_INLINE void advance(slider *body, int axis)
{
    double distance = body->slide->allowed[axis];
    tsi_pair faces = tsi_faces_of(body->slide->body, axis) + (tsi_pair){-distance, distance};
    tsi_bit_pair placed = body->window->origin[axis] - tsi_fix(faces);
    body->grazes |= tsi_any_sign(tsi_graze_signs(placed));
    body->now = (body->now & ~tsi_axis_lanes(axis)) | tsi_join_sides(placed >> TSI_FINE_BITS)
                                                          << axis * TSI_AXIS_BITS;
    body->cells[axis] = tsi_cells_along(body->now, axis);
}

/* A moving side goes a fine unit further, to find a box that the body would just touch. */
TSI_INLINE tsi_bit_pair fix_swept(const tsi_slide *slide, int axis)
{
    tsi_pair motion = {-slide->motion[axis], slide->motion[axis]};
    tsi_bit_pair moves = (tsi_bit_pair)(motion < 0);
    return tsi_fix(tsi_faces_of(slide->body, axis) + (tsi_pair)((tsi_bit_pair)motion & moves)) +
           moves;
}

TSI_INLINE bool cross(slider *body)
{
    const double *motion = body->slide->motion;
    for (int first = tsi_second_axis(body->slide->contact->rules, motion), axis = first;;
         axis = 2 - axis) {
        if (!clip(body, axis, motion[axis] < 0))
            return false;
        if (axis != first)
            return true;
        advance(body, axis);
    }
}

TSI_INLINE bool has_tiny_part(const double motion[3])
{
    double x = fabs(motion[0]), z = fabs(motion[2]);
    return tsi_lesser(x, z) < TSI_EPSILON &&
           ((x != 0 && x < TSI_EPSILON) || (z != 0 && z < TSI_EPSILON));
}

TSI_INLINE bool try_window(const tsi_slide *slide, tsi_window *window)
{
    tsi_fixed_box swept = {fix_swept(slide, TSI_X), fix_swept(slide, TSI_Y),
                           fix_swept(slide, TSI_Z)};
    if (!tsi_window_frame(window, &swept))
        return false;
    tsi_fixed_box start = tsi_window_place(window, tsi_fix_box(slide->body));
    uint64_t now = tsi_reach_of(start);
    slider body = {
        slide,
        window,
        now,
        tsi_reach_of(swept),
        {tsi_cells_along(now, TSI_X), tsi_cells_along(now, TSI_Y), tsi_cells_along(now, TSI_Z)},
        tsi_grazes(start)};
    double *allowed = slide->allowed;
    allowed[0] = allowed[1] = allowed[2] = 0;
    if (!(slide->motion[1] < 0 ? clip(&body, TSI_Y, 1) : clip(&body, TSI_Y, 0)))
        return false;
    if (allowed[1] != 0)
        advance(&body, TSI_Y);

    uint64_t level = (body.now & tsi_axis_lanes(TSI_Y)) | (body.swept & ~tsi_axis_lanes(TSI_Y));
    uint64_t ahead =
        body.cells[TSI_Y] & tsi_cells_along(body.swept, TSI_X) & tsi_cells_along(body.swept, TSI_Z);
    if (!body.grazes)
        ahead &= ~(window->cubes & body.cells[TSI_X] & body.cells[TSI_Z]);
    if (!tsi_window_is_open(window, ahead, level) || has_tiny_part(slide->motion))
        return cross(&body);
    allowed[0] = slide->motion[0];
    allowed[2] = slide->motion[2];
    return true;
}

void tsi_slide_in_window(const tsi_slide *slide, tsi_window *window)
{
    if (!try_window(slide, window))
        tsi_slide_plainly(slide);
}
