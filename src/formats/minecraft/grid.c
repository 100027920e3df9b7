#include "formats/minecraft/grid.h"

#include "base/cells.h"
#include "formats/nbt/nbt.h"
#include "world/section.h"

#include <inttypes.h>

enum { SIDE = TS_SECTION_SIDE };

ts_status tsi_check_size(const ts_context *context, ts_cell size, ts_error *error)
{
    if (size.x < 0 || size.y < 0 || size.z < 0)
        return tsi_fail(error, TS_ERR_FORMAT, "the size %d x %d x %d is negative", (int)size.x,
                        (int)size.y, (int)size.z);
    if (size.x > TSI_SIDE_LIMIT || size.y > TSI_SIDE_LIMIT || size.z > TSI_SIDE_LIMIT ||
        tsi_size_cells(size) > context->limits.cells)
        return tsi_fail(
            error, TS_ERR_LIMIT,
            "the size %d x %d x %d is past the limit of %" PRIu64 " cells, or of %d along a side",
            (int)size.x, (int)size.y, (int)size.z, context->limits.cells, TSI_SIDE_LIMIT);
    return TS_OK;
}

uint64_t tsi_section_limit(const ts_context *context)
{
    /* So that a low limit does not refuse a small build for the edges of its sections. */
    const uint64_t spare_sections = 4096;
    return context->limits.cells / TS_SECTION_CELLS + spare_sections;
}

ts_status tsi_check_sections(const ts_build *build, ts_error *error)
{
    uint64_t limit = build->context->limits.cells;
    if (ts_world_memory(build->world).sections <= tsi_section_limit(build->context))
        return TS_OK;
    return tsi_fail(error, TS_ERR_LIMIT,
                    "counted in whole sections, the build is past the limit of %" PRIu64 " cells",
                    limit);
}

/* One of a line of sections along x. The odd size keeps them in different cache sets. */
typedef struct pending_section {
    uint16_t indices[TS_SECTION_CELLS];
    uint16_t has_block;
    uint16_t padding[31];
} pending_section;

typedef struct loader {
    ts_build *build;
    const tsi_index_grid *grid;
    ts_area cells;
    ts_state *palette; /* the grid's, with air for certain */
    size_t palette_count;
    uint16_t air;
    uint16_t *row; /* as long as the line, with air beyond the grid */
    pending_section *line;
    size_t line_count;
} loader;

static void fill(uint16_t *indices, size_t count, uint16_t value)
{
    for (size_t i = 0; i < count; i++)
        indices[i] = value;
}

static ts_status take_row(loader *load, int32_t y, int32_t z, ts_error *error)
{
    const tsi_index_grid *grid = load->grid;
    const uint16_t air = load->air;
    uint16_t *cells = load->row + (grid->corner.x & (SIDE - 1));
    TSI_TRY(grid->read_row(grid->source, (uint32_t)(y - grid->corner.y),
                           (uint32_t)(z - grid->corner.z), cells, error));
    uint64_t air_word = air * UINT64_C(0x0001000100010001);
    size_t place = (size_t)((y & (SIDE - 1)) * SIDE + (z & (SIDE - 1))) * SIDE;
    bool has_block = false;
    for (size_t i = 0; i < load->line_count; i++) {
        uint64_t words[SIDE / 4];
        memcpy(words, load->row + i * SIDE, sizeof words);
        if ((words[0] ^ air_word) | (words[1] ^ air_word) | (words[2] ^ air_word) |
            (words[3] ^ air_word)) {
            memcpy(load->line[i].indices + place, words, sizeof words);
            load->line[i].has_block = has_block = true;
        }
    }
    if (!has_block && air < grid->palette_count)
        return TS_OK;
    uint16_t highest = 0;
    for (int32_t x = 0; x < grid->size.x; x++)
        highest = cells[x] > highest ? cells[x] : highest;
    if (highest < grid->palette_count)
        return TS_OK;
    return tsi_fail(error, TS_ERR_FORMAT, "a cell at y %d, z %d has an index outside the palette",
                    (int)y, (int)z);
}

static ts_status overlay_section(const loader *load, ts_cell section, const uint16_t *indices,
                                 ts_state states[TS_SECTION_CELLS], ts_error *error)
{
    ts_world *world = load->build->world;
    uint16_t merged[TS_SECTION_CELLS];
    for (size_t i = 0; i < TS_SECTION_CELLS; i++) {
        ts_state state = load->palette[indices[i]];
        if (indices[i] == load->air || state == states[i] ||
            ts_state_is_air(load->build->registry, state))
            continue;
        states[i] = state;
        TSI_TRY(tsi_build_set_data(load->build, tsi_cell_at(section, (uint32_t)i),
                                   TSI_CHANNEL_BLOCK_ENTITY, (tsi_span){0}, error));
    }
    /* The states become their own palette: each moves to the front when it is first seen. */
    uint16_t count = 0, slot = 0;
    for (size_t i = 0; i < TS_SECTION_CELLS; i++) {
        if (count == 0 || states[slot] != states[i]) {
            for (slot = 0; slot < count && states[slot] != states[i];)
                slot++;
            if (slot == count)
                states[count++] = states[i];
        }
        merged[i] = slot;
    }
    return ts_world_set_section(world, section, states, count, merged, error);
}

static ts_status store_section(const loader *load, ts_cell section, const uint16_t *indices,
                               ts_error *error)
{
    ts_world *world = load->build->world;
    ts_state states[TS_SECTION_CELLS];
    ts_status status = load->grid->overlays && ts_world_get_section(world, section, states)
                           ? overlay_section(load, section, indices, states, error)
                           : ts_world_set_section(world, section, load->palette,
                                                  load->palette_count, indices, error);
    if (status == TS_ERR_NOT_FOUND)
        return tsi_fail(error, TS_ERR_FORMAT,
                        "a cell near %d, %d, %d has an index that the palette leaves out",
                        (int)section.x * SIDE, (int)section.y * SIDE, (int)section.z * SIDE);
    return status;
}

static ts_status load_line(loader *load, int32_t section_y, int32_t section_z, ts_error *error)
{
    ts_area rows = tsi_area_intersection(
        load->cells, tsi_area_at((ts_cell){load->cells.min.x, section_y * SIDE, section_z * SIDE},
                                 (ts_cell){1, SIDE, SIDE}));
    TSI_FOR_CELLS (start, rows)
        TSI_TRY(take_row(load, start.y, start.z, error));
    for (size_t i = 0; i < load->line_count; i++) {
        pending_section *pending = &load->line[i];
        if (!pending->has_block)
            continue;
        ts_cell section = {(load->cells.min.x >> 4) + (int32_t)i, section_y, section_z};
        TSI_TRY(store_section(load, section, pending->indices, error));
        fill(pending->indices, TS_SECTION_CELLS, load->air);
        pending->has_block = false;
    }
    return tsi_check_sections(load->build, error);
}

static ts_status load_all(loader *load, ts_error *error)
{
    const tsi_index_grid *grid = load->grid;
    ts_state air = ts_registry_air(load->build->registry);
    size_t air_index = 0;
    if (grid->palette_count > 0)
        memcpy(load->palette, grid->palette, grid->palette_count * sizeof *grid->palette);
    load->palette[grid->palette_count] = air;
    while (load->palette[air_index] != air)
        air_index++;
    load->air = (uint16_t)air_index;
    load->palette_count = grid->palette_count + (air_index == grid->palette_count);

    fill(load->row, load->line_count * SIDE, load->air);
    for (size_t i = 0; i < load->line_count; i++) {
        fill(load->line[i].indices, TS_SECTION_CELLS, load->air);
        load->line[i].has_block = false;
    }
    for (int32_t y = load->cells.min.y >> 4; y <= load->cells.max.y >> 4; y++) {
        for (int32_t z = load->cells.min.z >> 4; z <= load->cells.max.z >> 4; z++)
            TSI_TRY(load_line(load, y, z, error));
    }
    return TS_OK;
}

ts_status tsi_grid_load(ts_build *build, const tsi_index_grid *grid, ts_error *error)
{
    const ts_context *context = build->context;
    loader load = {build, grid, tsi_area_at(grid->corner, grid->size)};
    if (tsi_area_is_empty(load.cells))
        return TS_OK;
    load.line_count = (size_t)(load.cells.max.x >> 4) - (size_t)(load.cells.min.x >> 4) + 1;
    load.palette = tsi_alloc(context, grid->palette_count + 1, sizeof *load.palette);
    load.row = tsi_alloc(context, load.line_count * SIDE, sizeof *load.row);
    load.line = tsi_alloc(context, load.line_count, sizeof *load.line);
    ts_status status =
        load.palette && load.row && load.line ? load_all(&load, error) : tsi_fail_memory(error);
    tsi_free(context, load.palette);
    tsi_free(context, load.row);
    tsi_free(context, load.line);
    return status;
}

void tsi_unpack_spanning(const uint8_t *longs, uint32_t bits, uint64_t first, size_t count,
                         uint16_t *numbers)
{
    const uint64_t mask = (UINT64_C(1) << bits) - 1;
    const uint8_t *next = longs + first * bits / 64 * 8;
    uint32_t skipped = (uint32_t)(first * bits % 64);
    uint32_t held = 64 - skipped;
    uint64_t word = tsi_nbt_u64(next, false) >> skipped;
    for (size_t i = 0; i < count; i++) {
        if (held >= bits) {
            numbers[i] = (uint16_t)(word & mask);
            word >>= bits;
            held -= bits;
        } else {
            next += 8;
            uint64_t fresh = tsi_nbt_u64(next, false);
            numbers[i] = (uint16_t)((word | fresh << held) & mask);
            word = fresh >> (bits - held);
            held += 64 - bits;
        }
    }
}
