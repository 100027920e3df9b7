/* Writing Litematica files of one region, versions 5 to 7. */
#include "base/cells.h"
#include "formats/minecraft/grid.h"
#include "formats/minecraft/writers.h"

/* The DataVersions from which the mod writes these versions. It refuses a later one than its own.
 */
enum { VERSION_6_FROM = 2860, VERSION_7_FROM = 3837 };

static void put_metadata(const tsi_snapshot *snapshot, tsi_buffer *out)
{
    static const char *const worked_out[] = {
        "EnclosingSize", "RegionCount", "TotalBlocks", "TotalVolume", "Name", "Author", NULL};
    const tsi_java_cargo *cargo = snapshot->cargo;
    tsi_put_compound(out, "Metadata");
    tsi_put_text(out, "Name", snapshot->name);
    tsi_put_text(out, "Author", cargo->author);
    tsi_put_integer(out, TSI_TAG_INT, "RegionCount", 1);
    tsi_put_integer(out, TSI_TAG_INT, "TotalBlocks", (int64_t)snapshot->blocks);
    tsi_put_integer(out, TSI_TAG_INT, "TotalVolume", (int64_t)tsi_size_cells(snapshot->size));
    tsi_put_cell(out, TSI_TAG_COMPOUND, "EnclosingSize", snapshot->size);
    if (snapshot->build->format == TS_FORMAT_LITEMATIC && cargo->metadata.type) {
        tsi_put_members(out, cargo->metadata, worked_out);
    } else {
        tsi_put_text(out, "Description", tsi_slice_of(""));
        tsi_put_integer(out, TSI_TAG_LONG, "TimeCreated", 0);
        tsi_put_integer(out, TSI_TAG_LONG, "TimeModified", 0);
    }
    tsi_put_end(out);
}

static uint8_t *put_long(uint8_t *at, uint64_t word)
{
    word = __builtin_bswap64(word);
    memcpy(at, &word, sizeof word);
    return at + sizeof word;
}

static ts_status put_cells(const tsi_snapshot *snapshot, tsi_buffer *out, ts_error *error)
{
    uint32_t bits = tsi_index_bits(snapshot->palette.count, 2);
    uint64_t longs = (tsi_size_cells(snapshot->size) * bits + 63) / 64;
    TSI_TRY(tsi_check_output(snapshot, longs * 8, error));
    tsi_put_count(out, tsi_put_array(out, TSI_TAG_LONGS, "BlockStates"), (size_t)longs);
    uint8_t *at = tsi_buffer_extend(out, (size_t)longs * 8);
    if (!at)
        return tsi_fail_memory(error);
    uint64_t word = 0;
    uint32_t held = 0;
    for (int32_t y = 0; y < snapshot->size.y; y++) {
        for (int32_t z = 0; z < snapshot->size.z; z++) {
            const uint16_t *row = tsi_snapshot_row(snapshot, y, z);
            for (int32_t x = 0; x < snapshot->size.x; x++) {
                word |= (uint64_t)row[x] << held;
                held += bits;
                if (held >= 64) {
                    at = put_long(at, word);
                    held -= 64;
                    word = (uint64_t)row[x] >> (bits - held);
                }
            }
        }
    }
    if (held > 0)
        put_long(at, word);
    return TS_OK;
}

static void put_entities(const tsi_snapshot *snapshot, tsi_buffer *out)
{
    tsi_put_count(out, tsi_put_list(out, "TileEntities", TSI_TAG_COMPOUND),
                  snapshot->block_entities.count);
    for (size_t i = 0; i < snapshot->block_entities.count; i++) {
        tsi_put_coordinates(out, "", "xyz", snapshot->block_entities.items[i].cell);
        tsi_put_game_block_entity(out, &snapshot->block_entities.items[i]);
        tsi_put_end(out);
    }
    tsi_put_count(out, tsi_put_list(out, "Entities", TSI_TAG_COMPOUND), snapshot->entities.count);
    for (size_t i = 0; i < snapshot->entities.count; i++) {
        tsi_put_game_entity(out, &snapshot->entities.items[i], snapshot->area.min);
        tsi_put_end(out);
    }
}

/* Some readers insist on both lists. */
static void put_ticks(const tsi_snapshot *snapshot, tsi_buffer *out, bool is_own_format)
{
    static const char *const lists[] = {"PendingBlockTicks", "PendingFluidTicks"};
    size_t before = out->size;
    tsi_put_extras(snapshot, out, is_own_format);
    bool carried = out->size > before;
    for (size_t i = 0; i < TSI_COUNT_OF(lists); i++) {
        bool is_written = false;
        for (size_t j = 0; j < snapshot->cargo->extras.count && carried; j++)
            is_written |= tsi_nbt_is_named(snapshot->cargo->extras.items[j].member, lists[i]);
        if (!is_written)
            tsi_put_list(out, lists[i], TSI_TAG_END);
    }
}

ts_status tsi_write_litematic(const tsi_snapshot *snapshot, uint32_t version, tsi_buffer *out,
                              ts_error *error)
{
    const ts_build *build = snapshot->build;
    bool is_own_format = build->format == TS_FORMAT_LITEMATIC;
    if (version == 0 && is_own_format && build->format_version >= 5 && build->format_version <= 7)
        version = build->format_version;
    if (version == 0)
        version = 5 + (uint32_t)(snapshot->data_version >= VERSION_6_FROM) +
                  (snapshot->data_version >= VERSION_7_FROM);
    if (version < 5 || version > 7)
        return tsi_fail(error, TS_ERR_UNSUPPORTED,
                        "only versions 5 to 7 of .litematic are written");

    tsi_put_compound(out, "");
    tsi_put_integer(out, TSI_TAG_INT, "Version", version);
    if (version >= 6)
        tsi_put_integer(out, TSI_TAG_INT, "SubVersion", 1);
    tsi_put_integer(out, TSI_TAG_INT, "MinecraftDataVersion", snapshot->data_version);
    put_metadata(snapshot, out);
    tsi_put_compound(out, "Regions");
    tsi_put_compound(out, "Main");
    ts_cell position = tsi_cell_add(snapshot->cargo->paste_offset, snapshot->area.min);
    tsi_put_cell(out, TSI_TAG_COMPOUND, "Position",
                 is_own_format && tsi_cell_in_range(position) ? position : (ts_cell){0, 0, 0});
    tsi_put_cell(out, TSI_TAG_COMPOUND, "Size", snapshot->size);
    tsi_put_palette(snapshot, out, "BlockStatePalette");
    TSI_TRY(put_cells(snapshot, out, error));
    put_entities(snapshot, out);
    put_ticks(snapshot, out, is_own_format);
    tsi_warn_of_voids(snapshot);
    for (int open = 0; open < 3; open++)
        tsi_put_end(out);
    return TS_OK;
}
