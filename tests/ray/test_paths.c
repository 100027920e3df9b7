/* Awkward rays and worlds, on every path. */
#include "ray/path_checks.h"

#include "base/cells.h"
#include "query/ray/tuned.h"

#include <math.h>

/* A number near `around`: anywhere, or on a plane that boxes have, or a hair off one. */
static double awkward_number(double around, double spread, uint32_t style, random_source *random)
{
    static const double grids[] = {1, 1, 2, 16};
    double value = around + random_real(random, -spread, spread);
    if (style == 0 || random_below(random, 8) == 0)
        return value;
    double grid = grids[random_below(random, COUNT_OF(grids))];
    value = round(value * grid) / grid;
    if (style == 1 || random_below(random, 2) == 0)
        return value;
    if (random_below(random, 4) == 0)
        return nextafter(value, random_below(random, 2) ? INFINITY : -INFINITY);
    double hair = random_real(random, -1, 1);
    return value + ldexp(hair, -random_int(random, 10, 50));
}

static ts_ray awkward_ray(ts_area area, random_source *random)
{
    static const double spreads[] = {0.5, 3, 3, 8, 40, 40, 300, 1e5, 1e8};
    ts_cell cell = clutter_cell(area, random);
    const double around[3] = {cell.x, cell.y, cell.z};
    double spread = spreads[random_below(random, COUNT_OF(spreads))];
    uint32_t style = random_below(random, 3), form = random_below(random, 8);
    double run = round(random_real(random, 1, spread + 1));
    ts_ray ray;
    for (int axis = 0; axis < 3; axis++) {
        double from = awkward_number(around[axis], 4, style, random);
        double to = awkward_number(from, spread, style, random);
        if (form == 0 && random_below(random, 3) != 0)
            to = from;
        if (form == 1)
            to = from + run * random_int(random, -1, 1);
        /* Some rays come from afar, and some of those pass right through. */
        ray.from[axis] = form == 2 || form == 3 ? to : from;
        ray.to[axis] = form == 2 ? from : form == 3 ? from + (from - to) : to;
    }
    return ray;
}

static void check_rays(scene place, ts_area area, ts_ray_options options, random_source *random)
{
    static ts_ray rays[RAYS];
    for (size_t i = 0; i < RAYS; i++)
        rays[i] = awkward_ray(area, random);
    check_given_rays(place, area, options, rays);
}

static void check_layers(scene place, ts_area area, random_source *random)
{
    check_rays(place, area, (ts_ray_options){.layer = TS_LAYER_SELECTION}, random);
    check_rays(place, area, (ts_ray_options){.layer = TS_LAYER_COLLISION}, random);
}

static ts_area area_around(ts_cell middle, int32_t reach)
{
    ts_cell corner = {reach, reach, reach};
    return (ts_area){tsi_cell_subtract(middle, corner), tsi_cell_add(middle, corner)};
}

static void check_scattered(ts_cell middle, int32_t reach, int blocks, uint64_t seed)
{
    random_source random = {seed};
    scene place = clutter_open("1.21.4");
    clutter_scatter(place, area_around(middle, reach), blocks, &random);
    check_layers(place, area_around(middle, reach), &random);
    scene_close(place);
}

static void dense_worlds(void **unused)
{
    (void)unused;
    check_scattered((ts_cell){0, 0, 0}, 6, 500, 1);
    check_scattered((ts_cell){16, -16, 31}, 2, 30, 2);
}

static void sparse_worlds_with_overhangs_into_empty_sections(void **unused)
{
    (void)unused;
    check_scattered((ts_cell){0, 0, 0}, 30, 900, 3);
    check_scattered((ts_cell){7, 7, 7}, 8, 150, 4);
}

static void far_coordinates(void **unused)
{
    (void)unused;
    check_scattered((ts_cell){29999990, 300, -29999990}, 9, 500, 5);
    check_scattered((ts_cell){-900000000, 900000000, 900000000}, 9, 500, 6);
}

static void check_face_of_lone_stone(ts_ray ray, ts_face face)
{
    scene place = clutter_open("1.21.4");
    scene_set(place, 0, 0, 0, "stone");
    for (ts_path path = TS_PATH_PLAIN; path <= TS_PATH_PORTABLE; path++) {
        ts_hit hit;
        assert_ok(ts_world_set_path(place.world, path, &test_error));
        assert_ok(ts_world_cast_ray(place.world, &ray, NULL, &hit, &test_error));
        assert_true(hit.hit);
        assert_int_equal(hit.face, face);
    }
    scene_close(place);
}

/* The ray is on two faces at time 0, since the least of distances takes no time to cross. */
static void a_start_too_near_a_plane_to_time(void **unused)
{
    (void)unused;
    check_face_of_lone_stone((ts_ray){{1, 0.5, -0x1p-1074}, {-3, 0.6, 4}}, TS_FACE_EAST);
}

/* It takes an infinite time to cross a whole cell, and starts in an empty section. */
static void a_ray_of_the_least_length(void **unused)
{
    (void)unused;
    check_face_of_lone_stone((ts_ray){{-0x1p-1074, -0x1p-1074, 0}, {0, 0x1p-1074, 0}},
                             TS_FACE_WEST);
}

/* Floats make these 0, infinite or not a number. */
static void rays_with_numbers_of_every_size(void **unused)
{
    (void)unused;
    static const double sizes[] = {0,   0x1p-1074, 1e-300, 1e-46, 1e-39, 1e-21,
                                   2e9, 5e9,       1e38,   1e39,  1e300};
    static ts_ray rays[RAYS];
    random_source random = {17};
    scene place = clutter_open("1.21.4");
    ts_area area = area_around((ts_cell){0, 0, 0}, 6);
    clutter_scatter(place, area, 500, &random);
    for (size_t i = 0; i < RAYS; i++) {
        rays[i] = awkward_ray(area, &random);
        /* The test of every box does not reach so far. */
        for (int count = 0; count < 4 && i >= RAYS_AGAINST_EVERY_BOX; count++) {
            double *end = random_below(&random, 2) ? rays[i].from : rays[i].to;
            double size = sizes[random_below(&random, COUNT_OF(sizes))];
            uint32_t axis = random_below(&random, 3);
            end[axis] = random_below(&random, 2) ? size : -size;
        }
    }
    check_given_rays(place, area, (ts_ray_options){0}, rays);
    scene_close(place);
}

/* A tuned ray is walked in legs of 256 cells. */
static void rays_of_many_legs(void **unused)
{
    (void)unused;
    static ts_ray rays[RAYS];
    random_source random = {11};
    scene place = clutter_open("1.21.4");
    ts_area area = {{-400, -9, -150}, {400, 9, 150}};
    clutter_scatter(place, area, 3000, &random);
    for (size_t i = 0; i < RAYS; i++) {
        rays[i] = awkward_ray(area, &random);
        memcpy(rays[i].to, awkward_ray(area, &random).from, sizeof rays[i].to);
    }
    check_given_rays(place, area, (ts_ray_options){0}, rays);
    scene_close(place);
}

/* Past a corner or an edge of a cell by 2^-8 to 2^-30 of a cell. It starts `before` times
 * `direction` from there, and ends `after` times it beyond. */
static ts_ray grazing_ray(ts_cell cell, const double direction[3], double before, double after,
                          random_source *random)
{
    const double corner[3] = {cell.x, cell.y, cell.z};
    int edge_axis = random_int(random, 0, 3);
    ts_ray ray;
    for (int axis = 0; axis < 3; axis++) {
        double aim = corner[axis] + random_below(random, 2);
        int fineness = axis == edge_axis ? 0 : random_int(random, 8, 30);
        aim += ldexp(random_real(random, -1, 1), -fineness);
        ray.from[axis] = aim - before * direction[axis];
        ray.to[axis] = aim + after * direction[axis];
    }
    return ray;
}

/* Rounding has piled up by the time that these come out of an empty section. */
static void rays_that_graze_the_corners_of_lone_sections(void **unused)
{
    (void)unused;
    static ts_ray rays[RAYS];
    random_source random = {12};
    scene place = clutter_open("1.21.4");
    ts_cell cubes[40];
    for (size_t i = 0; i < COUNT_OF(cubes); i++) {
        ts_cell section = clutter_cell((ts_area){{-4, -4, -4}, {3, 3, 3}}, &random);
        ts_cell side = clutter_cell((ts_area){{0, 0, 0}, {1, 1, 1}}, &random);
        cubes[i] = (ts_cell){section.x * 16 + side.x * 15, section.y * 16 + side.y * 15,
                             section.z * 16 + side.z * 15};
        scene_set(place, cubes[i].x, cubes[i].y, cubes[i].z, "stone");
    }
    for (size_t i = 0; i < RAYS; i++) {
        double direction[3];
        for (int axis = 0; axis < 3; axis++)
            direction[axis] = random_real(&random, -1, 1);
        double before = exp2(random_real(&random, 2, 11)), after = random_real(&random, 0, 4);
        rays[i] = grazing_ray(cubes[i % COUNT_OF(cubes)], direction, before, after, &random);
    }
    check_given_rays(place, area_around((ts_cell){0, 0, 0}, 64), (ts_ray_options){0}, rays);
    scene_close(place);
}

/* From 48 to 128 cells on its longest axis, and up to 1,024 times fewer on the others. */
static ts_ray ray_to_sweep(ts_cell cell, random_source *random)
{
    double direction[3];
    for (int axis = 0; axis < 3; axis++) {
        double steepness = random_below(random, 3) == 0 ? random_real(random, 0, 10) : 0;
        direction[axis] = random_real(random, -1, 1) / exp2(steepness);
    }
    uint32_t longest = random_below(random, 3);
    direction[longest] = copysign(1, direction[longest]);
    double length = random_real(random, 48, 128), share = random_real(random, 0, 1);
    if (random_below(random, 4) == 0)
        share = round(share); /* so that it starts or ends at the edge */
    ts_ray ray = grazing_ray(cell, direction, share * length, (1 - share) * length, random);
    for (int axis = 0; axis < 3; axis++)
        if (random_below(random, 16) == 0)
            ray.from[axis] = round(ray.from[axis]);
    return ray;
}

static bool is_on_a_black_square(void *user, ts_state state, ts_cell cell)
{
    (void)user;
    (void)state;
    return (cell.x ^ cell.z) & 1;
}

static void check_sweeps(ts_cell middle, int32_t reach, int blocks, uint64_t seed)
{
    static ts_ray rays[RAYS];
    random_source random = {seed};
    scene place = clutter_open("1.21.4");
    ts_area area = area_around(middle, reach);
    clutter_scatter(place, area, blocks, &random);
    box_list boxes = list_boxes(place, area, &(ts_ray_options){0});
    assert_true(tsi_directory_is_numbered(&place.world->sections)); /* or nothing is swept */
    for (size_t i = 0; i < RAYS; i++)
        rays[i] =
            ray_to_sweep(boxes.items[random_below(&random, (uint32_t)boxes.count)].cell, &random);
    free(boxes.items);
    check_given_rays(place, area, (ts_ray_options){.layer = TS_LAYER_SELECTION}, rays);
    check_given_rays(place, area, (ts_ray_options){.layer = TS_LAYER_COLLISION}, rays);
    check_given_rays(place, area, (ts_ray_options){.filter = is_on_a_black_square}, rays);
    scene_close(place);
}

/* With AVX-512, a long single ray in a small world takes a section at a time. */
static void long_rays_that_graze_cells_in_small_worlds(void **unused)
{
    (void)unused;
    check_sweeps((ts_cell){0, 0, 0}, 40, 1500, 14);
    check_sweeps((ts_cell){-29999990, 100, 29999990}, 12, 900, 15);
}

/* Its sections cannot be numbered, so some share a slot of the directory. */
static void a_world_of_distant_islands(void **unused)
{
    (void)unused;
    random_source random = {10};
    scene place = clutter_open("1.21.4");
    ts_area area = area_around((ts_cell){0, 0, 0}, 24);
    ts_area afar = {{200000000, -900, -900}, {200009000, 900, 900}};
    clutter_scatter(place, afar, 300, &random);
    clutter_scatter(place, area, 900, &random);
    check_layers(place, area, &random);
    scene_close(place);
}

/* A batch fetches its grids in another way where a world is too large for the caches. */
static void a_large_and_sparse_world(void **unused)
{
    (void)unused;
    random_source random = {18};
    scene place = clutter_open("1.21.4");
    ts_area area = area_around((ts_cell){0, 0, 0}, 24);
    clutter_scatter(place, (ts_area){{200000000, -900, -900}, {200009000, 900, 900}}, 2500,
                    &random);
    clutter_scatter(place, area, 900, &random);
    assert_false(tsi_world_stays_in_cache(place.world));
    assert_false(tsi_directory_is_numbered(&place.world->sections));
    check_layers(place, area, &random);
    scene_close(place);
}

/* Only rounding decides whether these touch a box. */
static void rays_through_the_edges_of_boxes(void **unused)
{
    (void)unused;
    static ts_ray rays[RAYS];
    random_source random = {19};
    scene place = clutter_open("1.21.4");
    ts_area area = area_around((ts_cell){0, 0, 0}, 40);
    clutter_scatter(place, area, 900, &random);
    box_list boxes = list_boxes(place, area, &(ts_ray_options){0});
    for (size_t i = 0; i < RAYS; i++) {
        const ts_box *box = &boxes.items[random_below(&random, (uint32_t)boxes.count)].box;
        double before = random_real(&random, 1, 100), after = random_real(&random, 0, 100);
        int edge_axis = random_int(&random, 0, 3);
        for (int axis = 0; axis < 3; axis++) {
            double aim = (random_below(&random, 2) ? box->min : box->max)[axis];
            if (axis == edge_axis)
                aim = random_real(&random, box->min[axis], box->max[axis]);
            double direction = random_real(&random, -1, 1);
            rays[i].from[axis] = aim - before * direction;
            rays[i].to[axis] = aim + after * direction;
        }
    }
    free(boxes.items);
    check_given_rays(place, area, (ts_ray_options){0}, rays);
    scene_close(place);
}

static void worlds_after_many_edits(void **unused)
{
    (void)unused;
    static const char *const games[] = {"1.21.4", "1.12.2"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        random_source random = {7 + i};
        scene place = clutter_open(games[i]);
        ts_area area = area_around((ts_cell){0, 64, 0}, 10);
        for (int edit = 0; edit < 8000; edit++)
            clutter_edit(place, area, &random);
        check_layers(place, area, &random);
        scene_close(place);
    }
}

/* The directory is rebuilt around what is left, which is less than rays used to cross. */
static void a_world_that_has_shrunk(void **unused)
{
    (void)unused;
    random_source random = {16};
    scene place = clutter_open("1.21.4");
    const ts_area kept = area_around((ts_cell){0, 0, 0}, 24);
    clutter_scatter(place, kept, 10, &random);
    scene_set(place, 300, 0, 0, "stone");
    scene_set(place, 300, 0, 0, "air");
    clutter_scatter(place, kept, 3000, &random);
    assert_true(tsi_directory_is_numbered(&place.world->sections));
    check_layers(place, kept, &random);
    scene_close(place);
}

/* The loaded sections first fill a box, and then have holes. */
static void streamed_worlds(void **unused)
{
    (void)unused;
    random_source random = {13};
    scene place = clutter_open("1.21.4");
    ts_world_destroy(place.world);
    ts_world_options options = {sizeof options, .streamed = true, .min_y = -16, .max_y = 32};
    assert_ok(ts_world_create(place.registry, &options, &place.world, &test_error));
    const ts_area sections = {{-2, -1, -2}, {1, 0, 1}}, area = {{-32, -16, -32}, {31, 15, 31}};
    const ts_state air = scene_state(place, "air");
    TSI_FOR_CELLS (section, sections)
        assert_ok(ts_world_set_section(place.world, section, &air, 1, NULL, &test_error));
    clutter_scatter(place, area, 900, &random);
    check_rays(place, area, (ts_ray_options){0}, &random);
    for (int i = 0; i < 6; i++)
        assert_ok(
            ts_world_unload_section(place.world, clutter_cell(sections, &random), &test_error));
    check_rays(place, area, (ts_ray_options){0}, &random);
    scene_close(place);
}

static void filters_and_entities(void **unused)
{
    (void)unused;
    random_source random = {9};
    scene place = clutter_open("1.21.4");
    ts_area area = area_around((ts_cell){0, 0, 0}, 7);
    clutter_scatter(place, area, 700, &random);
    uint8_t ignored[1000] = {0};
    ignored[scene_state(place, "stone")] = 1;
    ts_entity entity = {.feet_y = 2, .flags = TS_ENTITY_WALKS_ON_SNOW};
    check_rays(place, area, (ts_ray_options){.ignored = ignored, .ignored_count = 1000}, &random);
    check_rays(place, area, (ts_ray_options){.filter = is_on_a_black_square}, &random);
    check_rays(place, area, (ts_ray_options){.layer = TS_LAYER_COLLISION, .entity = &entity},
               &random);
    scene_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dense_worlds),
        cmocka_unit_test(sparse_worlds_with_overhangs_into_empty_sections),
        cmocka_unit_test(far_coordinates),
        cmocka_unit_test(a_start_too_near_a_plane_to_time),
        cmocka_unit_test(a_ray_of_the_least_length),
        cmocka_unit_test(rays_with_numbers_of_every_size),
        cmocka_unit_test(rays_of_many_legs),
        cmocka_unit_test(rays_that_graze_the_corners_of_lone_sections),
        cmocka_unit_test(long_rays_that_graze_cells_in_small_worlds),
        cmocka_unit_test(a_world_of_distant_islands),
        cmocka_unit_test(a_large_and_sparse_world),
        cmocka_unit_test(rays_through_the_edges_of_boxes),
        cmocka_unit_test(worlds_after_many_edits),
        cmocka_unit_test(a_world_that_has_shrunk),
        cmocka_unit_test(streamed_worlds),
        cmocka_unit_test(filters_and_entities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
