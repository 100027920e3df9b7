/* Two numbers that are worked on at once. */
#ifndef TSI_BASE_PAIR_H
#define TSI_BASE_PAIR_H

#include <stdint.h>

typedef double tsi_pair __attribute__((vector_size(16)));
typedef uint64_t tsi_bit_pair __attribute__((vector_size(16)));

#endif
