/* The compiler works out these tables. */
#include "player/sine.h"

#define RADIANS(index) ((index) * (3.141592653589793 / (2 * TSI_QUARTER_TURN)))

/* Taylor's series in nested form, which is good to the last bit or two within a quarter turn. */
#define TERM(x, n, rest) (1 - (x) * (x) / ((n) * ((n) + 1)) * (rest))
#define TERMS_2(x, n, rest) TERM(x, n, TERM(x, (n) + 2, rest))
#define TERMS_4(x, n, rest) TERMS_2(x, n, TERMS_2(x, (n) + 4, rest))
#define SMALL_SINE(x) ((x) * TERMS_4(x, 2, 1))
#define SMALL_COSINE(x) TERMS_4(x, 1, 1)
#define SINE(x) ((x) * TERMS_4(x, 2, TERMS_4(x, 10, TERMS_2(x, 18, 1))))

/* The sine and cosine of step n of a quarter turn. */
#define S(n) SINE(RADIANS((n) * 256))
#define C(n) S(64 - (n))

#define FIRST_QUARTER(n) {S(n), C(n)}
#define SECOND_QUARTER(n) {C(n), -S(n)}
/* The game's table was filled with a rounded pi, whose sine is not 0. */
#define THIRD_QUARTER(n) {1.2246467991473532e-16 - S(n), -C(n)}
#define FOURTH_QUARTER(n) {-C(n), S(n)}
#define FINE(n) {SMALL_COSINE(RADIANS(n)), SMALL_SINE(RADIANS(n))}

#define ROWS_4(row, n) row(n), row((n) + 1), row((n) + 2), row((n) + 3)
#define ROWS_16(row, n)                                                                            \
    ROWS_4(row, n), ROWS_4(row, (n) + 4), ROWS_4(row, (n) + 8), ROWS_4(row, (n) + 12)
#define ROWS_64(row, n)                                                                            \
    ROWS_16(row, n), ROWS_16(row, (n) + 16), ROWS_16(row, (n) + 32), ROWS_16(row, (n) + 48)

const tsi_pair tsi_coarse_angles[256] = {ROWS_64(FIRST_QUARTER, 0), ROWS_64(SECOND_QUARTER, 0),
                                         ROWS_64(THIRD_QUARTER, 0), ROWS_64(FOURTH_QUARTER, 0)};
const tsi_pair tsi_fine_angles[256] = {ROWS_64(FINE, 0), ROWS_64(FINE, 64), ROWS_64(FINE, 128),
                                       ROWS_64(FINE, 192)};
