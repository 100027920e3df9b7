#include "formats/minecraft/cargo.h"
#include "formats/samples.h"

static const struct {
    const char *name;
    uint32_t version;
} targets[] = {{"a.schem", 2}, {"a.schem", 3}, {"a.litematic", 0}, {"a.nbt", 0}};

static tsi_nbt entity_member(const ts_build *build, size_t index, const char *name)
{
    return tsi_nbt_member(tsi_nbt_compound(tsi_cargo_of(build)->entities.items[index].data), name);
}

static void assert_text(tsi_nbt value, const char *text)
{
    assert_true(tsi_slice_equal(tsi_nbt_text(value), tsi_slice_of(text)));
}

static void assert_chest_at(const ts_build *build, ts_cell cell)
{
    tsi_span data = tsi_build_data(build, cell, TSI_CHANNEL_BLOCK_ENTITY);
    assert_non_null(data.bytes);
    assert_text(tsi_nbt_member(tsi_nbt_compound(data), "id"), "minecraft:chest");
    assert_text(tsi_nbt_member(tsi_nbt_compound(data), "Lock"), "key");
}

static void assert_pig(const ts_build *build, size_t index, double x, double z, double yaw)
{
    const double *position = tsi_cargo_of(build)->entities.items[index].position;
    double rotation[2];
    assert_exactly(position[0], x);
    assert_exactly(position[1], 1);
    assert_exactly(position[2], z);
    assert_text(entity_member(build, index, "id"), "minecraft:pig");
    assert_exactly(tsi_nbt_real(entity_member(build, index, "Health")), 7);
    assert_true(tsi_nbt_reals(entity_member(build, index, "Rotation"), rotation, 2));
    assert_exactly(rotation[0], yaw);
}

static void every_java_source_becomes_every_target(void **state)
{
    (void)state;
    for (sample_kind kind = 0; kind < SAMPLE_COUNT; kind++) {
        for (size_t i = 0; i < COUNT_OF(targets) && kind != SAMPLE_MCSTRUCTURE; i++) {
            ts_build *build = read_sample(sample(kind));
            ts_build *copy = rewritten(build, targets[i].name, targets[i].version, NULL);
            assert_area(ts_build_area(copy), (ts_cell){0, 0, 0}, (ts_cell){1, 1, 2});
            assert_int_equal(count_blocks(copy), 3);
            assert_block(copy, 1, 0, 0,
                         "oak_stairs[facing=east,half=top,shape=straight,waterlogged=false]");
            assert_chest_at(copy, (ts_cell){0, 1, 2});
            assert_int_equal(tsi_cargo_of(copy)->entities.count, 1);
            assert_pig(copy, 0, 0.5, 0.25, 90);
            ts_build_destroy(copy);
            ts_build_destroy(build);
        }
    }
}

static void what_is_lost_is_reported(void **state)
{
    (void)state;
    static const struct {
        sample_kind kind;
        const char *name, *lost;
    } cases[] = {{SAMPLE_SPONGE_3, "a.nbt", "biomes"},
                 {SAMPLE_STRUCTURE, "a.schem", "8 cells"},
                 {SAMPLE_STRUCTURE, "a.litematic", "8 cells"},
                 {SAMPLE_MCEDIT, "a.schem", "before 1.13"},
                 {SAMPLE_REGION, "a.schem", "biomes"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_build *build = read_sample(sample(cases[i].kind));
        ts_build_destroy(rewritten(build, cases[i].name, 0, cases[i].lost));
        ts_build_destroy(build);
    }
}

static void a_format_keeps_what_is_its_own(void **state)
{
    (void)state;
    ts_build *build = read_sample(sample(SAMPLE_SPONGE_3));
    ts_build *copy = rewritten(build, "a.schem", 0, NULL);
    assert_int_equal(tsi_cargo_of(copy)->extras.count, 1);
    assert_int_equal(tsi_cargo_of(copy)->data_version, 3465);
    ts_build_destroy(copy);
    ts_build_destroy(build);

    build = read_sample(sample(SAMPLE_SPONGE_2));
    copy = rewritten(build, "a.schem", 0, NULL);
    assert_int_equal(ts_build_format_version(copy), 2);
    assert_int_equal(tsi_cargo_of(copy)->origin.z, -200);
    ts_build_destroy(copy);
    ts_build_destroy(build);

    build = read_sample(sample(SAMPLE_STRUCTURE));
    copy = rewritten(build, "a.nbt", 0, NULL);
    assert_non_null(tsi_build_data(copy, (ts_cell){1, 1, 2}, TSI_CHANNEL_VOID).bytes);
    assert_null(tsi_build_data(copy, (ts_cell){1, 1, 1}, TSI_CHANNEL_VOID).bytes);
    ts_build_destroy(copy);
    ts_build_destroy(build);
}

static void entities_move_with_their_cells(void **state)
{
    (void)state;
    ts_build *build = read_sample(sample(SAMPLE_SPONGE_2));
    assert_ok(ts_build_transform(build, TS_MIRROR_NONE, 1, &test_error));
    ts_build *turned = rewritten(build, "a.schem", 0, NULL);
    assert_chest_at(turned, (ts_cell){0, 1, 0});
    assert_pig(turned, 0, 2.75, 0.5, -180);

    assert_ok(ts_build_undo(build, &test_error));
    assert_ok(ts_build_transform(build, TS_MIRROR_X, 0, &test_error));
    assert_ok(ts_build_paste(build, turned, (ts_cell){-10, 0, 0}, NULL, &test_error));
    ts_build *both = rewritten(build, "a.litematic", 0, NULL);
    assert_chest_at(both, (ts_cell){11, 1, 2});
    assert_chest_at(both, (ts_cell){0, 1, 0});
    assert_pig(both, 0, 11.5, 0.25, -90);
    assert_pig(both, 1, 2.75, 0.5, -180);
    ts_build_destroy(both);
    ts_build_destroy(turned);
    ts_build_destroy(build);
}

static void hanging_entities_turn_to_their_wall(void **state)
{
    (void)state;
    ts_build *build = read_sample(document(
        "{DataVersion:3465,size:[4,1,2],palette:[{Name:\"stone\"}],blocks:[{pos:[0,0,0],state:0}],"
        "entities:[{pos:[1d,0.5d,1.03125d],nbt:{id:\"minecraft:painting\",facing:0b,"
        "Pos:[101d,64.5d,1.03125d],TileX:100,TileY:64,TileZ:1}},{pos:[3.5d,0.5d,1.03125d],"
        "nbt:{id:\"minecraft:item_frame\",Facing:3b,block_pos:[I;900,9,9]}}]}"));
    assert_ok(ts_build_transform(build, TS_MIRROR_X, 1, &test_error));
    ts_build *copy = rewritten(build, "a.schem", 3, NULL);
    const tsi_kept_entity *entities = tsi_cargo_of(copy)->entities.items;
    assert_area((ts_area){entities[0].anchor, entities[1].anchor}, (ts_cell){0, 0, 2},
                (ts_cell){0, 0, 0});
    assert_int_equal(tsi_nbt_integer(entity_member(copy, 0, "facing"), -1), 1);
    assert_int_equal(tsi_nbt_integer(entity_member(copy, 1, "Facing"), -1), TS_FACE_WEST);
    ts_build_destroy(copy);
    ts_build_destroy(build);
}

static void old_builds_are_written_with_their_joins(void **state)
{
    (void)state;
    ts_build *build =
        read_sample(document("{Width:3s,Height:1s,Length:1s,Blocks:[B;85,1,253],Data:[B;0,1,3]}"));
    ts_build *copy = rewritten(build, "a.schem", 0, "unknown:253");
    assert_block(copy, 0, 0, 0,
                 "oak_fence[east=true,north=false,south=false,waterlogged=false,west=false]");
    assert_block(copy, 1, 0, 0, "granite");
    assert_block(copy, 2, 0, 0, "unknown:253[meta=3]");
    ts_build_destroy(copy);
    ts_build_destroy(build);
}

static void many_states_across_sections_read_back(void **state)
{
    (void)state;
    ts_build *build;
    assert_ok(ts_build_create(test_context(), NULL, &build, &test_error));
    ts_area area = {{-19, -2, 7}, {17, 15, 18}};
    uint32_t next = 0;
    TSI_FOR_CELLS (cell, area) {
        if ((cell.x + cell.y + cell.z) % 7 == 0)
            assert_ok(ts_build_set(build, cell, 1 + next++ % 600 * 37, &test_error));
    }
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        ts_build *copy = rewritten(build, targets[i].name, targets[i].version, NULL);
        TSI_FOR_CELLS (cell, area)
            assert_int_equal(ts_world_get(ts_build_world(copy), tsi_cell_subtract(cell, area.min)),
                             ts_world_get(ts_build_world(build), cell));
        ts_build_destroy(copy);
    }
    ts_build_destroy(build);
}

static void impossible_writes_are_refused(void **state)
{
    (void)state;
    ts_files *files;
    ts_build *build = read_sample(sample(SAMPLE_MCSTRUCTURE));
    assert_fails(ts_build_write(build, "a.schem", NULL, &files, &test_error), TS_ERR_UNSUPPORTED,
                 "a.schem: the format is Java Edition's");
    ts_build_destroy(build);
    build = read_sample(sample(SAMPLE_SPONGE_2));
    assert_fails(ts_build_write(build, "a.mca", NULL, &files, &test_error), TS_ERR_UNSUPPORTED,
                 "a.mca");
    ts_write_options options = {sizeof options, .version = 1};
    assert_fails(ts_build_write(build, "a.schem", &options, &files, &test_error),
                 TS_ERR_UNSUPPORTED, "versions 2 and 3");
    options = (ts_write_options){sizeof options, .area = &(ts_area){{0, 0, 0}, {70000, 0, 0}}};
    assert_fails(ts_build_write(build, "a.schem", &options, &files, &test_error), TS_ERR_LIMIT,
                 "smaller area");
    ts_build_destroy(build);
}

static void old_block_entities_give_their_blocks_a_kind(void **state)
{
    (void)state;
    static const struct {
        int id, metadata;
        const char *members, *block, *written_id;
    } cases[] = {
        {26, 8, "color:11", "blue_bed[facing=south,occupied=false,part=head]", "minecraft:bed"},
        {176, 3, "id:\"Banner\",Base:1", "red_banner[rotation=3]", "minecraft:banner"},
        {177, 4, "id:\"Banner\",Base:0", "black_wall_banner[facing=west]", "minecraft:banner"},
        {144, 1, "id:\"Skull\",SkullType:4b,Rot:6b", "creeper_head[rotation=6]", "minecraft:skull"},
        {144, 5, "id:\"Skull\",SkullType:1b,Rot:0b", "wither_skeleton_wall_skull[facing=east]",
         "minecraft:skull"},
        {140, 0, "id:\"FlowerPot\",Item:38,Data:2", "potted_allium", "FlowerPot"},
        {140, 0, "id:\"FlowerPot\",Item:\"minecraft:tallgrass\",Data:2", "potted_fern",
         "FlowerPot"},
        {140, 0, "id:\"FlowerPot\",Item:\"mod:herb\"", "flower_pot", "FlowerPot"},
        {25, 0, "id:\"Music\",note:7b", "note_block[instrument=harp,note=7,powered=false]",
         "Music"},
        {52, 0, "id:\"MobSpawner\"", "spawner", "minecraft:mob_spawner"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_build *build = read_sample(document(
            "{Width:1,Height:1,Length:1,Blocks:[B;%d],Data:[B;%d],TileEntities:[{x:0,y:0,z:0,%s}]}",
            cases[i].id, cases[i].metadata, cases[i].members));
        ts_build *copy = rewritten(build, "a.schem", 0, NULL);
        assert_block(copy, 0, 0, 0, cases[i].block);
        tsi_span data = tsi_build_data(copy, (ts_cell){0, 0, 0}, TSI_CHANNEL_BLOCK_ENTITY);
        assert_text(tsi_nbt_member(tsi_nbt_compound(data), "id"), cases[i].written_id);
        ts_build_destroy(copy);
        ts_build_destroy(build);
    }
}

static void a_name_that_would_not_read_back_is_refused(void **state)
{
    (void)state;
    ts_files *files;
    ts_build *build =
        read_sample(document("{DataVersion:3465,size:[1,1,1],palette:[{Name:\"mod:a[b\"}],"
                             "blocks:[{state:0,pos:[0,0,0]}]}"));
    assert_fails(ts_build_write(build, "a.schem", NULL, &files, &test_error), TS_ERR_UNSUPPORTED,
                 "mod:a[b");
    ts_build *copy = rewritten(build, "a.litematic", 0, NULL);
    assert_int_equal(count_blocks(copy), 1);
    ts_build_destroy(copy);
    ts_build_destroy(build);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_java_source_becomes_every_target),
        cmocka_unit_test(what_is_lost_is_reported),
        cmocka_unit_test(a_format_keeps_what_is_its_own),
        cmocka_unit_test(entities_move_with_their_cells),
        cmocka_unit_test(hanging_entities_turn_to_their_wall),
        cmocka_unit_test(old_builds_are_written_with_their_joins),
        cmocka_unit_test(many_states_across_sections_read_back),
        cmocka_unit_test(impossible_writes_are_refused),
        cmocka_unit_test(a_name_that_would_not_read_back_is_refused),
        cmocka_unit_test(old_block_entities_give_their_blocks_a_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
