/* Builds to edit in tests. Every call fails the test on an error. */
#ifndef TESTS_EDIT_YARD_H
#define TESTS_EDIT_YARD_H

#include "support/check.h"

#define AT(x, y, z) ((ts_cell){(x), (y), (z)})

/* "7dtd" has the definitions of tests/data/7dtd. */
ts_build *yard_open(const char *game);
ts_build *yard_open_in(const ts_context *context, const char *game);

/* "oak_fence[east=true]", or with a rotation "longBench/1". */
ts_state yard_state(ts_build *build, const char *block);
void yard_set(ts_build *build, ts_cell cell, const char *block);
void yard_place(ts_build *build, ts_cell cell, const char *block);

void check_block(ts_build *build, ts_cell cell, const char *block, const char *file, int line);
#define assert_block(build, cell, block) check_block((build), (cell), (block), __FILE__, __LINE__)

void check_cells(const ts_cell *cells, size_t count, const char *expected, const char *file,
                 int line);
/* `expected` is written "0,0,0 1,0,0". */
#define assert_cells(cells, count, expected)                                                       \
    check_cells((cells), (count), (expected), __FILE__, __LINE__)

/* A hash of the build's area, and of the state, occupants, shape and data of each cell in a cube
 * that reaches this far from the origin. */
uint64_t yard_fingerprint(const ts_build *build, int32_t reach);

#endif
