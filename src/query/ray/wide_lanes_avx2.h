/* Four lanes of 64 bits, for wavefront.h. wide_lanes_avx512.h says what the calls do. */
#ifndef TSI_QUERY_RAY_WIDE_LANES_AVX2_H
#define TSI_QUERY_RAY_WIDE_LANES_AVX2_H

#include "query/ray/lanes_avx2.h"

enum { WIDE_LANES = LANES / 2 };

typedef double doubles __attribute__((vector_size(32), aligned(8), may_alias));
typedef int64_t longs __attribute__((vector_size(32), aligned(8), may_alias));

LANE_CALL longs widen(const int32_t *numbers)
{
    return (longs)_mm256_cvtepu32_epi64(_mm_loadu_si128((const __m128i *)numbers));
}

LANE_CALL doubles to_doubles(const int32_t *numbers)
{
    return _mm256_cvtepi32_pd(_mm_loadu_si128((const __m128i *)numbers));
}

LANE_CALL longs pick_longs(longs signs, longs negative, longs other)
{
    return (longs)_mm256_blendv_pd((doubles)other, (doubles)negative, (doubles)signs);
}

LANE_CALL uint32_t long_signs(longs a)
{
    return (uint32_t)_mm256_movemask_pd((doubles)a);
}

LANE_CALL doubles least_doubles(doubles a, doubles b)
{
    return _mm256_min_pd(a, b);
}

LANE_CALL doubles most_doubles(doubles a, doubles b)
{
    return _mm256_max_pd(a, b);
}

LANE_CALL doubles floor_doubles(doubles a)
{
    return _mm256_floor_pd(a);
}

LANE_CALL void store_as_ints(int32_t *numbers, doubles a)
{
    _mm_storeu_si128((__m128i *)numbers, _mm256_cvttpd_epi32(a));
}

LANE_CALL void store_as_floats(int32_t *numbers, doubles a)
{
    _mm_storeu_ps((float *)numbers, _mm256_cvtpd_ps(a));
}

LANE_CALL doubles square_root(doubles a)
{
    return _mm256_sqrt_pd(a);
}

LANE_CALL doubles load_every_other(const void *const *addresses, size_t offset)
{
    return _mm256_loadu2_m128d((const double *)addresses[2] + offset,
                               (const double *)addresses[0] + offset);
}

LANE_CALL doubles even_lanes(doubles a, doubles b)
{
    return _mm256_unpacklo_pd(a, b);
}

LANE_CALL doubles odd_lanes(doubles a, doubles b)
{
    return _mm256_unpackhi_pd(a, b);
}

#endif
