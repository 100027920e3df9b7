/* The calls that start a pack and its rules, and say what a block is apart from its shape. */
#include "blocks/pack/builder.h"

#include "base/options.h"
#include "blocks/rotation.h"

enum { FOOTPRINT_LIMIT = 1 << 16 };

void tsi_rule_locate(const tsi_rule *rule, ts_error *error)
{
    static const char *const kinds[] = {"block", "family", "template"};
    tsi_error_locate(error, "%s: %s \"%.100s\"", rule->pack_name, kinds[rule->kind], rule->name);
}

ts_status tsi_rule_own_layers(ts_registry *registry, tsi_rule *rule, ts_error *error)
{
    if (!rule->own_layers)
        rule->own_layers =
            tsi_arena_alloc(&registry->arena, TS_LAYER_COUNT, sizeof *rule->own_layers);
    if (!rule->own_layers)
        return tsi_fail_memory(error);
    rule->layers = rule->own_layers;
    return TS_OK;
}

ts_status tsi_pack_note(ts_pack *pack, ts_status status, ts_error *error)
{
    if (status == TS_OK)
        return TS_OK;
    if (!pack->is_from_file && pack->open)
        tsi_rule_locate(pack->open, &pack->failure);
    else if (!pack->is_from_file)
        tsi_error_locate(&pack->failure, "%s", pack->name);
    if (error)
        *error = pack->failure;
    return status;
}

static ts_status check_usable(const ts_pack *pack, ts_error *error)
{
    if (!pack)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the pack is NULL");
    if (pack->failure.status != TS_OK && error)
        *error = pack->failure;
    return (ts_status)pack->failure.status;
}

ts_status tsi_pack_check_open(ts_pack *pack, ts_error *error)
{
    TSI_TRY(check_usable(pack, error));
    if (pack->open)
        return TS_OK;
    tsi_error_set(&pack->failure, TS_ERR_ARGUMENT, "add a block, a family or a template first");
    (void)tsi_pack_note(pack, TS_ERR_ARGUMENT, error);
    return TS_ERR_ARGUMENT;
}

ts_status tsi_pack_copy_word(ts_pack *pack, const char *what, const char *word, const char **copy)
{
    tsi_slice text = tsi_slice_of(word);
    TSI_TRY(tsi_check_word(what, text, &pack->failure));
    *copy = tsi_arena_text(&pack->registry->arena, text.text, text.length);
    return *copy ? TS_OK : tsi_fail_memory(&pack->failure);
}

static ts_status prepare_registry(ts_registry *registry, ts_error *error)
{
    if (registry->pack_state)
        return TS_OK;
    registry->pack_state = tsi_arena_alloc(&registry->arena, 1, sizeof *registry->pack_state);
    if (!registry->pack_state)
        return tsi_fail_memory(error);
    ts_status status = tsi_facts_prepare(registry, error);
    if (status != TS_OK)
        registry->pack_state = NULL;
    return status;
}

ts_status ts_pack_begin(ts_registry *registry, const char *name, ts_pack **pack, ts_error *error)
{
    if (!registry || !pack)
        return tsi_fail(error, TS_ERR_ARGUMENT, "a pack needs a registry and a result");
    TSI_TRY(prepare_registry(registry, error));
    name = name ? name : "pack";
    const char *copy = tsi_arena_text(&registry->arena, name, strlen(name));
    ts_pack *created = copy ? tsi_alloc_zeroed(registry->context, 1, sizeof *created) : NULL;
    if (!created)
        return tsi_fail_memory(error);
    created->registry = registry;
    created->name = copy;
    *pack = created;
    return TS_OK;
}

void ts_pack_discard(ts_pack *pack)
{
    if (pack)
        tsi_free(pack->registry->context, pack);
}

static ts_status select_block(ts_pack *pack, tsi_rule *rule)
{
    ts_registry *registry = pack->registry;
    ts_error *error = &pack->failure;
    const char *name = rule->name;
    if (name[0] != '\0' && name[strspn(name, "0123456789:")] == '\0')
        return tsi_selector_parse(registry, name, false, &rule->selector, error);
    if (strchr(name, '*') || strchr(name, '['))
        return tsi_fail(error, TS_ERR_ARGUMENT,
                        "a block's name cannot hold * or [; a family takes a selector");
    /* Some names in 7 Days to Die have spaces. */
    if (registry->game.edition != TS_EDITION_7DTD || name[0] == '\0')
        TSI_TRY(tsi_check_word("name", tsi_slice_of(name), error));
    char full[TSI_NAME_LIMIT];
    size_t length = tsi_registry_full_name(registry, name, strlen(name), full);
    if (length == 0)
        return tsi_fail(error, TS_ERR_LIMIT, "the name is longer than %d bytes",
                        TSI_NAME_LIMIT - 1);
    if (full[0] == ':' || full[length - 1] == ':')
        return tsi_fail(error, TS_ERR_ARGUMENT, "the name has nothing on one side of its colon");
    const char *copy = tsi_arena_text(&registry->arena, full, length);
    return copy ? tsi_selector_for_name(registry, copy, &rule->selector, error)
                : tsi_fail_memory(error);
}

static ts_status open_rule(ts_pack *pack, tsi_rule_kind kind, const char *name)
{
    static const tsi_layer_plan blank_layers[TS_LAYER_COUNT];
    tsi_arena *arena = &pack->registry->arena;
    pack->open = NULL;
    if (!name)
        return tsi_fail(&pack->failure, TS_ERR_ARGUMENT, "a rule's name or selector is NULL");
    tsi_rule *rule = tsi_arena_alloc(arena, 1, sizeof *rule);
    const char *copy = tsi_arena_text(arena, name, strlen(name));
    if (!rule || !copy)
        return tsi_fail_memory(&pack->failure);
    rule->kind = kind;
    rule->layers = blank_layers;
    rule->name = copy;
    rule->pack_name = pack->name;
    rule->is_embedded = pack->is_embedded;
    TSI_CHAIN_ADD(&pack->rules, rule);
    pack->open = rule;
    if (kind == TSI_RULE_FAMILY)
        return tsi_selector_parse(pack->registry, name, false, &rule->selector, &pack->failure);
    return kind == TSI_RULE_BLOCK ? select_block(pack, rule) : TS_OK;
}

static ts_status add_rule(ts_pack *pack, tsi_rule_kind kind, const char *name, ts_error *error)
{
    TSI_TRY(check_usable(pack, error));
    return tsi_pack_note(pack, open_rule(pack, kind, name), error);
}

ts_status ts_pack_add_block(ts_pack *pack, const char *name, ts_error *error)
{
    return add_rule(pack, TSI_RULE_BLOCK, name, error);
}

ts_status ts_pack_add_family(ts_pack *pack, const char *selector, ts_error *error)
{
    return add_rule(pack, TSI_RULE_FAMILY, selector, error);
}

ts_status ts_pack_add_template(ts_pack *pack, const char *name, ts_error *error)
{
    return add_rule(pack, TSI_RULE_TEMPLATE, name, error);
}

/* The templates of the embedded packs are hidden from others, so that they stay free to change. */
static const tsi_rule *last_template(const ts_pack *pack, const tsi_rule *first, const char *name)
{
    const tsi_rule *found = NULL;
    for (const tsi_rule *rule = first; rule; rule = rule->next)
        if (rule->kind == TSI_RULE_TEMPLATE && !rule->is_for_another_game &&
            rule->is_embedded == pack->is_embedded && tsi_same_word(rule->name, name))
            found = rule;
    return found;
}

static ts_status use_template(ts_pack *pack, const char *name)
{
    if (pack->open->kind == TSI_RULE_TEMPLATE)
        return tsi_fail(&pack->failure, TS_ERR_ARGUMENT, "a template cannot use another");
    name = name ? name : "";
    const tsi_rule *found = last_template(pack, pack->rules.first, name);
    pack->open->template_rule =
        found ? found : last_template(pack, pack->registry->pack_state->templates.first, name);
    if (!pack->open->template_rule && !pack->open->is_for_another_game)
        return tsi_fail(&pack->failure, TS_ERR_NOT_FOUND, "there is no template \"%.100s\"", name);
    return TS_OK;
}

ts_status ts_pack_use_template(ts_pack *pack, const char *name, ts_error *error)
{
    TSI_PACK_CALL(pack, error, use_template(pack, name));
}

static ts_status check_values(const ts_context *context, const char *const *values, size_t count,
                              ts_error *error)
{
    tsi_map seen = {.keys.context = context};
    ts_status status = TS_OK;
    for (size_t i = 0; i < count && status == TS_OK; i++) {
        tsi_slice value = tsi_slice_of(values[i]);
        status = tsi_check_word("value", value, error);
        if (status == TS_OK && !tsi_map_put(&seen, value.text, value.length, 0))
            status = tsi_fail_memory(error);
        if (status == TS_OK && seen.count != i + 1)
            status = tsi_fail(error, TS_ERR_ARGUMENT, "\"%.100s\" is listed twice", value.text);
    }
    tsi_map_free(&seen);
    return status;
}

static ts_status add_property(ts_pack *pack, const char *name, const char *const *values,
                              size_t count)
{
    tsi_rule *rule = pack->open;
    ts_error *error = &pack->failure;
    if (rule->kind != TSI_RULE_BLOCK)
        return tsi_fail(error, TS_ERR_ARGUMENT, "only a block's rule can have properties");
    TSI_TRY(tsi_check_word("property", tsi_slice_of(name), error));
    if (!values || count == 0)
        return tsi_fail(error, TS_ERR_ARGUMENT, "a property needs at least one value");
    if (count > TS_PACK_STATE_LIMIT || rule->properties.count == TSI_PROPERTY_LIMIT)
        return tsi_fail(error, TS_ERR_LIMIT, "a block has at most %d properties and %d states",
                        TSI_PROPERTY_LIMIT, TS_PACK_STATE_LIMIT);
    TSI_FOR_CHAIN (const tsi_declared_property, other, rule->properties)
        if (tsi_same_word(other->property->name, name))
            return tsi_fail(error, TS_ERR_ARGUMENT, "the property \"%.100s\" is given twice", name);
    TSI_TRY(check_values(pack->registry->context, values, count, error));

    const tsi_property property = {name, values, (uint32_t)count, TSI_VALUE_STRING};
    tsi_declared_property *declared = tsi_arena_alloc(&pack->registry->arena, 1, sizeof *declared);
    if (!declared)
        return tsi_fail_memory(error);
    declared->property = tsi_registry_copy_properties(pack->registry, &property, 1);
    if (!declared->property)
        return tsi_fail_memory(error);
    TSI_CHAIN_ADD(&rule->properties, declared);
    return TS_OK;
}

ts_status ts_pack_add_property(ts_pack *pack, const char *name, const char *const *values,
                               size_t count, ts_error *error)
{
    TSI_PACK_CALL(pack, error, add_property(pack, name, values, count));
}

static ts_status new_word(ts_pack *pack, const char *what, const char *text, tsi_word **word)
{
    *word = tsi_arena_alloc(&pack->registry->arena, 1, sizeof **word);
    return *word ? tsi_pack_copy_word(pack, what, text, &(*word)->text)
                 : tsi_fail_memory(&pack->failure);
}

static ts_status find_neighbour_property(ts_pack *pack, const char *name,
                                         tsi_neighbour_property **found)
{
    TSI_FOR_CHAIN (tsi_neighbour_property, property, pack->open->neighbours) {
        *found = property;
        if (name && tsi_same_word(property->name, name))
            return TS_OK;
    }
    *found = tsi_arena_alloc(&pack->registry->arena, 1, sizeof **found);
    if (!*found)
        return tsi_fail_memory(&pack->failure);
    TSI_TRY(tsi_pack_copy_word(pack, "property", name, &(*found)->name));
    TSI_CHAIN_ADD(&pack->open->neighbours, *found);
    return TS_OK;
}

static ts_status find_outcome(ts_pack *pack, tsi_neighbour_property *property, const char *value,
                              uint32_t *outcome)
{
    *outcome = 1;
    TSI_FOR_CHAIN (const tsi_word, known, property->values) {
        if (value && tsi_same_word(known->text, value))
            return TS_OK;
        ++*outcome;
    }
    tsi_word *word;
    TSI_TRY(new_word(pack, "value", value, &word));
    TSI_CHAIN_ADD(&property->values, word);
    uint64_t combinations = 1;
    TSI_FOR_CHAIN (const tsi_neighbour_property, each, pack->open->neighbours)
        combinations *= each->values.count + 1;
    if (combinations > TS_PACK_NEIGHBOUR_LIMIT)
        return tsi_fail(&pack->failure, TS_ERR_LIMIT,
                        "the neighbour properties have more than %d combinations",
                        TS_PACK_NEIGHBOUR_LIMIT);
    return TS_OK;
}

static ts_status add_neighbour_case(ts_pack *pack, const ts_neighbour_case *given)
{
    ts_registry *registry = pack->registry;
    ts_error *error = &pack->failure;
    ts_neighbour_case option;
    TSI_TRY(TSI_READ_OPTIONS(&option, given, error));
    tsi_neighbour_case *added = tsi_arena_alloc(&registry->arena, 1, sizeof *added);
    if (!added)
        return tsi_fail_memory(error);
    tsi_neighbour_property *property;
    TSI_TRY(find_neighbour_property(pack, option.property, &property));
    TSI_TRY(find_outcome(pack, property, option.value, &added->outcome));
    TSI_TRY(tsi_condition_parse(registry, tsi_slice_of(option.when), &added->when, error));
    if (option.turn)
        TSI_TRY(tsi_pack_copy_word(pack, "property", option.turn, &added->turn));
    for (int face = 0; face < TS_FACE_COUNT; face++) {
        const char *selector = option.beside[face];
        if (selector)
            TSI_TRY(tsi_selector_parse(registry, selector, true, &added->beside[face], error));
    }
    TSI_CHAIN_ADD(&property->cases, added);
    return TS_OK;
}

ts_status ts_pack_add_neighbour_case(ts_pack *pack, const ts_neighbour_case *option,
                                     ts_error *error)
{
    TSI_PACK_CALL(pack, error, add_neighbour_case(pack, option));
}

static bool is_within_reach(int32_t offset)
{
    return offset > -TS_SHAPE_REACH_LIMIT && offset < TS_SHAPE_REACH_LIMIT;
}

static ts_status set_footprint(ts_pack *pack, const ts_cell *cells, size_t count)
{
    tsi_arena *arena = &pack->registry->arena;
    ts_error *error = &pack->failure;
    if (count > FOOTPRINT_LIMIT)
        return tsi_fail(error, TS_ERR_LIMIT, "a footprint has at most %d cells", FOOTPRINT_LIMIT);
    for (size_t i = 0; i < count; i++)
        if (!cells || !is_within_reach(cells[i].x) || !is_within_reach(cells[i].y) ||
            !is_within_reach(cells[i].z))
            return tsi_fail(error, TS_ERR_ARGUMENT, "cell %zu is not within %d of the anchor", i,
                            TS_SHAPE_REACH_LIMIT - 1);
    tsi_footprint *footprints = tsi_arena_alloc(arena, TS_ROTATION_COUNT, sizeof *footprints);
    ts_cell *turned = tsi_arena_alloc(arena, count * TS_ROTATION_COUNT, sizeof *turned);
    if (!footprints || !turned)
        return tsi_fail_memory(error);
    for (uint32_t rotation = 0; rotation < TS_ROTATION_COUNT && count > 0; rotation++) {
        size_t kept = tsi_rotation_footprint(rotation, cells, count, turned);
        footprints[rotation] = (tsi_footprint){turned, (uint32_t)kept};
        turned += kept;
    }
    pack->open->footprints = footprints;
    return TS_OK;
}

ts_status ts_pack_set_footprint(ts_pack *pack, const ts_cell *cells, size_t count, ts_error *error)
{
    TSI_PACK_CALL(pack, error, set_footprint(pack, cells, count));
}

static ts_status set_rotations(ts_pack *pack, uint32_t allowed)
{
    if (allowed == 0)
        return tsi_fail(&pack->failure, TS_ERR_ARGUMENT, "at least one rotation must be allowed");
    pack->open->has_rotations = true;
    pack->open->rotations = allowed;
    return TS_OK;
}

ts_status ts_pack_set_rotations(ts_pack *pack, uint32_t allowed, ts_error *error)
{
    TSI_PACK_CALL(pack, error, set_rotations(pack, allowed));
}

static ts_status add_tag(ts_pack *pack, const char *tag)
{
    tsi_word *word;
    TSI_TRY(new_word(pack, "tag", tag, &word));
    TSI_CHAIN_ADD(&pack->open->tags, word);
    return TS_OK;
}

ts_status ts_pack_add_tag(ts_pack *pack, const char *tag, ts_error *error)
{
    TSI_PACK_CALL(pack, error, add_tag(pack, tag));
}

ts_status ts_pack_set_colour(ts_pack *pack, uint32_t colour, ts_error *error)
{
    TSI_TRY(tsi_pack_check_open(pack, error));
    pack->open->has_colour = true;
    pack->open->colour = colour;
    return TS_OK;
}
