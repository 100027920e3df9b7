/* tsi_visit_cell for the vector kernels, with the three axes side by side. Include a lanes_*.h
 * first. */
#ifndef TSI_QUERY_RAY_VISIT_AVX2_H
#define TSI_QUERY_RAY_VISIT_AVX2_H

#include "query/ray/tuned.h"

#include <string.h>

/* Lanes 0 to 3 hold x, y, z and z again. */
LANE_CALL __m256d load_axes(const double *axes)
{
    return _mm256_blend_pd(_mm256_broadcast_sd(axes + 2),
                           _mm256_castpd128_pd256(_mm_loadu_pd(axes)), 3);
}

LANE_CALL ts_cell cell_from(__m128i axes)
{
    return (ts_cell){_mm_cvtsi128_si32(axes), _mm_extract_epi32(axes, 1),
                     _mm_extract_epi32(axes, 2)};
}

/* Where a ray meets one box. */
typedef struct meeting {
    __m256d planes;  /* the three that face the ray */
    __m256d t;       /* when it has crossed them all, in every lane */
    __m256d is_last; /* all ones for a plane that it crosses then */
    int met;         /* 1 or 0 */
    int unusual;     /* 1 if it meets the box from inside, at its start or by grazing it */
} meeting;

LANE_CALL meeting meet_box(const ts_box *box, __m256d shift, __m256d corner, __m256d from,
                           __m256d delta)
{
    __m256d low = (load_axes(box->min) + shift) + corner,
            high = (load_axes(box->max) + shift) + corner;
    __m256d planes = _mm256_blendv_pd(low, high, delta);
    __m256d enters = (planes - from) / delta,
            exits = (_mm256_blendv_pd(high, low, delta) - from) / delta;
    __m256d t = _mm256_max_pd(enters, _mm256_permute_pd(enters, 5));
    t = _mm256_max_pd(t, _mm256_permute2f128_pd(t, t, 1));
    const __m256d zero = _mm256_setzero_pd();
    __m256d missed =
        _mm256_or_pd(_mm256_cmp_pd(_mm256_min_pd(exits, _mm256_set1_pd(1)), t, _CMP_LT_OQ),
                     _mm256_cmp_pd(exits, zero, _CMP_LE_OQ));
    __m256d unusual =
        _mm256_or_pd(_mm256_cmp_pd(t, zero, _CMP_LE_OQ), _mm256_cmp_pd(t, exits, _CMP_EQ_OQ));
    return (meeting){planes, t, _mm256_cmp_pd(enters, t, _CMP_EQ_OQ),
                     _mm256_testz_pd(missed, missed), !_mm256_testz_pd(unusual, unusual)};
}

LANE_CALL void write_meeting(const meeting *first, unsigned axis, __m256d from, __m256d delta,
                             __m128i cell, ts_state state, uint32_t box, ts_hit *hit)
{
    static const _Alignas(32) int64_t only_axis[3][4] = {{-1}, {0, -1}, {0, 0, -1}};
    __m256d point = _mm256_blendv_pd(from + first->t * delta, first->planes,
                                     _mm256_load_pd((const double *)only_axis[axis]));
    __m256d squares = delta * delta;
    __m128d flat = _mm256_castpd256_pd128(squares);
    __m128d sum = (flat + _mm_permute_pd(flat, 1)) + _mm256_extractf128_pd(squares, 1);
    _Static_assert(offsetof(ts_hit, distance) == 24 && offsetof(ts_hit, state) == 44, "two stores");
    _mm256_storeu_pd((double *)hit, point);
    hit->distance = first->t[0] * _mm_sqrt_pd(sum)[0];
    _mm_storeu_si128((__m128i *)&hit->cell, _mm_insert_epi32(cell, (int)state, 3));
    hit->hit = true;
    hit->face = (uint8_t)tsi_face_of((int)axis, (unsigned)_mm256_movemask_pd(delta) >> axis & 1);
    hit->inside = hit->unloaded = false;
    hit->box = box;
}

/* A ray that comes into a cube's cell clear of its edges hits the face that it comes in by, unless
 * it ends first. Then `hit` is left alone. */
LANE_CALL void enter_cube(const ts_ray *ray, ts_state state, __m128i cell, unsigned axis,
                          ts_hit *hit)
{
    __m256d from = load_axes(ray->from), delta = load_axes(ray->to) - from;
    __m256d corner = _mm256_cvtepi32_pd(cell);
    meeting entry = {.planes = _mm256_blendv_pd(corner, corner + 1, delta)};
    __m256i halves = _mm256_set1_epi64x((long long)(axis * 0x200000002ULL + 0x100000000ULL));
    entry.t = (__m256d)_mm256_permutevar8x32_ps((__m256)((entry.planes - from) / delta), halves);
    if (__builtin_expect(entry.t[0] <= 1, 1))
        write_meeting(&entry, axis, from, delta, cell, state, 0, hit);
}

/* The same sums as tsi_meet_shape, with no branch on hit or miss, for the usual case: boxes that
 * stay in their cell, and a ray that moves on every axis and meets one of them first. */
LANE_CALL tsi_visit visit_cell(const ts_ray *ray, const ts_ray_options *options,
                               const tsi_kind *kind, __m128i cell, ts_hit *hit)
{
    __m256d from = load_axes(ray->from), delta = load_axes(ray->to) - from;
    if (__builtin_expect(
            !(kind->contained >> options->layer & 1) ||
                _mm256_movemask_pd(_mm256_cmp_pd(delta, _mm256_setzero_pd(), _CMP_EQ_OQ)),
            0))
        return tsi_visit_cell(ray, options, kind, cell_from(cell), hit);
    if (tsi_ray_passes(options, kind->state, cell_from(cell)))
        return TSI_VISIT_PASSED;

    const ts_shape *shape = kind->info.layers[options->layer].shape;
    __m256d shift = load_axes(kind->shift[options->layer]);
    __m256d corner = _mm256_cvtepi32_pd(_mm_shuffle_epi32(cell, 0xa4));
    meeting first = meet_box(shape->boxes, shift, corner, from, delta);
    int unusual = first.met & first.unusual;
    uint32_t box = 0;
    for (uint32_t i = 1; i < shape->box_count; i++) {
        meeting other = meet_box(&shape->boxes[i], shift, corner, from, delta);
        unusual |= other.met & (other.unusual | (first.met & (other.t[0] == first.t[0])));
        int wins = other.met & (!first.met | (other.t[0] < first.t[0]));
        __m256d won = _mm256_castsi256_pd(_mm256_set1_epi32(-wins));
        first.planes = _mm256_blendv_pd(first.planes, other.planes, won);
        first.t = _mm256_blendv_pd(first.t, other.t, won);
        first.is_last = _mm256_blendv_pd(first.is_last, other.is_last, won);
        first.met |= other.met;
        box ^= (box ^ i) & (uint32_t)-wins;
    }
    if (__builtin_expect(unusual, 0))
        return tsi_visit_cell(ray, options, kind, cell_from(cell), hit);
    ts_hit unwanted, *targets[2] = {&unwanted, hit};
    unsigned axis = _tzcnt_u32((unsigned)_mm256_movemask_pd(first.is_last) | 4);
    write_meeting(&first, axis, from, delta, cell, kind->state, box, targets[first.met]);
    return first.met ? TSI_VISIT_ENDED : TSI_VISIT_PASSED;
}

#endif
