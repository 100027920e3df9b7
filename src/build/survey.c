/* Going through a build's blocks: counts, bounds and visits. */
#include "build/build.h"
#include "world/world.h"

#include <string.h>

static bool area_holds(ts_area outer, ts_area inner)
{
    return tsi_area_contains(outer, inner.min) && tsi_area_contains(outer, inner.max);
}

/* Terrain comes in runs, which are counted eight cells at a time. */
static void count_bytes(const uint8_t indices[TS_SECTION_CELLS], uint16_t *uses)
{
    for (const uint8_t *at = indices; at < indices + TS_SECTION_CELLS; at += 8) {
        uint64_t word;
        memcpy(&word, at, sizeof word);
        if (word == at[0] * UINT64_C(0x0101010101010101)) {
            uses[at[0]] += 8;
            continue;
        }
        for (size_t i = 0; i < 8; i++)
            uses[at[i]]++;
    }
}

/* Counts the blocks in `cells`, which lie in this section, and returns how many there are. */
static uint32_t count_section(const ts_registry *registry, const tsi_section *section,
                              ts_area cells, uint64_t *counts, size_t capacity)
{
    uint16_t uses[2 * TS_SECTION_CELLS];
    memset(uses, 0, section->palette_count * sizeof *uses);
    if (tsi_area_cells(cells) == TS_SECTION_CELLS && !section->high_indices) {
        count_bytes(section->indices, uses);
    } else {
        TSI_FOR_CELLS (cell, cells)
            uses[tsi_section_slot(section, tsi_index_of(cell))]++;
    }
    uint32_t total = 0;
    for (uint32_t slot = 0; slot < section->palette_count; slot++) {
        const tsi_kind *kind = section->palette[slot];
        if (uses[slot] == 0 || kind->info.is_air)
            continue;
        ts_block block = ts_state_block(registry, kind->state);
        if (block < capacity)
            counts[block] += uses[slot];
        total += uses[slot];
    }
    return total;
}

void ts_build_count_blocks(const ts_build *build, uint64_t *counts, size_t capacity)
{
    if (capacity > 0)
        memset(counts, 0, capacity * sizeof *counts);
    const tsi_directory *sections = &build->world->sections;
    for (uint32_t slot = 0; slot < sections->capacity; slot++) {
        if (sections->sections[slot])
            count_section(build->registry, sections->sections[slot],
                          tsi_section_cells(sections->keys[slot].position), counts, capacity);
    }
}

void ts_build_visit(const ts_build *build, ts_cell_fn *visit, void *user)
{
    const ts_world *world = build->world;
    for (uint32_t slot = 0; slot < world->sections.capacity; slot++) {
        const tsi_section *section = world->sections.sections[slot];
        for (uint32_t i = 0; section && i < TS_SECTION_CELLS; i++) {
            const tsi_kind *kind = tsi_section_kind(section, i);
            if (!kind->info.is_air &&
                !visit(user, tsi_cell_at(world->sections.keys[slot].position, i), kind->state))
                return;
        }
    }
}

/* The smallest area around the blocks in `cells`, which lie in this section and hold some. */
static ts_area section_bounds(const tsi_section *section, ts_cell position, ts_area cells)
{
    uint32_t xs = 0, ys = 0, zs = 0;
    TSI_FOR_CELLS (cell, cells) {
        uint32_t is_block = !tsi_section_kind(section, tsi_index_of(cell))->info.is_air;
        xs |= is_block << (cell.x & 15);
        ys |= is_block << (cell.y & 15);
        zs |= is_block << (cell.z & 15);
    }
    ts_cell corner = tsi_cell_at(position, 0);
    ts_cell low = {__builtin_ctz(xs), __builtin_ctz(ys), __builtin_ctz(zs)};
    ts_cell high = {31 - __builtin_clz(xs), 31 - __builtin_clz(ys), 31 - __builtin_clz(zs)};
    return (ts_area){tsi_cell_add(corner, low), tsi_cell_add(corner, high)};
}

static bool holds_block(const tsi_section *section, ts_area cells)
{
    TSI_FOR_CELLS (cell, cells) {
        if (!tsi_section_kind(section, tsi_index_of(cell))->info.is_air)
            return true;
    }
    return false;
}

static void grow_bounds(ts_area *bounds, const tsi_section *section, ts_cell position,
                        ts_area cells)
{
    if (!area_holds(*bounds, cells) && holds_block(section, cells))
        *bounds = tsi_area_union(*bounds, section_bounds(section, position, cells));
}

ts_area tsi_build_bounds(const ts_build *build)
{
    const tsi_directory *sections = &build->world->sections;
    ts_area bounds = TSI_EMPTY_AREA;
    for (uint32_t slot = 0; slot < sections->capacity; slot++) {
        ts_cell position = sections->keys[slot].position;
        if (sections->sections[slot])
            grow_bounds(&bounds, sections->sections[slot], position, tsi_section_cells(position));
    }
    return bounds;
}

typedef struct surveyor {
    ts_build *build;
    ts_survey found;
} surveyor;

/* Loading may have added blocks to the registry. */
static ts_status make_room(surveyor *work, ts_error *error)
{
    ts_build *build = work->build;
    size_t count = ts_registry_block_count(build->registry);
    if (count == work->found.count)
        return TS_OK;
    uint64_t *counts = tsi_resize(build->context, build->survey_counts, count, sizeof *counts);
    if (!counts)
        return tsi_fail_memory(error);
    memset(counts + work->found.count, 0, (count - work->found.count) * sizeof *counts);
    work->found.counts = build->survey_counts = counts;
    work->found.count = count;
    return TS_OK;
}

static ts_status survey_tile(void *user, ts_area tile, ts_error *error)
{
    surveyor *work = user;
    const ts_build *build = work->build;
    const tsi_directory *sections = &build->world->sections;
    TSI_TRY(make_room(work, error));
    for (uint32_t slot = 0; slot < sections->capacity; slot++) {
        const tsi_section *section = sections->sections[slot];
        if (!section)
            continue;
        ts_cell position = sections->keys[slot].position;
        ts_area cells = tsi_area_intersection(tile, tsi_section_cells(position));
        if (tsi_area_is_empty(cells))
            continue;
        work->found.blocks +=
            count_section(build->registry, section, cells, build->survey_counts, work->found.count);
        grow_bounds(&work->found.bounds, section, position, cells);
    }
    return TS_OK;
}

ts_status ts_build_survey(ts_build *build, ts_survey *survey, ts_error *error)
{
    surveyor work = {build, {.bounds = TSI_EMPTY_AREA}};
    TSI_TRY(tsi_build_scan(build, TSI_EVERYWHERE, 0, survey_tile, &work, error));
    TSI_TRY(make_room(&work, error));
    if (build->pager && work.found.blocks == 0)
        build->pager_type->explain_emptiness(build->pager);
    *survey = work.found;
    return TS_OK;
}
