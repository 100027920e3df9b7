/* Making the file lists that writers return. */
#ifndef TSI_BASE_FILES_H
#define TSI_BASE_FILES_H

#include "base/buffer.h"
#include "base/warnings.h"

struct ts_files {
    tsi_arena names;
    TSI_ARRAY(ts_file) list;
    ts_warnings warnings;
};

ts_status tsi_files_create(const ts_context *context, ts_files **files, ts_error *error);

/* Takes the buffer's bytes and leaves it empty, on failure too. A failed buffer is an error. */
ts_status tsi_files_add(ts_files *files, const char *name, tsi_buffer *content, ts_error *error);

#endif
