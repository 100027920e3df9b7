/* The planes that a leg crosses, in the order of their times. */
#ifndef TSI_QUERY_RAY_LEG_CROSSINGS_H
#define TSI_QUERY_RAY_LEG_CROSSINGS_H

#include "base/cells.h"
#include "query/ray/leg_place.h"

/* The next crossing on each axis: its time in the high half, and its pace in the low one, whose
 * last two bits are the axis. `second` is never later than `third`, and each step first sorts
 * `next` in among them. */
typedef struct crossings {
    int64_t next, second, third;
} crossings;

QUAD_CALL int64_t sooner_of(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

QUAD_CALL void put_in_order(int64_t *a, int64_t *b)
{
    int64_t sooner = sooner_of(*a, *b);
    *b = *a < *b ? *b : *a;
    *a = sooner;
}

QUAD_CALL void sort_in_next(crossings *coming)
{
#ifdef __x86_64__ /* where gcc would add a comparison and two moves to each step */
    int64_t later;
    __asm__("mov %[next], %[later]\n\t"
            "cmp %[second], %[next]\n\t"
            "cmovge %[second], %[next]\n\t"
            "cmovl %[second], %[later]\n\t"
            "cmp %[third], %[later]\n\t"
            "mov %[later], %[second]\n\t"
            "cmovg %[third], %[second]\n\t"
            "cmovg %[later], %[third]"
            : [next] "+&r"(coming->next), [second] "+&r"(coming->second),
              [third] "+&r"(coming->third), [later] "=&r"(later)
            :
            : "cc");
#else
    put_in_order(&coming->next, &coming->second);
    put_in_order(&coming->second, &coming->third);
#endif
}

QUAD_CALL crossings first_crossings(quad_ints times, quad_ints paces)
{
    const quad_ints axes = {0, 1, 2, 2};
    paces = ((paces + (2 - axes)) & ~3) | axes; /* the nearest that ends in those bits */
    tsi_bit_pair x_y = (tsi_bit_pair)QUAD_SHUFFLE(paces, times, 0, 4, 1, 5);
    tsi_bit_pair z = (tsi_bit_pair)QUAD_SHUFFLE(paces, times, 2, 6, 3, 7);
    crossings coming = {(int64_t)x_y[0], (int64_t)x_y[1], (int64_t)z[0]};
    put_in_order(&coming.second, &coming.third);
    return coming;
}

/* When the ray leaves its section on the axis of a crossing. */
QUAD_CALL int64_t section_exit(int64_t crossing, uint32_t place)
{
    int64_t cells_ahead = ~place >> (COUNTS_SHIFT + 5 * (crossing & 3)) & 15;
    return (crossing >> 32) + cells_ahead * (uint32_t)crossing;
}

/* Takes the steps on one axis that come before `until`, if any, and returns the change of place. */
QUAD_CALL uint32_t step_until(int64_t *crossing, int32_t until, const uint32_t *steps)
{
    int32_t time = (int32_t)(*crossing >> 32), pace = (int32_t)*crossing;
    int32_t count = tsi_max_i32(until - time + pace - 1, 0) / pace;
    *crossing += (int64_t)(count * pace) << 32;
    return (uint32_t)count * steps[*crossing & 3];
}

QUAD_CALL int64_t first_exit(const crossings *coming, uint32_t place)
{
    int64_t exit =
        sooner_of(section_exit(coming->second, place), section_exit(coming->third, place));
    return sooner_of(section_exit(coming->next, place), exit);
}

/* The order of the steps in an empty section does not matter, so this takes at once all that come
 * before a time. Returns the new place. */
QUAD_CALL uint32_t cross_empty(crossings *coming, uint32_t place, const uint32_t *steps,
                               int32_t until)
{
    place += step_until(&coming->next, until, steps) + step_until(&coming->second, until, steps) +
             step_until(&coming->third, until, steps);
    put_in_order(&coming->second, &coming->third);
    return place;
}

#endif
