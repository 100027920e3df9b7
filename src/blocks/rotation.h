/* The rotation indices of 7 Days to Die, in that game's axes: +z is north, and a clockwise turn
 * seen from above sends +z to +x. world = M * local, about the centre of the cell. */
#ifndef TSI_BLOCKS_ROTATION_H
#define TSI_BLOCKS_ROTATION_H

#include "trueshape/registry.h"

/* 0 to 23 are a cube's rotations; 24 to 27 are upright at 45, 135, 225 and 315 degrees; 28 to 31
 * occur in files but turn nothing. */
enum { TSI_FIRST_DIAGONAL_ROTATION = 24, TSI_FIRST_IDLE_ROTATION = 28 };

static inline bool tsi_rotation_is_diagonal(uint32_t rotation)
{
    return rotation >= TSI_FIRST_DIAGONAL_ROTATION && rotation < TSI_FIRST_IDLE_ROTATION;
}

/* The game's sets, as masks with a bit for each index. */
enum {
    TSI_ROTATIONS_BASIC_90 = 0x000000f,
    TSI_ROTATIONS_HEADFIRST = 0x00000f0,
    TSI_ROTATIONS_SIDEWAYS = 0x0ffff00,
    TSI_ROTATIONS_BASIC_45 = 0xf000000,
    TSI_ROTATIONS_ADVANCED = TSI_ROTATIONS_HEADFIRST | TSI_ROTATIONS_SIDEWAYS,
    TSI_ROTATIONS_NO_45 = TSI_ROTATIONS_BASIC_90 | TSI_ROTATIONS_ADVANCED,
    TSI_ROTATIONS_ALL = TSI_ROTATIONS_NO_45 | TSI_ROTATIONS_BASIC_45
};

/* The set with this name, such as "Basic90", in any case. */
bool tsi_rotation_set(const char *name, size_t length, uint32_t *mask);

/* The index after the world around the block is turned clockwise from above. */
uint32_t tsi_rotation_turned(uint32_t rotation, uint32_t quarter_turns);

/* The planes through a cell's centre that reflect a cube onto itself. Plane 0 flips x, and the
 * first TSI_UPRIGHT_PLANE_COUNT keep the top on top. */
enum { TSI_UPRIGHT_PLANE_COUNT = 4, TSI_PLANE_COUNT = 9 };

ts_cell tsi_plane_reflect(uint32_t plane, ts_cell offset);
/* The index, in the mirrored world, of the block's image in one of its own planes. A block at 45
 * degrees needs an upright plane. */
uint32_t tsi_rotation_mirrored(uint32_t rotation, ts_mirror mirror, uint32_t plane);

/* Where an offset from the anchor goes. At 45 degrees it is rounded, so two may coincide. */
ts_cell tsi_rotation_apply(uint32_t rotation, ts_cell offset);

/* Which byte of a cell's paint (0 +y, 1 -y, 2 +z, 3 -x, 4 -z, 5 +x of the unturned block) shows on
 * this side in the world. A block at 45 degrees counts as turned back by those 45. */
uint32_t tsi_rotation_paint_slot(uint32_t rotation, ts_face world_face);
/* The slot whose face is the image of this slot's. */
uint32_t tsi_plane_paint_slot(uint32_t plane, uint32_t slot);

/* The local cells of a multi-block of this width, height and depth, anchor included. */
ts_area tsi_multi_block_area(const uint32_t size[3]);
/* Turns local offsets into a footprint: in storage order, distinct and without the anchor.
 * `turned` has room for `count`. Returns how many it wrote. */
size_t tsi_rotation_footprint(uint32_t rotation, const ts_cell *offsets, size_t count,
                              ts_cell *turned);

/* At 45 degrees a box becomes a row of upright boxes that covers it. */
ts_status tsi_rotation_shape(const ts_context *context, ts_shape_pool *pool, const ts_shape *shape,
                             uint32_t rotation, const ts_shape **result, ts_error *error);

#endif
