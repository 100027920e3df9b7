/* Blocks, shapes and materials as the game's files declare them, and the inheritance that turns
 * them into definitions. Nothing here knows about XML. */
#ifndef TSI_BLOCKS_DEFINITIONS_DECLARATIONS_H
#define TSI_BLOCKS_DEFINITIONS_DECLARATIONS_H

#include "blocks/definitions/definitions.h"

typedef enum tsi_declared_kind {
    TSI_DECLARED_MATERIAL,
    TSI_DECLARED_SHAPE,
    TSI_DECLARED_BLOCK,
    TSI_DECLARED_KIND_COUNT
} tsi_declared_kind;

typedef struct tsi_declaration {
    const char *name;
    /* Of a block, the shapes of which it is a template; of a shape, its tag. Or NULL. */
    const char *tag;
    int32_t id;       /* -1 for none */
    const char *file; /* for messages; must outlive the declarations */
    uint32_t line;    /* 0 if a modlet added it */

    /* Filled in by tsi_declare_property. */
    size_t first_pair, pair_count;
    const char *parent;   /* from Extends, or NULL */
    const char *left_out; /* comma list of what it does not inherit, or NULL */
} tsi_declaration;

typedef struct tsi_declarations {
    ts_definitions *result; /* owns the strings and the warnings */
    TSI_ARRAY(tsi_declaration) lists[TSI_DECLARED_KIND_COUNT];
    tsi_declared_kind last_kind;
    TSI_ARRAY(tsi_pair) pairs;
    TSI_ARRAY(tsi_key *) keys;
    tsi_map key_names; /* to positions in `keys` */
} tsi_declarations;

/* Call tsi_declarations_end afterwards, on failure too. */
ts_status tsi_declarations_begin(const ts_context *context, tsi_declarations *declarations,
                                 ts_error *error);
void tsi_declarations_end(tsi_declarations *declarations);

/* These copy their strings. A property belongs to what was declared last, and a member of a
 * group is called "Group.name". `parameter` may be NULL. */
ts_status tsi_declare(tsi_declarations *declarations, tsi_declared_kind kind,
                      tsi_declaration declaration, ts_error *error);
ts_status tsi_declare_property(tsi_declarations *declarations, const char *name, const char *value,
                               const char *parameter, ts_error *error);

/* Expands the templates, applies Extends and hands the result over. */
ts_status tsi_declarations_resolve(tsi_declarations *declarations, ts_definitions **definitions,
                                   ts_error *error);

#endif
