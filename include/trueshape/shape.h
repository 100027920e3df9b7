/* Shapes: immutable lists of boxes, relative to the low corner of a cell, which they may leave.
 * base.h has the common rules. */
#ifndef TRUESHAPE_SHAPE_H
#define TRUESHAPE_SHAPE_H

#include "trueshape/context.h"

TS_BEGIN_DECLS

/* Owns shapes and interns them: within a pool, equal box lists are the same pointer. */
typedef struct ts_shape_pool ts_shape_pool;
typedef struct ts_shape ts_shape;

/* No box reaches farther than this from its cell's low corner. */
#define TS_SHAPE_REACH_LIMIT 128

/* A shape's boxes have at most this many different bounds on each axis. */
#define TS_SHAPE_PLANE_LIMIT 272

/* How far the games push an outline off its block. */
#define TS_OUTLINE_PUSH 0.002

typedef struct ts_edge {
    double from[3], to[3];
} ts_edge;

TS_API ts_status ts_shape_pool_create(const ts_context *context, ts_shape_pool **pool,
                                      ts_error *error);
TS_API void ts_shape_pool_destroy(ts_shape_pool *pool);

/* Boxes keep their order, and those thinner than 1e-7 are dropped. A box that is inverted, not
 * finite or beyond the reach limit is TS_ERR_ARGUMENT, and too many planes are TS_ERR_LIMIT. The
 * result belongs to the pool. */
TS_API ts_status ts_shape_from_boxes(ts_shape_pool *pool, const ts_box *boxes, size_t count,
                                     const ts_shape **result, ts_error *error);

/* Each of these derives a shape from another, which may come from any pool. */
TS_API ts_status ts_shape_add_box(ts_shape_pool *pool, const ts_shape *shape, ts_box box,
                                  const ts_shape **result, ts_error *error);
TS_API ts_status ts_shape_union(ts_shape_pool *pool, const ts_shape *first, const ts_shape *second,
                                const ts_shape **result, ts_error *error);
/* Adds `by` to the six numbers of each box: {0, 0, 0, 0, 0.5, 0} raises every top. */
TS_API ts_status ts_shape_grow(ts_shape_pool *pool, const ts_shape *shape, const double by[6],
                               const ts_shape **result, ts_error *error);
TS_API ts_status ts_shape_offset(ts_shape_pool *pool, const ts_shape *shape, const double by[3],
                                 const ts_shape **result, ts_error *error);
/* Quarter turns about the cell's centre, clockwise when seen from the positive end of `axis`
 * (0 x, 1 y, 2 z). One turn about y sends (x, z) to (1 - z, x). */
TS_API ts_status ts_shape_turn(ts_shape_pool *pool, const ts_shape *shape, uint32_t axis,
                               int32_t quarter_turns, const ts_shape **result, ts_error *error);
/* Sends p to 1 - p on `axis`. */
TS_API ts_status ts_shape_mirror(ts_shape_pool *pool, const ts_shape *shape, uint32_t axis,
                                 const ts_shape **result, ts_error *error);

TS_API size_t ts_shape_box_count(const ts_shape *shape);
TS_API const ts_box *ts_shape_boxes(const ts_shape *shape);
/* All zero for the empty shape. */
TS_API ts_box ts_shape_bounds(const ts_shape *shape);
/* Whether it is one box that fills the cell. */
TS_API bool ts_shape_is_full_cube(const ts_shape *shape);
/* Whether both fill the same space, however they are cut into boxes. */
TS_API bool ts_shape_same_solid(const ts_shape *first, const ts_shape *second);

/* Writes up to `capacity` edges of the solid's outline, each as long as possible, and returns
 * how many there are. `push` moves them out along their faces' normals, which parts an edge in
 * two where the faces that meet at it change. Those along z come first, then x, then y. */
TS_API size_t ts_shape_outline(const ts_shape *shape, double push, ts_edge *edges, size_t capacity);

TS_END_DECLS
#endif
