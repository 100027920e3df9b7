/* What a folder holds. */
#ifndef TSI_NATIVE_LISTING_H
#define TSI_NATIVE_LISTING_H

#include "base/arena.h"

/* Each path is the folder's, a / and a name. They are sorted by name, ignoring case. */
typedef struct tsi_folder_listing {
    const char **paths;
    size_t count;
} tsi_folder_listing;

/* The result is in the arena. A folder that does not exist is TS_ERR_NOT_FOUND. */
ts_status tsi_list_folder(tsi_arena *arena, const char *folder, tsi_folder_listing *listing,
                          ts_error *error);
/* The path with this name, or else one that differs only in case, or NULL. */
const char *tsi_folder_find(const tsi_folder_listing *listing, const char *name);
/* The file that goes with `path`, whose name is its first `stem` bytes and `suffix`; or NULL.
 * Files made on Windows differ freely in case, so that is ignored, except for a file that belongs
 * to another beside it. `listing` is of the path's folder. */
ts_status tsi_folder_find_companion(tsi_arena *arena, const tsi_folder_listing *listing,
                                    const char *path, size_t stem, const char *suffix,
                                    const char **found, ts_error *error);
/* The same for any path. A folder that cannot be listed gives only an exact match. */
ts_status tsi_find_companion(tsi_arena *arena, const char *path, size_t stem, const char *suffix,
                             const char **found, ts_error *error);

/* Follows links. */
bool tsi_is_folder(const char *path);

#endif
