/* Reading Bedrock Edition's structure files. */
#include "base/cells.h"
#include "formats/minecraft/grid.h"
#include "formats/minecraft/palette.h"
#include "formats/minecraft/readers.h"

#include <inttypes.h>
#include <stdio.h>

#define NO_BLOCK UINT32_MAX

typedef struct layer_source {
    ts_build *build;
    const uint8_t *indices; /* z varies fastest, then y, then x */
    ts_cell size;
    uint16_t air; /* our own entry, after the file's */
    uint64_t voids;
} layer_source;

static ts_status read_row(void *opaque, uint32_t y, uint32_t z, uint16_t *row, ts_error *error)
{
    layer_source *source = opaque;
    for (int32_t x = 0; x < source->size.x; x++) {
        size_t place = ((size_t)x * (size_t)source->size.y + y) * (size_t)source->size.z + z;
        uint32_t index = tsi_nbt_u32(source->indices + 4 * place, true);
        row[x] = index < source->air ? (uint16_t)index : TSI_PALETTE_LIMIT;
        if (index == NO_BLOCK) {
            row[x] = source->air;
            TSI_TRY(tsi_mark_void(source->build, (ts_cell){x, (int32_t)y, (int32_t)z},
                                  &source->voids, error));
        }
    }
    return TS_OK;
}

static ts_status add_state(tsi_palette *palette, tsi_nbt entry, size_t *numbered, ts_error *error)
{
    tsi_nbt name, states, number;
    TSI_NBT_PICK(entry, TSI_FIELD("name", name), TSI_FIELD("states", states),
                 TSI_FIELD("val", number));
    *numbered += !states.type && tsi_nbt_integer(number, 0) != 0;
    tsi_setting settings[TSI_PROPERTY_LIMIT];
    tsi_slice text = tsi_nbt_text(name);
    tsi_named_state named = {{text.text, text.length}, settings};
    TSI_NBT_FOR (member, states) {
        if (named.setting_count == TSI_PROPERTY_LIMIT)
            return tsi_fail(error, TS_ERR_LIMIT, "a block has more than %d properties",
                            TSI_PROPERTY_LIMIT);
        tsi_slice value = tsi_nbt_text(member.item);
        if (tsi_nbt_is_integer(member.item)) {
            char digits[16];
            value.length = (size_t)snprintf(digits, sizeof digits, "%" PRId32,
                                            tsi_nbt_integer(member.item, 0));
            value.text = tsi_arena_text(&palette->arena, digits, value.length);
            if (!value.text)
                return tsi_fail_memory(error);
        }
        settings[named.setting_count++] = (tsi_setting){
            {member.item.name.text, member.item.name.length}, {value.text, value.length}};
    }
    return tsi_palette_add(palette, &named, error);
}

static ts_status read_file(const tsi_document *document, tsi_palette *palette, ts_build **build,
                           ts_error *error)
{
    tsi_nbt version, size, structure, layers, palettes;
    TSI_NBT_PICK(document->root, TSI_FIELD("format_version", version), TSI_FIELD("size", size),
                 TSI_FIELD("structure", structure));
    TSI_NBT_PICK(structure, TSI_FIELD("block_indices", layers), TSI_FIELD("palette", palettes));
    layer_source source = {0};
    if (!tsi_nbt_cell(size, &source.size))
        return tsi_fail(error, TS_ERR_FORMAT, "the structure has no valid size");
    TSI_TRY(tsi_check_size(document->context, source.size, error));

    /* The second layer holds the water of waterlogged cells, which has no shape. */
    tsi_nbt_cursor layer = tsi_nbt_open(layers);
    tsi_span indices =
        tsi_nbt_next(&layer) ? tsi_nbt_array(layer.item, TSI_TAG_INTS) : (tsi_span){0};
    if (indices.size / 4 != tsi_size_cells(source.size))
        return tsi_fail(
            error, TS_ERR_FORMAT, "block_indices has %zu cells, but the size is %d x %d x %d",
            indices.size / 4, (int)source.size.x, (int)source.size.y, (int)source.size.z);
    tsi_nbt names = tsi_nbt_member(tsi_nbt_member(palettes, "default"), "block_palette");
    size_t numbered = 0;
    TSI_NBT_FOR (entry, names) {
        if (palette->names.count == TSI_PALETTE_LIMIT - 1)
            return tsi_fail(error, TS_ERR_LIMIT, "the palette is past the limit of %d entries",
                            TSI_PALETTE_LIMIT - 1);
        TSI_TRY(add_state(palette, entry.item, &numbered, error));
    }
    source.indices = indices.bytes;
    source.air = (uint16_t)palette->names.count;
    TSI_TRY(tsi_palette_add(palette, &(tsi_named_state){{"air", 3}}, error));

    const char *game;
    TSI_TRY(tsi_choose_bedrock_game(document->context, palette->names.items, palette->names.count,
                                    &game, error));
    TSI_TRY(tsi_document_start(document, TS_FORMAT_MCSTRUCTURE, game, source.size, build, error));
    (*build)->format_version = (uint32_t)tsi_max_i32(tsi_nbt_integer(version, 1), 1);
    TSI_TRY(tsi_palette_resolve(palette, *build, error));
    if (numbered > 0)
        tsi_warn(
            &(*build)->warnings,
            "%zu palette entries have only an old data value, and took their block's default state",
            numbered);
    source.build = *build;
    tsi_index_grid grid = {.size = source.size,
                           .palette = palette->states,
                           .palette_count = palette->names.count,
                           .read_row = read_row,
                           .source = &source};
    return tsi_grid_load(*build, &grid, error);
}

ts_status tsi_read_mcstructure(const tsi_document *document, ts_build **build, ts_error *error)
{
    tsi_palette palette = {.arena.context = document->context};
    ts_status status = read_file(document, &palette, build, error);
    tsi_palette_free(&palette);
    return status;
}
