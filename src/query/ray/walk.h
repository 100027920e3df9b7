/* The plain ray: an exact walk from cell to cell. */
#ifndef TSI_QUERY_RAY_WALK_H
#define TSI_QUERY_RAY_WALK_H

#include "query/ray/segment.h"

/* The part of the ray that is within a cell of the world's extent. */
tsi_times tsi_span_in_world(const ts_world *world, const tsi_segment *segment);

/* Writes every field of `hit`, with `unloaded` false. */
void tsi_cast_plain_ray(const ts_world *world, const tsi_segment *segment,
                        const ts_ray_options *options, ts_hit *hit);

/* Whether the ray is in a missing section at any time before `end`. */
bool tsi_crosses_missing(const ts_world *world, const tsi_segment *segment, double end);

#endif
