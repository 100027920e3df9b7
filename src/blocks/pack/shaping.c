/* Running a rule over a block's states, rotations and combinations of neighbours. */
#include "blocks/pack/compose.h"
#include "blocks/pack/lookalike.h"
#include "blocks/pack/neighbours.h"
#include "blocks/rotation.h"

/* Of states times combinations, in one block. */
enum { VARIANT_LIMIT = 1 << 20 };

typedef struct shaping {
    tsi_composer composer;
    const tsi_block *block;
    tsi_coverage coverage;
    tsi_likeness likeness;
    uint32_t state_count;                  /* 1 if the first stands for all */
    tsi_layer_info *infos[TS_LAYER_COUNT]; /* for each state */
    tsi_neighbour_rules *variants;         /* NULL if neighbours play no part */
} shaping;

static bool started_alike(const shaping *work, uint32_t first, uint32_t second)
{
    const tsi_block *block = work->block;
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++)
        if (tsi_block_layer(block, first, (ts_layer)layer) !=
            tsi_block_layer(block, second, (ts_layer)layer))
            return false;
    return !block->rules || block->rules->by_state[first] == block->rules->by_state[second];
}

static void copy_state(shaping *work, uint32_t from, uint32_t to)
{
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++)
        work->infos[layer][to] = work->infos[layer][from];
    if (work->variants)
        work->variants->by_state[to] = work->variants->by_state[from];
}

/* Gives a state what it had before the rule. New neighbour properties start from its lone shape. */
static ts_status start_state(shaping *work, uint32_t index)
{
    tsi_variant lone;
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
        work->infos[layer][index] = *tsi_block_layer(work->block, index, (ts_layer)layer);
        lone.shapes[layer] = work->infos[layer][index].shape;
    }
    const tsi_neighbour_rules *old = work->block->rules, *rules = work->variants;
    if (!rules)
        return TS_OK;
    tsi_variant *variants = tsi_arena_alloc(&work->composer.registry->arena,
                                            rules->combination_count, sizeof *variants);
    if (!variants)
        return tsi_fail_memory(work->composer.error);
    bool carries_on = old && old->properties == rules->properties;
    for (uint32_t i = 0; i < rules->combination_count; i++)
        variants[i] = carries_on ? old->by_state[index][i] : lone;
    rules->by_state[index] = variants;
    return TS_OK;
}

static void read_facts(const shaping *work, uint32_t index, tsi_facts *facts)
{
    tsi_facts_read(work->composer.registry, work->block, index, facts);
    /* The name may also be that of an unknown or redefined block, with other properties. */
    TSI_FOR_CHAIN (const tsi_declared_property, declared, work->composer.rule->properties)
        if (!tsi_facts_value(facts, declared->property->name))
            facts->items[facts->count++] =
                (tsi_fact){declared->property->name, declared->property->values[0]};
}

static ts_status shape_state(shaping *work, uint32_t index, tsi_facts *facts)
{
    tsi_neighbour_rules *variants = work->variants;
    const tsi_neighbour_property *properties = variants ? variants->properties : NULL;
    uint32_t count = variants ? variants->combination_count : 1;
    uint32_t alone =
        variants ? tsi_combination_at(work->composer.registry, properties, facts, NULL) : 0;
    uint32_t stored_count = facts->count;
    for (uint32_t combination = 0; combination < count; combination++) {
        facts->count = stored_count;
        uint32_t ruled_out = tsi_combination_add_facts(properties, combination, facts);
        if (ruled_out > 0) {
            combination += ruled_out - 1;
            continue;
        }
        const ts_shape **shapes = variants ? variants->by_state[index][combination].shapes : NULL;
        tsi_layer_info layers[TS_LAYER_COUNT];
        for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
            layers[layer] = *tsi_block_layer(work->block, index, (ts_layer)layer);
            layers[layer].shape = shapes ? shapes[layer] : layers[layer].shape;
        }
        TSI_TRY(tsi_compose(&work->composer, facts, layers));
        for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
            if (shapes)
                shapes[layer] = layers[layer].shape;
            if (combination == alone)
                work->infos[layer][index] = layers[layer];
        }
    }
    return TS_OK;
}

static ts_status turn_shape(const shaping *work, uint32_t rotation, const ts_shape **shape)
{
    ts_registry *registry = work->composer.registry;
    return tsi_rotation_shape(registry->context, registry->shapes, *shape, rotation, shape,
                              work->composer.error);
}

static ts_status turn_cases(const shaping *work, uint32_t rotation, tsi_layer_info *info)
{
    ts_registry *registry = work->composer.registry;
    ts_error *error = work->composer.error;
    tsi_entity_case *cases =
        tsi_arena_copy(&registry->arena, info->cases, info->case_count, sizeof *cases);
    if (!cases)
        return tsi_fail_memory(error);
    info->cases = cases;
    for (uint32_t i = 0; i < info->case_count; i++) {
        TSI_TRY(turn_shape(work, rotation, &cases[i].shape));
        TSI_TRY(
            tsi_shape_cut(registry->shapes, cases[i].shape, TSI_UNIT_BOX, &cases[i].shape, error));
    }
    return TS_OK;
}

static ts_status turn_layer(shaping *work, uint32_t upright, uint32_t rotation, ts_layer layer)
{
    tsi_layer_info *info = &work->infos[layer][upright + rotation];
    *info = work->infos[layer][upright];
    TSI_TRY(turn_shape(work, rotation, &info->shape));
    if (info->case_count > 0)
        TSI_TRY(turn_cases(work, rotation, info));
    bool is_diagonal =
        rotation >= TSI_FIRST_DIAGONAL_ROTATION && rotation < TSI_FIRST_IDLE_ROTATION;
    if (is_diagonal && info->shape->box_count > 0 && info->accuracy == TS_ACCURACY_EXACT)
        info->accuracy = TS_ACCURACY_ESTIMATED;
    tsi_neighbour_rules *variants = work->variants;
    for (size_t i = 0; variants && i < variants->combination_count; i++) {
        const ts_shape **shape = &variants->by_state[upright + rotation][i].shapes[layer];
        *shape = variants->by_state[upright][i].shapes[layer];
        TSI_TRY(turn_shape(work, rotation, shape));
    }
    return TS_OK;
}

/* The rotations of one combination of values, of which `index` is the first. */
static ts_status shape_row(shaping *work, uint32_t index)
{
    uint32_t rotation_count = work->block->rotation_count;
    uint32_t lookalike = tsi_first_lookalike(&work->likeness, index);
    if (lookalike < index && started_alike(work, lookalike, index)) {
        for (uint32_t rotation = 0; rotation < rotation_count; rotation++)
            copy_state(work, lookalike + rotation, index + rotation);
        return TS_OK;
    }
    for (uint32_t rotation = 0; rotation < rotation_count; rotation++)
        TSI_TRY(start_state(work, index + rotation));
    tsi_facts facts;
    read_facts(work, index, &facts);
    if (work->coverage == TSI_COVERS_SOME &&
        !tsi_selector_picks(&work->composer.rule->selector, &facts, NULL))
        return TS_OK;
    TSI_TRY(shape_state(work, index, &facts));
    for (uint32_t rotation = 1; rotation < rotation_count; rotation++)
        for (int layer = 0; layer < TS_LAYER_COUNT; layer++)
            if (work->composer.rule->touches[layer])
                TSI_TRY(turn_layer(work, index, rotation, (ts_layer)layer));
    return TS_OK;
}

static ts_status start_variants(shaping *work, const tsi_neighbour_property *properties)
{
    tsi_arena *arena = &work->composer.registry->arena;
    uint32_t count = tsi_combination_count(properties);
    if (work->block->state_count > VARIANT_LIMIT / count)
        return tsi_fail(work->composer.error, TS_ERR_LIMIT,
                        "neighbours: %u states in %u combinations are more than %d shapes",
                        work->block->state_count, count, VARIANT_LIMIT);
    tsi_neighbour_rules rules = {properties, count, NULL};
    rules.by_state =
        (tsi_variant **)tsi_arena_alloc(arena, work->block->state_count, sizeof *rules.by_state);
    work->variants = rules.by_state ? tsi_arena_copy(arena, &rules, 1, sizeof rules) : NULL;
    return work->variants ? TS_OK : tsi_fail_memory(work->composer.error);
}

static ts_status shape_block(shaping *work, ts_block block)
{
    ts_registry *registry = work->composer.registry;
    tsi_block *entry = tsi_registry_block(registry, block);
    const tsi_neighbour_property *properties = tsi_neighbour_properties(work->composer.rule, entry);
    if (properties)
        TSI_TRY(start_variants(work, properties));
    for (uint32_t index = 0; index < work->state_count; index += entry->rotation_count)
        TSI_TRY(shape_row(work, index));
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++)
        if (work->composer.rule->touches[layer])
            TSI_TRY(tsi_registry_set_layer(registry, block, (ts_layer)layer, work->infos[layer],
                                           work->state_count, work->composer.error));
    entry->rules = work->variants;
    return TS_OK;
}

static ts_status shape_afresh(tsi_composer composer, ts_block block, tsi_coverage coverage)
{
    const ts_context *context = composer.registry->context;
    const tsi_block *entry = tsi_registry_block(composer.registry, block);
    const tsi_likeness likeness =
        tsi_likeness_for(composer.registry, composer.rule, entry, coverage);
    bool is_uniform = likeness.is_total && entry->rotation_count == 1 &&
                      !entry->layers[TS_LAYER_SELECTION].choices &&
                      !entry->layers[TS_LAYER_COLLISION].choices &&
                      !tsi_neighbour_properties(composer.rule, entry);
    uint32_t count = is_uniform ? 1 : entry->state_count;
    tsi_layer_info *infos = tsi_alloc(context, count, TS_LAYER_COUNT * sizeof *infos);
    if (!infos)
        return tsi_fail_memory(composer.error);
    shaping work = {.composer = composer,
                    .block = entry,
                    .coverage = coverage,
                    .likeness = likeness,
                    .state_count = count,
                    .infos = {infos, infos + count}};
    ts_status status = shape_block(&work, block);
    TSI_ARRAY_FREE(context, &work.composer.boxes);
    tsi_free(context, infos);
    return status;
}

/* Whether the rule only says that selection is collision, as is so for most of a game's states. */
static bool only_copies_collision(const tsi_rule *rule)
{
    const tsi_layer_plan *plan = &rule->layers[TS_LAYER_SELECTION];
    const tsi_part *part = plan->parts.first;
    if (plan->parts.count != 1 || plan->entities.count || part->source != TS_PART_COLLISION ||
        part->when.count || part->x_turns || part->y_turns || part->turn ||
        tsi_settings_say_anything(&plan->settings))
        return false;
    for (size_t i = 0; i < TSI_COUNT_OF(part->grow); i++)
        if (part->grow[i] != 0)
            return false;
    return !rule->touches[TS_LAYER_COLLISION];
}

static bool has_entity_cases(const tsi_block *block, ts_layer layer)
{
    for (uint32_t i = 0; i < (block->layers[layer].choices ? block->state_count : 1); i++)
        if (tsi_block_layer(block, i, layer)->case_count > 0)
            return true;
    return false;
}

static bool reads_states(const tsi_rule *rule)
{
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
        TSI_FOR_CHAIN (const tsi_part, part, rule->layers[layer].parts)
            if (part->when.count > 0 || part->turn)
                return true;
        if (rule->layers[layer].entities.count > 0)
            return true;
    }
    return false;
}

/* A lone term that named the block picks its states by their properties alone. */
static bool picks_by_properties(const tsi_selector *selector, const tsi_block *block)
{
    return selector->count == 1 && selector->has_plain_term && block->legacy_id < 0;
}

ts_status tsi_rule_shape(ts_registry *registry, const tsi_rule *rule, ts_block block,
                         tsi_coverage coverage, ts_error *error)
{
    if (!rule->touches[TS_LAYER_SELECTION] && !rule->touches[TS_LAYER_COLLISION] &&
        !rule->neighbours.first)
        return TS_OK;
    const tsi_composer composer = {.registry = registry, .rule = rule, .error = error};
    tsi_block *entry = tsi_registry_block(registry, block);
    if (coverage != TSI_COVERS_ALL && !picks_by_properties(&rule->selector, entry))
        return shape_afresh(composer, block, coverage);
    if (coverage == TSI_COVERS_ALL && !tsi_neighbour_properties(rule, entry) &&
        only_copies_collision(rule) && !has_entity_cases(entry, TS_LAYER_COLLISION)) {
        entry->layers[TS_LAYER_SELECTION] = entry->layers[TS_LAYER_COLLISION];
        return TS_OK;
    }

    bool reads = tsi_neighbour_properties(rule, entry) || reads_states(rule);
    const tsi_shaping_key key = {.rule = rule,
                                 .properties = entry->property_count ? entry->properties : NULL,
                                 .value_rows = entry->value_rows,
                                 .old_kind = reads ? tsi_old_kind_of(registry, entry) : NULL,
                                 .neighbours = entry->rules,
                                 .layers = {entry->layers[0], entry->layers[1]},
                                 .property_count = entry->property_count,
                                 .state_count = entry->state_count};
    tsi_shaping_memo *memo =
        &registry->pack_state->memos[tsi_hash(&key, sizeof key) % TSI_MEMO_COUNT];
    if (memcmp(&memo->key, &key, sizeof key) == 0) {
        memcpy(entry->layers, memo->layers, sizeof entry->layers);
        entry->rules = memo->neighbours;
        return TS_OK;
    }
    TSI_TRY(shape_afresh(composer, block, coverage));
    *memo = (tsi_shaping_memo){key, entry->rules, {entry->layers[0], entry->layers[1]}};
    return TS_OK;
}
