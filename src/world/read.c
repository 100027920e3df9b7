/* The public calls that read a world's blocks. */
#include "world/world.h"

#include <string.h>

ts_state ts_world_get(const ts_world *world, ts_cell cell)
{
    return tsi_world_kind(world, cell)->state;
}

bool tsi_world_is_missing(const ts_world *world, ts_area cells)
{
    if (!world->streamed)
        return false;
    if (world->min_y != world->max_y) {
        cells.min.y = tsi_max_i32(cells.min.y, world->min_y);
        cells.max.y = tsi_min_i32(cells.max.y, world->max_y - 1);
    }
    if (tsi_area_is_empty(cells))
        return false;
    ts_area sections = {tsi_section_of(cells.min), tsi_section_of(cells.max)};
    TSI_FOR_CELLS (section, sections)
        if (!tsi_directory_has(&world->loaded, section))
            return true;
    return false;
}

bool ts_world_is_loaded(const ts_world *world, ts_cell cell)
{
    return !tsi_world_is_missing(world, (ts_area){cell, cell});
}

bool ts_world_get_section(const ts_world *world, ts_cell section, ts_state states[TS_SECTION_CELLS])
{
    const tsi_section *stored = tsi_world_section(world, section);
    for (uint32_t i = 0; i < TS_SECTION_CELLS; i++)
        states[i] = (stored ? tsi_section_kind(stored, i) : world->air)->state;
    return stored && stored->block_count > 0;
}

size_t ts_world_sections(const ts_world *world, ts_cell *sections, size_t capacity)
{
    const tsi_directory *all = &world->sections;
    size_t count = 0;
    for (uint32_t slot = 0; slot < all->capacity && count < capacity; slot++)
        if (all->sections[slot] && all->sections[slot]->block_count > 0)
            sections[count++] = all->keys[slot].position;
    return world->sections_with_blocks;
}

static ts_area bounds_with(ts_area bounds, const tsi_section *section, ts_cell position,
                           ts_state air)
{
    ts_area cells = tsi_section_cells(position);
    if (tsi_area_contains(bounds, cells.min) && tsi_area_contains(bounds, cells.max))
        return bounds;
    for (uint32_t i = 0; i < TS_SECTION_CELLS; i++) {
        ts_cell cell = tsi_cell_at(position, i);
        if (tsi_section_kind(section, i)->state != air && !tsi_area_contains(bounds, cell))
            bounds = tsi_area_union(bounds, (ts_area){cell, cell});
    }
    return bounds;
}

ts_area ts_world_bounds(const ts_world *world)
{
    const tsi_directory *all = &world->sections;
    ts_area bounds = TSI_EMPTY_AREA;
    for (uint32_t slot = 0; slot < all->capacity; slot++)
        if (all->sections[slot])
            bounds = bounds_with(bounds, all->sections[slot], all->keys[slot].position,
                                 world->air->state);
    return bounds;
}

ts_placed_shape ts_world_shape(const ts_world *world, ts_cell cell, ts_layer layer,
                               const ts_entity *entity)
{
    const tsi_kind *kind = tsi_world_kind(world, cell);
    int chosen = layer == TS_LAYER_COLLISION ? TS_LAYER_COLLISION : TS_LAYER_SELECTION;
    const tsi_layer_info *info = &kind->info.layers[chosen];
    ts_placed_shape placed = {.shape = tsi_layer_shape(info, cell.y, entity),
                              .state = kind->state,
                              .accuracy = info->accuracy};
    memcpy(placed.shift, kind->shift[chosen], sizeof placed.shift);
    return placed;
}

size_t ts_world_occupants(const ts_world *world, ts_cell cell, ts_cell *anchors, size_t capacity)
{
    const tsi_kind *kind = tsi_world_kind(world, cell);
    size_t count = 0;
    if (!kind->info.is_air && count++ < capacity)
        anchors[0] = cell;
    for (uint32_t i = 0; i < kind->guest_count; i++)
        if (kind->guests[i].covers && count++ < capacity)
            anchors[count - 1] = tsi_cell_add(cell, kind->guests[i].offset);
    return count;
}
