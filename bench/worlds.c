/* Reading through a world ten times the size of terrain, within the same memory. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { COPIES = 10, MEMORY = 16 << 20 /* less than one copy takes */ };

typedef struct world_run {
    const ts_context *context;
    ts_file *region;
    size_t copies, repeats;
    uint32_t threads;
    uint64_t blocks;
} world_run;

static ts_status read_copy(void *user, size_t entry, uint64_t offset, uint8_t *bytes, size_t count,
                           ts_error *error)
{
    (void)entry;
    (void)error;
    memcpy(bytes, ((const ts_file *)user)->bytes + offset, count);
    return TS_OK;
}

/* Opening takes about as long for any size, and would flatter the ratio, so it is not timed. */
static double time_survey(world_run *run)
{
    char paths[COPIES][32];
    ts_folder_entry entries[COPIES];
    for (size_t i = 0; i < run->copies; i++) {
        snprintf(paths[i], sizeof paths[i], "region/r.%zu.%zu.mca", i / 2, i % 2);
        entries[i] = (ts_folder_entry){paths[i], run->region->size};
    }
    ts_folder folder = {sizeof folder, "terrain", entries, run->copies, run->region, read_copy};
    ts_build_options options = {.size = sizeof options, .memory = MEMORY, .threads = run->threads};
    ts_build *build;
    ts_survey survey;
    /* From opening to closing: a large world frees its chunks as it goes, and a small one last. */
    double start = bench_nanoseconds();
    bench_check(ts_build_open_folder(run->context, &folder, &options, &build, &bench_error));
    bench_check(ts_build_survey(build, &survey, &bench_error));
    run->blocks = survey.blocks;
    ts_world_usage usage = ts_world_memory(ts_build_world(build));
    if (usage.section_bytes + usage.empty_bytes > MEMORY)
        bench_fail("a world of %zu regions passed its memory", run->copies);
    ts_build_destroy(build);
    return bench_nanoseconds() - start;
}

/* A short run is interrupted less often than a long one, so it is repeated to last as long. */
static double time_surveys(void *argument)
{
    world_run *run = argument;
    double elapsed = 0;
    for (size_t i = 0; i < run->repeats; i++)
        elapsed += time_survey(run);
    return elapsed / (double)run->repeats;
}

void bench_worlds(const bench_settings *settings)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/minecraft/data/" TERRAIN_FILE, settings->corpus);
    if (access(path, R_OK) != 0) {
        fprintf(stderr, "%s is not there, so worlds are left out.\n", path);
        return;
    }
    ts_file region = bench_read_file(path);
    world_run runs[] = {{settings->context, &region, .copies = COPIES, .repeats = 1, .threads = 1},
                        {settings->context, &region, .copies = 1, .repeats = COPIES, .threads = 1},
                        {settings->context, &region, .copies = 1, .repeats = 4, .threads = 2}};
    bench_runner sides[] = {
        {time_surveys, &runs[0]}, {time_surveys, &runs[1]}, {time_surveys, &runs[2]}};
    bench_race(sides, COUNT_OF(sides), settings->quick ? 1 : settings->rounds);
    if (runs[0].blocks != COPIES * runs[1].blocks || runs[2].blocks != runs[1].blocks)
        bench_fail("the copies of terrain do not hold the same blocks");
    report_extra("world-read", NULL, sides[1].best / 1e6, "ms for terrain");
    report_extra("world-ten-times-larger", NULL, sides[0].best / sides[1].best,
                 "times the time for terrain");
    report_extra("world-threads", NULL, sides[1].best / sides[2].best, "times as fast on two");
    free((void *)region.bytes);
}
