/* Reading Java Edition's structure files. */
#include "base/cells.h"
#include "formats/minecraft/cargo.h"
#include "formats/minecraft/grid.h"
#include "formats/minecraft/palette.h"
#include "formats/minecraft/readers.h"
#include "world/section.h"

#include <stdlib.h>

/* Blocks come in any order, so they are sorted by section, then by cell, then as listed. */
typedef struct listed_cell {
    uint64_t key;
    uint32_t place;
    uint16_t index;
} listed_cell;

typedef struct structure_file {
    tsi_palette palette;
    TSI_ARRAY(listed_cell) cells;
    ts_cell size;
} structure_file;

/* Sides are below 2^16, so each part of a section's position takes 12 bits. */
static uint64_t key_of(ts_cell cell)
{
    ts_cell section = tsi_section_of(cell);
    return (uint64_t)section.y << 36 | (uint64_t)section.z << 24 | (uint64_t)section.x << 12 |
           tsi_index_of(cell);
}

static int compare_cells(const void *a, const void *b)
{
    const listed_cell *left = a, *right = b;
    if (left->key != right->key)
        return left->key < right->key ? -1 : 1;
    return (left->place > right->place) - (left->place < right->place);
}

static ts_status list_cells(structure_file *file, tsi_nbt blocks, ts_build *build, ts_error *error)
{
    TSI_NBT_FOR (entry, blocks) {
        tsi_nbt position, state, data;
        TSI_NBT_PICK(entry.item, TSI_FIELD("pos", position), TSI_FIELD("state", state),
                     TSI_FIELD("nbt", data));
        ts_cell cell;
        size_t place = file->cells.count;
        int32_t index = tsi_nbt_integer(state, -1);
        if (!tsi_nbt_cell(position, &cell) || !tsi_area_contains(build->area, cell))
            return tsi_fail(error, TS_ERR_FORMAT, "block %zu has no position inside the size",
                            place);
        if (index < 0 || (size_t)index >= file->palette.names.count)
            return tsi_fail(error, TS_ERR_FORMAT, "block %zu has a state outside the palette",
                            place);
        if (!TSI_PUSH(build->context, &file->cells,
                      (listed_cell){key_of(cell), (uint32_t)place, (uint16_t)index}))
            return tsi_fail_memory(error);
        if (data.type == TSI_TAG_COMPOUND)
            TSI_TRY(tsi_keep_block_entity(build, cell, (tsi_nbt){0}, data, error));
    }
    if (file->cells.count > 0)
        qsort(file->cells.items, file->cells.count, sizeof(listed_cell), compare_cells);
    return TS_OK;
}

/* Fills a section's indices from the cells at `*next`, with `unlisted` for the others. */
static void gather(const structure_file *file, size_t *next, ts_cell section, uint16_t unlisted,
                   uint16_t indices[TS_SECTION_CELLS])
{
    uint64_t prefix = key_of(tsi_cell_at(section, 0)) >> 12;
    for (size_t i = 0; i < TS_SECTION_CELLS; i++)
        indices[i] = unlisted;
    for (; *next < file->cells.count && file->cells.items[*next].key >> 12 == prefix; ++*next)
        indices[file->cells.items[*next].key % TS_SECTION_CELLS] = file->cells.items[*next].index;
}

static ts_status store_cells(const structure_file *file, ts_build *build, ts_error *error)
{
    uint16_t air = (uint16_t)(file->palette.names.count - 1);
    uint16_t indices[TS_SECTION_CELLS];
    for (size_t next = 0; next < file->cells.count;) {
        uint64_t key = file->cells.items[next].key;
        ts_cell section = {(int32_t)(key >> 12 & 4095), (int32_t)(key >> 36),
                           (int32_t)(key >> 24 & 4095)};
        gather(file, &next, section, air, indices);
        TSI_TRY(ts_world_set_section(build->world, section, file->palette.states,
                                     file->palette.names.count, indices, error));
        TSI_TRY(tsi_check_sections(build, error));
    }
    return TS_OK;
}

static ts_status mark_voids(const structure_file *file, ts_build *build, ts_error *error)
{
    uint16_t indices[TS_SECTION_CELLS];
    uint64_t voids = 0;
    size_t next = 0;
    ts_area sections = {{0, 0, 0}, tsi_section_of(build->area.max)};
    TSI_FOR_CELLS (section, sections) {
        if (voids > TSI_VOID_LIMIT)
            return TS_OK;
        gather(file, &next, section, TSI_PALETTE_LIMIT, indices);
        ts_area cells = tsi_area_intersection(build->area, tsi_section_cells(section));
        TSI_FOR_CELLS (cell, cells) {
            if (indices[tsi_index_of(cell)] == TSI_PALETTE_LIMIT)
                TSI_TRY(tsi_mark_void(build, cell, &voids, error));
        }
    }
    return TS_OK;
}

static ts_status keep_entities(tsi_nbt entities, ts_build *build, ts_error *error)
{
    TSI_NBT_FOR (entry, entities) {
        tsi_nbt position, data;
        TSI_NBT_PICK(entry.item, TSI_FIELD("pos", position), TSI_FIELD("nbt", data));
        double point[3];
        if (tsi_nbt_reals(position, point, 3))
            TSI_TRY(tsi_keep_entity(build, point, (tsi_nbt){0}, data, error));
        else
            tsi_cargo_of(build)->strays++;
    }
    return TS_OK;
}

static ts_status read_file(const tsi_document *document, structure_file *file, ts_build **build,
                           ts_error *error)
{
    tsi_nbt stamp, old_version, size, names, palettes, blocks, entities;
    TSI_NBT_PICK(document->root, TSI_FIELD("DataVersion", stamp), TSI_FIELD("version", old_version),
                 TSI_FIELD("size", size), TSI_FIELD("palette", names),
                 TSI_FIELD("palettes", palettes), TSI_FIELD("blocks", blocks),
                 TSI_FIELD("entities", entities));
    if (!tsi_nbt_cell(size, &file->size) || blocks.type != TSI_TAG_LIST)
        return tsi_fail(error, TS_ERR_FORMAT, "the structure has no valid size or list of blocks");
    TSI_TRY(tsi_check_size(document->context, file->size, error));
    tsi_nbt_cursor choices = tsi_nbt_open(palettes);
    if (!names.type && tsi_nbt_next(&choices))
        names = choices.item;
    TSI_TRY(tsi_palette_add_list(&file->palette, names, error));

    int32_t data_version = tsi_nbt_integer(stamp, 0);
    const char *game;
    bool claims_old_names = old_version.type || (data_version > 0 && data_version < TSI_FLATTENED);
    TSI_TRY(tsi_palette_find_era(&file->palette, data_version, claims_old_names, error));
    TSI_TRY(tsi_palette_choose_game(&file->palette, document->options, data_version, &game, error));
    TSI_TRY(tsi_document_start(document, TS_FORMAT_STRUCTURE, game, file->size, build, error));
    tsi_cargo_of(*build)->data_version = data_version;
    if (tsi_nbt_count(palettes) > 1) {
        tsi_warn(&(*build)->warnings, "the structure has %zu palettes, and the first was used",
                 tsi_nbt_count(palettes));
        TSI_TRY(tsi_cargo_add_extra((*build)->cargo, "other palettes", (tsi_nbt){0}, error));
    }
    TSI_TRY(list_cells(file, blocks, *build, error));
    TSI_TRY(tsi_palette_add(&file->palette, &(tsi_named_state){{"air", 3}}, error));
    TSI_TRY(tsi_palette_resolve(&file->palette, *build, error));
    TSI_TRY(store_cells(file, *build, error));
    TSI_TRY(mark_voids(file, *build, error));
    return keep_entities(entities, *build, error);
}

ts_status tsi_read_structure(const tsi_document *document, ts_build **build, ts_error *error)
{
    structure_file file = {.palette.arena.context = document->context};
    ts_status status = read_file(document, &file, build, error);
    tsi_palette_free(&file.palette);
    TSI_ARRAY_FREE(document->context, &file.cells);
    return status;
}
