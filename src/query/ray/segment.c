#include "query/ray/segment.h"

/* The times on each axis; false if the ray is never between the two planes of one. */
static inline bool slab_times(const tsi_segment *segment, const ts_box *box, double enters[3],
                              tsi_times *span)
{
    *span = (tsi_times){-INFINITY, INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        enters[axis] = -INFINITY;
        if (segment->delta[axis] == 0) {
            if (segment->from[axis] < box->min[axis] || segment->from[axis] >= box->max[axis])
                return false;
            continue;
        }
        const double planes[2] = {box->min[axis], box->max[axis]};
        int near = segment->delta[axis] < 0;
        double exit = tsi_segment_time(segment, axis, planes[!near]);
        enters[axis] = tsi_segment_time(segment, axis, planes[near]);
        span->enter = tsi_later(enters[axis], span->enter);
        span->exit = tsi_sooner(exit, span->exit);
    }
    return true;
}

tsi_times tsi_segment_span(const tsi_segment *segment, const ts_box *box)
{
    double enters[3];
    tsi_times span;
    if (!slab_times(segment, box, enters, &span))
        return (tsi_times){1, 0};
    return (tsi_times){span.enter > 0 ? span.enter : 0, span.exit < 1 ? span.exit : 1};
}

static bool comes_first(const tsi_touch *a, const tsi_touch *b)
{
    if (a->t != b->t)
        return a->t < b->t;
    if (a->edge_axes != b->edge_axes)
        return a->edge_axes < b->edge_axes;
    return tsi_cell_equal(a->cell, b->cell) ? a->box < b->box : tsi_cell_before(a->cell, b->cell);
}

static bool meet_box(const tsi_segment *segment, const ts_box *box, tsi_touch *touch)
{
    double enters[3];
    tsi_times span;
    if (!slab_times(segment, box, enters, &span) ||
        !((span.enter <= span.exit) & (span.exit > 0) & (span.enter <= 1)))
        return false;
    if (span.enter < 0) {
        touch->t = -1;
        return true;
    }
    touch->t = span.enter;
    unsigned entered = 0;
    for (int axis = 0; axis < 3; axis++)
        entered += (unsigned)(enters[axis] == span.enter) << axis;
    int axis = __builtin_ctz(entered);
    const double planes[2] = {box->min[axis], box->max[axis]};
    touch->axis = axis;
    touch->edge_axes = (int)(entered - (entered >> 1) - (entered >> 2)); /* its set bits */
    touch->plane = planes[segment->delta[axis] < 0];
    return true;
}

void tsi_meet_shape(const tsi_segment *segment, const ts_shape *shape, const double shift[3],
                    ts_cell cell, ts_state state, tsi_touch *nearest)
{
    const double corner[3] = {cell.x, cell.y, cell.z};
    for (uint32_t i = 0; i < shape->box_count; i++) {
        ts_box box;
        for (int axis = 0; axis < 3; axis++) {
            box.min[axis] = (shape->boxes[i].min[axis] + shift[axis]) + corner[axis];
            box.max[axis] = (shape->boxes[i].max[axis] + shift[axis]) + corner[axis];
        }
        tsi_touch touch = {.cell = cell, .state = state, .box = i};
        if (meet_box(segment, &box, &touch) && comes_first(&touch, nearest))
            *nearest = touch;
    }
}

static void meet_block(const tsi_segment *segment, const ts_ray_options *options,
                       const tsi_kind *kind, ts_cell cell, tsi_touch *nearest)
{
    const ts_shape *shape =
        tsi_layer_shape(&kind->info.layers[options->layer], cell.y, options->entity);
    if (shape->box_count > 0 && !tsi_ray_passes(options, kind->state, cell))
        tsi_meet_shape(segment, shape, kind->shift[options->layer], cell, kind->state, nearest);
}

void tsi_meet_kind(const tsi_segment *segment, const ts_ray_options *options, const tsi_kind *kind,
                   ts_cell cell, tsi_touch *nearest)
{
    meet_block(segment, options, kind, cell, nearest);
    for (uint32_t i = 0; i < kind->guest_count; i++) {
        const tsi_guest *guest = &kind->guests[i];
        if (guest->layers >> options->layer & 1)
            meet_block(segment, options, guest->kind, tsi_cell_add(cell, guest->offset), nearest);
    }
}

static int longest_axis(const double vector[3])
{
    int axis = fabs(vector[1]) > fabs(vector[0]);
    return fabs(vector[2]) > fabs(vector[axis]) ? 2 : axis;
}

/* For a touch that is not from inside. */
static void write_entry(const tsi_segment *segment, const tsi_touch *touch, ts_hit *hit)
{
    double t = touch->t;
    for (int axis = 0; axis < 3; axis++)
        hit->point[axis] = segment->from[axis] + t * segment->delta[axis];
    hit->point[touch->axis] = touch->plane;
    hit->distance = t * tsi_segment_length(segment) + 0.0; /* never -0 */
    hit->cell = touch->cell;
    hit->state = touch->state;
    hit->hit = true;
    hit->face = (uint8_t)tsi_face_of(touch->axis, segment->delta[touch->axis] < 0);
    hit->inside = hit->unloaded = false;
    hit->box = touch->box;
}

void tsi_write_hit(const tsi_segment *segment, const tsi_touch *touch, ts_hit *hit)
{
    if (touch->t == INFINITY) {
        *hit = (ts_hit){0};
    } else if (touch->t >= 0) {
        write_entry(segment, touch, hit);
    } else {
        int axis = longest_axis(segment->delta);
        *hit = (ts_hit){.point = {segment->from[0], segment->from[1], segment->from[2]},
                        .cell = touch->cell,
                        .state = touch->state,
                        .hit = true,
                        .face = (uint8_t)tsi_face_of(axis, segment->delta[axis] < 0),
                        .inside = true,
                        .box = touch->box};
    }
}

bool tsi_ray_shorten(const ts_ray *ray, ts_ray *shortened)
{
    /* Halves cannot overflow. The end nearer the origin fixes the line more exactly. */
    double half[3];
    for (int axis = 0; axis < 3; axis++)
        half[axis] = ray->to[axis] / 2 - ray->from[axis] / 2;
    int major = longest_axis(half);
    const double *anchor = fabs(ray->from[major]) <= fabs(ray->to[major]) ? ray->from : ray->to;
    const double limit = TSI_RAY_REACH;
    if (fmin(ray->from[major], ray->to[major]) > limit ||
        fmax(ray->from[major], ray->to[major]) < -limit)
        return false;

    *shortened = *ray;
    double *ends[2] = {shortened->from, shortened->to};
    for (int i = 0; i < 2; i++) {
        double cut = fmax(-limit, fmin(limit, ends[i][major]));
        bool moves = cut != ends[i][major];
        for (int axis = 0; axis < 3; axis++) {
            if (moves) {
                double slope = half[axis] / half[major];
                ends[i][axis] = (anchor[axis] - anchor[major] * slope) + cut * slope;
            }
            /* No slope exceeds 1, so from here the ray never comes within the limit. */
            if (!(fabs(ends[i][axis]) <= 3 * limit))
                return false;
        }
    }
    return true;
}
