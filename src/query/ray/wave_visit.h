/* The last part of a wavefront's pass: rays that stopped in a marked cell meet its boxes in
 * doubles, with the sums of visit.h. Lists take the place of branches on whether a ray hits.
 * Include a lanes_*.h first. */
#ifndef TSI_QUERY_RAY_WAVE_VISIT_H
#define TSI_QUERY_RAY_WAVE_VISIT_H

#include "query/ray/visit.h"
#include "query/ray/wave_stops.h"

/* x, y, z and z again. */
LANE_CALL __m256d load_axes(const double *axes)
{
    return _mm256_blend_pd(_mm256_broadcast_sd(axes + 2),
                           _mm256_castpd128_pd256(_mm_loadu_pd(axes)), 3);
}

LANE_CALL __m256d most_of_axes(__m256d a)
{
    a = _mm256_max_pd(a, _mm256_permute_pd(a, 5));
    return _mm256_max_pd(a, _mm256_permute2f128_pd(a, a, 1));
}

LANE_CALL __m256d equal_axes(__m256d a, __m256d b)
{
    return _mm256_cmp_pd(a, b, _CMP_EQ_OQ);
}

/* For a ray that comes into the box from `low` to `high` of its cell, unless it ends first. It hits
 * the last plane that it crosses. */
LANE_CALL void enter_box(ray_job job, const stop *at, __m256d low, __m256d high, uint32_t box)
{
    static const __m256d only_axis[3] = {{-1}, {0, -1}, {0, 0, -1}};
    const ts_ray *ray = &job.rays[at->ray];
    ts_hit *hit = &job.hits[at->ray];
    __m256d from = load_axes(ray->from), delta = (load_axes(ray->to) - from) + 0.0;
    __m256d planes = _mm256_blendv_pd(low, high, delta) + _mm256_cvtepi32_pd((__m128i)at->cell);
    /* On an axis where the ray keeps still, a NaN becomes 0. */
    __m256d enters = _mm256_max_pd((planes - from) / delta, _mm256_setzero_pd());
    __m256d t = most_of_axes(enters), squares = delta * delta;
    if (__builtin_expect(t[0] > 1, 0))
        return;
    unsigned axis = _tzcnt_u32((unsigned)_mm256_movemask_pd(equal_axes(enters, t)));
    _Static_assert(offsetof(ts_hit, distance) == 24, "it takes the point's fourth lane");
    _mm256_storeu_pd((double *)hit, _mm256_blendv_pd(from + t * delta, planes, only_axis[axis]));
    hit->distance = t[0] * sqrt(squares[0] + squares[1] + squares[2]);
    write_block(at->cell, at->kind->state, box, hit);
    hit->face = (uint8_t)tsi_face_of((int)axis, (unsigned)_mm256_movemask_pd(delta) >> axis & 1);
}

STAGE void visit_cubes(wave *rays, ray_job job, const stops *due)
{
    for (size_t i = 0, count = due->cubes.count; i < count; i++) {
        const stop *at = &due->all[due->cubes.stops[i]];
        rays->fields[FIELD_END][at->lane] = ENDED;
        enter_box(job, at, _mm256_setzero_pd(), _mm256_set1_pd(1), 0);
    }
}

/* Sets `nearest` to the first box that the ray meets, or to -1. False if the ray keeps still on an
 * axis, or barely meets a box. */
LANE_CALL bool find_box(const ts_ray *ray, const stop *at, size_t layer, int64_t *nearest)
{
    const ts_shape *shape = at->kind->info.layers[layer].shape;
    const __m256d from = load_axes(ray->from), delta = load_axes(ray->to) - from, zero = {0};
    const __m256d shift = load_axes(at->kind->shift[layer]);
    const __m256d corner = _mm256_cvtepi32_pd((__m128i)at->cell);
    __m256d first = _mm256_set1_pd(1), unsure = equal_axes(delta, zero);
    __m256i met = _mm256_set1_epi64x(-1), number = {0};
    for (size_t i = 0; i < shape->box_count; i++, number += 1) {
        __m256d low = (((load_axes(shape->boxes[i].min) + shift) + corner) - from) / delta;
        __m256d high = (((load_axes(shape->boxes[i].max) + shift) + corner) - from) / delta;
        __m256d enter = most_of_axes(_mm256_max_pd(_mm256_min_pd(low, high), zero));
        __m256d exit = _mm256_min_pd(-most_of_axes(-_mm256_max_pd(low, high)), first);
        __m256d meets = _mm256_cmp_pd(enter, exit, _CMP_LE_OQ);
        __m256d barely = _mm256_or_pd(equal_axes(enter, exit), equal_axes(enter, zero));
        unsure = _mm256_or_pd(unsure, _mm256_and_pd(meets, barely));
        first = _mm256_blendv_pd(first, enter, meets);
        met = (__m256i)_mm256_blendv_pd((__m256d)met, (__m256d)number, meets);
    }
    *nearest = met[0];
    return _mm256_movemask_pd(unsure) == 0;
}

STAGE void sort_shapes(wave *rays, ray_job job, stops *restrict due)
{
    const size_t layer = job.options->layer, count = due->shapes.count;
    const unsigned usual = usual_layer(job.options);
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(due->all[due->shapes.stops[i]].kind->info.layers[layer].shape->boxes);
    size_t met = 0, hard = 0;
    for (size_t i = 0; i < count; i++) {
        const uint16_t number = due->shapes.stops[i];
        const stop *at = &due->all[number];
        int64_t box;
        rays->fields[FIELD_TAG][at->lane] |= TAG_PASSED;
        if (!(at->kind->contained & usual) || !find_box(&job.rays[at->ray], at, layer, &box)) {
            due->hard.stops[hard++] = number;
            continue;
        }
        due->met.stops[met] = number;
        due->met_boxes[met] = (uint32_t)box;
        met += box >= 0;
    }
    due->met.count = met;
    due->hard.count = hard;
}

STAGE void visit_met(wave *rays, ray_job job, const stops *due)
{
    const size_t layer = job.options->layer;
    for (size_t i = 0, count = due->met.count; i < count; i++) {
        const stop *at = &due->all[due->met.stops[i]];
        const ts_box *box = &at->kind->info.layers[layer].shape->boxes[due->met_boxes[i]];
        const __m256d shift = load_axes(at->kind->shift[layer]);
        rays->fields[FIELD_END][at->lane] = ENDED;
        enter_box(job, at, load_axes(box->min) + shift, load_axes(box->max) + shift,
                  due->met_boxes[i]);
    }
}

/* False if a ray is not finite. */
STAGE bool visit_hard(wave *rays, ray_job job, const stops *due)
{
    const ts_ray_options options = *job.options;
    for (size_t i = 0; i < due->hard.count; i++) {
        const stop *at = &due->all[due->hard.stops[i]];
        visitor here = {&job.rays[at->ray], at->cell, mirror_in(rays, at->lane)};
        tsi_visit visit = visit_kind(here, TSI_NO_AXIS, &options, at->kind, &job.hits[at->ray]);
        if (visit == TSI_VISIT_ENDED)
            rays->fields[FIELD_END][at->lane] = ENDED;
        else if (visit == TSI_VISIT_UNSURE && !cast_apart(rays, at->lane, job))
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
    sort_shapes(rays, job, &due);
    visit_met(rays, job, &due);
    return visit_hard(rays, job, &due);
}

#endif
