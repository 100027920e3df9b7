/* The two ends of a quick tick, which takes it that no block nearby has traits. Steering makes a
 * plan and leaves the player alone, so that each way of moving can start from it, or give up. */
#ifndef TSI_PLAYER_QUICK_PLAN_H
#define TSI_PLAYER_QUICK_PLAN_H

#include "player/aftermath.h"
#include "player/controls.h"

/* What steering leaves for the rest of the tick. */
typedef struct plan {
    tsi_pair level_velocity, keys, heading;
    double rise;
    float friction;
    uint32_t jump_delay;
    bool sprinting;
} plan;

TSI_INLINE plan steer(tsi_walker *walker)
{
    tsi_footing footing = tsi_ordinary_footing(walker);
    bool slowed = TSI_LIKELY(walker->rules->slows_a_tick_late)
                      ? walker->player->sneaking
                      : tsi_holds_key(walker, TS_KEY_SNEAK);
    float friction = tsi_steer(walker, &footing, slowed);
    tsi_want_velocity(walker);
    return (plan){walker->level_velocity, walker->keys,     walker->heading, walker->rise, friction,
                  walker->jump_delay,     walker->sprinting};
}

/* Makes a walker that has steered, and is ready to move. Returns its gravity. */
TSI_INLINE double resume(tsi_walker *walker, const ts_world *world, ts_player *player,
                         const ts_input *input, const plan *course, tsi_body_rule body_rule)
{
    tsi_walker_start(walker, player, input, tsi_default_settings(world->rules));
    tsi_walker_enter(walker, world, body_rule);
    walker->level_velocity = course->level_velocity;
    walker->keys = course->keys;
    walker->heading = course->heading;
    walker->rise = course->rise;
    walker->jump_delay = course->jump_delay;
    walker->sprinting = course->sprinting;
    tsi_want_velocity(walker);
    tsi_footing footing = tsi_ordinary_footing(walker);
    return tsi_choose_gravity(walker, &footing);
}

TSI_INLINE void finish(tsi_walker *walker, double gravity, const plan *course, bool has_support,
                       ts_cell support)
{
    ts_player *player = walker->player;
    player->support = support;
    player->has_support = has_support;
    if (TSI_UNLIKELY(walker->mover.contact.rules->step_waits_for_camera))
        player->step_smoothing *= TSI_CAMERA_LAG;
    tsi_record_move(walker);
    tsi_stop_at_hits(walker);
    tsi_apply_drag(walker, gravity, course->friction);
    tsi_take_pose(walker, tsi_wanted_pose(walker));
    tsi_end_tick(walker);
}

/* Bit n of `held` is set if axis n gets none of its motion. Along y that must be a fall. */
TSI_INLINE void move_unless_held(tsi_mover *mover, unsigned held)
{
    TSI_UNROLLED
    for (int axis = 0; axis < 3; axis++)
        mover->allowed[axis] = held >> axis & 1 ? 0 : mover->wanted[axis];
    tsi_mover_commit(mover, mover->allowed, NULL);
    if (held & ~(1U << TSI_Y))
        tsi_mover_note_level_hits(mover);
    mover->result.hit_vertical = mover->result.on_ground = held >> TSI_Y & 1;
}

#endif
