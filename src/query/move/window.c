#include "query/move/window.h"

#include <stddef.h>

#define EVERY_ROW UINT64_C(0x000f000f000f000f)

/* `first` is the cells at index 0 of an axis, and `stride` the bits from one index to the next. */
#define LAYER(first, stride, span, at)                                                             \
    ((at) <= (span) % 4 && 3 - (at) <= (span) / 4 ? (first) << (stride) * (at) : 0)
#define SPAN(first, stride, span)                                                                  \
    (LAYER(first, stride, span, 0) | LAYER(first, stride, span, 1) |                               \
     LAYER(first, stride, span, 2) | LAYER(first, stride, span, 3))
#define SPANS_4(first, stride, from)                                                               \
    SPAN(first, stride, from), SPAN(first, stride, (from) + 1), SPAN(first, stride, (from) + 2),   \
        SPAN(first, stride, (from) + 3)
#define SPANS(first, stride)                                                                       \
    {SPANS_4(first, stride, 0), SPANS_4(first, stride, 4), SPANS_4(first, stride, 8),              \
     SPANS_4(first, stride, 12)}

const uint64_t tsi_span_cells[3][16] = {SPANS(UINT64_C(0x1111111111111111), 1), SPANS(EVERY_ROW, 4),
                                        SPANS(UINT64_C(0xffff), 16)};

/* A cell further along an axis is further from side 0 and nearer to side 1. */
#define CELL_START(axis, at)                                                                       \
    ((uint64_t)((at) | (3 - (at)) << TSI_LANE_BITS) << (TSI_LATTICE_BITS + (axis) * TSI_AXIS_BITS))
#define CELL(x, y, z)                                                                              \
    {TSI_LATTICE_PRESENT + TSI_LANE_GUARDS + TSI_EVERY_LANE -                                      \
         (CELL_START(0, x) | CELL_START(1, y) | CELL_START(2, z)),                                 \
     (x) | (z) << 8 | (y) << 16}
#define CELL_ROW(y, z) CELL(0, y, z), CELL(1, y, z), CELL(2, y, z), CELL(3, y, z)
#define CELL_WALL(z) CELL_ROW(0, z), CELL_ROW(1, z), CELL_ROW(2, z), CELL_ROW(3, z)

const tsi_window_cell tsi_window_cells[64] = {CELL_WALL(0), CELL_WALL(1), CELL_WALL(2),
                                              CELL_WALL(3)};

_Static_assert(TS_LAYER_COLLISION > 0 &&
                   sizeof(tsi_section) >
                       offsetof(tsi_section, bitmaps[TSI_BITMAP_COUNT - 1]) + 1024,
               "a window reads up to three layers before and after a bitmap");

/* The window's cells in a section's bitmap, for a corner in this row and column of the section.
 * Those that are outside the section come out as noise. */
TSI_INLINE uint64_t cut_out(const tsi_section *section, int bitmap, ptrdiff_t row, int32_t column)
{
    const char *rows = (const char *)section + offsetof(tsi_section, bitmaps) +
                       (ptrdiff_t)sizeof(uint16_t) * (bitmap * TSI_SECTION_ROWS + row);
    uint64_t cells = 0, wanted = EVERY_ROW << (column & 63) | EVERY_ROW >> (-column & 63);
#pragma GCC unroll 4
    for (size_t y = 0; y < TSI_WINDOW_CELLS; y++) {
        uint64_t bits;
        memcpy(&bits, rows + y * 16 * sizeof(uint16_t), sizeof bits);
        bits &= wanted;
        cells |= bits << y * 4 | bits >> (-y * 4 & 63);
    }
    return cells >> (column & 63) | cells << (-column & 63);
}

TSI_INLINE void read_section(tsi_window *window, int slot, ts_cell position, ts_cell at,
                             uint64_t inside)
{
    const tsi_section *section = window->sections[slot] =
        tsi_world_section(window->world, position);
    if (!section)
        return;
    ptrdiff_t row = at.y * 16 + at.z;
    /* The floor's kinds are likely to be wanted, and need not wait for the bitmaps. */
    __builtin_prefetch(&section->indices[(row + 1) * 16 & (TS_SECTION_CELLS - 1)]);
    __builtin_prefetch((const void *)&section->palette);
    window->solid |= cut_out(section, TS_LAYER_COLLISION, row, at.x) & inside;
    window->cubes |= cut_out(section, TSI_BITMAP_CUBES, row, at.x) & inside;
    if (window->reads_traits)
        window->traits |= cut_out(section, TSI_BITMAP_TRAITS, row, at.x) & inside;
}

/* The window's cells in the first section of an axis, or in the next. */
TSI_INLINE uint64_t part_of(int axis, int32_t at, int next)
{
    return tsi_span_cells[axis][12 + tsi_min_i32(15 - at, 3)] ^ -(uint64_t)next;
}

static __attribute__((noinline)) void read_sections(tsi_window *window)
{
    ts_cell corner = window->corner, at = {corner.x & 15, corner.y & 15, corner.z & 15};
    int crossings = (at.x > 12) | (at.z > 12) << 1 | (at.y > 12) << 2;
    /* Every subset of the crossings. */
    for (int slot = crossings;; slot = (slot - 1) & crossings) {
        ts_cell next = {slot & 1, slot >> 2, slot >> 1 & 1};
        read_section(window, slot, tsi_cell_add(tsi_section_of(corner), next),
                     (ts_cell){at.x - 16 * next.x, at.y - 16 * next.y, at.z - 16 * next.z},
                     part_of(TSI_X, at.x, next.x) & part_of(TSI_Y, at.y, next.y) &
                         part_of(TSI_Z, at.z, next.z));
        if (slot == 0)
            return;
    }
}

/* The window's first cell on an axis, with up to `slack` cells before the box's. It stays in one
 * section if the box does. `spans` gains the bits of the box's last cell less its first. */
TSI_INLINE int32_t place(tsi_bit_pair fixed, int32_t slack, uint32_t *spans)
{
    tsi_bit_pair cells = fixed >> TSI_FINE_CELL_BITS;
    const uint32_t zero = (uint32_t)(TSI_FIXED_ZERO >> TSI_FINE_CELL_BITS);
    int32_t first = (int32_t)((uint32_t)cells[1] - zero),
            last = (int32_t)~((uint32_t)cells[0] - zero);
    *spans |= (uint32_t)(last - first);
    if (slack)
        first = tsi_min_i32(first, tsi_max_i32(last - 3 + slack, first & ~15));
    return tsi_min_i32(first, (last | 15) - 3);
}

TSI_INLINE tsi_bit_pair origin_of(int32_t corner)
{
    uint64_t start = (uint64_t)corner << TSI_FINE_CELL_BITS;
    return (tsi_bit_pair){-start, start} +
           (tsi_bit_pair){TSI_FIXED_ZERO - 1,
                          TSI_FIXED_ZERO - 1 + (TSI_WINDOW_CELLS << TSI_FINE_CELL_BITS)};
}

bool tsi_window_aim(tsi_window *window, tsi_bit_pair x, tsi_bit_pair y, tsi_bit_pair z)
{
    uint32_t spans = 0;
    ts_cell corner = {place(x, 1, &spans), place(y, 0, &spans), place(z, 1, &spans)};
    if (spans >= TSI_WINDOW_CELLS)
        return false;
    ts_cell at = {corner.x & 15, corner.y & 15, corner.z & 15};
    window->is_aimed = true;
    window->corner = corner;
    window->in_section = (uint32_t)(at.x | at.z << 8 | at.y << 16);
    window->origin[0] = origin_of(corner.x);
    window->origin[1] = origin_of(corner.y);
    window->origin[2] = origin_of(corner.z);
    window->solid = window->cubes = window->traits = 0;
    if ((window->in_section + 0x030303) & 0x101010)
        read_sections(window);
    else
        read_section(window, 0, tsi_section_of(corner), at, UINT64_MAX);
    return true;
}

/* Whether every box on the lattice that a placed box overlaps, it overlaps deeply. */
TSI_INLINE bool is_clear(tsi_fixed_box placed)
{
    bool is_thin = placed.y[0] + placed.y[1] < (TSI_WINDOW_CELLS << TSI_FINE_CELL_BITS) + 1;
    return !(tsi_grazes(placed) | is_thin);
}

tsi_answer tsi_window_meets(tsi_window *window, const ts_box *box)
{
    tsi_fixed_box placed = tsi_fix_box(box);
    if (!tsi_window_frame(window, &placed))
        return TSI_UNSURE;
    uint64_t reach = tsi_reach_of(placed), cells = tsi_cells_of(reach) & window->solid;
    if (!(cells & window->cubes)) {
        uint64_t found = tsi_window_deepest(window, cells, reach, TSI_LANE_GUARD);
        if (found != TSI_LANE_GUARD)
            return found ? TSI_UNSURE : TSI_NO;
    }
    return is_clear(placed) ? TSI_YES : TSI_UNSURE;
}

/* Finds the cells whose own block meets a box. False if unsure, as when it may be a guest that
 * does. */
TSI_INLINE bool find_met(tsi_window *window, const ts_box *box, uint64_t *met)
{
    tsi_fixed_box placed = tsi_fix_box(box);
    if (!tsi_window_frame(window, &placed) || !is_clear(placed))
        return false;
    uint64_t reach = tsi_reach_of(placed), cells = tsi_cells_of(reach) & window->solid;
    *met = cells & window->cubes;
    for (uint64_t rest = cells & ~window->cubes; rest; rest &= rest - 1) {
        uint64_t found = tsi_window_deepest(window, rest & -rest, reach, TSI_LANE_GUARD);
        if (!found)
            continue;
        if (found != TSI_LANE_GUARD || tsi_window_kind(window, __builtin_ctzll(rest))->guest_count)
            return false;
        *met |= rest & -rest;
    }
    return true;
}

bool tsi_window_heights(tsi_window *window, const ts_box *gathered, tsi_heights *heights)
{
    uint64_t met;
    if (!find_met(window, gathered, &met))
        return false;
    for (int y = 0; y < TSI_WINDOW_CELLS; y++)
        if (met & window->cubes & EVERY_ROW << y * 4) {
            tsi_heights_add(heights, window->corner.y + y);
            tsi_heights_add(heights, window->corner.y + y + 1);
        }
    for (uint64_t rest = met & ~window->cubes; rest; rest &= rest - 1) {
        int bit = __builtin_ctzll(rest);
        tsi_obstacle obstacle =
            tsi_obstacle_of(tsi_window_kind(window, bit), tsi_window_cell_at(window, bit),
                            TS_LAYER_COLLISION, NULL);
        tsi_heights_add_planes(heights, &obstacle);
    }
    return true;
}

bool tsi_window_nearest(tsi_window *window, const ts_box *box, tsi_nearest_block *nearest)
{
    uint64_t met;
    if (!find_met(window, box, &met))
        return false;
    for (; met; met &= met - 1)
        tsi_nearest_block_offer(nearest, tsi_window_cell_at(window, __builtin_ctzll(met)));
    return true;
}
