/* tsi_visit_cell in line, for the usual cells: cubes, and boxes that stay in their cell. The sums
 * are those of segment.c, two at a time. */
#ifndef TSI_QUERY_RAY_VISIT_H
#define TSI_QUERY_RAY_VISIT_H

#include "query/ray/quad.h"
#include "query/ray/tuned.h"

#include <stddef.h>

/* A ray in a cell. */
typedef struct visitor {
    const ts_ray *ray;
    quad_ints cell;
    quad_ints mirror; /* all ones on an axis along which the ray moves down */
} visitor;

/* All of a hit from outside but its point, distance and face. */
QUAD_CALL void write_block(quad_ints cell, ts_state state, uint32_t box, ts_hit *hit)
{
    _Static_assert(offsetof(ts_hit, state) == offsetof(ts_hit, cell) + 12, "one store");
    cell[3] = (int32_t)state;
    memcpy((char *)hit + offsetof(ts_hit, cell), &cell, sizeof cell);
    hit->hit = true;
    hit->inside = hit->unloaded = false;
    hit->box = box;
}

QUAD_CALL void write_entry(visitor here, double t, unsigned axis, double plane, ts_state state,
                           uint32_t box, ts_hit *hit)
{
    const ts_ray *ray = here.ray;
    tsi_pair from = pair_at(ray->from), delta = pair_at(ray->to) - from;
    tsi_pair point = from + t * delta, squares = delta * delta;
    double delta_z = ray->to[2] - ray->from[2];
    hit->point[2] = ray->from[2] + t * delta_z;
    memcpy(hit->point, &point, sizeof point);
    hit->point[axis] = plane;
    hit->distance = t * sqrt(squares[0] + squares[1] + delta_z * delta_z);
    write_block(here.cell, state, box, hit);
    hit->face = (uint8_t)tsi_face_of((int)axis, quad_signs(here.mirror) >> axis & 1);
}

/* A ray that comes into a cube's cell clear of its edges hits the face that it comes in by, unless
 * it ends first. */
QUAD_CALL tsi_visit visit_cube(visitor here, unsigned axis, ts_state state, ts_hit *hit)
{
    double plane = (here.cell - here.mirror)[axis], from = here.ray->from[axis];
    double t = (plane - from) / (here.ray->to[axis] - from);
    if (__builtin_expect(t > 1, 0))
        return TSI_VISIT_PASSED;
    write_entry(here, t, axis, plane, state, 0, hit);
    return TSI_VISIT_ENDED;
}

/* Unsure if the ray keeps still on an axis, or meets a box from inside, at either of its own ends,
 * by grazing it or just when it meets another. */
QUAD_CALL tsi_visit visit_boxes(visitor here, const ts_box *boxes, uint32_t count,
                                const double shift[3], ts_state state, ts_hit *hit)
{
    const ts_ray *ray = here.ray;
    tsi_pair from = pair_at(ray->from), delta = pair_at(ray->to) - from;
    tsi_pair corner = {here.cell[0], here.cell[1]};
    double from_z = ray->from[2], delta_z = ray->to[2] - from_z, corner_z = here.cell[2];
    if (__builtin_expect(delta[0] * delta[1] * delta_z == 0, 0))
        return TSI_VISIT_UNSURE;

    tsi_pair first = {1, 1};
    uint32_t met = UINT32_MAX, entered = 0;
    for (uint32_t i = 0; i < count; i++) {
        const ts_box *box = &boxes[i];
        tsi_pair low = (((pair_at(box->min) + pair_at(shift)) + corner) - from) / delta;
        tsi_pair high = (((pair_at(box->max) + pair_at(shift)) + corner) - from) / delta;
        tsi_pair z =
            ((((tsi_pair){box->min[2], box->max[2]} + shift[2]) + corner_z) - from_z) / delta_z;
        tsi_pair enters = pair_least(low, high), exits = pair_most(low, high);
        tsi_pair enter = pair_most(pair_most(enters, pair_swapped(enters)),
                                   pair_most(pair_least(z, pair_swapped(z)), (tsi_pair){0, 0}));
        tsi_pair exit = pair_least(pair_least(exits, pair_swapped(exits)),
                                   pair_least(pair_most(z, pair_swapped(z)), first));
        if (enter[0] > exit[0])
            continue;
        if (__builtin_expect(enter[0] == exit[0] || enter[0] == 0, 0))
            return TSI_VISIT_UNSURE;
        first = enter;
        met = i;
        entered = quad_signs((quad_ints)(enters == enter)); /* two bits for x, and two for y */
    }
    if (met == UINT32_MAX)
        return TSI_VISIT_PASSED;
    unsigned axis = (unsigned)__builtin_ctz(entered | 16) / 2;
    const double *sides[2] = {boxes[met].min, boxes[met].max};
    double side = sides[quad_signs(here.mirror) >> axis & 1][axis];
    write_entry(here, first[0], axis, (side + shift[axis]) + here.cell[axis], state, met, hit);
    return TSI_VISIT_ENDED;
}

/* A hull is one load nearer than the shape's boxes, and needs no loop. */
QUAD_CALL tsi_visit visit_contained(visitor here, const tsi_kind *kind, size_t layer, ts_hit *hit)
{
    static const double no_shift[3] = {-0.0, -0.0, -0.0}; /* a sum with +0 is not left out */
    if (kind->lone_boxes >> layer & 1)
        return visit_boxes(here, kind->hulls[layer], 1, no_shift, kind->state, hit);
    const ts_shape *shape = kind->info.layers[layer].shape;
    return visit_boxes(here, shape->boxes, shape->box_count, kind->shift[layer], kind->state, hit);
}

/* For a ray that came into the cell along `axis`, clear of its edges, or along TSI_NO_AXIS. */
QUAD_CALL tsi_visit visit_kind(visitor here, unsigned axis, const ts_ray_options *options,
                               const tsi_kind *kind, ts_hit *hit)
{
    if (__builtin_expect(kind->contained >> options->layer & 1, 1)) {
        if (tsi_ray_passes(options, kind->state, quad_to_cell(here.cell)))
            return TSI_VISIT_PASSED;
        if ((kind->lone_cubes >> options->layer & 1) && axis != TSI_NO_AXIS)
            return visit_cube(here, axis, kind->state, hit);
        tsi_visit outcome = visit_contained(here, kind, options->layer, hit);
        if (__builtin_expect(outcome != TSI_VISIT_UNSURE, 1))
            return outcome;
    }
    return tsi_visit_cell(here.ray, options, kind, quad_to_cell(here.cell), hit);
}

#endif
