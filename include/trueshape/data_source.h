/* Registries from minecraft-data's own JSON, for game versions newer than the embedded tables.
 * They need a JSON codec. base.h has the common rules. */
#ifndef TRUESHAPE_DATA_SOURCE_H
#define TRUESHAPE_DATA_SOURCE_H

#include "trueshape/registry.h"

TS_BEGIN_DECLS

/* A minecraft-data `data` folder, wherever the host keeps it. */
typedef struct ts_data_source {
    uint32_t size;
    /* Fills `file` with the file at a path such as "pc/1.17/blocks.json", which never leaves the
     * folder. A missing file is TS_ERR_NOT_FOUND. `error` may be NULL. */
    ts_status (*read)(void *user, const char *path, ts_file *file, ts_error *error);
    /* Called once for each file that was read, when it is no longer needed. May be NULL. */
    void (*release)(void *user, const ts_file *file);
    void *user;
} ts_data_source;

/* As ts_registry_open, with the source's Java and Bedrock tables in place of the embedded ones.
 * NULL is the source's newest Java release. Shape arrays of the wrong length are reported in
 * ts_registry_warnings. A source with no dataPaths.json but a blockCollisionShapes.json is read as
 * by ts_registry_open_shapes. The registry does not keep the source. */
TS_API ts_status ts_registry_open_data(const ts_context *context, const ts_data_source *source,
                                       const char *game, ts_registry **registry, ts_error *error);

/* A registry of the game "custom" from a blockCollisionShapes.json alone, Java's or Bedrock's.
 * A block with an array of shapes has one property, so its states are "oak_stairs[state=11]". */
TS_API ts_status ts_registry_open_shapes(const ts_context *context, const ts_file *file,
                                         ts_registry **registry, ts_error *error);

/* These two are in libtrueshape, not in libtrueshape-core. `path` is a `data` folder, a folder
 * that holds one (such as the npm package), or a bare blockCollisionShapes.json. */
TS_API ts_status ts_data_folder_open(const ts_context *context, const char *path,
                                     ts_data_source **source, ts_error *error);
/* Only for a source from ts_data_folder_open. */
TS_API void ts_data_folder_destroy(ts_data_source *source);

TS_END_DECLS
#endif
