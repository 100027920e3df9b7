/* Which chunks are loaded, and which are dropped to make room. */
#include "formats/anvil/pager.h"

#include "base/cells.h"

#include <inttypes.h>

enum {
    MARGIN = 2,            /* cells: a block that reaches in, and the neighbour that shapes it */
    ALWAYS_FIT = 16,       /* chunks */
    USUAL_CHUNK = 1 << 17, /* bytes, once loaded */
    JOBS_A_THREAD = 24,
    WIDEST_TILE = 16,
    NARROWEST_TILE = 2 /* with its margin it is ALWAYS_FIT chunks */
};

static const char task[] = "reading chunks";

static void destroy_pager(void *opaque)
{
    tsi_pager *pager = opaque;
    const ts_context *context = pager->regions.context;
    for (size_t i = 0; i < pager->job_count; i++)
        tsi_job_free(&pager->jobs[i]);
    tsi_free(context, pager->jobs);
    TSI_ARRAY_FREE(context, &pager->wanted);
    TSI_ARRAY_FREE(context, &pager->loaded);
    tsi_regions_free(&pager->regions);
    tsi_free(context, pager);
}

static ts_status start_jobs(tsi_pager *pager, ts_error *error)
{
    const ts_context *context = pager->regions.context;
    if (pager->jobs)
        return TS_OK;
    uint64_t count = pager->threads > 1 ? (uint64_t)pager->threads * JOBS_A_THREAD : 1;
    if (count > pager->memory / TSI_LARGE_CHUNK)
        count = pager->memory / TSI_LARGE_CHUNK > pager->threads ? pager->memory / TSI_LARGE_CHUNK
                                                                 : pager->threads;
    pager->jobs = tsi_alloc(context, (size_t)count, sizeof *pager->jobs);
    if (!pager->jobs)
        return tsi_fail_memory(error);
    pager->job_context = *context;
    if (context->limits.inflated_bytes > TSI_LARGE_CHUNK)
        pager->job_context.limits.inflated_bytes = TSI_LARGE_CHUNK;
    const tsi_buffer empty = {.context = &pager->job_context};
    for (; pager->job_count < count; pager->job_count++)
        pager->jobs[pager->job_count] =
            (tsi_chunk_job){.buffers = {empty, empty}, .blocks.context = context};
    return TS_OK;
}

static ts_area chunks_of_region(const tsi_region *region)
{
    ts_cell first = {region->x * TSI_REGION_SIDE, 0, region->z * TSI_REGION_SIDE};
    return (ts_area){first, {first.x + TSI_REGION_SIDE - 1, 0, first.z + TSI_REGION_SIDE - 1}};
}

static uint64_t count_chunks(const tsi_region *region, ts_area chunks)
{
    uint64_t count = 0;
    ts_area inside = tsi_area_intersection(chunks, chunks_of_region(region));
    TSI_FOR_CELLS (chunk, inside)
        count += region->flags[tsi_slot_of(chunk)] & TSI_CHUNK_PRESENT;
    return count;
}

static bool want_region(tsi_pager *pager, tsi_region *region, ts_area chunks)
{
    ts_area inside = tsi_area_intersection(chunks, chunks_of_region(region));
    TSI_FOR_CELLS (chunk, inside) {
        tsi_chunk_place place = {region, tsi_slot_of(chunk)};
        if (region->flags[place.slot] & TSI_CHUNK_PRESENT &&
            !TSI_PUSH(pager->regions.context, &pager->wanted, place))
            return false;
    }
    return true;
}

/* Lists the chunks that exist in a rectangle; false if memory ran out. */
static bool want(tsi_pager *pager, ts_area chunks)
{
    const tsi_regions *regions = &pager->regions;
    ts_area span = {{chunks.min.x >> 5, 0, chunks.min.z >> 5},
                    {chunks.max.x >> 5, 0, chunks.max.z >> 5}};
    pager->wanted.count = 0;
    if (tsi_area_cells(span) > regions->list.count) {
        for (size_t i = 0; i < regions->list.count; i++) {
            if (!want_region(pager, &regions->list.items[i], chunks))
                return false;
        }
        return true;
    }
    TSI_FOR_CELLS (at, span) {
        tsi_region *region = tsi_regions_at(regions, at.x, at.z);
        if (region && !want_region(pager, region, chunks))
            return false;
    }
    return true;
}

static uint64_t memory_in_use(const tsi_pager *pager)
{
    ts_world_usage usage = ts_world_memory(pager->build->world);
    return usage.section_bytes + usage.empty_bytes;
}

static ts_status drop(tsi_pager *pager, const tsi_loaded_chunk *chunk, ts_error *error)
{
    chunk->place.region->flags[chunk->place.slot] &= (uint8_t)~TSI_CHUNK_LOADED;
    ts_cell section = tsi_chunk_at(chunk->place);
    for (section.y = chunk->low; section.y <= chunk->high; section.y++)
        TSI_TRY(ts_world_unload_section(pager->build->world, section, error));
    return TS_OK;
}

/* Drops more than it must, so that the list is not gone through for every chunk. */
static ts_status make_room(tsi_pager *pager, ts_area needed, size_t coming, ts_error *error)
{
    uint64_t room = (uint64_t)coming * USUAL_CHUNK;
    if (memory_in_use(pager) + room <= pager->memory)
        return TS_OK;
    room += pager->memory / 8;
    ts_status status = TS_OK;
    size_t left = 0;
    for (size_t i = 0; i < pager->loaded.count; i++) {
        tsi_loaded_chunk chunk = pager->loaded.items[i];
        if (chunk.place.region->flags[chunk.place.slot] & TSI_CHUNK_KEPT)
            continue;
        bool drops = status == TS_OK && memory_in_use(pager) + room > pager->memory &&
                     !tsi_area_contains(needed, tsi_chunk_at(chunk.place));
        if (drops)
            status = drop(pager, &chunk, error);
        if (!drops || status != TS_OK)
            pager->loaded.items[left++] = chunk;
    }
    pager->loaded.count = left;
    return status;
}

static void run_jobs(void *argument, size_t first, size_t end)
{
    const tsi_pager *pager = argument;
    for (size_t i = first; i < end; i++)
        tsi_job_run(pager, &pager->jobs[i]);
}

/* Each kind of mismatch is reported once, when it is first met. */
static void warn_of_names(tsi_pager *pager)
{
    tsi_chunk_census *census = &pager->census;
    for (int kind = 0; kind < TSI_LENIENCY_COUNT; kind++) {
        if (census->warned[kind])
            census->tally.counts[kind] = 0;
        census->warned[kind] |= census->tally.counts[kind] > 0;
    }
    tsi_tally_warn(&census->tally, pager->build->registry, &pager->build->warnings);
}

void tsi_pager_explain_emptiness(tsi_pager *pager, const char *what)
{
    tsi_chunk_census *census = &pager->census;
    const char *why = "its chunks hold only air";
    if (census->read == 0)
        why = census->damaged > 0 ? "its chunks are all damaged" : "it holds no chunks";
    else if (census->only_entities == census->read)
        why = "it holds entities or points of interest, and blocks are in the region folder";
    else if (census->unfinished == census->read)
        why = "its chunks are unfinished, and the game has not generated their terrain";
    if (!census->warned_of_none)
        tsi_warn(&pager->build->warnings, "the %s has no blocks%s: %s", what,
                 pager->build->area_was_chosen ? " in the chosen area" : "", why);
    census->warned_of_none = true;
}

static void report(const tsi_pager *pager, uint64_t done, uint64_t total)
{
    if (pager->progress)
        pager->progress(pager->progress_user, task, done, total);
}

static ts_status load_chunks(tsi_pager *pager, ts_area chunks, uint32_t flags, bool reports,
                             ts_error *error)
{
    pager->ran_out_of_room = false;
    if (!want(pager, chunks))
        return tsi_fail_memory(error);
    const tsi_chunk_place *wanted = pager->wanted.items;
    const size_t total = pager->wanted.count;
    const uint8_t ready = TSI_CHUNK_LOADED | (flags & TSI_LOAD_DATA ? TSI_CHUNK_HAS_DATA : 0);
    TSI_TRY(start_jobs(pager, error));
    for (size_t next = 0; next < total;) {
        size_t count = 0;
        for (; next < total && count < pager->job_count; next++) {
            if ((wanted[next].region->flags[wanted[next].slot] & ready) != ready)
                pager->jobs[count++].place = wanted[next];
        }
        if (count == 0)
            break;
        TSI_TRY(make_room(pager, chunks, count, error));
        pager->ran_out_of_room = total > ALWAYS_FIT && memory_in_use(pager) > pager->memory;
        if (pager->ran_out_of_room)
            return tsi_fail(error, TS_ERR_LIMIT,
                            "the %zu chunks of the area do not fit in %" PRIu64
                            " bytes of memory; choose a smaller area or allow more",
                            total, pager->memory);
        tsi_run_ranges(pager->regions.context, pager->threads, count, 1, run_jobs, pager);
        for (size_t i = 0; i < count; i++)
            TSI_TRY(tsi_job_finish(pager, &pager->jobs[i], flags, error));
        if (reports && total > ALWAYS_FIT)
            report(pager, next, total);
    }
    for (size_t i = 0; i < total && flags & TSI_LOAD_KEEP; i++)
        wanted[i].region->flags[wanted[i].slot] |= TSI_CHUNK_KEPT;
    pager->keeps_all |= flags & TSI_LOAD_KEEP && tsi_area_contains(chunks, pager->chunks.min) &&
                        tsi_area_contains(chunks, pager->chunks.max);
    return TS_OK;
}

static ts_status load_cells(tsi_pager *pager, ts_area cells, uint32_t flags, bool reports,
                            ts_error *error)
{
    ts_area chunks = tsi_chunks_over(cells, flags & TSI_LOAD_MARGIN ? MARGIN : 0);
    ts_status status = load_chunks(pager, chunks, flags, reports, error);
    if (status != TS_OK && !pager->regions.is_lone_file)
        tsi_error_locate(error, "%s", pager->regions.folder.name);
    return status;
}

static ts_status load_area(void *pager, ts_area area, uint32_t flags, ts_error *error)
{
    ts_status status = load_cells(pager, area, flags, true, error);
    warn_of_names(pager);
    return status;
}

typedef struct scanner {
    tsi_pager *pager;
    ts_area area, chunks;
    uint32_t flags;
    ts_tile_fn *visit;
    void *user;
    int32_t tile_side;
    uint64_t done, total;
} scanner;

/* Visits a square of a region's chunks, in quarters if it is too large. */
static ts_status scan_square(scanner *scan, const tsi_region *region, ts_cell first, int32_t side,
                             ts_error *error)
{
    ts_cell last = {first.x + side - 1, 0, first.z + side - 1};
    uint64_t count =
        count_chunks(region, tsi_area_intersection(scan->chunks, (ts_area){first, last}));
    if (count == 0)
        return TS_OK;
    if (side <= scan->tile_side) {
        ts_area tile = tsi_area_intersection(scan->area, tsi_chunk_cells(first, last));
        ts_status status = load_cells(scan->pager, tile, scan->flags, false, error);
        if (status == TS_OK) {
            TSI_TRY(scan->visit(scan->user, tile, error));
            report(scan->pager, scan->done += count, scan->total);
        }
        if (status == TS_OK || !scan->pager->ran_out_of_room || side <= NARROWEST_TILE)
            return status;
        scan->tile_side = side / 2;
    }
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        ts_cell corner = {first.x + quarter % 2 * side / 2, 0, first.z + quarter / 2 * side / 2};
        TSI_TRY(scan_square(scan, region, corner, side / 2, error));
    }
    return TS_OK;
}

static ts_status scan_area(void *opaque, ts_area area, uint32_t flags, ts_tile_fn *visit,
                           void *user, ts_error *error)
{
    tsi_pager *pager = opaque;
    const tsi_regions *regions = &pager->regions;
    if (pager->keeps_all)
        return visit(user, area, error);
    scanner scan = {pager, area, tsi_chunks_over(area, 0), flags, visit, user, WIDEST_TILE};
    while (scan.tile_side > NARROWEST_TILE &&
           (uint64_t)(scan.tile_side + 2) * (uint64_t)(scan.tile_side + 2) * USUAL_CHUNK >
               pager->memory)
        scan.tile_side /= 2;
    for (size_t i = 0; i < regions->list.count; i++)
        scan.total += count_chunks(&regions->list.items[i], scan.chunks);
    ts_status status = TS_OK;
    for (size_t i = 0; i < regions->list.count && status == TS_OK; i++) {
        const tsi_region *region = &regions->list.items[i];
        status = scan_square(&scan, region, chunks_of_region(region).min, TSI_REGION_SIDE, error);
    }
    warn_of_names(pager);
    return status;
}

static void explain_emptiness(void *pager)
{
    tsi_pager_explain_emptiness(pager, "world");
}

const tsi_pager_type tsi_anvil_pager = {destroy_pager, load_area, scan_area, explain_emptiness};
