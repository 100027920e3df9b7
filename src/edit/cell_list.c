#include "edit/cell_list.h"

#include "world/section.h"

#include <stdlib.h>

static int compare_cells(const void *first, const void *second)
{
    ts_cell a = *(const ts_cell *)first, b = *(const ts_cell *)second;
    return tsi_cell_before(b, a) - tsi_cell_before(a, b);
}

void tsi_cells_sort(tsi_cell_list *cells)
{
    if (cells->count < 2)
        return;
    qsort(cells->items, cells->count, sizeof *cells->items, compare_cells);
    size_t kept = 1;
    for (size_t i = 1; i < cells->count; i++)
        if (!tsi_cell_equal(cells->items[i], cells->items[kept - 1]))
            cells->items[kept++] = cells->items[i];
    cells->count = kept;
}

ts_status tsi_sections_meeting(const ts_context *context, const ts_world *world, ts_area area,
                               tsi_cell_list *sections, ts_error *error)
{
    size_t count = ts_world_sections(world, NULL, 0);
    sections->count = 0;
    if (!TSI_RESERVE(context, sections, count))
        return tsi_fail_memory(error);
    ts_world_sections(world, sections->items, count);
    ts_area wanted = {tsi_section_of(area.min), tsi_section_of(area.max)};
    for (size_t i = 0; i < count; i++)
        if (tsi_area_contains(wanted, sections->items[i]))
            sections->items[sections->count++] = sections->items[i];
    tsi_cells_sort(sections);
    return TS_OK;
}
