/* The first part of a wavefront's pass: where each ray is, and the bits around it. Include a
 * lanes_*.h first. */
#ifndef TSI_QUERY_RAY_WAVE_LOCATE_H
#define TSI_QUERY_RAY_WAVE_LOCATE_H

#include "query/ray/wave.h"

/* Where each axis stands in the number of a grid's bit. In a cell's index it is twice as far. */
static const int bit_shifts[3] = {0, 4, 2};

/* What one pass works out, by lane. */
typedef struct pass {
    _Alignas(64) int32_t cells[3][WAVE_ROOM];
    float distances[3][WAVE_ROOM]; /* from the ray's start to where it leaves that cell */
    uint32_t slots[WAVE_ROOM];
    uint32_t brick_numbers[WAVE_ROOM];
    const tsi_section *sections[WAVE_ROOM];
    uint64_t bricks[WAVE_ROOM], filled_bricks[WAVE_ROOM];
    /* A bit for each ray that reached a marked cell, or became unsure. */
    uint64_t stopped[WAVE_RAYS / 64];
    int32_t stop_bits[WAVE_ROOM]; /* the number of that cell in its brick; negative if unsure */
} pass;

/* Finds each ray's cell just after its time. That is sure unless it is then near two planes. */
LANE_CALL void locate(wave *rays, pass *work, size_t lane, const tsi_directory *directory)
{
    floats time = FLOATS(rays->fields[FIELD_TIME], lane), near_planes = all_floats(0);
    floats before = time * (1 - FLOAT_TIE), after = time * (1 + FLOAT_TIE);
    ints tag = INTS(rays->fields[FIELD_TAG], lane), brick = all_ints(0);
    words hash = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        floats speed = magnitude(FLOATS(rays->fields[FIELD_DELTA + axis], lane));
        floats gap = FLOATS(rays->fields[FIELD_GAP + axis], lane);
        floats last_plane = round_down(multiply_add(after, speed, -gap)), planes = last_plane + 1;
        near_planes += last_plane - round_down(multiply_add(before, speed, -gap));
        words mirrored =
            (words)INTS(rays->fields[FIELD_FIRST + axis], lane) + (words)to_ints(planes);
        ints cell = (ints)mirrored ^ mirror_of(rays, axis, lane);
        INTS(work->cells[axis], lane) = cell;
        FLOATS(work->distances[axis], lane) = planes + gap;
        hash += (words)(cell >> 4) * directory->factors[axis];
        brick |= (cell & 12) << bit_shifts[axis];
    }
    INTS(work->slots, lane) = (ints)(hash >> directory->shift);
    INTS(work->brick_numbers, lane) = brick >> 2;
    INTS(rays->fields[FIELD_TAG], lane) =
        pick(below(all_floats(1), near_planes), tag | TAG_UNSURE, tag);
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
        work->slots[lane] =
            tsi_directory_probe(&copy, tsi_section_of(cell_of(work, lane)), work->slots[lane]);
}

/* Plain loads, because gathers are no faster on AMD and far slower on patched Intel. */
STAGE void fetch_grids(pass *restrict work, size_t count, tsi_section *const *sections,
                       size_t layer)
{
    const tsi_section **stored = work->sections;
    count = (count + LANES - 1) / LANES * LANES;
#pragma GCC unroll 8
    for (size_t lane = 0; lane < count; lane++)
        stored[lane] = sections[work->slots[lane]];
    /* In a loop of its own this becomes vector code, not a mispredicted branch. */
    for (size_t lane = 0; lane < count; lane++)
        stored[lane] = stored[lane] ? stored[lane] : &tsi_empty_section;
#pragma GCC unroll 8
    for (size_t lane = 0; lane < count; lane++) {
        work->bricks[lane] = stored[lane]->bricks[layer][work->brick_numbers[lane]];
        work->filled_bricks[lane] = stored[lane]->filled_bricks[layer];
    }
}

#endif
