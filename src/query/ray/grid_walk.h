/* Following a ray through a grid of cubes, in the exact arithmetic of segment.h. */
#ifndef TSI_QUERY_RAY_GRID_WALK_H
#define TSI_QUERY_RAY_GRID_WALK_H

#include "query/ray/segment.h"

typedef struct grid_walk {
    const tsi_segment *segment;
    double side;
    int32_t at[3], step[3];
    double leaves[3]; /* the time at which the ray leaves this cube on each axis */
} grid_walk;

static inline double leaving_time(const grid_walk *walk, int axis, int32_t at)
{
    if (walk->step[axis] == 0)
        return INFINITY;
    return tsi_segment_time(walk->segment, axis, (at + (walk->step[axis] > 0)) * walk->side);
}

/* Starts in the cube that the ray is in just before time t, or just after it for time 0. */
static inline grid_walk start_walk(const tsi_segment *segment, double side, double t)
{
    grid_walk walk = {.segment = segment, .side = side};
    for (int axis = 0; axis < 3; axis++) {
        double delta = segment->delta[axis], place = segment->from[axis] + t * delta;
        int32_t step = (delta > 0) - (delta < 0);
        int32_t at = step < 0 ? tsi_ceil(place) - 1 : tsi_floor(place);
        at = side > 1 ? at >> 4 : at;
        walk.step[axis] = step;
        if (t > 0 && step != 0) {
            while (leaving_time(&walk, axis, at) < t)
                at += step;
            while (leaving_time(&walk, axis, at - step) >= t)
                at -= step;
        }
        walk.at[axis] = at;
        walk.leaves[axis] = leaving_time(&walk, axis, at);
    }
    return walk;
}

static inline double next_time(const grid_walk *walk)
{
    double t = walk->leaves[0] < walk->leaves[1] ? walk->leaves[0] : walk->leaves[1];
    return t < walk->leaves[2] ? t : walk->leaves[2];
}

/* The cube that is one step on along each of a set of axes. */
static inline ts_cell cube_ahead(const grid_walk *walk, unsigned axes)
{
    return (ts_cell){walk->at[0] + (axes & 1 ? walk->step[0] : 0),
                     walk->at[1] + (axes & 2 ? walk->step[1] : 0),
                     walk->at[2] + (axes & 4 ? walk->step[2] : 0)};
}

static inline unsigned axes_left_at(const grid_walk *walk, double t)
{
    return (unsigned)(walk->leaves[0] == t) | (unsigned)(walk->leaves[1] == t) << 1 |
           (unsigned)(walk->leaves[2] == t) << 2;
}

static inline void advance(grid_walk *walk, unsigned axes)
{
    for (int axis = 0; axis < 3; axis++) {
        if (axes >> axis & 1) {
            walk->at[axis] += walk->step[axis];
            walk->leaves[axis] = leaving_time(walk, axis, walk->at[axis]);
        }
    }
}

static inline void move_walk_to(grid_walk *walk, ts_cell cube)
{
    const int32_t at[3] = {cube.x, cube.y, cube.z};
    for (int axis = 0; axis < 3; axis++) {
        walk->at[axis] = at[axis];
        walk->leaves[axis] = leaving_time(walk, axis, at[axis]);
    }
}

static inline tsi_times span_in_area(const tsi_segment *segment, ts_area area, double margin)
{
    ts_box box = {{area.min.x - margin, area.min.y - margin, area.min.z - margin},
                  {area.max.x + 1 + margin, area.max.y + 1 + margin, area.max.z + 1 + margin}};
    return tsi_segment_span(segment, &box);
}

#endif
