/* From declarations to definitions: shape variants and Extends. */
#include "base/slice.h"
#include "blocks/definitions/declarations.h"

#include <stdio.h>

#define NO_PARENT UINT32_MAX
/* Of all definitions together, after inheritance. The game's come to about half a million. */
#define PAIR_LIMIT ((size_t)1 << 24)

/* A definition on its way. */
typedef struct draft {
    tsi_definition *definition;
    const tsi_declaration *block, *shape; /* `shape` only for a variant or a helper */
    const tsi_declaration *heir;          /* whichever of them names the parent, or NULL */
    uint32_t parent;
    bool is_waiting; /* for its ancestors */
    bool is_done;
    bool is_replaced; /* by a later block of the same name */
} draft;

typedef struct resolver {
    const ts_context *context;
    const tsi_declarations *declared;
    ts_definitions *result;
    TSI_ARRAY(draft) drafts;
    TSI_ARRAY(uint32_t) waiting;
    TSI_ARRAY(tsi_pair) pairs; /* of the draft in hand */
    size_t total_pairs;
    tsi_map soft_materials;
    ts_error *error;
} resolver;

typedef struct place {
    char text[320];
} place;

static place place_of(const tsi_declaration *declaration)
{
    place where;
    if (declaration->line)
        snprintf(where.text, sizeof where.text, "%s: line %u", declaration->file,
                 (unsigned)declaration->line);
    else
        snprintf(where.text, sizeof where.text, "%s, as modlets changed it", declaration->file);
    return where;
}

static bool find_draft(const resolver *work, const char *name, uint32_t *index)
{
    return tsi_map_find(&work->result->names, name, strlen(name), index);
}

/* "block:suffix", or NULL if memory ran out. */
static const char *variant_name(tsi_arena *arena, const char *block, const char *suffix)
{
    size_t start = strlen(block) + 1, rest = strlen(suffix) + 1;
    char *name = tsi_arena_alloc(arena, start + rest, 1);
    if (name) {
        memcpy(name, block, start - 1);
        name[start - 1] = ':';
        memcpy(name + start, suffix, rest);
    }
    return name;
}

static ts_status add_draft(resolver *work, const char *name, const tsi_declaration *block,
                           const tsi_declaration *shape, bool is_variant)
{
    if (work->drafts.count == TS_DEFINITION_LIMIT)
        return tsi_fail(work->error, TS_ERR_LIMIT, "%s: more than %d definitions",
                        place_of(block).text, TS_DEFINITION_LIMIT);
    draft made = {.block = block, .shape = shape, .parent = NO_PARENT};
    made.definition = tsi_arena_alloc(&work->result->arena, 1, sizeof(tsi_definition));
    if (!name || !made.definition)
        return tsi_fail_memory(work->error);
    made.definition->shown = (ts_definition){
        .name = name,
        .variant_shape = is_variant ? shape->name : "",
        .id = block->tag ? -1 : block->id,
        .is_variant = is_variant,
    };
    made.heir = block->parent ? block : shape && shape->parent ? shape : NULL;
    /* Looking now lets a block extend an earlier one of its own name. */
    uint32_t found;
    if (made.heir && find_draft(work, made.heir->parent, &found))
        made.parent = found;
    if (find_draft(work, name, &found) && found < work->drafts.count) {
        work->drafts.items[found].is_replaced = true;
        tsi_warn(&work->result->warnings, "%s: \"%s\" is defined again; the later one is used",
                 place_of(block).text, name);
    }
    if (!tsi_map_put(&work->result->names, name, strlen(name), (uint32_t)work->drafts.count) ||
        !TSI_PUSH(work->context, &work->drafts, made))
        return tsi_fail_memory(work->error);
    return TS_OK;
}

static ts_status add_variants(resolver *work, const tsi_declaration *block)
{
    tsi_arena *arena = &work->result->arena;
    tsi_slice wanted = tsi_slice_trim(tsi_slice_of(block->tag));
    const tsi_declaration *first = NULL;
    for (size_t i = 0; i < work->declared->lists[TSI_DECLARED_SHAPE].count; i++) {
        const tsi_declaration *shape = &work->declared->lists[TSI_DECLARED_SHAPE].items[i];
        if (!tsi_slice_is(wanted, "All") && !(shape->tag && tsi_slice_is(wanted, shape->tag)))
            continue;
        first = first ? first : shape;
        TSI_TRY(add_draft(work, variant_name(arena, block->name, shape->name), block, shape, true));
    }
    if (!first)
        tsi_warn(&work->result->warnings, "%s: no shape fits shapes=\"%s\" of \"%s\"",
                 place_of(block).text, block->tag, block->name);
    return add_draft(work, variant_name(arena, block->name, "VariantHelper"), block, first, false);
}

/* The game wants parents first, but nothing is lost by accepting one that comes later. */
static void find_late_parents(resolver *work)
{
    const tsi_declaration *reported = NULL;
    for (size_t i = 0; i < work->drafts.count; i++) {
        draft *child = &work->drafts.items[i];
        uint32_t found;
        if (!child->heir || child->parent != NO_PARENT)
            continue;
        if (find_draft(work, child->heir->parent, &found))
            child->parent = found;
        if (child->heir != reported)
            tsi_warn(&work->result->warnings, "%s: \"%s\" extends \"%s\", which %s",
                     place_of(child->heir).text, child->heir->name, child->heir->parent,
                     child->parent == NO_PARENT ? "is not defined"
                                                : "the game needs defined first");
        reported = child->heir;
    }
}

/* Naming a group leaves out all of its members. */
static bool is_left_out(const tsi_key *key, const char *left_out)
{
    if (key->role == TSI_ROLE_CREATIVE_MODE)
        return true;
    tsi_slice list = tsi_slice_of(left_out);
    for (tsi_slice item; tsi_list_next(&list, ',', &item);)
        if (item.length > 0 && strncmp(key->name, item.text, item.length) == 0 &&
            (key->name[item.length] == '\0' || key->name[item.length] == '.'))
            return true;
    return false;
}

/* Room has been reserved. */
static void put_pair(resolver *work, tsi_pair pair)
{
    uint32_t *slot = &pair.key->slot;
    if (*slot >= work->pairs.count || work->pairs.items[*slot].key != pair.key)
        *slot = (uint32_t)work->pairs.count++;
    work->pairs.items[*slot] = pair;
}

static void put_declared(resolver *work, const tsi_declaration *declaration)
{
    for (size_t i = 0; declaration && i < declaration->pair_count; i++)
        put_pair(work, work->declared->pairs.items[declaration->first_pair + i]);
}

/* The parent is done. */
static ts_status finish_draft(resolver *work, draft *child)
{
    tsi_definition *definition = child->definition;
    work->pairs.count = 0;
    if (child->parent != NO_PARENT) {
        const tsi_definition *parent = work->drafts.items[child->parent].definition;
        for (uint32_t i = 0; i < parent->pair_count; i++)
            if (!is_left_out(parent->pairs[i].key, child->heir->left_out))
                put_pair(work, parent->pairs[i]);
    }
    put_declared(work, child->block);
    put_declared(work, child->shape);

    work->total_pairs += work->pairs.count;
    if (work->total_pairs > PAIR_LIMIT)
        return tsi_fail(work->error, TS_ERR_LIMIT, "%s: more than %zu properties after inheritance",
                        place_of(child->block).text, PAIR_LIMIT);
    definition->pair_count = (uint32_t)work->pairs.count;
    if (work->pairs.count > 0) {
        definition->pairs = tsi_arena_copy(&work->result->arena, work->pairs.items,
                                           work->pairs.count, sizeof(tsi_pair));
        if (!definition->pairs)
            return tsi_fail_memory(work->error);
    }
    const char *faulty;
    TSI_TRY(tsi_definition_derive(work->result, definition, &work->soft_materials, &faulty,
                                  work->error));
    if (faulty)
        tsi_warn(&work->result->warnings, "%s: \"%s\" has the bad %s \"%s\", which is ignored",
                 place_of(child->block).text, definition->shown.name, faulty,
                 ts_definition_property(&definition->shown, faulty));
    child->is_done = true;
    return TS_OK;
}

/* Finishes a draft after its ancestors. Chains can be too long for recursion. */
static ts_status finish_line(resolver *work, uint32_t index)
{
    draft *drafts = work->drafts.items;
    for (; index != NO_PARENT && !drafts[index].is_done; index = drafts[index].parent) {
        draft *next = &drafts[index];
        if (next->is_waiting)
            return tsi_fail(work->error, TS_ERR_FORMAT,
                            "%s: circular Extends: \"%s\" extends \"%s\", which leads back to it",
                            place_of(next->heir).text, next->definition->shown.name,
                            next->heir->parent);
        next->is_waiting = true;
        if (!TSI_PUSH(work->context, &work->waiting, index))
            return tsi_fail_memory(work->error);
    }
    while (work->waiting.count > 0)
        TSI_TRY(finish_draft(work, &drafts[work->waiting.items[--work->waiting.count]]));
    return TS_OK;
}

static ts_status find_soft_materials(resolver *work)
{
    for (size_t i = 0; i < work->declared->lists[TSI_DECLARED_MATERIAL].count; i++) {
        const tsi_declaration *material = &work->declared->lists[TSI_DECLARED_MATERIAL].items[i];
        bool is_soft = false;
        for (size_t j = 0; j < material->pair_count; j++) {
            tsi_pair pair = work->declared->pairs.items[material->first_pair + j];
            if (pair.key->role == TSI_ROLE_COLLIDABLE)
                is_soft = tsi_slice_is(tsi_slice_trim(tsi_slice_of(pair.value)), "false");
        }
        if (is_soft &&
            !tsi_map_put(&work->soft_materials, material->name, strlen(material->name), 0))
            return tsi_fail_memory(work->error);
    }
    return TS_OK;
}

static ts_status list_definitions(resolver *work)
{
    ts_definitions *result = work->result;
    for (size_t i = 0; i < work->drafts.count; i++) {
        if (work->drafts.items[i].is_replaced)
            continue;
        tsi_definition *definition = work->drafts.items[i].definition;
        const ts_definition *shown = &definition->shown;
        uint32_t index = (uint32_t)result->items.count;
        if ((index != i && !tsi_map_put(&result->names, shown->name, strlen(shown->name), index)) ||
            (shown->id >= 0 && !tsi_map_put(&result->ids, &shown->id, sizeof shown->id, index)) ||
            !TSI_PUSH(work->context, &result->items, definition))
            return tsi_fail_memory(work->error);
    }
    return TS_OK;
}

static ts_status resolve(resolver *work)
{
    TSI_TRY(find_soft_materials(work));
    for (size_t i = 0; i < work->declared->lists[TSI_DECLARED_BLOCK].count; i++) {
        const tsi_declaration *block = &work->declared->lists[TSI_DECLARED_BLOCK].items[i];
        TSI_TRY(block->tag ? add_variants(work, block)
                           : add_draft(work, block->name, block, NULL, false));
    }
    find_late_parents(work);
    if (!TSI_RESERVE(work->context, &work->pairs, work->declared->keys.count + 1))
        return tsi_fail_memory(work->error);
    for (uint32_t i = 0; i < work->drafts.count; i++)
        TSI_TRY(finish_line(work, i));
    return list_definitions(work);
}

ts_status tsi_declarations_resolve(tsi_declarations *declarations, ts_definitions **definitions,
                                   ts_error *error)
{
    const ts_context *context = declarations->result->context;
    resolver work = {
        .context = context,
        .declared = declarations,
        .result = declarations->result,
        .soft_materials.keys.context = context,
        .error = error,
    };
    ts_status status = resolve(&work);
    TSI_ARRAY_FREE(context, &work.drafts);
    TSI_ARRAY_FREE(context, &work.waiting);
    TSI_ARRAY_FREE(context, &work.pairs);
    tsi_map_free(&work.soft_materials);
    if (status == TS_OK) {
        *definitions = declarations->result;
        declarations->result = NULL;
    }
    return status;
}
