/* What an edit costs, and what many edits do to rays. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

enum { WEARING_EDITS = 100000 };

static const char *const placed_blocks[] = {"stone",      "oak_fence", "oak_stairs",
                                            "glass_pane", "oak_slab",  "torch"};

typedef struct edit {
    ts_cell cell;
    ts_state state;
    ts_ray ray;
} edit;

typedef struct edit_run {
    ts_world *world;
    edit *edits;
    size_t count;
} edit_run;

static double time_edits(void *argument)
{
    const edit_run *run = argument;
    double start = bench_nanoseconds();
    for (size_t i = 0; i < run->count; i++) {
        const edit *next = &run->edits[i];
        ts_hit hit;
        if (ts_world_set(run->world, next->cell, next->state, &bench_error) ||
            ts_world_cast_ray(run->world, &next->ray, NULL, &hit, &bench_error))
            bench_fail("%s", bench_error.message);
    }
    return (bench_nanoseconds() - start) / (double)run->count;
}

/* A near ray, turned to pass through the middle of its spot. */
static ts_ray ray_through(ts_cell spot, ts_ray ray)
{
    const double middle[3] = {spot.x + 0.5, spot.y + 0.5, spot.z + 0.5};
    double length = 0, distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        length = hypot(length, ray.to[axis] - ray.from[axis]);
        distance = hypot(distance, middle[axis] - ray.from[axis]);
    }
    for (int axis = 0; axis < 3; axis++)
        ray.to[axis] = ray.from[axis] + (middle[axis] - ray.from[axis]) * length / distance;
    return ray;
}

static ts_state random_block(const bench_scene *scene, random_source *random)
{
    return scene_state(scene, placed_blocks[random_below(random, COUNT_OF(placed_blocks))]);
}

/* Blocks are set at a thousand spots, then those are cleared again, and so on. */
static void race_edits(bench_scene *scene)
{
    const size_t group = 1000, count = scene->settings->operations;
    random_source random = {1};
    edit_run run = {scene->world, bench_alloc(count, sizeof(edit)), count};
    for (size_t i = 0; i < count; i++) {
        bool clears = i / group % 2;
        size_t spot = clears ? i - group : i;
        ts_cell cell = scene->spots[spot];
        run.edits[i] =
            (edit){cell, clears ? ts_world_get(scene->world, cell) : random_block(scene, &random),
                   ray_through(cell, scene->near[spot])};
    }
    bench_runner sides[] = {{time_edits, &run}, embree_single_rays(scene, false)};
    bench_race(sides, COUNT_OF(sides), scene->settings->rounds);
    report_row("edit", scene->name, sides[0].best, sides[1].best);
    free(run.edits);
}

static void race_worn_world(bench_scene *scene)
{
    ts_world *worn, *fresh;
    size_t count = scene->settings->operations;
    bench_check(ts_world_create(scene->registry, NULL, &worn, &bench_error));
    bench_check(ts_world_create(scene->registry, NULL, &fresh, &bench_error));
    copy_world(scene->world, worn, (ts_cell){0, 0, 0});
    random_source random = {2};
    for (int i = 0; i < WEARING_EDITS; i++) {
        ts_cell cell = scene->spots[random_below(&random, count)];
        cell.y += random_int(&random, -2, 4);
        ts_state state = i % 2 ? ts_registry_air(scene->registry) : random_block(scene, &random);
        bench_check(ts_world_set(worn, cell, state, &bench_error));
    }
    copy_world(worn, fresh, (ts_cell){0, 0, 0});

    ts_hit *hits = bench_alloc(count, sizeof *hits);
    ray_run runs[] = {{worn, scene->far, count, hits}, {fresh, scene->far, count, hits}};
    bench_runner sides[] = {{time_ray_batch, &runs[0]}, {time_ray_batch, &runs[1]}};
    bench_race(sides, COUNT_OF(sides), scene->settings->rounds * 2);
    report_extra("rays-after-edits", scene->name, sides[0].best / sides[1].best,
                 "times the time when freshly loaded");
    free(hits);
    ts_world_destroy(worn);
    ts_world_destroy(fresh);
}

void bench_edits(bench_scene *scene)
{
    race_edits(scene);
    race_worn_world(scene);
}
