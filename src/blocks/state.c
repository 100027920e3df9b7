/* Questions about states. */
#include "blocks/packs.h"

#include <string.h>

const tsi_block *tsi_state_entry(const ts_registry *registry, ts_state state)
{
    if (state >= registry->state_count)
        return NULL;
    const tsi_block *entry = registry->blocks.items;
    for (size_t count = registry->blocks.count; count > 1; count -= count / 2)
        if (entry[count / 2].first_state <= state)
            entry += count / 2;
    return entry;
}

ts_block ts_state_block(const ts_registry *registry, ts_state state)
{
    const tsi_block *entry = tsi_state_entry(registry, state);
    return entry ? (ts_block)(entry - registry->blocks.items) : 0;
}

bool ts_state_is_air(const ts_registry *registry, ts_state state)
{
    const tsi_block *entry = tsi_state_entry(registry, state);
    return entry && entry->is_air;
}

/* Appends what fits, and returns the length that the text would then have. */
static size_t append(char *text, size_t capacity, size_t length, const char *more)
{
    size_t extra = strlen(more);
    if (length < capacity) {
        size_t fitting = extra < capacity - length ? extra : capacity - length - 1;
        memcpy(text + length, more, fitting);
        text[length + fitting] = '\0';
    }
    return length + extra;
}

size_t ts_state_text(const ts_registry *registry, ts_state state, char *text, size_t capacity)
{
    const tsi_block *entry = tsi_state_entry(registry, state);
    size_t length = append(text, capacity, 0, entry ? entry->name : "");
    if (!entry || entry->property_count == 0)
        return length;
    uint16_t values[TSI_PROPERTY_LIMIT];
    tsi_block_values(entry, state - entry->first_state, values);
    for (uint32_t i = 0; i < entry->property_count; i++) {
        length = append(text, capacity, length, i == 0 ? "[" : ",");
        length = append(text, capacity, length, entry->properties[i].name);
        length = append(text, capacity, length, "=");
        length = append(text, capacity, length, entry->properties[i].values[values[i]]);
    }
    return append(text, capacity, length, "]");
}

const char *ts_state_value(const ts_registry *registry, ts_state state, const char *key)
{
    const tsi_block *entry = tsi_state_entry(registry, state);
    int32_t property = entry && key ? tsi_block_find_property(entry, key, strlen(key)) : -1;
    if (property < 0)
        return NULL;
    uint16_t values[TSI_PROPERTY_LIMIT];
    tsi_block_values(entry, state - entry->first_state, values);
    return entry->properties[property].values[values[property]];
}

static uint32_t rotation_of(const tsi_block *entry, ts_state state)
{
    return (state - entry->first_state) % entry->rotation_count;
}

bool ts_state_with_value(const ts_registry *registry, ts_state state, const char *key,
                         const char *value, ts_state *result)
{
    const tsi_block *entry = tsi_state_entry(registry, state);
    int32_t property = entry && key ? tsi_block_find_property(entry, key, strlen(key)) : -1;
    if (property < 0 || !value)
        return false;
    int32_t found = tsi_property_find_value(&entry->properties[property], value, strlen(value));
    if (found < 0)
        return false;
    uint16_t values[TSI_PROPERTY_LIMIT];
    tsi_block_values(entry, state - entry->first_state, values);
    values[property] = (uint16_t)found;
    uint32_t index;
    if (!tsi_block_index(entry, values, &index))
        return false;
    *result = entry->first_state + index + rotation_of(entry, state);
    return true;
}

bool ts_state_legacy_id(const ts_registry *registry, ts_state state, uint32_t *id,
                        uint32_t *metadata)
{
    const tsi_block *entry = tsi_state_entry(registry, state);
    if (!entry || entry->legacy_id < 0)
        return false;
    *id = (uint32_t)entry->legacy_id;
    *metadata = state - entry->first_state;
    return true;
}

static const tsi_layer_info *layer_of(const ts_registry *registry, ts_state state, ts_layer layer)
{
    static const tsi_layer_info nothing;
    const tsi_block *entry = tsi_state_entry(registry, state);
    if (!entry || (uint32_t)layer >= TS_LAYER_COUNT)
        return &nothing;
    return tsi_block_layer(entry, state - entry->first_state, layer);
}

const ts_shape *ts_state_shape(const ts_registry *registry, ts_state state, ts_layer layer)
{
    return layer_of(registry, state, layer)->shape;
}

ts_accuracy ts_state_accuracy(const ts_registry *registry, ts_state state, ts_layer layer)
{
    return (ts_accuracy)layer_of(registry, state, layer)->accuracy;
}

uint32_t ts_state_colour(const ts_registry *registry, ts_state state)
{
    const tsi_block *entry = tsi_state_entry(registry, state);
    if (!entry)
        return 0;
    uint32_t colour = tsi_packs_colour(registry, entry, state - entry->first_state);
    const uint32_t plain_grey = 0xffa39e96;
    return colour != 0 || ts_state_is_air(registry, state) ? colour : plain_grey;
}

uint32_t ts_state_rotation(const ts_registry *registry, ts_state state)
{
    const tsi_block *entry = tsi_state_entry(registry, state);
    return entry ? rotation_of(entry, state) : 0;
}

bool ts_state_with_rotation(const ts_registry *registry, ts_state state, uint32_t rotation,
                            ts_state *result)
{
    const tsi_block *entry = tsi_state_entry(registry, state);
    if (!entry || rotation >= entry->rotation_count)
        return false;
    *result = state - rotation_of(entry, state) + rotation;
    return true;
}

static tsi_footprint footprint_of(const tsi_block *entry, ts_state state)
{
    return entry && entry->footprints ? entry->footprints[rotation_of(entry, state)]
                                      : (tsi_footprint){0};
}

const ts_cell *ts_state_footprint(const ts_registry *registry, ts_state state, size_t *count)
{
    tsi_footprint footprint = footprint_of(tsi_state_entry(registry, state), state);
    if (count)
        *count = footprint.count;
    return footprint.cells;
}

tsi_state_info tsi_registry_describe(const ts_registry *registry, ts_state state)
{
    const tsi_block *entry = tsi_state_entry(registry, state);
    uint32_t index = state - entry->first_state;
    tsi_footprint footprint = footprint_of(entry, state);
    return (tsi_state_info){
        .layers = {*tsi_block_layer(entry, index, TS_LAYER_SELECTION),
                   *tsi_block_layer(entry, index, TS_LAYER_COLLISION)},
        .footprint = footprint.cells,
        .footprint_count = footprint.count,
        .traits = tsi_packs_traits(registry, entry, index),
        .is_air = entry->is_air,
        .reads_neighbours = entry->rules != NULL,
        .has_callback = entry->callbacks != NULL,
    };
}
