/* Every path gives the plain one's bits, and the plain one agrees with a test of every box. */
#include "support/clutter.h"

#include "base/cells.h"
#include "world/world.h"

#include <math.h>

enum { RAYS = 12001, RAYS_AGAINST_EVERY_BOX = 1200 };

typedef struct placed_box {
    ts_box box;
    ts_cell cell;
    uint32_t index;
} placed_box;

typedef struct box_list {
    placed_box *items;
    size_t count;
} box_list;

static bool is_seen(const ts_ray_options *options, ts_state state, ts_cell cell)
{
    return !(state < options->ignored_count && options->ignored[state]) &&
           (!options->filter || options->filter(options->filter_user, state, cell));
}

/* In storage order, which is the order that breaks ties. */
static box_list list_boxes(scene place, ts_area area, const ts_ray_options *options)
{
    box_list list = {0};
    TSI_FOR_CELLS (cell, area) {
        ts_placed_shape placed = ts_world_shape(place.world, cell, options->layer, options->entity);
        size_t count = ts_shape_box_count(placed.shape);
        if (count == 0 || !is_seen(options, placed.state, cell))
            continue;
        placed_box *grown = realloc(list.items, (list.count + count) * sizeof *grown);
        if (!grown)
            fail_with("out of memory");
        list.items = grown;
        const double corner[3] = {cell.x, cell.y, cell.z};
        for (uint32_t i = 0; i < count; i++) {
            ts_box box = ts_shape_boxes(placed.shape)[i];
            for (int axis = 0; axis < 3; axis++) {
                box.min[axis] = box.min[axis] + placed.shift[axis] + corner[axis];
                box.max[axis] = box.max[axis] + placed.shift[axis] + corner[axis];
            }
            list.items[list.count++] = (placed_box){box, cell, i};
        }
    }
    return list;
}

/* When the ray enters, -1 from inside or INFINITY for never, and through how many planes. */
static double entry_time(const ts_ray *ray, const ts_box *box, int *planes)
{
    double enter = -INFINITY, leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double from = ray->from[axis], delta = ray->to[axis] - from;
        if (delta == 0 && !(box->min[axis] <= from && from < box->max[axis]))
            return INFINITY;
        if (delta == 0)
            continue;
        double near = ((delta > 0 ? box->min : box->max)[axis] - from) / delta;
        double far = ((delta > 0 ? box->max : box->min)[axis] - from) / delta;
        *planes = near > enter ? 1 : *planes + (near == enter);
        enter = near > enter ? near : enter;
        leave = far < leave ? far : leave;
        if (enter > leave || leave <= 0 || enter > 1)
            return INFINITY;
    }
    *planes = enter < 0 ? 0 : *planes;
    return enter < 0 ? -1 : enter;
}

static void check_against_every_box(const box_list *boxes, const ts_ray *ray, const ts_hit *hit)
{
    const placed_box *nearest = NULL;
    double earliest = INFINITY;
    int fewest_planes = 0;
    for (size_t i = 0; i < boxes->count; i++) {
        int planes = 0;
        double t = entry_time(ray, &boxes->items[i].box, &planes);
        if (t < earliest || (nearest && t == earliest && planes < fewest_planes)) {
            nearest = &boxes->items[i];
            earliest = t;
            fewest_planes = planes;
        }
    }
    assert_int_equal(hit->hit, nearest != NULL);
    if (!nearest)
        return;
    double length = hypot(hypot(ray->to[0] - ray->from[0], ray->to[1] - ray->from[1]),
                          ray->to[2] - ray->from[2]);
    assert_true(tsi_cell_equal(hit->cell, nearest->cell));
    assert_int_equal(hit->box, nearest->index);
    assert_int_equal(hit->inside, earliest < 0);
    assert_close(hit->distance, fmax(earliest, 0) * length, 1e-12 * hit->distance);
    int axis = tsi_face_axis((ts_face)hit->face);
    if (!hit->inside)
        assert_exactly(hit->point[axis],
                       (hit->face & 1 ? nearest->box.max : nearest->box.min)[axis]);
}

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

static void check_same(const ts_ray *rays, const ts_hit *plain, const ts_hit *hits, ts_path path)
{
    for (size_t i = 0; i < RAYS; i++)
        if (memcmp((const uint8_t *)&plain[i], (const uint8_t *)&hits[i], sizeof *hits) != 0)
            fail_with("%s differs from %a %a %a to %a %a %a", ts_path_name(path), rays[i].from[0],
                      rays[i].from[1], rays[i].from[2], rays[i].to[0], rays[i].to[1],
                      rays[i].to[2]);
}

static void check_given_rays(scene place, ts_area area, ts_ray_options options, const ts_ray *rays)
{
    static ts_hit plain[RAYS], hits[RAYS];
    static uint8_t sights[RAYS];
    options.size = sizeof options;
    assert_ok(ts_world_set_path(place.world, TS_PATH_PLAIN, &test_error));
    assert_ok(ts_world_cast_rays(place.world, rays, RAYS, &options, plain, &test_error));

    box_list boxes = list_boxes(place, area, &options);
    size_t hit_count = 0;
    for (size_t i = 0; i < RAYS_AGAINST_EVERY_BOX; i++) {
        check_against_every_box(&boxes, &rays[i], &plain[i]);
        hit_count += plain[i].hit;
    }
    free(boxes.items);
    assert_in_range(hit_count, 10, RAYS_AGAINST_EVERY_BOX - 10);

    bool is_usual = options.layer == TS_LAYER_SELECTION && !options.ignored && !options.filter;
    const ts_ray_options *given = is_usual ? NULL : &options;
    for (ts_path path = TS_PATH_PORTABLE; path <= TS_PATH_AVX512; path++) {
        if (ts_world_set_path(place.world, path, NULL) != TS_OK)
            continue;
        memset(hits, 0xa5, sizeof hits);
        options.threads = path == TS_PATH_AVX2 ? 2 : 1;
        assert_ok(ts_world_cast_rays(place.world, rays, RAYS, &options, hits, &test_error));
        check_same(rays, plain, hits, path);
        memset(hits, 0xa5, sizeof hits);
        for (size_t i = 0; i < RAYS; i++)
            assert_ok(ts_world_cast_ray(place.world, &rays[i], given, &hits[i], &test_error));
        check_same(rays, plain, hits, path);
    }
    assert_ok(ts_world_test_sight(place.world, rays, RAYS, &options, sights, &test_error));
    for (size_t i = 0; i < RAYS; i++) {
        bool is_unloaded = place.world->streamed && plain[i].unloaded;
        ts_sight unblocked = is_unloaded ? TS_SIGHT_UNLOADED : TS_SIGHT_CLEAR;
        assert_int_equal(sights[i], plain[i].hit ? TS_SIGHT_BLOCKED : unblocked);
    }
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
    assert_int_not_equal(place.world->sections.span.x, 0); /* or nothing is swept */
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

/* The directory is rebuilt around what is left, and numbers fewer sections than rays used to cross.
 */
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
    assert_int_not_equal(place.world->sections.span.x, 0);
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
        cmocka_unit_test(worlds_after_many_edits),
        cmocka_unit_test(a_world_that_has_shrunk),
        cmocka_unit_test(streamed_worlds),
        cmocka_unit_test(filters_and_entities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
