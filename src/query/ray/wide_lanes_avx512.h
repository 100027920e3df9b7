/* Eight lanes of 64 bits, for wavefront.h. */
#ifndef TSI_QUERY_RAY_WIDE_LANES_AVX512_H
#define TSI_QUERY_RAY_WIDE_LANES_AVX512_H

#include "query/ray/lanes_avx512.h"

enum { WIDE_LANES = LANES / 2 };

typedef double doubles __attribute__((vector_size(64), aligned(8), may_alias));
typedef int64_t longs __attribute__((vector_size(64), aligned(8), may_alias));

LANE_CALL longs widen(const int32_t *numbers)
{
    return (longs)_mm512_cvtepu32_epi64(_mm256_loadu_si256((const __m256i *)numbers));
}

LANE_CALL doubles to_doubles(const int32_t *numbers)
{
    return _mm512_cvtepi32_pd(_mm256_loadu_si256((const __m256i *)numbers));
}

LANE_CALL longs pick_longs(longs signs, longs negative, longs other)
{
    return (longs)_mm512_mask_blend_epi64(_mm512_movepi64_mask((__m512i)signs), (__m512i)other,
                                          (__m512i)negative);
}

LANE_CALL uint32_t long_signs(longs a)
{
    return _mm512_movepi64_mask((__m512i)a);
}

/* These two give `b` if either is NaN. */
LANE_CALL doubles least_doubles(doubles a, doubles b)
{
    return _mm512_min_pd(a, b);
}

LANE_CALL doubles most_doubles(doubles a, doubles b)
{
    return _mm512_max_pd(a, b);
}

LANE_CALL doubles floor_doubles(doubles a)
{
    return _mm512_roundscale_pd(a, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

LANE_CALL void store_as_ints(int32_t *numbers, doubles a)
{
    _mm256_storeu_si256((__m256i *)numbers, _mm512_cvttpd_epi32(a));
}

LANE_CALL void store_as_floats(int32_t *numbers, doubles a)
{
    _mm256_storeu_ps((float *)numbers, _mm512_cvtpd_ps(a));
}

LANE_CALL doubles square_root(doubles a)
{
    return _mm512_sqrt_pd(a);
}

/* The two doubles at an offset from the first address, then from the third, and so on. */
LANE_CALL doubles load_every_other(const void *const *addresses, size_t offset)
{
    __m512d all = _mm512_castpd128_pd512(_mm_loadu_pd((const double *)addresses[0] + offset));
    all = _mm512_insertf64x2(all, _mm_loadu_pd((const double *)addresses[2] + offset), 1);
    all = _mm512_insertf64x2(all, _mm_loadu_pd((const double *)addresses[4] + offset), 2);
    return _mm512_insertf64x2(all, _mm_loadu_pd((const double *)addresses[6] + offset), 3);
}

/* Lane 0 of each, then lane 2 of each, and so on. */
LANE_CALL doubles even_lanes(doubles a, doubles b)
{
    return _mm512_unpacklo_pd(a, b);
}

LANE_CALL doubles odd_lanes(doubles a, doubles b)
{
    return _mm512_unpackhi_pd(a, b);
}

#endif
