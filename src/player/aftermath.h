/* From the move back to the player: the part of a tick that comes after the move. */
#ifndef TSI_PLAYER_AFTERMATH_H
#define TSI_PLAYER_AFTERMATH_H

#include "player/stance.h"

/* The cosine of the widest angle at which a hit is minor, 0.13962634f. */
#define TSI_MINOR_HIT_COSINE 0.9902680688920995
/* Beta's camera closes this share of its lag each move, and steps wait until it is this near. */
#define TSI_CAMERA_LAG 0.4F
#define TSI_CAMERA_SETTLED 0.05F

/* Whether the player got nearly the way that the keys point. */
TSI_INLINE bool tsi_is_glancing(const tsi_walker *walker)
{
    tsi_pair keys = tsi_turned(walker, walker->keys);
    const double *moved = walker->mover.allowed;
    double keys_square = tsi_pair_square(keys), moved_square = tsi_level_square(moved);
    if (keys_square < (double)1e-5F || moved_square < (double)1e-5F)
        return false;
    double alignment = (keys[0] * moved[0] + keys[1] * moved[2]) / sqrt(keys_square * moved_square);
    return alignment > TSI_MINOR_HIT_COSINE && alignment <= 1;
}

TSI_INLINE double tsi_distance_fallen(const tsi_mover *mover)
{
    /* As the greater of 0 and the drop, but with no branch to mispredict. */
    double drop = (fabs(mover->allowed[1]) - mover->allowed[1]) / 2;
    double fallen = mover->contact.entity.fall_distance + drop;
    return mover->contact.rules->falls_in_double ? fallen : (float)fallen;
}

TSI_INLINE void tsi_record_move(tsi_walker *walker)
{
    ts_player *player = walker->player;
    tsi_mover *mover = &walker->mover;
    const ts_move_result *result = &mover->result;
    TSI_UNROLLED
    for (int axis = 0; axis < 3; axis++)
        player->position[axis] = result->position[axis];
    if (mover->body_rule == TSI_BODY_POSITION)
        mover->body = tsi_body_at(player->position, walker->width,
                                  tsi_pose_height(walker, (ts_pose)player->pose));
    memset(player->stuck, 0, sizeof player->stuck);
    player->on_ground = result->on_ground;
    player->hit_horizontal = result->hit_horizontal;
    player->hit_vertical = result->hit_vertical;
    player->hit_is_minor = TSI_UNLIKELY(result->hit_horizontal) && walker->rules->has_minor_hits &&
                           tsi_is_glancing(walker);
    player->fall_distance = result->on_ground ? 0 : tsi_distance_fallen(mover);
    mover->contact.entity.feet_y = player->position[1];
    mover->contact.entity.fall_distance = player->fall_distance;
}

TSI_INLINE void tsi_stop_at_hits(tsi_walker *walker)
{
    const tsi_mover *mover = &walker->mover;
    bool stops_x = mover->result.hit_x, stops_z = mover->result.hit_z;
    if (TSI_UNLIKELY(walker->rules->corner_keeps_x)) {
        stops_z = mover->wanted[2] != mover->allowed[2];
        stops_x = mover->wanted[0] != mover->allowed[0] && !stops_z;
    }
    if (TSI_UNLIKELY(stops_x))
        walker->level_velocity[0] = 0;
    if (TSI_UNLIKELY(stops_z))
        walker->level_velocity[1] = 0;
    walker->rise = mover->result.hit_vertical ? 0 : walker->rise;
}

TSI_INLINE void tsi_apply_drag(tsi_walker *walker, double gravity, float friction)
{
    double rise = walker->rise;
    uint16_t levitation = walker->input->levitation;
    double vertical =
        TSI_UNLIKELY(levitation) ? rise + (0.05 * levitation - rise) * 0.2 : rise - gravity;
    /* Adding 0 turns -0 into 0. */
    tsi_pair level = walker->level_velocity * (double)friction + 0;
    walker->player->velocity[0] = level[0];
    walker->player->velocity[1] =
        vertical * tsi_float_setting(&walker->settings, TS_SETTING_VERTICAL_DRAG) + 0;
    walker->player->velocity[2] = level[1];
}

TSI_INLINE void tsi_end_tick(tsi_walker *walker)
{
    ts_player *player = walker->player;
    player->jump_delay = walker->jump_delay;
    player->sprinting = walker->sprinting;
    player->sneaking = tsi_holds_key(walker, TS_KEY_SNEAK);
    player->unloaded = walker->mover.result.unloaded;
    player->outcome = TS_TICK_DONE;
}

#endif
