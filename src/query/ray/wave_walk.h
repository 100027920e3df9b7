/* The second part of a wavefront's pass. Include a wide_lanes_*.h first.
 *
 * Every ray gets a grid of 4 x 4 x 4 bits, which it walks in registers: the cells of its brick, or
 * the bricks of its section if that brick has nothing ahead. No branch here depends on a ray. */
#ifndef TSI_QUERY_RAY_WAVE_WALK_H
#define TSI_QUERY_RAY_WAVE_WALK_H

#include "query/ray/wave_locate.h"

enum {
    /* A grid can take ten to cross, but most take under five, and a ray can go on next time. */
    STEPS_A_PASS = 5,
    LANES_AT_ONCE = VECTORS_AT_ONCE * LANES,
    /* Grids can be fetched this many lanes ahead, in this many of the steps. */
    FETCH_LEAD = 2 * LANES,
    FETCHING_STEPS = 4,
    GRIDS_A_STEP = LANES / FETCHING_STEPS,
    /* The low six bits of a place number the bit that the ray is in, and those from PLANE_SHIFT up
     * count the planes that it has crossed. The bias keeps a step from borrowing from them. */
    PLANE_SHIFT = 9,
    PLACE_BIAS = 128
};

typedef struct bit_walk {
    ints low_bits, high_bits;
    ints strides[3];
    floats leaves[3], paces[3];
    floats exit; /* when the ray leaves the grid */
    lanes coarse;
    ints place;
    /* Whether it has come to a set bit, and if so when and where. */
    lanes has_found;
    floats found_time;
    ints found_place;
} bit_walk;

/* The set bits of a brick that are behind the ray's cell on no axis, with the halves merged. */
LANE_CALL ints bits_ahead(const bit_walk *walk, const wave *rays, const pass *work, size_t lane)
{
    /* By the cell's place on an axis, plus 4 if the ray moves down it. */
    static const uint32_t along_x[8] = {~0U,        0xeeeeeeee, 0xcccccccc, 0x88888888,
                                        0x11111111, 0x33333333, 0x77777777, ~0U};
    static const uint32_t along_z[8] = {~0U,        0xfff0fff0, 0xff00ff00, 0xf000f000,
                                        0x000f000f, 0x00ff00ff, 0x0fff0fff, ~0U};
    static const uint32_t low_along_y[8] = {~0U, 0xffff0000, 0, 0, 0xffff, ~0U, ~0U, ~0U};
    static const uint32_t high_along_y[8] = {~0U, ~0U, ~0U, 0xffff0000, 0, 0, 0xffff, ~0U};
    ints at[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (INTS(work->cells[axis], lane) & 3) | (mirror_of(rays, axis, lane) & 4);
    return look_up(along_x, at[0]) & look_up(along_z, at[2]) &
           ((walk->low_bits & look_up(low_along_y, at[1])) |
            (walk->high_bits & look_up(high_along_y, at[1])));
}

LANE_CALL void start_grid(bit_walk *walk, const wave *rays, const pass *work, size_t lane)
{
    ints filled_low, filled_high, cell_bit = all_ints(0);
    split_halves(work->bricks + lane, &walk->low_bits, &walk->high_bits);
    split_halves(work->filled_bricks + lane, &filled_low, &filled_high);
    const lanes coarse = walk->coarse = same(bits_ahead(walk, rays, work, lane), all_ints(0));
    walk->low_bits = pick(coarse, filled_low, walk->low_bits);
    walk->high_bits = pick(coarse, filled_high, walk->high_bits);
    ints last_of_bit = pick(coarse, all_ints(3), all_ints(0));
    ints last_of_grid = pick(coarse, all_ints(15), all_ints(3));
    floats side = pick_floats(coarse, all_floats(4), all_floats(1)), exits[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        ints mirror = mirror_of(rays, axis, lane), cell = INTS(work->cells[axis], lane);
        ints ahead = ~(cell ^ mirror);
        floats distance = FLOATS(work->distances[axis], lane);
        floats pace = 1 / magnitude(FLOATS(rays->fields[FIELD_DELTA + axis], lane));
        walk->leaves[axis] = (to_floats(ahead & last_of_bit) + distance) * pace;
        exits[axis] = (to_floats(ahead & last_of_grid) + distance) * pace;
        walk->paces[axis] = pace * side;
        int32_t stride = 1 << bit_shifts[axis];
        walk->strides[axis] = pick_by_sign(mirror, all_ints((1 << PLANE_SHIFT) - stride),
                                           all_ints((1 << PLANE_SHIFT) + stride));
        cell_bit |= (cell & 3) << bit_shifts[axis];
    }
    walk->exit = least(least(exits[0], exits[1]), exits[2]);
    walk->place = pick(coarse, INTS(work->brick_numbers, lane), cell_bit) | PLACE_BIAS;
    lanes is_done_here = either(coarse, has_tag(INTS(rays->fields[FIELD_TAG], lane), TAG_PASSED));
    walk->has_found = unless(has_bit(walk->low_bits, walk->high_bits, walk->place), is_done_here);
    walk->found_time = FLOATS(rays->fields[FIELD_TIME], lane);
    walk->found_place = walk->place;
}

LANE_CALL floats next_crossing(const bit_walk *walk)
{
    return least_positive(least_positive(walk->leaves[0], walk->leaves[1]), walk->leaves[2]);
}

/* Crosses the next plane, and any that ties with it. Every lane takes every step, even out of its
 * grid, so that no step waits for a lookup. */
LANE_CALL void cross_plane(bit_walk *walk)
{
    floats *leaves = walk->leaves;
    floats now = next_crossing(walk);
    /* Positive floats sort as their bits do, and this many of them span at least FLOAT_TIE. */
    ints just_after = (ints)((words)now + 32);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        lanes crossing = less((ints)leaves[axis], just_after);
        leaves[axis] = add_where(crossing, leaves[axis], walk->paces[axis]);
        walk->place = add_ints_where(crossing, walk->place, walk->strides[axis]);
    }
    walk->found_time = pick_floats(walk->has_found, walk->found_time, now);
    walk->found_place = pick(walk->has_found, walk->found_place, walk->place);
    walk->has_found =
        either(walk->has_found, has_bit(walk->low_bits, walk->high_bits, walk->place));
}

/* Moves each ray to its first set bit, or else out of its grid or the last bit that it tested. */
LANE_CALL void end_grid(const bit_walk *walk, wave *rays, pass *work, size_t lane)
{
    const ints tag = INTS(rays->fields[FIELD_TAG], lane);
    lanes is_blank = same(walk->low_bits | walk->high_bits, all_ints(0));
    floats time = pick_floats(walk->has_found, walk->found_time,
                              pick_floats(is_blank, walk->exit, next_crossing(walk)));
    lanes is_inside = below(time, walk->exit * (1 - FLOAT_TIE / 2));
    FLOATS(rays->fields[FIELD_TIME], lane) = pick_floats(is_inside, time, walk->exit);

    lanes tied = less(all_ints((STEPS_A_PASS + 1) << PLANE_SHIFT), walk->place);
    lanes unsure = either(has_tag(tag, TAG_UNSURE), tied), used = lanes_in_use(rays, lane);
    lanes has_cell = unless(both(walk->has_found, is_inside), walk->coarse);
    lanes is_over = below(FLOATS(rays->fields[FIELD_END], lane), time);
    lanes stopped = unless(both(has_cell, used), either(is_over, unsure));
    INTS(rays->fields[FIELD_TAG], lane) = pick(stopped, tag | TAG_PASSED, tag & ~TAG_PASSED);
    INTS(work->stop_bits, lane) = pick(stopped, walk->found_place & 63, all_ints(-1));
    uint32_t unsure_bits = lane_bits(both(unsure, used));
    memcpy((char *)work->unsure + lane / 8, &unsure_bits, LANES / 8);
}

/* The rays that will join soon, and their hits. Walking leaves memory idle, so these are fetched
 * meanwhile, at an even pace: a burst of prefetches would stall. */
typedef struct coming_rays {
    const char *rays, *hits;
    size_t ray_stride, hit_stride; /* in bytes */
} coming_rays;

enum {
    FETCHES_A_STEP = LANES / 8,
    MOST_COMING = WAVE_RAYS / LANES * STEPS_A_PASS * FETCHES_A_STEP /* in one pass */
};

/* `count` is at most MOST_COMING. */
LANE_CALL coming_rays coming_from(const ts_ray *rays, const ts_hit *hits, size_t count)
{
    return (coming_rays){(const char *)rays, (const char *)hits, count * sizeof *rays / MOST_COMING,
                         count * sizeof *hits / MOST_COMING};
}

LANE_CALL void fetch_coming(coming_rays *coming)
{
#pragma GCC unroll 4
    for (int i = 0; i < FETCHES_A_STEP; i++) {
        __builtin_prefetch(coming->rays);
        __builtin_prefetch(coming->hits, 1);
        coming->rays += coming->ray_stride;
        coming->hits += coming->hit_stride;
        /* Or gcc gathers the prefetches of all the steps in one place. */
        __asm__ volatile("" : "+r"(coming->rays), "+r"(coming->hits));
    }
}

/* `grids` is NULL if all have been fetched. */
LANE_CALL void walk_vectors(wave *rays, pass *work, size_t first, const grid_source *grids,
                            coming_rays *coming)
{
    bit_walk walks[VECTORS_AT_ONCE];
#pragma GCC unroll 2
    for (size_t i = 0; i < VECTORS_AT_ONCE; i++)
        start_grid(&walks[i], rays, work, first + i * LANES);
#pragma GCC unroll 8
    for (int step = 0; step < STEPS_A_PASS; step++) {
#pragma GCC unroll 2
        for (size_t i = 0; i < VECTORS_AT_ONCE; i++) {
            cross_plane(&walks[i]);
            fetch_coming(coming);
            size_t fetched = ((size_t)step * VECTORS_AT_ONCE + i) * GRIDS_A_STEP;
            if (grids && step < FETCHING_STEPS)
                fetch_grids(work, first + FETCH_LEAD + fetched, GRIDS_A_STEP, *grids);
        }
    }
#pragma GCC unroll 2
    for (size_t i = 0; i < VECTORS_AT_ONCE; i++)
        end_grid(&walks[i], rays, work, first + i * LANES);
}

STAGE void walk_grids(wave *restrict rays, pass *restrict work, coming_rays coming)
{
    for (size_t lane = 0, count = rays->count; lane < count; lane += LANES_AT_ONCE)
        walk_vectors(rays, work, lane, NULL, &coming);
}

/* Steps leave the integer units idle, so they can fetch at no cost. That is only for a small
 * world, because a step would wait for each miss of the caches. */
STAGE void fetch_and_walk_grids(wave *restrict rays, pass *restrict work, grid_source grids,
                                coming_rays coming)
{
    _Static_assert(WAVE_RAYS + FETCH_LEAD <= WAVE_ROOM, "the last fetch has room");
    fetch_all_grids(work, FETCH_LEAD, grids);
    for (size_t lane = 0, count = rays->count; lane < count; lane += LANES_AT_ONCE)
        walk_vectors(rays, work, lane, &grids, &coming);
}

#endif
