#include "formats/prefab/tts.h"

#include "base/array.h"

#include <string.h>

/* meta, meta2, meta3, the decal flag, and four bits of old files whose use is not known. */
static const tsi_bit_field stored_meta[] = {{0, 4}, {4, 4}, {8, 2}, {10, 1}, {11, 4}};
static const tsi_bit_field oldest_meta[] = {{20, 4}, {24, 4}, {28, 2}, {31, 1}, {16, 4}};
static const tsi_bit_field middle_meta[] = {{20, 4}, {24, 4}, {28, 2}, {31, 1}, {0, 0}};
static const tsi_bit_field newest_meta[] = {{22, 4}, {26, 4}, {21, 1}, {31, 1}, {0, 0}};

// clang-format off
static const tsi_tts_layout layouts[] = {
    /*                         damage paint  entities water tiles  triggers */
    { 8,  8, 11, oldest_meta, false, false, true,  false, false, false},
    { 9,  9, 11, oldest_meta, true,  false, true,  false, false, false},
    {10, 10, 11, oldest_meta, true,  true,  true,  false, false, false},
    {13, 13, 15, middle_meta, true,  true,  false, false, true,  false},
    {15, 15, 15, middle_meta, true,  true,  false, false, true,  false},
    {16, 16, 15, middle_meta, true,  true,  false, false, true,  true},
    {17, 17, 15, middle_meta, true,  true,  false, true,  true,  true},
    {18, 19, 16, newest_meta, true,  true,  false, true,  true,  true},
};
// clang-format on

/* A tile entity is its length, its type, and a payload that starts with a version and its cell.
 * A trigger is its length, its cell and a payload. */
const tsi_record_kind tsi_record_kinds[TSI_RECORD_KIND_COUNT] = {
    [TSI_TILE_ENTITIES] = {"tile entities", TSI_CHANNEL_BLOCK_ENTITY, 3, 5},
    [TSI_TRIGGERS] = {"triggers", TSI_CHANNEL_TRIGGER, 14, 2},
};

const tsi_tts_layout *tsi_tts_layout_of(uint32_t version)
{
    for (size_t i = 0; i < TSI_COUNT_OF(layouts); i++)
        if (version >= layouts[i].first_version && version <= layouts[i].last_version)
            return &layouts[i];
    return NULL;
}

static uint32_t move_fields(uint32_t bits, const tsi_bit_field *from, const tsi_bit_field *to)
{
    uint32_t moved = 0;
    for (int i = 0; i < TSI_TTS_META_FIELD_COUNT; i++) {
        uint32_t width = from[i].width < to[i].width ? from[i].width : to[i].width;
        moved |= (bits >> from[i].shift & ((1U << width) - 1)) << to[i].shift;
    }
    return moved;
}

uint16_t tsi_tts_meta_from_word(const tsi_tts_layout *layout, uint32_t word)
{
    return (uint16_t)move_fields(word, layout->meta, stored_meta);
}

uint32_t tsi_tts_meta_to_word(const tsi_tts_layout *layout, uint16_t meta)
{
    return move_fields(meta, stored_meta, layout->meta);
}

static ts_status parse_header(const ts_context *context, tsi_cursor *in, tsi_tts *tts)
{
    const char *name = in->file->name;
    tsi_span magic, sides;
    TSI_TRY(tsi_cursor_take(in, sizeof TSI_TTS_MAGIC, "the header", &magic));
    if (memcmp(magic.bytes, TSI_TTS_MAGIC, magic.size) != 0)
        return tsi_fail(in->error, TS_ERR_FORMAT, "%s: byte 0: not a prefab, which starts \"tts\"",
                        name);
    TSI_TRY(tsi_cursor_number(in, 4, "the header", &tts->version));
    tts->layout = tsi_tts_layout_of(tts->version);
    if (!tts->layout)
        return tsi_fail(in->error, TS_ERR_UNSUPPORTED,
                        "%s: byte 4: prefab version %u is not supported, only " TSI_TTS_VERSIONS,
                        name, (unsigned)tts->version);

    TSI_TRY(tsi_cursor_take(in, 6, "the header", &sides));
    ts_cell size = {(int16_t)tsi_get_le(sides.bytes, 2), (int16_t)tsi_get_le(sides.bytes + 2, 2),
                    (int16_t)tsi_get_le(sides.bytes + 4, 2)};
    if (size.x < 1 || size.y < 1 || size.z < 1)
        return tsi_fail(in->error, TS_ERR_FORMAT, "%s: byte 8: the size %d x %d x %d is impossible",
                        name, (int)size.x, (int)size.y, (int)size.z);
    uint64_t cells = (uint64_t)size.x * (uint64_t)size.y * (uint64_t)size.z;
    TSI_TRY(tsi_cursor_take(in, 4 * cells, "the blocks", &tts->words));
    if (cells > context->limits.cells)
        return tsi_fail(in->error, TS_ERR_LIMIT, "%s: byte 8: %llu cells, but the limit is %llu",
                        name, (unsigned long long)cells, (unsigned long long)context->limits.cells);
    tts->size = size;
    tts->cell_count = (size_t)cells;
    return TS_OK;
}

static ts_status parse_sparse(tsi_cursor *in, size_t cells, size_t value_size, const char *what,
                              tsi_tts_sparse *sparse)
{
    size_t start = in->at, wanted = (cells + 7) / 8;
    uint32_t size;
    TSI_TRY(tsi_cursor_number(in, 4, what, &size));
    if (size != wanted)
        return tsi_fail(in->error, TS_ERR_FORMAT,
                        "%s: byte %zu: the bits of %s take %lu bytes, but %zu cells need %zu",
                        in->file->name, start, what, (unsigned long)size, cells, wanted);
    TSI_TRY(tsi_cursor_take(in, size, what, &sparse->bits));
    if (cells % 8 != 0 && sparse->bits.bytes[size - 1] >> (cells % 8) != 0)
        return tsi_fail(in->error, TS_ERR_FORMAT, "%s: byte %zu: %s lies beyond the last cell",
                        in->file->name, in->at - 1, what);
    uint64_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += (uint64_t)__builtin_popcount(sparse->bits.bytes[i]);
    return tsi_cursor_take(in, count * value_size, what, &sparse->values);
}

static ts_status parse_records(tsi_cursor *in, const tsi_record_kind *kind, tsi_span *records)
{
    uint32_t count;
    TSI_TRY(tsi_cursor_number(in, 2, kind->name, &count));
    size_t start = in->at;
    for (uint32_t i = 0; i < count; i++) {
        tsi_span header, payload;
        TSI_TRY(tsi_cursor_take(in, kind->header_size, kind->name, &header));
        TSI_TRY(tsi_cursor_take(in, tsi_get_le(header.bytes, 2), kind->name, &payload));
    }
    *records = (tsi_span){in->file->bytes + start, in->at - start};
    return TS_OK;
}

/* The records are not understood, but nothing follows them. */
static ts_status parse_entities(tsi_cursor *in, tsi_span *entities)
{
    tsi_span all = tsi_cursor_rest(in), first;
    uint32_t count;
    TSI_TRY(tsi_cursor_number(in, 2, "the entities", &count));
    if (count == 0)
        return TS_OK;
    TSI_TRY(tsi_cursor_take(in, count, "the entities", &first));
    *entities = all;
    in->at = in->file->size;
    return TS_OK;
}

ts_status tsi_tts_parse(const ts_context *context, const ts_file *file, tsi_tts *tts,
                        ts_error *error)
{
    *tts = (tsi_tts){0};
    tsi_cursor in = {file, 0, error};
    TSI_TRY(parse_header(context, &in, tts));
    const tsi_tts_layout *layout = tts->layout;
    size_t cells = tts->cell_count;
    TSI_TRY(tsi_cursor_take(&in, cells, "the density", &tts->density));
    if (layout->has_damage)
        TSI_TRY(tsi_cursor_take(&in, 2 * (uint64_t)cells, "the damage", &tts->damage));
    if (layout->has_paint)
        TSI_TRY(parse_sparse(&in, cells, TSI_TTS_PAINT_SIZE, "the paint", &tts->paint));
    if (layout->has_entities)
        TSI_TRY(parse_entities(&in, &tts->entities));
    if (layout->has_water)
        TSI_TRY(parse_sparse(&in, cells, TSI_TTS_WATER_SIZE, "the water", &tts->water));
    for (int kind = 0; kind < TSI_RECORD_KIND_COUNT; kind++)
        if (tsi_tts_has_records(layout, kind))
            TSI_TRY(parse_records(&in, &tsi_record_kinds[kind], &tts->records[kind]));
    tts->tail = tsi_cursor_rest(&in);
    return TS_OK;
}
