/* What every C test includes. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include "trueshape/trueshape.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* The last argument of any call under test. */
extern ts_error test_error;

/* cmocka's own failure is not marked as never returning, which misleads the analyser. */
_Noreturn void fail_at(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define fail_with(...) fail_at(__FILE__, __LINE__, __VA_ARGS__)

void check_status(ts_status actual, ts_status expected, const char *fragment, const char *file,
                  int line);
#define assert_ok(call) check_status((call), TS_OK, NULL, __FILE__, __LINE__)
/* The call fails with this status, and test_error's message holds the fragment. */
#define assert_fails(call, status, fragment)                                                       \
    check_status((call), (status), (fragment), __FILE__, __LINE__)

void check_close(double actual, double expected, double tolerance, const char *file, int line);
/* cmocka's assert_float_equal rounds to float. */
#define assert_exactly(actual, expected) check_close((actual), (expected), 0, __FILE__, __LINE__)
#define assert_close(actual, expected, tolerance)                                                  \
    check_close((actual), (expected), (tolerance), __FILE__, __LINE__)

/* A native context that lasts as long as the program. */
const ts_context *test_context(void);

/* The path of a real file; skips the test if there is no corpus, or fails it under CI. The
 * text lasts until four more calls have been made. */
const char *corpus_path(const char *relative);
/* The same for a file of this project. */
const char *project_path(const char *relative);

/* The bytes are followed by a NUL. */
ts_file read_test_file(const char *path);
void free_test_file(ts_file file);

static inline ts_file text_file(const char *name, const char *text)
{
    return (ts_file){name, (const uint8_t *)text, strlen(text)};
}

#endif
