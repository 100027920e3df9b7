/* What a line of `query` can ask. An operation writes the fields of its answer only once nothing
 * more can fail. */
#ifndef CLI_QUERY_OPERATIONS_H
#define CLI_QUERY_OPERATIONS_H

#include "output/answers.h"
#include "query/fields.h"
#include "workspace.h"

typedef ts_status operation_fn(workspace *work, const cJSON *fields, json_writer *json,
                               ts_error *error);

operation_fn answer_get, answer_shape, answer_ray, answer_move, answer_verify, answer_walk;
operation_fn answer_set, answer_fill, answer_place, answer_remove, answer_rotate, answer_paint,
    answer_undo, answer_redo, answer_save;

/* The fields "block" and "rotation". */
ts_status read_state(const workspace *work, const cJSON *fields, ts_state *state, ts_error *error);

#endif
