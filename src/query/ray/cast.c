/* The public ray calls. */
#include "base/options.h"
#include "query/ray/missing.h"
#include "query/ray/tuned.h"
#include "query/ray/walk.h"

#include <stdatomic.h>

enum { FEWEST_FOR_A_WAVE = 32, SIGHTS_AT_ONCE = 256 };

static inline ts_status read_options(ts_ray_options *copy, const ts_ray_options *given,
                                     ts_error *error)
{
    TSI_TRY(TSI_READ_OPTIONS(copy, given, error));
    if (copy->layer >= TS_LAYER_COUNT)
        return tsi_fail(error, TS_ERR_ARGUMENT, "there is no layer %u", (unsigned)copy->layer);
    if (copy->rules > TS_RAY_GAME)
        return tsi_fail(error, TS_ERR_ARGUMENT, "there are no ray rules %u", (unsigned)copy->rules);
    if (!copy->ignored)
        copy->ignored_count = 0;
    return TS_OK;
}

static bool is_finite(const ts_ray *ray)
{
    bool finite = true;
    for (int axis = 0; axis < 3; axis++)
        finite &= isfinite(ray->from[axis]) && isfinite(ray->to[axis]);
    return finite;
}

static ts_status refuse_ray(ts_error *error)
{
    return tsi_fail(error, TS_ERR_ARGUMENT, "both ends of a ray must be finite numbers");
}

/* For a hit that was found with a shortened ray. */
static void measure_from_start(const ts_ray *ray, const ts_ray *shortened, ts_hit *hit)
{
    if (hit->hit)
        hit->distance += tsi_distance_to_near(ray->from, shortened->from);
}

bool tsi_cast_untuned(const ts_world *world, const ts_ray *ray, const ts_ray_options *options,
                      ts_hit *hit)
{
    ts_ray near;
    *hit = (ts_hit){0};
    if (!is_finite(ray))
        return false;
    if (options->rules == TS_RAY_GAME) {
        tsi_cast_game_ray(world, ray, options, hit);
    } else if (tsi_ray_is_in_reach(ray)) {
        tsi_segment segment = tsi_segment_of(ray);
        tsi_cast_plain_ray(world, &segment, options, hit);
    } else if (tsi_ray_shorten(ray, &near)) {
        tsi_segment segment = tsi_segment_of(&near);
        tsi_cast_plain_ray(world, &segment, options, hit);
        measure_from_start(ray, &near, hit);
    }
    return true;
}

#ifdef __x86_64__
/* The stepper is quicker for a short ray, and in a world so large that a ray waits for memory. */
static inline bool suits_sweep(const ts_world *world, const ts_ray *ray,
                               const ts_ray_options *options)
{
    enum { FEWEST_PLANES = 48 };
    if (world->path != TS_PATH_AVX512 || !tsi_world_stays_in_cache(world))
        return false;
    double planes = fabs(ray->to[0] - ray->from[0]) + fabs(ray->to[1] - ray->from[1]) +
                    fabs(ray->to[2] - ray->from[2]);
    return planes >= FEWEST_PLANES && tsi_every_block_counts(options);
}
#endif

/* For a geometric ray on any path but the plain one. `given` is NULL for the usual options. */
static inline bool cast_tuned(const ts_world *world, const ts_ray *ray, const ts_ray_options *given,
                              ts_hit *hit)
{
#ifdef __x86_64__
    static const ts_ray_options usual = {.size = sizeof usual};
    const ts_ray_options *options = given ? given : &usual;
    if (suits_sweep(world, ray, options))
        return tsi_cast_sweeping_avx512(world, ray, options, hit);
#endif
    return given ? tsi_cast_stepping(world, ray, given, hit)
                 : tsi_cast_stepping_as_usual(world, ray, hit);
}

static inline bool find_hit(const ts_world *world, const ts_ray *ray, const ts_ray_options *options,
                            ts_hit *hit)
{
    if (world->path == TS_PATH_PLAIN || options->rules != TS_RAY_GEOMETRIC)
        return tsi_cast_untuned(world, ray, options, hit);
    return cast_tuned(world, ray, options, hit);
}

static inline bool find_hits(const ts_world *world, const ts_ray *rays, size_t count,
                             const ts_ray_options *options, ts_hit *hits)
{
#ifdef __x86_64__
    bool waves = count >= FEWEST_FOR_A_WAVE && options->rules == TS_RAY_GEOMETRIC;
    if (waves && world->path == TS_PATH_AVX512)
        return tsi_cast_wavefront_avx512(world, rays, (uint32_t)count, options, hits);
    if (waves && world->path == TS_PATH_AVX2)
        return tsi_cast_wavefront_avx2(world, rays, (uint32_t)count, options, hits);
#endif
    for (size_t i = 0; i < count; i++)
        if (!find_hit(world, &rays[i], options, &hits[i]))
            return false;
    return true;
}

/* False if any ray is not finite. */
static inline bool cast_rays(const ts_world *world, const ts_ray *rays, size_t count,
                             const ts_ray_options *options, ts_hit *hits)
{
    if (!find_hits(world, rays, count, options, hits))
        return false;
    for (size_t i = 0; i < count && world->streamed; i++)
        hits[i].unloaded = tsi_ray_meets_missing(world, &rays[i], &hits[i]);
    return true;
}

static __attribute__((noinline)) ts_status cast_any_ray(const ts_world *world, const ts_ray *ray,
                                                        const ts_ray_options *options, ts_hit *hit,
                                                        ts_error *error)
{
    ts_ray_options given;
    TSI_TRY(read_options(&given, options, error));
    return cast_rays(world, ray, 1, &given, hit) ? TS_OK : refuse_ray(error);
}

ts_status ts_world_cast_ray(const ts_world *world, const ts_ray *ray, const ts_ray_options *options,
                            ts_hit *hit, ts_error *error)
{
    if (options || world->streamed || world->path == TS_PATH_PLAIN)
        return cast_any_ray(world, ray, options, hit, error);
    return cast_tuned(world, ray, NULL, hit) ? TS_OK : refuse_ray(error);
}

typedef struct ray_batch {
    const ts_world *world;
    const ts_ray *rays;
    ts_ray_options options;
    ts_hit *hits;
    uint8_t *sights;
    atomic_bool refused;
} ray_batch;

static void cast_range(void *argument, size_t first, size_t end)
{
    ray_batch *batch = argument;
    if (!cast_rays(batch->world, batch->rays + first, end - first, &batch->options,
                   batch->hits + first))
        atomic_store(&batch->refused, true);
}

static void sight_range(void *argument, size_t first, size_t end)
{
    ray_batch *batch = argument;
    ts_hit hits[SIGHTS_AT_ONCE];
    for (; first < end; first += SIGHTS_AT_ONCE) {
        size_t count = end - first < SIGHTS_AT_ONCE ? end - first : SIGHTS_AT_ONCE;
        if (!cast_rays(batch->world, batch->rays + first, count, &batch->options, hits)) {
            atomic_store(&batch->refused, true);
            return;
        }
        for (size_t i = 0; i < count; i++)
            batch->sights[first + i] = hits[i].hit        ? TS_SIGHT_BLOCKED
                                       : hits[i].unloaded ? TS_SIGHT_UNLOADED
                                                          : TS_SIGHT_CLEAR;
    }
}

/* A wave fills and drains in each job, so jobs are as large as still lets threads end together. */
static size_t rays_a_job(size_t count, uint32_t threads)
{
    const size_t fewest = 4096, most = 65536, jobs_a_thread = 32;
    size_t even = threads > 1 ? count / threads / jobs_a_thread : most;
    return even < fewest ? fewest : even > most ? most : even;
}

static ts_status run_batch(ray_batch *batch, size_t count, const ts_ray_options *options,
                           tsi_range_fn *work, ts_error *error)
{
    TSI_TRY(read_options(&batch->options, options, error));
    uint32_t threads = batch->options.threads;
    tsi_run_ranges(batch->world->context, threads, count, rays_a_job(count, threads), work, batch);
    if (!atomic_load(&batch->refused))
        return TS_OK;
    size_t bad = 0;
    while (bad + 1 < count && is_finite(&batch->rays[bad]))
        bad++;
    ts_status status = refuse_ray(error);
    tsi_error_locate(error, "ray %zu", bad);
    return status;
}

ts_status ts_world_cast_rays(const ts_world *world, const ts_ray *rays, size_t count,
                             const ts_ray_options *options, ts_hit *hits, ts_error *error)
{
    ray_batch batch = {.world = world, .rays = rays, .hits = hits};
    return run_batch(&batch, count, options, cast_range, error);
}

ts_status ts_world_test_sight(const ts_world *world, const ts_ray *rays, size_t count,
                              const ts_ray_options *options, uint8_t *sights, ts_error *error)
{
    ray_batch batch = {.world = world, .rays = rays};
    batch.sights = sights;
    return run_batch(&batch, count, options, sight_range, error);
}

ts_status ts_shape_cast_ray(const ts_shape *shape, ts_cell cell, const ts_ray *ray, ts_hit *hit,
                            ts_error *error)
{
    ts_ray near = *ray;
    *hit = (ts_hit){0};
    if (!is_finite(ray))
        return refuse_ray(error);
    if (!tsi_ray_is_in_reach(ray) && !tsi_ray_shorten(ray, &near))
        return TS_OK;
    tsi_segment segment = tsi_segment_of(&near);
    tsi_touch nearest = TSI_NO_TOUCH;
    tsi_meet_shape(&segment, shape, (const double[3]){0}, cell, 0, &nearest);
    tsi_write_hit(&segment, &nearest, hit);
    measure_from_start(ray, &near, hit);
    return TS_OK;
}
