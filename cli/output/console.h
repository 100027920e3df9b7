/* Text for people. Control characters and bytes that are not UTF-8 are shown as \xNN, so that a
 * name in a file cannot command the terminal. */
#ifndef CLI_OUTPUT_CONSOLE_H
#define CLI_OUTPUT_CONSOLE_H

#include "common.h"

/* One line on standard output. */
void print_line(const char *format, ...) PRINTF_LIKE(1, 2);
/* One line on standard error, after the command's name. */
void report(const char *format, ...) PRINTF_LIKE(1, 2);

/* Reports the warnings from number `first` on, and returns how many the list has. */
size_t report_warnings(const ts_warnings *warnings, size_t first);

/* A ts_progress_fn. It shows work that has taken a while, and only on a terminal. */
void show_progress(void *unused, const char *task, uint64_t done, uint64_t total);
void clear_progress(void);

/* Fails if anything written to standard output has been lost. */
ts_status flush_output(ts_error *error);

#endif
