/* One step of the history: a list of changes that can be played either way.
 *
 * An edit records changes and then plays them. A change takes its old value from the build, so
 * play the step before recording a second change to the same thing. */
#ifndef TSI_EDIT_STEP_H
#define TSI_EDIT_STEP_H

#include "base/buffer.h"
#include "build/build.h"
#include "edit/cell_list.h"

typedef enum tsi_change_kind {
    TSI_CHANGE_CELL,
    TSI_CHANGE_SECTION,
    TSI_CHANGE_ARRIVAL, /* a section that was missing is there, as air */
    TSI_CHANGE_DATA
} tsi_change_kind;

typedef struct tsi_change {
    ts_cell where;
    uint8_t kind, channel;
    /* Before and after: a cell's states, or else the sizes of the two runs of bytes at `offset`. */
    uint32_t values[2];
    size_t offset;
} tsi_change;

/* What a step exchanges with the build as a whole. */
typedef struct tsi_frame {
    ts_area area;
    bool edited;
    /* Whether the rest are exchanged too. The step owns those that it holds. */
    bool has_cargo, has_cell_data;
    struct tsi_cell_data *cell_data;
    const tsi_cargo_type *cargo_type;
    void *cargo;
} tsi_frame;

typedef struct tsi_step {
    TSI_ARRAY(tsi_change) changes;
    tsi_buffer bytes;
    size_t played; /* how many of the changes the build has */
    tsi_frame frame;
} tsi_step;

/* A step that changes nothing yet. */
tsi_step tsi_step_start(const ts_build *build);
void tsi_step_free(const ts_context *context, tsi_step *step);

/* Also drops the data that does not belong with the new state. */
ts_status tsi_step_set_cell(const ts_build *build, tsi_step *step, ts_cell cell, ts_state state,
                            ts_error *error);
/* Leaves data alone. */
ts_status tsi_step_set_section(const ts_build *build, tsi_step *step, ts_cell section,
                               const ts_state *before, const ts_state *after, ts_error *error);
ts_status tsi_step_set_data(const ts_build *build, tsi_step *step, ts_cell cell,
                            tsi_channel channel, tsi_span before, tsi_span after, ts_error *error);

/* Adds to the data that replaces all of the build's. Unlike changes, that keeps its order. */
ts_status tsi_step_set_fresh_data(const ts_context *context, tsi_step *step, ts_cell cell,
                                  tsi_channel channel, tsi_span data, ts_error *error);

/* Whether a cell's data in this channel outlasts a change of its state. */
bool tsi_data_survives(const ts_build *build, tsi_channel channel, ts_state before, ts_state after);

/* Plays or takes back changes until the build has the first `count`. After a failure, a call in
 * the other direction also takes back whatever part of the failed change was made. */
ts_status tsi_step_play_to(ts_build *build, tsi_step *step, size_t count, ts_error *error);

static inline ts_status tsi_step_play(ts_build *build, tsi_step *step, ts_error *error)
{
    return tsi_step_play_to(build, step, step->changes.count, error);
}

void tsi_step_exchange_frame(ts_build *build, tsi_step *step);

/* ts_world_set_section from a state for each cell. */
ts_status tsi_set_section_states(ts_world *world, ts_cell section,
                                 const ts_state states[TS_SECTION_CELLS], ts_error *error);

/* The sections whose look the step may change. */
ts_status tsi_step_sections(const ts_context *context, const tsi_step *step,
                            tsi_cell_list *sections, ts_error *error);

#endif
