/* What a stride knows of the cells around it, and how it clips one axis. Include one faces_*.h
 * first. */
#ifndef TSI_QUERY_MOVE_STRIDE_WAY_H
#define TSI_QUERY_MOVE_STRIDE_WAY_H

#include "query/move/ahead.h"
#include "query/move/window_read.h"

/* Past the game's own world, where a rounding is still far below a fine unit. */
#define STRIDE_FARTHEST 0x1p25

/* A sum with this is rounded to the lattice. */
#define LATTICE_ROUNDER (0x1.8p52 / TSI_LATTICE_UNITS)

/* A reach, and the slab of cells that it is in along each axis. */
typedef struct spot {
    uint64_t reach, x, y, z;
} spot;

typedef struct stride {
    faces body;
    fixed_faces origin;
    spot start, end; /* the end is where the whole motion leads */
    spot stop;       /* where the body does end */
    bool knows_stop; /* not after a step or on coming up to a wall, where a rounding may matter */
    uint64_t cubes, shapes; /* in the columns of the way; a cell with any other boxes has a shape */
    bool passed_no_shape;   /* the body is known to have begun outside them all */
    tsi_window *window;
} stride;

FACE_CALL spot spot_of(uint64_t reach)
{
    return (spot){reach, tsi_cells_along(reach, TSI_X), tsi_cells_along(reach, TSI_Y),
                  tsi_cells_along(reach, TSI_Z)};
}

FACE_CALL uint64_t slab_of(spot at, int axis)
{
    return axis == TSI_X ? at.x : axis == TSI_Y ? at.y : at.z;
}

/* The first spot, but along one axis the second. */
FACE_CALL spot spot_joined(spot at, spot other, int axis)
{
    return (spot){at.reach ^ ((at.reach ^ other.reach) & tsi_axis_lanes(axis)),
                  axis == TSI_X ? other.x : at.x, axis == TSI_Y ? other.y : at.y,
                  axis == TSI_Z ? other.z : at.z};
}

FACE_CALL uint64_t reach_around(uint64_t a, uint64_t b)
{
    return tsi_greater_lanes((tsi_bit_pair){a, a}, (tsi_bit_pair){b, b})[0];
}

/* A box that overlaps this overlaps both, and everything on the way between them. */
FACE_CALL spot spot_shared(spot a, spot b)
{
    return (spot){a.reach ^ b.reach ^ reach_around(a.reach, b.reach), a.x & b.x, a.y & b.y,
                  a.z & b.z};
}

FACE_CALL bool stride_find(const stride *way, faces box, spot *at)
{
    uint64_t reach;
    GIVE_UP_UNLESS(faces_reach(way->origin, faces_fixed(box), &reach));
    *at = spot_of(reach);
    return true;
}

/* Begins to read the cells, for a body that will stay above `low` on each axis. */
FACE_CALL void stride_aim(stride *way, tsi_window *window, const ts_world *world, triple low,
                          bool reads_traits)
{
    way->window = window;
    way->origin = triple_origin(low);
    tsi_window_read_first(window, triple_anchor(low, world, window), reads_traits);
}

/* False if a streamed world lacks cells that the move may touch. */
static __attribute__((noinline)) FACE_TARGET bool
read_rest(tsi_window *window, const ts_world *world, uint64_t cells, bool reads_traits)
{
    tsi_window_read_rest(window, world, cells, reads_traits);
    /* An edge is felt for up to a block below the feet, and room to stand above the head. */
    ts_area near = {tsi_cell_add(window->corner, (ts_cell){0, -2, 0}),
                    tsi_cell_add(window->corner, (ts_cell){3, 4, 3})};
    return !world->streamed || !tsi_world_is_missing(world, near);
}

/* Looks only at some columns, which have been read. */
FACE_CALL void stride_narrow(stride *way, uint64_t columns)
{
    way->cubes = way->window->cubes & columns;
    way->shapes = way->window->shapes & columns;
}

/* No part of the motion may be over a block, or below the tolerance without being 0. */
FACE_CALL bool stride_head(stride *way, triple motion)
{
    uint64_t end;
    GIVE_UP_UNLESS(faces_reach(way->origin, faces_fixed_ahead(way->body, motion), &end));
    way->end = spot_of(end);
    return true;
}

/* Takes in the cells of some columns. */
FACE_CALL bool stride_read(stride *way, const ts_world *world, uint64_t columns, bool reads_traits)
{
    if (TSI_UNLIKELY((columns & way->window->unread) | world->streamed))
        GIVE_UP_UNLESS(read_rest(way->window, world, columns, reads_traits));
    stride_narrow(way, columns);
    return true;
}

FACE_CALL bool stride_start(stride *way, faces body, triple motion)
{
    way->body = body;
    return stride_find(way, body, &way->start) && stride_head(way, motion);
}

/* The cells over and under the body's way. */
FACE_CALL uint64_t stride_columns(const stride *way)
{
    return (way->start.x | way->end.x) & (way->start.z | way->end.z);
}

static __attribute__((noinline, pure)) FACE_TARGET uint64_t boxes_met(const tsi_window *window,
                                                                      uint64_t cells,
                                                                      uint64_t reach)
{
    return tsi_window_boxes_met(window, cells, reach);
}

/* Whether a reach overlaps a shape in `cells`. */
FACE_CALL tsi_answer meets_shape(const stride *way, uint64_t cells, uint64_t reach)
{
    cells &= way->shapes;
    return TSI_UNLIKELY(cells) ? tsi_answer_of(boxes_met(way->window, cells, reach)) : TSI_NO;
}

FACE_CALL bool stride_is_open(const stride *way, spot at)
{
    uint64_t cells = at.x & at.y & at.z;
    return !(cells & way->cubes) && meets_shape(way, cells, at.reach) == TSI_NO;
}

/* The unit of height under a spot's feet, which must be in the window. */
FACE_CALL spot spot_below(spot at)
{
    int64_t unit = tsi_lane_of(at.reach, TSI_Y, 1) + 1;
    at.reach =
        tsi_starting_at(at.reach, TSI_Y, 1, unit) + (UINT64_C(1) << tsi_lane_shift(TSI_Y, 1));
    at.y = tsi_cells_along(at.reach, TSI_Y);
    return at;
}

/* The first unit of the nearest box that stops a body at `at` on its way along an axis. */
FACE_CALL int64_t face_ahead(const stride *way, const tsi_move_rules *rules, spot at, int axis,
                             int side)
{
    uint64_t beside = slab_of(at, (axis + 1) % 3) & slab_of(at, (axis + 2) % 3);
    uint64_t entered = slab_of(way->start, axis), passed = entered | slab_of(way->end, axis);
    int64_t lead = tsi_lane_of(at.reach, axis, side);
    /* A cube does not hold a body that is inside it. */
    bool meets_cube = way->cubes & beside & passed & ~entered;
    int64_t nearest = meets_cube ? (lead | (TSI_LATTICE_UNITS - 1)) + 1 : TSI_NO_FACE;
    /* One ahead hides what is level with it. */
    uint64_t shapes = way->shapes & beside & (meets_cube ? entered : passed);
    if (TSI_LIKELY(!shapes))
        return nearest;

    uint64_t path = tsi_starting_at(spot_joined(at, way->end, axis).reach, axis, side, lead);
    shapes &= tsi_cells_along(path, axis);
    int64_t face = tsi_first_face(boxes_met(way->window, shapes, path), path, axis, side);
    if (face == lead)
        face = rules->contact == TSI_CONTACT_GRID
                   ? tsi_next_full_layer(way->window, shapes, path, axis, side)
                   : TSI_UNSURE_FACE;
    return face < nearest ? face : nearest;
}

/* Sets what one axis is allowed and the face that stops it, and moves `at` there. */
FACE_CALL bool stride_clip(stride *way, const tsi_move_rules *rules, double wanted,
                           double allowed[3], spot *at, int axis, int side, int64_t *face)
{
    *face = wanted == 0 ? TSI_NO_FACE : face_ahead(way, rules, *at, axis, side);
    if (*face == TSI_NO_FACE) {
        allowed[axis] = wanted;
        *at = spot_joined(*at, way->end, axis);
        return true;
    }
    ts_cell corner = way->window->corner;
    int64_t first = axis == TSI_X ? corner.x : axis == TSI_Y ? corner.y : corner.z;
    int64_t start = (side ? first + TSI_WINDOW_CELLS : -first) * TSI_LATTICE_UNITS;
    double plane = (double)(start - *face) / TSI_LATTICE_UNITS;
    double gap = faces_at(way->body, axis, side) - plane;
    GIVE_UP_UNLESS(*face != TSI_UNSURE_FACE);
    if (TSI_LIKELY(gap == 0))
        return true;
    allowed[axis] = copysign(gap, wanted);
    way->knows_stop = axis == TSI_Y;
    return gap > TSI_FINE_UNIT &&
           (!rules->clips_in_cell_space || fabs(plane) >= TSI_EXACT_IN_CELL_SPACE) &&
           stride_find(way, faces_moved(way->body, triple_of(allowed)), at);
}

FACE_CALL double body_height(const stride *way)
{
    return -faces_at(way->body, TSI_Y, 0) - faces_at(way->body, TSI_Y, 1);
}

#endif
