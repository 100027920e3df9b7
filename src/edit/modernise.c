#include "edit/modernise.h"

#include "blocks/legacy.h"
#include "edit/properties.h"
#include "edit/step.h"
#include "world/section.h"

typedef struct conversion {
    const ts_build *old;
    ts_registry *registry;
    tsi_lookup_tally *tally;
    ts_world *world;
    uint32_t *known; /* 1 more than the result, for states that are the same everywhere */
} conversion;

static ts_status convert_cell(const conversion *work, ts_cell cell, ts_state state,
                              ts_state *result, ts_error *error)
{
    const ts_registry *old = work->old->registry;
    const tsi_site site = {ts_world_get, work->old->world, cell};
    tsi_modern_state modern;
    if (tsi_legacy_modern_state(old, state, &site, &modern)) {
        TSI_TRY(tsi_lookup_state(work->registry, &modern.named, work->tally, result, error));
    } else {
        tsi_properties properties;
        tsi_properties_read(old, state, &properties);
        TSI_TRY(tsi_properties_add(work->registry, &properties, work->tally, result, error));
    }
    if (!tsi_legacy_reads_neighbours(old, state))
        work->known[state] = *result + 1;
    return TS_OK;
}

static ts_status convert_section(const conversion *work, ts_cell section, ts_error *error)
{
    ts_state states[TS_SECTION_CELLS];
    ts_world_get_section(work->old->world, section, states);
    for (uint32_t i = 0; i < TS_SECTION_CELLS; i++) {
        if (work->known[states[i]])
            states[i] = work->known[states[i]] - 1;
        else
            TSI_TRY(convert_cell(work, tsi_cell_at(section, i), states[i], &states[i], error));
    }
    return tsi_set_section_states(work->world, section, states, error);
}

ts_status tsi_modernise(const ts_build *old, ts_registry *registry, tsi_lookup_tally *tally,
                        ts_world **world, ts_error *error)
{
    *world = NULL;
    TSI_TRY(ts_world_create(registry, NULL, world, error));
    conversion work = {
        old, registry, tally, *world,
        tsi_alloc_zeroed(old->context, old->registry->state_count, sizeof(uint32_t))};
    tsi_cell_list sections = {0};
    ts_status status =
        work.known ? tsi_sections_meeting(old->context, old->world, old->area, &sections, error)
                   : tsi_fail_memory(error);
    for (size_t i = 0; i < sections.count && status == TS_OK; i++)
        status = convert_section(&work, sections.items[i], error);
    TSI_ARRAY_FREE(old->context, &sections);
    tsi_free(old->context, work.known);
    return status;
}
