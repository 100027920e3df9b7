/* Each allocation fails in turn, in worlds, edits, pictures and saving. */
#include "support/meter.h"
#include "support/scene.h"

#include <unistd.h>

/* Around the corner at which eight sections meet. */
static const ts_area corner = {{-2, -2, -2}, {2, 2, 2}};

/* It does as world.h advises when memory runs out: repeats the edit, then refreshes. */
#define WITH_RETRY(world, edit)                                                                    \
    ((edit) == TS_OK   ? TS_OK                                                                     \
     : (edit) == TS_OK ? ts_world_refresh((world), &test_error)                                    \
                       : (ts_status)test_error.status)

static ts_status edit_world(trial *run)
{
    static const char *const names[] = {"air", "fence", "oak_stairs", "piston_head"};
    const ts_world_options options = {sizeof options, .streamed = true};
    scene place = {0};
    ts_state palette[COUNT_OF(names)] = {0};
    uint16_t indices[TS_SECTION_CELLS] = {1, 2, 3, 1};
    ts_status status = ts_registry_open(run->context, "b1.7.3", &place.registry, &test_error);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        THEN(ts_registry_find_state(place.registry, names[i], &palette[i], &test_error));
    THEN(ts_world_create(place.registry, &options, &place.world, &test_error));
    ts_world *world = place.world;
    THEN(WITH_RETRY(
        world, ts_world_fill(world, (ts_area){{-1, -1, -1}, {0, -1, 1}}, palette[1], &test_error)));
    THEN(WITH_RETRY(world, ts_world_set(world, (ts_cell){-1, 0, 0}, palette[3], &test_error)));
    THEN(WITH_RETRY(world, ts_world_set_section(world, (ts_cell){0, 0, 0}, palette,
                                                COUNT_OF(palette), indices, &test_error)));
    THEN(WITH_RETRY(world, ts_world_unload_section(world, (ts_cell){0, -1, -1}, &test_error)));
    if (status == TS_OK)
        note_cells(run, world, corner);
    scene_close(place);
    return status;
}

static void a_world_recovers(void **state)
{
    (void)state;
    fail_each_allocation(edit_world, NULL);
}

typedef struct sample_build {
    const char *game, *path, *block, *output;
} sample_build;

static ts_status open_sample(trial *run, ts_registry *registry, ts_build **build)
{
    const sample_build *sample = run->input;
    const ts_build_options options = {sizeof options, .game = sample->game, .registry = registry};
    return ts_build_open(run->context, project_path(sample->path), &options, build, &test_error);
}

static ts_status edit_and_write(trial *run)
{
    const sample_build *sample = run->input;
    const ts_paste_options turned = {sizeof turned, .quarter_turns = 1, .replace = true};
    const ts_cell above = {0, 9, 0};
    ts_build *build = NULL, *piece = NULL;
    ts_files *files = NULL;
    ts_state block = 0;
    ts_status status = open_sample(run, NULL, &build);
    THEN(open_sample(run, ts_build_registry(build), &piece));
    THEN(ts_registry_find_state(ts_build_registry(build), sample->block, &block, &test_error));
    THEN(ts_build_place(build, above, block, NULL, &test_error));
    THEN(ts_build_rotate_block(build, above, &test_error));
    if (status == TS_OK && ts_build_is_prefab(build))
        status = ts_build_paint(build, above, TS_FACE_UP, 7, &test_error);
    THEN(ts_build_paste(build, piece, (ts_cell){-1, 0, 0}, &turned, &test_error));
    THEN(ts_build_remove(build, above, &test_error));
    THEN(ts_build_undo(build, &test_error));
    THEN(ts_build_transform(build, TS_MIRROR_Z, 1, &test_error));
    THEN(ts_build_undo(build, &test_error));
    THEN(ts_build_redo(build, &test_error));
    THEN(ts_build_write(build, sample->output, NULL, &files, &test_error));
    if (status == TS_OK)
        note_cells(run, ts_build_world(build), corner);
    note_files(run, files);
    ts_build_destroy(piece);
    ts_build_destroy(build);
    return status;
}

/* These builds have registries of their own, which gain the files' unknown blocks. */
static void builds_are_read_edited_and_written(void **state)
{
    (void)state;
    static const sample_build samples[] = {
        {"b1.7.3", "fuzz/seeds/document/mcedit-mods", "oak_stairs", "out.schem"},
        {NULL, "tests/data/7dtd/Prefabs/POIs/hut.tts", "crate", "out.tts"}};
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        fail_each_allocation(edit_and_write, &samples[i]);
}

static ts_status draw_state(trial *run)
{
    const ts_render_options options = {sizeof options, .width = 8, .height = 8};
    ts_registry *registry = NULL;
    ts_image *image = NULL;
    ts_status status = ts_registry_open(run->context, "b1.7.3", &registry, &test_error);
    THEN(ts_state_render(registry, 53 * 16, &options, &image, &test_error));
    if (status == TS_OK)
        note_bytes(run, ts_image_pixels(image), (size_t)4 * 8 * 8);
    ts_image_destroy(image);
    ts_registry_destroy(registry);
    return status;
}

static void a_picture_of_one_state(void **state)
{
    (void)state;
    fail_each_allocation(draw_state, NULL);
}

static ts_status save_over(trial *run)
{
    const char *path = run->input;
    const ts_file old = text_file(path, "old"), new = text_file(path, "new");
    const ts_save_options options = {sizeof options, .force = true};
    assert_ok(ts_files_save(test_context(), &old, 1, &options, &test_error));
    ts_status status = ts_files_save(run->context, &new, 1, &options, &test_error);
    ts_file found = read_test_file(path);
    assert_string_equal(found.bytes, status == TS_OK ? "new" : "old");
    free_test_file(found);
    return status;
}

static void saving_leaves_the_old_file_or_the_new(void **state)
{
    (void)state;
    char folder[] = P_tmpdir "/trueshape-XXXXXX", path[sizeof folder + 8];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/a.tts", folder);
    fail_each_allocation(save_over, path);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0); /* so no temporary file was left */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_recovers),
        cmocka_unit_test(builds_are_read_edited_and_written),
        cmocka_unit_test(a_picture_of_one_state),
        cmocka_unit_test(saving_leaves_the_old_file_or_the_new),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
