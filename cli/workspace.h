/* What the flags that all commands share ask for: a context, packs, definitions and a build. */
#ifndef CLI_WORKSPACE_H
#define CLI_WORKSPACE_H

#include "arguments/arguments.h"

typedef struct workspace {
    const arguments *line;
    ts_context *context;
    uint32_t threads;
    uint32_t path;       /* a ts_path */
    uint64_t memory;     /* 0 for the library's default */
    const ts_area *area; /* NULL without --area */
    ts_area chosen_area;
    bool crops; /* the command itself applies the area to a build that is not terrain */

    ts_files **pack_files;
    ts_file *packs;
    ts_data_source *data;
    ts_definitions *definitions;

    ts_build *build;
    const ts_world *world;
    ts_registry *registry;
    size_t warnings_reported; /* of the build's */

    char **saved_paths; /* this run may replace these without --force */
    size_t saved_count;
} workspace;

/* Reads no file yet. Close the workspace on failure too. */
ts_status open_workspace(workspace *work, const arguments *line, ts_error *error);
void close_workspace(workspace *work);

/* Those of --game-dir, if it was given. */
ts_status load_definitions(workspace *work, ts_error *error);
/* Opens the workspace's build, which is empty if there is no path. */
ts_status open_build(workspace *work, const char *path, ts_error *error);
/* Reads it again as another game. */
ts_status reopen_build(workspace *work, const char *path, const char *game, ts_error *error);
/* A second build, all of it loaded, after open_build. The caller destroys it. */
ts_status load_piece(workspace *work, const char *path, ts_build **piece, ts_error *error);

/* Reports those that are new since the last call, as a world gains them while it loads. */
void report_build_warnings(workspace *work);

/* Whether the build is a world or a region file. Those take --area as they are read. */
bool is_terrain(const workspace *work);

ts_status find_state(const workspace *work, const char *text, uint32_t rotation, ts_state *state,
                     ts_error *error);

#endif
