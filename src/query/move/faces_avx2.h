/* The six faces of a box in two registers, for stride.h. faces_portable.h describes the calls. */
#ifndef TSI_QUERY_MOVE_FACES_AVX2_H
#define TSI_QUERY_MOVE_FACES_AVX2_H

#include "query/move/window.h"

#include <immintrin.h>

#define FACE_TARGET __attribute__((target("avx2,bmi,bmi2")))
#define FACE_CALL TSI_INLINE FACE_TARGET

/* The last lane repeats z, so that no test needs a mask. */
typedef __m256d triple;

typedef struct faces {
    triple low, high;
} faces;

/* The low 32 bits of each, which are enough within the limits on a body and a stride. Each half has
 * two high faces and then two low ones. */
typedef __m256i fixed_faces;

FACE_CALL triple triple_of(const double v[3])
{
    return _mm256_set_m128d(_mm_set1_pd(v[2]), _mm_set_pd(v[1], v[0]));
}

FACE_CALL triple triple_sum(triple a, triple b)
{
    return a + b;
}

FACE_CALL triple triple_swept(triple point, triple motion)
{
    return point + _mm256_min_pd(motion, _mm256_setzero_pd());
}

FACE_CALL triple size_of(triple a)
{
    return _mm256_andnot_pd(_mm256_set1_pd(-0.0), a);
}

FACE_CALL bool triple_is_within(triple a, double limit)
{
    return !_mm256_movemask_pd(_mm256_cmp_pd(size_of(a), _mm256_set1_pd(limit), _CMP_NLE_UQ));
}

FACE_CALL triple is_not_zero(triple a)
{
    return _mm256_cmp_pd(a, _mm256_setzero_pd(), _CMP_NEQ_OQ);
}

FACE_CALL bool triple_has_tiny(triple a)
{
    return !_mm256_testz_pd(is_not_zero(a),
                            _mm256_cmp_pd(size_of(a), _mm256_set1_pd(TSI_EPSILON), _CMP_LT_OQ));
}

FACE_CALL faces faces_of_box(const ts_box *box)
{
    return (faces){triple_of(box->min), triple_of(box->max)};
}

FACE_CALL faces faces_moved(faces a, triple motion)
{
    return (faces){a.low + motion, a.high + motion};
}

FACE_CALL faces faces_of_body(triple feet, float width, float height)
{
    const triple is_y = (triple)_mm256_set_epi64x(0, 0, -1, 0), half = _mm256_set1_pd(width / 2);
    return (faces){feet - _mm256_andnot_pd(is_y, half),
                   feet + (triple){half[0], height, half[0], half[0]}};
}

FACE_CALL double faces_at(faces a, int axis, int side)
{
    return side ? a.low[axis] : -a.high[axis];
}

FACE_CALL faces faces_swept(faces a, triple motion)
{
    return (faces){triple_swept(a.low, motion),
                   a.high + _mm256_max_pd(motion, _mm256_setzero_pd())};
}

FACE_CALL faces faces_shared(faces a, triple motion)
{
    return (faces){a.low + _mm256_max_pd(motion, _mm256_setzero_pd()),
                   triple_swept(a.high, motion)};
}

FACE_CALL triple faces_low(faces a)
{
    return a.low;
}

FACE_CALL __m256i low_words(triple high, triple low)
{
    return (__m256i)_mm256_shuffle_ps((__m256)high, (__m256)low, _MM_SHUFFLE(2, 0, 2, 0));
}

FACE_CALL fixed_faces faces_fixed(faces a)
{
    return low_words(0x1.8p52 - _mm256_ceil_pd(a.high * (1 / TSI_FINE_UNIT)),
                     0x1.8p52 + _mm256_floor_pd(a.low * (1 / TSI_FINE_UNIT)));
}

FACE_CALL fixed_faces faces_fixed_ahead(faces a, triple motion)
{
    return _mm256_add_epi32(faces_fixed(faces_moved(a, motion)),
                            low_words(is_not_zero(motion), is_not_zero(motion)));
}

FACE_CALL fixed_faces faces_frame(triple low, ts_cell *corner)
{
    triple whole = _mm256_floor_pd(low);
    __m128i cells = _mm256_cvttpd_epi32(whole);
    *corner = (ts_cell){_mm_cvtsi128_si32(cells), _mm_extract_epi32(cells, 1),
                        _mm_extract_epi32(cells, 2)};
    /* As tsi_window_origin. */
    return low_words((0x1.8p31 - TSI_FINE_UNIT) - whole,
                     (0x1.8p31 - TSI_FINE_UNIT + TSI_WINDOW_CELLS) + whole);
}

/* Twice a face's place has its unit in the third byte. The fourth is 0 inside the window. */
FACE_CALL __m256i twice_placed(fixed_faces origin, fixed_faces a, uint64_t *reach)
{
    _Static_assert(TSI_FINE_BITS == 15, "twice a place has its unit in a byte");
    __m256i placed = _mm256_sub_epi32(origin, a), twice = _mm256_add_epi32(placed, placed);
    __m256i lanes = _mm256_shuffle_epi8(
        twice, _mm256_set_epi32(-1, -1, (int)0xffff0a02, -1, -1, -1, -1, 0x0e060a02));
    *reach = (uint64_t)_mm_cvtsi128_si64(_mm256_castsi256_si128(lanes) |
                                         _mm256_extracti128_si256(lanes, 1));
    return twice;
}

FACE_CALL bool faces_reach(fixed_faces origin, fixed_faces a, uint64_t *reach)
{
    __m256i twice = twice_placed(origin, a, reach);
    __m256i doubts = _mm256_subs_epu16(twice, _mm256_set1_epi32(0x00ffffff)) |
                     _mm256_subs_epu16(_mm256_set1_epi32(4), twice);
    return _mm256_testz_si256(doubts, doubts);
}

FACE_CALL bool faces_reach_roughly(fixed_faces origin, faces a, uint64_t *reach)
{
    __m256i twice = twice_placed(origin, low_words(0x1.8p31 - a.high, 0x1.8p31 + a.low), reach);
    return _mm256_testz_si256(twice, _mm256_set1_epi32((int)0xff000000));
}

#endif
