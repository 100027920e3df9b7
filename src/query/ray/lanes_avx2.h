/* Eight lanes, for wavefront.h. lanes_avx512.h says what each call does. */
#ifndef TSI_QUERY_RAY_LANES_AVX2_H
#define TSI_QUERY_RAY_LANES_AVX2_H

#include <immintrin.h>
#include <stdint.h>

#define LANE_TARGET __attribute__((target("avx2,bmi,bmi2,fma")))
#define LANE_CALL static inline __attribute__((always_inline)) LANE_TARGET

enum {
    LANES = 8,
    VECTORS_AT_ONCE = 1 /* the registers hold no more */
};

typedef float floats __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t ints __attribute__((vector_size(32), aligned(4), may_alias));
typedef uint32_t words __attribute__((vector_size(32), aligned(4), may_alias));
typedef ints lanes; /* by their signs; a comparison sets the other bits too */
typedef __m256i packing;

#define LANE_NUMBERS ((ints){0, 1, 2, 3, 4, 5, 6, 7})

LANE_CALL lanes below(floats a, floats b)
{
    return (lanes)_mm256_cmp_ps(a, b, _CMP_LT_OQ);
}

LANE_CALL lanes same(ints a, ints b)
{
    return a == b;
}

LANE_CALL lanes less(ints a, ints b)
{
    return a < b;
}

LANE_CALL lanes both(lanes a, lanes b)
{
    return a & b;
}

LANE_CALL lanes either(lanes a, lanes b)
{
    return a | b;
}

LANE_CALL lanes unless(lanes a, lanes b)
{
    return a & ~b;
}

/* With the intrinsic, gcc 12 first spreads each sign over its lane. */
LANE_CALL ints pick(lanes where, ints yes, ints no)
{
    ints picked;
    __asm__("vblendvps %3, %2, %1, %0" : "=x"(picked) : "x"(no), "xm"(yes), "x"(where));
    return picked;
}

LANE_CALL ints pick_by_sign(ints signs, ints negative, ints other)
{
    return pick(signs, negative, other);
}

LANE_CALL floats add_where(lanes where, floats a, floats b)
{
    return _mm256_blendv_ps(a, a + b, (__m256)where);
}

/* `where` must come from a comparison. */
LANE_CALL ints add_ints_where(lanes where, ints a, ints b)
{
    return a + (b & where);
}

LANE_CALL floats least(floats a, floats b)
{
    return _mm256_min_ps(a, b);
}

LANE_CALL floats least_positive(floats a, floats b)
{
    return (floats)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

LANE_CALL floats most(floats a, floats b)
{
    return _mm256_max_ps(a, b);
}

LANE_CALL floats multiply_add(floats a, floats b, floats c)
{
    return _mm256_fmadd_ps(a, b, c);
}

LANE_CALL floats round_down(floats a)
{
    return _mm256_floor_ps(a);
}

LANE_CALL ints to_ints(floats a)
{
    return (ints)_mm256_cvttps_epi32(a);
}

LANE_CALL lanes has_bit(ints low_half, ints high_half, ints place)
{
    ints half = pick_by_sign((ints)((words)place << 26), high_half, low_half);
    return (lanes)_mm256_sllv_epi32((__m256i)half, (__m256i)(~place & 31));
}

LANE_CALL ints look_up(const uint32_t table[8], ints index)
{
    return (ints)_mm256_permutevar8x32_epi32(_mm256_loadu_si256((const __m256i *)table),
                                             (__m256i)index);
}

LANE_CALL void split_halves(const uint64_t *numbers, ints *low, ints *high)
{
    __m256 first = *(const floats *)numbers, second = *(const floats *)(numbers + 4);
    *low = (ints)_mm256_permute4x64_pd((__m256d)_mm256_shuffle_ps(first, second, 0x88), 0xd8);
    *high = (ints)_mm256_permute4x64_pd((__m256d)_mm256_shuffle_ps(first, second, 0xdd), 0xd8);
}

LANE_CALL uint32_t lane_bits(lanes chosen)
{
    return (uint32_t)_mm256_movemask_ps((__m256)chosen);
}

/* The numbers of a set's lanes, in four bits each. */
#define PUT_FIRST(set, lane, rest)                                                                 \
    ((uint32_t)(rest) << 4 * ((set) >> (lane) & 1) | ((set) >> (lane) & 1) * (lane))
#define FROM_FOUR(set) PUT_FIRST(set, 4, PUT_FIRST(set, 5, PUT_FIRST(set, 6, PUT_FIRST(set, 7, 0))))
#define PLAN(set)                                                                                  \
    PUT_FIRST(set, 0, PUT_FIRST(set, 1, PUT_FIRST(set, 2, PUT_FIRST(set, 3, FROM_FOUR(set)))))
#define PLANS_4(set) PLAN(set), PLAN((set) + 1), PLAN((set) + 2), PLAN((set) + 3)
#define PLANS_16(set) PLANS_4(set), PLANS_4((set) + 4), PLANS_4((set) + 8), PLANS_4((set) + 12)
#define PLANS_64(set)                                                                              \
    PLANS_16(set), PLANS_16((set) + 16), PLANS_16((set) + 32), PLANS_16((set) + 48)

/* pext would need no table, but takes hundreds of cycles on AMD before Zen 3. */
LANE_CALL packing packing_of(lanes chosen)
{
    static const uint32_t plans[256] = {PLANS_64(0), PLANS_64(64), PLANS_64(128), PLANS_64(192)};
    return (packing)(((words){0} + plans[lane_bits(chosen)]) >> (words)(LANE_NUMBERS * 4));
}

LANE_CALL ints pack(packing plan, ints a)
{
    return (ints)_mm256_permutevar8x32_epi32((__m256i)a, plan);
}

#endif
