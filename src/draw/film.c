#include "draw/film.h"

#include "draw/look.h"

#define NEAREST_LINE 0.01 /* ahead of the eye */

ts_status tsi_film_start(tsi_film *film, const ts_context *context,
                         const ts_render_options *options, ts_error *error)
{
    size_t count = (size_t)options->width * options->height;
    *film = (tsi_film){context, options->width, options->height, options->samples, NULL, NULL};
    film->pixels = tsi_alloc_zeroed(context, count, sizeof *film->pixels);
    film->cover = tsi_alloc_zeroed(context, count, (size_t)film->samples * film->samples);
    return film->pixels && film->cover ? TS_OK : tsi_fail_memory(error);
}

void tsi_film_free(tsi_film *film)
{
    if (!film->context)
        return;
    tsi_free(film->context, film->pixels);
    tsi_free(film->context, film->cover);
}

/* Moves `end` towards `other`, which lies ahead of the eye, until it does too. */
static tsi_vector brought_ahead(tsi_vector end, tsi_vector other)
{
    if (end.at[2] >= NEAREST_LINE)
        return end;
    return tsi_along(end, tsi_between(end, other),
                     (NEAREST_LINE - end.at[2]) / (other.at[2] - end.at[2]));
}

static void ink_pixel(tsi_pixel *pixel, const tsi_camera *camera, const tsi_pen *pen,
                      double coverage, double depth)
{
    /* A line lies on faces that may slope away within its width. */
    double slack = depth * camera->pixel * (2 + 1.5 * pen->width);
    float opacity = (float)coverage * (depth <= pixel->depth + slack ? pen->seen : pen->obscured);
    float ink[3];
    tsi_linear_colour(pen->colour, ink);
    for (int channel = 0; channel < 3; channel++)
        pixel->light[channel] += (ink[channel] - pixel->light[channel]) * opacity;
}

void tsi_film_line(tsi_film *film, const tsi_camera *camera, const tsi_pen *pen, tsi_vector from,
                   tsi_vector to)
{
    from = tsi_camera_relative(camera, from);
    to = tsi_camera_relative(camera, to);
    if (from.at[2] < NEAREST_LINE && to.at[2] < NEAREST_LINE)
        return;
    tsi_vector a = tsi_camera_project(camera, brought_ahead(from, to));
    tsi_vector b = tsi_camera_project(camera, brought_ahead(to, from));
    tsi_vector step = tsi_between(a, b);
    double length_squared = tsi_greater(step.at[0] * step.at[0] + step.at[1] * step.at[1], 1e-9);

    const double sides[2] = {film->width, film->height}, reach = pen->width / 2 + 0.5;
    uint32_t first[2], end[2];
    for (int axis = 0; axis < 2; axis++) {
        double low = tsi_lesser(a.at[axis], b.at[axis]), high = tsi_greater(a.at[axis], b.at[axis]);
        first[axis] = (uint32_t)tsi_clamp(low - reach, 0, sides[axis]);
        end[axis] = (uint32_t)tsi_clamp(high + reach + 1, 0, sides[axis]);
    }
    for (uint32_t y = first[1]; y < end[1]; y++) {
        for (uint32_t x = first[0]; x < end[0]; x++) {
            double dx = x + 0.5 - a.at[0], dy = y + 0.5 - a.at[1];
            double share = tsi_clamp((dx * step.at[0] + dy * step.at[1]) / length_squared, 0, 1);
            dx -= step.at[0] * share;
            dy -= step.at[1] * share;
            double coverage = tsi_lesser(reach - sqrt(dx * dx + dy * dy), 1);
            if (coverage > 0)
                ink_pixel(&film->pixels[(size_t)y * film->width + x], camera, pen, coverage,
                          1 / (a.at[2] + step.at[2] * share));
        }
    }
}

/* Bright light is eased towards white, so that snow and quartz keep their shape in the sun. */
static uint8_t encode(float light)
{
    const float knee = 0.75F;
    if (light > knee)
        light = knee + (1 - knee) * (light - knee) / (light - knee + (1 - knee));
    float level = light <= 0.0031308F ? 12.92F * light : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
    return (uint8_t)tsi_clamp(level * 255 + 0.5F, 0, 255);
}

typedef struct darkroom {
    const tsi_pixel *from;
    uint8_t *to;
} darkroom;

static void develop_range(void *argument, size_t first, size_t end)
{
    const darkroom *work = argument;
    for (size_t i = first; i < end; i++) {
        for (size_t channel = 0; channel < 3; channel++)
            work->to[4 * i + channel] = encode(work->from[i].light[channel]);
        work->to[4 * i + 3] = 255;
    }
}

ts_status tsi_film_develop(const tsi_film *film, uint32_t threads, ts_image **image,
                           ts_error *error)
{
    size_t count = (size_t)film->width * film->height;
    ts_image *made = tsi_alloc(film->context, 1, sizeof *made);
    uint8_t *pixels = tsi_alloc(film->context, count, 4);
    if (!made || !pixels) {
        tsi_free(film->context, made);
        tsi_free(film->context, pixels);
        return tsi_fail_memory(error);
    }
    darkroom work = {film->pixels, pixels};
    tsi_run_ranges(film->context, threads, count, 1 << 16, develop_range, &work);
    *made = (ts_image){film->context, film->width, film->height, pixels};
    *image = made;
    return TS_OK;
}

void ts_image_destroy(ts_image *image)
{
    if (!image)
        return;
    tsi_free(image->context, image->pixels);
    tsi_free(image->context, image);
}

uint32_t ts_image_width(const ts_image *image)
{
    return image->width;
}

uint32_t ts_image_height(const ts_image *image)
{
    return image->height;
}

const uint8_t *ts_image_pixels(const ts_image *image)
{
    return image->pixels;
}

ts_ray ts_image_view(const ts_image *image)
{
    return image->view;
}

bool ts_image_outlined(const ts_image *image, ts_cell *cell, ts_state *state)
{
    if (image->has_outline && cell)
        *cell = image->outlined_cell;
    if (image->has_outline && state)
        *state = image->outlined_state;
    return image->has_outline;
}
