#include "base/cells.h"
#include "support/scene.h"

#include <math.h>
#include <png.h>

enum { WIDTH = 80, HEIGHT = 50, RED = 0, BLUE = 2 };

static const double straight_down = 90, from_south = 180;

static ts_image *picture_of(scene place, ts_render_options options)
{
    ts_image *image;
    options.size = sizeof options;
    options.width = WIDTH;
    assert_ok(ts_world_render(place.world, &options, &image, &test_error));
    assert_int_equal(ts_image_height(image), HEIGHT);
    return image;
}

static const uint8_t *pixel_at(const ts_image *image, size_t x, size_t y)
{
    return ts_image_pixels(image) + 4 * (y * ts_image_width(image) + x);
}

static bool are_same(const ts_image *a, const ts_image *b)
{
    return memcmp(ts_image_pixels(a), ts_image_pixels(b), (size_t)4 * WIDTH * HEIGHT) == 0;
}

static int middle_level(scene place, ts_render_options options, int channel)
{
    options.no_outline = true;
    ts_image *image = picture_of(place, options);
    int level = pixel_at(image, WIDTH / 2, HEIGHT / 2)[channel];
    ts_image_destroy(image);
    return level;
}

/* The pixels that red wool has coloured, with y in y. */
static ts_area red_pixels(const ts_image *image)
{
    ts_area found = {{WIDTH, HEIGHT, 0}, {-1, -1, 0}};
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            const uint8_t *pixel = pixel_at(image, x, y);
            if (pixel[RED] > pixel[BLUE] + 12)
                found = tsi_area_union(found, (ts_area){{x, y, 0}, {x, y, 0}});
        }
    }
    return found;
}

static void any_build_fills_the_frame_and_is_not_cut_off(void **state)
{
    (void)state;
    const ts_area builds[] = {{{0, 0, 0}, {0, 0, 0}},
                              {{0, -64, 0}, {15, 255, 15}},
                              {{-150, 0, -100}, {150, 0, 100}},
                              {{0, 0, 0}, {199, 9, 9}},
                              {{29999990, 60, -29999999}, {29999999, 64, -29999990}}};
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        scene place = scene_open("1.21.4");
        scene_fill(place, builds[i].min, builds[i].max, "red_wool");
        ts_image *image = picture_of(place, (ts_render_options){0});
        ts_area seen = red_pixels(image);
        assert_true(seen.min.x > 0 && seen.max.x < WIDTH - 1);
        assert_true(seen.min.y > 0 && seen.max.y < HEIGHT - 1);
        assert_true(seen.max.x - seen.min.x > 0.8 * WIDTH ||
                    seen.max.y - seen.min.y > 0.8 * HEIGHT);
        ts_image_destroy(image);
        scene_close(place);
    }
}

static void an_empty_world_is_a_backdrop(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    ts_image *image = picture_of(place, (ts_render_options){0});
    assert_false(ts_image_outlined(image, NULL, NULL));
    assert_memory_equal(pixel_at(image, 0, 20), pixel_at(image, WIDTH / 2, 20), 4);
    assert_true(pixel_at(image, 0, 0)[BLUE] > 200);
    ts_image_destroy(image);
    scene_close(place);
}

static void threads_and_paths_change_nothing(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_fill(place, (ts_cell){-4, 0, -4}, (ts_cell){4, 0, 4}, "grass_block");
    scene_fill(place, (ts_cell){-3, 1, 0}, (ts_cell){3, 1, 0}, "oak_fence[east=true,west=true]");
    scene_fill(place, (ts_cell){-3, 1, 2}, (ts_cell){0, 2, 2}, "glass");
    scene_fill(place, (ts_cell){2, 1, 2}, (ts_cell){3, 1, 3}, "water");
    ts_image *tuned = picture_of(place, (ts_render_options){.threads = 3});
    assert_ok(ts_world_set_path(place.world, TS_PATH_PLAIN, &test_error));
    ts_image *plain = picture_of(place, (ts_render_options){0});
    assert_true(are_same(tuned, plain));
    ts_image_destroy(tuned);
    ts_image_destroy(plain);
    scene_close(place);
}

static void a_roof_casts_a_shadow_unless_it_is_glass_or_cut_away(void **state)
{
    (void)state;
    const double eye[3] = {0.5, 3, 3}, target[3] = {0.5, 1, 0.5};
    const int32_t height = 5;
    ts_render_options options = {.eye = eye, .target = target};
    scene place = scene_open("1.21.4");
    scene_fill(place, (ts_cell){-9, 0, -9}, (ts_cell){9, 0, 9}, "white_concrete");
    int in_the_sun = middle_level(place, options, RED);
    scene_fill(place, (ts_cell){-9, 6, -9}, (ts_cell){9, 6, 9}, "glass");
    assert_int_equal(middle_level(place, options, RED), in_the_sun);
    scene_fill(place, (ts_cell){-9, 6, -9}, (ts_cell){9, 6, 9}, "stone");
    assert_true(middle_level(place, options, RED) < in_the_sun - 40);
    options.cut_y = &height;
    assert_int_equal(middle_level(place, options, RED), in_the_sun);
    scene_close(place);
}

static void a_cut_looks_as_if_the_blocks_were_gone(void **state)
{
    (void)state;
    const int32_t height = 2;
    scene place = scene_open("1.21.4");
    scene_fill(place, (ts_cell){0, 0, 0}, (ts_cell){5, 20, 5}, "bricks");
    ts_image *cut = picture_of(place, (ts_render_options){.cut_y = &height});
    scene_fill(place, (ts_cell){0, 3, 0}, (ts_cell){5, 20, 5}, "air");
    ts_image *gone = picture_of(place, (ts_render_options){0});
    assert_true(are_same(cut, gone));
    ts_image_destroy(cut);
    ts_image_destroy(gone);
    scene_close(place);
}

static void glass_and_water_tint_what_is_behind(void **state)
{
    (void)state;
    const double eye[3] = {0.5, 9, 0.5}, target[3] = {0.5, 0, 0.5};
    const ts_render_options options = {.eye = eye, .target = target};
    const char *const covers[] = {"water", "blue_stained_glass"};
    scene place = scene_open("1.21.4");
    for (size_t i = 0; i < COUNT_OF(covers); i++) {
        scene_fill(place, (ts_cell){-2, 0, -2}, (ts_cell){2, 0, 2}, "red_concrete");
        scene_fill(place, (ts_cell){-2, 1, -2}, (ts_cell){2, 1, 2}, "barrier");
        int red = middle_level(place, options, RED), blue = middle_level(place, options, BLUE);
        scene_fill(place, (ts_cell){-2, 1, -2}, (ts_cell){2, 1, 2}, covers[i]);
        int covered_red = middle_level(place, options, RED);
        assert_true(covered_red < red - 15);
        assert_true(middle_level(place, options, BLUE) > blue + 15);
        scene_fill(place, (ts_cell){-2, 0, -2}, (ts_cell){2, 0, 2}, "black_concrete");
        assert_true(middle_level(place, options, RED) < covered_red - 30);
    }
    scene_close(place);
}

static void the_block_aimed_at_is_outlined(void **state)
{
    (void)state;
    const double eye[3] = {0.1, 0.5, 4}, target[3] = {0.1, 0.5, 0};
    const ts_cell fence = {0, 0, 1};
    scene place = scene_open("1.21.4");
    scene_set(place, 0, 0, 1, "oak_fence");
    scene_set(place, 0, 0, -1, "stone");
    ts_image *beside = picture_of(place, (ts_render_options){.eye = eye, .target = target});
    ts_image *chosen =
        picture_of(place, (ts_render_options){.eye = eye, .target = target, .outline = &fence});
    ts_image *bare =
        picture_of(place, (ts_render_options){.eye = eye, .target = target, .no_outline = true});

    ts_cell cell;
    ts_state block;
    assert_true(ts_image_outlined(beside, &cell, &block));
    assert_int_equal(cell.z, -1);
    assert_true(ts_image_outlined(chosen, &cell, &block));
    assert_int_equal(block, scene_state(place, "oak_fence"));
    assert_false(ts_image_outlined(bare, &cell, &block));
    assert_false(are_same(beside, bare) || are_same(chosen, bare) || are_same(beside, chosen));
    assert_memory_equal(ts_image_view(bare).from, eye, sizeof eye);
    ts_image_destroy(beside);
    ts_image_destroy(chosen);
    ts_image_destroy(bare);
    scene_close(place);
}

static void from_above_north_is_up_and_east_is_right(void **state)
{
    (void)state;
    static const char pack[] =
        "{\"format\": 1, \"blocks\": {\"demo:red\": {\"colour\": \"#ff0000\"},"
        "\"demo:grey\": {\"colour\": \"#606080\"}}}";
    const struct {
        const char *game;
        int32_t north;
    } games[] = {{"1.21.4", -1}, {"7dtd", 1}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = scene_open(games[i].game);
        ts_file file = text_file("pack.json", pack);
        assert_ok(ts_registry_load_pack(place.registry, &file, &test_error));
        scene_fill(place, (ts_cell){-2, 0, -2}, (ts_cell){2, 0, 2}, "demo:grey");
        scene_set(place, 2, 0, 2 * games[i].north, "demo:red");
        ts_image *image = picture_of(
            place, (ts_render_options){.bearing = &from_south, .elevation = &straight_down});
        ts_area seen = red_pixels(image);
        assert_false(tsi_area_is_empty(seen));
        assert_true(seen.min.x > WIDTH / 2 && seen.max.y < HEIGHT / 2);
        ts_image_destroy(image);
        scene_close(place);
    }
}

static void a_state_is_drawn_on_either_layer(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    ts_image *images[TS_LAYER_COUNT];
    for (uint32_t layer = 0; layer < TS_LAYER_COUNT; layer++) {
        ts_render_options options = {.size = sizeof options, .height = WIDTH, .layer = layer};
        assert_ok(ts_state_render(place.registry, scene_state(place, "oak_fence"), &options,
                                  &images[layer], &test_error));
        assert_int_equal(ts_image_width(images[layer]), WIDTH);
        assert_true(ts_image_outlined(images[layer], NULL, NULL));
    }
    assert_false(are_same(images[0], images[1]));
    ts_image_destroy(images[0]);
    ts_image_destroy(images[1]);
    assert_int_not_equal(ts_state_render(place.registry, UINT32_MAX, NULL, images, NULL), TS_OK);
    scene_close(place);
}

static void bad_options_are_refused(void **state)
{
    (void)state;
    const double nowhere[3] = {0, NAN, 0}, far[3] = {1e300, 0, 0}, here[3] = {1, 2, 3}, steep = 91;
    const ts_cell beyond = {INT32_MIN, 0, 0};
    const struct {
        ts_render_options options;
        ts_status status;
        const char *fragment;
    } cases[] = {{{.width = TS_IMAGE_SIDE_LIMIT + 1}, TS_ERR_LIMIT, "pixels"},
                 {{.samples = TS_RENDER_SAMPLES_LIMIT + 1}, TS_ERR_LIMIT, "samples"},
                 {{.layer = 2}, TS_ERR_ARGUMENT, "layer"},
                 {{.eye = nowhere}, TS_ERR_ARGUMENT, "eye"},
                 {{.target = far}, TS_ERR_ARGUMENT, "target"},
                 {{.eye = here, .target = here}, TS_ERR_ARGUMENT, "same point"},
                 {{.bearing = &nowhere[1]}, TS_ERR_ARGUMENT, "bearing"},
                 {{.elevation = &steep}, TS_ERR_ARGUMENT, "elevation"},
                 {{.field_of_view = 180}, TS_ERR_ARGUMENT, "field of view"},
                 {{.field_of_view = NAN}, TS_ERR_ARGUMENT, "field of view"},
                 {{.outline = &beyond}, TS_ERR_ARGUMENT, "outline"}};
    scene place = scene_open("1.21.4");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_render_options options = cases[i].options;
        options.size = sizeof options;
        ts_image *image;
        assert_fails(ts_world_render(place.world, &options, &image, &test_error), cases[i].status,
                     cases[i].fragment);
    }
    scene_close(place);
}

static void a_png_reads_back_to_the_same_pixels(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_set(place, 0, 0, 0, "brick_stairs");
    ts_image *image = picture_of(place, (ts_render_options){0});
    ts_files *files;
    assert_ok(ts_image_write_png(image, "stair.png", &files, &test_error));
    const ts_file *file = ts_files_items(files);
    assert_string_equal(file->name, "stair.png");

    static uint8_t pixels[4 * WIDTH * HEIGHT];
    png_image read = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&read, file->bytes, file->size));
    assert_true(read.width == WIDTH && read.height == HEIGHT);
    read.format = PNG_FORMAT_RGBA;
    assert_true(png_image_finish_read(&read, NULL, pixels, 0, NULL));
    assert_memory_equal(pixels, ts_image_pixels(image), sizeof pixels);
    ts_files_destroy(files);
    ts_image_destroy(image);
    scene_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_build_fills_the_frame_and_is_not_cut_off),
        cmocka_unit_test(an_empty_world_is_a_backdrop),
        cmocka_unit_test(threads_and_paths_change_nothing),
        cmocka_unit_test(a_roof_casts_a_shadow_unless_it_is_glass_or_cut_away),
        cmocka_unit_test(a_cut_looks_as_if_the_blocks_were_gone),
        cmocka_unit_test(glass_and_water_tint_what_is_behind),
        cmocka_unit_test(the_block_aimed_at_is_outlined),
        cmocka_unit_test(from_above_north_is_up_and_east_is_right),
        cmocka_unit_test(a_state_is_drawn_on_either_layer),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(a_png_reads_back_to_the_same_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
