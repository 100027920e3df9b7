/* The .ins file, which marks the cells that are indoors: a version and a count, then that many
 * triples of bytes (version 1) or bytes of a bit for each cell (version 2). */
#include "base/cells.h"
#include "formats/prefab/cargo.h"

#include <string.h>

enum { AS_TRIPLES = 1, AS_BITS = 2, TRIPLE_SIDE_LIMIT = 256 };

static ts_status mark(ts_build *build, ts_cell cell, size_t order, ts_error *error)
{
    uint8_t data[TSI_ORDER_SIZE];
    tsi_put_le(data, (uint32_t)order, sizeof data);
    return tsi_build_set_data(build, cell, TSI_CHANNEL_INDOORS, (tsi_span){data, sizeof data},
                              error);
}

ts_status tsi_indoors_read(ts_build *build, ts_cell size, const ts_file *file, ts_error *error)
{
    tsi_cursor in = {file, 0, error};
    uint32_t version, count;
    TSI_TRY(tsi_cursor_number(&in, 1, "the header", &version));
    if (version != AS_TRIPLES && version != AS_BITS)
        return tsi_fail(error, TS_ERR_UNSUPPORTED,
                        "%s: byte 0: indoor map version %u is not supported, only 1 and 2",
                        file->name, (unsigned)version);
    TSI_TRY(tsi_cursor_number(&in, 4, "the header", &count));
    tsi_span marks;
    TSI_TRY(tsi_cursor_take(&in, (uint64_t)count * (version == AS_TRIPLES ? 3 : 1),
                            "the indoor cells", &marks));

    for (size_t i = 0; version == AS_TRIPLES && i < count; i++) {
        ts_cell cell = {marks.bytes[3 * i], marks.bytes[3 * i + 1], marks.bytes[3 * i + 2]};
        if (tsi_area_contains(build->area, cell))
            TSI_TRY(mark(build, cell, i, error));
    }
    if (version == AS_TRIPLES || count == 0)
        return TS_OK;
    size_t cells = (size_t)tsi_area_cells(build->area);
    if (count != (cells + 7) / 8) {
        tsi_warn(&build->warnings, "%s: it is for a prefab of another size, and is ignored",
                 file->name);
        return TS_OK;
    }
    for (size_t i = 0; i < cells; i++)
        if (tsi_bit_is_set(marks.bytes, i))
            TSI_TRY(mark(build, tsi_tts_cell(size, i), i, error));
    return TS_OK;
}

static void write_triples(const tsi_listing *marked, tsi_buffer *out)
{
    tsi_buffer_append_le(out, AS_TRIPLES, 1);
    tsi_buffer_append_le(out, marked->list.count, 4);
    for (size_t i = 0; i < marked->list.count; i++) {
        ts_cell cell = marked->list.items[i].cell;
        const uint8_t triple[] = {(uint8_t)cell.x, (uint8_t)cell.y, (uint8_t)cell.z};
        tsi_buffer_append(out, triple, sizeof triple);
    }
}

static void write_bits(const tsi_listing *marked, bool had_bits, tsi_buffer *out)
{
    size_t size =
        marked->list.count || had_bits ? ((size_t)tsi_area_cells(marked->area) + 7) / 8 : 0;
    tsi_buffer_append_le(out, AS_BITS, 1);
    tsi_buffer_append_le(out, size, 4);
    uint8_t *bits = size ? tsi_buffer_extend(out, size) : NULL;
    if (!bits)
        return;
    memset(bits, 0, size);
    for (size_t i = 0; i < marked->list.count; i++)
        tsi_set_bit(bits, tsi_tts_index(tsi_prefab_size(marked->area), marked->list.items[i].cell));
}

ts_status tsi_indoors_write(const ts_build *build, ts_area area, tsi_buffer *out, ts_error *error)
{
    tsi_span old = tsi_prefab_of(build)->ins;
    tsi_listing marked = {build->context, area};
    ts_status status = tsi_listing_fill(&marked, build, TSI_CHANNEL_INDOORS, error);
    ts_cell size = tsi_prefab_size(area);
    bool is_small = tsi_max_i32(size.x, tsi_max_i32(size.y, size.z)) <= TRIPLE_SIDE_LIMIT;
    if (old.bytes && old.bytes[0] == AS_TRIPLES && is_small)
        write_triples(&marked, out);
    else if (old.bytes || marked.list.count > 0)
        write_bits(&marked, old.bytes && tsi_get_le(old.bytes + 1, 4) > 0, out);
    TSI_ARRAY_FREE(build->context, &marked.list);
    return status == TS_OK ? tsi_buffer_status(out, error) : status;
}
