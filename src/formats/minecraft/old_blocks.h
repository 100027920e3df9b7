/* Blocks from before 1.13 in a game that stores what they left to their neighbours. */
#ifndef TSI_FORMATS_MINECRAFT_OLD_BLOCKS_H
#define TSI_FORMATS_MINECRAFT_OLD_BLOCKS_H

#include "trueshape/world.h"

/* Gives the blocks in an area, which came from numeric ids, the properties that follow from the
 * cells around: joins, stair corners, and what one half of a door or a plant knows of the other.
 * In a world from before 1.13 it does nothing. */
ts_status tsi_join_old_blocks(ts_world *world, ts_area area, ts_error *error);

#endif
