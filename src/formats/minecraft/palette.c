#include "formats/minecraft/palette.h"

#include "blocks/table_loader.h"
#include "formats/minecraft/cargo.h"
#include "formats/minecraft/grid.h"
#include "formats/minecraft/old_names.h"

#include <stdio.h>

static tsi_text text_of(tsi_slice slice)
{
    return (tsi_text){slice.text, slice.length};
}

ts_status tsi_read_state(tsi_nbt entry, tsi_setting settings[TSI_PROPERTY_LIMIT],
                         tsi_named_state *named, ts_error *error)
{
    tsi_nbt name = entry, properties = {0};
    if (entry.type == TSI_TAG_COMPOUND)
        TSI_NBT_PICK(entry, TSI_FIELD("Name", name), TSI_FIELD("id", name), TSI_FIELD("", name),
                     TSI_FIELD("Properties", properties), TSI_FIELD("properties", properties));
    tsi_text text = text_of(tsi_nbt_text(name));
    if (text.length == 0)
        return tsi_fail(error, TS_ERR_FORMAT, "a palette entry has no name");
    if (text.start[text.length - 1] == ']')
        return tsi_parse_state(text, settings, named, error);

    *named = (tsi_named_state){text, settings};
    if (properties.type != TSI_TAG_COMPOUND)
        return TS_OK;
    TSI_NBT_FOR (member, properties) {
        if (named->setting_count == TSI_PROPERTY_LIMIT)
            return tsi_fail(error, TS_ERR_LIMIT, "a block has more than %d properties",
                            TSI_PROPERTY_LIMIT);
        settings[named->setting_count++] =
            (tsi_setting){text_of(member.item.name), text_of(tsi_nbt_text(member.item))};
    }
    return TS_OK;
}

ts_status tsi_palette_add(tsi_palette *palette, const tsi_named_state *named, ts_error *error)
{
    tsi_named_state kept = *named;
    kept.settings =
        tsi_arena_copy(&palette->arena, named->settings, named->setting_count, sizeof(tsi_setting));
    if (!kept.settings || !TSI_PUSH(palette->arena.context, &palette->names, kept))
        return tsi_fail_memory(error);
    return TS_OK;
}

ts_status tsi_palette_add_list(tsi_palette *palette, tsi_nbt list, ts_error *error)
{
    if (list.type != TSI_TAG_LIST)
        return TS_OK;
    if (tsi_nbt_count(list) >= TSI_PALETTE_LIMIT)
        return tsi_fail(error, TS_ERR_LIMIT, "the palette is past the limit of %d entries",
                        TSI_PALETTE_LIMIT - 1);
    TSI_NBT_FOR (entry, list) {
        tsi_setting settings[TSI_PROPERTY_LIMIT];
        tsi_named_state named;
        TSI_TRY(tsi_read_state(entry.item, settings, &named, error));
        TSI_TRY(tsi_palette_add(palette, &named, error));
    }
    return TS_OK;
}

ts_status tsi_palette_find_era(tsi_palette *palette, int32_t data_version, bool claims_old_names,
                               ts_error *error)
{
    if (data_version >= TSI_FLATTENED)
        return TS_OK;
    const ts_context *context = palette->arena.context;
    ts_registry *newest;
    TSI_TRY(tsi_registry_open_tables(context, TSI_LAST_LEGACY_GAME, &palette->old_registry, error));
    TSI_TRY(tsi_registry_open_tables(context, NULL, &newest, error));
    int64_t lead_of_old = claims_old_names || data_version > 0;
    for (size_t i = 0; i < palette->names.count; i++) {
        const tsi_named_state *named = &palette->names.items[i];
        uint32_t id, metadata;
        ts_state state;
        lead_of_old += 2 * (tsi_old_state_id(palette->old_registry, named, &id, &metadata) -
                            tsi_lookup_existing(newest, named, NULL, &state));
    }
    ts_registry_destroy(newest);
    if (lead_of_old <= 0) {
        ts_registry_destroy(palette->old_registry);
        palette->old_registry = NULL;
    }
    return TS_OK;
}

ts_status tsi_palette_choose_game(tsi_palette *palette, const ts_build_options *options,
                                  int32_t data_version, const char **game, ts_error *error)
{
    *game = palette->old_registry ? TSI_LAST_LEGACY_GAME : NULL;
    if (*game || options->registry || options->game)
        return TS_OK;
    return tsi_choose_java_game(palette->arena.context, data_version, palette->names.items,
                                palette->names.count, game, error);
}

ts_status tsi_palette_resolve(tsi_palette *palette, ts_build *build, ts_error *error)
{
    tsi_lookup_tally tally = {0};
    palette->states = tsi_arena_alloc(&palette->arena, palette->names.count, sizeof(ts_state));
    if (!palette->states)
        return tsi_fail_memory(error);
    for (size_t i = 0; i < palette->names.count; i++) {
        const tsi_named_state *named = &palette->names.items[i];
        ts_state *state = &palette->states[i];
        uint32_t id, metadata;
        if (palette->old_registry && tsi_old_state_id(palette->old_registry, named, &id, &metadata))
            TSI_TRY(tsi_state_of_id(build->registry, id, metadata, true, &tally, state, error));
        else
            TSI_TRY(tsi_lookup_state(build->registry, named, &tally, state, error));
    }
    tsi_tally_warn(&tally, build->registry, &build->warnings);
    if (palette->old_registry)
        tsi_cargo_of(build)->has_old_data = true;
    return TS_OK;
}

void tsi_palette_free(tsi_palette *palette)
{
    ts_registry_destroy(palette->old_registry);
    TSI_ARRAY_FREE(palette->arena.context, &palette->names);
    tsi_arena_free(&palette->arena);
}

ts_status tsi_state_of_name(ts_registry *registry, const tsi_named_state *named, bool may_add,
                            tsi_lookup_tally *tally, ts_state *state, ts_error *error)
{
    if (may_add)
        return tsi_lookup_state(registry, named, tally, state, error);
    return tsi_lookup_existing(registry, named, tally, state) ? TS_OK : TS_ERR_NOT_FOUND;
}

ts_status tsi_state_of_id(ts_registry *registry, uint32_t id, uint32_t metadata, bool may_add,
                          tsi_lookup_tally *tally, ts_state *state, ts_error *error)
{
    if (id == 0) {
        *state = ts_registry_air(registry);
        return TS_OK;
    }
    if (tsi_game_is_legacy(&registry->game)) {
        /* With the block there already, the lookup only reads. */
        if (!may_add && !tsi_lookup_existing_legacy(registry, id, metadata, state))
            return TS_ERR_NOT_FOUND;
        return tsi_lookup_legacy(registry, id, metadata, tally, state, error);
    }
    char unknown[48];
    const char *text = tsi_legacy_modern_text(id, metadata);
    if (!text) {
        (void)snprintf(unknown, sizeof unknown, "unknown:%u[meta=%u]", (unsigned)id,
                       (unsigned)metadata);
        text = unknown;
    }
    tsi_setting settings[TSI_PROPERTY_LIMIT];
    tsi_named_state named;
    TSI_TRY(tsi_parse_state(text_of(tsi_slice_of(text)), settings, &named, error));
    return tsi_state_of_name(registry, &named, may_add, tally, state, error);
}
