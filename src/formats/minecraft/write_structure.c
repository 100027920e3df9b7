/* Writing Java Edition's structure files. */
#include "base/cells.h"
#include "formats/minecraft/grid.h"
#include "formats/minecraft/writers.h"

#include <stdlib.h>

enum { BYTES_A_CELL = 36, STRUCTURE_BLOCK_SIDE = 48 };

static int compare_cells(const void *a, const void *b)
{
    ts_cell left = ((const tsi_block_entity *)a)->cell, right = ((const tsi_block_entity *)b)->cell;
    return tsi_cell_before(right, left) - tsi_cell_before(left, right);
}

static void put_blocks(const tsi_snapshot *snapshot, tsi_buffer *out)
{
    tsi_block_entity *block_entities = snapshot->block_entities.items;
    size_t place = tsi_put_list(out, "blocks", TSI_TAG_COMPOUND), count = 0, next = 0;
    if (snapshot->block_entities.count > 0)
        qsort(block_entities, snapshot->block_entities.count, sizeof *block_entities,
              compare_cells);
    const uint16_t *row = snapshot->row;
    ts_area cells = tsi_area_at((ts_cell){0, 0, 0}, snapshot->size);
    TSI_FOR_CELLS (cell, cells) {
        if (cell.x == 0)
            row = tsi_snapshot_row(snapshot, cell.y, cell.z);
        bool has_data = next < snapshot->block_entities.count &&
                        tsi_cell_equal(block_entities[next].cell, cell);
        if (!has_data && row[cell.x] == 0 && snapshot->voids > 0 &&
            tsi_build_data(snapshot->build, tsi_cell_add(cell, snapshot->area.min),
                           TSI_CHANNEL_VOID)
                .bytes)
            continue;
        tsi_put_cell(out, TSI_TAG_LIST, "pos", cell);
        tsi_put_integer(out, TSI_TAG_INT, "state", row[cell.x]);
        if (has_data) {
            tsi_put_compound(out, "nbt");
            tsi_put_game_block_entity(out, &block_entities[next++]);
            tsi_put_end(out);
        }
        tsi_put_end(out);
        count++;
    }
    tsi_put_count(out, place, count);
}

static void put_entities(const tsi_snapshot *snapshot, tsi_buffer *out)
{
    const ts_cell corner = snapshot->area.min;
    tsi_put_count(out, tsi_put_list(out, "entities", TSI_TAG_COMPOUND), snapshot->entities.count);
    for (size_t i = 0; i < snapshot->entities.count; i++) {
        const tsi_kept_entity *entity = &snapshot->entities.items[i];
        ts_cell cell = entity->anchor_form == TSI_ANCHOR_NONE ? tsi_cell_of_point(entity->position)
                                                              : entity->anchor;
        tsi_put_entity_position(out, "pos", entity, corner);
        tsi_put_cell(out, TSI_TAG_LIST, "blockPos", tsi_cell_subtract(cell, corner));
        tsi_put_compound(out, "nbt");
        tsi_put_game_entity(out, entity, corner);
        tsi_put_end(out);
        tsi_put_end(out);
    }
}

ts_status tsi_write_structure(const tsi_snapshot *snapshot, uint32_t version, tsi_buffer *out,
                              ts_error *error)
{
    const ts_cell size = snapshot->size;
    if (version != 0)
        return tsi_fail(error, TS_ERR_UNSUPPORTED, "a structure file has no version to choose");
    TSI_TRY(
        tsi_check_output(snapshot, (tsi_size_cells(size) - snapshot->voids) * BYTES_A_CELL, error));
    if (size.x > STRUCTURE_BLOCK_SIDE || size.y > STRUCTURE_BLOCK_SIDE ||
        size.z > STRUCTURE_BLOCK_SIDE)
        tsi_warn(snapshot->warnings,
                 "the structure has a side of more than %d cells, which is the most that the "
                 "game's structure block saves",
                 STRUCTURE_BLOCK_SIDE);
    tsi_put_compound(out, "");
    tsi_put_integer(out, TSI_TAG_INT, "DataVersion", snapshot->data_version);
    tsi_put_cell(out, TSI_TAG_LIST, "size", size);
    tsi_put_palette(snapshot, out, "palette");
    put_blocks(snapshot, out);
    put_entities(snapshot, out);
    tsi_put_extras(snapshot, out, false);
    tsi_put_end(out);
    return TS_OK;
}
