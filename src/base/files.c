#include "base/files.h"

#include <string.h>

ts_status tsi_files_create(const ts_context *context, ts_files **files, ts_error *error)
{
    *files = tsi_alloc(context, 1, sizeof **files);
    if (!*files)
        return tsi_fail_memory(error);
    **files = (ts_files){.names.context = context, .warnings.text.context = context};
    return TS_OK;
}

ts_status tsi_files_add(ts_files *files, const char *name, tsi_buffer *content, ts_error *error)
{
    ts_file file = {tsi_arena_text(&files->names, name, strlen(name)), content->bytes,
                    content->size};
    if (content->failed || !file.name || !TSI_PUSH(files->names.context, &files->list, file)) {
        tsi_buffer_free(content);
        return tsi_fail_memory(error);
    }
    *content = (tsi_buffer){.context = content->context};
    return TS_OK;
}

size_t ts_files_count(const ts_files *files)
{
    return files->list.count;
}

const ts_file *ts_files_items(const ts_files *files)
{
    return files->list.items;
}

const ts_warnings *ts_files_warnings(const ts_files *files)
{
    return &files->warnings;
}

void ts_files_destroy(ts_files *files)
{
    if (!files)
        return;
    const ts_context *context = files->names.context;
    for (size_t i = 0; i < files->list.count; i++)
        tsi_free(context, (void *)files->list.items[i].bytes);
    TSI_ARRAY_FREE(context, &files->list);
    tsi_arena_free(&files->names);
    tsi_warnings_free(&files->warnings);
    tsi_free(context, files);
}
