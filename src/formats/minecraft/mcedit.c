/* Reading MCEdit's schematics, whose cells are numeric ids. */
#include "base/cells.h"
#include "blocks/table_loader.h"
#include "formats/minecraft/cargo.h"
#include "formats/minecraft/grid.h"
#include "formats/minecraft/old_names.h"
#include "formats/minecraft/palette.h"
#include "formats/minecraft/readers.h"

enum { ID_COUNT = 4096, KEY_COUNT = ID_COUNT * 16 };

typedef struct mcedit_file {
    tsi_nbt width, height, length, materials, mapping, block_entities, entities;
    tsi_nbt origin[3], offset[3];
    ts_cell size;
    size_t cells;
    tsi_span blocks, data;
    tsi_span high_nibbles, high_bytes; /* bits 8 to 11 of the ids, in one form or the other */
    uint32_t odd_is_low;               /* 1 if the odd cell has the low nibble */
} mcedit_file;

/* id << 4 | metadata. Arrays that end early count as zeros. */
static inline uint16_t key_at(const mcedit_file *file, size_t i)
{
    uint32_t high = 0;
    if (i / 2 < file->high_nibbles.size)
        high = file->high_nibbles.bytes[i / 2] >> ((i ^ file->odd_is_low) & 1) * 4;
    else if (i < file->high_bytes.size)
        high = file->high_bytes.bytes[i];
    return (uint16_t)((high & 15) << 12 | (uint32_t)file->blocks.bytes[i] << 4 |
                      (file->data.bytes[i] & 15));
}

static ts_status read_row(void *opaque, uint32_t y, uint32_t z, uint16_t *row, ts_error *error)
{
    const mcedit_file *file = opaque;
    (void)error;
    size_t first = ((size_t)y * (size_t)file->size.z + z) * (size_t)file->size.x;
    for (int32_t x = 0; x < file->size.x; x++)
        row[x] = key_at(file, first + (size_t)x);
    return TS_OK;
}

static uint32_t count_ids(const mcedit_file *file)
{
    bool seen[ID_COUNT] = {false};
    uint32_t count = 0;
    for (size_t i = 0; i < file->cells; i++) {
        uint32_t id = key_at(file, i) >> 4;
        count += !seen[id];
        seen[id] = true;
    }
    return count;
}

/* Writers disagree. Without a sign of which it was, the wrong order makes up extra ids. */
static void choose_nibble_order(mcedit_file *file)
{
    file->odd_is_low = file->mapping.type != TSI_TAG_END;
    if (file->high_nibbles.size == 0 || file->mapping.type || file->offset[0].type)
        return;
    uint32_t ids_if_even_is_low = count_ids(file);
    file->odd_is_low = 1;
    if (count_ids(file) >= ids_if_even_is_low)
        file->odd_is_low = 0;
}

static ts_status read_members(const tsi_document *document, mcedit_file *file, ts_error *error)
{
    tsi_nbt blocks, data, nibbles, bytes;
    TSI_NBT_PICK(document->root, TSI_FIELD("Width", file->width), TSI_FIELD("Height", file->height),
                 TSI_FIELD("Length", file->length), TSI_FIELD("Materials", file->materials),
                 TSI_FIELD("SchematicaMapping", file->mapping),
                 TSI_FIELD("TileEntities", file->block_entities),
                 TSI_FIELD("Entities", file->entities), TSI_FIELD("Blocks", blocks),
                 TSI_FIELD("Data", data), TSI_FIELD("AddBlocks", nibbles), TSI_FIELD("Add", bytes),
                 TSI_FIELD("WEOriginX", file->origin[0]), TSI_FIELD("WEOriginY", file->origin[1]),
                 TSI_FIELD("WEOriginZ", file->origin[2]), TSI_FIELD("WEOffsetX", file->offset[0]),
                 TSI_FIELD("WEOffsetY", file->offset[1]), TSI_FIELD("WEOffsetZ", file->offset[2]));
    tsi_slice materials = tsi_nbt_text(file->materials);
    if (materials.length > 0 && !tsi_slice_is(materials, "Alpha"))
        return tsi_fail(error, TS_ERR_UNSUPPORTED,
                        "Materials is \"%.*s\", which numbers its blocks differently from Alpha",
                        TSI_SLICE_ARGS(materials));
    TSI_TRY(tsi_read_sides(file->width, file->height, file->length, &file->size, error));
    TSI_TRY(tsi_check_size(document->context, file->size, error));
    file->blocks = tsi_nbt_array(blocks, TSI_TAG_BYTES);
    file->data = tsi_nbt_array(data, TSI_TAG_BYTES);
    file->high_nibbles = tsi_nbt_array(nibbles, TSI_TAG_BYTES);
    file->high_bytes = tsi_nbt_array(bytes, TSI_TAG_BYTES);
    file->cells = file->blocks.size;
    if (file->cells != tsi_size_cells(file->size) || file->data.size < file->cells)
        return tsi_fail(
            error, TS_ERR_FORMAT, "Blocks has %zu cells and Data %zu, but the size is %d x %d x %d",
            file->cells, file->data.size, (int)file->size.x, (int)file->size.y, (int)file->size.z);
    choose_nibble_order(file);
    return TS_OK;
}

typedef struct id_table {
    ts_state states[KEY_COUNT];
    /* What an id meant when it was saved: a mod's block, or else one of the game's own ids. */
    tsi_slice names[ID_COUNT];
    uint16_t ids[ID_COUNT];
} id_table;

static ts_status read_mapping(const ts_context *context, tsi_nbt mapping, id_table *table,
                              ts_error *error)
{
    for (size_t id = 0; id < ID_COUNT; id++)
        table->ids[id] = (uint16_t)id;
    if (mapping.type != TSI_TAG_COMPOUND)
        return TS_OK;
    ts_registry *old_registry;
    TSI_TRY(tsi_registry_open_tables(context, TSI_LAST_LEGACY_GAME, &old_registry, error));
    TSI_NBT_FOR (entry, mapping) {
        tsi_slice name = entry.item.name;
        int32_t id = tsi_nbt_integer(entry.item, -1);
        uint32_t own_id, metadata;
        if (id <= 0 || id >= ID_COUNT)
            continue;
        if (tsi_old_state_id(old_registry, &(tsi_named_state){{name.text, name.length}}, &own_id,
                             &metadata))
            table->ids[id] = (uint16_t)own_id;
        else if (memchr(name.text, ':', name.length) && !tsi_slice_starts_with(name, "minecraft:"))
            table->names[id] = name;
    }
    ts_registry_destroy(old_registry);
    return TS_OK;
}

static ts_status resolve_key(ts_build *build, const id_table *table, uint32_t key,
                             tsi_lookup_tally *tally, ts_state *state, ts_error *error)
{
    tsi_slice name = table->names[key >> 4];
    if (name.length == 0)
        return tsi_state_of_id(build->registry, table->ids[key >> 4], key & 15, true, tally, state,
                               error);
    static const char *const digits[16] = {"0", "1", "2",  "3",  "4",  "5",  "6",  "7",
                                           "8", "9", "10", "11", "12", "13", "14", "15"};
    tsi_setting metadata = {{"meta", 4}, {digits[key & 15], strlen(digits[key & 15])}};
    tsi_named_state named = {{name.text, name.length}, &metadata, 1};
    return tsi_lookup_state(build->registry, &named, tally, state, error);
}

static ts_status load_cells(mcedit_file *file, id_table *table, ts_build *build, ts_error *error)
{
    TSI_TRY(read_mapping(build->context, file->mapping, table, error));
    /* The table starts as zeros, and first marks the keys in use. */
    size_t count = 1;
    for (size_t i = 0; i < file->cells; i++) {
        uint16_t key = key_at(file, i);
        table->states[key] = 1;
        count = key >= count ? (size_t)key + 1 : count;
    }
    tsi_lookup_tally tally = {0};
    ts_state air = ts_registry_air(build->registry);
    for (uint32_t key = 0; key < count; key++) {
        if (table->states[key] == 0 || key < 16)
            table->states[key] = air;
        else
            TSI_TRY(resolve_key(build, table, key, &tally, &table->states[key], error));
    }
    tsi_tally_warn(&tally, build->registry, &build->warnings);
    tsi_index_grid grid = {.size = file->size,
                           .palette = table->states,
                           .palette_count = count,
                           .read_row = read_row,
                           .source = file};
    return tsi_grid_load(build, &grid, error);
}

ts_status tsi_read_mcedit(const tsi_document *document, ts_build **build, ts_error *error)
{
    mcedit_file file = {0};
    TSI_TRY(read_members(document, &file, error));
    TSI_TRY(tsi_document_start(document, TS_FORMAT_MCEDIT, TSI_LAST_LEGACY_GAME, file.size, build,
                               error));
    id_table *table = tsi_alloc_zeroed(document->context, 1, sizeof *table);
    ts_status status = table ? load_cells(&file, table, *build, error) : tsi_fail_memory(error);
    tsi_free(document->context, table);
    TSI_TRY(status);

    tsi_java_cargo *cargo = (*build)->cargo;
    cargo->has_old_data = true;
    tsi_nbt_cell_of(file.origin[0], file.origin[1], file.origin[2], &cargo->origin);
    tsi_nbt_cell_of(file.offset[0], file.offset[1], file.offset[2], &cargo->paste_offset);
    TSI_TRY(tsi_keep_block_entities(*build, file.block_entities, (*build)->area, error));
    return tsi_keep_entities(*build, file.entities, (ts_cell){0, 0, 0}, error);
}
