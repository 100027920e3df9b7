/* The light gathered for a picture so far, and the finished picture. */
#ifndef TSI_DRAW_FILM_H
#define TSI_DRAW_FILM_H

#include "base/context.h"
#include "draw/camera.h"

struct ts_image {
    const ts_context *context;
    uint32_t width, height;
    uint8_t *pixels;
    ts_ray view;
    bool has_outline;
    ts_cell outlined_cell;
    ts_state outlined_state;
};

typedef struct tsi_pixel {
    float light[3]; /* linear */
    float depth;    /* how far ahead of the eye its farthest sample ended */
} tsi_pixel;

typedef struct tsi_film {
    const ts_context *context;
    uint32_t width, height;
    uint32_t samples; /* along each side of a pixel */
    tsi_pixel *pixels;
    /* For each sample of each pixel, how much of what lies farther on is hidden, out of 255. */
    uint8_t *cover;
} tsi_film;

typedef struct tsi_pen {
    uint32_t colour;
    double width;         /* in pixels */
    float seen, obscured; /* its opacity in the open and behind blocks */
} tsi_pen;

/* The film must be freed even after a failure. */
ts_status tsi_film_start(tsi_film *film, const ts_context *context,
                         const ts_render_options *options, ts_error *error);
void tsi_film_free(tsi_film *film);

/* Draws a line over what has been gathered. */
void tsi_film_line(tsi_film *film, const tsi_camera *camera, const tsi_pen *pen, tsi_vector from,
                   tsi_vector to);
ts_status tsi_film_develop(const tsi_film *film, uint32_t threads, ts_image **image,
                           ts_error *error);

#endif
