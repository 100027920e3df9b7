/* What the ray kernels share. */
#ifndef TSI_QUERY_RAY_REQUEST_H
#define TSI_QUERY_RAY_REQUEST_H

#include "trueshape/ray.h"
#include "world/world.h"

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
