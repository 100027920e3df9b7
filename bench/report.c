/* The table and bench.json. */
#include "bench.h"

#include <cJSON.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static cJSON *rows, *extras;

static void print_time(double nanoseconds)
{
    if (nanoseconds < 1e6)
        printf(" %10.1f ns", nanoseconds);
    else
        printf(" %10.2f ms", nanoseconds / 1e6);
}

void report_row(const char *workload, const char *scene, double ours, double peer)
{
    if (!isfinite(peer / ours))
        bench_fail("%s on %s gave no time", workload, scene);
    if (!rows) {
        rows = cJSON_CreateArray();
        printf("%-28s %-10s %13s %13s %9s\n", "workload", "scene", "ours", "peer", "ratio");
    }
    cJSON *row = cJSON_CreateObject();
    cJSON_AddStringToObject(row, "workload", workload);
    cJSON_AddStringToObject(row, "scene", scene);
    cJSON_AddNumberToObject(row, "ours", ours);
    cJSON_AddNumberToObject(row, "peer", peer);
    cJSON_AddStringToObject(row, "unit", "ns");
    cJSON_AddNumberToObject(row, "ratio", peer / ours);
    cJSON_AddItemToArray(rows, row);

    printf("%-28s %-10s", workload, scene);
    print_time(ours);
    print_time(peer);
    printf(" %9.2f\n", peer / ours);
    fflush(stdout);
}

void report_extra(const char *name, const char *scene, double value, const char *unit)
{
    if (!isfinite(value))
        bench_fail("%s gave no figure", name);
    if (!extras)
        extras = cJSON_CreateArray();
    cJSON *extra = cJSON_CreateObject();
    cJSON_AddStringToObject(extra, "name", name);
    cJSON_AddStringToObject(extra, "scene", scene ? scene : "");
    cJSON_AddNumberToObject(extra, "value", value);
    cJSON_AddStringToObject(extra, "unit", unit);
    cJSON_AddItemToArray(extras, extra);
}

static void print_extras(void)
{
    const cJSON *extra;
    putchar('\n');
    cJSON_ArrayForEach (extra, extras)
        printf("%-28s %-10s %10.2f %s\n", cJSON_GetObjectItem(extra, "name")->valuestring,
               cJSON_GetObjectItem(extra, "scene")->valuestring,
               cJSON_GetObjectItem(extra, "value")->valuedouble,
               cJSON_GetObjectItem(extra, "unit")->valuestring);
}

static const char *processor_name(void)
{
    static char name[256] = "unknown";
    char line[512];
    FILE *stream = fopen("/proc/cpuinfo", "r");
    if (!stream)
        return name;
    while (fgets(line, sizeof line, stream))
        if (sscanf(line, "model name : %255[^\n]", name) == 1)
            break;
    fclose(stream);
    return name;
}

static const char *best_path(void)
{
    ts_path path = TS_PATH_AVX512;
    while (!ts_path_is_available(path))
        path--;
    return ts_path_name(path);
}

void report_write(const char *path, bool quick)
{
    print_extras();
    printf("\n%s, %s path. Written to %s.\n", processor_name(), best_path(), path);
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "cpu", processor_name());
    cJSON_AddStringToObject(report, "path", best_path());
    cJSON_AddItemToObject(report, "rows", rows ? rows : cJSON_CreateArray());
    cJSON *extra = cJSON_AddObjectToObject(report, "extra");
    cJSON_AddBoolToObject(extra, "quick", quick);
    cJSON_AddItemToObject(extra, "figures", extras ? extras : cJSON_CreateArray());
    bench_write_json(path, report);
}
