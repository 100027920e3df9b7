/* Opening a registry from the embedded tables. */
#include "blocks/packs.h"
#include "blocks/table_loader.h"

static ts_status load_record(tsi_table_loader *loader, const tsi_table_record *record,
                             ts_error *error)
{
    const tsi_table_layout *layout = &tsi_table_layouts[record->layout];
    const tsi_table_block block = {
        .spec = {.name = tsi_table_string(record->name),
                 .properties = &tsi_table_properties[layout->first_property],
                 .property_count = layout->property_count,
                 .value_rows =
                     layout->row_count ? &tsi_table_numbers[layout->first_row_number] : NULL,
                 .row_count = layout->row_count,
                 .default_row = record->default_row},
        .legacy_id = record->legacy_id,
        .shapes = &tsi_table_numbers[record->first_shape_number],
        .shape_count = record->shape_count,
        .is_array = record->shape_count > 1,
    };
    for (uint32_t i = 0; i < block.shape_count; i++) {
        uint16_t number = block.shapes[i];
        tsi_table_span boxes = tsi_table_shapes[number];
        if (!tsi_loader_has_shape(loader, number))
            TSI_TRY(tsi_loader_set_shape(loader, number, &tsi_table_boxes[boxes.first], boxes.count,
                                         error));
    }
    return tsi_loader_add_block(loader, &block, error);
}

static ts_status load_version(ts_registry *registry, const tsi_version *version, ts_error *error)
{
    tsi_table_loader loader;
    TSI_TRY(tsi_loader_start(&loader, registry, version ? version->shape_end : 0, error));
    TSI_TRY(tsi_loader_reserve(&loader, version ? version->block_count : 0, error));
    const tsi_table_record *record = NULL;
    while (version && (record = tsi_next_record(version, record)))
        TSI_TRY(load_record(&loader, record, error));
    return tsi_loader_end(&loader, error);
}

ts_status tsi_registry_create_for(const ts_context *context, const tsi_version_choice *choice,
                                  ts_registry **registry, ts_error *error)
{
    TSI_TRY(tsi_registry_create(context, choice->game, registry, error));
    (*registry)->table_release = choice->table_release;
    if (choice->is_past_tables)
        tsi_warn(&(*registry)->warnings,
                 "%s is newer than every table, so it has the blocks and state ids of %s",
                 choice->game.name, choice->version->name);
    return TS_OK;
}

ts_status tsi_registry_open_tables(const ts_context *context, const char *game,
                                   ts_registry **registry, ts_error *error)
{
    tsi_version_choice choice;
    ts_registry *opened;
    TSI_TRY(tsi_choose_version(tsi_table_versions, tsi_table_version_count, game, &choice, error));
    TSI_TRY(tsi_registry_create_for(context, &choice, &opened, error));
    ts_status status = load_version(opened, choice.version, error);
    if (status == TS_OK)
        *registry = opened;
    else
        ts_registry_destroy(opened);
    return status;
}

ts_status tsi_registry_finish(ts_registry *registry, ts_status status, ts_registry **result,
                              ts_error *error)
{
    if (status == TS_OK)
        status = tsi_packs_apply_embedded(registry, error);
    if (status == TS_OK)
        *result = registry;
    else
        ts_registry_destroy(registry);
    return status;
}

ts_status ts_registry_open(const ts_context *context, const char *game, ts_registry **registry,
                           ts_error *error)
{
    if (!context || !registry)
        return tsi_fail(error, TS_ERR_ARGUMENT, "a registry needs a context and a result");
    ts_registry *opened;
    TSI_TRY(tsi_registry_open_tables(context, game, &opened, error));
    return tsi_registry_finish(opened, TS_OK, registry, error);
}
