/* The public calls that find a state by its text. */
#include "base/slice.h"
#include "blocks/match.h"

#include <stdio.h>

enum { LIST_SIZE = 200 };

/* Adds a word to a list for a message. One that outgrows its room ends in "...". */
static void list_word(char list[LIST_SIZE], const char *word)
{
    size_t length = strlen(list);
    if (snprintf(list + length, LIST_SIZE - length, "%s%s", length ? ", " : "", word) >=
        (int)(LIST_SIZE - length))
        memcpy(list + LIST_SIZE - sizeof "...", "...", sizeof "...");
}

static ts_status check_setting(const tsi_block *block, const tsi_setting *setting, ts_error *error)
{
    char list[LIST_SIZE] = "";
    int32_t index = tsi_block_find_property(block, setting->key.start, setting->key.length);
    if (index < 0) {
        for (uint32_t i = 0; i < block->property_count; i++)
            list_word(list, block->properties[i].name);
        return tsi_fail(error, TS_ERR_NOT_FOUND, "%s has no property \"%.*s\"; it has %s",
                        block->name, TSI_TEXT_ARGS(setting->key), list[0] ? list : "none");
    }
    const tsi_property *property = &block->properties[index];
    if (tsi_property_find_value(property, setting->value.start, setting->value.length) >= 0)
        return TS_OK;
    for (uint32_t i = 0; i < property->value_count; i++)
        list_word(list, property->values[i]);
    return tsi_fail(error, TS_ERR_NOT_FOUND, "%s of %s cannot be \"%.*s\"; it can be %s",
                    property->name, block->name, TSI_TEXT_ARGS(setting->value), list);
}

static ts_status no_such_block(const ts_registry *registry, const tsi_named_state *named,
                               ts_error *error)
{
    tsi_match match;
    char hint[TSI_NAME_LIMIT + 32] = "";
    if (tsi_match_state(registry, named, &match)) {
        char text[TSI_NAME_LIMIT];
        (void)ts_state_text(registry, match.state, text, sizeof text);
        (void)snprintf(hint, sizeof hint, "; there it is %s", text);
    }
    return tsi_fail(error, TS_ERR_NOT_FOUND, "unknown block \"%.*s\" in %s%s",
                    TSI_TEXT_ARGS(named->name), registry->game.name, hint);
}

/* Reads "id", "id:meta" or "name:meta". False if the text is none of them. */
static bool parse_legacy(const ts_registry *registry, tsi_text text, int32_t *id, int32_t *metadata)
{
    *metadata = 0;
    if (tsi_slice_integer((tsi_slice){text.start, text.length}, id))
        return true;
    size_t colon = text.length - 1;
    while (colon > 0 && text.start[colon] != ':')
        colon--;
    tsi_slice after = {text.start + colon + 1, text.length - colon - 1};
    if (colon == 0 || !tsi_slice_integer(after, metadata))
        return false;
    const tsi_block *block = tsi_registry_find(registry, text.start, colon);
    if (!block)
        return tsi_slice_integer((tsi_slice){text.start, colon}, id);
    *id = block->legacy_id;
    return *id >= 0;
}

static ts_status find_legacy(const ts_registry *registry, int32_t id, int32_t metadata,
                             ts_state *state, ts_error *error)
{
    if (metadata < 0 || metadata >= TSI_METADATA_COUNT)
        return tsi_fail(error, TS_ERR_NOT_FOUND, "metadata %d is not from 0 to 15", metadata);
    ts_state found;
    if (id < 0 || !tsi_lookup_existing_legacy(registry, (uint32_t)id, (uint32_t)metadata, &found) ||
        tsi_state_entry(registry, found)->is_unknown)
        return tsi_fail(error, TS_ERR_NOT_FOUND, "unknown block id %d in %s", id,
                        registry->game.name);
    *state = found;
    return TS_OK;
}

/* Whether an old state is, in modern words, all that the settings ask for. */
static bool is_described_by(const ts_registry *registry, ts_state state,
                            const tsi_named_state *named)
{
    uint32_t id, metadata;
    const char *text = ts_state_legacy_id(registry, state, &id, &metadata)
                           ? tsi_legacy_modern_text(id, metadata)
                           : NULL;
    tsi_setting settings[TSI_PROPERTY_LIMIT];
    tsi_named_state modern;
    if (!text || tsi_parse_state(tsi_text_of(text), settings, &modern, NULL) != TS_OK)
        return false;
    for (size_t i = 0; i < named->setting_count; i++) {
        const tsi_setting *held = tsi_find_setting(&modern, named->settings[i].key);
        if (!held || !tsi_text_equal(held->value, named->settings[i].value))
            return false;
    }
    return true;
}

static ts_status find_named(const ts_registry *registry, const tsi_named_state *named,
                            bool is_strict, ts_state *state, ts_error *error)
{
    if (tsi_find_unknown_state(registry, named, state))
        return TS_OK;
    const tsi_block *block = tsi_registry_find(registry, named->name.start, named->name.length);
    tsi_match match;
    if (!tsi_match_state(registry, named, &match))
        return no_such_block(registry, named, error);
    if (is_strict && match.leniencies && !is_described_by(registry, match.state, named)) {
        if (!block)
            return no_such_block(registry, named, error);
        for (size_t i = 0; i < named->setting_count; i++)
            TSI_TRY(check_setting(block, &named->settings[i], error));
        if (match.leniencies & 1U << TSI_LENIENCY_UNKNOWN_VALUE)
            return tsi_fail(error, TS_ERR_NOT_FOUND, "%s has no state with these values together",
                            block->name);
    }
    *state = match.state;
    return TS_OK;
}

static ts_status find_text(const ts_registry *registry, const char *text, bool is_strict,
                           ts_state *state, ts_error *error)
{
    if (!registry || !text || !state)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the registry, the text or the result is NULL");
    tsi_setting settings[TSI_PROPERTY_LIMIT];
    tsi_named_state named;
    TSI_TRY(tsi_parse_state(tsi_text_of(text), settings, &named, error));
    int32_t id;
    int32_t metadata;
    if (tsi_game_is_legacy(&registry->game) && named.setting_count == 0 &&
        parse_legacy(registry, named.name, &id, &metadata))
        return find_legacy(registry, id, metadata, state, error);
    return find_named(registry, &named, is_strict, state, error);
}

ts_status ts_registry_find_state(const ts_registry *registry, const char *text, ts_state *state,
                                 ts_error *error)
{
    return find_text(registry, text, true, state, error);
}

ts_status ts_registry_match_state(const ts_registry *registry, const char *text, ts_state *state,
                                  ts_error *error)
{
    return find_text(registry, text, false, state, error);
}
