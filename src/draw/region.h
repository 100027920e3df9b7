/* Which part of a world is drawn. */
#ifndef TSI_DRAW_REGION_H
#define TSI_DRAW_REGION_H

#include "base/array.h"
#include "base/cells.h"
#include "base/error.h"
#include "trueshape/world.h"

typedef TSI_ARRAY(ts_cell) tsi_section_list;

/* The cells that the `area` and `cut_y` options leave; either may be NULL. */
ts_area tsi_drawn_area(const ts_area *area, const int32_t *cut_y);

static inline ts_area tsi_section_area(ts_cell section)
{
    ts_cell low = {section.x * TS_SECTION_SIDE, section.y * TS_SECTION_SIDE,
                   section.z * TS_SECTION_SIDE};
    const int32_t last = TS_SECTION_SIDE - 1;
    return (ts_area){low, {low.x + last, low.y + last, low.z + last}};
}

static inline ts_area tsi_area_grown(ts_area area, int32_t by)
{
    ts_cell step = {by, by, by};
    return (ts_area){tsi_cell_subtract(area.min, step), tsi_cell_add(area.max, step)};
}

/* Replaces the list with the sections that hold a block and meet the area, in storage order. */
ts_status tsi_list_sections(const ts_world *world, ts_area area, tsi_section_list *list,
                            ts_error *error);

#endif
