#include "save.h"

#include "output/console.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

static const char force_advice[] = "--force overwrites it";

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static bool may_replace(const workspace *work, const char *path)
{
    for (size_t i = 0; i < work->saved_count; i++)
        if (strcmp(work->saved_paths[i], path) == 0)
            return true;
    return has_flag(work->line, FLAG_FORCE);
}

static void remember_saved(workspace *work, const char *path)
{
    if (may_replace(work, path))
        return;
    size_t size = strlen(path) + 1;
    work->saved_paths =
        (char **)reallocate((void *)work->saved_paths, work->saved_count + 1, sizeof(char *));
    work->saved_paths[work->saved_count++] = memcpy(allocate(size, 1), path, size);
}

ts_status check_destination(const workspace *work, const char *path, ts_error *error)
{
    if (!may_replace(work, path) && access(path, F_OK) == 0)
        return fail(error, TS_ERR_REFUSED, "%s: it exists already; %s", path, force_advice);
    return TS_OK;
}

ts_status check_build_destination(const workspace *work, const char *path, ts_error *error)
{
    if (ts_format_from_name(path) == TS_FORMAT_NONE && !has_extension(path, ".glb"))
        return fail(error, TS_ERR_UNSUPPORTED,
                    "%s: the name must end in .schem, .litematic, .nbt, .tts or .glb", path);
    return check_destination(work, path, error);
}

ts_status save_files(const workspace *work, const ts_files *files, ts_error *error)
{
    ts_save_options options = {.size = sizeof options,
                               .force = may_replace(work, ts_files_items(files)->name)};
    ts_status status =
        ts_files_save(work->context, ts_files_items(files), ts_files_count(files), &options, error);
    if (status == TS_ERR_REFUSED && !options.force)
        advise(error, force_advice);
    if (status == TS_OK)
        report_warnings(ts_files_warnings(files), 0);
    return status;
}

static const ts_area *area_to_write(const workspace *work)
{
    return work->crops && !is_terrain(work) ? work->area : NULL;
}

static ts_status encode_glb(workspace *work, const char *path, ts_files **files, ts_error *error)
{
    int32_t cut_y;
    ts_mesh_options options = {.size = sizeof options,
                               .area = area_to_write(work),
                               .cut_y = has_flag(work->line, FLAG_CUT) ? &cut_y : NULL,
                               .fluids = has_flag(work->line, FLAG_FLUIDS),
                               .progress = show_progress};
    TRY(flag_choice(work->line, FLAG_LAYER, LAYER_NAMES, &options.layer, error));
    TRY(flag_height(work->line, FLAG_CUT, &cut_y, error));
    return ts_build_write_glb(work->build, path, &options, files, error);
}

static ts_status encode_blocks(workspace *work, const char *path, ts_files **files, ts_error *error)
{
    ts_write_options options = {.size = sizeof options, .area = area_to_write(work)};
    if (work->line->given & (WITH(LAYER) | WITH(FLUIDS) | WITH(CUT)))
        return fail(error, BAD_USAGE, "--layer, --fluids and --cut are for .glb files");
    TRY(flag_count(work->line, FLAG_FORMAT_VERSION, 1, UINT16_MAX, &options.version, error));
    return ts_build_write(work->build, path, &options, files, error);
}

ts_status save_build(workspace *work, const char *path, ts_files **files, ts_error *error)
{
    TRY(check_build_destination(work, path, error));
    TRY((has_extension(path, ".glb") ? encode_glb : encode_blocks)(work, path, files, error));
    report_build_warnings(work);
    ts_status status = save_files(work, *files, error);
    if (status == TS_OK)
        remember_saved(work, path);
    else
        ts_files_destroy(*files);
    return status;
}

void write_saved(json_writer *json, const ts_files *files, const ts_warnings *more)
{
    json_open(json, "files", '[');
    for (size_t i = 0; files && i < ts_files_count(files); i++)
        json_string(json, NULL, ts_files_items(files)[i].name);
    json_close(json, ']');
    json_open(json, "warnings", '[');
    if (more)
        json_warnings(json, more);
    if (files)
        json_warnings(json, ts_files_warnings(files));
    json_close(json, ']');
}
