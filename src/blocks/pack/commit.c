/* Applying a pack wholly or not at all. */
#include "blocks/pack/rule.h"

static ts_status add_block(ts_registry *registry, const tsi_rule *rule, const char *name,
                           ts_block *block, ts_error *error)
{
    tsi_property properties[TSI_PROPERTY_LIMIT];
    tsi_block_spec spec = {
        .name = name, .turns = rule->has_rotations || registry->game.edition == TS_EDITION_7DTD};
    TSI_FOR_CHAIN (const tsi_declared_property, declared, rule->properties)
        properties[spec.property_count++] = *declared->property;
    if (spec.property_count > 0) {
        spec.properties = tsi_registry_copy_properties(registry, properties, spec.property_count);
        if (!spec.properties)
            return tsi_fail_memory(error);
    }
    ts_status status = tsi_registry_add_block(registry, &spec, block, error);
    if (status == TS_ERR_LIMIT)
        tsi_error_locate(error, "properties");
    if (status == TS_OK)
        tsi_registry_block(registry, *block)->is_from_pack = true;
    return status;
}

/* Whether the rule declares just the block's properties, with their values in the same order. */
static bool declares_same_states(const tsi_rule *rule, const tsi_block *block)
{
    TSI_FOR_CHAIN (const tsi_declared_property, declared, rule->properties) {
        const tsi_property *property = declared->property;
        int32_t found = tsi_block_find_property(block, property->name, strlen(property->name));
        if (found < 0 || block->properties[found].value_count != property->value_count)
            return false;
        for (uint32_t i = 0; i < property->value_count; i++)
            if (!tsi_same_word(block->properties[found].values[i], property->values[i]))
                return false;
    }
    return rule->properties.count == block->property_count;
}

/* The game's own block that a block's rule is for, or NULL. */
static const tsi_block *find_target(const ts_registry *registry, const tsi_rule *rule)
{
    const tsi_term *term = &rule->selector.terms[0];
    if (term->kind == TSI_TERM_NAME) {
        const tsi_block *named = tsi_registry_find(registry, term->text, strlen(term->text));
        if (named && !named->is_unknown)
            return named;
        if (!tsi_slice_starts_with(tsi_slice_of(term->text), "minecraft:"))
            return NULL;
    }
    /* Before 1.13 it may be an id, or the modern name of some of an id's states. */
    for (size_t i = 0; tsi_game_is_legacy(&registry->game) && i < registry->blocks.count; i++) {
        const tsi_block *block = &registry->blocks.items[i];
        for (uint32_t index = 0; block->legacy_id >= 0 && index < block->state_count; index++) {
            tsi_facts facts;
            tsi_facts_read(registry, block, index, &facts);
            if (tsi_selector_picks(&rule->selector, &facts, NULL))
                return block;
        }
    }
    return NULL;
}

static ts_status prepare_block(ts_registry *registry, const tsi_rule *rule, ts_error *error)
{
    const tsi_term *term = &rule->selector.terms[0];
    const tsi_block *target = find_target(registry, rule);
    if (target && target->is_air && tsi_rule_shapes(rule, TS_LAYER_COLLISION))
        return tsi_fail(error, TS_ERR_ARGUMENT, "air cannot have a shape");
    if (!target && term->kind == TSI_TERM_IDS) /* a build may bring the id later */
        return tsi_game_is_legacy(&registry->game)
                   ? TS_OK
                   : tsi_fail(error, TS_ERR_ARGUMENT, "%s has no numeric ids", registry->game.name);
    if (!target || (target->is_from_pack && rule->properties.count > 0 &&
                    !declares_same_states(rule, target))) {
        ts_block block;
        TSI_TRY(add_block(registry, rule, term->text, &block, error));
        target = tsi_registry_block(registry, block);
    }
    return tsi_rule_check(registry, rule, target, error);
}

/* Sorts the pack's rules into those that apply now and templates, and adds the new blocks. */
static ts_status prepare_rules(ts_pack *pack, tsi_rules_chain *rules, tsi_rules_chain *templates,
                               ts_error *error)
{
    for (tsi_rule *rule = pack->rules.first, *next; rule; rule = next) {
        next = rule->next;
        rule->next = NULL;
        if (rule->is_for_another_game || rule == pack->defaults)
            continue;
        ts_status status = tsi_rule_complete(pack->registry, rule, pack->defaults, error);
        if (status == TS_OK && rule->kind == TSI_RULE_BLOCK)
            status = prepare_block(pack->registry, rule, error);
        if (status != TS_OK) {
            tsi_rule_locate(rule, error);
            return status;
        }
        tsi_rules_chain *chain = rule->kind == TSI_RULE_TEMPLATE ? templates : rules;
        TSI_CHAIN_ADD(chain, rule);
    }
    return TS_OK;
}

static void append_rules(tsi_rules_chain *chain, tsi_rules_chain more)
{
    if (more.count == 0)
        return;
    *(chain->last ? &chain->last->next : &chain->first) = more.first;
    chain->last = more.last;
    chain->count += more.count;
}

/* Such a name is more often misspelt, or from another version, than meant to be new. */
static void warn_of_new_names(ts_pack *pack, ts_block first)
{
    ts_registry *registry = pack->registry;
    for (ts_block block = first; block < registry->blocks.count; block++) {
        const tsi_block *entry = tsi_registry_block(registry, block);
        if (registry->game.edition != TS_EDITION_CUSTOM &&
            tsi_block_short_name(entry) != entry->name)
            tsi_warn(&registry->warnings, "%s: %s has no block %s, so it was added", pack->name,
                     registry->game.name, entry->name);
    }
}

static ts_status apply_pack(ts_pack *pack, ts_error *error)
{
    ts_registry *registry = pack->registry;
    ts_block first_new = (ts_block)registry->blocks.count;
    tsi_rules_chain rules = {0}, templates = {0};
    TSI_TRY(prepare_rules(pack, &rules, &templates, error));
    /* The embedded packs are applied together once all are read, to index the blocks just once. */
    if (!pack->is_embedded) {
        TSI_TRY(tsi_packs_adopt(registry, first_new, error));
        TSI_TRY(tsi_rules_apply(registry, rules.first, 0, false, error));
    }
    append_rules(&registry->pack_state->rules, rules);
    append_rules(&registry->pack_state->templates, templates);
    warn_of_new_names(pack, first_new);
    return TS_OK;
}

/* Whatever an entry points to is immutable, so the entries are all that must be put back. */
static ts_status apply_or_restore(ts_pack *pack, ts_error *error)
{
    ts_registry *registry = pack->registry;
    const ts_registry before = *registry;
    size_t count = registry->blocks.count;
    tsi_block *saved = tsi_alloc(registry->context, count, sizeof *saved);
    if (!saved)
        return tsi_fail_memory(error);
    memcpy(saved, registry->blocks.items, count * sizeof *saved);
    ts_status status = apply_pack(pack, error);
    if (status != TS_OK) {
        for (size_t added = count; added < registry->blocks.count; added++) {
            /* The name goes back to the first block that had it, or to a pack's that took it. */
            const char *name = registry->blocks.items[added].name;
            uint32_t holder = (uint32_t)count;
            for (uint32_t i = 0; i < count; i++)
                if (saved[i].name == name && (holder == count || saved[i].is_from_pack))
                    holder = i;
            tsi_map_restore(&registry->names, name, strlen(name), holder < count ? &holder : NULL);
        }
        memcpy(registry->blocks.items, saved, count * sizeof *saved);
        registry->blocks.count = count;
        registry->state_count = before.state_count;
        registry->air = before.air;
    }
    tsi_free(registry->context, saved);
    return status;
}

ts_status ts_pack_commit(ts_pack *pack, ts_error *error)
{
    if (!pack)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the pack is NULL");
    ts_status status = (ts_status)pack->failure.status;
    if (status != TS_OK && error)
        *error = pack->failure;
    if (status == TS_OK)
        status = pack->is_embedded ? apply_pack(pack, error) : apply_or_restore(pack, error);
    ts_pack_discard(pack);
    return status;
}
