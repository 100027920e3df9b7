/* The six faces of a box in two registers, for stride.h. faces_portable.h describes the calls. */
#ifndef TSI_QUERY_MOVE_FACES_AVX2_H
#define TSI_QUERY_MOVE_FACES_AVX2_H

#include "query/move/window_read.h"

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
    triple least = _mm256_set1_pd(2 * TSI_EPSILON);
    return !_mm256_testz_pd(is_not_zero(a), _mm256_cmp_pd(size_of(a), least, _CMP_LT_OQ));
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
    double half = width / 2;
    return (faces){feet - (triple){half, 0, half, half}, feet + (triple){half, height, half, half}};
}

FACE_CALL double faces_at(faces a, int axis, int side)
{
    return side ? a.low[axis] : -a.high[axis];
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

FACE_CALL __m128i cell_lanes(triple point)
{
    return _mm256_cvttpd_epi32(_mm256_floor_pd(point));
}

FACE_CALL ts_cell triple_cell(triple point)
{
    __m128i cell = cell_lanes(point);
    return (ts_cell){_mm_cvtsi128_si32(cell), _mm_extract_epi32(cell, 1),
                     _mm_extract_epi32(cell, 2)};
}

FACE_CALL bool triple_is_well_in_cell(triple point)
{
    return triple_is_within(point - _mm256_floor_pd(point) - 0.5, 0.5 - TSI_FINE_UNIT);
}

/* Three numbers of a world, and whatever follows them there. */
FACE_CALL __m128i lanes_at(const void *numbers)
{
    return _mm_loadu_si128(numbers);
}

/* As tsi_directory_find, for the numbered box. */
FACE_CALL tsi_anchor triple_anchor(triple point, const ts_world *world, tsi_window *window)
{
    _Static_assert(offsetof(tsi_window, in_section) == offsetof(tsi_window, corner) + 12,
                   "the fourth lane lands on a field that is set later");
    const tsi_directory *directory = &world->sections;
    __m128i cell = cell_lanes(point), section = _mm_srai_epi32(cell, 4);
    memcpy((char *)window + offsetof(tsi_window, corner), &cell, sizeof cell);
    __m128i in_box = _mm_sub_epi32(section, lanes_at(&directory->corner));
    __m128i is_out = _mm_cmpeq_epi32(_mm_max_epu32(in_box, lanes_at(&directory->span)), in_box);
    if (TSI_UNLIKELY(_mm_movemask_ps((__m128)is_out) & 7))
        return tsi_anchor_of(world, window->corner);
    __m128i terms = _mm_mullo_epi32(section, lanes_at(directory->factors));
    uint32_t hash = (uint32_t)_mm_cvtsi128_si32(_mm_add_epi32(
        _mm_add_epi32(terms, _mm_shuffle_epi32(terms, 1)), _mm_shuffle_epi32(terms, 2)));
    __m128i at = _mm_sllv_epi32(cell & _mm_setr_epi32(15, 15, 15, 0), _mm_setr_epi32(0, 0, 4, 0));
    __m128i spread = _mm_shuffle_epi8(at, _mm_setr_epi32(0x04010800, 0, 0, 0));
    return (tsi_anchor){directory->sections[hash >> directory->shift],
                        (uint32_t)_mm_cvtsi128_si32(spread)};
}

FACE_CALL fixed_faces triple_origin(triple low)
{
    triple whole = _mm256_floor_pd(low);
    /* As tsi_window_origin. */
    return low_words((0x1.8p31 - TSI_FINE_UNIT) - whole,
                     (0x1.8p31 - TSI_FINE_UNIT + TSI_WINDOW_CELLS) + whole);
}

/* Twice a face's place has its unit in the third byte. The fourth is 0 inside the window. */
FACE_CALL __m256i twice_placed(fixed_faces origin, fixed_faces a)
{
    _Static_assert(TSI_FINE_BITS == 15, "twice a place has its unit in a byte");
    __m256i placed = _mm256_sub_epi32(origin, a);
    return _mm256_add_epi32(placed, placed);
}

FACE_CALL bool faces_reach(fixed_faces origin, fixed_faces a, uint64_t *reach)
{
    __m256i twice = twice_placed(origin, a);
    __m256i lanes = _mm256_shuffle_epi8(
        twice, _mm256_set_epi32(-1, -1, (int)0xffff0a02, -1, -1, -1, -1, 0x0e060a02));
    *reach = (uint64_t)_mm_cvtsi128_si64(_mm256_castsi256_si128(lanes) |
                                         _mm256_extracti128_si256(lanes, 1));
    __m256i doubts = _mm256_subs_epu16(twice, _mm256_set1_epi32(0x00ffffff)) |
                     _mm256_subs_epu16(_mm256_set1_epi32(4), twice);
    return _mm256_testz_si256(doubts, doubts);
}

#endif
