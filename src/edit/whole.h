/* Blocks that take more than one cell. A multi-block is stored in its anchor and covers the rest.
 * Minecraft's doors, beds and tall plants store a half in each of two cells. */
#ifndef TSI_EDIT_WHOLE_H
#define TSI_EDIT_WHOLE_H

#include "edit/history.h"

typedef struct tsi_half {
    ts_cell cell;
    ts_state state;
} tsi_half;

/* The other half that belongs with this state; false if it has none. */
bool tsi_other_half(const ts_registry *registry, ts_cell cell, ts_state state, tsi_half *other);
/* The same for the block in a cell, and only if that half is there. */
bool tsi_other_half_in(const ts_world *world, ts_cell cell, tsi_half *other);

/* Replaces `anchors` with those of the blocks that occupy a cell. */
ts_status tsi_list_occupants(const ts_build *build, ts_cell cell, tsi_cell_list *anchors,
                             ts_error *error);

#endif
