/* The last part of a wavefront's pass: rays that stopped in a marked cell meet its boxes in
 * doubles. Each load has a short loop of its own, so that the cache misses of many rays overlap.
 * Include a lanes_*.h first. */
#ifndef TSI_QUERY_RAY_WAVE_VISIT_H
#define TSI_QUERY_RAY_WAVE_VISIT_H

#include "query/ray/visit.h"
#include "query/ray/wave_locate.h"

enum { ENDED = -0x40800000 }; /* the bits of the float -1, an end before any time */

typedef struct ray_job {
    const ts_world *world;
    const ts_ray *rays;
    const ts_ray_options *options;
    ts_hit *hits;
} ray_job;

typedef struct stop {
    quad_ints cell;
    const tsi_kind *kind;
    uint32_t ray;
    uint16_t lane, index; /* of the cell in its section */
} stop;

typedef struct stops {
    stop all[WAVE_RAYS];
    uint16_t cubes[WAVE_RAYS], others[WAVE_RAYS]; /* in `all`; a cube is one that a ray enters */
    size_t count, cube_count;
} stops;

LANE_CALL uint32_t ray_in(const wave *rays, size_t lane)
{
    return (uint32_t)rays->fields[FIELD_TAG][lane] >> TAG_RAY_SHIFT;
}

/* Hands a ray to a more exact kernel. False if it is not finite. */
LANE_CALL bool cast_apart(wave *rays, size_t lane, ray_job job)
{
    size_t ray = ray_in(rays, lane);
    rays->fields[FIELD_END][lane] = ENDED;
    return tsi_cast_stepping(job.world, &job.rays[ray], job.options, &job.hits[ray]);
}

LANE_CALL quad_ints axes_in(const int32_t (*by_axis)[WAVE_ROOM], size_t lane)
{
    return (quad_ints){by_axis[0][lane], by_axis[1][lane], by_axis[2][lane], by_axis[2][lane]};
}

LANE_CALL quad_ints mirror_in(const wave *rays, size_t lane)
{
    return axes_in(rays->fields + FIELD_DELTA, lane) >> 31;
}

#define BRICK_ROW(first) (first), (first) + 1, (first) + 2, (first) + 3
#define BRICK_LAYER(first)                                                                         \
    BRICK_ROW(first), BRICK_ROW((first) + 16), BRICK_ROW((first) + 32), BRICK_ROW((first) + 48)

LANE_CALL void note_stop(stop *at, const wave *rays, const pass *work, size_t lane)
{
    /* Of the cells of a section's first brick, and a quarter of those of each brick's corner. */
    static const uint16_t indices[64] = {BRICK_LAYER(0), BRICK_LAYER(256), BRICK_LAYER(512),
                                         BRICK_LAYER(768)};
    int32_t bit = work->stop_bits[lane];
    size_t index = indices[bit] + (size_t)4 * indices[work->brick_numbers[lane]];
    __builtin_prefetch(&work->sections[lane]->indices[index]);
    quad_ints within = ((quad_ints){0} + bit) >> (quad_ints){0, 4, 2, 2};
    at->cell = quad_pick((quad_ints){3, 3, 3, 3}, within, axes_in(work->cells, lane));
    at->ray = ray_in(rays, lane);
    at->lane = (uint16_t)lane;
    at->index = (uint16_t)index;
}

/* False if a ray is not finite. */
STAGE bool list_stops(wave *rays, const pass *work, ray_job job, stops *restrict due)
{
    size_t count = 0;
    for (size_t word = 0; word < WAVE_RAYS / 64; word++) {
        for (uint64_t bits = work->stopped[word]; bits; bits &= bits - 1) {
            size_t lane = word * 64 + (size_t)__builtin_ctzll(bits);
            if (__builtin_expect(work->stop_bits[lane] >= 0, 1))
                note_stop(&due->all[count++], rays, work, lane);
            else if (!cast_apart(rays, lane, job))
                return false;
        }
    }
    due->count = count;
    return true;
}

STAGE void sort_stops(const wave *rays, const pass *work, ray_job job, stops *restrict due)
{
    const unsigned layer =
        job.options->filter || job.options->ignored_count ? 0 : 1U << job.options->layer;
    size_t cubes = 0, count = due->count;
    for (stop *at = due->all; at < due->all + count; at++) {
        at->kind = tsi_section_kind(work->sections[at->lane], at->index);
        __builtin_prefetch(at->kind);
    }
    for (size_t i = 0; i < count; i++) {
        due->cubes[cubes] = due->others[i - cubes] = (uint16_t)i;
        cubes += ((due->all[i].kind->lone_cubes & layer) != 0) &
                 (rays->fields[FIELD_TIME][due->all[i].lane] != 0);
    }
    due->cube_count = cubes;
}

LANE_CALL __m256d load_axes(const double *axes)
{
    return _mm256_blend_pd(_mm256_broadcast_sd(axes + 2),
                           _mm256_castpd128_pd256(_mm_loadu_pd(axes)), 3);
}

/* As visit_cube, but finds the axis: that of the last plane to be crossed. */
LANE_CALL void enter_cube(const ts_ray *ray, const stop *at, ts_hit *hit)
{
    __m256d from = load_axes(ray->from), delta = (load_axes(ray->to) - from) + 0.0;
    __m256d corner = _mm256_cvtepi32_pd((__m128i)at->cell);
    __m256d planes = _mm256_blendv_pd(corner, corner + 1, delta);
    /* On an axis where the ray keeps still, a NaN becomes 0. */
    __m256d enters = _mm256_max_pd((planes - from) / delta, _mm256_setzero_pd());
    __m256d t = _mm256_max_pd(enters, _mm256_permute_pd(enters, 5));
    t = _mm256_max_pd(t, _mm256_permute2f128_pd(t, t, 1));
    if (__builtin_expect(t[0] > 1, 0))
        return;
    __m256d is_last = _mm256_cmp_pd(enters, t, _CMP_EQ_OQ), squares = delta * delta;
    unsigned axis = _tzcnt_u32((unsigned)_mm256_movemask_pd(is_last));
    _Static_assert(offsetof(ts_hit, distance) == 24, "it takes the point's fourth lane");
    _mm256_storeu_pd((double *)hit, _mm256_blendv_pd(from + t * delta, planes, is_last));
    hit->distance = t[0] * sqrt(squares[0] + squares[1] + squares[2]);
    write_block(at->cell, at->kind->state, 0, hit);
    hit->face = (uint8_t)tsi_face_of((int)axis, (unsigned)_mm256_movemask_pd(delta) >> axis & 1);
}

STAGE void visit_cubes(wave *rays, ray_job job, const stops *due)
{
    for (size_t i = 0, count = due->cube_count; i < count; i++) {
        const stop *at = &due->all[due->cubes[i]];
        rays->fields[FIELD_END][at->lane] = ENDED;
        enter_cube(&job.rays[at->ray], at, &job.hits[at->ray]);
    }
}

/* False if a ray is not finite. */
STAGE bool visit_others(wave *rays, ray_job job, const stops *due)
{
    const ts_ray_options options = *job.options;
    const size_t count = due->count - due->cube_count;
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(due->all[due->others[i]].kind->info.layers[options.layer].shape->boxes);
    for (size_t i = 0; i < count; i++) {
        const stop *at = &due->all[due->others[i]];
        visitor here = {&job.rays[at->ray], at->cell, mirror_in(rays, at->lane)};
        tsi_visit visit = visit_kind(here, TSI_NO_AXIS, &options, at->kind, &job.hits[at->ray]);
        if (visit == TSI_VISIT_PASSED)
            rays->fields[FIELD_TAG][at->lane] |= TAG_PASSED;
        else if (visit == TSI_VISIT_ENDED)
            rays->fields[FIELD_END][at->lane] = ENDED;
        else if (!cast_apart(rays, at->lane, job))
            return false;
    }
    return true;
}

/* False if a ray is not finite. */
LANE_CALL bool visit_stops(wave *rays, const pass *work, ray_job job)
{
    stops due;
    if (!list_stops(rays, work, job, &due))
        return false;
    sort_stops(rays, work, job, &due);
    visit_cubes(rays, job, &due);
    return visit_others(rays, job, &due);
}

#endif
