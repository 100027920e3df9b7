#include "edit/history.h"

#include "world/world.h"

typedef struct tsi_history {
    TSI_ARRAY(tsi_step) steps;
    size_t done; /* the steps from here on can be redone */
    tsi_edit edit;
} tsi_history;

const char *ts_refusal_name(ts_refusal refusal)
{
    static const char *const names[] = {NULL, "occupied", "rotation", "empty", "unloaded"};
    return TSI_NAME_AT(names, refusal);
}

static void drop_steps_from(const ts_context *context, tsi_history *history, size_t first)
{
    while (history->steps.count > first)
        tsi_step_free(context, &history->steps.items[--history->steps.count]);
    history->done = first;
}

static void destroy_history(const ts_context *context, tsi_history *history)
{
    drop_steps_from(context, history, 0);
    TSI_ARRAY_FREE(context, &history->steps);
    TSI_ARRAY_FREE(context, &history->edit.cells);
    TSI_ARRAY_FREE(context, &history->edit.conflicts);
    TSI_ARRAY_FREE(context, &history->edit.sections);
    tsi_warnings_free(&history->edit.warnings);
    tsi_free(context, history);
}

ts_status tsi_edit_begin(ts_build *build, tsi_edit **begun, ts_error *error)
{
    if (!build->history) {
        build->history = tsi_alloc_zeroed(build->context, 1, sizeof *build->history);
        if (!build->history)
            return tsi_fail_memory(error);
        build->destroy_history = destroy_history;
        build->history->edit.warnings.text.context = build->context;
    }
    tsi_edit *edit = &build->history->edit;
    tsi_warnings_free(&edit->warnings);
    edit->warnings = (ts_warnings){.text.context = build->context};
    edit->build = build;
    edit->step = tsi_step_start(build);
    edit->dry_run = false;
    edit->outcome = (ts_outcome){.warnings = &edit->warnings};
    edit->cells.count = edit->conflicts.count = edit->sections.count = 0;
    *begun = edit;
    return TS_OK;
}

static void publish_outcome(tsi_edit *edit)
{
    edit->outcome.cells = edit->cells.items;
    edit->outcome.cell_count = edit->cells.count;
    edit->outcome.conflicts = edit->conflicts.items;
    edit->outcome.conflict_count = edit->conflicts.count;
    edit->outcome.sections = edit->sections.items;
    edit->outcome.section_count = edit->sections.count;
}

/* Returns the build to having `count` of the step's changes, after a failure. */
static void recover(ts_build *build, tsi_step *step, size_t count)
{
    if (step->played == count)
        return;
    build->history->edit.sections.count = 0;
    if (tsi_step_play_to(build, step, count, NULL) != TS_OK ||
        ts_world_refresh(build->world, NULL) != TS_OK) {
        build->edited = true;
        build->area = tsi_area_union(build->area, step->frame.area);
        drop_steps_from(build->context, build->history, 0);
    }
}

/* Most steps hold one change, and there can be millions of them. */
static void shed_spare_room(const ts_context *context, tsi_step *step)
{
    size_t count = step->changes.count;
    tsi_change *fitted =
        count ? tsi_resize(context, step->changes.items, count, sizeof *fitted) : NULL;
    if (fitted) {
        step->changes.items = fitted;
        step->changes.capacity = count;
    }
}

static ts_status commit(tsi_edit *edit, ts_error *error)
{
    ts_build *build = edit->build;
    tsi_history *history = build->history;
    if (!TSI_RESERVE(build->context, &history->steps, 1))
        return tsi_fail_memory(error);
    TSI_TRY(tsi_step_sections(build->context, &edit->step, &edit->sections, error));
    TSI_TRY(tsi_step_play(build, &edit->step, error));
    tsi_step_exchange_frame(build, &edit->step);
    shed_spare_room(build->context, &edit->step);
    drop_steps_from(build->context, history, history->done);
    history->steps.items[history->steps.count++] = edit->step;
    history->done++;
    return TS_OK;
}

ts_status tsi_edit_end(tsi_edit *edit, ts_status status, ts_error *error)
{
    if (status == TS_OK && !edit->dry_run)
        status = commit(edit, error);
    if (status != TS_OK || edit->dry_run) {
        recover(edit->build, &edit->step, 0);
        tsi_step_free(edit->build->context, &edit->step);
    }
    publish_outcome(edit);
    return status;
}

ts_status tsi_edit_check_state(const tsi_edit *edit, ts_state state, ts_error *error)
{
    const ts_registry *registry = edit->build->registry;
    if (state < ts_registry_state_count(registry))
        return TS_OK;
    return tsi_fail(error, TS_ERR_NOT_FOUND, "%s has no state %" PRIu32,
                    ts_registry_game(registry)->name, state);
}

ts_status tsi_edit_keep(tsi_edit *edit, ts_area area, ts_error *error)
{
    ts_cell corner = tsi_cell_in_range(area.min) ? area.max : area.min;
    if (!tsi_cell_in_range(corner))
        return tsi_fail(error, TS_ERR_LIMIT,
                        "cell " TSI_CELL_FORMAT " is more than %d from the origin",
                        TSI_CELL_VALUES(corner), TS_COORDINATE_LIMIT);
    return ts_build_keep_area(edit->build, area, error);
}

ts_status tsi_edit_claim(tsi_edit *edit, ts_area area, ts_error *error)
{
    TSI_TRY(tsi_edit_keep(edit, area, error));
    if (tsi_world_is_missing(edit->build->world, area))
        return tsi_refuse(edit, TS_REFUSAL_UNLOADED, error,
                          "part of " TSI_CELL_FORMAT " to " TSI_CELL_FORMAT " is not loaded",
                          TSI_CELL_VALUES(area.min), TSI_CELL_VALUES(area.max));
    return TS_OK;
}

void tsi_edit_grow(tsi_edit *edit, ts_area area)
{
    edit->step.frame.area = tsi_area_union(edit->step.frame.area, area);
}

ts_status tsi_edit_store(tsi_edit *edit, ts_cell cell, ts_state state, ts_error *error)
{
    TSI_TRY(tsi_step_set_cell(edit->build, &edit->step, cell, state, error));
    return tsi_step_play(edit->build, &edit->step, error);
}

static ts_status replay(tsi_edit *edit, bool forward, ts_error *error)
{
    ts_build *build = edit->build;
    tsi_history *history = build->history;
    if (history->done == (forward ? history->steps.count : 0))
        return tsi_refuse(edit, TS_REFUSAL_EMPTY, error, "there is nothing to %s",
                          forward ? "redo" : "undo");

    tsi_step *step = &history->steps.items[history->done - !forward];
    size_t played = step->played;
    TSI_TRY(tsi_step_sections(build->context, step, &edit->sections, error));
    ts_status status = tsi_step_play_to(build, step, forward ? step->changes.count : 0, error);
    if (status != TS_OK) {
        recover(build, step, played);
        return status;
    }
    tsi_step_exchange_frame(build, step);
    history->done = forward ? history->done + 1 : history->done - 1;
    return TS_OK;
}

static ts_status travel(ts_build *build, bool forward, ts_error *error)
{
    tsi_edit *edit;
    TSI_TRY(tsi_edit_begin(build, &edit, error));
    ts_status status = replay(edit, forward, error);
    publish_outcome(edit);
    return status;
}

ts_status ts_build_undo(ts_build *build, ts_error *error)
{
    return travel(build, false, error);
}

ts_status ts_build_redo(ts_build *build, ts_error *error)
{
    return travel(build, true, error);
}

size_t ts_build_undo_count(const ts_build *build)
{
    return build->history ? build->history->done : 0;
}

size_t ts_build_redo_count(const ts_build *build)
{
    return build->history ? build->history->steps.count - build->history->done : 0;
}

void ts_build_clear_history(ts_build *build)
{
    if (build->history)
        destroy_history(build->context, build->history);
    build->history = NULL;
}

const ts_outcome *ts_build_outcome(const ts_build *build)
{
    static const ts_warnings no_warnings;
    static const ts_outcome nothing = {.warnings = &no_warnings};
    return build->history ? &build->history->edit.outcome : &nothing;
}
