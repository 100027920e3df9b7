/* The tuned rays. They step through the grid in rounded arithmetic, but only to find the cells
 * that a ray visits and their order. Wherever rounding could change either, the ray goes to a more
 * exact kernel: from the vector kernels to the stepper, and from the stepper to the plain walk. */
#ifndef TSI_QUERY_RAY_TUNED_H
#define TSI_QUERY_RAY_TUNED_H

#include "query/ray/segment.h"

/* Any ray, on the plain path. False if it is not finite. */
bool tsi_cast_untuned(const ts_world *world, const ts_ray *ray, const ts_ray_options *options,
                      ts_hit *hit);
/* These do the same for geometric rays. */
bool tsi_cast_stepping(const ts_world *world, const ts_ray *ray, const ts_ray_options *options,
                       ts_hit *hit);
bool tsi_cast_stepping_as_usual(const ts_world *world, const ts_ray *ray, ts_hit *hit);
bool tsi_cast_wavefront_avx2(const ts_world *world, const ts_ray *rays, uint32_t count,
                             const ts_ray_options *options, ts_hit *hits);
bool tsi_cast_wavefront_avx512(const ts_world *world, const ts_ray *rays, uint32_t count,
                               const ts_ray_options *options, ts_hit *hits);
/* Only for options by which every block counts. */
bool tsi_cast_sweeping_avx512(const ts_world *world, const ts_ray *ray,
                              const ts_ray_options *options, ts_hit *hit);

/* A start nearer than this to a plane is not sure to keep its precision as a float. */
#define TSI_LEAST_FLOAT_GAP 1e-20F
/* A coordinate that is below this as a float is surely in reach, with room for a leg. */
#define TSI_FLOAT_REACH ((float)TSI_RAY_REACH - 1024)

/* Whether what rays read of it is likely to be in a core's own caches. */
static inline bool tsi_world_stays_in_cache(const ts_world *world)
{
    return world->sections.count <= 1024;
}

enum { TSI_NO_AXIS = 3 };

typedef enum tsi_visit {
    TSI_VISIT_PASSED, /* the ray goes on */
    TSI_VISIT_ENDED,  /* the hit, or the miss, is written */
    TSI_VISIT_UNSURE  /* a box is met just where the ray leaves the cell */
} tsi_visit;

/* For a ray that has met nothing in the cells before this one. */
tsi_visit tsi_visit_cell(const ts_ray *ray, const ts_ray_options *options, const tsi_kind *kind,
                         ts_cell cell, ts_hit *hit);

#endif
