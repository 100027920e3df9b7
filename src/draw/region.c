#include "draw/region.h"

#include "world/world.h"

#include <stdlib.h>

ts_area tsi_drawn_area(const ts_area *area, const int32_t *cut_y)
{
    ts_area drawn = tsi_area_grown((ts_area){{0, 0, 0}, {0, 0, 0}}, TS_COORDINATE_LIMIT);
    if (cut_y)
        drawn.max.y = tsi_min_i32(drawn.max.y, *cut_y);
    drawn = area ? tsi_area_intersection(drawn, *area) : drawn;
    return tsi_area_is_empty(drawn) ? TSI_EMPTY_AREA : drawn;
}

static int compare_sections(const void *first, const void *second)
{
    ts_cell a = *(const ts_cell *)first, b = *(const ts_cell *)second;
    return tsi_cell_before(b, a) - tsi_cell_before(a, b);
}

ts_status tsi_list_sections(const ts_world *world, ts_area area, tsi_section_list *list,
                            ts_error *error)
{
    size_t count = ts_world_sections(world, NULL, 0);
    list->count = 0;
    if (count == 0)
        return TS_OK;
    if (!TSI_RESERVE(world->context, list, count))
        return tsi_fail_memory(error);
    ts_world_sections(world, list->items, count);
    for (size_t i = 0; i < count; i++) {
        if (!tsi_area_is_empty(tsi_area_intersection(area, tsi_section_area(list->items[i]))))
            list->items[list->count++] = list->items[i];
    }
    qsort(list->items, list->count, sizeof *list->items, compare_sections);
    return TS_OK;
}
