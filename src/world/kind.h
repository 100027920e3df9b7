/* A kind is everything a query needs to know about a cell. Kinds are interned in their world and
 * never change, so a cell is just a small index of one. */
#ifndef TSI_WORLD_KIND_H
#define TSI_WORLD_KIND_H

#include "blocks/state_info.h"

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
    uint32_t guest_count;
    const tsi_guest *guests; /* in the storage order of their owners */
    const tsi_kind *alone;   /* the same kind without guests; may be itself */
    /* Shapes here already follow the neighbours and callbacks. A box stands at
     * (box + shift) + cell. */
    tsi_state_info info;
    double shift[TS_LAYER_COUNT][3];
    bool reaches_out; /* it is a guest in some other cell */
    bool is_shifted;
    uint8_t marks; /* bit n: the cell belongs in the section's bitmap n */
};

#endif
