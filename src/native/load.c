/* Reading files and builds by path. */
#include "base/slice.h"
#include "formats/anvil/anvil.h"
#include "native/disk.h"
#include "native/listing.h"
#include "trueshape/storage.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_STEP = 65536 };

ts_status tsi_fail_system(ts_error *error, const char *path, const char *action)
{
    int cause = errno;
    ts_status status = cause == ENOENT ? TS_ERR_NOT_FOUND : TS_ERR_IO;
    return tsi_fail(error, status, "%s: cannot %s: %s", path, action, strerror(cause));
}

static ts_status read_to_end(int descriptor, const char *path, tsi_buffer *content, ts_error *error)
{
    uint64_t limit = content->context->limits.inflated_bytes;
    struct stat facts;
    if (fstat(descriptor, &facts) != 0)
        return tsi_fail_system(error, path, "read");
    uint64_t expected = S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 0;
    while (expected <= limit && expected < PTRDIFF_MAX && content->size <= limit) {
        size_t size = content->size;
        size_t step = content->capacity > size ? content->capacity - size
                      : size < expected        ? (size_t)expected + 1
                                               : PIPE_STEP;
        uint8_t *room = tsi_buffer_extend(content, step);
        if (!room)
            return tsi_fail(error, TS_ERR_MEMORY, "%s: out of memory", path);
        ssize_t got = read(descriptor, room, step);
        content->size = size + (got > 0 ? (size_t)got : 0);
        if (got == 0) {
            *room = '\0';
            return TS_OK;
        }
        if (got < 0 && errno != EINTR)
            return tsi_fail_system(error, path, "read");
    }
    return tsi_fail(error, TS_ERR_LIMIT, "%s: the file is past the limit of %" PRIu64 " bytes",
                    path, limit);
}

/* Adds a whole file to the list, named by its path. */
static ts_status load_file(const char *path, ts_files *files, ts_error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return tsi_fail_system(error, path, "open");
    tsi_buffer content = {.context = files->names.context};
    ts_status status = read_to_end(descriptor, path, &content, error);
    close(descriptor);
    if (status == TS_OK)
        status = tsi_files_add(files, path, &content, error);
    tsi_buffer_free(&content);
    return status;
}

ts_status ts_files_load(const ts_context *context, const char *path, ts_files **files,
                        ts_error *error)
{
    TSI_TRY(tsi_files_create(context, files, error));
    ts_status status = load_file(path, *files, error);
    if (status != TS_OK) {
        ts_files_destroy(*files);
        *files = NULL;
    }
    return status;
}

/* Loads the file whose path is the start of `path` and then the rest, if there is one. */
static ts_status load_if_there(const char *path, size_t length, const char *middle, const char *end,
                               ts_files *files, ts_error *error)
{
    tsi_buffer joined = {.context = files->names.context};
    tsi_buffer_print(&joined, "%.*s%s%s", (int)length, path, middle, end);
    struct stat facts;
    ts_status status = tsi_buffer_status(&joined, error);
    if (status == TS_OK && stat((const char *)joined.bytes, &facts) == 0 && S_ISREG(facts.st_mode))
        status = load_file((const char *)joined.bytes, files, error);
    tsi_buffer_free(&joined);
    return status;
}

static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* A region's oversized chunks lie beside it, and its entities in a folder beside its own. */
static ts_status load_region_companions(const char *path, ts_files *files, ts_error *error)
{
    int32_t region_x, region_z, x, z;
    size_t length = folder_length(path);
    bool is_placed = tsi_parse_anvil_name(path, &region_x, &region_z) != TSI_ANVIL_OTHER;
    const char *folder = length > 0 ? tsi_arena_text(&files->names, path, length) : "./";
    if (!folder)
        return tsi_fail_memory(error);
    char *resolved = realpath(folder, NULL);
    bool is_in_world = tsi_slice_ends_with(tsi_slice_of(resolved), "/region");
    free(resolved);
    if (is_in_world)
        TSI_TRY(load_if_there(path, length, "../entities/", path + length, files, error));

    /* A folder that cannot be listed shows as missing .mcc files, if any are needed. */
    tsi_folder_listing listing = {0};
    if (tsi_list_folder(&files->names, folder, &listing, NULL) == TS_ERR_MEMORY)
        return tsi_fail_memory(error);
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = tsi_slice_file_name(listing.paths[i]).text;
        if (tsi_parse_anvil_name(name, &x, &z) == TSI_ANVIL_MCC &&
            (!is_placed || (x >> 5 == region_x && z >> 5 == region_z)))
            TSI_TRY(load_if_there(path, length, "", name, files, error));
    }
    return TS_OK;
}

static ts_status load_companions(const char *path, ts_files *files, ts_error *error)
{
    if (tsi_is_region(ts_files_items(files)))
        return load_region_companions(path, files, error);
    size_t stem;
    const char *suffix;
    for (size_t i = 0; (suffix = tsi_companion_suffix(path, i, &stem)); i++) {
        const char *found;
        TSI_TRY(tsi_find_companion(&files->names, path, stem, suffix, &found, error));
        if (found)
            TSI_TRY(load_if_there(found, strlen(found), "", "", files, error));
    }
    return TS_OK;
}

static ts_status open_world(const ts_context *context, const char *path, size_t length,
                            const ts_build_options *options, ts_build **build, ts_error *error)
{
    tsi_buffer name = {.context = context};
    tsi_buffer_print(&name, "%.*s", length > 0 ? (int)length : 1, length > 0 ? path : ".");
    TSI_TRY(tsi_buffer_status(&name, error));
    ts_folder folder;
    ts_status status = tsi_open_world_folder(context, (const char *)name.bytes, &folder, error);
    tsi_buffer_free(&name);
    return status == TS_OK ? ts_build_open_folder(context, &folder, options, build, error) : status;
}

ts_status ts_build_open(const ts_context *context, const char *path,
                        const ts_build_options *options, ts_build **build, ts_error *error)
{
    struct stat facts;
    *build = NULL;
    if (stat(path, &facts) != 0)
        return tsi_fail_system(error, path, "open");
    if (S_ISDIR(facts.st_mode))
        return open_world(context, path, strlen(path), options, build, error);
    if (strcmp(path + folder_length(path), "level.dat") == 0)
        return open_world(context, path, folder_length(path), options, build, error);

    ts_files *files;
    TSI_TRY(ts_files_load(context, path, &files, error));
    ts_status status = load_companions(path, files, error);
    if (status == TS_OK)
        status = ts_build_read(context, ts_files_items(files), ts_files_count(files), options,
                               build, error);
    ts_files_destroy(files);
    return status;
}
