/* Opening a save: its version, its chunks and its build. */
#include "formats/anvil/open.h"
#include "base/cells.h"
#include "base/options.h"
#include "formats/minecraft/cargo.h"

#define DEFAULT_MEMORY (UINT64_C(512) << 20)

enum {
    MOST_THREADS = 256,
    MOST_PROBES = 2 * TSI_REGION_CHUNKS,
    MOST_SAMPLES = 128,
    DEEPENED = 2825 /* the first DataVersion with 1.18's heights */
};

/* A stamp that the chunks' own form contradicts is ignored. */
const char *tsi_vintage_game(tsi_vintage age)
{
    if (age.era == TSI_ERA_NAMED)
        return age.data_version >= TSI_FLATTENED ? tsi_game_for_data_version(age.data_version)
                                                 : NULL;
    if (age.era == TSI_ERA_MCREGION)
        return age.is_after_beta ? "1.7" : "b1.7.3";
    if (age.data_version <= 0)
        return "1.8";
    return age.data_version < tsi_game_data_version(&(ts_game){"", TS_EDITION_JAVA, 11202})
               ? tsi_game_for_data_version(age.data_version)
               : TSI_LAST_LEGACY_GAME;
}

static bool is_fatal(ts_status status)
{
    return status == TS_ERR_MEMORY || status == TS_ERR_IO;
}

/* Reads the chunk saved last, or else the first sound one. `found` stays empty if none is. */
static ts_status probe(tsi_regions *regions, tsi_chunk_buffers *buffers, tsi_chunk_parts *parts,
                       tsi_chunk_place *found, ts_error *error)
{
    tsi_chunk_place place = regions->newest;
    size_t next = 0, end = regions->list.count * TSI_REGION_CHUNKS;
    for (int tries = 0; place.region && tries < MOST_PROBES; tries++) {
        tsi_nbt root;
        ts_status status = tsi_regions_read_chunk(regions, place, false, buffers, &root, error);
        if (is_fatal(status) || status == TS_ERR_LIMIT)
            return status;
        if (status == TS_OK && tsi_chunk_find_parts(root, parts, NULL) == TS_OK) {
            *found = place;
            return TS_OK;
        }
        if (buffers->plain.capacity > TSI_LARGE_CHUNK)
            tries += MOST_PROBES / 4; /* slow ones count for more */
        for (place.region = NULL; next < end && !place.region; next++) {
            tsi_region *region = &regions->list.items[next / TSI_REGION_CHUNKS];
            if (region->flags[next % TSI_REGION_CHUNKS])
                place = (tsi_chunk_place){region, (uint32_t)(next % TSI_REGION_CHUNKS)};
        }
    }
    return TS_OK;
}

/* Raises `age` to that of the newest of up to `samples` chunks, spread over a region. */
static ts_status sample_region(const tsi_regions *regions, tsi_region *region, size_t samples,
                               tsi_chunk_buffers *buffers, tsi_vintage *age, ts_error *error)
{
    size_t present = 0, seen = 0;
    for (size_t slot = 0; slot < TSI_REGION_CHUNKS; slot++)
        present += region->flags[slot] != 0;
    for (tsi_chunk_place place = {region, 0}; place.slot < TSI_REGION_CHUNKS; place.slot++) {
        if (!region->flags[place.slot] || seen++ % ((present + samples - 1) / samples) != 0)
            continue;
        tsi_nbt root;
        tsi_chunk_parts parts;
        ts_status status = tsi_regions_read_chunk(regions, place, false, buffers, &root, error);
        if (is_fatal(status))
            return status;
        if (status == TS_OK && tsi_chunk_find_parts(root, &parts, NULL) == TS_OK) {
            age->era = parts.era > age->era ? parts.era : age->era;
            age->data_version = tsi_max_i32(age->data_version, parts.data_version);
        }
    }
    return TS_OK;
}

/* Regions may have been gathered from several worlds, so the chunk saved last need not be the
 * newest. Large chunks are passed over. */
static ts_status sample_world(const tsi_regions *regions, tsi_vintage *age, ts_error *error)
{
    ts_context modest = *regions->context;
    if (modest.limits.inflated_bytes > TSI_LARGE_CHUNK)
        modest.limits.inflated_bytes = TSI_LARGE_CHUNK;
    tsi_chunk_buffers buffers = {{.context = &modest}, {.context = &modest}};
    const size_t count = regions->list.count;
    ts_status status = TS_OK;
    for (size_t i = 0; i < count && status == TS_OK; i += (count + MOST_SAMPLES - 1) / MOST_SAMPLES)
        status = sample_region(regions, &regions->list.items[i], (MOST_SAMPLES + count - 1) / count,
                               &buffers, age, error);
    tsi_buffer_free(&buffers.stored);
    tsi_buffer_free(&buffers.plain);
    return status;
}

/* A lone file may have been renamed, so it lies where its chunks say. */
static void place_lone_file(tsi_regions *regions, const tsi_chunk_parts *parts)
{
    tsi_region *region = regions->list.items;
    if (!parts->has_position)
        return;
    region->x = parts->position.x >> 5;
    region->z = parts->position.z >> 5;
    if (regions->is_lone_chunk) {
        region->flags[0] = 0;
        region->flags[tsi_slot_of(parts->position)] = TSI_CHUNK_PRESENT;
    }
}

static ts_status read_level(const tsi_regions *regions, tsi_chunk_buffers *buffers,
                            tsi_vintage *age, ts_warnings *warnings, ts_error *error)
{
    tsi_nbt root, stamp, game_type;
    ts_error failure;
    ts_status status =
        tsi_regions_read_file(regions, regions->level_entry, buffers, &root, &failure);
    if (status == TS_ERR_MEMORY)
        return tsi_fail_memory(error);
    if (status != TS_OK) {
        tsi_warn(warnings, "level.dat: %s; the version was taken from the chunks", failure.message);
        return TS_OK;
    }
    TSI_NBT_PICK(tsi_nbt_member(root, "Data"), TSI_FIELD("DataVersion", stamp),
                 TSI_FIELD("GameType", game_type));
    age->data_version = tsi_max_i32(age->data_version, tsi_nbt_integer(stamp, 0));
    age->is_after_beta = game_type.type != TSI_TAG_END;
    if (age->data_version >= TSI_FLATTENED)
        age->era = TSI_ERA_NAMED;
    return TS_OK;
}

ts_status tsi_find_vintage(tsi_regions *regions, tsi_vintage *age, ts_warnings *warnings,
                           ts_error *error)
{
    tsi_chunk_buffers buffers = {{.context = regions->context}, {.context = regions->context}};
    tsi_chunk_parts parts;
    tsi_chunk_place found = {0};
    ts_status status = probe(regions, &buffers, &parts, &found, error);
    *age = (tsi_vintage){TSI_ERA_NAMED};
    if (found.region) {
        *age = (tsi_vintage){parts.era, parts.data_version};
        if (regions->is_lone_file)
            place_lone_file(regions, &parts);
    }
    if (status == TS_OK && regions->level_entry != TSI_NO_ENTRY)
        status = read_level(regions, &buffers, age, warnings, error);
    else if (status == TS_OK && found.region && !regions->is_lone_file)
        status = sample_world(regions, age, error);
    tsi_buffer_free(&buffers.stored);
    tsi_buffer_free(&buffers.plain);
    return status;
}

static ts_status read_headers(tsi_pager *pager, ts_warnings *warnings, ts_error *error)
{
    tsi_regions *regions = &pager->regions;
    for (size_t i = 0; i < regions->list.count; i++) {
        tsi_region *region = &regions->list.items[i];
        ts_area cells =
            tsi_chunk_cells(tsi_chunk_at((tsi_chunk_place){region, 0}),
                            tsi_chunk_at((tsi_chunk_place){region, TSI_REGION_CHUNKS - 1}));
        if (tsi_area_is_empty(tsi_area_intersection(cells, pager->area)))
            continue;
        ts_error failure;
        ts_status status = tsi_regions_read_header(regions, region, &failure);
        if (status == TS_ERR_FORMAT)
            tsi_warn(warnings, "%s: %s; its chunks are damaged, and count as not loaded",
                     regions->folder.entries[region->entry].path, failure.message);
        else if (status != TS_OK)
            return tsi_fail(error, status, "%s", failure.message);
    }
    return TS_OK;
}

/* Forgets the chunks outside the chosen area, and returns the cells of the rest. */
static ts_area select_chunks(tsi_pager *pager)
{
    ts_area extent = TSI_EMPTY_AREA, wanted = tsi_chunks_over(pager->area, 0);
    for (size_t i = 0; i < pager->regions.list.count; i++) {
        tsi_chunk_place place = {&pager->regions.list.items[i], 0};
        for (; place.slot < TSI_REGION_CHUNKS; place.slot++) {
            ts_cell chunk = tsi_chunk_at(place);
            if (!tsi_area_contains(wanted, chunk))
                place.region->flags[place.slot] = 0;
            else if (place.region->flags[place.slot])
                extent = tsi_area_union(extent, (ts_area){chunk, chunk});
        }
    }
    pager->chunks = extent;
    if (tsi_area_is_empty(extent))
        return extent;
    extent = tsi_chunk_cells(extent.min, extent.max);
    extent.min.y = pager->low * 16;
    extent.max.y = pager->high * 16 + 15;
    if (pager->area.min.y > extent.max.y || pager->area.max.y < extent.min.y)
        extent.min.y = extent.max.y = pager->area.min.y;
    return tsi_area_intersection(extent, pager->area);
}

ts_status tsi_pager_create(const ts_context *context, const ts_folder *folder,
                           const ts_build_options *options, tsi_pager **pager, ts_error *error)
{
    *pager = tsi_alloc(context, 1, sizeof **pager);
    if (!*pager) {
        if (folder->close)
            folder->close(folder->user);
        return tsi_fail_memory(error);
    }
    ts_area area =
        options->area ? tsi_area_between(options->area->min, options->area->max) : TSI_EVERYWHERE;
    uint32_t threads = options->threads < MOST_THREADS ? options->threads : MOST_THREADS;
    **pager = (tsi_pager){.regions = {context, *folder, .level_entry = TSI_NO_ENTRY},
                          .area = tsi_area_intersection(area, TSI_EVERYWHERE),
                          .memory = options->memory ? options->memory : DEFAULT_MEMORY,
                          .threads = threads > 0 ? threads : 1,
                          .progress = options->progress,
                          .progress_user = options->progress_user};
    return TS_OK;
}

ts_status tsi_pager_start_build(tsi_pager *pager, const ts_build_options *options, tsi_vintage age,
                                ts_build **build, ts_error *error)
{
    bool is_deep = age.era == TSI_ERA_NAMED &&
                   (age.data_version >= DEEPENED || age.data_version < TSI_FLATTENED);
    pager->low = is_deep ? -4 : 0;
    pager->high = is_deep ? 19 : age.era == TSI_ERA_MCREGION ? 7 : 15;
    ts_world_options heights = {sizeof heights, true, pager->low * 16, pager->high * 16 + 16};
    TSI_TRY(tsi_build_start(pager->regions.context, options, tsi_vintage_game(age), &heights, build,
                            error));
    TSI_TRY(tsi_cargo_start(*build, error));
    pager->build = *build;
    (*build)->format = pager->regions.is_lone_file ? TS_FORMAT_REGION : TS_FORMAT_WORLD;
    (*build)->area = select_chunks(pager);
    (*build)->area_was_chosen = options->area != NULL;
    tsi_cargo_of(*build)->data_version = age.data_version;
    return tsi_cargo_add_extra((*build)->cargo, "biomes and pending ticks", (tsi_nbt){0}, error);
}

static ts_status open_world(tsi_pager *pager, const ts_build_options *options,
                            ts_warnings *warnings, ts_build **build, ts_error *error)
{
    tsi_vintage age;
    TSI_TRY(tsi_regions_find(&pager->regions, options->dimension, error));
    TSI_TRY(read_headers(pager, warnings, error));
    TSI_TRY(tsi_find_vintage(&pager->regions, &age, warnings, error));
    TSI_TRY(tsi_pager_start_build(pager, options, age, build, error));
    tsi_warnings_append(&(*build)->warnings, warnings);
    if (tsi_area_is_empty((*build)->area))
        tsi_pager_explain_emptiness(pager, "world");
    (*build)->pager_type = &tsi_anvil_pager;
    (*build)->pager = pager;
    return TS_OK;
}

ts_status ts_build_open_folder(const ts_context *context, const ts_folder *folder,
                               const ts_build_options *options, ts_build **build, ts_error *error)
{
    ts_folder copy;
    ts_build_options filled;
    *build = NULL;
    TSI_TRY(TSI_READ_OPTIONS(&copy, folder, error));
    ts_status status = TSI_READ_OPTIONS(&filled, options, error);
    if (status == TS_OK && (!copy.name || !copy.read))
        status = tsi_fail(error, TS_ERR_ARGUMENT, "the folder has no name or no way to be read");
    if (status != TS_OK) {
        if (copy.close)
            copy.close(copy.user);
        return status;
    }
    tsi_pager *pager;
    TSI_TRY(tsi_pager_create(context, &copy, &filled, &pager, error));
    ts_warnings warnings = {.text.context = context};
    status = open_world(pager, &filled, &warnings, build, error);
    tsi_warnings_free(&warnings);
    if (status != TS_OK) {
        tsi_error_locate(error, "%s", copy.name);
        ts_build_destroy(*build);
        *build = NULL;
        tsi_anvil_pager.destroy(pager);
    }
    return status;
}
