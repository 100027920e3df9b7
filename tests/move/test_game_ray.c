#include "move_scene.h"
#include "support/jumble.h"

static ts_hit cast_by(scene place, ts_ray ray, ts_layer layer, ts_ray_rules rules)
{
    ts_ray_options options = {.size = sizeof options, .layer = layer, .rules = rules};
    ts_hit hit;
    assert_ok(ts_world_cast_ray(place.world, &ray, &options, &hit, &test_error));
    return hit;
}

static ts_hit cast(scene place, ts_ray ray)
{
    return cast_by(place, ray, TS_LAYER_SELECTION, TS_RAY_GAME);
}

static void rays_among_cubes_agree_with_geometry(void **state)
{
    (void)state;
    random_source random = {800};
    for (const char *const *game = jumble_games; *game; game++) {
        scene place = scene_open(*game);
        for (int i = 0; i < 600; i++)
            scene_set(place, random_int(&random, 2, 20), random_int(&random, -9, 9),
                      random_int(&random, -9, 9), stone_in(place));
        int hits = 0, probes = 0;
        for (int i = 0; i < 1000; i++) {
            ts_ray ray = {{0, random_real(&random, -9, 9), random_real(&random, -9, 9)},
                          {19.5, random_real(&random, -9, 9), random_real(&random, -9, 9)}};
            ts_hit hit = cast(place, ray);
            ts_hit true_hit = cast_by(place, ray, TS_LAYER_SELECTION, TS_RAY_GEOMETRIC);
            assert_int_equal(hit.hit, true_hit.hit);
            assert_memory_equal(&hit.cell, &true_hit.cell, sizeof hit.cell);
            assert_int_equal(hit.face, true_hit.face);
            assert_close(hit.distance, true_hit.distance, 1e-9);
            hits += hit.hit;
            probes += hit.inside;
        }
        assert_true(hits > 500 && probes == 0);
        scene_close(place);
    }
}

static void only_the_cells_on_the_way_are_tested(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_set(place, 0, 0, 3, "oak_fence");
    ts_ray level = {{0.5, 1.3, 0}, {0.5, 1.3, 6}};
    assert_true(cast_by(place, level, TS_LAYER_COLLISION, TS_RAY_GEOMETRIC).hit);
    assert_false(cast_by(place, level, TS_LAYER_COLLISION, TS_RAY_GAME).hit);
    ts_ray down = {{0.5, 3, 3.5}, {0.5, 0, 3.5}};
    assert_exactly(cast_by(place, down, TS_LAYER_COLLISION, TS_RAY_GAME).point[1], 1.5);
    scene_close(place);
}

static void a_start_inside_and_an_end_on_a_face_follow_the_era(void **state)
{
    (void)state;
    const char *games[] = {"b1.7.3", "1.12.2", "1.13.2", "26.1"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = scene_open(games[i]);
        scene_set(place, 0, 0, 0, stone_in(place));
        ts_hit hit = cast(place, (ts_ray){{0.5, 0.5, 0.5}, {2.5, 0.5, 0.5}});
        assert_true(hit.hit && hit.inside);
        assert_int_equal(hit.face, i < 2 ? TS_FACE_EAST : TS_FACE_WEST);
        assert_exactly(hit.point[0], i < 2 ? 1 : 0.502);
        scene_set(place, 5, 0, 0, i < 2 ? "44:0" : "oak_slab");
        assert_int_equal(cast(place, (ts_ray){{5.5, 2, 0.5}, {5.5, 0.5, 0.5}}).hit, i < 2);
        assert_false(cast(place, (ts_ray){{0.5, 0.5, 0.5}, {0.5, 0.5, 0.5}}).hit);
        scene_close(place);
    }
}

static void a_tie_goes_to_z(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_set(place, 1, 0, 0, "stone");
    scene_set(place, 0, 0, 1, "stone");
    assert_int_equal(cast(place, (ts_ray){{0.5, 0.5, 0.5}, {2.5, 0.5, 2.5}}).cell.z, 1);
    scene_close(place);
}

static void old_rays_aim_at_the_true_shape_of_a_stair(void **state)
{
    (void)state;
    const char *games[] = {"b1.7.3", "b1.7.3-retroapi", "1.8.9", "1.12.2"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = scene_open(games[i]);
        scene_set(place, 0, 0, 0, "53:0");
        assert_exactly(cast(place, (ts_ray){{0.25, 2, 0.4}, {0.25, 0, 0.4}}).point[1], i ? 0.5 : 1);
        assert_exactly(cast(place, (ts_ray){{0.75, 2, 0.4}, {0.75, 0, 0.4}}).point[1], 1);
        scene_close(place);
    }
}

static void a_ray_through_the_edge_of_a_cell_is_lost_only_in_plain_beta(void **state)
{
    (void)state;
    const char *games[] = {"b1.7.3", "b1.7.3-retroapi", "1.8.9"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = scene_open(games[i]);
        scene_set(place, 0, 0, 0, "53:0");
        assert_int_equal(cast(place, (ts_ray){{3.5, 3.5, 0.5}, {0.5, 0.5, 0.5}}).hit, i > 0);
        ts_hit hit = cast(place, (ts_ray){{2, 1, 0.5}, {0, 0.25, 0.5}});
        assert_int_equal(hit.hit, i > 0);
        if (hit.hit) {
            assert_int_equal(hit.face, TS_FACE_EAST);
            assert_close(hit.point[1], 0.625, i == 1 ? 0 : 1e-4);
        }
        scene_close(place);
    }
}

static void a_cauldron_reports_its_open_top(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_set(place, 0, 0, 0, "cauldron");
    ts_ray ray = {{0.25, 1.25, 0.5}, {1.25, 0.25, 0.5}};
    ts_hit hit = cast(place, ray);
    assert_int_equal(hit.face, TS_FACE_UP);
    assert_exactly(hit.point[0], 0.875);
    assert_int_equal(cast_by(place, ray, TS_LAYER_SELECTION, TS_RAY_GEOMETRIC).face, TS_FACE_WEST);
    scene_close(place);
}

static void long_rays_end(void **state)
{
    (void)state;
    scene old = scene_open("1.12.2");
    scene_set(old, 201, 0, 0, "1:0");
    assert_true(cast(old, (ts_ray){{0.5, 0.5, 0.5}, {1e300, 0.5, 0.5}}).hit);
    assert_false(cast(old, (ts_ray){{-0.5, 0.5, 0.5}, {1e300, 0.5, 0.5}}).hit);
    scene_close(old);

    scene place = scene_open("1.21.4");
    scene_set(place, 29000000, 0, 0, "stone");
    assert_int_equal(cast(place, (ts_ray){{0, 0.5, 0.5}, {1.7e308, 0.5, 0.5}}).cell.x, 29000000);
    assert_close(cast(place, (ts_ray){{-1e300, 0.5, 0.5}, {1e300, 0.5, 0.5}}).distance, 1e300,
                 1e285);
    assert_true(cast(place, (ts_ray){{0.5, -2.9e7, 0.5}, {5.8e7, 2.9e7 + 1, 0.5}}).hit);
    assert_false(cast(place, (ts_ray){{-1.7e308, 1e308, 3}, {1.7e308, -1e308, -1e200}}).hit);
    scene_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_among_cubes_agree_with_geometry),
        cmocka_unit_test(only_the_cells_on_the_way_are_tested),
        cmocka_unit_test(a_start_inside_and_an_end_on_a_face_follow_the_era),
        cmocka_unit_test(a_tie_goes_to_z),
        cmocka_unit_test(old_rays_aim_at_the_true_shape_of_a_stair),
        cmocka_unit_test(a_ray_through_the_edge_of_a_cell_is_lost_only_in_plain_beta),
        cmocka_unit_test(a_cauldron_reports_its_open_top),
        cmocka_unit_test(long_rays_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
