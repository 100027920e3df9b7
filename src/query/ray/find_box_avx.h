/* Which of a shape's boxes a ray meets. Include a lanes_*.h first. */
#ifndef TSI_QUERY_RAY_FIND_BOX_AVX_H
#define TSI_QUERY_RAY_FIND_BOX_AVX_H

#include "query/ray/axes_avx.h"
#include "query/ray/quad.h"
#include "query/ray/request.h"

/* The place of a kind's hull among its shape's boxes, or -1 if it is not one of them. */
LANE_CALL int32_t hull_number(const tsi_kind *kind, size_t layer)
{
    return (kind->lone_boxes >> layer & 1) - 1;
}

/* The first box that the ray meets, or box 0 if it meets none. -1 if it keeps still on an axis,
 * or barely meets a box. */
LANE_CALL int32_t find_box(const ts_ray *ray, const tsi_kind *kind, size_t layer, quad_ints cell)
{
    const ts_shape *shape = kind->info.layers[layer].shape;
    const __m256d from = load_axes(ray->from), delta = load_axes(ray->to) - from, zero = {0};
    const __m256d shift = load_axes(kind->shift[layer]), corner = _mm256_cvtepi32_pd((__m128i)cell);
    __m256d first = _mm256_set1_pd(1), unsure = equal_axes(delta, zero);
    __m256i met = {0}, number = {0};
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
    return _mm256_movemask_pd(unsure) ? -1 : (int32_t)met[0];
}

#endif
