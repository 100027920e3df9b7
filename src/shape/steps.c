#include "shape/steps.h"

#include <string.h>

enum {
    STEPS_PER_CELL = 32,
    STEPS_PER_EIGHTH = STEPS_PER_CELL / 8,
    STEP_COUNT = 64,
    BOUND_LIMIT = 2 * TSI_STEPPED_BOX_LIMIT, /* on one axis */
};

bool tsi_steps_read(const ts_box *boxes, size_t count, tsi_stepped_boxes *stepped)
{
    if (count == 0 || count > TSI_STEPPED_BOX_LIMIT)
        return false;
    stepped->count = count;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t bounds = 0;
        for (size_t i = 0; i < count; i++) {
            double low = boxes[i].min[axis] * STEPS_PER_CELL;
            double high = boxes[i].max[axis] * STEPS_PER_CELL;
            if (!(low >= 0 && low < high && high < STEP_COUNT) || low != (int)low ||
                high != (int)high)
                return false;
            stepped->boxes[i].min[axis] = (uint8_t)low;
            stepped->boxes[i].max[axis] = (uint8_t)high;
            bounds |= UINT64_C(1) << (int)low | UINT64_C(1) << (int)high;
        }
        stepped->bounds[axis] = bounds;
    }
    return true;
}

typedef struct axis_planes {
    uint32_t count;
    uint8_t step[STEP_COUNT];  /* of each plane */
    uint8_t index[STEP_COUNT]; /* of the plane at each step that has one */
} axis_planes;

static void list_planes(uint64_t steps, axis_planes *planes)
{
    uint32_t count = 0;
    for (; steps; steps &= steps - 1, count++) {
        int step = __builtin_ctzll(steps);
        planes->step[count] = (uint8_t)step;
        planes->index[step] = (uint8_t)count;
    }
    planes->count = count;
}

static double place_of(const axis_planes *planes, uint32_t index)
{
    return (double)planes->step[index] / STEPS_PER_CELL;
}

/* A box that falls on eighths of the cell on all three axes brings every plane of its divisions. */
static void add_inner_planes(const tsi_stepped_box *box, uint64_t steps[3])
{
    static const uint64_t eighths_to_whole[] = {0x111111111, 0x101010101, 0x100010001, 0x100000001};
    bool is_aligned = true;
    for (int axis = 0; axis < 3; axis++)
        is_aligned &= ((box->min[axis] | box->max[axis]) % STEPS_PER_EIGHTH == 0) &
                      (box->max[axis] <= STEPS_PER_CELL);
    for (int axis = 0; axis < 3 && is_aligned; axis++)
        steps[axis] |= eighths_to_whole[__builtin_ctz((unsigned)(box->min[axis] | box->max[axis]) /
                                                      STEPS_PER_EIGHTH)];
}

static const double *share_planes(ts_shape_pool *pool, uint64_t steps, const axis_planes *planes)
{
    tsi_shared_planes *shared =
        &pool->shared_planes[steps * UINT64_C(0x9e3779b97f4a7c15) >> (64 - TSI_SHARED_PLANES_BITS)];
    if (shared->steps != steps) {
        double *places = tsi_arena_alloc(&pool->arena, planes->count, sizeof *places);
        if (!places)
            return NULL;
        for (uint32_t i = 0; i < planes->count; i++)
            places[i] = place_of(planes, i);
        *shared = (tsi_shared_planes){steps, places};
    }
    return shared->planes;
}

static tsi_stepped_box in_planes(const tsi_stepped_box *box, const axis_planes planes[3])
{
    tsi_stepped_box range;
    for (int axis = 0; axis < 3; axis++) {
        range.min[axis] = planes[axis].index[box->min[axis]];
        range.max[axis] = planes[axis].index[box->max[axis]];
    }
    return range;
}

ts_status tsi_steps_build_grid(ts_shape_pool *pool, const tsi_stepped_boxes *stepped,
                               tsi_grid *grid, ts_error *error)
{
    uint64_t steps[3];
    memcpy(steps, stepped->bounds, sizeof steps);
    for (size_t i = 0; i < stepped->count; i++)
        add_inner_planes(&stepped->boxes[i], steps);
    axis_planes planes[3];
    for (int axis = 0; axis < 3; axis++) {
        list_planes(steps[axis], &planes[axis]);
        grid->plane_count[axis] = planes[axis].count;
        grid->planes[axis] = share_planes(pool, steps[axis], &planes[axis]);
        if (!grid->planes[axis])
            return tsi_fail_memory(error);
    }
    const size_t row = planes[0].count - 1, layer = row * (planes[2].count - 1);
    uint8_t *full = tsi_arena_alloc(&pool->arena, planes[1].count - 1, layer);
    if (!full)
        return tsi_fail_memory(error);
    for (size_t i = 0; i < stepped->count; i++) {
        const tsi_stepped_box range = in_planes(&stepped->boxes[i], planes);
        for (size_t y = range.min[1]; y < range.max[1]; y++)
            for (size_t z = range.min[2]; z < range.max[2]; z++)
                memset(full + y * layer + z * row + range.min[0], 1,
                       (size_t)(range.max[0] - range.min[0]));
    }
    grid->full = full;
    return TS_OK;
}

/* The grid cells that are still to be taken, by y and x, with a bit for each z. Past the last cell
 * on each axis lies an empty one. Inner planes would change no merged box, so they are left out. */
typedef uint32_t cell_rows[BOUND_LIMIT][BOUND_LIMIT];

static bool holds_run(const uint32_t *rows, uint32_t first, uint32_t end, uint32_t run)
{
    uint32_t common = run;
    for (uint32_t x = first; x < end; x++)
        common &= rows[x];
    return common == run;
}

static ts_box take_box(cell_rows left, const axis_planes planes[3], uint32_t x, uint32_t y)
{
    const uint32_t row = left[y][x];
    const uint32_t past_run = row + (row & -row), run = row & ~past_run;
    uint32_t end_x = x + 1, end_y = y;
    while ((left[y][end_x] & run) == run)
        end_x++;
    do {
        for (uint32_t i = x; i < end_x; i++)
            left[end_y][i] &= ~run;
    } while (holds_run(left[++end_y], x, end_x, run));
    return (ts_box){{place_of(&planes[0], x), place_of(&planes[1], y),
                     place_of(&planes[2], (uint32_t)__builtin_ctz(run))},
                    {place_of(&planes[0], end_x), place_of(&planes[1], end_y),
                     place_of(&planes[2], (uint32_t)__builtin_ctz(past_run))}};
}

bool tsi_steps_draft_merged(ts_shape_pool *pool, const tsi_stepped_boxes *stepped, bool y_first)
{
    axis_planes planes[3];
    for (int axis = 0; axis < 3; axis++)
        list_planes(stepped->bounds[axis], &planes[axis]);
    cell_rows left;
    memset(left, 0, planes[1].count * sizeof *left);
    for (size_t i = 0; i < stepped->count; i++) {
        const tsi_stepped_box range = in_planes(&stepped->boxes[i], planes);
        const uint32_t run = (UINT32_C(1) << range.max[2]) - (UINT32_C(1) << range.min[2]);
        for (uint32_t y = range.min[1]; y < range.max[1]; y++)
            for (uint32_t x = range.min[0]; x < range.max[0]; x++)
                left[y][x] |= run;
    }
    pool->draft.count = 0;
    for (uint32_t outer = 0; outer + 1 < planes[y_first ? 1 : 0].count; outer++)
        for (uint32_t inner = 0; inner + 1 < planes[y_first ? 0 : 1].count; inner++) {
            const uint32_t x = y_first ? inner : outer, y = y_first ? outer : inner;
            while (left[y][x])
                if (!TSI_PUSH(pool->context, &pool->draft, take_box(left, planes, x, y)))
                    return false;
        }
    return true;
}
