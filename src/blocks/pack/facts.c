#include "blocks/lookup.h"
#include "blocks/pack/rule.h"

#include <string.h>

enum { OLD_ID_COUNT = 256 };

typedef struct tsi_old_id {
    const tsi_old_state *states[TSI_METADATA_COUNT];
    const struct tsi_old_id *kind; /* the first id that has the same values for each metadata */
} tsi_old_id;

typedef struct old_reader {
    ts_registry *registry;
    tsi_map lists, kinds; /* "[key=value,...]" to a state that has it; 16 such states to an id */
    tsi_old_id *ids;
} old_reader;

/* Splits a copy of "[key=value,...]" in place. The tables hold no bad syntax. */
static bool parse_values(tsi_arena *arena, tsi_slice list, tsi_old_state *state)
{
    for (size_t i = 0; i < list.length; i++)
        state->count += list.text[i] == '=';
    char *copy = tsi_arena_text(arena, list.text, list.length);
    tsi_fact *item = tsi_arena_alloc(arena, state->count, sizeof *item);
    if (!copy || !item)
        return false;
    state->items = item;
    for (char *letter = copy; *letter != '\0'; letter++) {
        if (*letter == '[' || *letter == ',')
            item->key = letter + 1;
        else if (*letter == '=')
            (item++)->value = letter + 1;
        else if (*letter != ']')
            continue;
        *letter = '\0';
    }
    return true;
}

/* `list` becomes the number of the first state that has the same values. */
static bool read_old_state(old_reader *reader, uint32_t number, const char *text, uint32_t *list)
{
    tsi_arena *arena = &reader->registry->arena;
    tsi_old_id *id = &reader->ids[number / TSI_METADATA_COUNT];
    const tsi_old_state *first = id->states[0];
    tsi_old_state *state = tsi_arena_alloc(arena, 1, sizeof *state);
    if (!state)
        return false;
    id->states[number % TSI_METADATA_COUNT] = state;
    const char *bracket = strchr(text, '[');
    size_t name_length = bracket ? (size_t)(bracket - text) : strlen(text);
    tsi_slice values = tsi_slice_of(text + name_length);
    *list = number;
    if (tsi_map_find(&reader->lists, values.text, values.length, list))
        *state = *reader->ids[*list / TSI_METADATA_COUNT].states[*list % TSI_METADATA_COUNT];
    else if (!parse_values(arena, values, state) ||
             !tsi_map_put(&reader->lists, values.text, values.length, number))
        return false;
    char full[TSI_NAME_LIMIT];
    size_t length = tsi_registry_full_name(reader->registry, text, name_length, full);
    state->name =
        first && strcmp(first->name, full) == 0 ? first->name : tsi_arena_text(arena, full, length);
    return state->name != NULL;
}

static bool read_old_id(old_reader *reader, uint32_t id)
{
    tsi_old_id *entry = &reader->ids[id];
    const char *texts[TSI_METADATA_COUNT];
    uint32_t lists[TSI_METADATA_COUNT];
    if (!tsi_legacy_modern_texts(id, texts))
        return true;
    for (uint32_t i = 0; i < TSI_METADATA_COUNT; i++) {
        uint32_t first = 0;
        while (texts[first] != texts[i])
            first++;
        if (first < i) {
            entry->states[i] = entry->states[first];
            lists[i] = lists[first];
        } else if (!read_old_state(reader, id * TSI_METADATA_COUNT + i, texts[i], &lists[i])) {
            return false;
        }
    }
    uint32_t kind = id;
    bool is_known = tsi_map_find(&reader->kinds, lists, sizeof lists, &kind);
    entry->kind = &reader->ids[kind];
    return is_known || tsi_map_put(&reader->kinds, lists, sizeof lists, id);
}

ts_status tsi_facts_prepare(ts_registry *registry, ts_error *error)
{
    if (!tsi_game_is_legacy(&registry->game))
        return TS_OK;
    old_reader reader = {.registry = registry,
                         .lists.keys.context = registry->context,
                         .kinds.keys.context = registry->context,
                         .ids =
                             tsi_arena_alloc(&registry->arena, OLD_ID_COUNT, sizeof(tsi_old_id))};
    bool has_memory = reader.ids != NULL;
    for (size_t i = 0; i < registry->blocks.count && has_memory; i++) {
        const tsi_block *block = &registry->blocks.items[i];
        if (block->legacy_id >= 0 && block->legacy_id < OLD_ID_COUNT && !block->is_unknown)
            has_memory = read_old_id(&reader, (uint32_t)block->legacy_id);
    }
    tsi_map_free(&reader.lists);
    tsi_map_free(&reader.kinds);
    registry->pack_state->old_ids = reader.ids;
    return has_memory ? TS_OK : tsi_fail_memory(error);
}

static const tsi_old_id *old_id_of(const ts_registry *registry, const tsi_block *block)
{
    static const tsi_old_id nothing;
    const tsi_pack_state *packs = registry->pack_state;
    bool has_id = block->legacy_id >= 0 && block->legacy_id < OLD_ID_COUNT;
    return has_id && packs && packs->old_ids ? &packs->old_ids[block->legacy_id] : &nothing;
}

const tsi_old_state *const *tsi_old_states_of(const ts_registry *registry, const tsi_block *block)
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
    const tsi_old_state *const *states = tsi_old_states_of(registry, block);
    const tsi_old_state *old = states ? states[index] : NULL;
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
