/* The registry: the blocks of one game version, their states and their shapes.
 * base.h has the common rules. pack.h adds and overrides blocks. */
#ifndef TRUESHAPE_REGISTRY_H
#define TRUESHAPE_REGISTRY_H

#include "trueshape/shape.h"

TS_BEGIN_DECLS

/* It must outlive its worlds. Changing it needs those worlds to be idle as well. */
typedef struct ts_registry ts_registry;

/* An index below ts_registry_block_count(). */
typedef uint32_t ts_block;

typedef enum ts_edition {
    TS_EDITION_JAVA = 0, /* from 1.7 */
    TS_EDITION_BETA = 1,
    TS_EDITION_BETA_RETROAPI = 2,
    TS_EDITION_BEDROCK = 3,
    TS_EDITION_7DTD = 4,
    TS_EDITION_CUSTOM = 5 /* air alone, for hosts that bring every block */
} ts_edition;

typedef struct ts_game {
    const char *name; /* as ts_registry_open takes it */
    uint32_t edition; /* a ts_edition */
    uint32_t release; /* 1.21.4 is 12104, 26.1 260100, Beta 1.7.3 703, Bedrock 1.21.60 1021060 */
} ts_game;

/* `game` is "1.21.4", "26.1", "b1.7.3", "b1.7.3-retroapi", "bedrock-1.21.60", "7dtd", "custom",
 * or NULL for the newest Java version. A version with no table takes the nearest that fits. */
TS_API ts_status ts_registry_open(const ts_context *context, const char *game,
                                  ts_registry **registry, ts_error *error);
TS_API void ts_registry_destroy(ts_registry *registry);

/* The games that ts_registry_open knows by name: Java's releases from the oldest, then Beta,
 * Bedrock and the rest. Static storage; NULL past the end. */
TS_API const char *ts_known_game(size_t index);

TS_API const ts_game *ts_registry_game(const ts_registry *registry);
TS_API const ts_warnings *ts_registry_warnings(const ts_registry *registry);
/* The pool that holds the registry's shapes. Shapes given to blocks must come from it. */
TS_API ts_shape_pool *ts_registry_shapes(ts_registry *registry);
/* As ts_face_name, but in the game's own words: in 7 Days to Die +z is north. */
TS_API const char *ts_registry_face_name(const ts_registry *registry, ts_face face);

/* States are the game's own ids; before 1.13, id * 16 + metadata. Added blocks follow them. */
TS_API uint32_t ts_registry_state_count(const ts_registry *registry);
TS_API uint32_t ts_registry_block_count(const ts_registry *registry);
/* The state of a cell that was never set. */
TS_API ts_state ts_registry_air(const ts_registry *registry);

/* The namespace may be left out. */
TS_API bool ts_registry_find_block(const ts_registry *registry, const char *name, ts_block *block);
/* Reads "namespace:name[key=value,...]", where the namespace and any property may be left out,
 * or before 1.13 also "id:meta" or a modern state that an id and metadata can hold. An unknown
 * name, key or value is TS_ERR_NOT_FOUND, and bad syntax is TS_ERR_FORMAT. */
TS_API ts_status ts_registry_find_state(const ts_registry *registry, const char *text,
                                        ts_state *state, ts_error *error);
/* The same for text from another version: renamed blocks and values are followed, and unknown
 * keys and values are ignored. Only an unknown name is TS_ERR_NOT_FOUND. */
TS_API ts_status ts_registry_match_state(const ts_registry *registry, const char *text,
                                         ts_state *state, ts_error *error);

/* The calls below take ids that are in range. For others they return NULL, 0 or false. */

/* With its namespace, in games that have them. */
TS_API const char *ts_block_name(const ts_registry *registry, ts_block block);
TS_API ts_state ts_block_default_state(const ts_registry *registry, ts_block block);
/* A block's states are consecutive. */
TS_API ts_state ts_block_first_state(const ts_registry *registry, ts_block block);
TS_API uint32_t ts_block_state_count(const ts_registry *registry, ts_block block);
/* Properties are sorted by name. */
TS_API uint32_t ts_block_property_count(const ts_registry *registry, ts_block block);
TS_API const char *ts_block_property_name(const ts_registry *registry, ts_block block,
                                          uint32_t property);
TS_API uint32_t ts_block_value_count(const ts_registry *registry, ts_block block,
                                     uint32_t property);
TS_API const char *ts_block_value_name(const ts_registry *registry, ts_block block,
                                       uint32_t property, uint32_t value);
TS_API bool ts_block_has_tag(const ts_registry *registry, ts_block block, const char *tag);
/* A block that a file named and the game does not have. It is a full cube of one state that keeps
 * the file's properties, so several unknown blocks can have the same name. */
TS_API bool ts_block_is_unknown(const ts_registry *registry, ts_block block);

TS_API ts_block ts_state_block(const ts_registry *registry, ts_state state);
/* Air of any kind. */
TS_API bool ts_state_is_air(const ts_registry *registry, ts_state state);
/* Writes the name and every property as snprintf would, and returns the full length. */
TS_API size_t ts_state_text(const ts_registry *registry, ts_state state, char *text,
                            size_t capacity);
/* NULL if the block has no such property. */
TS_API const char *ts_state_value(const ts_registry *registry, ts_state state, const char *key);
/* The same block with one property changed. False if it has no such key or value. */
TS_API bool ts_state_with_value(const ts_registry *registry, ts_state state, const char *key,
                                const char *value, ts_state *result);
/* False from 1.13 on, and in other games. */
TS_API bool ts_state_legacy_id(const ts_registry *registry, ts_state state, uint32_t *id,
                               uint32_t *metadata);

/* The shape with nothing around it and no shift by position. world.h has the shape in place. */
TS_API const ts_shape *ts_state_shape(const ts_registry *registry, ts_state state, ts_layer layer);
TS_API ts_accuracy ts_state_accuracy(const ts_registry *registry, ts_state state, ts_layer layer);
/* 0xAARRGGBB, where an alpha below 255 lets light through. */
TS_API uint32_t ts_state_colour(const ts_registry *registry, ts_state state);

/* Blocks that turn as a whole, as in 7 Days to Die, have a state for each rotation index.
 * Other blocks have rotation 0 alone. */
#define TS_ROTATION_COUNT 32

/* Writes the rows of M, where world = M * local about the centre of the cell. Rotations 0 to 23
 * are those of a cube, 24 to 27 stand upright at 45 degrees, and the rest turn nothing. */
TS_API void ts_rotation_matrix(uint32_t rotation, double matrix[9]);

TS_API uint32_t ts_state_rotation(const ts_registry *registry, ts_state state);
TS_API bool ts_state_with_rotation(const ts_registry *registry, ts_state state, uint32_t rotation,
                                   ts_state *result);
/* Bit r is set if the block may be placed with rotation r. */
TS_API uint32_t ts_block_allowed_rotations(const ts_registry *registry, ts_block block);
/* The cells that a multi-block covers besides its anchor, as offsets from it. */
TS_API const ts_cell *ts_state_footprint(const ts_registry *registry, ts_state state,
                                         size_t *count);

TS_END_DECLS
#endif
