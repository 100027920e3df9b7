#include "world/section.h"

#include "base/cells.h"

#include <string.h>

enum {
    ALLOCATED_BYTES = sizeof(tsi_section) + TSI_CACHE_LINE - 1,
    BYTE_SLOTS = 256,
    MOST_SLOTS = 2 * TS_SECTION_CELLS,
    /* Marks that only counting needs, above those of the bitmaps. */
    MARK_BLOCK = TSI_BITMAP_COUNT,
    MARK_USED = TSI_BITMAP_COUNT + 1
};

#define EVERY_BYTE UINT64_C(0x0101010101010101)

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "cells are read eight to a word");

const tsi_section tsi_empty_section;

static uint8_t counting_marks(const tsi_kind *kind, const tsi_kind *air)
{
    return (uint8_t)(kind->marks | (kind->state != air->state) << MARK_BLOCK |
                     (kind != air) << MARK_USED);
}

/* Gathers one bit from each of eight bytes. */
static uint32_t bits_of(uint64_t bytes, int bit)
{
    return (uint32_t)(((bytes >> bit & EVERY_BYTE) * UINT64_C(0x0102040810204080)) >> 56);
}

static uint32_t count_of(const uint64_t bytes[2], int bit)
{
    uint64_t sums = (bytes[0] >> bit & EVERY_BYTE) + (bytes[1] >> bit & EVERY_BYTE);
    return (uint32_t)((sums * EVERY_BYTE) >> 56);
}

static void fill_bitmaps(tsi_section *section, const uint16_t *slots, const uint8_t *slot_marks)
{
    uint32_t bits[TSI_BITMAP_COUNT] = {0}, row_blocks = 0, row_used = 0, blocks = 0, used = 0;
    for (size_t row = 0; row < TSI_SECTION_ROWS; row++) {
        if (!tsi_row_repeats(slots, row * TS_SECTION_SIDE)) {
            const uint16_t *cells = slots + row * TS_SECTION_SIDE;
            uint64_t marks[2] = {0, 0};
#pragma GCC unroll 16
            for (size_t x = 0; x < TS_SECTION_SIDE; x++)
                marks[x / 8] |= (uint64_t)slot_marks[cells[x]] << x % 8 * 8;
            for (int bitmap = 0; bitmap < TSI_BITMAP_COUNT; bitmap++)
                bits[bitmap] = bits_of(marks[0], bitmap) | bits_of(marks[1], bitmap) << 8;
            row_blocks = count_of(marks, MARK_BLOCK);
            row_used = count_of(marks, MARK_USED);
        }
        for (int bitmap = 0; bitmap < TSI_BITMAP_COUNT; bitmap++)
            section->bitmaps[bitmap][row] = (uint16_t)bits[bitmap];
        blocks += row_blocks;
        used += row_used;
    }
    section->block_count = (uint16_t)blocks;
    section->used_count = (uint16_t)used;
}

/* For cells that all have the same marks, as those of solid rock do. */
static void fill_alike(tsi_section *section, unsigned marks)
{
    for (int bitmap = 0; bitmap < TSI_BITMAP_COUNT; bitmap++)
        memset(section->bitmaps[bitmap], marks >> bitmap & 1 ? 0xff : 0, sizeof *section->bitmaps);
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
        memset(section->bricks[layer], marks >> layer & 1 ? 0xff : 0, sizeof *section->bricks);
        section->filled_bricks[layer] = section->bricks[layer][0];
    }
    section->block_count = marks >> MARK_BLOCK & 1 ? TS_SECTION_CELLS : 0;
    section->used_count = marks >> MARK_USED & 1 ? TS_SECTION_CELLS : 0;
}

static void fill_bricks(tsi_section *section, int layer)
{
    section->filled_bricks[layer] = 0;
    for (size_t brick = 0; brick < TSI_SECTION_BRICKS; brick++) {
        const uint16_t *rows = &section->bitmaps[layer][(brick >> 4) * 64 + (brick & 12)];
        uint64_t cells = 0;
        for (size_t y = 0; y < 4; y++) {
            uint64_t bits;
            memcpy(&bits, rows + y * 16, sizeof bits);
            bits = bits >> (brick & 3) * 4 & UINT64_C(0x000f000f000f000f);
            bits |= bits >> 12;
            cells |= ((bits & 0xff) | (bits >> 24 & 0xff00)) << y * 16;
        }
        section->bricks[layer][brick] = cells;
        section->filled_bricks[layer] |= (uint64_t)(cells != 0) << brick;
    }
}

static void fill_cells(tsi_section *section, const uint16_t *restrict slots, const tsi_kind *air)
{
    uint8_t slot_marks[TS_SECTION_CELLS];
    slot_marks[0] = counting_marks(section->palette[0], air);
    bool alike = true;
    for (size_t slot = 1; slot < section->palette_count; slot++) {
        slot_marks[slot] = counting_marks(section->palette[slot], air);
        alike &= slot_marks[slot] == slot_marks[0];
    }
    if (slots) {
        for (size_t i = 0; i < TS_SECTION_CELLS; i++)
            section->indices[i] = (uint8_t)slots[i];
        for (size_t i = 0; i < TS_SECTION_CELLS && section->high_indices; i++)
            section->high_indices[i] = (uint8_t)(slots[i] >> 8);
    } else {
        memset(section->indices, 0, sizeof section->indices);
    }
    if (alike || !slots) {
        fill_alike(section, slot_marks[0]);
        return;
    }
    fill_bitmaps(section, slots, slot_marks);
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++)
        fill_bricks(section, layer);
}

static bool has_small_palette(const tsi_section *section)
{
    return section->palette_capacity == TSI_SMALL_PALETTE;
}

tsi_section *tsi_section_create(const ts_context *context, const tsi_kind *const *palette,
                                uint32_t palette_count, const uint16_t *slots, const tsi_kind *air)
{
    void *allocation = tsi_alloc(context, 1, ALLOCATED_BYTES);
    if (!allocation)
        return NULL;
    tsi_section *section = tsi_next_line(allocation);
    section->allocation = allocation;
    bool wide = palette_count > BYTE_SLOTS;
    section->palette_count = (uint16_t)palette_count;
    section->palette_capacity = TSI_SMALL_PALETTE;
    while (section->palette_capacity < palette_count)
        section->palette_capacity *= 2;
    section->palette =
        has_small_palette(section)
            ? section->small_palette
            : (const tsi_kind **)tsi_alloc(context, section->palette_capacity, sizeof(void *));
    section->high_indices = wide ? tsi_alloc_zeroed(context, TS_SECTION_CELLS, 1) : NULL;
    if (!section->palette || (wide && !section->high_indices)) {
        tsi_section_destroy(context, section);
        return NULL;
    }
    memcpy((void *)section->palette, (const void *)palette, palette_count * sizeof(void *));
    fill_cells(section, slots, air);
    return section;
}

void tsi_section_destroy(const ts_context *context, tsi_section *section)
{
    if (!section)
        return;
    if (!has_small_palette(section))
        tsi_free(context, (void *)section->palette);
    tsi_free(context, section->high_indices);
    tsi_free(context, section->allocation);
}

size_t tsi_section_bytes(const tsi_section *section)
{
    return ALLOCATED_BYTES +
           (has_small_palette(section) ? 0 : section->palette_capacity * sizeof(void *)) +
           (section->high_indices ? TS_SECTION_CELLS : 0);
}

static void set_slot(tsi_section *section, uint32_t index, uint32_t slot)
{
    section->indices[index] = (uint8_t)slot;
    if (section->high_indices)
        section->high_indices[index] = (uint8_t)(slot >> 8);
}

static void drop_unused_kinds(tsi_section *section)
{
    uint16_t moved_to[MOST_SLOTS];
    memset(moved_to, 0, section->palette_count * sizeof *moved_to);
    for (uint32_t i = 0; i < TS_SECTION_CELLS; i++)
        moved_to[tsi_section_slot(section, i)] = 1;
    uint16_t kept = 0;
    for (uint32_t slot = 0; slot < section->palette_count; slot++) {
        if (moved_to[slot]) {
            section->palette[kept] = section->palette[slot];
            moved_to[slot] = kept++;
        }
    }
    for (uint32_t i = 0; i < TS_SECTION_CELLS; i++)
        set_slot(section, i, moved_to[tsi_section_slot(section, i)]);
    section->palette_count = kept;
}

static bool make_palette_room(const ts_context *context, tsi_section *section)
{
    uint32_t capacity = section->palette_capacity;
    if (capacity >= BYTE_SLOTS) {
        /* Sweeping reads every cell, so it must win enough room not to be needed again soon. */
        drop_unused_kinds(section);
        if (section->palette_count <= capacity - capacity / 8)
            return true;
        if (!section->high_indices)
            section->high_indices = tsi_alloc_zeroed(context, TS_SECTION_CELLS, 1);
        if (!section->high_indices)
            return false;
    }
    void *allocated = has_small_palette(section) ? NULL : (void *)section->palette;
    void *grown = tsi_resize(context, allocated, capacity, 2 * sizeof(void *));
    if (!grown)
        return false;
    if (!allocated)
        memcpy(grown, (const void *)section->small_palette, sizeof section->small_palette);
    section->palette = (const tsi_kind **)grown;
    section->palette_capacity = (uint16_t)(capacity * 2);
    return true;
}

static void flip_marks(tsi_section *section, uint32_t index, unsigned flipped)
{
    uint32_t brick = (index >> 6 & 48) | (index >> 4 & 12) | (index >> 2 & 3);
    uint32_t cell = (index >> 4 & 48) | (index >> 2 & 12) | (index & 3);
    for (int bitmap = 0; bitmap < TSI_BITMAP_COUNT; bitmap++)
        section->bitmaps[bitmap][index >> 4] ^= (uint16_t)((flipped >> bitmap & 1) << (index & 15));
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
        section->bricks[layer][brick] ^= (uint64_t)(flipped >> layer & 1) << cell;
        section->filled_bricks[layer] &= ~(UINT64_C(1) << brick);
        section->filled_bricks[layer] |= (uint64_t)(section->bricks[layer][brick] != 0) << brick;
    }
}

bool tsi_section_put(const ts_context *context, tsi_section *section, uint32_t index,
                     const tsi_kind *kind, const tsi_kind *air)
{
    const tsi_kind *old = tsi_section_kind(section, index);
    uint32_t slot = 0;
    while (slot < section->palette_count && section->palette[slot] != kind)
        slot++;
    if (slot == section->palette_count) {
        if (slot == section->palette_capacity && !make_palette_room(context, section))
            return false;
        slot = section->palette_count++;
        section->palette[slot] = kind;
    }
    set_slot(section, index, slot);
    flip_marks(section, index, old->marks ^ kind->marks);
    section->block_count += (kind->state != air->state) - (old->state != air->state);
    section->used_count += (kind != air) - (old != air);
    return true;
}

uint32_t tsi_section_select(const tsi_section *section, bool (*test)(const tsi_kind *kind),
                            uint16_t indices[TS_SECTION_CELLS])
{
    bool passes[MOST_SLOTS], any = false;
    for (uint32_t slot = 0; slot < section->palette_count; slot++) {
        passes[slot] = test(section->palette[slot]);
        any |= passes[slot];
    }
    uint32_t count = 0;
    bool last_row_failed = false;
    for (uint32_t first = 0; first < TS_SECTION_CELLS && any; first += TS_SECTION_SIDE) {
        const uint8_t *row = section->indices + first;
        if (last_row_failed && memcmp(row, row - TS_SECTION_SIDE, TS_SECTION_SIDE) == 0)
            continue;
        uint32_t before = count;
        for (uint32_t i = first; i < first + TS_SECTION_SIDE; i++) {
            indices[count] = (uint16_t)i;
            count += passes[tsi_section_slot(section, i)];
        }
        last_row_failed = count == before && !section->high_indices;
    }
    return count;
}

ts_area tsi_section_extent(const tsi_section *section, ts_cell position)
{
    uint16_t by_z[TS_SECTION_SIDE] = {0};
    unsigned xs = 0, ys = 0, zs = 0;
    for (int y = 0; y < TS_SECTION_SIDE; y++) {
        uint16_t level = 0;
        for (int z = 0; z < TS_SECTION_SIDE; z++) {
            uint16_t row = section->bitmaps[0][y * 16 + z] | section->bitmaps[1][y * 16 + z];
            by_z[z] |= row;
            level |= row;
        }
        xs |= level;
        ys |= (unsigned)(level != 0) << y;
    }
    for (int z = 0; z < TS_SECTION_SIDE; z++)
        zs |= (unsigned)(by_z[z] != 0) << z;
    if (xs == 0)
        return TSI_EMPTY_AREA;
    ts_cell corner = tsi_cell_at(position, 0);
    ts_cell low = {__builtin_ctz(xs), __builtin_ctz(ys), __builtin_ctz(zs)};
    ts_cell high = {31 - __builtin_clz(xs), 31 - __builtin_clz(ys), 31 - __builtin_clz(zs)};
    return (ts_area){tsi_cell_add(corner, low), tsi_cell_add(corner, high)};
}
