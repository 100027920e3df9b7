/* Most ticks are in a clearing: the player comes near no box, except a floor right under the feet.
 * A wide margin then does for the stride's exact faces. Include one faces_*.h first. */
#ifndef TSI_PLAYER_CLEARING_H
#define TSI_PLAYER_CLEARING_H

#include "player/quick_plan.h"
#include "player/quick_support.h"

/* Takes in all that a body just touches, the drift of a kept box, and a move that is dropped. */
#define CLEARING_MARGIN 0x1p-10F

/* Finds all that a standing player may come near. Feet on a plane of the lattice stay above it. */
FACE_CALL bool find_room(const stride *way, const tsi_walker *walker, bool is_on_plane, spot *room)
{
    const double *position = walker->player->position, *wanted = walker->mover.wanted;
    double bottom = position[1] + (is_on_plane ? CLEARING_MARGIN : -CLEARING_MARGIN);
    double rise = is_on_plane ? tsi_greater(wanted[1], 0) : wanted[1];
    faces body = faces_of_body(triple_of((const double[3]){position[0], bottom, position[2]}),
                               walker->width + 2 * CLEARING_MARGIN,
                               tsi_pose_height(walker, TS_POSE_STANDING) + 2 * CLEARING_MARGIN);
    uint64_t reach;
    GIVE_UP_UNLESS(faces_reach_roughly(
        way->origin, faces_swept(body, triple_of((const double[3]){wanted[0], rise, wanted[2]})),
        &reach));
    *room = spot_of(reach);
    return true;
}

/* These two are for feet on a plane, with open room above it. A floor that is under the body all
 * the way stops the fall, and no edge holds. */
FACE_CALL bool has_floor(const stride *way, const tsi_walker *walker)
{
    const double *position = walker->player->position, *wanted = walker->mover.wanted;
    triple under =
        triple_of((const double[3]){position[0], position[1] - 2 * CLEARING_MARGIN, position[2]});
    faces sole = faces_of_body(under, walker->width - 2 * CLEARING_MARGIN, CLEARING_MARGIN);
    faces shared = faces_shared(sole, triple_of((const double[3]){wanted[0], 0, wanted[2]}));
    uint64_t reach;
    GIVE_UP_UNLESS(faces_reach_roughly(way->origin, shared, &reach));
    uint64_t cells = tsi_cells_of(reach);
    return TSI_LIKELY(cells & way->cubes) || meets_shape(way, cells, reach) == TSI_YES;
}

/* Finds one that is under the middle of the feet after a short move, and so is the support. */
FACE_CALL bool find_floor_ahead(const stride *way, const tsi_walker *walker, ts_cell *floor)
{
    const double *position = walker->player->position, *wanted = walker->mover.wanted;
    double longest = walker->width / 2 - 1.0 / TSI_LATTICE_UNITS - 2 * CLEARING_MARGIN;
    GIVE_UP_UNLESS(tsi_greater(fabs(wanted[0]), fabs(wanted[2])) < longest);
    triple under = triple_of((const double[3]){
        position[0] + wanted[0], position[1] - 2 * CLEARING_MARGIN, position[2] + wanted[2]});
    uint64_t reach;
    GIVE_UP_UNLESS(faces_reach_roughly(
        way->origin, faces_of_body(under, 2 * CLEARING_MARGIN, CLEARING_MARGIN), &reach));

    /* In one cell, the two sides of an axis count it as complements. */
    const uint64_t cell_bits = UINT64_C(0xc000c000c0);
    GIVE_UP_UNLESS(((reach ^ reach >> TSI_LANE_BITS) & cell_bits) == cell_bits);
    ts_cell at = {(int32_t)(tsi_lane_of(reach, TSI_X, 0) >> TSI_LATTICE_BITS),
                  (int32_t)(tsi_lane_of(reach, TSI_Y, 0) >> TSI_LATTICE_BITS),
                  (int32_t)(tsi_lane_of(reach, TSI_Z, 0) >> TSI_LATTICE_BITS)};
    *floor = tsi_cell_add(way->window->corner, at);
    return is_support(way, at, reach);
}

FACE_CALL bool try_clearing(const ts_world *world, const stride *way, const tsi_walker *walker,
                            const plan *course, spot room, bool is_on_plane)
{
    ts_player *player = walker->player;
    const ts_input *input = walker->input;
    /* Who was at a wall is not worth a look. */
    if (player->hit_horizontal || !stride_is_open(way, room))
        return false;
    ts_cell floor = {0, 0, 0};
    bool rests = is_on_plane && walker->rise < 0;
    if (rests)
        GIVE_UP_UNLESS(walker->rules->tracks_support ? find_floor_ahead(way, walker, &floor)
                                                     : has_floor(way, walker));
    else
        GIVE_UP_UNLESS(!tsi_holds_key(walker, TS_KEY_SNEAK));
    tsi_body_rule body_rule = world->rules->move.body;
    if (TSI_UNLIKELY(body_rule != TSI_BODY_POSITION))
        pass_freely(world, player, input, course, body_rule, rests ? &floor : NULL);
    else if (rests)
        pass_freely(world, player, input, course, TSI_BODY_POSITION, &floor);
    else
        pass_freely(world, player, input, course, TSI_BODY_POSITION, NULL);
    return true;
}

#endif
