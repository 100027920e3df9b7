/* A pack that was written for format 1 keeps its meaning. Add to these checks; never change one. */
#include "blocks/state_info.h"
#include "pack_fixture.h"

static scene frozen_scene(const char *game)
{
    scene place = scene_open(game);
    ts_file file = read_test_file(project_path("tests/data/packs/format-1.json"));
    assert_ok(ts_registry_load_pack(place.registry, &file, &test_error));
    free_test_file(file);
    return place;
}

static void templates_defaults_and_families(void **unused)
{
    (void)unused;
    scene place = frozen_scene("1.21.4");
    ts_state post = scene_state(place, "old:iron_post");
    assert_boxes(state_shape(place, "old:iron_post", SELECTION), "6 0 6 10 16 10");
    assert_boxes(state_shape(place, "old:iron_post", COLLISION), "6 0 6 10 24 10");
    assert_int_equal(state_accuracy(place, "old:iron_post", COLLISION), TS_ACCURACY_ESTIMATED);
    assert_true(ts_block_has_tag(place.registry, ts_state_block(place.registry, post), "frozen"));
    assert_int_equal(ts_state_colour(place.registry, post), 0xff102030);
    assert_boxes(state_shape(place, "old:bare_post", COLLISION), CUBE);
    assert_int_equal(ts_state_colour(place.registry, scene_state(place, "old:bare_post")),
                     0x80405060);
    assert_boxes(state_shape(place, "oak_slab[type=top]", SELECTION), "0 8 0 16 16 16");
    assert_boxes(state_shape(place, "oak_slab[type=top]", COLLISION), "");
    assert_boxes(state_shape(place, "oak_slab[type=double,waterlogged=true]", COLLISION), CUBE);
    assert_boxes(state_shape(place, "cobblestone_wall", SELECTION), "4 0 4 12 24 12");
    assert_boxes(state_shape(place, "cobblestone_wall", COLLISION), "4 0 4 12 24 12");
    scene_close(place);

    place = frozen_scene("b1.7.3");
    assert_boxes(state_shape(place, "2:0", COLLISION), "");
    assert_boxes(state_shape(place, "35:4", COLLISION), "");
    assert_boxes(state_shape(place, "35:5", COLLISION), CUBE);
    scene_close(place);

    place = frozen_scene("1.12.2");
    assert_false(ts_registry_find_block(place.registry, "old:lamp", NULL));
    scene_close(place);
}

static void parts_and_their_settings(void **unused)
{
    (void)unused;
    scene place = frozen_scene("1.21.4");
    assert_boxes(state_shape(place, "old:lamp[lit=true]", COLLISION), "0 0 0 16 16 1");
    assert_boxes(state_shape(place, "old:lamp[facing=east]", COLLISION), "15 0 0 16 16 16");
    assert_boxes(state_shape(place, "old:lamp[facing=up]", COLLISION), "0 15 0 16 16 16");
    assert_boxes(state_shape(place, "old:lamp[lit=true,size=3]", SELECTION), "14 0 0 16 8 4");
    assert_int_equal(state_accuracy(place, "old:lamp", SELECTION), TS_ACCURACY_UNKNOWN);
    assert_int_equal(state_accuracy(place, "old:lamp", COLLISION), TS_ACCURACY_EXACT);
    assert_boxes(state_shape(place, "old:reed", SELECTION), "4 0 4 12 16 12");
    assert_boxes(state_shape(place, "old:reed", COLLISION), "4 0 4 12 16 12");
    scene_set(place, 0, 0, 0, "old:reed");
    assert_exactly(ts_world_shape(place.world, ORIGIN, COLLISION, NULL).shift[2], -0.125);
    scene_close(place);
}

static void neighbours(void **unused)
{
    (void)unused;
    scene place = frozen_scene("1.21.4");
    scene_set(place, 0, 0, 0, "old:bench[facing=east]");
    assert_boxes(origin_shape(place, COLLISION), "0 0 0 16 1 16");
    scene_set(place, -1, 0, 0, "old:bench");
    scene_set(place, -1, -1, 0, "dirt");
    scene_set(place, -1, 1, 0, "old:iron_post");
    assert_boxes(origin_shape(place, COLLISION), "0 0 0 16 4 16");
    scene_set(place, 0, 0, 1, "old:bench[facing=west]");
    assert_boxes(origin_shape(place, COLLISION), "0 0 0 16 3 16");
    scene_set(place, 1, 0, 0, "old:bench[facing=south]");
    scene_set(place, 0, -1, 0, "dirt");
    scene_set(place, 0, 1, 0, "stone");
    assert_boxes(origin_shape(place, COLLISION), "0 0 0 16 2 16, 0 15 0 16 16 16");
    scene_close(place);
}

static const ts_shape *met_by(scene place, ts_layer layer, ts_entity entity)
{
    return ts_world_shape(place.world, ORIGIN, layer, &entity).shape;
}

static void entities_and_movement(void **unused)
{
    (void)unused;
    scene place = frozen_scene("1.21.4");
    scene_set(place, 0, 0, 0, "old:net");
    const uint32_t boots = TS_ENTITY_WALKS_ON_SNOW;
    assert_boxes(met_by(place, COLLISION, (ts_entity){1, 0, boots}), "0 14 0 16 16 16");
    assert_boxes(met_by(place, COLLISION, (ts_entity){0.9, 0, boots}), "");
    assert_boxes(met_by(place, COLLISION, (ts_entity){1, 4, boots | TS_ENTITY_SNEAKING}),
                 "0 0 0 16 2 16");
    assert_boxes(met_by(place, SELECTION, (ts_entity){0}), CUBE);
    assert_boxes(met_by(place, SELECTION, (ts_entity){.flags = TS_ENTITY_HOLDS_LIGHT}), "");
    const tsi_traits expected = {0.75F,        0.5F, 0.25F,        1,
                                 {0.5F, 1, 2}, 255,  TS_FACE_WEST, TS_FACE_SHAPE_HOPPER};
    tsi_traits traits = tsi_registry_describe(place.registry, scene_state(place, "old:net")).traits;
    assert_memory_equal(&traits, &expected, sizeof traits);
    scene_close(place);
}

static void footprints_and_rotations(void **unused)
{
    (void)unused;
    scene place = frozen_scene("1.21.4");
    ts_state bed = scene_state(place, "old:bed");
    assert_int_equal(
        ts_block_allowed_rotations(place.registry, ts_state_block(place.registry, bed)), 5);
    assert_true(ts_state_with_rotation(place.registry, bed, 2, &bed));
    assert_boxes(ts_state_shape(place.registry, bed, COLLISION), "0 0 -16 16 8 16");
    size_t count;
    const ts_cell *cells = ts_state_footprint(place.registry, bed, &count);
    assert_int_equal(count, 1);
    assert_int_equal(cells[0].z, -1);
    scene_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(templates_defaults_and_families),
        cmocka_unit_test(parts_and_their_settings),
        cmocka_unit_test(neighbours),
        cmocka_unit_test(entities_and_movement),
        cmocka_unit_test(footprints_and_rotations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
