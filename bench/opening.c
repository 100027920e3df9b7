/* Opening a game version, against Node loading it from minecraft-data; and the size of the data. */
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* In a process of its own, so that it pays for the first touch of its memory, as Node does. */
static double time_first_open(const ts_context *context, const char *game)
{
    int ends[2];
    double elapsed;
    pid_t process = pipe(ends) == 0 ? fork() : -1;
    if (process < 0)
        bench_fail("cannot start a process");
    if (process == 0) {
        ts_registry *registry;
        double start = bench_nanoseconds();
        ts_status status = ts_registry_open(context, game, &registry, NULL);
        elapsed = bench_nanoseconds() - start;
        _exit(status != TS_OK || write(ends[1], &elapsed, sizeof elapsed) != sizeof elapsed);
    }
    close(ends[1]);
    if (read(ends[0], &elapsed, sizeof elapsed) != sizeof elapsed || waitpid(process, NULL, 0) < 0)
        bench_fail("cannot open %s", game);
    close(ends[0]);
    return elapsed;
}

/* The bytes that the tables and packs add to a program, by binutils' `size`. */
static double embedded_bytes(void)
{
    // NOLINTNEXTLINE(cert-env33-c): the command is fixed when the benchmark is built
    FILE *sizes = popen("size -t '" EMBEDDED_OBJECTS "'", "r");
    char line[4096];
    double total = 0;
    while (sizes && fgets(line, sizeof line, sizes)) {
        char *data;
        total = strtod(line, &data);
        total += strtod(data, NULL);
    }
    if (!sizes || pclose(sizes) != 0 || total == 0)
        bench_fail("cannot measure the embedded data");
    return total;
}

void bench_opening(const bench_settings *settings)
{
    /* The oldest have the smallest files and the most rules, so they are the hard ones. */
    static const char *const games[] = {"1.12.2", "26.1", "1.8", "1.13", "bedrock-1.21.60"};
    static const char *const keys[] = {"milliseconds"};
    for (size_t i = 0; i < (settings->quick ? 1 : COUNT_OF(games)); i++) {
        double ours = INFINITY, peer;
        for (int round = 0; round < settings->rounds; round++)
            ours = fmin(ours, time_first_open(settings->context, games[i]));
        script_figures("bench/js/open-version.ts", games[i], keys, &peer, COUNT_OF(keys));
        char name[64];
        snprintf(name, sizeof name, "open-%s", games[i]);
        report_extra(name, NULL, peer * 1e6 / ours, "times as fast as Node");
        snprintf(name, sizeof name, "open-%s-time", games[i]);
        report_extra(name, NULL, ours / 1e6, "ms");
    }
    report_extra("embedded-data", NULL, embedded_bytes() / 1e3, "kB");
}
