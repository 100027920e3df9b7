/* What a definition says about a block's shape. The game's meshes are not public, so this is one
 * box at best. */
#ifndef TSI_BLOCKS_DEFINITIONS_ESTIMATE_H
#define TSI_BLOCKS_DEFINITIONS_ESTIMATE_H

#include "blocks/definitions/definitions.h"

typedef struct tsi_estimate {
    ts_box box; /* at rotation 0; all zero for none */
    bool turns; /* with the block's rotation */
    bool is_exact;
    bool is_measured; /* from more than the cells that the block covers */
} tsi_estimate;

/* `values` come from tsi_definition_roles, and `cells` is the area of the footprint. */
tsi_estimate tsi_estimate_box(const tsi_definition *definition, const char *const *values,
                              ts_area cells);

/* Reads WaterClipPlane, ax + by + cz + d = 0, which runs through the middle of the solid. The
 * value may be NULL. */
bool tsi_clip_plane(const char *value, double plane[4]);

/* Whether the class of shape stands for a model that is not made of building blocks. */
bool tsi_is_prop(const ts_definition *definition);

/* The smallest area around these offsets and the anchor. */
ts_area tsi_cells_around(const ts_cell *offsets, size_t count);

#endif
