/* Changing what a world's cells hold. The calls that return bool return false if memory ran out. */
#ifndef TSI_WORLD_STORE_H
#define TSI_WORLD_STORE_H

#include "world/world.h"

/* Makes `fresh`, which may be NULL, the section at `position` and hands over the one that was
 * there. On failure nothing changes hands. */
bool tsi_world_swap_section(ts_world *world, ts_cell position, tsi_section *fresh,
                            tsi_section **old);

bool tsi_world_add_guest(ts_world *world, ts_cell cell, tsi_guest guest);
bool tsi_world_remove_guest(ts_world *world, ts_cell cell, ts_cell offset);
/* Makes the block in `cell` a guest of every cell that it visits. */
bool tsi_world_add_visits(ts_world *world, ts_cell cell, const tsi_kind *kind);

/* Replaces the block in a cell, which keeps its guests, and moves the block's own visits. */
bool tsi_world_install(ts_world *world, ts_cell cell, const tsi_kind *alone);
/* Gives the block in a cell the shapes that it has in that place. */
bool tsi_world_settle(ts_world *world, ts_cell cell);
/* Settles the blocks outside `changed` whose shapes may depend on a cell inside it. */
bool tsi_world_settle_around(ts_world *world, ts_area changed);

bool tsi_world_mark_loaded(ts_world *world, ts_cell section);
/* Sets a section to the states of one from another world. */
bool tsi_world_copy_section(ts_world *world, ts_cell position, const tsi_section *source);

#endif
