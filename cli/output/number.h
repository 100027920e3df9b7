/* Numbers as text that reads back to the same double. */
#ifndef CLI_OUTPUT_NUMBER_H
#define CLI_OUTPUT_NUMBER_H

#include "common.h"

enum { NUMBER_CAPACITY = 32 };

/* Writes the fewest digits that identify a finite value, and a NUL; returns the length. Both
 * zeros are "0". */
size_t format_number(double value, char text[NUMBER_CAPACITY]);

/* Returned by value, so that several can stand in one call of printf. */
typedef struct phrase {
    char text[7 * NUMBER_CAPACITY];
} phrase;

/* Up to six numbers between commas, as flags take them. */
phrase numbers_phrase(const double *values, size_t count);
phrase cell_phrase(ts_cell cell);
/* "0,0,0 to 1,0.5,1" */
phrase span_phrase(const double from[3], const double to[3]);
/* "1 block" or "2 blocks" */
phrase count_phrase(uint64_t count, const char *noun);

#endif
