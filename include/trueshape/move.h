/* How far a body can move, and whether a reported move was legal, by the rules of the world's
 * game version. base.h has the common rules. These calls only read and allocate nothing. */
#ifndef TRUESHAPE_MOVE_H
#define TRUESHAPE_MOVE_H

#include "trueshape/world.h"

TS_BEGIN_DECLS

/* Past these, in blocks, a call fails with TS_ERR_LIMIT. A number that is not finite, a size that
 * is not positive and a negative step height are TS_ERR_ARGUMENT. */
#define TS_MOTION_LIMIT 1024 /* a motion, or the side of a box to overlap, on each axis */
#define TS_BODY_LIMIT 64     /* a body's width, height and step height */

typedef struct ts_move {
    double position[3]; /* the middle of the feet */
    double motion[3];
    double fall_distance;
    uint32_t flags; /* ts_entity_flag bits */
    bool on_ground; /* before the move */
} ts_move;

typedef struct ts_move_result {
    double position[3];
    double moved[3]; /* zero if the game drops the move as too short */
    bool on_ground;  /* a downward motion was stopped; so never after a level one */
    bool hit_horizontal;
    bool hit_vertical;
    bool unloaded; /* the move touched a section that is missing */
    bool hit_x, hit_z;
    bool stepped;
    uint8_t reserved;
} ts_move_result;

typedef struct ts_move_options {
    uint32_t size;
    uint32_t threads;    /* for batches, through the context's runner; default 1 */
    float width, height; /* default 0.6 and 1.8 */
    float step;          /* read only with `has_step`; default: the version's */
    bool has_step;
    bool strict; /* ts_world_verify also refuses a path through a block */
} ts_move_options;

/* Slides a body along what it meets, steps up, and keeps a sneaking body off edges. */
TS_API ts_status ts_world_move(const ts_world *world, const ts_move *move,
                               const ts_move_options *options, ts_move_result *result,
                               ts_error *error);
/* Writes the result of moves[i] to results[i]. If a move is bad, the error names its index and
 * the results mean nothing. */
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
    ts_box box;   /* in world coordinates */
    double depth; /* how far the claim takes the body into the box, or past its near face */
} ts_verdict;

/* "too_quickly" and so on; NULL for other values. */
TS_API const char *ts_reason_name(ts_reason reason);

/* Decides as the version's server would. A finite claim of any length gets a verdict. */
TS_API ts_status ts_world_verify(const ts_world *world, const ts_claim *claim,
                                 const ts_move_options *options, ts_verdict *verdict,
                                 ts_error *error);

/* One box of one block. */
typedef struct ts_overlap {
    ts_box box;   /* in world coordinates */
    ts_cell cell; /* where the block is stored, even if its box reaches out of that cell */
    ts_state state;
    uint32_t index; /* into the shape's boxes */
    uint32_t reserved;
} ts_overlap;

typedef struct ts_overlap_result {
    uint64_t count; /* of all the boxes, even if fewer were written */
    bool unloaded;  /* the box touches a section that is missing */
    uint8_t reserved[7];
} ts_overlap_result;

/* Writes up to `capacity` of the layer's boxes that overlap `box`, each once and in no set order.
 * Boxes that only touch it do not count. With no `entity`, blocks have their ordinary shape. */
TS_API ts_status ts_world_overlap(const ts_world *world, const ts_box *box, ts_layer layer,
                                  const ts_entity *entity, ts_overlap *found, size_t capacity,
                                  ts_overlap_result *result, ts_error *error);

/* For hosts that keep their own world: shortens `*distance`, a signed motion of `body` along
 * `axis` (0 x, 1 y, 2 z), so that it stops at one shape standing in `cell`. The tolerances are
 * those of `game`, or of the newest Java version if that is NULL. */
TS_API ts_status ts_shape_clip(const ts_shape *shape, ts_cell cell, const ts_game *game,
                               const ts_box *body, uint32_t axis, double *distance,
                               ts_error *error);

TS_END_DECLS
#endif
