/* One line of a query, parsed. */
#ifndef CLI_QUERY_REQUEST_H
#define CLI_QUERY_REQUEST_H

#include "query/lines.h"

#include <cJSON.h>

typedef struct request {
    cJSON *fields;
    /* The id as it was written, since a double cannot hold every number. NULL if there is none. */
    const char *id;
    size_t id_length;
} request;

/* The request points into the line, which this may alter. On failure too, `id` is set if it was
 * found, and the caller deletes `fields`. */
ts_status parse_request(input_line line, request *parsed, ts_error *error);

#endif
