/* A world's folder on disk. Only the folders that can hold regions are listed. */
#include "base/slice.h"
#include "formats/anvil/anvil.h"
#include "native/disk.h"
#include "native/listing.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* dimensions/NAMESPACE/NAME/region, where a name may have a few parts. */
enum { DEEPEST_FOLDER = 7 };

typedef struct disk_folder {
    tsi_arena text;
    TSI_ARRAY(ts_folder_entry) entries;
    TSI_ARRAY(const char *) locations; /* on disk, for each entry */
} disk_folder;

static void close_folder(void *user)
{
    disk_folder *folder = user;
    const ts_context *context = folder->text.context;
    TSI_ARRAY_FREE(context, &folder->entries);
    TSI_ARRAY_FREE(context, &folder->locations);
    tsi_arena_free(&folder->text);
    tsi_free(context, folder);
}

/* No file stays open, since a world can have more of them than a process may. */
static ts_status read_entry(void *user, size_t entry, uint64_t offset, uint8_t *bytes, size_t count,
                            ts_error *error)
{
    const char *path = ((const disk_folder *)user)->locations.items[entry];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return tsi_fail(error, TS_ERR_IO, "%s: cannot open: %s", path, strerror(errno));
    ts_status status = TS_OK;
    for (size_t done = 0; done < count && status == TS_OK;) {
        ssize_t got = pread(descriptor, bytes + done, count - done, (off_t)(offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (got == 0)
            status =
                tsi_fail(error, TS_ERR_IO, "%s: the file has shrunk since it was opened", path);
        else if (errno != EINTR)
            status = tsi_fail_system(error, path, "read");
    }
    close(descriptor);
    return status;
}

/* NULL if memory ran out. */
static char *join(disk_folder *folder, const char *start, const char *middle, const char *end)
{
    size_t size = strlen(start) + strlen(middle) + strlen(end) + 1;
    char *text = tsi_arena_alloc(&folder->text, size, 1);
    if (text)
        (void)snprintf(text, size, "%s%s%s", start, middle, end);
    return text;
}

static bool is_wanted(const char *inside, const char *name)
{
    int32_t x, z;
    tsi_slice parent = tsi_slice_of(inside);
    if (name[0] == '.' || strcmp(name, "poi") == 0)
        return false;
    if (strcmp(inside, "db") == 0)
        return strcmp(name, "CURRENT") == 0; /* the sign of a Bedrock world */
    return tsi_parse_anvil_name(name, &x, &z) != TSI_ANVIL_OTHER ||
           tsi_slice_starts_with(parent, "dimensions") ||
           tsi_slice_starts_with(tsi_slice_of(name), "DIM") ||
           tsi_list_has(tsi_slice_of("level.dat,region,entities,db"), ',', tsi_slice_of(name));
}

static ts_status list(disk_folder *folder, const char *location, const char *inside, int depth,
                      ts_error *error);

static ts_status add_child(disk_folder *folder, const char *child, const char *inside,
                           const char *name, int depth, ts_error *error)
{
    const ts_context *context = folder->text.context;
    const char *path = join(folder, inside, inside[0] ? "/" : "", name);
    struct stat facts;
    if (!path)
        return tsi_fail_memory(error);
    if (stat(child, &facts) != 0)
        return errno == ENOENT || errno == ENOTDIR || errno == ELOOP
                   ? TS_OK
                   : tsi_fail_system(error, child, "read");
    if (S_ISDIR(facts.st_mode))
        return depth < DEEPEST_FOLDER ? list(folder, child, path, depth + 1, error) : TS_OK;
    if (S_ISREG(facts.st_mode) &&
        !(TSI_PUSH(context, &folder->entries, (ts_folder_entry){path, (uint64_t)facts.st_size}) &&
          TSI_PUSH(context, &folder->locations, child)))
        return tsi_fail_memory(error);
    return TS_OK;
}

static ts_status list(disk_folder *folder, const char *location, const char *inside, int depth,
                      ts_error *error)
{
    tsi_folder_listing listing;
    TSI_TRY(tsi_list_folder(&folder->text, location, &listing, error));
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = tsi_slice_file_name(listing.paths[i]).text;
        if (is_wanted(inside, name))
            TSI_TRY(add_child(folder, listing.paths[i], inside, name, depth, error));
    }
    return TS_OK;
}

/* Servers keep a world's other dimensions in folders beside it. */
static ts_status add_sibling(disk_folder *folder, const char *location, const char *suffix,
                             const char *dimension, ts_error *error)
{
    for (size_t i = 0; i < folder->entries.count; i++) {
        const char *path = folder->entries.items[i].path;
        if (strncmp(path, dimension, strlen(dimension)) == 0 && path[strlen(dimension)] == '/')
            return TS_OK;
    }
    const char *sibling = join(folder, location, suffix, dimension);
    return sibling ? add_child(folder, sibling, "", dimension, 0, error) : tsi_fail_memory(error);
}

static ts_status list_world(disk_folder *folder, const char *location, ts_error *error)
{
    TSI_TRY(list(folder, location, "", 0, error));
    TSI_TRY(add_sibling(folder, location, "_nether/", "DIM-1", error));
    return add_sibling(folder, location, "_the_end/", "DIM1", error);
}

ts_status tsi_open_world_folder(const ts_context *context, const char *path, ts_folder *folder,
                                ts_error *error)
{
    disk_folder *disk = tsi_alloc(context, 1, sizeof *disk);
    if (!disk)
        return tsi_fail_memory(error);
    *disk = (disk_folder){.text.context = context};
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    const char *name = tsi_arena_text(&disk->text, path, length);
    ts_status status = name ? list_world(disk, name, error) : tsi_fail_memory(error);
    if (status != TS_OK) {
        close_folder(disk);
        return status;
    }
    *folder = (ts_folder){sizeof *folder, name,       disk->entries.items, disk->entries.count,
                          disk,           read_entry, close_folder};
    return TS_OK;
}
