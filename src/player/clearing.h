/* Most ticks are in a clearing: the player comes near no box, except a floor or walls that the body
 * already touches. Each axis then gets all of its motion or none, and a wide margin does for the
 * stride's exact faces. Include one probes_*.h first. */
#ifndef TSI_PLAYER_CLEARING_H
#define TSI_PLAYER_CLEARING_H

#include "player/quick_plan.h"
#include "player/quick_support.h"

/* Up to here, a kept box drifts from the position by far less than the game's tolerance. */
#define FARTHEST_KEPT_BOX 0x1p20

enum { ON_FLOOR = 1 << TSI_Y };

/* The player's box, as high as if they stood. */
FACE_CALL faces standing_body(const tsi_walker *walker, tsi_body_rule body_rule)
{
    if (body_rule == TSI_BODY_POSITION)
        return standing_at(walker, triple_of(walker->player->position));
    ts_box kept = tsi_starting_box(walker, body_rule);
    kept.max[1] = kept.min[1] + tsi_pose_height(walker, TS_POSE_STANDING);
    return faces_of_box(&kept);
}

/* Whether the wanted pose surely fits, given room to stand that a wall may be flush with. */
FACE_CALL bool pose_fits_flush(const tsi_walker *walker, tsi_body_rule body_rule)
{
    const ts_player *player = walker->player;
    if (body_rule == TSI_BODY_POSITION || walker->rules->pose == TSI_POSE_FIXED)
        return true;
    if (walker->rules->pose == TSI_POSE_RESIZED)
        return tsi_wanted_pose(walker) == player->pose;
    return fabs(player->position[0]) + fabs(player->position[2]) < FARTHEST_KEPT_BOX;
}

/* The support after the move. `floor` has cells whose own block is surely under the feet. One
 * under their middle is the nearest, if none above it can tie. */
FACE_CALL bool find_floor(const stride *way, const tsi_walker *walker, uint64_t floor,
                          ts_cell *support)
{
    triple feet = triple_of(walker->mover.result.position);
    triple under = triple_sum(feet, triple_of((const double[3]){0, -CLEARING_MARGIN / 2, 0}));
    if (TSI_LIKELY(triple_is_well_in_cell(under))) {
        *support = triple_cell(under);
        ts_cell at = tsi_cell_subtract(*support, way->window->corner);
        int bit = at.z * 16 + at.y * 4 + at.x;
        if (TSI_LIKELY((floor & ~(way->shapes >> TSI_WINDOW_CELLS)) >> bit & 1))
            return true;
    }
    spot body;
    tsi_nearest_block nearest = tsi_nearest_block_to(walker->mover.result.position);
    GIVE_UP_UNLESS(stride_find(way, standing_at(walker, feet), &body));
    GIVE_UP_UNLESS(offer_floor(way, body, &nearest));
    *support = nearest.cell;
    return true;
}

/* Ends a tick in which the axes in `held` get none of their motion. */
FACE_CALL bool pass_held(const ts_world *world, const tsi_walker *steered, const stride *way,
                         const plan *course, tsi_body_rule body_rule, unsigned held, uint64_t floor)
{
    tsi_walker walker;
    double gravity = resume(&walker, world, steered->player, steered->input, course, body_rule);
    if (!(held & ON_FLOOR) && TSI_UNLIKELY(tsi_holds_key(&walker, TS_KEY_SNEAK)))
        GIVE_UP_UNLESS(!tsi_mover_minds_edges(&walker.mover));
    move_unless_held(&walker.mover, held);
    bool has_support = (held & ON_FLOOR) && walker.rules->tracks_support;
    ts_cell support = {0, 0, 0};
    if (has_support)
        GIVE_UP_UNLESS(find_floor(way, &walker, floor, &support));
    finish(&walker, gravity, course, has_support, support);
    return true;
}

FACE_CALL bool try_clearing(const ts_world *world, const stride *way, const tsi_walker *walker,
                            const plan *course, const probes *set, tsi_body_rule body_rule)
{
    uint64_t floor;
    if (!pose_fits_flush(walker, body_rule) || !probes_agree(set, way, &floor) ||
        may_hide_ladder(way, probes_room_cells(set)))
        return false;
    /* The two usual cases get code of their own. */
    if (set->flush == ON_FLOOR)
        return pass_held(world, walker, way, course, body_rule, ON_FLOOR, floor);
    if (set->flush == 0)
        return pass_held(world, walker, way, course, body_rule, 0, 0);
    /* The probes felt the walls above any step, unless the player is only now landing. */
    GIVE_UP_UNLESS(walker->player->on_ground || !(set->flush & ON_FLOOR));
    return pass_held(world, walker, way, course, body_rule, set->flush, floor);
}

#endif
