/* A tick whose move is a stride. Include one faces_*.h first. */
#ifndef TSI_PLAYER_QUICK_STRIDE_H
#define TSI_PLAYER_QUICK_STRIDE_H

#include "player/quick_plan.h"
#include "player/quick_support.h"

FACE_CALL bool can_stand_at(const stride *way, const tsi_walker *walker, const double position[3])
{
    spot room;
    return stride_find(way, standing_at(walker, triple_of(position)), &room) &&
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
    if (TSI_UNLIKELY(may_grow || walker->mover.result.stepped ||
                     walker->mover.body_rule != TSI_BODY_POSITION))
        return can_stand_at(way, walker, player->position) &&
               can_stand_at(way, walker, walker->mover.result.position);
    /* A body that begins in the open ends there. */
    spot start = way->start;
    return way->passed_no_shape ? !(way->cubes & start.x & start.y & start.z)
                                : stride_is_open(way, start);
}

/* The window has been aimed, and the ground is known to be ordinary. */
FACE_CALL bool try_stride(const ts_world *world, ts_player *player, const ts_input *input,
                          const plan *course, tsi_window *window, const fixed_faces *origin,
                          tsi_body_rule body_rule)
{
    stride way;
    way.window = window;
    way.origin = *origin;
    triple feet = triple_of(player->position);
    tsi_walker walker;
    tsi_mover *mover = &walker.mover;
    double gravity = resume(&walker, world, player, input, course, body_rule);
    faces body =
        body_rule == TSI_BODY_POSITION
            ? faces_of_body(feet, walker.width, tsi_pose_height(&walker, (ts_pose)player->pose))
            : faces_of_box(&mover->body);
    GIVE_UP_UNLESS(stride_start(&way, body, triple_of(mover->wanted)));
    uint64_t columns = stride_columns(&way);
    GIVE_UP_UNLESS(stride_read(&way, world, columns, true) && !(window->traits & columns));
    GIVE_UP_UNLESS(stride_run(&way, mover));
    bool has_support = walker.rules->tracks_support && mover->result.on_ground;
    if (TSI_UNLIKELY(!way.knows_stop) && (has_support || mover->result.stepped))
        GIVE_UP_UNLESS(
            stride_find(&way, standing_at(&walker, triple_of(mover->result.position)), &way.stop));
    GIVE_UP_UNLESS(pose_fits(&way, &walker) && !may_hide_ladder(&way, way.start.y | way.stop.y));
    ts_cell support = {0, 0, 0};
    if (has_support)
        GIVE_UP_UNLESS(find_support(&way, &walker, &support));
    finish(&walker, gravity, course, has_support, support);
    return true;
}

static __attribute__((noinline)) TSI_FLATTEN FACE_TARGET bool
try_stride_by_position(const ts_world *world, ts_player *player, const ts_input *input,
                       const plan *course, tsi_window *window, const fixed_faces *origin)
{
    return try_stride(world, player, input, course, window, origin, TSI_BODY_POSITION);
}

static __attribute__((noinline)) TSI_FLATTEN FACE_TARGET bool
try_stride_by_box(const ts_world *world, ts_player *player, const ts_input *input,
                  const plan *course, tsi_window *window, const fixed_faces *origin)
{
    return try_stride(world, player, input, course, window, origin, world->rules->move.body);
}

#endif
