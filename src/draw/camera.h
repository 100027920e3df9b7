/* Where a picture is taken from. */
#ifndef TSI_DRAW_CAMERA_H
#define TSI_DRAW_CAMERA_H

#include "base/error.h"
#include "draw/vector.h"
#include "trueshape/draw.h"

typedef struct tsi_camera {
    tsi_vector eye, target;
    tsi_vector right, up, forward;
    double half_width, half_height; /* in pixels */
    double pixel;                   /* the side of one, at a distance of one block */
    bool left_handed;
    ts_box subject; /* around all that has been included */
    /* How far the subject reaches across each side of the view: right, left, top and bottom. */
    tsi_vector sides[4];
    double reach[4];
} tsi_camera;

/* Checks the options, whose width and height are filled in, and chooses the way to look. */
ts_status tsi_camera_start(tsi_camera *camera, const ts_render_options *options, bool left_handed,
                           ts_error *error);
/* Adds a box to what must be in view. */
void tsi_camera_include(tsi_camera *camera, ts_box box);
/* Places the eye and the target, once everything has been included. */
void tsi_camera_settle(tsi_camera *camera, const ts_render_options *options);

/* The direction seen at a point of the picture, in pixels from its top left corner. */
tsi_vector tsi_camera_way(const tsi_camera *camera, double x, double y);
/* A point as distances to the right of the eye, above it and ahead of it. */
tsi_vector tsi_camera_relative(const tsi_camera *camera, tsi_vector point);
/* A relative point that lies ahead, as x and y in pixels and one over its distance ahead. */
tsi_vector tsi_camera_project(const tsi_camera *camera, tsi_vector relative);

#endif
