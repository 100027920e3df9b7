/* Making a registry and adding to it. */
#include "blocks/registry.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const uint16_t tsi_choice_by_rotation[TS_ROTATION_COUNT] = {
    0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
    16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

static ts_status fill_new_registry(ts_registry *registry, const char *name, ts_error *error)
{
    registry->game.name = tsi_arena_text(&registry->arena, name, strlen(name));
    if (!registry->game.name)
        return tsi_fail_memory(error);
    TSI_TRY(ts_shape_pool_create(registry->context, &registry->shapes, error));
    TSI_TRY(ts_shape_from_boxes(registry->shapes, NULL, 0, &registry->empty_layer.shape, error));
    TSI_TRY(ts_shape_from_boxes(registry->shapes, &TSI_UNIT_BOX, 1, &registry->cube_layer.shape,
                                error));
    registry->unknown_layer = registry->cube_layer;
    registry->unknown_layer.accuracy = TS_ACCURACY_UNKNOWN;
    return TS_OK;
}

ts_status tsi_registry_create(const ts_context *context, ts_game game, ts_registry **registry,
                              ts_error *error)
{
    ts_registry *created = tsi_alloc(context, 1, sizeof *created);
    if (!created)
        return tsi_fail_memory(error);
    *created = (ts_registry){.context = context,
                             .arena.context = context,
                             .game = game,
                             .table_release = game.release,
                             .names.keys.context = context,
                             .unknown_states.keys.context = context,
                             .warnings.text.context = context};
    ts_status status = fill_new_registry(created, game.name, error);
    if (status == TS_OK)
        *registry = created;
    else
        ts_registry_destroy(created);
    return status;
}

void ts_registry_destroy(ts_registry *registry)
{
    if (!registry)
        return;
    ts_shape_pool_destroy(registry->shapes);
    TSI_ARRAY_FREE(registry->context, &registry->blocks);
    tsi_map_free(&registry->names);
    tsi_map_free(&registry->unknown_states);
    tsi_warnings_free(&registry->warnings);
    tsi_arena_free(&registry->arena);
    tsi_free(registry->context, registry);
}

size_t tsi_registry_full_name(const ts_registry *registry, const char *name, size_t length,
                              char full[TSI_NAME_LIMIT])
{
    bool gains = registry->game.edition != TS_EDITION_7DTD && !memchr(name, ':', length);
    size_t prefix = gains ? strlen(TSI_NAMESPACE) : 0;
    if (length == 0 || length >= TSI_NAME_LIMIT - prefix)
        return 0;
    memcpy(full, TSI_NAMESPACE, prefix);
    memcpy(full + prefix, name, length);
    full[prefix + length] = '\0';
    return prefix + length;
}

const char *tsi_block_short_name(const tsi_block *block)
{
    size_t prefix = strlen(TSI_NAMESPACE);
    return block->name + (strncmp(block->name, TSI_NAMESPACE, prefix) == 0 ? prefix : 0);
}

static ts_status count_states(const ts_registry *registry, const tsi_block_spec *spec,
                              uint32_t rotation_count, uint32_t *state_count, ts_error *error)
{
    if (spec->property_count > TSI_PROPERTY_LIMIT)
        return tsi_fail(error, TS_ERR_LIMIT, "%s has more than %d properties", spec->name,
                        TSI_PROPERTY_LIMIT);
    uint64_t rows = spec->value_rows ? spec->row_count : 1;
    for (uint32_t i = 0; i < spec->property_count && !spec->value_rows; i++)
        if (rows <= TSI_BLOCK_STATE_LIMIT)
            rows *= spec->properties[i].value_count;
    if (rows > TSI_BLOCK_STATE_LIMIT / rotation_count)
        return tsi_fail(error, TS_ERR_LIMIT, "%s has more than %d states", spec->name,
                        TSI_BLOCK_STATE_LIMIT);
    if (spec->default_row >= rows)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the default state of %s is not among its states",
                        spec->name);
    *state_count = (uint32_t)rows * rotation_count;
    if (*state_count > TSI_STATE_LIMIT - registry->state_count)
        return tsi_fail(error, TS_ERR_LIMIT, "with %s the registry would have more than %d states",
                        spec->name, TSI_STATE_LIMIT);
    return TS_OK;
}

static void set_both_layers(tsi_block *block, const tsi_layer_info *info)
{
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++)
        block->layers[layer] = (tsi_layer_table){info, NULL};
}

static bool names_air(const tsi_block *block, size_t name_length)
{
    if (block->name[name_length - 1] != 'r')
        return false;
    const char *name = tsi_block_short_name(block);
    return strcmp(name, "air") == 0 || strcmp(name, "cave_air") == 0 ||
           strcmp(name, "void_air") == 0;
}

ts_status tsi_registry_add_block(ts_registry *registry, const tsi_block_spec *spec, ts_block *block,
                                 ts_error *error)
{
    char name[TSI_NAME_LIMIT];
    if (spec->name[0] == '\0')
        return tsi_fail(error, TS_ERR_ARGUMENT, "a block's name is empty");
    size_t length = tsi_registry_full_name(registry, spec->name, strlen(spec->name), name);
    if (length == 0)
        return tsi_fail(error, TS_ERR_LIMIT, "the name \"%.40s...\" is longer than %d bytes",
                        spec->name, TSI_NAME_LIMIT - 1);
    tsi_block entry = {.properties = spec->properties,
                       .value_rows = spec->value_rows,
                       .property_count = spec->property_count,
                       .first_state = registry->state_count,
                       .rotation_count = spec->turns ? TS_ROTATION_COUNT : 1,
                       .allowed_rotations = spec->turns ? UINT32_MAX : 1,
                       .legacy_id = -1};
    TSI_TRY(count_states(registry, spec, entry.rotation_count, &entry.state_count, error));
    entry.default_state = entry.first_state + spec->default_row * entry.rotation_count;

    if (!TSI_RESERVE(registry->context, &registry->blocks, 1))
        return tsi_fail_memory(error);
    ts_block added = (ts_block)registry->blocks.count;
    ts_block holder;
    if (spec->yields_name && tsi_map_find(&registry->names, name, length, &holder))
        entry.name = tsi_registry_block(registry, holder)->name;
    else
        entry.name = tsi_map_put(&registry->names, name, length, added);
    if (!entry.name)
        return tsi_fail_memory(error);

    entry.is_air = names_air(&entry, length);
    if (entry.is_air && strcmp(tsi_block_short_name(&entry), "air") == 0)
        registry->air = entry.default_state;
    set_both_layers(&entry, entry.is_air ? &registry->empty_layer : &registry->cube_layer);

    registry->blocks.items[registry->blocks.count++] = entry;
    registry->state_count += entry.state_count;
    *block = added;
    return TS_OK;
}

ts_status tsi_registry_add_legacy_block(ts_registry *registry, const char *name, uint32_t id,
                                        ts_block *block, ts_error *error)
{
    static const char *const values[TSI_METADATA_COUNT] = {
        "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15"};
    static const tsi_property metadata = {"meta", values, TSI_METADATA_COUNT, TSI_VALUE_STRING};
    if (id > TSI_LEGACY_ID_LIMIT)
        return tsi_fail(error, TS_ERR_LIMIT, "block id %u is above %d", id, TSI_LEGACY_ID_LIMIT);
    char unknown_name[TSI_NAME_LIMIT];
    if (!name)
        (void)snprintf(unknown_name, sizeof unknown_name, TSI_UNKNOWN_ID_FORMAT, id);
    const tsi_block_spec spec = {
        .name = name ? name : unknown_name, .properties = &metadata, .property_count = 1};
    TSI_TRY(tsi_registry_add_block(registry, &spec, block, error));
    tsi_registry_block(registry, *block)->legacy_id = (int32_t)id;
    if (!name)
        tsi_registry_mark_unknown(registry, *block);
    return TS_OK;
}

void tsi_registry_mark_unknown(ts_registry *registry, ts_block block)
{
    tsi_block *entry = tsi_registry_block(registry, block);
    entry->is_unknown = true;
    entry->is_air = false;
    set_both_layers(entry, &registry->unknown_layer);
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(((const tsi_property *)first)->name, ((const tsi_property *)second)->name);
}

static bool copy_strings(tsi_arena *arena, tsi_property *property)
{
    const char **values =
        (const char **)tsi_arena_alloc(arena, property->value_count, sizeof *values);
    if (!values)
        return false;
    for (uint32_t i = 0; i < property->value_count; i++) {
        values[i] = tsi_arena_text(arena, property->values[i], strlen(property->values[i]));
        if (!values[i])
            return false;
    }
    property->values = values;
    property->name = tsi_arena_text(arena, property->name, strlen(property->name));
    return property->name != NULL;
}

tsi_property *tsi_registry_copy_properties(ts_registry *registry, const tsi_property *properties,
                                           uint32_t count)
{
    tsi_property *copy = tsi_arena_copy(&registry->arena, properties, count, sizeof *copy);
    if (!copy)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        if (!copy_strings(&registry->arena, &copy[i]))
            return NULL;
    qsort(copy, count, sizeof *copy, compare_names);
    return copy;
}

static bool same_info(const tsi_layer_info *first, const tsi_layer_info *second)
{
    return first->shape == second->shape && first->shift_limit == second->shift_limit &&
           first->cases == second->cases && first->case_count == second->case_count &&
           first->accuracy == second->accuracy;
}

/* Numbers the distinct infos in order of appearance, and returns how many there are. One that
 * last came long ago counts again, which keeps this linear. */
static size_t number_infos(const tsi_layer_info *infos, size_t count, uint16_t *choices)
{
    enum { SLOT_COUNT = 256 };
    uint16_t last_seen[SLOT_COUNT] = {0};
    size_t distinct = 1;
    for (size_t i = 1; i < count; i++) {
        uint16_t *seen = &last_seen[(uintptr_t)infos[i].shape / sizeof(ts_shape) % SLOT_COUNT];
        choices[i] = same_info(&infos[*seen], &infos[i]) ? choices[*seen] : (uint16_t)distinct++;
        *seen = (uint16_t)i;
    }
    return distinct;
}

ts_status tsi_registry_set_layer(ts_registry *registry, ts_block block, ts_layer layer,
                                 const tsi_layer_info *infos, size_t count, ts_error *error)
{
    tsi_block *entry = tsi_registry_block(registry, block);
    if (count != 1 && count != entry->state_count)
        return tsi_fail(error, TS_ERR_ARGUMENT, "%zu shapes for the %u states of %s", count,
                        entry->state_count, entry->name);
    uint16_t *choices = tsi_arena_alloc(&registry->arena, count, sizeof *choices);
    if (!choices)
        return tsi_fail_memory(error);
    size_t distinct = number_infos(infos, count, choices);
    tsi_layer_info *options = tsi_arena_alloc(&registry->arena, distinct, sizeof *options);
    if (!options)
        return tsi_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        options[choices[i]] = infos[i];
    entry->layers[layer] = (tsi_layer_table){options, distinct > 1 ? choices : NULL};
    return TS_OK;
}

ts_status tsi_registry_add_tag(ts_registry *registry, ts_block block, const char *tag,
                               ts_error *error)
{
    if (ts_block_has_tag(registry, block, tag))
        return TS_OK;
    tsi_block *entry = tsi_registry_block(registry, block);
    const char **tags =
        (const char **)tsi_arena_alloc(&registry->arena, entry->tag_count + 1, sizeof *tags);
    const char *copy = tsi_arena_text(&registry->arena, tag, strlen(tag));
    if (!tags || !copy)
        return tsi_fail_memory(error);
    for (uint32_t i = 0; i < entry->tag_count; i++)
        tags[i] = entry->tags[i];
    tags[entry->tag_count++] = copy;
    entry->tags = tags;
    return TS_OK;
}
