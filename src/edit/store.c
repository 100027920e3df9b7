/* Edits that store exactly what they are given. */
#include "edit/history.h"
#include "world/section.h"
#include "world/world.h"

#include <string.h>

enum {
    FEW_CELLS = 64 /* up to this many are recorded one by one, and more by the section */
};

typedef struct filling {
    tsi_edit *edit;
    ts_area area;
    ts_state state;
    tsi_channel channel;
    ts_error *error;
} filling;

static ts_status drop_covered_data(void *user, ts_cell cell, tsi_span data)
{
    const filling *fill = user;
    const ts_build *build = fill->edit->build;
    if (!tsi_area_contains(fill->area, cell) ||
        tsi_data_survives(build, fill->channel, ts_world_get(build->world, cell), fill->state))
        return TS_OK;
    return tsi_step_set_data(build, &fill->edit->step, cell, fill->channel, data, (tsi_span){0},
                             fill->error);
}

static ts_status fill_section(const filling *fill, ts_cell section)
{
    const ts_build *build = fill->edit->build;
    ts_state before[TS_SECTION_CELLS], after[TS_SECTION_CELLS];
    ts_world_get_section(build->world, section, before);
    memcpy(after, before, sizeof after);
    ts_area part = tsi_area_intersection(fill->area, tsi_section_cells(section));
    TSI_FOR_CELLS (cell, part)
        after[tsi_index_of(cell)] = fill->state;
    return tsi_step_set_section(build, &fill->edit->step, section, before, after, fill->error);
}

static ts_status fill_sections(filling *fill)
{
    ts_area sections = {tsi_section_of(fill->area.min), tsi_section_of(fill->area.max)};
    for (fill->channel = 0; fill->channel < TSI_CHANNEL_COUNT; fill->channel++)
        TSI_TRY(tsi_build_visit_data(fill->edit->build, fill->channel, drop_covered_data, fill));
    TSI_FOR_CELLS (section, sections)
        TSI_TRY(fill_section(fill, section));
    return TS_OK;
}

/* A multi-block that is merely stored still has to fit in the file that is saved. */
static ts_area with_footprint(const ts_registry *registry, ts_area area, ts_state state)
{
    size_t count;
    const ts_cell *offsets = ts_state_footprint(registry, state, &count);
    ts_area all = area;
    for (size_t i = 0; i < count; i++)
        all = tsi_area_union(
            all, (ts_area){tsi_cell_add(area.min, offsets[i]), tsi_cell_add(area.max, offsets[i])});
    return all;
}

static ts_status fill_area(tsi_edit *edit, ts_area area, ts_state state, ts_error *error)
{
    const ts_build *build = edit->build;
    TSI_TRY(tsi_world_check_fill(build->world, area, state, error));
    TSI_TRY(tsi_edit_keep(edit, area, error));
    edit->outcome.state = state;
    if (state != ts_registry_air(build->registry))
        tsi_edit_grow(edit, with_footprint(build->registry, area, state));
    if (tsi_area_cells(area) > FEW_CELLS)
        return fill_sections(&(filling){edit, area, state, .error = error});
    TSI_FOR_CELLS (cell, area)
        TSI_TRY(tsi_step_set_cell(build, &edit->step, cell, state, error));
    return TS_OK;
}

ts_status ts_build_fill(ts_build *build, ts_area area, ts_state state, ts_error *error)
{
    tsi_edit *edit;
    TSI_TRY(tsi_edit_begin(build, &edit, error));
    area = tsi_area_between(area.min, area.max);
    return tsi_edit_end(edit, fill_area(edit, area, state, error), error);
}

ts_status ts_build_set(ts_build *build, ts_cell cell, ts_state state, ts_error *error)
{
    return ts_build_fill(build, (ts_area){cell, cell}, state, error);
}
