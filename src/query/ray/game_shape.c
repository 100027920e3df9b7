#include "query/ray/game_shape.h"

#include <string.h>

#define INSIDE_PROBE 0.001
#define PIXELS(x0, y0, z0, x1, y1, z1)                                                             \
    {{(x0) / 16.0, (y0) / 16.0, (z0) / 16.0}, {(x1) / 16.0, (y1) / 16.0, (z1) / 16.0}}

static void difference(const double a[3], const double b[3], double result[3])
{
    for (int axis = 0; axis < 3; axis++)
        result[axis] = a[axis] - b[axis];
}

static double squared_distance(const double a[3], const double b[3])
{
    double between[3];
    difference(a, b, between);
    return tsi_square(between);
}

static void point_at(const double from[3], const double delta[3], double t, double point[3])
{
    for (int axis = 0; axis < 3; axis++)
        point[axis] = from[axis] + t * delta[axis];
}

/* Up to 1.12: the nearest of six faces, in the cell's own coordinates. */
static bool meets_any_face(const tsi_ray_rules *rules, const ts_box *box, const ts_ray *ray,
                           ts_hit *hit)
{
    double delta[3], nearest = INFINITY;
    difference(ray->to, ray->from, delta);
    for (int side = 0; side < 6; side++) {
        int axis = side / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
        bool high = side % 2;
        if (delta[axis] * delta[axis] < (double)1e-7F)
            continue;
        double t = ((high ? box->max : box->min)[axis] - ray->from[axis]) / delta[axis], point[3];
        point_at(ray->from, delta, t, point);
        if (t < 0 || t > 1 || point[u] < box->min[u] || point[u] > box->max[u] ||
            point[v] < box->min[v] || point[v] > box->max[v])
            continue;
        double distance = squared_distance(point, ray->from);
        if (rules->compares_float_lengths)
            distance = (float)sqrt(distance);
        if (distance < nearest) {
            nearest = distance;
            memcpy(hit->point, point, sizeof point);
            hit->face = (uint8_t)tsi_face_of(axis, high);
            hit->inside = high == (delta[axis] > 0);
        }
    }
    return nearest < INFINITY;
}

/* Among several boxes, the hit that is farthest from the ray's end wins. */
static bool meets_boxes(const tsi_ray_rules *rules, const tsi_obstacle *obstacle, const ts_ray *ray,
                        ts_hit *hit)
{
    tsi_obstacle unplaced = {.shape = obstacle->shape, .shift = obstacle->shift};
    ts_ray local;
    difference(ray->from, obstacle->corner, local.from);
    difference(ray->to, obstacle->corner, local.to);
    double farthest = -1;
    for (uint32_t i = 0; i < obstacle->shape->box_count; i++) {
        ts_box box = tsi_obstacle_box(&unplaced, i);
        ts_hit found = {.box = i};
        if (!meets_any_face(rules, &box, &local, &found))
            continue;
        for (int axis = 0; axis < 3; axis++)
            found.point[axis] += obstacle->corner[axis];
        double distance = squared_distance(found.point, ray->to);
        if (distance > farthest) {
            farthest = distance;
            *hit = found;
        }
    }
    return farthest >= 0;
}

/* Judged in binary32; a tie goes to the first face. */
static ts_face face_toward(const double delta[3])
{
    ts_face nearest = TS_FACE_NORTH;
    float most = 0;
    for (int face = 0; face < TS_FACE_COUNT; face++) {
        float along = (float)delta[tsi_face_axis((ts_face)face)] * (face % 2 ? 1.0F : -1.0F);
        if (along > most) {
            most = along;
            nearest = (ts_face)face;
        }
    }
    return nearest;
}

/* Lower faces belong to a box, and upper ones do not. */
static bool holds(const ts_box *box, const double point[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (point[axis] < box->min[axis] || point[axis] >= box->max[axis])
            return false;
    return true;
}

static bool starts_inside(const tsi_obstacle *obstacle, const ts_ray *ray, const double delta[3],
                          ts_hit *hit)
{
    tsi_obstacle unplaced = {.shape = obstacle->shape, .shift = obstacle->shift};
    double probe[3], local[3];
    point_at(ray->from, delta, INSIDE_PROBE, probe);
    difference(probe, obstacle->corner, local);
    for (uint32_t i = 0; i < obstacle->shape->box_count; i++) {
        ts_box box = tsi_obstacle_box(&unplaced, i);
        if (holds(&box, local)) {
            *hit = (ts_hit){.face = (uint8_t)(face_toward(delta) ^ 1), .inside = true, .box = i};
            memcpy(hit->point, probe, sizeof probe);
            return true;
        }
    }
    return false;
}

static bool is_near_span(const ts_box *box, int axis, const double point[3])
{
    return box->min[axis] - TSI_EPSILON < point[axis] && point[axis] < box->max[axis] + TSI_EPSILON;
}

/* From 1.13: a point just past the start, and then the faces that the ray enters by. */
static bool enters_shape(const tsi_obstacle *obstacle, const ts_ray *ray, ts_hit *hit)
{
    double delta[3], best = 1;
    difference(ray->to, ray->from, delta);
    if (tsi_square(delta) < TSI_EPSILON)
        return false;
    if (starts_inside(obstacle, ray, delta, hit))
        return true;
    for (uint32_t i = 0; i < obstacle->shape->box_count; i++) {
        ts_box box = tsi_obstacle_box(obstacle, i);
        for (int axis = 0; axis < 3; axis++) {
            if (fabs(delta[axis]) <= TSI_EPSILON)
                continue;
            bool high = delta[axis] < 0;
            double t = ((high ? box.max : box.min)[axis] - ray->from[axis]) / delta[axis], point[3];
            point_at(ray->from, delta, t, point);
            if (t > 0 && t < best && is_near_span(&box, (axis + 1) % 3, point) &&
                is_near_span(&box, (axis + 2) % 3, point)) {
                best = t;
                *hit = (ts_hit){.face = (uint8_t)tsi_face_of(axis, high), .box = i};
                memcpy(hit->point, point, sizeof point);
            }
        }
    }
    return best < 1;
}

/* A hollow block reports the face of a second shape, if the ray meets that one first. */
static void take_face(const tsi_obstacle *obstacle, const tsi_traits *traits, const ts_ray *ray,
                      ts_hit *hit)
{
    static const ts_box bodies[] = {[TS_FACE_SHAPE_CUBE] = PIXELS(0, 0, 0, 16, 16, 16),
                                    [TS_FACE_SHAPE_CAULDRON] = PIXELS(2, 4, 2, 14, 16, 14),
                                    [TS_FACE_SHAPE_HOPPER] = PIXELS(2, 11, 2, 14, 16, 14)};
    static const ts_box spouts[TS_FACE_COUNT] = {[TS_FACE_NORTH] = PIXELS(6, 8, 0, 10, 10, 4),
                                                 [TS_FACE_SOUTH] = PIXELS(6, 8, 12, 10, 10, 16),
                                                 [TS_FACE_WEST] = PIXELS(0, 8, 6, 4, 10, 10),
                                                 [TS_FACE_EAST] = PIXELS(12, 8, 6, 16, 10, 10)};
    if (traits->face_shape == TS_FACE_SHAPE_NONE || traits->face_shape >= TSI_COUNT_OF(bodies))
        return;
    ts_box boxes[2] = {bodies[traits->face_shape]};
    ts_shape shape = {.boxes = boxes, .box_count = 1};
    if (traits->face_shape == TS_FACE_SHAPE_HOPPER && traits->facing >= TS_FACE_NORTH &&
        traits->facing < TS_FACE_COUNT)
        boxes[shape.box_count++] = spouts[traits->facing];

    tsi_obstacle second = *obstacle;
    second.shape = &shape;
    ts_hit other;
    if (enters_shape(&second, ray, &other) &&
        squared_distance(other.point, ray->from) < squared_distance(hit->point, ray->from))
        hit->face = other.face;
}

bool tsi_game_ray_meets(const tsi_ray_rules *rules, const tsi_obstacle *obstacle,
                        const tsi_traits *traits, const ts_ray *ray, ts_hit *hit)
{
    if (!rules->enters_only)
        return meets_boxes(rules, obstacle, ray, hit);
    if (!enters_shape(obstacle, ray, hit))
        return false;
    take_face(obstacle, traits, ray, hit);
    return true;
}
