/* Which chunks are loaded, and which are dropped to make room. */
#include "formats/anvil/pager.h"

#include "base/cells.h"
#include "world/world.h"

#include <inttypes.h>

enum {
    MARGIN = 2,         /* cells: a block that reaches in, and the neighbour that shapes it */
    ALWAYS_FIT = 16,    /* chunks */
    JOBS_A_THREAD = 16, /* in each of two batches */
    USUAL_JOB = 1 << 20 /* bytes, at the most */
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
    uint64_t batch = pager->threads > 1 ? (uint64_t)pager->threads * JOBS_A_THREAD : 1;
    uint64_t affordable = pager->memory / USUAL_JOB / 2;
    if (batch > affordable)
        batch = affordable > pager->threads ? affordable : pager->threads;
    const uint64_t count = 2 * batch;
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

static bool want_region(tsi_pager *pager, tsi_region *region, ts_area chunks)
{
    ts_area inside = tsi_area_intersection(chunks, tsi_region_chunks(region));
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
    uint64_t room = (uint64_t)coming * TSI_USUAL_CHUNK;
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

/* Only one thread can change the world, so it stores one batch while the rest decode the next. */
typedef struct relay {
    tsi_pager *pager;
    uint32_t flags;
    tsi_chunk_job *decoded, *fresh;
    size_t decoded_count, fresh_count;
    ts_status status; /* of storing */
    ts_error *error;
} relay;

static void store_batch(relay *work)
{
    for (size_t i = 0; i < work->decoded_count && work->status == TS_OK; i++)
        work->status = tsi_job_finish(work->pager, &work->decoded[i], work->flags, work->error);
    work->decoded_count = 0;
}

/* A chunk that was not decoded may add to the registry, which decoding reads. A host's callbacks
 * are only ever called on its own thread. */
static bool must_store_alone(const relay *work)
{
    const ts_build *build = work->pager->build;
    bool is_alone = build->world->kinds.any_has_callback;
    for (size_t i = 0; i < work->decoded_count && !is_alone; i++) {
        const tsi_chunk_job *job = &work->decoded[i];
        is_alone = job->status != TS_OK;
        for (size_t j = 0; j < job->blocks.states.count && !is_alone; j++)
            is_alone = tsi_state_entry(build->registry, job->blocks.states.items[j])->callbacks;
    }
    return is_alone;
}

static void run_legs(void *argument, size_t first, size_t end)
{
    relay *work = argument;
    for (size_t i = first; i < end; i++) {
        if (i == 0)
            store_batch(work);
        else
            tsi_job_run(work->pager, &work->fresh[i - 1]);
    }
}

static ts_status run_relay(relay *work)
{
    const tsi_pager *pager = work->pager;
    if (must_store_alone(work))
        store_batch(work);
    TSI_TRY(work->status);
    /* One chunk, as a query often wants, is not worth a thread. */
    uint32_t threads = work->fresh_count + (work->decoded_count > 0) > 1 ? pager->threads : 1;
    tsi_run_ranges(pager->regions.context, threads, work->fresh_count + 1, 1, run_legs, work);
    tsi_chunk_job *spare = work->decoded;
    work->decoded = work->fresh;
    work->decoded_count = work->fresh_count;
    work->fresh = spare;
    work->fresh_count = 0;
    return work->status;
}

/* Each kind of mismatch is reported once, when it is first met. */
void tsi_pager_warn_of_names(tsi_pager *pager)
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

void tsi_pager_report(const tsi_pager *pager, uint64_t done, uint64_t total)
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
    const size_t batch = pager->job_count / 2;
    relay work = {pager, flags, pager->jobs, pager->jobs + batch, .error = error};
    for (size_t next = 0; next < total;) {
        for (; next < total && work.fresh_count < batch; next++) {
            if ((wanted[next].region->flags[wanted[next].slot] & ready) != ready)
                work.fresh[work.fresh_count++].place = wanted[next];
        }
        if (work.fresh_count == 0)
            break;
        TSI_TRY(make_room(pager, chunks, work.decoded_count + work.fresh_count, error));
        pager->ran_out_of_room = total > ALWAYS_FIT && memory_in_use(pager) > pager->memory;
        if (pager->ran_out_of_room)
            return tsi_fail(error, TS_ERR_LIMIT,
                            "the %zu chunks of the area do not fit in %" PRIu64
                            " bytes of memory; choose a smaller area or allow more",
                            total, pager->memory);
        TSI_TRY(run_relay(&work));
        if (reports && total > ALWAYS_FIT)
            tsi_pager_report(pager, next, total);
    }
    store_batch(&work);
    TSI_TRY(work.status);
    for (size_t i = 0; i < total && flags & TSI_LOAD_KEEP; i++)
        wanted[i].region->flags[wanted[i].slot] |= TSI_CHUNK_KEPT;
    pager->keeps_all |= flags & TSI_LOAD_KEEP && tsi_area_contains(chunks, pager->chunks.min) &&
                        tsi_area_contains(chunks, pager->chunks.max);
    return TS_OK;
}

ts_status tsi_pager_load(tsi_pager *pager, ts_area cells, uint32_t flags, bool reports,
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
    ts_status status = tsi_pager_load(pager, area, flags, true, error);
    tsi_pager_warn_of_names(pager);
    return status;
}

static void explain_emptiness(void *pager)
{
    tsi_pager_explain_emptiness(pager, "world");
}

const tsi_pager_type tsi_anvil_pager = {destroy_pager, load_area, tsi_pager_scan,
                                        explain_emptiness};
