#include "blocks/match.h"
#include "blocks/packs.h"

#include <inttypes.h>
#include <stdio.h>

static bool apply_setting(const tsi_block *block, const tsi_setting *setting, uint16_t *values,
                          tsi_leniency *fault)
{
    *fault = TSI_LENIENCY_UNKNOWN_KEY;
    int32_t index = tsi_block_find_property(block, setting->key.start, setting->key.length);
    if (index < 0)
        return false;
    *fault = TSI_LENIENCY_UNKNOWN_VALUE;
    int32_t value = tsi_property_find_value(&block->properties[index], setting->value.start,
                                            setting->value.length);
    if (value >= 0)
        values[index] = (uint16_t)value;
    return value >= 0;
}

static tsi_match match_block(const ts_registry *registry, const tsi_block *block,
                             const tsi_named_state *named)
{
    tsi_match match = {.state = block->default_state};
    if (named->setting_count == 0)
        return match;
    uint16_t values[TSI_PROPERTY_LIMIT];
    tsi_block_values(block, block->default_state - block->first_state, values);
    for (size_t i = 0; i < named->setting_count; i++) {
        tsi_setting setting = named->settings[i];
        tsi_leniency fault;
        if (apply_setting(block, &setting, values, &fault))
            continue;
        if (registry->game.edition != TS_EDITION_JAVA || !tsi_rename_setting(block, &setting) ||
            !apply_setting(block, &setting, values, &fault))
            match.leniencies |= 1U << fault;
        else
            match.leniencies |= 1U << TSI_LENIENCY_RENAMED;
    }
    uint32_t index;
    if (tsi_block_index(block, values, &index))
        match.state = block->first_state + index;
    else
        match.leniencies |= 1U << TSI_LENIENCY_UNKNOWN_VALUE;
    return match;
}

/* An unknown block with a numeric id has all its states; any other stands for one set of values. */
static bool takes_settings(const tsi_block *block, const tsi_named_state *named)
{
    return !block->is_unknown || block->legacy_id >= 0 ||
           (block->property_count == 0 && named->setting_count == 0);
}

bool tsi_match_state(const ts_registry *registry, const tsi_named_state *named, tsi_match *match)
{
    const tsi_block *renamed = tsi_renamed_block(registry, named);
    const tsi_block *block =
        renamed ? renamed : tsi_registry_find(registry, named->name.start, named->name.length);
    bool is_found = block && takes_settings(block, named);
    if (is_found) {
        *match = match_block(registry, block, named);
        match->leniencies |= (uint32_t)(renamed != NULL) << TSI_LENIENCY_RENAMED;
        match->leniencies |= (uint32_t)block->is_unknown << TSI_LENIENCY_UNKNOWN_BLOCK;
    }
    bool may_be_modern = !is_found || match->leniencies & 1U << TSI_LENIENCY_UNKNOWN_KEY;
    if (may_be_modern && tsi_game_is_legacy(&registry->game) &&
        tsi_match_legacy(registry, named, block, match))
        return true;
    return is_found;
}

static void count(tsi_lookup_tally *tally, uint32_t leniencies, tsi_text example)
{
    for (int kind = 0; tally && kind < TSI_LENIENCY_COUNT; kind++)
        if ((leniencies >> kind & 1) && tally->counts[kind]++ == 0)
            (void)snprintf(tally->examples[kind], sizeof tally->examples[kind], "%.*s",
                           TSI_TEXT_ARGS(example));
}

bool tsi_lookup_existing(const ts_registry *registry, const tsi_named_state *named,
                         tsi_lookup_tally *tally, ts_state *state)
{
    tsi_match match = {0};
    if (!tsi_match_state(registry, named, &match)) {
        match.leniencies = 1U << TSI_LENIENCY_UNKNOWN_BLOCK;
        if (!tsi_find_unknown_state(registry, named, &match.state))
            return false;
    }
    count(tally, match.leniencies, named->name);
    *state = match.state;
    return true;
}

ts_status tsi_lookup_state(ts_registry *registry, const tsi_named_state *named,
                           tsi_lookup_tally *tally, ts_state *state, ts_error *error)
{
    if (tsi_lookup_existing(registry, named, tally, state))
        return TS_OK;
    TSI_TRY(tsi_add_unknown_state(registry, named, state, error));
    count(tally, 1U << TSI_LENIENCY_UNKNOWN_BLOCK, named->name);
    return TS_OK;
}

ts_status tsi_lookup_text(ts_registry *registry, tsi_text text, tsi_lookup_tally *tally,
                          ts_state *state, ts_error *error)
{
    tsi_setting settings[TSI_PROPERTY_LIMIT];
    tsi_named_state named;
    TSI_TRY(tsi_parse_state(text, settings, &named, error));
    return tsi_lookup_state(registry, &named, tally, state, error);
}

bool tsi_lookup_existing_legacy(const ts_registry *registry, uint32_t id, uint32_t metadata,
                                ts_state *state)
{
    const tsi_block *block = id < registry->blocks.count ? tsi_registry_block(registry, id) : NULL;
    if (!block || block->legacy_id != (int32_t)id) {
        char name[TSI_NAME_LIMIT];
        int length = snprintf(name, sizeof name, TSI_UNKNOWN_ID_FORMAT, id);
        block = tsi_registry_find(registry, name, (size_t)length);
    }
    if (!block || block->legacy_id < 0)
        return false;
    *state = block->first_state + metadata % TSI_METADATA_COUNT;
    return true;
}

ts_status tsi_lookup_legacy(ts_registry *registry, uint32_t id, uint32_t metadata,
                            tsi_lookup_tally *tally, ts_state *state, ts_error *error)
{
    if (!tsi_lookup_existing_legacy(registry, id, metadata, state)) {
        ts_block added;
        TSI_TRY(tsi_registry_add_legacy_block(registry, NULL, id, &added, error));
        TSI_TRY(tsi_packs_adopt(registry, added, error));
        *state = tsi_registry_block(registry, added)->first_state + metadata % TSI_METADATA_COUNT;
    }
    const tsi_block *block = tsi_state_entry(registry, *state);
    if (block->is_unknown)
        count(tally, 1U << TSI_LENIENCY_UNKNOWN_BLOCK, tsi_text_of(block->name));
    return TS_OK;
}

void tsi_tally_add(tsi_lookup_tally *tally, const tsi_lookup_tally *more)
{
    for (int kind = 0; kind < TSI_LENIENCY_COUNT; kind++) {
        if (tally->counts[kind] == 0)
            memcpy(tally->examples[kind], more->examples[kind], sizeof tally->examples[kind]);
        tally->counts[kind] += more->counts[kind];
    }
}

void tsi_tally_warn(const tsi_lookup_tally *tally, const ts_registry *registry,
                    ts_warnings *warnings)
{
    static const char *const phrases[TSI_LENIENCY_COUNT][2] = {
        [TSI_LENIENCY_RENAMED] = {"names or values that differ in", "were translated"},
        [TSI_LENIENCY_UNKNOWN_KEY] = {"properties unknown to", "were ignored"},
        [TSI_LENIENCY_UNKNOWN_VALUE] = {"values unknown to", "took their defaults"},
        [TSI_LENIENCY_UNKNOWN_BLOCK] = {"blocks unknown to", "count as full cubes"},
    };
    for (int kind = 0; kind < TSI_LENIENCY_COUNT; kind++)
        if (tally->counts[kind])
            tsi_warn(warnings, "%s %s %s (%" PRIu64 " palette %s, such as %s)", phrases[kind][0],
                     registry->game.name, phrases[kind][1], tally->counts[kind],
                     tally->counts[kind] == 1 ? "entry" : "entries", tally->examples[kind]);
}
