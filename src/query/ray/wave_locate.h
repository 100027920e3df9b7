/* The first part of a wavefront's pass: where each ray is, and the bits around it. Include a
 * wide_lanes_*.h first. */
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
    uint64_t bricks[WAVE_ROOM], filled_bricks[WAVE_ROOM];
    /* The number in its brick of the marked cell that the ray reached, or -1. */
    int32_t stop_bits[WAVE_ROOM];
    uint64_t unsure[WAVE_RAYS / 64]; /* a bit for each ray that floats cannot follow */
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

/* Compilers would make this a branch, and a mispredicted one. */
LANE_CALL const tsi_section *section_or_empty(const tsi_section *section)
{
    __asm__("test %0, %0\n\tcmovz %1, %0" : "+r"(section) : "r"(&tsi_empty_section) : "cc");
    return section;
}

typedef struct grid_source {
    tsi_section *const *sections;
    size_t layer;
} grid_source;

/* Plain loads, because gathers are no faster on AMD and far slower on patched Intel. A lane that
 * is not in use has some slot and brick from an earlier pass. */
LANE_CALL void fetch_grids(pass *work, size_t first, size_t count, grid_source from)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        const tsi_section *section = section_or_empty(from.sections[work->slots[first + i]]);
        work->bricks[first + i] = section->bricks[from.layer][work->brick_numbers[first + i]];
        work->filled_bricks[first + i] = section->filled_bricks[from.layer];
    }
}

STAGE void fetch_all_grids(pass *restrict work, size_t count, grid_source from)
{
    for (size_t first = 0; first < count; first += 8)
        fetch_grids(work, first, 8, from);
}

#endif
