/* The tuned twin of contact.h: 4 x 4 x 4 cells as bit masks, and boxes on the lattice.
 *
 * Where no face of a body lies within a few tolerances past a face of a box, every era's rules
 * come down to comparing integers. The window answers only then, and otherwise says that it is
 * unsure, so that the plain code decides. */
#ifndef TSI_QUERY_WINDOW_H
#define TSI_QUERY_WINDOW_H

#include "query/contact.h"

#include <string.h>

#define TSI_INLINE static inline __attribute__((always_inline))

enum {
    TSI_WINDOW_CELLS = 4,
    TSI_WINDOW_UNITS = TSI_WINDOW_CELLS * TSI_LATTICE_UNITS,
    TSI_FINE_BITS = 15, /* below the lattice's unit: 2^-21 blocks, or about five tolerances */
    TSI_FINE_MASK = (1 << TSI_FINE_BITS) - 1
};

#define TSI_FINE_UNIT 0x1p-21
#define TSI_LANE_GUARD (UINT64_C(1) << (TSI_LANE_BITS - 1))
#define TSI_LANE_GUARDS (TSI_LANE_GUARD * UINT64_C(0x0004010040100401))

typedef enum tsi_answer { TSI_NO, TSI_YES, TSI_UNSURE } tsi_answer;

typedef struct tsi_window {
    const ts_world *world;
    int64_t origin[3][2]; /* by axis and side: a reach is this less a face in lattice units */
    uint64_t solid, cubes, traits; /* from the sections' bitmaps; bit z * 16 + y * 4 + x */
    ts_cell corner;
    bool reads_traits;
    const tsi_section *sections[8]; /* index z * 4 + y * 2 + x, from that of the corner */
} tsi_window;

/* Both sides of one axis. */
typedef double tsi_pair __attribute__((vector_size(16)));
typedef int64_t tsi_fixed_pair __attribute__((vector_size(16)));

/* How far a box reaches into the window on each axis and side, rounded up to the lattice. */
typedef struct tsi_reach {
    int64_t units[3][2];
} tsi_reach;

/* The cells that lie within n cells of each side's start. */
extern const uint64_t tsi_cells_within[3][2][TSI_WINDOW_CELLS + 2];

/* Reads the window that holds these cells, which span at most four on each axis. */
void tsi_window_aim(tsi_window *window, ts_area cells);

/* Adds the heights of the shapes that meet a box. False if unsure; it may have added some. */
bool tsi_window_heights(tsi_window *window, const ts_box *gathered, tsi_heights *heights);
/* Offers the blocks that meet a box, likewise. */
bool tsi_window_nearest(tsi_window *window, const ts_box *box, tsi_nearest_block *nearest);

/* The window starts out holding no box. */
static inline void tsi_window_start(tsi_window *window, const ts_world *world)
{
    window->world = world;
    window->reads_traits = false;
    for (int axis = 0; axis < 3; axis++)
        window->origin[axis][0] = window->origin[axis][1] = INT64_C(1) << 40;
}

/* The window knows neither bodies as thin as the tolerance nor the shapes that 1.13 ignores. */
static inline bool tsi_window_suits(const tsi_contact *contact)
{
    const ts_box *body = &contact->start;
    return body->max[0] - body->min[0] > 1e-3 && body->max[1] - body->min[1] > 1e-3 &&
           (contact->rules->contact != TSI_CONTACT_OUTER_GRID ||
            tsi_contact_is_free(contact, body));
}

/* Signed so that a motion toward either side lowers that side's face. */
TSI_INLINE tsi_pair tsi_faces_of(const ts_box *box, int axis)
{
    return (tsi_pair){-box->max[axis], box->min[axis]};
}

/* In fine units, rounded down. The sum leaves the nearest integer in its low bits. */
TSI_INLINE tsi_fixed_pair tsi_fix(tsi_pair faces)
{
    const tsi_pair magic = {0x1.8p52, 0x1.8p52};
    tsi_pair scaled = faces * (1 / TSI_FINE_UNIT), sum = scaled + magic;
    return (tsi_fixed_pair)sum - (tsi_fixed_pair)magic + (tsi_fixed_pair)(sum - magic > scaled);
}

/* Whether a face is barely past a plane of the lattice, where the eras' tolerances matter. */
TSI_INLINE bool tsi_grazes(tsi_fixed_pair fixed)
{
    return ((~fixed[0] & TSI_FINE_MASK) == 0) | ((~fixed[1] & TSI_FINE_MASK) == 0);
}

TSI_INLINE void tsi_reach_set(tsi_reach *reach, const tsi_window *window, int axis,
                              tsi_fixed_pair fixed)
{
    reach->units[axis][0] = window->origin[axis][0] - (fixed[0] >> TSI_FINE_BITS);
    reach->units[axis][1] = window->origin[axis][1] - (fixed[1] >> TSI_FINE_BITS);
}

TSI_INLINE tsi_reach tsi_reach_of(const tsi_window *window, const tsi_fixed_pair fixed[3])
{
    tsi_reach reach;
    tsi_reach_set(&reach, window, TSI_X, fixed[0]);
    tsi_reach_set(&reach, window, TSI_Y, fixed[1]);
    tsi_reach_set(&reach, window, TSI_Z, fixed[2]);
    return reach;
}

TSI_INLINE bool tsi_reach_fits(const tsi_reach *reach)
{
    const int64_t(*units)[2] = reach->units;
    return (uint64_t)((units[0][0] - 1) | (units[0][1] - 1) | (units[1][0] - 1) |
                      (units[1][1] - 1) | (units[2][0] - 1) | (units[2][1] - 1)) < TSI_WINDOW_UNITS;
}

TSI_INLINE int32_t tsi_first_cell(tsi_fixed_pair fixed)
{
    return (int32_t)(fixed[1] >> (TSI_FINE_BITS + TSI_LATTICE_BITS));
}

TSI_INLINE int32_t tsi_last_cell(tsi_fixed_pair fixed)
{
    return (int32_t)~(fixed[0] >> (TSI_FINE_BITS + TSI_LATTICE_BITS));
}

/* Measures a box, aiming the window anew if it must. False if the box is too large. */
TSI_INLINE bool tsi_window_frame(tsi_window *window, const tsi_fixed_pair fixed[3],
                                 tsi_reach *reach)
{
    *reach = tsi_reach_of(window, fixed);
    if (tsi_reach_fits(reach))
        return true;
    ts_area cells = {{tsi_first_cell(fixed[0]), tsi_first_cell(fixed[1]), tsi_first_cell(fixed[2])},
                     {tsi_last_cell(fixed[0]), tsi_last_cell(fixed[1]), tsi_last_cell(fixed[2])}};
    ts_cell span = tsi_cell_subtract(cells.max, cells.min);
    if ((uint32_t)(span.x | span.y | span.z) >= TSI_WINDOW_CELLS)
        return false;
    tsi_window_aim(window, cells);
    *reach = tsi_reach_of(window, fixed);
    return true;
}

TSI_INLINE uint64_t tsi_cells_reached(int axis, int side, int64_t units)
{
    return tsi_cells_within[axis][side][(units + TSI_LATTICE_UNITS - 1) >> TSI_LATTICE_BITS];
}

TSI_INLINE uint64_t tsi_cells_along(const tsi_reach *reach, int axis)
{
    return tsi_cells_reached(axis, 0, reach->units[axis][0]) &
           tsi_cells_reached(axis, 1, reach->units[axis][1]);
}

TSI_INLINE uint64_t tsi_cells_of(const tsi_reach *reach)
{
    return tsi_cells_along(reach, TSI_X) & tsi_cells_along(reach, TSI_Y) &
           tsi_cells_along(reach, TSI_Z);
}

TSI_INLINE uint64_t tsi_lanes_along(const tsi_reach *reach, int axis)
{
    return (uint64_t)(reach->units[axis][0] | reach->units[axis][1] << TSI_LANE_BITS)
           << tsi_lane_shift(axis, 0);
}

TSI_INLINE uint64_t tsi_lanes_of(const tsi_reach *reach)
{
    return tsi_lanes_along(reach, TSI_X) | tsi_lanes_along(reach, TSI_Y) |
           tsi_lanes_along(reach, TSI_Z);
}

TSI_INLINE ts_cell tsi_window_offset(int bit)
{
    return (ts_cell){bit & 3, bit >> 2 & 3, bit >> 4};
}

/* The cell must be solid. */
TSI_INLINE const tsi_kind *tsi_window_kind(const tsi_window *window, int bit)
{
    ts_cell corner = window->corner, offset = tsi_window_offset(bit);
    ts_cell at = {(corner.x & 15) + offset.x, (corner.y & 15) + offset.y,
                  (corner.z & 15) + offset.z};
    return tsi_section_kind(window->sections[at.x >> 4 | at.y >> 4 << 1 | at.z >> 4 << 2],
                            tsi_index_of(at));
}

/* A lane of `reach - box` keeps its guard bit if the reach passes the box's face, and the rest of
 * the lane then says by how much. */
TSI_INLINE uint64_t tsi_deepest_in_group(const uint64_t *boxes, uint64_t reach, uint64_t kept,
                                         uint64_t deepest)
{
#pragma GCC unroll 4
    for (int i = 0; i < TSI_LATTICE_GROUP; i++) {
        uint64_t past = reach - boxes[i];
        uint64_t depth = past & kept & -(uint64_t)((~past & TSI_LANE_GUARDS) == 0);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

/* Among the boxes in `cells` that the packed reach overlaps, the greatest value of the bits `kept`
 * of the difference; 0 if there is none. It has TSI_LATTICE_ROUGH if any of them is rough. */
TSI_INLINE uint64_t tsi_window_deepest(const tsi_window *window, uint64_t cells, uint64_t lanes,
                                       uint64_t kept)
{
    /* A cell further along an axis is further from side 0 and nearer to side 1. */
    const uint64_t onward = (uint64_t)TSI_LATTICE_UNITS * ((1 << TSI_LANE_BITS) - 1);
    const uint64_t first_cell = (uint64_t)3 * TSI_LATTICE_UNITS * UINT64_C(0x0004000040000400);
    uint64_t deepest = 0;
    /* Bit 62 pays for the same bit of every box, so that bit 63 shows only roughness. */
    lanes += TSI_LANE_GUARDS - first_cell + (UINT64_C(1) << 62);
    kept |= TSI_LATTICE_ROUGH;
    for (; cells; cells &= cells - 1) {
        int bit = __builtin_ctzll(cells);
        ts_cell at = tsi_window_offset(bit);
        uint64_t reach = lanes + onward * ((uint64_t)at.x | (uint64_t)at.y << tsi_lane_shift(1, 0) |
                                           (uint64_t)at.z << tsi_lane_shift(2, 0));
        const tsi_lattice_boxes *boxes = &tsi_window_kind(window, bit)->lattice;
        deepest = tsi_deepest_in_group(boxes->first, reach, kept, deepest);
        for (const uint64_t *more = boxes->more; more && *more; more += TSI_LATTICE_GROUP)
            deepest = tsi_deepest_in_group(more, reach, kept, deepest);
    }
    return deepest;
}

/* A box in the window's terms. */
typedef struct tsi_probe {
    tsi_reach reach;
    uint64_t cells;
    tsi_fixed_pair fixed[3];
} tsi_probe;

/* False if the box is too large. */
TSI_INLINE bool tsi_window_probe(tsi_window *window, const ts_box *box, tsi_probe *probe)
{
    probe->fixed[0] = tsi_fix(tsi_faces_of(box, TSI_X));
    probe->fixed[1] = tsi_fix(tsi_faces_of(box, TSI_Y));
    probe->fixed[2] = tsi_fix(tsi_faces_of(box, TSI_Z));
    if (!tsi_window_frame(window, probe->fixed, &probe->reach))
        return false;
    probe->cells = tsi_cells_of(&probe->reach);
    return true;
}

/* Whether every box on the lattice that the probe overlaps, it overlaps deeply. */
TSI_INLINE bool tsi_probe_is_clear(const tsi_probe *probe)
{
    const tsi_fixed_pair *fixed = probe->fixed;
    bool is_thin = fixed[1][0] + fixed[1][1] > -3;
    return !(tsi_grazes(fixed[0]) | tsi_grazes(fixed[1]) | tsi_grazes(fixed[2]) | is_thin);
}

/* Whether the probe meets a shape in any of `cells`. */
TSI_INLINE tsi_answer tsi_probe_meets(const tsi_window *window, const tsi_probe *probe,
                                      uint64_t cells)
{
    if (!(cells & window->cubes)) {
        uint64_t found = tsi_window_deepest(window, cells & window->solid,
                                            tsi_lanes_of(&probe->reach), TSI_LANE_GUARD);
        if (found != TSI_LANE_GUARD)
            return found ? TSI_UNSURE : TSI_NO;
    }
    return tsi_probe_is_clear(probe) ? TSI_YES : TSI_UNSURE;
}

/* Whether any shape meets a box. */
tsi_answer tsi_window_meets(tsi_window *window, const ts_box *box);

#endif
