#include "draw/trace.h"

#include "draw/pattern.h"
#include "trueshape/edit.h"

enum {
    MOST_LAYERS = 6, /* see-through boxes on one path; after those it sees only opaque ones */
    WADING_STEPS = 20
};

#define NO_BLOCK UINT32_MAX
#define NUDGE 1e-5
#define FAINTEST (1.0F / 255)
#define WADING_STEP 0.75
#define MURK 0.3F /* the share of light that a block of water takes, roughly */
#define BACKDROP_TOP 0xa9cdf0
#define BACKDROP_FOOT 0xf4f3ee

/* Surfaces that paths have met, waiting for their light. */
typedef struct pending {
    size_t count;
    tsi_spot spots[TSI_BATCH];
    tsi_pixel *pixels[TSI_BATCH];
    float colours[TSI_BATCH][3]; /* already weighted */
} pending;

static tsi_vector point_at(const tsi_batch *batch, const tsi_path *path, double distance)
{
    return tsi_along(batch->camera->eye, path->way, distance);
}

static ts_ray rest_of(const tsi_batch *batch, const tsi_path *path)
{
    return tsi_ray_between(point_at(batch, path, path->reached), point_at(batch, path, path->end));
}

static void add_light(tsi_pixel *pixel, const float light[3], float share)
{
    for (int channel = 0; channel < 3; channel++)
        pixel->light[channel] += light[channel] * share;
}

static void light_pending(const tsi_batch *batch, pending *waiting)
{
    tsi_light_spots(batch->stage, &batch->lamps, waiting->spots, waiting->count);
    for (size_t i = 0; i < waiting->count; i++) {
        float light[3];
        tsi_spot_light(&waiting->spots[i], light);
        for (int channel = 0; channel < 3; channel++)
            waiting->pixels[i]->light[channel] += light[channel] * waiting->colours[i][channel];
    }
    waiting->count = 0;
}

/* Takes this share of what still shows, and returns its weight in the pixel. */
static float absorb(const tsi_batch *batch, tsi_path *path, float opacity, double distance)
{
    float taken = path->clear * (1 - opacity) < FAINTEST ? path->clear : path->clear * opacity;
    path->clear -= taken;
    if (path->clear == 0) {
        double depth = distance * tsi_dot(path->way, batch->camera->forward);
        path->pixel->depth = (float)tsi_greater(path->pixel->depth, depth);
    }
    return taken * batch->weight;
}

static void meet_surface(const tsi_batch *batch, tsi_path *path, const tsi_look *look,
                         tsi_touch *touch, double distance, pending *waiting)
{
    touch->blur = distance * batch->camera->pixel;
    tsi_pigment pigment = tsi_pattern_at(look, touch);
    float share = absorb(batch, path, pigment.opacity, distance);
    if (share == 0)
        return;
    if (pigment.glows) {
        add_light(path->pixel, pigment.colour, share * 1.5F);
        return;
    }
    if (waiting->count == TSI_BATCH)
        light_pending(batch, waiting);
    size_t slot = waiting->count++;
    waiting->spots[slot] = (tsi_spot){touch->point, touch->face, touch->blur, 0, 0};
    waiting->pixels[slot] = path->pixel;
    for (int channel = 0; channel < 3; channel++)
        waiting->colours[slot][channel] = pigment.colour[channel] * share;
}

static ts_cell cell_at(tsi_vector point)
{
    return (ts_cell){tsi_floor(point.at[0]), tsi_floor(point.at[1]), tsi_floor(point.at[2])};
}

/* Roughly where the path leaves the fluid. Usually a block ends it sooner, and that is exact. */
static double far_side_of_fluid(const tsi_batch *batch, const tsi_path *path)
{
    const ts_world *pool = batch->stage->pool;
    ts_state dry = ts_registry_air(ts_world_registry(pool));
    for (int step = 1; step <= WADING_STEPS; step++) {
        double distance = path->wet_from + step * WADING_STEP;
        if (distance > path->end ||
            ts_world_get(pool, cell_at(point_at(batch, path, distance))) == dry)
            return distance;
    }
    return path->end;
}

/* Finds the first body of fluid on each path. */
static void find_fluids(tsi_batch *batch, const uint8_t *active, size_t count, ts_ray *rays,
                        ts_hit *hits)
{
    for (size_t i = 0; i < count; i++)
        rays[i] = rest_of(batch, &batch->paths[active[i]]);
    if (ts_world_cast_rays(batch->stage->pool, rays, count, NULL, hits, NULL) != TS_OK)
        return;
    for (size_t i = 0; i < count; i++) {
        if (!hits[i].hit)
            continue;
        tsi_path *path = &batch->paths[active[i]];
        path->fluid = tsi_stage_fluid(batch->stage, hits[i].cell);
        path->fluid_face = hits[i].inside ? TS_FACE_COUNT : hits[i].face;
        path->wet_from = path->reached + hits[i].distance;
    }
}

/* Takes the path through any fluid that comes before `distance`. */
static void wade(const tsi_batch *batch, tsi_path *path, double distance, pending *waiting)
{
    if (!path->fluid || distance < path->wet_from + 10 * NUDGE)
        return;
    if (path->wet_to == 0)
        path->wet_to = far_side_of_fluid(batch, path);
    if (path->fluid_face != TS_FACE_COUNT) {
        tsi_touch touch = {.point = point_at(batch, path, path->wet_from),
                           .face = (ts_face)path->fluid_face};
        tsi_look surface = *path->fluid;
        /* A fluid's colour stands for its whole depth, of which the surface is only part. */
        if (!tsi_colour_is_opaque(surface.colour))
            surface.colour = (surface.colour >> 25 << 24) | (surface.colour & 0xffffff);
        touch.cell = cell_at(tsi_along(touch.point, path->way, NUDGE));
        meet_surface(batch, path, &surface, &touch, path->wet_from, waiting);
        path->fluid_face = TS_FACE_COUNT;
    }
    double until = tsi_lesser(distance, path->wet_to);
    if (until > path->wet_from && path->clear > 0) {
        float colour[3], opacity = 1 - expf(-MURK * (float)(until - path->wet_from));
        tsi_linear_colour(path->fluid->colour, colour);
        add_light(path->pixel, colour, 0.6F * absorb(batch, path, opacity, until));
        path->wet_from = until;
    }
}

static ts_box box_hit(const tsi_stage *stage, const ts_hit *hit)
{
    ts_placed_shape placed = ts_world_shape(stage->world, hit->cell, stage->layer, NULL);
    return tsi_box_placed(ts_shape_boxes(placed.shape)[hit->box], placed.shift, hit->cell);
}

/* Returns whether the path goes on. */
static bool follow(const tsi_batch *batch, tsi_path *path, const ts_hit *hit, pending *waiting)
{
    const tsi_stage *stage = batch->stage;
    double distance = hit->hit ? path->reached + hit->distance : path->end;
    wade(batch, path, distance, waiting);
    if (!hit->hit || path->clear == 0)
        return false;

    tsi_look look = stage->looks[hit->state];
    tsi_touch touch = {.point = tsi_vector_of(hit->point), .cell = hit->cell, .face = hit->face};
    if (hit->inside && path->face != TS_FACE_COUNT) {
        touch.face = path->face;
        touch.point = point_at(batch, path, distance - NUDGE);
    }
    if (stage->painted)
        look.colour = tsi_painted_colour(look.colour,
                                         ts_build_paint_at(stage->painted, hit->cell, touch.face));
    bool holds_eye = hit->inside && distance == 0;
    if (!holds_eye && !stage->see_through[hit->state] && !tsi_pattern_needs_box(&look)) {
        meet_surface(batch, path, &look, &touch, distance, waiting);
        return false;
    }

    /* Where glass touches the same glass there is no surface to see. */
    ts_block block = ts_state_block(ts_world_registry(stage->world), hit->state);
    touch.box = box_hit(stage, hit);
    if (!holds_eye && !(hit->inside && block == path->passed))
        meet_surface(batch, path, &look, &touch, distance, waiting);
    tsi_passage passage = tsi_pass_through(&touch.box, batch->camera->eye, path->way);
    path->reached = tsi_greater(passage.leave, distance) + NUDGE;
    path->face = tsi_face_of(passage.leave_axis, path->way.at[passage.leave_axis] < 0);
    path->passed = tsi_colour_is_opaque(look.colour) ? NO_BLOCK : block;
    return path->clear > 0 && path->reached < path->end;
}

/* Lists the paths that pass through the window. */
static size_t enter_window(tsi_batch *batch, const ts_box *window, uint8_t *active)
{
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++) {
        tsi_path *path = &batch->paths[i];
        tsi_passage passage = tsi_pass_through(window, batch->camera->eye, path->way);
        if (passage.enter >= passage.leave)
            continue;
        path->reached = passage.enter;
        path->end = passage.leave + NUDGE;
        path->fluid = NULL;
        path->wet_to = 0;
        path->face = TS_FACE_COUNT;
        path->passed = NO_BLOCK;
        active[count++] = (uint8_t)i;
    }
    return count;
}

void tsi_trace_blocks(tsi_batch *batch, const ts_box *window)
{
    ts_ray rays[TSI_BATCH];
    ts_hit hits[TSI_BATCH];
    uint8_t active[TSI_BATCH];
    pending waiting;
    waiting.count = 0;

    size_t count = enter_window(batch, window, active);
    if (count > 0 && batch->stage->pool)
        find_fluids(batch, active, count, rays, hits);
    for (int layer = 0; layer <= MOST_LAYERS && count > 0; layer++) {
        for (size_t i = 0; i < count; i++)
            rays[i] = rest_of(batch, &batch->paths[active[i]]);
        ts_ray_options options = tsi_stage_rays(batch->stage, layer == MOST_LAYERS);
        if (ts_world_cast_rays(batch->stage->world, rays, count, &options, hits, NULL) != TS_OK)
            break;
        size_t going_on = 0;
        for (size_t i = 0; i < count; i++) {
            if (follow(batch, &batch->paths[active[i]], &hits[i], &waiting))
                active[going_on++] = active[i];
        }
        count = going_on;
    }
    light_pending(batch, &waiting);
}

/* Finds where a path meets the plane that the stage stands on, if a shadow could fall there. */
static bool meets_floor(const tsi_batch *batch, const tsi_path *path, tsi_spot *spot)
{
    const ts_box *bounds = &batch->stage->bounds;
    double drop = batch->camera->eye.at[1] - bounds->min[1];
    if (drop <= 0 || path->way.at[1] >= 0)
        return false;
    double distance = drop / -path->way.at[1], reach = bounds->max[1] - bounds->min[1] + 8;
    *spot =
        (tsi_spot){point_at(batch, path, distance), TS_FACE_UP, distance * batch->camera->pixel};
    spot->point.at[1] = bounds->min[1];
    for (int axis = 0; axis < 3; axis += 2) {
        if (!(spot->point.at[axis] > bounds->min[axis] - reach &&
              spot->point.at[axis] < bounds->max[axis] + reach))
            return false;
    }
    return true;
}

void tsi_trace_backdrop(tsi_batch *batch, bool has_floor)
{
    tsi_spot spots[TSI_BATCH];
    uint8_t owners[TSI_BATCH];
    float shades[TSI_BATCH], top[3], foot[3];
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++) {
        shades[i] = 1;
        if (has_floor && meets_floor(batch, &batch->paths[i], &spots[count]))
            owners[count++] = (uint8_t)i;
    }
    tsi_light_spots(batch->stage, &batch->lamps, spots, count);
    for (size_t i = 0; i < count; i++)
        shades[owners[i]] = (spots[i].sun > 0 ? 1 : 0.66F) * (0.35F + 0.65F * spots[i].sky);

    tsi_linear_colour(BACKDROP_TOP, top);
    tsi_linear_colour(BACKDROP_FOOT, foot);
    for (size_t i = 0; i < batch->count; i++) {
        tsi_path *path = &batch->paths[i];
        float share = shades[i] * absorb(batch, path, 1, INFINITY);
        add_light(path->pixel, top, share * path->height);
        add_light(path->pixel, foot, share * (1 - path->height));
    }
}
