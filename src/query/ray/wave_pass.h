/* One pass of a wavefront. Include a lanes_*.h first.
 *
 * Every ray gets a grid of 4 x 4 x 4 bits, which it walks in registers: the cells of its brick, or
 * the bricks of its section if that brick is empty. No branch here depends on a ray. */
#ifndef TSI_QUERY_RAY_WAVE_PASS_H
#define TSI_QUERY_RAY_WAVE_PASS_H

#include "query/ray/wave.h"

/* A grid can take ten steps to cross, but most take under five, and a ray can go on next time. */
enum { STEPS_A_PASS = 5 };

/* Where each axis stands in the number of a grid's bit. In a cell's index it is twice as far. */
static const int bit_shifts[3] = {0, 4, 2};

/* What one pass works out, by lane. */
typedef struct pass {
    _Alignas(64) int32_t cells[3][WAVE_ROOM];
    int32_t slots[WAVE_ROOM];
    int32_t brick_numbers[WAVE_ROOM];
    int32_t indices[WAVE_ROOM]; /* of the cell that the walk stopped in */
    const tsi_section *sections[WAVE_ROOM];
    uint64_t bricks[WAVE_ROOM], filled_bricks[WAVE_ROOM];
    int32_t stopped[WAVE_ROOM]; /* the lanes that reached a marked cell, or became unsure */
    uint32_t stopped_count;
} pass;

/* Finds each ray's cell from its time. */
LANE_CALL void locate(wave *rays, pass *work, size_t lane, const tsi_directory *directory)
{
    floats time = FLOATS(rays->fields[FIELD_TIME], lane);
    ints tag = INTS(rays->fields[FIELD_TAG], lane), brick = all_ints(0);
    floats slack = pick_floats(same(tag & TAG_AXIS, all_ints(TSI_NO_AXIS)), all_floats(0),
                               all_floats(FLOAT_TIE));
    floats doubt = all_floats(0);
    words hash = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        floats travelled = time * magnitude(FLOATS(rays->fields[FIELD_DELTA + axis], lane));
        floats past =
            add_where(same(tag & TAG_AXIS, all_ints(axis)),
                      travelled - FLOATS(rays->fields[FIELD_GAP + axis], lane), all_floats(0.5F));
        floats planes = round_down(multiply_add(travelled, slack, past));
        doubt += planes - round_down(multiply_add(travelled, -slack, past));
        words mirrored =
            (words)INTS(rays->fields[FIELD_FIRST + axis], lane) + (words)to_ints(planes) + 1;
        ints cell = (ints)mirrored ^ mirror_of(rays, axis, lane);
        INTS(work->cells[axis], lane) = cell;
        hash += (words)(cell >> 4) * directory->factors[axis];
        brick |= (cell >> 2 & 3) << bit_shifts[axis];
    }
    INTS(work->slots, lane) = (ints)(hash >> directory->shift);
    INTS(work->brick_numbers, lane) = brick;
    INTS(rays->fields[FIELD_TAG], lane) = pick(below(all_floats(0), doubt), tag | TAG_UNSURE, tag);
}

STAGE void locate_all(wave *restrict rays, pass *restrict work, const tsi_directory *directory)
{
    const tsi_directory copy = *directory;
    for (size_t lane = 0, count = rays->count; lane < count; lane += LANES)
        locate(rays, work, lane, &copy);
}

LANE_CALL ts_cell cell_of(const pass *work, size_t lane)
{
    return (ts_cell){work->cells[0][lane], work->cells[1][lane], work->cells[2][lane]};
}

/* Turns home slots into the slots that are really theirs. */
STAGE void probe_slots(pass *work, size_t count, const tsi_directory *directory)
{
    const tsi_directory copy = *directory;
    for (size_t lane = 0; lane < count; lane++)
        work->slots[lane] = (int32_t)tsi_directory_probe(&copy, tsi_section_of(cell_of(work, lane)),
                                                         (uint32_t)work->slots[lane]);
}

/* Plain loads, because gathers are no faster on AMD and far slower on patched Intel. */
STAGE void fetch_grids(pass *restrict work, size_t count, tsi_section *const *sections,
                       size_t layer)
{
    const tsi_section **stored = work->sections;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < count; lane++)
        stored[lane] = sections[work->slots[lane]];
    /* In a loop of its own this becomes vector code, not a mispredicted branch. */
    for (size_t lane = 0; lane < count; lane++)
        stored[lane] = stored[lane] ? stored[lane] : &tsi_empty_section;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < count; lane++) {
        work->bricks[lane] = stored[lane]->bricks[layer][work->brick_numbers[lane]];
        work->filled_bricks[lane] = stored[lane]->filled_bricks[layer];
    }
}

/* The walk through one grid. */
typedef struct grid_walk {
    ints low_bits, high_bits;
    ints bit; /* the number of the one that the ray is in */
    ints strides[3];
    floats leaves[3], paces[3];
    floats limit; /* just before the ray leaves the grid, or its end */
    lanes coarse;
} grid_walk;

LANE_CALL grid_walk start_grid(const wave *rays, const pass *work, size_t lane)
{
    grid_walk walk = {.limit = all_floats(INFINITY)};
    ints filled_low, filled_high;
    split_halves(work->bricks + lane, &walk.low_bits, &walk.high_bits);
    split_halves(work->filled_bricks + lane, &filled_low, &filled_high);
    walk.coarse = same(walk.low_bits | walk.high_bits, all_ints(0));
    walk.low_bits = pick(walk.coarse, filled_low, walk.low_bits);
    walk.high_bits = pick(walk.coarse, filled_high, walk.high_bits);
    ints last_of_bit = pick(walk.coarse, all_ints(3), all_ints(0));
    floats side = to_floats(last_of_bit + 1);
    ints last_of_grid = last_of_bit << 2 | 3;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        ints mirror = mirror_of(rays, axis, lane), cell = INTS(work->cells[axis], lane);
        words first = (words)INTS(rays->fields[FIELD_FIRST + axis], lane);
        floats gap = FLOATS(rays->fields[FIELD_GAP + axis], lane);
        floats pace = 1 / magnitude(FLOATS(rays->fields[FIELD_DELTA + axis], lane));
        words mirrored = (words)(cell ^ mirror);
        walk.leaves[axis] =
            (to_floats((ints)((mirrored | (words)last_of_bit) - first)) + gap) * pace;
        walk.limit = least(
            (to_floats((ints)((mirrored | (words)last_of_grid) - first)) + gap) * pace, walk.limit);
        walk.paces[axis] = pace * side;
        walk.strides[axis] = (mirror ^ 1 << bit_shifts[axis]) - mirror;
        walk.bit |= (shift_down(cell, last_of_bit & 2) & 3) << bit_shifts[axis];
    }
    walk.limit = least(walk.limit * (1 - FLOAT_TIE / 2), FLOATS(rays->fields[FIELD_END], lane));
    return walk;
}

LANE_CALL lanes unmarked_among(lanes some, const grid_walk *walk)
{
    return even_among(some, shift_down(walk->low_bits, walk->bit) |
                                shift_down(walk->high_bits, walk->bit - 32));
}

/* Crosses the next plane, and returns when that was. `runner_up` is the time of the plane after
 * it on another axis. Lanes that have stopped go on too: waiting to know which they are would make
 * every step depend on the last one's lookup. */
LANE_CALL floats cross_plane(grid_walk *walk, floats *runner_up)
{
    floats *leaves = walk->leaves;
    floats sooner = least(leaves[0], leaves[1]), now = least(sooner, leaves[2]);
    *runner_up = most(sooner, least(most(leaves[0], leaves[1]), leaves[2]));
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        lanes crossing = same((ints)leaves[axis], (ints)now);
        leaves[axis] = add_where(crossing, leaves[axis], walk->paces[axis]);
        walk->bit = add_ints_where(crossing, walk->bit, walk->strides[axis]);
    }
    return now;
}

LANE_CALL void walk_grid(wave *rays, pass *work, size_t lane)
{
    grid_walk walk = start_grid(rays, work, lane);
    ints tag = INTS(rays->fields[FIELD_TAG], lane), bit = walk.bit, bit_before = walk.bit;
    floats time = FLOATS(rays->fields[FIELD_TIME], lane), clearance = all_floats(1);
    lanes in_use = lanes_in_use(rays, lane);
    lanes inside = unless(in_use, below(FLOATS(rays->fields[FIELD_END], lane), time));
    lanes going = either(unmarked_among(inside, &walk), both(inside, has_tag(tag, TAG_PASSED)));
    lanes moved = going;

#pragma GCC unroll 8
    for (int step = 0; step < STEPS_A_PASS; step++) {
        floats runner_up;
        bit_before = pick(going, walk.bit, bit_before);
        floats now = cross_plane(&walk, &runner_up);
        bit = pick(going, walk.bit, bit);
        time = pick_floats(going, now, time);
        clearance =
            least_where(going, multiply_add(now, all_floats(-1 - FLOAT_TIE), runner_up), clearance);
        going = unmarked_among(below_among(going, now, walk.limit), &walk);
    }
    lanes marked = unless(inside, either(going, unless(moved, below(time, walk.limit))));
    lanes unsure = either(has_tag(tag, TAG_UNSURE), below(clearance, all_floats(0)));

    /* A stride is 1, 16 or 4 either way for axis 0, 1 or 2. */
    ints stride = (bit - bit_before) & (bit_before - bit);
    tag =
        pick(moved, (tag & ~(TAG_AXIS | TAG_PASSED)) | (stride >> 4 & 1) | (stride >> 1 & 2), tag);
    INTS(rays->fields[FIELD_TAG], lane) = pick(unsure, tag | TAG_UNSURE, tag);
    FLOATS(rays->fields[FIELD_TIME], lane) = time;
    ints index = all_ints(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        ints cell = (INTS(work->cells[axis], lane) & ~3) | (bit >> bit_shifts[axis] & 3);
        INTS(work->cells[axis], lane) = cell;
        index |= (cell & 15) << 2 * bit_shifts[axis];
    }
    INTS(work->indices, lane) = index;

    lanes stopped = either(unless(marked, walk.coarse), both(unsure, in_use));
    INTS(work->stopped, work->stopped_count) =
        pack(packing_of(stopped), LANE_NUMBERS + (int32_t)lane);
    work->stopped_count += (uint32_t)__builtin_popcount(lane_bits(stopped));
}

/* The rays that will join soon, and their hits. */
typedef struct coming_rays {
    const ts_ray *rays;
    ts_hit *hits;
    size_t fetched, wanted; /* counted from the first of the batch */
} coming_rays;

/* Walking needs no memory, so the coming rays are fetched meanwhile, a few at a time. */
STAGE void walk_grids(wave *restrict rays, pass *restrict work, coming_rays *restrict coming)
{
    work->stopped_count = 0;
    for (size_t lane = 0, count = rays->count; lane < count; lane += LANES) {
        if (coming->fetched + LANES / 2 <= coming->wanted) {
#pragma GCC unroll 8
            for (size_t i = 0; i < LANES / 2; i++) {
                __builtin_prefetch(&coming->rays[coming->fetched + i], 0, 2);
                __builtin_prefetch(&coming->hits[coming->fetched + i], 1, 2);
            }
            coming->fetched += LANES / 2;
        }
        walk_grid(rays, work, lane);
    }
}

#endif
