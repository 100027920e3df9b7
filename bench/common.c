#include "bench.h"

#include <cJSON.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

ts_error bench_error;

void bench_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("trueshape-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void bench_check(ts_status status)
{
    if (status != TS_OK)
        bench_fail("%s", bench_error.message);
}

void *bench_alloc(size_t count, size_t item_size)
{
    void *block = calloc(count ? count : 1, item_size);
    if (!block)
        bench_fail("out of memory");
    return block;
}

ts_file bench_read_file(const char *path)
{
    FILE *stream = fopen(path, "rb");
    long size = stream && fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    if (size < 0 || fseek(stream, 0, SEEK_SET) != 0)
        bench_fail("cannot open %s", path);
    uint8_t *bytes = bench_alloc((size_t)size, 1);
    if (fread(bytes, 1, (size_t)size, stream) != (size_t)size)
        bench_fail("cannot read %s", path);
    fclose(stream);
    return (ts_file){path, bytes, (size_t)size};
}

void bench_write_json(const char *path, cJSON *document)
{
    char *text = cJSON_Print(document);
    FILE *stream = text ? fopen(path, "w") : NULL;
    if (!stream || fprintf(stream, "%s\n", text) < 0 || fclose(stream) != 0)
        bench_fail("cannot write %s", path);
    cJSON_free(text);
    cJSON_Delete(document);
}

double bench_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

void bench_race(bench_runner *sides, size_t count, int rounds)
{
    for (size_t i = 0; i < count; i++)
        sides[i].best = INFINITY;
    for (int round = 0; round < rounds; round++)
        for (size_t i = 0; i < count; i++)
            sides[i].best = fmin(sides[i].best, sides[i].run(sides[i].argument));
}
