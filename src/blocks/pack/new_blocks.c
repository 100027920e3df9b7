#include "blocks/packs.h"
#include "blocks/table_loader.h"

#include <string.h>

/* Where no family gave the state a shape of its own, it selects as it collides, up to height 1. */
static ts_status estimate_state(ts_registry *registry, const tsi_block *block, uint32_t index,
                                tsi_layer_info *info, ts_error *error)
{
    const ts_shape *collision = tsi_block_layer(block, index, TS_LAYER_COLLISION)->shape;
    *info = *tsi_block_layer(block, index, TS_LAYER_SELECTION);
    if (info->accuracy == TS_ACCURACY_EXACT)
        info->accuracy = TS_ACCURACY_ESTIMATED;
    if (info->shape != collision && info->shape->box_count > 0)
        return TS_OK;
    return tsi_estimate_selection(registry->shapes, collision, &info->shape, error);
}

static ts_status doubt_selection(ts_registry *registry, ts_block block, ts_error *error)
{
    const tsi_block *entry = tsi_registry_block(registry, block);
    tsi_layer_info *infos = tsi_alloc(registry->context, entry->state_count, sizeof *infos);
    if (!infos)
        return tsi_fail_memory(error);
    ts_status status = TS_OK;
    for (uint32_t i = 0; i < entry->state_count && status == TS_OK; i++)
        status = estimate_state(registry, entry, i, &infos[i], error);
    if (status == TS_OK)
        status = tsi_registry_set_layer(registry, block, TS_LAYER_SELECTION, infos,
                                        entry->state_count, error);
    tsi_free(registry->context, infos);
    return status;
}

static bool is_measured(const ts_registry *tables, const tsi_block *block)
{
    const tsi_block *known = tsi_registry_find(tables, block->name, strlen(block->name));
    if (!known || known->property_count != block->property_count)
        return false;
    for (uint32_t i = 0; i < block->property_count; i++)
        if (strcmp(known->properties[i].name, block->properties[i].name) != 0)
            return false;
    return known->state_count == block->state_count;
}

ts_status tsi_packs_doubt_new_blocks(ts_registry *registry, ts_error *error)
{
    if (registry->game.edition != TS_EDITION_JAVA || tsi_game_is_legacy(&registry->game))
        return TS_OK;
    tsi_version_choice nearest;
    bool has_table = tsi_choose_version(tsi_table_versions, tsi_table_version_count,
                                        registry->game.name, &nearest, NULL) == TS_OK &&
                     !nearest.is_past_tables;
    ts_registry *tables;
    TSI_TRY(tsi_registry_open_tables(registry->context, has_table ? registry->game.name : NULL,
                                     &tables, error));
    ts_status status = TS_OK;
    for (ts_block block = 0; block < registry->blocks.count && status == TS_OK; block++)
        if (!is_measured(tables, tsi_registry_block(registry, block)))
            status = doubt_selection(registry, block, error);
    ts_registry_destroy(tables);
    return status;
}
