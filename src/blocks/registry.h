/* The inside of a registry, for the code that fills one.
 *
 * A block is added with tsi_registry_add_block and then described by assigning to the fields of
 * its entry. Whatever an entry points to is immutable, may be shared between blocks, and must be
 * static or come from the registry's arena or pool: to change a table, point to a new one. */
#ifndef TSI_BLOCKS_REGISTRY_H
#define TSI_BLOCKS_REGISTRY_H

#include "base/map.h"
#include "base/warnings.h"
#include "blocks/state_info.h"

enum {
    TSI_PROPERTY_LIMIT = 64,         /* of one block */
    TSI_NAME_LIMIT = 256,            /* bytes in a block's name, with its NUL */
    TSI_BLOCK_STATE_LIMIT = 1 << 16, /* states of one block, rotations included */
    TSI_STATE_LIMIT = 1 << 24,       /* states of one registry */
    TSI_METADATA_COUNT = 16,         /* states of a block before 1.13 */
    TSI_LEGACY_ID_LIMIT = 65535      /* the highest numeric id */
};

#define TSI_NAMESPACE "minecraft:"
/* The name of a numeric id that the game does not have. */
#define TSI_UNKNOWN_ID_FORMAT "unknown:%u"

/* How Bedrock's files store a value. Java's are all strings. */
typedef enum tsi_value_type { TSI_VALUE_STRING, TSI_VALUE_BYTE, TSI_VALUE_INT } tsi_value_type;

typedef struct tsi_property {
    const char *name;
    const char *const *values;
    uint32_t value_count;
    uint32_t type; /* a tsi_value_type */
} tsi_property;

/* One layer of every state of a block. The block's state i has options[choices[i]], or
 * options[0] if `choices` is NULL. */
typedef struct tsi_layer_table {
    const tsi_layer_info *options;
    const uint16_t *choices;
} tsi_layer_table;

typedef struct tsi_footprint {
    const ts_cell *cells; /* besides the anchor */
    uint32_t count;
} tsi_footprint;

typedef struct tsi_block {
    /* Set by tsi_registry_add_block. */
    const char *name;
    const tsi_property *properties; /* sorted by name */
    const uint16_t *value_rows;     /* as in tsi_block_spec */
    uint32_t property_count;
    ts_state first_state, default_state;
    uint32_t state_count;
    uint32_t rotation_count; /* 1 or TS_ROTATION_COUNT; the rotation varies fastest */

    /* Free to assign. A new block is an exact full cube that allows each of its rotations. */
    tsi_layer_table layers[TS_LAYER_COUNT];
    const tsi_footprint *footprints; /* NULL, or one for each of `rotation_count` */
    uint32_t allowed_rotations;      /* bit r for rotation r */
    uint32_t colour;                 /* 0xAARRGGBB; 0 if none was given */
    const char *const *tags;
    uint32_t tag_count;
    int32_t legacy_id; /* the numeric id before 1.13, else -1 */
    bool is_air;
    bool is_from_pack;                        /* so a later pack may give it other properties */
    bool is_unknown;                          /* only its name is known */
    const struct ts_definition *definition;   /* in 7 Days to Die, or NULL */
    const struct tsi_neighbour_rules *rules;  /* for tsi_registry_resolve, or NULL */
    const struct tsi_rule_link *callbacks;    /* for tsi_registry_call_back, or NULL */
    const struct tsi_rule_link *trait_rules;  /* for tsi_packs_traits, or NULL */
    const struct tsi_rule_link *colour_rules; /* for tsi_packs_colour, or NULL */
} tsi_block;

struct ts_registry {
    const ts_context *context;
    tsi_arena arena;
    ts_shape_pool *shapes;
    ts_game game;
    uint32_t table_release;      /* of the tables in use, which may be near `game.release` */
    TSI_ARRAY(tsi_block) blocks; /* in the order of their states; entries move as it grows */
    uint32_t state_count;
    ts_state air;
    tsi_map names;          /* full name to block */
    tsi_map unknown_states; /* the text of a state that lookup.h added, to that state */
    ts_warnings warnings;
    /* Ready-made options for a tsi_layer_table. */
    tsi_layer_info empty_layer, cube_layer, unknown_layer;
    struct tsi_pack_state *pack_state; /* what packs keep between calls, in `arena` */
};

/* A registry with no blocks, not even air. The game's name is copied. */
ts_status tsi_registry_create(const ts_context *context, ts_game game, ts_registry **registry,
                              ts_error *error);

typedef struct tsi_block_spec {
    const char *name; /* copied; gains "minecraft:" if it has no namespace, except in 7dtd */
    const tsi_property *properties; /* sorted by name; kept, not copied */
    uint32_t property_count;
    /* NULL if every combination of values is a state, the last property varying fastest.
     * Otherwise `row_count` rows of one value index for each property; kept, not copied. */
    const uint16_t *value_rows;
    uint32_t row_count;
    uint32_t default_row; /* the default combination, counted without rotations */
    bool turns;           /* each combination has TS_ROTATION_COUNT states */
    bool yields_name;     /* a name that is taken still finds the older block */
} tsi_block_spec;

/* Appends a block and its states. If the name is taken it now finds the new block, and the old
 * one keeps its states. Blocks called air, cave_air and void_air are air with no shape, and the
 * one called air becomes ts_registry_air. On failure nothing has changed. */
ts_status tsi_registry_add_block(ts_registry *registry, const tsi_block_spec *spec, ts_block *block,
                                 ts_error *error);
/* Appends the 16 states of a numeric id, as one property "meta" with the values "0" to "15".
 * With no name it is an unknown block called "unknown:ID". */
ts_status tsi_registry_add_legacy_block(ts_registry *registry, const char *name, uint32_t id,
                                        ts_block *block, ts_error *error);
/* Makes a block an `unknown` full cube. */
void tsi_registry_mark_unknown(ts_registry *registry, ts_block block);

/* A copy in the arena, strings included, sorted by name. NULL if memory ran out. */
tsi_property *tsi_registry_copy_properties(ts_registry *registry, const tsi_property *properties,
                                           uint32_t count);
/* Gives the block's state i infos[i], or every state infos[0] if `count` is 1. They are copied,
 * but not the cases that they point to. */
ts_status tsi_registry_set_layer(ts_registry *registry, ts_block block, ts_layer layer,
                                 const tsi_layer_info *infos, size_t count, ts_error *error);
/* Copies the tag, unless the block has it. */
ts_status tsi_registry_add_tag(ts_registry *registry, ts_block block, const char *tag,
                               ts_error *error);

/* 0 to 31: the `choices` of a block that turns and has no properties. */
extern const uint16_t tsi_choice_by_rotation[TS_ROTATION_COUNT];

/* The pointer lasts until a block is added. */
static inline tsi_block *tsi_registry_block(const ts_registry *registry, ts_block block)
{
    return &registry->blocks.items[block];
}

/* Writes a name as the registry keeps it, and returns its length; 0 if it is empty or too long. */
size_t tsi_registry_full_name(const ts_registry *registry, const char *name, size_t length,
                              char full[TSI_NAME_LIMIT]);
/* The entry of a name that need not end in NUL or have its namespace; NULL if there is none. */
const tsi_block *tsi_registry_find(const ts_registry *registry, const char *name, size_t length);
/* The name without "minecraft:". Other namespaces stay. */
const char *tsi_block_short_name(const tsi_block *block);

/* The entry of a state's block, found by bisection; NULL if the state is out of range. */
const tsi_block *tsi_state_entry(const ts_registry *registry, ts_state state);

/* Below, `index` counts from the block's first state. */

static inline const tsi_layer_info *tsi_block_layer(const tsi_block *block, uint32_t index,
                                                    ts_layer layer)
{
    const tsi_layer_table *table = &block->layers[layer];
    return &table->options[table->choices ? table->choices[index] : 0];
}

/* Writes the index of each property's value. */
void tsi_block_values(const tsi_block *block, uint32_t index, uint16_t values[TSI_PROPERTY_LIMIT]);
/* The reverse, at rotation 0. False if no state has these values. */
bool tsi_block_index(const tsi_block *block, const uint16_t *values, uint32_t *index);
/* These return -1 if there is none. The text need not end in NUL. */
int32_t tsi_block_find_property(const tsi_block *block, const char *key, size_t length);
int32_t tsi_property_find_value(const tsi_property *property, const char *value, size_t length);

/* Whether cells are numeric ids with metadata: Java before 1.13, and Beta. */
static inline bool tsi_game_is_legacy(const ts_game *game)
{
    return game->edition == TS_EDITION_BETA || game->edition == TS_EDITION_BETA_RETROAPI ||
           (game->edition == TS_EDITION_JAVA && game->release < 11300);
}

#endif
