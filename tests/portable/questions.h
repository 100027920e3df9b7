/* A fixed run of queries, boiled down to one number. It needs only libc and the public API. */
#ifndef TESTS_PORTABLE_QUESTIONS_H
#define TESTS_PORTABLE_QUESTIONS_H

#include "portable/course.h"

/* How many answers of each kind a run met, so that a test can tell that it asked enough. */
typedef enum answer_kind {
    RAY_HIT,
    RAY_MISS,
    RAY_INSIDE,
    MOVE_FREE,
    MOVE_STOPPED,
    MOVE_STEPPED,
    TICK_ON_GROUND,
    TICK_IN_AIR,
    TICK_AT_WALL,
    VERDICT, /* plus a ts_reason */
    ANSWER_KINDS = VERDICT + TS_REASON_THROUGH_BLOCK + 1
} answer_kind;

typedef struct answers {
    uint64_t hash;
    uint32_t batches;
    uint32_t counts[ANSWER_KINDS];
} answers;

/* Adds to `sum`. It only reads the course, and gives batches this many threads. */
void ask_questions(const course *place, uint32_t threads, answers *sum);

#endif
