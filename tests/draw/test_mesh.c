#include "base/cells.h"
#include "support/random.h"
#include "support/scene.h"

#include <math.h>

static ts_mesh *mesh_of(scene place, ts_mesh_options options)
{
    ts_mesh *mesh;
    options.size = sizeof options;
    assert_ok(ts_world_mesh(place.world, &options, &mesh, &test_error));
    return mesh;
}

static size_t count_quads(scene place, ts_mesh_options options)
{
    ts_mesh *mesh = mesh_of(place, options);
    size_t count = ts_mesh_quad_count(mesh);
    ts_mesh_destroy(mesh);
    return count;
}

static double surface_area(scene place, ts_mesh_options options)
{
    ts_mesh *mesh = mesh_of(place, options);
    double total = 0;
    for (size_t i = 0; i < ts_mesh_quad_count(mesh); i++) {
        const ts_quad *quad = &ts_mesh_quads(mesh)[i];
        double area = 1;
        for (int axis = 0; axis < 3; axis++)
            area *= quad->max[axis] > quad->min[axis] ? quad->max[axis] - quad->min[axis] : 1;
        total += area;
    }
    ts_mesh_destroy(mesh);
    return total;
}

static void flat_faces_merge_across_sections(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    assert_int_equal(count_quads(place, (ts_mesh_options){0}), 0);
    scene_fill(place, (ts_cell){-20, -2, -5}, (ts_cell){19, 17, 24}, "stone");
    assert_int_equal(count_quads(place, (ts_mesh_options){0}), 6);
    assert_exactly(surface_area(place, (ts_mesh_options){0}), 2 * (40 * 20 + 40 * 30 + 20 * 30));
    scene_close(place);
}

static void a_cut_closes_the_surface(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_fill(place, (ts_cell){0, 0, 0}, (ts_cell){3, 19, 3}, "stone");
    const int32_t height = 15;
    const ts_area column = {{1, -9, 1}, {1, 99, 1}};
    assert_exactly(surface_area(place, (ts_mesh_options){.cut_y = &height}), 2 * 16 + 4 * 4 * 16);
    assert_exactly(surface_area(place, (ts_mesh_options){.area = &column}), 2 + 4 * 20);
    scene_close(place);
}

static void glass_hides_only_glass(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_set(place, 0, 0, 0, "stone");
    scene_fill(place, (ts_cell){1, 0, 0}, (ts_cell){2, 0, 0}, "glass");
    assert_exactly(surface_area(place, (ts_mesh_options){0}), 6 + 9);
    assert_exactly(surface_area(place, (ts_mesh_options){.solid = true}), 14);
    scene_close(place);
}

static void the_ground_shows_under_a_plant(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_set(place, 0, 0, 0, "dirt");
    scene_set(place, 0, 1, 0, "tall_grass[half=lower]");
    assert_exactly(surface_area(place, (ts_mesh_options){0}), 6 + 5);
    assert_exactly(surface_area(place, (ts_mesh_options){.solid = true}), 10);
    scene_close(place);
}

static void fluids_appear_on_request(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_fill(place, (ts_cell){0, 0, 0}, (ts_cell){2, 1, 2}, "water");
    assert_int_equal(count_quads(place, (ts_mesh_options){0}), 0);
    ts_mesh *mesh = mesh_of(place, (ts_mesh_options){.fluids = true});
    assert_int_equal(ts_mesh_quad_count(mesh), 6);
    assert_int_equal(ts_mesh_quads(mesh)[0].flags, TS_QUAD_FLUID);
    ts_mesh_destroy(mesh);
    scene_close(place);
}

static void far_blocks_keep_their_detail(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_set(place, 29999999, 70, -29999999, "oak_fence");
    const ts_mesh_options collision = {.layer = TS_LAYER_COLLISION};
    assert_exactly(surface_area(place, collision), 2 * 0.25 * 0.25 + 4 * 0.25 * 1.5);
    ts_mesh *mesh = mesh_of(place, collision);
    assert_int_equal(ts_mesh_origin(mesh).x, 29999984);
    assert_int_equal(ts_mesh_origin(mesh).z, -30000000);
    ts_mesh_destroy(mesh);
    scene_close(place);
}

static void bad_options_are_refused(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    const ts_cell beyond = {INT32_MAX, 0, 0};
    ts_mesh *mesh;
    ts_mesh_options options = {.size = sizeof options, .layer = 2};
    assert_fails(ts_world_mesh(place.world, &options, &mesh, &test_error), TS_ERR_ARGUMENT,
                 "layer");
    options = (ts_mesh_options){.size = sizeof options, .section = &beyond};
    assert_fails(ts_world_mesh(place.world, &options, &mesh, &test_error), TS_ERR_ARGUMENT,
                 "section");
    scene_close(place);
}

/* The mesher's plain twin: blocks around the origin, where eight sections meet, are cut into
 * voxels. A mesh must cover exactly the voxel faces that have no neighbour, once each. */
enum { FINE = 16, REACH = 3, SIDE = 2 * REACH * FINE };

typedef struct voxels {
    bool full[SIDE][SIDE][SIDE];
    uint8_t faces[SIDE][SIDE][SIDE]; /* a bit for each face that a quad covers */
} voxels;

static ts_area voxels_of(const double low[3], const double high[3], ts_cell corner)
{
    const int32_t base[3] = {corner.x, corner.y, corner.z};
    int32_t first[3], end[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = (int32_t)lround((low[axis] + base[axis] + REACH) * FINE);
        end[axis] = (int32_t)lround((high[axis] + base[axis] + REACH) * FINE);
    }
    return (ts_area){{first[0], first[1], first[2]}, {end[0] - 1, end[1] - 1, end[2] - 1}};
}

static void add_block(voxels *grid, const ts_shape *shape, ts_cell cell)
{
    for (size_t i = 0; i < ts_shape_box_count(shape); i++) {
        const ts_box *box = &ts_shape_boxes(shape)[i];
        ts_area inside = voxels_of(box->min, box->max, cell);
        TSI_FOR_CELLS (at, inside)
            grid->full[at.y][at.z][at.x] = true;
    }
}

static void add_mesh(voxels *grid, ts_mesh *mesh)
{
    for (size_t i = 0; i < ts_mesh_quad_count(mesh); i++) {
        const ts_quad *quad = &ts_mesh_quads(mesh)[i];
        double low[3] = {quad->min[0], quad->min[1], quad->min[2]};
        double high[3] = {quad->max[0], quad->max[1], quad->max[2]};
        int axis = tsi_face_axis((ts_face)quad->face);
        if (quad->face & 1)
            low[axis] -= 1.0 / FINE;
        else
            high[axis] += 1.0 / FINE;
        ts_area behind = voxels_of(low, high, ts_mesh_origin(mesh));
        TSI_FOR_CELLS (at, behind) {
            if (grid->faces[at.y][at.z][at.x] >> quad->face & 1)
                fail_with("two quads cover one face");
            grid->faces[at.y][at.z][at.x] |= 1 << quad->face;
        }
    }
    ts_mesh_destroy(mesh);
}

static void assert_surface(const voxels *grid, int round)
{
    const ts_area inner = {{1, 1, 1}, {SIDE - 2, SIDE - 2, SIDE - 2}};
    TSI_FOR_CELLS (at, inner) {
        unsigned open = 0;
        for (ts_face face = 0; face < TS_FACE_COUNT && grid->full[at.y][at.z][at.x]; face++) {
            ts_cell next = ts_cell_beside(at, face);
            open |= (unsigned)!grid->full[next.y][next.z][next.x] << face;
        }
        if (grid->faces[at.y][at.z][at.x] != open)
            fail_with("round %d: voxel %d,%d,%d has faces %x, not %x", round, at.x, at.y, at.z,
                      grid->faces[at.y][at.z][at.x], open);
    }
}

static ts_state random_state(scene place, random_source *random)
{
    static const char *const names[] = {"air",        "air",         "stone",
                                        "stone",      "glass",       "oak_stairs",
                                        "oak_slab",   "oak_fence",   "cobblestone_wall",
                                        "glass_pane", "hopper",      "anvil",
                                        "lantern",    "piston_head", "oak_fence_gate",
                                        "snow"};
    ts_block block = ts_state_block(
        place.registry, scene_state(place, names[random_below(random, COUNT_OF(names))]));
    return ts_block_first_state(place.registry, block) +
           random_below(random, ts_block_state_count(place.registry, block));
}

static void a_mesh_is_the_surface_of_the_solid(void **state)
{
    (void)state;
    const ts_area cells = {{-2, -2, -2}, {1, 1, 1}}, sections = {{-1, -1, -1}, {0, 0, 0}};
    scene place = scene_open("1.21.4");
    random_source random = {5};
    voxels *grid = malloc(sizeof *grid);
    assert_non_null(grid);
    for (int round = 0; round < 48; round++) {
        const int32_t height = round % 3 - 1;
        ts_mesh_options options = {.layer = round & 1, .cut_y = &height, .solid = true};
        memset(grid, 0, sizeof *grid);
        TSI_FOR_CELLS (cell, cells) {
            ts_state block = random_state(place, &random);
            assert_ok(ts_world_set(place.world, cell, block, &test_error));
            if (cell.y <= height)
                add_block(grid, ts_state_shape(place.registry, block, options.layer), cell);
        }
        if (round & 2) {
            add_mesh(grid, mesh_of(place, options));
        } else {
            TSI_FOR_CELLS (section, sections) {
                options.section = &section;
                add_mesh(grid, mesh_of(place, options));
            }
        }
        assert_surface(grid, round);
    }
    free(grid);
    scene_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_faces_merge_across_sections),
        cmocka_unit_test(a_cut_closes_the_surface),
        cmocka_unit_test(glass_hides_only_glass),
        cmocka_unit_test(the_ground_shows_under_a_plant),
        cmocka_unit_test(fluids_appear_on_request),
        cmocka_unit_test(far_blocks_keep_their_detail),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(a_mesh_is_the_surface_of_the_solid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
