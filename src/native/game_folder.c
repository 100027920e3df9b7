/* Finding a 7 Days to Die folder's configuration and modlets. The game is made for Windows, so
 * names are matched in any case. */
#include "trueshape/game_folder.h"

#include "base/options.h"
#include "base/slice.h"
#include "blocks/definitions/definitions.h"
#include "native/listing.h"
#include "trueshape/storage.h"

typedef struct file_list {
    TSI_ARRAY(ts_file) files;
} file_list;

typedef struct loader {
    const ts_context *context;
    tsi_arena paths;
    TSI_ARRAY(ts_files *) loaded; /* owns what the two lists point to */
    file_list config, patches;
    ts_warnings warnings;
    ts_error *error;
} loader;

/* `*path` becomes NULL if `folder` is NULL, is no folder, or has nothing of that name. */
static ts_status find(loader *work, const char *folder, const char *name, const char **path)
{
    *path = NULL;
    if (!folder || !tsi_is_folder(folder))
        return TS_OK;
    tsi_folder_listing listing;
    TSI_TRY(tsi_list_folder(&work->paths, folder, &listing, work->error));
    *path = tsi_folder_find(&listing, name);
    return TS_OK;
}

static ts_status load_config(loader *work, const char *folder, file_list *list)
{
    static const char *const names[] = {"blocks.xml", "shapes.xml", "materials.xml"};
    for (size_t i = 0; i < TSI_COUNT_OF(names); i++) {
        const char *path;
        TSI_TRY(find(work, folder, names[i], &path));
        if (!path)
            continue;
        if (!TSI_RESERVE(work->context, &work->loaded, 1) ||
            !TSI_RESERVE(work->context, &list->files, 1))
            return tsi_fail_memory(work->error);
        ts_files *file;
        TSI_TRY(ts_files_load(work->context, path, &file, work->error));
        work->loaded.items[work->loaded.count++] = file;
        list->files.items[list->files.count++] = *ts_files_items(file);
    }
    return TS_OK;
}

static ts_status load_game(loader *work, const char *folder)
{
    tsi_folder_listing top;
    TSI_TRY(tsi_list_folder(&work->paths, folder, &top, work->error));
    const char *configs[2] = {tsi_folder_find(&top, "Config")};
    TSI_TRY(find(work, tsi_folder_find(&top, "Data"), "Config", &configs[1]));
    for (size_t i = 0; i < TSI_COUNT_OF(configs); i++) {
        const char *blocks;
        TSI_TRY(find(work, configs[i], "blocks.xml", &blocks));
        if (blocks)
            return load_config(work, configs[i], &work->config);
    }
    return tsi_fail(work->error, TS_ERR_NOT_FOUND,
                    "%s: not a 7 Days to Die folder: it has neither Config/blocks.xml nor "
                    "Data/Config/blocks.xml",
                    folder);
}

static ts_status load_mods(loader *work, const char *folder)
{
    const char *mods;
    TSI_TRY(find(work, folder, "Mods", &mods));
    if (!mods || !tsi_is_folder(mods))
        return TS_OK;
    tsi_folder_listing listing;
    TSI_TRY(tsi_list_folder(&work->paths, mods, &listing, work->error));
    for (size_t i = 0; i < listing.count; i++) {
        const char *info, *config;
        TSI_TRY(find(work, listing.paths[i], "ModInfo.xml", &info));
        TSI_TRY(find(work, listing.paths[i], "Config", &config));
        if (info)
            TSI_TRY(load_config(work, config, &work->patches));
        else if (config)
            tsi_warn(&work->warnings, "%s: it has no ModInfo.xml, so it is not applied",
                     listing.paths[i]);
    }
    return TS_OK;
}

ts_status ts_definitions_load(const ts_context *context, const char *folder,
                              const ts_game_folder_options *options, ts_definitions **definitions,
                              ts_error *error)
{
    ts_game_folder_options chosen;
    TSI_TRY(TSI_READ_OPTIONS(&chosen, options, error));
    loader work = {context, .paths.context = context, .warnings.text.context = context,
                   .error = error};
    ts_status status = load_game(&work, folder);
    if (status == TS_OK && !chosen.no_mods)
        status = load_mods(&work, folder);
    if (status == TS_OK) {
        const ts_definitions_options found = {
            .size = sizeof found,
            .config = work.config.files.items,
            .config_count = work.config.files.count,
            .patches = work.patches.files.items,
            .patch_count = work.patches.files.count,
            .progress = chosen.progress,
            .progress_user = chosen.progress_user,
        };
        status = ts_definitions_read(context, &found, definitions, error);
    }
    if (status == TS_OK)
        tsi_warnings_append(&(*definitions)->warnings, &work.warnings);
    for (size_t i = 0; i < work.loaded.count; i++)
        ts_files_destroy(work.loaded.items[i]);
    TSI_ARRAY_FREE(context, &work.loaded);
    TSI_ARRAY_FREE(context, &work.config.files);
    TSI_ARRAY_FREE(context, &work.patches.files);
    tsi_warnings_free(&work.warnings);
    tsi_arena_free(&work.paths);
    return status;
}
