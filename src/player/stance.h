/* A player's box, pose and support. */
#ifndef TSI_PLAYER_STANCE_H
#define TSI_PLAYER_STANCE_H

#include "player/walker.h"

#define TSI_SUPPORT_DEPTH 1e-6

TSI_INLINE float tsi_pose_height(const tsi_walker *walker, ts_pose pose)
{
    float standing = tsi_float_setting(&walker->settings, TS_SETTING_HEIGHT);
    if (TSI_LIKELY(pose == TS_POSE_STANDING) || walker->rules->pose == TSI_POSE_FIXED)
        return standing;
    float height = pose == TS_POSE_SNEAKING ? walker->rules->sneaking_height : 0.6F;
    return height < standing ? height : standing;
}

/* Whether a kept box differs from a new one by no more than rounding explains. */
TSI_INLINE bool tsi_box_agrees(const ts_box *kept, const ts_box *fresh)
{
    bool agrees = kept->min[1] == fresh->min[1];
    TSI_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        double drift = 1e-9 + fabs(fresh->min[axis]) * 0x1p-46;
        agrees &= (fabs(kept->min[axis] - fresh->min[axis]) <= drift) &
                  (fabs(kept->max[axis] - fresh->max[axis]) <= drift);
    }
    return agrees;
}

TSI_INLINE ts_box tsi_starting_box(const tsi_walker *walker, tsi_body_rule body_rule)
{
    const ts_player *player = walker->player;
    ts_box box = tsi_body_at(player->position, walker->width,
                             tsi_pose_height(walker, (ts_pose)player->pose));
    return body_rule != TSI_BODY_POSITION && tsi_box_agrees(&player->box, &box) ? player->box : box;
}

/* Readies a walker to steer. */
TSI_INLINE void tsi_walker_start(tsi_walker *walker, ts_player *player, const ts_input *input,
                                 tsi_settings settings)
{
    walker->player = player;
    walker->input = input;
    walker->settings = settings;
    walker->rules = &settings.rules->tick;
    walker->width = tsi_float_setting(&walker->settings, TS_SETTING_WIDTH);
    walker->level_velocity = (tsi_pair){player->velocity[0], player->velocity[2]};
    walker->rise = player->velocity[1];
}

/* Readies its mover. `body_rule` is the era's. */
TSI_INLINE void tsi_walker_enter(tsi_walker *walker, const ts_world *world, tsi_body_rule body_rule)
{
    const ts_player *player = walker->player;
    ts_entity entity = {
        player->position[1], player->fall_distance,
        (tsi_holds_key(walker, TS_KEY_SNEAK) ? TS_ENTITY_SNEAKING : 0) |
            (walker->input->flags & TS_INPUT_WALKS_ON_SNOW ? TS_ENTITY_WALKS_ON_SNOW : 0)};
    ts_box body = tsi_starting_box(walker, body_rule);
    tsi_mover_start(&walker->mover, world, player->position, &body, body_rule, entity,
                    tsi_float_setting(&walker->settings, TS_SETTING_STEP_HEIGHT));
    walker->mover.on_ground = player->on_ground;
}

/* What the window shows of the cells around a standing body. False also stands for unknown. */
typedef struct tsi_survey {
    bool is_ordinary; /* no block in or under the body has traits */
    bool is_open;     /* no box is in the body */
} tsi_survey;

TSI_INLINE tsi_survey tsi_survey_around(tsi_walker *walker)
{
    tsi_window *window = &walker->mover.window;
    ts_box room = tsi_body_at(walker->player->position, walker->width,
                              tsi_pose_height(walker, TS_POSE_STANDING));
    tsi_mover_touch(&walker->mover, &room);
    tsi_fixed_box placed = tsi_fix_box(&room);
    placed.y -= (tsi_bit_pair){0, 1 << TSI_FINE_CELL_BITS};
    if (!walker->mover.is_tuned || !tsi_window_frame(window, &placed))
        return (tsi_survey){0};

    uint64_t with_floor = tsi_reach_of(placed);
    uint64_t body = with_floor - ((uint64_t)TSI_LATTICE_UNITS << tsi_lane_shift(TSI_Y, 1));
    return (tsi_survey){!window->traits || !(tsi_cells_of(with_floor) & window->traits),
                        tsi_window_is_open(window, tsi_cells_of(body), body)};
}

/* The support may lie beside the body, where the survey has not looked. */
TSI_INLINE bool tsi_support_is_under(const tsi_walker *walker)
{
    const ts_player *player = walker->player;
    double reach = walker->width / 2 + 0.499;
    return !player->has_support ||
           tsi_greater(fabs(player->support.x + 0.5 - player->position[0]),
                       fabs(player->support.z + 0.5 - player->position[2])) < reach;
}

TSI_INLINE bool tsi_pose_fits(tsi_walker *walker, const tsi_survey *survey, ts_pose pose)
{
    if (survey->is_open)
        return true;
    ts_box box =
        tsi_body_at(walker->player->position, walker->width, tsi_pose_height(walker, pose));
    box = tsi_box_grown(&box, -TSI_EPSILON);
    return tsi_mover_is_free(&walker->mover, &box);
}

/* The body in another pose, where the box is the state: it keeps its lower corner. */
TSI_INLINE ts_box tsi_resized_body(const tsi_walker *walker, ts_pose pose)
{
    const double *low = walker->mover.body.min;
    return (ts_box){
        {low[0], low[1], low[2]},
        {low[0] + walker->width, low[1] + tsi_pose_height(walker, pose), low[2] + walker->width}};
}

TSI_INLINE ts_pose tsi_wanted_pose(const tsi_walker *walker)
{
    return tsi_holds_key(walker, TS_KEY_SNEAK) ? TS_POSE_SNEAKING : TS_POSE_STANDING;
}

TSI_INLINE ts_pose tsi_choose_pose(tsi_walker *walker, const tsi_survey *survey)
{
    ts_pose old = (ts_pose)walker->player->pose;
    ts_pose wanted = tsi_wanted_pose(walker);
    if (walker->rules->pose == TSI_POSE_FITTED) {
        for (int pose = (int)wanted; pose <= TS_POSE_CRAWLING; pose++)
            if (tsi_pose_fits(walker, survey, (ts_pose)pose))
                return (ts_pose)pose;
        return old;
    }
    if (walker->rules->pose == TSI_POSE_FIXED || wanted == old)
        return wanted;
    ts_box resized = tsi_resized_body(walker, wanted);
    return tsi_mover_is_free(&walker->mover, &resized) ? wanted : old;
}

/* Ends a tick with the pose and the box that the next one starts from. */
TSI_INLINE void tsi_take_pose(tsi_walker *walker, ts_pose pose)
{
    ts_player *player = walker->player;
    if (walker->mover.body_rule == TSI_BODY_POSITION)
        player->box = tsi_body_at(player->position, walker->width, tsi_pose_height(walker, pose));
    else if (pose != player->pose && walker->rules->pose != TSI_POSE_FIXED)
        player->box = tsi_resized_body(walker, pose);
    else
        player->box = walker->mover.body;
    player->pose = (uint8_t)pose;
}

TSI_INLINE bool tsi_find_support_in(tsi_mover *mover, const ts_box *slice, ts_cell *support)
{
    tsi_nearest_block nearest = tsi_nearest_block_to(mover->result.position);
    if (!mover->is_tuned || !tsi_window_nearest(&mover->window, slice, &nearest))
        tsi_contact_nearest(&mover->contact, slice, &nearest);
    *support = nearest.cell;
    return nearest.distance < INFINITY;
}

/* For a mover whose body and entity are those after the move. Sets the support to 0 if there is
 * none. */
static inline bool tsi_find_support(tsi_mover *mover, ts_cell *support)
{
    ts_box slice = mover->body;
    slice.max[1] = slice.min[1];
    slice.min[1] -= TSI_SUPPORT_DEPTH;
    if (tsi_find_support_in(mover, &slice, support))
        return true;
    slice = tsi_box_moved(&slice, -mover->allowed[0], 0, -mover->allowed[2]);
    return tsi_find_support_in(mover, &slice, support);
}

#endif
