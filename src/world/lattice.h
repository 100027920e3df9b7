/* The collision boxes in a cell as small integers, so that one instruction compares all six faces
 * of a box with those of a body.
 *
 * The unit is 1/64 of a block. Each axis has two sides: side 0 looks up the axis from the cell's
 * low face, and side 1 looks down it from the high face. A box has a byte for each side, its lane,
 * which holds how many units of the cell lie beyond the first that the box is in. The seventh byte
 * is its mark. */
#ifndef TSI_WORLD_LATTICE_H
#define TSI_WORLD_LATTICE_H

#include "base/arena.h"

enum {
    TSI_LATTICE_BITS = 6,
    TSI_LATTICE_UNITS = 1 << TSI_LATTICE_BITS,
    TSI_LANE_BITS = 8,
    TSI_MARK_SHIFT = 6 * TSI_LANE_BITS,
    TSI_LATTICE_GROUP = 4 /* boxes come in groups, padded with 0, which are tested at once */
};

#define TSI_EVERY_LANE UINT64_C(0x010101010101)
#define TSI_LATTICE_EXACT (UINT64_C(1) << TSI_MARK_SHIFT)
/* Marks a box that only bounds the true one, which lies off the lattice or depends on the body. */
#define TSI_LATTICE_ROUGH (UINT64_C(2) << TSI_MARK_SHIFT)

static inline int tsi_lane_shift(int axis, int side)
{
    return (axis * 2 + side) * TSI_LANE_BITS;
}

typedef struct tsi_lattice_boxes {
    uint64_t first[TSI_LATTICE_GROUP];
    const uint64_t *more; /* NULL, or more groups and then a 0 */
    bool is_simple;       /* the first group is all, and is exact */
    bool is_own;          /* none is a guest's */
    /* By axis and side: bit n is set if a shape's grid has a plane n units into the cell. */
    uint64_t planes[3][2];
    uint32_t shape_count;
} tsi_lattice_boxes;

struct tsi_kind;

/* Sets the lattice boxes of a kind that has its shapes, shifts and guests. False if memory ran
 * out. */
bool tsi_find_lattice_boxes(tsi_arena *arena, struct tsi_kind *kind);

#endif
