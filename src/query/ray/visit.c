/* What a ray meets in a marked cell that is not a lone cube. */
#include "query/ray/tuned.h"

#include <string.h>

static tsi_visit visit_any_kind(const ts_ray *ray, const ts_ray_options *options, const tsi_kind *kind,
                          ts_cell cell, ts_hit *hit)
{
    tsi_segment segment = tsi_segment_of(ray);
    tsi_contact nearest = TSI_NO_CONTACT;
    tsi_meet_kind(&segment, options, kind, cell, &nearest);
    if (nearest.t == INFINITY)
        return TSI_VISIT_PASSED;

    const int32_t corner[3] = {cell.x, cell.y, cell.z};
    double leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if (segment.delta[axis] != 0) {
            double t = tsi_segment_time(&segment, axis, corner[axis] + (segment.delta[axis] > 0));
            leaves = t < leaves ? t : leaves;
        }
    }
    /* A box that is met beyond this cell is met again as a guest there. */
    if (nearest.t >= leaves)
        return nearest.t > leaves ? TSI_VISIT_PASSED : TSI_VISIT_UNSURE;
    tsi_write_hit(&segment, &nearest, hit);
    return TSI_VISIT_ENDED;
}

typedef double pair __attribute__((vector_size(16)));

/* One axis of a ray, set up to meet the two planes of a box at once: the near one first. */
typedef struct slab {
    pair shift, corner, from, delta;
    size_t near, far; /* among a box's six numbers */
} slab;

static inline slab slab_of(const tsi_segment *segment, int axis, double shift, int32_t corner)
{
    double from = segment->from[axis], delta = segment->delta[axis];
    size_t near = (size_t)axis + 3 * (size_t)(delta < 0);
    return (slab){{shift, shift}, {corner, corner}, {from, from}, {delta, delta}, near,
                  2 * (size_t)axis + 3 - near};
}

static inline pair planes_of(const slab *along, const ts_box *box)
{
    const double *numbers = (const double *)box;
    return ((pair){numbers[along->near], numbers[along->far]} + along->shift) + along->corner;
}

static inline pair times_of(const slab *along, const ts_box *box)
{
    return (planes_of(along, box) - along->from) / along->delta;
}

static inline double later(double a, double b)
{
    return a > b ? a : b;
}

static inline double sooner(double a, double b)
{
    return a < b ? a : b;
}

/* The same sums as tsi_meet_shape without its branches, for the usual case: boxes that stay in
 * their cell, and a ray that moves on every axis and meets one of them first, on a face. */
tsi_visit tsi_visit_boxes(const ts_ray *ray, const ts_ray_options *options, const tsi_kind *kind,
                          ts_cell cell, ts_hit *hit)
{
    tsi_segment segment = tsi_segment_of(ray);
    if (!(kind->contained >> options->layer & 1) ||
        segment.delta[0] * segment.delta[1] * segment.delta[2] == 0)
        return visit_any_kind(ray, options, kind, cell, hit);
    if (tsi_ray_passes(options, kind->state, cell))
        return TSI_VISIT_PASSED;

    const ts_shape *shape = kind->info.layers[options->layer].shape;
    const double *shift = kind->shift[options->layer];
    const slab slabs[3] = {slab_of(&segment, 0, shift[0], cell.x),
                           slab_of(&segment, 1, shift[1], cell.y),
                           slab_of(&segment, 2, shift[2], cell.z)};
    /* Above 0, doubles are in the order of their bits, and integers can be picked by masks. */
    const uint64_t never = UINT64_MAX;
    uint64_t soonest = never;
    uint32_t best = 0, best_axes = 0;
    bool unusual = false;
    for (uint32_t i = 0; i < shape->box_count; i++) {
        const ts_box *box = &shape->boxes[i];
        pair x = times_of(&slabs[0], box), y = times_of(&slabs[1], box), z = times_of(&slabs[2], box);
        double enter = later(later(x[0], y[0]), z[0]), exit = sooner(sooner(x[1], y[1]), z[1]);
        bool met = (enter <= sooner(exit, 1)) & (exit > 0);
        uint64_t bits;
        memcpy(&bits, &enter, sizeof bits);
        bits |= (uint64_t)met - 1;
        unusual |= met & ((enter <= 0) | (enter >= exit) | (bits == soonest));
        uint32_t axes = (uint32_t)(x[0] >= enter) | (uint32_t)(y[0] >= enter) << 1 |
                        (uint32_t)(z[0] >= enter) << 2;
        uint32_t wins = -(uint32_t)(bits < soonest);
        best ^= (best ^ i) & wins;
        best_axes ^= (best_axes ^ axes) & wins;
        soonest = bits < soonest ? bits : soonest;
    }
    if (unusual)
        return visit_any_kind(ray, options, kind, cell, hit);
    if (soonest == never)
        return TSI_VISIT_PASSED;
    int axis = __builtin_ctz(best_axes);
    tsi_contact contact = {.plane = planes_of(&slabs[axis], &shape->boxes[best])[0],
                           .axis = axis, .cell = cell, .state = kind->state, .box = best};
    memcpy(&contact.t, &soonest, sizeof contact.t);
    tsi_write_entry(&segment, &contact, segment.delta[axis] < 0, hit);
    return TSI_VISIT_ENDED;
}
