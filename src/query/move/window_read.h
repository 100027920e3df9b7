/* Cutting a window's cells out of the sections' bitmaps. */
#ifndef TSI_QUERY_MOVE_WINDOW_READ_H
#define TSI_QUERY_MOVE_WINDOW_READ_H

#include "query/move/window.h"

#include <stddef.h>

_Static_assert(TS_LAYER_COLLISION > 0 &&
                   sizeof(tsi_section) >
                       offsetof(tsi_section, bitmaps[TSI_BITMAP_COUNT - 1]) + 1024,
               "a window reads up to three layers before and after a bitmap");

/* The window's cells in a section's bitmap, for a corner in this row and column of the section.
 * Those that are outside the section come out as noise. */
TSI_INLINE uint64_t tsi_cut_out(const tsi_section *section, int bitmap, ptrdiff_t row,
                                ptrdiff_t column)
{
    const char *rows = (const char *)section + offsetof(tsi_section, bitmaps) +
                       (ptrdiff_t)sizeof(uint16_t) * ((ptrdiff_t)bitmap * TSI_SECTION_ROWS + row);
    uint64_t cells = 0, wanted = TSI_EVERY_ROW << (column & 63) | TSI_EVERY_ROW >> (-column & 63);
#pragma GCC unroll 4
    for (size_t y = 0; y < TSI_WINDOW_CELLS; y++) {
        uint64_t bits;
        memcpy(&bits, rows + y * 16 * sizeof(uint16_t), sizeof bits);
        bits &= wanted;
        cells |= bits << y * 4 | bits >> (-y * 4 & 63);
    }
    return cells >> (column & 63) | cells << (-column & 63);
}

/* Reads the window's cells that are `inside` a section. */
TSI_INLINE void tsi_read_section(tsi_window *window, const tsi_section *section, ptrdiff_t row,
                                 ptrdiff_t column, uint64_t inside, bool reads_traits)
{
    if (TSI_UNLIKELY(!section))
        return;
    /* The floor's kinds are likely to be wanted, and need not wait for the bitmaps. */
    __builtin_prefetch(&section->indices[(row + 1) * 16 & (TS_SECTION_CELLS - 1)]);
    __builtin_prefetch((const void *)&section->palette);
    uint64_t cubes = tsi_cut_out(section, TSI_BITMAP_CUBES, row, column) & inside;
    window->cubes |= cubes;
    window->shapes |= tsi_cut_out(section, TS_LAYER_COLLISION, row, column) & (inside ^ cubes);
    if (reads_traits)
        window->traits |= tsi_cut_out(section, TSI_BITMAP_TRAITS, row, column) & inside;
}

/* By axis, and by 3 plus the way from a section's corner to the window's: the window's cells that
 * are level with that section. */
extern const uint64_t tsi_section_slabs[3][TS_SECTION_SIDE + 3];

TSI_INLINE uint64_t tsi_cells_inside(ptrdiff_t x, ptrdiff_t y, ptrdiff_t z)
{
    return tsi_section_slabs[TSI_X][x + 3] & tsi_section_slabs[TSI_Y][y + 3] &
           tsi_section_slabs[TSI_Z][z + 3];
}

/* Where a window's corner is. */
typedef struct tsi_anchor {
    const tsi_section *section; /* or NULL */
    uint32_t in_section;        /* a TSI_SPREAD */
} tsi_anchor;

TSI_INLINE tsi_anchor tsi_anchor_of(const ts_world *world, ts_cell corner)
{
    return (tsi_anchor){tsi_world_section(world, tsi_section_of(corner)),
                        (uint32_t)TSI_SPREAD(corner.x & 15, corner.y & 15, corner.z & 15)};
}

/* Reads the section of the window's corner, and notes the cells in others as unread. */
TSI_INLINE void tsi_window_read_first(tsi_window *window, tsi_anchor anchor, bool reads_traits)
{
    ptrdiff_t x = anchor.in_section & 15, y = anchor.in_section >> 24,
              z = anchor.in_section >> 12 & 15;
    uint64_t inside = tsi_cells_inside(x, y, z);
    window->in_section = anchor.in_section;
    window->sections[0] = anchor.section;
    window->unread = ~inside;
    window->cubes = window->shapes = window->traits = 0;
    tsi_read_section(window, anchor.section, y * 16 + z, x, inside, reads_traits);
}

/* Reads the sections that have any of these cells, if they are unread. */
TSI_INLINE void tsi_window_read_rest(tsi_window *window, const ts_world *world, uint64_t cells,
                                     bool reads_traits)
{
    while (cells & window->unread) {
        int bit = __builtin_ctzll(cells & window->unread);
        ts_cell corner = window->corner, cell = tsi_window_cell_at(window, bit);
        /* From the section's corner to the window's. */
        ts_cell at = {corner.x - (cell.x & ~15), corner.y - (cell.y & ~15),
                      corner.z - (cell.z & ~15)};
        uint64_t inside = tsi_cells_inside(at.x, at.y, at.z);
        const tsi_section *section = tsi_world_section(world, tsi_section_of(cell));
        window->sections[tsi_window_slot(window, bit)] = section;
        tsi_read_section(window, section, at.y * 16 + at.z, at.x, inside, reads_traits);
        window->unread &= ~inside;
    }
}

#endif
