/* Far rays on two threads, against one. Other tenants slow each core of a shared machine by up to
 * half, and at different moments, so the one thread takes a turn on each of two cores. */
#include "bench.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>

typedef struct round_times {
    double one, two;
} round_times;

static int by_gain(const void *first, const void *second)
{
    const round_times *a = first, *b = second;
    return (a->one * b->two > b->one * a->two) - (a->one * b->two < b->one * a->two);
}

static void allow_cores(const cpu_set_t *cores)
{
    if (sched_setaffinity(0, sizeof *cores, cores) != 0)
        bench_fail("cannot choose a core");
}

/* The time of a ray at the mean of the cores' rates. Lowers `best` to the better core's. */
static double time_on_each_core(ray_run *run, double *best)
{
    cpu_set_t allowed, only;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        bench_fail("cannot list the cores");
    double rates = 0;
    int turns = 0;
    for (int core = 0; core < CPU_SETSIZE && turns < 2; core++) {
        if (!CPU_ISSET(core, &allowed))
            continue;
        CPU_ZERO(&only);
        CPU_SET(core, &only);
        allow_cores(&only);
        double time = time_ray_batch(run);
        *best = fmin(*best, time);
        rates += 1 / time;
        turns++;
    }
    allow_cores(&allowed);
    return turns / rates;
}

void race_threads(bench_scene *scene)
{
    size_t count = scene->settings->operations;
    size_t round_count = (size_t)scene->settings->rounds * 4 + 1;
    ray_run one = {scene->world, scene->far, count, bench_alloc(count, sizeof(ts_hit)),
                   TS_PATH_BEST, 1};
    ray_run two = {scene->world, scene->far, count, bench_alloc(count, sizeof(ts_hit)),
                   TS_PATH_BEST, 2};
    round_times *rounds = bench_alloc(round_count, sizeof *rounds), best = {INFINITY, INFINITY};
    for (size_t i = 0; i < round_count; i++) {
        rounds[i].two = time_ray_batch(&two);
        rounds[i].one = time_on_each_core(&one, &best.one);
        best.two = fmin(best.two, rounds[i].two);
    }
    check_hits(scene, &two, one.hits);
    qsort(rounds, round_count, sizeof *rounds, by_gain);
    report_row("threads", scene->name, rounds[round_count / 2].two, rounds[round_count / 2].one);
    report_extra("threads-by-best-times", scene->name, best.one / best.two, "times as fast on two");
    free(rounds);
    free(one.hits);
    free(two.hits);
}
