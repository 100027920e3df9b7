/* Writes JSON to standard output. Each call adds one value to the container opened last: `key` is
 * its name in an object, and NULL in an array. The result is valid whatever the strings hold. */
#ifndef CLI_OUTPUT_JSON_H
#define CLI_OUTPUT_JSON_H

#include "common.h"

/* Start one zeroed. */
typedef struct json_writer {
    bool after_value;
    size_t used;
    char pending[1024];
} json_writer;

/* `bracket` is '{' or '[', and '}' or ']' to close. */
void json_open(json_writer *json, const char *key, char bracket);
void json_close(json_writer *json, char bracket);
/* Starts the next item of an array on a line of its own. */
void json_break_line(json_writer *json);
/* Ends the document and its line. The writer can then take another. */
void json_finish(json_writer *json);

/* Bytes that are not UTF-8 become U+FFFD, and NULL becomes null. */
void json_string(json_writer *json, const char *key, const char *value);
/* A value that is not finite becomes null. */
void json_number(json_writer *json, const char *key, double value);
void json_bool(json_writer *json, const char *key, bool value);
/* Text that is JSON already. */
void json_verbatim(json_writer *json, const char *key, const char *text, size_t length);

void json_numbers(json_writer *json, const char *key, const double *values, size_t count);
/* Six numbers: a box or an edge. */
void json_span(json_writer *json, const char *key, const double from[3], const double to[3]);
void json_cell(json_writer *json, const char *key, ts_cell cell);
void json_cells(json_writer *json, const char *key, const ts_cell *cells, size_t count);
/* Adds each warning to the array opened last. */
void json_warnings(json_writer *json, const ts_warnings *warnings);
/* The trimmed items of a list such as "rural, cave". */
void json_comma_list(json_writer *json, const char *key, const char *list);

#endif
