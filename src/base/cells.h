/* Arithmetic on cells, areas and faces. */
#ifndef TSI_BASE_CELLS_H
#define TSI_BASE_CELLS_H

#include "trueshape/base.h"

#define TSI_EMPTY_AREA ((ts_area){{0, 0, 0}, {-1, -1, -1}})

static inline int32_t tsi_min_i32(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t tsi_max_i32(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/* The value must fit an int32_t. Without SSE4.1, floor() would be a library call. */
static inline int32_t tsi_floor(double value)
{
    int32_t whole = (int32_t)value;
    return whole - (value < whole);
}

static inline int32_t tsi_ceil(double value)
{
    int32_t whole = (int32_t)value;
    return whole + (value > whole);
}

static inline ts_cell tsi_cell_of(const double point[3])
{
    return (ts_cell){tsi_floor(point[0]), tsi_floor(point[1]), tsi_floor(point[2])};
}

static inline bool tsi_cell_equal(ts_cell a, ts_cell b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline ts_cell tsi_cell_add(ts_cell a, ts_cell b)
{
    return (ts_cell){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline ts_cell tsi_cell_subtract(ts_cell a, ts_cell b)
{
    return (ts_cell){a.x - b.x, a.y - b.y, a.z - b.z};
}

/* Storage order: by y, then z, then x. */
static inline bool tsi_cell_before(ts_cell a, ts_cell b)
{
    if (a.y != b.y)
        return a.y < b.y;
    return a.z != b.z ? a.z < b.z : a.x < b.x;
}

static inline bool tsi_area_contains(ts_area area, ts_cell cell)
{
    return cell.x >= area.min.x && cell.x <= area.max.x && cell.y >= area.min.y &&
           cell.y <= area.max.y && cell.z >= area.min.z && cell.z <= area.max.z;
}

static inline bool tsi_cell_in_range(ts_cell cell)
{
    const int32_t limit = TS_COORDINATE_LIMIT;
    return tsi_area_contains((ts_area){{-limit, -limit, -limit}, {limit, limit, limit}}, cell);
}

static inline bool tsi_area_is_empty(ts_area area)
{
    return area.min.x > area.max.x || area.min.y > area.max.y || area.min.z > area.max.z;
}

/* The face on the low or high side of an axis (0 x, 1 y, 2 z). */
static inline ts_face tsi_face_of(int axis, bool high)
{
    const unsigned low_faces = TS_FACE_WEST | TS_FACE_DOWN << 4 | TS_FACE_NORTH << 8;
    return (ts_face)((low_faces >> axis * 4 & 15) + high);
}

static inline int tsi_face_axis(ts_face face)
{
    return face < TS_FACE_NORTH ? 1 : face < TS_FACE_WEST ? 2 : 0;
}

/* The area that has these two cells as opposite corners. */
ts_area tsi_area_between(ts_cell a, ts_cell b);
ts_area tsi_area_union(ts_area a, ts_area b);
ts_area tsi_area_intersection(ts_area a, ts_area b);
/* UINT64_MAX if it does not fit. */
uint64_t tsi_area_cells(ts_area area);

/* Visits an area in storage order. `break` leaves only the row. */
#define TSI_FOR_CELLS(cell, area)                                                                  \
    for (ts_cell cell = (area).min; (cell).y <= (area).max.y; (cell).y++)                          \
        for ((cell).z = (area).min.z; (cell).z <= (area).max.z; (cell).z++)                        \
            for ((cell).x = (area).min.x; (cell).x <= (area).max.x; (cell).x++)

#endif
