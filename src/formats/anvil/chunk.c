#include "formats/anvil/chunk.h"

#include "base/cells.h"
#include "formats/minecraft/grid.h"

enum {
    CELLS = TS_SECTION_CELLS,
    MOST_SECTIONS = 512, /* the game allows 254, and two more for light */
    MCREGION_HEIGHT = 128,
    KEY_COUNT = 1 << 16
};

static tsi_chunk_era era_of(const tsi_chunk_parts *parts)
{
    if (parts->ids.type == TSI_TAG_BYTES)
        return TSI_ERA_MCREGION;
    TSI_NBT_FOR (section, parts->sections) {
        tsi_nbt ids, names;
        TSI_NBT_PICK(section.item, TSI_FIELD("Blocks", ids), TSI_FIELD("Palette", names),
                     TSI_FIELD("block_states", names));
        if (ids.type || names.type)
            return names.type ? TSI_ERA_NAMED : TSI_ERA_NUMERIC;
    }
    return parts->data_version >= TSI_FLATTENED ? TSI_ERA_NAMED : TSI_ERA_NUMERIC;
}

ts_status tsi_chunk_find_parts(tsi_nbt root, tsi_chunk_parts *parts, ts_error *error)
{
    tsi_nbt level, stamp, x, z, status, entities_position;
    *parts = (tsi_chunk_parts){0};
    for (int depth = 0; depth < 2; depth++) {
        TSI_NBT_PICK(
            root, TSI_FIELD("Level", level), TSI_FIELD("DataVersion", stamp), TSI_FIELD("xPos", x),
            TSI_FIELD("zPos", z), TSI_FIELD("Status", status), TSI_FIELD("status", status),
            TSI_FIELD("Position", entities_position), TSI_FIELD("sections", parts->sections),
            TSI_FIELD("Sections", parts->sections), TSI_FIELD("Blocks", parts->ids),
            TSI_FIELD("Data", parts->metadata), TSI_FIELD("block_entities", parts->block_entities),
            TSI_FIELD("TileEntities", parts->block_entities),
            TSI_FIELD("Entities", parts->entities), TSI_FIELD("entities", parts->entities));
        parts->data_version = tsi_nbt_integer(stamp, parts->data_version);
        if (level.type != TSI_TAG_COMPOUND)
            break;
        root = level;
    }
    const int32_t farthest = TS_COORDINATE_LIMIT / TS_SECTION_SIDE - 64;
    parts->position = (ts_cell){tsi_nbt_integer(x, INT32_MAX), 0, tsi_nbt_integer(z, INT32_MAX)};
    parts->has_position = tsi_area_contains(
        (ts_area){{-farthest, 0, -farthest}, {farthest, 0, farthest}}, parts->position);
    /* The game keeps entities, and points of interest, in regions of their own. */
    parts->is_only_entities =
        !x.type && (entities_position.type || parts->sections.type == TSI_TAG_COMPOUND ||
                    parts->metadata.type == TSI_TAG_COMPOUND);
    if (parts->is_only_entities)
        parts->sections = (tsi_nbt){0};
    if (parts->sections.type ? parts->sections.type != TSI_TAG_LIST
                             : !x.type && !parts->ids.type && !parts->is_only_entities)
        return tsi_fail(error, TS_ERR_FORMAT, "its NBT is not that of a chunk");
    parts->is_unfinished =
        status.type && !tsi_list_has(tsi_slice_of("full,minecraft:full,postprocessed,fullchunk"),
                                     ',', tsi_nbt_text(status));
    parts->era = era_of(parts);
    return TS_OK;
}

typedef struct decoder {
    tsi_chunk_blocks *blocks;
    ts_registry *registry;
    bool may_add, is_of_1_13;
} decoder;

/* Starts a section, with room for its indices if it is `mixed`. NULL if memory ran out. */
static tsi_chunk_section *add_section(tsi_chunk_blocks *blocks, int32_t y, bool mixed)
{
    tsi_chunk_section section = {y, blocks->states.count, 0,
                                 mixed ? blocks->indices.count : SIZE_MAX};
    if (!TSI_RESERVE(blocks->context, &blocks->indices, mixed ? CELLS : 0) ||
        !TSI_PUSH(blocks->context, &blocks->sections, section))
        return NULL;
    blocks->indices.count += mixed ? CELLS : 0;
    return &blocks->sections.items[blocks->sections.count - 1];
}

/* Inlined for each width, so that the shifts are constants. */
static inline __attribute__((always_inline)) void
unpack_padded_by(const uint8_t *longs, uint32_t bits, uint16_t *restrict indices)
{
    const uint32_t each = 64 / bits;
    const uint64_t mask = (UINT64_C(1) << bits) - 1;
    uint32_t done = 0;
    for (; done + each <= CELLS; done += each, longs += 8) {
        uint64_t word = tsi_nbt_u64(longs, false);
#pragma GCC unroll 16
        for (uint32_t i = 0; i < each; i++)
            indices[done + i] = (uint16_t)(word >> i * bits & mask);
    }
    for (uint32_t i = 0; done + i < CELLS; i++)
        indices[done + i] = (uint16_t)(tsi_nbt_u64(longs, false) >> i * bits & mask);
}

static void unpack_padded(const uint8_t *longs, uint32_t bits, uint16_t *indices)
{
    if (bits == 4)
        unpack_padded_by(longs, 4, indices);
    else if (bits == 5)
        unpack_padded_by(longs, 5, indices);
    else
        unpack_padded_by(longs, bits, indices);
}

/* The length tells the two packings apart whenever they differ. Some servers use more bits than
 * the palette needs. */
static ts_status unpack(tsi_span longs, size_t palette_count, uint16_t *indices, ts_error *error)
{
    size_t count = longs.size / 8;
    for (uint32_t bits = tsi_index_bits(palette_count, 4); bits <= 16; bits++) {
        uint32_t each = 64 / bits;
        if (count == (CELLS + each - 1) / each)
            unpack_padded(longs.bytes, bits, indices);
        else if (count == 64 * (size_t)bits)
            tsi_unpack_spanning(longs.bytes, bits, 0, CELLS, indices);
        else
            continue;
        uint16_t highest = 0;
        for (size_t i = 0; i < CELLS; i++)
            highest = indices[i] > highest ? indices[i] : highest;
        if (highest < palette_count)
            return TS_OK;
        return tsi_fail(error, TS_ERR_FORMAT, "index %u is outside a palette of %zu",
                        (unsigned)highest, palette_count);
    }
    return tsi_fail(error, TS_ERR_FORMAT, "%zu longs do not fit a palette of %zu", count,
                    palette_count);
}

static ts_status decode_named(const decoder *work, int32_t y, tsi_nbt names, tsi_nbt longs,
                              ts_error *error)
{
    tsi_chunk_blocks *blocks = work->blocks;
    size_t count = names.type == TSI_TAG_LIST ? tsi_nbt_count(names) : 0;
    if (count == 0 && tsi_nbt_count(longs) == 0)
        return TS_OK;
    if (count == 0 || count >= TSI_PALETTE_LIMIT)
        return tsi_fail(error, TS_ERR_FORMAT, "its palette has %zu entries", count);
    tsi_chunk_section *section = add_section(blocks, y, count > 1);
    if (!section || !TSI_RESERVE(blocks->context, &blocks->states, count))
        return tsi_fail_memory(error);
    TSI_NBT_FOR (entry, names) {
        tsi_setting settings[TSI_PROPERTY_LIMIT];
        tsi_named_state named;
        TSI_TRY(tsi_read_state(entry.item, settings, &named, error));
        if (work->is_of_1_13)
            tsi_take_name_of_1_13(work->registry, &named);
        TSI_TRY(tsi_state_of_name(work->registry, &named, work->may_add, &blocks->tally,
                                  &blocks->states.items[blocks->states.count++], error));
    }
    section->state_count = count;
    return count == 1 ? TS_OK
                      : unpack(tsi_nbt_array(longs, TSI_TAG_LONGS), count,
                               blocks->indices.items + section->first_index, error);
}

static uint32_t nibble_at(const uint8_t *nibbles, size_t i)
{
    return nibbles[i / 2] >> (i & 1) * 4 & 15;
}

/* Adds a section from its keys, which are id << 4 | metadata. */
static ts_status decode_keys(const decoder *work, int32_t y, uint16_t keys[CELLS], ts_error *error)
{
    tsi_chunk_blocks *blocks = work->blocks;
    if (!blocks->slot_of_key)
        blocks->slot_of_key = tsi_alloc_zeroed(blocks->context, KEY_COUNT, sizeof(uint16_t));
    tsi_chunk_section *section = blocks->slot_of_key ? add_section(blocks, y, true) : NULL;
    if (!section)
        return tsi_fail_memory(error);
    uint16_t *indices = blocks->indices.items + section->first_index;
    uint16_t count = 0;
    for (size_t i = 0; i < CELLS; i++) {
        uint16_t key = keys[i];
        if (blocks->slot_of_key[key] == 0) {
            keys[count] = key;
            blocks->slot_of_key[key] = ++count;
        }
        indices[i] = blocks->slot_of_key[key] - 1;
    }
    for (size_t i = 0; i < count; i++)
        blocks->slot_of_key[keys[i]] = 0;

    if (!TSI_RESERVE(blocks->context, &blocks->states, count))
        return tsi_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        uint32_t id = keys[i] >> 4;
        blocks->highest_id = id > blocks->highest_id ? id : blocks->highest_id;
        TSI_TRY(tsi_state_of_id(work->registry, id, keys[i] & 15, work->may_add, &blocks->tally,
                                &blocks->states.items[blocks->states.count++], error));
    }
    section->state_count = count;
    return TS_OK;
}

static ts_status decode_section(const decoder *work, tsi_nbt section, ts_error *error)
{
    tsi_nbt height, states, names, longs, ids, metadata, high_ids;
    TSI_NBT_PICK(section, TSI_FIELD("Y", height), TSI_FIELD("block_states", states),
                 TSI_FIELD("Palette", names), TSI_FIELD("BlockStates", longs),
                 TSI_FIELD("Blocks", ids), TSI_FIELD("Data", metadata), TSI_FIELD("Add", high_ids));
    if (states.type)
        TSI_NBT_PICK(states, TSI_FIELD("palette", names), TSI_FIELD("data", longs));
    if (!names.type && !longs.type && !ids.type)
        return TS_OK;
    int32_t y = tsi_nbt_integer(height, INT32_MAX);
    if (y < INT16_MIN / 16 || y > INT16_MAX / 16)
        return tsi_fail(error, TS_ERR_FORMAT, "a section has no valid Y");
    if (names.type || longs.type)
        return decode_named(work, y, names, longs, error);

    tsi_span low = tsi_nbt_array(ids, TSI_TAG_BYTES), high = tsi_nbt_array(high_ids, TSI_TAG_BYTES);
    tsi_span data = tsi_nbt_array(metadata, TSI_TAG_BYTES);
    if (low.size != CELLS || data.size != CELLS / 2 || (high.size > 0 && high.size != CELLS / 2))
        return tsi_fail(error, TS_ERR_FORMAT, "the arrays of section %d have the wrong lengths",
                        (int)y);
    uint16_t keys[CELLS];
    for (size_t i = 0; i < CELLS; i++)
        keys[i] = (uint16_t)((high.size > 0 ? nibble_at(high.bytes, i) << 12 : 0) |
                             (uint32_t)low.bytes[i] << 4 | nibble_at(data.bytes, i));
    return decode_keys(work, y, keys, error);
}

/* Cells run upwards first, then along z, then along x. */
static ts_status decode_mcregion(const decoder *work, const tsi_chunk_parts *parts, ts_error *error)
{
    tsi_span ids = tsi_nbt_array(parts->ids, TSI_TAG_BYTES);
    tsi_span data = tsi_nbt_array(parts->metadata, TSI_TAG_BYTES);
    if (ids.size != (size_t)MCREGION_HEIGHT * 256 || data.size != ids.size / 2)
        return tsi_fail(error, TS_ERR_FORMAT, "its Blocks or Data has the wrong length");
    for (int32_t y = 0; y < MCREGION_HEIGHT / 16; y++) {
        uint16_t keys[CELLS];
        for (size_t i = 0; i < CELLS; i++) {
            size_t at =
                (size_t)y * 16 + (i >> 8) + MCREGION_HEIGHT * ((i >> 4 & 15) + 16 * (i & 15));
            keys[i] = (uint16_t)((uint32_t)ids.bytes[at] << 4 | nibble_at(data.bytes, at));
        }
        TSI_TRY(decode_keys(work, y, keys, error));
    }
    return TS_OK;
}

ts_status tsi_chunk_decode(const tsi_chunk_parts *parts, ts_registry *registry, bool may_add,
                           tsi_chunk_blocks *blocks, ts_error *error)
{
    const decoder work = {blocks, registry, may_add, tsi_is_stamp_of_1_13(parts->data_version)};
    blocks->sections.count = blocks->states.count = blocks->indices.count = 0;
    blocks->highest_id = 0;
    blocks->tally = (tsi_lookup_tally){0};
    if (parts->era == TSI_ERA_MCREGION)
        return decode_mcregion(&work, parts, error);
    if (tsi_nbt_count(parts->sections) > MOST_SECTIONS)
        return tsi_fail(error, TS_ERR_FORMAT, "it has %zu sections",
                        tsi_nbt_count(parts->sections));
    TSI_NBT_FOR (section, parts->sections)
        TSI_TRY(decode_section(&work, section.item, error));
    return TS_OK;
}

void tsi_chunk_blocks_free(tsi_chunk_blocks *blocks)
{
    TSI_ARRAY_FREE(blocks->context, &blocks->sections);
    TSI_ARRAY_FREE(blocks->context, &blocks->states);
    TSI_ARRAY_FREE(blocks->context, &blocks->indices);
    tsi_free(blocks->context, blocks->slot_of_key);
    blocks->slot_of_key = NULL;
}
