/* The shapes of a block in its place: by its neighbours, and by the host's callbacks. */
#include "blocks/pack/neighbours.h"

uint32_t tsi_combination_count(const tsi_neighbour_property *properties)
{
    uint32_t count = 1;
    for (const tsi_neighbour_property *property = properties; property; property = property->next)
        count *= property->values.count + 1;
    return count;
}

static void read_state(const ts_registry *registry, ts_state state, tsi_facts *facts)
{
    const tsi_block *block = tsi_state_entry(registry, state);
    tsi_facts_read(registry, block, state - block->first_state, facts);
}

typedef struct surroundings {
    const ts_registry *registry;
    const ts_state *states;
    bool is_read[TS_FACE_COUNT];
    tsi_facts facts[TS_FACE_COUNT];
} surroundings;

static const tsi_facts *neighbour_at(surroundings *around, ts_face face)
{
    if (!around->is_read[face])
        read_state(around->registry, around->states ? around->states[face] : around->registry->air,
                   &around->facts[face]);
    around->is_read[face] = true;
    return &around->facts[face];
}

static bool case_holds(const tsi_neighbour_case *option, const tsi_facts *facts,
                       surroundings *around)
{
    if (!tsi_condition_holds(&option->when, facts, NULL))
        return false;
    uint32_t turns =
        option->turn ? tsi_turns_to_face(tsi_face_named(tsi_facts_value(facts, option->turn))) : 0;
    for (int face = 0; face < TS_FACE_COUNT; face++) {
        const tsi_selector *selector = &option->beside[face];
        if (selector->count > 0 &&
            !tsi_selector_picks(selector,
                                neighbour_at(around, tsi_face_turned((ts_face)face, turns)), facts))
            return false;
    }
    return true;
}

uint32_t tsi_combination_among(const ts_registry *registry,
                               const tsi_neighbour_property *properties, const tsi_facts *facts,
                               const ts_state neighbours[TS_FACE_COUNT])
{
    surroundings around;
    around.registry = registry;
    around.states = neighbours;
    memset(around.is_read, 0, sizeof around.is_read);
    uint32_t combination = 0;
    for (const tsi_neighbour_property *property = properties; property; property = property->next) {
        const tsi_neighbour_case *option = property->cases.first;
        while (option && !case_holds(option, facts, &around))
            option = option->next;
        combination = combination * (property->values.count + 1) + (option ? option->outcome : 0);
    }
    return combination;
}

static bool can_give(const tsi_neighbour_property *property, uint32_t outcome,
                     const tsi_facts *facts)
{
    TSI_FOR_CHAIN (const tsi_neighbour_case, option, property->cases)
        if (option->outcome == outcome && tsi_condition_holds(&option->when, facts, NULL))
            return true;
    return false;
}

bool tsi_combination_add_facts(const tsi_neighbour_property *properties, uint32_t combination,
                               tsi_facts *facts)
{
    /* Cases read stored values, so the new facts come into view only at the end. */
    uint32_t count = facts->count;
    uint32_t stride = tsi_combination_count(properties);
    for (const tsi_neighbour_property *property = properties; property; property = property->next) {
        stride /= property->values.count + 1;
        uint32_t outcome = combination / stride;
        combination %= stride;
        if (outcome > 0 && !can_give(property, outcome, facts))
            return false;
        const char *value = outcome > 0 ? NULL : tsi_facts_value(facts, property->name);
        for (const tsi_word *word = property->values.first; outcome-- > 0; word = word->next)
            value = word->text;
        facts->items[count++] = (tsi_fact){property->name, value ? value : TSI_NO_OUTCOME};
    }
    facts->count = count;
    return true;
}

void tsi_registry_resolve(const ts_registry *registry, ts_state state,
                          const ts_state neighbours[TS_FACE_COUNT],
                          const ts_shape *shapes[TS_LAYER_COUNT])
{
    tsi_facts facts;
    read_state(registry, state, &facts);
    const tsi_neighbour_rules *rules = facts.block->rules;
    if (!rules)
        return;
    size_t at = (size_t)facts.index * rules->combination_count +
                tsi_combination_among(registry, rules->properties, &facts, neighbours);
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++)
        shapes[layer] = rules->shapes[at][layer];
}

/* The plan whose callback decides a layer; NULL if there is none, or a later rule shaped it. */
static const tsi_layer_plan *deciding_plan(const tsi_facts *facts, ts_layer layer)
{
    for (const tsi_rule_link *link = facts->block->callbacks; link; link = link->earlier) {
        const tsi_layer_plan *plans = link->rule->layers;
        if (!tsi_selector_picks(&link->rule->selector, facts, NULL))
            continue;
        if (plans[layer].callback)
            return &plans[layer];
        if (plans[layer].mode == TSI_LAYER_UNSAID && plans[TS_LAYER_SELECTION].callback)
            return &plans[TS_LAYER_SELECTION];
        if (tsi_rule_shapes(link->rule, layer))
            return NULL;
    }
    return NULL;
}

void tsi_registry_call_back(const ts_registry *registry, ts_state state, const ts_world *world,
                            ts_cell cell, const ts_shape *shapes[TS_LAYER_COUNT])
{
    tsi_facts facts;
    read_state(registry, state, &facts);
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
        const tsi_layer_plan *plan = deciding_plan(&facts, (ts_layer)layer);
        const ts_shape *shape =
            plan ? plan->callback(plan->user, world, cell, state, (ts_layer)layer) : NULL;
        if (shape)
            shapes[layer] = shape;
    }
}
