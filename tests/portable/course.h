/* Seeded worlds that are the same on every platform. */
#ifndef TESTS_PORTABLE_COURSE_H
#define TESTS_PORTABLE_COURSE_H

#include "trueshape/trueshape.h"

enum { COURSE_COUNT = 12, COURSE_SIDE = 40, COURSE_HEIGHT = 20 };

/* A floor strewn with blocks. The floor's top is at corner.y. */
typedef struct course {
    ts_registry *registry;
    ts_world *world;
    ts_cell corner;
    uint64_t seed;
} course;

/* Each index below COURSE_COUNT is another game version or another place. */
course course_open(const ts_context *context, size_t index);
void course_close(course place);

/* Ends the program if a call failed. */
void require_ok(ts_status status, const ts_error *error);

#endif
