#include "base/cells.h"

static ts_cell lowest(ts_cell a, ts_cell b)
{
    return (ts_cell){tsi_min_i32(a.x, b.x), tsi_min_i32(a.y, b.y), tsi_min_i32(a.z, b.z)};
}

static ts_cell highest(ts_cell a, ts_cell b)
{
    return (ts_cell){tsi_max_i32(a.x, b.x), tsi_max_i32(a.y, b.y), tsi_max_i32(a.z, b.z)};
}

ts_cell ts_cell_beside(ts_cell cell, ts_face face)
{
    /* Unsigned, so that a cell at the end of the integers wraps instead of overflowing. */
    uint32_t step[3] = {0, 0, 0};
    step[tsi_face_axis(face)] = (face & 1) ? 1 : UINT32_MAX;
    return (ts_cell){(int32_t)((uint32_t)cell.x + step[0]), (int32_t)((uint32_t)cell.y + step[1]),
                     (int32_t)((uint32_t)cell.z + step[2])};
}

ts_area tsi_area_between(ts_cell a, ts_cell b)
{
    return (ts_area){lowest(a, b), highest(a, b)};
}

ts_area tsi_area_union(ts_area a, ts_area b)
{
    if (tsi_area_is_empty(a))
        return b;
    if (tsi_area_is_empty(b))
        return a;
    return (ts_area){lowest(a.min, b.min), highest(a.max, b.max)};
}

ts_area tsi_area_intersection(ts_area a, ts_area b)
{
    return (ts_area){highest(a.min, b.min), lowest(a.max, b.max)};
}

uint64_t tsi_area_cells(ts_area area)
{
    if (tsi_area_is_empty(area))
        return 0;
    uint64_t cells = (uint64_t)((int64_t)area.max.x - area.min.x + 1);
    if (__builtin_mul_overflow(cells, (uint64_t)((int64_t)area.max.y - area.min.y + 1), &cells) ||
        __builtin_mul_overflow(cells, (uint64_t)((int64_t)area.max.z - area.min.z + 1), &cells))
        return UINT64_MAX;
    return cells;
}
