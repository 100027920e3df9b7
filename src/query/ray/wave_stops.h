/* The rays of a pass that stopped in a marked cell, and what they found there. Each load has a
 * short loop of its own, so that the cache misses of many rays overlap. Include a lanes_*.h first.
 */
#ifndef TSI_QUERY_RAY_WAVE_STOPS_H
#define TSI_QUERY_RAY_WAVE_STOPS_H

#include "query/ray/quad.h"
#include "query/ray/wave_locate.h"

enum { ENDED = -0x40800000 }; /* the bits of the float -1, an end before any time */

typedef struct ray_job {
    const ts_world *world;
    const ts_ray *rays;
    const ts_ray_options *options;
    ts_hit *hits;
} ray_job;

typedef struct stop {
    quad_ints cell;
    const tsi_kind *kind;
    uint32_t ray;
    uint16_t lane, index; /* of the cell in its section */
} stop;

typedef struct stop_list {
    uint16_t stops[WAVE_RAYS]; /* in `all` */
    size_t count;
} stop_list;

typedef struct stops {
    stop all[WAVE_RAYS];
    size_t count;
    stop_list cubes, shapes; /* a cube is one that its ray enters, and a shape is any other stop */
    stop_list met, hard;     /* the shapes that surely end their ray, and those that may */
    uint32_t met_boxes[WAVE_RAYS];
} stops;

LANE_CALL uint32_t ray_in(const wave *rays, size_t lane)
{
    return (uint32_t)rays->fields[FIELD_TAG][lane] >> TAG_RAY_SHIFT;
}

/* Hands a ray to a more exact kernel. False if it is not finite. */
LANE_CALL bool cast_apart(wave *rays, size_t lane, ray_job job)
{
    size_t ray = ray_in(rays, lane);
    rays->fields[FIELD_END][lane] = ENDED;
    return tsi_cast_stepping(job.world, &job.rays[ray], job.options, &job.hits[ray]);
}

LANE_CALL quad_ints axes_in(const int32_t (*by_axis)[WAVE_ROOM], size_t lane)
{
    return (quad_ints){by_axis[0][lane], by_axis[1][lane], by_axis[2][lane], by_axis[2][lane]};
}

LANE_CALL quad_ints mirror_in(const wave *rays, size_t lane)
{
    return axes_in(rays->fields + FIELD_DELTA, lane) >> 31;
}

#define BRICK_ROW(first) (first), (first) + 1, (first) + 2, (first) + 3
#define BRICK_LAYER(first)                                                                         \
    BRICK_ROW(first), BRICK_ROW((first) + 16), BRICK_ROW((first) + 32), BRICK_ROW((first) + 48)

LANE_CALL void note_stop(stop *at, const wave *rays, const pass *work, size_t lane)
{
    /* Of the cells of a section's first brick, and a quarter of those of each brick's corner. */
    static const uint16_t indices[64] = {BRICK_LAYER(0), BRICK_LAYER(256), BRICK_LAYER(512),
                                         BRICK_LAYER(768)};
    int32_t bit = work->stop_bits[lane];
    size_t index = indices[bit] + (size_t)4 * indices[work->brick_numbers[lane]];
    __builtin_prefetch(&work->sections[lane]->indices[index]);
    quad_ints within = ((quad_ints){0} + bit) >> (quad_ints){0, 4, 2, 2};
    at->cell = quad_pick((quad_ints){3, 3, 3, 3}, within, axes_in(work->cells, lane));
    at->ray = ray_in(rays, lane);
    at->lane = (uint16_t)lane;
    at->index = (uint16_t)index;
}

/* False if a ray is not finite. */
STAGE bool list_stops(wave *rays, const pass *work, ray_job job, stops *restrict due)
{
    size_t count = 0;
    for (size_t word = 0; word < WAVE_RAYS / 64; word++) {
        for (uint64_t bits = work->stopped[word]; bits; bits &= bits - 1) {
            size_t lane = word * 64 + (size_t)__builtin_ctzll(bits);
            if (__builtin_expect(work->stop_bits[lane] >= 0, 1))
                note_stop(&due->all[count++], rays, work, lane);
            else if (!cast_apart(rays, lane, job))
                return false;
        }
    }
    due->count = count;
    return true;
}

/* The layer's bit in a kind's flags, or 0 if the caller has a say in which blocks count. */
LANE_CALL unsigned usual_layer(const ts_ray_options *options)
{
    return options->filter || options->ignored_count ? 0 : 1U << options->layer;
}

STAGE void sort_stops(const wave *rays, const pass *work, ray_job job, stops *restrict due)
{
    const unsigned layer = usual_layer(job.options);
    size_t cubes = 0, count = due->count;
    for (stop *at = due->all; at < due->all + count; at++) {
        at->kind = tsi_section_kind(work->sections[at->lane], at->index);
        __builtin_prefetch(at->kind);
    }
    for (size_t i = 0; i < count; i++) {
        due->cubes.stops[cubes] = due->shapes.stops[i - cubes] = (uint16_t)i;
        cubes += ((due->all[i].kind->lone_cubes & layer) != 0) &
                 (rays->fields[FIELD_TIME][due->all[i].lane] != 0);
    }
    due->cubes.count = cubes;
    due->shapes.count = count - cubes;
}

#endif
