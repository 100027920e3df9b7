/* The keys of a rule that give shapes: parts, entity cases and neighbour properties. */
#include "blocks/pack/reader.h"

static ts_status read_lengths(tsi_pack_reader *reader, const tsi_node *node, double lengths[6])
{
    TSI_TRY(tsi_read_numbers(reader, node, lengths, 6));
    for (int i = 0; i < 6; i++)
        lengths[i] /= reader->unit;
    return TS_OK;
}

static ts_status read_boxes(tsi_pack_reader *reader, const tsi_node *node, ts_part *part)
{
    void *room;
    TSI_TRY(tsi_read_list(reader, node, sizeof(ts_box), &room));
    ts_box *boxes = room;
    part->boxes = boxes;
    TSI_FOR_CHILDREN (child, node) {
        double at[6];
        TSI_TRY(read_lengths(reader, child, at));
        boxes[part->box_count] = (ts_box){{at[0], at[1], at[2]}, {at[3], at[4], at[5]}};
        reader->place = node;
        TSI_TRY(tsi_box_check(&boxes[part->box_count], part->box_count, reader->error));
        part->box_count++;
    }
    return TS_OK;
}

static ts_status read_part_key(tsi_pack_reader *reader, const tsi_node *node, ts_part *part)
{
    const char *key = node->key;
    if (tsi_same_word(key, "boxes"))
        return read_boxes(reader, node, part);
    if (tsi_same_word(key, "when"))
        return tsi_read_condition(reader, node, &part->when);
    if (tsi_same_word(key, "x") || tsi_same_word(key, "y"))
        return tsi_read_integer(reader, node, key[0] == 'x' ? &part->x : &part->y);
    if (tsi_same_word(key, "turn"))
        return tsi_read_string(reader, node, &part->turn);
    if (tsi_same_word(key, "grow"))
        return read_lengths(reader, node, part->grow);
    if (tsi_same_word(key, "from")) {
        TSI_TRY(tsi_read_choice(reader, node, "selection, collision", &part->source));
        part->source += TS_PART_SELECTION;
    } else if (tsi_same_word(key, "otherwise")) {
        TSI_TRY(tsi_read_type(reader, node, TSI_NODE_BOOL));
        part->otherwise = node->truth;
    }
    return TS_OK;
}

static ts_status read_parts(tsi_pack_reader *reader, const tsi_node *list, ts_layer layer)
{
    TSI_TRY(tsi_read_type(reader, list, TSI_NODE_ARRAY));
    TSI_FOR_CHILDREN (node, list) {
        if (node->type == TSI_NODE_ARRAY)
            return tsi_read_fail(reader, node, "expected a part such as {\"boxes\": [...]}");
        TSI_TRY(tsi_read_object(reader, node, "boxes, when, y, x, turn, grow, from, otherwise"));
        if (!tsi_node_member(node, "boxes") == !tsi_node_member(node, "from"))
            return tsi_read_fail(reader, node, "a part needs either \"boxes\" or \"from\"");
        ts_part part = {.size = sizeof part};
        TSI_FOR_CHILDREN (child, node)
            TSI_TRY(read_part_key(reader, child, &part));
        reader->place = node;
        TSI_TRY(ts_pack_add_part(reader->pack, layer, &part, reader->error));
    }
    return TS_OK;
}

ts_status tsi_read_layer(tsi_pack_reader *reader, const tsi_node *node, ts_layer layer)
{
    if (node->type == TSI_NODE_STRING && tsi_same_word(node->string, "keep"))
        return ts_pack_keep_layer(reader->pack, layer, reader->error);
    if (node->type != TSI_NODE_ARRAY)
        return tsi_read_fail(reader, node, "expected a list of parts or \"keep\", but found %s",
                             tsi_node_type_name(node->type));
    TSI_TRY(ts_pack_clear_layer(reader->pack, layer, reader->error));
    return read_parts(reader, node, layer);
}

/* In the order of the bits of ts_entity_flag. */
#define ENTITY_FLAGS "sneaking, walks_on_snow, holds_scaffolding, holds_light"

static ts_status read_entity_case(tsi_pack_reader *reader, const tsi_node *node)
{
    TSI_TRY(
        tsi_read_object(reader, node, "selection, collision, when, above, fallen, " ENTITY_FLAGS));
    ts_entity_case option = {.size = sizeof option};
    double above, fallen;
    TSI_TRY(tsi_read_condition(reader, tsi_node_member(node, "when"), &option.when));
    TSI_FOR_CHILDREN (child, node) {
        int flag = tsi_word_position(ENTITY_FLAGS, tsi_slice_of(child->key));
        if (flag >= 0) {
            TSI_TRY(tsi_read_type(reader, child, TSI_NODE_BOOL));
            *(child->truth ? &option.required : &option.forbidden) |= 1U << flag;
        } else if (tsi_same_word(child->key, "above")) {
            TSI_TRY(tsi_read_number(reader, child, &above));
            option.above = &above;
        } else if (tsi_same_word(child->key, "fallen")) {
            TSI_TRY(tsi_read_number(reader, child, &fallen));
            option.fallen = &fallen;
        }
    }
    if (!tsi_node_member(node, "selection") && !tsi_node_member(node, "collision"))
        return tsi_read_fail(reader, node, "a case needs \"selection\" or \"collision\"");
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
        const tsi_node *parts = tsi_node_member(node, ts_layer_name((ts_layer)layer));
        if (!parts)
            continue;
        reader->place = node;
        TSI_TRY(ts_pack_add_entity_case(reader->pack, (ts_layer)layer, &option, reader->error));
        TSI_TRY(read_parts(reader, parts, (ts_layer)layer));
    }
    return TS_OK;
}

ts_status tsi_read_entities(tsi_pack_reader *reader, const tsi_node *node)
{
    TSI_TRY(tsi_read_type(reader, node, TSI_NODE_ARRAY));
    TSI_FOR_CHILDREN (child, node)
        TSI_TRY(read_entity_case(reader, child));
    return TS_OK;
}

static ts_status read_beside(tsi_pack_reader *reader, const tsi_node *node,
                             ts_neighbour_case *option)
{
    TSI_TRY(tsi_read_object(reader, node, TSI_FACE_NAMES));
    TSI_FOR_CHILDREN (child, node) {
        int face = tsi_face_named(child->key);
        if (face >= 0)
            TSI_TRY(tsi_read_selector(reader, child, &option->beside[face]));
    }
    return TS_OK;
}

static ts_status read_long_case(tsi_pack_reader *reader, const tsi_node *node,
                                ts_neighbour_case *option)
{
    TSI_TRY(tsi_read_object(reader, node, "value, beside, when, turn"));
    const tsi_node *value = tsi_node_member(node, "value");
    const tsi_node *beside = tsi_node_member(node, "beside");
    const tsi_node *turn = tsi_node_member(node, "turn");
    if (!value)
        return tsi_read_fail(reader, node, "a case needs a \"value\"");
    TSI_TRY(tsi_read_value(reader, value, &option->value));
    TSI_TRY(tsi_read_condition(reader, tsi_node_member(node, "when"), &option->when));
    if (turn)
        TSI_TRY(tsi_read_string(reader, turn, &option->turn));
    return beside ? read_beside(reader, beside, option) : TS_OK;
}

static ts_status read_neighbour_case(tsi_pack_reader *reader, const tsi_node *node,
                                     const char *property)
{
    ts_neighbour_case option = {.size = sizeof option, .property = property, .value = "true"};
    TSI_TRY((node->key ? read_beside : read_long_case)(reader, node, &option));
    reader->place = node;
    return ts_pack_add_neighbour_case(reader->pack, &option, reader->error);
}

ts_status tsi_read_neighbours(tsi_pack_reader *reader, const tsi_node *node)
{
    TSI_TRY(tsi_read_object(reader, node, NULL));
    TSI_FOR_CHILDREN (property, node) {
        if (property->type != TSI_NODE_ARRAY) {
            TSI_TRY(read_neighbour_case(reader, property, property->key));
            continue;
        }
        if (property->count == 0)
            return tsi_read_fail(reader, property, "a property needs at least one case");
        TSI_FOR_CHILDREN (option, property)
            TSI_TRY(read_neighbour_case(reader, option, property->key));
    }
    return TS_OK;
}
