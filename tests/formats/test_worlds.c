/* Folders of region files, which are paged in and out. */
#include "formats/minecraft/cargo.h"
#include "formats/samples.h"

static ts_status open_world(const char *path, ts_build_options options, ts_build **build)
{
    options.size = sizeof options;
    return ts_build_open(test_context(), scratch_path(path), &options, build, &test_error);
}

static void dimensions_are_found_in_both_layouts(void **state)
{
    (void)state;
    static const char *const files[] = {
        "w/region/r.0.0.mca",       "w/dimensions/minecraft/overworld/region/r.0.0.mca",
        "w/DIM-1/region/r.0.0.mca", "w_the_end/DIM1/region/r.0.0.mca",
        "w/DIM7/region/r.0.0.mca",  "w/dimensions/mod/sky/region/r.0.0.mca",
        "w/DIM-1/region/r.0.0.mcr"};
    for (int32_t i = 0; i < (int32_t)COUNT_OF(files); i++)
        put_scratch_file(files[i], region_of(i, 0, stone_chunk(i, 0)));
    put_scratch_file("w/level.dat",
                     compressed(document("{Data:{DataVersion:3955}}"), TS_WRAPPER_GZIP));
    static const struct {
        const char *path, *dimension;
        int32_t chunk;
    } cases[] = {{"w", NULL, 1},        {"w/level.dat", "overworld", 1},
                 {"w/", "nether", 2},   {"w", "minecraft:the_end", 3},
                 {"w", "7", 4},         {"w", "mod:sky", 5},
                 {"w/region", NULL, 0}, {"w_the_end", NULL, 3}};
    ts_build *build;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(
            open_world(cases[i].path, (ts_build_options){.dimension = cases[i].dimension}, &build));
        assert_int_equal(ts_build_area(build).min.x, cases[i].chunk * 16);
        assert_string_equal(ts_registry_game(ts_build_registry(build))->name,
                            i < 6 ? "1.21.1" : "1.20.1");
        assert_int_equal(count_blocks(build), 4096);
        ts_build_destroy(build);
    }
    assert_fails(open_world("w", (ts_build_options){.dimension = "moon"}, &build), TS_ERR_NOT_FOUND,
                 "mod:sky");
    assert_fails(open_world("", (ts_build_options){0}, &build), TS_ERR_NOT_FOUND, "not a world");
    put_scratch_file("bedrock/db/CURRENT", empty_region());
    assert_fails(open_world("bedrock", (ts_build_options){0}, &build), TS_ERR_UNSUPPORTED,
                 "Bedrock");
}

static void a_world_with_no_blocks_says_why(void **state)
{
    (void)state;
    ts_build *build;
    put_scratch_file("region/r.0.0.mca",
                     region_of(0, 0, document("{xPos:0,zPos:0,Status:\"biomes\"}")));
    put_scratch_file("region/r.1.0.mca", stone_chunk(32, 0));
    assert_ok(open_world("", (ts_build_options){0}, &build));
    assert_int_equal(count_blocks(build), 0);
    assert_true(has_warning(ts_build_warnings(build), "no blocks: its chunks are unfinished"));
    assert_true(has_warning(ts_build_warnings(build), "region/r.1.0.mca: the file ends after"));
    ts_build_destroy(build);
}

enum { BUDGET = 1 << 20, FIRST = -32, LAST = 31, ROWS = 8 };

/* Two regions with a floor of stone, and a mod's block in the last chunk. */
static void make_long_world(void)
{
    tsi_buffer west = empty_region(), east = empty_region();
    for (int32_t z = 0; z < ROWS; z++) {
        for (int32_t x = FIRST; x <= LAST; x++)
            add_chunk(x < 0 ? &west : &east, x, z, 3, stone_chunk(x, z));
    }
    add_chunk(&east, LAST, 0, 3,
              document("{DataVersion:3465,xPos:31,zPos:0,sections:[{Y:1b,block_states:{palette:"
                       "[\"mod:wall\"]}}],block_entities:[{id:\"mod:wall\",x:500,y:17,z:1}]}"));
    put_scratch_file("region/r.-1.0.mca", west);
    put_scratch_file("region/r.0.0.mca", east);
    put_scratch_file("entities/r.0.0.mca",
                     region_of(LAST, 0,
                               document("{Position:[I;31,0],Entities:[{id:\"pig\","
                                        "Pos:[499d,16d,2d]},{id:\"cow\",Pos:[511d,16d,2d]}]}")));
}

static void note_progress(void *user, const char *task, uint64_t done, uint64_t total)
{
    assert_string_equal(task, "reading chunks");
    assert_true(done <= total);
    *(uint64_t *)user = done;
}

static ts_status check_tile(void *user, ts_area tile, ts_error *error)
{
    (void)error;
    assert_true(is_loaded(user, tile.min.x, 0, tile.min.z));
    assert_true(ts_world_memory(ts_build_world(user)).section_bytes <= BUDGET);
    return TS_OK;
}

static void a_world_stays_within_its_memory(void **state)
{
    (void)state;
    make_long_world();
    for (uint32_t threads = 1; threads <= 3; threads += 2) {
        ts_build *build;
        uint64_t done = 0;
        assert_ok(open_world("",
                             (ts_build_options){.threads = threads,
                                                .memory = BUDGET,
                                                .progress = note_progress,
                                                .progress_user = &done},
                             &build));
        assert_true(ts_build_is_paged(build));
        assert_false(is_loaded(build, 0, 0, 0));
        assert_ok(ts_build_set(build, (ts_cell){-500, 40, 3}, 1, &test_error));
        assert_int_equal(count_blocks(build), (LAST - FIRST + 1) * ROWS * 4096 + 1);
        assert_int_equal(done, (LAST - FIRST + 1) * ROWS);
        assert_true(has_warning(ts_build_warnings(build), "mod:wall"));
        assert_ok(ts_build_scan(build, ts_build_area(build), check_tile, build, &test_error));
        assert_false(is_loaded(build, -400, 0, 0));
        assert_block(build, -500, 40, 3, "stone");
        assert_fails(ts_build_load_area(build, ts_build_area(build), &test_error), TS_ERR_LIMIT,
                     "do not fit");
        ts_build_destroy(build);
    }
}

static void a_ray_loads_as_it_goes(void **state)
{
    (void)state;
    make_long_world();
    ts_build *build;
    ts_hit hit;
    assert_ok(open_world("", (ts_build_options){.memory = 1}, &build));
    assert_ok(
        ts_build_cast_ray(build, &(ts_ray){{-500, 20, 8}, {1e15, 20, 8}}, NULL, &hit, &test_error));
    assert_true(hit.hit && !hit.unloaded);
    assert_int_equal(hit.cell.x, LAST * 16);
    assert_false(is_loaded(build, -500, 0, 8));
    assert_ok(
        ts_build_cast_ray(build, &(ts_ray){{-900, 20, 8}, {900, 20, 8}}, NULL, &hit, &test_error));
    assert_true(hit.hit && hit.unloaded);
    assert_ok(
        ts_build_cast_ray(build, &(ts_ray){{400, 20, 99}, {-400, 20, 9}}, NULL, &hit, &test_error));
    assert_true(!hit.hit && !hit.unloaded);
    assert_ok(ts_build_cast_ray(build, &(ts_ray){{400, 20, 40}, {-900, 20, 40}}, NULL, &hit,
                                &test_error));
    assert_true(!hit.hit && hit.unloaded);
    ts_build_destroy(build);
}

static void an_area_of_a_world_is_written_with_its_entities(void **state)
{
    (void)state;
    make_long_world();
    ts_build *build;
    ts_area area = {{500, 17, 20}, {490, 14, 1}};
    assert_ok(open_world("", (ts_build_options){.area = &area, .memory = 1}, &build));
    const uint64_t blocks = (11 * 20 - 5 * 15) * 2 + 5 * 15 * 2;
    assert_int_equal(count_blocks(build), blocks);
    ts_build *copy = rewritten(build, "a.schem", 0, NULL);
    assert_area(ts_build_area(copy), (ts_cell){0, 0, 0}, (ts_cell){10, 3, 19});
    assert_int_equal(count_blocks(copy), blocks);
    assert_block(copy, 10, 3, 0, "mod:wall");
    assert_non_null(tsi_build_data(copy, (ts_cell){10, 3, 0}, TSI_CHANNEL_BLOCK_ENTITY).bytes);
    assert_int_equal(tsi_cargo_of(copy)->entities.count, 1);
    assert_exactly(tsi_cargo_of(copy)->entities.items[0].position[0], 9);
    ts_build_destroy(copy);
    ts_build_destroy(build);
}

static void a_turned_area_may_reach_beyond_the_chunks(void **state)
{
    (void)state;
    make_long_world();
    ts_build *build;
    ts_area area = {{-300, 15, 0}, {299, 16, 2}};
    assert_ok(open_world("", (ts_build_options){.area = &area}, &build));
    assert_ok(ts_build_transform(build, TS_MIRROR_NONE, 1, &test_error));
    ts_build *copy = rewritten(build, "a.schem", 0, NULL);
    assert_area(ts_build_area(copy), (ts_cell){0, 0, 0}, (ts_cell){2, 1, 599});
    assert_int_equal(count_blocks(copy), 600 * 3);
    ts_build_destroy(copy);
    ts_build_destroy(build);
}

static void a_folder_of_regions_takes_the_newest_version(void **state)
{
    (void)state;
    put_scratch_file("r.0.0.mca",
                     region_of(0, 0, document("{DataVersion:1343,Level:{xPos:0,zPos:0}}")));
    put_scratch_file("r.1.0.mca", region_of(32, 0, stone_chunk(32, 0)));
    ts_build *build;
    assert_ok(ts_build_open(test_context(), scratch_path(""), NULL, &build, &test_error));
    assert_string_equal(ts_registry_game(ts_build_registry(build))->name, "1.20.1");
    ts_build_destroy(build);
}

static void an_area_of_a_tall_world_is_written_at_every_height(void **state)
{
    (void)state;
    put_scratch_file(
        "r.0.0.mca",
        region_of(
            0, 0,
            document("{DataVersion:2730,Level:{xPos:0,zPos:0,Sections:[{Y:-2b,Palette:[\"stone\"]},"
                     "{Y:20b,Palette:[\"dirt\"]}]}}")));
    ts_area column = {{1, -TS_COORDINATE_LIMIT, 1}, {1, TS_COORDINATE_LIMIT, 1}};
    ts_build_options options = {sizeof options, .area = &column};
    ts_build *build;
    assert_ok(ts_build_open(test_context(), scratch_path(""), &options, &build, &test_error));
    ts_build *copy = rewritten(build, "a.schem", 0, NULL);
    assert_int_equal(count_blocks(copy), 32);
    assert_block(copy, 0, 0, 0, "stone");
    assert_block(copy, 0, 367, 0, "dirt");
    ts_build_destroy(copy);
    ts_build_destroy(build);

    ts_files *files;
    assert_ok(ts_build_open(test_context(), scratch_path(""), NULL, &build, &test_error));
    assert_ok(ts_build_write_glb(build, "a.glb", NULL, &files, &test_error));
    const ts_file *file = ts_files_items(files);
    tsi_slice text = {(const char *)file->bytes, file->size};
    assert_true(tsi_slice_contains(text, tsi_slice_of("minecraft:stone")));
    assert_true(tsi_slice_contains(text, tsi_slice_of("minecraft:dirt")));
    ts_files_destroy(files);
    ts_build_destroy(build);
}

static void edits_where_there_is_no_chunk_are_written(void **state)
{
    (void)state;
    tsi_buffer region = region_of(0, 0, stone_chunk(0, 0));
    add_chunk(&region, 5, 0, 2, stone_chunk(5, 0));
    put_scratch_file("r.0.0.mca", region);
    ts_build *build;
    assert_ok(ts_build_open(test_context(), scratch_path(""), NULL, &build, &test_error));
    ts_block dirt;
    assert_true(ts_registry_find_block(ts_build_registry(build), "dirt", &dirt));
    ts_state block = ts_block_first_state(ts_build_registry(build), dirt);
    const int32_t places[] = {-20, -40, 40, 400, 600};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_ok(ts_build_set(build, (ts_cell){places[i], 1, 1}, block, &test_error));
    assert_int_equal(count_blocks(build), 2 * 4096 + COUNT_OF(places));
    ts_build *copy = rewritten(build, "a.schem", 0, NULL);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_block(copy, places[i] + 40, 1, 1, "dirt");
    ts_build_destroy(copy);
    ts_build_destroy(build);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        with_folder(a_world_with_no_blocks_says_why),
        with_folder(dimensions_are_found_in_both_layouts),
        with_folder(a_world_stays_within_its_memory),
        with_folder(a_turned_area_may_reach_beyond_the_chunks),
        with_folder(a_ray_loads_as_it_goes),
        with_folder(an_area_of_a_world_is_written_with_its_entities),
        with_folder(a_folder_of_regions_takes_the_newest_version),
        with_folder(an_area_of_a_tall_world_is_written_at_every_height),
        with_folder(edits_where_there_is_no_chunk_are_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
