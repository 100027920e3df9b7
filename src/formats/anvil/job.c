/* Taking one chunk from its file into the build. */
#include "base/cells.h"
#include "formats/anvil/pager.h"
#include "formats/minecraft/cargo.h"
#include "formats/minecraft/grid.h"
#include "formats/minecraft/old_blocks.h"
#include "world/section.h"

#include <inttypes.h>

enum { MOST_DAMAGE_WARNINGS = 100 };

#define LEAST_REGION_LIMIT (UINT64_C(1) << 30)

static uint8_t *flags_of(tsi_chunk_place place)
{
    return &place.region->flags[place.slot];
}

static ts_status read_and_decode(const tsi_pager *pager, tsi_chunk_job *job)
{
    tsi_nbt root;
    TSI_TRY(tsi_regions_read_chunk(&pager->regions, job->place, false, &job->buffers, &root,
                                   &job->error));
    TSI_TRY(tsi_chunk_find_parts(root, &job->parts, &job->error));
    if (*flags_of(job->place) & TSI_CHUNK_LOADED)
        return TS_OK;
    return tsi_chunk_decode(&job->parts, pager->build->registry, false, &job->blocks, &job->error);
}

void tsi_job_run(const tsi_pager *pager, tsi_chunk_job *job)
{
    job->parts = (tsi_chunk_parts){0};
    job->blocks.states.count = 0;
    job->status = read_and_decode(pager, job);
}

void tsi_job_free(tsi_chunk_job *job)
{
    tsi_buffer_free(&job->buffers.stored);
    tsi_buffer_free(&job->buffers.plain);
    tsi_chunk_blocks_free(&job->blocks);
}

/* Stores a section that the chosen area cuts through. */
static ts_status store_part(tsi_pager *pager, tsi_chunk_blocks *blocks,
                            const tsi_chunk_section *section, ts_cell position, ts_area part,
                            ts_error *error)
{
    ts_state *palette = tsi_alloc(blocks->context, section->state_count + 1, sizeof *palette);
    if (!palette)
        return tsi_fail_memory(error);
    palette[0] = ts_registry_air(pager->build->registry);
    memcpy(palette + 1, blocks->states.items + section->first_state,
           section->state_count * sizeof *palette);
    uint16_t indices[TS_SECTION_CELLS] = {0};
    TSI_FOR_CELLS (cell, part) {
        uint32_t i = tsi_index_of(cell);
        indices[i] = section->first_index == SIZE_MAX
                         ? 1
                         : (uint16_t)(blocks->indices.items[section->first_index + i] + 1);
    }
    ts_status status = ts_world_set_section(pager->build->world, position, palette,
                                            section->state_count + 1, indices, error);
    tsi_free(blocks->context, palette);
    return status;
}

static ts_status store_section(tsi_pager *pager, tsi_chunk_blocks *blocks,
                               const tsi_chunk_section *section, ts_cell position, ts_error *error)
{
    ts_build *build = pager->build;
    const ts_state *palette = blocks->states.items + section->first_state;
    bool is_mixed = section->first_index != SIZE_MAX;
    ts_area part = tsi_area_intersection(pager->area, tsi_section_cells(position));
    if (is_mixed || palette[0] != ts_registry_air(build->registry))
        build->area = tsi_area_union(build->area, part);
    if (tsi_area_cells(part) < TS_SECTION_CELLS)
        return store_part(pager, blocks, section, position, part, error);
    return ts_world_set_section(build->world, position, palette, section->state_count,
                                is_mixed ? blocks->indices.items + section->first_index : NULL,
                                error);
}

/* Numeric ids in a newer game take their joins from the cells around, in the next chunks too. */
static ts_status join_old_blocks(tsi_pager *pager, const tsi_loaded_chunk *added, ts_error *error)
{
    ts_cell chunk = tsi_chunk_at(added->place);
    ts_area reach = {{chunk.x * 16 - 1, added->low * 16, chunk.z * 16 - 1},
                     {chunk.x * 16 + 16, added->high * 16 + 15, chunk.z * 16 + 16}};
    ts_area around = tsi_chunks_over(reach, 0);
    TSI_FOR_CELLS (next, around) {
        const tsi_region *region = tsi_regions_at(&pager->regions, next.x >> 5, next.z >> 5);
        uint8_t flags = region ? region->flags[tsi_slot_of(next)] : 0;
        if (flags & TSI_CHUNK_NUMERIC && flags & TSI_CHUNK_LOADED)
            TSI_TRY(tsi_join_old_blocks(pager->build->world,
                                        tsi_area_intersection(reach, tsi_chunk_cells(next, next)),
                                        error));
    }
    return TS_OK;
}

static ts_status store_blocks(tsi_pager *pager, tsi_chunk_job *job, ts_error *error)
{
    ts_build *build = pager->build;
    tsi_chunk_blocks *blocks = &job->blocks;
    tsi_loaded_chunk added = {job->place, pager->low, pager->high};
    for (size_t i = 0; i < blocks->sections.count; i++) {
        added.low = tsi_min_i32(added.low, blocks->sections.items[i].y);
        added.high = tsi_max_i32(added.high, blocks->sections.items[i].y);
    }
    /* Listed first, so that whatever part of it is stored can be dropped. */
    if (!TSI_PUSH(build->context, &pager->loaded, added))
        return tsi_fail_memory(error);

    ts_cell position = tsi_chunk_at(job->place);
    uint64_t stored = 0;
    for (size_t i = 0; i < blocks->sections.count; i++) {
        position.y = blocks->sections.items[i].y;
        TSI_TRY(store_section(pager, blocks, &blocks->sections.items[i], position, error));
        if (position.y >= pager->low && position.y <= pager->high)
            stored |= UINT64_C(1) << (position.y - pager->low);
    }
    ts_state air = ts_registry_air(build->registry);
    for (position.y = pager->low; position.y <= pager->high; position.y++) {
        if (!(stored >> (position.y - pager->low) & 1))
            TSI_TRY(ts_world_set_section(build->world, position, &air, 1, NULL, error));
    }
    build->loads++;
    *flags_of(job->place) |=
        TSI_CHUNK_LOADED | (job->parts.era == TSI_ERA_NAMED ? 0 : TSI_CHUNK_NUMERIC);
    if (!tsi_game_is_legacy(ts_registry_game(build->registry)))
        TSI_TRY(join_old_blocks(pager, &added, error));
    return pager->regions.is_lone_file ? tsi_check_sections(build, error) : TS_OK;
}

static ts_status keep_entities(tsi_pager *pager, tsi_nbt list, ts_cell shift, ts_error *error)
{
    const ts_area area = pager->area;
    TSI_NBT_FOR (entry, list) {
        double at[3];
        if (!tsi_nbt_reals(tsi_nbt_member(entry.item, "Pos"), at, 3))
            continue;
        at[0] += shift.x;
        at[2] += shift.z;
        if (tsi_area_holds_point(area, at))
            TSI_TRY(tsi_keep_entity(pager->build, at, (tsi_nbt){0}, entry.item, error));
    }
    return TS_OK;
}

static bool is_damage(ts_status status)
{
    return status == TS_ERR_FORMAT || status == TS_ERR_UNSUPPORTED;
}

static const char *file_of(const tsi_pager *pager, size_t entry)
{
    return pager->regions.folder.entries[entry].path;
}

static ts_status keep_data(tsi_pager *pager, tsi_chunk_job *job, ts_error *error)
{
    ts_build *build = pager->build;
    ts_cell chunk = tsi_chunk_at(job->place), shift = {0, 0, 0};
    if (job->parts.has_position)
        shift = (ts_cell){(chunk.x - job->parts.position.x) * 16, 0,
                          (chunk.z - job->parts.position.z) * 16};
    tsi_cargo_of(build)->has_old_data |= job->parts.era != TSI_ERA_NAMED;
    TSI_NBT_FOR (entry, job->parts.block_entities) {
        ts_cell cell;
        if (!tsi_nbt_cell(entry.item, &cell))
            continue;
        cell = (ts_cell){chunk.x * 16 + (cell.x & 15), cell.y, chunk.z * 16 + (cell.z & 15)};
        if (tsi_area_contains(pager->area, cell))
            TSI_TRY(tsi_keep_block_entity(build, cell, (tsi_nbt){0}, entry.item, error));
    }
    TSI_TRY(keep_entities(pager, job->parts.entities, shift, error));

    /* This takes the buffers over, so nothing of the chunk may be used after it. */
    tsi_nbt root;
    ts_status status = tsi_regions_read_chunk(&pager->regions, job->place, true, &job->buffers,
                                              &root, &job->error);
    if (status == TS_OK)
        return keep_entities(pager, tsi_nbt_member(root, "Entities"), shift, error);
    const char *file = file_of(pager, job->place.region->entities_entry);
    if (!is_damage(status))
        return tsi_fail(error, status, "%s: %s", file, job->error.message);
    tsi_warn(&build->warnings, "%s: the entities of chunk %d, %d are damaged: %s", file,
             (int)chunk.x, (int)chunk.z, job->error.message);
    return TS_OK;
}

static ts_status report_failure(tsi_pager *pager, tsi_chunk_job *job, ts_error *error)
{
    tsi_chunk_census *census = &pager->census;
    ts_cell chunk = tsi_chunk_at(job->place);
    tsi_error_locate(&job->error, "%s: chunk %d, %d", file_of(pager, job->place.region->entry),
                     (int)chunk.x, (int)chunk.z);
    if (!is_damage(job->status))
        return tsi_fail(error, job->status, "%s", job->error.message);
    *flags_of(job->place) &= (uint8_t)~TSI_CHUNK_PRESENT;
    if (census->damaged++ == 0)
        census->first_damage = job->error;
    if (census->damaged <= MOST_DAMAGE_WARNINGS)
        tsi_warn(&pager->build->warnings, "%s; the chunk is damaged, and counts as not loaded",
                 job->error.message);
    if (census->damaged == MOST_DAMAGE_WARNINGS + 1)
        tsi_warn(&pager->build->warnings, "more chunks are damaged, and are not listed");
    return TS_OK;
}

static void take_census(tsi_pager *pager, const tsi_chunk_job *job)
{
    tsi_chunk_census *census = &pager->census;
    const tsi_chunk_parts *parts = &job->parts;
    ts_cell chunk = tsi_chunk_at(job->place);
    census->read++;
    census->unfinished += parts->is_unfinished;
    census->only_entities += parts->is_only_entities;
    census->newest_era = parts->era > census->newest_era ? parts->era : census->newest_era;
    census->newest_version = tsi_max_i32(census->newest_version, parts->data_version);
    if (job->blocks.highest_id > census->highest_id)
        census->highest_id = job->blocks.highest_id;
    tsi_tally_add(&census->tally, &job->blocks.tally);
    if (parts->has_position && !tsi_cell_equal(parts->position, chunk) && census->misplaced++ == 0)
        tsi_warn(&pager->build->warnings,
                 "%s: chunk %d, %d says that it is %d, %d; as in the game, such chunks are put "
                 "where the file has them",
                 file_of(pager, job->place.region->entry), (int)chunk.x, (int)chunk.z,
                 (int)parts->position.x, (int)parts->position.z);
}

static ts_status finish(tsi_pager *pager, tsi_chunk_job *job, uint32_t flags, ts_error *error)
{
    uint8_t *chunk_flags = flags_of(job->place);
    if (job->status == TS_ERR_NOT_FOUND && (job->parts.sections.type || job->parts.ids.type))
        job->status =
            tsi_chunk_decode(&job->parts, pager->build->registry, true, &job->blocks, &job->error);
    if (job->status != TS_OK)
        return report_failure(pager, job, error);
    if (!(*chunk_flags & TSI_CHUNK_COUNTED))
        take_census(pager, job);
    *chunk_flags |= TSI_CHUNK_COUNTED;
    if (!(*chunk_flags & TSI_CHUNK_LOADED))
        TSI_TRY(store_blocks(pager, job, error));
    if (flags & TSI_LOAD_DATA && !(*chunk_flags & TSI_CHUNK_HAS_DATA)) {
        size_t entities_before = tsi_cargo_of(pager->build)->entities.count;
        ts_status status = keep_data(pager, job, error);
        if (status != TS_OK) {
            tsi_cargo_of(pager->build)->entities.count = entities_before;
            return status;
        }
        *chunk_flags |= TSI_CHUNK_HAS_DATA;
    }
    return TS_OK;
}

/* A header can send every slot to one huge chunk, so a region's large chunks share a limit. */
static void run_large(tsi_pager *pager, tsi_chunk_job *job)
{
    tsi_region *region = job->place.region;
    uint64_t limit = pager->regions.context->limits.inflated_bytes;
    limit = limit > LEAST_REGION_LIMIT ? limit : LEAST_REGION_LIMIT;
    tsi_job_run(pager, job);
    if (!(*flags_of(job->place) & TSI_CHUNK_COUNTED))
        region->large_bytes += job->buffers.stored.size + job->buffers.plain.capacity;
    if (region->large_bytes > limit && job->status != TS_ERR_LIMIT)
        job->status =
            tsi_fail(&job->error, TS_ERR_LIMIT,
                     "the region's chunks inflate past the limit of %" PRIu64 " bytes", limit);
}

ts_status tsi_job_finish(tsi_pager *pager, tsi_chunk_job *job, uint32_t flags, ts_error *error)
{
    tsi_chunk_buffers *buffers = &job->buffers;
    buffers->stored.context = buffers->plain.context = pager->regions.context;
    if (job->status == TS_ERR_LIMIT)
        run_large(pager, job);
    ts_status status = finish(pager, job, flags, error);
    if (buffers->plain.capacity + buffers->stored.capacity > TSI_LARGE_CHUNK)
        tsi_job_free(job);
    buffers->stored.context = buffers->plain.context = &pager->job_context;
    return status;
}
