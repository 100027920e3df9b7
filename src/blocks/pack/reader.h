/* Reading a pack's JSON by making the calls of pack.h. */
#ifndef TSI_BLOCKS_PACK_READER_H
#define TSI_BLOCKS_PACK_READER_H

#include "base/tree.h"
#include "blocks/pack/builder.h"

#define TSI_FACE_NAMES "down, up, north, south, west, east"

typedef struct tsi_pack_reader {
    ts_pack *pack;
    ts_error *error;
    double unit;
    bool is_for_another_game;
    const tsi_node *place; /* what is being read; after a failure, what was wrong */
    tsi_arena scratch;
} tsi_pack_reader;

ts_status tsi_pack_read(ts_registry *registry, const char *name, const tsi_node *root,
                        bool is_embedded, ts_error *error);

/* read_rule.c: fills in the open rule from every key but `match` and `games`. */
ts_status tsi_read_rule(tsi_pack_reader *reader, const tsi_node *rule);
/* read_shapes.c */
ts_status tsi_read_layer(tsi_pack_reader *reader, const tsi_node *node, ts_layer layer);
ts_status tsi_read_entities(tsi_pack_reader *reader, const tsi_node *node);
ts_status tsi_read_neighbours(tsi_pack_reader *reader, const tsi_node *node);

/* The rest is in read_values.c. Each call makes its node the reader's place. */

#define tsi_read_fail(reader, node, ...)                                                           \
    ((reader)->place = (node), tsi_fail((reader)->error, TS_ERR_FORMAT, __VA_ARGS__))

ts_status tsi_read_type(tsi_pack_reader *reader, const tsi_node *node, tsi_node_type type);
/* An object with no key twice. Unless NULL, `keys` lists those allowed, with ", " between them;
 * "description" is then allowed too. */
ts_status tsi_read_object(tsi_pack_reader *reader, const tsi_node *node, const char *keys);
ts_status tsi_read_string(tsi_pack_reader *reader, const tsi_node *node, const char **text);
ts_status tsi_read_number(tsi_pack_reader *reader, const tsi_node *node, double *number);
ts_status tsi_read_integer(tsi_pack_reader *reader, const tsi_node *node, int32_t *number);
/* A list of exactly `count` numbers. */
ts_status tsi_read_numbers(tsi_pack_reader *reader, const tsi_node *node, double *numbers,
                           uint32_t count);
/* One of the words in a list such as "a, b, c", by its position. */
ts_status tsi_read_choice(tsi_pack_reader *reader, const tsi_node *node, const char *words,
                          uint32_t *choice);
/* A property's value: a string, or true, false or a whole number spelt as one. */
ts_status tsi_read_value(tsi_pack_reader *reader, const tsi_node *node, const char **text);
/* These give text as the calls of pack.h take it. A NULL condition gives NULL. */
ts_status tsi_read_condition(tsi_pack_reader *reader, const tsi_node *node, const char **text);
ts_status tsi_read_selector(tsi_pack_reader *reader, const tsi_node *node, const char **text);
/* Zeroed room for an item for each child of a list. */
ts_status tsi_read_list(tsi_pack_reader *reader, const tsi_node *node, size_t item_size,
                        void **items);

/* The position of a word in a list such as "a, b, c", or -1. */
int tsi_word_position(const char *words, tsi_slice word);

#endif
