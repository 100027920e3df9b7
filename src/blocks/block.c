/* Questions about a registry and its blocks. */
#include "blocks/registry.h"

#include <string.h>

const ts_context *tsi_registry_context(const ts_registry *registry)
{
    return registry->context;
}

const ts_game *ts_registry_game(const ts_registry *registry)
{
    return &registry->game;
}

const ts_warnings *ts_registry_warnings(const ts_registry *registry)
{
    return &registry->warnings;
}

ts_shape_pool *ts_registry_shapes(ts_registry *registry)
{
    return registry->shapes;
}

const char *ts_registry_face_name(const ts_registry *registry, ts_face face)
{
    bool swaps = registry->game.edition == TS_EDITION_7DTD &&
                 (face == TS_FACE_NORTH || face == TS_FACE_SOUTH);
    return ts_face_name(swaps ? (ts_face)(face ^ 1) : face);
}

uint32_t ts_registry_state_count(const ts_registry *registry)
{
    return registry->state_count;
}

uint32_t ts_registry_block_count(const ts_registry *registry)
{
    return (uint32_t)registry->blocks.count;
}

ts_state ts_registry_air(const ts_registry *registry)
{
    return registry->air;
}

const tsi_block *tsi_registry_find(const ts_registry *registry, const char *name, size_t length)
{
    char full[TSI_NAME_LIMIT];
    size_t full_length = tsi_registry_full_name(registry, name, length, full);
    ts_block block;
    return full_length && tsi_map_find(&registry->names, full, full_length, &block)
               ? tsi_registry_block(registry, block)
               : NULL;
}

bool ts_registry_find_block(const ts_registry *registry, const char *name, ts_block *block)
{
    const tsi_block *entry = name ? tsi_registry_find(registry, name, strlen(name)) : NULL;
    if (entry && block)
        *block = (ts_block)(entry - registry->blocks.items);
    return entry != NULL;
}

/* A block out of range answers as this one does. */
static const tsi_block *entry_of(const ts_registry *registry, ts_block block)
{
    static const tsi_block nothing;
    return block < registry->blocks.count ? tsi_registry_block(registry, block) : &nothing;
}

static const tsi_property *property_of(const ts_registry *registry, ts_block block, uint32_t index)
{
    static const tsi_property nothing;
    const tsi_block *entry = entry_of(registry, block);
    return index < entry->property_count ? &entry->properties[index] : &nothing;
}

const char *ts_block_name(const ts_registry *registry, ts_block block)
{
    return entry_of(registry, block)->name;
}

ts_state ts_block_default_state(const ts_registry *registry, ts_block block)
{
    return entry_of(registry, block)->default_state;
}

ts_state ts_block_first_state(const ts_registry *registry, ts_block block)
{
    return entry_of(registry, block)->first_state;
}

uint32_t ts_block_state_count(const ts_registry *registry, ts_block block)
{
    return entry_of(registry, block)->state_count;
}

uint32_t ts_block_property_count(const ts_registry *registry, ts_block block)
{
    return entry_of(registry, block)->property_count;
}

const char *ts_block_property_name(const ts_registry *registry, ts_block block, uint32_t property)
{
    return property_of(registry, block, property)->name;
}

uint32_t ts_block_value_count(const ts_registry *registry, ts_block block, uint32_t property)
{
    return property_of(registry, block, property)->value_count;
}

const char *ts_block_value_name(const ts_registry *registry, ts_block block, uint32_t property,
                                uint32_t value)
{
    const tsi_property *entry = property_of(registry, block, property);
    return value < entry->value_count ? entry->values[value] : NULL;
}

bool ts_block_has_tag(const ts_registry *registry, ts_block block, const char *tag)
{
    const tsi_block *entry = entry_of(registry, block);
    for (uint32_t i = 0; tag && i < entry->tag_count; i++)
        if (strcmp(entry->tags[i], tag) == 0)
            return true;
    return false;
}

bool ts_block_is_unknown(const ts_registry *registry, ts_block block)
{
    return entry_of(registry, block)->is_unknown;
}

uint32_t ts_block_allowed_rotations(const ts_registry *registry, ts_block block)
{
    return entry_of(registry, block)->allowed_rotations;
}

void tsi_block_values(const tsi_block *block, uint32_t index, uint16_t values[TSI_PROPERTY_LIMIT])
{
    uint32_t row = index / block->rotation_count;
    if (block->value_rows) {
        memcpy(values, block->value_rows + (size_t)row * block->property_count,
               block->property_count * sizeof *values);
        return;
    }
    for (uint32_t i = block->property_count; i-- > 0;) {
        values[i] = (uint16_t)(row % block->properties[i].value_count);
        row /= block->properties[i].value_count;
    }
}

bool tsi_block_index(const tsi_block *block, const uint16_t *values, uint32_t *index)
{
    uint32_t row = 0;
    if (block->value_rows) {
        while (memcmp(block->value_rows + (size_t)row * block->property_count, values,
                      block->property_count * sizeof *values) != 0)
            if (++row * block->rotation_count == block->state_count)
                return false;
    } else {
        for (uint32_t i = 0; i < block->property_count; i++) {
            if (values[i] >= block->properties[i].value_count)
                return false;
            row = row * block->properties[i].value_count + values[i];
        }
    }
    *index = row * block->rotation_count;
    return true;
}

static bool is_word(const char *word, const char *text, size_t length)
{
    size_t i = 0;
    while (i < length && word[i] != '\0' && word[i] == text[i])
        i++;
    return i == length && word[i] == '\0';
}

int32_t tsi_block_find_property(const tsi_block *block, const char *key, size_t length)
{
    for (uint32_t i = 0; i < block->property_count; i++)
        if (is_word(block->properties[i].name, key, length))
            return (int32_t)i;
    return -1;
}

int32_t tsi_property_find_value(const tsi_property *property, const char *value, size_t length)
{
    /* Bedrock's files store flags as bytes, but its commands spell them out. */
    if (property->type == TSI_VALUE_BYTE &&
        (is_word("true", value, length) || is_word("false", value, length))) {
        value = value[0] == 't' ? "1" : "0";
        length = 1;
    }
    for (uint32_t i = 0; i < property->value_count; i++)
        if (is_word(property->values[i], value, length))
            return (int32_t)i;
    return -1;
}
