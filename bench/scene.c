/* A scene, and the seeded spots, rays and walks on it. */
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define EYE_HEIGHT 1.62
#define NEAR_LENGTH 4.5
#define FAR_LENGTH 64.0

static size_t cell_count(ts_area area)
{
    return (size_t)(area.max.x - area.min.x + 1) * (size_t)(area.max.y - area.min.y + 1) *
           (size_t)(area.max.z - area.min.z + 1);
}

static uint8_t *flags_at(const bench_scene *scene, ts_cell cell)
{
    ts_cell min = scene->area.min, max = scene->area.max;
    if (cell.x < min.x || cell.y < min.y || cell.z < min.z || cell.x > max.x || cell.y > max.y ||
        cell.z > max.z)
        return NULL;
    size_t row = (size_t)(cell.y - min.y) * (size_t)(max.z - min.z + 1) + (size_t)(cell.z - min.z);
    return &scene->cells[row * (size_t)(max.x - min.x + 1) + (size_t)(cell.x - min.x)];
}

uint8_t scene_cell(const bench_scene *scene, ts_cell cell)
{
    const uint8_t *flags = flags_at(scene, cell);
    return flags ? *flags : 0;
}

ts_state scene_state(const bench_scene *scene, const char *block)
{
    ts_state state;
    bench_check(ts_registry_find_state(scene->registry, block, &state, &bench_error));
    return state;
}

static ts_cell *list_sections(const ts_world *world, size_t *count)
{
    *count = ts_world_sections(world, NULL, 0);
    ts_cell *sections = bench_alloc(*count, sizeof *sections);
    ts_world_sections(world, sections, *count);
    return sections;
}

void copy_world(const ts_world *from, ts_world *to, ts_cell offset)
{
    size_t count, states = ts_registry_state_count(ts_world_registry(from));
    if (states > UINT16_MAX)
        bench_fail("a scene has more states than one palette holds");
    ts_cell *sections = list_sections(from, &count);
    ts_state *every_state = bench_alloc(states, sizeof *every_state);
    for (size_t state = 0; state < states; state++)
        every_state[state] = (ts_state)state;
    for (size_t i = 0; i < count; i++) {
        ts_state cells[TS_SECTION_CELLS];
        uint16_t indices[TS_SECTION_CELLS];
        ts_cell at = sections[i];
        ts_world_get_section(from, at, cells);
        for (size_t cell = 0; cell < TS_SECTION_CELLS; cell++)
            indices[cell] = (uint16_t)cells[cell];
        at = (ts_cell){at.x + offset.x, at.y + offset.y, at.z + offset.z};
        bench_check(ts_world_set_section(to, at, every_state, states, indices, &bench_error));
    }
    free(every_state);
    free(sections);
}

static uint8_t *flags_by_state(const ts_registry *registry)
{
    uint32_t count = ts_registry_state_count(registry);
    uint8_t *flags = bench_alloc(count, 1);
    for (ts_state state = 0; state < count; state++) {
        const ts_shape *outline = ts_state_shape(registry, state, TS_LAYER_SELECTION);
        const ts_shape *solid = ts_state_shape(registry, state, TS_LAYER_COLLISION);
        flags[state] = (ts_shape_box_count(outline) > 0 ? CELL_SELECTABLE : 0) |
                       (ts_shape_is_full_cube(outline) ? CELL_CUBE : 0) |
                       (ts_shape_box_count(solid) > 0 ? CELL_COLLIDES : 0);
    }
    return flags;
}

static void flag_cells(bench_scene *scene)
{
    size_t count;
    ts_cell *sections = list_sections(scene->world, &count);
    uint8_t *by_state = flags_by_state(scene->registry);
    scene->cells = bench_alloc(cell_count(scene->area), 1);
    for (size_t i = 0; i < count; i++) {
        ts_state states[TS_SECTION_CELLS];
        ts_cell at = sections[i];
        ts_world_get_section(scene->world, at, states);
        for (int32_t j = 0; j < TS_SECTION_CELLS; j++) {
            uint8_t *flags = flags_at(scene, (ts_cell){at.x * 16 + (j & 15), at.y * 16 + (j >> 8),
                                                       at.z * 16 + (j >> 4 & 15)});
            if (flags)
                *flags = by_state[states[j]];
        }
    }
    free(by_state);
    free(sections);
}

static bool collides(const bench_scene *scene, int32_t x, int32_t y, int32_t z)
{
    return scene_cell(scene, (ts_cell){x, y, z}) & CELL_COLLIDES;
}

static ts_cell draw_spot(const bench_scene *scene, random_source *random)
{
    ts_area area = scene->area;
    for (int attempt = 0; attempt < 10000000; attempt++) {
        int32_t x = random_int(random, area.min.x, area.max.x);
        int32_t y = random_int(random, area.min.y, area.max.y);
        int32_t z = random_int(random, area.min.z, area.max.z);
        if (collides(scene, x, y - 1, z) && !collides(scene, x, y, z) &&
            !collides(scene, x, y + 1, z))
            return (ts_cell){x, y, z};
    }
    bench_fail("%s has nowhere to stand", scene->name);
}

static void draw_rays(ts_cell spot, random_source *random, ts_ray *near, ts_ray *far)
{
    double x = spot.x + random_real(random, 0, 1), z = spot.z + random_real(random, 0, 1);
    double rise = random_real(random, -1, 1), turn = random_real(random, 0, 2 * M_PI);
    double flat = sqrt(1 - rise * rise);
    const double from[3] = {x, spot.y + EYE_HEIGHT, z};
    const double direction[3] = {flat * cos(turn), rise, flat * sin(turn)};
    for (int axis = 0; axis < 3; axis++) {
        near->from[axis] = far->from[axis] = from[axis];
        near->to[axis] = from[axis] + direction[axis] * NEAR_LENGTH;
        far->to[axis] = from[axis] + direction[axis] * FAR_LENGTH;
    }
}

/* The keys and the yaw change every ten ticks. */
static void draw_walk(ts_cell spot, random_source *random, bench_walk *walk)
{
    static const uint32_t gaits[] = {TS_KEY_FORWARD,
                                     TS_KEY_FORWARD | TS_KEY_SPRINT,
                                     TS_KEY_FORWARD | TS_KEY_SPRINT | TS_KEY_JUMP,
                                     TS_KEY_FORWARD | TS_KEY_JUMP,
                                     TS_KEY_FORWARD | TS_KEY_LEFT,
                                     TS_KEY_FORWARD | TS_KEY_SNEAK,
                                     TS_KEY_BACK | TS_KEY_RIGHT,
                                     0};
    *walk = (bench_walk){.position = {spot.x + 0.5, spot.y, spot.z + 0.5}};
    ts_input input = {0};
    for (int tick = 0; tick < WALK_TICKS; tick++) {
        if (tick % 10 == 0) {
            input.keys = gaits[random_below(random, COUNT_OF(gaits))];
            input.yaw = (float)random_real(random, -180, 180);
        }
        walk->inputs[tick] = input;
    }
}

static void draw_inputs(bench_scene *scene)
{
    random_source random = {20260101};
    size_t count = scene->settings->operations;
    scene->spots = bench_alloc(count, sizeof *scene->spots);
    scene->near = bench_alloc(count, sizeof *scene->near);
    scene->far = bench_alloc(count, sizeof *scene->far);
    scene->walks = bench_alloc(PEER_WALKS, sizeof *scene->walks);
    for (size_t i = 0; i < count; i++) {
        scene->spots[i] = draw_spot(scene, &random);
        draw_rays(scene->spots[i], &random, &scene->near[i], &scene->far[i]);
        if (i < PEER_WALKS)
            draw_walk(scene->spots[i], &random, &scene->walks[i]);
    }
    for (size_t i = 0; i < PEER_RAYS; i++) {
        ts_cell spot = scene->spots[random_below(&random, PEER_WALKS)];
        draw_rays(spot, &random, &scene->peer_near[i], &scene->peer_far[i]);
    }
}

bench_scene *scene_load(const bench_settings *settings, const char *name, const char *path)
{
    bench_scene *scene = bench_alloc(1, sizeof *scene);
    scene->settings = settings;
    scene->name = name;
    snprintf(scene->path, sizeof scene->path, "%s", path);
    scene->file = bench_read_file(scene->path);
    bench_check(
        ts_build_read(settings->context, &scene->file, 1, NULL, &scene->build, &bench_error));
    scene->registry = ts_build_registry(scene->build);
    bench_check(ts_world_create(scene->registry, NULL, &scene->world, &bench_error));
    copy_world(ts_build_world(scene->build), scene->world, (ts_cell){0, 0, 0});
    scene->area = ts_build_area(scene->build);
    flag_cells(scene);
    draw_inputs(scene);
    return scene;
}

void scene_free(bench_scene *scene)
{
    script_stop(scene->script);
    embree_free(scene->embree);
    ts_world_destroy(scene->world);
    ts_build_destroy(scene->build);
    free((void *)scene->file.bytes);
    free(scene->cells);
    free(scene->spots);
    free(scene->near);
    free(scene->far);
    free(scene->walks);
    free(scene);
}
