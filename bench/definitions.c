/* Loading the block definitions of 7 Days to Die, against libxml2 merely parsing their files. */
#include "bench.h"

#include <libxml/parser.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FILE_COUNT = 3 };

typedef struct game_files {
    const ts_context *context;
    char paths[FILE_COUNT][1024];
    ts_file files[FILE_COUNT];
    size_t definition_count;
} game_files;

static ts_definitions *read_definitions(const game_files *game)
{
    const ts_definitions_options options = {
        .size = sizeof options, .config = game->files, .config_count = FILE_COUNT};
    ts_definitions *definitions;
    bench_check(ts_definitions_read(game->context, &options, &definitions, &bench_error));
    return definitions;
}

/* Our time includes freeing libxml2's trees, and the peer's does not. */
static double time_loading(void *argument)
{
    game_files *game = argument;
    double start = bench_nanoseconds();
    ts_definitions *definitions = read_definitions(game);
    double elapsed = bench_nanoseconds() - start;
    game->definition_count = ts_definitions_count(definitions);
    ts_definitions_destroy(definitions);
    return elapsed;
}

static double time_bare_parse(void *argument)
{
    const game_files *game = argument;
    double elapsed = 0;
    for (size_t i = 0; i < FILE_COUNT; i++) {
        const ts_file *file = &game->files[i];
        double start = bench_nanoseconds();
        xmlDoc *document =
            xmlReadMemory((const char *)file->bytes, (int)file->size, NULL, NULL, XML_PARSE_NONET);
        elapsed += bench_nanoseconds() - start;
        if (!document)
            bench_fail("libxml2 cannot parse %s", file->name);
        xmlFreeDoc(document);
    }
    return elapsed;
}

static double time_registry(void *definitions)
{
    ts_registry *registry;
    double start = bench_nanoseconds();
    bench_check(ts_definitions_open_registry(definitions, NULL, 0, &registry, &bench_error));
    double elapsed = bench_nanoseconds() - start;
    ts_registry_destroy(registry);
    return elapsed;
}

static double peak_resident_bytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return 1024.0 * (double)usage.ru_maxrss;
}

/* A child's peak starts afresh, and counts libxml2's memory as well as ours. */
static double bytes_to_load(const game_files *game)
{
    int ends[2];
    double bytes = 0;
#ifdef __GLIBC__
    malloc_trim(0); /* or the child would reuse pages that are already resident */
#endif
    fflush(NULL);
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0)
        bench_fail("cannot start a process to measure memory in");
    if (child == 0) {
        double before = peak_resident_bytes();
        read_definitions(game);
        bytes = peak_resident_bytes() - before;
        _exit(write(ends[1], &bytes, sizeof bytes) != sizeof bytes);
    }
    close(ends[1]);
    if (read(ends[0], &bytes, sizeof bytes) != sizeof bytes)
        bench_fail("the process that measures memory failed");
    close(ends[0]);
    waitpid(child, NULL, 0);
    for (size_t i = 0; i < FILE_COUNT; i++)
        bytes += (double)game->files[i].size;
    return bytes;
}

void bench_definitions(const bench_settings *settings)
{
    static const char *const names[FILE_COUNT] = {"blocks.xml", "shapes.xml", "materials.xml"};
    game_files game = {settings->context};
    for (size_t i = 0; i < FILE_COUNT; i++) {
        snprintf(game.paths[i], sizeof game.paths[i], "%s/7dtd/data/Config/%s", settings->corpus,
                 names[i]);
        if (access(game.paths[i], R_OK) != 0) {
            fprintf(stderr, "%s is not there, so definitions are left out.\n", game.paths[i]);
            return;
        }
    }
    for (size_t i = 0; i < FILE_COUNT; i++)
        game.files[i] = bench_read_file(game.paths[i]);

    double bytes = bytes_to_load(&game);
    bench_runner sides[] = {{time_loading, &game}, {time_bare_parse, &game}};
    bench_race(sides, COUNT_OF(sides), settings->rounds);
    ts_definitions *definitions = read_definitions(&game);
    bench_runner registry = {time_registry, definitions};
    bench_race(&registry, 1, settings->rounds);

    report_extra("definitions-count", NULL, (double)game.definition_count, "definitions");
    report_extra("definitions-load", NULL, sides[0].best / 1e6, "ms");
    report_extra("definitions-bare-parse", NULL, sides[1].best / 1e6, "ms");
    report_extra("definitions-over-bare-parse", NULL, sides[0].best / sides[1].best, "times");
    report_extra("definitions-memory", NULL, bytes / 1e6, "MB");
    report_extra("definitions-registry", NULL, registry.best / 1e6, "ms");
    ts_definitions_destroy(definitions);
    for (size_t i = 0; i < FILE_COUNT; i++)
        free((void *)game.files[i].bytes);
}
