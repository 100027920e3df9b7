/* Templates and defaults: a rule's own keys win, then its template's, then the defaults. */
#include "blocks/pack/rule.h"

static void inherit_layer(tsi_layer_plan *plan, const tsi_layer_plan *base,
                          const tsi_layer_settings *general)
{
    if (plan->mode == TSI_LAYER_UNSAID) {
        plan->mode = base->mode;
        plan->parts = base->parts;
    }
    if (plan->entities.count == 0)
        plan->entities = base->entities;
    if (!plan->callback) {
        plan->callback = base->callback;
        plan->user = base->user;
    }
    /* What the rule says of all its layers outweighs what the base says of this one. */
    tsi_layer_settings inherited = base->settings;
    inherited.has_accuracy &= !general->has_accuracy;
    inherited.has_combine &= !general->has_combine;
    inherited.has_shift &= !general->has_shift;
    tsi_settings_inherit(&plan->settings, &inherited);
}

static ts_status inherit(ts_registry *registry, tsi_rule *rule, const tsi_rule *base,
                         ts_error *error)
{
    if (base->own_layers)
        TSI_TRY(tsi_rule_own_layers(registry, rule, error));
    for (int layer = 0; base->own_layers && layer < TS_LAYER_COUNT; layer++)
        inherit_layer(&rule->own_layers[layer], &base->layers[layer], &rule->settings);
    if (rule->neighbours.count == 0)
        rule->neighbours = base->neighbours;
    if (!rule->footprints)
        rule->footprints = base->footprints;
    rule->rotations = rule->has_rotations ? rule->rotations : base->rotations;
    rule->has_rotations |= base->has_rotations;
    rule->colour = rule->has_colour ? rule->colour : base->colour;
    rule->has_colour |= base->has_colour;
    TSI_FOR_CHAIN (const tsi_word, tag, base->tags) {
        const tsi_word copy = {.text = tag->text};
        tsi_word *added = tsi_arena_copy(&registry->arena, &copy, 1, sizeof copy);
        if (!added)
            return tsi_fail_memory(error);
        TSI_CHAIN_ADD(&rule->tags, added);
    }
    if (base->traits) {
        tsi_trait_patch *traits = tsi_arena_copy(&registry->arena, base->traits, 1, sizeof *traits);
        if (!traits)
            return tsi_fail_memory(error);
        if (rule->traits)
            tsi_trait_patch_add(traits, rule->traits);
        rule->traits = traits;
    }
    return TS_OK;
}

ts_status tsi_rule_complete(ts_registry *registry, tsi_rule *rule, const tsi_rule *defaults,
                            ts_error *error)
{
    if (rule->template_rule) {
        TSI_TRY(inherit(registry, rule, rule->template_rule, error));
        tsi_settings_inherit(&rule->settings, &rule->template_rule->settings);
    }
    if (defaults)
        TSI_TRY(inherit(registry, rule, defaults, error));
    bool shapes_any =
        tsi_rule_shapes(rule, TS_LAYER_SELECTION) || tsi_rule_shapes(rule, TS_LAYER_COLLISION);
    /* A default accuracy is about the pack's shapes, not about blocks that it only colours. */
    if (defaults && shapes_any)
        tsi_settings_inherit(&rule->settings, &defaults->settings);
    if (rule->kind == TSI_RULE_TEMPLATE ||
        (!rule->own_layers && !tsi_settings_say_anything(&rule->settings)))
        return TS_OK;
    TSI_TRY(tsi_rule_own_layers(registry, rule, error));
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
        tsi_layer_plan *plan = &rule->own_layers[layer];
        bool shapes = tsi_rule_shapes(rule, (ts_layer)layer);
        if (shapes || !shapes_any)
            tsi_settings_inherit(&plan->settings, &rule->settings);
        rule->touches[layer] =
            shapes || plan->entities.count > 0 || tsi_settings_say_anything(&plan->settings);
    }
    return TS_OK;
}
