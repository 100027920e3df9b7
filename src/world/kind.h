/* A kind is everything a query needs to know about a cell. Kinds are interned in their world and
 * never change, so a cell is just a small index of one. */
#ifndef TSI_WORLD_KIND_H
#define TSI_WORLD_KIND_H

#include "base/array.h"
#include "base/map.h"
#include "blocks/state_info.h"
#include "world/lattice.h"

typedef struct tsi_kind tsi_kind;

/* A block stored in another cell that reaches into this one, or covers it. */
typedef struct tsi_guest {
    const tsi_kind *kind; /* the owner's, without guests */
    ts_cell offset;       /* from this cell to the owner's */
    uint16_t layers;      /* bit n is set if a box of layer n reaches in */
    uint16_t covers;      /* 1 if the cell is in the owner's footprint */
} tsi_guest;

struct tsi_kind {
    ts_state state;
    uint8_t marks;      /* bit n: the cell belongs in the section's bitmap n */
    uint8_t contained;  /* bit n: on layer n no box comes in, goes out or asks who is there */
    uint8_t lone_boxes; /* bit n: besides that, the shape on layer n is one box, its hull */
    uint8_t lone_cubes; /* bit n: it is contained, and is the full cube */
    /* By layer: a box around the shifted boxes if they are contained, and else the whole cell. A
     * ray that misses it meets nothing here. */
    const ts_box *hulls[TS_LAYER_COUNT];
    bool is_shifted;
    bool varies; /* with its position or with the cells around it */
    uint32_t guest_count;
    /* By layer. A box stands at (box + shift) + cell. */
    const double (*shift)[3];
    tsi_state_info info;       /* its shapes already follow the neighbours and callbacks */
    tsi_lattice_boxes lattice; /* the collision boxes, for tuned moves */
    const tsi_guest *guests;   /* in the storage order of their owners */
    const tsi_kind *alone;     /* the same kind without guests; may be itself */
    const tsi_guest *visits;   /* this block as a guest, once for each other cell that it is in */
    uint32_t visit_count;
};

/* Bitmaps 0 and 1 are the layers: a cell's bit is set if it may hold part of a box, its own or a
 * guest's. */
enum {
    TSI_BITMAP_CUBES = 2,  /* the cell's only collision box is the full cube, for every entity */
    TSI_BITMAP_TRAITS = 3, /* the block's traits affect a player's tick */
    TSI_BITMAP_COUNT = 4
};

typedef struct tsi_kinds {
    const ts_registry *registry;
    tsi_arena arena;
    tsi_map numbers; /* from what sets a kind apart to its place in `all` */
    TSI_ARRAY(const tsi_kind *) all;
    TSI_ARRAY(const tsi_kind **) pages; /* plain kinds by state; most pages are never needed */
    TSI_ARRAY(tsi_guest) scratch;
    bool any_reads_neighbours, any_has_callback;
} tsi_kinds;

tsi_kinds tsi_kinds_start(const ts_registry *registry);
void tsi_kinds_free(tsi_kinds *kinds);
size_t tsi_kinds_bytes(const tsi_kinds *kinds);

/* These return NULL if memory ran out. */

/* The state with nothing around it and no shift. */
const tsi_kind *tsi_kind_of_state(tsi_kinds *kinds, ts_state state);
/* The plain kind's state with these shapes, shifted as the game does in this column. */
const tsi_kind *tsi_kind_in_place(tsi_kinds *kinds, const tsi_kind *plain,
                                  const ts_shape *const shapes[TS_LAYER_COUNT], ts_cell cell);
/* The block of `alone` with the guests of `host`. */
const tsi_kind *tsi_kind_rehoused(tsi_kinds *kinds, const tsi_kind *alone, const tsi_kind *host);
/* Both first drop any guest that `host` has from the same owner. */
const tsi_kind *tsi_kind_with_guest(tsi_kinds *kinds, const tsi_kind *host, tsi_guest guest);
const tsi_kind *tsi_kind_without_guest(tsi_kinds *kinds, const tsi_kind *host, ts_cell offset);

#endif
