/* Reading 7 Days to Die folders. These calls are in libtrueshape, not in the dependency-free
 * libtrueshape-core. base.h has the common rules. */
#ifndef TRUESHAPE_GAME_FOLDER_H
#define TRUESHAPE_GAME_FOLDER_H

#include "trueshape/definitions.h"
#include "trueshape/prefab.h"

TS_BEGIN_DECLS

typedef struct ts_game_folder_options {
    uint32_t size;
    bool no_mods;
    ts_progress_fn *progress;
    void *progress_user;
} ts_game_folder_options;

/* Reads Config/ or Data/Config/ in the folder, then each Mods/NAME/ that has a ModInfo.xml, in
 * order of name. A folder with no blocks.xml is TS_ERR_NOT_FOUND. */
TS_API ts_status ts_definitions_load(const ts_context *context, const char *folder,
                                     const ts_game_folder_options *options,
                                     ts_definitions **definitions, ts_error *error);

/* Adds every .tts in the folder and those below it, in order of path. An entry's `dir` is its
 * folder under the nearest one called Prefabs, or else under `folder`, with / between its parts.
 * A prefab that cannot be read becomes a warning, and the scan goes on. */
TS_API ts_status ts_prefab_index_scan(ts_prefab_index *index, const char *folder, ts_error *error);

TS_END_DECLS
#endif
