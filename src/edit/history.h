/* The life of an edit: it begins, records changes, and ends as a step of the history or as
 * nothing at all. */
#ifndef TSI_EDIT_HISTORY_H
#define TSI_EDIT_HISTORY_H

#include "edit/step.h"
#include "trueshape/edit.h"

#include <inttypes.h>

#define TSI_CELL_FORMAT "%" PRId32 ",%" PRId32 ",%" PRId32
#define TSI_CELL_VALUES(cell) (cell).x, (cell).y, (cell).z

typedef struct tsi_edit {
    ts_build *build;
    tsi_step step;
    bool dry_run; /* then nothing may be played */
    /* What the outcome is made from. */
    ts_outcome outcome;
    tsi_cell_list cells, conflicts, sections;
    ts_warnings warnings;
} tsi_edit;

/* The edit belongs to the build. After this succeeds, call tsi_edit_end whatever happens. */
ts_status tsi_edit_begin(ts_build *build, tsi_edit **begun, ts_error *error);
/* With TS_OK, plays the rest of the step and adds it to the history. Otherwise takes it back. */
ts_status tsi_edit_end(tsi_edit *edit, ts_status status, ts_error *error);

#define tsi_refuse(edit, why, error, ...)                                                          \
    ((edit)->outcome.refusal = (why), tsi_fail((error), TS_ERR_REFUSED, __VA_ARGS__))

ts_status tsi_edit_check_state(const tsi_edit *edit, ts_state state, ts_error *error);
/* Call one of these before changing cells. Both check their range, and make a paged build load
 * them for good. A claim is for edits that depend on what is there: it refuses missing cells. */
ts_status tsi_edit_keep(tsi_edit *edit, ts_area area, ts_error *error);
ts_status tsi_edit_claim(tsi_edit *edit, ts_area area, ts_error *error);
/* Makes the build span these cells too. */
void tsi_edit_grow(tsi_edit *edit, ts_area area);

/* Records one cell's new state and plays it. */
ts_status tsi_edit_store(tsi_edit *edit, ts_cell cell, ts_state state, ts_error *error);

#endif
