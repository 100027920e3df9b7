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

/* Follows links. */
bool tsi_is_folder(const char *path);

#endif
