#include "workspace.h"

#include "output/console.h"
#include "output/number.h"

#include <stdlib.h>

enum { MOST_THREADS = 1024, MOST_NESTING = 4096, MEBIBYTE = 1 << 20 };

ts_status open_workspace(workspace *work, const arguments *line, ts_error *error)
{
    *work = (workspace){.line = line, .threads = ts_processor_count()};
    ts_limits limits = {.size = sizeof limits};
    TRY(flag_count(line, FLAG_THREADS, 1, MOST_THREADS, &work->threads, error));
    TRY(flag_choice(line, FLAG_PATH, "best|plain|portable|avx2|avx512", &work->path, error));
    TRY(flag_amount(line, FLAG_MEMORY, MEBIBYTE, &work->memory, error));
    TRY(flag_area(line, FLAG_AREA, &work->chosen_area, error));
    TRY(flag_amount(line, FLAG_MAX_CELLS, 1, &limits.cells, error));
    TRY(flag_amount(line, FLAG_MAX_INFLATED, 1, &limits.inflated_bytes, error));
    TRY(flag_count(line, FLAG_MAX_NESTING, 1, MOST_NESTING, &limits.nesting, error));
    work->area = has_flag(line, FLAG_AREA) ? &work->chosen_area : NULL;
    ts_context_options options = {.size = sizeof options, .limits = &limits};
    return ts_context_create_native(&options, &work->context, error);
}

void close_workspace(workspace *work)
{
    report_build_warnings(work);
    clear_progress();
    ts_build_destroy(work->build);
    ts_definitions_destroy(work->definitions);
    ts_data_folder_destroy(work->data);
    for (size_t i = 0; work->pack_files && i < work->line->pack_count; i++)
        ts_files_destroy(work->pack_files[i]);
    free((void *)work->pack_files);
    free(work->packs);
    for (size_t i = 0; i < work->saved_count; i++)
        free(work->saved_paths[i]);
    free((void *)work->saved_paths);
    ts_context_destroy(work->context);
}

ts_status load_definitions(workspace *work, ts_error *error)
{
    const char *folder = work->line->values[FLAG_GAME_DIR];
    if (!folder)
        return TS_OK;
    ts_game_folder_options options = {.size = sizeof options,
                                      .no_mods = has_flag(work->line, FLAG_NO_MODS),
                                      .progress = show_progress};
    TRY(ts_definitions_load(work->context, folder, &options, &work->definitions, error));
    report_warnings(ts_definitions_warnings(work->definitions), 0);
    return TS_OK;
}

static ts_status load_blocks(workspace *work, ts_error *error)
{
    const arguments *line = work->line;
    work->pack_files = (ts_files **)allocate(line->pack_count, sizeof(ts_files *));
    work->packs = allocate(line->pack_count, sizeof *work->packs);
    for (size_t i = 0; i < line->pack_count; i++) {
        TRY(ts_files_load(work->context, line->packs[i], &work->pack_files[i], error));
        work->packs[i] = *ts_files_items(work->pack_files[i]);
    }
    if (has_flag(line, FLAG_DATA))
        TRY(ts_data_folder_open(work->context, line->values[FLAG_DATA], &work->data, error));
    return load_definitions(work, error);
}

static ts_build_options build_options(const workspace *work)
{
    return (ts_build_options){.size = sizeof(ts_build_options),
                              .threads = work->threads,
                              .game = work->line->values[FLAG_GAME],
                              .data = work->data,
                              .packs = work->packs,
                              .pack_count = work->line->pack_count,
                              .definitions = work->definitions,
                              .progress = show_progress,
                              .dimension = work->line->values[FLAG_DIMENSION],
                              .memory = work->memory};
}

static bool is_terrain_format(ts_format format)
{
    return format == TS_FORMAT_REGION || format == TS_FORMAT_WORLD;
}

bool is_terrain(const workspace *work)
{
    return is_terrain_format(ts_build_format(work->build));
}

static ts_status fit_area(workspace *work, const char *path, ts_error *error)
{
    ts_area whole = ts_build_area(work->build);
    work->chosen_area = area_shared(work->chosen_area, whole);
    if (area_size(work->chosen_area).x > 0)
        return TS_OK;
    return fail(error, TS_ERR_ARGUMENT, "%s: --area misses the build, which spans %s to %s", path,
                cell_phrase(whole.min).text, cell_phrase(whole.max).text);
}

ts_status reopen_build(workspace *work, const char *path, const char *game, ts_error *error)
{
    ts_build_destroy(work->build);
    work->build = NULL;
    work->warnings_reported = 0;
    ts_build_options options = build_options(work);
    options.game = game;
    /* Other readers would warn that they ignore it. */
    ts_format named = path ? ts_format_from_name(path) : TS_FORMAT_NONE;
    if (!work->crops || named == TS_FORMAT_NONE || is_terrain_format(named))
        options.area = work->area;
    TRY(path ? ts_build_open(work->context, path, &options, &work->build, error)
             : ts_build_create(work->context, &options, &work->build, error));
    work->world = ts_build_world(work->build);
    work->registry = ts_build_registry(work->build);
    report_build_warnings(work);
    if (work->area && work->crops && !is_terrain(work))
        TRY(fit_area(work, path, error));
    return ts_build_set_path(work->build, (ts_path)work->path, error);
}

ts_status open_build(workspace *work, const char *path, ts_error *error)
{
    TRY(load_blocks(work, error));
    return reopen_build(work, path, work->line->values[FLAG_GAME], error);
}

ts_status load_piece(workspace *work, const char *path, ts_build **piece, ts_error *error)
{
    ts_build_options options = build_options(work);
    TRY(ts_build_open(work->context, path, &options, piece, error));
    bool is_empty = area_size(ts_build_area(*piece)).x == 0;
    ts_status status = is_empty ? TS_OK : ts_build_keep_area(*piece, ts_build_area(*piece), error);
    report_warnings(ts_build_warnings(*piece), 0);
    if (status != TS_OK)
        ts_build_destroy(*piece);
    return status;
}

void report_build_warnings(workspace *work)
{
    if (work->build)
        work->warnings_reported =
            report_warnings(ts_build_warnings(work->build), work->warnings_reported);
}

ts_status find_state(const workspace *work, const char *text, uint32_t rotation, ts_state *state,
                     ts_error *error)
{
    ts_status status = ts_registry_find_state(work->registry, text, state, error);
    if (status == TS_ERR_NOT_FOUND && ts_build_is_prefab(work->build) && !work->definitions)
        advise(error, "--game-dir brings the game's blocks");
    TRY(status);
    if (rotation != 0 && !ts_state_with_rotation(work->registry, *state, rotation, state))
        return fail(error, TS_ERR_ARGUMENT,
                    "%.100s has no rotation %u; its properties, if any, say how it faces", text,
                    (unsigned)rotation);
    return TS_OK;
}
