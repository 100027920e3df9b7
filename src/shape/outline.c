/* The outline of a solid. A stretch of a grid line is an edge if one or three of the four cells
 * around it are full, or two diagonal ones, so the way the solid is cut plays no part. */
#include "shape/pool.h"

#include <string.h>

/* The cells around a line, as bits. Its other axes are u and v, and "high" is their plus side. */
enum {
    HIGH_U = 0xA,
    HIGH_V = 0xC,
    ALL_AROUND = 0xF,
};

enum { WORD_BITS = 64 };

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
static int8_t push_across(unsigned around, unsigned high_side)
{
    static const int8_t full_count[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return (int8_t)(full_count[around & ~high_side] - full_count[around & high_side]);
}

/* An edge that runs into more of the solid gets shorter, and any other longer. */
static int8_t push_at_end(unsigned around, unsigned beyond)
{
    return beyond & ~around ? -1 : 1;
}

static inline void start_piece(tsi_edge_piece *piece, const grid_line *line, uint32_t along,
                               unsigned around, unsigned before)
{
    *piece = (tsi_edge_piece){.continues = is_edge(before)};
    piece->from[line->axis] = (uint16_t)along;
    piece->from[line->u] = piece->to[line->u] = (uint16_t)line->at_u;
    piece->from[line->v] = piece->to[line->v] = (uint16_t)line->at_v;
    piece->from_push[line->axis] = (int8_t)-push_at_end(around, before);
    piece->from_push[line->u] = piece->to_push[line->u] = push_across(around, HIGH_U);
    piece->from_push[line->v] = piece->to_push[line->v] = push_across(around, HIGH_V);
}

static bool trace_line(ts_shape_pool *pool, const grid_line *line, const bound_list *stops)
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
        if (is_edge(before)) {
            tsi_edge_piece *piece = &pool->pieces.items[pool->pieces.count - 1];
            piece->to[line->axis] = (uint16_t)along;
            piece->to_push[line->axis] = push_at_end(before, around);
        }
        if (is_edge(around)) {
            if (!TSI_RESERVE(pool->context, &pool->pieces, 1))
                return false;
            start_piece(&pool->pieces.items[pool->pieces.count++], line, along, around, before);
        }
        before = around;
    }
    return true;
}

static bool trace_lines(ts_shape_pool *pool, grid_line line, const bound_list bounds[3])
{
    for (uint32_t i = 0; i < bounds[line.u].count; i++)
        for (uint32_t j = 0; j < bounds[line.v].count; j++) {
            line.at_u = bounds[line.u].at[i];
            line.at_v = bounds[line.v].at[j];
            if (!trace_line(pool, &line, &bounds[line.axis]))
                return false;
        }
    return true;
}

/* Bit n is the cell after stop n, in the row on the high side of the line on both u and v. */
static uint64_t row_word(const grid_line *line, const bound_list *stops)
{
    const cell_row row = row_beside(line, 1, 1);
    uint64_t word = 0;
    for (uint32_t stop = 0; stop + 1 < stops->count; stop++)
        word |= (uint64_t)row.cells[stops->at[stop] * row.stride] << stop;
    return word;
}

static unsigned around_at(const uint64_t rows[4], int stop)
{
    return (unsigned)((rows[0] >> stop & 1) | (rows[1] >> stop & 1) << 1 |
                      (rows[2] >> stop & 1) << 2 | (rows[3] >> stop & 1) << 3);
}

static bool trace_words(ts_shape_pool *pool, const grid_line *line, const bound_list *stops,
                        const uint64_t rows[4])
{
    const uint64_t edges =
        ((rows[0] ^ rows[1]) | (rows[2] ^ rows[3])) & ((rows[0] ^ rows[2]) | (rows[1] ^ rows[3]));
    if (!edges)
        return true;
    if (!TSI_RESERVE(pool->context, &pool->pieces, stops->count))
        return false;
    uint64_t earlier[4], changes = 0;
    for (int i = 0; i < 4; i++) {
        earlier[i] = rows[i] << 1;
        changes |= rows[i] ^ earlier[i];
    }
    uint64_t starts = edges & changes, ends = edges << 1 & changes;
    for (; starts; starts &= starts - 1, ends &= ends - 1) {
        int start = __builtin_ctzll(starts), end = __builtin_ctzll(ends);
        unsigned around = around_at(rows, start);
        tsi_edge_piece *piece = &pool->pieces.items[pool->pieces.count++];
        start_piece(piece, line, stops->at[start], around, around_at(earlier, start));
        piece->to[line->axis] = stops->at[end];
        piece->to_push[line->axis] = push_at_end(around, around_at(rows, end));
    }
    return true;
}

/* As trace_lines, but reads each row once and finds all the edges of a line together. */
static bool trace_lines_by_words(ts_shape_pool *pool, grid_line line, const bound_list bounds[3])
{
    const bound_list *stops = &bounds[line.axis];
    uint64_t low_u[WORD_BITS];
    for (uint32_t i = 0; i < bounds[line.u].count; i++) {
        uint64_t rows[4] = {0};
        line.at_u = bounds[line.u].at[i];
        for (uint32_t j = 0; j < bounds[line.v].count; j++) {
            line.at_v = bounds[line.v].at[j];
            rows[0] = rows[2];
            rows[1] = rows[3];
            rows[2] = i > 0 ? low_u[j] : 0;
            rows[3] = low_u[j] = row_word(&line, stops);
            if (!trace_words(pool, &line, stops, rows))
                return false;
        }
    }
    return true;
}

ts_status tsi_shape_build_outline(ts_shape_pool *pool, ts_shape *shape, ts_error *error)
{
    const tsi_grid *grid = &shape->grid;
    pool->pieces.count = 0;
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
        bool fits_word = bounds[line.axis].count <= WORD_BITS && bounds[line.v].count <= WORD_BITS;
        if (!(fits_word ? trace_lines_by_words : trace_lines)(pool, line, bounds))
            return tsi_fail_memory(error);
    }
    shape->outline_count = (uint32_t)pool->pieces.count;
    shape->outline = tsi_arena_copy(&pool->arena, pool->pieces.items, pool->pieces.count,
                                    sizeof *shape->outline);
    return shape->outline ? TS_OK : tsi_fail_memory(error);
}

size_t ts_shape_outline(const ts_shape *shape, double push, ts_edge *edges, size_t capacity)
{
    size_t count = 0;
    for (uint32_t i = 0; shape && i < shape->outline_count; i++) {
        const tsi_edge_piece *piece = &shape->outline[i];
        bool starts = !piece->continues || push != 0 || count == 0;
        count += starts;
        for (int axis = 0; axis < 3 && edges && count <= capacity; axis++) {
            const double *planes = shape->grid.planes[axis];
            ts_edge *edge = &edges[count - 1];
            if (starts)
                edge->from[axis] = planes[piece->from[axis]] + push * piece->from_push[axis];
            edge->to[axis] = planes[piece->to[axis]] + push * piece->to_push[axis];
        }
    }
    return count;
}
