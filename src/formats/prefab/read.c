/* From a prefab's files to a build. */
#include "base/cells.h"
#include "blocks/lookup.h"
#include "formats/prefab/cargo.h"
#include "formats/prefab/indexed.h"
#include "formats/prefab/prefab.h"
#include "trueshape/definitions.h"

#include <string.h>

/* What the cells of one id have in common. */
typedef struct id_info {
    bool is_known; /* the rest has been filled in */
    bool is_air;
    bool is_second; /* its name has another id */
    uint8_t density;
    ts_state state;
} id_info;

/* Things of one kind that a warning lists. */
typedef struct examples {
    size_t count;
    tsi_buffer first;
} examples;

enum { EXAMPLE_COUNT = 5, RECENT_STATES = 251 };

typedef struct reader {
    ts_build *build;
    tsi_prefab *prefab;
    const char *name;
    tsi_tts tts;
    id_info ids[TSI_TTS_ID_COUNT];
    examples nameless, undefined;
    size_t children;
    ts_state palette[TS_SECTION_CELLS + 1];
    uint16_t indices[TS_SECTION_CELLS];
    tsi_buffer record;
    ts_error *error;
} reader;

static void add_example(examples *list, const char *name)
{
    if (list->count++ < EXAMPLE_COUNT)
        tsi_buffer_print(&list->first, "%s%s", list->count > 1 ? ", " : "", name);
}

static ts_status learn_id(reader *work, uint32_t id)
{
    ts_registry *registry = work->build->registry;
    const tsi_names *names = &work->prefab->names;
    tsi_id_text spare;
    const char *name = tsi_names_show(names, id, &spare);
    id_info *info = &work->ids[id];
    ts_block block;
    if (ts_registry_find_block(registry, name, &block))
        info->state = ts_block_default_state(registry, block);
    else
        TSI_TRY(tsi_lookup_state(registry, &(tsi_named_state){{name, strlen(name)}}, NULL,
                                 &info->state, work->error));
    block = ts_state_block(registry, info->state);
    info->is_known = true;
    info->is_air = info->state == ts_registry_air(registry);
    info->is_second = tsi_names_id(names, name) != id;
    info->density = tsi_usual_density(work->build, block);
    if (name == spare.text)
        add_example(&work->nameless, name);
    else if (work->build->definitions && ts_block_is_unknown(registry, block))
        add_example(&work->undefined, name);
    return TS_OK;
}

static ts_status set_data(reader *work, size_t index, tsi_channel channel, const void *bytes,
                          size_t size)
{
    return tsi_build_set_data(work->build, tsi_tts_cell(work->tts.size, index), channel,
                              (tsi_span){bytes, size}, work->error);
}

static ts_status read_cell_data(reader *work, size_t index)
{
    const tsi_tts *tts = &work->tts;
    uint32_t word = tsi_tts_word(tts, index), id = tsi_tts_id(tts->layout, word);
    work->children += word != tsi_get_le(tts->words.bytes + 4 * index, 4);
    if (!work->ids[id].is_known)
        TSI_TRY(learn_id(work, id));
    const id_info *info = &work->ids[id];

    uint32_t rotation = tsi_tts_rotation(tts->layout, word);
    if (info->is_second || word != (id | (info->is_air ? 0 : rotation) << tts->layout->id_bits)) {
        tsi_cell_meta meta = {.air_rotation = (uint8_t)(info->is_air ? rotation : 0)};
        tsi_put_le(meta.bits, tsi_tts_meta_from_word(tts->layout, word), sizeof meta.bits);
        tsi_put_le(meta.id, info->is_second ? id : 0, sizeof meta.id);
        TSI_TRY(set_data(work, index, TSI_CHANNEL_META, &meta, sizeof meta));
    }
    if (tts->density.bytes[index] != info->density)
        TSI_TRY(set_data(work, index, TSI_CHANNEL_DENSITY, tts->density.bytes + index, 1));
    if (tts->damage.bytes && tsi_get_le(tts->damage.bytes + 2 * index, 2) != 0)
        TSI_TRY(set_data(work, index, TSI_CHANNEL_DAMAGE, tts->damage.bytes + 2 * index, 2));
    return TS_OK;
}

/* Every id has been learnt. */
static ts_status read_section(reader *work, ts_cell section)
{
    const tsi_tts *tts = &work->tts;
    const int32_t side = TS_SECTION_SIDE;
    ts_cell low = {section.x * side, section.y * side, section.z * side};
    ts_area area = {low, tsi_cell_add(low, (ts_cell){side - 1, side - 1, side - 1})};
    area = tsi_area_intersection(area, work->build->area);

    /* The palette may repeat a state, so a small cache is enough to keep it short. */
    uint16_t recent[RECENT_STATES] = {0};
    size_t count = 1;
    work->palette[0] = ts_registry_air(work->build->registry);
    memset(work->indices, 0, sizeof work->indices);
    TSI_FOR_CELLS (cell, area) {
        uint32_t word = tsi_tts_word(tts, tsi_tts_index(tts->size, cell));
        const id_info *info = &work->ids[tsi_tts_id(tts->layout, word)];
        if (info->is_air)
            continue;
        ts_state state = info->state + tsi_tts_rotation(tts->layout, word);
        uint16_t *entry = &recent[state % RECENT_STATES];
        if (work->palette[*entry] != state) {
            *entry = (uint16_t)count;
            work->palette[count++] = state;
        }
        ts_cell local = tsi_cell_subtract(cell, low);
        work->indices[(local.y * side + local.z) * side + local.x] = *entry;
    }
    return count == 1 ? TS_OK
                      : ts_world_set_section(work->build->world, section, work->palette, count,
                                             work->indices, work->error);
}

static ts_status read_sparse(reader *work, tsi_tts_sparse sparse, tsi_channel channel, size_t size)
{
    for (size_t i = 0, used = 0; used < sparse.values.size; i++) {
        if (!tsi_bit_is_set(sparse.bits.bytes, i))
            continue;
        TSI_TRY(set_data(work, i, channel, sparse.values.bytes + used, size));
        used += size;
    }
    return TS_OK;
}

static ts_status read_record(reader *work, int kind, uint32_t order, tsi_span record)
{
    const tsi_record_kind *layout = &tsi_record_kinds[kind];
    work->record.size = 0;
    tsi_buffer_append_le(&work->record, order, TSI_ORDER_SIZE);
    tsi_buffer_append(&work->record, record.bytes, record.size);
    TSI_TRY(tsi_buffer_status(&work->record, work->error));
    tsi_stray found = {kind, .data = {work->record.bytes, work->record.size}};
    if (record.size >= layout->position_at + 12) {
        const uint8_t *at = record.bytes + layout->position_at;
        found.cell = (ts_cell){(int32_t)tsi_get_le(at, 4), (int32_t)tsi_get_le(at + 4, 4),
                               (int32_t)tsi_get_le(at + 8, 4)};
        const int32_t near = TSI_TTS_SIDE_LIMIT;
        found.has_cell =
            tsi_area_contains((ts_area){{-near, -near, -near}, {near, near, near}}, found.cell);
    }
    if (found.has_cell && tsi_area_contains(work->build->area, found.cell) &&
        !tsi_build_data(work->build, found.cell, layout->channel).bytes)
        return tsi_build_set_data(work->build, found.cell, layout->channel, found.data,
                                  work->error);
    return tsi_prefab_add_stray(work->prefab, found, work->error);
}

static ts_status read_records(reader *work, int kind)
{
    tsi_span all = work->tts.records[kind];
    uint32_t order = 0;
    for (size_t at = 0, size; at < all.size; at += size) {
        size = tsi_record_kinds[kind].header_size + tsi_get_le(all.bytes + at, 2);
        TSI_TRY(read_record(work, kind, order++, (tsi_span){all.bytes + at, size}));
    }
    return TS_OK;
}

static ts_status read_cells(reader *work)
{
    for (size_t i = 0; i < work->tts.cell_count; i++)
        TSI_TRY(read_cell_data(work, i));
    ts_cell last = work->build->area.max;
    ts_area sections = {
        {0}, {last.x / TS_SECTION_SIDE, last.y / TS_SECTION_SIDE, last.z / TS_SECTION_SIDE}};
    TSI_FOR_CELLS (section, sections)
        TSI_TRY(read_section(work, section));
    TSI_TRY(read_sparse(work, work->tts.paint, TSI_CHANNEL_PAINT, TSI_TTS_PAINT_SIZE));
    TSI_TRY(read_sparse(work, work->tts.water, TSI_CHANNEL_WATER, TSI_TTS_WATER_SIZE));
    for (int kind = 0; kind < TSI_RECORD_KIND_COUNT; kind++)
        TSI_TRY(read_records(work, kind));
    return TS_OK;
}

static ts_status warn_of(reader *work, const examples *list, const char *what, const char *hint)
{
    TSI_TRY(tsi_buffer_status(&list->first, work->error));
    if (list->count > 0)
        tsi_warn(&work->build->warnings, "%s: %s (%zu): %s%s%s", work->name, what, list->count,
                 (const char *)list->first.bytes, list->count > EXAMPLE_COUNT ? ", ..." : "", hint);
    return TS_OK;
}

static ts_status report(reader *work)
{
    const char *hint = work->prefab->nim.bytes ? ""
                       : work->tts.version > TSI_LAST_NUMBERED_VERSION
                           ? "; the prefab has no " TSI_NIM_SUFFIX
                           : "; the names are in the blocks.xml of the game that made the prefab";
    TSI_TRY(warn_of(work, &work->nameless, "block ids with no name", hint));
    TSI_TRY(warn_of(work, &work->undefined, "blocks that the game does not define", ""));
    if (work->children > 0)
        tsi_warn(&work->build->warnings,
                 "%s: %zu cells are stored as parts of multi-blocks, and are read "
                 "as air",
                 work->name, work->children);
    if (work->prefab->notes.is_sealed)
        tsi_warn(&work->build->warnings, "%s: its .xml is kept unread, for lack of an XML codec",
                 work->name);
    tsi_prefab_report_overlaps(work->build, work->name);
    return TS_OK;
}

static ts_status keep_file(reader *work, const ts_file *file, tsi_span *kept)
{
    *kept = (tsi_span){file->bytes, file->size};
    return tsi_prefab_keep(work->prefab, kept, work->error);
}

static ts_status read_files(reader *work, const ts_file *files, size_t count)
{
    tsi_prefab *prefab = work->prefab;
    const ts_file *nim = tsi_prefab_companion(files, count, TSI_NIM_SUFFIX);
    const ts_file *ins = tsi_prefab_companion(files, count, TSI_INS_SUFFIX);
    work->build->area = (ts_area){{0}, tsi_cell_subtract(work->tts.size, (ts_cell){1, 1, 1})};
    TSI_TRY(tsi_notes_read(work->build->context, tsi_prefab_companion(files, count, TSI_XML_SUFFIX),
                           &prefab->notes, work->error));
    if (nim) {
        TSI_TRY(tsi_names_read(&prefab->names, nim, work->error));
        TSI_TRY(keep_file(work, nim, &prefab->nim));
    }
    if (ins) {
        TSI_TRY(tsi_indoors_read(work->build, work->tts.size, ins, work->error));
        TSI_TRY(keep_file(work, ins, &prefab->ins));
    }
    prefab->entities = work->tts.entities;
    prefab->tail = work->tts.tail;
    TSI_TRY(tsi_prefab_keep(prefab, &prefab->entities, work->error));
    TSI_TRY(tsi_prefab_keep(prefab, &prefab->tail, work->error));
    TSI_TRY(read_cells(work));
    TSI_TRY(tsi_indexed_mark(work->build, &prefab->notes, work->error));
    return report(work);
}

static ts_status start_build(const ts_context *context, const ts_build_options *options,
                             uint32_t version, ts_build **build, ts_error *error)
{
    ts_build_options chosen = *options;
    chosen.data = NULL;
    if (options->definitions && !options->registry) {
        ts_registry *registry;
        TSI_TRY(ts_definitions_open_registry(options->definitions, options->packs,
                                             options->pack_count, &registry, error));
        TSI_TRY(tsi_build_create(context, registry, true, build, error));
        tsi_warnings_append(&(*build)->warnings, ts_registry_warnings(registry));
    } else {
        TSI_TRY(tsi_build_start(context, &chosen, "7dtd", NULL, build, error));
    }
    ts_build *made = *build;
    if (made->registry->game.edition != TS_EDITION_7DTD)
        return tsi_fail(error, TS_ERR_ARGUMENT, "a prefab is of the game 7dtd, not of %s",
                        made->registry->game.name);
    made->definitions = options->definitions;
    made->format = TS_FORMAT_PREFAB;
    made->format_version = version;
    made->cargo_type = &tsi_prefab_cargo;
    made->cargo = tsi_prefab_allocate(made);
    return made->cargo ? TS_OK : tsi_fail_memory(error);
}

bool tsi_prefab_recognise(const ts_file *file)
{
    return file->size >= sizeof TSI_TTS_MAGIC &&
           memcmp(file->bytes, TSI_TTS_MAGIC, sizeof TSI_TTS_MAGIC) == 0;
}

ts_status tsi_prefab_read(const ts_context *context, const ts_file *files, size_t count,
                          const ts_build_options *options, ts_build **build, ts_error *error)
{
    tsi_tts tts;
    TSI_TRY(tsi_tts_parse(context, &files[0], &tts, error));
    TSI_TRY(start_build(context, options, tts.version, build, error));
    reader *work = tsi_alloc_zeroed(context, 1, sizeof *work);
    if (!work)
        return tsi_fail_memory(error);
    work->build = *build;
    work->prefab = (*build)->cargo;
    work->name = files[0].name;
    work->tts = tts;
    work->error = error;
    work->nameless.first.context = work->undefined.first.context = work->record.context = context;
    ts_status status = read_files(work, files, count);
    tsi_buffer_free(&work->nameless.first);
    tsi_buffer_free(&work->undefined.first);
    tsi_buffer_free(&work->record);
    tsi_free(context, work);
    return status;
}

ts_status tsi_prefab_create(const ts_context *context, const ts_build_options *options,
                            ts_build **build, ts_error *error)
{
    /* PrefabSize is filled in when the prefab is written. */
    static const char *const properties[][2] = {
        {"CopyAirBlocks", "True"},    {"DifficultyTier", "0"}, {"PrefabSize", "1, 1, 1"},
        {"RotationToFaceNorth", "2"}, {"Zoning", "none"},      {"YOffset", "0"},
    };
    TSI_TRY(start_build(context, options, TSI_TTS_NEWEST, build, error));
    tsi_prefab *prefab = (*build)->cargo;
    prefab->is_new = true;
    TSI_TRY(tsi_notes_read(context, NULL, &prefab->notes, error));
    for (size_t i = 0; i < TSI_COUNT_OF(properties); i++)
        TSI_TRY(tsi_notes_set(&prefab->notes, properties[i][0], properties[i][1], error));
    return TS_OK;
}
