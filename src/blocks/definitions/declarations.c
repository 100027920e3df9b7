#include "blocks/definitions/declarations.h"

#include <string.h>

ts_status tsi_declarations_begin(const ts_context *context, tsi_declarations *declarations,
                                 ts_error *error)
{
    *declarations = (tsi_declarations){.key_names.keys.context = context};
    declarations->result = tsi_alloc(context, 1, sizeof(ts_definitions));
    if (!declarations->result)
        return tsi_fail_memory(error);
    *declarations->result = (ts_definitions){
        .context = context,
        .arena.context = context,
        .names.keys.context = context,
        .ids.keys.context = context,
        .warnings.text.context = context,
    };
    return TS_OK;
}

void tsi_declarations_end(tsi_declarations *declarations)
{
    const ts_context *context = declarations->key_names.keys.context;
    for (int kind = 0; kind < TSI_DECLARED_KIND_COUNT; kind++)
        TSI_ARRAY_FREE(context, &declarations->lists[kind]);
    TSI_ARRAY_FREE(context, &declarations->pairs);
    TSI_ARRAY_FREE(context, &declarations->keys);
    tsi_map_free(&declarations->key_names);
    ts_definitions_destroy(declarations->result);
}

/* Replaces a string, unless it is NULL, with a copy that the definitions own. */
static bool keep(tsi_declarations *declarations, const char **text)
{
    if (!*text)
        return true;
    *text = tsi_arena_text(&declarations->result->arena, *text, strlen(*text));
    return *text != NULL;
}

ts_status tsi_declare(tsi_declarations *declarations, tsi_declared_kind kind,
                      tsi_declaration declaration, ts_error *error)
{
    declaration.first_pair = declarations->pairs.count;
    if (!keep(declarations, &declaration.name) || !keep(declarations, &declaration.tag) ||
        !TSI_PUSH(declarations->result->context, &declarations->lists[kind], declaration))
        return tsi_fail_memory(error);
    declarations->last_kind = kind;
    return TS_OK;
}

/* NULL if memory ran out. */
static tsi_key *intern_key(tsi_declarations *declarations, const char *name)
{
    size_t length = strlen(name);
    uint32_t index;
    if (tsi_map_find(&declarations->key_names, name, length, &index))
        return declarations->keys.items[index];
    tsi_key *key = tsi_arena_alloc(&declarations->result->arena, 1, sizeof *key);
    if (!key || !keep(declarations, &name) ||
        !tsi_map_put(&declarations->key_names, name, length, (uint32_t)declarations->keys.count) ||
        !TSI_PUSH(declarations->result->context, &declarations->keys, key))
        return NULL;
    *key = (tsi_key){.name = name, .role = tsi_role_of(name)};
    return key;
}

ts_status tsi_declare_property(tsi_declarations *declarations, const char *name, const char *value,
                               const char *parameter, ts_error *error)
{
    tsi_key *key = intern_key(declarations, name);
    if (!key || !keep(declarations, &value) ||
        !TSI_PUSH(declarations->result->context, &declarations->pairs, (tsi_pair){key, value}))
        return tsi_fail_memory(error);
    tsi_declared_kind kind = declarations->last_kind;
    tsi_declaration *owner = &declarations->lists[kind].items[declarations->lists[kind].count - 1];
    owner->pair_count++;
    if (key->role != TSI_ROLE_EXTENDS)
        return TS_OK;
    owner->parent = value[0] ? value : NULL;
    owner->left_out = parameter;
    return keep(declarations, &owner->left_out) ? TS_OK : tsi_fail_memory(error);
}
