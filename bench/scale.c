/* A world's memory, and rays in a world ten times the size. */
#include "bench.h"

#include <stdlib.h>

enum {
    COPIES = 10,
    GAP_SECTIONS = 5, /* longer than a far ray, so that the copies do not change the answers */
    EMPTY_SECTIONS = 10000
};

static void report_memory(const bench_scene *scene)
{
    ts_world_usage usage = ts_world_memory(ts_build_world(scene->build));
    report_extra("memory", scene->name,
                 (double)(usage.section_bytes + usage.shared_bytes) /
                     (double)(usage.sections * TS_SECTION_CELLS),
                 "bytes a cell");

    ts_world *empty;
    ts_world_options options = {.size = sizeof options, .streamed = true};
    ts_state air = ts_registry_air(scene->registry);
    bench_check(ts_world_create(scene->registry, &options, &empty, &bench_error));
    for (int32_t i = 0; i < EMPTY_SECTIONS; i++)
        bench_check(ts_world_set_section(empty, (ts_cell){i % 100, 0, i / 100}, &air, 1, NULL,
                                         &bench_error));
    usage = ts_world_memory(empty);
    report_extra("memory-empty", scene->name,
                 (double)usage.empty_bytes / (double)usage.empty_sections, "bytes a section");
    ts_world_destroy(empty);
}

static void race_larger_world(const bench_scene *scene)
{
    ts_area area = scene->area;
    int32_t along_x = (area.max.x - area.min.x) / TS_SECTION_SIDE + 1 + GAP_SECTIONS;
    int32_t along_z = (area.max.z - area.min.z) / TS_SECTION_SIDE + 1 + GAP_SECTIONS;
    ts_world *large;
    bench_check(ts_world_create(scene->registry, NULL, &large, &bench_error));
    for (int32_t i = 0; i < COPIES; i++)
        copy_world(scene->world, large, (ts_cell){(i / 3 - 1) * along_x, 0, (i % 3 - 1) * along_z});

    size_t count = scene->settings->operations;
    ts_hit *hits = bench_alloc(count, sizeof *hits);
    ray_run runs[] = {{large, scene->far, count, hits}, {scene->world, scene->far, count, hits}};
    bench_runner sides[] = {{time_ray_batch, &runs[0]}, {time_ray_batch, &runs[1]}};
    bench_race(sides, COUNT_OF(sides), scene->settings->rounds * 2);
    report_extra("rays-in-larger-world", scene->name, sides[0].best / sides[1].best,
                 "times the time in the scene alone");
    free(hits);
    ts_world_destroy(large);
}

void bench_scale(bench_scene *scene)
{
    report_memory(scene);
    race_larger_world(scene);
}
