/* Pictures, meshes and GLB files of builds. */
#include "blocks/lookup.h"
#include "support/meter.h"
#include "support/scene.h"

#include <cjson/cJSON.h>

static ts_build *create_build(const ts_context *context, const char *game, const char *pack)
{
    ts_file file = text_file("pack.json", pack ? pack : "");
    ts_build_options options = {
        .size = sizeof options, .game = game, .packs = &file, .pack_count = pack != NULL};
    ts_build *build;
    assert_ok(ts_build_create(context, &options, &build, &test_error));
    return build;
}

static void put(ts_build *build, ts_cell cell, const char *block)
{
    ts_state state;
    assert_ok(ts_registry_find_state(ts_build_registry(build), block, &state, &test_error));
    assert_ok(ts_build_set(build, cell, state, &test_error));
}

static ts_image *small_picture(ts_build *build)
{
    ts_render_options options = {
        .size = sizeof options, .width = 16, .height = 16, .no_outline = true};
    ts_image *image;
    assert_ok(ts_build_render(build, &options, &image, &test_error));
    return image;
}

static void painted_faces_are_told_apart(void **state)
{
    (void)state;
    ts_build *build =
        create_build(test_context(), "7dtd", "{\"format\": 1, \"blocks\": {\"plainCube\": {}}}");
    put(build, (ts_cell){0, 0, 0}, "plainCube");
    put(build, (ts_cell){1, 0, 0}, "plainCube");
    ts_image *before = small_picture(build);
    assert_ok(ts_build_paint(build, (ts_cell){1, 0, 0}, TS_FACE_UP, 52, &test_error));
    ts_image *after = small_picture(build);
    assert_memory_not_equal(ts_image_pixels(before), ts_image_pixels(after), 4 * 16 * 16);

    ts_mesh *mesh;
    assert_ok(ts_build_mesh(build, NULL, &mesh, &test_error));
    assert_int_equal(ts_mesh_quad_count(mesh), 7);
    for (size_t i = 0; i < 7; i++) {
        const ts_quad *quad = &ts_mesh_quads(mesh)[i];
        assert_int_equal(quad->paint, quad->face == TS_FACE_UP && quad->min[0] == 1 ? 52 : 0);
    }
    ts_mesh_destroy(mesh);
    ts_image_destroy(before);
    ts_image_destroy(after);
    ts_build_destroy(build);
}

static void names_from_files_stay_text(void **state)
{
    (void)state;
    ts_build *build = create_build(test_context(), "1.21.4", NULL);
    ts_state odd;
    static const char name[] = "mod:\"a\\\n\xc3\xa9\xff";
    const tsi_named_state named = {.name = {name, sizeof name - 1}};
    assert_ok(tsi_lookup_state(ts_build_registry(build), &named, NULL, &odd, &test_error));
    assert_ok(ts_build_set(build, (ts_cell){0, 0, 0}, odd, &test_error));
    ts_files *files;
    assert_ok(ts_build_write_glb(build, "odd.glb", NULL, &files, &test_error));

    const ts_file *file = ts_files_items(files);
    cJSON *document = cJSON_ParseWithLength((const char *)file->bytes + 20, file->size - 20);
    const cJSON *material = cJSON_GetArrayItem(cJSON_GetObjectItem(document, "materials"), 0);
    assert_non_null(material);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(material, "name")),
                        "mod:\"a\\\n\xc3\xa9\xef\xbf\xbd");
    cJSON_Delete(document);
    ts_files_destroy(files);
    ts_build_destroy(build);
}

static ts_status draw_everything(trial *run)
{
    ts_build *build = (ts_build *)run->input;
    ts_render_options options = {.size = sizeof options, .width = 8};
    ts_image *image = NULL;
    ts_mesh *mesh = NULL;
    ts_files *png = NULL, *glb = NULL;
    ts_status status = ts_build_render(build, &options, &image, &test_error);
    if (status == TS_OK)
        status = ts_image_write_png(image, "x.png", &png, &test_error);
    if (status == TS_OK)
        status = ts_build_mesh(build, NULL, &mesh, &test_error);
    if (status == TS_OK)
        status = ts_build_write_glb(build, "x.glb", NULL, &glb, &test_error);
    note_files(run, glb);
    ts_mesh_destroy(mesh);
    note_files(run, png);
    ts_image_destroy(image);
    return status;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    meter use = {0};
    ts_context *context = metered_context(&use, NULL);
    ts_build *build = create_build(context, "1.21.4", NULL);
    put(build, (ts_cell){0, 0, 0}, "oak_stairs[waterlogged=true]");
    put(build, (ts_cell){-1, 0, 0}, "glass");
    put(build, (ts_cell){1, 0, 0}, "stone");
    fail_each_allocation_in(&use, (trial){context, build}, draw_everything);
    ts_build_destroy(build);
    ts_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(painted_faces_are_told_apart),
        cmocka_unit_test(names_from_files_stay_text),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
