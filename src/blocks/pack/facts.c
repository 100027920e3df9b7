#include "blocks/lookup.h"
#include "blocks/pack/rule.h"

#include <string.h>

enum { OLD_ID_COUNT = 256 };

/* Splits a copy of "name[key=value,...]" in place. The tables hold no bad syntax. */
static tsi_old_state *parse_old_state(ts_registry *registry, const char *text)
{
    char full[TSI_NAME_LIMIT];
    size_t length = tsi_registry_full_name(registry, text, strlen(text), full);
    uint32_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += full[i] == '=';
    char *copy = tsi_arena_text(&registry->arena, full, length);
    tsi_fact *items = tsi_arena_alloc(&registry->arena, count, sizeof *items);
    if (!copy || !items)
        return NULL;
    tsi_fact *item = items;
    for (char *letter = copy; *letter != '\0'; letter++) {
        if (*letter == '[' || *letter == ',')
            item->key = letter + 1;
        else if (*letter == '=')
            (item++)->value = letter + 1;
        else if (*letter != ']')
            continue;
        *letter = '\0';
    }
    const tsi_old_state state = {copy, items, count};
    return tsi_arena_copy(&registry->arena, &state, 1, sizeof state);
}

static bool read_old_id(ts_registry *registry, uint32_t id, const tsi_old_state **states)
{
    const char *texts[TSI_METADATA_COUNT];
    for (uint32_t i = 0; i < TSI_METADATA_COUNT; i++) {
        texts[i] = tsi_legacy_modern_text(id, i);
        if (!texts[i])
            return true;
        uint32_t first = 0;
        while (texts[first] != texts[i])
            first++;
        if (first < i) {
            states[i] = states[first];
            continue;
        }
        tsi_old_state *state = parse_old_state(registry, texts[i]);
        if (!state)
            return false;
        if (i > 0 && strcmp(state->name, states[0]->name) == 0)
            state->name = states[0]->name;
        states[i] = state;
    }
    return true;
}

ts_status tsi_facts_prepare(ts_registry *registry, ts_error *error)
{
    if (!tsi_game_is_legacy(&registry->game))
        return TS_OK;
    const tsi_old_state **states = (const tsi_old_state **)tsi_arena_alloc(
        &registry->arena, (size_t)OLD_ID_COUNT * TSI_METADATA_COUNT, sizeof(const tsi_old_state *));
    if (!states)
        return tsi_fail_memory(error);
    for (size_t i = 0; i < registry->blocks.count; i++) {
        const tsi_block *block = &registry->blocks.items[i];
        int32_t id = block->legacy_id;
        if (id >= 0 && id < OLD_ID_COUNT && !block->is_unknown &&
            !read_old_id(registry, (uint32_t)id, states + id * TSI_METADATA_COUNT))
            return tsi_fail_memory(error);
    }
    registry->pack_state->old_states = states;
    return TS_OK;
}

const tsi_old_state *tsi_old_state_of(const ts_registry *registry, const tsi_block *block,
                                      uint32_t index)
{
    const tsi_pack_state *packs = registry->pack_state;
    if (block->legacy_id < 0 || block->legacy_id >= OLD_ID_COUNT || !packs || !packs->old_states)
        return NULL;
    return packs->old_states[(uint32_t)block->legacy_id * TSI_METADATA_COUNT + index];
}

void tsi_facts_read(const ts_registry *registry, const tsi_block *block, uint32_t index,
                    tsi_facts *facts)
{
    const tsi_old_state *old = tsi_old_state_of(registry, block, index);
    facts->block = block;
    facts->index = index;
    facts->name = old ? old->name : block->name;
    facts->count = 0;
    uint16_t values[TSI_PROPERTY_LIMIT];
    tsi_block_values(block, index, values);
    for (uint32_t i = 0; i < block->property_count; i++) {
        const tsi_property *property = &block->properties[i];
        facts->items[facts->count++] = (tsi_fact){property->name, property->values[values[i]]};
    }
    for (uint32_t i = 0; old && i < old->count; i++)
        facts->items[facts->count++] = old->items[i];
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
