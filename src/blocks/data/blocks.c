/* blocks.json: each block's range of state ids and its properties, or before 1.13 its id. */
#include "blocks/data/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct block_entry {
    const tsi_node *node;
    const char *name;
    uint32_t first, last; /* state ids; before 1.13 both are the numeric id */
} block_entry;

static int compare_entries(const void *first, const void *second)
{
    const block_entry *a = first;
    const block_entry *b = second;
    return (a->first > b->first) - (a->first < b->first);
}

static ts_status read_entry(const tsi_node *node, bool is_legacy, block_entry *entry,
                            ts_error *error)
{
    *entry = (block_entry){.node = node, .name = tsi_data_string(node, "name")};
    if (!entry->name || entry->name[0] == '\0')
        return tsi_fail(error, TS_ERR_FORMAT, "it has no \"name\"");
    const char *first_key = is_legacy ? "id" : "minStateId";
    const char *last_key = is_legacy ? "id" : "maxStateId";
    uint32_t limit = is_legacy ? TSI_LEGACY_ID_LIMIT : TSI_STATE_LIMIT - 1;
    bool has_first = tsi_data_index(tsi_node_member(node, first_key), limit, &entry->first);
    if (!has_first || !tsi_data_index(tsi_node_member(node, last_key), limit, &entry->last) ||
        entry->last < entry->first)
        return tsi_fail(error, TS_ERR_FORMAT, "%.100s has no \"%s\" from %u to %u", entry->name,
                        has_first ? last_key : first_key, entry->first, limit);
    return TS_OK;
}

static ts_status read_values(tsi_data_reader *reader, const tsi_node *list, tsi_property *property,
                             ts_error *error)
{
    const char **values =
        (const char **)tsi_arena_alloc(&reader->scratch, list->count, sizeof *values);
    char(*digits)[TSI_DATA_VALUE_SIZE] =
        tsi_arena_alloc(&reader->scratch, list->count, sizeof *digits);
    if (!values || !digits)
        return tsi_fail_memory(error);
    property->values = values;
    property->value_count = list->count;
    TSI_FOR_CHILDREN (value, list) {
        *values = tsi_data_value_text(value, *digits++);
        if (!*values++)
            return tsi_fail(error, TS_ERR_FORMAT, "a value of %.100s is %s", property->name,
                            tsi_node_type_name(value->type));
    }
    return TS_OK;
}

static ts_status read_property(tsi_data_reader *reader, const tsi_node *node,
                               tsi_property *property, ts_error *error)
{
    static const char *const truths[] = {"true", "false"};
    *property = (tsi_property){tsi_data_string(node, "name"), truths, 2, TSI_VALUE_STRING};
    if (!property->name)
        return tsi_fail(error, TS_ERR_FORMAT, "a property has no \"name\"");
    const char *type = tsi_data_string(node, "type");
    const tsi_node *values = tsi_node_member(node, "values");
    if (type && strcmp(type, "bool") == 0)
        return TS_OK;
    if (tsi_data_is(values, TSI_NODE_ARRAY))
        return read_values(reader, values, property, error);
    if (!tsi_data_index(tsi_node_member(node, "num_values"), TSI_BLOCK_STATE_LIMIT,
                        &property->value_count))
        return tsi_fail(error, TS_ERR_FORMAT, "%.100s has neither \"values\" nor \"num_values\"",
                        property->name);
    property->values = tsi_data_numerals(reader, property->value_count);
    return property->values ? TS_OK : tsi_fail_memory(error);
}

/* State ids count through the properties in the file's order. The game's is by name, as is ours,
 * but for any other order each state's values are spelt out. */
static ts_status keep_order(ts_registry *registry, const tsi_property *listed, uint32_t state_count,
                            tsi_block_spec *spec, ts_error *error)
{
    uint32_t count = spec->property_count;
    bool is_sorted = true;
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && strcmp(spec->properties[i - 1].name, spec->properties[i].name) == 0)
            return tsi_fail(error, TS_ERR_FORMAT, "%.100s is listed twice",
                            spec->properties[i].name);
        is_sorted &= strcmp(listed[i].name, spec->properties[i].name) == 0;
    }
    if (is_sorted)
        return TS_OK;
    uint16_t *rows = tsi_arena_alloc(&registry->arena, state_count, count * sizeof *rows);
    if (!rows)
        return tsi_fail_memory(error);
    uint32_t stride = 1;
    for (uint32_t i = count; i-- > 0; stride *= listed[i].value_count) {
        uint32_t column = 0;
        while (strcmp(spec->properties[column].name, listed[i].name) != 0)
            column++;
        for (uint32_t state = 0; state < state_count; state++)
            rows[state * count + column] = (uint16_t)(state / stride % listed[i].value_count);
    }
    spec->value_rows = rows;
    spec->row_count = state_count;
    return TS_OK;
}

static ts_status read_properties(tsi_data_reader *reader, const block_entry *entry,
                                 tsi_block_spec *spec, ts_error *error)
{
    ts_registry *registry = reader->loader.registry;
    uint32_t state_count = entry->last - entry->first + 1;
    const tsi_node *list = tsi_node_member(entry->node, "states");
    if (!tsi_data_is(list, TSI_NODE_ARRAY) || list->count == 0)
        return state_count > 1 ? tsi_data_number_states(reader, state_count, spec, error) : TS_OK;
    if (list->count > TSI_PROPERTY_LIMIT || state_count > TSI_BLOCK_STATE_LIMIT)
        return tsi_fail(error, TS_ERR_LIMIT, "more than %d properties or %d states",
                        TSI_PROPERTY_LIMIT, TSI_BLOCK_STATE_LIMIT);

    tsi_property listed[TSI_PROPERTY_LIMIT];
    uint32_t count = 0;
    double combinations = 1;
    TSI_FOR_CHILDREN (node, list) {
        TSI_TRY(read_property(reader, node, &listed[count], error));
        combinations *= listed[count++].value_count;
    }
    if (combinations != state_count)
        return tsi_fail(error, TS_ERR_FORMAT, "its properties make %.9g states, but it has %u ids",
                        combinations, state_count);
    spec->property_count = count;
    spec->properties = tsi_registry_copy_properties(registry, listed, count);
    if (!spec->properties)
        return tsi_fail_memory(error);
    return keep_order(registry, listed, state_count, spec, error);
}

/* A file that leaves blocks out still gives the others their own ids. */
static ts_status skip_to_state(tsi_data_reader *reader, uint32_t state, ts_error *error)
{
    ts_registry *registry = reader->loader.registry;
    while (registry->state_count < state) {
        char name[TSI_NAME_LIMIT];
        (void)snprintf(name, sizeof name, TSI_UNKNOWN_ID_FORMAT, registry->state_count);
        uint32_t gap = state - registry->state_count;
        tsi_block_spec spec = {.name = name};
        ts_block block;
        TSI_TRY(tsi_data_number_states(
            reader, gap < TSI_BLOCK_STATE_LIMIT ? gap : TSI_BLOCK_STATE_LIMIT, &spec, error));
        TSI_TRY(tsi_registry_add_block(registry, &spec, &block, error));
        tsi_registry_mark_unknown(registry, block);
    }
    return TS_OK;
}

static ts_status describe_block(tsi_data_reader *reader, const block_entry *entry,
                                tsi_block_spec *spec, ts_error *error)
{
    const tsi_node *given = tsi_node_member(entry->node, "defaultState");
    uint32_t default_state = entry->first;
    if (given &&
        (!tsi_data_index(given, entry->last, &default_state) || default_state < entry->first))
        return tsi_fail(error, TS_ERR_FORMAT, "\"defaultState\" is not from %u to %u", entry->first,
                        entry->last);
    spec->default_row = default_state - entry->first;
    TSI_TRY(skip_to_state(reader, entry->first, error));
    return read_properties(reader, entry, spec, error);
}

static ts_status add_entries(tsi_data_reader *reader, const char *file, const block_entry *entries,
                             size_t count, ts_error *error)
{
    bool is_legacy = tsi_game_is_legacy(&reader->loader.registry->game);
    for (const block_entry *entry = entries; entry < entries + count; entry++) {
        if (entry > entries && entry->first <= entry[-1].last)
            return tsi_fail(error, TS_ERR_FORMAT, "%s: blocks %.100s and %.100s both have id %u",
                            file, entry[-1].name, entry->name, entry->first);
        tsi_block_spec spec = {.name = entry->name};
        ts_status status = is_legacy ? TS_OK : describe_block(reader, entry, &spec, error);
        if (status != TS_OK) {
            tsi_error_locate(error, "%s: block %.100s", file, entry->name);
            return status;
        }
        TSI_TRY(tsi_data_add_block(reader, &spec, is_legacy ? (int32_t)entry->first : -1, error));
    }
    return TS_OK;
}

ts_status tsi_data_read_blocks(tsi_data_reader *reader, const tsi_data_file *blocks,
                               ts_error *error)
{
    const tsi_node *list = blocks->tree.root;
    if (!tsi_data_is(list, TSI_NODE_ARRAY))
        return tsi_fail(error, TS_ERR_FORMAT, "%s: not an array of blocks", blocks->name);
    block_entry *entries = tsi_arena_alloc(&reader->scratch, list->count, sizeof *entries);
    if (!entries)
        return tsi_fail_memory(error);
    bool is_legacy = tsi_game_is_legacy(&reader->loader.registry->game);
    size_t count = 0;
    TSI_FOR_CHILDREN (node, list) {
        ts_status status = read_entry(node, is_legacy, &entries[count], error);
        if (status != TS_OK) {
            tsi_error_locate(error, "%s: entry %zu", blocks->name, count);
            return status;
        }
        count++;
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    return add_entries(reader, blocks->name, entries, count, error);
}
