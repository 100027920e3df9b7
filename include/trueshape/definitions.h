/* The block definitions of 7 Days to Die: blocks.xml, shapes.xml and materials.xml, after
 * modlets, inheritance and shape variants. base.h has the common rules. game_folder.h loads
 * them by path. */
#ifndef TRUESHAPE_DEFINITIONS_H
#define TRUESHAPE_DEFINITIONS_H

#include "trueshape/registry.h"

TS_BEGIN_DECLS

/* Immutable. */
typedef struct ts_definitions ts_definitions;

/* More than this is TS_ERR_LIMIT. The game of 2025 has about 24,000. */
#define TS_DEFINITION_LIMIT 500000

/* The library makes these, and may append fields. A string is "" if its property is absent. */
typedef struct ts_definition {
    const char *name;
    const char *shape; /* the class of shape, such as "New", "ModelEntity" or "Terrain" */
    const char *model;
    const char *material;
    const char *texture;        /* one id, or a comma list with one for each face */
    const char *categories;     /* comma list from Group, FilterTags and ShapeCategories */
    const char *variant_shape;  /* of a variant, its name in shapes.xml, such as "cube" */
    int32_t id;                 /* in games up to Alpha 16; otherwise -1 */
    uint32_t colour;            /* 0xAARRGGBB: the map colour, else a guess from the names */
    uint32_t map_colour;        /* 0xFFRRGGBB, or 0 if it has none */
    uint32_t allowed_rotations; /* bit r is set if it may be placed with rotation r */
    uint32_t multi_block[3];    /* width, height and depth in cells; 1, 1, 1 for most blocks */
    bool is_variant;            /* made from a template and a shape */
    bool is_terrain;
    bool stops_movement;
} ts_definition;

/* Files are told apart by the last part of their names: blocks.xml, shapes.xml or materials.xml,
 * in any case. Others are passed over. */
typedef struct ts_definitions_options {
    uint32_t size;
    const ts_file *config; /* the game's own; only blocks.xml is needed */
    size_t config_count;
    const ts_file *patches; /* from each modlet's Config folder, in the order they apply */
    size_t patch_count;
    ts_progress_fn *progress;
    void *progress_user;
} ts_definitions_options;

/* Needs an XML codec. Malformed XML and a circular Extends are TS_ERR_FORMAT. An XPath that
 * matches nothing, an unknown operation and a missing parent are warnings. */
TS_API ts_status ts_definitions_read(const ts_context *context,
                                     const ts_definitions_options *options,
                                     ts_definitions **definitions, ts_error *error);
TS_API void ts_definitions_destroy(ts_definitions *definitions);
TS_API const ts_warnings *ts_definitions_warnings(const ts_definitions *definitions);

/* Plain blocks, shape variants and one VariantHelper for each template, in file order. */
TS_API size_t ts_definitions_count(const ts_definitions *definitions);
/* These return NULL if there is none. Names are case-sensitive. */
TS_API const ts_definition *ts_definitions_item(const ts_definitions *definitions, size_t index);
TS_API const ts_definition *ts_definitions_find(const ts_definitions *definitions,
                                                const char *name);
TS_API const ts_definition *ts_definitions_find_id(const ts_definitions *definitions, int32_t id);

/* Finds the definitions that have every blank-separated word of `words` somewhere in their name,
 * shape, model, material or categories, and that have `category` among their categories. Case is
 * ignored, and either may be NULL. Writes up to `capacity` indices and returns how many match. */
TS_API size_t ts_definitions_search(const ts_definitions *definitions, const char *words,
                                    const char *category, uint32_t *indices, size_t capacity);

/* Any property after inheritance, or NULL. A member of a group is called "Group.name". */
TS_API const char *ts_definition_property(const ts_definition *definition, const char *name);
TS_API size_t ts_definition_property_count(const ts_definition *definition);
/* NULL past the end. */
TS_API const char *ts_definition_property_name(const ts_definition *definition, size_t index);
TS_API const char *ts_definition_property_value(const ts_definition *definition, size_t index);

/* Opens a "7dtd" registry with a block for each definition: its footprint, allowed rotations,
 * colour and estimated boxes. The packs apply after the embedded one. The definitions must
 * outlive the registry. */
TS_API ts_status ts_definitions_open_registry(const ts_definitions *definitions,
                                              const ts_file *packs, size_t pack_count,
                                              ts_registry **registry, ts_error *error);

TS_END_DECLS
#endif
