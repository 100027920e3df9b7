/* Which scenes and workloads there are, and which of them this run takes. */
#include "bench.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GENERATED_PATH "build/bench-generated.schem"

static const struct {
    const char *name, *file;
} scenes[] = {
    {"spawn", "big-detailed-build-spawn-1.20.1.schem"},
    {"interiors", "big-detailed-build-interiors-1.19.2.schem"},
    {"town", "big-detailed-build-1.19.3.litematic"},
    {"terrain", TERRAIN_FILE},
};

/* A group runs on each scene, or once. */
static const struct {
    const char *name;
    void (*on_scene)(bench_scene *scene);
    void (*once)(const bench_settings *settings);
} groups[] = {
    {"rays", bench_rays},
    {"move", bench_moves},
    {"tick", bench_ticks},
    {"edit", bench_edits},
    {"scale", bench_scale},
    {"ready", bench_ready},
    {"load", bench_load},
    {"javascript", bench_javascript},
    {"editor", bench_editor},
    {"worlds", .once = bench_worlds},
    {"definitions", .once = bench_definitions},
    {"open", .once = bench_opening},
};

typedef struct selection {
    bool quick;
    unsigned scenes, groups; /* bit sets; 0 for all */
    const char *json;
} selection;

static _Noreturn void show_usage(FILE *stream, int status)
{
    fputs("usage: trueshape-bench [--quick] [--scene NAME]... [--only GROUP]... [--json FILE]\n"
          "scenes:",
          stream);
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        fprintf(stream, " %s", scenes[i].name);
    fputs("\ngroups:", stream);
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        fprintf(stream, " %s", groups[i].name);
    fputc('\n', stream);
    exit(status);
}

static unsigned scene_bit(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        if (strcmp(name, scenes[i].name) == 0)
            return 1U << i;
    show_usage(stderr, 2);
}

static unsigned group_bit(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (strcmp(name, groups[i].name) == 0)
            return 1U << i;
    show_usage(stderr, 2);
}

static selection read_arguments(int count, char **arguments)
{
    static const struct option flags[] = {
        {"quick", no_argument, NULL, 'q'},      {"scene", required_argument, NULL, 's'},
        {"only", required_argument, NULL, 'o'}, {"json", required_argument, NULL, 'j'},
        {"help", no_argument, NULL, 'h'},       {0}};
    selection chosen = {.json = "build/bench.json"};
    for (int flag; (flag = getopt_long(count, arguments, "", flags, NULL)) != -1;) {
        if (flag == 'q')
            chosen.quick = true;
        else if (flag == 's')
            chosen.scenes |= scene_bit(optarg);
        else if (flag == 'o')
            chosen.groups |= group_bit(optarg);
        else if (flag == 'j')
            chosen.json = optarg;
        else
            show_usage(flag == 'h' ? stdout : stderr, flag == 'h' ? 0 : 2);
    }
    if (optind < count)
        show_usage(stderr, 2);
    return chosen;
}

static bool is_chosen(unsigned set, size_t index)
{
    return set == 0 || (set >> index & 1);
}

static void run_scene(const bench_settings *settings, unsigned chosen, const char *name,
                      const char *path)
{
    bench_scene *scene = NULL;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (groups[i].on_scene && is_chosen(chosen, i)) {
            scene = scene ? scene : scene_load(settings, name, path);
            groups[i].on_scene(scene);
        }
    }
    if (scene)
        scene_free(scene);
}

int main(int count, char **arguments)
{
    selection chosen = read_arguments(count, arguments);
    /* A quick run must end within a minute, and these two give no row. */
    if (chosen.quick && chosen.groups == 0)
        chosen.groups = ~(group_bit("editor") | group_bit("worlds"));
    const char *corpus = getenv("TRUESHAPE_CORPUS");
    ts_context *context;
    bench_check(ts_context_create_native(NULL, &context, &bench_error));
    bench_settings settings = {context, corpus ? corpus : "../shared",
                               chosen.quick ? 100000 : 500000, chosen.quick ? 2 : 5, chosen.quick};

    bool any_found = false;
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/minecraft/data/%s", settings.corpus, scenes[i].file);
        bool found = access(path, R_OK) == 0;
        any_found |= found;
        if (!found)
            fprintf(stderr, "%s is not there, so %s is left out.\n", path, scenes[i].name);
        else if (is_chosen(chosen.scenes, i))
            run_scene(&settings, chosen.groups, scenes[i].name, path);
    }
    if (!any_found) {
        puts("None of the real scenes was found. These figures are for a generated one.");
        write_generated_scene(context, GENERATED_PATH);
        run_scene(&settings, chosen.groups, "generated", GENERATED_PATH);
    }
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (groups[i].once && is_chosen(chosen.groups, i))
            groups[i].once(&settings);
    report_write(chosen.json, chosen.quick);
    ts_context_destroy(context);
    return 0;
}
