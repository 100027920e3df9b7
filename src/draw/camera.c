#include "draw/camera.h"

#define RADIANS_PER_DEGREE 0.017453292519943295
#define FILLED_SHARE 0.9 /* of the picture's width or height, by a framed subject */
#define NEAREST_TARGET 1e-6

static bool is_in_reach(const double *point)
{
    for (int axis = 0; axis < 3 && point; axis++) {
        if (!(fabs(point[axis]) <= TS_COORDINATE_LIMIT))
            return false;
    }
    return true;
}

static bool are_apart(tsi_vector a, tsi_vector b)
{
    tsi_vector gap = tsi_between(a, b);
    return tsi_dot(gap, gap) >= NEAREST_TARGET * NEAREST_TARGET;
}

static ts_status check_view(const ts_render_options *options, ts_error *error)
{
    if (!is_in_reach(options->eye) || !is_in_reach(options->target))
        return tsi_fail(error, TS_ERR_ARGUMENT,
                        "the eye and the target must be within %d blocks of the origin",
                        TS_COORDINATE_LIMIT);
    if (options->eye && options->target &&
        !are_apart(tsi_vector_of(options->eye), tsi_vector_of(options->target)))
        return tsi_fail(error, TS_ERR_ARGUMENT, "the eye and the target are the same point");
    if (options->bearing && !isfinite(*options->bearing))
        return tsi_fail(error, TS_ERR_ARGUMENT, "the bearing must be a finite number of degrees");
    if (options->elevation && !(fabs(*options->elevation) <= 90))
        return tsi_fail(error, TS_ERR_ARGUMENT, "the elevation must be from -90 to 90 degrees");
    double angle = options->field_of_view;
    if (angle != 0 && !(angle >= 0.01 && angle < 180))
        return tsi_fail(error, TS_ERR_ARGUMENT,
                        "the field of view must be from 0.01 to below 180 degrees");
    return TS_OK;
}

/* `level` is the way ahead on the ground, which `forward` lacks when it is vertical. */
static void face(tsi_camera *camera, tsi_vector level, double rise, double run)
{
    const tsi_vector zero = {{0}}, sky = {{0, 1, 0}};
    double hand = camera->left_handed ? -1 : 1;
    camera->forward = tsi_along(tsi_along(zero, level, run), sky, rise);
    camera->up = tsi_along(tsi_along(zero, level, -rise), sky, run);
    camera->right = (tsi_vector){{-level.at[2] * hand, 0, level.at[0] * hand}};
}

static void face_target(tsi_camera *camera)
{
    tsi_vector way = tsi_unit(tsi_between(camera->eye, camera->target));
    double run = hypot(way.at[0], way.at[2]);
    tsi_vector north = {{0, 0, camera->left_handed ? 1 : -1}};
    face(camera, run > 0 ? (tsi_vector){{way.at[0] / run, 0, way.at[2] / run}} : north, way.at[1],
         run);
}

ts_status tsi_camera_start(tsi_camera *camera, const ts_render_options *options, bool left_handed,
                           ts_error *error)
{
    TSI_TRY(check_view(options, error));
    double angle = options->field_of_view != 0 ? options->field_of_view : options->eye ? 60 : 30;
    *camera = (tsi_camera){.half_width = options->width / 2.0,
                           .half_height = options->height / 2.0,
                           .pixel = 2 * tan(angle / 2 * RADIANS_PER_DEGREE) / options->height,
                           .left_handed = left_handed,
                           .subject = TSI_NO_BOX};

    double bearing = (options->bearing ? fmod(*options->bearing, 360) : 145) * RADIANS_PER_DEGREE;
    double elevation = (options->elevation ? *options->elevation : 30) * RADIANS_PER_DEGREE;
    face(camera, (tsi_vector){{-sin(bearing), 0, left_handed ? -cos(bearing) : cos(bearing)}},
         -sin(elevation), cos(elevation));

    for (int side = 0; side < 4; side++) {
        double half = side < 2 ? camera->half_width : camera->half_height;
        tsi_vector back =
            tsi_along((tsi_vector){{0}}, camera->forward, -half * camera->pixel * FILLED_SHARE);
        camera->sides[side] =
            tsi_along(back, side < 2 ? camera->right : camera->up, side & 1 ? -1 : 1);
        camera->reach[side] = -INFINITY;
    }
    return TS_OK;
}

void tsi_camera_include(tsi_camera *camera, ts_box box)
{
    camera->subject = tsi_box_around(camera->subject, box);
    for (int side = 0; side < 4; side++) {
        const double *normal = camera->sides[side].at;
        double reach = 0;
        for (int axis = 0; axis < 3; axis++)
            reach += normal[axis] * (normal[axis] > 0 ? box.max[axis] : box.min[axis]);
        camera->reach[side] = tsi_greater(camera->reach[side], reach);
    }
}

/* The point on the line of sight that is level with `centre`, when the subject has equal margins
 * on opposite sides. */
static tsi_vector balanced_target(const tsi_camera *camera, tsi_vector centre)
{
    tsi_vector target =
        tsi_along((tsi_vector){{0}}, camera->forward, tsi_dot(centre, camera->forward));
    target = tsi_along(target, camera->right, (camera->reach[0] - camera->reach[1]) / 2);
    return tsi_along(target, camera->up, (camera->reach[2] - camera->reach[3]) / 2);
}

/* How far from the target the eye must be for no side of the view to cut the subject. */
static double framing_distance(const tsi_camera *camera)
{
    double distance = 1;
    for (int side = 0; side < 4; side++) {
        double excess = camera->reach[side] - tsi_dot(camera->sides[side], camera->target);
        distance = tsi_greater(distance, excess / -tsi_dot(camera->sides[side], camera->forward));
    }
    return distance;
}

void tsi_camera_settle(tsi_camera *camera, const ts_render_options *options)
{
    if (!tsi_box_exists(camera->subject))
        tsi_camera_include(camera, (ts_box){{0, 0, 0}, {1, 1, 1}});
    tsi_vector low = tsi_vector_of(camera->subject.min), high = tsi_vector_of(camera->subject.max);
    tsi_vector centre = tsi_along(low, tsi_between(low, high), 0.5);

    if (!options->eye) {
        camera->target =
            options->target ? tsi_vector_of(options->target) : balanced_target(camera, centre);
        camera->eye = tsi_along(camera->target, camera->forward, -framing_distance(camera));
        return;
    }
    camera->eye = tsi_vector_of(options->eye);
    camera->target = options->target ? tsi_vector_of(options->target) : centre;
    if (are_apart(camera->eye, camera->target))
        face_target(camera);
    else
        camera->target = tsi_along(camera->eye, camera->forward, 1);
}

tsi_vector tsi_camera_way(const tsi_camera *camera, double x, double y)
{
    tsi_vector way =
        tsi_along(camera->forward, camera->right, (x - camera->half_width) * camera->pixel);
    return tsi_unit(tsi_along(way, camera->up, (camera->half_height - y) * camera->pixel));
}

tsi_vector tsi_camera_relative(const tsi_camera *camera, tsi_vector point)
{
    tsi_vector offset = tsi_between(camera->eye, point);
    return (tsi_vector){{tsi_dot(offset, camera->right), tsi_dot(offset, camera->up),
                         tsi_dot(offset, camera->forward)}};
}

tsi_vector tsi_camera_project(const tsi_camera *camera, tsi_vector relative)
{
    double nearness = 1 / relative.at[2], scale = nearness / camera->pixel;
    return (tsi_vector){{camera->half_width + relative.at[0] * scale,
                         camera->half_height - relative.at[1] * scale, nearness}};
}
