/* Sixteen lanes, for wavefront.h and sweep_avx512.c. */
#ifndef TSI_QUERY_RAY_LANES_AVX512_H
#define TSI_QUERY_RAY_LANES_AVX512_H

#include <immintrin.h>
#include <stdint.h>

#define LANE_TARGET __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2,fma")))
#define LANE_CALL static inline __attribute__((always_inline)) LANE_TARGET

enum {
    LANES = 16,
    /* Each step waits for the last, so the steps of this many vectors are woven together. */
    VECTORS_AT_ONCE = 2
};

typedef float floats __attribute__((vector_size(64), aligned(4), may_alias));
typedef int32_t ints __attribute__((vector_size(64), aligned(4), may_alias));
typedef uint32_t words __attribute__((vector_size(64), aligned(4), may_alias));
typedef __mmask16 lanes;
typedef __mmask16 packing;

#define LANE_NUMBERS ((ints){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

LANE_CALL lanes below(floats a, floats b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

LANE_CALL lanes same(ints a, ints b)
{
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}

LANE_CALL lanes less(ints a, ints b)
{
    return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b);
}

LANE_CALL lanes both(lanes a, lanes b)
{
    return _kand_mask16(a, b);
}

LANE_CALL lanes either(lanes a, lanes b)
{
    return _kor_mask16(a, b);
}

LANE_CALL lanes unless(lanes a, lanes b)
{
    return _kandn_mask16(b, a);
}

LANE_CALL ints pick(lanes where, ints yes, ints no)
{
    return (ints)_mm512_mask_blend_epi32(where, (__m512i)no, (__m512i)yes);
}

LANE_CALL ints pick_by_sign(ints signs, ints negative, ints other)
{
    return pick(_mm512_movepi32_mask((__m512i)signs), negative, other);
}

LANE_CALL floats add_where(lanes where, floats a, floats b)
{
    return _mm512_mask_add_ps(a, where, a, b);
}

LANE_CALL ints add_ints_where(lanes where, ints a, ints b)
{
    return (ints)_mm512_mask_add_epi32((__m512i)a, where, (__m512i)a, (__m512i)b);
}

/* These two give `b` if either is NaN. */
LANE_CALL floats least(floats a, floats b)
{
    return _mm512_min_ps(a, b);
}

LANE_CALL floats most(floats a, floats b)
{
    return _mm512_max_ps(a, b);
}

/* For floats whose signs are clear. More units can compare them as integers. */
LANE_CALL floats least_positive(floats a, floats b)
{
    return (floats)_mm512_min_epu32((__m512i)a, (__m512i)b);
}

/* a * b + c. Whether it rounds once or twice does not matter to the answers. */
LANE_CALL floats multiply_add(floats a, floats b, floats c)
{
    return _mm512_fmadd_ps(a, b, c);
}

LANE_CALL floats round_down(floats a)
{
    return _mm512_roundscale_ps(a, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

LANE_CALL ints to_ints(floats a)
{
    return (ints)_mm512_cvttps_epi32(a);
}

/* Whether a bit of a 64-bit number is set. Only the low six bits of its place count. */
LANE_CALL lanes has_bit(ints low_half, ints high_half, ints place)
{
    ints half =
        pick(_mm512_test_epi32_mask((__m512i)place, _mm512_set1_epi32(32)), high_half, low_half);
    return _mm512_test_epi32_mask((__m512i)half,
                                  _mm512_rolv_epi32(_mm512_set1_epi32(1), (__m512i)place));
}

/* The index is from 0 to 7. */
LANE_CALL ints look_up(const uint32_t table[8], ints index)
{
    __m512i entries = _mm512_castsi256_si512(_mm256_loadu_si256((const __m256i *)table));
    return (ints)_mm512_permutexvar_epi32((__m512i)index, entries);
}

/* The low and high halves of LANES 64-bit numbers. */
LANE_CALL void split_halves(const uint64_t *numbers, ints *low, ints *high)
{
    __m512i first = _mm512_loadu_si512(numbers), second = _mm512_loadu_si512(numbers + 8);
    *low = (ints)_mm512_permutex2var_epi32(first, (__m512i)(LANE_NUMBERS * 2), second);
    *high = (ints)_mm512_permutex2var_epi32(first, (__m512i)(LANE_NUMBERS * 2 + 1), second);
}

LANE_CALL uint32_t lane_bits(lanes chosen)
{
    return chosen;
}

LANE_CALL packing packing_of(lanes chosen)
{
    return chosen;
}

/* Moves the chosen lanes to the front. */
LANE_CALL ints pack(packing plan, ints a)
{
    return (ints)_mm512_mask_compress_epi32((__m512i)a, plan, (__m512i)a);
}

#endif
