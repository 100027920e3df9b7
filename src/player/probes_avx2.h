/* The four probes in one register. probes_portable.h describes the calls. */
#ifndef TSI_PLAYER_PROBES_AVX2_H
#define TSI_PLAYER_PROBES_AVX2_H

#include "query/move/faces_avx2.h"

#include "player/margins.h"
#include "query/move/stride_way.h"

typedef struct probes {
    unsigned flush;
    /* Those along x, y and z, and then the room. One that is not flush is just the core. */
    __m256i reaches, cells, columns;
} probes;

#define EACH_HALF(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)
#define FOUR_TIMES(low, high) low, high, low, high, low, high, low, high
/* A shuffle that repeats two bytes of each reach. */
#define PICK(low, high) EACH_HALF(FOUR_TIMES(low, high), FOUR_TIMES((low) + 8, (high) + 8))
#define NO_BYTE (-16)

/* Bit n is set if a span, numbered as for tsi_span_cells, has cell n. */
#define SPAN_BITS(span) (((2 << (span) % 4) - 1) & (15 << (3 - (span) / 4)))
#define TWO_ROWS(span) (char)(SPAN_BITS(span) * 0x11)
#define TWO_LAYERS(bits) (char)((bits) % 2 * 0x0f | (bits) / 2 % 2 * 0xf0)
#define LOWER_LAYERS(span) TWO_LAYERS(SPAN_BITS(span))
#define UPPER_LAYERS(span) TWO_LAYERS(SPAN_BITS(span) / 4)
#define BY_SPAN(entry)                                                                             \
    EACH_HALF(entry(0), entry(1), entry(2), entry(3), entry(4), entry(5), entry(6), entry(7),      \
              entry(8), entry(9), entry(10), entry(11), entry(12), entry(13), entry(14),           \
              entry(15))

FACE_CALL __m256i four_of(uint64_t bits)
{
    return _mm256_set1_epi64x((int64_t)bits);
}

FACE_CALL __m256i is_zero(__m256i four)
{
    return _mm256_cmpeq_epi64(four, _mm256_setzero_si256());
}

FACE_CALL uint64_t union_of(__m256i sets)
{
    __m128i two = _mm256_castsi256_si128(sets) | _mm256_extracti128_si256(sets, 1);
    return (uint64_t)_mm_cvtsi128_si64(two | _mm_unpackhi_epi64(two, two));
}

/* As tsi_cells_of, for each reach. */
FACE_CALL void find_cells(probes *set)
{
    __m256i last_cells = _mm256_srli_epi16(set->reaches, TSI_LATTICE_BITS) & _mm256_set1_epi8(3);
    __m256i spans = _mm256_maddubs_epi16(last_cells, _mm256_set1_epi16(4 << 8 | 1));
    __m256i x = _mm256_shuffle_epi8(BY_SPAN(TWO_ROWS), _mm256_shuffle_epi8(spans, PICK(0, 0)));
    __m256i y =
        _mm256_shuffle_epi8(BY_SPAN(LOWER_LAYERS), _mm256_shuffle_epi8(spans, PICK(2, NO_BYTE))) |
        _mm256_shuffle_epi8(BY_SPAN(UPPER_LAYERS), _mm256_shuffle_epi8(spans, PICK(NO_BYTE, 2)));
    /* For each cell along z, how far the two lanes fall short of it. */
    __m256i gaps = _mm256_subs_epu8(four_of(0x00c040808040c000),
                                    _mm256_shuffle_epi8(set->reaches, PICK(4, 5)));
    set->columns = x & _mm256_cmpeq_epi16(gaps, _mm256_setzero_si256());
    set->cells = set->columns & y;
}

/* A rounder of NaN leaves a side out. */
FACE_CALL triple are_on_lattice(triple sides, triple rounders)
{
    return _mm256_cmp_pd(sides + rounders - LATTICE_ROUNDER, sides, _CMP_EQ_OQ);
}

/* From faces that are twice placed, and all ones for those that are flush. The numbers pick bytes:
 * the lower half has the faces of x and y, and the upper one those of z. */
FACE_CALL __m256i gather_reaches(__m256i core, __m256i room, __m256i leads)
{
    enum { CORE_X_Y = 0x0c040800, ROOM_X_Y = 0x0e060a02, NONE = -1 };
    enum { CORE_Z = NONE ^ 0xffff ^ 0x0800, ROOM_Z = NONE ^ 0xffff ^ 0x0a02 };
    enum { CORE_X = CORE_Z, CORE_Y = CORE_X_Y | 0xffff };
    __m256i both = _mm256_blend_epi16(_mm256_srli_epi32(core, 16), room, 0xaa);
    __m256i units =
        _mm256_shuffle_epi8(both, _mm256_setr_epi32(CORE_X_Y, CORE_X_Y, CORE_X_Y, ROOM_X_Y, CORE_Z,
                                                    CORE_Z, CORE_Z, ROOM_Z));
    __m256i beyond = _mm256_shuffle_epi8(
        leads, _mm256_setr_epi32(CORE_X, CORE_Y, NONE, NONE, NONE, NONE, CORE_Z, NONE));
    return _mm256_permutevar8x32_epi32(_mm256_sub_epi8(units, beyond),
                                       _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

FACE_CALL bool probes_set(probes *set, fixed_faces origin, faces body, triple motion,
                          const ts_player *player)
{
    const double r = LATTICE_ROUNDER;
    const __m256i zero = _mm256_setzero_si256();
    triple low_on = are_on_lattice(body.low, (triple){r, r, r, r});
    triple high_on = are_on_lattice(body.high, (triple){r, NAN, r, r});
    __m256i on_planes = low_words(high_on, low_on);
    __m256i leads = on_planes & low_words(_mm256_cmp_pd((triple)zero, motion, _CMP_LT_OQ),
                                          _mm256_cmp_pd(motion, (triple)zero, _CMP_LT_OQ));
    triple flush = _mm256_and_pd(_mm256_blendv_pd(high_on, low_on, motion), is_not_zero(motion));
    set->flush = (unsigned)_mm256_movemask_pd(flush) & 7;

    /* Lanes 5 and 7 only repeat z. With 0 there, gcc loads a constant rather than building it. */
    const int m = 2 * FINE_MARGIN;
    const __m256i margins = _mm256_setr_epi32(m, m, m, m, m, 0, m, 0);
    __m256i start = twice_placed(origin, low_words(0x1.8p31 - body.high, 0x1.8p31 + body.low));
    __m256i outward = low_words(0x1.8p30 + motion, 0x1.8p30 - motion);
    /* A face on a plane goes no further, and its margin is inward. */
    __m256i room =
        _mm256_add_epi32(_mm256_add_epi32(start, margins ^ on_planes),
                         _mm256_andnot_si256(on_planes, _mm256_max_epi32(outward, zero)));
    __m256i core =
        _mm256_add_epi32(_mm256_sub_epi32(start, margins), _mm256_min_epi32(outward, zero));
    /* Behind a face that goes no further, the core may leave the window where the room does not. */
    const int outside = (int)0xff000000;
    GIVE_UP_UNLESS(
        _mm256_testz_si256(room | core, _mm256_setr_epi32(outside, outside, outside, outside,
                                                          outside, 0, outside, 0)));
    __m128i cut = _mm_cvtsi32_si128((int)wall_core_cut(player));
    set->reaches = _mm256_sub_epi8(gather_reaches(core, room, leads), _mm256_set_m128i(cut, cut));
    find_cells(set);
    return true;
}

FACE_CALL uint64_t probes_columns(const probes *set)
{
    return union_of(set->columns);
}

FACE_CALL uint64_t probes_room_cells(const probes *set)
{
    return (uint64_t)set->cells[3];
}

/* Bit n is set if probe n meets one of a simple cell's boxes. `least` is what a box needs in each
 * lane for that. */
FACE_CALL unsigned probes_meeting(__m256i least, const tsi_lattice_boxes *boxes, int bit)
{
    __m256i here = _mm256_subs_epu8(least, four_of(tsi_window_cells[bit].lanes)), met = {0};
#pragma GCC unroll 4
    for (int i = 0; i < TSI_LATTICE_GROUP; i++)
        met |= is_zero(_mm256_subs_epu8(here, four_of(boxes->first[i])));
    return (unsigned)_mm256_movemask_pd((__m256d)met);
}

FACE_CALL bool probes_agree(const probes *set, const stride *way, uint64_t *floor)
{
    __m256i cubes = set->cells & four_of(way->window->cubes);
    unsigned met = (unsigned)_mm256_movemask_pd((__m256d)is_zero(cubes)) ^ 15;
    *floor = (uint64_t)cubes[TSI_Y];
    __m256i least = set->reaches ^ four_of(TSI_REACH_TO_LEAST);
    for (uint64_t shapes = union_of(set->cells) & way->shapes; shapes; shapes &= shapes - 1) {
        int bit = __builtin_ctzll(shapes);
        const tsi_lattice_boxes *boxes = &tsi_window_kind(way->window, bit)->lattice;
        GIVE_UP_UNLESS(boxes->is_simple);
        unsigned here = probes_meeting(least, boxes, bit);
        met |= here;
        *floor |= (uint64_t)(here >> TSI_Y & boxes->is_own) << bit;
    }
    return met == set->flush;
}

#endif
