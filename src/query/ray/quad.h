/* Vectors of 128 bits on any processor. A quad holds x, y, z and z again. */
#ifndef TSI_QUERY_RAY_QUAD_H
#define TSI_QUERY_RAY_QUAD_H

#include "base/pair.h"
#include "trueshape/base.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#define QUAD_CALL static inline __attribute__((always_inline))

typedef float quad_floats __attribute__((vector_size(16)));
typedef int32_t quad_ints __attribute__((vector_size(16)));

/* Four lanes of two quad_ints, numbered 0 to 7. */
#ifdef __clang__
#define QUAD_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define QUAD_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (quad_ints){__VA_ARGS__})
#endif

/* Bit n is the sign of lane n. */
QUAD_CALL uint32_t quad_signs(quad_ints a)
{
#if defined(__SSE2__)
    return (uint32_t)_mm_movemask_ps((__m128)a);
#elif defined(__wasm_simd128__)
    return wasm_i32x4_bitmask((v128_t)a);
#else
    quad_ints bits = (a >> 31) & (quad_ints){1, 2, 4, 8};
    return (uint32_t)(bits[0] + bits[1] + bits[2] + bits[3]);
#endif
}

QUAD_CALL quad_ints quad_pick(quad_ints where, quad_ints yes, quad_ints no)
{
    return (where & yes) | (~where & no);
}

/* As in the scalar a < b ? a : b, a NaN gives `b`. */
QUAD_CALL quad_floats quad_least(quad_floats a, quad_floats b)
{
#if defined(__SSE2__)
    return _mm_min_ps(a, b);
#elif defined(__wasm_simd128__)
    return (quad_floats)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#else
    return (quad_floats)quad_pick(a < b, (quad_ints)a, (quad_ints)b);
#endif
}

QUAD_CALL quad_floats quad_of(float value)
{
    return (quad_floats){value, value, value, value};
}

QUAD_CALL quad_floats quad_magnitude(quad_floats a)
{
    return (quad_floats)((quad_ints)a & INT32_MAX);
}

QUAD_CALL quad_ints quad_of_cell(ts_cell cell)
{
    return (quad_ints){cell.x, cell.y, cell.z, cell.z};
}

QUAD_CALL ts_cell quad_to_cell(quad_ints a)
{
    return (ts_cell){a[0], a[1], a[2]};
}

QUAD_CALL quad_floats quad_to_floats(quad_ints a)
{
    return __builtin_convertvector(a, quad_floats);
}

/* Toward zero. */
QUAD_CALL quad_ints quad_to_ints(quad_floats a)
{
    return __builtin_convertvector(a, quad_ints);
}

QUAD_CALL quad_floats quad_narrow(tsi_pair low, tsi_pair high)
{
#if defined(__SSE2__)
    return _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high));
#elif defined(__wasm_simd128__)
    return (quad_floats)wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero((v128_t)low),
                                           wasm_f32x4_demote_f64x2_zero((v128_t)high), 0, 2);
#else
    return (quad_floats){(float)low[0], (float)low[1], (float)high[0], (float)high[1]};
#endif
}

QUAD_CALL tsi_pair pair_at(const double *two)
{
    return (tsi_pair){two[0], two[1]};
}

QUAD_CALL tsi_pair pair_least(tsi_pair a, tsi_pair b)
{
#if defined(__SSE2__)
    return _mm_min_pd(a, b);
#elif defined(__wasm_simd128__)
    return (tsi_pair)wasm_f64x2_pmin((v128_t)b, (v128_t)a);
#else
    return (tsi_pair)quad_pick((quad_ints)(a < b), (quad_ints)a, (quad_ints)b);
#endif
}

QUAD_CALL tsi_pair pair_most(tsi_pair a, tsi_pair b)
{
#if defined(__SSE2__)
    return _mm_max_pd(a, b);
#elif defined(__wasm_simd128__)
    return (tsi_pair)wasm_f64x2_pmax((v128_t)b, (v128_t)a);
#else
    return (tsi_pair)quad_pick((quad_ints)(a > b), (quad_ints)a, (quad_ints)b);
#endif
}

QUAD_CALL tsi_pair pair_swapped(tsi_pair a)
{
    return (tsi_pair){a[1], a[0]};
}

#endif
