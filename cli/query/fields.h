/* Typed fields of a request. A field that is absent or null leaves its output as it was, so that
 * the caller sets the defaults; check_fields sees to those that must be there. */
#ifndef CLI_QUERY_FIELDS_H
#define CLI_QUERY_FIELDS_H

#include "common.h"

#include <cJSON.h>

/* Fails if the object lacks a `required` key, repeats a key, or misspells one of either list.
 * Lists are written "at|block". */
ts_status check_fields(const cJSON *object, const char *required, const char *optional,
                       ts_error *error);
/* The first field from this one on that is in neither list, or NULL. */
const cJSON *find_foreign_field(const cJSON *field, const char *required, const char *optional);

/* NULL if it is absent or null. */
const cJSON *find_field(const cJSON *object, const char *key);

ts_status read_bool(const cJSON *object, const char *key, bool *value, ts_error *error);
ts_status read_string(const cJSON *object, const char *key, const char **value, ts_error *error);
/* The index of a string among `choices`, which are written "selection|collision". */
ts_status read_choice(const cJSON *object, const char *key, const char *choices, uint32_t *value,
                      ts_error *error);
/* Numbers must be finite. */
ts_status read_number(const cJSON *object, const char *key, double *value, ts_error *error);
ts_status read_numbers(const cJSON *object, const char *key, double *values, size_t count,
                       ts_error *error);
/* A whole number from 0 to `limit`. */
ts_status read_count(const cJSON *object, const char *key, uint32_t limit, uint32_t *value,
                     ts_error *error);
ts_status read_cell(const cJSON *object, const char *key, ts_cell *cell, ts_error *error);
/* Sets `bit` in `flags` if the field is true. */
ts_status read_flag(const cJSON *object, const char *key, uint32_t bit, uint32_t *flags,
                    ts_error *error);

#endif
