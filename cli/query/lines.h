/* Lines of any length from standard input. */
#ifndef CLI_QUERY_LINES_H
#define CLI_QUERY_LINES_H

#include "common.h"

/* Start one zeroed, and free `bytes` at the end. */
typedef struct line_reader {
    char *bytes;
    size_t capacity;
    size_t start, end; /* of the bytes not yet handed out */
    bool input_ended;
    uint64_t number; /* of the last line, from 1 */
} line_reader;

/* Followed by a NUL, but it may hold others. It lasts until the next line is read. */
typedef struct input_line {
    char *text;
    size_t length;
} input_line;

/* The next line that is not blank, without a byte-order mark; its text is NULL at the end of the
 * input. Standard output is flushed before any wait. */
ts_status read_line(line_reader *reader, input_line *line, ts_error *error);

#endif
