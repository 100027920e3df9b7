/* Looking definitions up. */
#include "blocks/definitions/definitions.h"

#include "base/slice.h"

void ts_definitions_destroy(ts_definitions *definitions)
{
    if (!definitions)
        return;
    TSI_ARRAY_FREE(definitions->context, &definitions->items);
    tsi_map_free(&definitions->names);
    tsi_map_free(&definitions->ids);
    tsi_warnings_free(&definitions->warnings);
    tsi_arena_free(&definitions->arena);
    tsi_free(definitions->context, definitions);
}

const ts_warnings *ts_definitions_warnings(const ts_definitions *definitions)
{
    return &definitions->warnings;
}

size_t ts_definitions_count(const ts_definitions *definitions)
{
    return definitions->items.count;
}

const ts_definition *ts_definitions_item(const ts_definitions *definitions, size_t index)
{
    return index < definitions->items.count ? &definitions->items.items[index]->shown : NULL;
}

const ts_definition *ts_definitions_find(const ts_definitions *definitions, const char *name)
{
    uint32_t index;
    return name && tsi_map_find(&definitions->names, name, strlen(name), &index)
               ? ts_definitions_item(definitions, index)
               : NULL;
}

const ts_definition *ts_definitions_find_id(const ts_definitions *definitions, int32_t id)
{
    uint32_t index;
    return tsi_map_find(&definitions->ids, &id, sizeof id, &index)
               ? ts_definitions_item(definitions, index)
               : NULL;
}

static bool mentions(const ts_definition *definition, tsi_slice word)
{
    const char *fields[] = {definition->name, definition->shape, definition->model,
                            definition->material, definition->categories};
    for (size_t i = 0; i < TSI_COUNT_OF(fields); i++)
        if (tsi_slice_contains(tsi_slice_of(fields[i]), word))
            return true;
    return false;
}

static bool matches(const ts_definition *definition, tsi_slice words, tsi_slice category)
{
    if (category.length > 0 && !tsi_list_has(tsi_slice_of(definition->categories), ',', category))
        return false;
    for (tsi_slice word; tsi_list_next(&words, ' ', &word);)
        if (!mentions(definition, word))
            return false;
    return true;
}

size_t ts_definitions_search(const ts_definitions *definitions, const char *words,
                             const char *category, uint32_t *indices, size_t capacity)
{
    size_t count = 0;
    for (size_t i = 0; i < definitions->items.count; i++) {
        if (!matches(&definitions->items.items[i]->shown, tsi_slice_of(words),
                     tsi_slice_trim(tsi_slice_of(category))))
            continue;
        if (count < capacity)
            indices[count] = (uint32_t)i;
        count++;
    }
    return count;
}

const char *ts_definition_property(const ts_definition *definition, const char *name)
{
    const tsi_definition *whole = tsi_definition_of(definition);
    for (uint32_t i = 0; i < whole->pair_count; i++)
        if (strcmp(whole->pairs[i].key->name, name) == 0)
            return whole->pairs[i].value;
    return NULL;
}

size_t ts_definition_property_count(const ts_definition *definition)
{
    return tsi_definition_of(definition)->pair_count;
}

const char *ts_definition_property_name(const ts_definition *definition, size_t index)
{
    const tsi_definition *whole = tsi_definition_of(definition);
    return index < whole->pair_count ? whole->pairs[index].key->name : NULL;
}

const char *ts_definition_property_value(const ts_definition *definition, size_t index)
{
    const tsi_definition *whole = tsi_definition_of(definition);
    return index < whole->pair_count ? whole->pairs[index].value : NULL;
}
