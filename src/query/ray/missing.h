/* Rays and the sections that a streamed world lacks. */
#ifndef TSI_QUERY_RAY_MISSING_H
#define TSI_QUERY_RAY_MISSING_H

#include "query/ray/segment.h"

/* Whether the ray is in a missing section at any time before its hit or its end. */
bool tsi_ray_meets_missing(const ts_world *world, const ts_ray *ray, const ts_hit *hit);

#endif
