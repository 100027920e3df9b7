#include "query/ray/walk.h"

/* A walk through a grid of cubes. */
typedef struct grid_walk {
    const tsi_segment *segment;
    double side;
    int32_t at[3], step[3];
    double leaves[3]; /* the time at which the ray leaves this cube on each axis */
} grid_walk;

static double leaving_time(const grid_walk *walk, int axis, int32_t at)
{
    if (walk->step[axis] == 0)
        return INFINITY;
    return tsi_segment_time(walk->segment, axis, (at + (walk->step[axis] > 0)) * walk->side);
}

/* Starts in the cube that the ray is in just before time t, or just after it for time 0. */
static grid_walk start_walk(const tsi_segment *segment, double side, double t)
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

static double next_time(const grid_walk *walk)
{
    double t = walk->leaves[0] < walk->leaves[1] ? walk->leaves[0] : walk->leaves[1];
    return t < walk->leaves[2] ? t : walk->leaves[2];
}

/* The cube that is one step on along each of a set of axes. */
static ts_cell cube_ahead(const grid_walk *walk, unsigned axes)
{
    return (ts_cell){walk->at[0] + (axes & 1 ? walk->step[0] : 0),
                     walk->at[1] + (axes & 2 ? walk->step[1] : 0),
                     walk->at[2] + (axes & 4 ? walk->step[2] : 0)};
}

static unsigned axes_left_at(const grid_walk *walk, double t)
{
    return (unsigned)(walk->leaves[0] == t) | (unsigned)(walk->leaves[1] == t) << 1 |
           (unsigned)(walk->leaves[2] == t) << 2;
}

static void advance(grid_walk *walk, unsigned axes)
{
    for (int axis = 0; axis < 3; axis++) {
        if (axes >> axis & 1) {
            walk->at[axis] += walk->step[axis];
            walk->leaves[axis] = leaving_time(walk, axis, walk->at[axis]);
        }
    }
}

static void meet_cell(const ts_world *world, const tsi_segment *segment,
                      const ts_ray_options *options, ts_cell cell, tsi_touch *nearest)
{
    const tsi_kind *kind = tsi_world_kind(world, cell);
    if (kind != world->air)
        tsi_meet_kind(segment, options, kind, cell, nearest);
}

static void walk_span(const ts_world *world, const tsi_segment *segment,
                      const ts_ray_options *options, tsi_times span, tsi_touch *nearest)
{
    if (span.enter > span.exit || span.enter > fmax(nearest->t, 0))
        return;
    grid_walk walk = start_walk(segment, 1, span.enter);
    meet_cell(world, segment, options, cube_ahead(&walk, 0), nearest);
    for (;;) {
        double t = next_time(&walk);
        if (t > span.exit || t > nearest->t)
            return;
        /* At an edge or a corner the ray touches the cells to its sides as well. */
        unsigned axes = axes_left_at(&walk, t);
        for (unsigned some = axes; some != 0; some = (some - 1) & axes)
            meet_cell(world, segment, options, cube_ahead(&walk, some), nearest);
        advance(&walk, axes);
    }
}

static tsi_times span_in_area(const tsi_segment *segment, ts_area area, double margin)
{
    ts_box box = {{area.min.x - margin, area.min.y - margin, area.min.z - margin},
                  {area.max.x + 1 + margin, area.max.y + 1 + margin, area.max.z + 1 + margin}};
    return tsi_segment_span(segment, &box);
}

void tsi_cast_plain_ray(const ts_world *world, const tsi_segment *segment,
                        const ts_ray_options *options, ts_hit *hit)
{
    const tsi_directory *all = &world->sections;
    const double *delta = segment->delta;
    tsi_times span = span_in_area(segment, world->extent, 1);
    tsi_touch nearest = TSI_NO_TOUCH;
    double cells = (span.exit - span.enter) * (fabs(delta[0]) + fabs(delta[1]) + fabs(delta[2]));
    if (cells <= 1024.0 + all->capacity) {
        walk_span(world, segment, options, span, &nearest);
    } else {
        /* Blocks may be a billion cells apart, so a long ray asks each section instead. */
        for (uint32_t slot = 0; slot < all->capacity; slot++)
            if (all->sections[slot])
                walk_span(world, segment, options,
                          span_in_area(segment, tsi_section_cells(all->keys[slot].position), 0),
                          &nearest);
    }
    tsi_write_hit(segment, &nearest, hit);
}

bool tsi_crosses_missing(const ts_world *world, const tsi_segment *segment)
{
    tsi_times span = {0, 1};
    if (world->min_y != world->max_y) {
        ts_box heights = {{-INFINITY, world->min_y, -INFINITY}, {INFINITY, world->max_y, INFINITY}};
        span = tsi_segment_span(segment, &heights);
    }
    if (span.enter >= span.exit)
        return false;
    for (int axis = 0; axis < 3; axis++)
        if (fabs(segment->from[axis] + span.enter * segment->delta[axis]) > TSI_RAY_REACH)
            return true;

    grid_walk walk = start_walk(segment, TS_SECTION_SIDE, span.enter);
    if (span.enter > 0)
        advance(&walk, axes_left_at(&walk, span.enter));
    while (tsi_directory_has(&world->loaded, cube_ahead(&walk, 0))) {
        double t = next_time(&walk);
        if (t >= span.exit)
            return false;
        advance(&walk, axes_left_at(&walk, t));
    }
    return true;
}
