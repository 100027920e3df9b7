/* What is particular to 7 Days to Die prefabs. build.h reads, makes and writes them, and edit.h
 * changes them. In a prefab +z is north. base.h has the common rules. */
#ifndef TRUESHAPE_PREFAB_H
#define TRUESHAPE_PREFAB_H

#include "trueshape/build.h"

TS_BEGIN_DECLS

/* Whether the build is of this game, be it read from a file or made from nothing. For other
 * builds the calls below return TS_ERR_ARGUMENT, NULL or 0. */
TS_API bool ts_build_is_prefab(const ts_build *build);

/* The id of a block that the file does not hold yet. It gets one when the prefab is written. */
#define TS_PREFAB_NO_ID UINT32_MAX

typedef struct ts_prefab_cell {
    ts_cell cell;
    ts_state state;
    uint32_t id; /* means nothing outside this prefab */
    uint32_t rotation;
    const char *name; /* "#12" if nothing names id 12 */
} ts_prefab_cell;

/* Calls `visit` for each stored cell that is not air, in no set order, until it returns false.
 * A multi-block is stored in its anchor alone; ts_world_occupants finds it from its other cells. */
typedef bool ts_prefab_cell_fn(void *user, const ts_prefab_cell *cell);
TS_API void ts_prefab_visit(const ts_build *build, ts_prefab_cell_fn *visit, void *user);

/* A top-level property of the prefab's .xml, such as "Tags", or NULL. The text lasts until the
 * build next changes. */
TS_API const char *ts_prefab_property(const ts_build *build, const char *name);
/* Adds or replaces one. This is not part of the undo history. */
TS_API ts_status ts_prefab_set_property(ts_build *build, const char *name, const char *value,
                                        ts_error *error);
/* YOffset: -3 means that the lowest three layers are below the ground. */
TS_API int32_t ts_prefab_y_offset(const ts_build *build);

/* All zero without definitions. */
typedef struct ts_prefab_summary {
    uint64_t definitions;   /* that the build was given */
    uint64_t multi_blocks;  /* stored cells whose block covers others */
    uint64_t implied_cells; /* distinct cells inside the prefab that they cover besides their own */
    uint64_t overlaps;      /* those of the implied cells that hold a block as well */
    uint64_t shared_cells;  /* those of the implied cells that several multi-blocks cover */
} ts_prefab_summary;

TS_API ts_status ts_prefab_summarise(const ts_build *build, ts_prefab_summary *summary,
                                     ts_error *error);

/* A list of prefabs, made without building their worlds. game_folder.h fills one from a folder. */
typedef struct ts_prefab_index ts_prefab_index;

/* The library makes these, and may append fields. */
typedef struct ts_prefab_entry {
    const char *name;          /* of the file, without folders and ".tts" */
    const char *dir;           /* as given to ts_prefab_index_add */
    const char *path;          /* the whole name of the .tts */
    const char *zoning;        /* comma lists as the .xml has them; default "none" */
    const char *tags;          /* default "" */
    const char *editor_groups; /* default "" */
    ts_cell size;
    uint32_t version;
    int32_t difficulty;
    int32_t y_offset;
    bool has_preview;
} ts_prefab_entry;

/* A prefab is listed if it passes every filter that is set. All but `contains` ignore case. */
typedef struct ts_prefab_filter {
    uint32_t size;
    uint32_t difficulties; /* bit n admits difficulty n; 0 admits all */
    const char *contains;  /* the name of a block that some cell holds */
    const char *dir;       /* the entry's folder, or one that it lies in */
    const char *tag;       /* one of its tags */
    const char *zoning;    /* one of its zones */
    /* Names the ids of old prefabs for `contains`. Must outlive the index. */
    const ts_definitions *definitions;
} ts_prefab_filter;

/* Copies the filter and its strings. */
TS_API ts_status ts_prefab_index_create(const ts_context *context, const ts_prefab_filter *filter,
                                        ts_prefab_index **index, ts_error *error);
TS_API void ts_prefab_index_destroy(ts_prefab_index *index);

/* Lists the prefab files[0] if it passes the filter. The other files are its companions: the
 * .xml, the .blocks.nim (for `contains`) and the .jpg, which may be given without its bytes.
 * A bad prefab is an error that leaves the index as it was. */
TS_API ts_status ts_prefab_index_add(ts_prefab_index *index, const char *dir, const ts_file *files,
                                     size_t count, ts_error *error);

TS_API size_t ts_prefab_index_count(const ts_prefab_index *index);
/* In the order of adding. NULL past the end. */
TS_API const ts_prefab_entry *ts_prefab_index_item(const ts_prefab_index *index, size_t position);
/* Values that made no sense, and the prefabs that a scan could not read. */
TS_API const ts_warnings *ts_prefab_index_warnings(const ts_prefab_index *index);

TS_END_DECLS
#endif
