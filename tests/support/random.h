/* Seeded random numbers (SplitMix64) that are the same on every platform. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdint.h>

typedef struct random_source {
    uint64_t state;
} random_source;

static inline uint64_t random_bits(random_source *source)
{
    uint64_t bits = source->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static inline uint32_t random_below(random_source *source, uint64_t count)
{
    return (uint32_t)(random_bits(source) % count);
}

/* Both ends are included. */
static inline int32_t random_int(random_source *source, int32_t low, int32_t high)
{
    return (int32_t)(low + (int64_t)random_below(source, (uint64_t)((int64_t)high - low + 1)));
}

static inline double random_real(random_source *source, double low, double high)
{
    return low + (double)(random_bits(source) >> 11) * 0x1p-53 * (high - low);
}

#endif
