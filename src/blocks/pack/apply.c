/* Applying rules to blocks. */
#include "blocks/pack/batch.h"
#include "blocks/pack/rule.h"

static ts_status add_link(ts_registry *registry, const tsi_rule *rule, const tsi_rule_link **links,
                          ts_error *error)
{
    const tsi_rule_link link = {*links, rule};
    const tsi_rule_link *added = tsi_arena_copy(&registry->arena, &link, 1, sizeof link);
    if (!added)
        return tsi_fail_memory(error);
    *links = added;
    return TS_OK;
}

static ts_status apply_colour(ts_registry *registry, const tsi_rule *rule, tsi_block *block,
                              tsi_coverage coverage, ts_error *error)
{
    if (coverage != TSI_COVERS_ALL)
        return add_link(registry, rule, &block->colour_rules, error);
    block->colour = rule->colour;
    block->colour_rules = NULL;
    return TS_OK;
}

uint32_t tsi_packs_colour(const ts_registry *registry, const tsi_block *block, uint32_t index)
{
    tsi_facts facts;
    if (block->colour_rules)
        tsi_facts_read(registry, block, index, &facts);
    for (const tsi_rule_link *link = block->colour_rules; link; link = link->earlier)
        if (tsi_selector_picks(&link->rule->selector, &facts, NULL))
            return link->rule->colour;
    return block->colour;
}

/* A rule that shapes a layer is linked too, as it overrides the callbacks before it. */
static bool bears_on_callbacks(const tsi_rule *rule, const tsi_block *block)
{
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++)
        if (rule->layers[layer].callback ||
            (block->callbacks && tsi_rule_shapes(rule, (ts_layer)layer)))
            return true;
    return false;
}

static ts_status apply_rule(ts_registry *registry, const tsi_rule *rule, ts_block block,
                            tsi_coverage coverage, bool only_looks, ts_error *error)
{
    tsi_block *entry = tsi_registry_block(registry, block);
    if (rule->has_colour)
        TSI_TRY(apply_colour(registry, rule, entry, coverage, error));
    TSI_FOR_CHAIN (const tsi_word, tag, rule->tags)
        TSI_TRY(tsi_registry_add_tag(registry, block, tag->text, error));
    if (only_looks)
        return TS_OK;

    if (rule->traits)
        TSI_TRY(add_link(registry, rule, &entry->trait_rules, error));
    /* Worlds store nothing for air, so it could not keep a shape. */
    if (entry->is_air)
        return TS_OK;
    if (rule->footprints)
        entry->footprints = rule->footprints;
    if (rule->has_rotations && entry->rotation_count > 1)
        entry->allowed_rotations = rule->rotations;
    if (bears_on_callbacks(rule, entry))
        TSI_TRY(add_link(registry, rule, &entry->callbacks, error));
    return tsi_rule_shape(registry, rule, block, coverage, error);
}

/* Any other rule asks each state anyway, now or when the state is described. */
static bool acts_on_whole_block(const tsi_rule *rule)
{
    return rule->tags.count > 0 || rule->footprints || rule->has_rotations ||
           rule->neighbours.count > 0;
}

static ts_status apply_to_candidate(ts_registry *registry, const tsi_rule *rule, ts_block block,
                                    bool is_certain, bool is_late, ts_error *error)
{
    const tsi_block *entry = tsi_registry_block(registry, block);
    tsi_coverage coverage = is_certain ? TSI_COVERS_ALL : TSI_COVERS_SOME;
    if (!is_certain && !rule->selector.only_names && acts_on_whole_block(rule))
        coverage = tsi_selector_covers(registry, &rule->selector, entry);
    if (coverage == TSI_COVERS_NONE)
        return TS_OK;
    /* Minecraft's families know nothing of a mod's block, however it is named. */
    bool only_looks = rule->is_embedded && registry->game.edition != TS_EDITION_7DTD &&
                      (is_late || entry->is_unknown);
    ts_status status = apply_rule(registry, rule, block, coverage, only_looks, error);
    if (status != TS_OK) {
        if (rule->kind == TSI_RULE_FAMILY)
            tsi_error_locate(error, "%s", entry->name);
        tsi_rule_locate(rule, error);
    }
    return status;
}

static ts_status apply_to_batch(ts_registry *registry, const tsi_rule *rule, tsi_block_batch *batch,
                                bool are_late, ts_error *error)
{
    tsi_candidates found[TSI_BATCH_WORDS];
    tsi_batch_candidates(batch, &rule->selector, found);
    TSI_FOR_CHAIN (const tsi_word, tag, rule->tags)
        tsi_batch_add_tag(batch, found, tag->text);
    for (uint32_t word = 0; word < batch->word_count; word++)
        for (uint64_t blocks = found[word].possible; blocks; blocks &= blocks - 1) {
            uint32_t place = (uint32_t)__builtin_ctzll(blocks);
            TSI_TRY(apply_to_candidate(registry, rule, batch->first + 64 * word + place,
                                       found[word].certain >> place & 1, are_late, error));
        }
    return TS_OK;
}

ts_status tsi_rules_apply(ts_registry *registry, const tsi_rule *rules, ts_block first,
                          bool are_late, ts_error *error)
{
    for (; rules && first < registry->blocks.count; first += TSI_BATCH_SIZE) {
        tsi_block_batch batch;
        if (!tsi_batch_index(registry, first, &batch))
            return tsi_fail_memory(error);
        ts_status status = TS_OK;
        for (const tsi_rule *rule = rules; rule && status == TS_OK; rule = rule->next)
            status = apply_to_batch(registry, rule, &batch, are_late, error);
        tsi_batch_free(&batch);
        TSI_TRY(status);
    }
    return TS_OK;
}

ts_status tsi_packs_adopt(ts_registry *registry, ts_block first, ts_error *error)
{
    const tsi_pack_state *packs = registry->pack_state;
    return packs ? tsi_rules_apply(registry, packs->rules.first, first, true, error) : TS_OK;
}
