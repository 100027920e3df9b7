/* What a wavefront's stages do with lanes on any instruction set. Include a wide_lanes_*.h
 * first. */
#ifndef TSI_QUERY_RAY_WAVE_LANES_H
#define TSI_QUERY_RAY_WAVE_LANES_H

#include <stddef.h>

/* One loop over the whole wave. Kept apart, each gets all the registers and shows in a profile. */
#define STAGE static __attribute__((noinline)) LANE_TARGET

#define INTS(array, lane) (*(ints *)((array) + (lane)))
#define FLOATS(array, lane) (*(floats *)((array) + (lane)))

LANE_CALL ints all_ints(int32_t value)
{
    return (ints){0} + value;
}

LANE_CALL floats all_floats(float value)
{
    return value - (floats){0};
}

LANE_CALL floats magnitude(floats a)
{
    return (floats)((ints)a & INT32_MAX);
}

LANE_CALL floats to_floats(ints a)
{
    return __builtin_convertvector(a, floats);
}

LANE_CALL floats pick_floats(lanes where, floats yes, floats no)
{
    return (floats)pick(where, (ints)yes, (ints)no);
}

LANE_CALL doubles pick_doubles(longs signs, doubles negative, doubles other)
{
    return (doubles)pick_longs(signs, (longs)negative, (longs)other);
}

LANE_CALL doubles negated_where(longs signs, doubles a)
{
    return (doubles)((longs)a ^ (signs & INT64_MIN));
}

/* Puts the six doubles of the ray or box at each address into that address's lane. */
LANE_CALL void load_six(const void *const addresses[WIDE_LANES], doubles six[6])
{
#pragma GCC unroll 3
    for (size_t i = 0; i < 6; i += 2) {
        doubles even = load_every_other(addresses, i), odd = load_every_other(addresses + 1, i);
        six[i] = even_lanes(even, odd);
        six[i + 1] = odd_lanes(even, odd);
    }
}

#endif
