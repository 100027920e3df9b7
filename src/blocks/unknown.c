/* Blocks that a file names and the game does not have. Each set of properties is a block of one
 * state, so that it can be written back as it came. */
#include "blocks/definitions/definitions.h"
#include "blocks/match.h"
#include "blocks/packs.h"

enum { KEY_LIMIT = 8192 };

/* The name, then each key and value in the order of the keys, all ending in NUL. */
typedef struct state_key {
    char bytes[KEY_LIMIT];
    size_t size;
    uint32_t property_count;
} state_key;

static bool precedes(tsi_text first, tsi_text second)
{
    size_t shared = first.length < second.length ? first.length : second.length;
    int order = shared ? memcmp(first.start, second.start, shared) : 0;
    return order ? order < 0 : first.length < second.length;
}

/* The setting with the least key after that of `previous`; of equal keys, the last. */
static const tsi_setting *next_setting(const tsi_named_state *named, const tsi_setting *previous)
{
    const tsi_setting *next = NULL;
    for (size_t i = 0; i < named->setting_count; i++) {
        const tsi_setting *setting = &named->settings[i];
        if ((!previous || precedes(previous->key, setting->key)) &&
            (!next || !precedes(next->key, setting->key)))
            next = setting;
    }
    return next;
}

/* Text is cut at a NUL, as it would be wherever it is shown. */
static bool append(state_key *key, tsi_text text)
{
    if (text.length >= KEY_LIMIT - key->size)
        return false;
    for (size_t i = 0; i < text.length && text.start[i] != '\0'; i++)
        key->bytes[key->size++] = text.start[i];
    key->bytes[key->size++] = '\0';
    return true;
}

static ts_status make_key(const ts_registry *registry, const tsi_named_state *named, state_key *key,
                          ts_error *error)
{
    if (named->name.length == 0 || memchr(named->name.start, '\0', named->name.length))
        return tsi_fail(error, TS_ERR_FORMAT, "a block's name is empty or holds a NUL");
    size_t length =
        tsi_registry_full_name(registry, named->name.start, named->name.length, key->bytes);
    key->size = length + 1;
    key->property_count = 0;
    bool fits = length > 0 && named->setting_count <= TSI_PROPERTY_LIMIT;
    for (const tsi_setting *setting = NULL; fits && (setting = next_setting(named, setting));) {
        fits = append(key, setting->key) && append(key, setting->value);
        key->property_count++;
    }
    if (!fits)
        return tsi_fail(error, TS_ERR_LIMIT,
                        "the block \"%.*s\" has a name of over %d bytes, over %d properties, or "
                        "over %d bytes in all",
                        TSI_TEXT_ARGS(named->name), TSI_NAME_LIMIT - 1, TSI_PROPERTY_LIMIT,
                        KEY_LIMIT);
    return TS_OK;
}

bool tsi_find_unknown_state(const ts_registry *registry, const tsi_named_state *named,
                            ts_state *state)
{
    /* A pack may have defined the name since. */
    const tsi_block *block = tsi_registry_find(registry, named->name.start, named->name.length);
    state_key key;
    return block && block->is_unknown && make_key(registry, named, &key, NULL) == TS_OK &&
           tsi_map_find(&registry->unknown_states, key.bytes, key.size, state);
}

static const char *after(const char *word)
{
    return word + strlen(word) + 1;
}

ts_status tsi_add_unknown_state(ts_registry *registry, const tsi_named_state *named,
                                ts_state *state, ts_error *error)
{
    state_key key;
    TSI_TRY(make_key(registry, named, &key, error));
    tsi_property properties[TSI_PROPERTY_LIMIT];
    const char *values[TSI_PROPERTY_LIMIT];
    const char *word = key.bytes;
    for (uint32_t i = 0; i < key.property_count; i++) {
        properties[i] = (tsi_property){after(word), &values[i], 1, TSI_VALUE_STRING};
        word = values[i] = after(properties[i].name);
    }
    const tsi_block_spec spec = {
        .name = key.bytes,
        .properties = tsi_registry_copy_properties(registry, properties, key.property_count),
        .property_count = key.property_count,
        .turns = registry->game.edition == TS_EDITION_7DTD,
        .yields_name = true};
    if (!spec.properties)
        return tsi_fail_memory(error);

    ts_block block;
    TSI_TRY(tsi_registry_add_block(registry, &spec, &block, error));
    tsi_block *entry = tsi_registry_block(registry, block);
    if (!entry->is_air) /* a later version's cave_air is still air */
        tsi_registry_mark_unknown(registry, block);
    if (spec.turns)
        TSI_TRY(tsi_guess_undefined_block(registry, block, error));
    TSI_TRY(tsi_packs_adopt(registry, block, error));
    if (!tsi_map_put(&registry->unknown_states, key.bytes, key.size, entry->first_state))
        return tsi_fail_memory(error);
    *state = entry->first_state;
    return TS_OK;
}
