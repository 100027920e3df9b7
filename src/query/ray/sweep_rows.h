/* All the marked cells that a ray crosses in one section, at once, for sweep_avx512.c.
 *
 * A row is the 16 cells along x that share a y and a z. Seen along x, the ray visits one row for
 * each value n of y + z, and is in that row when it crosses the diagonal y + z = n + 1. Lane n
 * holds that row, so the lanes are in the ray's order. Its cells on the ray are those that the ray
 * spans both while at that y and while at that z. */
#ifndef TSI_QUERY_RAY_SWEEP_ROWS_H
#define TSI_QUERY_RAY_SWEEP_ROWS_H

#include "query/ray/sweep_line.h"

enum {
    ROW_LANES = 32,
    /* A height is the ray's y on a diagonal, with 24 bits after the point. It is off by at most 220
     * in the last place, and 5 more for each cell of LONGEST_SWEEP. */
    HEIGHT_BITS = 24,
    HEIGHT_TIE = 1024,
    /* An inset is off by at most 2 in the last place, and a half for each section on its axis.
     * Spans are widened by more than that, so they hold every cell that the ray touches. */
    INSET_SLACK = 8
};

typedef uint16_t shorts __attribute__((vector_size(64)));

#define ROW_NUMBERS                                                                                \
    ((shorts){0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,                      \
              16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31})

typedef struct row_sweep {
    words even_heights; /* of rows 0, 2, 4 and so on, plus HEIGHT_TIE */
    words height_step;  /* from one row to the next */
    shorts mirror;      /* row number = mirrored row number ^ mirror */
    /* Lane 2i is for y = i, and lane 2i + 1 for z = i. An inset is how far the span keeps from an
     * end of the row, with as many bits after the point as the slope leaves room for. */
    shorts low_insets, inset_sums, inset_bits;
    /* These leave out what is behind the ray's start, and are all ones after the first section. */
    shorts cells_ahead;
    uint32_t rows_ahead;
    /* By the axis of a step to the next section. An inset step is a pair of lanes. */
    uint32_t height_steps[4], inset_steps[4];
} row_sweep;

/* A sum with this has the nearest integer in its low bits. */
#define ROUNDER 0x1.8p23F

/* The low 16 bits of lanes 1 and 2, in the lanes for y and z. */
LANE_CALL shorts for_y_and_z(quad_floats rounded)
{
    return (shorts)_mm512_permutexvar_epi16(_mm512_set1_epi32(2 | 4 << 16),
                                            _mm512_castsi128_si512((__m128i)rounded));
}

LANE_CALL words from_last_lane(__m128i numbers)
{
    return (words)_mm512_permutexvar_epi32(REPEATED(__m512i, 3), _mm512_castsi128_si512(numbers));
}

/* `base` and `slope` have the first height and its step in lane 3. */
LANE_CALL void start_heights(row_sweep *rows, quad_floats base, quad_floats slope)
{
    const float unit = 1 << HEIGHT_BITS;
    const __m128i step = _mm_cvtps_epi32(slope * unit);
    const __m128i first = _mm_cvtps_epi32(_mm_fmadd_ps(base, quad_of(unit), quad_of(HEIGHT_TIE)));
    rows->height_step = from_last_lane(step);
    rows->even_heights = from_last_lane(first) + rows->height_step * (words)(LANE_NUMBERS * 2);
    const __m128i by_axis = _mm_sub_epi32(_mm_shuffle_epi32(step, _MM_SHUFFLE(3, 3, 3, 3)),
                                          _mm_setr_epi32(0, 1 << HEIGHT_BITS, 0, 0));
    _mm_storeu_epi32(rows->height_steps, _mm_maskz_slli_epi32(6, by_axis, 4));
}

/* The greatest power of two by which 16 + 16 * slope still fits 15 bits, with room to spare. */
LANE_CALL quad_floats inset_units(quad_floats slopes)
{
    const __m128i exponent_bits = REPEATED(__m128i, 0xffU << 23);
    const __m128i biased_ten = REPEATED(__m128i, (127U + 127 + 10) << 23);
    const quad_floats reach = _mm_fmadd_ps(slopes, quad_of(1.01F), quad_of(1.01F));
    return (quad_floats)_mm_sub_epi32(biased_ten, (__m128i)reach & exponent_bits);
}

/* `base` has the mirrored x where y is 0 in lane 1, and where z is 0 in lane 2. */
LANE_CALL void start_insets(row_sweep *rows, quad_floats base, const line *way)
{
    const quad_floats units = inset_units(way->slopes), sums = TS_SECTION_SIDE - way->slopes;
    const quad_floats x_mirror = LANES_OF((quad_floats)way->mirror, 0, 0, 0, 0);
    const quad_floats row_length = _mm_blendv_ps(units, -units, x_mirror) * TS_SECTION_SIDE;
    const quad_floats x_steps = ROUNDER - row_length;
    const quad_floats rises = _mm_fmadd_ps(way->slopes, row_length, quad_of(ROUNDER));
    const quad_floats first = _mm_fmadd_ps(_mm_blendv_ps(base, sums - base, x_mirror), units,
                                           quad_of(ROUNDER - INSET_SLACK));
    const shorts sixteenths = ROW_NUMBERS >> 1 << 11;
    rows->low_insets = for_y_and_z(first) + (shorts)_mm512_mulhrs_epi16((__m512i)for_y_and_z(rises),
                                                                        (__m512i)sixteenths);
    rows->inset_sums = for_y_and_z(_mm_fmadd_ps(sums, units, quad_of(ROUNDER - 2 * INSET_SLACK)));
    rows->inset_bits =
        for_y_and_z((quad_floats)(((quad_ints)units >> 23) - REPEATED(quad_ints, 127)));
    /* A step on x moves both insets, and one on y or z only its own. */
    const __m128i pairs = _mm_setr_epi8(0, 1, 4, 5, 8, 9, -1, -1, -1, -1, 12, 13, -1, -1, -1, -1);
    const __m128 both_steps = _mm_shuffle_ps(x_steps, rises, _MM_SHUFFLE(2, 1, 2, 1));
    _mm_storeu_epi32(rows->inset_steps, _mm_shuffle_epi8((__m128i)both_steps, pairs));
}

/* A choice without a branch, which would be mispredicted for every other ray. */
LANE_CALL uint32_t by_mirror(int32_t mirror, uint32_t mirrored, uint32_t plain)
{
    return plain ^ ((plain ^ mirrored) & (uint32_t)mirror);
}

LANE_CALL void start_rows(row_sweep *rows, const line *way)
{
    static const uint32_t row_mirrors[4] = {0, 0x00f000f0, 0x000f000f, 0x00ff00ff};
    const quad_floats start = TS_SECTION_SIDE - way->ahead;
    const quad_floats base =
        _mm_fnmadd_ps(plus_y_in_last(start, start - 1), way->slopes, LANES_OF(start, 0, 0, 0, 1));
    start_heights(rows, base, way->slopes);
    start_insets(rows, base, way);

    const uint32_t mirrors = quad_signs(way->mirror);
    const quad_ints behind = way->first & REPEATED(quad_ints, 15);
    rows->mirror = (shorts)_mm512_set1_epi32((int32_t)row_mirrors[mirrors >> 1 & 3]);
    rows->rows_ahead = UINT32_MAX << (behind[1] + behind[2]);
    const uint32_t upward = 0xffffU << behind[0], downward = 0xffffU >> behind[0];
    rows->cells_ahead = (shorts){0} + (uint16_t)by_mirror(way->mirror[0], downward, upward);
}

LANE_CALL void move_rows(row_sweep *rows, int axis)
{
    rows->even_heights += rows->height_steps[axis];
    rows->low_insets += (shorts)_mm512_set1_epi32((int32_t)rows->inset_steps[axis]);
    rows->cells_ahead = ~(shorts){0};
    rows->rows_ahead = UINT32_MAX;
}

/* Whether the ray passes so near an edge between rows that it may be in either. */
LANE_CALL bool rows_are_tied(const row_sweep *rows)
{
    const __m512i clear = REPEATED(__m512i, (1 << HEIGHT_BITS) - 2 * HEIGHT_TIE);
    const words even = rows->even_heights, odd = even + rows->height_step;
    return !_kortestz_mask16_u8(_mm512_testn_epi32_mask((__m512i)even, clear),
                                _mm512_testn_epi32_mask((__m512i)odd, clear));
}

LANE_CALL shorts pick_shorts(__mmask32 where, shorts yes, shorts no)
{
    return (shorts)_mm512_mask_blend_epi16(where, (__m512i)no, (__m512i)yes);
}

LANE_CALL shorts rows_of_bitmap(const uint16_t bitmap[TSI_SECTION_ROWS], shorts numbers)
{
    shorts quarters[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        quarters[i] =
            (shorts)_mm512_permutex2var_epi16(_mm512_loadu_si512(bitmap + 64 * i), (__m512i)numbers,
                                              _mm512_loadu_si512(bitmap + 64 * i + ROW_LANES));
    const __mmask32 is_odd = _mm512_test_epi16_mask((__m512i)numbers, REPEATED_SHORT(64));
    const __mmask32 is_upper = _mm512_test_epi16_mask((__m512i)numbers, REPEATED_SHORT(128));
    return pick_shorts(is_upper, pick_shorts(is_odd, quarters[3], quarters[2]),
                       pick_shorts(is_odd, quarters[1], quarters[0]));
}

LANE_CALL __m512i whole_cells(shorts insets, shorts bits)
{
    return _mm512_max_epi16(_mm512_srav_epi16((__m512i)insets, (__m512i)bits), (__m512i){0});
}

/* By row, the cells that the ray may touch. */
LANE_CALL shorts spans_of_rows(const row_sweep *rows, shorts y)
{
    const __m512i all = _mm512_set1_epi16(-1);
    const shorts high_insets = rows->inset_sums - rows->low_insets;
    const __m512i spans = _mm512_sllv_epi16(all, whole_cells(rows->low_insets, rows->inset_bits)) &
                          _mm512_srlv_epi16(all, whole_cells(high_insets, rows->inset_bits)) &
                          (__m512i)rows->cells_ahead;
    const shorts y_lanes = y + y, z_lanes = (ROW_NUMBERS * 2 + 1) - y_lanes;
    return (shorts)(_mm512_permutexvar_epi16((__m512i)y_lanes, spans) &
                    _mm512_permutexvar_epi16((__m512i)z_lanes, spans));
}

typedef struct marked_rows {
    shorts numbers; /* as in a bitmap */
    shorts cells;
    uint32_t lanes; /* that have any */
} marked_rows;

/* A few of these cells may be just off the ray, or past its end. */
LANE_CALL marked_rows sweep_rows(const row_sweep *rows, const uint16_t bitmap[TSI_SECTION_ROWS])
{
    const words even = rows->even_heights, odd = even + rows->height_step;
    const shorts y =
        pick_shorts(0xaaaaaaaa, (shorts)odd, (shorts)(even >> 16)) >> (HEIGHT_BITS - 16);
    const shorts z = ROW_NUMBERS - y, numbers = (y << 4 | z) ^ rows->mirror;
    const shorts marks = rows_of_bitmap(bitmap, numbers), spans = spans_of_rows(rows, y);
    const __mmask32 inside = _mm512_testn_epi16_mask((__m512i)(y | z), REPEATED_SHORT(~15));
    const uint32_t marked = _mm512_mask_test_epi16_mask(inside, (__m512i)marks, (__m512i)spans);
    return (marked_rows){numbers, marks & spans, marked & rows->rows_ahead};
}

#endif
