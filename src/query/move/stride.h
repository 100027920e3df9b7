/* The usual move in a straight line of code: at most a block on each axis, with no step up and no
 * edge to keep off. It reads the cells once and works on bit masks. Whenever a call returns false,
 * nothing has been decided, and the mover must do the move from the start.
 *
 * No face may be barely past a plane of the lattice, or end just on one. That leaves the game's
 * tolerances no part, so every era slides alike. Include one faces_*.h first. */
#ifndef TSI_QUERY_MOVE_STRIDE_H
#define TSI_QUERY_MOVE_STRIDE_H

#include "query/move/ahead.h"
#include "query/move/mover.h"
#include "query/move/window_read.h"

/* Past the game's own world, where a rounding is still far below a fine unit. */
#define STRIDE_FARTHEST 0x1p25

#define GIVE_UP_UNLESS(condition)                                                                  \
    do {                                                                                           \
        if (TSI_UNLIKELY(!(condition)))                                                            \
            return false;                                                                          \
    } while (0)

/* A reach, and the slab of cells that it is in along each axis. */
typedef struct spot {
    uint64_t reach, x, y, z;
} spot;

typedef struct stride {
    faces body;
    fixed_faces origin;
    spot start, end;        /* the end is where the whole motion leads */
    uint64_t unread;        /* the cells outside the first section */
    uint64_t columns;       /* the cells over and under the body's way; no others are known */
    uint64_t cubes, shapes; /* among those; a cell with any other boxes has a shape */
    bool passed_no_shape;   /* the body is known to have begun outside them all */
    tsi_window *window;
} stride;

FACE_CALL faces faces_of_body(faces feet, float width, float height)
{
    return faces_sum(
        feet, faces_of_box(&(ts_box){{-width / 2, 0, -width / 2}, {width / 2, height, width / 2}}));
}

FACE_CALL spot spot_of(uint64_t reach)
{
    return (spot){reach, cells_along(reach, TSI_X), cells_along(reach, TSI_Y),
                  cells_along(reach, TSI_Z)};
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
    uint64_t a_is_further = ((a | TSI_LANE_GUARDS) - b) & TSI_LANE_GUARDS;
    return b ^ ((a ^ b) & (a_is_further - (a_is_further >> (TSI_LANE_BITS - 1))));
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
FACE_CALL void stride_aim(stride *way, tsi_window *window, const ts_world *world, faces low,
                          bool reads_traits)
{
    ts_cell corner;
    way->window = window;
    way->origin = faces_frame(low, &corner);
    way->unread = tsi_window_read_first(window, world, corner, reads_traits);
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

FACE_CALL bool stride_start(stride *way, const ts_world *world, faces body, faces motion,
                            bool reads_traits)
{
    uint64_t end;
    way->body = body;
    GIVE_UP_UNLESS(faces_at_most(motion, 1) && !faces_have_tiny(motion));
    GIVE_UP_UNLESS(stride_find(way, body, &way->start));
    GIVE_UP_UNLESS(faces_reach(way->origin, faces_fixed_ahead(body, motion), &end));
    way->end = spot_of(end);
    way->columns = (way->start.x | way->end.x) & (way->start.z | way->end.z);
    if (TSI_UNLIKELY((way->columns & way->unread) | world->streamed))
        GIVE_UP_UNLESS(read_rest(way->window, world, way->columns & way->unread, reads_traits));
    way->cubes = way->window->cubes & way->columns;
    way->shapes = way->window->solid & way->columns & ~way->cubes;
    return true;
}

/* TSI_LANE_GUARD if a reach overlaps a shape in `cells`, 0 if not, and more if that is unsure. */
FACE_CALL uint64_t shapes_met(const stride *way, uint64_t cells, uint64_t reach)
{
    cells &= way->shapes;
    return TSI_UNLIKELY(cells) ? deepest_shape(way->window, cells, reach, TSI_LANE_GUARD) : 0;
}

FACE_CALL bool stride_is_open(const stride *way, spot at)
{
    uint64_t cells = at.x & at.y & at.z;
    return !(cells & way->cubes) && !shapes_met(way, cells, at.reach);
}

/* The unit of height under a spot's feet, which must be in the window. */
FACE_CALL spot spot_below(spot at)
{
    int64_t unit = tsi_lane_of(at.reach, TSI_Y, 1) + 1;
    at.reach =
        tsi_starting_at(at.reach, TSI_Y, 1, unit) + (UINT64_C(1) << tsi_lane_shift(TSI_Y, 1));
    at.y = cells_along(at.reach, TSI_Y);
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
    shapes &= cells_along(path, axis);
    int64_t face = tsi_deepest_face(
        deepest_shape(way->window, shapes, path, tsi_depth_bits(axis, side)), path, axis, side);
    if (face == lead)
        face = rules->contact == TSI_CONTACT_GRID
                   ? tsi_next_full_layer(way->window, shapes, path, axis, side)
                   : TSI_UNSURE_FACE;
    return face < nearest ? face : nearest;
}

/* Sets what one axis is allowed and the face that stops it, and moves `at` there. */
FACE_CALL bool stride_clip(const stride *way, tsi_mover *mover, spot *at, int axis, int side,
                           int64_t *face)
{
    const tsi_move_rules *rules = mover->contact.rules;
    double wanted = mover->wanted[axis];
    *face = wanted == 0 ? TSI_NO_FACE : face_ahead(way, rules, *at, axis, side);
    if (*face == TSI_NO_FACE) {
        mover->allowed[axis] = wanted;
        *at = spot_joined(*at, way->end, axis);
        return true;
    }
    ts_cell corner = way->window->corner;
    int64_t first = axis == TSI_X ? corner.x : axis == TSI_Y ? corner.y : corner.z;
    int64_t start = (side ? first + TSI_WINDOW_CELLS : -first) * TSI_LATTICE_UNITS;
    double plane = (double)(start - *face) / TSI_LATTICE_UNITS;
    double gap = (side ? mover->body.min[axis] : -mover->body.max[axis]) - plane;
    GIVE_UP_UNLESS(*face != TSI_UNSURE_FACE);
    if (TSI_LIKELY(gap == 0))
        return true;
    mover->allowed[axis] = copysign(gap, wanted);
    return gap > TSI_FINE_UNIT &&
           (!rules->clips_in_cell_space || fabs(plane) >= TSI_EXACT_IN_CELL_SPACE) &&
           stride_find(way, faces_sum(way->body, faces_of_point(mover->allowed)), at);
}

/* Whether a sneaking body that rests on the ground has some under it wherever it may go. */
FACE_CALL bool keeps_ground(const stride *way, const tsi_mover *mover)
{
    /* Every era then feels the unit under the feet, among others. */
    if (!(mover->wanted[1] < 0 && mover->allowed[1] == 0 && mover->step >= 0.5F &&
          mover->step <= 1 && mover->body.max[1] - mover->body.min[1] > 1.1))
        return false;
    spot under = spot_below(spot_shared(way->start, spot_joined(way->end, way->start, TSI_Y)));
    uint64_t cells = under.x & under.y & under.z;
    return (cells & way->cubes) || shapes_met(way, cells, under.reach) == TSI_LANE_GUARD;
}

/* The spot, cut down to the heights that the body covers at every stage of any step. `level` is
 * where it crossed without one. */
FACE_CALL bool find_step_core(const stride *way, const tsi_mover *mover, spot level, spot *core)
{
    const int top = tsi_lane_shift(TSI_Y, 0), bottom = tsi_lane_shift(TSI_Y, 1);
    int64_t rise = (int64_t)(mover->step * TSI_LATTICE_UNITS) + 2;
    int64_t head = tsi_lane_of(way->start.reach, TSI_Y, 0);
    int64_t feet = tsi_lane_of(way->start.reach, TSI_Y, 1);
    int64_t level_head = tsi_lane_of(level.reach, TSI_Y, 0);
    int64_t core_head = (head < level_head ? head : level_head) - 1, core_feet = feet - rise - 1;
    if (head + rise > TSI_LAST_UNIT || core_head + core_feet < TSI_LAST_UNIT)
        return false;
    uint64_t sides = level.reach & ~tsi_axis_lanes(TSI_Y);
    *core = level;
    core->reach = sides | (uint64_t)core_head << top | (uint64_t)core_feet << bottom;
    core->y = cells_along(core->reach, TSI_Y);

    /* A box off the lattice may push a raised body back a little, which counts as getting farther.
     */
    uint64_t raised = reach_around(way->start.reach + ((uint64_t)rise << top), way->end.reach);
    return shapes_met(way, cells_along(raised, TSI_Y), raised) <= TSI_LANE_GUARD;
}

/* Clips the level motion, and makes sure that no step gets farther: whatever stopped each axis
 * would stop it at any height that a step can reach, and wherever the first axis ended. */
FACE_CALL bool stride_cross(const stride *way, tsi_mover *mover, spot level, int first)
{
    const tsi_move_rules *rules = mover->contact.rules;
    const double *wanted = mover->wanted;
    int second = 2 - first, first_side = wanted[first] < 0, second_side = wanted[second] < 0;
    int64_t first_face, second_face;
    spot turn = level;
    GIVE_UP_UNLESS(stride_clip(way, mover, &turn, first, first_side, &first_face));
    spot end = turn;
    GIVE_UP_UNLESS(stride_clip(way, mover, &end, second, second_side, &second_face));
    if ((first_face == TSI_NO_FACE && second_face == TSI_NO_FACE) || !tsi_mover_may_step(mover))
        return true;

    spot core;
    return find_step_core(way, mover, level, &core) &&
           (first_face == TSI_NO_FACE ||
            face_ahead(way, rules, core, first, first_side) == first_face) &&
           (second_face == TSI_NO_FACE ||
            face_ahead(way, rules, spot_shared(core, turn), second, second_side) == second_face);
}

/* Does what tsi_mover_run does, for a mover whose `wanted` began the stride. */
FACE_CALL bool stride_run(stride *way, tsi_mover *mover)
{
    const tsi_move_rules *rules = mover->contact.rules;
    const double *wanted = mover->wanted;
    double *allowed = mover->allowed;
    if (TSI_UNLIKELY(rules->contact == TSI_CONTACT_OUTER_GRID))
        GIVE_UP_UNLESS(stride_is_open(way, way->start));
    allowed[0] = allowed[1] = allowed[2] = 0;
    spot level = way->start;
    int64_t face;
    if (TSI_LIKELY(wanted[1] < 0))
        GIVE_UP_UNLESS(stride_clip(way, mover, &level, TSI_Y, 1, &face));
    else
        GIVE_UP_UNLESS(stride_clip(way, mover, &level, TSI_Y, 0, &face));
    if (TSI_UNLIKELY(mover->contact.entity.flags & TS_ENTITY_SNEAKING) &&
        tsi_mover_minds_edges(mover))
        GIVE_UP_UNLESS(keeps_ground(way, mover));

    uint64_t swept = reach_around(level.reach, spot_joined(way->end, level, TSI_Y).reach);
    if (TSI_LIKELY(!(way->cubes & level.y & ~(level.x & level.z)) &&
                   !shapes_met(way, level.y, swept))) {
        allowed[0] = wanted[0];
        allowed[2] = wanted[2];
        way->passed_no_shape = level.reach == way->start.reach;
    } else {
        way->passed_no_shape = false;
        if (tsi_second_axis(rules, wanted) == TSI_X)
            GIVE_UP_UNLESS(stride_cross(way, mover, level, TSI_X));
        else
            GIVE_UP_UNLESS(stride_cross(way, mover, level, TSI_Z));
        tsi_mover_note_level_hits(mover);
    }
    tsi_mover_commit(mover, allowed, NULL);
    tsi_mover_note_vertical_hit(mover);
    return true;
}

#endif
