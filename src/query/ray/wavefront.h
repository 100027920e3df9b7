/* Many rays at once, one to a lane. Include a lanes_*.h first.
 *
 * Each pass moves every ray on, and those that reach a marked cell then meet its boxes in doubles.
 * Rays that end make room for new ones, so no lane idles. */
#ifndef TSI_QUERY_RAY_WAVEFRONT_H
#define TSI_QUERY_RAY_WAVEFRONT_H

#include "query/ray/visit_avx2.h"
#include "query/ray/wave_pass.h"

enum { ENDED = -0x40800000 }; /* the bits of the float -1, an end before any time */

typedef struct ray_job {
    const ts_world *world;
    const ts_ray *rays;
    const ts_ray_options *options;
    ts_hit *hits;
} ray_job;

/* The lanes that stopped, sorted by what their cell needs. */
typedef struct visits {
    const tsi_kind *kinds[WAVE_ROOM]; /* by lane; NULL for an unsure ray, which may be anywhere */
    uint16_t cubes[WAVE_ROOM], others[WAVE_ROOM];
    size_t cube_count, other_count;
} visits;

/* A loop of its own, so that the cache misses of many rays overlap. */
STAGE void sort_visits(const wave *rays, const pass *work, ray_job job, visits *restrict due)
{
    const unsigned layer =
        job.options->filter || job.options->ignored_count ? 0 : 1U << job.options->layer;
    size_t cubes = 0, others = 0;
    for (size_t i = 0; i < work->stopped_count; i++) {
        int32_t lane = work->stopped[i], tag = rays->fields[FIELD_TAG][lane];
        size_t is_cube = 0;
        due->kinds[lane] = NULL;
        if (!(tag & TAG_UNSURE)) {
            due->kinds[lane] =
                tsi_section_kind(work->sections[lane], (uint32_t)work->indices[lane]);
            is_cube =
                ((due->kinds[lane]->lone_cubes & layer) != 0) & ((tag & TAG_AXIS) != TSI_NO_AXIS);
        }
        due->cubes[cubes] = due->others[others] = (uint16_t)lane;
        cubes += is_cube;
        others += is_cube ^ 1;
    }
    due->cube_count = cubes;
    due->other_count = others;
}

LANE_CALL __m128i axes_of_cell(const pass *work, size_t lane)
{
    return _mm_setr_epi32(work->cells[0][lane], work->cells[1][lane], work->cells[2][lane], 0);
}

STAGE void visit_cubes(wave *rays, const pass *work, ray_job job, const visits *due)
{
    for (size_t i = 0, count = due->cube_count; i < count; i++) {
        size_t lane = due->cubes[i];
        uint32_t tag = (uint32_t)rays->fields[FIELD_TAG][lane];
        enter_cube(&job.rays[tag >> TAG_RAY_SHIFT], due->kinds[lane]->state,
                   axes_of_cell(work, lane), tag & TAG_AXIS, &job.hits[tag >> TAG_RAY_SHIFT]);
        rays->fields[FIELD_END][lane] = ENDED;
    }
}

/* False if a ray is not finite. */
STAGE bool visit_others(wave *rays, const pass *work, ray_job job, const visits *due)
{
    const ts_ray_options options = *job.options;
    for (size_t i = 0, count = due->other_count; i < count; i++) {
        const tsi_kind *kind = due->kinds[due->others[i]];
        if (kind)
            __builtin_prefetch(kind->info.layers[options.layer].shape->boxes);
    }
    for (size_t i = 0, count = due->other_count; i < count; i++) {
        size_t lane = due->others[i];
        int32_t tag = rays->fields[FIELD_TAG][lane], *end = &rays->fields[FIELD_END][lane];
        const ts_ray *ray = &job.rays[tag >> TAG_RAY_SHIFT];
        ts_hit *hit = &job.hits[tag >> TAG_RAY_SHIFT];
        tsi_visit visit = due->kinds[lane] ? visit_cell(ray, &options, due->kinds[lane],
                                                        axes_of_cell(work, lane), hit)
                                           : TSI_VISIT_UNSURE;
        if (visit == TSI_VISIT_UNSURE && !tsi_cast_stepping(job.world, ray, job.options, hit))
            return false;
        rays->fields[FIELD_TAG][lane] = tag | TAG_PASSED;
        *end ^= (*end ^ ENDED) & -(int32_t)(visit != TSI_VISIT_PASSED);
    }
    return true;
}

/* `count` is below 2^27, to fit a tag. */
LANE_CALL bool cast_wavefront(const ts_world *world, const ts_ray *all, uint32_t count,
                              const ts_ray_options *options, ts_hit *hits)
{
    wave rays = {0};
    pass work = {0};
    visits due;
    coming_rays coming = {all, hits};
    const ray_job job = {world, all, options, hits};
    /* A ray that is still going is never more than a few cells from the extent. */
    const ts_cell few = {4, 4, 4};
    bool direct = tsi_directory_is_direct(
        &world->sections, (ts_area){tsi_section_of(tsi_cell_subtract(world->extent.min, few)),
                                    tsi_section_of(tsi_cell_add(world->extent.max, few))});
    for (uint32_t joined = 0; joined < count || rays.count > 0;) {
        uint32_t room = (WAVE_RAYS - rays.count) / LANES * LANES;
        uint32_t joining = count - joined < room ? count - joined : room;
        memset(hits + joined, 0, joining * sizeof *hits);
        join_wave(&rays, all, joined, joining, world->extent);
        joined += joining;

        locate_all(&rays, &work, &world->sections);
        if (!direct)
            probe_slots(&work, rays.count, &world->sections);
        fetch_grids(&work, rays.count, world->sections.sections, options->layer);
        coming.fetched = coming.fetched > joined ? coming.fetched : joined;
        coming.wanted = count - joined < WAVE_RAYS ? count : joined + WAVE_RAYS;
        walk_grids(&rays, &work, &coming);
        sort_visits(&rays, &work, job, &due);
        visit_cubes(&rays, &work, job, &due);
        if (!visit_others(&rays, &work, job, &due))
            return false;
        drop_ended(&rays);
    }
    return true;
}

#endif
