/* Writing Sponge schematics, versions 2 and 3. */
#include "base/cells.h"
#include "blocks/match.h"
#include "formats/minecraft/grid.h"
#include "formats/minecraft/writers.h"

typedef struct sponge_writer {
    const tsi_snapshot *snapshot;
    tsi_buffer *out;
    uint32_t version;
    ts_cell origin, paste_offset; /* as in the cargo, for this area */
    ts_cell entity_corner;        /* what entities' positions count from */
} sponge_writer;

static void put_metadata(const sponge_writer *writer)
{
    static const char *const moving[] = {"WEOffsetX", "WEOffsetY", "WEOffsetZ", "WorldEdit", NULL};
    const tsi_snapshot *snapshot = writer->snapshot;
    const tsi_java_cargo *cargo = snapshot->cargo;
    tsi_nbt own = snapshot->build->format == TS_FORMAT_SPONGE ? cargo->metadata : (tsi_nbt){0};
    tsi_buffer *out = writer->out;
    tsi_put_compound(out, "Metadata");
    tsi_put_members(out, own, moving);
    if (!own.type && cargo->name.length > 0)
        tsi_put_text(out, "Name", cargo->name);
    if (!own.type && cargo->author.length > 0)
        tsi_put_text(out, "Author", cargo->author);
    if (writer->version == 2)
        tsi_put_coordinates(out, "WEOffset", "XYZ", writer->paste_offset);
    tsi_put_compound(out, "WorldEdit");
    tsi_put_members(out, tsi_nbt_member(own, "WorldEdit"), (const char *const[]){"Origin", NULL});
    if (writer->version == 3)
        tsi_put_cell(out, TSI_TAG_INTS, "Origin",
                     tsi_cell_subtract(writer->origin, writer->paste_offset));
    tsi_put_end(out);
    tsi_put_end(out);
}

/* Other formats keep a name and its properties apart, so theirs may hold the marks of this one. */
static bool reads_back(const ts_registry *registry, ts_state state, tsi_text text)
{
    tsi_setting settings[TSI_PROPERTY_LIMIT];
    tsi_named_state named;
    ts_block block = ts_state_block(registry, state);
    return tsi_parse_state(text, settings, &named, NULL) == TS_OK &&
           tsi_text_is(named.name, ts_block_name(registry, block)) &&
           named.setting_count == ts_block_property_count(registry, block);
}

static ts_status put_palette(const sponge_writer *writer, ts_error *error)
{
    const tsi_snapshot *snapshot = writer->snapshot;
    tsi_buffer *out = writer->out;
    tsi_put_compound(out, "Palette");
    for (size_t i = 0; i < snapshot->palette.count; i++) {
        size_t length = ts_state_text(snapshot->registry, snapshot->palette.items[i], NULL, 0);
        if (length > UINT16_MAX)
            return tsi_fail(error, TS_ERR_LIMIT, "a state's text is too long for NBT");
        tsi_buffer_append_be(out, TSI_TAG_INT, 1);
        tsi_buffer_append_be(out, length, 2);
        char *text = (char *)tsi_buffer_extend(out, length + 1);
        if (!text)
            return tsi_fail_memory(error);
        ts_state_text(snapshot->registry, snapshot->palette.items[i], text, length + 1);
        if (!reads_back(snapshot->registry, snapshot->palette.items[i], (tsi_text){text, length}))
            return tsi_fail(error, TS_ERR_UNSUPPORTED,
                            "a .schem cannot name the block \"%.100s\"; a .litematic can", text);
        out->size--;
        tsi_put_integer(out, TSI_TAG_INT, NULL, (int64_t)i);
    }
    tsi_put_end(out);
    return TS_OK;
}

static void put_cells(const sponge_writer *writer)
{
    enum { LONGEST_VARINT = 3 };
    const tsi_snapshot *snapshot = writer->snapshot;
    tsi_buffer *out = writer->out;
    size_t place = tsi_put_array(out, TSI_TAG_BYTES, writer->version == 3 ? "Data" : "BlockData");
    size_t start = out->size;
    for (int32_t y = 0; y < snapshot->size.y; y++) {
        for (int32_t z = 0; z < snapshot->size.z; z++) {
            const uint16_t *row = tsi_snapshot_row(snapshot, y, z);
            uint8_t *at = tsi_buffer_extend(out, (size_t)snapshot->size.x * LONGEST_VARINT);
            if (!at)
                return;
            for (int32_t x = 0; x < snapshot->size.x; x++) {
                uint32_t index = row[x];
                for (; index >= 0x80; index >>= 7)
                    *at++ = (uint8_t)(index | 0x80);
                *at++ = (uint8_t)index;
            }
            out->size = (size_t)(at - out->bytes);
        }
    }
    tsi_put_count(out, place, out->size - start);
}

static void put_block_entities(const sponge_writer *writer)
{
    const tsi_snapshot *snapshot = writer->snapshot;
    tsi_buffer *out = writer->out;
    tsi_put_count(out, tsi_put_list(out, "BlockEntities", TSI_TAG_COMPOUND),
                  snapshot->block_entities.count);
    for (size_t i = 0; i < snapshot->block_entities.count; i++) {
        const tsi_block_entity *item = &snapshot->block_entities.items[i];
        tsi_put_text(out, "Id", item->id);
        tsi_put_cell(out, TSI_TAG_INTS, "Pos", item->cell);
        if (writer->version == 3) {
            tsi_put_compound(out, "Data");
            tsi_put_game_block_entity(out, item);
            tsi_put_end(out);
        } else {
            tsi_put_members(out, item->data, (const char *const[]){"id", NULL});
        }
        tsi_put_end(out);
    }
}

static void put_entities(const sponge_writer *writer)
{
    const tsi_snapshot *snapshot = writer->snapshot;
    const ts_cell corner = writer->entity_corner;
    tsi_buffer *out = writer->out;
    tsi_put_count(out, tsi_put_list(out, "Entities", TSI_TAG_COMPOUND), snapshot->entities.count);
    for (size_t i = 0; i < snapshot->entities.count; i++) {
        const tsi_kept_entity *entity = &snapshot->entities.items[i];
        tsi_put_text(out, "Id", tsi_nbt_text(tsi_nbt_member(tsi_nbt_compound(entity->data), "id")));
        if (writer->version == 3) {
            tsi_put_entity_position(out, "Pos", entity, corner);
            tsi_put_compound(out, "Data");
            tsi_put_game_entity(out, entity, corner);
            tsi_put_end(out);
        } else {
            tsi_put_entity(out, entity, corner);
        }
        tsi_put_end(out);
    }
}

static void choose_offsets(sponge_writer *writer)
{
    const tsi_snapshot *snapshot = writer->snapshot;
    const tsi_java_cargo *cargo = snapshot->cargo;
    const ts_build *build = snapshot->build;
    writer->origin = tsi_cell_add(cargo->origin, snapshot->area.min);
    writer->entity_corner = snapshot->area.min;
    if (build->format == TS_FORMAT_SPONGE || build->format == TS_FORMAT_MCEDIT)
        writer->paste_offset = tsi_cell_add(cargo->paste_offset, snapshot->area.min);
    if (!tsi_cell_in_range(writer->origin) || !tsi_cell_in_range(writer->paste_offset))
        writer->origin = writer->paste_offset = (ts_cell){0, 0, 0};
    if (writer->version == 3)
        return;
    /* In version 2, WorldEdit counts entities from the world's origin and the specification from
     * the low corner. A file keeps its own way; otherwise an Offset of zero suits both. */
    bool is_own = build->format == TS_FORMAT_SPONGE && build->format_version < 3;
    if (is_own && cargo->entities_in_world)
        writer->entity_corner = tsi_cell_subtract(snapshot->area.min, writer->origin);
    else if (!is_own)
        writer->origin = (ts_cell){0, 0, 0};
}

ts_status tsi_write_sponge(const tsi_snapshot *snapshot, uint32_t version, tsi_buffer *out,
                           ts_error *error)
{
    const ts_build *build = snapshot->build;
    uint32_t own_version = build->format == TS_FORMAT_SPONGE ? build->format_version : 0;
    if (version == 0)
        version = own_version == 1 || own_version == 2 ? 2 : 3;
    if (version != 2 && version != 3)
        return tsi_fail(error, TS_ERR_UNSUPPORTED, "only versions 2 and 3 of .schem are written");
    TSI_TRY(tsi_check_output(snapshot, tsi_size_cells(snapshot->size), error));
    sponge_writer writer = {snapshot, out, version};
    choose_offsets(&writer);

    if (version == 3)
        tsi_put_compound(out, "");
    tsi_put_compound(out, "Schematic");
    tsi_put_integer(out, TSI_TAG_INT, "Version", version);
    tsi_put_integer(out, TSI_TAG_INT, "DataVersion", snapshot->data_version);
    put_metadata(&writer);
    tsi_put_integer(out, TSI_TAG_SHORT, "Width", snapshot->size.x);
    tsi_put_integer(out, TSI_TAG_SHORT, "Height", snapshot->size.y);
    tsi_put_integer(out, TSI_TAG_SHORT, "Length", snapshot->size.z);
    tsi_put_cell(out, TSI_TAG_INTS, "Offset", version == 3 ? writer.paste_offset : writer.origin);
    if (version == 3)
        tsi_put_compound(out, "Blocks");
    else
        tsi_put_integer(out, TSI_TAG_INT, "PaletteMax", (int64_t)snapshot->palette.count);
    TSI_TRY(put_palette(&writer, error));
    put_cells(&writer);
    put_block_entities(&writer);
    if (version == 3)
        tsi_put_end(out);
    put_entities(&writer);
    tsi_put_extras(snapshot, out, version == own_version);
    tsi_warn_of_voids(snapshot);
    tsi_put_end(out);
    if (version == 3)
        tsi_put_end(out);
    return TS_OK;
}
