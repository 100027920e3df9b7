/* The order of a player's tick, and its public calls. */
#include "player/tick.h"

#include "player/aftermath.h"
#include "player/controls.h"
#include "player/terrain.h"
#include "query/move/request.h"

static ts_status check_player(const ts_player *player, const ts_input *input, ts_error *error)
{
    TSI_TRY(tsi_check_vector("the position", player->position, TS_COORDINATE_LIMIT, error));
    TSI_TRY(tsi_check_vector("the velocity", player->velocity, TS_MOTION_LIMIT, error));
    TSI_TRY(tsi_check_fall(player->fall_distance, error));
    if (!isfinite(input->yaw))
        return tsi_fail(error, TS_ERR_ARGUMENT, "the yaw is not finite");
    if (player->pose > TS_POSE_CRAWLING)
        return tsi_fail(error, TS_ERR_ARGUMENT, "there is no pose %d", player->pose);
    return TS_OK;
}

static bool is_slowed(tsi_walker *walker, const tsi_survey *survey)
{
    if (!walker->rules->slows_a_tick_late)
        return tsi_holds_key(walker, TS_KEY_SNEAK);
    return walker->player->sneaking || !tsi_pose_fits(walker, survey, TS_POSE_STANDING);
}

/* A block that the player is stuck in scales this move and takes all the velocity. */
static void set_motion(tsi_walker *walker)
{
    const float *stuck = walker->player->stuck;
    tsi_want_velocity(walker);
    if (!tsi_is_stuck(walker->player))
        return;
    for (int axis = 0; axis < 3; axis++)
        walker->mover.wanted[axis] *= stuck[axis];
    walker->level_velocity = (tsi_pair){0, 0};
    walker->rise = 0;
}

static void move_behind_camera(tsi_walker *walker)
{
    ts_player *player = walker->player;
    tsi_mover *mover = &walker->mover;
    player->step_smoothing *= TSI_CAMERA_LAG;
    mover->may_step = player->step_smoothing < TSI_CAMERA_SETTLED ||
                      (player->on_ground && tsi_holds_key(walker, TS_KEY_SNEAK));
    tsi_mover_run(mover);
    double above_cell = mover->body.min[1] - (int32_t)mover->body.min[1];
    if (mover->result.stepped && above_cell > 0)
        player->step_smoothing = (float)(player->step_smoothing + above_cell + 0.01);
}

static ts_status decline(tsi_walker *walker, ts_tick_outcome outcome)
{
    walker->player->outcome = (uint8_t)outcome;
    walker->player->unloaded = walker->mover.result.unloaded;
    return TS_OK;
}

ts_status tsi_tick_generally(const ts_world *world, ts_player *player, const ts_input *input,
                             const tsi_settings *settings, ts_error *error)
{
    TSI_TRY(check_player(player, input, error));
    tsi_walker walker;
    tsi_walker_start(&walker, player, input,
                     settings ? *settings : tsi_default_settings(world->rules));
    tsi_walker_enter(&walker, world, world->rules->move.body);
    tsi_mover_open_window(&walker.mover);
    walker.mover.window.reads_traits = true;
    tsi_survey survey = tsi_survey_around(&walker);
    if (input->flags & TS_INPUT_GLIDING)
        return decline(&walker, TS_TICK_GLIDING);
    tsi_footing footing = tsi_ordinary_footing(&walker);
    if (!(survey.is_ordinary & tsi_support_is_under(&walker))) {
        if (tsi_is_in_fluid(&walker))
            return decline(&walker, TS_TICK_IN_FLUID);
        tsi_find_footing(&walker, &footing);
    }
    float friction = tsi_steer(&walker, &footing, is_slowed(&walker, &survey));
    double gravity = tsi_choose_gravity(&walker, &footing);
    set_motion(&walker);
    TSI_TRY(tsi_check_vector("the motion", walker.mover.wanted, TS_MOTION_LIMIT, error));

    if (world->rules->move.step_waits_for_camera)
        move_behind_camera(&walker);
    else
        tsi_mover_run(&walker.mover);
    tsi_record_move(&walker);
    player->support = (ts_cell){0, 0, 0};
    player->has_support = walker.rules->tracks_support && player->on_ground &&
                          tsi_find_support(&walker.mover, &player->support);
    double fall_speed = walker.rise;
    tsi_stop_at_hits(&walker);
    survey = tsi_survey_around(&walker);
    if (!(survey.is_ordinary & tsi_support_is_under(&walker)))
        tsi_feel_terrain(&walker, fall_speed);
    tsi_apply_drag(&walker, gravity, friction);
    tsi_take_pose(&walker, tsi_choose_pose(&walker, &survey));
    tsi_end_tick(&walker);
    return TS_OK;
}

TSI_INLINE ts_status tick(const ts_world *world, ts_player *player, const ts_input *input,
                          const tsi_settings *settings, ts_error *error)
{
    if (world->path == TS_PATH_PLAIN || (settings && settings->given))
        return tsi_tick_generally(world, player, input, settings, error);
#ifdef __x86_64__
    if (world->path >= TS_PATH_AVX2)
        return tsi_tick_quickly_avx2(world, player, input, error);
#endif
    return tsi_tick_quickly_portable(world, player, input, error);
}

/* Apart, so that a call without options needs no stack frame. */
static __attribute__((noinline)) ts_status tick_with_options(const ts_world *world,
                                                             ts_player *player,
                                                             const ts_input *input,
                                                             const ts_tick_options *options,
                                                             ts_error *error)
{
    ts_tick_options copy;
    tsi_settings settings;
    TSI_TRY(tsi_read_settings(world->rules, options, &copy, &settings, error));
    return tick(world, player, input, &settings, error);
}

ts_status ts_world_tick(const ts_world *world, ts_player *player, const ts_input *input,
                        const ts_tick_options *options, ts_error *error)
{
    return options ? tick_with_options(world, player, input, options, error)
                   : tick(world, player, input, NULL, error);
}

typedef struct tick_batch {
    const ts_world *world;
    ts_player *players;
    const ts_input *inputs;
    tsi_settings settings;
} tick_batch;

static ts_status tick_item(const void *argument, size_t index, ts_error *error)
{
    const tick_batch *batch = argument;
    return tick(batch->world, &batch->players[index], &batch->inputs[index], &batch->settings,
                error);
}

ts_status ts_world_tick_batch(const ts_world *world, ts_player *players, const ts_input *inputs,
                              size_t count, const ts_tick_options *options, ts_error *error)
{
    ts_tick_options copy;
    tick_batch batch = {world, players, inputs};
    TSI_TRY(tsi_read_settings(world->rules, options, &copy, &batch.settings, error));
    return tsi_run_items(world, batch.settings.threads, count, tick_item, &batch, "player", error);
}
