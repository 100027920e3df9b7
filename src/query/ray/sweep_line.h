/* A ray in floats, and the sections that it passes through, for sweep_avx512.c. Each axis is
 * mirrored if need be, so that the ray moves toward higher cells, and time runs from 0 to 1. */
#ifndef TSI_QUERY_RAY_SWEEP_LINE_H
#define TSI_QUERY_RAY_SWEEP_LINE_H

#include "query/ray/lanes_avx512.h"

#include "query/ray/axes_avx.h"
#include "query/ray/quad.h"
#include "query/ray/tuned.h"

/* Cells on one axis. The bounds on rounding here and in sweep_rows.h rest on these two. */
#define LONGEST_SWEEP 128.0F
#define STEEPEST_SWEEP 512.0F

/* Positive floats sort as their bits do. A time is off by at most 14 of them, so two that are
 * closer than this may be in the wrong order. */
enum { TIME_TIE = 64 };

/* A vector of one 32-bit constant, read from memory. gcc would build it in two more steps. */
#define REPEATED(type, constant)                                                                   \
    __extension__({                                                                                \
        static const uint32_t stored = (constant);                                                 \
        type all_lanes;                                                                            \
        __asm__("vpbroadcastd %1, %0" : "=v"(all_lanes) : "m"(stored));                            \
        all_lanes;                                                                                 \
    })
#define REPEATED_SHORT(constant) REPEATED(__m512i, (uint16_t)(constant) * 0x10001U)

#define LANES_OF(a, i, j, k, l) _mm_permute_ps(a, _MM_SHUFFLE(l, k, j, i))

typedef struct line {
    quad_ints mirror;   /* all ones if mirrored: cell = mirrored cell ^ mirror */
    quad_ints first;    /* the mirrored cell where it starts */
    quad_floats gap;    /* from the start to the first plane, above 0 and at most 1 */
    quad_floats ahead;  /* and to the end of that section */
    quad_floats paces;  /* the time that a cell takes; in lane 3, on y or z */
    quad_floats slopes; /* in lanes 1 to 3: x over y, x over z, and y over the sum of y and z */
} line;

/* With 0 in lane 3. */
LANE_CALL quad_ints load_three(const void *three_ints)
{
    return (quad_ints)_mm_maskz_loadu_epi32(7, three_ints);
}

/* Lane 1 of `b` is added to lane 3 of `a`. */
LANE_CALL quad_floats plus_y_in_last(quad_floats a, quad_floats b)
{
    return a + _mm_insert_ps(b, b, 0x77);
}

/* False if the ray is too long, too far out or not finite, starts a hair from a plane, or all but
 * keeps still on an axis. */
LANE_CALL bool as_line(const ts_ray *ray, line *way)
{
    const __m256d from = first_three(ray), delta = last_three(ray) - from;
    const __m256d start = _mm256_xor_pd(from, _mm256_and_pd(delta, _mm256_set1_pd(-0.0)));
    const __m256d first = _mm256_floor_pd(start);
    const quad_floats velocity = _mm256_cvtpd_ps(delta),
                      speed = _mm_andnot_ps(quad_of(-0.0F), velocity);
    way->mirror = (quad_ints)velocity >> 31;
    way->first = (quad_ints)_mm256_cvttpd_epi32(first);
    way->gap = _mm256_cvtpd_ps((first + 1) - start);
    way->ahead = quad_to_floats(~way->first & REPEATED(quad_ints, 15)) + way->gap;
    way->paces = 1 / plus_y_in_last(speed, speed);
    way->slopes = LANES_OF(speed, 0, 0, 0, 1) * way->paces;

    __mmask8 fit = _mm_cmplt_epu32_mask(_mm_abs_epi32((__m128i)way->first),
                                        REPEATED(__m128i, (uint32_t)TSI_FLOAT_REACH));
    fit = _mm_mask_cmp_ps_mask(fit, speed, quad_of(LONGEST_SWEEP), _CMP_LE_OQ);
    fit = _mm_mask_cmp_ps_mask(fit, quad_least(way->gap, speed), quad_of(TSI_LEAST_FLOAT_GAP),
                               _CMP_GE_OQ);
    return _mm_mask_cmp_ps_mask(fit, way->slopes, quad_of(STEEPEST_SWEEP), _CMP_LE_OQ) == 15;
}

/* For a directory that numbers its positions. */
typedef struct section_walk {
    quad_ints position, direction;
    quad_ints box_corner, box_span; /* the directory's */
    quad_floats leaves, paces;      /* of a section, on each axis */
    int32_t end;                    /* the bits of a time when the ray is surely over */
    uint32_t hash, hash_steps[4];
} section_walk;

enum { WALK_OVER = -1, WALK_TIED = -2 };

/* Of the first three lanes, in each of them. */
LANE_CALL quad_ints soonest(quad_floats times)
{
    __m128i two = _mm_min_epi32((__m128i)times, (__m128i)LANES_OF(times, 1, 2, 0, 0));
    return (quad_ints)_mm_min_epi32(two, (__m128i)LANES_OF(times, 2, 0, 1, 1));
}

LANE_CALL void start_sections(section_walk *walk, const line *way, const ts_world *world)
{
    walk->position = (way->first ^ way->mirror) >> 4;
    walk->direction = way->mirror | REPEATED(quad_ints, 1);
    walk->box_corner = load_three(&world->sections.corner);
    walk->box_span = load_three(&world->sections.span);
    walk->leaves = way->ahead * way->paces;
    walk->paces = TS_SECTION_SIDE * way->paces;
    walk->hash = tsi_directory_hash(&world->sections, quad_to_cell(walk->position));
    _mm_storeu_epi32(walk->hash_steps, _mm_sign_epi32((__m128i)load_three(world->sections.factors),
                                                      (__m128i)walk->direction));
    quad_ints last =
        quad_pick(way->mirror, ~load_three(&world->extent.min), load_three(&world->extent.max));
    quad_floats room = quad_to_floats((quad_ints)_mm_sub_epi32((__m128i)last, (__m128i)way->first));
    walk->end = soonest(quad_least((room + way->gap) * way->paces, quad_of(1)))[0] + TIME_TIE;
}

/* NULL if it holds nothing. */
LANE_CALL const tsi_section *section_of_walk(const section_walk *walk,
                                             const tsi_directory *directory)
{
    const tsi_section *at_home = directory->sections[walk->hash >> directory->shift];
    const __m128i within = (__m128i)(walk->position - walk->box_corner);
    const bool is_in_box = (_mm_cmplt_epu32_mask(within, (__m128i)walk->box_span) & 7) == 7;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a choice would be a mispredicted branch */
    return (const tsi_section *)((uintptr_t)at_home & -(uintptr_t)is_in_box);
}

/* Returns the axis that it steps along, or else WALK_OVER or WALK_TIED. */
LANE_CALL int next_section(section_walk *walk)
{
    const quad_ints now = soonest(walk->leaves);
    if (now[0] > walk->end)
        return WALK_OVER;
    const __mmask8 crossing = _mm_mask_cmplt_epi32_mask(
        7, (__m128i)walk->leaves, (__m128i)(now + REPEATED(quad_ints, TIME_TIE)));
    if (__builtin_expect(crossing & (crossing - 1), 0))
        return WALK_TIED;
    walk->leaves = _mm_mask_add_ps(walk->leaves, crossing, walk->leaves, walk->paces);
    walk->position = (quad_ints)_mm_mask_add_epi32(
        (__m128i)walk->position, crossing, (__m128i)walk->position, (__m128i)walk->direction);
    walk->hash += walk->hash_steps[crossing >> 1];
    return crossing >> 1;
}

#endif
