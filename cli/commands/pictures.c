/* render and shape, which share a camera. */
#include "commands/commands.h"
#include "output/answers.h"
#include "output/console.h"
#include "output/number.h"
#include "save.h"

#include <stdlib.h>

/* The options, and what they point to. */
typedef struct camera {
    ts_render_options options;
    double eye[3], target[3], bearing, elevation;
    int32_t cut_y;
    ts_cell outline;
} camera;

static ts_status read_camera(const workspace *work, camera *view, ts_error *error)
{
    const arguments *line = work->line;
    ts_render_options *options = &view->options;
    *options =
        (ts_render_options){.size = sizeof *options,
                            .threads = work->threads,
                            .eye = has_flag(line, FLAG_EYE) ? view->eye : NULL,
                            .target = has_flag(line, FLAG_TARGET) ? view->target : NULL,
                            .bearing = has_flag(line, FLAG_BEARING) ? &view->bearing : NULL,
                            .elevation = has_flag(line, FLAG_ELEVATION) ? &view->elevation : NULL,
                            .area = work->area,
                            .cut_y = has_flag(line, FLAG_CUT) ? &view->cut_y : NULL,
                            .outline = has_flag(line, FLAG_OUTLINE) ? &view->outline : NULL,
                            .no_outline = has_flag(line, FLAG_NO_OUTLINE),
                            .progress = show_progress};
    TRY(flag_count(line, FLAG_WIDTH, 1, TS_IMAGE_SIDE_LIMIT, &options->width, error));
    TRY(flag_count(line, FLAG_HEIGHT, 1, TS_IMAGE_SIDE_LIMIT, &options->height, error));
    TRY(flag_count(line, FLAG_SAMPLES, 1, TS_RENDER_SAMPLES_LIMIT, &options->samples, error));
    TRY(flag_choice(line, FLAG_LAYER, LAYER_NAMES, &options->layer, error));
    TRY(flag_numbers(line, FLAG_EYE, view->eye, 3, error));
    TRY(flag_numbers(line, FLAG_TARGET, view->target, 3, error));
    TRY(flag_numbers(line, FLAG_BEARING, &view->bearing, 1, error));
    TRY(flag_numbers(line, FLAG_ELEVATION, &view->elevation, 1, error));
    TRY(flag_numbers(line, FLAG_FOV, &options->field_of_view, 1, error));
    TRY(flag_height(line, FLAG_CUT, &view->cut_y, error));
    TRY(flag_cell(line, FLAG_OUTLINE, &view->outline, error));

    const char *path = line->values[FLAG_OUTPUT];
    if (path && !has_extension(path, ".png"))
        return fail(error, BAD_USAGE, "%s: pictures are PNG files, so the name must end in .png",
                    path);
    return path ? check_destination(work, path, error) : TS_OK;
}

static ts_status save_image(const workspace *work, const ts_image *image, ts_error *error)
{
    ts_files *files;
    TRY(ts_image_write_png(image, work->line->values[FLAG_OUTPUT], &files, error));
    ts_status status = save_files(work, files, error);
    ts_files_destroy(files);
    return status;
}

static void write_picture(const workspace *work, const ts_image *image)
{
    ts_ray view = ts_image_view(image);
    ts_cell cell;
    ts_state state;
    json_writer json = {0};
    json_open(&json, NULL, '{');
    json_string(&json, "path", work->line->values[FLAG_OUTPUT]);
    json_number(&json, "width", ts_image_width(image));
    json_number(&json, "height", ts_image_height(image));
    json_numbers(&json, "eye", view.from, 3);
    json_numbers(&json, "target", view.to, 3);
    if (ts_image_outlined(image, &cell, &state)) {
        json_cell(&json, "at", cell);
        write_block(&json, work->registry, state);
    }
    json_close(&json, '}');
    json_finish(&json);
}

static void print_picture(const workspace *work, const ts_image *image)
{
    ts_cell cell;
    ts_state state;
    print_line("Wrote %s, %u x %u.", work->line->values[FLAG_OUTPUT],
               (unsigned)ts_image_width(image), (unsigned)ts_image_height(image));
    if (ts_image_outlined(image, &cell, &state)) {
        char *name = describe_state(work->registry, state);
        print_line("The outline is on %s at %s.", name, cell_phrase(cell).text);
        free(name);
    }
}

static ts_status run_render(workspace *work, ts_error *error)
{
    camera view;
    ts_image *image;
    TRY(read_camera(work, &view, error));
    work->crops = true;
    TRY(open_build(work, work->line->words[0], error));
    TRY(ts_build_render(work->build, &view.options, &image, error));
    ts_status status = save_image(work, image, error);
    if (status == TS_OK)
        (has_flag(work->line, FLAG_JSON) ? write_picture : print_picture)(work, image);
    ts_image_destroy(image);
    return status;
}

static void print_shapes(const workspace *work, const block_shapes *shapes, double push)
{
    char *name = describe_state(work->registry, shapes->layers[0].state);
    print_line("%s in %s", name, ts_registry_game(work->registry)->name);
    free(name);
    for (ts_layer layer = 0; layer < TS_LAYER_COUNT; layer++) {
        const ts_placed_shape *placed = &shapes->layers[layer];
        const ts_box *boxes = ts_shape_boxes(placed->shape);
        size_t count = ts_shape_box_count(placed->shape);
        print_line("%s: %zu box%s, %s", ts_layer_name(layer), count, count == 1 ? "" : "es",
                   ts_accuracy_name((ts_accuracy)placed->accuracy));
        for (size_t i = 0; i < count; i++)
            print_line("  %s", span_phrase(boxes[i].min, boxes[i].max).text);
    }
    size_t count;
    ts_edge *edges = outline_edges(shapes, push, &count);
    print_line("outline: %s", count_phrase(count, "edge").text);
    for (size_t i = 0; i < count; i++)
        print_line("  %s", span_phrase(edges[i].from, edges[i].to).text);
    free(edges);
}

static ts_status draw_state(const workspace *work, ts_state state, const camera *view,
                            ts_error *error)
{
    ts_image *image;
    TRY(ts_state_render(work->registry, state, &view->options, &image, error));
    ts_status status = save_image(work, image, error);
    ts_image_destroy(image);
    return status;
}

static ts_status run_shape(workspace *work, ts_error *error)
{
    const arguments *line = work->line;
    camera view;
    uint32_t rotation = 0;
    double push = 0;
    ts_state state;
    TRY(read_camera(work, &view, error));
    TRY(flag_count(line, FLAG_ROTATION, 0, TS_ROTATION_COUNT - 1, &rotation, error));
    TRY(flag_numbers(line, FLAG_INFLATE, &push, 1, error));
    TRY(open_build(work, NULL, error));
    TRY(find_state(work, line->words[0], rotation, &state, error));
    if (has_flag(line, FLAG_OUTPUT))
        TRY(draw_state(work, state, &view, error));

    block_shapes shapes = shapes_of_state(work->registry, state);
    if (!has_flag(line, FLAG_JSON)) {
        print_shapes(work, &shapes, push);
        return TS_OK;
    }
    json_writer json = {0};
    json_open(&json, NULL, '{');
    write_block(&json, work->registry, state);
    write_shapes(&json, &shapes, push);
    json_close(&json, '}');
    json_finish(&json);
    return TS_OK;
}

const command render_command = {
    .name = "render",
    .usage = "BUILD -o FILE.png",
    .summary = "Draw a picture of a build",
    .details = "It is cast with the library's own rays, and needs none of the game's assets.\n\n"
               "  trueshape render house.schem -o house.png --bearing 300 --cut 5\n",
    .fewest_words = 1,
    .most_words = 1,
    .required = WITH(OUTPUT),
    .flags = BUILD_FLAGS | WITH(JSON) | WITH(FORCE) | WITH(LAYER) | CAMERA_FLAGS |
             WITH_ALL(CUT, NO_OUTLINE),
    .run = run_render,
};

const command shape_command = {
    .name = "shape",
    .usage = "STATE [-o FILE.png]",
    .summary = "Show a block's boxes and outline",
    .details = "The namespace and any property may be left out. Before 1.13 a state may be\n"
               "ID:META.\n\n"
               "  trueshape shape 'oak_stairs[facing=east]' -o stair.png\n",
    .fewest_words = 1,
    .most_words = 1,
    .flags = GAME_FLAGS | WITH(JSON) | WITH(FORCE) | WITH(OUTPUT) | WITH(LAYER) | WITH(INFLATE) |
             WITH(ROTATION) | CAMERA_FLAGS,
    .run = run_shape,
};
