/* The formats that are one document, on files of our own. */
#include "formats/samples.h"

#define ORIGIN ((ts_cell){0, 0, 0})
#define STAIRS "oak_stairs[facing=east,half=top,shape=straight,waterlogged=false]"

static void every_format_is_known_by_content_in_any_wrapper(void **state)
{
    (void)state;
    static const struct {
        ts_format format;
        uint32_t version;
        const char *stairs;
    } kinds[SAMPLE_COUNT] = {{TS_FORMAT_SPONGE, 1, STAIRS},
                             {TS_FORMAT_SPONGE, 2, STAIRS},
                             {TS_FORMAT_SPONGE, 3, STAIRS},
                             {TS_FORMAT_LITEMATIC, 6, STAIRS},
                             {TS_FORMAT_STRUCTURE, 0, STAIRS},
                             {TS_FORMAT_MCEDIT, 0, "oak_stairs[meta=4]"},
                             {TS_FORMAT_MCSTRUCTURE, 1, "upside_down_bit=1"},
                             {TS_FORMAT_REGION, 0, STAIRS}};
    for (sample_kind kind = 0; kind < SAMPLE_COUNT; kind++) {
        for (int wrapper = -1; wrapper <= (kind == SAMPLE_REGION ? -1 : TS_WRAPPER_ZLIB);
             wrapper++) {
            tsi_buffer file =
                wrapper < 0 ? sample(kind) : compressed(sample(kind), (ts_wrapper)wrapper);
            tsi_buffer_append(&file, "\377\377\377\177", 4);
            ts_build *build;
            assert_ok(try_reading(file, "wrong.tts", NULL, &build));
            assert_int_equal(ts_build_format(build), kinds[kind].format);
            assert_int_equal(ts_build_format_version(build), kinds[kind].version);
            assert_area(ts_build_area(build), ORIGIN, (ts_cell){1, 1, 2});
            assert_int_equal(count_blocks(build), 3);
            assert_memory_equal(state_at(build, 0, 0, 0), "stone", 5);
            assert_non_null(strstr(state_at(build, 1, 0, 0), kinds[kind].stairs));
            assert_memory_equal(state_at(build, 0, 1, 2), "chest", 5);
            assert_int_equal(ts_warnings_count(ts_build_warnings(build)), 0);
            ts_build_destroy(build);
        }
    }
}

static void sponge_indices_may_be_long_and_have_gaps(void **state)
{
    (void)state;
    ts_build *build =
        read_sample(document("{Width:20s,Height:17s,Length:1s,Palette:{stone:300,air:5},"
                             "BlockData:[B;5*19,0xac,2,5*319,0xac,2]}"));
    assert_block(build, 19, 0, 0, "stone");
    assert_block(build, 19, 16, 0, "stone");
    assert_int_equal(count_blocks(build), 2);
    ts_build_destroy(build);

    build = read_sample(document("{Width:2s,Height:1s,Length:1s,Palette:{stone:1048576,dirt:7},"
                                 "BlockData:[B;0x80,0x80,0x40,7]}"));
    assert_block(build, 0, 0, 0, "stone");
    assert_block(build, 1, 0, 0, "dirt");
    ts_build_destroy(build);
}

static void a_side_is_an_unsigned_short(void **state)
{
    (void)state;
    ts_build *build = read_sample(document(
        "{Width:40000s,Height:1s,Length:1s,Palette:{air:0,stone:1},BlockData:[B;0*39999,1]}"));
    assert_block(build, 39999, 0, 0, "stone");
    ts_build_destroy(build);
}

static void names_from_mods_and_other_versions_are_reported(void **state)
{
    (void)state;
    const char *text =
        "{DataVersion:2586,Width:3s,Height:1s,Length:1s,BlockData:[B;0,1,2],Palette:{"
        "\"mod:pipe[flow=in]\":0,grass_path:1,\"oak_log[moss=true]\":2}}";
    ts_build *build = read_sample(document("%s", text));
    assert_string_equal(ts_registry_game(ts_build_registry(build))->name, "1.16.5");
    assert_block(build, 0, 0, 0, "mod:pipe[flow=in]");
    assert_block(build, 2, 0, 0, "oak_log[axis=y]");
    assert_true(has_warning(ts_build_warnings(build), "mod:pipe"));
    assert_true(has_warning(ts_build_warnings(build), "oak_log"));
    ts_build_destroy(build);

    ts_build_options options = {sizeof options, .game = "1.21.4"};
    assert_ok(try_reading(document("%s", text), "a", &options, &build));
    assert_block(build, 1, 0, 0, "dirt_path");
    assert_true(has_warning(ts_build_warnings(build), "grass_path"));
    ts_build_destroy(build);
}

static void a_file_with_no_blocks_says_why(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "{Schematic:{Version:3,Width:2s,Height:2s,Length:2s}}",
        "{Width:1s,Height:1s,Length:1s,Palette:{cave_air:0},BlockData:[B;0]}",
        "{Width:0s,Height:5s,Length:5s,Blocks:[B;],Data:[B;]}", "{Version:6,Regions:{}}",
        "{size:[2,2,2],palette:[],blocks:[]}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ts_build *build = read_sample(document("%s", texts[i]));
        assert_area(ts_build_area(build), ORIGIN, (ts_cell){-1, -1, -1});
        assert_true(has_warning(ts_build_warnings(build), "the file has no blocks: its box"));
        ts_build_destroy(build);
    }
}

static void later_regions_win_but_air_never_does(void **state)
{
    (void)state;
    ts_build *build = read_sample(document(
        "{Version:7,Regions:{a:{Position:{x:-20,y:3,z:0},Size:{x:3,y:1,z:1},BlockStates:[L;0x15],"
        "BlockStatePalette:[{Name:\"air\"},{Name:\"stone\"}]},"
        "b:{Position:{x:-17,y:3,z:0},Size:{x:-3,y:-1,z:-1},BlockStates:[L;0x14],"
        "BlockStatePalette:[{id:\"air\"},{id:\"oak_log\",properties:{axis:\"x\"}}]}}}"));
    assert_area(ts_build_area(build), ORIGIN, (ts_cell){3, 0, 0});
    assert_block(build, 1, 0, 0, "stone");
    assert_block(build, 2, 0, 0, "oak_log[axis=x]");
    assert_block(build, 3, 0, 0, "oak_log[axis=x]");
    ts_build_destroy(build);
}

static void the_names_of_1_12_become_ids(void **state)
{
    (void)state;
    const char *text =
        "{DataVersion:922,size:[3,1,1],palettes:[[{Name:\"minecraft:grass\"},"
        "{Name:\"stone_slab\",Properties:{half:\"top\",variant:\"brick\"}},"
        "{Name:\"wooden_door\",Properties:{half:\"upper\",hinge:\"right\",open:\"true\"}}"
        "],[]],blocks:[{pos:[0,0,0],state:0},{pos:[1,0,0],state:1},{pos:[2,0,0],state:2}]}";
    ts_build *build = read_sample(document("%s", text));
    assert_block(build, 0, 0, 0, "grass[meta=0]");
    assert_block(build, 1, 0, 0, "stone_slab[meta=12]");
    assert_block(build, 2, 0, 0, "wooden_door[meta=9]");
    assert_true(has_warning(ts_build_warnings(build), "2 palettes"));
    ts_build_destroy(build);

    ts_build_options options = {sizeof options, .game = "1.20.1"};
    assert_ok(try_reading(document("%s", text), "a", &options, &build));
    assert_block(build, 0, 0, 0, "grass_block[snowy=false]");
    assert_block(build, 1, 0, 0, "brick_slab[type=top,waterlogged=false]");
    ts_build_destroy(build);

    build = read_sample(document("{DataVersion:922,size:[1,1,1],palette:[{Name:\"deepslate\"}],"
                                 "blocks:[{pos:[0,0,0],state:0}]}"));
    assert_block(build, 0, 0, 0, "deepslate[axis=y]");
    ts_build_destroy(build);
}

static void old_blocks_join_in_a_newer_game(void **state)
{
    (void)state;
    ts_build *build;
    ts_build_options options = {sizeof options, .game = "1.20.1"};
    assert_ok(
        try_reading(document("{Width:5s,Height:2s,Length:1s,Blocks:[B;85,85,64,54,54,0,0,64,0,0],"
                             "Data:[B;0,0,5,2,2,0,0,9,0,0]}"),
                    "a", &options, &build));
    assert_block(build, 0, 0, 0,
                 "oak_fence[east=true,north=false,south=false,waterlogged=false,west=false]");
    assert_block(build, 2, 0, 0,
                 "oak_door[facing=south,half=lower,hinge=right,open=true,powered=false]");
    assert_block(build, 2, 1, 0,
                 "oak_door[facing=south,half=upper,hinge=right,open=true,powered=false]");
    assert_block(build, 3, 0, 0, "chest[facing=north,type=left,waterlogged=false]");
    assert_block(build, 4, 0, 0, "chest[facing=north,type=right,waterlogged=false]");
    ts_build_destroy(build);
}

static void high_id_bits_follow_their_writer(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"AddBlocks:[B;0x01],WEOffsetX:0", "unknown:257[meta=0]"},
        {"AddBlocks:[B;0x10],SchematicaMapping:{\"mod:ore\":257s}", "mod:ore[meta=0]"},
        {"AddBlocks:[B;0x10,0x11]", "unknown:257[meta=0]"},
        {"AddBlocks:[B;0x01,0x11]", "unknown:257[meta=0]"},
        {"Add:[B;1]", "unknown:257[meta=0]"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_build *build = read_sample(document(
            "{Width:4,Height:1,Length:1,Blocks:[B;1,0,1,1],Data:[B;0*4],%s}", cases[i][0]));
        assert_block(build, 0, 0, 0, cases[i][1]);
        assert_block(build, 1, 0, 0, "air[meta=0]");
        ts_build_destroy(build);
    }
}

static void properties_outweigh_a_stamp_of_the_other_era(void **state)
{
    (void)state;
    static const struct {
        int stamp;
        const char *stored, *read;
    } cases[] = {{1343, "stone_slab[type=top]", "stone_slab[type=top,waterlogged=false]"},
                 {1343, "snow[layers=2]", "snow[layers=2]"},
                 {1343, "stone_slab[half=top,variant=brick]", "stone_slab[meta=12]"},
                 {3465, "stone_slab[half=top,variant=brick]", "stone_slab[meta=12]"},
                 {3465, "mod:slab[variant=brick]", "mod:slab[variant=brick]"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const int stamp = cases[i].stamp;
        const char *stored = cases[i].stored;
        tsi_buffer files[] = {
            document(
                "{DataVersion:%d,Width:1,Height:1,Length:1,Palette:{\"%s\":0},BlockData:[B;0]}",
                stamp, stored),
            document(
                "{DataVersion:%d,size:[1,1,1],palette:[\"%s\"],blocks:[{pos:[0,0,0],state:0}]}",
                stamp, stored),
            document("{MinecraftDataVersion:%d,Version:5,Regions:{a:{Position:[0,0,0],Size:[1,1,1],"
                     "BlockStatePalette:[\"air\",\"%s\"],BlockStates:[L;1]}}}",
                     stamp, stored)};
        for (size_t j = 0; j < COUNT_OF(files); j++) {
            ts_build *build = read_sample(files[j]);
            assert_block(build, 0, 0, 0, cases[i].read);
            ts_build_destroy(build);
        }
    }
}

static void a_mapping_says_what_ids_meant(void **state)
{
    (void)state;
    ts_build *build = read_sample(document(
        "{Width:4,Height:1,Length:1,Blocks:[B;1,200,3,4],Data:[B;0,4,0,0],SchematicaMapping:"
        "{\"minecraft:gold_block\":1s,oak_stairs:200s,\"minecraft:air\":3s}}"));
    assert_block(build, 0, 0, 0, "gold_block[meta=0]");
    assert_block(build, 1, 0, 0, "oak_stairs[meta=4]");
    assert_block(build, 2, 0, 0, "air[meta=0]");
    assert_block(build, 3, 0, 0, "cobblestone[meta=0]");
    ts_build_destroy(build);
}

static void the_old_stone_slab_is_the_smooth_one(void **state)
{
    (void)state;
    tsi_buffer files[] = {
        document("{Width:1,Height:1,Length:1,Blocks:[B;44],Data:[B;0]}"),
        document(
            "{DataVersion:1631,Width:1,Height:1,Length:1,Palette:{stone_slab:0},BlockData:[B;0]}"),
        document(
            "{DataVersion:1631,Level:{xPos:0,zPos:0,Sections:[{Y:0,Palette:[\"stone_slab\"]}]}}")};
    ts_build_options options = {sizeof options, .game = "1.20.1"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        ts_build *build;
        assert_ok(try_reading(files[i], "a", &options, &build));
        assert_block(build, 0, 0, 0, "smooth_stone_slab[type=bottom,waterlogged=false]");
        ts_build_destroy(build);
    }
}

static void a_replaced_block_loses_its_block_entity(void **state)
{
    (void)state;
    ts_build *build =
        read_sample(document("{Version:6,Regions:{a:{Position:[0,0,0],Size:[2,1,1],"
                             "BlockStatePalette:[\"air\",\"chest\"],"
                             "BlockStates:[L;5],TileEntities:[{x:0,y:0,z:0},{x:1,y:0,z:0}]},"
                             "b:{Position:[0,0,0],Size:[2,1,1],BlockStatePalette:[\"air\","
                             "\"stone\"],BlockStates:[L;1]}}}"));
    assert_null(tsi_build_data(build, ORIGIN, TSI_CHANNEL_BLOCK_ENTITY).bytes);
    assert_non_null(tsi_build_data(build, (ts_cell){1, 0, 0}, TSI_CHANNEL_BLOCK_ENTITY).bytes);
    ts_build_destroy(build);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_is_known_by_content_in_any_wrapper),
        cmocka_unit_test(sponge_indices_may_be_long_and_have_gaps),
        cmocka_unit_test(a_side_is_an_unsigned_short),
        cmocka_unit_test(names_from_mods_and_other_versions_are_reported),
        cmocka_unit_test(a_file_with_no_blocks_says_why),
        cmocka_unit_test(later_regions_win_but_air_never_does),
        cmocka_unit_test(the_names_of_1_12_become_ids),
        cmocka_unit_test(old_blocks_join_in_a_newer_game),
        cmocka_unit_test(high_id_bits_follow_their_writer),
        cmocka_unit_test(properties_outweigh_a_stamp_of_the_other_era),
        cmocka_unit_test(a_mapping_says_what_ids_meant),
        cmocka_unit_test(the_old_stone_slab_is_the_smooth_one),
        cmocka_unit_test(a_replaced_block_loses_its_block_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
