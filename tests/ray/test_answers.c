/* Rays whose answers are known. */
#include "support/scene.h"

#include <float.h>
#include <math.h>

static int open_scene(void **state)
{
    static scene place;
    place = scene_open("1.21.4");
    *state = &place;
    return 0;
}

static int close_scene(void **state)
{
    scene_close(*(scene *)*state);
    return 0;
}

static ts_hit cast_on(const ts_world *world, ts_layer layer, ts_ray ray)
{
    ts_hit hit;
    ts_ray_options options = {.size = sizeof options, .layer = layer};
    assert_ok(ts_world_cast_ray(world, &ray, &options, &hit, &test_error));
    return hit;
}

static ts_hit cast(const ts_world *world, ts_ray ray)
{
    return cast_on(world, TS_LAYER_SELECTION, ray);
}

static void assert_hit(ts_hit hit, ts_cell cell, ts_face face, double distance)
{
    assert_true(hit.hit);
    assert_memory_equal(&hit.cell, &cell, sizeof cell);
    assert_int_equal(hit.face, face);
    assert_close(hit.distance, distance, distance * 1e-14);
}

static void the_top_of_a_fence_belongs_to_the_cell_below(void **state)
{
    scene place = *(scene *)*state;
    scene_set(place, 4, 15, 0, "oak_fence");
    ts_ray ray = {{0, 16.25, 0.5}, {8, 16.25, 0.5}};
    assert_hit(cast_on(place.world, TS_LAYER_COLLISION, ray), (ts_cell){4, 15, 0}, TS_FACE_WEST,
               4.375);
    assert_false(cast(place.world, ray).hit);
}

static void surfaces_stop_rays_that_head_into_them(void **state)
{
    scene place = *(scene *)*state;
    ts_cell origin = {0, 0, 0};
    scene_set(place, 0, 0, 0, "stone");
    ts_hit down = cast(place.world, (ts_ray){{0.5, 1, 0.5}, {0.5, -3, 0.5}});
    assert_hit(down, origin, TS_FACE_UP, 0);
    assert_false(down.inside || signbit(down.distance));
    assert_false(cast(place.world, (ts_ray){{0.5, 1, 0.5}, {0.5, 3, 0.5}}).hit);
    assert_false(cast(place.world, (ts_ray){{-2, 1, 0.5}, {2, 1, 0.5}}).hit);
    assert_hit(cast(place.world, (ts_ray){{0.5, 4, 0.5}, {0.5, 1, 0.5}}), origin, TS_FACE_UP, 3);
    assert_true(cast(place.world, (ts_ray){{0.5, 0.5, 0.5}, {0.5, 0.5, 0.5}}).inside);
}

static void no_ray_slips_between_blocks(void **state)
{
    scene place = *(scene *)*state;
    scene_set(place, 1, 0, 0, "stone");
    scene_set(place, 0, 0, 1, "stone");
    assert_true(cast(place.world, (ts_ray){{0.5, 0.5, 0.5}, {1.5, 0.5, 1.5}}).hit);
    scene_fill(place, (ts_cell){-2, -5, -2}, (ts_cell){2, -5, 2}, "stone");
    assert_hit(cast(place.world, (ts_ray){{-1, 0, -1}, {-1, -9, -1}}), (ts_cell){-1, -5, -1},
               TS_FACE_UP, 4);
}

static void rays_of_any_finite_length_end(void **state)
{
    scene place = *(scene *)*state;
    ts_cell near = {9, 0, 0}, far = {-900000000, 0, 0};
    scene_set(place, near.x, 0, 0, "stone");
    scene_set(place, far.x, 0, 0, "stone");
    assert_hit(cast(place.world, (ts_ray){{0, 0.5, 0.5}, {DBL_MAX, 0.5, 0.5}}), near, TS_FACE_WEST,
               9);
    assert_hit(cast(place.world, (ts_ray){{0, 0.5, 0.5}, {-1e300, 0.5, 0.5}}), far, TS_FACE_EAST,
               899999999);
    assert_hit(cast(place.world, (ts_ray){{DBL_MAX, 0.5, 0.5}, {-DBL_MAX, 0.5, 0.5}}), near,
               TS_FACE_EAST, DBL_MAX);
    assert_false(cast(place.world, (ts_ray){{-1e300, -1e300, 1e300}, {1e300, 1e300, -1e300}}).hit);
    assert_false(cast(place.world, (ts_ray){{1e300, 0, 0}, {1e300, 0, 0}}).hit);
    assert_false(cast(place.world, (ts_ray){{0, 1e300, 0}, {1, 1e300, 0}}).hit);
}

static void bad_rays_are_named(void **state)
{
    scene place = *(scene *)*state;
    static ts_ray rays[100];
    static ts_hit hits[100];
    rays[77].to[1] = NAN;
    rays[90].from[2] = INFINITY;
    for (ts_path path = TS_PATH_PLAIN; path <= TS_PATH_AVX512; path++) {
        if (ts_world_set_path(place.world, path, NULL) != TS_OK)
            continue;
        assert_fails(ts_world_cast_rays(place.world, rays, 100, NULL, hits, &test_error),
                     TS_ERR_ARGUMENT, "ray 77");
        assert_fails(ts_world_cast_ray(place.world, &rays[90], NULL, hits, &test_error),
                     TS_ERR_ARGUMENT, "finite");
    }
    ts_ray_options options = {.size = sizeof options, .layer = 2};
    assert_fails(ts_world_cast_ray(place.world, rays, &options, hits, &test_error), TS_ERR_ARGUMENT,
                 "layer");
}

static void missing_sections_are_reported_up_to_the_hit(void **state)
{
    scene place = *(scene *)*state;
    ts_world_options options = {sizeof options, .streamed = true, .min_y = 0, .max_y = 16};
    assert_ok(ts_world_create(place.registry, &options, &place.world, &test_error));
    scene_set(place, 15, 0, 0, "stone");
    scene_set(place, 40, 1, 0, "stone");
    ts_ray rays[] = {{{1, 0.5, 0.5}, {99, 0.5, 0.5}},  {{1, 1.5, 0.5}, {99, 1.5, 0.5}},
                     {{1, 2.5, 0.5}, {99, 2.5, 0.5}},  {{1, 2.5, 0.5}, {16, 2.5, 0.5}},
                     {{1, 2.5, 0.5}, {1, 1e300, 0.5}}, {{1, 16, 0.5}, {1e300, 16, 0.5}},
                     {{1, 99, 0.5}, {1, 2, 0.5}},      {{-1, 99, 0.5}, {-1, 2, 0.5}}};
    const uint8_t expected[] = {TS_SIGHT_BLOCKED, TS_SIGHT_BLOCKED, TS_SIGHT_UNLOADED,
                                TS_SIGHT_CLEAR,   TS_SIGHT_CLEAR,   TS_SIGHT_CLEAR,
                                TS_SIGHT_CLEAR,   TS_SIGHT_UNLOADED};
    uint8_t sights[COUNT_OF(rays)];
    assert_ok(ts_world_test_sight(place.world, rays, COUNT_OF(rays), NULL, sights, &test_error));
    assert_memory_equal(sights, expected, sizeof expected);
    assert_false(cast(place.world, rays[0]).unloaded);
    assert_true(cast(place.world, rays[1]).unloaded);
    ts_world_destroy(place.world);
}

static void a_shape_can_be_hit_without_a_world(void **state)
{
    scene place = *(scene *)*state;
    const ts_shape *slab =
        ts_state_shape(place.registry, scene_state(place, "oak_slab"), TS_LAYER_COLLISION);
    ts_cell cell = {30000000, -7, 2};
    ts_ray ray = {{30000000.5, 0, 2.5}, {30000000.5, -1e200, 2.5}};
    ts_hit hit;
    assert_ok(ts_shape_cast_ray(slab, cell, &ray, &hit, &test_error));
    assert_hit(hit, cell, TS_FACE_UP, 6.5);
}

#define SCENE_TEST(test) cmocka_unit_test_setup_teardown(test, open_scene, close_scene)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(the_top_of_a_fence_belongs_to_the_cell_below),
        SCENE_TEST(surfaces_stop_rays_that_head_into_them),
        SCENE_TEST(no_ray_slips_between_blocks),
        SCENE_TEST(rays_of_any_finite_length_end),
        SCENE_TEST(bad_rays_are_named),
        SCENE_TEST(missing_sections_are_reported_up_to_the_hit),
        SCENE_TEST(a_shape_can_be_hit_without_a_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
