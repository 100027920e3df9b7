/* Files and folders on disk. It is in libtrueshape, not in the dependency-free
 * libtrueshape-core. base.h has the common rules. */
#ifndef TRUESHAPE_STORAGE_H
#define TRUESHAPE_STORAGE_H

#include "trueshape/build.h"

TS_BEGIN_DECLS

/* Reads a whole file, or a pipe to its end, as a list of one file named `path`. A NUL follows its
 * bytes and is not counted. A missing file is TS_ERR_NOT_FOUND, and one above the context's limit
 * on inflated bytes is TS_ERR_LIMIT. The caller destroys `files`. */
TS_API ts_status ts_files_load(const ts_context *context, const char *path, ts_files **files,
                               ts_error *error);

/* Opens a file as ts_build_read does, with the companions that lie beside it. A world's folder,
 * its level.dat or a folder of region files opens as a paged build (paging.h). */
TS_API ts_status ts_build_open(const ts_context *context, const char *path,
                               const ts_build_options *options, ts_build **build, ts_error *error);

typedef struct ts_save_options {
    uint32_t size;
    bool force; /* replace files that exist; otherwise they are TS_ERR_REFUSED */
} ts_save_options;

/* Writes each file to the path that is its name. All are first written under temporary names and
 * flushed, then renamed, so an interrupted write leaves each old file whole, and a failed one
 * leaves all as they were. Replacing a prefab also removes old companions that the list lacks. */
TS_API ts_status ts_files_save(const ts_context *context, const ts_file *files, size_t count,
                               const ts_save_options *options, ts_error *error);

TS_END_DECLS
#endif
