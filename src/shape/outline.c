/* The outline of a solid. A stretch of a grid line is an edge if one or three of the four cells
 * around it are full, or two diagonal ones, so the way the solid is cut plays no part.
 * Few shapes are ever outlined, so it is traced on each call, straight into the caller's array. */
#include "shape/pool.h"

#include <string.h>

/* The cells around a line, as bits. Its other axes are u and v, and "high" is their plus side. */
enum {
    HIGH_U = 0xA,
    HIGH_V = 0xC,
    ALL_AROUND = 0xF,
};

/* The indices of the planes on which a box ends, ascending. The solid changes at no other. */
typedef struct bound_list {
    uint16_t at[TS_SHAPE_PLANE_LIMIT];
    uint32_t count;
} bound_list;

static void find_bounds(const ts_shape *shape, int axis, bound_list *bounds)
{
    const double *planes = shape->grid.planes[axis];
    const uint32_t count = shape->grid.plane_count[axis];
    bool is_bound[TS_SHAPE_PLANE_LIMIT];
    memset(is_bound, 0, count);
    for (uint32_t i = 0; i < shape->box_count; i++) {
        is_bound[tsi_planes_below(planes, count, shape->boxes[i].min[axis])] = true;
        is_bound[tsi_planes_below(planes, count, shape->boxes[i].max[axis])] = true;
    }
    bounds->count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (is_bound[i])
            bounds->at[bounds->count++] = (uint16_t)i;
}

typedef struct grid_line {
    const tsi_grid *grid;
    uint32_t strides[3]; /* between the grid's cells */
    int axis, u, v;
    uint32_t at_u, at_v; /* plane indices */
} grid_line;

/* A row of cells that touches a line. */
typedef struct cell_row {
    const uint8_t *cells;
    size_t stride;
} cell_row;

static inline cell_row row_beside(const grid_line *line, uint32_t high_u, uint32_t high_v)
{
    static const uint8_t outside = 0;
    /* Below the first plane these wrap, and so fail the same test. */
    uint32_t u = line->at_u + high_u - 1;
    uint32_t v = line->at_v + high_v - 1;
    const uint32_t *plane_count = line->grid->plane_count;
    if (u >= plane_count[line->u] - 1 || v >= plane_count[line->v] - 1)
        return (cell_row){&outside, 0};
    return (cell_row){line->grid->full + u * line->strides[line->u] + v * line->strides[line->v],
                      line->strides[line->axis]};
}

static bool is_edge(unsigned around)
{
    bool flat = around == HIGH_U || around == (ALL_AROUND ^ HIGH_U) || around == HIGH_V ||
                around == (ALL_AROUND ^ HIGH_V);
    return around != 0 && around != ALL_AROUND && !flat;
}

/* Toward the side with fewer full cells. Between two diagonal cells the normals cancel. */
static int push_across(unsigned around, unsigned high_side)
{
    static const int8_t full_count[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return full_count[around & ~high_side] - full_count[around & high_side];
}

/* An edge that runs into more of the solid gets shorter, and any other longer. */
static int push_at_end(unsigned around, unsigned beyond)
{
    return beyond & ~around ? -1 : 1;
}

typedef struct edge_list {
    double push;
    ts_edge *edges;
    size_t capacity;
    size_t count; /* may pass the capacity */
} edge_list;

/* Writes an end of an edge that has the cells `around` it, pushed `onward` along its line. */
static void place_end(const grid_line *line, uint32_t along, unsigned around, int onward,
                      double push, double point[3])
{
    const double *const *planes = line->grid->planes;
    point[line->axis] = planes[line->axis][along] + push * onward;
    point[line->u] = planes[line->u][line->at_u] + push * push_across(around, HIGH_U);
    point[line->v] = planes[line->v][line->at_v] + push * push_across(around, HIGH_V);
}

static void trace_line(const grid_line *line, const bound_list *stops, edge_list *list)
{
    const cell_row rows[4] = {row_beside(line, 0, 0), row_beside(line, 1, 0),
                              row_beside(line, 0, 1), row_beside(line, 1, 1)};
    const uint32_t length = line->grid->plane_count[line->axis] - 1;
    unsigned before = 0;
    for (uint32_t stop = 0; stop < stops->count; stop++) {
        const uint32_t along = stops->at[stop];
        unsigned around = 0;
        if (along < length)
            around = rows[0].cells[along * rows[0].stride] |
                     rows[1].cells[along * rows[1].stride] << 1 |
                     rows[2].cells[along * rows[2].stride] << 2 |
                     rows[3].cells[along * rows[3].stride] << 3;
        if (around == before)
            continue;
        if (is_edge(before) && list->count <= list->capacity)
            place_end(line, along, before, push_at_end(before, around), list->push,
                      list->edges[list->count - 1].to);
        /* Where other faces take over, only a push parts the edge. */
        bool starts = is_edge(around) && (!is_edge(before) || list->push != 0);
        if (starts && list->count++ < list->capacity)
            place_end(line, along, around, -push_at_end(around, before), list->push,
                      list->edges[list->count - 1].from);
        before = around;
    }
}

size_t ts_shape_outline(const ts_shape *shape, double push, ts_edge *edges, size_t capacity)
{
    if (!shape || shape->box_count == 0)
        return 0;
    const tsi_grid *grid = &shape->grid;
    edge_list list = {push, edges, edges ? capacity : 0, 0};
    bound_list bounds[3];
    for (int axis = 0; axis < 3; axis++)
        find_bounds(shape, axis, &bounds[axis]);
    for (int u = 0; u < 3; u++) {
        grid_line line = {
            .grid = grid,
            .strides = {1, tsi_grid_index(grid, 0, 1, 0), tsi_grid_index(grid, 0, 0, 1)},
            .axis = (u + 2) % 3,
            .u = u,
            .v = (u + 1) % 3};
        for (uint32_t i = 0; i < bounds[u].count; i++)
            for (uint32_t j = 0; j < bounds[line.v].count; j++) {
                line.at_u = bounds[u].at[i];
                line.at_v = bounds[line.v].at[j];
                trace_line(&line, &bounds[line.axis], &list);
            }
    }
    return list.count;
}
