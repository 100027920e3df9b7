/* The order of a player's tick, and its public calls. */
#include "player/controls.h"
#include "player/stance.h"
#include "player/terrain.h"
#include "query/move/request.h"

/* The cosine of the widest angle at which a hit is minor, 0.13962634f. */
#define MINOR_HIT_COSINE 0.9902680688920995
/* Beta's camera closes this share of its lag each move, and steps wait until it is this near. */
#define CAMERA_LAG 0.4F
#define CAMERA_SETTLED 0.05F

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

static void start(tsi_walker *walker, const ts_world *world)
{
    const ts_player *player = walker->player;
    tsi_mover *mover = &walker->mover;
    walker->rules = &world->rules->tick;
    walker->width = tsi_float_setting(&walker->settings, TS_SETTING_WIDTH);
    memcpy(walker->velocity, player->velocity, sizeof walker->velocity);

    ts_entity entity = {
        player->position[1], player->fall_distance,
        (tsi_holds_key(walker, TS_KEY_SNEAK) ? TS_ENTITY_SNEAKING : 0) |
            (walker->input->flags & TS_INPUT_WALKS_ON_SNOW ? TS_ENTITY_WALKS_ON_SNOW : 0)};
    ts_box body = tsi_starting_box(walker);
    tsi_mover_start(mover, world, player->position, &body, entity,
                    tsi_float_setting(&walker->settings, TS_SETTING_STEP_HEIGHT), &walker->moved);
    mover->on_ground = player->on_ground;
    mover->window.reads_traits = true;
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
    memcpy(walker->mover.wanted, walker->velocity, sizeof walker->velocity);
    if (!((stuck[0] != 0) | (stuck[1] != 0) | (stuck[2] != 0)))
        return;
    for (int axis = 0; axis < 3; axis++) {
        walker->mover.wanted[axis] *= stuck[axis];
        walker->velocity[axis] = 0;
    }
}

static void move_behind_camera(tsi_walker *walker)
{
    ts_player *player = walker->player;
    tsi_mover *mover = &walker->mover;
    player->step_smoothing *= CAMERA_LAG;
    mover->may_step = player->step_smoothing < CAMERA_SETTLED ||
                      (player->on_ground && tsi_holds_key(walker, TS_KEY_SNEAK));
    tsi_mover_run(mover);
    double above_cell = mover->body.min[1] - (int32_t)mover->body.min[1];
    if (mover->result->stepped && above_cell > 0)
        player->step_smoothing = (float)(player->step_smoothing + above_cell + 0.01);
}

/* Whether the player got nearly the way that the keys point. */
static bool is_glancing(const tsi_walker *walker)
{
    double sine = walker->heading.sine, cosine = walker->heading.cosine;
    const double keys[3] = {walker->leftward * cosine - walker->forward * sine, 0,
                            walker->forward * cosine + walker->leftward * sine};
    const double *moved = walker->mover.allowed;
    double keys_square = tsi_level_square(keys), moved_square = tsi_level_square(moved);
    if (keys_square < (double)1e-5F || moved_square < (double)1e-5F)
        return false;
    double alignment = (keys[0] * moved[0] + keys[2] * moved[2]) / sqrt(keys_square * moved_square);
    return alignment > MINOR_HIT_COSINE && alignment <= 1;
}

static void record_move(tsi_walker *walker)
{
    ts_player *player = walker->player;
    tsi_mover *mover = &walker->mover;
    const ts_move_result *result = mover->result;
    memcpy(player->position, result->position, sizeof player->position);
    if (mover->contact.rules->body == TSI_BODY_POSITION)
        mover->body = tsi_body_at(player->position, walker->width,
                                  tsi_pose_height(walker, (ts_pose)player->pose));
    player->on_ground = result->on_ground;
    player->hit_horizontal = result->hit_horizontal;
    player->hit_vertical = result->hit_vertical;
    player->hit_is_minor =
        result->hit_horizontal && walker->rules->has_minor_hits && is_glancing(walker);

    double fallen = mover->contact.entity.fall_distance - tsi_lesser(mover->allowed[1], 0);
    if (!mover->contact.rules->falls_in_double)
        fallen = (float)fallen;
    player->fall_distance = result->on_ground ? 0 : fallen;
    mover->contact.entity.feet_y = player->position[1];
    mover->contact.entity.fall_distance = player->fall_distance;
}

static void stop_at_hits(tsi_walker *walker)
{
    const tsi_mover *mover = &walker->mover;
    bool stops_x = mover->result->hit_x, stops_z = mover->result->hit_z;
    if (walker->rules->corner_keeps_x) {
        stops_z = mover->wanted[2] != mover->allowed[2];
        stops_x = mover->wanted[0] != mover->allowed[0] && !stops_z;
    }
    double *v = walker->velocity;
    v[0] = stops_x ? 0 : v[0];
    v[1] = mover->result->hit_vertical ? 0 : v[1];
    v[2] = stops_z ? 0 : v[2];
}

static void apply_drag(tsi_walker *walker, double gravity, float friction)
{
    const double *v = walker->velocity;
    uint16_t levitation = walker->input->levitation;
    double vertical = levitation ? v[1] + (0.05 * levitation - v[1]) * 0.2 : v[1] - gravity;
    /* Adding 0 turns -0 into 0. */
    walker->player->velocity[0] = v[0] * friction + 0;
    walker->player->velocity[1] =
        vertical * tsi_float_setting(&walker->settings, TS_SETTING_VERTICAL_DRAG) + 0;
    walker->player->velocity[2] = v[2] * friction + 0;
}

static ts_status decline(tsi_walker *walker, ts_tick_outcome outcome)
{
    walker->player->outcome = (uint8_t)outcome;
    walker->player->unloaded = walker->mover.result->unloaded;
    return TS_OK;
}

static __attribute__((noinline)) ts_status tick(const ts_world *world, ts_player *player,
                                                const ts_input *input, const tsi_settings *settings,
                                                ts_error *error)
{
    TSI_TRY(check_player(player, input, error));
    tsi_walker walker;
    walker.player = player;
    walker.input = input;
    walker.settings = *settings;
    start(&walker, world);
    tsi_survey survey = tsi_survey_around(&walker);
    if (input->flags & TS_INPUT_GLIDING)
        return decline(&walker, TS_TICK_GLIDING);
    tsi_footing footing = {tsi_float_setting(settings, TS_SETTING_SLIPPERINESS), 1};
    if (!(survey.is_ordinary & tsi_support_is_under(&walker))) {
        if (tsi_is_in_fluid(&walker))
            return decline(&walker, TS_TICK_IN_FLUID);
        tsi_find_footing(&walker, &footing);
    }
    float friction = tsi_steer(&walker, &footing, is_slowed(&walker, &survey));
    double gravity = tsi_setting(settings, TS_SETTING_GRAVITY);
    bool floats = input->slow_falling && walker.velocity[1] <= 0;
    if (floats)
        gravity = tsi_lesser(gravity, tsi_setting(settings, TS_SETTING_SLOW_FALL_GRAVITY));
    if (floats | footing.climbs | (input->levitation != 0))
        walker.mover.contact.entity.fall_distance = 0;
    set_motion(&walker);
    TSI_TRY(tsi_check_vector("the motion", walker.mover.wanted, TS_MOTION_LIMIT, error));

    if (world->rules->move.step_waits_for_camera)
        move_behind_camera(&walker);
    else
        tsi_mover_run(&walker.mover);
    record_move(&walker);
    memset(player->stuck, 0, sizeof player->stuck);
    tsi_find_support(&walker);
    double fall_speed = walker.velocity[1];
    stop_at_hits(&walker);
    survey = tsi_survey_around(&walker);
    if (!(survey.is_ordinary & tsi_support_is_under(&walker)))
        tsi_feel_terrain(&walker, fall_speed);
    apply_drag(&walker, gravity, friction);
    tsi_take_pose(&walker, &survey);

    player->jump_delay = walker.jump_delay;
    player->sprinting = walker.sprinting;
    player->sneaking = tsi_holds_key(&walker, TS_KEY_SNEAK);
    player->unloaded = walker.mover.result->unloaded;
    player->outcome = TS_TICK_DONE;
    return TS_OK;
}

ts_status ts_world_tick(const ts_world *world, ts_player *player, const ts_input *input,
                        const ts_tick_options *options, ts_error *error)
{
    ts_tick_options copy;
    tsi_settings settings = tsi_default_settings(world->rules);
    if (options)
        TSI_TRY(tsi_read_settings(world->rules, options, &copy, &settings, error));
    return tick(world, player, input, &settings, error);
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
