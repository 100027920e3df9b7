/* The peer for rays. */
#include "quads.h"

#include <stdlib.h>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#define INTERSECT_ONE(scene, ray) rtcIntersect1(scene, ray, NULL)
#define INTERSECT_PACKET(call, valid, scene, rays) call(valid, scene, rays, NULL)
#else
#include <embree3/rtcore.h>
#define INTERSECT_ONE(scene, ray)                                                                  \
    rtcIntersect1(scene, fresh_context(&(struct RTCIntersectContext){0}), ray)
#define INTERSECT_PACKET(call, valid, scene, rays)                                                 \
    call(valid, scene, fresh_context(&(struct RTCIntersectContext){0}), rays)

static struct RTCIntersectContext *fresh_context(struct RTCIntersectContext *context)
{
    rtcInitIntersectContext(context);
    return context;
}
#endif

enum { WIDEST_PACKET = 16 };

typedef struct float_ray {
    float from[3], delta[3];
} float_ray;

typedef struct ray_set {
    const struct embree_scene *embree;
    float_ray *rays;
    bool *hits;
    size_t count;
} ray_set;

typedef struct embree_scene {
    RTCDevice device;
    RTCScene scene;
    quad_list quads;
    unsigned *corners;
    ray_set sets[2]; /* near, far */
} embree_scene;

static RTCScene build_scene(const embree_scene *embree, enum RTCBuildQuality quality)
{
    RTCScene scene = rtcNewScene(embree->device);
    RTCGeometry quads = rtcNewGeometry(embree->device, RTC_GEOMETRY_TYPE_QUAD);
    rtcSetSceneBuildQuality(scene, quality);
    rtcSetGeometryBuildQuality(quads, quality);
    rtcSetSharedGeometryBuffer(quads, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               embree->quads.vertices, 0, sizeof *embree->quads.vertices,
                               embree->quads.count * 4);
    rtcSetSharedGeometryBuffer(quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, embree->corners,
                               0, 4 * sizeof *embree->corners, embree->quads.count);
    rtcCommitGeometry(quads);
    rtcAttachGeometry(scene, quads);
    rtcReleaseGeometry(quads);
    rtcCommitScene(scene);
    if (rtcGetDeviceError(embree->device) != RTC_ERROR_NONE)
        bench_fail("Embree could not build its scene");
    return scene;
}

static ray_set convert_rays(const embree_scene *embree, const ts_ray *rays, size_t count)
{
    ray_set set = {embree, bench_alloc(count, sizeof(float_ray)), bench_alloc(count, sizeof(bool)),
                   count};
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            set.rays[i].from[axis] = (float)rays[i].from[axis];
            set.rays[i].delta[axis] = (float)(rays[i].to[axis] - rays[i].from[axis]);
        }
    }
    return set;
}

static embree_scene *embree_of(bench_scene *scene)
{
    if (scene->embree)
        return scene->embree;
    embree_scene *embree = bench_alloc(1, sizeof *embree);
    embree->device = rtcNewDevice("threads=1");
    embree->quads = list_quads(scene);
    embree->corners = bench_alloc(embree->quads.count * 4, sizeof *embree->corners);
    for (size_t i = 0; i < embree->quads.count * 4; i++)
        embree->corners[i] = (unsigned)i;
    embree->sets[0] = convert_rays(embree, scene->near, scene->settings->operations);
    embree->sets[1] = convert_rays(embree, scene->far, scene->settings->operations);
    scene->embree = embree;
    return embree;
}

static ray_set *traceable_rays(bench_scene *scene, bool far)
{
    embree_scene *embree = embree_of(scene);
    if (!embree->scene)
        embree->scene = build_scene(embree, RTC_BUILD_QUALITY_HIGH);
    return &embree->sets[far];
}

static double time_single_rays(void *argument)
{
    const ray_set *set = argument;
    double start = bench_nanoseconds();
    for (size_t i = 0; i < set->count; i++) {
        const float *from = set->rays[i].from, *delta = set->rays[i].delta;
        struct RTCRayHit query;
        query.ray = (struct RTCRay){.org_x = from[0],
                                    .org_y = from[1],
                                    .org_z = from[2],
                                    .dir_x = delta[0],
                                    .dir_y = delta[1],
                                    .dir_z = delta[2],
                                    .tfar = 1,
                                    .mask = ~0U};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        INTERSECT_ONE(set->embree->scene, &query);
        set->hits[i] = query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
    }
    return (bench_nanoseconds() - start) / (double)set->count;
}

/* Embree has a struct and a call for each width. */
#define DEFINE_PACKET_CAST(width)                                                                  \
    static void cast_packets_of_##width(const ray_set *set)                                        \
    {                                                                                              \
        for (size_t first = 0; first < set->count; first += (width)) {                             \
            _Alignas(64) int valid[WIDEST_PACKET];                                                 \
            struct RTCRayHit##width query;                                                         \
            for (size_t i = 0; i < (width); i++) {                                                 \
                valid[i] = first + i < set->count ? -1 : 0;                                        \
                const float_ray *ray = &set->rays[valid[i] ? first + i : first];                   \
                query.ray.org_x[i] = ray->from[0], query.ray.dir_x[i] = ray->delta[0];             \
                query.ray.org_y[i] = ray->from[1], query.ray.dir_y[i] = ray->delta[1];             \
                query.ray.org_z[i] = ray->from[2], query.ray.dir_z[i] = ray->delta[2];             \
                query.ray.tnear[i] = query.ray.time[i] = 0, query.ray.tfar[i] = 1;                 \
                query.ray.mask[i] = ~0U, query.ray.flags[i] = 0;                                   \
                query.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;                                     \
            }                                                                                      \
            INTERSECT_PACKET(rtcIntersect##width, valid, set->embree->scene, &query);              \
            for (size_t i = 0; i < (width) && valid[i]; i++)                                       \
                set->hits[first + i] = query.hit.geomID[i] != RTC_INVALID_GEOMETRY_ID;             \
        }                                                                                          \
    }

DEFINE_PACKET_CAST(4)
DEFINE_PACKET_CAST(8)
DEFINE_PACKET_CAST(16)

static double time_packets(void *argument)
{
    const ray_set *set = argument;
    RTCDevice device = set->embree->device;
    double start = bench_nanoseconds();
    if (rtcGetDeviceProperty(device, RTC_DEVICE_PROPERTY_NATIVE_RAY16_SUPPORTED))
        cast_packets_of_16(set);
    else if (rtcGetDeviceProperty(device, RTC_DEVICE_PROPERTY_NATIVE_RAY8_SUPPORTED))
        cast_packets_of_8(set);
    else
        cast_packets_of_4(set);
    return (bench_nanoseconds() - start) / (double)set->count;
}

static double time_build(void *embree)
{
    double start = bench_nanoseconds();
    RTCScene scene = build_scene(embree, RTC_BUILD_QUALITY_MEDIUM);
    double elapsed = bench_nanoseconds() - start;
    rtcReleaseScene(scene);
    return elapsed;
}

bench_runner embree_single_rays(bench_scene *scene, bool far)
{
    return (bench_runner){time_single_rays, traceable_rays(scene, far)};
}

bench_runner embree_ray_packets(bench_scene *scene, bool far)
{
    return (bench_runner){time_packets, traceable_rays(scene, far)};
}

bench_runner embree_scene_build(bench_scene *scene)
{
    return (bench_runner){time_build, embree_of(scene)};
}

bool embree_did_hit(const bench_scene *scene, bool far, size_t ray)
{
    return scene->embree->sets[far].hits[ray];
}

void embree_free(embree_scene *embree)
{
    if (!embree)
        return;
    if (embree->scene)
        rtcReleaseScene(embree->scene);
    rtcReleaseDevice(embree->device);
    for (size_t i = 0; i < COUNT_OF(embree->sets); i++) {
        free(embree->sets[i].rays);
        free(embree->sets[i].hits);
    }
    free(embree->quads.vertices);
    free(embree->corners);
    free(embree);
}
