/* The six faces of a box in one register, for stride.h. faces_portable.h describes the calls. */
#ifndef TSI_QUERY_MOVE_FACES_AVX512_H
#define TSI_QUERY_MOVE_FACES_AVX512_H

#include "query/move/window.h"

#include <immintrin.h>

#define FACE_TARGET __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2")))
#define FACE_CALL TSI_INLINE FACE_TARGET

typedef __m512d faces;
typedef __m512i fixed_faces;
typedef uint64_t unsigned_faces __attribute__((vector_size(64)));

/* The last two lanes repeat those of x, so that no test needs a mask. */
enum { Y_LANES = 0x0c, Z_LANES = 0x30 };

FACE_CALL faces faces_of_point(const double point[3])
{
    faces spread = _mm512_set1_pd(point[0]);
    spread = _mm512_mask_mov_pd(spread, Y_LANES, _mm512_set1_pd(point[1]));
    spread = _mm512_mask_mov_pd(spread, Z_LANES, _mm512_set1_pd(point[2]));
    return _mm512_xor_pd(spread, (faces){-0.0, 0, -0.0, 0, -0.0, 0, -0.0, 0});
}

FACE_CALL faces faces_of_box(const ts_box *box)
{
    const double *low = box->min, *high = box->max;
    return (faces){-high[0], low[0], -high[1], low[1], -high[2], low[2], -high[0], low[0]};
}

FACE_CALL faces faces_sum(faces a, faces b)
{
    return a + b;
}

FACE_CALL faces faces_swept(faces a, faces motion)
{
    return a + _mm512_min_pd(motion, _mm512_setzero_pd());
}

FACE_CALL bool faces_at_most(faces a, double limit)
{
    return !_mm512_cmp_pd_mask(a, _mm512_set1_pd(limit), _CMP_NLE_UQ);
}

FACE_CALL bool faces_have_tiny(faces a)
{
    return _mm512_mask_cmp_pd_mask(_mm512_cmp_pd_mask(a, _mm512_setzero_pd(), _CMP_GT_OQ), a,
                                   _mm512_set1_pd(TSI_EPSILON), _CMP_LT_OQ);
}

FACE_CALL fixed_faces faces_fixed(faces a)
{
    return (fixed_faces)_mm512_add_round_pd(a, _mm512_set1_pd(0x1.8p31),
                                            _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

FACE_CALL fixed_faces faces_fixed_ahead(faces a, faces motion)
{
    fixed_faces fixed = faces_fixed(a + motion);
    __mmask8 leads = _mm512_cmp_pd_mask(motion, _mm512_setzero_pd(), _CMP_LT_OQ);
    return _mm512_mask_add_epi64(fixed, leads, fixed, _mm512_set1_epi64(-1));
}

FACE_CALL fixed_faces faces_frame(faces low, ts_cell *corner)
{
    __m256i cells = _mm512_cvt_roundpd_epi32(low, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
    *corner = (ts_cell){_mm256_extract_epi32(cells, 1), _mm256_extract_epi32(cells, 3),
                        _mm256_extract_epi32(cells, 5)};

    /* As tsi_window_origin, from the fixed corner or its complement. */
    const int64_t near = 2 * (uint64_t)TSI_FIXED_ZERO;
    const int64_t far = (TSI_WINDOW_CELLS << TSI_FINE_CELL_BITS) - 1;
    fixed_faces start = faces_fixed(_mm512_unpackhi_pd(low, low)) & -(1 << TSI_FINE_CELL_BITS);
    return (fixed_faces)((unsigned_faces)(start ^ (fixed_faces){-1, 0, -1, 0, -1, 0, -1, 0}) +
                         (unsigned_faces)(fixed_faces){near, far, near, far, near, far, near, far});
}

FACE_CALL bool faces_reach(fixed_faces origin, fixed_faces a, uint64_t *reach)
{
    fixed_faces placed = _mm512_sub_epi64(origin, a);
    __m128i units = _mm512_cvtepi64_epi8(_mm512_srli_epi64(placed, TSI_FINE_BITS));
    *reach = _pdep_u64((uint64_t)_mm_cvtsi128_si64(units), TSI_LAST_UNIT * TSI_EVERY_LANE);
    return _kortestz_mask8_u8(
        _mm512_testn_epi64_mask(placed, _mm512_set1_epi64(TSI_FINE_MASK - 1)),
        _mm512_test_epi64_mask(placed,
                               _mm512_set1_epi64(-(TSI_WINDOW_CELLS << TSI_FINE_CELL_BITS))));
}

FACE_CALL __m256i deepest_in_group(const uint64_t *boxes, __m256i reach, __m256i kept,
                                   __m256i deepest)
{
    __m256i past = _mm256_sub_epi64(reach, _mm256_loadu_si256((const void *)boxes));
    __m256i guards = _mm256_set1_epi64x(TSI_LANE_GUARDS);
    return _mm256_mask_max_epu64(deepest, _mm256_cmpeq_epi64_mask(past & guards, guards), deepest,
                                 past & kept);
}

FACE_CALL uint64_t deepest_shape(const tsi_window *window, uint64_t cells, uint64_t reach,
                                 uint64_t kept)
{
    __m256i deepest = _mm256_setzero_si256();
    __m256i keep = _mm256_set1_epi64x((int64_t)(kept | TSI_LATTICE_ROUGH));
    for (; cells; cells &= cells - 1) {
        int bit = __builtin_ctzll(cells);
        __m256i local = _mm256_set1_epi64x((int64_t)(reach + tsi_window_cells[bit].lanes));
        const tsi_lattice_boxes *boxes = &tsi_window_kind(window, bit)->lattice;
        deepest = deepest_in_group(boxes->first, local, keep, deepest);
        for (const uint64_t *more = boxes->more; TSI_UNLIKELY(more) && *more;
             more += TSI_LATTICE_GROUP)
            deepest = deepest_in_group(more, local, keep, deepest);
    }
    __m128i two =
        _mm_max_epu64(_mm256_castsi256_si128(deepest), _mm256_extracti128_si256(deepest, 1));
    return (uint64_t)_mm_cvtsi128_si64(_mm_max_epu64(two, _mm_unpackhi_epi64(two, two)));
}

FACE_CALL uint64_t cells_along(uint64_t reach, int axis)
{
    uint64_t cell_bits = (3 * TSI_EVERY_LANE << TSI_LATTICE_BITS) & tsi_axis_lanes(axis);
    return tsi_span_cells[axis][_pext_u64(reach, cell_bits)];
}

#endif
