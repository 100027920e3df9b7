/* blockCollisionShapes.json: "blocks" gives each name a shape id or an array of them, and "shapes"
 * gives each id its boxes. */
#include "base/slice.h"
#include "blocks/data/reader.h"

#include <stdio.h>

enum { SHAPE_LIMIT = 1 << 16, BOX_NUMBERS = 6 };

static bool read_numbers(const tsi_node *box, double numbers[BOX_NUMBERS])
{
    if (!tsi_data_is(box, TSI_NODE_ARRAY) || box->count != BOX_NUMBERS)
        return false;
    const tsi_node *number = box->first;
    for (int i = 0; i < BOX_NUMBERS; i++, number = number->next) {
        if (number->type != TSI_NODE_NUMBER)
            return false;
        numbers[i] = number->number;
    }
    return true;
}

static bool find_shape(const tsi_data_reader *reader, const tsi_node *id_node, uint32_t *number)
{
    uint32_t id;
    return tsi_data_index(id_node, INT32_MAX, &id) &&
           tsi_map_find(&reader->shapes_by_id, &id, sizeof id, number);
}

static const tsi_node *find_block(const tsi_data_reader *reader, const char *name)
{
    uint32_t index;
    return tsi_map_find(&reader->blocks_by_name, name, strlen(name), &index)
               ? reader->block_nodes[index]
               : NULL;
}

/* Older Bedrock files do not mark their layout, but a full cube gives it away: stone's shape, or
 * without stone, shape 1. */
static bool has_centres_and_sizes(const tsi_data_reader *reader)
{
    static const tsi_node cube_id = {.type = TSI_NODE_NUMBER, .number = 1};
    const tsi_node *id = find_block(reader, "stone");
    if (tsi_data_is(id, TSI_NODE_ARRAY))
        id = id->count ? id->first : NULL;
    uint32_t number;
    if (!find_shape(reader, id ? id : &cube_id, &number))
        return false;
    const tsi_node *shape = reader->shape_nodes[number];
    double numbers[BOX_NUMBERS];
    bool is_centred_cube = shape->count == 1 && read_numbers(shape->first, numbers);
    for (int axis = 0; axis < 3 && is_centred_cube; axis++)
        is_centred_cube = numbers[axis] == 0.5 && numbers[axis + 3] == 1;
    return is_centred_cube;
}

static ts_status index_shapes(tsi_data_reader *reader, const tsi_node *shapes, ts_error *error)
{
    const char *file = reader->shape_file->name;
    if (shapes->count > SHAPE_LIMIT)
        return tsi_fail(error, TS_ERR_LIMIT, "%s: more than %d shapes", file, SHAPE_LIMIT);
    reader->shape_nodes =
        (const tsi_node **)tsi_arena_alloc(&reader->scratch, shapes->count, sizeof(tsi_node *));
    if (!reader->shape_nodes)
        return tsi_fail_memory(error);
    uint32_t number = 0;
    TSI_FOR_CHILDREN (shape, shapes) {
        int32_t id;
        if (!tsi_slice_integer(tsi_slice_of(shape->key), &id) || shape->type != TSI_NODE_ARRAY)
            return tsi_fail(error, TS_ERR_FORMAT,
                            "%s: shape \"%.100s\" is not a number with an array of boxes", file,
                            shape->key);
        if (!tsi_map_put(&reader->shapes_by_id, &id, sizeof id, number))
            return tsi_fail_memory(error);
        reader->shape_nodes[number++] = shape;
    }
    return TS_OK;
}

static ts_status index_blocks(tsi_data_reader *reader, const tsi_node *blocks, ts_error *error)
{
    reader->block_nodes =
        (const tsi_node **)tsi_arena_alloc(&reader->scratch, blocks->count, sizeof(tsi_node *));
    if (!reader->block_nodes)
        return tsi_fail_memory(error);
    TSI_FOR_CHILDREN (block, blocks) {
        if (!tsi_map_put(&reader->blocks_by_name, block->key, strlen(block->key),
                         reader->block_count))
            return tsi_fail_memory(error);
        reader->block_nodes[reader->block_count++] = block;
    }
    return TS_OK;
}

ts_status tsi_data_reader_start(tsi_data_reader *reader, ts_registry *registry,
                                const tsi_data_file *shape_file, ts_error *error)
{
    const ts_context *context = registry->context;
    *reader = (tsi_data_reader){.scratch.context = context,
                                .shape_file = shape_file,
                                .shapes_by_id.keys.context = context,
                                .blocks_by_name.keys.context = context};
    const tsi_node *blocks = tsi_node_member(shape_file->tree.root, "blocks");
    const tsi_node *shapes = tsi_node_member(shape_file->tree.root, "shapes");
    if (!tsi_data_is(blocks, TSI_NODE_OBJECT) || !tsi_data_is(shapes, TSI_NODE_OBJECT))
        return tsi_fail(error, TS_ERR_FORMAT,
                        "%s: not a blockCollisionShapes.json, which has the objects \"blocks\" and "
                        "\"shapes\"",
                        shape_file->name);
    TSI_TRY(index_shapes(reader, shapes, error));
    TSI_TRY(index_blocks(reader, blocks, error));
    reader->has_centres_and_sizes = has_centres_and_sizes(reader);
    TSI_TRY(tsi_loader_start(&reader->loader, registry, shapes->count, error));
    reader->loader.source = shape_file->name;
    return TS_OK;
}

void tsi_data_reader_free(tsi_data_reader *reader)
{
    tsi_arena_free(&reader->scratch);
    tsi_map_free(&reader->shapes_by_id);
    tsi_map_free(&reader->blocks_by_name);
}

static ts_status load_shape(tsi_data_reader *reader, uint32_t number, ts_error *error)
{
    const tsi_node *shape = reader->shape_nodes[number];
    ts_box *boxes = tsi_arena_alloc(&reader->scratch, shape->count, sizeof *boxes);
    if (!boxes)
        return tsi_fail_memory(error);
    size_t count = 0;
    TSI_FOR_CHILDREN (box, shape) {
        double numbers[BOX_NUMBERS];
        if (!read_numbers(box, numbers))
            return tsi_fail(error, TS_ERR_FORMAT, "box %zu is not six numbers", count);
        for (int axis = 0; axis < 3; axis++) {
            double first = numbers[axis];
            double second = numbers[axis + 3];
            boxes[count].min[axis] = reader->has_centres_and_sizes ? first - second / 2 : first;
            boxes[count].max[axis] = reader->has_centres_and_sizes ? first + second / 2 : second;
        }
        count++;
    }
    return tsi_loader_set_shape(&reader->loader, number, boxes, count, error);
}

static ts_status use_shape(tsi_data_reader *reader, const char *block, const tsi_node *id,
                           uint16_t *used, ts_error *error)
{
    const char *file = reader->shape_file->name;
    uint32_t number;
    if (id->type != TSI_NODE_NUMBER)
        return tsi_fail(error, TS_ERR_FORMAT, "%s: block %.100s has %s in place of a shape id",
                        file, block, tsi_node_type_name(id->type));
    if (!find_shape(reader, id, &number))
        return tsi_fail(error, TS_ERR_FORMAT, "%s: block %.100s has shape %.9g, which is missing",
                        file, block, id->number);
    *used = (uint16_t)number;
    if (tsi_loader_has_shape(&reader->loader, number))
        return TS_OK;
    ts_status status = load_shape(reader, number, error);
    if (status != TS_OK)
        tsi_error_locate(error, "%s: shape %.9g of block %.100s", file, id->number, block);
    return status;
}

ts_status tsi_data_add_block(tsi_data_reader *reader, const tsi_block_spec *spec, int32_t legacy_id,
                             ts_error *error)
{
    const tsi_node *ids = find_block(reader, spec->name);
    tsi_table_block block = {.spec = *spec, .legacy_id = legacy_id};
    block.is_array = tsi_data_is(ids, TSI_NODE_ARRAY);
    block.shape_count = block.is_array ? ids->count : ids != NULL;
    uint16_t *shapes =
        tsi_arena_alloc(&reader->loader.registry->arena, block.shape_count, sizeof *shapes);
    if (!shapes)
        return tsi_fail_memory(error);
    block.shapes = shapes;
    if (block.is_array) {
        TSI_FOR_CHILDREN (id, ids)
            TSI_TRY(use_shape(reader, spec->name, id, shapes++, error));
    } else if (ids) {
        TSI_TRY(use_shape(reader, spec->name, ids, shapes, error));
    }
    return tsi_loader_add_block(&reader->loader, &block, error);
}

const char *const *tsi_data_numerals(tsi_data_reader *reader, uint32_t count)
{
    if (reader->numerals && count <= reader->numeral_count)
        return reader->numerals;
    tsi_arena *arena = &reader->loader.registry->arena;
    uint32_t total = 2 * count;
    const char **numerals = (const char **)tsi_arena_alloc(arena, total, sizeof *numerals);
    for (uint32_t i = 0; numerals && i < total; i++) {
        char digits[TSI_DATA_VALUE_SIZE];
        int length = snprintf(digits, sizeof digits, "%u", i);
        numerals[i] = tsi_arena_text(arena, digits, (size_t)length);
        if (!numerals[i])
            return NULL;
    }
    reader->numeral_count = total;
    return reader->numerals = numerals;
}

ts_status tsi_data_number_states(tsi_data_reader *reader, uint32_t count, tsi_block_spec *spec,
                                 ts_error *error)
{
    if (count > TSI_BLOCK_STATE_LIMIT)
        return tsi_fail(error, TS_ERR_LIMIT, "%s: block %.100s has more than %d states",
                        reader->shape_file->name, spec->name, TSI_BLOCK_STATE_LIMIT);
    const tsi_property property = {"state", tsi_data_numerals(reader, count), count,
                                   TSI_VALUE_STRING};
    spec->properties =
        tsi_arena_copy(&reader->loader.registry->arena, &property, 1, sizeof property);
    spec->property_count = 1;
    return property.values && spec->properties ? TS_OK : tsi_fail_memory(error);
}

ts_status tsi_data_read_bare(tsi_data_reader *reader, ts_error *error)
{
    for (uint32_t i = 0; i < reader->block_count; i++) {
        const tsi_node *ids = reader->block_nodes[i];
        tsi_block_spec spec = {.name = ids->key};
        if (ids->key[0] == '\0')
            return tsi_fail(error, TS_ERR_FORMAT, "%s: block %u has no name",
                            reader->shape_file->name, i);
        if (ids->type == TSI_NODE_ARRAY && ids->count > 0)
            TSI_TRY(tsi_data_number_states(reader, ids->count, &spec, error));
        TSI_TRY(tsi_data_add_block(reader, &spec, -1, error));
    }
    return TS_OK;
}

const char *tsi_data_value_text(const tsi_node *node, char digits[TSI_DATA_VALUE_SIZE])
{
    if (tsi_data_is(node, TSI_NODE_STRING))
        return node->string;
    if (tsi_data_is(node, TSI_NODE_BOOL))
        return node->truth ? "true" : "false";
    if (!tsi_data_is(node, TSI_NODE_NUMBER) ||
        !(node->number >= INT32_MIN && node->number <= INT32_MAX) ||
        node->number != (int32_t)node->number)
        return NULL;
    (void)snprintf(digits, TSI_DATA_VALUE_SIZE, "%d", (int)node->number);
    return digits;
}
