/* Lists of cells or of sections. */
#ifndef TSI_EDIT_CELL_LIST_H
#define TSI_EDIT_CELL_LIST_H

#include "base/array.h"
#include "base/cells.h"
#include "base/error.h"
#include "trueshape/world.h"

typedef TSI_ARRAY(ts_cell) tsi_cell_list;

/* Puts the cells in storage order, each once. */
void tsi_cells_sort(tsi_cell_list *cells);

/* Replaces the list with the sections that hold a block and meet an area, in storage order. */
ts_status tsi_sections_meeting(const ts_context *context, const ts_world *world, ts_area area,
                               tsi_cell_list *sections, ts_error *error);

#endif
