#include "formats/minecraft/old_blocks.h"

#include "blocks/registry.h"
#include "edit/connect.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

static bool has_value(const ts_registry *registry, ts_state state, const char *key,
                      const char *value)
{
    const char *found = ts_state_value(registry, state, key);
    return found && strcmp(found, value) == 0;
}

static ts_state with_value(const ts_registry *registry, ts_state state, const char *key,
                           const char *value)
{
    ts_state changed;
    return value && ts_state_with_value(registry, state, key, value, &changed) ? changed : state;
}

static ts_state copy_value(const ts_registry *registry, ts_state state, ts_state from,
                           const char *key)
{
    return with_value(registry, state, key, ts_state_value(registry, from, key));
}

/* A door's lower half stores its facing and whether it is open, and its upper half the rest. A
 * tall plant's upper half does not say which plant it is. */
static ts_state join_halves(const ts_world *world, ts_cell cell, ts_state state, bool is_upper)
{
    const ts_registry *registry = world->registry;
    ts_state other =
        ts_world_get(world, ts_cell_beside(cell, is_upper ? TS_FACE_DOWN : TS_FACE_UP));
    bool is_door = ts_state_value(registry, state, "hinge") != NULL;
    if (!has_value(registry, other, "half", is_upper ? "lower" : "upper") ||
        is_door != (ts_state_value(registry, other, "hinge") != NULL))
        return state;
    if (!is_door)
        return is_upper ? with_value(registry, other, "half", "upper") : state;
    state = copy_value(registry, state, other, is_upper ? "facing" : "hinge");
    return copy_value(registry, state, other, is_upper ? "open" : "powered");
}

/* Two chests of a kind side by side were always one large chest. */
static ts_state join_chest(const ts_world *world, ts_cell cell, ts_state state)
{
    static const struct {
        const char *facing;
        ts_face clockwise;
    } sides[] = {{"north", TS_FACE_EAST},
                 {"east", TS_FACE_SOUTH},
                 {"south", TS_FACE_WEST},
                 {"west", TS_FACE_NORTH}};
    const ts_registry *registry = world->registry;
    for (size_t i = 0; i < 2 * TSI_COUNT_OF(sides); i++) {
        ts_face side = (ts_face)(sides[i / 2].clockwise ^ (i % 2));
        ts_state other = ts_world_get(world, ts_cell_beside(cell, side));
        if (has_value(registry, state, "facing", sides[i / 2].facing) &&
            with_value(registry, other, "type", "single") == state)
            return with_value(registry, state, "type", i % 2 ? "right" : "left");
    }
    return state;
}

static ts_state joined(const ts_world *world, ts_cell cell, ts_state state)
{
    const ts_registry *registry = world->registry;
    bool is_upper = has_value(registry, state, "half", "upper");
    if (is_upper || has_value(registry, state, "half", "lower"))
        return join_halves(world, cell, state, is_upper);
    if (has_value(registry, state, "type", "single"))
        return join_chest(world, cell, state);
    return tsi_connected_state(world, cell, state);
}

static bool may_join(const ts_registry *registry, ts_state state)
{
    return ts_state_value(registry, state, "north") || ts_state_value(registry, state, "half") ||
           ts_state_value(registry, state, "in_wall") ||
           has_value(registry, state, "type", "single");
}

static ts_status join_section(ts_world *world, ts_cell position, ts_area cells, ts_error *error)
{
    const tsi_section *section = tsi_world_section(world, position);
    bool joins[2 * TS_SECTION_CELLS], any_joins = false;
    for (size_t slot = 0; section && slot < section->palette_count; slot++)
        any_joins |= joins[slot] = may_join(world->registry, section->palette[slot]->state);
    if (!any_joins)
        return TS_OK;
    /* Listed first, since setting a cell can renumber the section's palette. */
    uint16_t indices[TS_SECTION_CELLS];
    size_t count = 0;
    TSI_FOR_CELLS (cell, cells) {
        if (joins[tsi_section_slot(section, tsi_index_of(cell))])
            indices[count++] = (uint16_t)tsi_index_of(cell);
    }
    while (count > 0) {
        ts_cell cell = tsi_cell_at(position, indices[--count]);
        ts_state before = ts_world_get(world, cell), after = joined(world, cell, before);
        if (after != before)
            TSI_TRY(ts_world_set(world, cell, after, error));
    }
    return TS_OK;
}

/* From the top down, because a wall's post and height follow the block above it. */
static int compare_heights(const void *a, const void *b)
{
    const ts_cell *left = a, *right = b;
    return tsi_cell_before(*left, *right) - tsi_cell_before(*right, *left);
}

ts_status tsi_join_old_blocks(ts_world *world, ts_area area, ts_error *error)
{
    if (tsi_game_is_legacy(world->game) || tsi_area_is_empty(area))
        return TS_OK;
    /* Whichever is fewer: the sections of the area, or those of the world. */
    ts_area span = {tsi_section_of(area.min), tsi_section_of(area.max)};
    size_t count = world->sections_with_blocks;
    bool lists_area = tsi_area_cells(span) < count;
    if (lists_area)
        count = (size_t)tsi_area_cells(span);
    ts_cell *positions = tsi_alloc(world->context, count + 1, sizeof *positions);
    if (!positions)
        return tsi_fail_memory(error);
    count = lists_area ? 0 : ts_world_sections(world, positions, count);
    if (lists_area) {
        TSI_FOR_CELLS (position, span)
            positions[count++] = position;
    }
    qsort(positions, count, sizeof *positions, compare_heights);
    ts_status status = TS_OK;
    for (size_t i = 0; i < count && status == TS_OK; i++)
        status = join_section(world, positions[i],
                              tsi_area_intersection(area, tsi_section_cells(positions[i])), error);
    tsi_free(world->context, positions);
    return status;
}
