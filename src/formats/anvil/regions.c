/* The region container. */
#include "formats/anvil/regions.h"

#include "base/cells.h"
#include "formats/compression.h"

#include <inttypes.h>

enum {
    CHUNK_HEAD = 5, /* a length and a type */
    TYPE_GZIP = 1,
    TYPE_LZ4 = 4,
    TYPE_OUTSIDE = 128,
    SHORTFALL = 4 /* some writers' lengths are too small, so the inflater may read on this far */
};

static ts_status read_bytes(const tsi_regions *regions, size_t entry, uint64_t offset,
                            uint8_t *bytes, size_t count, ts_error *error)
{
    ts_error ignored;
    return count == 0 ? TS_OK
                      : regions->folder.read(regions->folder.user, entry, offset, bytes, count,
                                             error ? error : &ignored);
}

ts_status tsi_regions_read_header(tsi_regions *regions, tsi_region *region, ts_error *error)
{
    uint8_t header[2 * TSI_SECTOR];
    uint64_t size = regions->folder.entries[region->entry].size;
    if (size == 0)
        return TS_OK;
    if (size < sizeof header)
        return tsi_fail(error, TS_ERR_FORMAT,
                        "the file ends after %" PRIu64 " bytes, inside a region's header of %zu",
                        size, sizeof header);
    TSI_TRY(read_bytes(regions, region->entry, 0, header, sizeof header, error));
    for (uint32_t slot = 0; slot < TSI_REGION_CHUNKS; slot++) {
        if (tsi_nbt_u32(header + 4 * slot, false) == 0)
            continue;
        region->flags[slot] = TSI_CHUNK_PRESENT;
        uint32_t time = tsi_nbt_u32(header + TSI_SECTOR + 4 * slot, false);
        if (!regions->newest.region || time > regions->newest_time) {
            regions->newest = (tsi_chunk_place){region, slot};
            regions->newest_time = time;
        }
    }
    return TS_OK;
}

void tsi_regions_free(tsi_regions *regions)
{
    TSI_ARRAY_FREE(regions->context, &regions->list);
    TSI_ARRAY_FREE(regions->context, &regions->outside);
    if (regions->folder.close)
        regions->folder.close(regions->folder.user);
}

/* The first bytes of the data tell its compression as well as the type does. */
static ts_status read_document(const tsi_regions *regions, size_t entry, uint64_t offset,
                               uint64_t size, tsi_chunk_buffers *buffers, tsi_nbt *root,
                               ts_error *error)
{
    uint64_t limit = buffers->stored.context->limits.inflated_bytes;
    if (size > limit || size > PTRDIFF_MAX)
        return tsi_fail(error, TS_ERR_LIMIT, "its %" PRIu64 " bytes are past the limit of %" PRIu64,
                        size, limit);
    buffers->stored.size = 0;
    buffers->stored.failed = false;
    uint8_t *bytes = tsi_buffer_extend(&buffers->stored, (size_t)size);
    if (!bytes)
        return tsi_fail_memory(error);
    tsi_span plain;
    TSI_TRY(read_bytes(regions, entry, offset, bytes, (size_t)size, error));
    TSI_TRY(tsi_expand((tsi_span){bytes, (size_t)size}, &buffers->plain, &plain, error));
    TSI_TRY(tsi_nbt_parse(regions->context, plain, root, error));
    return root->little ? tsi_fail(error, TS_ERR_FORMAT, "its NBT is Bedrock Edition's") : TS_OK;
}

ts_status tsi_regions_read_file(const tsi_regions *regions, size_t entry,
                                tsi_chunk_buffers *buffers, tsi_nbt *root, ts_error *error)
{
    return read_document(regions, entry, 0, regions->folder.entries[entry].size, buffers, root,
                         error);
}

static size_t find_outside(const tsi_regions *regions, tsi_chunk_place place, bool entities)
{
    size_t found = TSI_NO_ENTRY;
    for (size_t i = 0; i < regions->outside.count; i++) {
        const tsi_outside_chunk *outside = &regions->outside.items[i];
        if (outside->holds_entities != entities || tsi_slot_of(outside->chunk) != place.slot)
            continue;
        if (tsi_cell_equal(outside->chunk, tsi_chunk_at(place)))
            return outside->entry;
        if (regions->is_lone_file)
            found = outside->entry;
    }
    return found;
}

ts_status tsi_regions_read_chunk(const tsi_regions *regions, tsi_chunk_place place, bool entities,
                                 tsi_chunk_buffers *buffers, tsi_nbt *root, ts_error *error)
{
    size_t entry = entities ? place.region->entities_entry : place.region->entry;
    uint64_t size = entry == TSI_NO_ENTRY ? 0 : regions->folder.entries[entry].size;
    *root = (tsi_nbt){0};
    if (size > 0 && regions->is_lone_chunk)
        return tsi_regions_read_file(regions, entry, buffers, root, error);
    if (size < TSI_SECTOR)
        return TS_OK;

    uint8_t head[CHUNK_HEAD];
    TSI_TRY(read_bytes(regions, entry, 4 * (uint64_t)place.slot, head, 4, error));
    uint32_t location = tsi_nbt_u32(head, false);
    uint64_t offset = (uint64_t)(location >> 8) * TSI_SECTOR;
    if (location == 0)
        return TS_OK;
    if (offset < 2 * (uint64_t)TSI_SECTOR || offset + CHUNK_HEAD > size)
        return tsi_fail(error, TS_ERR_FORMAT,
                        "it starts at byte %" PRIu64 ", outside the data of a file of %" PRIu64,
                        offset, size);
    TSI_TRY(read_bytes(regions, entry, offset, head, CHUNK_HEAD, error));
    unsigned type = head[4] % TYPE_OUTSIDE;
    if (type < TYPE_GZIP || type > TYPE_LZ4)
        return tsi_fail(error, TS_ERR_UNSUPPORTED,
                        "byte %" PRIu64 ": its compression type %u is not known", offset + 4,
                        (unsigned)head[4]);
    if (head[4] >= TYPE_OUTSIDE) {
        entry = find_outside(regions, place, entities);
        if (entry == TSI_NO_ENTRY)
            return tsi_fail(error, TS_ERR_FORMAT, "its .mcc file is missing");
        return tsi_regions_read_file(regions, entry, buffers, root, error);
    }
    uint64_t length = (uint64_t)tsi_nbt_u32(head, false) + SHORTFALL;
    uint64_t left = size - offset - CHUNK_HEAD;
    /* A length far past the end of the file is wrong, so the header's sectors are believed. */
    uint64_t sectors = location & UINT8_MAX;
    if (length > left + TSI_SECTOR && sectors > 0 && sectors < UINT8_MAX)
        length = sectors * TSI_SECTOR - CHUNK_HEAD;
    return read_document(regions, entry, offset + CHUNK_HEAD, length < left ? length : left,
                         buffers, root, error);
}
