/* One move of one body, by the era's rules. The move, the server's check and the tick share it. */
#ifndef TSI_QUERY_MOVE_MOVER_H
#define TSI_QUERY_MOVE_MOVER_H

#include "query/move/window.h"
#include "trueshape/move.h"

typedef struct tsi_mover {
    tsi_contact contact;
    bool is_tuned; /* the window may be asked first */
    tsi_window window;
    tsi_body_rule body_rule; /* the era's, here so that quick paths can be compiled for one */
    float step;              /* the height of one */
    bool may_step;           /* false while Beta waits for its camera */
    bool on_ground;          /* before the move */
    ts_box body;             /* before the move, and then after it */
    double wanted[3];        /* the motion, which an edge may shorten */
    /* What the game compares with `wanted`. After a step up to 1.13, y is the descent alone. */
    double allowed[3];
    ts_move_result result; /* its position is also read, and `unloaded` is only ever set */
} tsi_mover;

/* Readies a mover that stands at `position` with this box. */
TSI_INLINE void tsi_mover_start(tsi_mover *mover, const ts_world *world, const double position[3],
                                const ts_box *body, tsi_body_rule body_rule, ts_entity entity,
                                float step)
{
    mover->contact.world = world;
    mover->contact.rules = &world->rules->move;
    mover->contact.entity = entity;
    mover->contact.start = mover->body = *body;
    mover->body_rule = body_rule;
    mover->step = step;
    mover->may_step = true;
    mover->allowed[0] = mover->allowed[1] = mover->allowed[2] = 0;
    mover->result = (ts_move_result){.position = {position[0], position[1], position[2]}};
}

/* Needed before any question is put to the world. */
TSI_INLINE void tsi_mover_open_window(tsi_mover *mover)
{
    const ts_world *world = mover->contact.world;
    mover->is_tuned = world->path != TS_PATH_PLAIN && tsi_window_suits(&mover->contact);
    tsi_window_start(&mover->window, world);
}

/* Notes in the result whether the box touches a missing section. */
static inline void tsi_mover_touch(tsi_mover *mover, const ts_box *box)
{
    const ts_world *world = mover->contact.world;
    if (world->streamed && tsi_world_is_missing(world, tsi_box_cells(box)))
        mover->result.unloaded = true;
}

static inline bool tsi_mover_is_free(tsi_mover *mover, const ts_box *box)
{
    tsi_mover_touch(mover, box);
    tsi_answer meets = mover->is_tuned ? tsi_window_meets(&mover->window, box) : TSI_UNSURE;
    return meets == TSI_UNSURE ? tsi_contact_is_free(&mover->contact, box) : meets == TSI_NO;
}

/* Whether an edge can hold a sneaking body. In the air it also takes ground within a step. */
TSI_INLINE bool tsi_mover_minds_edges(const tsi_mover *mover)
{
    const tsi_move_rules *rules = mover->contact.rules;
    return !(rules->edge_needs_descent && mover->wanted[1] > 0) &&
           (mover->on_ground ||
            (rules->edge_holds_in_air && mover->contact.entity.fall_distance < mover->step));
}

/* These two are for after the first slide. */
TSI_INLINE bool tsi_mover_lands(const tsi_mover *mover)
{
    return mover->allowed[1] != mover->wanted[1] && mover->wanted[1] < 0;
}

TSI_INLINE bool tsi_mover_may_step(const tsi_mover *mover)
{
    return mover->step > 0 && mover->may_step && (mover->on_ground || tsi_mover_lands(mover));
}

TSI_INLINE bool tsi_mover_keeps(const tsi_mover *mover, const double moved[3])
{
    double length = tsi_square(moved);
    tsi_commit_rule rule = mover->contact.rules->commit;
    return TSI_LIKELY(length > TSI_EPSILON) || rule == TSI_COMMIT_ALWAYS ||
           (rule == TSI_COMMIT_LONG_OR_FREE && tsi_square(mover->wanted) - length < TSI_EPSILON);
}

/* `stepped` is the body at the end of a step, or NULL. */
TSI_INLINE void tsi_mover_commit(tsi_mover *mover, const double moved[3], const ts_box *stepped)
{
    if (!tsi_mover_keeps(mover, moved))
        return;
    double *position = mover->result.position;
    ts_box *body = &mover->body;
    tsi_body_rule rule = mover->body_rule;
    /* Adding 0 turns -0 into 0. */
    TSI_UNROLLED
    for (int axis = 0; axis < 3; axis++)
        mover->result.moved[axis] = moved[axis] + 0;
    if (rule == TSI_BODY_POSITION) {
        TSI_UNROLLED
        for (int axis = 0; axis < 3; axis++)
            position[axis] += mover->result.moved[axis];
        return;
    }
    *body = stepped && rule == TSI_BODY_BOX_BY_AXIS
                ? *stepped
                : tsi_box_moved(body, moved[0], moved[1], moved[2]);
    position[0] = (body->min[0] + body->max[0]) / 2;
    position[1] = body->min[1] + 0;
    position[2] = (body->min[2] + body->max[2]) / 2;
}

TSI_INLINE bool tsi_mover_is_hit(const tsi_mover *mover, int axis)
{
    double lost = fabs(mover->wanted[axis] - mover->allowed[axis]);
    return (lost != 0) & (lost >= mover->contact.rules->hit_tolerance);
}

TSI_INLINE void tsi_mover_note_level_hits(tsi_mover *mover)
{
    ts_move_result *result = &mover->result;
    result->hit_x = tsi_mover_is_hit(mover, TSI_X);
    result->hit_z = tsi_mover_is_hit(mover, TSI_Z);
    result->hit_horizontal = result->hit_x | result->hit_z;
}

TSI_INLINE void tsi_mover_note_vertical_hit(tsi_mover *mover)
{
    mover->result.hit_vertical = mover->wanted[1] != mover->allowed[1];
    mover->result.on_ground = mover->result.hit_vertical & (mover->wanted[1] < 0);
}

/* Field by field, as wider loads would wait for the stores that made the result. */
TSI_INLINE void tsi_copy_result(ts_move_result *to, const ts_move_result *from)
{
    *to = (ts_move_result){{from->position[0], from->position[1], from->position[2]},
                           {from->moved[0], from->moved[1], from->moved[2]},
                           .on_ground = from->on_ground,
                           .hit_horizontal = from->hit_horizontal,
                           .hit_vertical = from->hit_vertical,
                           .unloaded = from->unloaded,
                           .hit_x = from->hit_x,
                           .hit_z = from->hit_z,
                           .stepped = from->stepped};
}

/* Shortens `wanted` so that a sneaking body keeps its ground. */
void tsi_mover_keep_off_edges(tsi_mover *mover);
/* Steps up if that gets farther and commits the move, after a first slide that was cut short. */
void tsi_mover_meet_obstacle(tsi_mover *mover);

/* Moves by `wanted`. From 1.17 it leaves `body` behind: the game builds that from the position. */
void tsi_mover_run(tsi_mover *mover);

#endif
