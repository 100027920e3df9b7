/* A rule for one block may name only properties and values that the block has. */
#include "blocks/pack/neighbours.h"

typedef struct checker {
    const ts_registry *registry;
    const tsi_block *block;
    const tsi_neighbour_property *neighbours;
    ts_error *error;
} checker;

/* A NULL value asks about the key alone. */
static bool is_stored(const checker *check, const char *key, const char *value)
{
    const tsi_block *block = check->block;
    int32_t found = tsi_block_find_property(block, key, strlen(key));
    for (uint32_t i = 0; found >= 0 && i < block->properties[found].value_count; i++)
        if (!value || tsi_same_word(block->properties[found].values[i], value))
            return true;
    for (uint32_t i = 0; i < block->state_count && block->legacy_id >= 0; i++) {
        tsi_facts facts;
        tsi_facts_read(check->registry, block, i, &facts);
        const char *held = tsi_facts_value(&facts, key);
        if (held && (!value || tsi_same_word(held, value)))
            return true;
    }
    return false;
}

static bool is_possible(const checker *check, const char *key, const char *value)
{
    for (const tsi_neighbour_property *each = check->neighbours; each; each = each->next) {
        if (!tsi_same_word(each->name, key))
            continue;
        if (!value || (tsi_same_word(value, TSI_NO_OUTCOME) && !is_stored(check, key, NULL)))
            return true;
        TSI_FOR_CHAIN (const tsi_word, outcome, each->values)
            if (tsi_same_word(outcome->text, value))
                return true;
    }
    return is_stored(check, key, value);
}

static ts_status check_key(const checker *check, const char *place, const char *key,
                           const char *const *values, uint32_t value_count)
{
    if (!is_possible(check, key, NULL))
        return tsi_fail(check->error, TS_ERR_ARGUMENT, "%s: the block has no property \"%.100s\"",
                        place, key);
    for (uint32_t i = 0; i < value_count; i++)
        if (!is_possible(check, key, values[i]))
            return tsi_fail(check->error, TS_ERR_ARGUMENT,
                            "%s: the property \"%.100s\" has no value \"%.100s\"", place, key,
                            values[i]);
    return TS_OK;
}

static ts_status check_use(const checker *check, const tsi_condition *when, const char *turn)
{
    for (uint32_t i = 0; i < when->count; i++) {
        const tsi_test *test = &when->tests[i];
        TSI_TRY(check_key(check, "when", test->key, test->values, test->value_count));
    }
    if (!turn)
        return TS_OK;
    TSI_TRY(check_key(check, "turn", turn, NULL, 0));
    for (int face = 0; face < TS_FACE_COUNT; face++)
        if (is_possible(check, turn, ts_face_name((ts_face)face)))
            return TS_OK;
    return tsi_fail(check->error, TS_ERR_ARGUMENT,
                    "turn: no value of \"%.100s\" is a direction such as \"north\"", turn);
}

static ts_status check_parts(const checker *check, const tsi_parts *parts, ts_layer layer)
{
    uint32_t index = 0;
    TSI_FOR_CHAIN (const tsi_part, part, *parts) {
        if (check_use(check, &part->when, part->turn) != TS_OK) {
            tsi_error_locate(check->error, "%s[%u]", ts_layer_name(layer), index);
            return TS_ERR_ARGUMENT;
        }
        index++;
    }
    return TS_OK;
}

static ts_status check_layer(const checker *check, const tsi_layer_plan *plan, ts_layer layer)
{
    TSI_TRY(check_parts(check, &plan->parts, layer));
    TSI_FOR_CHAIN (const tsi_entity_plan, entity, plan->entities)
        if (check_use(check, &entity->when, NULL) != TS_OK ||
            check_parts(check, &entity->parts, layer) != TS_OK) {
            tsi_error_locate(check->error, "entities");
            return TS_ERR_ARGUMENT;
        }
    return TS_OK;
}

ts_status tsi_rule_check(const ts_registry *registry, const tsi_rule *rule, const tsi_block *block,
                         ts_error *error)
{
    checker check = {registry, block, NULL, error};
    TSI_FOR_CHAIN (const tsi_declared_property, declared, rule->properties) {
        const tsi_property *property = declared->property;
        TSI_TRY(check_key(&check, "properties", property->name, property->values,
                          property->value_count));
    }
    TSI_FOR_CHAIN (const tsi_neighbour_property, property, rule->neighbours)
        TSI_FOR_CHAIN (const tsi_neighbour_case, option, property->cases)
            if (check_use(&check, &option->when, option->turn) != TS_OK) {
                tsi_error_locate(error, "neighbours.%s", property->name);
                return TS_ERR_ARGUMENT;
            }
    check.neighbours = tsi_neighbour_properties(rule, block);
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++)
        TSI_TRY(check_layer(&check, &rule->layers[layer], (ts_layer)layer));
    return TS_OK;
}
