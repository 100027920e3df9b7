/* A JSON document in memory, whichever codec parsed it. */
#ifndef TSI_BASE_TREE_H
#define TSI_BASE_TREE_H

#include "base/arena.h"
#include "trueshape/tree.h"

typedef enum tsi_node_type {
    TSI_NODE_NULL,
    TSI_NODE_BOOL,
    TSI_NODE_NUMBER,
    TSI_NODE_STRING,
    TSI_NODE_ARRAY,
    TSI_NODE_OBJECT
} tsi_node_type;

typedef struct tsi_node {
    tsi_node_type type;
    uint32_t count;  /* of children */
    const char *key; /* NULL outside an object */
    struct tsi_node *parent, *next;
    union {
        bool truth;
        double number;
        const char *string;
        struct tsi_node *first;
    };
} tsi_node;

/* Start one as {.arena.context = context}. */
struct ts_tree {
    tsi_arena arena;
    tsi_node *root;
    tsi_node *open, *last; /* while it is built: the open container and its last child */
    uint32_t depth;
};

#define TSI_FOR_CHILDREN(child, node)                                                              \
    for (const tsi_node *child = (node)->count ? (node)->first : NULL; child;                      \
         (child) = (child)->next)

/* Starts `tree` and parses into it; a byte-order mark is skipped. Errors name the file, line and
 * column, and leave nothing to free. */
ts_status tsi_tree_parse(const ts_context *context, const ts_file *file, ts_tree *tree,
                         ts_error *error);
void tsi_tree_free(ts_tree *tree);

/* Adds a node for the caller to fill in, and opens it if it is a container. Nothing is checked,
 * and `key` is kept, not copied. NULL if memory ran out. */
tsi_node *tsi_tree_append(ts_tree *tree, const char *key, tsi_node_type type);

/* NULL if `object` is NULL, is no object or lacks the key. Takes linear time. */
const tsi_node *tsi_node_member(const tsi_node *object, const char *key);
/* With its article, for messages: "a number". */
const char *tsi_node_type_name(tsi_node_type type);

#endif
