/* A leg is a stretch of a ray short enough to be walked in 32-bit times, with no branch but the
 * ones that end the walk. */
#ifndef TSI_QUERY_RAY_LEG_H
#define TSI_QUERY_RAY_LEG_H

#include "query/ray/visit.h"

/* The planes that a leg may cross on one axis: what seven bits count, less some slack. */
#define LONGEST_LEG 125.0F
/* Its length in time. */
#define WHOLE_LEG 0x1p29F
/* Later than any leg ends, and small enough to be added to itself. */
#define NEVER 0x1.8p29F
/* Crossings closer than this may be in the wrong order. Two times differ by up to 320 from the
 * rounding of floats, and by up to 6 more for each plane. */
#define TIE 1280

/* Each axis is mirrored if need be, so that the ray moves toward higher cells. */
typedef struct leg {
    quad_ints mirror;  /* all ones if mirrored: cell = mirrored cell ^ mirror */
    quad_ints first;   /* the mirrored cell where it starts */
    quad_ints planes;  /* how many it may cross, up to 127; it ends at the first beyond them */
    quad_floats times; /* when it crosses the first */
    quad_floats paces; /* the time from each to the next */
} leg;

typedef enum leg_end {
    LEG_HIT,   /* and the hit is written */
    LEG_GONE,  /* it starts beyond the world's extent */
    LEG_OVER,  /* it has crossed its planes, or reached the end of the extent */
    LEG_TIED,  /* the next two planes are too close to be put in order */
    LEG_UNSURE /* as TSI_VISIT_UNSURE */
} leg_end;

/* The next crossing on each axis: its time in the high half, and its pace in the low one, whose
 * last two bits are the axis. They are sorted anew after each step. */
typedef struct crossings {
    int64_t next, second, third;
} crossings;

/* For each axis, 16 bits: a byte that counts cells in the section, and one that counts planes. */
#define LEFT_SECTION UINT64_C(0x001000100010)
#define PAST_LAST_PLANE UINT64_C(0x800080008000)
static const uint64_t count_steps[3] = {0x101, UINT64_C(0x101) << 32, 0x101 << 16};

/* No branch on the order could be predicted, and V8 turns WebAssembly's select into one. */
QUAD_CALL void put_in_order(int64_t *a, int64_t *b)
{
#ifdef __wasm__
    int64_t is_sooner = (*a - *b) >> 63;
    __asm__("" : "+r"(is_sooner)); /* or clang would find the select again */
    int64_t lead = (*a - *b) & is_sooner, sooner = *b + lead, later = *a - lead;
#else
    int64_t sooner = *a < *b ? *a : *b, later = *a < *b ? *b : *a;
#endif
    *a = sooner;
    *b = later;
}

QUAD_CALL crossings first_crossings(const leg *way)
{
    quad_ints times = quad_to_ints(quad_least(way->times, quad_of(NEVER)));
    quad_ints paces = quad_to_ints(quad_least(way->paces, quad_of(NEVER)));
    paces = (paces & ~3) | (quad_ints){0, 1, 2, 2};
    duo_words x_y = (duo_words)QUAD_SHUFFLE(paces, times, 0, 4, 1, 5);
    duo_words z = (duo_words)QUAD_SHUFFLE(paces, times, 2, 6, 3, 7);
    crossings coming = {(int64_t)x_y[0], (int64_t)x_y[1], (int64_t)z[0]};
    put_in_order(&coming.second, &coming.third);
    return coming;
}

QUAD_CALL uint64_t first_counts(quad_ints first, quad_ints planes)
{
    quad_ints counts = (first & 15) | (127 - planes) << 8;
    return ((duo_words)counts)[0] | (uint32_t)counts[2] << 16;
}

/* WebAssembly has no prefetch, and calls from JavaScript mostly find the caches cold. Misses that
 * begin together cost little more than one. */
QUAD_CALL void touch(const void *address)
{
#ifdef __wasm__
    (void)*(const volatile char *)address;
#else
    (void)address;
#endif
}

typedef uint32_t bitmap_word __attribute__((may_alias));

QUAD_CALL const tsi_section *enter_section(const ts_world *world, quad_ints corner, size_t layer)
{
    const tsi_section *found = tsi_world_section(world, quad_to_cell(corner >> 4));
    const tsi_section *choices[2] = {found, &tsi_empty_section}, *section = choices[!found];
#pragma GCC unroll 8
    for (size_t row = 16; row < TSI_SECTION_ROWS; row += 32)
        touch(&section->bitmaps[layer][row]);
    touch((const void *)&section->palette);
    return section;
}

QUAD_CALL quad_ints cell_at(quad_ints corner, uint32_t index)
{
    return corner | ((quad_ints){(int32_t)index, (int32_t)index >> 8, (int32_t)index >> 4} & 15);
}

/* Visits the marked cells of a leg. If it is over or tied, `last` is the last cell that it was in.
 */
QUAD_CALL leg_end walk_leg(const ts_world *world, const leg *way, const ts_ray *ray,
                           const ts_ray_options *options, ts_hit *hit, quad_ints *last)
{
    static const quad_ints only_axis[3] = {{-1}, {0, -1}, {0, 0, -1, -1}};
    const quad_ints mirror = way->mirror, start = way->first ^ mirror;
    quad_ints farthest =
        quad_pick(mirror, ~quad_of_cell(world->extent.min), quad_of_cell(world->extent.max));
    quad_ints planes = quad_least_ints(way->planes, farthest - way->first);
    if (quad_signs(planes))
        return LEG_GONE;

    crossings coming = first_crossings(way);
    uint64_t counts = first_counts(way->first, planes);
    const quad_ints index_steps = ((quad_ints){1, 256, 16, 16} ^ mirror) - mirror;
    uint32_t index_step[4], index = tsi_index_of(quad_to_cell(start));
    memcpy(index_step, &index_steps, sizeof index_step);
    size_t axis = TSI_NO_AXIS, layer = options->layer;
    for (quad_ints corner = start & ~15;; corner += only_axis[axis] & ((16 ^ mirror) - mirror)) {
        const tsi_section *section = enter_section(world, corner, layer);
        const bitmap_word *bitmap = (const bitmap_word *)section->bitmaps[layer];
        for (;; index += index_step[axis]) {
            if (__builtin_expect(bitmap[index >> 5] >> (index & 31) & 1, 0)) {
                touch((const void *)section->palette);
                tsi_visit visit =
                    visit_kind((visitor){ray, cell_at(corner, index), mirror}, (unsigned)axis,
                               options, tsi_section_kind(section, index), hit);
                if (visit != TSI_VISIT_PASSED)
                    return visit == TSI_VISIT_ENDED ? LEG_HIT : LEG_UNSURE;
            }
            put_in_order(&coming.next, &coming.second);
            put_in_order(&coming.second, &coming.third);
            if (__builtin_expect(coming.second - coming.next < (int64_t)TIE << 32, 0)) {
                *last = cell_at(corner, index);
                return coming.next >> 32 < (int64_t)WHOLE_LEG + TIE ? LEG_TIED : LEG_OVER;
            }
            axis = coming.next & 3;
            coming.next += (int64_t)((uint64_t)coming.next << 32);
            counts += count_steps[axis];
            if (__builtin_expect((counts & PAST_LAST_PLANE) != 0, 0)) {
                *last = cell_at(corner, index);
                return LEG_OVER;
            }
            if (__builtin_expect((counts & LEFT_SECTION) != 0, 0))
                break;
        }
        counts &= ~LEFT_SECTION;
        index -= 15 * index_step[axis];
    }
}

#endif
