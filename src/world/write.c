/* The public calls that change a world's blocks. */
#include "base/error.h"
#include "world/store.h"

#include <inttypes.h>
#include <string.h>

enum {
    SMALL_PALETTE = 64,
    FEW_CELLS = 256,        /* fewer are set one by one, and more by replacing their section */
    FILLS_IN_CELL_LIMIT = 4 /* so that the largest fill takes a second or two by default */
};

static ts_status check_cell(ts_cell cell, ts_error *error)
{
    if (tsi_cell_in_range(cell))
        return TS_OK;
    return tsi_fail(error, TS_ERR_LIMIT,
                    "cell %" PRId32 ", %" PRId32 ", %" PRId32 " is more than %d from the origin",
                    cell.x, cell.y, cell.z, TS_COORDINATE_LIMIT);
}

static ts_status check_section(ts_cell section, ts_error *error)
{
    const int32_t limit = TS_COORDINATE_LIMIT / TS_SECTION_SIDE;
    if (tsi_area_contains((ts_area){{-limit, -limit, -limit}, {limit, limit, limit}}, section))
        return TS_OK;
    return tsi_fail(error, TS_ERR_LIMIT,
                    "section %" PRId32 ", %" PRId32 ", %" PRId32 " is more than %" PRId32
                    " from the origin",
                    section.x, section.y, section.z, limit);
}

static ts_status find_kind(ts_world *world, ts_state state, const tsi_kind **kind, ts_error *error)
{
    uint32_t states = ts_registry_state_count(world->registry);
    if (state >= states)
        return tsi_fail(error, TS_ERR_NOT_FOUND, "%s has no state %" PRIu32 ": it has %" PRIu32,
                        world->game->name, state, states);
    *kind = tsi_kind_of_state(&world->kinds, state);
    return *kind ? TS_OK : tsi_fail_memory(error);
}

static bool set_cell(ts_world *world, ts_cell cell, const tsi_kind *kind)
{
    return tsi_world_mark_loaded(world, tsi_section_of(cell)) &&
           tsi_world_install(world, cell, kind) &&
           (!kind->varies || tsi_world_settle(world, cell)) &&
           tsi_world_settle_around(world, (ts_area){cell, cell});
}

ts_status ts_world_set(ts_world *world, ts_cell cell, ts_state state, ts_error *error)
{
    const tsi_kind *kind;
    TSI_TRY(check_cell(cell, error));
    TSI_TRY(find_kind(world, state, &kind, error));
    return set_cell(world, cell, kind) ? TS_OK : tsi_fail_memory(error);
}

static bool has_ties(const tsi_kind *kind)
{
    return kind->guest_count > 0 || kind->visit_count > 0;
}

static bool needs_placing(const tsi_kind *kind)
{
    return kind->visit_count > 0 || kind->varies;
}

/* Guests from other sections stay, and the old blocks' visits to other sections end. */
static bool hand_over_ties(ts_world *world, ts_cell position, const tsi_section *old)
{
    uint16_t indices[TS_SECTION_CELLS];
    uint32_t count = tsi_section_select(old, has_ties, indices);
    ts_area inside = tsi_section_cells(position);
    for (uint32_t i = 0; i < count; i++) {
        ts_cell cell = tsi_cell_at(position, indices[i]);
        const tsi_kind *kind = tsi_section_kind(old, indices[i]);
        for (uint32_t j = 0; j < kind->guest_count; j++)
            if (!tsi_area_contains(inside, tsi_cell_add(cell, kind->guests[j].offset)) &&
                !tsi_world_add_guest(world, cell, kind->guests[j]))
                return false;
        for (uint32_t j = 0; j < kind->visit_count; j++) {
            ts_cell visited = tsi_cell_subtract(cell, kind->visits[j].offset);
            if (!tsi_area_contains(inside, visited) &&
                !tsi_world_remove_guest(world, visited, kind->visits[j].offset))
                return false;
        }
    }
    return true;
}

static bool place_blocks(ts_world *world, ts_cell position, const tsi_section *section)
{
    uint16_t indices[TS_SECTION_CELLS];
    uint32_t count = tsi_section_select(section, needs_placing, indices);
    for (uint32_t i = 0; i < count; i++) {
        ts_cell cell = tsi_cell_at(position, indices[i]);
        const tsi_kind *kind = tsi_section_kind(section, indices[i]);
        if (!(kind->varies ? tsi_world_settle(world, cell)
                           : tsi_world_add_visits(world, cell, kind)))
            return false;
    }
    return true;
}

/* Takes `fresh`, which is NULL for a section of air. */
static bool replace_section(ts_world *world, ts_cell position, tsi_section *fresh)
{
    tsi_section *old;
    if (!tsi_world_swap_section(world, position, fresh, &old)) {
        tsi_section_destroy(world->context, fresh);
        return false;
    }
    if (!old && !fresh)
        return true;
    bool done = !old || hand_over_ties(world, position, old);
    tsi_section_destroy(world->context, old);
    return done && (!fresh || place_blocks(world, position, fresh)) &&
           tsi_world_settle_around(world, tsi_section_cells(position));
}

static bool set_kinds(ts_world *world, ts_cell position, const tsi_kind *const *palette,
                      uint32_t count, const uint16_t *slots)
{
    bool only_air = true;
    for (uint32_t i = 0; i < count; i++)
        only_air &= palette[i] == world->air;
    if (!tsi_world_mark_loaded(world, position))
        return false;
    if (only_air)
        return replace_section(world, position, NULL);
    tsi_section *fresh =
        tsi_section_create(world->context, palette, count, count > 1 ? slots : NULL, world->air);
    return fresh && replace_section(world, position, fresh);
}

/* Renumbers the palette entries in use from 0, and lists them in `entries`. */
static uint32_t renumber(uint16_t *restrict slot_of, const uint16_t *restrict indices,
                         uint16_t *restrict slots, uint16_t *restrict entries)
{
    uint16_t count = 0;
    for (size_t first = 0, source = 0; first < TS_SECTION_CELLS; first += TS_SECTION_SIDE) {
        if (tsi_row_repeats(indices, first)) {
            memcpy(slots + first, slots + source, TS_SECTION_SIDE * sizeof *slots);
            continue;
        }
        source = first;
#pragma GCC unroll 16
        for (size_t i = first; i < first + TS_SECTION_SIDE; i++) {
            if (__builtin_expect(slot_of[indices[i]] == 0, 0)) {
                entries[count] = indices[i];
                slot_of[indices[i]] = ++count;
            }
            slots[i] = slot_of[indices[i]] - 1;
        }
    }
    for (size_t i = 0; i < count; i++)
        slot_of[entries[i]] = 0;
    return count;
}

/* A chunk's own palette usually lists just what its cells use, and then needs no renumbering. */
static bool uses_whole_palette(const uint16_t *indices, size_t palette_size, uint16_t highest)
{
    uint8_t used[SMALL_PALETTE] = {0};
    if (palette_size > SMALL_PALETTE || highest + 1U != palette_size)
        return false;
#pragma GCC unroll 16
    for (size_t i = 0; i < TS_SECTION_CELLS; i++)
        used[indices[i]] = 1;
    return memchr(used, 0, palette_size) == NULL;
}

static ts_status check_indices(const uint16_t *indices, size_t palette_size, uint16_t *highest,
                               bool *uniform, ts_error *error)
{
    uint16_t most = 0, differs = 0;
    for (size_t i = 0; i < TS_SECTION_CELLS; i++) {
        most = indices[i] > most ? indices[i] : most;
        differs |= indices[i] ^ indices[0];
    }
    *highest = most;
    *uniform = differs == 0;
    if (most < palette_size)
        return TS_OK;
    return tsi_fail(error, TS_ERR_ARGUMENT, "index %u is past the end of a palette of %zu", most,
                    palette_size);
}

static ts_status set_mixed_section(ts_world *world, ts_cell section, const ts_state *palette,
                                   const uint16_t *indices, uint16_t highest, ts_error *error)
{
    while (world->palette_slots.count <= highest)
        if (!TSI_PUSH(world->context, &world->palette_slots, 0))
            return tsi_fail_memory(error);
    uint16_t slots[TS_SECTION_CELLS], entries[TS_SECTION_CELLS];
    uint32_t count = renumber(world->palette_slots.items, indices, slots, entries);

    const tsi_kind **kinds = (const tsi_kind **)tsi_alloc(world->context, count, sizeof(void *));
    ts_status status = kinds ? TS_OK : tsi_fail_memory(error);
    for (uint32_t i = 0; i < count && status == TS_OK; i++)
        status = find_kind(world, palette[entries[i]], &kinds[i], error);
    if (status == TS_OK && !set_kinds(world, section, kinds, count, slots))
        status = tsi_fail_memory(error);
    tsi_free(world->context, (void *)kinds);
    return status;
}

ts_status ts_world_set_section(ts_world *world, ts_cell section, const ts_state *palette,
                               size_t palette_size, const uint16_t *indices, ts_error *error)
{
    uint16_t highest = 0;
    bool uniform = true;
    TSI_TRY(check_section(section, error));
    if (!palette || palette_size == 0)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the palette is empty");
    if (indices)
        TSI_TRY(check_indices(indices, palette_size, &highest, &uniform, error));
    if (!uniform && !uses_whole_palette(indices, palette_size, highest))
        return set_mixed_section(world, section, palette, indices, highest, error);
    const tsi_kind *kinds[SMALL_PALETTE];
    uint32_t count = uniform ? 1 : highest + 1U;
    for (uint32_t i = 0; i < count; i++)
        TSI_TRY(find_kind(world, palette[uniform ? highest : i], &kinds[i], error));
    return set_kinds(world, section, kinds, count, indices) ? TS_OK : tsi_fail_memory(error);
}

ts_status ts_world_unload_section(ts_world *world, ts_cell section, ts_error *error)
{
    TSI_TRY(check_section(section, error));
    tsi_directory_remove(world->context, &world->loaded, section);
    return replace_section(world, section, NULL) ? TS_OK : tsi_fail_memory(error);
}

/* Sets a section to the blocks of `source`, which is NULL for air and may be the world's own,
 * with `filler` in the cells of `area`. */
static bool set_from_section(ts_world *world, ts_cell position, const tsi_section *source,
                             ts_area area, const tsi_kind *filler)
{
    uint32_t filler_slot = source ? source->palette_count : 1;
    uint16_t indices[TS_SECTION_CELLS];
    ts_state *palette = tsi_alloc(world->context, (size_t)filler_slot + 1, sizeof *palette);
    if (!palette)
        return false;
    for (uint32_t slot = 0; slot < filler_slot; slot++)
        palette[slot] = (source ? source->palette[slot] : world->air)->state;
    palette[filler_slot] = filler->state;
    for (uint32_t i = 0; i < TS_SECTION_CELLS; i++)
        indices[i] = source ? (uint16_t)tsi_section_slot(source, i) : 0;
    TSI_FOR_CELLS (cell, area)
        indices[tsi_index_of(cell)] = (uint16_t)filler_slot;
    ts_status status =
        ts_world_set_section(world, position, palette, (size_t)filler_slot + 1, indices, NULL);
    tsi_free(world->context, palette);
    return status == TS_OK;
}

bool tsi_world_copy_section(ts_world *world, ts_cell position, const tsi_section *source)
{
    return set_from_section(world, position, source, TSI_EMPTY_AREA, world->air);
}

static bool fill_section(ts_world *world, ts_cell position, ts_area area, const tsi_kind *kind)
{
    ts_area part = tsi_area_intersection(area, tsi_section_cells(position));
    uint64_t cells = tsi_area_cells(part);
    const tsi_section *section = tsi_world_section(world, position);
    if (cells == TS_SECTION_CELLS || (!section && kind == world->air))
        return set_kinds(world, position, &kind, 1, NULL);
    if (cells >= FEW_CELLS)
        return set_from_section(world, position, section, part, kind);
    TSI_FOR_CELLS (cell, part)
        if (!set_cell(world, cell, kind))
            return false;
    return true;
}

/* About how many plain cells take as long to fill as one of this kind. */
static uint64_t fill_weight(const tsi_kind *kind)
{
    enum { FOR_A_VISIT = 16, FOR_VARYING = 64 };
    return 1 + (uint64_t)FOR_A_VISIT * kind->visit_count + (kind->varies ? FOR_VARYING : 0);
}

static ts_area sections_of(ts_area cells)
{
    return (ts_area){tsi_section_of(cells.min), tsi_section_of(cells.max)};
}

ts_status tsi_world_check_fill(ts_world *world, ts_area area, ts_state state, ts_error *error)
{
    const tsi_kind *kind;
    TSI_TRY(check_cell(area.min, error));
    TSI_TRY(check_cell(area.max, error));
    TSI_TRY(find_kind(world, state, &kind, error));
    uint64_t limit = (world->context->limits.cells - 1) / FILLS_IN_CELL_LIMIT + 1;
    uint64_t own_limit = (limit - 1) / fill_weight(kind) + 1;
    bool is_vast = tsi_area_cells(sections_of(area)) > (limit - 1) / TS_SECTION_CELLS + 1;
    if (!is_vast && tsi_area_cells(area) <= own_limit)
        return TS_OK;
    return tsi_fail(error, TS_ERR_LIMIT,
                    "a fill of %" PRId64 " x %" PRId64 " x %" PRId64
                    " is past the limit of %" PRIu64 " cells%s",
                    (int64_t)area.max.x - area.min.x + 1, (int64_t)area.max.y - area.min.y + 1,
                    (int64_t)area.max.z - area.min.z + 1, is_vast ? limit : own_limit,
                    is_vast ? ", counted in whole sections" : " for this block");
}

ts_status ts_world_fill(ts_world *world, ts_area area, ts_state state, ts_error *error)
{
    const tsi_kind *kind;
    area = tsi_area_between(area.min, area.max);
    TSI_TRY(tsi_world_check_fill(world, area, state, error));
    TSI_TRY(find_kind(world, state, &kind, error));
    ts_area sections = sections_of(area);
    TSI_FOR_CELLS (position, sections)
        if (!fill_section(world, position, area, kind))
            return tsi_fail_memory(error);
    return TS_OK;
}
