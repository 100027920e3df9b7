/* Pasting a piece into a build. Turning a build is pasting it over itself. */
#include "base/options.h"
#include "edit/piece.h"
#include "edit/whole.h"
#include "world/section.h"

#include <string.h>

typedef struct pasting {
    tsi_edit *edit;
    const ts_build *build;
    tsi_piece piece;
    bool with_air;
    bool is_turning;
    tsi_channel channel;
    tsi_cell_list anchors;
    ts_error *error;
} pasting;

static const tsi_span no_data = {0};

static bool is_void(const pasting *paste, ts_cell source_cell)
{
    return !paste->is_turning &&
           tsi_build_data(paste->piece.source, source_cell, TSI_CHANNEL_VOID).bytes;
}

static bool is_written(const pasting *paste, ts_cell source_cell, const tsi_piece_state *entry)
{
    return !entry->is_air || (paste->with_air && !is_void(paste, source_cell));
}

static const tsi_piece_state *source_entry(const pasting *paste, ts_cell source_cell)
{
    return tsi_piece_state_of(&paste->piece, ts_world_get(paste->piece.source->world, source_cell));
}

static bool is_overwritten(const pasting *paste, ts_cell cell)
{
    const tsi_piece *piece = &paste->piece;
    if (paste->is_turning || !tsi_area_contains(piece->area, cell))
        return paste->is_turning;
    ts_cell source_cell = tsi_piece_exchanged(piece, tsi_piece_backward(piece, cell));
    return is_written(paste, source_cell, source_entry(paste, source_cell));
}

static ts_status note_conflict(pasting *paste, ts_cell cell, ts_error *error)
{
    ts_cell anchor;
    bool is_taken = ts_world_occupants(paste->build->world, cell, &anchor, 1) > 0;
    if (is_taken && !TSI_PUSH(paste->build->context, &paste->edit->conflicts, cell))
        return tsi_fail_memory(error);
    return TS_OK;
}

static ts_status find_conflicts(void *user, ts_cell source_cell, ts_state state, ts_error *error)
{
    pasting *paste = user;
    const tsi_piece *piece = &paste->piece;
    const tsi_piece_state *entry = tsi_piece_state_of(piece, state);
    if (entry->is_air)
        return TS_OK;
    ts_cell anchor = tsi_piece_forward(piece, tsi_piece_exchanged(piece, source_cell));
    TSI_TRY(note_conflict(paste, anchor, error));
    for (size_t i = 0; i < entry->footprint_count; i++)
        TSI_TRY(note_conflict(paste, tsi_cell_add(anchor, entry->footprint[i]), error));
    return TS_OK;
}

/* The piece's air is in conflict with every block under it. */
static ts_status find_conflicts_with_air(pasting *paste, const tsi_cell_list *sections,
                                         ts_error *error)
{
    for (size_t i = 0; i < sections->count; i++) {
        ts_area part =
            tsi_area_intersection(paste->piece.area, tsi_section_cells(sections->items[i]));
        TSI_FOR_CELLS (cell, part)
            if (is_overwritten(paste, cell))
                TSI_TRY(note_conflict(paste, cell, error));
    }
    return TS_OK;
}

static ts_status clear_unless_overwritten(pasting *paste, ts_cell cell, ts_error *error)
{
    if (is_overwritten(paste, cell))
        return TS_OK;
    TSI_TRY(tsi_edit_claim(paste->edit, (ts_area){cell, cell}, error));
    return tsi_edit_store(paste->edit, cell, ts_registry_air(paste->build->registry), error);
}

/* Removes those parts of the blocks in the way that the piece will not write over. */
static ts_status make_way(pasting *paste, ts_error *error)
{
    const tsi_cell_list *conflicts = &paste->edit->conflicts;
    ts_state single = ts_registry_air(paste->build->registry); /* known to have no other half */
    for (size_t i = 0; i < conflicts->count; i++) {
        TSI_TRY(tsi_list_occupants(paste->build, conflicts->items[i], &paste->anchors, error));
        for (size_t j = 0; j < paste->anchors.count; j++) {
            ts_cell anchor = paste->anchors.items[j];
            ts_state state = ts_world_get(paste->build->world, anchor);
            tsi_half other;
            if (state == single || !tsi_other_half(paste->build->registry, anchor, state, &other))
                single = state;
            else if (tsi_other_half_in(paste->build->world, anchor, &other))
                TSI_TRY(clear_unless_overwritten(paste, other.cell, error));
            TSI_TRY(clear_unless_overwritten(paste, anchor, error));
        }
    }
    return TS_OK;
}

static ts_status drop_old_data(void *user, ts_cell cell, tsi_span data)
{
    const pasting *paste = user;
    if (!is_overwritten(paste, cell))
        return TS_OK;
    return tsi_step_set_data(paste->build, &paste->edit->step, cell, paste->channel, data, no_data,
                             paste->error);
}

/* Air carries water and the shape of the ground, which come along where there is only air. */
static ts_status copy_data(void *user, ts_cell source_cell, tsi_span data)
{
    const pasting *paste = user;
    const ts_build *build = paste->build;
    const tsi_piece *piece = &paste->piece;
    if (!tsi_area_contains(piece->transform.source, source_cell) || is_void(paste, source_cell))
        return TS_OK;
    bool stays = paste->channel == TSI_CHANNEL_INDOORS;
    ts_cell cell =
        tsi_piece_forward(piece, stays ? source_cell : tsi_piece_exchanged(piece, source_cell));
    tsi_span before = no_data;
    if (!is_overwritten(paste, cell)) {
        if (!ts_state_is_air(build->registry, ts_world_get(build->world, cell)))
            return TS_OK;
        before = tsi_build_data(build, cell, paste->channel);
    }

    uint8_t paint[8];
    if (paste->channel == TSI_CHANNEL_PAINT && data.size == sizeof paint) {
        memcpy(paint, data.bytes, sizeof paint);
        for (size_t face = 0; face < TS_FACE_COUNT; face++)
            paint[face] = data.bytes[source_entry(paste, source_cell)->image.paint_from[face]];
        data.bytes = paint;
    }
    if (paste->is_turning)
        return tsi_step_set_fresh_data(build->context, &paste->edit->step, cell, paste->channel,
                                       data, paste->error);
    return tsi_step_set_data(build, &paste->edit->step, cell, paste->channel, before, data,
                             paste->error);
}

static ts_status record_data(pasting *paste)
{
    paste->edit->step.frame.has_cell_data = paste->is_turning;
    for (paste->channel = 0; paste->channel < TSI_CHANNEL_COUNT; paste->channel++) {
        if (!paste->is_turning)
            TSI_TRY(tsi_build_visit_data(paste->build, paste->channel, drop_old_data, paste));
        TSI_TRY(tsi_build_visit_data(paste->piece.source, paste->channel, copy_data, paste));
    }
    return TS_OK;
}

/* Writes what one section of the source puts into a section of the build. */
static void copy_part(const pasting *paste, ts_cell source_section, ts_area source_cells,
                      ts_state after[TS_SECTION_CELLS])
{
    const tsi_piece *piece = &paste->piece;
    ts_state states[TS_SECTION_CELLS];
    if (!ts_world_get_section(piece->source->world, source_section, states) && !paste->with_air &&
        piece->exchanges.count == 0)
        return;
    ts_area part = tsi_area_intersection(source_cells, tsi_section_cells(source_section));
    TSI_FOR_CELLS (cell, part) {
        ts_cell from = tsi_piece_exchanged(piece, cell);
        const tsi_piece_state *entry = tsi_cell_equal(from, cell)
                                           ? tsi_piece_state_of(piece, states[tsi_index_of(cell)])
                                           : source_entry(paste, from);
        if (is_written(paste, from, entry))
            after[tsi_index_of(tsi_piece_forward(piece, cell))] = entry->image.state;
    }
}

static ts_status record_section(const pasting *paste, ts_cell section, ts_error *error)
{
    const tsi_piece *piece = &paste->piece;
    ts_state before[TS_SECTION_CELLS], after[TS_SECTION_CELLS];
    ts_state air = ts_registry_air(paste->build->registry);
    ts_world_get_section(paste->build->world, section, before);
    for (size_t i = 0; i < TS_SECTION_CELLS; i++)
        after[i] = paste->is_turning ? air : before[i];

    ts_area part = tsi_area_intersection(piece->area, tsi_section_cells(section));
    if (!tsi_area_is_empty(part)) {
        ts_area cells = tsi_area_between(tsi_piece_backward(piece, part.min),
                                         tsi_piece_backward(piece, part.max));
        ts_area sections = {tsi_section_of(cells.min), tsi_section_of(cells.max)};
        TSI_FOR_CELLS (source_section, sections)
            copy_part(paste, source_section, cells, after);
    }
    return tsi_step_set_section(paste->build, &paste->edit->step, section, before, after, error);
}

static bool add_landing_sections(const pasting *paste, ts_area source_cells, tsi_cell_list *list)
{
    const tsi_piece *piece = &paste->piece;
    ts_area part = tsi_area_intersection(piece->transform.source, source_cells);
    ts_area sections = tsi_area_between(tsi_section_of(tsi_piece_forward(piece, part.min)),
                                        tsi_section_of(tsi_piece_forward(piece, part.max)));
    TSI_FOR_CELLS (section, sections)
        if (!TSI_PUSH(paste->build->context, list, section))
            return false;
    return true;
}

/* `sections` starts as those that are cleared. */
static ts_status record_sections(const pasting *paste, tsi_cell_list *sections, ts_error *error)
{
    const tsi_piece *piece = &paste->piece;
    bool fits = true;
    for (size_t i = 0; i < piece->sections.count && fits; i++)
        fits = add_landing_sections(paste, tsi_section_cells(piece->sections.items[i]), sections);
    for (size_t i = 0; i < piece->exchanges.count && fits; i++) {
        ts_cell vacant = piece->exchanges.items[i].vacant;
        fits = add_landing_sections(paste, (ts_area){vacant, vacant}, sections);
    }
    if (!fits)
        return tsi_fail_memory(error);
    tsi_cells_sort(sections);
    for (size_t i = 0; i < sections->count; i++)
        TSI_TRY(record_section(paste, sections->items[i], error));
    return TS_OK;
}

static void exchange_warnings(tsi_edit *edit)
{
    ts_warnings own = edit->build->warnings;
    edit->build->warnings = edit->warnings;
    edit->warnings = own;
}

static ts_status record_cargo(const pasting *paste, ts_error *error)
{
    tsi_edit *edit = paste->edit;
    ts_build *build = edit->build;
    const ts_build *source = paste->piece.source;
    if (!source->cargo)
        return TS_OK;
    if (build->cargo && build->cargo_type != source->cargo_type) {
        tsi_warn(&edit->warnings, "the piece's entities are of another format, and were left out");
        return TS_OK;
    }
    /* What is lost belongs to this edit's outcome, not to the build for good. */
    void *merged;
    exchange_warnings(edit);
    ts_status status = source->cargo_type->merge(build, paste->is_turning ? NULL : build->cargo,
                                                 source, &paste->piece.transform, &merged, error);
    exchange_warnings(edit);
    if (status == TS_OK) {
        edit->step.frame.has_cargo = true;
        edit->step.frame.cargo_type = source->cargo_type;
        edit->step.frame.cargo = merged;
    }
    return status;
}

static ts_status check_conflicts(pasting *paste, const tsi_cell_list *cleared, bool replace,
                                 ts_error *error)
{
    tsi_cell_list *conflicts = &paste->edit->conflicts;
    TSI_TRY(tsi_piece_visit(&paste->piece, find_conflicts, paste, error));
    TSI_TRY(find_conflicts_with_air(paste, cleared, error));
    tsi_cells_sort(conflicts);
    if (paste->build->registry->game.edition == TS_EDITION_7DTD && !paste->build->definitions)
        tsi_warn(&paste->edit->warnings, "without the game's definitions, the cells that "
                                         "multi-blocks cover were not checked for conflicts");
    if (conflicts->count > 0 && !replace)
        return tsi_refuse(paste->edit, TS_REFUSAL_OCCUPIED, error,
                          "%zu of the piece's cells are occupied, the first at " TSI_CELL_FORMAT,
                          conflicts->count, TSI_CELL_VALUES(conflicts->items[0]));
    return paste->edit->dry_run ? TS_OK : make_way(paste, error);
}

static ts_status record_paste(pasting *paste, bool replace, tsi_cell_list *sections,
                              ts_error *error)
{
    tsi_edit *edit = paste->edit;
    const tsi_piece *piece = &paste->piece;
    if (tsi_area_is_empty(piece->area))
        return TS_OK;
    TSI_TRY((paste->is_turning ? tsi_edit_keep : tsi_edit_claim)(edit, piece->area, error));
    tsi_piece_warn(piece, &edit->warnings);
    edit->outcome.blocks = piece->blocks;
    if (paste->with_air)
        TSI_TRY(tsi_sections_meeting(paste->build->context, paste->build->world,
                                     paste->is_turning ? piece->transform.source : piece->area,
                                     sections, error));
    if (paste->is_turning)
        edit->step.frame.area = TSI_EMPTY_AREA;
    else
        TSI_TRY(check_conflicts(paste, sections, replace, error));
    tsi_edit_grow(edit, piece->area);
    TSI_TRY(record_cargo(paste, error));
    if (edit->dry_run)
        return TS_OK;
    TSI_TRY(record_data(paste));
    return record_sections(paste, sections, error);
}

static ts_status paste_piece(ts_build *build, const ts_build *source, ts_cell at,
                             const ts_paste_options *options, ts_error *error)
{
    tsi_edit *edit;
    TSI_TRY(tsi_edit_begin(build, &edit, error));
    edit->dry_run = options->dry_run;
    pasting paste = {edit, build, .with_air = options->with_air, .is_turning = source == build,
                     .error = error};
    if (paste.is_turning && !tsi_area_is_empty(build->area)) {
        ts_status kept = tsi_edit_keep(edit, build->area, error);
        if (kept != TS_OK)
            return tsi_edit_end(edit, kept, error);
    }

    tsi_cell_list sections = {0};
    tsi_turn turn = tsi_turn_of((ts_mirror)options->mirror, options->quarter_turns);
    ts_status status = tsi_piece_prepare(&paste.piece, build, source, turn, at, error);
    if (status == TS_OK)
        status = record_paste(&paste, options->replace, &sections, error);
    TSI_ARRAY_FREE(build->context, &sections);
    TSI_ARRAY_FREE(build->context, &paste.anchors);
    tsi_piece_free(&paste.piece);
    return tsi_edit_end(edit, status, error);
}

ts_status ts_build_transform(ts_build *build, ts_mirror mirror, int32_t quarter_turns,
                             ts_error *error)
{
    ts_paste_options options = {.mirror = mirror, .quarter_turns = quarter_turns, .with_air = true};
    return paste_piece(build, build, build->area.min, &options, error);
}

ts_status ts_build_paste(ts_build *build, const ts_build *piece, ts_cell at,
                         const ts_paste_options *options, ts_error *error)
{
    ts_paste_options chosen;
    TSI_TRY(TSI_READ_OPTIONS(&chosen, options, error));
    if (piece == build)
        return tsi_fail(error, TS_ERR_ARGUMENT, "a build cannot be pasted into itself");
    return paste_piece(build, piece, at, &chosen, error);
}
