/* What the benchmark's files share. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "support/random.h"
#include "trueshape/trueshape.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define TERRAIN_FILE "terrain-1.19.4/r.0.0.mca"

enum { PEER_RAYS = 2000, PEER_WALKS = 200, WALK_TICKS = 40 };

typedef struct bench_settings {
    const ts_context *context;
    const char *corpus;
    size_t operations; /* rays, moves or edits in one timed run */
    int rounds;
    bool quick;
} bench_settings;

typedef struct bench_walk {
    double position[3];
    ts_input inputs[WALK_TICKS];
} bench_walk;

typedef enum cell_flag { CELL_SELECTABLE = 1, CELL_CUBE = 2, CELL_COLLIDES = 4 } cell_flag;

typedef struct bench_scene {
    const bench_settings *settings;
    const char *name;
    char path[1024];
    ts_file file;
    ts_build *build;
    ts_registry *registry;
    ts_world *world; /* a copy of the build's. Whoever edits it puts it back */
    ts_area area;
    uint8_t *cells; /* cell_flag bits; see scene_cell */
    ts_cell *spots; /* settings->operations of each of these three, in random order */
    ts_ray *near, *far;
    ts_ray peer_near[PEER_RAYS], peer_far[PEER_RAYS]; /* from the walks' spots */
    bench_walk *walks;                                /* PEER_WALKS of them */
    struct embree_scene *embree;
    struct peer_script *script;
} bench_scene;

/* common.c */
extern ts_error bench_error;
_Noreturn void bench_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* For a call that was given &bench_error. */
void bench_check(ts_status status);
/* Zeroed, and never NULL. */
void *bench_alloc(size_t count, size_t item_size);
/* The caller frees `bytes`. */
ts_file bench_read_file(const char *path);
/* Writes a document and deletes it. */
struct cJSON;
void bench_write_json(const char *path, struct cJSON *document);
double bench_nanoseconds(void);

/* One side of a race. `run` does the work once and returns the nanoseconds an operation took. */
typedef struct bench_runner {
    double (*run)(void *argument);
    void *argument;
    double best;
} bench_runner;

/* Runs the sides in turn, `rounds` times over, and keeps each one's best time. */
void bench_race(bench_runner *sides, size_t count, int rounds);

/* scene.c */
bench_scene *scene_load(const bench_settings *settings, const char *name, const char *path);
void scene_free(bench_scene *scene);
/* 0 outside the build. */
uint8_t scene_cell(const bench_scene *scene, ts_cell cell);
ts_state scene_state(const bench_scene *scene, const char *block);
/* Adds the blocks of `from` to `to`, moved by a number of sections. */
void copy_world(const ts_world *from, ts_world *to, ts_cell offset);

/* generated.c: writes a scene for machines that lack the real ones. */
void write_generated_scene(const ts_context *context, const char *path);

/* embree.c. Sides for bench_race. */
bench_runner embree_single_rays(bench_scene *scene, bool far);
bench_runner embree_ray_packets(bench_scene *scene, bool far);
bench_runner embree_scene_build(bench_scene *scene);
/* Whether a ray hit in the last run of either kind. */
bool embree_did_hit(const bench_scene *scene, bool far, size_t ray);
void embree_free(struct embree_scene *embree);

/* script.c. README.md has the workloads' names. */
/* The peer's side of "tick" or "load", for bench_race. */
bench_runner script_peer(bench_scene *scene, const char *workload);
void script_stop(struct peer_script *script);
/* Runs a script that prints one JSON object, and returns one of its numbers for each key. */
void script_figures(const char *script, const char *argument, const char *const *keys,
                    double *values, size_t count);

/* report.c. Times are in nanoseconds, and `scene` may be NULL for an extra. */
void report_row(const char *workload, const char *scene, double ours, double peer);
void report_extra(const char *name, const char *scene, double value, const char *unit);
void report_write(const char *path, bool quick);

/* The groups of workloads. */
void bench_rays(bench_scene *scene);
void bench_moves(bench_scene *scene);
void bench_ticks(bench_scene *scene);
void bench_edits(bench_scene *scene);
void bench_scale(bench_scene *scene);
void bench_ready(bench_scene *scene);
void bench_load(bench_scene *scene);
void bench_javascript(bench_scene *scene);
void bench_editor(bench_scene *scene);
void bench_worlds(const bench_settings *settings);
void bench_definitions(const bench_settings *settings);
void bench_opening(const bench_settings *settings);

/* rays.c: a side that casts `rays` in one batch. */
typedef struct ray_run {
    ts_world *world;
    const ts_ray *rays;
    size_t count;
    ts_hit *hits;
    ts_path path;
    uint32_t threads;
} ray_run;

double time_ray_batch(void *argument);
/* Fails unless the run's hits are those of the plain path. */
void check_hits(const bench_scene *scene, const ray_run *run, const ts_hit *plain);

/* threads.c */
void race_threads(bench_scene *scene);

#endif
