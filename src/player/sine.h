/* The game's table of 65,536 sines, worked out on demand so that no maths library is involved. */
#ifndef TSI_PLAYER_SINE_H
#define TSI_PLAYER_SINE_H

#include "blocks/rules.h"
#include "query/move/boxes.h"

#include <stdlib.h>

#define TSI_RADIANS_A_DEGREE 0.017453292F

enum { TSI_QUARTER_TURN = 1 << 14 };

typedef struct tsi_heading {
    float sine, cosine;
} tsi_heading;

/* The index within a quarter turn of 0 that has the same sine. */
static inline int32_t tsi_fold_index(uint32_t index)
{
    int32_t from_top = (int32_t)((index + TSI_QUARTER_TURN) & 0xffff) - 2 * TSI_QUARTER_TURN;
    return TSI_QUARTER_TURN - abs(from_top);
}

/* Two entries at once. The series is good to 1e-13, which rounds each as the true sine does. */
static inline tsi_heading tsi_sine_entries(uint32_t first, uint32_t second)
{
    tsi_pair x = (tsi_pair){tsi_fold_index(first), tsi_fold_index(second)} *
                 (3.141592653589793 / (2 * TSI_QUARTER_TURN));
    tsi_pair x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
    tsi_pair low = (1 - x2 * (1.0 / 6)) + x4 * (1.0 / 120 - x2 * (1.0 / 5040));
    tsi_pair high = (1.0 / 362880 - x2 * (1.0 / 39916800)) +
                    x4 * (1.0 / 6227020800 - x2 * (1.0 / 1307674368000));
    tsi_pair sines = x * (low + x8 * (high + x8 * (1.0 / 355687428096000)));
    /* The table was filled with a rounded pi. */
    const float half_turn = 1.2246469e-16F;
    return (tsi_heading){(first & 0xffff) == 2 * TSI_QUARTER_TURN ? half_turn : (float)sines[0],
                         (second & 0xffff) == 2 * TSI_QUARTER_TURN ? half_turn : (float)sines[1]};
}

/* The low bits of Java's cast to an integer below `limit`, which saturates and turns NaN into 0. */
static inline uint32_t tsi_sine_index(double value, double limit)
{
    if (fabs(value) < limit)
        return (uint32_t)(int64_t)value;
    return value > 0 ? UINT32_MAX : 0;
}

static inline tsi_heading tsi_heading_of(const tsi_tick_rules *rules, float radians)
{
    uint32_t sine, cosine;
    if (rules->sine_in_double) {
        double turned = radians * 10430.378350470453;
        sine = tsi_sine_index(turned, 0x1p63);
        cosine = tsi_sine_index(turned + TSI_QUARTER_TURN, 0x1p63);
    } else {
        float turned = radians * 10430.378F;
        sine = tsi_sine_index(turned, 0x1p31);
        cosine = tsi_sine_index(turned + (float)TSI_QUARTER_TURN, 0x1p31);
    }
    return tsi_sine_entries(sine, cosine);
}

#endif
