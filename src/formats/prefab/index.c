#include "formats/prefab/index.h"

#include "base/options.h"
#include "base/slice.h"
#include "formats/prefab/cargo.h"

/* Replaces a string with a copy that the index owns. */
static bool keep(ts_prefab_index *index, const char **text)
{
    *text = tsi_arena_text(&index->arena, *text, strlen(*text));
    return *text != NULL;
}

ts_status ts_prefab_index_create(const ts_context *context, const ts_prefab_filter *filter,
                                 ts_prefab_index **index, ts_error *error)
{
    ts_prefab_filter chosen;
    TSI_TRY(TSI_READ_OPTIONS(&chosen, filter, error));
    ts_prefab_index *made = tsi_alloc(context, 1, sizeof *made);
    if (!made)
        return tsi_fail_memory(error);
    *made = (ts_prefab_index){
        .arena.context = context, .filter = chosen, .warnings.text.context = context};
    const char **strings[] = {&made->filter.contains, &made->filter.dir, &made->filter.tag,
                              &made->filter.zoning};
    for (size_t i = 0; i < TSI_COUNT_OF(strings); i++) {
        if (*strings[i] && !keep(made, strings[i])) {
            ts_prefab_index_destroy(made);
            return tsi_fail_memory(error);
        }
    }
    *index = made;
    return TS_OK;
}

void ts_prefab_index_destroy(ts_prefab_index *index)
{
    if (!index)
        return;
    const ts_context *context = index->arena.context;
    TSI_ARRAY_FREE(context, &index->entries);
    tsi_warnings_free(&index->warnings);
    tsi_arena_free(&index->arena);
    tsi_free(context, index);
}

bool tsi_index_admits_folder(const ts_prefab_index *index, const char *dir)
{
    tsi_slice wanted = tsi_slice_of(index->filter.dir), given = tsi_slice_of(dir);
    while (wanted.length > 0 && wanted.text[wanted.length - 1] == '/')
        wanted.length--;
    return wanted.length == 0 ||
           (given.length >= wanted.length &&
            tsi_slice_contains((tsi_slice){given.text, wanted.length}, wanted) &&
            (given.length == wanted.length || given.text[wanted.length] == '/'));
}

static bool lists(const char *list, const char *wanted)
{
    return !wanted || tsi_list_has(tsi_slice_of(list), ',', tsi_slice_trim(tsi_slice_of(wanted)));
}

static bool passes_filter(const ts_prefab_index *index, const ts_prefab_entry *entry)
{
    const ts_prefab_filter *filter = &index->filter;
    uint32_t level = (uint32_t)entry->difficulty;
    return (filter->difficulties == 0 || (level < 32 && filter->difficulties >> level & 1)) &&
           tsi_index_admits_folder(index, entry->dir) && lists(entry->tags, filter->tag) &&
           lists(entry->zoning, filter->zoning);
}

/* A .blocks.nim may name blocks that no cell holds any more. */
static bool holds(const tsi_tts *tts, const tsi_names *names, const char *name)
{
    if (tsi_names_id(names, name) == TS_PREFAB_NO_ID)
        return false;
    uint8_t seen[TSI_TTS_ID_COUNT / 8] = {0};
    for (size_t i = 0; i < tts->cell_count; i++) {
        uint32_t id = tsi_tts_id(tts->layout, tsi_tts_word(tts, i));
        if (!tsi_bit_is_set(seen, id) && tsi_names_agree(names, id, name))
            return true;
        tsi_set_bit(seen, id);
    }
    return false;
}

static bool passes_search(ts_prefab_index *index, const tsi_tts *tts, const tsi_names *names,
                          const char *path)
{
    const char *wanted = index->filter.contains;
    if (!wanted || holds(tts, names, wanted))
        return true;
    if (names->entries.count == 0 && !names->numbered && wanted[0] != '#')
        tsi_warn(&index->warnings, "%s: its blocks have no names, so it could not be searched",
                 path);
    return false;
}

static int32_t number_of(ts_prefab_index *index, const tsi_notes *notes, const char *path,
                         const char *name)
{
    tsi_slice text = tsi_slice_trim(tsi_slice_of(tsi_notes_value(notes, name)));
    int32_t number = 0;
    if (text.length > 0 && !tsi_slice_integer(text, &number))
        tsi_warn(&index->warnings, "%s: %s in its .xml is \"%.*s\", which is not a whole number",
                 path, name, TSI_SLICE_ARGS(text));
    return number;
}

static const char *text_of(const tsi_notes *notes, const char *name, const char *usual)
{
    const char *value = tsi_notes_value(notes, name);
    return value && value[0] ? value : usual;
}

static ts_status keep_entry(ts_prefab_index *index, ts_prefab_entry entry, ts_error *error)
{
    tsi_slice name = tsi_slice_file_name(entry.path);
    if (tsi_slice_ends_with(name, ".tts"))
        name.length -= strlen(".tts");
    entry.name = tsi_arena_text(&index->arena, name.text, name.length);
    bool has_strings = entry.name && keep(index, &entry.dir) && keep(index, &entry.path) &&
                       keep(index, &entry.zoning) && keep(index, &entry.tags) &&
                       keep(index, &entry.editor_groups);
    const ts_prefab_entry *kept =
        has_strings ? tsi_arena_copy(&index->arena, &entry, 1, sizeof entry) : NULL;
    return kept && TSI_PUSH(index->arena.context, &index->entries, kept) ? TS_OK
                                                                         : tsi_fail_memory(error);
}

ts_status ts_prefab_index_add(ts_prefab_index *index, const char *dir, const ts_file *files,
                              size_t count, ts_error *error)
{
    const ts_context *context = index->arena.context;
    if (count == 0 || !files[0].name)
        return tsi_fail(error, TS_ERR_ARGUMENT, "an index entry needs a named .tts file");
    tsi_tts tts;
    TSI_TRY(tsi_tts_parse(context, &files[0], &tts, error));
    const ts_file *nim = tsi_prefab_companion(files, count, TSI_NIM_SUFFIX);
    tsi_names names = tsi_names_empty(context, index->filter.definitions, tts.version);
    tsi_notes notes;
    ts_status status =
        tsi_notes_read(context, tsi_prefab_companion(files, count, TSI_XML_SUFFIX), &notes, error);
    if (status == TS_OK && nim)
        status = tsi_names_read(&names, nim, error);
    if (status == TS_OK && notes.is_sealed)
        status =
            tsi_fail(error, TS_ERR_UNSUPPORTED, "%s: an index needs an XML codec", files->name);
    if (status == TS_OK) {
        const ts_prefab_entry entry = {
            .dir = dir ? dir : "",
            .path = files->name,
            .zoning = text_of(&notes, "Zoning", "none"),
            .tags = text_of(&notes, "Tags", ""),
            .editor_groups = text_of(&notes, "EditorGroups", ""),
            .size = tts.size,
            .version = tts.version,
            .difficulty = number_of(index, &notes, files->name, "DifficultyTier"),
            .y_offset = number_of(index, &notes, files->name, "YOffset"),
            .has_preview = tsi_prefab_companion(files, count, ".jpg") != NULL,
        };
        if (passes_filter(index, &entry) && passes_search(index, &tts, &names, files->name))
            status = keep_entry(index, entry, error);
    }
    tsi_notes_free(&notes);
    tsi_names_free(&names);
    return status;
}

size_t ts_prefab_index_count(const ts_prefab_index *index)
{
    return index->entries.count;
}

const ts_prefab_entry *ts_prefab_index_item(const ts_prefab_index *index, size_t position)
{
    return position < index->entries.count ? index->entries.items[position] : NULL;
}

const ts_warnings *ts_prefab_index_warnings(const ts_prefab_index *index)
{
    return &index->warnings;
}
