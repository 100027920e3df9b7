/* The plain ray: an exact walk from cell to cell. */
#ifndef TSI_QUERY_RAY_WALK_H
#define TSI_QUERY_RAY_WALK_H

#include "query/ray/segment.h"

/* Writes every field of `hit`, with `unloaded` false. */
void tsi_cast_plain_ray(const ts_world *world, const tsi_segment *segment,
                        const ts_ray_options *options, ts_hit *hit);

#endif
