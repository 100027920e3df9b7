/* Filling an index from the prefabs in a tree of folders. */
#include "base/map.h"
#include "base/slice.h"
#include "formats/prefab/cargo.h"
#include "formats/prefab/index.h"
#include "native/listing.h"
#include "trueshape/game_folder.h"
#include "trueshape/storage.h"

#include <sys/stat.h>

enum { DEPTH_LIMIT = 64, FILE_LIMIT = 4 };

typedef struct scanner {
    ts_prefab_index *index;
    const char *top;
    tsi_map visited; /* folders, since links can lead in circles */
} scanner;

static const char *dir_of(const scanner *work, const char *folder)
{
    const char *dir = folder + strlen(work->top);
    for (const char *part = folder; *part;) {
        size_t length = strcspn(part, "/\\");
        if (tsi_slice_is((tsi_slice){part, length}, "Prefabs"))
            dir = part + length;
        part += length + (part[length] != '\0');
    }
    return dir + strspn(dir, "/\\");
}

static ts_status load(const ts_context *context, const char *path, ts_files **loaded,
                      ts_error *error)
{
    /* Reading a pipe could wait for ever. */
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return tsi_fail(error, TS_ERR_IO, "%s: not an ordinary file", path);
    return ts_files_load(context, path, loaded, error);
}

static ts_status add_prefab(scanner *work, const tsi_folder_listing *listing, const char *dir,
                            const char *path, ts_error *error)
{
    static const char *const suffixes[FILE_LIMIT] = {".tts", TSI_NIM_SUFFIX, TSI_XML_SUFFIX,
                                                     ".jpg"};
    const ts_context *context = work->index->arena.context;
    tsi_arena names = {.context = context};
    size_t stem = strlen(path) - strlen(suffixes[0]);
    ts_files *loaded[FILE_LIMIT] = {0};
    ts_file files[FILE_LIMIT];
    size_t count = 0;
    ts_status status = TS_OK;
    for (size_t i = 0; i < FILE_LIMIT && status == TS_OK; i++) {
        const char *found = path;
        if (i > 0)
            status =
                tsi_folder_find_companion(&names, listing, path, stem, suffixes[i], &found, error);
        bool is_picture = i == FILE_LIMIT - 1;
        if (status == TS_OK && found && !is_picture)
            status = load(context, found, &loaded[i], error);
        if (status == TS_OK && found)
            files[count++] = is_picture ? (ts_file){found} : *ts_files_items(loaded[i]);
    }
    if (status == TS_OK)
        status = ts_prefab_index_add(work->index, dir, files, count, error);
    for (size_t i = 0; i < FILE_LIMIT; i++)
        ts_files_destroy(loaded[i]);
    tsi_arena_free(&names);
    return status;
}

static ts_status note_visit(scanner *work, const char *folder, bool *is_new, ts_error *error)
{
    struct stat facts;
    *is_new = true;
    if (stat(folder, &facts) != 0 || facts.st_ino == 0) /* Windows has no such numbers */
        return TS_OK;
    const uint64_t key[] = {(uint64_t)facts.st_dev, (uint64_t)facts.st_ino};
    uint32_t unused;
    *is_new = !tsi_map_find(&work->visited, key, sizeof key, &unused);
    return tsi_map_put(&work->visited, key, sizeof key, 0) ? TS_OK : tsi_fail_memory(error);
}

static ts_status scan(scanner *work, const char *folder, int depth, ts_error *error)
{
    bool is_new;
    TSI_TRY(note_visit(work, folder, &is_new, error));
    if (!is_new)
        return TS_OK;
    if (depth == DEPTH_LIMIT)
        return tsi_fail(error, TS_ERR_LIMIT, "%s: more than %d folders deep", folder, DEPTH_LIMIT);
    tsi_arena paths = {.context = work->index->arena.context};
    tsi_folder_listing listing;
    ts_status status = tsi_list_folder(&paths, folder, &listing, error);
    const char *dir = dir_of(work, folder);
    for (size_t i = 0; status == TS_OK && i < listing.count; i++) {
        const char *path = listing.paths[i];
        ts_error fault;
        ts_status outcome = TS_OK;
        if (tsi_is_folder(path))
            outcome = scan(work, path, depth + 1, &fault);
        else if (tsi_slice_ends_with(tsi_slice_of(path), ".tts") &&
                 tsi_index_admits_folder(work->index, dir))
            outcome = add_prefab(work, &listing, dir, path, &fault);
        if (outcome == TS_ERR_MEMORY)
            status = tsi_fail_memory(error);
        else if (outcome != TS_OK)
            tsi_warn(&work->index->warnings, "%s", fault.message);
    }
    tsi_arena_free(&paths);
    return status;
}

ts_status ts_prefab_index_scan(ts_prefab_index *index, const char *folder, ts_error *error)
{
    const ts_context *context = index->arena.context;
    tsi_slice top = tsi_slice_of(folder);
    while (top.length > 1 && tsi_slice_ends_with(top, "/"))
        top.length--;
    scanner work = {index, .visited.keys.context = context};
    work.top = tsi_arena_text(&index->arena, top.text, top.length);
    ts_status status = work.top ? scan(&work, work.top, 0, error) : tsi_fail_memory(error);
    tsi_map_free(&work.visited);
    return status;
}
