/* What reading and saving by path share. */
#ifndef TSI_NATIVE_DISK_H
#define TSI_NATIVE_DISK_H

#include "base/files.h"
#include "trueshape/paging.h"

/* Fails with the path, what was being done ("read") and the cause in errno. */
ts_status tsi_fail_system(ts_error *error, const char *path, const char *action);

/* Lists a world's folder. The result is freed by its `close`. */
ts_status tsi_open_world_folder(const ts_context *context, const char *path, ts_folder *folder,
                                ts_error *error);

#endif
