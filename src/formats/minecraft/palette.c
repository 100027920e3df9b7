#include "formats/minecraft/palette.h"

#include "blocks/match.h"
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

/* Many names are in both eras, so their properties must tell: 1 for 1.12, -1 for later, or 0. */
static int era_of_properties(const tsi_named_state *named)
{
    tsi_text name = tsi_drop_namespace(named->name);
    if (name.length == 0 || memchr(name.start, ':', name.length))
        return 0;
    bool is_slab = tsi_slice_ends_with((tsi_slice){name.start, name.length}, "_slab");
    for (size_t i = 0; i < named->setting_count; i++) {
        tsi_text key = named->settings[i].key;
        if (tsi_text_is(key, "variant") || tsi_text_is(key, "color") ||
            (is_slab && tsi_text_is(key, "half")))
            return 1;
        if (tsi_text_is(key, "waterlogged") || (is_slab && tsi_text_is(key, "type")) ||
            (tsi_text_is(name, "snow") && tsi_text_is(key, "layers")))
            return -1;
    }
    return 0;
}

ts_status tsi_palette_find_era(tsi_palette *palette, int32_t data_version, bool claims_old_names,
                               ts_error *error)
{
    int64_t lead_of_old = 0;
    for (size_t i = 0; i < palette->names.count; i++)
        lead_of_old += 2 * (int64_t)era_of_properties(&palette->names.items[i]);
    if (lead_of_old < 0 || (lead_of_old == 0 && data_version >= TSI_FLATTENED && !claims_old_names))
        return TS_OK;
    const ts_context *context = palette->arena.context;
    ts_registry *newest;
    TSI_TRY(tsi_registry_open_tables(context, TSI_LAST_LEGACY_GAME, &palette->old_registry, error));
    TSI_TRY(tsi_registry_open_tables(context, NULL, &newest, error));
    lead_of_old += claims_old_names && data_version < TSI_FLATTENED;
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
    bool claims_1_13 = tsi_is_stamp_of_1_13(data_version);
    if (*game || ((options->registry || options->game) && !claims_1_13))
        return TS_OK;
    TSI_TRY(tsi_choose_java_game(palette->arena.context, data_version, palette->names.items,
                                 palette->names.count, game, error));
    palette->is_of_1_13 = claims_1_13 && tsi_slice_starts_with(tsi_slice_of(*game), "1.13");
    return TS_OK;
}

void tsi_take_name_of_1_13(const ts_registry *registry, tsi_named_state *named)
{
    ts_block block;
    if (tsi_text_is(tsi_drop_namespace(named->name), "stone_slab") &&
        ts_registry_find_block(registry, "smooth_stone_slab", &block))
        named->name = tsi_text_of("smooth_stone_slab");
}

ts_status tsi_palette_resolve(tsi_palette *palette, ts_build *build, ts_error *error)
{
    tsi_lookup_tally tally = {0};
    palette->states = tsi_arena_alloc(&palette->arena, palette->names.count, sizeof(ts_state));
    if (!palette->states)
        return tsi_fail_memory(error);
    for (size_t i = 0; i < palette->names.count; i++) {
        tsi_named_state *named = &palette->names.items[i];
        ts_state *state = &palette->states[i];
        uint32_t id, metadata;
        if (palette->is_of_1_13)
            tsi_take_name_of_1_13(build->registry, named);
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
    TSI_TRY(tsi_parse_state(tsi_text_of(text), settings, &named, error));
    tsi_take_name_of_1_13(registry, &named);
    return tsi_state_of_name(registry, &named, may_add, tally, state, error);
}
