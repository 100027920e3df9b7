/* blockStates.json: the name and values of every Bedrock state, in the order of their ids. That
 * order follows no rule, so each state's values are kept. */
#include "blocks/data/reader.h"

#include <string.h>

/* The consecutive entries of one block. */
typedef struct state_run {
    const char *name;
    const tsi_node *first;
    uint32_t count;
} state_run;

static uint32_t type_of(const tsi_node *setting)
{
    const char *type = tsi_data_string(setting, "type");
    if (type && strcmp(type, "byte") == 0)
        return TSI_VALUE_BYTE;
    return type && strcmp(type, "int") == 0 ? TSI_VALUE_INT : TSI_VALUE_STRING;
}

/* Collects a property's values in order of appearance, and each state's index among them. */
static ts_status read_column(ts_registry *registry, state_run run, tsi_property *property,
                             tsi_map *seen, uint16_t *column, uint32_t stride, ts_error *error)
{
    const tsi_node *state = run.first;
    const char **values = (const char **)tsi_arena_alloc(&seen->keys, run.count, sizeof *values);
    if (!values)
        return tsi_fail_memory(error);
    for (uint32_t i = 0; i < run.count; i++, state = state->next) {
        const tsi_node *setting = tsi_node_member(tsi_node_member(state, "states"), property->name);
        char digits[TSI_DATA_VALUE_SIZE];
        const char *text = tsi_data_value_text(tsi_node_member(setting, "value"), digits);
        if (!text)
            return tsi_fail(error, TS_ERR_FORMAT, "its state %u has no value for %.100s", i,
                            property->name);
        uint32_t index = property->value_count;
        if (!tsi_map_find(seen, text, strlen(text), &index)) {
            values[property->value_count++] = tsi_arena_text(&registry->arena, text, strlen(text));
            if (!values[index] || !tsi_map_put(seen, text, strlen(text), index))
                return tsi_fail_memory(error);
        }
        column[(size_t)i * stride] = (uint16_t)index;
    }
    property->values = (const char *const *)tsi_arena_copy(&registry->arena, (const void *)values,
                                                           property->value_count, sizeof *values);
    return property->values ? TS_OK : tsi_fail_memory(error);
}

static ts_status read_layout(ts_registry *registry, state_run run, tsi_block_spec *spec,
                             ts_error *error)
{
    const tsi_node *settings = tsi_node_member(run.first, "states");
    if (!tsi_data_is(settings, TSI_NODE_OBJECT))
        return tsi_fail(error, TS_ERR_FORMAT, "it has no object \"states\"");
    if (settings->count > TSI_PROPERTY_LIMIT || run.count > TSI_BLOCK_STATE_LIMIT)
        return tsi_fail(error, TS_ERR_LIMIT, "more than %d properties or %d states",
                        TSI_PROPERTY_LIMIT, TSI_BLOCK_STATE_LIMIT);
    tsi_property listed[TSI_PROPERTY_LIMIT];
    uint32_t count = 0;
    TSI_FOR_CHILDREN (setting, settings)
        listed[count++] = (tsi_property){.name = setting->key, .type = type_of(setting)};

    tsi_property *properties = tsi_registry_copy_properties(registry, listed, count);
    uint16_t *rows = tsi_arena_alloc(&registry->arena, run.count, count * sizeof *rows);
    if (!properties || !rows)
        return tsi_fail_memory(error);
    for (uint32_t i = 0; i < count; i++) {
        tsi_map seen = {.keys.context = registry->context};
        ts_status status =
            read_column(registry, run, &properties[i], &seen, rows + i, count, error);
        tsi_map_free(&seen);
        TSI_TRY(status);
    }
    spec->properties = properties;
    spec->property_count = count;
    spec->value_rows = rows;
    spec->row_count = run.count;
    return TS_OK;
}

static ts_status add_run(tsi_data_reader *reader, const char *file, const tsi_map *defaults,
                         state_run run, ts_error *error)
{
    ts_registry *registry = reader->loader.registry;
    tsi_block_spec spec = {.name = run.name};
    uint32_t default_state;
    if (tsi_map_find(defaults, run.name, strlen(run.name), &default_state) &&
        default_state - registry->state_count < run.count)
        spec.default_row = default_state - registry->state_count;
    ts_status status = read_layout(registry, run, &spec, error);
    if (status != TS_OK) {
        tsi_error_locate(error, "%s: block %.100s", file, run.name);
        return status;
    }
    return tsi_data_add_block(reader, &spec, -1, error);
}

static ts_status add_runs(tsi_data_reader *reader, const tsi_data_file *states,
                          const tsi_map *defaults, ts_error *error)
{
    state_run run = {0};
    uint32_t id = 0;
    TSI_FOR_CHILDREN (state, states->tree.root) {
        const char *name = tsi_data_string(state, "name");
        if (!name || name[0] == '\0')
            return tsi_fail(error, TS_ERR_FORMAT, "%s: entry %u has no \"name\"", states->name, id);
        if (run.name && strcmp(name, run.name) != 0) {
            TSI_TRY(add_run(reader, states->name, defaults, run, error));
            run.name = NULL;
        }
        if (!run.name)
            run = (state_run){name, state, 0};
        run.count++;
        id++;
    }
    return run.name ? add_run(reader, states->name, defaults, run, error) : TS_OK;
}

static ts_status index_defaults(const tsi_node *blocks, tsi_map *defaults, ts_error *error)
{
    TSI_FOR_CHILDREN (block, blocks) {
        const char *name = tsi_data_string(block, "name");
        uint32_t state;
        if (name && tsi_data_index(tsi_node_member(block, "defaultState"), INT32_MAX, &state) &&
            !tsi_map_put(defaults, name, strlen(name), state))
            return tsi_fail_memory(error);
    }
    return TS_OK;
}

ts_status tsi_data_read_bedrock(tsi_data_reader *reader, const tsi_data_file *blocks,
                                const tsi_data_file *states, ts_error *error)
{
    if (!tsi_data_is(blocks->tree.root, TSI_NODE_ARRAY))
        return tsi_fail(error, TS_ERR_FORMAT, "%s: not an array of blocks", blocks->name);
    if (!tsi_data_is(states->tree.root, TSI_NODE_ARRAY))
        return tsi_fail(error, TS_ERR_FORMAT, "%s: not an array of states", states->name);
    tsi_map defaults = {.keys.context = reader->scratch.context};
    ts_status status = index_defaults(blocks->tree.root, &defaults, error);
    if (status == TS_OK)
        status = add_runs(reader, states, &defaults, error);
    tsi_map_free(&defaults);
    return status;
}
