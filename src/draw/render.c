/* The steps of taking a picture. */
#include "base/options.h"
#include "draw/pieces.h"
#include "draw/tiles.h"
#include "world/world.h"

typedef struct shot {
    ts_render_options options;
    tsi_stage stage;
    tsi_pieces pieces; /* its build is NULL unless that is paged */
    tsi_camera camera;
    tsi_film film;
    bool has_outline;
    ts_cell outlined;
    ts_state outlined_state;
    ts_placed_shape outlined_shape;
} shot;

static ts_status read_options(ts_render_options *options, const ts_render_options *given,
                              bool is_state, ts_error *error)
{
    TSI_TRY(TSI_READ_OPTIONS(options, given, error));
    if (options->width > TS_IMAGE_SIDE_LIMIT || options->height > TS_IMAGE_SIDE_LIMIT)
        return tsi_fail(error, TS_ERR_LIMIT, "a picture is at most %d pixels on a side",
                        TS_IMAGE_SIDE_LIMIT);
    if (options->samples > TS_RENDER_SAMPLES_LIMIT)
        return tsi_fail(error, TS_ERR_LIMIT, "a pixel has at most %d samples along each side",
                        TS_RENDER_SAMPLES_LIMIT);
    if (options->layer >= TS_LAYER_COUNT)
        return tsi_fail(error, TS_ERR_ARGUMENT, "there is no layer %u", (unsigned)options->layer);
    if (options->outline && !tsi_cell_in_range(*options->outline))
        return tsi_fail(error, TS_ERR_ARGUMENT, "the cell to outline lies outside the world");

    double aspect = is_state ? 1 : 1.6;
    if (options->height == 0)
        options->height = options->width ? (uint32_t)ceil(options->width / aspect) : 800;
    if (options->width == 0)
        options->width = (uint32_t)tsi_lesser(round(options->height * aspect), TS_IMAGE_SIDE_LIMIT);
    if (options->samples == 0)
        options->samples = is_state ? 3 : 2;
    return TS_OK;
}

/* The stage's bounds with room to spare, so that no ray starts on a face. */
static ts_box window_of(const tsi_stage *stage)
{
    ts_box window = stage->bounds;
    for (int axis = 0; axis < 3; axis++) {
        window.min[axis] -= 1.0 / 64;
        window.max[axis] += 1.0 / 64;
    }
    return window;
}

static void outline_cell(shot *take, ts_cell cell)
{
    const tsi_stage *stage = &take->stage;
    /* Any cell of a multi-block stands for all of it. */
    ts_cell anchor = cell;
    ts_world_occupants(stage->world, cell, &anchor, 1);
    take->outlined = anchor;
    take->outlined_state = ts_world_get(stage->world, anchor);
    take->outlined_shape = ts_world_shape(stage->world, anchor, stage->layer, NULL);
    take->has_outline = take->outlined_shape.shape->box_count > 0;
}

/* Looks for the block to outline among those in a window. */
static void aim(shot *take, const ts_box *window)
{
    const tsi_camera *camera = &take->camera;
    if (take->options.no_outline || take->has_outline)
        return;
    if (take->options.outline) {
        outline_cell(take, *take->options.outline);
        return;
    }
    tsi_passage passage = tsi_pass_through(window, camera->eye, camera->forward);
    if (passage.enter > passage.leave)
        return;
    ts_ray ray = tsi_ray_between(tsi_along(camera->eye, camera->forward, passage.enter),
                                 tsi_along(camera->eye, camera->forward, passage.leave));
    ts_ray_options options = tsi_stage_rays(&take->stage, false);
    ts_hit hit;
    if (ts_world_cast_ray(take->stage.world, &ray, &options, &hit, NULL) == TS_OK && hit.hit)
        outline_cell(take, hit.cell);
}

/* A line's width in pixels, which grows with the picture. */
static double line_width(const shot *take, double at_800)
{
    return tsi_greater(at_800 * tsi_lesser(take->film.width, take->film.height) / 800, at_800 / 2);
}

static void draw_cell_edges(shot *take)
{
    const tsi_pen pen = {0x5d6b7c, line_width(take, 1.2), 0.7F, 0};
    for (int edge = 0; edge < 12; edge++) {
        int axis = edge / 4;
        tsi_vector from = {{0}};
        from.at[(axis + 1) % 3] = edge & 1;
        from.at[(axis + 2) % 3] = edge >> 1 & 1;
        tsi_vector to = from;
        to.at[axis] = 1;
        tsi_film_line(&take->film, &take->camera, &pen, from, to);
    }
}

static ts_status draw_outline(shot *take, ts_error *error)
{
    const ts_placed_shape *placed = &take->outlined_shape;
    size_t count = ts_shape_outline(placed->shape, TS_OUTLINE_PUSH, NULL, 0);
    ts_edge *edges = tsi_alloc(take->film.context, count, sizeof *edges);
    if (!edges)
        return tsi_fail_memory(error);
    ts_shape_outline(placed->shape, TS_OUTLINE_PUSH, edges, count);

    /* A light line on a dark one shows against any block. On a distant block they are thinner. */
    tsi_vector corner = tsi_along(tsi_cell_corner(take->outlined), tsi_vector_of(placed->shift), 1);
    tsi_vector gap = tsi_between(take->camera.eye, corner);
    double block_pixels = 1 / (tsi_greater(sqrt(tsi_dot(gap, gap)), 1) * take->camera.pixel);
    double width = tsi_clamp(block_pixels / 36, 0.7, line_width(take, 2));
    const tsi_pen pens[2] = {{0x10131a, width * 2.2, 0.9F, 0},
                             {0xffffff, width, 1, take->stage.is_diagram ? 0.1F : 0}};
    for (size_t pen = 0; pen < TSI_COUNT_OF(pens); pen++) {
        for (size_t i = 0; i < count; i++)
            tsi_film_line(&take->film, &take->camera, &pens[pen],
                          tsi_along(corner, tsi_vector_of(edges[i].from), 1),
                          tsi_along(corner, tsi_vector_of(edges[i].to), 1));
    }
    tsi_free(take->film.context, edges);
    return TS_OK;
}

static tsi_pass pass_of(shot *take)
{
    return (tsi_pass){.film = &take->film,
                      .stage = &take->stage,
                      .camera = &take->camera,
                      .threads = take->options.threads};
}

static ts_status expose_whole(shot *take, ts_error *error)
{
    TSI_TRY(tsi_stage_survey(&take->stage, &take->camera, true, error));
    if (take->stage.is_diagram)
        tsi_camera_include(&take->camera, (ts_box){{0, 0, 0}, {1, 1, 1}});
    tsi_camera_settle(&take->camera, &take->options);

    ts_box window = window_of(&take->stage);
    tsi_pass pass = pass_of(take);
    pass.is_last = true;
    pass.progress = take->options.progress;
    pass.progress_user = take->options.progress_user;
    if (tsi_box_exists(window)) {
        pass.window = &window;
        pass.has_floor = true;
        aim(take, &window);
    }
    tsi_run_pass(&pass);
    return TS_OK;
}

static void expose_piece(void *user, ts_area piece)
{
    shot *take = user;
    const ts_cell *chosen = take->options.outline;
    ts_box window = tsi_area_box(piece), drawn = window_of(&take->stage);
    window.min[1] = drawn.min[1];
    window.max[1] = drawn.max[1];
    /* A ray must meet the faces on a piece's border from outside. */
    for (int axis = 0; axis < 3; axis += 2) {
        window.min[axis] -= take->camera.eye.at[axis] < window.min[axis] ? 1e-4 : 0;
        window.max[axis] += take->camera.eye.at[axis] > window.max[axis] ? 1e-4 : 0;
    }
    if (!chosen || tsi_area_contains(piece, *chosen))
        aim(take, &window);

    tsi_pass pass = pass_of(take);
    pass.window = &window;
    tsi_run_pass(&pass);
    if (take->options.progress)
        take->options.progress(take->options.progress_user, "rendering", take->pieces.columns_done,
                               take->pieces.columns);
}

static ts_status expose_paged(shot *take, ts_error *error)
{
    TSI_TRY(tsi_pieces_survey(&take->pieces, &take->camera, error));
    ts_status status = tsi_pieces_load_all(&take->pieces, error);
    if (status != TS_ERR_LIMIT)
        return status == TS_OK ? expose_whole(take, error) : status;

    tsi_camera_settle(&take->camera, &take->options);
    TSI_TRY(tsi_pieces_visit(&take->pieces, take->camera.eye, expose_piece, take, error));
    tsi_pass backdrop = pass_of(take);
    backdrop.is_last = true;
    tsi_run_pass(&backdrop);
    return TS_OK;
}

static ts_status shoot(shot *take, ts_image **image, ts_error *error)
{
    const ts_world *world = take->stage.world;
    TSI_TRY(tsi_camera_start(&take->camera, &take->options, tsi_is_left_handed(world->registry),
                             error));
    TSI_TRY(tsi_film_start(&take->film, world->context, &take->options, error));
    TSI_TRY(take->pieces.build ? expose_paged(take, error) : expose_whole(take, error));
    if (take->stage.is_diagram)
        draw_cell_edges(take);
    if (take->has_outline)
        TSI_TRY(draw_outline(take, error));

    TSI_TRY(tsi_film_develop(&take->film, take->options.threads, image, error));
    (*image)->view = tsi_ray_between(take->camera.eye, take->camera.target);
    (*image)->has_outline = take->has_outline;
    (*image)->outlined_cell = take->outlined;
    (*image)->outlined_state = take->outlined_state;
    return TS_OK;
}

/* `take` comes with its options, and with its stage's world. */
static ts_status render(shot *take, ts_image **image, ts_error *error)
{
    take->stage.layer = (ts_layer)take->options.layer;
    take->stage.area = tsi_drawn_area(take->options.area, take->options.cut_y);
    ts_status status = shoot(take, image, error);
    tsi_pieces_free(&take->pieces);
    tsi_stage_free(&take->stage);
    tsi_film_free(&take->film);
    return status;
}

ts_status ts_world_render(const ts_world *world, const ts_render_options *options, ts_image **image,
                          ts_error *error)
{
    shot take = {.stage.world = world};
    TSI_TRY(read_options(&take.options, options, false, error));
    return render(&take, image, error);
}

ts_status ts_build_render(ts_build *build, const ts_render_options *options, ts_image **image,
                          ts_error *error)
{
    shot take = {.stage = {.world = ts_build_world(build), .painted = tsi_if_painted(build)}};
    if (ts_build_is_paged(build))
        take.pieces = (tsi_pieces){.build = build, .stage = &take.stage};
    TSI_TRY(read_options(&take.options, options, false, error));
    /* Terrain is seen from higher up, or the picture would be mostly the rock beneath it. */
    static const double terrain_elevation = 52;
    ts_format format = ts_build_format(build);
    if (!take.options.elevation && (format == TS_FORMAT_REGION || format == TS_FORMAT_WORLD))
        take.options.elevation = &terrain_elevation;
    return render(&take, image, error);
}

ts_status ts_state_render(const ts_registry *registry, ts_state state,
                          const ts_render_options *options, ts_image **image, ts_error *error)
{
    static const ts_cell origin = {0, 0, 0};
    shot take = {.stage.is_diagram = true};
    TSI_TRY(read_options(&take.options, options, true, error));
    take.options.outline = &origin;

    ts_world *world;
    TSI_TRY(ts_world_create(registry, NULL, &world, error));
    take.stage.world = world;
    ts_status status = ts_world_set(world, origin, state, error);
    if (status == TS_OK)
        status = render(&take, image, error);
    ts_world_destroy(world);
    return status;
}
