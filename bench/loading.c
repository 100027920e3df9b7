/* From a file's bytes to the first answer. */
#include "bench.h"

static double time_first_answer(void *argument)
{
    const bench_scene *scene = argument;
    ts_build_options options = {.size = sizeof options, .registry = scene->registry};
    ts_build *build;
    ts_hit hit;
    double start = bench_nanoseconds();
    bench_check(
        ts_build_read(scene->settings->context, &scene->file, 1, &options, &build, &bench_error));
    bench_check(ts_world_cast_ray(ts_build_world(build), scene->far, NULL, &hit, &bench_error));
    double elapsed = bench_nanoseconds() - start;
    ts_build_destroy(build);
    return elapsed;
}

static void race_first_answer(bench_scene *scene, const char *workload, bench_runner peer)
{
    /* A peer can take seconds on a large scene, where one run is steady enough. */
    bool large = scene->file.size > 1 << 20;
    bench_runner sides[] = {{time_first_answer, scene}, peer};
    bench_race(sides, COUNT_OF(sides),
               large && scene->settings->quick ? 1 : scene->settings->rounds);
    report_row(workload, scene->name, sides[0].best, sides[1].best);
}

void bench_ready(bench_scene *scene)
{
    race_first_answer(scene, "ready", embree_scene_build(scene));
}

void bench_load(bench_scene *scene)
{
    race_first_answer(scene, "load", script_peer(scene, "load"));
}
