/* Reading minecraft-data's JSON into a registry. */
#ifndef TSI_BLOCKS_DATA_READER_H
#define TSI_BLOCKS_DATA_READER_H

#include "base/tree.h"
#include "blocks/table_loader.h"

/* A parsed file, which owns its name. With no root, there is no such file. */
typedef struct tsi_data_file {
    const char *name;
    ts_tree tree;
} tsi_data_file;

typedef struct tsi_data_reader {
    tsi_table_loader loader;
    tsi_arena scratch;
    const tsi_data_file *shape_file;
    const tsi_node **shape_nodes; /* by the loader's shape numbers */
    const tsi_node **block_nodes; /* the members of the shape file's "blocks" */
    uint32_t block_count;
    tsi_map shapes_by_id, blocks_by_name; /* to indices in those two */
    bool has_centres_and_sizes;           /* in place of corners */
    const char **numerals;                /* "0", "1" and so on, in the registry's arena */
    uint32_t numeral_count;
} tsi_data_reader;

/* Indexes a blockCollisionShapes.json. The reader needs freeing even if this fails. */
ts_status tsi_data_reader_start(tsi_data_reader *reader, ts_registry *registry,
                                const tsi_data_file *shape_file, ts_error *error);
void tsi_data_reader_free(tsi_data_reader *reader);

/* Adds a block with the shapes that the file gives for its name. */
ts_status tsi_data_add_block(tsi_data_reader *reader, const tsi_block_spec *spec, int32_t legacy_id,
                             ts_error *error);
/* Gives a block whose properties are not known the one property "state". */
ts_status tsi_data_number_states(tsi_data_reader *reader, uint32_t count, tsi_block_spec *spec,
                                 ts_error *error);
/* The values "0" up to `count` - 1. NULL if memory ran out. */
const char *const *tsi_data_numerals(tsi_data_reader *reader, uint32_t count);

/* Each of these adds all the blocks: of the shape file alone, of Java's blocks.json, and of
 * Bedrock's blockStates.json with the defaults of its blocks.json. */
ts_status tsi_data_read_bare(tsi_data_reader *reader, ts_error *error);
ts_status tsi_data_read_blocks(tsi_data_reader *reader, const tsi_data_file *blocks,
                               ts_error *error);
ts_status tsi_data_read_bedrock(tsi_data_reader *reader, const tsi_data_file *blocks,
                                const tsi_data_file *states, ts_error *error);

static inline bool tsi_data_is(const tsi_node *node, tsi_node_type type)
{
    return node && node->type == type;
}

/* NULL unless the member is a string. */
static inline const char *tsi_data_string(const tsi_node *object, const char *key)
{
    const tsi_node *node = tsi_node_member(object, key);
    return tsi_data_is(node, TSI_NODE_STRING) ? node->string : NULL;
}

/* False unless the node is a whole number from 0 to `limit`. */
static inline bool tsi_data_index(const tsi_node *node, uint32_t limit, uint32_t *value)
{
    if (!tsi_data_is(node, TSI_NODE_NUMBER) || !(node->number >= 0 && node->number <= limit))
        return false;
    *value = (uint32_t)node->number;
    return *value == node->number;
}

enum { TSI_DATA_VALUE_SIZE = 16 };

/* A property's value as text, which may be written to `digits`. NULL unless it is a string, a
 * boolean or a whole number. */
const char *tsi_data_value_text(const tsi_node *node, char digits[TSI_DATA_VALUE_SIZE]);

#endif
