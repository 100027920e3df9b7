/* The formats that builds are read from and written to. A new format is a row in formats.c. */
#ifndef TSI_FORMATS_FORMATS_H
#define TSI_FORMATS_FORMATS_H

#include "base/files.h"
#include "build/build.h"

/* Options are never NULL here. A reader that fails may leave a build in `*build`, which its caller
 * destroys. The file's name is put in front of any error that does not start with a file's name. */
typedef ts_status tsi_read_fn(const ts_context *context, const ts_file *files, size_t count,
                              const ts_build_options *options, ts_build **build, ts_error *error);
/* Adds the file and its companions to `files`. */
typedef ts_status tsi_write_fn(const ts_build *build, const char *name,
                               const ts_write_options *options, ts_files *files, ts_error *error);

/* What replaces the extension of a file's name to give its companions' names; NULL past the end.
 * `stem_length` becomes the length of the name without that extension. */
const char *tsi_companion_suffix(const char *file_name, size_t index, size_t *stem_length);

#endif
