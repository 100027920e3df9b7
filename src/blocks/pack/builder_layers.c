/* The calls that describe a rule's two layers. */
#include "base/options.h"
#include "blocks/pack/builder.h"

#include <math.h>

#define SHIFT_LIMIT 0.25

enum {
    ENTITY_FLAGS = TS_ENTITY_SNEAKING | TS_ENTITY_WALKS_ON_SNOW | TS_ENTITY_HOLDS_SCAFFOLDING |
                   TS_ENTITY_HOLDS_LIGHT
};

static ts_status find_plan(ts_pack *pack, ts_layer layer, tsi_layer_plan **plan)
{
    if ((uint32_t)layer >= TS_LAYER_COUNT)
        return tsi_fail(&pack->failure, TS_ERR_ARGUMENT, "there is no layer %d", (int)layer);
    TSI_TRY(tsi_rule_own_layers(pack->registry, pack->open, &pack->failure));
    *plan = &pack->open->own_layers[layer];
    return TS_OK;
}

static ts_status read_turns(char axis, int32_t degrees, uint32_t *turns, ts_error *error)
{
    if (degrees % 90 != 0)
        return tsi_fail(error, TS_ERR_ARGUMENT, "%c is %d, which is not a multiple of 90", axis,
                        degrees);
    *turns = (uint32_t)(degrees / 90) % 4;
    return TS_OK;
}

static ts_status check_part(const ts_part *part, ts_error *error)
{
    if (part->source > TS_PART_COLLISION)
        return tsi_fail(error, TS_ERR_ARGUMENT, "there is no source %u", part->source);
    if (part->box_count > 0 && (!part->boxes || part->source != TS_PART_BOXES))
        return tsi_fail(error, TS_ERR_ARGUMENT, "a part takes either boxes or a layer's shape");
    for (size_t i = 0; i < part->box_count; i++)
        TSI_TRY(tsi_box_check(&part->boxes[i], i, error));
    for (size_t i = 0; i < TSI_COUNT_OF(part->grow); i++)
        if (!(fabs(part->grow[i]) <= TS_SHAPE_REACH_LIMIT))
            return tsi_fail(error, TS_ERR_ARGUMENT, "a box cannot grow by %g", part->grow[i]);
    return TS_OK;
}

static ts_status add_part(ts_pack *pack, ts_layer layer, const ts_part *given)
{
    ts_registry *registry = pack->registry;
    ts_error *error = &pack->failure;
    tsi_layer_plan *plan;
    ts_part part;
    TSI_TRY(find_plan(pack, layer, &plan));
    TSI_TRY(TSI_READ_OPTIONS(&part, given, error));
    TSI_TRY(check_part(&part, error));
    tsi_part *added = tsi_arena_alloc(&registry->arena, 1, sizeof *added);
    if (!added)
        return tsi_fail_memory(error);
    *added = (tsi_part){.otherwise = part.otherwise,
                        .source = (ts_part_source)part.source,
                        .box_count = part.box_count};
    memcpy(added->grow, part.grow, sizeof added->grow);
    if (part.box_count > 0) {
        added->boxes = tsi_arena_copy(&registry->arena, part.boxes, part.box_count, sizeof(ts_box));
        if (!added->boxes)
            return tsi_fail_memory(error);
    }
    TSI_TRY(read_turns('x', part.x, &added->x_turns, error));
    TSI_TRY(read_turns('y', part.y, &added->y_turns, error));
    TSI_TRY(tsi_condition_parse(registry, tsi_slice_of(part.when), &added->when, error));
    if (part.turn)
        TSI_TRY(tsi_pack_copy_word(pack, "property", part.turn, &added->turn));

    if (!plan->entities.last)
        plan->mode = TSI_LAYER_SHAPED;
    tsi_parts *parts = plan->entities.last ? &plan->entities.last->parts : &plan->parts;
    TSI_CHAIN_ADD(parts, added);
    return TS_OK;
}

ts_status ts_pack_add_part(ts_pack *pack, ts_layer layer, const ts_part *part, ts_error *error)
{
    TSI_PACK_CALL(pack, error, add_part(pack, layer, part));
}

static ts_status reset_layer(ts_pack *pack, ts_layer layer, tsi_layer_mode mode)
{
    tsi_layer_plan *plan;
    TSI_TRY(find_plan(pack, layer, &plan));
    plan->mode = mode;
    plan->parts = (tsi_parts){0};
    return TS_OK;
}

ts_status ts_pack_clear_layer(ts_pack *pack, ts_layer layer, ts_error *error)
{
    TSI_PACK_CALL(pack, error, reset_layer(pack, layer, TSI_LAYER_SHAPED));
}

ts_status ts_pack_keep_layer(ts_pack *pack, ts_layer layer, ts_error *error)
{
    TSI_PACK_CALL(pack, error, reset_layer(pack, layer, TSI_LAYER_KEPT));
}

static ts_status add_entity_case(ts_pack *pack, ts_layer layer, const ts_entity_case *given)
{
    ts_error *error = &pack->failure;
    tsi_layer_plan *plan;
    ts_entity_case option;
    TSI_TRY(find_plan(pack, layer, &plan));
    TSI_TRY(TSI_READ_OPTIONS(&option, given, error));
    if ((option.required & option.forbidden) ||
        ((option.required | option.forbidden) & ~(uint32_t)ENTITY_FLAGS))
        return tsi_fail(error, TS_ERR_ARGUMENT, "a flag is unknown, or required and forbidden");
    if ((option.above && !isfinite(*option.above)) || (option.fallen && !isfinite(*option.fallen)))
        return tsi_fail(error, TS_ERR_ARGUMENT, "a height is not finite");
    tsi_entity_plan *added = tsi_arena_alloc(&pack->registry->arena, 1, sizeof *added);
    if (!added)
        return tsi_fail_memory(error);
    added->test = (tsi_entity_case){.required = option.required,
                                    .forbidden = option.forbidden,
                                    .above = option.above ? *option.above : -HUGE_VAL,
                                    .fallen = option.fallen ? *option.fallen : -HUGE_VAL};
    TSI_TRY(tsi_condition_parse(pack->registry, tsi_slice_of(option.when), &added->when, error));
    TSI_CHAIN_ADD(&plan->entities, added);
    return TS_OK;
}

ts_status ts_pack_add_entity_case(ts_pack *pack, ts_layer layer, const ts_entity_case *option,
                                  ts_error *error)
{
    TSI_PACK_CALL(pack, error, add_entity_case(pack, layer, option));
}

ts_status tsi_settings_check(const tsi_layer_settings *settings, ts_error *error)
{
    if ((uint32_t)settings->combine > TS_COMBINE_BOUNDS ||
        (uint32_t)settings->accuracy > TS_ACCURACY_UNKNOWN)
        return tsi_fail(error, TS_ERR_ARGUMENT, "no such accuracy or way to combine boxes");
    if (!(settings->shift >= 0 && settings->shift <= SHIFT_LIMIT))
        return tsi_fail(error, TS_ERR_ARGUMENT, "a shift of %g is not from 0 to %g",
                        settings->shift, SHIFT_LIMIT);
    return TS_OK;
}

static ts_status change_settings(ts_pack *pack, ts_layer layer, tsi_layer_settings change)
{
    tsi_layer_plan *plan;
    TSI_TRY(find_plan(pack, layer, &plan));
    TSI_TRY(tsi_settings_check(&change, &pack->failure));
    tsi_settings_inherit(&change, &plan->settings);
    plan->settings = change;
    return TS_OK;
}

ts_status ts_pack_set_combine(ts_pack *pack, ts_layer layer, ts_combine combine, ts_error *error)
{
    const tsi_layer_settings change = {.has_combine = true, .combine = combine};
    TSI_PACK_CALL(pack, error, change_settings(pack, layer, change));
}

ts_status ts_pack_set_accuracy(ts_pack *pack, ts_layer layer, ts_accuracy accuracy, ts_error *error)
{
    const tsi_layer_settings change = {.has_accuracy = true, .accuracy = accuracy};
    TSI_PACK_CALL(pack, error, change_settings(pack, layer, change));
}

ts_status ts_pack_set_shift(ts_pack *pack, ts_layer layer, double limit, ts_error *error)
{
    const tsi_layer_settings change = {.has_shift = true, .shift = limit};
    TSI_PACK_CALL(pack, error, change_settings(pack, layer, change));
}

static ts_status set_callback(ts_pack *pack, ts_layer layer, ts_shape_fn *callback, void *user)
{
    tsi_layer_plan *plan;
    TSI_TRY(find_plan(pack, layer, &plan));
    if (!callback)
        return tsi_fail(&pack->failure, TS_ERR_ARGUMENT, "the callback is NULL");
    plan->callback = callback;
    plan->user = user;
    return TS_OK;
}

ts_status ts_pack_set_callback(ts_pack *pack, ts_layer layer, ts_shape_fn *callback, void *user,
                               ts_error *error)
{
    TSI_PACK_CALL(pack, error, set_callback(pack, layer, callback, user));
}
