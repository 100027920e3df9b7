/* A build: a world read from a file, with everything else that the file held.
 * base.h has the common rules. storage.h loads and saves by path, paging.h reads worlds that
 * are larger than memory, and edit.h changes builds. */
#ifndef TRUESHAPE_BUILD_H
#define TRUESHAPE_BUILD_H

#include "trueshape/world.h"

TS_BEGIN_DECLS

typedef struct ts_build ts_build;
typedef struct ts_definitions ts_definitions;
typedef struct ts_data_source ts_data_source;

typedef enum ts_format {
    TS_FORMAT_NONE = 0, /* made from nothing */
    TS_FORMAT_SPONGE = 1,
    TS_FORMAT_LITEMATIC = 2,
    TS_FORMAT_STRUCTURE = 3,
    TS_FORMAT_MCEDIT = 4,
    TS_FORMAT_MCSTRUCTURE = 5,
    TS_FORMAT_REGION = 6,
    TS_FORMAT_WORLD = 7,
    TS_FORMAT_PREFAB = 8
} ts_format;

/* A short lower-case name; NULL for other values. */
TS_API const char *ts_format_name(ts_format format);
/* The format that a file name's extension stands for, or TS_FORMAT_NONE. */
TS_API ts_format ts_format_from_name(const char *file_name);

typedef struct ts_build_options {
    uint32_t size;
    uint32_t threads; /* through the context's runner; default 1 */
    const char *game; /* as for ts_registry_open; default: the file's own, else the newest Java */
    /* A registry to use in place of opening one. It gains the file's unknown blocks, and must
     * outlive the build. `game`, `data` and `packs` are then not read. */
    ts_registry *registry;
    const ts_data_source *data; /* minecraft-data in place of the embedded tables */
    const ts_file *packs;       /* block packs, applied in order */
    size_t pack_count;
    const ts_definitions *definitions; /* for prefabs; must outlive the build */
    ts_progress_fn *progress;
    void *progress_user;
    /* The rest apply to region files and worlds. */
    const ts_area *area; /* cells outside it are left out; corners in any order; default: all */
    /* "overworld", "nether", "end", "namespace:name" or a number, as in DIM7. Default: the
     * overworld, or the only dimension that the folder has. */
    const char *dimension;
    uint64_t memory; /* bytes of blocks that a world keeps loaded; default 512 MiB */
} ts_build_options;

/* Reads files[0], choosing the format by content. The other files are its companions, such as a
 * prefab's .blocks.nim or a region's .mcc files, and are told apart by name. Cells count from the
 * build's low corner, but a region file keeps world coordinates and its world is streamed: a chunk
 * that is absent or damaged is missing. */
TS_API ts_status ts_build_read(const ts_context *context, const ts_file *files, size_t count,
                               const ts_build_options *options, ts_build **build, ts_error *error);
/* An empty build. With `definitions`, or the game "7dtd", it is a prefab. */
TS_API ts_status ts_build_create(const ts_context *context, const ts_build_options *options,
                                 ts_build **build, ts_error *error);
TS_API void ts_build_destroy(ts_build *build);

typedef struct ts_write_options {
    uint32_t size;
    uint32_t format;     /* a ts_format; default: the one that the name's extension stands for */
    uint32_t version;    /* of the format; default: the build's own, else the newest */
    const ts_area *area; /* default: the whole build */
} ts_write_options;

/* Makes the file called `name` and any companions. What the format cannot carry is in
 * ts_files_warnings. The caller destroys `files`. Only a paged build changes, by loading. */
TS_API ts_status ts_build_write(ts_build *build, const char *name, const ts_write_options *options,
                                ts_files **files, ts_error *error);

TS_API const ts_world *ts_build_world(const ts_build *build);
/* ts_world_set_path for the build's world. */
TS_API ts_status ts_build_set_path(ts_build *build, ts_path path, ts_error *error);
TS_API ts_registry *ts_build_registry(ts_build *build);
TS_API ts_format ts_build_format(const ts_build *build);
TS_API uint32_t ts_build_format_version(const ts_build *build);
/* The cells that the file spans, air included, grown to hold later edits. For a region file it is
 * the smallest area around its blocks, and for a paged build the area of its chunks. It is empty
 * for a file that has no blocks. */
TS_API ts_area ts_build_area(const ts_build *build);
TS_API const ts_warnings *ts_build_warnings(const ts_build *build);

/* Writes how many cells hold each block to counts[block], for the blocks below `capacity`.
 * Air is not counted. This and ts_build_visit see only what a paged build has loaded. */
TS_API void ts_build_count_blocks(const ts_build *build, uint64_t *counts, size_t capacity);

/* Calls `visit` for each stored cell that is not air, until it returns false. */
typedef bool ts_cell_fn(void *user, ts_cell cell, ts_state state);
TS_API void ts_build_visit(const ts_build *build, ts_cell_fn *visit, void *user);

TS_END_DECLS
#endif
