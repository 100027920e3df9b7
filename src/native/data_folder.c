/* A minecraft-data folder on disk, as a ts_data_source. */
#include "base/array.h"
#include "base/buffer.h"
#include "trueshape/data_source.h"
#include "trueshape/storage.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

typedef struct data_folder {
    ts_data_source source;
    const ts_context *context;
    tsi_buffer root;
    bool is_bare; /* `root` is a blockCollisionShapes.json, whatever its name */
} data_folder;

/* The bytes and then the name, in one block, so that the source keeps no record of its files. */
static ts_status copy_file(const ts_context *context, const ts_file *loaded, ts_file *file,
                           ts_error *error)
{
    size_t name_size = strlen(loaded->name) + 1;
    uint8_t *block = tsi_alloc(context, loaded->size + name_size, 1);
    if (!block)
        return tsi_fail_memory(error);
    memcpy(block, loaded->bytes, loaded->size);
    memcpy(block + loaded->size, loaded->name, name_size);
    *file = (ts_file){(const char *)block + loaded->size, block, loaded->size};
    return TS_OK;
}

static ts_status read_file(void *user, const char *path, ts_file *file, ts_error *error)
{
    const data_folder *folder = user;
    const char *root = (const char *)folder->root.bytes;
    if (folder->is_bare && strcmp(path, "blockCollisionShapes.json") != 0)
        return tsi_fail(error, TS_ERR_NOT_FOUND, "%s is a file, so it holds no %s", root, path);
    tsi_buffer full = {.context = folder->context};
    tsi_buffer_print(&full, folder->is_bare ? "%s" : "%s/%s", root, path);
    ts_files *loaded = NULL;
    ts_status status = tsi_buffer_status(&full, error);
    if (status == TS_OK)
        status = ts_files_load(folder->context, (const char *)full.bytes, &loaded, error);
    if (status == TS_OK)
        status = copy_file(folder->context, ts_files_items(loaded), file, error);
    ts_files_destroy(loaded);
    tsi_buffer_free(&full);
    return status;
}

static void release_file(void *user, const ts_file *file)
{
    tsi_free(((const data_folder *)user)->context, (void *)file->bytes);
}

static ts_status find_root(data_folder *folder, const char *path, ts_error *error)
{
    static const struct {
        const char *subfolder, *file;
    } places[] = {
        {"", "dataPaths.json"},
        {"/data", "dataPaths.json"},                /* a checkout */
        {"/minecraft-data/data", "dataPaths.json"}, /* the npm package */
        {"", "blockCollisionShapes.json"},
    };
    struct stat facts;
    if (stat(path, &facts) != 0)
        return tsi_fail(error, errno == ENOENT || errno == ENOTDIR ? TS_ERR_NOT_FOUND : TS_ERR_IO,
                        "%s: %s", path, strerror(errno));
    folder->is_bare = !S_ISDIR(facts.st_mode);
    tsi_buffer *root = &folder->root;
    for (size_t i = 0; i < TSI_COUNT_OF(places); i++) {
        root->size = 0;
        tsi_buffer_print(root, "%s%s", path, places[i].subfolder);
        size_t length = root->size;
        tsi_buffer_print(root, "/%s", places[i].file);
        TSI_TRY(tsi_buffer_status(root, error));
        if (folder->is_bare || stat((const char *)root->bytes, &facts) == 0) {
            root->bytes[length] = '\0';
            return TS_OK;
        }
    }
    return tsi_fail(error, TS_ERR_NOT_FOUND,
                    "%s: not a minecraft-data folder, as it has no dataPaths.json", path);
}

ts_status ts_data_folder_open(const ts_context *context, const char *path, ts_data_source **source,
                              ts_error *error)
{
    if (!context || !path || !source)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the context, the path or the result is NULL");
    data_folder *folder = tsi_alloc(context, 1, sizeof *folder);
    if (!folder)
        return tsi_fail_memory(error);
    *folder = (data_folder){.source = {sizeof folder->source, read_file, release_file, folder},
                            .context = context,
                            .root.context = context};
    ts_status status = find_root(folder, path, error);
    if (status == TS_OK)
        *source = &folder->source;
    else
        ts_data_folder_destroy(&folder->source);
    return status;
}

void ts_data_folder_destroy(ts_data_source *source)
{
    if (!source)
        return;
    data_folder *folder = source->user;
    tsi_buffer_free(&folder->root);
    tsi_free(folder->context, folder);
}
