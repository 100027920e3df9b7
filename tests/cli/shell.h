/* Runs the real command through the shell, in a folder that lasts as long as the test program. */
#ifndef TESTS_CLI_SHELL_H
#define TESTS_CLI_SHELL_H

#include "support/check.h"

#include <cJSON.h>

/* What the last run did. */
typedef struct run_result {
    int status; /* 128 and up for a signal */
    ts_file out, err;
} run_result;

extern run_result last_run;
#define OUT ((const char *)last_run.out.bytes)
#define ERR ((const char *)last_run.err.bytes)

/* For cmocka_run_group_tests. */
int enter_scratch_folder(void **unused);
int leave_scratch_folder(void **unused);

void write_test_file(const char *path, const void *bytes, size_t size);

/* Runs a shell line in which `trueshape` is the command, $DEMO our Minecraft build and $GAME our
 * 7 Days to Die folder. Returns its exit status. */
int shell(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Runs `trueshape query ARGUMENTS` on these lines, in which ' stands for ". */
int query(const char *arguments, const char *lines);

/* Line `index` of the output, or all of it if that is negative. It lasts until the next call. */
const cJSON *answer(int index);

/* Whether `actual` holds every field of `expected`, and equal arrays, with numbers this near. */
bool json_matches(const cJSON *actual, const cJSON *expected, double tolerance);

void check_run(int status, int expected, const char *stream, const char *fragment, const char *file,
               int line);
#define assert_prints(run, fragment) check_run((run), 0, "output", (fragment), __FILE__, __LINE__)
/* The fragment is on standard error. */
#define assert_complains(run, status, fragment)                                                    \
    check_run((run), (status), "error", (fragment), __FILE__, __LINE__)

void check_answer(int index, const char *expected, const char *file, int line);
/* The answer has exactly these values, and may have other fields. */
#define assert_answer(index, expected) check_answer((index), (expected), __FILE__, __LINE__)

#endif
