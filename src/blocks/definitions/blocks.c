/* From definitions to the blocks of a registry. Each gets the boxes that its properties alone
 * suggest, and tags through which data/packs/7dtd.json and users' packs can do better. */
#include "base/cells.h"
#include "base/slice.h"
#include "blocks/definitions/estimate.h"
#include "blocks/rotation.h"
#include "blocks/table_loader.h"
#include "trueshape/pack.h"

#include <stdio.h>

enum { TAG_LIMIT = 5, TAG_SIZE = 96 };
/* In the footprints of all blocks and rotations together. The game's have under a million. */
#define FOOTPRINT_CELL_LIMIT ((size_t)1 << 25)

/* Thousands of blocks share a few hundred tables. */
typedef struct cache {
    tsi_map positions;
    TSI_ARRAY(const void *) items;
} cache;

typedef struct builder {
    ts_registry *registry;
    cache shapes, footprints, tags;
    TSI_ARRAY(ts_cell) cells; /* of the block in hand, at rotation 0 */
    size_t footprint_cells;
    ts_error *error;
} builder;

static const void *cache_find(const cache *from, const void *key, size_t size)
{
    uint32_t position;
    bool found = from->items.count > 0 && tsi_map_find(&from->positions, key, size, &position);
    return found ? from->items.items[position] : NULL;
}

/* The item may be NULL if memory ran out. */
static ts_status cache_add(builder *work, cache *to, const void *key, size_t size, const void *item)
{
    if (!item || !tsi_map_put(&to->positions, key, size, (uint32_t)to->items.count) ||
        !TSI_PUSH(work->registry->context, &to->items, item))
        return tsi_fail_memory(work->error);
    return TS_OK;
}

static ts_status add_cell(builder *work, ts_cell cell)
{
    return TSI_PUSH(work->registry->context, &work->cells, cell) ? TS_OK
                                                                 : tsi_fail_memory(work->error);
}

/* Rows run along z, and each letter of a row that is not blank is a cell. */
static ts_status add_layer(builder *work, tsi_slice rows, int32_t y)
{
    tsi_slice row;
    for (int32_t z = 0; z < TSI_MULTI_BLOCK_SIDE_LIMIT && tsi_list_next(&rows, ',', &row); z++)
        for (int32_t x = 0; x < TSI_MULTI_BLOCK_SIDE_LIMIT && (size_t)x < row.length; x++)
            if (row.text[x] != ' ')
                TSI_TRY(add_cell(work, (ts_cell){x, y, z}));
    return TS_OK;
}

static ts_status list_cells(builder *work, const ts_definition *definition, bool has_layers)
{
    work->cells.count = 0;
    if (!has_layers) {
        ts_area area = tsi_multi_block_area(definition->multi_block);
        TSI_FOR_CELLS (cell, area)
            TSI_TRY(add_cell(work, cell));
        return TS_OK;
    }
    TSI_TRY(add_cell(work, (ts_cell){0}));
    for (int32_t y = 0; y < TSI_MULTI_BLOCK_SIDE_LIMIT; y++) {
        char name[32];
        snprintf(name, sizeof name, "MultiBlockLayer%d", (int)y);
        const char *rows = ts_definition_property(definition, name);
        if (!rows)
            break;
        TSI_TRY(add_layer(work, tsi_slice_of(rows), y));
    }
    return TS_OK;
}

static ts_status give_footprints(builder *work, tsi_block *entry)
{
    size_t count = work->cells.count, size = count * sizeof(ts_cell);
    entry->footprints = count > 1 ? cache_find(&work->footprints, work->cells.items, size) : NULL;
    if (entry->footprints || count <= 1)
        return TS_OK;
    work->footprint_cells += count * TS_ROTATION_COUNT;
    if (work->footprint_cells > FOOTPRINT_CELL_LIMIT)
        return tsi_fail(work->error, TS_ERR_LIMIT, "with %s, footprints take more than %zu cells",
                        entry->name, FOOTPRINT_CELL_LIMIT);
    tsi_arena *arena = &work->registry->arena;
    tsi_footprint *footprints = tsi_arena_alloc(arena, TS_ROTATION_COUNT, sizeof *footprints);
    ts_cell *turned = tsi_arena_alloc(arena, TS_ROTATION_COUNT, size);
    if (!footprints || !turned)
        return tsi_fail_memory(work->error);
    for (uint32_t rotation = 0; rotation < TS_ROTATION_COUNT; rotation++, turned += count)
        footprints[rotation] = (tsi_footprint){
            turned, (uint32_t)tsi_rotation_footprint(rotation, work->cells.items, count, turned)};
    entry->footprints = footprints;
    return cache_add(work, &work->footprints, work->cells.items, size, footprints);
}

static ts_status turn_estimate(builder *work, const tsi_estimate *estimate, tsi_layer_info *options)
{
    ts_registry *registry = work->registry;
    const ts_shape *shape;
    TSI_TRY(ts_shape_from_boxes(registry->shapes, &estimate->box, 1, &shape, work->error));
    for (uint32_t rotation = 0; rotation < TS_ROTATION_COUNT; rotation++) {
        uint32_t turn = estimate->turns ? rotation : 0;
        bool is_exact = estimate->is_exact && !tsi_rotation_is_diagonal(turn);
        options[rotation].accuracy = is_exact ? TS_ACCURACY_EXACT : TS_ACCURACY_ESTIMATED;
        TSI_TRY(tsi_rotation_shape(registry->context, registry->shapes, shape, turn,
                                   &options[rotation].shape, work->error));
    }
    return TS_OK;
}

static ts_status give_shape(builder *work, tsi_block *entry, const tsi_estimate *estimate)
{
    double key[8] = {estimate->turns, estimate->is_exact};
    memcpy(key + 2, &estimate->box, sizeof estimate->box);
    const tsi_layer_info *options = cache_find(&work->shapes, key, sizeof key);
    if (!options) {
        tsi_layer_info *made =
            tsi_arena_alloc(&work->registry->arena, TS_ROTATION_COUNT, sizeof *made);
        TSI_TRY(cache_add(work, &work->shapes, key, sizeof key, made));
        TSI_TRY(turn_estimate(work, estimate, made));
        options = made;
    }
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++)
        entry->layers[layer] = (tsi_layer_table){options, tsi_choice_by_rotation};
    return TS_OK;
}

typedef struct tag_list {
    const char *items[TAG_LIMIT];
    uint32_t count;
} tag_list;

/* Adds "prefix" and the word in lower case, unless the word is empty or absurdly long. */
static ts_status add_tag(builder *work, tag_list *tags, const char *prefix, tsi_slice word)
{
    char text[TAG_SIZE];
    size_t length = strlen(prefix);
    if (word.length == 0 || length + word.length >= sizeof text)
        return TS_OK;
    memcpy(text, prefix, length + 1);
    for (size_t i = 0; i < word.length; i++)
        text[length++] = tsi_ascii_lower(word.text[i]);
    const char *tag = cache_find(&work->tags, text, length);
    if (!tag) {
        tag = tsi_arena_text(&work->registry->arena, text, length);
        TSI_TRY(cache_add(work, &work->tags, text, length, tag));
    }
    tags->items[tags->count++] = tag;
    return TS_OK;
}

/* "@:Shapes/Plate.fbx" gives "Plate". Older games have no extension, but may have "0.5m". */
static tsi_slice model_stem(const char *model)
{
    tsi_slice stem = tsi_slice_file_name(model);
    if (tsi_slice_ends_with(stem, ".fbx"))
        stem.length -= strlen(".fbx");
    else if (tsi_slice_ends_with(stem, ".prefab"))
        stem.length -= strlen(".prefab");
    return stem;
}

static ts_status give_tags(builder *work, tsi_block *entry, const char *class_name,
                           const tsi_estimate *estimate)
{
    const ts_definition *definition = entry->definition;
    tag_list tags = {0};
    TSI_TRY(add_tag(work, &tags, "shape_", tsi_slice_of(definition->shape)));
    TSI_TRY(add_tag(work, &tags, "model_", model_stem(definition->model)));
    TSI_TRY(add_tag(work, &tags, "class_", tsi_slice_of(class_name)));
    if (!definition->stops_movement)
        tags.items[tags.count++] = "passable";
    if (estimate->is_measured)
        tags.items[tags.count++] = "measured";
    if (tags.count == 0)
        return TS_OK;
    entry->tags = tsi_arena_copy(&work->registry->arena, (const void *)tags.items, tags.count,
                                 sizeof *tags.items);
    entry->tag_count = entry->tags ? tags.count : 0;
    return entry->tags ? TS_OK : tsi_fail_memory(work->error);
}

static ts_status add_block(builder *work, const ts_definition *definition)
{
    ts_registry *registry = work->registry;
    if (strcmp(definition->name, "air") == 0)
        return TS_OK;
    ts_block block;
    TSI_TRY(tsi_registry_add_block(
        registry, &(tsi_block_spec){.name = definition->name, .turns = true}, &block, work->error));
    tsi_block *entry = tsi_registry_block(registry, block);
    entry->definition = definition;
    entry->allowed_rotations = definition->allowed_rotations;
    entry->colour = definition->colour;

    const char *values[TSI_ROLE_COUNT];
    tsi_definition_roles(tsi_definition_of(definition), values);
    TSI_TRY(list_cells(work, definition, values[TSI_ROLE_MULTI_BLOCK_LAYER_0] != NULL));
    TSI_TRY(give_footprints(work, entry));
    tsi_estimate estimate =
        tsi_estimate_box(tsi_definition_of(definition), values,
                         tsi_cells_around(work->cells.items, work->cells.count));
    TSI_TRY(give_shape(work, entry, &estimate));
    return give_tags(work, entry, values[TSI_ROLE_CLASS], &estimate);
}

static ts_status add_blocks(ts_registry *registry, const ts_definitions *definitions,
                            ts_error *error)
{
    const ts_context *context = registry->context;
    builder work = {.registry = registry, .error = error};
    cache *caches[] = {&work.shapes, &work.footprints, &work.tags};
    for (size_t i = 0; i < TSI_COUNT_OF(caches); i++)
        caches[i]->positions.keys.context = context;
    ts_status status = TS_OK;
    for (size_t i = 0; i < definitions->items.count && status == TS_OK; i++)
        status = add_block(&work, &definitions->items.items[i]->shown);
    for (size_t i = 0; i < TSI_COUNT_OF(caches); i++) {
        tsi_map_free(&caches[i]->positions);
        TSI_ARRAY_FREE(context, &caches[i]->items);
    }
    TSI_ARRAY_FREE(context, &work.cells);
    return status;
}

bool tsi_is_terrain_name(const char *name)
{
    return strncmp(name, "terrain", strlen("terrain")) == 0 ||
           (strncmp(name, "terr", strlen("terr")) == 0 && name[4] >= 'A' && name[4] <= 'Z');
}

ts_status tsi_guess_undefined_block(ts_registry *registry, ts_block block, ts_error *error)
{
    tsi_block *entry = tsi_registry_block(registry, block);
    entry->colour = tsi_guess_colour(entry->name, "");
    const tsi_layer_info ground = {registry->cube_layer.shape, .accuracy = TS_ACCURACY_ESTIMATED};
    for (int layer = 0; layer < TS_LAYER_COUNT && tsi_is_terrain_name(entry->name); layer++)
        TSI_TRY(tsi_registry_set_layer(registry, block, (ts_layer)layer, &ground, 1, error));
    return TS_OK;
}

ts_status ts_definitions_open_registry(const ts_definitions *definitions, const ts_file *packs,
                                       size_t pack_count, ts_registry **registry, ts_error *error)
{
    ts_registry *opened;
    TSI_TRY(tsi_registry_open_tables(definitions->context, "7dtd", &opened, error));
    TSI_TRY(tsi_registry_finish(opened, add_blocks(opened, definitions, error), &opened, error));
    for (size_t i = 0; i < pack_count; i++) {
        ts_status status = ts_registry_load_pack(opened, &packs[i], error);
        if (status != TS_OK) {
            ts_registry_destroy(opened);
            return status;
        }
    }
    *registry = opened;
    return TS_OK;
}
