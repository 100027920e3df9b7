#include "query/ray/tuned.h"

#ifdef __x86_64__
#include "query/ray/wide_lanes_avx2.h"

#include "query/ray/wavefront.h"

LANE_TARGET bool tsi_cast_wavefront_avx2(const ts_world *world, const ts_ray *rays, uint32_t count,
                                         const ts_ray_options *options, ts_hit *hits)
{
    return cast_wavefront(world, rays, count, options, hits);
}
#endif
