/* The fields of answers, which `query` and each command's --json share. They go into the object
 * that was opened last. */
#ifndef CLI_OUTPUT_ANSWERS_H
#define CLI_OUTPUT_ANSWERS_H

#include "output/json.h"

/* The same for a person, with any numeric id or rotation. */
char *describe_state(const ts_registry *registry, ts_state state);

/* "block", and "legacy" or "rotation" in the games that have them. */
void write_block(json_writer *json, const ts_registry *registry, ts_state state);
void write_hit(json_writer *json, const ts_registry *registry, const ts_hit *hit);
void write_move(json_writer *json, const ts_move_result *result);
void write_verdict(json_writer *json, const ts_registry *registry, const ts_verdict *verdict);
/* Says so, if an answer rests on a part of the world that is missing. */
void write_unloaded(json_writer *json, bool unloaded);

/* Both layers of a block. */
typedef struct block_shapes {
    ts_placed_shape layers[TS_LAYER_COUNT];
} block_shapes;

block_shapes shapes_of_state(const ts_registry *registry, ts_state state);
/* The outline of the selection shape, for free(). */
ts_edge *outline_edges(const block_shapes *shapes, double push, size_t *count);
void write_shapes(json_writer *json, const block_shapes *shapes, double push);

#endif
