/* Many rays at once, one to a lane. Include a wide_lanes_*.h first.
 *
 * Each pass moves every ray on, and those that reach a marked cell then meet its boxes in doubles.
 * Rays that end make room for new ones, so no lane idles. */
#ifndef TSI_QUERY_RAY_WAVEFRONT_H
#define TSI_QUERY_RAY_WAVEFRONT_H

#include "query/ray/wave_visit.h"
#include "query/ray/wave_walk.h"

/* `count` is below 2^29, to fit a tag. */
LANE_CALL bool cast_wavefront(const ts_world *world, const ts_ray *all, uint32_t count,
                              const ts_ray_options *options, ts_hit *hits)
{
    wave rays = {0};
    pass work = {0};
    const ray_job job = {world, all, options, hits};
    const grid_source grids = {world->sections.sections, options->layer};
    /* A ray that is still going is within a few cells of the extent, and so in the numbered box. */
    const bool is_numbered = tsi_directory_is_numbered(&world->sections);
    for (uint32_t joined = 0, fetched = 0; joined < count || rays.count > 0;) {
        uint32_t room = (WAVE_RAYS - rays.count) / LANES * LANES;
        uint32_t joining = count - joined < room ? count - joined : room;
        join_wave(&rays, &job, joined, joining);
        joined += joining;

        locate_all(&rays, &work, &world->sections);
        if (!is_numbered)
            probe_slots(&work, rays.count, &world->sections);
        uint32_t wanted = count - joined < MOST_COMING ? count : joined + MOST_COMING;
        fetched = fetched > joined ? fetched : joined;
        coming_rays coming = coming_from(all + fetched, hits + fetched, wanted - fetched);
        fetched = wanted;
        memset(work.unsure, 0, sizeof work.unsure);
        if (tsi_world_stays_in_cache(world)) {
            fetch_and_walk_grids(&rays, &work, grids, coming);
        } else {
            fetch_all_grids(&work, rays.count, grids);
            walk_grids(&rays, &work, coming);
        }
        if (!visit_stops(&rays, &work, &job))
            return false;
        drop_ended(&rays);
    }
    return true;
}

#endif
