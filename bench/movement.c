/* One move from a spot, and one tick of a walk. */
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STRIDE 0.28
#define CLEAR_SPREAD 0.39 /* a cell's width less a player's */
#define RESTING_FALL (-0.0784)

typedef struct movement_run {
    const bench_scene *scene;
    ts_path path;
    const ts_move *moves;
    void *results; /* of each move, or each walk's last player */
} movement_run;

static double time_moves(void *argument)
{
    const movement_run *run = argument;
    ts_world *world = run->scene->world;
    size_t count = run->scene->settings->operations;
    ts_move_result *results = run->results;
    bench_check(ts_world_set_path(world, run->path, &bench_error));
    double start = bench_nanoseconds();
    for (size_t i = 0; i < count; i++)
        if (ts_world_move(world, &run->moves[i], NULL, &results[i], &bench_error))
            bench_fail("%s", bench_error.message);
    return (bench_nanoseconds() - start) / (double)count;
}

/* A tick that declines in a fluid is far cheaper than a real one, so it ends the walk and adds to
 * the time but not to the count. */
static double time_ticks(void *argument)
{
    const movement_run *run = argument;
    ts_world *world = run->scene->world;
    ts_player *players = run->results;
    size_t ticks = 0;
    bench_check(ts_world_set_path(world, run->path, &bench_error));
    double start = bench_nanoseconds();
    for (size_t i = 0; i < PEER_WALKS; i++) {
        const bench_walk *walk = &run->scene->walks[i];
        ts_player *player = &players[i];
        *player = (ts_player){.on_ground = true};
        memcpy(player->position, walk->position, sizeof player->position);
        for (int tick = 0; tick < WALK_TICKS && player->outcome == TS_TICK_DONE; tick++) {
            if (ts_world_tick(world, player, &walk->inputs[tick], NULL, &bench_error))
                bench_fail("%s", bench_error.message);
            ticks += player->outcome == TS_TICK_DONE;
        }
    }
    return (bench_nanoseconds() - start) / (double)ticks;
}

/* Races the default path, and also times the portable and plain ones, which must agree with it. */
static void race(bench_scene *scene, const char *workload, double (*time)(void *),
                 const ts_move *moves, size_t result_bytes, bench_runner peer)
{
    static const ts_path paths[] = {TS_PATH_PLAIN, TS_PATH_PORTABLE, TS_PATH_BEST};
    movement_run runs[COUNT_OF(paths)];
    bench_runner sides[COUNT_OF(paths) + 1] = {peer};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        runs[i] = (movement_run){scene, paths[i], moves, bench_alloc(result_bytes, 1)};
        sides[i + 1] = (bench_runner){time, &runs[i]};
    }
    bench_race(sides, COUNT_OF(sides), scene->settings->rounds);
    report_row(workload, scene->name, sides[COUNT_OF(paths)].best, sides[0].best);
    for (size_t i = 0; i + 1 < COUNT_OF(paths); i++) {
        if (memcmp(runs[i].results, runs[i + 1].results, result_bytes) != 0)
            bench_fail("%s: the paths disagree on %s", scene->name, workload);
        char name[32];
        snprintf(name, sizeof name, "%s-%s", workload, ts_path_name(paths[i]));
        report_extra(name, scene->name, sides[i + 1].best, "ns");
    }
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        free(runs[i].results);
}

/* The body's middle is where the spot's rays start, drawn toward the middle of the cell by a
 * `spread` below 1. */
static ts_move *draw_moves(const bench_scene *scene, double spread)
{
    ts_move *moves = bench_alloc(scene->settings->operations, sizeof *moves);
    random_source random = {3};
    for (size_t i = 0; i < scene->settings->operations; i++) {
        double angle = random_real(&random, 0, 2 * M_PI);
        double x = scene->spots[i].x + 0.5, z = scene->spots[i].z + 0.5;
        const double *eye = scene->near[i].from;
        moves[i] = (ts_move){
            .position = {x + (eye[0] - x) * spread, scene->spots[i].y, z + (eye[2] - z) * spread},
            .motion = {STRIDE * cos(angle), RESTING_FALL, STRIDE * sin(angle)},
            .on_ground = true};
    }
    return moves;
}

/* Anywhere on the spot's floor, a body often starts partly inside a block beside it. The extra
 * figure is for bodies that start wholly in the spot. */
void bench_moves(bench_scene *scene)
{
    size_t result_bytes = scene->settings->operations * sizeof(ts_move_result);
    ts_move *anywhere = draw_moves(scene, 1), *clear = draw_moves(scene, CLEAR_SPREAD);
    race(scene, "move", time_moves, anywhere, result_bytes, embree_single_rays(scene, false));

    movement_run run = {scene, TS_PATH_BEST, clear, bench_alloc(result_bytes, 1)};
    bench_runner sides[] = {{time_moves, &run}, embree_single_rays(scene, false)};
    bench_race(sides, COUNT_OF(sides), scene->settings->rounds);
    report_extra("move-from-clear-start", scene->name, sides[1].best / sides[0].best,
                 "times as fast as a near Embree ray");
    free(run.results);
    free(anywhere);
    free(clear);
}

void bench_ticks(bench_scene *scene)
{
    race(scene, "tick", time_ticks, NULL, PEER_WALKS * sizeof(ts_player),
         script_peer(scene, "tick"));
}
