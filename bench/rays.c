/* Rays in batches and one by one, against Embree. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_AGREEMENT 0.999

double time_ray_batch(void *argument)
{
    const ray_run *run = argument;
    ts_ray_options options = {.size = sizeof options, .threads = run->threads};
    bench_check(ts_world_set_path(run->world, run->path, &bench_error));
    double start = bench_nanoseconds();
    ts_status status =
        ts_world_cast_rays(run->world, run->rays, run->count, &options, run->hits, &bench_error);
    double elapsed = bench_nanoseconds() - start;
    bench_check(status);
    bench_check(ts_world_set_path(run->world, TS_PATH_BEST, &bench_error));
    return elapsed / (double)run->count;
}

static double time_single_rays(void *argument)
{
    const ray_run *run = argument;
    double start = bench_nanoseconds();
    for (size_t i = 0; i < run->count; i++)
        if (ts_world_cast_ray(run->world, &run->rays[i], NULL, &run->hits[i], &bench_error))
            bench_fail("%s", bench_error.message);
    return (bench_nanoseconds() - start) / (double)run->count;
}

void check_hits(const bench_scene *scene, const ray_run *run, const ts_hit *plain)
{
    for (size_t i = 0; i < run->count; i++)
        if (memcmp((const uint8_t *)&run->hits[i], (const uint8_t *)&plain[i], sizeof *plain) != 0)
            bench_fail("%s: the %s path and the plain one differ on ray %zu", scene->name,
                       ts_path_name(run->path), i);
}

static void check_agreement(const bench_scene *scene, bool far, const ray_run *plain)
{
    size_t agreed = 0;
    for (size_t i = 0; i < plain->count; i++)
        agreed += embree_did_hit(scene, far, i) == plain->hits[i].hit;
    if ((double)agreed < LEAST_AGREEMENT * (double)plain->count)
        bench_fail("%s: Embree agrees on only %zu of %zu rays", scene->name, agreed, plain->count);
}

static const char *label(const char *before, bool far, const char *after)
{
    static char text[64];
    snprintf(text, sizeof text, "%s-%s%s", before, far ? "far" : "near", after);
    return text;
}

enum { BATCH, SINGLE, PORTABLE, AVX2, OUR_SIDES, PEER_SINGLE = 0, PEER_PACKETS, PEER_SIDES };

static void race_rays(bench_scene *scene, bool far)
{
    size_t count = scene->settings->operations;
    ray_run plain = {scene->world, far ? scene->far : scene->near, count,
                     bench_alloc(count, sizeof(ts_hit)), TS_PATH_PLAIN};
    double plain_time = time_ray_batch(&plain);

    static const ts_path paths[OUR_SIDES] = {[PORTABLE] = TS_PATH_PORTABLE, [AVX2] = TS_PATH_AVX2};
    size_t our_count = ts_path_is_available(TS_PATH_AVX2) ? OUR_SIDES : AVX2;
    bench_runner sides[PEER_SIDES + OUR_SIDES] = {embree_single_rays(scene, far),
                                                  embree_ray_packets(scene, far)};
    bench_runner *ours = sides + PEER_SIDES;
    ray_run runs[OUR_SIDES];
    for (size_t i = 0; i < our_count; i++) {
        runs[i] = plain;
        runs[i].hits = bench_alloc(count, sizeof(ts_hit));
        runs[i].path = paths[i];
        ours[i] = (bench_runner){i == SINGLE ? time_single_rays : time_ray_batch, &runs[i]};
    }
    bench_race(sides, PEER_SIDES + our_count, scene->settings->rounds);
    check_agreement(scene, far, &plain);
    for (size_t i = 0; i < our_count; i++) {
        check_hits(scene, &runs[i], plain.hits);
        free(runs[i].hits);
    }
    free(plain.hits);

    double single = sides[PEER_SINGLE].best, packets = sides[PEER_PACKETS].best;
    double fastest = single < packets ? single : packets;
    report_row(label("rays-batch", far, ""), scene->name, ours[BATCH].best, fastest);
    report_row(label("rays-single", far, ""), scene->name, ours[SINGLE].best, single);
    if (our_count > AVX2)
        report_extra(label("rays-batch", far, "-avx2"), scene->name, fastest / ours[AVX2].best,
                     "times Embree");
    report_extra(label("rays-batch", far, "-portable"), scene->name, fastest / ours[PORTABLE].best,
                 "times Embree");
    report_extra(label("rays-batch", far, "-plain"), scene->name, fastest / plain_time,
                 "times Embree");
}

void bench_rays(bench_scene *scene)
{
    race_rays(scene, false);
    race_rays(scene, true);
    race_threads(scene);
}
