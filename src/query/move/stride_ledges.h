/* Edges and steps in a stride. It settles the usual cases, and asks the general mover about the
 * rest. Include one faces_*.h first. */
#ifndef TSI_QUERY_MOVE_STRIDE_LEDGES_H
#define TSI_QUERY_MOVE_STRIDE_LEDGES_H

#include "query/move/mover.h"
#include "query/move/stride_way.h"

/* Whether a sneaking body that rests on the ground has some under it wherever it may go. */
FACE_CALL bool keeps_ground(const stride *way, const tsi_mover *mover)
{
    /* Every era then feels the unit under the feet, among others. */
    if (!(mover->wanted[1] < 0 && mover->allowed[1] == 0 && mover->step >= 0.5F &&
          mover->step <= 1 && body_height(way) > 1.1))
        return false;
    spot under = spot_below(spot_shared(way->start, spot_joined(way->end, way->start, TSI_Y)));
    uint64_t cells = under.x & under.y & under.z;
    return (cells & way->cubes) || meets_shape(way, cells, under.reach) == TSI_YES;
}

/* Readies a second mover for the general code, so that the first can stay in registers. */
FACE_CALL void hand_over(const stride *way, const tsi_mover *mover, tsi_mover *general)
{
    ts_box body;
    TSI_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        body.min[axis] = faces_at(way->body, axis, 1);
        body.max[axis] = -faces_at(way->body, axis, 0);
        general->wanted[axis] = mover->wanted[axis];
    }
    const tsi_contact *contact = &mover->contact;
    tsi_mover_start(general, contact->world, mover->result.position, &body, mover->body_rule,
                    contact->entity, mover->step);
    general->on_ground = mover->on_ground;
    tsi_mover_open_window(general);
}

FACE_CALL bool keep_off_edges(stride *way, tsi_mover *mover)
{
    tsi_mover general;
    hand_over(way, mover, &general);
    tsi_mover_keep_off_edges(&general);
    mover->wanted[0] = general.wanted[0];
    mover->wanted[2] = general.wanted[2];
    triple motion = triple_of(mover->wanted);
    return !general.result.unloaded && !triple_has_tiny(motion) && stride_head(way, motion);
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
    core->y = tsi_cells_along(core->reach, TSI_Y);

    /* A rough box may push a raised body back a little, which counts as getting farther. */
    uint64_t raised = reach_around(way->start.reach + ((uint64_t)rise << top), way->end.reach);
    return meets_shape(way, tsi_cells_along(raised, TSI_Y), raised) != TSI_UNSURE;
}

/* The usual step by TSI_STEP_HIGHEST, with open room at its full height: the body rises, crosses
 * freely and sinks. */
FACE_CALL bool step_in_open(const stride *way, tsi_mover *mover)
{
    const double *wanted = mover->wanted;
    const double across[3] = {wanted[0], mover->step, wanted[2]}, descent = -across[1] + wanted[1];
    GIVE_UP_UNLESS(mover->contact.rules->step == TSI_STEP_HIGHEST &&
                   mover->step < body_height(way) - 0.1);
    GIVE_UP_UNLESS(wanted[1] != 0 && descent < -0.01 && descent >= -1);
    GIVE_UP_UNLESS(tsi_level_square(wanted) > tsi_level_square(mover->allowed));
    stride down = {.origin = way->origin,
                   .end = way->end,
                   .cubes = way->cubes,
                   .shapes = way->shapes,
                   .window = way->window};
    down.body = faces_moved(way->body, triple_of(across));
    GIVE_UP_UNLESS(stride_find(way, down.body, &down.start));
    uint64_t room =
        reach_around(spot_joined(way->start, down.start, TSI_Y).reach, down.start.reach);
    GIVE_UP_UNLESS(stride_is_open(way, spot_of(room)));

    double sunk[3] = {0, 0, 0};
    spot at = down.start;
    int64_t face;
    GIVE_UP_UNLESS(stride_clip(&down, mover->contact.rules, descent, sunk, &at, TSI_Y, 1, &face));
    mover->allowed[0] = wanted[0];
    mover->allowed[1] = across[1] + sunk[1];
    mover->allowed[2] = wanted[2];
    mover->result.stepped = true;
    tsi_mover_commit(mover, mover->allowed, NULL);
    tsi_mover_note_vertical_hit(mover);
    return true;
}

/* The rest of a move in which a step may get farther. */
FACE_CALL bool try_step(stride *way, tsi_mover *mover)
{
    way->knows_stop = false;
    if (step_in_open(way, mover))
        return true;
    /* Beta's step depends on the player, and may end below the window. */
    const tsi_move_rules *rules = mover->contact.rules;
    GIVE_UP_UNLESS(!rules->step_waits_for_camera && rules->step != TSI_STEP_ONE_RISE);
    tsi_mover general;
    hand_over(way, mover, &general);
    TSI_UNROLLED
    for (int axis = 0; axis < 3; axis++)
        general.allowed[axis] = mover->allowed[axis];
    tsi_mover_meet_obstacle(&general);
    tsi_mover_note_vertical_hit(&general);
    mover->body = general.body;
    tsi_copy_result(&mover->result, &general.result);
    TSI_UNROLLED
    for (int axis = 0; axis < 3; axis++)
        mover->allowed[axis] = general.allowed[axis];
    return !general.result.unloaded;
}

#endif
