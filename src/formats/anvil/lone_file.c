/* A region file or a chunk on its own, read whole. */
#include "base/cells.h"
#include "blocks/versions.h"
#include "formats/anvil/anvil.h"
#include "formats/anvil/open.h"

enum { LAST_BETA_ID = 96 };

bool tsi_is_region(const ts_file *file)
{
    if (ts_format_from_name(file->name) == TS_FORMAT_REGION &&
        !tsi_slice_ends_with(tsi_slice_of(file->name), ".mcc") &&
        !(file->size >= 4 && memcmp(file->bytes, "tts", 4) == 0))
        return true;
    if (file->size <= 2 * (size_t)TSI_SECTOR || file->bytes[0] != 0)
        return false;
    /* Most of the header's entries must lead to something like a chunk. */
    int32_t balance = 0;
    for (size_t slot = 0; slot < TSI_REGION_CHUNKS; slot++) {
        uint64_t offset = (uint64_t)(tsi_nbt_u32(file->bytes + 4 * slot, false) >> 8) * TSI_SECTOR;
        if (offset == 0)
            continue;
        bool is_sound = offset > TSI_SECTOR && offset + 5 <= file->size &&
                        (uint8_t)(file->bytes[offset + 4] % 128 - 1) < 4;
        balance += is_sound ? 1 : -1;
    }
    return balance > 0;
}

static ts_status read_from_memory(void *user, size_t entry, uint64_t offset, uint8_t *bytes,
                                  size_t count, ts_error *error)
{
    (void)error;
    memcpy(bytes, ((const ts_file *)user)[entry].bytes + offset, count);
    return TS_OK;
}

static ts_status list_lone_files(tsi_regions *regions, ts_error *error)
{
    const ts_folder_entry *entries = regions->folder.entries;
    tsi_region region = {.entities_entry = TSI_NO_ENTRY};
    int32_t x, z;
    tsi_anvil_file kind = tsi_parse_anvil_name(entries->path, &x, &z);
    if (kind == TSI_ANVIL_MCA || kind == TSI_ANVIL_MCR)
        region = (tsi_region){x, z, 0, TSI_NO_ENTRY};
    for (size_t i = 1; i < regions->folder.entry_count; i++) {
        const char *path = entries[i].path;
        tsi_slice folder = {path, (size_t)(tsi_slice_file_name(path).text - path)};
        bool holds_entities = tsi_slice_ends_with(folder, "entities/");
        kind = tsi_parse_anvil_name(path, &x, &z);
        if (kind == TSI_ANVIL_MCA && holds_entities)
            region.entities_entry = i;
        if (kind == TSI_ANVIL_MCC && !TSI_PUSH(regions->context, &regions->outside,
                                               (tsi_outside_chunk){{x, 0, z}, false, i}))
            return tsi_fail_memory(error);
    }
    if (!TSI_PUSH(regions->context, &regions->list, region))
        return tsi_fail_memory(error);
    if (!regions->is_lone_chunk)
        return tsi_regions_read_header(regions, regions->list.items, error);
    regions->list.items->flags[0] = TSI_CHUNK_PRESENT;
    regions->newest = (tsi_chunk_place){regions->list.items, 0};
    return TS_OK;
}

static ts_status load_whole(tsi_pager *pager, const ts_build_options *options, tsi_vintage age,
                            ts_build **build, ts_error *error)
{
    TSI_TRY(tsi_pager_start_build(pager, options, age, build, error));
    return tsi_anvil_pager.load(pager, TSI_EVERYWHERE, TSI_LOAD_DATA, error);
}

/* Starts afresh if `seen` is another game's vintage than `*age`. */
static ts_status reload_as(tsi_pager *pager, const ts_build_options *options,
                           const tsi_region *untouched, tsi_vintage seen, tsi_vintage *age,
                           ts_build **build, ts_error *error)
{
    if (tsi_slice_equal(tsi_slice_of(tsi_vintage_game(seen)), tsi_slice_of(tsi_vintage_game(*age))))
        return TS_OK;
    ts_build_destroy(*build);
    *pager->regions.list.items = *untouched;
    pager->census = (tsi_chunk_census){0};
    pager->loaded.count = 0;
    *age = seen;
    return load_whole(pager, options, seen, build, error);
}

/* Moves a stamp to the version that knows the most of a build's names. */
static ts_status correct_stamp(ts_build *build, int32_t *data_version, ts_error *error)
{
    ts_survey survey;
    TSI_TRY(ts_build_survey(build, &survey, error));
    tsi_named_state *names = tsi_alloc(build->context, survey.count, sizeof *names);
    if (!names)
        return tsi_fail_memory(error);
    size_t count = 0;
    for (ts_block block = 0; block < survey.count; block++) {
        const char *name = ts_block_name(build->registry, block);
        if (survey.counts[block] > 0)
            names[count++] = (tsi_named_state){{name, strlen(name)}};
    }
    const char *chosen;
    ts_game game;
    ts_status status =
        tsi_choose_java_game(build->context, *data_version, names, count, &chosen, error);
    if (status == TS_OK && tsi_parse_game(chosen, &game) &&
        game.release > ts_registry_game(build->registry)->release)
        *data_version = tsi_game_data_version(&game);
    tsi_free(build->context, names);
    return status;
}

static ts_status read_lone_file(tsi_pager *pager, const ts_build_options *options, ts_build **build,
                                ts_error *error)
{
    tsi_chunk_census *census = &pager->census;
    tsi_vintage age;
    TSI_TRY(list_lone_files(&pager->regions, error));
    TSI_TRY(tsi_find_vintage(&pager->regions, &age, NULL, error));
    tsi_region untouched = *pager->regions.list.items;
    TSI_TRY(load_whole(pager, options, age, build, error));
    if (census->read == 0 && census->damaged > 0)
        return tsi_fail(error, census->first_damage.status, "%s; no chunk could be read",
                        census->first_damage.message);

    if (census->read > 0 && !options->game && !options->registry) {
        /* The chunk that was probed need not be the newest, and every stamp may be wrong. */
        tsi_vintage seen = {census->newest_era, census->newest_version,
                            census->highest_id > LAST_BETA_ID};
        TSI_TRY(reload_as(pager, options, &untouched, seen, &age, build, error));
        if (seen.era == TSI_ERA_NAMED && census->warned[TSI_LENIENCY_UNKNOWN_BLOCK])
            TSI_TRY(correct_stamp(*build, &seen.data_version, error));
        TSI_TRY(reload_as(pager, options, &untouched, seen, &age, build, error));
    }
    ts_area chosen = (*build)->area, bounds = tsi_build_bounds(*build);
    (*build)->area = options->area && !tsi_area_is_empty(bounds) ? chosen : bounds;
    if (tsi_area_is_empty(bounds))
        tsi_pager_explain_emptiness(pager, "file");
    if (options->dimension)
        tsi_warn(&(*build)->warnings, "a dimension applies only to a world's folder");
    return TS_OK;
}

static ts_status read_files(const ts_context *context, const ts_file *files, size_t count,
                            bool is_lone_chunk, const ts_build_options *options, ts_build **build,
                            ts_error *error)
{
    ts_folder_entry *entries = tsi_alloc(context, count, sizeof *entries);
    if (!entries)
        return tsi_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        entries[i] = (ts_folder_entry){files[i].name, files[i].size};
    ts_folder folder = {sizeof folder, files->name,   entries,
                        count,         (void *)files, read_from_memory};
    tsi_pager *pager;
    ts_status status = tsi_pager_create(context, &folder, options, &pager, error);
    if (status == TS_OK) {
        pager->memory = INT64_MAX;
        pager->regions.is_lone_file = true;
        pager->regions.is_lone_chunk = is_lone_chunk;
        status = read_lone_file(pager, options, build, error);
        tsi_anvil_pager.destroy(pager);
    }
    tsi_free(context, entries);
    return status;
}

ts_status tsi_read_region(const ts_context *context, const ts_file *files, size_t count,
                          const ts_build_options *options, ts_build **build, ts_error *error)
{
    return read_files(context, files, count, false, options, build, error);
}

ts_status tsi_read_lone_chunk(const ts_context *context, const ts_file *file,
                              const ts_build_options *options, ts_build **build, ts_error *error)
{
    return read_files(context, file, 1, true, options, build, error);
}
