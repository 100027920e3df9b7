/* Reading Sponge schematics, versions 1 to 3. */
#include "base/cells.h"
#include "formats/minecraft/cargo.h"
#include "formats/minecraft/grid.h"
#include "formats/minecraft/palette.h"
#include "formats/minecraft/readers.h"

#include <stdlib.h>

#define HIGH_BITS UINT64_C(0x8080808080808080)

enum { NEWEST_VERSION = 3 };

typedef struct sponge_file {
    tsi_nbt version, data_version, width, height, length, offset, metadata;
    tsi_nbt blocks, palette, cells, block_entities, entities;
    tsi_nbt biomes[3];
} sponge_file;

/* Palette numbers may have gaps, and in mods may pass 16 bits. */
typedef struct numbering {
    TSI_ARRAY(uint64_t) pairs; /* the file's number << 32 | the entry's place */
    bool is_sparse;            /* cells are renumbered by their place in `pairs`, once sorted */
} numbering;

/* One varint a cell. Each layer that is under way has its own place in them. */
typedef struct varint_source {
    const uint8_t *next_layer, *end;
    const uint8_t *places[TS_SECTION_SIDE];
    ts_cell size;
    const numbering *numbers;
} varint_source;

static uint64_t read_word(const uint8_t *at)
{
    return tsi_nbt_u64(at, true);
}

/* NULL if there are fewer. */
static const uint8_t *skip_varints(const uint8_t *at, const uint8_t *end, uint64_t count)
{
    for (; count >= 8 && end - at >= 8; at += 8)
        count -= ((~read_word(at) & HIGH_BITS) >> 7) * UINT64_C(0x0101010101010101) >> 56;
    for (; count > 0 && at < end; at++)
        count -= *at < 0x80;
    return count == 0 ? at : NULL;
}

static inline const uint8_t *read_varint(const uint8_t *at, uint32_t *value)
{
    uint64_t sum = *at & 0x7f;
    for (uint32_t shift = 7; *at++ >= 0x80; shift += shift < 35 ? 7 : 0)
        sum |= (uint64_t)(*at & 0x7f) << shift;
    *value = sum < UINT32_MAX ? (uint32_t)sum : UINT32_MAX;
    return at;
}

static uint16_t find_sparse(const numbering *numbers, uint32_t number)
{
    size_t low = 0, high = numbers->pairs.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        uint32_t found = (uint32_t)(numbers->pairs.items[middle] >> 32);
        if (found == number)
            return (uint16_t)middle;
        if (found < number)
            low = middle + 1;
        else
            high = middle;
    }
    return TSI_PALETTE_LIMIT;
}

/* The bytes are known to hold `count` whole varints. */
static const uint8_t *read_dense(const uint8_t *restrict at, uint16_t *restrict row, size_t count)
{
    for (size_t x = 0; x < count;) {
        if (count - x >= 16 && ((read_word(at) | read_word(at + 8)) & HIGH_BITS) == 0) {
            for (size_t i = 0; i < 16; i++)
                row[x + i] = at[i];
            at += 16;
            x += 16;
            continue;
        }
        for (size_t end = count - x > 8 ? x + 8 : count; x < end; x++) {
            uint32_t value;
            at = read_varint(at, &value);
            row[x] = value < TSI_PALETTE_LIMIT ? (uint16_t)value : TSI_PALETTE_LIMIT;
        }
    }
    return at;
}

static ts_status read_row(void *opaque, uint32_t y, uint32_t z, uint16_t *row, ts_error *error)
{
    varint_source *source = opaque;
    const uint8_t **place = &source->places[y % TS_SECTION_SIDE];
    if (z == 0) {
        *place = source->next_layer;
        source->next_layer =
            skip_varints(*place, source->end, (uint64_t)source->size.x * (uint64_t)source->size.z);
        if (!source->next_layer)
            return tsi_fail(error, TS_ERR_FORMAT, "the block data ends in layer %u of %d",
                            (unsigned)y + 1, (int)source->size.y);
    }
    if (!source->numbers->is_sparse) {
        *place = read_dense(*place, row, (size_t)source->size.x);
        return TS_OK;
    }
    for (int32_t x = 0; x < source->size.x; x++) {
        uint32_t value;
        *place = read_varint(*place, &value);
        row[x] = find_sparse(source->numbers, value);
    }
    return TS_OK;
}

static int compare_pairs(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static ts_status read_palette(tsi_nbt compound, tsi_palette *palette, numbering *numbers,
                              ts_error *error)
{
    if (compound.type != TSI_TAG_COMPOUND)
        return TS_OK;
    TSI_NBT_FOR (entry, compound) {
        tsi_slice name = entry.item.name;
        int32_t number = tsi_nbt_integer(entry.item, -1);
        if (number < 0)
            return tsi_fail(error, TS_ERR_FORMAT, "the palette has no valid index for \"%.*s\"",
                            TSI_SLICE_ARGS(name));
        if (numbers->pairs.count == TSI_PALETTE_LIMIT)
            return tsi_fail(error, TS_ERR_LIMIT, "the palette is past the limit of %d entries",
                            TSI_PALETTE_LIMIT);
        tsi_setting settings[TSI_PROPERTY_LIMIT];
        tsi_named_state named;
        TSI_TRY(tsi_parse_state((tsi_text){name.text, name.length}, settings, &named, error));
        if (!TSI_PUSH(palette->arena.context, &numbers->pairs,
                      (uint64_t)number << 32 | palette->names.count))
            return tsi_fail_memory(error);
        TSI_TRY(tsi_palette_add(palette, &named, error));
        numbers->is_sparse |= number >= TSI_PALETTE_LIMIT;
    }
    if (numbers->is_sparse)
        qsort(numbers->pairs.items, numbers->pairs.count, sizeof(uint64_t), compare_pairs);
    return TS_OK;
}

/* Lists the states by the index that read_row gives. */
static ts_status order_states(tsi_palette *palette, const numbering *numbers, tsi_index_grid *grid,
                              ts_error *error)
{
    size_t count = numbers->is_sparse ? numbers->pairs.count : 0;
    for (size_t i = 0; i < numbers->pairs.count && !numbers->is_sparse; i++) {
        if (numbers->pairs.items[i] >> 32 >= count)
            count = (size_t)(numbers->pairs.items[i] >> 32) + 1;
    }
    ts_state *states = tsi_arena_alloc(&palette->arena, count, sizeof *states);
    if (!states)
        return tsi_fail_memory(error);
    memset(states, 0xff, count * sizeof *states);
    for (size_t i = 0; i < numbers->pairs.count; i++) {
        uint64_t pair = numbers->pairs.items[i];
        ts_state *state = &states[numbers->is_sparse ? i : pair >> 32];
        if (*state != TSI_NO_STATE && *state != palette->states[(uint32_t)pair])
            return tsi_fail(error, TS_ERR_FORMAT, "the palette gives index %u to two blocks",
                            (unsigned)(pair >> 32));
        *state = palette->states[(uint32_t)pair];
    }
    grid->palette = states;
    grid->palette_count = count;
    return TS_OK;
}

static ts_status read_cells(ts_build *build, tsi_span data, ts_cell size, tsi_palette *palette,
                            const numbering *numbers, ts_error *error)
{
    varint_source source = {data.bytes, data.bytes + data.size, .size = size, .numbers = numbers};
    tsi_index_grid grid = {.size = size, .read_row = read_row, .source = &source};
    TSI_TRY(order_states(palette, numbers, &grid, error));
    TSI_TRY(tsi_grid_load(build, &grid, error));
    size_t spare = (size_t)(source.end - source.next_layer);
    for (size_t i = 0; i < spare; i++) {
        if (source.next_layer[i] != 0)
            return tsi_fail(error, TS_ERR_FORMAT,
                            "the block data has %zu bytes more than %d x %d x %d cells take", spare,
                            (int)size.x, (int)size.y, (int)size.z);
    }
    if (spare > 0)
        tsi_warn(&build->warnings, "%zu zero bytes follow the block data; the size may be wrong",
                 spare);
    return TS_OK;
}

static void read_offsets(const sponge_file *file, uint32_t version, tsi_java_cargo *cargo)
{
    ts_cell offset = {0, 0, 0}, paste_point = {0, 0, 0};
    tsi_nbt x, y, z, editor;
    TSI_NBT_PICK(file->metadata, TSI_FIELD("WEOffsetX", x), TSI_FIELD("WEOffsetY", y),
                 TSI_FIELD("WEOffsetZ", z), TSI_FIELD("WorldEdit", editor));
    tsi_nbt_cell(file->offset, &offset);
    if (version < 3) {
        cargo->origin = offset;
        tsi_nbt_cell_of(x, y, z, &cargo->paste_offset);
        return;
    }
    tsi_nbt_cell(tsi_nbt_member(editor, "Origin"), &paste_point);
    cargo->paste_offset = offset;
    if (tsi_cell_in_range(tsi_cell_add(paste_point, offset)))
        cargo->origin = tsi_cell_add(paste_point, offset);
}

static ts_status read_cargo(const sponge_file *file, ts_build *build, ts_error *error)
{
    tsi_java_cargo *cargo = build->cargo;
    cargo->data_version = tsi_nbt_integer(file->data_version, 0);
    read_offsets(file, build->format_version, cargo);
    TSI_TRY(tsi_cargo_keep_metadata(cargo, file->metadata, error));
    for (size_t i = 0; i < TSI_COUNT_OF(file->biomes); i++) {
        if (file->biomes[i].type)
            TSI_TRY(tsi_cargo_add_extra(cargo, "biomes", file->biomes[i], error));
    }
    TSI_TRY(tsi_keep_block_entities(build, file->block_entities, build->area, error));
    return tsi_keep_entities(build, file->entities, (ts_cell){0, 0, 0}, error);
}

static void pick_members(tsi_nbt root, sponge_file *file)
{
    TSI_NBT_PICK(
        root, TSI_FIELD("Version", file->version), TSI_FIELD("DataVersion", file->data_version),
        TSI_FIELD("Width", file->width), TSI_FIELD("Height", file->height),
        TSI_FIELD("Length", file->length), TSI_FIELD("Offset", file->offset),
        TSI_FIELD("Metadata", file->metadata), TSI_FIELD("Blocks", file->blocks),
        TSI_FIELD("Palette", file->palette), TSI_FIELD("BlockData", file->cells),
        TSI_FIELD("BlockEntities", file->block_entities),
        TSI_FIELD("TileEntities", file->block_entities), TSI_FIELD("Entities", file->entities),
        TSI_FIELD("Biomes", file->biomes[0]), TSI_FIELD("BiomePaletteMax", file->biomes[0]),
        TSI_FIELD("BiomePalette", file->biomes[1]), TSI_FIELD("BiomeData", file->biomes[2]));
    if (file->blocks.type == TSI_TAG_COMPOUND)
        TSI_NBT_PICK(file->blocks, TSI_FIELD("Palette", file->palette),
                     TSI_FIELD("Data", file->cells),
                     TSI_FIELD("BlockEntities", file->block_entities));
}

/* The layout counts for more than the stamp. */
static uint32_t find_version(const sponge_file *file)
{
    int32_t stamp = tsi_nbt_integer(file->version, file->data_version.type ? 2 : 1);
    if (file->blocks.type == TSI_TAG_COMPOUND || (!file->cells.type && stamp >= 3))
        return 3;
    return stamp < 2 ? 1 : 2;
}

static ts_status read_file(const tsi_document *document, tsi_palette *palette, numbering *numbers,
                           ts_build **build, ts_error *error)
{
    sponge_file file;
    ts_cell size;
    const char *game;
    pick_members(document->root, &file);
    TSI_TRY(tsi_read_sides(file.width, file.height, file.length, &size, error));
    TSI_TRY(tsi_check_size(document->context, size, error));
    uint32_t version = find_version(&file);
    int32_t stamp = tsi_nbt_integer(file.version, 0);
    tsi_span data = tsi_nbt_array(file.cells, TSI_TAG_BYTES);
    bool has_cells = version < 3 || file.blocks.type;
    if (stamp > NEWEST_VERSION && !data.bytes)
        return tsi_fail(error, TS_ERR_UNSUPPORTED, "Sponge version %d is not known", (int)stamp);
    if (has_cells && data.size < tsi_size_cells(size))
        return tsi_fail(error, TS_ERR_FORMAT,
                        "the block data has %zu bytes, too few for %d x %d x %d cells", data.size,
                        (int)size.x, (int)size.y, (int)size.z);

    TSI_TRY(read_palette(file.palette, palette, numbers, error));
    int32_t data_version = tsi_nbt_integer(file.data_version, 0);
    TSI_TRY(tsi_palette_find_era(palette, data_version, false, error));
    TSI_TRY(tsi_palette_choose_game(palette, document->options, data_version, &game, error));
    TSI_TRY(tsi_document_start(document, TS_FORMAT_SPONGE, game, size, build, error));
    (*build)->format_version = version;
    if (stamp > NEWEST_VERSION)
        tsi_warn(&(*build)->warnings, "Sponge version %d is not known, and was read as %u",
                 (int)stamp, (unsigned)version);
    TSI_TRY(tsi_palette_resolve(palette, *build, error));
    if (data.bytes)
        TSI_TRY(read_cells(*build, data, size, palette, numbers, error));
    return read_cargo(&file, *build, error);
}

ts_status tsi_read_sponge(const tsi_document *document, ts_build **build, ts_error *error)
{
    tsi_palette palette = {.arena.context = document->context};
    numbering numbers = {0};
    ts_status status = read_file(document, &palette, &numbers, build, error);
    tsi_palette_free(&palette);
    TSI_ARRAY_FREE(document->context, &numbers.pairs);
    return status;
}
