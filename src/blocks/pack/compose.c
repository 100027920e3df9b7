#include "blocks/pack/compose.h"

#include <math.h>

enum { RELEASE_1_18 = 11800 };

static ts_box place_box(ts_box box, const tsi_part *part, int facing)
{
    if (part->x_turns)
        box = tsi_box_turn(box, 0, part->x_turns);
    uint32_t y_turns = (part->y_turns + (facing < 0 ? 0 : tsi_turns_to_face(facing))) % 4;
    if (y_turns)
        box = tsi_box_turn(box, 1, y_turns);
    if (facing == TS_FACE_DOWN || facing == TS_FACE_UP)
        box = tsi_box_turn(box, 0, facing == TS_FACE_DOWN ? 1 : 3);
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] += part->grow[axis];
        box.max[axis] += part->grow[3 + axis];
    }
    return box;
}

static ts_status add_part(tsi_composer *composer, const tsi_part *part, const tsi_facts *facts,
                          const tsi_layer_info *layers, tsi_layer_info *result)
{
    const ts_box *boxes = part->boxes;
    size_t count = part->box_count;
    if (part->source != TS_PART_BOXES) {
        const tsi_layer_info *source =
            &layers[part->source == TS_PART_SELECTION ? TS_LAYER_SELECTION : TS_LAYER_COLLISION];
        boxes = source->shape->boxes;
        count = source->shape->box_count;
        result->accuracy =
            source->accuracy > result->accuracy ? source->accuracy : result->accuracy;
        result->shift_limit = fmax(result->shift_limit, source->shift_limit);
    }
    if (!TSI_RESERVE(composer->registry->context, &composer->boxes, count))
        return tsi_fail_memory(composer->error);
    int facing = part->turn ? tsi_face_named(tsi_facts_value(facts, part->turn)) : -1;
    for (size_t i = 0; i < count; i++) {
        ts_box box = place_box(boxes[i], part, facing);
        /* It was sound before it grew. */
        bool is_inverted =
            box.min[0] > box.max[0] || box.min[1] > box.max[1] || box.min[2] > box.max[2];
        ts_status status = is_inverted ? tsi_box_check(&box, i, composer->error) : TS_OK;
        if (status != TS_OK) {
            tsi_error_locate(composer->error, "grow");
            return status;
        }
        composer->boxes.items[composer->boxes.count++] = box;
    }
    return TS_OK;
}

static ts_status combine(const tsi_composer *composer, ts_layer layer, const ts_box *boxes,
                         size_t count, const ts_shape **shape)
{
    const ts_game *game = &composer->registry->game;
    ts_shape_pool *pool = composer->registry->shapes;
    const tsi_layer_settings *settings = &composer->rule->layers[layer].settings;
    if (!settings->has_combine || settings->combine == TS_COMBINE_LIST)
        return ts_shape_from_boxes(pool, boxes, count, shape, composer->error);
    if (settings->combine == TS_COMBINE_BOUNDS)
        return tsi_shape_around_boxes(pool, boxes, count, shape, composer->error);
    bool y_first = game->edition != TS_EDITION_JAVA || game->release >= RELEASE_1_18;
    return tsi_shape_merge_boxes(pool, boxes, count, y_first, shape, composer->error);
}

static ts_status unite_parts(tsi_composer *composer, ts_layer layer, const tsi_parts *parts,
                             const tsi_facts *facts, const tsi_layer_info *layers,
                             tsi_layer_info *result)
{
    *result = (tsi_layer_info){0};
    composer->boxes.count = 0;
    bool has_applied = false;
    TSI_FOR_CHAIN (const tsi_part, part, *parts) {
        if ((part->otherwise && has_applied) || !tsi_condition_holds(&part->when, facts, NULL))
            continue;
        has_applied = true;
        TSI_TRY(add_part(composer, part, facts, layers, result));
    }
    return combine(composer, layer, composer->boxes.items, composer->boxes.count, &result->shape);
}

static ts_status compose_cases(tsi_composer *composer, ts_layer layer, const tsi_facts *facts,
                               const tsi_layer_info *layers, tsi_layer_info *result)
{
    const tsi_layer_plan *plan = &composer->rule->layers[layer];
    tsi_entity_case *cases =
        tsi_arena_alloc(&composer->registry->arena, plan->entities.count, sizeof *cases);
    if (!cases)
        return tsi_fail_memory(composer->error);
    uint32_t count = 0;
    TSI_FOR_CHAIN (const tsi_entity_plan, entity, plan->entities) {
        if (!tsi_condition_holds(&entity->when, facts, NULL))
            continue;
        tsi_layer_info united;
        TSI_TRY(unite_parts(composer, layer, &entity->parts, facts, layers, &united));
        if (united.shape->leaves_cell)
            return tsi_fail(composer->error, TS_ERR_ARGUMENT,
                            "a shape in \"entities\" must stay inside its cell");
        cases[count] = entity->test;
        cases[count++].shape = united.shape;
    }
    result->cases = count ? cases : NULL;
    result->case_count = count;
    return TS_OK;
}

static ts_status compose_layer(tsi_composer *composer, ts_layer layer, const tsi_facts *facts,
                               tsi_layer_info *layers)
{
    const tsi_layer_plan *plan = &composer->rule->layers[layer];
    const tsi_layer_settings *settings = &plan->settings;
    tsi_layer_info result = layers[layer];
    if (plan->mode == TSI_LAYER_SHAPED)
        TSI_TRY(unite_parts(composer, layer, &plan->parts, facts, layers, &result));
    else if (tsi_rule_shapes(composer->rule, layer))
        result = layers[TS_LAYER_SELECTION];
    if (plan->mode != TSI_LAYER_SHAPED && settings->has_combine && result.shape->box_count > 1)
        TSI_TRY(
            combine(composer, layer, result.shape->boxes, result.shape->box_count, &result.shape));
    if (plan->entities.count > 0)
        TSI_TRY(compose_cases(composer, layer, facts, layers, &result));
    if (settings->has_accuracy)
        result.accuracy = settings->accuracy;
    if (settings->has_shift)
        result.shift_limit = settings->shift;
    layers[layer] = result;
    return TS_OK;
}

ts_status tsi_compose(tsi_composer *composer, const tsi_facts *facts,
                      tsi_layer_info layers[TS_LAYER_COUNT])
{
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
        if (!composer->rule->touches[layer])
            continue;
        ts_status status = compose_layer(composer, (ts_layer)layer, facts, layers);
        if (status != TS_OK) {
            tsi_error_locate(composer->error, "%s", ts_layer_name((ts_layer)layer));
            return status;
        }
    }
    return TS_OK;
}
