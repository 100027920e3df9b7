/* Many rays at once, one to a lane. Include a lanes_*.h first.
 *
 * Each pass gives every ray a grid of 4 x 4 x 4 bits, which it walks in registers: the cells of
 * its brick, or the bricks of its section if that brick is empty. No branch depends on a ray until
 * it reaches a marked cell, and rays that end make room for new ones, so no lane idles. */
#ifndef TSI_QUERY_RAY_WAVEFRONT_H
#define TSI_QUERY_RAY_WAVEFRONT_H

#include "query/ray/visit_avx2.h"
#include "query/ray/wave.h"

enum {
    STEPS_A_PASS = 5,
    ENDED = -0x40800000 /* the bits of the float -1, an end before any time */
};

/* What one pass works out, by lane. */
typedef struct pass {
    _Alignas(64) int32_t cells[3][WAVE_ROOM];
    int32_t slots[WAVE_ROOM];
    int32_t brick_numbers[WAVE_ROOM];
    int32_t indices[WAVE_ROOM]; /* of the cell that the walk stopped in */
    uint64_t bricks[WAVE_ROOM], filled_bricks[WAVE_ROOM];
    int32_t stopped[WAVE_ROOM]; /* the lanes that reached a marked cell, or became unsure */
    uint32_t stopped_count;
} pass;

/* Finds each ray's cell from its time. */
LANE_CALL void locate(wave *rays, pass *work, size_t lane, const tsi_directory *directory)
{
    static const int brick_shifts[3] = {0, 4, 2};
    floats time = FLOATS(rays->fields[FIELD_TIME], lane);
    ints tag = INTS(rays->fields[FIELD_TAG], lane), brick = all_ints(0);
    floats slack = pick_floats(same(tag & TAG_AXIS, all_ints(TSI_NO_AXIS)), all_floats(0),
                               all_floats(TSI_FLOAT_TIE));
    floats doubt = all_floats(0);
    words hash = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        floats travelled = time * magnitude(FLOATS(rays->fields[FIELD_DELTA + axis], lane));
        floats past =
            add_where(same(tag & TAG_AXIS, all_ints(axis)),
                      travelled - FLOATS(rays->fields[FIELD_GAP + axis], lane), all_floats(0.5F));
        floats planes = round_down(past + travelled * slack);
        doubt += planes - round_down(past - travelled * slack);
        words mirrored =
            (words)INTS(rays->fields[FIELD_FIRST + axis], lane) + (words)to_ints(planes) + 1;
        ints cell = (ints)mirrored ^ mirror_of(rays, axis, lane);
        INTS(work->cells[axis], lane) = cell;
        hash += (words)(cell >> 4) * directory->factors[axis];
        brick |= (cell >> 2 & 3) << brick_shifts[axis];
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
    static const tsi_section nothing;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < count; lane++) {
        /* An indexed choice, because gcc makes a branch of a conditional one. */
        const tsi_section *choices[2] = {sections[work->slots[lane]], &nothing};
        const tsi_section *section = choices[choices[0] == NULL];
        work->bricks[lane] = section->bricks[layer][work->brick_numbers[lane]];
        work->filled_bricks[lane] = section->filled_bricks[layer];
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
    static const int bit_shifts[3] = {0, 4, 2};
    grid_walk walk = {.limit = all_floats(INFINITY)};
    ints filled_low, filled_high;
    split_halves(work->bricks + lane, &walk.low_bits, &walk.high_bits);
    split_halves(work->filled_bricks + lane, &filled_low, &filled_high);
    walk.coarse = same(walk.low_bits | walk.high_bits, all_ints(0));
    walk.low_bits = pick(walk.coarse, filled_low, walk.low_bits);
    walk.high_bits = pick(walk.coarse, filled_high, walk.high_bits);
    ints last_of_bit = pick(walk.coarse, all_ints(3), all_ints(0));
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
        walk.paces[axis] = add_where(walk.coarse, pace, pace * 3);
        walk.strides[axis] = (mirror ^ 1 << bit_shifts[axis]) - mirror;
        walk.bit |= (shift_down(cell, last_of_bit & 2) & 3) << bit_shifts[axis];
    }
    walk.limit = least(walk.limit * (1 - TSI_FLOAT_TIE / 2), FLOATS(rays->fields[FIELD_END], lane));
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
        clearance = least_where(going, runner_up - now * (1 + TSI_FLOAT_TIE), clearance);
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
    static const int bit_shifts[3] = {0, 4, 2}, index_shifts[3] = {0, 8, 4};
    ints index = all_ints(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        ints cell = (INTS(work->cells[axis], lane) & ~3) | (bit >> bit_shifts[axis] & 3);
        INTS(work->cells[axis], lane) = cell;
        index |= (cell & 15) << index_shifts[axis];
    }
    INTS(work->indices, lane) = index;

    lanes stopped = either(unless(marked, walk.coarse), both(unsure, in_use));
    INTS(work->stopped, work->stopped_count) =
        pack(packing_of(stopped), LANE_NUMBERS + (int32_t)lane);
    work->stopped_count += (uint32_t)__builtin_popcount(lane_bits(stopped));
}

/* Walking needs no memory, so the rays that will join next, and their hits, are fetched meanwhile.
 */
STAGE void walk_grids(wave *restrict rays, pass *restrict work, const ts_ray *coming,
                      ts_hit *their_hits, size_t coming_count)
{
    work->stopped_count = 0;
    for (size_t lane = 0, count = rays->count; lane < count; lane += LANES) {
        if (lane / 2 + LANES / 2 <= coming_count) {
#pragma GCC unroll 8
            for (size_t i = 0; i < LANES / 2; i++) {
                __builtin_prefetch(&coming[lane / 2 + i], 0, 2);
                __builtin_prefetch(&their_hits[lane / 2 + i], 1, 2);
            }
        }
        walk_grid(rays, work, lane);
    }
}

typedef struct ray_job {
    const ts_world *world;
    const ts_ray *rays;
    const ts_ray_options *options;
    ts_hit *hits;
} ray_job;

/* The lanes that stopped, sorted by what their cell needs. */
typedef struct visits {
    const tsi_kind *kinds[WAVE_ROOM]; /* by lane; NULL for an unsure ray, which may be anywhere */
    uint16_t cubes[WAVE_ROOM], others[WAVE_ROOM];
    size_t cube_count, other_count;
} visits;

/* A loop of its own, so that the cache misses of many rays overlap. */
STAGE void sort_visits(const wave *rays, const pass *work, ray_job job, visits *restrict due)
{
    tsi_section *const *sections = job.world->sections.sections;
    const unsigned layer =
        job.options->filter || job.options->ignored_count ? 0 : 1U << job.options->layer;
    size_t cubes = 0, others = 0;
    for (size_t i = 0; i < work->stopped_count; i++) {
        int32_t lane = work->stopped[i], tag = rays->fields[FIELD_TAG][lane];
        size_t is_cube = 0;
        due->kinds[lane] = NULL;
        if (!(tag & TAG_UNSURE)) {
            due->kinds[lane] =
                tsi_section_kind(sections[work->slots[lane]], (uint32_t)work->indices[lane]);
            is_cube =
                ((due->kinds[lane]->lone_cubes & layer) != 0) & ((tag & TAG_AXIS) != TSI_NO_AXIS);
        }
        due->cubes[cubes] = due->others[others] = (uint16_t)lane;
        cubes += is_cube;
        others += is_cube ^ 1;
    }
    due->cube_count = cubes;
    due->other_count = others;
}

LANE_CALL __m128i axes_of_cell(const pass *work, size_t lane)
{
    return _mm_setr_epi32(work->cells[0][lane], work->cells[1][lane], work->cells[2][lane], 0);
}

STAGE void visit_cubes(wave *rays, const pass *work, ray_job job, const visits *due)
{
    for (size_t i = 0, count = due->cube_count; i < count; i++) {
        size_t lane = due->cubes[i];
        uint32_t tag = (uint32_t)rays->fields[FIELD_TAG][lane];
        enter_cube(&job.rays[tag >> TAG_RAY_SHIFT], due->kinds[lane]->state,
                   axes_of_cell(work, lane), tag & TAG_AXIS, &job.hits[tag >> TAG_RAY_SHIFT]);
        rays->fields[FIELD_END][lane] = ENDED;
    }
}

/* False if a ray is not finite. */
STAGE bool visit_others(wave *rays, const pass *work, ray_job job, const visits *due)
{
    const ts_ray_options options = *job.options;
    for (size_t i = 0, count = due->other_count; i < count; i++) {
        const tsi_kind *kind = due->kinds[due->others[i]];
        if (kind)
            __builtin_prefetch(kind->info.layers[options.layer].shape->boxes);
    }
    for (size_t i = 0, count = due->other_count; i < count; i++) {
        size_t lane = due->others[i];
        int32_t tag = rays->fields[FIELD_TAG][lane], *end = &rays->fields[FIELD_END][lane];
        const ts_ray *ray = &job.rays[tag >> TAG_RAY_SHIFT];
        ts_hit *hit = &job.hits[tag >> TAG_RAY_SHIFT];
        tsi_visit visit = due->kinds[lane] ? visit_cell(ray, &options, due->kinds[lane],
                                                        axes_of_cell(work, lane), hit)
                                           : TSI_VISIT_UNSURE;
        if (visit == TSI_VISIT_UNSURE && !tsi_cast_stepping(job.world, ray, job.options, hit))
            return false;
        rays->fields[FIELD_TAG][lane] = tag | TAG_PASSED;
        *end ^= (*end ^ ENDED) & -(int32_t)(visit != TSI_VISIT_PASSED);
    }
    return true;
}

/* `count` is below 2^27, to fit a tag. */
LANE_CALL bool cast_wavefront(const ts_world *world, const ts_ray *all, uint32_t count,
                              const ts_ray_options *options, ts_hit *hits)
{
    wave rays = {0};
    pass work = {0};
    visits due;
    const ray_job job = {world, all, options, hits};
    /* A ray that is still going is never more than a few cells from the extent. */
    const ts_cell few = {4, 4, 4};
    bool direct = tsi_directory_is_direct(
        &world->sections, (ts_area){tsi_section_of(tsi_cell_subtract(world->extent.min, few)),
                                    tsi_section_of(tsi_cell_add(world->extent.max, few))});
    for (uint32_t joined = 0; joined < count || rays.count > 0;) {
        uint32_t room = (WAVE_RAYS - rays.count) / LANES * LANES;
        uint32_t joining = count - joined < room ? count - joined : room;
        memset(hits + joined, 0, joining * sizeof *hits);
        join_wave(&rays, all, joined, joining, world->extent);
        joined += joining;

        locate_all(&rays, &work, &world->sections);
        if (!direct)
            probe_slots(&work, rays.count, &world->sections);
        fetch_grids(&work, rays.count, world->sections.sections, options->layer);
        walk_grids(&rays, &work, all + joined, hits + joined, count - joined);
        sort_visits(&rays, &work, job, &due);
        visit_cubes(&rays, &work, job, &due);
        if (!visit_others(&rays, &work, job, &due))
            return false;
        drop_ended(&rays);
    }
    return true;
}

#endif
