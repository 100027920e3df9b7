#include "edit/piece.h"

#include "edit/history.h"
#include "edit/modernise.h"
#include "edit/properties.h"
#include "world/section.h"

#include <stdio.h>

static const ts_cell no_shift = {0, 0, 0};

ts_cell tsi_piece_forward(const tsi_piece *piece, ts_cell cell)
{
    ts_cell from = tsi_cell_subtract(cell, piece->transform.source.min);
    return tsi_cell_add(piece->origin,
                        (ts_cell){from.x * piece->x_step.x + from.z * piece->z_step.x, from.y,
                                  from.x * piece->x_step.z + from.z * piece->z_step.z});
}

ts_cell tsi_piece_backward(const tsi_piece *piece, ts_cell cell)
{
    ts_cell from = tsi_cell_subtract(cell, piece->origin);
    return tsi_cell_add(piece->transform.source.min,
                        (ts_cell){from.x * piece->x_step.x + from.z * piece->x_step.z, from.y,
                                  from.x * piece->z_step.x + from.z * piece->z_step.z});
}

ts_cell tsi_piece_exchanged(const tsi_piece *piece, ts_cell cell)
{
    uint32_t index;
    if (piece->exchanges.count == 0 ||
        !tsi_map_find(&piece->exchange_of_cell, &cell, sizeof cell, &index))
        return cell;
    tsi_exchange exchange = piece->exchanges.items[index];
    return tsi_cell_equal(cell, exchange.anchor) ? exchange.vacant : exchange.anchor;
}

ts_status tsi_piece_visit(const tsi_piece *piece, tsi_piece_cell_fn *visit, void *user,
                          ts_error *error)
{
    ts_state states[TS_SECTION_CELLS], air = ts_registry_air(piece->source->registry);
    for (size_t i = 0; i < piece->sections.count; i++) {
        ts_cell section = piece->sections.items[i];
        ts_area part = tsi_area_intersection(piece->transform.source, tsi_section_cells(section));
        ts_world_get_section(piece->source->world, section, states);
        TSI_FOR_CELLS (cell, part)
            if (states[tsi_index_of(cell)] != air)
                TSI_TRY(visit(user, cell, states[tsi_index_of(cell)], error));
    }
    return TS_OK;
}

static ts_status check_games(const ts_game *from, const ts_game *to, ts_error *error)
{
    bool mixes = (from->edition == TS_EDITION_7DTD) != (to->edition == TS_EDITION_7DTD) ||
                 (from->edition == TS_EDITION_BEDROCK) != (to->edition == TS_EDITION_BEDROCK);
    if (mixes || (tsi_game_is_legacy(to) && !tsi_game_is_legacy(from)))
        return tsi_fail(error, TS_ERR_UNSUPPORTED, "a build of %s cannot be pasted into one of %s",
                        from->name, to->name);
    return TS_OK;
}

static ts_status translate(tsi_piece *piece, ts_state state, ts_state *result, ts_error *error)
{
    const ts_registry *from = piece->source->registry;
    ts_registry *to = piece->target->registry;
    uint32_t id, metadata;
    *result = state == ts_registry_air(from) ? ts_registry_air(to) : state;
    if (from == to || state == ts_registry_air(from))
        return TS_OK;
    /* Reading the source has reported the blocks that it did not know. */
    tsi_lookup_tally *tally = tsi_state_entry(from, state)->is_unknown ? NULL : &piece->tally;
    if (tsi_game_is_legacy(&to->game) && ts_state_legacy_id(from, state, &id, &metadata))
        return tsi_lookup_legacy(to, id, metadata, tally, result, error);

    tsi_properties properties;
    tsi_properties_read(from, state, &properties);
    TSI_TRY(tsi_properties_add(to, &properties, tally, result, error));
    ts_state turned;
    if (ts_state_with_rotation(to, *result, ts_state_rotation(from, state), &turned))
        *result = turned;
    return TS_OK;
}

static ts_status add_state(tsi_piece *piece, ts_state state, ts_error *error)
{
    ts_registry *registry = piece->target->registry;
    tsi_turn turn = {piece->transform.mirror, piece->transform.quarter_turns};
    tsi_piece_state entry = {.is_air = ts_state_is_air(piece->source->registry, state)};
    ts_state own;
    TSI_TRY(translate(piece, state, &own, error));
    TSI_TRY(tsi_state_turn_adding(registry, own, turn, &entry.image, error));
    entry.footprint = ts_state_footprint(registry, entry.image.state, &entry.footprint_count);
    if (turn.mirror == TS_MIRROR_X)
        entry.image.shift.x = -entry.image.shift.x;
    else
        entry.image.shift.z = -entry.image.shift.z;
    if (!TSI_PUSH(piece->target->context, &piece->states, entry))
        return tsi_fail_memory(error);
    piece->numbers[state] = (uint32_t)piece->states.count;
    return TS_OK;
}

static ts_status move_anchor(tsi_piece *piece, ts_cell anchor, ts_cell shift, ts_error *error)
{
    const ts_build *source = piece->source;
    ts_cell vacant = tsi_cell_add(anchor, shift);
    if (!tsi_area_contains(piece->transform.source, vacant) ||
        ts_world_get(source->world, vacant) != ts_registry_air(source->registry) ||
        !tsi_cell_equal(tsi_piece_exchanged(piece, vacant), vacant)) {
        piece->stuck++;
        return TS_OK;
    }
    uint32_t index = (uint32_t)piece->exchanges.count;
    bool fits =
        TSI_PUSH(piece->target->context, &piece->exchanges, (tsi_exchange){anchor, vacant}) &&
        tsi_map_put(&piece->exchange_of_cell, &anchor, sizeof anchor, index) &&
        tsi_map_put(&piece->exchange_of_cell, &vacant, sizeof vacant, index);
    return fits ? TS_OK : tsi_fail_memory(error);
}

static ts_status survey_cell(void *user, ts_cell cell, ts_state state, ts_error *error)
{
    tsi_piece *piece = user;
    if (piece->numbers[state] == 0)
        TSI_TRY(add_state(piece, state, error));
    tsi_piece_state *entry = &piece->states.items[piece->numbers[state] - 1];
    entry->cells++;
    piece->blocks += !entry->is_air;
    if (tsi_cell_equal(entry->image.shift, no_shift))
        return TS_OK;
    return move_anchor(piece, cell, entry->image.shift, error);
}

static ts_status find_landing(tsi_piece *piece, ts_error *error)
{
    const tsi_transform *transform = &piece->transform;
    ts_cell size = tsi_cell_subtract(transform->source.max, transform->source.min);
    if (transform->quarter_turns % 2)
        size = (ts_cell){size.z, size.y, size.x};
    ts_cell to = transform->to;
    if (!tsi_cell_in_range(to) || size.x > TS_COORDINATE_LIMIT - to.x ||
        size.y > TS_COORDINATE_LIMIT - to.y || size.z > TS_COORDINATE_LIMIT - to.z)
        return tsi_fail(error, TS_ERR_LIMIT,
                        "from " TSI_CELL_FORMAT
                        " the build would reach more than %d from the origin",
                        TSI_CELL_VALUES(to), TS_COORDINATE_LIMIT);
    piece->area = (ts_area){to, tsi_cell_add(to, size)};

    ts_cell corners[3] = {no_shift, {1, 0, 0}, {0, 0, 1}};
    for (size_t i = 0; i < 3; i++)
        corners[i] = tsi_transform_cell(piece->source, transform,
                                        tsi_cell_add(transform->source.min, corners[i]));
    piece->origin = corners[0];
    piece->x_step = tsi_cell_subtract(corners[1], corners[0]);
    piece->z_step = tsi_cell_subtract(corners[2], corners[0]);
    return TS_OK;
}

ts_status tsi_piece_prepare(tsi_piece *piece, ts_build *target, const ts_build *source,
                            tsi_turn turn, ts_cell to, ts_error *error)
{
    const ts_context *context = target->context;
    *piece = (tsi_piece){source, target,
                         .transform = {source->area, turn.mirror, turn.quarter_turns, to},
                         .area = TSI_EMPTY_AREA, .exchange_of_cell.keys.context = context};
    if ((uint32_t)turn.mirror > TS_MIRROR_Z)
        return tsi_fail(error, TS_ERR_ARGUMENT, "%u is not a mirror", (unsigned)turn.mirror);
    TSI_TRY(check_games(&source->registry->game, &target->registry->game, error));
    if (tsi_area_is_empty(source->area))
        return TS_OK;
    TSI_TRY(find_landing(piece, error));

    if (tsi_game_is_legacy(&source->registry->game) &&
        !tsi_game_is_legacy(&target->registry->game)) {
        piece->modern = *source;
        piece->modern.registry = target->registry;
        TSI_TRY(
            tsi_modernise(source, target->registry, &piece->tally, &piece->modern.world, error));
        piece->source = source = &piece->modern;
    }

    piece->block_count = ts_registry_block_count(source->registry);
    piece->numbers = tsi_alloc_zeroed(context, source->registry->state_count, sizeof(uint32_t));
    if (!piece->numbers)
        return tsi_fail_memory(error);
    TSI_TRY(tsi_sections_meeting(context, source->world, source->area, &piece->sections, error));
    TSI_TRY(add_state(piece, ts_registry_air(source->registry), error));
    return tsi_piece_visit(piece, survey_cell, piece, error);
}

void tsi_piece_free(tsi_piece *piece)
{
    const ts_context *context = piece->target->context;
    TSI_ARRAY_FREE(context, &piece->sections);
    TSI_ARRAY_FREE(context, &piece->states);
    TSI_ARRAY_FREE(context, &piece->exchanges);
    tsi_map_free(&piece->exchange_of_cell);
    tsi_free(context, piece->numbers);
    ts_world_destroy(piece->modern.world);
}

static uint64_t cells_without_image(const tsi_piece *piece, const tsi_block *block)
{
    uint64_t cells = 0;
    for (ts_state state = block->first_state; state < block->first_state + block->state_count;
         state++)
        if (piece->numbers[state] && !tsi_piece_state_of(piece, state)->image.is_true)
            cells += tsi_piece_state_of(piece, state)->cells;
    return cells;
}

/* A furnished house has a hundred such blocks, so each warning names as many as it has room for. */
static void warn_of_missing_images(const tsi_piece *piece, ts_warnings *warnings)
{
    enum { FULL = 640 };
    char names[FULL + TSI_NAME_LIMIT + 32];
    size_t length = 0;
    bool is_first = true;
    for (ts_block i = 0; i < piece->block_count; i++) {
        const tsi_block *block = tsi_registry_block(piece->source->registry, i);
        uint64_t cells = cells_without_image(piece, block);
        if (cells > 0)
            length +=
                (size_t)snprintf(names + length, sizeof names - length, "%s%.*s (%" PRIu64 ")",
                                 length ? ", " : "", TSI_NAME_LIMIT, block->name, cells);
        if (length == 0 || (length < FULL && i + 1 < piece->block_count))
            continue;
        tsi_warn(warnings, "%sblocks with no %s keep their own shape, in this many cells: %s",
                 is_first ? "" : "more ", piece->transform.mirror ? "mirror image" : "turned form",
                 names);
        length = 0;
        is_first = false;
    }
    if (!is_first && piece->target->registry->game.edition == TS_EDITION_7DTD &&
        !piece->target->definitions)
        tsi_warn(warnings, "without the game's definitions, no shape was swapped for its mirror "
                           "image and no multi-block was anchored afresh");
}

void tsi_piece_warn(const tsi_piece *piece, ts_warnings *warnings)
{
    warn_of_missing_images(piece, warnings);
    if (piece->stuck > 0)
        tsi_warn(warnings,
                 "%" PRIu64 " multi-blocks are a cell away from their mirror image, because the "
                 "cell that should anchor them is taken or outside the build",
                 piece->stuck);
    tsi_tally_warn(&piece->tally, piece->target->registry, warnings);
}
