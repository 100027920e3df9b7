/* A pool for each test, as its cmocka state. */
#ifndef TESTS_SHAPE_SHAPE_FIXTURE_H
#define TESTS_SHAPE_SHAPE_FIXTURE_H

#include "support/check.h"
#include "support/random.h"

int open_pool(void **pool);
int close_pool(void **pool);
#define pool_test(test) cmocka_unit_test_setup_teardown(test, open_pool, close_pool)

const ts_shape *shape_of(ts_shape_pool *pool, const ts_box *boxes, size_t count);
#define SHAPE(pool, ...)                                                                           \
    shape_of((pool), (const ts_box[]){__VA_ARGS__}, COUNT_OF(((const ts_box[]){__VA_ARGS__})))
/* In sixteenths. */
#define PX(x0, y0, z0, x1, y1, z1)                                                                 \
    ((ts_box){{(x0) / 16.0, (y0) / 16.0, (z0) / 16.0}, {(x1) / 16.0, (y1) / 16.0, (z1) / 16.0}})

/* One to five boxes on quarters from -0.25 to 1.25, so that they often touch and overlap. */
const ts_shape *random_shape(ts_shape_pool *pool, random_source *random);
bool holds_point(const ts_shape *shape, const double point[3]);

#endif
