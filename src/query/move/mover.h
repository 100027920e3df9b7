/* One move of one body, by the era's rules. The move, the server's check and the tick share it. */
#ifndef TSI_QUERY_MOVE_MOVER_H
#define TSI_QUERY_MOVE_MOVER_H

#include "query/move/window.h"
#include "trueshape/move.h"

typedef struct tsi_mover {
    tsi_contact contact;
    bool is_tuned; /* the window may be asked first */
    tsi_window window;
    float step;       /* the height of one */
    bool may_step;    /* false while Beta waits for its camera */
    bool on_ground;   /* before the move */
    ts_box body;      /* before the move, and then after it */
    double wanted[3]; /* the motion, which an edge may shorten */
    /* What the game compares with `wanted`. After a step up to 1.13, y is the descent alone. */
    double allowed[3];
    ts_move_result *result; /* its position is also read, and `unloaded` is only ever set */
} tsi_mover;

/* Readies a mover that stands at `position` with this box. */
static inline void tsi_mover_start(tsi_mover *mover, const ts_world *world,
                                   const double position[3], const ts_box *body, ts_entity entity,
                                   float step, ts_move_result *result)
{
    mover->contact.world = world;
    mover->contact.rules = &world->rules->move;
    mover->contact.entity = entity;
    mover->contact.start = mover->body = *body;
    mover->step = step;
    mover->may_step = true;
    mover->is_tuned = world->path != TS_PATH_PLAIN && tsi_window_suits(&mover->contact);
    tsi_window_start(&mover->window, world);
    mover->result = result;
    *result = (ts_move_result){.position = {position[0], position[1], position[2]}};
}

/* Notes in the result whether the box touches a missing section. */
static inline void tsi_mover_touch(tsi_mover *mover, const ts_box *box)
{
    const ts_world *world = mover->contact.world;
    if (world->streamed && tsi_world_is_missing(world, tsi_box_cells(box)))
        mover->result->unloaded = true;
}

static inline bool tsi_mover_is_free(tsi_mover *mover, const ts_box *box)
{
    tsi_mover_touch(mover, box);
    tsi_answer meets = mover->is_tuned ? tsi_window_meets(&mover->window, box) : TSI_UNSURE;
    return meets == TSI_UNSURE ? tsi_contact_is_free(&mover->contact, box) : meets == TSI_NO;
}

/* Moves by `wanted`. From 1.17 it leaves `body` behind: the game builds that from the position. */
void tsi_mover_run(tsi_mover *mover);

#endif
