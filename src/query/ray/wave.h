/* The rays that a wavefront has in flight, and how new ones join. Include a wide_lanes_*.h
 * first. */
#ifndef TSI_QUERY_RAY_WAVE_H
#define TSI_QUERY_RAY_WAVE_H

#include "query/ray/tuned.h"
#include "query/ray/wave_lanes.h"

#include <string.h>

/* A float time has been through at most a dozen roundings, each of up to 2^-24 of its size. Two
 * that are closer than this share of it may be in the wrong order. */
#define FLOAT_TIE 0x1p-19F
/* Past this many cells from the start, a float time no longer tells one cell from the next. */
#define FARTHEST_IN_FLOATS 65536.0F

enum {
    WAVE_RAYS = 256,
    WAVE_ROOM = WAVE_RAYS + 2 * LANES /* stages read and write past the last ray */
};

/* What is kept of a ray, in 32 bits a field. Each axis is mirrored if need be, so that the ray
 * moves toward higher cells, and time runs from 0 to 1. */
enum {
    FIELD_FIRST = 0, /* 3 ints: the mirrored cell where the ray starts */
    FIELD_GAP = 3,   /* 3 floats: from the start to the first plane, above 0 and at most 1 */
    FIELD_DELTA = 6, /* 3 floats: the ray's own, so negative if mirrored */
    FIELD_TIME = 9,  /* when it came into the cell that it is in */
    FIELD_END = 10,  /* it is over once its time is later */
    FIELD_TAG = 11,
    FIELD_COUNT = 12
};

enum {
    TAG_PASSED = 1, /* the ray has been tested against the cell that it is in */
    TAG_UNSURE = 2, /* floats cannot follow it */
    TAG_RAY_SHIFT = 2
};

typedef struct wave {
    _Alignas(64) int32_t fields[FIELD_COUNT][WAVE_ROOM];
    uint32_t count;
} wave;

typedef struct ray_job {
    const ts_world *world;
    const ts_ray *rays;
    const ts_ray_options *options;
    ts_hit *hits;
} ray_job;

enum { HIT_WORDS = sizeof(ts_hit) / sizeof(int64_t) };

LANE_CALL lanes has_tag(ints tags, int32_t flag)
{
    return same(tags & flag, all_ints(flag));
}

/* All ones on an axis that is mirrored: cell = mirrored cell ^ mirror. */
LANE_CALL ints mirror_of(const wave *rays, int axis, size_t lane)
{
    return INTS(rays->fields[FIELD_DELTA + axis], lane) >> 31;
}

/* A ray out of reach, or with a NaN, gets nonsense, and clip_rays then tags it as unsure. */
LANE_CALL void start_rays(wave *rays, size_t lane, const ts_ray starting[WIDE_LANES])
{
    const void *addresses[WIDE_LANES];
#pragma GCC unroll 8
    for (size_t i = 0; i < WIDE_LANES; i++)
        addresses[i] = &starting[i];
    doubles ends[6];
    load_six(addresses, ends);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        doubles delta = (ends[axis + 3] - ends[axis]) + 0.0; /* never -0 */
        doubles mirrored = negated_where((longs)delta, ends[axis]), first = floor_doubles(mirrored);
        store_as_ints(&rays->fields[FIELD_FIRST + axis][lane], first);
        store_as_floats(&rays->fields[FIELD_GAP + axis][lane], (first + 1.0) - mirrored);
        store_as_floats(&rays->fields[FIELD_DELTA + axis][lane], delta);
    }
}

/* Limits rays to the world's extent. One that starts outside is moved to two cells short of it,
 * where it does no harm to be a cell out. */
LANE_CALL void clip_rays(wave *rays, size_t lane, ts_area extent, uint32_t first_ray)
{
    const int32_t low[3] = {extent.min.x, extent.min.y, extent.min.z};
    const int32_t high[3] = {extent.max.x, extent.max.y, extent.max.z};
    floats start = all_floats(0), end = all_floats(1), fastest = all_floats(0);
    floats least_gap = all_floats(1);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        ints first = INTS(rays->fields[FIELD_FIRST + axis], lane);
        floats gap = FLOATS(rays->fields[FIELD_GAP + axis], lane);
        floats speed = magnitude(FLOATS(rays->fields[FIELD_DELTA + axis], lane)), pace = 1 / speed;
        lanes mirrored = less(mirror_of(rays, axis, lane), all_ints(0));
        ints nearest = pick(mirrored, all_ints(~high[axis]), all_ints(low[axis]));
        ints farthest = pick(mirrored, all_ints(~low[axis]), all_ints(high[axis]));
        start = most((to_floats((ints)((words)nearest - (words)first - 3)) + gap) * pace, start);
        end = least((to_floats((ints)((words)farthest - (words)first)) + gap) * pace, end);
        fastest = most(speed, fastest);
        lanes in_reach = below(magnitude(to_floats(first)) + speed, all_floats(TSI_FLOAT_REACH));
        least_gap = pick_floats(in_reach, least(gap, least_gap), all_floats(0));
    }
    end *= 1 + FLOAT_TIE;
    lanes unsure = either(below(least_gap, all_floats(TSI_LEAST_FLOAT_GAP)),
                          below(all_floats(FARTHEST_IN_FLOATS), end * fastest));
    FLOATS(rays->fields[FIELD_TIME], lane) = least(start, all_floats(2));
    FLOATS(rays->fields[FIELD_END], lane) = end;
    INTS(rays->fields[FIELD_TAG], lane) = (LANE_NUMBERS + (int32_t)first_ray) << TAG_RAY_SHIFT |
                                          pick(unsure, all_ints(TAG_UNSURE), all_ints(0));
}

LANE_CALL void clear_hits(ts_hit hits[WIDE_LANES])
{
#pragma GCC unroll 7
    for (size_t i = 0; i < HIT_WORDS; i++)
        ((longs *)hits)[i] = (longs){0};
}

/* Adds `count` rays, numbered from `first_ray`, which miss until they are found to hit. */
STAGE void join_wave(wave *rays, const ray_job *job, uint32_t first_ray, uint32_t count)
{
    const ts_ray *joining = job->rays + first_ray;
    ts_hit *hits = job->hits + first_ray;
    const ts_area extent = job->world->extent;
    uint32_t done = 0;
    for (; done + WIDE_LANES <= count; done += WIDE_LANES) {
        start_rays(rays, rays->count + done, joining + done);
        clear_hits(hits + done);
    }
    if (done < count) {
        memset(hits + done, 0, (count - done) * sizeof *hits);
        ts_ray last[WIDE_LANES] = {0};
        memcpy(last, joining + done, (count - done) * sizeof *last);
        start_rays(rays, rays->count + done, last);
    }
    for (done = 0; done < count; done += LANES)
        clip_rays(rays, rays->count + done, extent, first_ray + done);
    rays->count += count;
}

LANE_CALL lanes lanes_in_use(const wave *rays, size_t lane)
{
    return less(LANE_NUMBERS, all_ints((int32_t)(rays->count - lane)));
}

/* Closes the wave up over the rays that have ended. */
STAGE void drop_ended(wave *rays)
{
    size_t kept = 0;
    for (size_t lane = 0; lane < rays->count; lane += LANES) {
        lanes going =
            unless(lanes_in_use(rays, lane), below(FLOATS(rays->fields[FIELD_END], lane),
                                                   FLOATS(rays->fields[FIELD_TIME], lane)));
        packing plan = packing_of(going);
#pragma GCC unroll 12
        for (int field = 0; field < FIELD_COUNT; field++)
            INTS(rays->fields[field], kept) = pack(plan, INTS(rays->fields[field], lane));
        kept += (size_t)__builtin_popcount(lane_bits(going));
    }
    rays->count = (uint32_t)kept;
}

#endif
