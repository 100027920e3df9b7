/* The mesher, which turns one section at a time into the faces that can be seen. */
#ifndef TSI_DRAW_MESHER_H
#define TSI_DRAW_MESHER_H

#include "draw/look.h"
#include "draw/quads.h"
#include "world/world.h"

/* What the mesher needs to know about a kind of cell. */
typedef struct tsi_surface {
    const tsi_kind *kind;
    tsi_look look;
    ts_block block;
    uint8_t flags; /* tsi_surface_flag bits */
} tsi_surface;

typedef enum tsi_surface_flag {
    TSI_SURFACE_BOXES = 1,  /* it has a shape of its own */
    TSI_SURFACE_WALL = 2,   /* a full cube that hides whatever touches it */
    TSI_SURFACE_GUESTS = 4, /* another block's boxes reach in */
    TSI_SURFACE_FLUID = 8   /* it is a fluid or stands in one, and fluids are wanted */
} tsi_surface_flag;

enum {
    TSI_PADDED_SIDE = TS_SECTION_SIDE + 2,
    TSI_PADDED_CELLS = TSI_PADDED_SIDE * TSI_PADDED_SIDE * TSI_PADDED_SIDE,
    TSI_SURFACE_CACHE = 2048
};

typedef TSI_ARRAY(ts_box) tsi_boxes;

typedef struct tsi_mesher {
    const ts_world *world;
    const ts_build *painted; /* NULL if there is no paint */
    ts_layer layer;
    ts_area area;
    bool fluids, solid;
    bool by_block; /* quads carry their block's first state, so that all its states merge */
    ts_state water;
    tsi_look water_look;
    ts_cell origin; /* of the quads */
    tsi_quads quads;
    bool failed; /* memory ran out */

    ts_cell corner;   /* of the section in hand */
    tsi_boxes pieces; /* what is left of the face in hand */
    /* The section in hand and one cell all round it. */
    const tsi_kind *kinds[TSI_PADDED_CELLS];
    uint8_t flags[TSI_PADDED_CELLS];
    tsi_surface cache[TSI_SURFACE_CACHE];
} tsi_mesher;

/* `build` may be NULL. `options` has been through TSI_READ_OPTIONS. */
ts_status tsi_mesher_create(const ts_world *world, const ts_build *build,
                            const ts_mesh_options *options, tsi_mesher **mesher, ts_error *error);
void tsi_mesher_destroy(tsi_mesher *mesher);

/* Appends the merged faces of the blocks stored in a section to mesher->quads. */
ts_status tsi_mesh_section(tsi_mesher *mesher, ts_cell section, ts_error *error);

/* Call it when the world has changed, since its kinds may have been freed. */
void tsi_mesher_forget(tsi_mesher *mesher);
tsi_surface tsi_mesher_surface(tsi_mesher *mesher, const tsi_kind *kind);

/* Cells in the calls below count from mesher->corner. Cells outside the area are air. */
const tsi_kind *tsi_mesher_kind(const tsi_mesher *mesher, ts_cell cell);
/* Leaves in mesher->pieces the parts of one face of one box that no other box hides. */
void tsi_find_exposed(tsi_mesher *mesher, const tsi_surface *owner, ts_cell cell, uint32_t box,
                      ts_face face);

#endif
