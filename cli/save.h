/* Writing files. Nothing is replaced without --force. */
#ifndef CLI_SAVE_H
#define CLI_SAVE_H

#include "output/json.h"
#include "workspace.h"

/* In any case. `extension` has its dot. */
bool has_extension(const char *path, const char *extension);

/* These find what they can before long work is done. Saving checks again. */
ts_status check_destination(const workspace *work, const char *path, ts_error *error);
ts_status check_build_destination(const workspace *work, const char *path, ts_error *error);

ts_status save_files(const workspace *work, const ts_files *files, ts_error *error);
/* In the format that the extension names. The caller destroys `files`, which are those saved. */
ts_status save_build(workspace *work, const char *path, ts_files **files, ts_error *error);

/* The fields "files" and "warnings". Either argument may be NULL. */
void write_saved(json_writer *json, const ts_files *files, const ts_warnings *more);

#endif
