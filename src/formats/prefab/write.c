/* From a build to a prefab's files. */
#include "base/cells.h"
#include "base/slice.h"
#include "formats/prefab/indexed.h"
#include "formats/prefab/prefab.h"
#include "formats/prefab/volumes.h"
#include "formats/prefab/write_tts.h"

typedef struct writer {
    const char *name;
    const tsi_prefab *prefab;
    tsi_tts_plan plan;
    tsi_names names; /* the prefab's, and any that it has gained */
    uint64_t *counts;
    uint32_t *ids;
    uint8_t taken[TSI_TTS_ID_COUNT / 8]; /* a bit for each id that some cell has */
    tsi_notes notes;
    tsi_buffer content, file_name;
    ts_files *files;
    ts_error *error;
} writer;

static ts_status choose_layout(writer *work, const ts_write_options *options)
{
    const ts_build *build = work->plan.build;
    ts_area area = options->area ? tsi_area_between(options->area->min, options->area->max)
                   : tsi_area_is_empty(build->area) ? (ts_area){0}
                                                    : build->area;
    uint32_t version = options->version ? options->version : build->format_version;
    if (!tsi_tts_layout_of(version))
        return tsi_fail(work->error, TS_ERR_UNSUPPORTED,
                        "%s: prefab version %lu is not supported, only " TSI_TTS_VERSIONS,
                        work->name, (unsigned long)version);
    if (!tsi_cell_in_range(area.min) || !tsi_cell_in_range(area.max))
        return tsi_fail(work->error, TS_ERR_ARGUMENT, "%s: the area is out of range", work->name);
    ts_cell size = tsi_prefab_size(area);
    uint64_t limit = build->context->limits.cells;
    limit = limit < SIZE_MAX / 8 ? limit : SIZE_MAX / 8;
    if (tsi_max_i32(size.x, tsi_max_i32(size.y, size.z)) > TSI_TTS_SIDE_LIMIT ||
        tsi_area_cells(area) > limit)
        return tsi_fail(
            work->error, TS_ERR_LIMIT,
            "%s: %ld x %ld x %ld cells, but a prefab may have %d a side and %llu in all",
            work->name, (long)size.x, (long)size.y, (long)size.z, TSI_TTS_SIDE_LIMIT,
            (unsigned long long)limit);
    work->plan.area = area;
    work->plan.version = version;
    work->plan.is_unchanged = !build->edited && version == build->format_version &&
                              tsi_cell_equal(area.min, build->area.min) &&
                              tsi_cell_equal(area.max, build->area.max);
    return TS_OK;
}

static bool is_free(const writer *work, uint32_t id)
{
    return !tsi_bit_is_set(work->taken, id) && !tsi_names_find(&work->names, id);
}

/* Without a .blocks.nim, the game reads the ids of its own blocks.xml. */
static bool needs_every_name(const writer *work)
{
    return work->names.entries.count > 0 || work->plan.version > TSI_LAST_NUMBERED_VERSION;
}

static ts_status give_ids(writer *work, uint32_t block_count)
{
    const ts_registry *registry = work->plan.build->registry;
    uint32_t limit = 1U << tsi_tts_layout_of(work->plan.version)->id_bits, next = 1;
    for (ts_block block = 0; block < block_count; block++) {
        work->ids[block] =
            work->counts[block] ? tsi_names_id(&work->names, ts_block_name(registry, block)) : 0;
        if (work->ids[block] < limit)
            tsi_set_bit(work->taken, work->ids[block]);
    }
    for (ts_block block = 0; block < block_count; block++) {
        if (work->ids[block] < limit)
            continue;
        while (next < limit && !is_free(work, next))
            next++;
        if (next == limit)
            return tsi_fail(work->error, TS_ERR_LIMIT,
                            "%s: prefab version %u has no id left for %s", work->name,
                            (unsigned)work->plan.version, ts_block_name(registry, block));
        if (work->names.entries.count == 0)
            TSI_TRY(tsi_names_add(&work->names, 0, "air", work->error));
        TSI_TRY(tsi_names_add(&work->names, next, ts_block_name(registry, block), work->error));
        work->ids[block] = next;
        if (ts_block_name(registry, block)[0] == '#')
            tsi_warn(work->plan.warnings, "%s has no name, so it means nothing in this prefab",
                     ts_block_name(registry, block));
    }
    return TS_OK;
}

/* Copies in the names that so far came from an old game's blocks.xml. */
static ts_status name_numbered_ids(writer *work)
{
    for (uint32_t id = 0, position; id < TSI_TTS_ID_COUNT; id++) {
        const char *name =
            tsi_bit_is_set(work->taken, id) ? tsi_names_find(&work->names, id) : NULL;
        if (name && !tsi_map_find(&work->names.by_id, &id, sizeof id, &position) &&
            (id > 0 || !work->prefab->nim.bytes))
            TSI_TRY(tsi_names_add(&work->names, id, name, work->error));
    }
    return TS_OK;
}

static ts_status choose_ids(writer *work)
{
    const ts_build *build = work->plan.build;
    uint32_t block_count = ts_registry_block_count(build->registry);
    work->counts = tsi_alloc_zeroed(build->context, block_count, sizeof *work->counts);
    work->ids = tsi_alloc(build->context, block_count, sizeof *work->ids);
    if (!work->counts || !work->ids)
        return tsi_fail_memory(work->error);
    work->plan.ids = work->ids;
    work->plan.names = &work->names;
    ts_build_count_blocks(build, work->counts, block_count);
    TSI_TRY(tsi_names_add_all(&work->names, &work->prefab->names, work->error));
    TSI_TRY(give_ids(work, block_count));
    bool is_numbered = work->names.numbered && !work->plan.is_unchanged && needs_every_name(work);
    return is_numbered || work->prefab->is_new ? name_numbered_ids(work) : TS_OK;
}

/* Takes `content`, unless it is empty. */
static ts_status add_companion(writer *work, const char *suffix)
{
    if (work->content.size == 0 && !work->content.failed)
        return TS_OK;
    tsi_slice stem = tsi_slice_of(work->name);
    if (tsi_slice_ends_with(stem, ".tts"))
        stem.length -= strlen(".tts");
    work->file_name.size = 0;
    tsi_buffer_print(&work->file_name, "%.*s%s", TSI_SLICE_ARGS(stem), suffix);
    TSI_TRY(tsi_buffer_status(&work->file_name, work->error));
    return tsi_files_add(work->files, (const char *)work->file_name.bytes, &work->content,
                         work->error);
}

static ts_status write_names(writer *work)
{
    const tsi_prefab *prefab = work->prefab;
    if (work->names.entries.count > 0 && !prefab->nim.bytes &&
        work->plan.version <= TSI_LAST_NUMBERED_VERSION)
        tsi_warn(work->plan.warnings,
                 "the prefab now needs a " TSI_NIM_SUFFIX ", which games of its age may not read");
    if (work->names.entries.count > prefab->names.entries.count)
        tsi_names_write(&work->names, &work->content);
    else if (prefab->nim.bytes)
        tsi_buffer_append(&work->content, prefab->nim.bytes, prefab->nim.size);
    return add_companion(work, TSI_NIM_SUFFIX);
}

static ts_status write_notes(writer *work)
{
    const ts_build *build = work->plan.build;
    ts_area area = work->plan.area;
    TSI_TRY(tsi_notes_copy(build->context, &work->prefab->notes, &work->notes, work->error));
    if (!work->plan.is_unchanged)
        TSI_TRY(tsi_indexed_update(&work->notes, build, area, work->error));
    if (!tsi_cell_equal(area.min, (ts_cell){0}))
        TSI_TRY(tsi_volumes_move(&work->notes, build, &(tsi_transform){.source = area},
                                 work->plan.warnings, work->error));
    if (!work->plan.is_unchanged)
        TSI_TRY(tsi_volumes_fit(&work->notes, area, work->error));
    if (tsi_notes_have_file(&work->notes))
        TSI_TRY(tsi_notes_write(&work->notes, &work->content, work->error));
    return add_companion(work, TSI_XML_SUFFIX);
}

static ts_status write_indoors(writer *work)
{
    tsi_span old = work->prefab->ins;
    if (!work->plan.is_unchanged)
        TSI_TRY(tsi_indoors_write(work->plan.build, work->plan.area, &work->content, work->error));
    else if (old.bytes)
        tsi_buffer_append(&work->content, old.bytes, old.size);
    return add_companion(work, TSI_INS_SUFFIX);
}

static ts_status write_files(writer *work, const ts_write_options *options)
{
    TSI_TRY(choose_layout(work, options));
    TSI_TRY(choose_ids(work));
    TSI_TRY(tsi_tts_write(&work->plan, &work->content, work->error));
    TSI_TRY(tsi_files_add(work->files, work->name, &work->content, work->error));
    TSI_TRY(write_names(work));
    TSI_TRY(write_notes(work));
    return write_indoors(work);
}

ts_status tsi_prefab_write(const ts_build *build, const char *name, const ts_write_options *options,
                           ts_files *files, ts_error *error)
{
    const ts_context *context = build->context;
    if (!tsi_prefab_of(build))
        return tsi_fail(error, TS_ERR_UNSUPPORTED,
                        "%s: only a 7 Days to Die build can be written as a prefab", name);
    writer work = {
        .name = name,
        .prefab = tsi_prefab_of(build),
        .plan = {.build = build, .warnings = &files->warnings},
        .names = tsi_names_empty(context, build->definitions, build->format_version),
        .content.context = context,
        .file_name.context = context,
        .files = files,
        .error = error,
    };
    ts_status status = write_files(&work, options);
    tsi_names_free(&work.names);
    tsi_free(context, work.counts);
    tsi_free(context, work.ids);
    tsi_notes_free(&work.notes);
    tsi_buffer_free(&work.content);
    tsi_buffer_free(&work.file_name);
    return status;
}
