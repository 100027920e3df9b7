/* The operations that change the build, and saving it. */

#include "query/operations.h"
#include "save.h"

#include <string.h>

/* A refusal is an answer, not a bad line. */
static ts_status write_outcome(const workspace *work, ts_status status, json_writer *json)
{
    if (status != TS_OK && status != TS_ERR_REFUSED)
        return status;
    json_bool(json, "ok", status == TS_OK);
    if (status == TS_ERR_REFUSED)
        json_string(json, "reason",
                    ts_refusal_name((ts_refusal)ts_build_outcome(work->build)->refusal));
    return TS_OK;
}

/* The same for an edit of one block. */
static ts_status write_block_outcome(const workspace *work, ts_status status, json_writer *json)
{
    const ts_outcome *outcome = ts_build_outcome(work->build);
    TRY(write_outcome(work, status, json));
    if (status == TS_OK) {
        json_cells(json, "cells", outcome->cells, outcome->cell_count);
        write_block(json, work->registry, outcome->state);
    } else {
        json_cells(json, "conflicts", outcome->conflicts, outcome->conflict_count);
    }
    return TS_OK;
}

ts_status answer_set(workspace *work, const cJSON *fields, json_writer *json, ts_error *error)
{
    ts_cell cell = {0};
    ts_state state;
    TRY(read_cell(fields, "at", &cell, error));
    TRY(read_state(work, fields, &state, error));
    return write_outcome(work, ts_build_set(work->build, cell, state, error), json);
}

ts_status answer_fill(workspace *work, const cJSON *fields, json_writer *json, ts_error *error)
{
    ts_area area = {0};
    ts_state state;
    TRY(read_cell(fields, "from", &area.min, error));
    TRY(read_cell(fields, "to", &area.max, error));
    TRY(read_state(work, fields, &state, error));
    return write_outcome(work, ts_build_fill(work->build, area, state, error), json);
}

ts_status answer_place(workspace *work, const cJSON *fields, json_writer *json, ts_error *error)
{
    ts_cell cell = {0};
    ts_state state;
    ts_place_options options = {.size = sizeof options};
    TRY(read_cell(fields, "at", &cell, error));
    TRY(read_bool(fields, "dry_run", &options.dry_run, error));
    TRY(read_state(work, fields, &state, error));
    return write_block_outcome(work, ts_build_place(work->build, cell, state, &options, error),
                               json);
}

ts_status answer_remove(workspace *work, const cJSON *fields, json_writer *json, ts_error *error)
{
    ts_cell cell = {0};
    TRY(read_cell(fields, "at", &cell, error));
    ts_status status = ts_build_remove(work->build, cell, error);
    if (status != TS_ERR_REFUSED)
        return write_block_outcome(work, status, json);
    write_outcome(work, status, json);
    json_cells(json, "cells", NULL, 0);
    return TS_OK;
}

ts_status answer_rotate(workspace *work, const cJSON *fields, json_writer *json, ts_error *error)
{
    ts_cell cell = {0};
    TRY(read_cell(fields, "at", &cell, error));
    return write_block_outcome(work, ts_build_rotate_block(work->build, cell, error), json);
}

static ts_status read_face(const workspace *work, const cJSON *fields, ts_face *face,
                           ts_error *error)
{
    const char *name = "";
    TRY(read_string(fields, "face", &name, error));
    for (*face = 0; *face < TS_FACE_COUNT; ++*face)
        if (strcmp(ts_registry_face_name(work->registry, *face), name) == 0)
            return TS_OK;
    return fail(error, TS_ERR_ARGUMENT, "\"face\" must be one of down|up|north|south|west|east");
}

ts_status answer_paint(workspace *work, const cJSON *fields, json_writer *json, ts_error *error)
{
    ts_cell cell = {0};
    ts_face face;
    uint32_t paint = 0;
    TRY(read_cell(fields, "at", &cell, error));
    TRY(read_face(work, fields, &face, error));
    TRY(read_count(fields, "paint", UINT8_MAX, &paint, error));
    return write_outcome(work, ts_build_paint(work->build, cell, face, (uint8_t)paint, error),
                         json);
}

ts_status answer_undo(workspace *work, const cJSON *fields, json_writer *json, ts_error *error)
{
    (void)fields;
    return write_outcome(work, ts_build_undo(work->build, error), json);
}

ts_status answer_redo(workspace *work, const cJSON *fields, json_writer *json, ts_error *error)
{
    (void)fields;
    return write_outcome(work, ts_build_redo(work->build, error), json);
}

ts_status answer_save(workspace *work, const cJSON *fields, json_writer *json, ts_error *error)
{
    const char *path = "";
    ts_files *files;
    TRY(read_string(fields, "path", &path, error));
    /* A whole world is written as the box around its blocks. */
    ts_survey survey;
    bool is_whole_world = ts_build_is_paged(work->build) && !work->area;
    if (is_whole_world)
        TRY(ts_build_survey(work->build, &survey, error));
    TRY(save_build(work, path, &files, error));
    json_bool(json, "ok", true);
    json_cell(json, "min", is_whole_world ? survey.bounds.min : ts_build_area(work->build).min);
    write_saved(json, files, NULL);
    ts_files_destroy(files);
    return TS_OK;
}
