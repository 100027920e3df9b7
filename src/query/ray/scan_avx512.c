/* One ray at a time with AVX-512. A ray enters each cell of a section through one of 3 x 16
 * planes, so three vectors find all those cells at once and look them up in the section's bitmap,
 * which fits in eight registers.
 *
 * As in the wavefront, each axis is mirrored so that the ray moves toward higher cells. Cell
 * numbers then rise along the ray, and the first marked cell is the one with the least number. */
#include "query/ray/tuned.h"

#ifdef __x86_64__
#include "query/ray/lanes_avx512.h"

#include "query/ray/visit_avx2.h"

#include <float.h>

/* Lanes 0 to 2 are the axes. Time runs from 0 to 1. */
typedef struct mirrored_ray {
    __m128i first;  /* the mirrored cell where the ray starts */
    __m128i mirror; /* all ones if mirrored: cell = mirrored cell ^ mirror */
    __m128 gap;     /* from the start to the first plane: above 0, and at most 1 */
    __m128 speed, pace;
} mirrored_ray;

/* The marked cells of a section, by the axis of entry, as mirrored indices. */
typedef struct entries {
    __m512i by_axis[3];
} entries;

enum { XYZ = 7, NO_ENTRY = 0xffff, PICK_BY_FIRST = 0xca };

LANE_CALL __m128 least_of_axes(__m128 a)
{
    return _mm_min_ps(_mm_min_ps(_mm_permute_ps(a, 0x00), _mm_permute_ps(a, 0x55)),
                      _mm_permute_ps(a, 0xaa));
}

LANE_CALL __m128 most_of_axes(__m128 a)
{
    return _mm_max_ps(_mm_max_ps(_mm_permute_ps(a, 0x00), _mm_permute_ps(a, 0x55)),
                      _mm_permute_ps(a, 0xaa));
}

LANE_CALL __m512 spread(__m128 axes, int axis)
{
    return _mm512_permutexvar_ps(_mm512_set1_epi32(axis), _mm512_castps128_ps512(axes));
}

/* How far the ray goes, on each axis, before it leaves this mirrored cell. */
LANE_CALL __m128 distance_out_of(const mirrored_ray *ray, __m128i cell)
{
    return _mm_cvtepi32_ps(_mm_sub_epi32(cell, ray->first)) + ray->gap;
}

LANE_CALL bool mirror_ray(const ts_ray *given, mirrored_ray *ray)
{
    const __m256d sign = _mm256_set1_pd(-0.0);
    /* Loads of the whole struct could not be forwarded from a caller's stores of its fields. */
    __m256d from = _mm256_setr_pd(given->from[0], given->from[1], given->from[2], 0.5);
    __m256d to = _mm256_setr_pd(given->to[0], given->to[1], given->to[2], 0.5);
    __m256d delta = (to - from) + 0.0;
    __m256d mirrored = _mm256_xor_pd(from, _mm256_and_pd(delta, sign));
    __m256d first = _mm256_floor_pd(mirrored);
    __m128 signed_speed = _mm256_cvtpd_ps(delta);
    ray->first = _mm256_cvttpd_epi32(first);
    ray->mirror = _mm_srai_epi32(_mm_castps_si128(signed_speed), 31);
    ray->speed = _mm_andnot_ps(_mm_set1_ps(-0.0F), signed_speed);
    ray->pace = 1 / ray->speed;
    /* On an axis where the ray does not move, it is no nearer a plane for lying in one. */
    ray->gap = _mm_mask_mov_ps(_mm256_cvtpd_ps((first + 1.0) - mirrored),
                               _mm256_cmp_pd_mask(delta, _mm256_setzero_pd(), _CMP_EQ_OQ),
                               _mm_set1_ps(0.5F));
    const __m256d reach = _mm256_set1_pd(TSI_RAY_REACH);
    __mmask8 fit = _mm256_cmp_pd_mask(_mm256_andnot_pd(sign, from), reach, _CMP_LE_OQ);
    fit = _mm256_mask_cmp_pd_mask(fit, _mm256_andnot_pd(sign, to), reach, _CMP_LE_OQ);
    return _mm_mask_cmp_ps_mask(fit, ray->gap, _mm_set1_ps(TSI_LEAST_FLOAT_GAP), _CMP_GE_OQ) == 15;
}

LANE_CALL __mmask16 marked_lanes(__mmask16 crossed, __m512i index, const uint16_t *bitmap)
{
    const __m512i *rows = (const __m512i *)bitmap;
    __m512i word = _mm512_srli_epi32(index, 5), quarters[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        quarters[i] = _mm512_permutex2var_epi32(_mm512_loadu_si512(rows + 2 * i), word,
                                                _mm512_loadu_si512(rows + 2 * i + 1));
    __mmask16 odd_quarter = _mm512_test_epi32_mask(index, _mm512_set1_epi32(1024));
    __m512i bits =
        _mm512_mask_blend_epi32(_mm512_test_epi32_mask(index, _mm512_set1_epi32(2048)),
                                _mm512_mask_blend_epi32(odd_quarter, quarters[0], quarters[1]),
                                _mm512_mask_blend_epi32(odd_quarter, quarters[2], quarters[3]));
    return _mm512_mask_test_epi32_mask(crossed, _mm512_rorv_epi32(bits, index),
                                       _mm512_set1_epi32(1));
}

/* Finds the marked cells that the ray enters between two times, in the section whose mirrored
 * corner is `corner`. False if it passes too near an edge to be sure of them. */
LANE_CALL bool find_entries(const mirrored_ray *ray, __m128i corner, __m128 enter, __m128 leave,
                            uint32_t flip, const uint16_t *bitmap, entries *found)
{
    static const int index_shifts[3] = {0, 8, 4};
    __m128 whole = _mm_cvtepi32_ps(_mm_sub_epi32(corner, ray->first)) - 1;
    __m128 to_corner = whole + ray->gap;
    __m512 clearance = _mm512_set1_ps(1);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        __m512 planes = spread(whole, axis) + _mm512_cvtepi32_ps((__m512i)LANE_NUMBERS);
        __m512 time = (planes + spread(ray->gap, axis)) * spread(ray->pace, axis);
        __mmask16 crossed = _mm512_mask_cmp_ps_mask(
            _mm512_cmp_ps_mask(time, _mm512_broadcastss_ps(enter), _CMP_GE_OQ), time,
            _mm512_broadcastss_ps(leave), _CMP_LE_OQ);
        words index = (words)LANE_NUMBERS << index_shifts[axis];
#pragma GCC unroll 2
        for (int turn = 1; turn < 3; turn++) {
            int other = (axis + turn) % 3;
            __m512 place =
                _mm512_fmsub_ps(time, spread(ray->speed, other), spread(to_corner, other));
            index |= (words)_mm512_cvttps_epi32(place) << index_shifts[other];
            /* The lesser magnitude of the two, made positive. */
            clearance = _mm512_mask_range_ps(
                clearance, crossed, clearance,
                _mm512_reduce_ps(place, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC), 10);
        }
        found->by_axis[axis] = _mm512_mask_mov_epi32(
            _mm512_set1_epi32(NO_ENTRY), marked_lanes(crossed, (__m512i)(index ^ flip), bitmap),
            (__m512i)index);
    }
    __m128 doubt = (most_of_axes(ray->speed) * leave + 8) * (2 * TSI_FLOAT_TIE);
    return _mm512_cmp_ps_mask(clearance, _mm512_broadcastss_ps(doubt), _CMP_LT_OQ) == 0;
}

LANE_CALL uint32_t first_entry(const entries *found)
{
    __m512i all =
        _mm512_min_epu32(_mm512_min_epu32(found->by_axis[0], found->by_axis[1]), found->by_axis[2]);
    __m256i halves = _mm512_cvtepi32_epi16(all);
    return (uint16_t)_mm_cvtsi128_si32(_mm_minpos_epu16(
        _mm_min_epu16(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1))));
}

LANE_CALL void drop_entry(entries *found, uint32_t entry)
{
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        found->by_axis[axis] = _mm512_mask_mov_epi32(
            found->by_axis[axis],
            _mm512_cmpeq_epi32_mask(found->by_axis[axis], _mm512_set1_epi32((int)entry)),
            _mm512_set1_epi32(NO_ENTRY));
}

/* The times between which the ray is in the world's extent. One that starts outside is moved to
 * two cells short of it, where it does no harm to be a cell out. */
LANE_CALL void clip(const mirrored_ray *ray, const ts_area *extent, __m128 *start, __m128 *end)
{
    __m128i low = _mm_maskz_loadu_epi32(XYZ, &extent->min) ^ ray->mirror;
    __m128i high = _mm_maskz_loadu_epi32(XYZ, &extent->max) ^ ray->mirror;
    __m128i short_of = _mm_sub_epi32(_mm_min_epi32(low, high), _mm_set1_epi32(3));
    *start = most_of_axes(_mm_max_ps(distance_out_of(ray, short_of) * ray->pace, _mm_setzero_ps()));
    *end = least_of_axes(_mm_min_ps(distance_out_of(ray, _mm_max_epi32(low, high)) * ray->pace,
                                    _mm_set1_ps(1))) *
           (1 + TSI_FLOAT_TIE);
}

LANE_CALL tsi_visit scan_ray(const ts_world *world, const ts_ray *given,
                             const ts_ray_options *options, ts_hit *hit)
{
    mirrored_ray ray;
    __m128 enter, end;
    if (!mirror_ray(given, &ray))
        return TSI_VISIT_UNSURE;
    clip(&ray, &world->extent, &enter, &end);
    if (enter[0] > end[0])
        return TSI_VISIT_PASSED;
    if ((most_of_axes(ray.speed) * end)[0] > TSI_FARTHEST_IN_FLOATS)
        return TSI_VISIT_UNSURE;

    __m128i corner = ray.first;
    bool at_start = enter[0] == 0;
    if (__builtin_expect(!at_start, 0))
        corner =
            _mm_add_epi32(corner, _mm_cvttps_epi32(_mm_floor_ps(enter * ray.speed - ray.gap) + 1));
    uint32_t flip = tsi_index_of(cell_from(ray.mirror));
    ts_cell cell = cell_from(corner ^ ray.mirror);
    corner &= _mm_set1_epi32(~15);
    /* A plane that the ray starts on is not one that it crosses. */
    enter = _mm_max_ps(enter, _mm_set1_ps(FLT_MIN));

    for (;; at_start = false) {
        __m128 exits = distance_out_of(&ray, corner | _mm_set1_epi32(15)) * ray.pace;
        __m128 exit = least_of_axes(exits), past_exit = exit * (1 + TSI_FLOAT_TIE);
        const tsi_section *section = tsi_world_section(world, tsi_section_of(cell));
        if (section) {
            entries found;
            const uint16_t *bitmap = section->bitmaps[options->layer];
            if (!find_entries(&ray, corner, enter, _mm_min_ps(past_exit, end), flip, bitmap,
                              &found))
                return TSI_VISIT_UNSURE;
            uint32_t entry = first_entry(&found), start = tsi_index_of(cell);
            if (at_start & bitmap[start >> 4] >> (start & 15))
                entry = start ^ flip;
            while (entry != NO_ENTRY) {
                uint32_t index = entry ^ flip;
                __m128i within =
                    _mm_srlv_epi32(_mm_set1_epi32((int)index), _mm_setr_epi32(0, 8, 4, 16));
                tsi_visit visit =
                    visit_cell(given, options, tsi_section_kind(section, index),
                               _mm_ternarylogic_epi32(_mm_set1_epi32(15), within,
                                                      corner ^ ray.mirror, PICK_BY_FIRST),
                               hit);
                if (visit != TSI_VISIT_PASSED)
                    return visit;
                drop_entry(&found, entry);
                entry = first_entry(&found);
            }
        }
        if (exit[0] > end[0])
            return TSI_VISIT_PASSED;
        __mmask8 left_by = _mm_mask_cmp_ps_mask(XYZ, exits, past_exit, _CMP_LE_OQ);
        if (left_by & (left_by - 1))
            return TSI_VISIT_UNSURE;
        corner = _mm_mask_add_epi32(corner, left_by, corner, _mm_set1_epi32(TS_SECTION_SIDE));
        cell = cell_from(corner ^ ray.mirror);
        enter = exit;
    }
}

LANE_TARGET bool tsi_cast_scanning_avx512(const ts_world *world, const ts_ray *ray,
                                          const ts_ray_options *options, ts_hit *hit)
{
    tsi_visit outcome = scan_ray(world, ray, options, hit);
    if (outcome == TSI_VISIT_PASSED)
        *hit = (ts_hit){0};
    return outcome != TSI_VISIT_UNSURE || tsi_cast_stepping(world, ray, options, hit);
}
#endif
