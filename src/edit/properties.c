#include "edit/properties.h"

enum { ID_WOODEN_DOOR = 64, ID_IRON_DOOR = 71, TOP_BIT = 8 };

static tsi_slice slice_of_text(tsi_text text)
{
    return (tsi_slice){text.start, text.length};
}

/* The metadata that says the same in 1.12. Both halves of a Beta door hold what later only the
 * lower one does. */
static uint32_t later_metadata(const ts_registry *registry, uint32_t id, uint32_t metadata)
{
    bool is_beta_door =
        registry->game.edition != TS_EDITION_JAVA && (id == ID_WOODEN_DOOR || id == ID_IRON_DOOR);
    return is_beta_door ? metadata % TOP_BIT : metadata;
}

static void read_legacy(const ts_registry *registry, uint32_t id, uint32_t metadata,
                        tsi_properties *properties)
{
    const char *text = tsi_legacy_modern_text(id, later_metadata(registry, id, metadata));
    tsi_setting settings[TSI_PROPERTY_LIMIT];
    tsi_named_state named;
    if (!text || tsi_parse_state((tsi_text){text, strlen(text)}, settings, &named, NULL) != TS_OK)
        return;
    properties->name = slice_of_text(named.name);
    properties->count = named.setting_count;
    for (size_t i = 0; i < named.setting_count; i++) {
        properties->keys[i] = slice_of_text(settings[i].key);
        properties->values[i] = slice_of_text(settings[i].value);
    }
    if (later_metadata(registry, id, metadata) != metadata)
        tsi_properties_set(properties, "half", "upper");
}

void tsi_properties_read(const ts_registry *registry, ts_state state, tsi_properties *properties)
{
    const tsi_block *block = tsi_state_entry(registry, state);
    properties->name = tsi_slice_of(block ? block->name : NULL);
    properties->count = 0;
    if (!block)
        return;
    uint32_t id, metadata;
    if (ts_state_legacy_id(registry, state, &id, &metadata)) {
        if (!block->is_unknown)
            read_legacy(registry, id, metadata, properties);
    } else {
        uint16_t values[TSI_PROPERTY_LIMIT];
        tsi_block_values(block, state - block->first_state, values);
        properties->count = block->property_count;
        for (size_t i = 0; i < properties->count; i++) {
            properties->keys[i] = tsi_slice_of(block->properties[i].name);
            properties->values[i] = tsi_slice_of(block->properties[i].values[values[i]]);
        }
    }
}

static size_t find_key(const tsi_properties *properties, tsi_slice key)
{
    size_t index = 0;
    while (index < properties->count && !tsi_slice_equal(properties->keys[index], key))
        index++;
    return index;
}

static tsi_slice value_of(const tsi_properties *properties, tsi_slice key)
{
    size_t index = find_key(properties, key);
    return index < properties->count ? properties->values[index] : tsi_slice_of(NULL);
}

tsi_slice tsi_properties_value(const tsi_properties *properties, const char *key)
{
    return value_of(properties, tsi_slice_of(key));
}

void tsi_properties_set(tsi_properties *properties, const char *key, const char *value)
{
    size_t index = find_key(properties, tsi_slice_of(key));
    if (index < properties->count)
        properties->values[index] = tsi_slice_of(value);
}

static bool are_opposite(tsi_slice a, tsi_slice b)
{
    ts_face first, second;
    return tsi_compass_face(a, &first) && tsi_compass_face(b, &second) &&
           first == tsi_face_opposite(second);
}

/* Four bits cannot hold every property: a door's upper half has no facing, and a floor lever only
 * an axis. So what was asked for may be missed, but nothing else should change. */
static uint32_t distance(const tsi_properties *offered, const tsi_properties *wanted,
                         const tsi_properties *original)
{
    enum { REVERSED = 1, MISSED = 2, DISTURBED = 200 };
    uint32_t total = tsi_slice_equal(offered->name, wanted->name) ? 0 : UINT16_MAX;
    for (size_t i = 0; i < wanted->count; i++) {
        tsi_slice value = value_of(offered, wanted->keys[i]);
        if (tsi_slice_equal(value, wanted->values[i]))
            continue;
        if (tsi_slice_equal(value_of(original, wanted->keys[i]), wanted->values[i]))
            total += DISTURBED;
        else
            total += are_opposite(value, wanted->values[i]) ? REVERSED : MISSED;
    }
    return total;
}

static bool has_meaning(const ts_registry *registry, const tsi_block *block, uint32_t metadata)
{
    uint32_t id = (uint32_t)block->legacy_id;
    return tsi_legacy_is_listed(id, later_metadata(registry, id, metadata));
}

static ts_state nearest_metadata(const ts_registry *registry, const tsi_block *block,
                                 ts_state state, const tsi_properties *wanted)
{
    tsi_properties original, offered;
    tsi_properties_read(registry, state, &original);
    uint32_t own = state - block->first_state, least = distance(&original, wanted, &original);
    if (!has_meaning(registry, block, own))
        return state;
    /* The top bit can hold what modern names lack, so those that share it are tried first. */
    for (uint32_t i = 0; i < TSI_METADATA_COUNT && least > 0; i++) {
        uint32_t metadata = i ^ (own & TOP_BIT);
        tsi_properties_read(registry, block->first_state + metadata, &offered);
        uint32_t apart = distance(&offered, wanted, &original);
        if (apart < least && has_meaning(registry, block, metadata)) {
            least = apart;
            state = block->first_state + metadata;
        }
    }
    return state;
}

ts_state tsi_properties_nearest(const ts_registry *registry, ts_state state,
                                const tsi_properties *wanted)
{
    const tsi_block *block = tsi_state_entry(registry, state);
    if (!block)
        return state;
    if (block->legacy_id >= 0)
        return nearest_metadata(registry, block, state, wanted);

    uint16_t values[TSI_PROPERTY_LIMIT];
    uint32_t index = state - block->first_state, rotation = index % block->rotation_count;
    tsi_block_values(block, index, values);
    for (size_t i = 0; i < block->property_count; i++) {
        tsi_slice value = tsi_properties_value(wanted, block->properties[i].name);
        int32_t found = tsi_property_find_value(&block->properties[i], value.text, value.length);
        if (found >= 0)
            values[i] = (uint16_t)found;
    }
    return tsi_block_index(block, values, &index) ? block->first_state + index + rotation : state;
}

static tsi_text text_of_slice(tsi_slice slice)
{
    return (tsi_text){slice.text, slice.length};
}

ts_status tsi_properties_add(ts_registry *registry, const tsi_properties *properties,
                             tsi_lookup_tally *tally, ts_state *state, ts_error *error)
{
    tsi_setting settings[TSI_PROPERTY_LIMIT];
    for (size_t i = 0; i < properties->count; i++)
        settings[i] =
            (tsi_setting){text_of_slice(properties->keys[i]), text_of_slice(properties->values[i])};
    tsi_named_state named = {text_of_slice(properties->name), settings, properties->count};
    return tsi_lookup_state(registry, &named, tally, state, error);
}

tsi_slice tsi_short_name(const ts_registry *registry, ts_state state)
{
    const char *name = ts_block_name(registry, ts_state_block(registry, state));
    const char *colon = name ? strchr(name, ':') : NULL;
    return tsi_slice_of(colon ? colon + 1 : name);
}

static bool ends_in_word(tsi_slice name, tsi_slice word)
{
    if (name.length < word.length)
        return false;
    size_t start = name.length - word.length;
    return memcmp(name.text + start, word.text, word.length) == 0 &&
           (start == 0 || name.text[start - 1] == '_' || name.text[start - 1] == ':');
}

bool tsi_name_is_any(tsi_slice name, const char *kinds)
{
    tsi_slice rest = tsi_slice_of(kinds), kind;
    while (tsi_list_next(&rest, ' ', &kind))
        if (ends_in_word(name, kind))
            return true;
    return false;
}
