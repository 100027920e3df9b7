/* The game's table of 65,536 sines, from two small tables and no maths library. */
#ifndef TSI_PLAYER_SINE_H
#define TSI_PLAYER_SINE_H

#include "blocks/rules.h"
#include "query/move/boxes.h"

#define TSI_RADIANS_A_DEGREE 0.017453292F

enum { TSI_QUARTER_TURN = 1 << 14 };

/* The sine and cosine of each 256th entry, and the cosine and sine of the first 256. */
extern const tsi_pair tsi_coarse_angles[256], tsi_fine_angles[256];

TSI_INLINE tsi_pair tsi_sine_terms(uint32_t index)
{
    return tsi_coarse_angles[index >> 8 & 255] * tsi_fine_angles[index & 255];
}

/* The sum of two angles is near enough to round each entry as the true sine does. */
TSI_INLINE tsi_pair tsi_sine_entries(uint32_t first, uint32_t second)
{
    tsi_pair a = tsi_sine_terms(first), b = tsi_sine_terms(second);
    tsi_pair sums = (tsi_pair){a[0], b[0]} + (tsi_pair){a[1], b[1]};
    typedef float float_pair __attribute__((vector_size(8)));
    return __builtin_convertvector(__builtin_convertvector(sums, float_pair), tsi_pair);
}

/* The low bits of Java's cast to an integer below `limit`, which saturates and turns NaN into 0. */
TSI_INLINE uint32_t tsi_sine_index(double value, double limit)
{
    if (TSI_LIKELY(fabs(value) < limit))
        return (uint32_t)(int64_t)value;
    return value > 0 ? UINT32_MAX : 0;
}

/* The sine and the cosine, which are binary32 numbers. */
TSI_INLINE tsi_pair tsi_heading_of(const tsi_tick_rules *rules, float radians)
{
    if (TSI_UNLIKELY(rules->sine_in_double)) {
        double turned = radians * 10430.378350470453;
        return tsi_sine_entries(tsi_sine_index(turned, 0x1p63),
                                tsi_sine_index(turned + TSI_QUARTER_TURN, 0x1p63));
    }
    float turned = radians * 10430.378F, further = turned + (float)TSI_QUARTER_TURN;
    if (TSI_LIKELY(fabsf(turned) < 0x1p30F))
        return tsi_sine_entries((uint32_t)(int32_t)turned, (uint32_t)(int32_t)further);
    return tsi_sine_entries(tsi_sine_index(turned, 0x1p31), tsi_sine_index(further, 0x1p31));
}

#endif
