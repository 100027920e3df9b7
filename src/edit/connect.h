/* The properties that Java Edition sets from a block's neighbours, from 1.13 on: the arms of
 * fences, panes and walls, a gate's height and a stair's corner. In other games nothing changes;
 * before 1.13 the world works those shapes out itself. */
#ifndef TSI_EDIT_CONNECT_H
#define TSI_EDIT_CONNECT_H

#include "edit/history.h"

/* The state that a block takes when it is placed in this cell. */
ts_state tsi_connected_state(const ts_world *world, ts_cell cell, ts_state state);

/* Updates the blocks around a cell that has changed, and those around each of them that changes.
 * As in the game, only the side towards the change is worked out again. */
ts_status tsi_connect_around(tsi_edit *edit, ts_cell cell, ts_error *error);

#endif
