/* The game's table of 65,536 sines, worked out on demand so that no maths library is involved. */
#ifndef TSI_PLAYER_SINE_H
#define TSI_PLAYER_SINE_H

#include "blocks/rules.h"

#define TSI_RADIANS_A_DEGREE 0.017453292F

enum { TSI_QUARTER_TURN = 1 << 14 };

/* The series is good to 1e-13 on a quarter turn, which rounds every entry as the true sine does. */
static inline float tsi_sine_entry(uint32_t index)
{
    uint32_t in_half = index & (2 * TSI_QUARTER_TURN - 1);
    int32_t folded =
        (int32_t)(in_half > TSI_QUARTER_TURN ? 2 * TSI_QUARTER_TURN - in_half : in_half);
    int32_t sign = 1 - (int32_t)(index >> 14 & 2);
    double x = folded * sign * (3.141592653589793 / (2 * TSI_QUARTER_TURN));
    double x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
    double low = (1 - x2 * (1.0 / 6)) + x4 * (1.0 / 120 - x2 * (1.0 / 5040));
    double high = (1.0 / 362880 - x2 * (1.0 / 39916800)) +
                  x4 * (1.0 / 6227020800 - x2 * (1.0 / 1307674368000));
    double sine = x * (low + x8 * (high + x8 * (1.0 / 355687428096000)));
    /* The table was filled with a rounded pi. */
    return (index & 0xffff) == 2 * TSI_QUARTER_TURN ? 1.2246469e-16F : (float)sine;
}

/* The low bits of Java's cast to an integer below `limit`, which saturates and turns NaN into 0. */
static inline uint32_t tsi_sine_index(double value, double limit)
{
    if (value > -limit && value < limit)
        return (uint32_t)(int64_t)value;
    return value > 0 ? UINT32_MAX : 0;
}

typedef struct tsi_heading {
    float sine, cosine;
} tsi_heading;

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
    return (tsi_heading){tsi_sine_entry(sine), tsi_sine_entry(cosine)};
}

#endif
