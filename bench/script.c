/* The conversation with the JavaScript side, which README.md describes. */
#include "bench.h"

#include <cJSON.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define JOB_PATH "build/bench-job.json"

typedef struct peer_script {
    pid_t process;
    FILE *questions, *answers;
    const char *workload; /* of script_peer */
} peer_script;

typedef struct script_times {
    double ours, peer;
    double repeated; /* the ratio when each side runs its passes back to back */
} script_times;

static peer_script start(const char *script, const char *argument)
{
    int down[2], up[2];
    pid_t process = pipe(down) == 0 && pipe(up) == 0 ? fork() : -1;
    if (process < 0)
        bench_fail("cannot start %s", script);
    if (process == 0) {
        dup2(down[0], STDIN_FILENO);
        dup2(up[1], STDOUT_FILENO);
        close(down[1]);
        execlp("npm", "npm", "run", "-s", "script", "--", script, argument, (char *)NULL);
        perror("npm");
        _exit(1);
    }
    close(down[0]);
    close(up[1]);
    signal(SIGPIPE, SIG_IGN);
    return (peer_script){process, fdopen(down[1], "w"), fdopen(up[0], "r")};
}

static void finish(const peer_script *script)
{
    int status = 1;
    fclose(script->questions);
    fclose(script->answers);
    if (waitpid(script->process, &status, 0) < 0 || status != 0)
        bench_fail("the JavaScript side failed");
}

/* A key that the answer lacks is NaN. */
static void read_answer(const peer_script *script, const char *const *keys, double *values,
                        size_t count)
{
    char line[4096];
    cJSON *answer = fgets(line, sizeof line, script->answers) ? cJSON_Parse(line) : NULL;
    if (!answer)
        bench_fail("the JavaScript side gave no answer");
    for (size_t i = 0; i < count; i++)
        values[i] = cJSON_GetNumberValue(cJSON_GetObjectItem(answer, keys[i]));
    cJSON_Delete(answer);
}

static void add_rays(cJSON *job, const char *key, const ts_ray *rays)
{
    cJSON *list = cJSON_AddArrayToObject(job, key);
    for (size_t i = 0; i < PEER_RAYS; i++) {
        const double *from = rays[i].from, *to = rays[i].to;
        const double numbers[] = {from[0], from[1], from[2], to[0], to[1], to[2]};
        cJSON_AddItemToArray(list, cJSON_CreateDoubleArray(numbers, COUNT_OF(numbers)));
    }
}

static cJSON *describe_walk(const bench_walk *walk)
{
    int keys[WALK_TICKS];
    float yaws[WALK_TICKS];
    for (int tick = 0; tick < WALK_TICKS; tick++) {
        keys[tick] = (int)walk->inputs[tick].keys;
        yaws[tick] = walk->inputs[tick].yaw;
    }
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToObject(item, "position", cJSON_CreateDoubleArray(walk->position, 3));
    cJSON_AddItemToObject(item, "keys", cJSON_CreateIntArray(keys, WALK_TICKS));
    cJSON_AddItemToObject(item, "yaws", cJSON_CreateFloatArray(yaws, WALK_TICKS));
    return item;
}

static void write_job(const bench_scene *scene)
{
    cJSON *job = cJSON_CreateObject();
    cJSON_AddStringToObject(job, "scene", scene->name);
    cJSON_AddStringToObject(job, "file", scene->path);
    cJSON_AddStringToObject(job, "game", ts_registry_game(scene->registry)->name);
    cJSON_AddBoolToObject(job, "quick", scene->settings->quick);
    add_rays(job, "near", scene->peer_near);
    add_rays(job, "far", scene->peer_far);
    cJSON *walks = cJSON_AddArrayToObject(job, "walks");
    for (size_t i = 0; i < PEER_WALKS; i++)
        cJSON_AddItemToArray(walks, describe_walk(&scene->walks[i]));
    bench_write_json(JOB_PATH, job);
}

static peer_script *script_of(bench_scene *scene)
{
    if (!scene->script) {
        write_job(scene);
        scene->script = bench_alloc(1, sizeof *scene->script);
        *scene->script = start("bench/js/peers.ts", JOB_PATH);
    }
    return scene->script;
}

static script_times ask(const peer_script *script, const char *workload)
{
    static const char *const keys[] = {"ours", "peer", "repeated"};
    double times[COUNT_OF(keys)];
    fprintf(script->questions, "%s\n", workload);
    fflush(script->questions);
    read_answer(script, keys, times, COUNT_OF(keys));
    return (script_times){times[0], times[1], times[2]};
}

static double time_peer(void *argument)
{
    const peer_script *script = argument;
    return ask(script, script->workload).peer;
}

bench_runner script_peer(bench_scene *scene, const char *workload)
{
    peer_script *script = script_of(scene);
    script->workload = workload;
    return (bench_runner){time_peer, script};
}

void script_stop(peer_script *script)
{
    if (script)
        finish(script);
    free(script);
}

void script_figures(const char *script, const char *argument, const char *const *keys,
                    double *values, size_t count)
{
    peer_script running = start(script, argument);
    read_answer(&running, keys, values, count);
    finish(&running);
}

void bench_javascript(bench_scene *scene)
{
    static const char *const workloads[] = {"js-tick", "js-ray-near", "js-ray-far"};
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        script_times best = {INFINITY, INFINITY};
        int rounds = scene->settings->quick ? 1 : scene->settings->rounds;
        for (int round = 0; round < rounds; round++) {
            script_times times = ask(script_of(scene), workloads[i]);
            best = (script_times){fmin(best.ours, times.ours), fmin(best.peer, times.peer),
                                  best.repeated + times.repeated / rounds};
        }
        report_row(workloads[i], scene->name, best.ours, best.peer);
        if (isnan(best.repeated))
            continue;
        char name[32];
        snprintf(name, sizeof name, "%s-repeated", workloads[i]);
        report_extra(name, scene->name, best.repeated, "times as fast");
    }
}
