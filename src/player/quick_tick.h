/* The usual ticks, where no block nearby has traits and the pose fits. They steer as if that were
 * so, then look, and write the player only once they are sure. Include one faces_*.h first. */
#ifndef TSI_PLAYER_QUICK_TICK_H
#define TSI_PLAYER_QUICK_TICK_H

#include "player/aftermath.h"
#include "player/controls.h"
#include "player/tick.h"
#include "query/move/request.h"
#include "query/move/stride.h"

/* From 1.15, no block further below the feet than this acts on a player. */
#define GROUND_REACH 0.501
/* Half a body, and more than keys add to a velocity in one tick without effects. */
#define SIDE_REACH 0.75
/* Past the speed at which drag ends a fall's gain. */
#define FASTEST_FLIGHT 4

/* What steering leaves for the end of the tick. */
typedef struct plan {
    double gravity;
    float friction;
} plan;

FACE_CALL bool is_usual(const ts_player *player, const ts_input *input)
{
    return tsi_fall_is_valid(player->fall_distance) && isfinite(input->yaw) &&
           player->pose <= TS_POSE_CRAWLING && !(input->flags & TS_INPUT_GLIDING) &&
           !tsi_is_stuck(player);
}

FACE_CALL plan steer(tsi_walker *walker, const ts_world *world, ts_player *player,
                     const ts_input *input)
{
    tsi_walker_start(walker, world, player, input, tsi_default_settings(world->rules));
    tsi_footing footing = tsi_ordinary_footing(walker);
    bool slowed =
        walker->rules->slows_a_tick_late ? player->sneaking : tsi_holds_key(walker, TS_KEY_SNEAK);
    float friction = tsi_steer(walker, &footing, slowed);
    TSI_UNROLLED
    for (int axis = 0; axis < 3; axis++)
        walker->mover.wanted[axis] = walker->velocity[axis];
    return (plan){tsi_choose_gravity(walker, &footing), friction};
}

FACE_CALL void finish(tsi_walker *walker, plan rest, bool has_support, ts_cell support)
{
    ts_player *player = walker->player;
    player->support = support;
    player->has_support = has_support;
    if (TSI_UNLIKELY(walker->mover.contact.rules->step_waits_for_camera))
        player->step_smoothing *= TSI_CAMERA_LAG;
    tsi_record_move(walker);
    tsi_stop_at_hits(walker);
    tsi_apply_drag(walker, rest.gravity, rest.friction);
    tsi_take_pose(walker, tsi_wanted_pose(walker));
    tsi_end_tick(walker);
}

/* A player who has just stepped off a block still has its traits, though it is beside the body. */
FACE_CALL bool support_is_ordinary(const tsi_walker *walker)
{
    const ts_player *player = walker->player;
    if (TSI_LIKELY(tsi_support_is_under(walker)))
        return true;
    ts_cell cell = player->support;
    cell.y = tsi_floor(player->position[1] - walker->rules->ground_depth);
    return !(tsi_world_kind(walker->mover.contact.world, cell)->marks >> TSI_BITMAP_TRAITS & 1);
}

FACE_CALL bool ground_is_ordinary(const stride *way, const tsi_walker *walker)
{
    const ts_player *player = walker->player;
    if (TSI_UNLIKELY(walker->rules->ground_depth == 0) && player->on_ground)
        GIVE_UP_UNLESS(player->position[1] >= way->window->corner.y + 1);
    return !(way->window->traits & way->columns) && support_is_ordinary(walker);
}

FACE_CALL faces standing_at(const tsi_walker *walker, faces feet)
{
    return faces_of_body(feet, walker->width, tsi_pose_height(walker, TS_POSE_STANDING));
}

FACE_CALL bool can_stand_at(const stride *way, const tsi_walker *walker, const double position[3])
{
    spot room;
    return stride_find(way, standing_at(walker, faces_of_point(position)), &room) &&
           stride_is_open(way, room);
}

/* After the stride: whether the player takes the wanted pose, and no low ceiling slowed them. */
FACE_CALL bool pose_fits(const stride *way, const tsi_walker *walker)
{
    const ts_player *player = walker->player;
    ts_pose pose = tsi_wanted_pose(walker);
    if (TSI_UNLIKELY(walker->rules->pose != TSI_POSE_FITTED))
        return walker->rules->pose == TSI_POSE_FIXED || pose == player->pose;
    bool may_grow = player->pose != TS_POSE_STANDING && !(pose == player->pose && player->sneaking);
    if (TSI_UNLIKELY(may_grow || walker->mover.contact.rules->body != TSI_BODY_POSITION))
        return can_stand_at(way, walker, player->position) &&
               can_stand_at(way, walker, walker->mover.result.position);
    /* A body that begins in the open ends there. */
    spot start = way->start;
    return way->passed_no_shape ? !(way->cubes & start.x & start.y & start.z)
                                : stride_is_open(way, start);
}

/* Finds the cells whose own block is right under a body that stands on the ground. */
FACE_CALL bool find_floor(const stride *way, faces body, uint64_t *floor)
{
    spot under;
    GIVE_UP_UNLESS(stride_find(way, body, &under));
    under = spot_below(under);
    uint64_t cells = under.x & under.y & under.z;
    *floor = cells & way->cubes;
    for (cells &= way->shapes; cells; cells &= cells - 1) {
        uint64_t met = deepest_shape(way->window, cells & -cells, under.reach, TSI_LANE_GUARD);
        GIVE_UP_UNLESS(!met ||
                       (met == TSI_LANE_GUARD &&
                        !tsi_window_kind(way->window, __builtin_ctzll(cells))->guest_count));
        *floor |= met ? cells & -cells : 0;
    }
    return true;
}

FACE_CALL bool find_support(const stride *way, const tsi_walker *walker, ts_cell *support)
{
    const double *position = walker->mover.result.position, *allowed = walker->mover.allowed;
    /* A landing that is dropped as too short leaves the feet just off the ground. */
    GIVE_UP_UNLESS(walker->mover.result.moved[1] == allowed[1]);
    faces feet = faces_of_point(position), body = standing_at(walker, feet);
    uint64_t floor;
    GIVE_UP_UNLESS(find_floor(way, body, &floor));
    if (TSI_UNLIKELY(!floor)) {
        faces back = faces_of_point((const double[3]){-allowed[0], 0, -allowed[2]});
        GIVE_UP_UNLESS(find_floor(way, faces_sum(body, back), &floor) && floor);
    }

    /* The floor is one layer, so a cell that is plainly under the middle is the nearest. */
    spot middle;
    if (TSI_LIKELY(stride_find(way, feet, &middle) && (floor & middle.x & middle.z))) {
        *support = tsi_window_cell_at(way->window, __builtin_ctzll(floor & middle.x & middle.z));
        return true;
    }
    tsi_nearest_block nearest = tsi_nearest_block_to(position);
    for (; floor; floor &= floor - 1)
        tsi_nearest_block_offer(&nearest, tsi_window_cell_at(way->window, __builtin_ctzll(floor)));
    *support = nearest.cell;
    return true;
}

/* A tick whose move is a stride. */
FACE_CALL bool try_tick(const ts_world *world, ts_player *player, const ts_input *input)
{
    faces feet = faces_of_point(player->position), velocity = faces_of_point(player->velocity);
    GIVE_UP_UNLESS(faces_at_most(feet, STRIDE_FARTHEST) && faces_at_most(velocity, 1));
    GIVE_UP_UNLESS(is_usual(player, input));

    tsi_walker walker;
    tsi_mover *mover = &walker.mover;
    plan rest = steer(&walker, world, player, input);

    /* The old velocity says well enough where to look, so the reading overlaps the steering, whose
     * long chain of arithmetic is started first. */
    tsi_window window;
    stride way;
    faces margin = faces_of_point((const double[3]){-SIDE_REACH, -GROUND_REACH, -SIDE_REACH});
    stride_aim(&way, &window, world, faces_swept(faces_sum(feet, margin), velocity), true);

    bool is_upright =
        mover->contact.rules->body == TSI_BODY_POSITION && player->pose == TS_POSE_STANDING;
    faces body = TSI_LIKELY(is_upright) ? standing_at(&walker, feet) : faces_of_box(&mover->body);
    GIVE_UP_UNLESS(stride_start(&way, world, body, faces_of_point(mover->wanted), true));
    GIVE_UP_UNLESS(ground_is_ordinary(&way, &walker));
    GIVE_UP_UNLESS(stride_run(&way, mover));
    GIVE_UP_UNLESS(pose_fits(&way, &walker));
    ts_cell support = {0, 0, 0};
    bool has_support = walker.rules->tracks_support && mover->result.on_ground;
    if (has_support)
        GIVE_UP_UNLESS(find_support(&way, &walker, &support));
    finish(&walker, rest, has_support, support);
    return true;
}

/* Whether no cell in an area has a collision box or traits. */
FACE_CALL bool is_blank(const ts_world *world, ts_area area)
{
    ts_area sections = {tsi_section_of(area.min), tsi_section_of(area.max)};
    TSI_FOR_CELLS (position, sections) {
        const tsi_section *section = tsi_world_section(world, position);
        if (!section)
            continue;
        ts_cell corner = tsi_cell_at(position, 0);
        ts_cell first = tsi_cell_subtract(area.min, corner),
                last = tsi_cell_subtract(area.max, corner);
        uint32_t filled = 0;
        for (int32_t z = tsi_max_i32(first.z, 0); z <= tsi_min_i32(last.z, 15); z++)
            for (int32_t y = tsi_max_i32(first.y, 0); y <= tsi_min_i32(last.y, 15); y++)
                filled |= section->bitmaps[TS_LAYER_COLLISION][y * 16 + z] |
                          section->bitmaps[TSI_BITMAP_TRAITS][y * 16 + z];
        if (filled & ((2U << tsi_min_i32(last.x, 15)) - (1U << tsi_max_i32(first.x, 0))))
            return false;
    }
    return !world->streamed || !tsi_world_is_missing(world, area);
}

/* A tick in open air, too fast for a stride. */
static __attribute__((noinline)) TSI_FLATTEN FACE_TARGET bool
try_flight(const ts_world *world, ts_player *player, const ts_input *input)
{
    GIVE_UP_UNLESS(!player->on_ground && !player->has_support);
    GIVE_UP_UNLESS(tsi_is_within(player->position, STRIDE_FARTHEST) &&
                   tsi_is_within(player->velocity, FASTEST_FLIGHT));
    GIVE_UP_UNLESS(is_usual(player, input));
    tsi_walker walker;
    tsi_mover *mover = &walker.mover;
    plan rest = steer(&walker, world, player, input);
    const double *wanted = mover->wanted;
    GIVE_UP_UNLESS(!faces_have_tiny(faces_of_point(wanted)));

    /* The margin takes in all that the body just touches, and the ground that an edge needs. */
    ts_box room =
        tsi_body_at(player->position, walker.width, tsi_pose_height(&walker, TS_POSE_STANDING));
    room = tsi_box_swept(&room, wanted[0], wanted[1], wanted[2]);
    room = tsi_box_grown(&room, 0.001);
    room.min[1] -= 1;
    GIVE_UP_UNLESS(is_blank(world, tsi_box_cells(&room)));
    TSI_UNROLLED
    for (int axis = 0; axis < 3; axis++)
        mover->allowed[axis] = wanted[axis];
    tsi_mover_commit(mover, wanted, NULL);
    finish(&walker, rest, false, (ts_cell){0, 0, 0});
    return true;
}

FACE_CALL ts_status quick_tick(const ts_world *world, ts_player *player, const ts_input *input,
                               ts_error *error)
{
    if (TSI_LIKELY(try_tick(world, player, input)) || try_flight(world, player, input))
        return TS_OK;
    return tsi_tick_generally(world, player, input, NULL, error);
}

#endif
