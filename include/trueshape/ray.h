/* What a ray hits. base.h has the common rules. These calls only read and allocate nothing. */
#ifndef TRUESHAPE_RAY_H
#define TRUESHAPE_RAY_H

#include "trueshape/world.h"

TS_BEGIN_DECLS

/* Both ends are included. Any finite coordinates will do. */
typedef struct ts_ray {
    double from[3], to[3];
} ts_ray;

/* On a miss everything but `unloaded` is zero. */
typedef struct ts_hit {
    double point[3];
    double distance; /* from the ray's start */
    ts_cell cell;    /* where the block is stored, even if its box reaches out of that cell */
    ts_state state;
    bool hit;
    uint8_t face;  /* a ts_face; for a hit from inside, the one that the ray points away from */
    bool inside;   /* the ray starts inside the box */
    bool unloaded; /* before it ended, the ray crossed a section that is missing */
    uint32_t box;  /* index into the shape's boxes */
} ts_hit;

typedef enum ts_ray_rules {
    TS_RAY_GEOMETRIC = 0, /* the nearest point of any box */
    TS_RAY_GAME = 1       /* the version's own traversal, which misses boxes outside their cell */
} ts_ray_rules;

typedef struct ts_ray_options {
    uint32_t size;
    uint32_t layer;   /* a ts_layer */
    uint32_t rules;   /* a ts_ray_rules */
    uint32_t threads; /* for batches, through the context's runner; default 1 */
    /* Rays pass through each state s below `ignored_count` for which ignored[s] is not 0. */
    const uint8_t *ignored;
    size_t ignored_count;
    /* Rays pass through blocks for which this returns false. It may be asked about a block
     * twice, about blocks that the ray misses, and from every thread of a batch. */
    bool (*filter)(void *user, ts_state state, ts_cell cell);
    void *filter_user;
    const ts_entity *entity; /* for shapes that depend on who looks; default: nobody */
} ts_ray_options;

/* Finds the nearest hit. A coordinate that is not finite is TS_ERR_ARGUMENT. */
TS_API ts_status ts_world_cast_ray(const ts_world *world, const ts_ray *ray,
                                   const ts_ray_options *options, ts_hit *hit, ts_error *error);
/* Writes the nearest hit of rays[i] to hits[i]. If a ray is bad, the error names its index and
 * the hits mean nothing. */
TS_API ts_status ts_world_cast_rays(const ts_world *world, const ts_ray *rays, size_t count,
                                    const ts_ray_options *options, ts_hit *hits, ts_error *error);

typedef enum ts_sight {
    TS_SIGHT_CLEAR = 0,
    TS_SIGHT_BLOCKED = 1,
    TS_SIGHT_UNLOADED = 2 /* nothing loaded is in the way, but a section is missing */
} ts_sight;

/* Line of sight: writes to sights[i] a ts_sight that says whether rays[i] hits anything. */
TS_API ts_status ts_world_test_sight(const ts_world *world, const ts_ray *rays, size_t count,
                                     const ts_ray_options *options, uint8_t *sights,
                                     ts_error *error);

/* A geometric ray against one shape standing in `cell`, for hosts that keep their own world. */
TS_API ts_status ts_shape_cast_ray(const ts_shape *shape, ts_cell cell, const ts_ray *ray,
                                   ts_hit *hit, ts_error *error);

TS_END_DECLS
#endif
