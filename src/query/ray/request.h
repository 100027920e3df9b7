/* What the ray kernels share. */
#ifndef TSI_QUERY_RAY_REQUEST_H
#define TSI_QUERY_RAY_REQUEST_H

#include "trueshape/ray.h"
#include "world/world.h"

#include <math.h>

/* From any finite point to one that is within a few billion of the origin. */
static inline double tsi_distance_to_near(const double any[3], const double near[3])
{
    /* Scaled by a power of two, so that the squares cannot overflow. */
    double scale = fabs(any[0]) + fabs(any[1]) + fabs(any[2]) > 0x1p500 ? 0x1p-600 : 1, sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        double apart = (near[axis] - any[axis]) * scale;
        sum += apart * apart;
    }
    return sqrt(sum) / scale;
}

static inline bool tsi_every_block_counts(const ts_ray_options *options)
{
    return !options->filter && options->ignored_count == 0;
}

static inline bool tsi_ray_passes(const ts_ray_options *options, ts_state state, ts_cell cell)
{
    return (state < options->ignored_count && options->ignored[state]) ||
           (options->filter && !options->filter(options->filter_user, state, cell));
}

/* The version's own traversal. The ray is finite but of any length, and the options are checked.
 * Writes every field of `hit` but `unloaded`. */
void tsi_cast_game_ray(const ts_world *world, const ts_ray *ray, const ts_ray_options *options,
                       ts_hit *hit);

#endif
