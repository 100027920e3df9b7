/* The grid of a shape, and what follows from it alone: merged boxes and equality of solids. */
#include "shape/pool.h"

#include <math.h>
#include <string.h>

enum { FINEST_DIVISION = 8 };

/* Of grid cells, counted once for each box that covers them. The largest grid has 20 million. */
#define COVER_LIMIT (UINT64_C(1) << 32)

typedef struct plane_list {
    double at[TS_SHAPE_PLANE_LIMIT];
    uint32_t count;
    int division; /* the finest whose planes are all in the list, or 0 */
} plane_list;

/* The grid cells from `first` up to, but not including, `end`. */
typedef struct cell_range {
    uint32_t first[3], end[3];
} cell_range;

static bool is_multiple(double bound, int division)
{
    double scaled = bound * division;
    return fabs(scaled - floor(scaled + 0.5)) < TSI_SHAPE_TOLERANCE * division;
}

/* The least of 1, 2, 4 and 8 equal parts of the cell on which both bounds fall, or 0. */
static int division_of(double low, double high)
{
    if (low < -TSI_SHAPE_TOLERANCE || high > 1 + TSI_SHAPE_TOLERANCE)
        return 0;
    if (!is_multiple(low, FINEST_DIVISION) || !is_multiple(high, FINEST_DIVISION))
        return 0;
    for (int division = 1; division < FINEST_DIVISION; division *= 2)
        if (is_multiple(low, division) && is_multiple(high, division))
            return division;
    return FINEST_DIVISION;
}

static bool add_plane(plane_list *list, double value)
{
    uint32_t place = tsi_planes_below(list->at, list->count, value);
    if (place < list->count && list->at[place] - value < TSI_SHAPE_TOLERANCE)
        return true;
    if (list->count == TS_SHAPE_PLANE_LIMIT)
        return false;
    memmove(list->at + place + 1, list->at + place, (list->count - place) * sizeof *list->at);
    list->at[place] = value;
    list->count++;
    return true;
}

/* A box that falls on eighths on all three axes brings every plane of its divisions. */
static bool add_planes_of(plane_list lists[3], const ts_box *box)
{
    int divisions[3] = {0};
    bool aligned = true;
    for (int axis = 0; axis < 3 && aligned; axis++) {
        divisions[axis] = division_of(box->min[axis], box->max[axis]);
        aligned = divisions[axis] != 0;
    }
    bool fits = true;
    for (int axis = 0; axis < 3; axis++) {
        if (aligned && divisions[axis] > lists[axis].division) {
            lists[axis].division = divisions[axis];
            for (int step = 0; step <= divisions[axis]; step++)
                fits &= add_plane(&lists[axis], (double)step / divisions[axis]);
        }
        fits &= add_plane(&lists[axis], box->min[axis]);
        fits &= add_plane(&lists[axis], box->max[axis]);
    }
    return fits;
}

static void set_cells(const tsi_grid *grid, uint8_t *flags, const cell_range *range, uint8_t value)
{
    for (uint32_t y = range->first[1]; y < range->end[1]; y++)
        for (uint32_t z = range->first[2]; z < range->end[2]; z++)
            memset(flags + tsi_grid_index(grid, range->first[0], y, z), value,
                   range->end[0] - range->first[0]);
}

static size_t cell_count(const tsi_grid *grid)
{
    return (size_t)(grid->plane_count[0] - 1) * (grid->plane_count[1] - 1) *
           (grid->plane_count[2] - 1);
}

static cell_range range_of(const tsi_grid *grid, const ts_box *box)
{
    cell_range range;
    for (int axis = 0; axis < 3; axis++) {
        const double *planes = grid->planes[axis];
        range.first[axis] = tsi_planes_below(planes, grid->plane_count[axis], box->min[axis]);
        range.end[axis] = tsi_planes_below(planes, grid->plane_count[axis], box->max[axis]);
    }
    return range;
}

static bool overlaps_too_much(const ts_shape *shape)
{
    if ((uint64_t)shape->box_count * cell_count(&shape->grid) <= COVER_LIMIT)
        return false;
    uint64_t covered = 0;
    for (uint32_t i = 0; i < shape->box_count; i++) {
        cell_range range = range_of(&shape->grid, &shape->boxes[i]);
        covered += (uint64_t)(range.end[0] - range.first[0]) * (range.end[1] - range.first[1]) *
                   (range.end[2] - range.first[2]);
    }
    return covered > COVER_LIMIT;
}

ts_status tsi_shape_build_grid(ts_shape_pool *pool, ts_shape *shape, ts_error *error)
{
    plane_list lists[3];
    lists[0].count = lists[1].count = lists[2].count = 0;
    lists[0].division = lists[1].division = lists[2].division = 0;
    for (uint32_t i = 0; i < shape->box_count; i++)
        if (!add_planes_of(lists, &shape->boxes[i]))
            return tsi_fail(error, TS_ERR_LIMIT,
                            "the boxes have more than %d different bounds on one axis",
                            TS_SHAPE_PLANE_LIMIT);

    tsi_grid *grid = &shape->grid;
    for (int axis = 0; axis < 3; axis++) {
        grid->plane_count[axis] = lists[axis].count;
        grid->planes[axis] =
            tsi_arena_copy(&pool->arena, lists[axis].at, lists[axis].count, sizeof(double));
        if (!grid->planes[axis])
            return tsi_fail_memory(error);
    }
    if (overlaps_too_much(shape))
        return tsi_fail(error, TS_ERR_LIMIT, "the %u boxes overlap too much; merge them",
                        (unsigned)shape->box_count);
    uint8_t *full = tsi_arena_alloc(&pool->arena, cell_count(grid), 1);
    if (!full)
        return tsi_fail_memory(error);
    for (uint32_t i = 0; i < shape->box_count; i++) {
        cell_range range = range_of(grid, &shape->boxes[i]);
        set_cells(grid, full, &range, 1);
    }
    grid->full = full;
    return TS_OK;
}

/* Whether the layer just past the end of `range` on `axis` is all still to be taken. */
static bool can_widen(const tsi_grid *grid, const uint8_t *left, cell_range range, int axis)
{
    range.first[axis] = range.end[axis]++;
    if (range.end[axis] >= grid->plane_count[axis])
        return false;
    for (uint32_t y = range.first[1]; y < range.end[1]; y++)
        for (uint32_t z = range.first[2]; z < range.end[2]; z++)
            for (uint32_t x = range.first[0]; x < range.end[0]; x++)
                if (!left[tsi_grid_index(grid, x, y, z)])
                    return false;
    return true;
}

static ts_box take_box(const tsi_grid *grid, uint8_t *left, uint32_t x, uint32_t y, uint32_t z)
{
    static const int widening_order[3] = {2, 0, 1};
    cell_range range = {{x, y, z}, {x + 1, y + 1, z + 1}};
    ts_box box;
    for (int i = 0; i < 3; i++) {
        int axis = widening_order[i];
        while (can_widen(grid, left, range, axis))
            range.end[axis]++;
        box.min[axis] = grid->planes[axis][range.first[axis]];
        box.max[axis] = grid->planes[axis][range.end[axis]];
    }
    set_cells(grid, left, &range, 0);
    return box;
}

static bool draft_merged_boxes(ts_shape_pool *pool, const tsi_grid *grid, uint8_t *left,
                               bool y_first)
{
    int outer = y_first ? 1 : 0;
    int inner = 1 - outer;
    uint32_t at[3];
    pool->draft.count = 0;
    for (at[outer] = 0; at[outer] + 1 < grid->plane_count[outer]; at[outer]++)
        for (at[inner] = 0; at[inner] + 1 < grid->plane_count[inner]; at[inner]++)
            for (at[2] = 0; at[2] + 1 < grid->plane_count[2]; at[2]++)
                if (left[tsi_grid_index(grid, at[0], at[1], at[2])] &&
                    !TSI_PUSH(pool->context, &pool->draft,
                              take_box(grid, left, at[0], at[1], at[2])))
                    return false;
    return true;
}

ts_status tsi_shape_merge(ts_shape_pool *pool, const ts_shape *shape, bool y_first,
                          const ts_shape **result, ts_error *error)
{
    if (shape->box_count <= 1)
        return ts_shape_from_boxes(pool, shape->boxes, shape->box_count, result, error);
    uint8_t *left = tsi_alloc(pool->context, cell_count(&shape->grid), 1);
    if (!left)
        return tsi_fail_memory(error);
    memcpy(left, shape->grid.full, cell_count(&shape->grid));
    bool drafted = draft_merged_boxes(pool, &shape->grid, left, y_first);
    tsi_free(pool->context, left);
    return drafted ? tsi_pool_intern_draft(pool, result, error) : tsi_fail_memory(error);
}

/* A walk along one axis over the gaps between the planes of two grids. */
typedef struct joint_walk {
    uint32_t passed[2];
} joint_walk;

static bool next_gap(const tsi_grid *const grids[2], int axis, joint_walk *walk)
{
    double next[2];
    for (int i = 0; i < 2; i++)
        next[i] = walk->passed[i] < grids[i]->plane_count[axis]
                      ? grids[i]->planes[axis][walk->passed[i]]
                      : HUGE_VAL;
    double nearest = fmin(next[0], next[1]);
    if (nearest == HUGE_VAL)
        return false;
    for (int i = 0; i < 2; i++)
        walk->passed[i] += next[i] - nearest < TSI_SHAPE_TOLERANCE;
    return true;
}

static bool is_full_at(const tsi_grid *grid, int which, const joint_walk walks[3])
{
    uint32_t cell[3];
    for (int axis = 0; axis < 3; axis++) {
        uint32_t passed = walks[axis].passed[which];
        if (passed == 0 || passed == grid->plane_count[axis])
            return false;
        cell[axis] = passed - 1;
    }
    return tsi_grid_is_full(grid, cell[0], cell[1], cell[2]);
}

bool ts_shape_same_solid(const ts_shape *first, const ts_shape *second)
{
    if (first == second || !first || !second)
        return first == second;
    const tsi_grid *const grids[2] = {&first->grid, &second->grid};
    joint_walk walks[3];
    for (walks[1] = (joint_walk){0}; next_gap(grids, 1, &walks[1]);)
        for (walks[2] = (joint_walk){0}; next_gap(grids, 2, &walks[2]);)
            for (walks[0] = (joint_walk){0}; next_gap(grids, 0, &walks[0]);)
                if (is_full_at(grids[0], 0, walks) != is_full_at(grids[1], 1, walks))
                    return false;
    return true;
}
