#include "query/window.h"

#include <stddef.h>

#define EVERY_ROW UINT64_C(0x000f000f000f000f)

/* `first` is the cells at index 0 of an axis, and `stride` the bits from one index to the next. */
#define LAYERS(first, stride, from, count)                                                         \
    (((count) > 0 ? (first) << (stride) * (from) : 0) |                                            \
     ((count) > 1 ? (first) << (stride) * (((from) + 1) & 3) : 0) |                                \
     ((count) > 2 ? (first) << (stride) * (((from) + 2) & 3) : 0))
#define SIDES(first, stride)                                                                       \
    {                                                                                              \
        {0,                                                                                        \
         LAYERS(first, stride, 0, 1),                                                              \
         LAYERS(first, stride, 0, 2),                                                              \
         LAYERS(first, stride, 0, 3),                                                              \
         UINT64_MAX,                                                                               \
         UINT64_MAX},                                                                              \
        {                                                                                          \
            0, LAYERS(first, stride, 3, 1), LAYERS(first, stride, 2, 2),                           \
                LAYERS(first, stride, 1, 3), UINT64_MAX, UINT64_MAX                                \
        }                                                                                          \
    }

const uint64_t tsi_cells_within[3][2][TSI_WINDOW_CELLS + 2] = {
    SIDES(UINT64_C(0x1111111111111111), 1), SIDES(EVERY_ROW, 4), SIDES(UINT64_C(0xffff), 16)};

_Static_assert(TS_LAYER_COLLISION > 0 &&
                   sizeof(tsi_section) >
                       offsetof(tsi_section, bitmaps[TSI_BITMAP_COUNT - 1]) + 1024,
               "a window reads up to three layers before and after a bitmap");

/* The window's cells in a section's bitmap, for a corner at `at` from the section's. Those that
 * are outside the section come out as noise. */
TSI_INLINE uint64_t cut_out(const tsi_section *section, int bitmap, ts_cell at)
{
    const char *rows = (const char *)section + offsetof(tsi_section, bitmaps) +
                       (ptrdiff_t)sizeof(uint16_t) * (bitmap * TSI_SECTION_ROWS + at.y * 16 + at.z);
    uint64_t cells = 0;
#pragma GCC unroll 4
    for (size_t y = 0; y < TSI_WINDOW_CELLS; y++) {
        uint64_t bits;
        memcpy(&bits, rows + y * 16 * sizeof(uint16_t), sizeof bits);
        cells |= ((bits >> (at.x & 63) | bits << (-at.x & 63)) & EVERY_ROW) << y * 4;
    }
    return cells;
}

TSI_INLINE void read_section(tsi_window *window, int slot, ts_cell position, ts_cell at,
                             uint64_t inside)
{
    const tsi_section *section = window->sections[slot] =
        tsi_world_section(window->world, position);
    if (!section)
        return;
    window->solid |= cut_out(section, TS_LAYER_COLLISION, at) & inside;
    window->cubes |= cut_out(section, TSI_BITMAP_CUBES, at) & inside;
    if (window->reads_traits)
        window->traits |= cut_out(section, TSI_BITMAP_TRAITS, at) & inside;
}

/* The window stays in one section if the cells do. */
TSI_INLINE int32_t place(tsi_window *window, int axis, int32_t first, int32_t last)
{
    int32_t corner = tsi_min_i32(first, (last | 15) - (TSI_WINDOW_CELLS - 1));
    window->origin[axis][0] = -(int64_t)corner * TSI_LATTICE_UNITS;
    window->origin[axis][1] = TSI_WINDOW_UNITS - window->origin[axis][0];
    return corner;
}

/* The window's cells in the first section of an axis, or in the next. */
TSI_INLINE uint64_t part_of(int axis, int32_t at, int next)
{
    return tsi_cells_within[axis][0][tsi_min_i32(16 - at, TSI_WINDOW_CELLS)] ^ -(uint64_t)next;
}

void tsi_window_aim(tsi_window *window, ts_area cells)
{
    ts_cell corner = window->corner = (ts_cell){place(window, TSI_X, cells.min.x, cells.max.x),
                                                place(window, TSI_Y, cells.min.y, cells.max.y),
                                                place(window, TSI_Z, cells.min.z, cells.max.z)};
    ts_cell first = tsi_section_of(corner), at = {corner.x & 15, corner.y & 15, corner.z & 15};
    int crossings = (at.x > 12) | (at.y > 12) << 1 | (at.z > 12) << 2;
    window->solid = window->cubes = window->traits = 0;
    if (!crossings) {
        read_section(window, 0, first, at, UINT64_MAX);
        return;
    }
    /* Every subset of the crossings. */
    for (int slot = crossings;; slot = (slot - 1) & crossings) {
        ts_cell next = {slot & 1, slot >> 1 & 1, slot >> 2};
        read_section(window, slot, tsi_cell_add(first, next),
                     (ts_cell){at.x - 16 * next.x, at.y - 16 * next.y, at.z - 16 * next.z},
                     part_of(TSI_X, at.x, next.x) & part_of(TSI_Y, at.y, next.y) &
                         part_of(TSI_Z, at.z, next.z));
        if (slot == 0)
            return;
    }
}

tsi_answer tsi_window_meets(tsi_window *window, const ts_box *box)
{
    tsi_probe probe;
    if (!tsi_window_probe(window, box, &probe))
        return TSI_UNSURE;
    return tsi_probe_meets(window, &probe, probe.cells);
}

/* Narrows the probe's cells to those whose own block it meets. False if unsure, as it is when a
 * box may belong to a guest. */
TSI_INLINE bool find_met(tsi_window *window, const ts_box *box, tsi_probe *probe)
{
    if (!tsi_window_probe(window, box, probe) || !tsi_probe_is_clear(probe))
        return false;
    uint64_t met = probe->cells & window->cubes, lanes = tsi_lanes_of(&probe->reach);
    for (uint64_t rest = probe->cells & window->solid & ~met; rest; rest &= rest - 1) {
        uint64_t found = tsi_window_deepest(window, rest & -rest, lanes, TSI_LANE_GUARD);
        if (!found)
            continue;
        if (found != TSI_LANE_GUARD || tsi_window_kind(window, __builtin_ctzll(rest))->guest_count)
            return false;
        met |= rest & -rest;
    }
    probe->cells = met;
    return true;
}

static ts_cell cell_at(const tsi_window *window, int bit)
{
    return tsi_cell_add(window->corner, tsi_window_offset(bit));
}

bool tsi_window_heights(tsi_window *window, const ts_box *gathered, tsi_heights *heights)
{
    tsi_probe probe;
    if (!find_met(window, gathered, &probe))
        return false;
    for (int y = 0; y < TSI_WINDOW_CELLS; y++)
        if (probe.cells & window->cubes & EVERY_ROW << y * 4) {
            tsi_heights_add(heights, window->corner.y + y);
            tsi_heights_add(heights, window->corner.y + y + 1);
        }
    for (uint64_t rest = probe.cells & ~window->cubes; rest; rest &= rest - 1) {
        int bit = __builtin_ctzll(rest);
        tsi_obstacle obstacle = tsi_obstacle_of(tsi_window_kind(window, bit), cell_at(window, bit),
                                                TS_LAYER_COLLISION, NULL);
        tsi_heights_add_planes(heights, &obstacle);
    }
    return true;
}

bool tsi_window_nearest(tsi_window *window, const ts_box *box, tsi_nearest_block *nearest)
{
    tsi_probe probe;
    if (!find_met(window, box, &probe))
        return false;
    for (uint64_t rest = probe.cells; rest; rest &= rest - 1)
        tsi_nearest_block_offer(nearest, cell_at(window, __builtin_ctzll(rest)));
    return true;
}
