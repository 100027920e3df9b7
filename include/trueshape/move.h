/* How far a body can move, and whether a reported move was legal, by the rules of the world's
 * game version. base.h has the common rules. These calls only read and allocate nothing. */
#ifndef TRUESHAPE_MOVE_H
#define TRUESHAPE_MOVE_H

#include "trueshape/world.h"

TS_BEGIN_DECLS

typedef struct ts_move {
    double position[3]; /* the middle of the feet */
    double motion[3];
    double fall_distance;
    uint32_t flags; /* ts_entity_flag bits */
    bool on_ground; /* before the move */
} ts_move;

typedef struct ts_move_result {
    double position[3];
    double moved[3];
    bool on_ground;
    bool hit_horizontal;
    bool hit_vertical;
    bool unloaded; /* the move touched a section that is missing */
} ts_move_result;

typedef struct ts_move_options {
    uint32_t size;
    uint32_t threads;    /* for batches, through the context's runner; default 1 */
    float width, height; /* default 0.6 and 1.8 */
    float step;          /* read only with `has_step`; default: the version's */
    bool has_step;
    bool strict; /* ts_world_verify also refuses a path through a block */
} ts_move_options;

TS_API ts_status ts_world_move(const ts_world *world, const ts_move *move,
                               const ts_move_options *options, ts_move_result *result,
                               ts_error *error);
TS_API ts_status ts_world_move_batch(const ts_world *world, const ts_move *moves, size_t count,
                                     const ts_move_options *options, ts_move_result *results,
                                     ts_error *error);

/* A move that a client reports. */
typedef struct ts_claim {
    double from[3], to[3];
    double velocity[3]; /* what the server holds; zero if it keeps none */
    double fall_distance;
    uint32_t flags; /* ts_entity_flag bits */
    bool on_ground; /* at `from` */
} ts_claim;

typedef enum ts_reason {
    TS_REASON_NONE = 0, /* the move is accepted */
    TS_REASON_TOO_QUICKLY = 1,
    TS_REASON_MOVED_WRONGLY = 2,
    TS_REASON_NEWLY_COLLIDING = 3,
    TS_REASON_THROUGH_BLOCK = 4
} ts_reason;

typedef struct ts_verdict {
    uint32_t reason; /* a ts_reason */
    bool has_block;  /* a block is the cause, and the fields from `cell` on describe it */
    bool unloaded;
    ts_cell cell;
    ts_state state;
    ts_box box; /* in world coordinates */
    double depth;
} ts_verdict;

/* "too_quickly" and so on; NULL for other values. */
TS_API const char *ts_reason_name(ts_reason reason);

TS_API ts_status ts_world_verify(const ts_world *world, const ts_claim *claim,
                                 const ts_move_options *options, ts_verdict *verdict,
                                 ts_error *error);

TS_END_DECLS
#endif
