/* A world that does not fit in its memory is drawn and exported as one that does. */
#include "base/buffer.h"
#include "support/check.h"

enum { CHUNKS = 7, SECTOR = 4096, WIDTH = 96, HEIGHT = 60 };
enum { TAG_END = 0, TAG_BYTE = 1, TAG_INT = 3, TAG_STRING = 8, TAG_LIST = 9, TAG_COMPOUND = 10 };

static uint8_t region[(2 + CHUNKS * CHUNKS) * SECTOR];

static void put_text(tsi_buffer *out, const char *text)
{
    tsi_buffer_append_be(out, strlen(text), 2);
    tsi_buffer_append(out, text, strlen(text));
}

/* A tag, followed by a number of `width` bytes. */
static void put_tag(tsi_buffer *out, int type, const char *name, uint64_t number, size_t width)
{
    tsi_buffer_append_be(out, (uint64_t)type, 1);
    put_text(out, name);
    if (width > 0)
        tsi_buffer_append_be(out, number, width);
}

static void open_list(tsi_buffer *out, const char *name, uint32_t compounds)
{
    put_tag(out, TAG_LIST, name, TAG_COMPOUND, 1);
    tsi_buffer_append_be(out, compounds, 4);
}

static void put_section(tsi_buffer *out, uint32_t y, const char *block)
{
    put_tag(out, TAG_BYTE, "Y", y, 1);
    put_tag(out, TAG_COMPOUND, "block_states", 0, 0);
    open_list(out, "palette", 1);
    put_tag(out, TAG_STRING, "Name", 0, 0);
    put_text(out, block);
    tsi_buffer_append_be(out, TAG_END, 3);
}

/* Islands in a sea, in uncompressed chunks of one sector each. */
static int write_region(void **state)
{
    (void)state;
    for (uint32_t index = 0; index < CHUNKS * CHUNKS; index++) {
        uint32_t x = index % CHUNKS, z = index / CHUNKS;
        tsi_buffer out = {.context = test_context()};
        put_tag(&out, TAG_COMPOUND, "", 0, 0);
        put_tag(&out, TAG_INT, "DataVersion", 4189, 4);
        put_tag(&out, TAG_INT, "xPos", x, 4);
        put_tag(&out, TAG_INT, "zPos", z, 4);
        put_tag(&out, TAG_STRING, "Status", 0, 0);
        put_text(&out, "minecraft:full");
        open_list(&out, "sections", 2);
        put_section(&out, 0, index % 2 ? "minecraft:sand" : "minecraft:bricks");
        put_section(&out, 1, index % 3 ? "minecraft:water" : "minecraft:grass_block");
        tsi_buffer_append_be(&out, TAG_END, 1);
        assert_false(out.failed);

        const uint8_t place[4] = {0, 0, (uint8_t)(2 + index), 1};
        const uint8_t header[5] = {0, 0, (uint8_t)((out.size + 1) >> 8), (uint8_t)(out.size + 1),
                                   3};
        memcpy(region + 4 * (x + 32 * z), place, sizeof place);
        memcpy(region + (2 + index) * SECTOR, header, sizeof header);
        memcpy(region + (2 + index) * SECTOR + sizeof header, out.bytes, out.size);
        tsi_buffer_free(&out);
    }
    return 0;
}

static ts_status read_region(void *user, size_t entry, uint64_t offset, uint8_t *bytes,
                             size_t count, ts_error *error)
{
    (void)user, (void)entry, (void)error;
    memcpy(bytes, region + offset, count);
    return TS_OK;
}

static ts_build *open_world(uint64_t memory)
{
    static const ts_folder_entry entry = {"region/r.0.0.mca", sizeof region};
    const ts_folder folder = {sizeof folder, "islands", &entry, 1, NULL, read_region, NULL};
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
    return cmocka_run_group_tests(tests, write_region, NULL);
}
