/* Edits of one block, as a player makes them. */
#include "base/options.h"
#include "blocks/rotation.h"
#include "edit/connect.h"
#include "edit/properties.h"
#include "edit/whole.h"
#include "trueshape/definitions.h"

enum { PAINT_SIZE = 8 };

/* A block with all that belongs to it. */
typedef struct whole_block {
    ts_cell anchor;
    ts_state state;
    bool has_other;
    tsi_half other;
} whole_block;

static whole_block block_to_place(const ts_registry *registry, ts_cell anchor, ts_state state)
{
    whole_block block = {anchor, state};
    block.has_other = tsi_other_half(registry, anchor, state, &block.other);
    return block;
}

static bool is_stored_in(const whole_block *block, ts_cell cell)
{
    return tsi_cell_equal(cell, block->anchor) ||
           (block->has_other && tsi_cell_equal(cell, block->other.cell));
}

/* Makes the block the outcome's subject, and claims its cells. */
static ts_status list_cells(tsi_edit *edit, const whole_block *block, ts_area *span,
                            ts_error *error)
{
    size_t count;
    const ts_cell *offsets = ts_state_footprint(edit->build->registry, block->state, &count);
    tsi_cell_list *cells = &edit->cells;
    edit->outcome.state = block->state;
    cells->count = 0;
    if (!TSI_RESERVE(edit->build->context, cells, count + 2))
        return tsi_fail_memory(error);
    cells->items[cells->count++] = block->anchor;
    if (block->has_other)
        cells->items[cells->count++] = block->other.cell;
    for (size_t i = 0; i < count; i++)
        cells->items[cells->count++] = tsi_cell_add(block->anchor, offsets[i]);

    *span = TSI_EMPTY_AREA;
    for (size_t i = 0; i < cells->count; i++)
        *span = tsi_area_union(*span, (ts_area){cells->items[i], cells->items[i]});
    return tsi_edit_claim(edit, *span, error);
}

static ts_status find_block(tsi_edit *edit, ts_cell cell, whole_block *block, ts_error *error)
{
    const ts_world *world = edit->build->world;
    TSI_TRY(tsi_edit_claim(edit, (ts_area){cell, cell}, error));
    if (ts_world_occupants(world, cell, &block->anchor, 1) == 0)
        return tsi_refuse(edit, TS_REFUSAL_EMPTY, error, "no block is at " TSI_CELL_FORMAT,
                          TSI_CELL_VALUES(cell));
    block->state = ts_world_get(world, block->anchor);
    block->has_other = tsi_other_half_in(world, block->anchor, &block->other);
    ts_area span;
    return list_cells(edit, block, &span, error);
}

static bool is_fluid(const ts_build *build, ts_state state)
{
    if (!build->definitions)
        return tsi_name_is_any(tsi_short_name(build->registry, state), "water lava bubble_column");
    const char *name = ts_block_name(build->registry, ts_state_block(build->registry, state));
    const ts_definition *definition = ts_definitions_find(build->definitions, name);
    return definition && strcmp(definition->shape, "Water") == 0;
}

/* Lists those of the outcome's cells that are taken, by any block but `moving` or a fluid. */
static ts_status list_conflicts(tsi_edit *edit, const whole_block *moving, ts_error *error)
{
    const ts_build *build = edit->build;
    edit->conflicts.count = 0;
    for (size_t i = 0; i < edit->cells.count; i++) {
        /* At most two occupants can be passed over: a fluid, and the block that is moving. */
        ts_cell anchors[2];
        size_t count = ts_world_occupants(build->world, edit->cells.items[i], anchors, 2);
        bool is_taken = count > 2;
        for (size_t j = 0; j < count && !is_taken; j++)
            is_taken = !(moving && is_stored_in(moving, anchors[j])) &&
                       !is_fluid(build, ts_world_get(build->world, anchors[j]));
        if (is_taken && !TSI_PUSH(build->context, &edit->conflicts, edit->cells.items[i]))
            return tsi_fail_memory(error);
    }
    return TS_OK;
}

static ts_status refuse_conflicts(tsi_edit *edit, ts_error *error)
{
    return tsi_refuse(edit, TS_REFUSAL_OCCUPIED, error, "cell " TSI_CELL_FORMAT " is occupied",
                      TSI_CELL_VALUES(edit->conflicts.items[0]));
}

static ts_status connect_cells(tsi_edit *edit, const whole_block *block, ts_error *error)
{
    TSI_TRY(tsi_connect_around(edit, block->anchor, error));
    return block->has_other ? tsi_connect_around(edit, block->other.cell, error) : TS_OK;
}

/* The outcome's cells must be the block's. Fluids in them make way. */
static ts_status store_block(tsi_edit *edit, const whole_block *block, ts_area span,
                             ts_error *error)
{
    const ts_registry *registry = edit->build->registry;
    if (!ts_state_is_air(registry, block->state))
        tsi_edit_grow(edit, span);
    for (size_t i = 0; i < edit->cells.count; i++) {
        ts_cell cell = edit->cells.items[i];
        if (is_stored_in(block, cell))
            TSI_TRY(tsi_edit_store(edit, cell, i ? block->other.state : block->state, error));
        else if (!ts_state_is_air(registry, ts_world_get(edit->build->world, cell)))
            TSI_TRY(tsi_edit_store(edit, cell, ts_registry_air(registry), error));
    }
    return connect_cells(edit, block, error);
}

static bool allows_rotation(const ts_registry *registry, ts_state state)
{
    const tsi_block *block = tsi_state_entry(registry, state);
    /* A block with no rotations at all is placed as it is drawn. */
    uint32_t allowed = block->allowed_rotations ? block->allowed_rotations : 1;
    return allowed >> ts_state_rotation(registry, state) & 1;
}

static ts_state state_in_place(const ts_build *build, ts_cell cell, ts_state state)
{
    ts_state here = ts_world_get(build->world, cell);
    if (tsi_slice_is(tsi_short_name(build->registry, here), "water") &&
        tsi_state_has(build->registry, here, "level", "0") &&
        !tsi_state_has(build->registry, state, "type", "double"))
        state = tsi_state_with(build->registry, state, "waterlogged", "true");
    return tsi_connected_state(build->world, cell, state);
}

static ts_status place(tsi_edit *edit, ts_cell cell, ts_state state, ts_error *error)
{
    const ts_registry *registry = edit->build->registry;
    TSI_TRY(tsi_edit_check_state(edit, state, error));
    TSI_TRY(tsi_edit_claim(edit, (ts_area){cell, cell}, error));
    whole_block block = block_to_place(registry, cell, state_in_place(edit->build, cell, state));
    ts_area span;
    TSI_TRY(list_cells(edit, &block, &span, error));
    if (!allows_rotation(registry, state))
        return tsi_refuse(edit, TS_REFUSAL_ROTATION, error, "%s does not allow rotation %" PRIu32,
                          ts_block_name(registry, ts_state_block(registry, state)),
                          ts_state_rotation(registry, state));
    TSI_TRY(list_conflicts(edit, NULL, error));
    if (edit->conflicts.count > 0)
        return refuse_conflicts(edit, error);
    return edit->dry_run ? TS_OK : store_block(edit, &block, span, error);
}

ts_status ts_build_place(ts_build *build, ts_cell cell, ts_state state,
                         const ts_place_options *options, ts_error *error)
{
    ts_place_options chosen;
    tsi_edit *edit;
    TSI_TRY(TSI_READ_OPTIONS(&chosen, options, error));
    TSI_TRY(tsi_edit_begin(build, &edit, error));
    edit->dry_run = chosen.dry_run;
    return tsi_edit_end(edit, place(edit, cell, state, error), error);
}

static ts_status remove_block(tsi_edit *edit, ts_cell cell, ts_error *error)
{
    ts_state air = ts_registry_air(edit->build->registry);
    whole_block block;
    TSI_TRY(find_block(edit, cell, &block, error));
    TSI_TRY(tsi_edit_store(edit, block.anchor, air, error));
    if (block.has_other)
        TSI_TRY(tsi_edit_store(edit, block.other.cell, air, error));
    return connect_cells(edit, &block, error);
}

ts_status ts_build_remove(ts_build *build, ts_cell cell, ts_error *error)
{
    tsi_edit *edit;
    TSI_TRY(tsi_edit_begin(build, &edit, error));
    return tsi_edit_end(edit, remove_block(edit, cell, error), error);
}

/* A bed's other half swings round with its data. A door's stays where it is. */
static ts_status move_other_half(tsi_edit *edit, const whole_block *old, const whole_block *turned,
                                 ts_error *error)
{
    const ts_build *build = edit->build;
    const tsi_channel channel = TSI_CHANNEL_BLOCK_ENTITY;
    if (!old->has_other || !turned->has_other || is_stored_in(turned, old->other.cell))
        return TS_OK;
    ts_cell to = turned->other.cell;
    TSI_TRY(tsi_edit_store(edit, to, turned->other.state, error));
    TSI_TRY(tsi_step_set_data(build, &edit->step, to, channel, tsi_build_data(build, to, channel),
                              tsi_build_data(build, old->other.cell, channel), error));
    TSI_TRY(tsi_edit_store(edit, old->other.cell, ts_registry_air(build->registry), error));
    return tsi_connect_around(edit, old->other.cell, error);
}

/* Before 1.13 only the lower half of a door holds its facing. */
static whole_block from_turning_half(const ts_registry *registry, whole_block block)
{
    if (!block.has_other || ts_state_next_rotation(registry, block.state) != block.state)
        return block;
    return (whole_block){block.other.cell, block.other.state, true, {block.anchor, block.state}};
}

static whole_block turned_block(const ts_build *build, const whole_block *old, ts_state state)
{
    whole_block turned = block_to_place(build->registry, old->anchor,
                                        tsi_connected_state(build->world, old->anchor, state));
    turned.has_other &= old->has_other;
    if (turned.has_other &&
        ts_state_next_rotation(build->registry, old->other.state) == old->other.state)
        turned.other.state = old->other.state;
    return turned;
}

static ts_status rotate_block(tsi_edit *edit, ts_cell cell, ts_error *error)
{
    /* More than any block has; a state outside its block's set is never come back to. */
    enum { MOST_WAYS_ROUND = 64 };
    const ts_registry *registry = edit->build->registry;
    whole_block old;
    TSI_TRY(find_block(edit, cell, &old, error));
    old = from_turning_half(registry, old);

    ts_state state = ts_state_next_rotation(registry, old.state);
    if (state == old.state)
        return tsi_refuse(edit, TS_REFUSAL_ROTATION, error, "%s has no other rotation",
                          ts_block_name(registry, ts_state_block(registry, state)));
    for (int tried = 0; state != old.state && tried < MOST_WAYS_ROUND; tried++) {
        whole_block turned = turned_block(edit->build, &old, state);
        ts_area span;
        TSI_TRY(list_cells(edit, &turned, &span, error));
        TSI_TRY(list_conflicts(edit, &old, error));
        if (edit->conflicts.count == 0) {
            TSI_TRY(move_other_half(edit, &old, &turned, error));
            return store_block(edit, &turned, span, error);
        }
        state = ts_state_next_rotation(registry, state);
    }
    return refuse_conflicts(edit, error);
}

ts_status ts_build_rotate_block(ts_build *build, ts_cell cell, ts_error *error)
{
    tsi_edit *edit;
    TSI_TRY(tsi_edit_begin(build, &edit, error));
    return tsi_edit_end(edit, rotate_block(edit, cell, error), error);
}

static uint32_t paint_slot(const ts_build *build, ts_cell anchor, ts_face face)
{
    ts_state state = ts_world_get(build->world, anchor);
    return tsi_rotation_paint_slot(ts_state_rotation(build->registry, state), face);
}

static ts_status paint_face(tsi_edit *edit, ts_cell cell, ts_face face, uint8_t paint,
                            ts_error *error)
{
    static const uint8_t bare[PAINT_SIZE];
    const ts_build *build = edit->build;
    if (build->registry->game.edition != TS_EDITION_7DTD)
        return tsi_fail(error, TS_ERR_UNSUPPORTED, "only the blocks of a prefab can be painted");
    if ((uint32_t)face >= TS_FACE_COUNT)
        return tsi_fail(error, TS_ERR_ARGUMENT, "%u is not a face", (unsigned)face);
    whole_block block;
    TSI_TRY(find_block(edit, cell, &block, error));

    uint8_t faces[PAINT_SIZE];
    tsi_span before = tsi_build_data(build, block.anchor, TSI_CHANNEL_PAINT);
    memcpy(faces, before.size == PAINT_SIZE ? before.bytes : bare, PAINT_SIZE);
    faces[paint_slot(build, block.anchor, face)] = paint;
    tsi_span after = {memcmp(faces, bare, PAINT_SIZE) == 0 ? NULL : faces, PAINT_SIZE};
    return tsi_step_set_data(build, &edit->step, block.anchor, TSI_CHANNEL_PAINT, before, after,
                             error);
}

ts_status ts_build_paint(ts_build *build, ts_cell cell, ts_face face, uint8_t paint,
                         ts_error *error)
{
    tsi_edit *edit;
    TSI_TRY(tsi_edit_begin(build, &edit, error));
    return tsi_edit_end(edit, paint_face(edit, cell, face, paint, error), error);
}

uint8_t ts_build_paint_at(const ts_build *build, ts_cell cell, ts_face face)
{
    ts_cell anchor;
    if ((uint32_t)face >= TS_FACE_COUNT || ts_world_occupants(build->world, cell, &anchor, 1) == 0)
        return 0;
    tsi_span paint = tsi_build_data(build, anchor, TSI_CHANNEL_PAINT);
    return paint.size == PAINT_SIZE ? paint.bytes[paint_slot(build, anchor, face)] : 0;
}
