/* What every part of the command uses: failures, memory and a little arithmetic. */
#ifndef CLI_COMMON_H
#define CLI_COMMON_H

#include "trueshape/trueshape.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#if defined(__MINGW32__)
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#endif

#define TRY(call)                                                                                  \
    do {                                                                                           \
        ts_status tried_status = (call);                                                           \
        if (tried_status != TS_OK)                                                                 \
            return tried_status;                                                                   \
    } while (0)

/* In the order of their enumerations, as find_word takes them. */
#define LAYER_NAMES "selection|collision"
#define RAY_RULE_NAMES "geometric|game"

/* A failure of the command line itself. The library has no such status. */
#define BAD_USAGE ((ts_status)15)

/* Fills `error` and evaluates to `status`. A macro, so that the analyser sees which it is. */
#define fail(error, status, ...) (set_error((error), (status), __VA_ARGS__), (status))
void set_error(ts_error *error, ts_status status, const char *format, ...) PRINTF_LIKE(3, 4);
/* Puts "place: " in front of the message. */
void locate_error(ts_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts "; advice" after it. */
void advise(ts_error *error, const char *advice);

/* Zeroed memory for free(). These end the program with status 1 if there is none. */
void *allocate(size_t count, size_t item_size) __attribute__((returns_nonnull));
void *reallocate(void *block, size_t count, size_t item_size) __attribute__((returns_nonnull));

/* The index of `word` in a list such as "selection|collision", or -1. */
int find_word(const char *list, const char *word);

bool is_whole_between(double value, double low, double high);
/* The area that has these two cells as opposite corners. */
ts_area area_between(ts_cell a, ts_cell b);
ts_area area_shared(ts_area a, ts_area b);
/* Zero on every axis if the area is empty. */
ts_cell area_size(ts_area area);

#endif
