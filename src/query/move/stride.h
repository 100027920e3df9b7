/* The usual move in a straight line of code: at most a block on each axis. It reads the cells once
 * and works on bit masks. Whenever a call returns false, nothing has been decided, and the mover
 * must do the move from the start.
 *
 * No face may be barely past a plane of the lattice, or end just on one. That leaves the game's
 * tolerances no part, so every era slides alike. Include one faces_*.h first. */
#ifndef TSI_QUERY_MOVE_STRIDE_H
#define TSI_QUERY_MOVE_STRIDE_H

#include "query/move/stride_ledges.h"

/* Clips the level motion. `may_gain` is false if no step gets farther: whatever stopped each axis
 * would stop it at any height that a step can reach, and wherever the first axis ended. */
FACE_CALL bool stride_cross(stride *way, tsi_mover *mover, spot level, int first, bool *may_gain)
{
    const tsi_move_rules *rules = mover->contact.rules;
    const double *wanted = mover->wanted;
    int second = 2 - first, first_side = wanted[first] < 0, second_side = wanted[second] < 0;
    int64_t first_face, second_face;
    spot turn = level;
    GIVE_UP_UNLESS(stride_clip(way, rules, wanted[first], mover->allowed, &turn, first, first_side,
                               &first_face));
    way->stop = turn;
    GIVE_UP_UNLESS(stride_clip(way, rules, wanted[second], mover->allowed, &way->stop, second,
                               second_side, &second_face));

    spot core;
    *may_gain =
        (first_face != TSI_NO_FACE || second_face != TSI_NO_FACE) && tsi_mover_may_step(mover) &&
        !(find_step_core(way, mover, level, &core) &&
          (first_face == TSI_NO_FACE ||
           face_ahead(way, rules, core, first, first_side) == first_face) &&
          (second_face == TSI_NO_FACE ||
           face_ahead(way, rules, spot_shared(core, turn), second, second_side) == second_face));
    return true;
}

/* Does what tsi_mover_run does, for a mover whose `wanted` began the stride. */
FACE_CALL bool stride_run(stride *way, tsi_mover *mover)
{
    const tsi_move_rules *rules = mover->contact.rules;
    const double *wanted = mover->wanted;
    double *allowed = mover->allowed;
    if (TSI_UNLIKELY(rules->contact == TSI_CONTACT_OUTER_GRID))
        GIVE_UP_UNLESS(stride_is_open(way, way->start));
    way->knows_stop = true;
    spot level = way->start;
    int64_t face;
    if (TSI_LIKELY(wanted[1] < 0))
        GIVE_UP_UNLESS(stride_clip(way, rules, wanted[1], allowed, &level, TSI_Y, 1, &face));
    else
        GIVE_UP_UNLESS(stride_clip(way, rules, wanted[1], allowed, &level, TSI_Y, 0, &face));
    if (TSI_UNLIKELY(mover->contact.entity.flags & TS_ENTITY_SNEAKING) &&
        tsi_mover_minds_edges(mover))
        GIVE_UP_UNLESS(keeps_ground(way, mover) || keep_off_edges(way, mover));

    way->stop = spot_joined(way->end, level, TSI_Y);
    uint64_t swept = reach_around(level.reach, way->stop.reach);
    if (TSI_LIKELY(!(way->cubes & level.y & ~(level.x & level.z)) &&
                   meets_shape(way, level.y, swept) == TSI_NO)) {
        allowed[0] = wanted[0];
        allowed[2] = wanted[2];
        way->passed_no_shape = level.reach == way->start.reach;
    } else {
        way->passed_no_shape = false;
        bool may_gain;
        if (tsi_second_axis(rules, wanted) == TSI_X)
            GIVE_UP_UNLESS(stride_cross(way, mover, level, TSI_X, &may_gain));
        else
            GIVE_UP_UNLESS(stride_cross(way, mover, level, TSI_Z, &may_gain));
        if (TSI_UNLIKELY(may_gain))
            return try_step(way, mover);
        tsi_mover_note_level_hits(mover);
    }
    if (!tsi_mover_keeps(mover, allowed))
        way->stop = way->start;
    tsi_mover_commit(mover, allowed, NULL);
    tsi_mover_note_vertical_hit(mover);
    return true;
}

#endif
