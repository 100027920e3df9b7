#include "native/listing.h"

#include "base/array.h"
#include "base/error.h"
#include "base/slice.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

bool tsi_is_folder(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

static int compare_ignoring_case(const char *a, const char *b)
{
    for (; *a && tsi_ascii_lower(*a) == tsi_ascii_lower(*b); a++)
        b++;
    return (uint8_t)tsi_ascii_lower(*a) - (uint8_t)tsi_ascii_lower(*b);
}

static int compare_paths(const void *first, const void *second)
{
    const char *a = *(const char *const *)first, *b = *(const char *const *)second;
    int order = compare_ignoring_case(a, b);
    return order ? order : strcmp(a, b);
}

static char *join(tsi_arena *arena, const char *folder, const char *name)
{
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = tsi_arena_alloc(arena, size, 1);
    if (path)
        snprintf(path, size, tsi_slice_ends_with(tsi_slice_of(folder), "/") ? "%s%s" : "%s/%s",
                 folder, name);
    return path;
}

ts_status tsi_list_folder(tsi_arena *arena, const char *folder, tsi_folder_listing *listing,
                          ts_error *error)
{
    *listing = (tsi_folder_listing){0};
    DIR *open = opendir(folder);
    if (!open) {
        int cause = errno;
        return tsi_fail(error, cause == ENOENT || cause == ENOTDIR ? TS_ERR_NOT_FOUND : TS_ERR_IO,
                        "%s: %s", folder, strerror(cause));
    }
    TSI_ARRAY(const char *) paths = {0};
    bool has_memory = true;
    for (const struct dirent *entry; has_memory && (entry = readdir(open));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        const char *path = join(arena, folder, entry->d_name);
        has_memory = path && TSI_PUSH(arena->context, &paths, path);
    }
    closedir(open);
    if (has_memory && paths.count > 0) {
        qsort((void *)paths.items, paths.count, sizeof *paths.items, compare_paths);
        listing->paths =
            tsi_arena_copy(arena, (void *)paths.items, paths.count, sizeof *paths.items);
        has_memory = listing->paths != NULL;
        listing->count = has_memory ? paths.count : 0;
    }
    TSI_ARRAY_FREE(arena->context, &paths);
    return has_memory ? TS_OK : tsi_fail_memory(error);
}

static const char *name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *tsi_folder_find(const tsi_folder_listing *listing, const char *name)
{
    size_t low = 0;
    for (size_t high = listing->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_ignoring_case(name_of(listing->paths[middle]), name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const char *found = NULL;
    for (; low < listing->count && !compare_ignoring_case(name_of(listing->paths[low]), name);
         low++)
        if (!found || strcmp(name_of(listing->paths[low]), name) == 0)
            found = listing->paths[low];
    return found;
}

static char *with_suffix(tsi_arena *arena, const char *path, size_t stem, const char *suffix)
{
    size_t size = stem + strlen(suffix) + 1;
    char *joined = tsi_arena_alloc(arena, size, 1);
    if (joined)
        snprintf(joined, size, "%.*s%s", (int)stem, path, suffix);
    return joined;
}

ts_status tsi_folder_find_companion(tsi_arena *arena, const tsi_folder_listing *listing,
                                    const char *path, size_t stem, const char *suffix,
                                    const char **found, ts_error *error)
{
    const char *name = name_of(path);
    stem -= (size_t)(name - path);
    const char *wanted = with_suffix(arena, name, stem, suffix);
    if (!wanted)
        return tsi_fail_memory(error);
    *found = tsi_folder_find(listing, wanted);
    if (!*found || memcmp(name_of(*found), name, stem) == 0)
        return TS_OK;
    const char *rival = with_suffix(arena, name_of(*found), stem, name + stem);
    if (!rival)
        return tsi_fail_memory(error);
    const char *owner = tsi_folder_find(listing, rival);
    if (owner && memcmp(name_of(owner), rival, stem) == 0)
        *found = NULL;
    return TS_OK;
}

ts_status tsi_find_companion(tsi_arena *arena, const char *path, size_t stem, const char *suffix,
                             const char **found, ts_error *error)
{
    struct stat facts;
    size_t length = (size_t)(name_of(path) - path);
    const char *folder = length > 0 ? tsi_arena_text(arena, path, length) : ".";
    *found = with_suffix(arena, path, stem, suffix);
    if (!folder || !*found)
        return tsi_fail_memory(error);
    if (lstat(*found, &facts) == 0)
        return TS_OK;
    tsi_folder_listing listing;
    if (tsi_list_folder(arena, folder, &listing, NULL) == TS_ERR_MEMORY)
        return tsi_fail_memory(error);
    return tsi_folder_find_companion(arena, &listing, path, stem, suffix, found, error);
}
