/* Changing a build, with undo. base.h has the common rules.
 *
 * Every edit is all or nothing, and each that succeeds is one step of the history. A block's
 * entity, paint and other data move and vanish with it. The one exception to "all or nothing" is
 * memory running out again while a failed edit is being taken back: the build is then safe to use
 * but may hold part of the edit, and its history is cleared. */
#ifndef TRUESHAPE_EDIT_H
#define TRUESHAPE_EDIT_H

#include "trueshape/build.h"
#include "trueshape/ray.h"

TS_BEGIN_DECLS

/* Why a call returned TS_ERR_REFUSED. */
typedef enum ts_refusal {
    TS_REFUSAL_NONE = 0,
    TS_REFUSAL_OCCUPIED = 1, /* the outcome lists the conflicts */
    TS_REFUSAL_ROTATION = 2, /* the block does not allow it, or has no other */
    TS_REFUSAL_EMPTY = 3,    /* no block is there, or nothing is left to undo or redo */
    TS_REFUSAL_UNLOADED = 4  /* the edit needs a section that is missing */
} ts_refusal;

/* "occupied", "rotation", "empty" or "unloaded"; NULL for other values. */
TS_API const char *ts_refusal_name(ts_refusal refusal);

/* What an edit did, or in a dry run would do. Fields may be appended. */
typedef struct ts_outcome {
    uint32_t refusal; /* a ts_refusal */
    /* The block that was placed (as it stands once connected), removed, rotated or painted. */
    ts_state state;
    /* All the cells of that block, its anchor first. Filled for a refused placement too. */
    const ts_cell *cells;
    size_t cell_count;
    /* The cells that a placement or a paste wanted and found taken. */
    const ts_cell *conflicts;
    size_t conflict_count;
    /* The sections in which a state or paint changed, and those beside a changed cell, whose
     * shapes and hidden faces may follow. A renderer rebuilds these and no others. */
    const ts_cell *sections;
    size_t section_count;
    uint64_t blocks;             /* how many a paste or a transform wrote */
    const ts_warnings *warnings; /* what had no mirror image or no counterpart, or was lost */
} ts_outcome;

/* The outcome of the last call in this header that took the build as non-const. Never NULL; it
 * lasts until the next such call. */
TS_API const ts_outcome *ts_build_outcome(const ts_build *build);

/* These store exactly this state, whatever was there, and connect nothing. A cell keeps its data
 * only if it keeps its block. The corners of `area` may come in any order. */
TS_API ts_status ts_build_set(ts_build *build, ts_cell cell, ts_state state, ts_error *error);
TS_API ts_status ts_build_fill(ts_build *build, ts_area area, ts_state state, ts_error *error);

typedef struct ts_place_options {
    uint32_t size;
    bool dry_run; /* fills the outcome and changes nothing, as for a cursor's ghost */
} ts_place_options;

/* Places a block as a player would. It is refused whole if one of its cells holds a block other
 * than a fluid, or if the block does not allow the state's rotation. In Minecraft, doors, beds
 * and tall plants get their other half, and fences, panes, walls, gates and stairs connect. */
TS_API ts_status ts_build_place(ts_build *build, ts_cell cell, ts_state state,
                                const ts_place_options *options, ts_error *error);
/* Removes all of the block that occupies a cell, and updates its neighbours as placing does. */
TS_API ts_status ts_build_remove(ts_build *build, ts_cell cell, ts_error *error);
/* Gives the block that occupies a cell the next of its rotations that fits. It keeps its data. */
TS_API ts_status ts_build_rotate_block(ts_build *build, ts_cell cell, ts_error *error);

/* Paints the face of a prefab's block that now looks towards `face`; 0 removes the paint. Other
 * games are TS_ERR_UNSUPPORTED. */
TS_API ts_status ts_build_paint(ts_build *build, ts_cell cell, ts_face face, uint8_t paint,
                                ts_error *error);
/* The paint on that face; 0 for none. */
TS_API uint8_t ts_build_paint_at(const ts_build *build, ts_cell cell, ts_face face);

/* Mirrors the whole build and then turns it clockwise as seen from above. Its low corner stays
 * where it is. States, cell data, entities and volumes follow. */
TS_API ts_status ts_build_transform(ts_build *build, ts_mirror mirror, int32_t quarter_turns,
                                    ts_error *error);

typedef struct ts_paste_options {
    uint32_t size;
    uint32_t mirror;       /* a ts_mirror, applied to the piece first */
    int32_t quarter_turns; /* then these, clockwise as seen from above */
    bool replace;          /* blocks in the way are removed whole; otherwise they refuse it */
    bool with_air;         /* the piece's air is written too; otherwise it leaves cells alone */
    bool dry_run;          /* fills the outcome, returns the same status and changes nothing */
} ts_paste_options;

/* Copies `piece` so that its low corner lands on `at`. The build grows to hold it. States are
 * stored as they are, with nothing connected, and are matched by name if the registries differ;
 * the build's registry gains the names that it lacks, in a dry run too. A prefab and a Minecraft
 * build do not mix, and a build cannot be pasted into itself. */
TS_API ts_status ts_build_paste(ts_build *build, const ts_build *piece, ts_cell at,
                                const ts_paste_options *options, ts_error *error);

/* A new edit drops the steps that could have been redone. */
TS_API ts_status ts_build_undo(ts_build *build, ts_error *error);
TS_API ts_status ts_build_redo(ts_build *build, ts_error *error);
TS_API size_t ts_build_undo_count(const ts_build *build);
TS_API size_t ts_build_redo_count(const ts_build *build);
/* Frees the history, which otherwise grows with every edit. */
TS_API void ts_build_clear_history(ts_build *build);

/* One state, mirrored and then turned as ts_build_transform would. Returns false if the block has
 * no such image; `result` is then the nearest that it has. */
TS_API bool ts_state_transform(const ts_registry *registry, ts_state state, ts_mirror mirror,
                               int32_t quarter_turns, ts_state *result);

/* The next way round that the block may be placed: in a prefab the next allowed rotation, in
 * Minecraft the next facing, axis or sign rotation and, after a full turn, the other half.
 * Repeating it comes back to the start. A block with one way round is returned as it is. */
TS_API ts_state ts_state_next_rotation(const ts_registry *registry, ts_state state);

/* The Minecraft state that a player gets who looks along `look` and clicks where `hit` is:
 * facing, half, axis and the like are chosen, and other properties kept. The block belongs in
 * ts_cell_beside(hit->cell, hit->face). States of other games are returned as they are. */
TS_API ts_state ts_state_for_click(const ts_registry *registry, ts_state state, const ts_hit *hit,
                                   const double look[3]);

TS_END_DECLS
#endif
