/* Minecraft worlds, which may be larger than memory. base.h has the common rules.
 *
 * A world opens as a paged build: its ts_world is streamed and starts with nothing loaded. Load
 * the cells that a query needs, then ask the world as usual. Chunks are decoded on the options'
 * threads, and those loaded longest ago are dropped to stay within the options' memory. A chunk
 * that is absent stays missing, and so does a damaged one, which adds a warning to the build.
 * The save itself is only ever read.
 *
 * Every call on a build here also accepts one that is not paged, and so has nothing to load. */
#ifndef TRUESHAPE_PAGING_H
#define TRUESHAPE_PAGING_H

#include "trueshape/build.h"
#include "trueshape/ray.h"

TS_BEGIN_DECLS

typedef struct ts_folder_entry {
    const char *path; /* inside the folder, with forward slashes: "region/r.0.-1.mca" */
    uint64_t size;    /* in bytes */
} ts_folder_entry;

/* A world's folder, wherever the host keeps it. storage.h opens one on disk. */
typedef struct ts_folder {
    uint32_t size;
    const char *name;               /* for messages */
    const ts_folder_entry *entries; /* its level.dat and its .mca, .mcr and .mcc files */
    size_t entry_count;
    void *user;
    /* Reads exactly `count` bytes of entries[entry], from any thread. `error` is never NULL. */
    ts_status (*read)(void *user, size_t entry, uint64_t offset, uint8_t *bytes, size_t count,
                      ts_error *error);
    void (*close)(void *user); /* may be NULL */
} ts_folder;

/* Opens a world as a paged build. The struct is copied. What it points to, and the options'
 * progress_user, must last until `close` is called: when the build is destroyed, or on failure
 * before this returns. */
TS_API ts_status ts_build_open_folder(const ts_context *context, const ts_folder *folder,
                                      const ts_build_options *options, ts_build **build,
                                      ts_error *error);

TS_API bool ts_build_is_paged(const ts_build *build);

/* Loads these cells and the two around them, whose blocks can shape them or reach in. The corners
 * may come in any order. They stay until the next call that loads. An area that does not fit in
 * the memory is TS_ERR_LIMIT, but one of up to 16 chunks always fits. */
TS_API ts_status ts_build_load_area(ts_build *build, ts_area area, ts_error *error);
/* The same, with their block entities and entities, and they are never dropped again. Edits do
 * this themselves. Do it to a piece before pasting it. */
TS_API ts_status ts_build_keep_area(ts_build *build, ts_area area, ts_error *error);

/* ts_world_cast_ray, loading as the ray goes. The cell that it hits is left loaded. */
TS_API ts_status ts_build_cast_ray(ts_build *build, const ts_ray *ray,
                                   const ts_ray_options *options, ts_hit *hit, ts_error *error);

/* Cuts an area into tiles that fit in the memory, loads each as ts_build_load_area does and calls
 * `visit`, which must not load or edit. Tiles have the area's full height and do not overlap, and
 * those with no chunk and no edit are left out. A status other than TS_OK ends the scan and is
 * returned. Progress is reported as the task "reading chunks". */
typedef ts_status ts_tile_fn(void *user, ts_area tile, ts_error *error);
TS_API ts_status ts_build_scan(ts_build *build, ts_area area, ts_tile_fn *visit, void *user,
                               ts_error *error);

/* Air of any kind is left out of all of these. */
typedef struct ts_survey {
    ts_area bounds;         /* the smallest area around the blocks; empty if there are none */
    uint64_t blocks;        /* how many cells hold one */
    const uint64_t *counts; /* the same by ts_block; lasts until the build's next survey */
    size_t count;           /* of `counts`: the registry's blocks when the survey ended */
} ts_survey;

/* Reads through the whole build, within its memory. */
TS_API ts_status ts_build_survey(ts_build *build, ts_survey *survey, ts_error *error);

TS_END_DECLS
#endif
