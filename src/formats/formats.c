#include "formats/formats.h"

#include "base/options.h"
#include "base/slice.h"
#include "formats/anvil/anvil.h"
#include "formats/minecraft/readers.h"
#include "formats/minecraft/writers.h"
#include "formats/prefab/prefab.h"

typedef struct format_row {
    const char *name;
    const char *extensions; /* with commas between them */
    /* Formats that are an NBT document have one row's recogniser and reader between them. */
    bool (*recognise)(const ts_file *file);
    tsi_read_fn *read;
    /* One of these, or neither. Java's writers go through a world, which may have to load. */
    tsi_write_fn *write;
    tsi_snapshot_fn *write_snapshot;
    const char *companions[4];
} format_row;

static const format_row formats[] = {
    [TS_FORMAT_NONE] = {"none", ""},
    [TS_FORMAT_SPONGE] = {"sponge", ".schem", tsi_is_document, tsi_read_document,
                          .write_snapshot = tsi_write_sponge},
    [TS_FORMAT_LITEMATIC] = {"litematic", ".litematic", .write_snapshot = tsi_write_litematic},
    [TS_FORMAT_STRUCTURE] = {"structure", ".nbt", .write_snapshot = tsi_write_structure},
    [TS_FORMAT_MCEDIT] = {"mcedit", ".schematic"},
    [TS_FORMAT_MCSTRUCTURE] = {"mcstructure", ".mcstructure"},
    [TS_FORMAT_REGION] = {"region", ".mca,.mcr,.mcc", tsi_is_region, tsi_read_region},
    [TS_FORMAT_WORLD] = {"world", ""},
    [TS_FORMAT_PREFAB] = {"prefab", ".tts", tsi_prefab_recognise, tsi_prefab_read, tsi_prefab_write,
                          .companions = {".blocks.nim", ".xml", ".ins"}},
};

const char *ts_format_name(ts_format format)
{
    return (size_t)format < TSI_COUNT_OF(formats) ? formats[format].name : NULL;
}

ts_format ts_format_from_name(const char *file_name)
{
    tsi_slice extension = tsi_slice_of(file_name ? strrchr(file_name, '.') : NULL);
    for (size_t i = 0; i < TSI_COUNT_OF(formats) && extension.length > 0; i++) {
        if (tsi_list_has(tsi_slice_of(formats[i].extensions), ',', extension))
            return (ts_format)i;
    }
    return TS_FORMAT_NONE;
}

const char *tsi_companion_suffix(const char *file_name, size_t index, size_t *stem_length)
{
    const format_row *row = &formats[ts_format_from_name(file_name)];
    if (index >= TSI_COUNT_OF(row->companions) || !row->companions[index])
        return NULL;
    *stem_length = (size_t)(strrchr(file_name, '.') - file_name);
    return row->companions[index];
}

static void name_file(const ts_file *files, size_t count, const char *name, ts_error *error)
{
    for (size_t i = 0; i < count && error; i++) {
        if (files[i].name && tsi_slice_starts_with(tsi_slice_of(error->message), files[i].name))
            return;
    }
    tsi_error_locate(error, "%s", name);
}

static ts_status read_by_content(const ts_context *context, const ts_file *files, size_t count,
                                 const ts_build_options *options, ts_build **build, ts_error *error)
{
    for (size_t i = 0; i < TSI_COUNT_OF(formats); i++) {
        if (formats[i].recognise && formats[i].recognise(files))
            return formats[i].read(context, files, count, options, build, error);
    }
    return tsi_fail(error, TS_ERR_FORMAT, "%s",
                    files->size == 0 ? "the file is empty"
                                     : "not a schematic, a structure, a region file or a prefab");
}

static ts_status destroy_on_failure(ts_status status, ts_build **build)
{
    if (status != TS_OK) {
        ts_build_destroy(*build);
        *build = NULL;
    }
    return status;
}

ts_status ts_build_read(const ts_context *context, const ts_file *files, size_t count,
                        const ts_build_options *options, ts_build **build, ts_error *error)
{
    ts_build_options filled;
    *build = NULL;
    TSI_TRY(TSI_READ_OPTIONS(&filled, options, error));
    if (count == 0)
        return tsi_fail(error, TS_ERR_ARGUMENT, "there is no file to read");
    for (size_t i = 0; i < count; i++) {
        if (!files[i].name || (!files[i].bytes && files[i].size > 0))
            return tsi_fail(error, TS_ERR_ARGUMENT, "file %zu has no name or no bytes", i);
    }
    ts_status status = read_by_content(context, files, count, &filled, build, error);
    if (status != TS_OK)
        name_file(files, count, files->name, error);
    else if ((filled.area || filled.dimension) && (*build)->format != TS_FORMAT_REGION)
        tsi_warn(&(*build)->warnings,
                 "an area or a dimension applies only to regions and worlds; all was read");
    return destroy_on_failure(status, build);
}

ts_status ts_build_create(const ts_context *context, const ts_build_options *options,
                          ts_build **build, ts_error *error)
{
    ts_build_options filled;
    *build = NULL;
    TSI_TRY(TSI_READ_OPTIONS(&filled, options, error));
    bool is_prefab = filled.registry ? ts_registry_game(filled.registry)->edition == TS_EDITION_7DTD
                                     : tsi_slice_is(tsi_slice_of(filled.game), "7dtd");
    return destroy_on_failure(is_prefab || filled.definitions
                                  ? tsi_prefab_create(context, &filled, build, error)
                                  : tsi_build_start(context, &filled, NULL, NULL, build, error),
                              build);
}

static ts_status write_format(ts_build *build, const char *name, const ts_write_options *options,
                              ts_files *files, ts_error *error)
{
    const format_row *row =
        &formats[options->format < TSI_COUNT_OF(formats) ? options->format : TS_FORMAT_NONE];
    if (row->write)
        return row->write(build, name, options, files, error);
    if (row->write_snapshot)
        return tsi_write_java(build, name, options, row->write_snapshot, files, error);
    return tsi_fail(error, TS_ERR_UNSUPPORTED,
                    "only .schem, .litematic, .nbt and .tts files can be written");
}

ts_status ts_build_write(ts_build *build, const char *name, const ts_write_options *options,
                         ts_files **files, ts_error *error)
{
    ts_write_options filled;
    *files = NULL;
    TSI_TRY(TSI_READ_OPTIONS(&filled, options, error));
    if (!name)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the file to write has no name");
    if (filled.format == TS_FORMAT_NONE)
        filled.format = ts_format_from_name(name);
    TSI_TRY(tsi_files_create(build->context, files, error));
    ts_status status = write_format(build, name, &filled, *files, error);
    if (status != TS_OK) {
        name_file(&(ts_file){name}, 1, name, error);
        ts_files_destroy(*files);
        *files = NULL;
    }
    return status;
}
