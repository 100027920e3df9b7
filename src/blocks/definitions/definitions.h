/* The inside of a set of 7 Days to Die definitions. */
#ifndef TSI_BLOCKS_DEFINITIONS_DEFINITIONS_H
#define TSI_BLOCKS_DEFINITIONS_DEFINITIONS_H

#include "base/map.h"
#include "base/warnings.h"
#include "trueshape/definitions.h"

/* The properties that the library itself reads. */
typedef enum tsi_role {
    TSI_ROLE_NONE,
    TSI_ROLE_ALLOW_ALL_ROTATIONS,
    TSI_ROLE_ALLOWED_ROTATIONS,
    TSI_ROLE_CLASS,
    TSI_ROLE_COLLIDABLE,
    TSI_ROLE_COLLIDE,
    TSI_ROLE_CREATIVE_MODE,
    TSI_ROLE_EXTENDS,
    TSI_ROLE_FILTER_TAGS,
    TSI_ROLE_GROUP,
    TSI_ROLE_MAP_COLOUR,
    TSI_ROLE_MATERIAL,
    TSI_ROLE_MIRROR_SIBLING,
    TSI_ROLE_MODEL,
    TSI_ROLE_MULTI_BLOCK_DIM,
    TSI_ROLE_MULTI_BLOCK_LAYER_0,
    TSI_ROLE_ONLY_SIMPLE_ROTATIONS,
    TSI_ROLE_OVERSIZED_BOUNDS,
    TSI_ROLE_PATH,
    TSI_ROLE_SHAPE,
    TSI_ROLE_SHAPE_CATEGORIES,
    TSI_ROLE_TEXTURE,
    TSI_ROLE_WATER_CLIP_PLANE,
    TSI_ROLE_WATER_FLOW,
    TSI_ROLE_COUNT
} tsi_role;

/* A property's name. Each is stored once, so keys compare by address. */
typedef struct tsi_key {
    const char *name;
    tsi_role role;
    uint32_t slot; /* where it last stood in a list that inheritance was putting together */
} tsi_key;

typedef struct tsi_pair {
    tsi_key *key;
    const char *value;
} tsi_pair;

typedef struct tsi_definition {
    ts_definition shown; /* first, so that each can be found from the other */
    const tsi_pair *pairs;
    uint32_t pair_count;
    bool stops_anything;
} tsi_definition;

struct ts_definitions {
    const ts_context *context;
    tsi_arena arena;
    TSI_ARRAY(tsi_definition *) items;
    tsi_map names, ids; /* to positions in `items` */
    ts_warnings warnings;
};

/* No side of a multi-block, nor its volume, is larger. The game's reach 47 and about 2,000. */
enum { TSI_MULTI_BLOCK_SIDE_LIMIT = 127, TSI_MULTI_BLOCK_CELL_LIMIT = 65536 };

static inline const tsi_definition *tsi_definition_of(const ts_definition *definition)
{
    return (const tsi_definition *)definition;
}

/* Each value is NULL if the definition lacks the property. */
void tsi_definition_roles(const tsi_definition *definition, const char *values[TSI_ROLE_COUNT]);
tsi_role tsi_role_of(const char *name);

/* Fills in the fields that follow from the properties. `soft_materials` holds the ids of those
 * that are not collidable. A value that makes no sense is ignored, and its name put in `faulty`. */
ts_status tsi_definition_derive(ts_definitions *definitions, tsi_definition *definition,
                                const tsi_map *soft_materials, const char **faulty,
                                ts_error *error);

/* The sides that WaterFlow leaves open, a bit for each paint slot. NULL leaves none. */
uint8_t tsi_open_faces(const char *water_flow);

/* 0xAARRGGBB from the words in a block's name and material, which may be "". */
uint32_t tsi_guess_colour(const char *name, const char *material);

/* The game's terrain is called terrStone, terrainFiller and so on. */
bool tsi_is_terrain_name(const char *name);
/* Gives a block that has no definition what its name alone suggests. */
ts_status tsi_guess_undefined_block(ts_registry *registry, ts_block block, ts_error *error);

#endif
