/* Region files of every era. */
#include "base/cells.h"
#include "formats/samples.h"

#include <lz4.h>

#define AIR_AND_STONE "[{Name:\"air\"},{Name:\"stone\"}]"
#define FOUR "{Name:\"air\"},{Name:\"air\"},{Name:\"air\"},{Name:\"air\"},"
#define SEVENTEEN "[" FOUR FOUR FOUR FOUR "{Name:\"stone\"}]"

/* Each has one stone, at x 12 of its section. With five bits that index crosses two longs. */
static void every_era_is_read(void **state)
{
    (void)state;
    static const struct {
        const char *chunk, *game;
        int32_t y;
    } eras[] = {
        {"{Level:{xPos:-33,zPos:2,Blocks:[B;0*24592,1,0*8175],Data:[B;0*16384]}}", "b1.7.3", 16},
        {"{Level:{xPos:-33,zPos:2,Sections:[{Y:1b,Blocks:[B;0*12,1,0*4083],Data:[B;0*2048]}]}}",
         "1.8", 16},
        {"{DataVersion:1631,Level:{xPos:-33,zPos:2,Sections:[{Y:-1b},{Y:1b,Palette:" SEVENTEEN
         ",BlockStates:[L;0,1,0*318]}]}}",
         "1.13.2", 16},
        {"{DataVersion:2586,Level:{xPos:-33,zPos:2,Sections:[{Y:20b,Palette:" SEVENTEEN
         ",BlockStates:[L;0,16,0*340]}]}}",
         "1.16.5", 320},
        {"{DataVersion:3465,xPos:-33,zPos:2,sections:[{Y:-4b,block_states:{palette:" AIR_AND_STONE
         ",data:[L;0x1000000000000,0*255]}}]}",
         "1.20.1", -64},
        {"{DataVersion:3465,xPos:-33,zPos:2,sections:[{Y:0b,block_states:{palette:[{\"\":\"air\"},"
         "{id:\"stone\"}],data:[L;0x1000000000000,0*255]}},{Y:1b,block_states:{palette:[\"air\"]}}]"
         "}",
         "1.20.1", 0}};
    for (size_t i = 0; i < COUNT_OF(eras); i++) {
        ts_cell stone = {-33 * 16 + 12, eras[i].y, 32};
        for (int is_bare = 0; is_bare < 2; is_bare++) {
            tsi_buffer chunk = document("%s", eras[i].chunk);
            ts_build *build = read_sample(is_bare ? compressed(chunk, TS_WRAPPER_ZLIB)
                                                  : region_of(-33, 2, chunk));
            assert_string_equal(ts_registry_game(ts_build_registry(build))->name, eras[i].game);
            assert_area(ts_build_area(build), stone, stone);
            assert_memory_equal(state_at(build, stone.x, stone.y, stone.z), "stone", 5);
            assert_true(is_loaded(build, stone.x, 100, stone.z));
            assert_false(is_loaded(build, stone.x, 100, stone.z + 16));
            ts_build_destroy(build);
        }
    }
}

static tsi_buffer lz4_stream(tsi_buffer plain, uint32_t checksum)
{
    char packed[512];
    int size =
        LZ4_compress_default((const char *)plain.bytes, packed, (int)plain.size, sizeof packed);
    tsi_buffer stream = {.context = test_context()};
    tsi_buffer_append(&stream, "LZ4Block\x26", 9);
    tsi_buffer_append_le(&stream, (uint64_t)size, 4);
    tsi_buffer_append_le(&stream, plain.size, 4);
    tsi_buffer_append_le(&stream, checksum, 4);
    tsi_buffer_append(&stream, packed, (size_t)size);
    tsi_buffer_append(&stream, "LZ4Block\x16\0\0\0\0\0\0\0\0\0\0\0\0", 21);
    tsi_buffer_free(&plain);
    return stream;
}

static void every_compression_is_read_and_damage_is_reported(void **state)
{
    (void)state;
    const uint32_t checksum_of_chunk_3 = 0xa0d847c; /* from the reference xxHash */
    tsi_buffer region = empty_region();
    for (uint8_t type = 1; type <= 3; type++)
        add_chunk(&region, type - 1, 0, type, stone_chunk(type - 1, 0));
    add_chunk(&region, 3, 0, 4, lz4_stream(stone_chunk(3, 0), checksum_of_chunk_3));
    add_chunk(&region, 4, 0, 130, (tsi_buffer){.context = test_context()});
    add_chunk(&region, 5, 0, 130, (tsi_buffer){.context = test_context()});
    add_chunk(&region, 6, 0, 127, stone_chunk(6, 0));
    add_chunk(&region, 7, 0, 4, lz4_stream(stone_chunk(7, 0), checksum_of_chunk_3));
    add_chunk(&region, 8, 0, 2, stone_chunk(8, 0));
    region.size -= 10;
    put_scratch_file("r.0.0.mca", region);
    put_scratch_file("c.4.0.mcc", compressed(stone_chunk(4, 0), TS_WRAPPER_ZLIB));

    const char *const paths[] = {"r.0.0.mca", ""};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        ts_build *build;
        assert_ok(ts_build_open(test_context(), scratch_path(paths[i]), NULL, &build, &test_error));
        assert_int_equal(count_blocks(build), 5 * 4096);
        for (int32_t x = 0; x <= 8; x++)
            assert_int_equal(is_loaded(build, x * 16, 0, 0), x < 5);
        const ts_warnings *warnings = ts_build_warnings(build);
        assert_int_equal(ts_warnings_count(warnings), 4);
        assert_true(has_warning(warnings, "r.0.0.mca: chunk 5, 0: its .mcc file is missing"));
        assert_true(has_warning(warnings, "type 127"));
        assert_true(has_warning(warnings, "chunk 7, 0: the LZ4 block"));
        assert_true(has_warning(warnings, "chunk 8, 0: the zlib stream"));
        ts_build_destroy(build);
    }
}

static void the_newest_chunk_decides_the_game(void **state)
{
    (void)state;
    tsi_buffer region = region_of(0, 0,
                                  document("{DataVersion:1343,Level:{xPos:0,zPos:0,Sections:[{Y:0b,"
                                           "Blocks:[B;0*15,85,0*4080],Data:[B;0*2048]}]}}"));
    add_chunk(&region, 1, 0, 2, stone_chunk(1, 0));
    ts_build *build = read_sample(region);
    assert_block(build, 15, 0, 0,
                 "oak_fence[east=true,north=false,south=false,waterlogged=false,west=false]");
    ts_build_destroy(build);
}

static void a_region_with_no_blocks_says_why(void **state)
{
    (void)state;
    const struct {
        tsi_buffer file;
        const char *why;
    } cases[] = {{{.context = test_context()}, "no chunks"},
                 {empty_region(), "no chunks"},
                 {region_of(0, 0, document("{Position:[I;0,0],Entities:[]}")), "entities"},
                 {region_of(0, 0, document("{xPos:0,zPos:0,Status:\"biomes\"}")), "unfinished"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_build *build;
        assert_ok(try_reading(cases[i].file, "r.0.0.mca", NULL, &build));
        assert_true(tsi_area_is_empty(ts_build_area(build)));
        assert_true(has_warning(ts_build_warnings(build), cases[i].why));
        ts_build_destroy(build);
    }
}

static void a_large_chunk_is_read_on_its_own(void **state)
{
    (void)state;
    tsi_buffer region = region_of(0, 0, stone_chunk(0, 0));
    add_chunk(&region, 1, 0, 2,
              document("{xPos:1,zPos:0,bulk:[L;0*700000],sections:[{Y:0b,block_states:{palette:["
                       "\"dirt\"]}}]}"));
    ts_build *build = read_sample(region);
    assert_block(build, 16, 0, 0, "dirt");
    ts_build_destroy(build);
}

static void names_outweigh_the_stamps_of_a_region(void **state)
{
    (void)state;
    ts_build *build =
        read_sample(region_of(0, 0,
                              document("{DataVersion:2586,xPos:0,zPos:0,sections:[{Y:0b,block_"
                                       "states:{palette:[\"cherry_slab\"]}}]}")));
    assert_block(build, 0, 0, 0, "cherry_slab[type=bottom,waterlogged=false]");
    assert_int_equal(ts_warnings_count(ts_build_warnings(build)), 0);
    ts_build_destroy(build);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_era_is_read),
        with_folder(every_compression_is_read_and_damage_is_reported),
        cmocka_unit_test(the_newest_chunk_decides_the_game),
        cmocka_unit_test(a_region_with_no_blocks_says_why),
        cmocka_unit_test(a_large_chunk_is_read_on_its_own),
        cmocka_unit_test(names_outweigh_the_stamps_of_a_region),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
