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

/* The six neighbours of a site, each read when it is first asked for. */
typedef struct surroundings {
    const ts_registry *registry;
    const tsi_site *site; /* NULL for air all round */
    bool is_read[TS_FACE_COUNT];
    tsi_facts facts[TS_FACE_COUNT];
} surroundings;

static void start_surroundings(surroundings *around, const ts_registry *registry,
                               const tsi_site *site)
{
    around->registry = registry;
    around->site = site;
    memset(around->is_read, 0, sizeof around->is_read);
}

static tsi_facts *neighbour_at(surroundings *around, ts_face face)
{
    const tsi_site *site = around->site;
    if (!around->is_read[face])
        read_state(around->registry,
                   site ? site->read(site->world, ts_cell_beside(site->cell, face))
                        : around->registry->air,
                   &around->facts[face]);
    around->is_read[face] = true;
    return &around->facts[face];
}

static uint32_t turns_of(const tsi_neighbour_case *option, const tsi_facts *facts)
{
    return option->turn ? tsi_turns_to_face(tsi_face_named(tsi_facts_value(facts, option->turn)))
                        : 0;
}

static bool case_holds(const tsi_neighbour_case *option, const tsi_facts *facts,
                       surroundings *around)
{
    if (!tsi_condition_holds(&option->when, facts, NULL))
        return false;
    uint32_t turns = turns_of(option, facts);
    for (int face = 0; face < TS_FACE_COUNT; face++) {
        const tsi_selector *selector = &option->beside[face];
        if (selector->count > 0 &&
            !tsi_selector_picks(selector,
                                neighbour_at(around, tsi_face_turned((ts_face)face, turns)), facts))
            return false;
    }
    return true;
}

static uint32_t combination_in(surroundings *around, const tsi_neighbour_property *properties,
                               const tsi_facts *facts)
{
    uint32_t combination = 0;
    for (const tsi_neighbour_property *property = properties; property; property = property->next) {
        const tsi_neighbour_case *option = property->cases.first;
        while (option && !case_holds(option, facts, around))
            option = option->next;
        combination = combination * (property->values.count + 1) + (option ? option->outcome : 0);
    }
    return combination;
}

static bool tests_any_of(const tsi_selector *selector, const tsi_neighbour_property *properties)
{
    for (const tsi_term *term = selector->terms; term < selector->terms + selector->count; term++)
        for (uint32_t i = 0; i < term->condition.count; i++)
            for (const tsi_neighbour_property *each = properties; each; each = each->next)
                if (tsi_same_word(each->name, term->condition.tests[i].key))
                    return true;
    return false;
}

/* Gives the neighbour on a face its own neighbour properties, from stored states alone. False if
 * the selector has no use for them. */
static bool resolve_neighbour(surroundings *around, ts_face face, const tsi_selector *selector)
{
    tsi_facts *facts = neighbour_at(around, face);
    const tsi_neighbour_rules *rules = facts->block->rules;
    if (!rules || !tests_any_of(selector, rules->properties))
        return false;
    tsi_site site = *around->site;
    site.cell = ts_cell_beside(site.cell, face);
    surroundings beyond;
    start_surroundings(&beyond, around->registry, &site);
    return tsi_combination_add_facts(rules->properties,
                                     combination_in(&beyond, rules->properties, facts), facts) == 0;
}

static void resolve_neighbours(surroundings *around, const tsi_neighbour_property *properties,
                               const tsi_facts *facts)
{
    bool is_resolved[TS_FACE_COUNT] = {0};
    for (const tsi_neighbour_property *property = properties; property; property = property->next)
        TSI_FOR_CHAIN (const tsi_neighbour_case, option, property->cases) {
            uint32_t turns = turns_of(option, facts);
            for (int side = 0; side < TS_FACE_COUNT; side++) {
                if (option->beside[side].count == 0)
                    continue;
                ts_face face = tsi_face_turned((ts_face)side, turns);
                if (!is_resolved[face])
                    is_resolved[face] = resolve_neighbour(around, face, &option->beside[side]);
            }
        }
}

uint32_t tsi_combination_at(const ts_registry *registry, const tsi_neighbour_property *properties,
                            const tsi_facts *facts, const tsi_site *site)
{
    surroundings around;
    start_surroundings(&around, registry, site);
    if (site)
        resolve_neighbours(&around, properties, facts);
    return combination_in(&around, properties, facts);
}

static bool can_give(const tsi_neighbour_property *property, uint32_t outcome,
                     const tsi_facts *facts)
{
    TSI_FOR_CHAIN (const tsi_neighbour_case, option, property->cases)
        if (option->outcome == outcome && tsi_condition_holds(&option->when, facts, NULL))
            return true;
    return false;
}

uint32_t tsi_combination_add_facts(const tsi_neighbour_property *properties, uint32_t combination,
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
            return stride - combination;
        const char *value = outcome > 0 ? NULL : tsi_facts_value(facts, property->name);
        for (const tsi_word *word = property->values.first; outcome-- > 0; word = word->next)
            value = word->text;
        facts->items[count++] = (tsi_fact){property->name, value ? value : TSI_NO_OUTCOME};
    }
    facts->count = count;
    return 0;
}

void tsi_registry_resolve(const ts_registry *registry, ts_state state, const tsi_site *site,
                          const ts_shape *shapes[TS_LAYER_COUNT])
{
    tsi_facts facts;
    read_state(registry, state, &facts);
    const tsi_neighbour_rules *rules = facts.block->rules;
    if (!rules)
        return;
    uint32_t combination = tsi_combination_at(registry, rules->properties, &facts, site);
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++)
        shapes[layer] = rules->by_state[facts.index][combination].shapes[layer];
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
