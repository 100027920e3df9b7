#include "blocks/lookup.h"
#include "blocks/pack/rule.h"

#include <string.h>

enum { OLD_ID_COUNT = 256 };

typedef struct tsi_old_id {
    const tsi_legacy_state *states[TSI_METADATA_COUNT];
    const struct tsi_old_id *kind; /* the first id that has the same values for each metadata */
} tsi_old_id;

/* `kinds` leads from the values of 16 states to the first id that has them. */
static bool read_old_id(tsi_old_id *ids, uint32_t id, tsi_map *kinds)
{
    if (!tsi_legacy_modern_states(id, ids[id].states))
        return true;
    uint32_t values[TSI_METADATA_COUNT], kind = id;
    for (uint32_t i = 0; i < TSI_METADATA_COUNT; i++)
        values[i] = tsi_old_values(ids[id].states[i]);
    bool is_known = tsi_map_find(kinds, values, sizeof values, &kind);
    ids[id].kind = &ids[kind];
    return is_known || tsi_map_put(kinds, values, sizeof values, id);
}

ts_status tsi_facts_prepare(ts_registry *registry, ts_error *error)
{
    if (!tsi_game_is_legacy(&registry->game))
        return TS_OK;
    tsi_map kinds = {.keys.context = registry->context};
    tsi_old_id *ids = tsi_arena_alloc(&registry->arena, OLD_ID_COUNT, sizeof *ids);
    bool has_memory = ids != NULL;
    for (size_t i = 0; i < registry->blocks.count && has_memory; i++) {
        const tsi_block *block = &registry->blocks.items[i];
        if (block->legacy_id >= 0 && block->legacy_id < OLD_ID_COUNT && !block->is_unknown)
            has_memory = read_old_id(ids, (uint32_t)block->legacy_id, &kinds);
    }
    tsi_map_free(&kinds);
    registry->pack_state->old_ids = ids;
    return has_memory ? TS_OK : tsi_fail_memory(error);
}

static const tsi_old_id *old_id_of(const ts_registry *registry, const tsi_block *block)
{
    static const tsi_old_id nothing;
    const tsi_pack_state *packs = registry->pack_state;
    bool has_id = block->legacy_id >= 0 && block->legacy_id < OLD_ID_COUNT;
    return has_id && packs && packs->old_ids ? &packs->old_ids[block->legacy_id] : &nothing;
}

const tsi_legacy_state *const *tsi_old_states_of(const ts_registry *registry,
                                                 const tsi_block *block)
{
    const tsi_old_id *id = old_id_of(registry, block);
    return id->kind ? id->states : NULL;
}

const void *tsi_old_kind_of(const ts_registry *registry, const tsi_block *block)
{
    return old_id_of(registry, block)->kind;
}

void tsi_facts_read(const ts_registry *registry, const tsi_block *block, uint32_t index,
                    tsi_facts *facts)
{
    const tsi_legacy_state *const *states = tsi_old_states_of(registry, block);
    const tsi_legacy_state *old = states ? states[index] : NULL;
    facts->block = block;
    facts->index = index;
    facts->name = old ? tsi_table_string(old->name) : block->name;
    facts->count = 0;
    uint16_t values[TSI_PROPERTY_LIMIT];
    tsi_block_values(block, index, values);
    for (uint32_t i = 0; i < block->property_count; i++) {
        const tsi_property *property = &block->properties[i];
        facts->items[facts->count++] = (tsi_fact){property->name, property->values[values[i]]};
    }
    for (uint32_t i = 0; old && i < old->fact_count; i++)
        facts->items[facts->count++] = tsi_old_fact(old, i);
}

const char *tsi_facts_value(const tsi_facts *facts, const char *key)
{
    for (uint32_t i = facts->count; i-- > 0;)
        if (tsi_same_word(facts->items[i].key, key))
            return facts->items[i].value;
    return NULL;
}

int tsi_face_named(const char *value)
{
    for (int face = 0; value && face < TS_FACE_COUNT; face++)
        if (tsi_same_word(value, ts_face_name((ts_face)face)))
            return face;
    return -1;
}

static const ts_face compass[4] = {TS_FACE_NORTH, TS_FACE_EAST, TS_FACE_SOUTH, TS_FACE_WEST};

uint32_t tsi_turns_to_face(int face)
{
    for (uint32_t turns = 0; turns < 4; turns++)
        if ((int)compass[turns] == face)
            return turns;
    return 0;
}

ts_face tsi_face_turned(ts_face face, uint32_t quarter_turns)
{
    bool is_vertical = face == TS_FACE_DOWN || face == TS_FACE_UP;
    return is_vertical ? face : compass[(tsi_turns_to_face((int)face) + quarter_turns) % 4];
}
