#include "world/store.h"

static void count_in(ts_world *world, const tsi_section *section)
{
    world->section_bytes += tsi_section_bytes(section);
    world->sections_with_blocks += section->block_count > 0;
}

static void count_out(ts_world *world, const tsi_section *section)
{
    world->section_bytes -= tsi_section_bytes(section);
    world->sections_with_blocks -= section->block_count > 0;
}

/* Rays stop at the extent, so a world that has moved on should not keep its old one for long. */
static void tighten_extent(ts_world *world)
{
    const tsi_directory *all = &world->sections;
    world->removals = 0;
    world->extent = TSI_EMPTY_AREA;
    for (uint32_t slot = 0; slot < all->capacity; slot++)
        if (all->sections[slot])
            world->extent = tsi_area_union(
                world->extent, tsi_section_extent(all->sections[slot], all->keys[slot].position));
}

/* The bounds shrink when the directory is rebuilt. */
static void keep_extent_in_bounds(ts_world *world)
{
    const ts_area bounds = world->sections.bounds;
    world->extent = tsi_area_intersection(
        world->extent, (ts_area){tsi_cell_at(bounds.min, 0), tsi_section_cells(bounds.max).max});
}

bool tsi_world_swap_section(ts_world *world, ts_cell position, tsi_section *fresh,
                            tsi_section **old)
{
    *old = tsi_directory_find(&world->sections, position);
    if (fresh) {
        if (!tsi_directory_put(world->context, &world->sections, position, fresh))
            return false;
        count_in(world, fresh);
        world->extent = tsi_area_union(world->extent, tsi_section_extent(fresh, position));
    } else if (*old) {
        tsi_directory_remove(world->context, &world->sections, position);
        if (++world->removals > world->sections.count)
            tighten_extent(world);
    }
    keep_extent_in_bounds(world);
    if (*old)
        count_out(world, *old);
    return true;
}

static tsi_section *section_to_write(ts_world *world, ts_cell position)
{
    tsi_section *section = tsi_directory_find(&world->sections, position);
    if (section)
        return section;
    tsi_section *fresh = tsi_section_create(world->context, &world->air, 1, NULL, world->air);
    if (fresh && tsi_world_swap_section(world, position, fresh, &section))
        return fresh;
    tsi_section_destroy(world->context, fresh);
    return NULL;
}

/* `kind` is NULL if there was no memory to make it. */
static bool put(ts_world *world, ts_cell cell, const tsi_kind *kind)
{
    tsi_section *section = kind ? section_to_write(world, tsi_section_of(cell)) : NULL;
    if (!section)
        return false;
    count_out(world, section);
    bool stored = tsi_section_put(world->context, section, tsi_index_of(cell), kind, world->air);
    count_in(world, section);
    if (section->used_count == 0) {
        tsi_world_swap_section(world, tsi_section_of(cell), NULL, &section);
        tsi_section_destroy(world->context, section);
    } else if (kind->marks && !tsi_area_contains(world->extent, cell)) {
        world->extent = tsi_area_union(world->extent, (ts_area){cell, cell});
    }
    return stored;
}

bool tsi_world_add_guest(ts_world *world, ts_cell cell, tsi_guest guest)
{
    return put(world, cell, tsi_kind_with_guest(&world->kinds, tsi_world_kind(world, cell), guest));
}

bool tsi_world_remove_guest(ts_world *world, ts_cell cell, ts_cell offset)
{
    const tsi_kind *host = tsi_world_kind(world, cell);
    return host->guest_count == 0 ||
           put(world, cell, tsi_kind_without_guest(&world->kinds, host, offset));
}

bool tsi_world_add_visits(ts_world *world, ts_cell cell, const tsi_kind *kind)
{
    for (uint32_t i = 0; i < kind->visit_count; i++) {
        tsi_guest visit = kind->visits[i];
        if (!tsi_world_add_guest(world, tsi_cell_subtract(cell, visit.offset), visit))
            return false;
    }
    return true;
}

bool tsi_world_install(ts_world *world, ts_cell cell, const tsi_kind *alone)
{
    const tsi_kind *old = tsi_world_kind(world, cell);
    if (old->alone == alone)
        return true;
    if (!put(world, cell, tsi_kind_rehoused(&world->kinds, alone, old)))
        return false;
    for (uint32_t i = 0; i < old->visit_count; i++) {
        ts_cell offset = old->visits[i].offset;
        if (!tsi_world_remove_guest(world, tsi_cell_subtract(cell, offset), offset))
            return false;
    }
    return tsi_world_add_visits(world, cell, alone);
}

bool tsi_world_settle(ts_world *world, ts_cell cell)
{
    const tsi_kind *current = tsi_world_kind(world, cell);
    if (!current->varies)
        return true;
    const tsi_kind *plain = tsi_kind_of_state(&world->kinds, current->state);
    if (!plain)
        return false;
    const ts_shape *shapes[TS_LAYER_COUNT] = {plain->info.layers[0].shape,
                                              plain->info.layers[1].shape};
    if (plain->info.reads_neighbours)
        tsi_registry_resolve(world->registry, plain->state, &(tsi_site){ts_world_get, world, cell},
                             shapes);
    if (plain->info.has_callback)
        tsi_registry_call_back(world->registry, plain->state, world, cell, shapes);
    const tsi_kind *placed = tsi_kind_in_place(&world->kinds, plain, shapes, cell);
    return placed && tsi_world_install(world, cell, placed);
}

/* A block may ask what its neighbour has become, as a fence asks whether a stair is a corner. */
static bool settle_onlookers(ts_world *world, ts_cell cell, ts_area changed)
{
    for (ts_face face = TS_FACE_DOWN; face < TS_FACE_COUNT; face++) {
        ts_cell beside = ts_cell_beside(cell, face);
        if (!tsi_area_contains(changed, beside) &&
            tsi_world_kind(world, beside)->info.reads_neighbours &&
            !tsi_world_settle(world, beside))
            return false;
    }
    return true;
}

static bool settle_area(ts_world *world, ts_area area, ts_area changed)
{
    TSI_FOR_CELLS (cell, area) {
        const tsi_state_info *info = &tsi_world_kind(world, cell)->info;
        if ((info->reads_neighbours || info->has_callback) && !tsi_world_settle(world, cell))
            return false;
        if (info->reads_neighbours && !settle_onlookers(world, cell, changed))
            return false;
    }
    return true;
}

/* The range just below, along or just above `low` to `high`. */
static void range_beside(int32_t side, int32_t *low, int32_t *high)
{
    if (side < 0)
        *high = --*low;
    else if (side > 0)
        *low = ++*high;
}

bool tsi_world_settle_around(ts_world *world, ts_area changed)
{
    if (!world->kinds.any_reads_neighbours && !world->kinds.any_has_callback)
        return true;
    const ts_area sides = {{-1, -1, -1}, {1, 1, 1}};
    TSI_FOR_CELLS (side, sides) {
        int axes = (side.x != 0) + (side.y != 0) + (side.z != 0);
        if (axes == 0 || (axes > 1 && !world->kinds.any_has_callback))
            continue;
        ts_area beside = changed;
        range_beside(side.x, &beside.min.x, &beside.max.x);
        range_beside(side.y, &beside.min.y, &beside.max.y);
        range_beside(side.z, &beside.min.z, &beside.max.z);
        /* What changed is a cell or a whole section, so each side lies in one section. */
        if (tsi_world_section(world, tsi_section_of(beside.min)) &&
            !settle_area(world, beside, changed))
            return false;
    }
    return true;
}

bool tsi_world_mark_loaded(ts_world *world, ts_cell section)
{
    return !world->streamed || tsi_directory_put(world->context, &world->loaded, section, NULL);
}
