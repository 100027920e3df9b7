/* The game's table of 65,536 sines, from two small tables and no maths library. */
#ifndef TSI_PLAYER_SINE_H
#define TSI_PLAYER_SINE_H

#include "blocks/rules.h"
#include "query/move/boxes.h"

#define TSI_RADIANS_A_DEGREE 0.017453292F

enum { TSI_QUARTER_TURN = 1 << 14 };

typedef struct tsi_heading {
    float sine, cosine;
} tsi_heading;

/* The sine and cosine of each 256th entry, and the cosine and sine of the first 256. */
extern const tsi_pair tsi_coarse_angles[256], tsi_fine_angles[256];

/* The sum of two angles is near enough to round each entry as the true sine does. */
static inline float tsi_sine_entry(uint32_t index)
{
    tsi_pair terms = tsi_coarse_angles[index >> 8 & 255] * tsi_fine_angles[index & 255];
    return (float)(terms[0] + terms[1]);
}

static inline tsi_heading tsi_sine_entries(uint32_t first, uint32_t second)
{
    return (tsi_heading){tsi_sine_entry(first), tsi_sine_entry(second)};
}

/* The low bits of Java's cast to an integer below `limit`, which saturates and turns NaN into 0. */
static inline uint32_t tsi_sine_index(double value, double limit)
{
    if (TSI_LIKELY(fabs(value) < limit))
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
