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
                                int32_t column)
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

/* `at` is the window's corner as seen from the section's. */
TSI_INLINE void tsi_read_section(tsi_window *window, const tsi_section *section, ts_cell at,
                                 uint64_t inside, bool reads_traits)
{
    if (TSI_UNLIKELY(!section))
        return;
    ptrdiff_t row = at.y * 16 + at.z;
    /* The floor's kinds are likely to be wanted, and need not wait for the bitmaps. */
    __builtin_prefetch(&section->indices[(row + 1) * 16 & (TS_SECTION_CELLS - 1)]);
    __builtin_prefetch((const void *)&section->palette);
    window->solid |= tsi_cut_out(section, TS_LAYER_COLLISION, row, at.x) & inside;
    window->cubes |= tsi_cut_out(section, TSI_BITMAP_CUBES, row, at.x) & inside;
    if (reads_traits)
        window->traits |= tsi_cut_out(section, TSI_BITMAP_TRAITS, row, at.x) & inside;
}

/* By axis and by a corner's place in its section: the window's cells in that section. */
extern const uint64_t tsi_first_section_cells[3][16];

/* Puts the window's corner at a cell and reads that cell's section. Returns the cells that are in
 * other sections. */
TSI_INLINE uint64_t tsi_window_read_first(tsi_window *window, const ts_world *world, ts_cell corner,
                                          bool reads_traits)
{
    ts_cell at = {corner.x & 15, corner.y & 15, corner.z & 15};
    uint64_t inside = tsi_first_section_cells[TSI_X][at.x] & tsi_first_section_cells[TSI_Y][at.y] &
                      tsi_first_section_cells[TSI_Z][at.z];
    const tsi_section *section = tsi_world_section(world, tsi_section_of(corner));
    window->corner = corner;
    window->in_section = (uint32_t)TSI_SPREAD(at.x, at.y, at.z);
    window->sections[0] = section;
    window->solid = window->cubes = window->traits = 0;
    tsi_read_section(window, section, at, inside, reads_traits);
    return ~inside;
}

/* Reads some of those. */
TSI_INLINE void tsi_window_read_rest(tsi_window *window, const ts_world *world, uint64_t cells,
                                     bool reads_traits)
{
    ts_cell corner = window->corner, at = {corner.x & 15, corner.y & 15, corner.z & 15};
    uint64_t x = tsi_first_section_cells[TSI_X][at.x], y = tsi_first_section_cells[TSI_Y][at.y],
             z = tsi_first_section_cells[TSI_Z][at.z];
    while (cells) {
        int bit = __builtin_ctzll(cells);
        ts_cell next = {(int32_t)(~x >> bit & 1), (int32_t)(~y >> bit & 1),
                        (int32_t)(~z >> bit & 1)};
        uint64_t inside =
            cells & (x ^ -(uint64_t)next.x) & (y ^ -(uint64_t)next.y) & (z ^ -(uint64_t)next.z);
        const tsi_section *section =
            tsi_world_section(world, tsi_cell_add(tsi_section_of(corner), next));
        window->sections[next.y * 4 + next.z * 2 + next.x] = section;
        tsi_read_section(window, section,
                         (ts_cell){at.x - 16 * next.x, at.y - 16 * next.y, at.z - 16 * next.z},
                         inside, reads_traits);
        cells &= ~inside;
    }
}

#endif
