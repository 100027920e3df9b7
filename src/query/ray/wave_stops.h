/* The rays of a pass that stopped in a marked cell, and the one box there that each may hit. Each
 * load has a short loop of its own, so that the cache misses of many rays overlap. Include a
 * wide_lanes_*.h first. */
#ifndef TSI_QUERY_RAY_WAVE_STOPS_H
#define TSI_QUERY_RAY_WAVE_STOPS_H

#include "query/ray/find_box_avx.h"
#include "query/ray/wave_locate.h"

typedef struct stops {
    _Alignas(64) int32_t cells[3][WAVE_ROOM];
    int32_t indices[WAVE_ROOM]; /* of the cell in its section */
    int32_t lanes[WAVE_ROOM];
    int32_t rays[WAVE_ROOM];
    size_t count;
} stops;

/* As many stops as a word has bits. */
enum { GROUP_STOPS = 64 };

typedef struct stop_group {
    const stops *all;
    size_t first, count;
    const void *rays[GROUP_STOPS + WIDE_LANES], *hulls[GROUP_STOPS + WIDE_LANES];
    const tsi_kind *kinds[GROUP_STOPS];
    /* `numbers` has the place of the hull among the shape's boxes, or -1 if it is not one. */
    int32_t states[GROUP_STOPS + WIDE_LANES], numbers[GROUP_STOPS + WIDE_LANES];
    uint8_t unnumbered[GROUP_STOPS];
    size_t unnumbered_count;
    ts_box chosen_boxes[GROUP_STOPS]; /* which stand in for the hulls of some */
} stop_group;

STAGE void list_stops(const wave *restrict rays, const pass *restrict work, stops *restrict due)
{
    size_t count = 0;
    for (size_t lane = 0; lane < rays->count; lane += LANES) {
        const ints bit = INTS(work->stop_bits, lane);
        const lanes stopped = less(all_ints(-1), bit);
        const packing plan = packing_of(stopped);
        ints index = all_ints(0);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            ints cell = (INTS(work->cells[axis], lane) & ~3) | (bit >> bit_shifts[axis] & 3);
            INTS(due->cells[axis], count) = pack(plan, cell);
            index |= (cell & 15) << 2 * bit_shifts[axis];
        }
        INTS(due->indices, count) = pack(plan, index);
        INTS(due->lanes, count) = pack(plan, LANE_NUMBERS + (int32_t)lane);
        INTS(due->rays, count) = pack(plan, INTS(rays->fields[FIELD_TAG], lane) >> TAG_RAY_SHIFT);
        count += (size_t)__builtin_popcount(lane_bits(stopped));
    }
    /* So that the lanes past the last stop have something to read. */
    for (int axis = 0; axis < 3; axis++)
        INTS(due->cells[axis], count) = all_ints(0);
    due->count = count;
}

STAGE void find_hulls(stop_group *restrict group, const pass *work, const ray_job *job)
{
    const size_t count = group->count, layer = job->options->layer;
    tsi_section *const *sections = job->world->sections.sections;
    const int32_t *lane = group->all->lanes + group->first;
    const int32_t *index = group->all->indices + group->first;
    const int32_t *ray = group->all->rays + group->first;
    const tsi_section *homes[GROUP_STOPS];
    for (size_t i = 0; i < count; i++) {
        homes[i] = sections[work->slots[lane[i]]];
        __builtin_prefetch(&homes[i]->indices[index[i]]);
        __builtin_prefetch((const void *)&homes[i]->palette);
    }
    for (size_t i = 0; i < count; i++) {
        group->kinds[i] = tsi_section_kind(homes[i], (uint32_t)index[i]);
        __builtin_prefetch((const void *)&group->kinds[i]->hulls[layer]);
        group->rays[i] = &job->rays[ray[i]];
    }
    size_t unnumbered = 0;
    for (size_t i = 0; i < count; i++) {
        const tsi_kind *kind = group->kinds[i];
        const int32_t number = hull_number(kind, layer);
        group->hulls[i] = kind->hulls[layer];
        __builtin_prefetch(group->hulls[i]);
        group->states[i] = (int32_t)kind->state;
        group->numbers[i] = number;
        group->unnumbered[unnumbered] = (uint8_t)i;
        unnumbered += number < 0;
    }
    group->unnumbered_count = unnumbered;
    /* So that the lanes past the last stop have something to read. */
    for (size_t i = count; i < count + WIDE_LANES; i++) {
        group->rays[i] = group->rays[0];
        group->hulls[i] = group->hulls[0];
        group->states[i] = group->numbers[i] = 0;
    }
}

LANE_CALL quad_ints axes_in(const int32_t (*by_axis)[WAVE_ROOM], size_t lane)
{
    return (quad_ints){by_axis[0][lane], by_axis[1][lane], by_axis[2][lane], by_axis[2][lane]};
}

/* Where a contained shape has several boxes, the one that counts takes the place of its hull. */
STAGE void choose_boxes(stop_group *restrict group, size_t layer)
{
    const uint8_t *unnumbered = group->unnumbered;
    const size_t count = group->unnumbered_count;
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(group->kinds[unnumbered[i]]->info.layers[layer].shape->boxes);
    for (size_t i = 0; i < count; i++) {
        const size_t stop = unnumbered[i];
        const tsi_kind *kind = group->kinds[stop];
        if (!(kind->contained >> layer & 1))
            continue;
        quad_ints cell = axes_in(group->all->cells, group->first + stop);
        int32_t number = find_box(group->rays[stop], kind, layer, cell);
        if (number < 0)
            continue;
        const ts_box *box = &kind->info.layers[layer].shape->boxes[number];
        const double *shift = kind->shift[layer];
        group->chosen_boxes[i] = tsi_box_moved(box, shift[0], shift[1], shift[2]);
        group->numbers[stop] = number;
        group->hulls[stop] = &group->chosen_boxes[i];
    }
}

#endif
