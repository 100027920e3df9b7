#include "blocks/rotation.h"

#include "base/array.h"
#include "base/cells.h"
#include "base/slice.h"

#include <stdlib.h>

#define HALF_ROOT_TWO 0.70710678118654752440

/* A matrix of whole numbers, as the places to which it sends the three axes. */
typedef struct frame {
    ts_cell x, y, z;
} frame;

// clang-format off
#define PX {1, 0, 0}
#define NX {-1, 0, 0}
#define PY {0, 1, 0}
#define NY {0, -1, 0}
#define PZ {0, 0, 1}
#define NZ {0, 0, -1}

/* A row for each way that the top can point; along a row, the block spins about its own top. */
static const frame rotations[TSI_FIRST_DIAGONAL_ROTATION] = {
    {PX, PY, PZ}, {NZ, PY, PX}, {NX, PY, NZ}, {PZ, PY, NX},
    {NX, NY, PZ}, {NZ, NY, NX}, {PX, NY, NZ}, {PZ, NY, PX},
    {NX, PZ, PY}, {NY, PZ, NX}, {PX, PZ, NY}, {PY, PZ, PX},
    {PY, NX, PZ}, {NZ, NX, PY}, {NY, NX, NZ}, {PZ, NX, NY},
    {PX, NZ, PY}, {NY, NZ, PX}, {NX, NZ, NY}, {PY, NZ, NX},
    {NY, PX, PZ}, {NZ, PX, NY}, {PY, PX, NZ}, {PZ, PX, PY},
};

static const frame planes[TSI_PLANE_COUNT] = {
    {NX, PY, PZ}, {PX, PY, NZ}, {PZ, PY, PX}, {NZ, PY, NX},
    {PX, NY, PZ}, {PY, PX, PZ}, {NY, NX, PZ}, {PX, PZ, PY}, {PX, NZ, NY},
};

static const ts_cell slot_normals[TS_FACE_COUNT] = {PY, NY, PZ, NX, NZ, PX};
// clang-format on

static ts_cell frame_apply(const frame *m, ts_cell v)
{
    return (ts_cell){m->x.x * v.x + m->y.x * v.y + m->z.x * v.z,
                     m->x.y * v.x + m->y.y * v.y + m->z.y * v.z,
                     m->x.z * v.x + m->y.z * v.y + m->z.z * v.z};
}

static frame frame_product(const frame *a, const frame *b)
{
    return (frame){frame_apply(a, b->x), frame_apply(a, b->y), frame_apply(a, b->z)};
}

/* The frame must be a rotation, which two of its axes settle. */
static uint32_t index_of(frame m)
{
    uint32_t index = 0;
    while (index + 1 < TSI_COUNT_OF(rotations) &&
           !(tsi_cell_equal(rotations[index].x, m.x) && tsi_cell_equal(rotations[index].y, m.y)))
        index++;
    return index;
}

/* The rotation without its last 45 degrees. */
static const frame *square_part(uint32_t rotation)
{
    if (rotation >= TSI_FIRST_IDLE_ROTATION)
        return &rotations[0];
    return &rotations[rotation % TSI_FIRST_DIAGONAL_ROTATION];
}

bool tsi_rotation_set(const char *name, size_t length, uint32_t *mask)
{
    static const struct {
        const char *name;
        uint32_t mask;
    } sets[] = {
        {"None", 0},
        {"Basic90", TSI_ROTATIONS_BASIC_90},
        {"Headfirst", TSI_ROTATIONS_HEADFIRST},
        {"Sideways", TSI_ROTATIONS_SIDEWAYS},
        {"Basic45", TSI_ROTATIONS_BASIC_45},
        {"Basic90And45", TSI_ROTATIONS_BASIC_90 | TSI_ROTATIONS_BASIC_45},
        {"Advanced", TSI_ROTATIONS_ADVANCED},
        {"No45", TSI_ROTATIONS_NO_45},
        {"All", TSI_ROTATIONS_ALL},
    };
    for (size_t i = 0; i < TSI_COUNT_OF(sets); i++) {
        if (tsi_slice_is((tsi_slice){name, length}, sets[i].name)) {
            *mask = sets[i].mask;
            return true;
        }
    }
    return false;
}

uint32_t tsi_rotation_turned(uint32_t rotation, uint32_t quarter_turns)
{
    if (rotation >= TSI_FIRST_IDLE_ROTATION)
        return rotation;
    uint32_t square = index_of(frame_product(&rotations[quarter_turns % 4], square_part(rotation)));
    return tsi_rotation_is_diagonal(rotation) ? TSI_FIRST_DIAGONAL_ROTATION + square : square;
}

ts_cell tsi_plane_reflect(uint32_t plane, ts_cell offset)
{
    return frame_apply(&planes[plane], offset);
}

uint32_t tsi_rotation_mirrored(uint32_t rotation, ts_mirror mirror, uint32_t plane)
{
    if (rotation >= TSI_FIRST_IDLE_ROTATION || mirror == TS_MIRROR_NONE)
        return rotation;
    frame image = frame_product(square_part(rotation), &planes[plane]);
    uint32_t square = index_of(frame_product(&planes[mirror == TS_MIRROR_X ? 0 : 1], &image));
    /* In the mirror the last 45 degrees run the other way: 90 back and 45 on. */
    return tsi_rotation_is_diagonal(rotation) ? TSI_FIRST_DIAGONAL_ROTATION + (square + 3) % 4
                                              : square;
}

ts_cell tsi_rotation_apply(uint32_t rotation, ts_cell offset)
{
    ts_cell v = frame_apply(square_part(rotation), offset);
    if (!tsi_rotation_is_diagonal(rotation))
        return v;
    return (ts_cell){tsi_floor((v.x + v.z) * HALF_ROOT_TWO + 0.5), v.y,
                     tsi_floor((v.z - v.x) * HALF_ROOT_TWO + 0.5)};
}

void ts_rotation_matrix(uint32_t rotation, double matrix[9])
{
    const frame *m = square_part(rotation);
    const ts_cell axes[3] = {m->x, m->y, m->z};
    for (int i = 0; i < 3; i++) {
        ts_cell v = axes[i];
        matrix[i] = tsi_rotation_is_diagonal(rotation) ? (v.x + v.z) * HALF_ROOT_TWO : v.x;
        matrix[3 + i] = v.y;
        matrix[6 + i] = tsi_rotation_is_diagonal(rotation) ? (v.z - v.x) * HALF_ROOT_TWO : v.z;
    }
}

static uint32_t slot_sent_to(const frame *m, ts_cell normal)
{
    uint32_t slot = 0;
    while (slot + 1 < TS_FACE_COUNT && !tsi_cell_equal(frame_apply(m, slot_normals[slot]), normal))
        slot++;
    return slot;
}

uint32_t tsi_rotation_paint_slot(uint32_t rotation, ts_face world_face)
{
    return slot_sent_to(square_part(rotation), ts_cell_beside((ts_cell){0}, world_face));
}

uint32_t tsi_plane_paint_slot(uint32_t plane, uint32_t slot)
{
    return slot_sent_to(&planes[plane], slot_normals[slot]);
}

ts_area tsi_multi_block_area(const uint32_t size[3])
{
    int32_t width = (int32_t)size[0], height = (int32_t)size[1], depth = (int32_t)size[2];
    return (ts_area){{-(width / 2), 0, -(depth / 2)},
                     {(width - 1) / 2, height - 1, (depth - 1) / 2}};
}

static int compare_cells(const void *first, const void *second)
{
    const ts_cell *a = first, *b = second;
    return tsi_cell_before(*b, *a) - tsi_cell_before(*a, *b);
}

size_t tsi_rotation_footprint(uint32_t rotation, const ts_cell *offsets, size_t count,
                              ts_cell *turned)
{
    for (size_t i = 0; i < count; i++)
        turned[i] = tsi_rotation_apply(rotation, offsets[i]);
    if (count > 1)
        qsort(turned, count, sizeof *turned, compare_cells);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool repeats = kept > 0 && tsi_cell_equal(turned[kept - 1], turned[i]);
        if (!repeats && !tsi_cell_equal(turned[i], (ts_cell){0}))
            turned[kept++] = turned[i];
    }
    return kept;
}
