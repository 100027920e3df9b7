#include "edit/step.h"

#include "blocks/registry.h"
#include "world/section.h"

#include <string.h>

/* A section is kept as runs of one state: the state above, and the length less 1 in a byte. */
enum { LONGEST_RUN = 256 };
_Static_assert(TSI_STATE_LIMIT <= (1 << 24), "a state and a length share 32 bits");

tsi_step tsi_step_start(const ts_build *build)
{
    return (tsi_step){.bytes.context = build->context,
                      .frame = {.area = build->area, .edited = true}};
}

void tsi_step_free(const ts_context *context, tsi_step *step)
{
    TSI_ARRAY_FREE(context, &step->changes);
    tsi_buffer_free(&step->bytes);
    if (step->frame.cargo)
        step->frame.cargo_type->destroy(context, step->frame.cargo);
    tsi_build_free_data(&(ts_build){.context = context, .cell_data = step->frame.cell_data});
    step->frame = (tsi_frame){0};
}

static ts_status add_change(const ts_build *build, tsi_step *step, tsi_change change,
                            ts_error *error)
{
    TSI_TRY(tsi_buffer_status(&step->bytes, error));
    return TSI_PUSH(build->context, &step->changes, change) ? TS_OK : tsi_fail_memory(error);
}

static ts_status add_arrival(const ts_build *build, tsi_step *step, ts_cell cell, ts_error *error)
{
    if (ts_world_is_loaded(build->world, cell))
        return TS_OK;
    return add_change(build, step, (tsi_change){tsi_section_of(cell), TSI_CHANGE_ARRIVAL}, error);
}

ts_status tsi_step_set_data(const ts_build *build, tsi_step *step, ts_cell cell,
                            tsi_channel channel, tsi_span before, tsi_span after, ts_error *error)
{
    if (!before.bytes && !after.bytes)
        return TS_OK;
    tsi_change change = {cell, TSI_CHANGE_DATA, (uint8_t)channel, .offset = step->bytes.size};
    const tsi_span spans[2] = {before, after};
    for (size_t side = 0; side < 2; side++) {
        /* A first byte tells data of no length from no data. */
        if (spans[side].bytes) {
            tsi_buffer_append_le(&step->bytes, 0, 1);
            tsi_buffer_append(&step->bytes, spans[side].bytes, spans[side].size);
            change.values[side] = (uint32_t)spans[side].size + 1;
        }
    }
    return add_change(build, step, change, error);
}

ts_status tsi_step_set_fresh_data(const ts_context *context, tsi_step *step, ts_cell cell,
                                  tsi_channel channel, tsi_span data, ts_error *error)
{
    ts_build holder = {.context = context, .cell_data = step->frame.cell_data};
    ts_status status = tsi_build_set_data(&holder, cell, channel, data, error);
    step->frame.cell_data = holder.cell_data;
    return status;
}

bool tsi_data_survives(const ts_build *build, tsi_channel channel, ts_state before, ts_state after)
{
    if (channel == TSI_CHANNEL_INDOORS || channel == TSI_CHANNEL_VOID)
        return channel == TSI_CHANNEL_INDOORS;
    return ts_state_block(build->registry, before) == ts_state_block(build->registry, after);
}

ts_status tsi_step_set_cell(const ts_build *build, tsi_step *step, ts_cell cell, ts_state state,
                            ts_error *error)
{
    ts_state before = ts_world_get(build->world, cell);
    TSI_TRY(add_arrival(build, step, cell, error));
    for (tsi_channel channel = 0; channel < TSI_CHANNEL_COUNT; channel++) {
        tsi_span data = tsi_build_data(build, cell, channel);
        if (data.bytes && !tsi_data_survives(build, channel, before, state))
            TSI_TRY(tsi_step_set_data(build, step, cell, channel, data, (tsi_span){0}, error));
    }
    if (state == before)
        return TS_OK;
    return add_change(build, step, (tsi_change){cell, TSI_CHANGE_CELL, .values = {before, state}},
                      error);
}

static uint32_t append_runs(tsi_buffer *bytes, const ts_state *states)
{
    uint32_t runs[TS_SECTION_CELLS], count = 0;
    for (uint32_t start = 0, end; start < TS_SECTION_CELLS; start = end) {
        uint32_t limit = (start / LONGEST_RUN + 1) * LONGEST_RUN;
        for (end = start + 1; end < limit && states[end] == states[start];)
            end++;
        runs[count++] = states[start] * LONGEST_RUN + (end - start - 1);
    }
    tsi_buffer_append(bytes, runs, count * sizeof *runs);
    return count * (uint32_t)sizeof *runs;
}

ts_status tsi_step_set_section(const ts_build *build, tsi_step *step, ts_cell section,
                               const ts_state *before, const ts_state *after, ts_error *error)
{
    TSI_TRY(add_arrival(build, step, tsi_cell_at(section, 0), error));
    /* With fresh data its paint may differ, and the outcome has to name it. */
    if (!step->frame.has_cell_data && memcmp(before, after, TS_SECTION_CELLS * sizeof *before) == 0)
        return TS_OK;
    tsi_change change = {section, TSI_CHANGE_SECTION, .offset = step->bytes.size};
    change.values[0] = append_runs(&step->bytes, before);
    change.values[1] = append_runs(&step->bytes, after);
    return add_change(build, step, change, error);
}

ts_status tsi_set_section_states(ts_world *world, ts_cell section,
                                 const ts_state states[TS_SECTION_CELLS], ts_error *error)
{
    enum { RECENT = 256 };
    ts_state palette[TS_SECTION_CELLS];
    uint16_t indices[TS_SECTION_CELLS], recent[RECENT] = {0}, count = 1;
    palette[0] = states[0];
    for (size_t i = 0; i < TS_SECTION_CELLS; i++) {
        uint16_t *slot = &recent[states[i] % RECENT];
        if (palette[*slot] != states[i]) {
            for (*slot = 0; *slot < count && palette[*slot] != states[i];)
                ++*slot;
            palette[*slot] = states[i];
            count += *slot == count;
        }
        indices[i] = *slot;
    }
    return ts_world_set_section(world, section, palette, count, count > 1 ? indices : NULL, error);
}

static ts_status play_runs(ts_world *world, ts_cell section, const uint8_t *runs, ts_error *error)
{
    ts_state states[TS_SECTION_CELLS];
    for (size_t filled = 0; filled < TS_SECTION_CELLS; runs += sizeof(uint32_t)) {
        uint32_t run;
        memcpy(&run, runs, sizeof run);
        for (uint32_t i = 0; i <= run % LONGEST_RUN; i++)
            states[filled++] = run / LONGEST_RUN;
    }
    return tsi_set_section_states(world, section, states, error);
}

static ts_status play_arrival(ts_build *build, ts_cell section, bool forward, ts_error *error)
{
    ts_state air = ts_registry_air(build->registry);
    if (!forward)
        return ts_world_unload_section(build->world, section, error);
    if (ts_world_is_loaded(build->world, tsi_cell_at(section, 0)))
        return TS_OK;
    return ts_world_set_section(build->world, section, &air, 1, NULL, error);
}

static ts_status play_change(ts_build *build, const tsi_step *step, size_t index, bool forward,
                             ts_error *error)
{
    const tsi_change *change = &step->changes.items[index];
    uint32_t value = change->values[forward];
    if (change->kind == TSI_CHANGE_CELL)
        return ts_world_set(build->world, change->where, value, error);
    if (change->kind == TSI_CHANGE_ARRIVAL)
        return play_arrival(build, change->where, forward, error);

    const uint8_t *bytes = step->bytes.bytes + change->offset + (forward ? change->values[0] : 0);
    if (change->kind == TSI_CHANGE_SECTION)
        return play_runs(build->world, change->where, bytes, error);
    tsi_span data = value ? (tsi_span){bytes + 1, value - 1} : (tsi_span){0};
    return tsi_build_set_data(build, change->where, (tsi_channel)change->channel, data, error);
}

ts_status tsi_step_play_to(ts_build *build, tsi_step *step, size_t count, ts_error *error)
{
    while (step->played < count)
        TSI_TRY(play_change(build, step, step->played++, true, error));
    while (step->played > count)
        TSI_TRY(play_change(build, step, --step->played, false, error));
    return TS_OK;
}

void tsi_step_exchange_frame(ts_build *build, tsi_step *step)
{
    tsi_frame next = step->frame;
    step->frame.area = build->area;
    step->frame.edited = build->edited;
    build->area = next.area;
    build->edited = next.edited;
    if (next.has_cell_data) {
        step->frame.cell_data = build->cell_data;
        build->cell_data = next.cell_data;
    }
    if (next.has_cargo) {
        step->frame.cargo_type = build->cargo_type;
        step->frame.cargo = build->cargo;
        build->cargo_type = next.cargo_type;
        build->cargo = next.cargo;
    }
}

/* Adds the 26 around each, an axis at a time so that the list never grows 27-fold. */
static bool add_surroundings(const ts_context *context, tsi_cell_list *cells)
{
    for (ts_face face = TS_FACE_DOWN; face < TS_FACE_COUNT; face += 2) {
        size_t count = cells->count;
        if (!TSI_RESERVE(context, cells, 2 * count))
            return false;
        for (size_t i = 0; i < 2 * count; i++)
            cells->items[cells->count++] = ts_cell_beside(cells->items[i / 2], face + i % 2);
        tsi_cells_sort(cells);
    }
    return true;
}

static bool add_sections_near(const ts_context *context, tsi_cell_list *sections, ts_cell cell)
{
    const ts_cell one = {1, 1, 1};
    ts_area near = {tsi_section_of(tsi_cell_subtract(cell, one)),
                    tsi_section_of(tsi_cell_add(cell, one))};
    TSI_FOR_CELLS (section, near) {
        bool repeats =
            sections->count && tsi_cell_equal(sections->items[sections->count - 1], section);
        if (!repeats && !TSI_PUSH(context, sections, section))
            return false;
    }
    return true;
}

ts_status tsi_step_sections(const ts_context *context, const tsi_step *step,
                            tsi_cell_list *sections, ts_error *error)
{
    const tsi_change *changes = step->changes.items;
    bool fits = true;
    sections->count = 0;
    for (size_t i = 0; i < step->changes.count && fits; i++)
        if (changes[i].kind == TSI_CHANGE_SECTION)
            fits = TSI_PUSH(context, sections, changes[i].where);
    fits = fits && add_surroundings(context, sections);
    for (size_t i = 0; i < step->changes.count && fits; i++)
        if (changes[i].kind == TSI_CHANGE_CELL || changes[i].channel == TSI_CHANNEL_PAINT)
            fits = add_sections_near(context, sections, changes[i].where);
    tsi_cells_sort(sections);
    return fits ? TS_OK : tsi_fail_memory(error);
}
