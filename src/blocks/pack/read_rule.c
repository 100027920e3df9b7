/* The keys of a rule. */
#include "blocks/pack/reader.h"

#include <stdlib.h>

static ts_status read_use(tsi_pack_reader *reader, const tsi_node *node)
{
    const char *name;
    TSI_TRY(tsi_read_string(reader, node, &name));
    return ts_pack_use_template(reader->pack, name, reader->error);
}

static ts_status read_properties(tsi_pack_reader *reader, const tsi_node *node)
{
    TSI_TRY(tsi_read_object(reader, node, NULL));
    TSI_FOR_CHILDREN (property, node) {
        void *room;
        TSI_TRY(tsi_read_list(reader, property, sizeof(const char *), &room));
        const char **values = (const char **)room;
        size_t count = 0;
        TSI_FOR_CHILDREN (value, property)
            TSI_TRY(tsi_read_value(reader, value, &values[count++]));
        reader->place = property;
        TSI_TRY(ts_pack_add_property(reader->pack, property->key, values, count, reader->error));
    }
    return TS_OK;
}

static ts_status read_selection(tsi_pack_reader *reader, const tsi_node *node)
{
    return tsi_read_layer(reader, node, TS_LAYER_SELECTION);
}

static ts_status read_collision(tsi_pack_reader *reader, const tsi_node *node)
{
    return tsi_read_layer(reader, node, TS_LAYER_COLLISION);
}

static ts_status read_setting(tsi_pack_reader *reader, const char *key, const tsi_node *node,
                              tsi_layer_settings *settings)
{
    uint32_t choice;
    if (tsi_same_word(key, "accuracy")) {
        TSI_TRY(tsi_read_choice(reader, node, "exact, estimated, unknown", &choice));
        settings->has_accuracy = true;
        settings->accuracy = (ts_accuracy)choice;
    } else if (tsi_same_word(key, "combine")) {
        TSI_TRY(tsi_read_choice(reader, node, "list, merge, bounds", &choice));
        settings->has_combine = true;
        settings->combine = (ts_combine)choice;
    } else {
        TSI_TRY(tsi_read_number(reader, node, &settings->shift));
        settings->has_shift = true;
    }
    return tsi_settings_check(settings, reader->error);
}

static ts_status read_settings(tsi_pack_reader *reader, const tsi_node *node)
{
    tsi_rule *rule = reader->pack->open;
    if (node->type != TSI_NODE_OBJECT)
        return read_setting(reader, node->key, node, &rule->settings);
    TSI_TRY(tsi_read_object(reader, node, "selection, collision"));
    TSI_TRY(tsi_rule_own_layers(reader->pack->registry, rule, reader->error));
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
        const tsi_node *value = tsi_node_member(node, ts_layer_name((ts_layer)layer));
        if (value)
            TSI_TRY(read_setting(reader, node->key, value, &rule->own_layers[layer].settings));
    }
    return TS_OK;
}

static ts_status read_footprint(tsi_pack_reader *reader, const tsi_node *node)
{
    void *room;
    TSI_TRY(tsi_read_list(reader, node, sizeof(ts_cell), &room));
    ts_cell *cell = room;
    TSI_FOR_CHILDREN (child, node) {
        double checked[3];
        TSI_TRY(tsi_read_numbers(reader, child, checked, 3));
        TSI_TRY(tsi_read_integer(reader, child->first, &cell->x));
        TSI_TRY(tsi_read_integer(reader, child->first->next, &cell->y));
        TSI_TRY(tsi_read_integer(reader, child->first->next->next, &cell->z));
        cell++;
    }
    reader->place = node;
    return ts_pack_set_footprint(reader->pack, room, node->count, reader->error);
}

static ts_status read_rotations(tsi_pack_reader *reader, const tsi_node *node)
{
    TSI_TRY(tsi_read_type(reader, node, TSI_NODE_ARRAY));
    uint32_t allowed = 0;
    TSI_FOR_CHILDREN (child, node) {
        int32_t rotation;
        TSI_TRY(tsi_read_integer(reader, child, &rotation));
        if (rotation < 0 || rotation >= TS_ROTATION_COUNT)
            return tsi_read_fail(reader, child, "a rotation is an index from 0 to %d",
                                 TS_ROTATION_COUNT - 1);
        allowed |= UINT32_C(1) << rotation;
    }
    return ts_pack_set_rotations(reader->pack, allowed, reader->error);
}

static ts_status read_tags(tsi_pack_reader *reader, const tsi_node *node)
{
    TSI_TRY(tsi_read_type(reader, node, TSI_NODE_ARRAY));
    TSI_FOR_CHILDREN (child, node) {
        const char *tag;
        TSI_TRY(tsi_read_string(reader, child, &tag));
        TSI_TRY(ts_pack_add_tag(reader->pack, tag, reader->error));
    }
    return TS_OK;
}

static ts_status read_colour(tsi_pack_reader *reader, const tsi_node *node)
{
    const char *text;
    TSI_TRY(tsi_read_string(reader, node, &text));
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[1 + digits] != '\0')
        return tsi_read_fail(reader, node, "\"%.100s\" is not #rrggbb or #rrggbbaa", text);
    uint32_t value = (uint32_t)strtoul(text + 1, NULL, 16);
    uint32_t colour = digits == 6 ? value | UINT32_C(0xff000000) : value >> 8 | value << 24;
    return ts_pack_set_colour(reader->pack, colour, reader->error);
}

static ts_status read_trait(tsi_pack_reader *reader, const tsi_node *node)
{
    static const char *const stuck_names[3] = {"stuck_x", "stuck_y", "stuck_z"};
    double values[3];
    reader->place = node;
    if (tsi_same_word(node->key, "stuck")) {
        TSI_TRY(tsi_read_numbers(reader, node, values, 3));
        for (int axis = 0; axis < 3; axis++)
            TSI_TRY(
                ts_pack_set_trait(reader->pack, stuck_names[axis], values[axis], reader->error));
        return TS_OK;
    }
    const char *words = tsi_same_word(node->key, "facing")       ? TSI_FACE_NAMES
                        : tsi_same_word(node->key, "face_shape") ? "none, cube, cauldron, hopper"
                                                                 : NULL;
    if (words) {
        uint32_t choice;
        TSI_TRY(tsi_read_choice(reader, node, words, &choice));
        values[0] = choice;
    } else if (node->type == TSI_NODE_BOOL) {
        values[0] = node->truth;
    } else {
        TSI_TRY(tsi_read_number(reader, node, &values[0]));
    }
    return ts_pack_set_trait(reader->pack, node->key, values[0], reader->error);
}

static ts_status read_movement(tsi_pack_reader *reader, const tsi_node *node)
{
    TSI_TRY(tsi_read_object(reader, node, NULL));
    TSI_FOR_CHILDREN (child, node)
        TSI_TRY(read_trait(reader, child));
    return TS_OK;
}

ts_status tsi_read_rule(tsi_pack_reader *reader, const tsi_node *rule)
{
    static const struct {
        const char *key;
        ts_status (*read)(tsi_pack_reader *reader, const tsi_node *node);
    } readers[] = {
        {"colour", read_colour},
        {"selection", read_selection},
        {"collision", read_collision},
        {"use", read_use},
        {"properties", read_properties},
        {"accuracy", read_settings},
        {"combine", read_settings},
        {"shift", read_settings},
        {"neighbours", tsi_read_neighbours},
        {"footprint", read_footprint},
        {"rotations", read_rotations},
        {"tags", read_tags},
        {"movement", read_movement},
    };
    TSI_FOR_CHILDREN (child, rule)
        for (size_t i = 0; i < TSI_COUNT_OF(readers); i++)
            if (tsi_same_word(child->key, readers[i].key)) {
                TSI_TRY(readers[i].read(reader, child));
                break;
            }
    /* Last, since a layer's parts belong to its latest entity case. */
    const tsi_node *entities = tsi_node_member(rule, "entities");
    return entities ? tsi_read_entities(reader, entities) : TS_OK;
}
