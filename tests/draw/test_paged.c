/* A world that does not fit in its memory is drawn and exported as one that does. */
#include "support/region.h"

enum { CHUNKS = 7, UNCOMPRESSED = 3, WIDTH = 96, HEIGHT = 60 };

static tsi_buffer region;
static ts_folder_entry region_entry;

/* Islands in a sea. */
static int make_region(void **state)
{
    (void)state;
    region = empty_region();
    for (int32_t index = 0; index < CHUNKS * CHUNKS; index++) {
        int32_t x = index % CHUNKS, z = index / CHUNKS;
        add_chunk(&region, x, z, UNCOMPRESSED,
                  layered_chunk(x, z, index % 2 ? "sand" : "bricks",
                                index % 3 ? "water" : "grass_block"));
    }
    region_entry = (ts_folder_entry){"region/r.0.0.mca", region.size};
    return 0;
}

static int free_region(void **state)
{
    (void)state;
    tsi_buffer_free(&region);
    return 0;
}

static ts_status read_region(void *user, size_t entry, uint64_t offset, uint8_t *bytes,
                             size_t count, ts_error *error)
{
    (void)user, (void)entry, (void)error;
    memcpy(bytes, region.bytes + offset, count);
    return TS_OK;
}

static ts_build *open_world(uint64_t memory)
{
    const ts_folder folder = {sizeof folder, "islands", &region_entry, 1, NULL, read_region, NULL};
    const ts_build_options options = {.size = sizeof options, .memory = memory};
    ts_build *build;
    assert_ok(ts_build_open_folder(test_context(), &folder, &options, &build, &test_error));
    return build;
}

static bool holds_everything(const ts_build *build)
{
    return ts_world_sections(ts_build_world(build), NULL, 0) == (size_t)2 * CHUNKS * CHUNKS;
}

static void pieces_join_without_seams(void **state)
{
    (void)state;
    /* These look steeply down from over the middle, so that no backdrop is in view. */
    const double eye[3] = {50, 75, 60}, targets[2][3] = {{52, 32, 55}, {47, 32, 63}};
    ts_build *roomy = open_world(0), *cramped = open_world(1);
    for (size_t view = 0; view < COUNT_OF(targets); view++) {
        const ts_render_options options = {
            .size = sizeof options, .width = WIDTH, .eye = eye, .target = targets[view]};
        ts_image *whole, *pieced;
        assert_ok(ts_build_render(roomy, &options, &whole, &test_error));
        assert_ok(ts_build_render(cramped, &options, &pieced, &test_error));
        assert_true(holds_everything(roomy) && !holds_everything(cramped));

        size_t different = 0;
        for (size_t i = 0; i < (size_t)4 * WIDTH * HEIGHT; i++)
            different += abs(ts_image_pixels(whole)[i] - ts_image_pixels(pieced)[i]) > 8;
        assert_in_range(different, 0, WIDTH * HEIGHT / 100);
        ts_cell cells[2];
        assert_true(ts_image_outlined(whole, &cells[0], NULL));
        assert_true(ts_image_outlined(pieced, &cells[1], NULL));
        assert_memory_equal(&cells[0], &cells[1], sizeof *cells);
        ts_image_destroy(whole);
        ts_image_destroy(pieced);
    }
    ts_build_destroy(roomy);
    ts_build_destroy(cramped);
}

static void tiles_export_no_faces_between_them(void **state)
{
    (void)state;
    const int32_t sea_bed = 15;
    const ts_mesh_options options = {.size = sizeof options, .cut_y = &sea_bed};
    ts_build *cramped = open_world(1);
    ts_files *files;
    assert_ok(ts_build_write_glb(cramped, "bed.glb", &options, &files, &test_error));
    assert_false(holds_everything(cramped));

    /* The bed is a chequerboard: each chunk has a top and a bottom, and a side on the rim. */
    char expected[64];
    snprintf(expected, sizeof expected, "\"byteLength\":%d,\"byteStride\"",
             (2 * CHUNKS * CHUNKS + 4 * CHUNKS) * 4 * 24);
    const ts_file *file = ts_files_items(files);
    assert_non_null(memmem(file->bytes, file->size, expected, strlen(expected)));
    ts_files_destroy(files);
    ts_build_destroy(cramped);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_join_without_seams),
        cmocka_unit_test(tiles_export_no_faces_between_them),
    };
    return cmocka_run_group_tests(tests, make_region, free_region);
}
