#include "blocks/pack/lookalike.h"

#include "blocks/pack/neighbours.h"

static void note_key(tsi_likeness *likeness, const char *key)
{
    if (!key)
        return;
    likeness->is_total = false;
    const tsi_block *block = likeness->block;
    for (uint32_t i = 0; i < block->property_count; i++)
        if (tsi_same_word(block->properties[i].name, key))
            likeness->read_properties |= UINT64_C(1) << i;
    const tsi_legacy_state *old = likeness->old_states ? likeness->old_states[0] : NULL;
    for (uint32_t i = 0; old && i < old->fact_count; i++)
        if (tsi_same_word(tsi_old_fact(old, i).key, key))
            likeness->read_facts |= UINT64_C(1) << i;
}

static void note_condition(tsi_likeness *likeness, const tsi_condition *condition)
{
    for (uint32_t i = 0; i < condition->count; i++)
        note_key(likeness, condition->tests[i].key);
}

static void note_parts(tsi_likeness *likeness, const tsi_parts *parts)
{
    TSI_FOR_CHAIN (const tsi_part, part, *parts) {
        note_condition(likeness, &part->when);
        note_key(likeness, part->turn);
    }
}

static void note_selector(tsi_likeness *likeness, const tsi_selector *selector)
{
    likeness->reads_names = true;
    likeness->is_total = false;
    for (uint32_t i = 0; i < selector->count; i++) {
        note_condition(likeness, &selector->terms[i].condition);
        if (tsi_term_has_metadata(&selector->terms[i]))
            note_key(likeness, "meta");
    }
}

/* A test of a neighbour reads the state itself only through a value such as @same. */
static void note_references(tsi_likeness *likeness, const tsi_condition *condition)
{
    for (const tsi_test *test = condition->tests;
         test && test < condition->tests + condition->count; test++)
        for (uint32_t i = 0; i < test->value_count; i++)
            if (test->values[i][0] == '@')
                note_key(likeness, test->key);
}

static void note_neighbour_property(tsi_likeness *likeness, const tsi_neighbour_property *property)
{
    note_key(likeness, property->name);
    TSI_FOR_CHAIN (const tsi_neighbour_case, option, property->cases) {
        note_condition(likeness, &option->when);
        note_key(likeness, option->turn);
        for (int face = 0; face < TS_FACE_COUNT; face++)
            for (uint32_t i = 0; i < option->beside[face].count; i++)
                note_references(likeness, &option->beside[face].terms[i].condition);
    }
}

tsi_likeness tsi_likeness_for(const ts_registry *registry, const tsi_rule *rule,
                              const tsi_block *block, tsi_coverage coverage)
{
    tsi_likeness likeness = {
        .block = block, .old_states = tsi_old_states_of(registry, block), .is_total = true};
    if (coverage != TSI_COVERS_ALL)
        note_selector(&likeness, &rule->selector);
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
        note_parts(&likeness, &rule->layers[layer].parts);
        TSI_FOR_CHAIN (const tsi_entity_plan, entity, rule->layers[layer].entities) {
            note_condition(&likeness, &entity->when);
            note_parts(&likeness, &entity->parts);
        }
    }
    for (const tsi_neighbour_property *property = tsi_neighbour_properties(rule, block); property;
         property = property->next)
        note_neighbour_property(&likeness, property);
    return likeness;
}

static bool look_alike(const tsi_likeness *likeness, const tsi_legacy_state *first,
                       const tsi_legacy_state *second)
{
    if ((likeness->reads_names && first->name != second->name) ||
        first->first_key != second->first_key)
        return false;
    if (first->first_key != likeness->old_states[0]->first_key)
        return first->first_value == second->first_value;
    for (uint64_t read = likeness->read_facts; read; read &= read - 1) {
        uint32_t fact = (uint32_t)__builtin_ctzll(read);
        if (tsi_old_fact(first, fact).value != tsi_old_fact(second, fact).value)
            return false;
    }
    return true;
}

uint32_t tsi_first_lookalike(const tsi_likeness *likeness, uint32_t index)
{
    const tsi_block *block = likeness->block;
    uint32_t first = 0;
    if (likeness->is_total)
        return first;
    if (likeness->old_states && likeness->read_properties == 0) {
        while (!look_alike(likeness, likeness->old_states[first], likeness->old_states[index]))
            first++;
        return first;
    }
    if (block->value_rows)
        return index;
    uint32_t stride = block->rotation_count;
    for (uint32_t i = block->property_count; i-- > 0; stride *= block->properties[i].value_count)
        if (likeness->read_properties >> i & 1)
            first += index / stride % block->properties[i].value_count * stride;
    return first;
}
