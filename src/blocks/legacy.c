#include "blocks/legacy.h"

#include "blocks/match.h"
#include "blocks/pack/neighbours.h"

enum { TALL_PLANT = 175, UPPER_HALF = 8 };

/* The upper half of a tall plant does not say which plant it is. */
static bool is_plant_top(const tsi_block *block, ts_state state)
{
    return block->legacy_id == TALL_PLANT && state - block->first_state >= UPPER_HALF;
}

bool tsi_legacy_reads_neighbours(const ts_registry *registry, ts_state state)
{
    const tsi_block *block = tsi_state_entry(registry, state);
    return block && block->legacy_id >= 0 && (block->rules || is_plant_top(block, state));
}

bool tsi_legacy_modern_state(const ts_registry *registry, ts_state state, const tsi_site *site,
                             tsi_modern_state *modern)
{
    const tsi_block *block = tsi_state_entry(registry, state);
    if (!block)
        return false;
    if (is_plant_top(block, state)) {
        ts_state below = site->read(site->world, ts_cell_beside(site->cell, TS_FACE_DOWN));
        state = below - block->first_state < UPPER_HALF ? below + UPPER_HALF : state;
    }
    const tsi_legacy_state *const *states = tsi_old_states_of(registry, block);
    if (!states)
        return false;
    const tsi_legacy_state *old = states[state - block->first_state];

    tsi_facts facts;
    tsi_facts_read(registry, block, state - block->first_state, &facts);
    const tsi_neighbour_property *properties = block->rules ? block->rules->properties : NULL;
    uint32_t combination = tsi_combination_at(registry, properties, &facts, site);
    (void)tsi_combination_add_facts(properties, combination, &facts);
    for (uint32_t i = 0; i < old->fact_count; i++) {
        const char *key = tsi_old_fact(old, i).key;
        modern->settings[i] =
            (tsi_setting){tsi_text_of(key), tsi_text_of(tsi_facts_value(&facts, key))};
    }
    modern->named = (tsi_named_state){tsi_text_of(tsi_table_string(old->name)), modern->settings,
                                      old->fact_count};
    return true;
}
