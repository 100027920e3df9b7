#include "world/visits.h"

#include "base/cells.h"

enum { COVERED = 1 << TS_LAYER_COUNT };

/* A box that only touches a cell is not in it. */
static ts_area cells_of(const ts_box *box, const double shift[3])
{
    return (ts_area){{tsi_floor(box->min[0] + shift[0]), tsi_floor(box->min[1] + shift[1]),
                      tsi_floor(box->min[2] + shift[2])},
                     {tsi_ceil(box->max[0] + shift[0]) - 1, tsi_ceil(box->max[1] + shift[1]) - 1,
                      tsi_ceil(box->max[2] + shift[2]) - 1}};
}

static ts_area extent_of(const tsi_kind *kind)
{
    ts_area extent = {{0, 0, 0}, {0, 0, 0}};
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
        const ts_shape *shape = kind->info.layers[layer].shape;
        if (shape->box_count > 0 && (shape->leaves_cell || kind->is_shifted))
            extent = tsi_area_union(extent, cells_of(&shape->bounds, kind->shift[layer]));
    }
    for (uint32_t i = 0; i < kind->info.footprint_count; i++) {
        ts_cell cell = kind->info.footprint[i];
        extent = tsi_area_union(extent, (ts_area){cell, cell});
    }
    return extent;
}

static size_t place_in(ts_area extent, ts_cell cell)
{
    ts_cell last = tsi_cell_subtract(extent.max, extent.min);
    ts_cell at = tsi_cell_subtract(cell, extent.min);
    return ((size_t)at.y * ((size_t)last.z + 1) + (size_t)at.z) * ((size_t)last.x + 1) +
           (size_t)at.x;
}

static void flag_cells(const tsi_kind *kind, ts_area extent, uint8_t *flags)
{
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
        const ts_shape *shape = kind->info.layers[layer].shape;
        for (uint32_t i = 0; i < shape->box_count; i++) {
            ts_area cells = cells_of(&shape->boxes[i], kind->shift[layer]);
            TSI_FOR_CELLS (cell, cells)
                flags[place_in(extent, cell)] |= (uint8_t)(1 << layer);
        }
    }
    for (uint32_t i = 0; i < kind->info.footprint_count; i++)
        flags[place_in(extent, kind->info.footprint[i])] |= COVERED;
    flags[place_in(extent, (ts_cell){0, 0, 0})] = 0;
}

bool tsi_find_visits(tsi_arena *arena, tsi_kind *kind)
{
    ts_area extent = extent_of(kind);
    uint64_t volume = tsi_area_cells(extent);
    kind->visits = NULL;
    kind->visit_count = 0;
    if (volume == 1)
        return true;
    uint8_t *flags = volume <= UINT32_MAX ? tsi_alloc_zeroed(arena->context, volume, 1) : NULL;
    if (!flags)
        return false;
    flag_cells(kind, extent, flags);

    size_t count = 0;
    for (size_t i = 0; i < volume; i++)
        count += flags[i] != 0;
    tsi_guest *visits = tsi_arena_alloc(arena, count, sizeof *visits);
    TSI_FOR_CELLS (cell, extent) {
        uint8_t flag = flags[place_in(extent, cell)];
        if (visits && flag)
            visits[kind->visit_count++] = (tsi_guest){
                kind, {-cell.x, -cell.y, -cell.z}, flag & (COVERED - 1), flag >= COVERED};
    }
    kind->visits = visits;
    tsi_free(arena->context, flags);
    return visits != NULL;
}
