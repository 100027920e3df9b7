#include "blocks/table_loader.h"

#include "blocks/table_mends.h"

enum { LEGACY_ID_COUNT = 256 };

ts_status tsi_loader_start(tsi_table_loader *loader, ts_registry *registry, size_t shape_count,
                           ts_error *error)
{
    tsi_layer_info *infos = tsi_arena_alloc(&registry->arena, shape_count, 3 * sizeof *infos);
    if (!infos)
        return tsi_fail_memory(error);
    for (size_t i = 0; i < 3 * shape_count; i++)
        infos[i] = registry->unknown_layer;
    *loader = (tsi_table_loader){.registry = registry,
                                 .selection = infos,
                                 .collision = infos + shape_count,
                                 .doubtful_collision = infos + 2 * shape_count};
    return TS_OK;
}

ts_status tsi_loader_reserve(tsi_table_loader *loader, size_t block_count, ts_error *error)
{
    ts_registry *registry = loader->registry;
    size_t count = tsi_game_is_legacy(&registry->game) ? LEGACY_ID_COUNT : block_count;
    bool has_room = TSI_RESERVE(registry->context, &registry->blocks, count) &&
                    tsi_map_reserve(&registry->names, count);
    return has_room ? TS_OK : tsi_fail_memory(error);
}

ts_status tsi_estimate_selection(ts_shape_pool *pool, const ts_shape *collision,
                                 const ts_shape **selection, ts_error *error)
{
    *selection = collision;
    ts_box limits = collision->bounds;
    if (limits.max[1] <= 1)
        return TS_OK;
    limits.max[1] = 1;
    return tsi_shape_cut(pool, collision, limits, selection, error);
}

ts_status tsi_loader_set_shape(tsi_table_loader *loader, size_t number, const ts_box *boxes,
                               size_t count, ts_error *error)
{
    ts_shape_pool *pool = loader->registry->shapes;
    const ts_shape *collision;
    TSI_TRY(ts_shape_from_boxes(pool, boxes, count, &collision, error));
    const ts_shape *selection;
    TSI_TRY(tsi_estimate_selection(pool, collision, &selection, error));
    loader->collision[number] = (tsi_layer_info){.shape = collision};
    loader->doubtful_collision[number] =
        (tsi_layer_info){.shape = collision, .accuracy = TS_ACCURACY_ESTIMATED};
    /* Bedrock has no dump of its selection shapes, but a solid cube can select as nothing else. */
    bool is_certain =
        loader->registry->game.edition == TS_EDITION_BEDROCK && collision->is_full_cube;
    loader->selection[number] = (tsi_layer_info){
        .shape = selection, .accuracy = is_certain ? TS_ACCURACY_EXACT : TS_ACCURACY_ESTIMATED};
    return TS_OK;
}

/* Adds ids until `end`, so that each state stays id * 16 + metadata. */
static ts_status add_missing_ids(ts_registry *registry, uint32_t end, ts_error *error)
{
    for (uint32_t id = (uint32_t)registry->blocks.count; id < end; id++) {
        const tsi_missing_block *missing = tsi_mend_missing_block(&registry->game, id);
        ts_block block;
        TSI_TRY(tsi_registry_add_legacy_block(registry, missing ? missing->name : NULL, id, &block,
                                              error));
        for (int layer = 0; missing && !missing->is_solid && layer < TS_LAYER_COUNT; layer++)
            tsi_registry_block(registry, block)->layers[layer].options = &registry->empty_layer;
    }
    return TS_OK;
}

/* Makes an array of the wrong length fit: rightly if the fault is known, and otherwise by
 * dropping entries or repeating the last. */
static ts_status fit_shapes(tsi_table_loader *loader, const tsi_block *entry,
                            const tsi_table_block *block, const uint16_t **shapes, bool *is_guess,
                            ts_error *error)
{
    ts_registry *registry = loader->registry;
    uint16_t *fitted = tsi_arena_alloc(&registry->arena, entry->state_count, sizeof *fitted);
    if (!fitted)
        return tsi_fail_memory(error);
    const uint16_t *entries = tsi_mend_shape_entries(entry, block->shape_count);
    for (uint32_t i = 0; i < entry->state_count; i++) {
        uint32_t nearest = i < block->shape_count ? i : block->shape_count - 1;
        fitted[i] = block->shapes[entries ? entries[i] : nearest];
    }
    if (loader->source)
        tsi_warn(&registry->warnings, "%s: %s has an array of length %u for %u states; %s",
                 loader->source, block->spec.name, block->shape_count, entry->state_count,
                 entries ? "this known fault was corrected" : "its shapes are estimates");
    *shapes = fitted;
    *is_guess = !entries;
    return TS_OK;
}

static ts_status give_shapes(tsi_table_loader *loader, ts_block added, const tsi_table_block *block,
                             ts_error *error)
{
    ts_registry *registry = loader->registry;
    tsi_block *entry = tsi_registry_block(registry, added);
    if (entry->is_air)
        return TS_OK;
    if (block->shape_count == 0) {
        tsi_warn(&registry->warnings, "%s: %s has no shape, so it counts as a full cube",
                 loader->source ? loader->source : registry->game.name, block->spec.name);
        for (int layer = 0; layer < TS_LAYER_COUNT; layer++)
            entry->layers[layer].options = &registry->unknown_layer;
        return TS_OK;
    }

    const uint16_t *choices = block->is_array ? block->shapes : NULL;
    bool is_doubtful = false;
    if (block->is_array && block->shape_count != entry->state_count)
        TSI_TRY(fit_shapes(loader, entry, block, &choices, &is_doubtful, error));
    is_doubtful |= registry->game.edition == TS_EDITION_BEDROCK && tsi_mend_doubts_bedrock(entry);

    size_t first = block->is_array ? 0 : block->shapes[0];
    const tsi_layer_info *collision = is_doubtful ? loader->doubtful_collision : loader->collision;
    entry->layers[TS_LAYER_SELECTION] = (tsi_layer_table){loader->selection + first, choices};
    entry->layers[TS_LAYER_COLLISION] = (tsi_layer_table){collision + first, choices};
    return TS_OK;
}

ts_status tsi_loader_add_block(tsi_table_loader *loader, const tsi_table_block *block,
                               ts_error *error)
{
    ts_registry *registry = loader->registry;
    ts_block added;
    if (block->legacy_id < 0) {
        TSI_TRY(tsi_registry_add_block(registry, &block->spec, &added, error));
    } else {
        uint32_t id = (uint32_t)block->legacy_id;
        if (!tsi_mend_keeps_id(&registry->game, id))
            return TS_OK;
        TSI_TRY(add_missing_ids(registry, id, error));
        TSI_TRY(tsi_registry_add_legacy_block(registry, block->spec.name, id, &added, error));
    }
    return give_shapes(loader, added, block, error);
}

ts_status tsi_loader_end(tsi_table_loader *loader, ts_error *error)
{
    ts_registry *registry = loader->registry;
    if (tsi_game_is_legacy(&registry->game))
        TSI_TRY(add_missing_ids(registry, LEGACY_ID_COUNT, error));
    ts_block air;
    if (ts_registry_find_block(registry, "air", &air))
        return TS_OK;
    return tsi_registry_add_block(registry, &(tsi_block_spec){.name = "air"}, &air, error);
}
