#include "query/move/window_read.h"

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

const uint64_t tsi_span_cells[3][16] = {SPANS(UINT64_C(0x1111111111111111), 1),
                                        SPANS(TSI_EVERY_ROW, 4), SPANS(UINT64_C(0xffff), 16)};

#define WHOLE_4 UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX
#define SLABS(first, stride)                                                                       \
    {SPAN(first, stride, 3),                                                                       \
     SPAN(first, stride, 7),                                                                       \
     SPAN(first, stride, 11),                                                                      \
     WHOLE_4,                                                                                      \
     WHOLE_4,                                                                                      \
     WHOLE_4,                                                                                      \
     UINT64_MAX,                                                                                   \
     SPAN(first, stride, 14),                                                                      \
     SPAN(first, stride, 13),                                                                      \
     SPAN(first, stride, 12)}

const uint64_t tsi_section_slabs[3][TS_SECTION_SIDE + 3] = {
    SLABS(UINT64_C(0x1111111111111111), 1), SLABS(TSI_EVERY_ROW, 4), SLABS(UINT64_C(0xffff), 16)};

/* The units of the window that lie beyond a cell, toward each side. */
#define BEYOND(axis, at)                                                                           \
    ((uint64_t)((3 - (at)) | (at) << TSI_LANE_BITS) << (TSI_LATTICE_BITS + (axis) * TSI_AXIS_BITS))
#define CELL(x, y, z) {BEYOND(0, x) | BEYOND(1, y) | BEYOND(2, z), TSI_SPREAD(x, y, z)}
#define CELL_ROW(y, z) CELL(0, y, z), CELL(1, y, z), CELL(2, y, z), CELL(3, y, z)
#define CELL_WALL(z) CELL_ROW(0, z), CELL_ROW(1, z), CELL_ROW(2, z), CELL_ROW(3, z)

const tsi_window_cell tsi_window_cells[64] = {CELL_WALL(0), CELL_WALL(1), CELL_WALL(2),
                                              CELL_WALL(3)};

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

bool tsi_window_aim(tsi_window *window, tsi_bit_pair x, tsi_bit_pair y, tsi_bit_pair z)
{
    uint32_t spans = 0;
    ts_cell corner = {place(x, 1, &spans), place(y, 0, &spans), place(z, 1, &spans)};
    if (spans >= TSI_WINDOW_CELLS)
        return false;
    window->is_aimed = true;
    window->origin[0] = tsi_window_origin(corner.x);
    window->origin[1] = tsi_window_origin(corner.y);
    window->origin[2] = tsi_window_origin(corner.z);
    window->corner = corner;
    tsi_window_read_first(window, tsi_anchor_of(window->world, corner), window->reads_traits);
    tsi_window_read_rest(window, window->world, UINT64_MAX, window->reads_traits);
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
    uint64_t reach = tsi_reach_of(placed), cells = tsi_cells_of(reach);
    if (!(cells & window->cubes)) {
        tsi_answer found =
            tsi_answer_of(tsi_window_boxes_met(window, cells & window->shapes, reach));
        if (found != TSI_YES)
            return found;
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
    uint64_t reach = tsi_reach_of(placed), cells = tsi_cells_of(reach);
    *met = cells & window->cubes;
    for (uint64_t rest = cells & window->shapes; rest; rest &= rest - 1) {
        tsi_answer found = tsi_answer_of(tsi_window_boxes_met(window, rest & -rest, reach));
        if (found == TSI_NO)
            continue;
        if (found == TSI_UNSURE || tsi_window_kind(window, __builtin_ctzll(rest))->guest_count)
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
        if (met & window->cubes & TSI_EVERY_ROW << y * 4) {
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
