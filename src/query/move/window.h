/* The tuned twin of contact.h: 4 x 4 x 4 cells as bit masks, and boxes on the lattice.
 *
 * Where no face of a body lies within a few tolerances past a face of a box, every era's rules
 * come down to comparing integers. The window answers only then, and otherwise says that it is
 * unsure, so that the plain code decides.
 *
 * A box is held as a reach: for each axis and side, in the lanes of world/lattice.h, the last unit
 * of the window that it is in, counted toward that side. */
#ifndef TSI_QUERY_MOVE_WINDOW_H
#define TSI_QUERY_MOVE_WINDOW_H

#include "query/move/contact.h"

#include <string.h>

/* gcc takes very long to instrument a whole tick as one function. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define TSI_INLINE static inline
#define TSI_FLATTEN
#else
#define TSI_INLINE static inline __attribute__((always_inline))
#define TSI_FLATTEN __attribute__((flatten))
#endif

enum {
    TSI_WINDOW_CELLS = 4,
    TSI_LAST_UNIT = TSI_WINDOW_CELLS * TSI_LATTICE_UNITS - 1,
    TSI_FINE_BITS = 15, /* below the lattice's unit: 2^-21 blocks, or about five tolerances */
    TSI_FINE_MASK = (1 << TSI_FINE_BITS) - 1,
    TSI_FINE_CELL_BITS = TSI_FINE_BITS + TSI_LATTICE_BITS,
    TSI_AXIS_BITS = 2 * TSI_LANE_BITS
};

#define TSI_FINE_UNIT 0x1p-21
#define TSI_LANE_GUARD (UINT64_C(1) << (TSI_LANE_BITS - 1))
#define TSI_EVERY_LANE UINT64_C(0x0004010040100401)
#define TSI_EVERY_ROW UINT64_C(0x000f000f000f000f)
#define TSI_LANE_GUARDS (TSI_LANE_GUARD * TSI_EVERY_LANE)
/* The bits of 1.5 * 2^31. Adding that number leaves fine units in the low bits of a double. */
#define TSI_FIXED_ZERO INT64_C(0x41e8000000000000)

typedef enum tsi_answer { TSI_NO, TSI_YES, TSI_UNSURE } tsi_answer;

/* Both sides of one axis. */
typedef uint64_t tsi_bit_pair __attribute__((vector_size(16)));

/* The faces of a box in fine units. */
typedef struct tsi_fixed_box {
    tsi_bit_pair x, y, z;
} tsi_fixed_box;

typedef struct tsi_window {
    tsi_bit_pair origin[3];        /* less a fixed face, this is its place in the window */
    uint64_t solid, cubes, traits; /* from the sections' bitmaps; bit z * 16 + y * 4 + x */
    const ts_world *world;
    ts_cell corner;
    uint32_t in_section; /* the corner's x, z and y there, a byte each */
    bool is_aimed, reads_traits;
    const tsi_section *sections[8]; /* index y * 4 + z * 2 + x, from that of the corner */
} tsi_window;

/* For each axis, the cells of a span: by its last cell toward side 0, plus 4 times that toward
 * side 1. */
extern const uint64_t tsi_span_cells[3][16];

typedef struct tsi_window_cell {
    uint64_t lanes;  /* added to a reach, brings it into the cell's terms and sets the guards */
    uint32_t offset; /* x, z and y, a byte each */
} tsi_window_cell;

extern const tsi_window_cell tsi_window_cells[64];

/* Reads the cells around a box. False, with the window unchanged, if they are too many. */
bool tsi_window_aim(tsi_window *window, tsi_bit_pair x, tsi_bit_pair y, tsi_bit_pair z);

/* Whether any shape meets a box. */
tsi_answer tsi_window_meets(tsi_window *window, const ts_box *box);
/* Adds the heights of the shapes that meet a box. False if unsure. */
bool tsi_window_heights(tsi_window *window, const ts_box *gathered, tsi_heights *heights);
/* Offers the blocks that meet a box. False if unsure. */
bool tsi_window_nearest(tsi_window *window, const ts_box *box, tsi_nearest_block *nearest);

static inline void tsi_window_start(tsi_window *window, const ts_world *world)
{
    window->world = world;
    window->is_aimed = window->reads_traits = false;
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

/* TSI_FIXED_ZERO plus the faces in fine units, rounded down. */
TSI_INLINE tsi_bit_pair tsi_fix(tsi_pair faces)
{
    tsi_pair sum = faces + 0x1.8p31;
    return (tsi_bit_pair)sum + (tsi_bit_pair)(sum - 0x1.8p31 > faces);
}

TSI_INLINE tsi_fixed_box tsi_fix_box(const ts_box *box)
{
    return (tsi_fixed_box){tsi_fix(tsi_faces_of(box, TSI_X)), tsi_fix(tsi_faces_of(box, TSI_Y)),
                           tsi_fix(tsi_faces_of(box, TSI_Z))};
}

TSI_INLINE tsi_bit_pair tsi_window_origin(int32_t corner)
{
    uint64_t start = (uint64_t)corner << TSI_FINE_CELL_BITS;
    return (tsi_bit_pair){-start, start} +
           (tsi_bit_pair){TSI_FIXED_ZERO - 1,
                          TSI_FIXED_ZERO - 1 + (TSI_WINDOW_CELLS << TSI_FINE_CELL_BITS)};
}

TSI_INLINE tsi_fixed_box tsi_window_place(const tsi_window *window, tsi_fixed_box box)
{
    return (tsi_fixed_box){window->origin[0] - box.x, window->origin[1] - box.y,
                           window->origin[2] - box.z};
}

/* Turns a fixed box into a placed one, aiming the window anew if it must. False if the box is too
 * large. */
TSI_INLINE bool tsi_window_frame(tsi_window *window, tsi_fixed_box *box)
{
    if (window->is_aimed) {
        tsi_fixed_box placed = tsi_window_place(window, *box);
        tsi_bit_pair all = placed.x | placed.y | placed.z;
        if ((all[0] | all[1]) < TSI_WINDOW_CELLS << TSI_FINE_CELL_BITS) {
            *box = placed;
            return true;
        }
    }
    if (!tsi_window_aim(window, box->x, box->y, box->z))
        return false;
    *box = tsi_window_place(window, *box);
    return true;
}

TSI_INLINE uint64_t tsi_join_sides(tsi_bit_pair lanes)
{
    return lanes[0] | lanes[1] << TSI_LANE_BITS;
}

TSI_INLINE uint64_t tsi_reach_of(tsi_fixed_box placed)
{
    return tsi_join_sides(placed.x >> TSI_FINE_BITS | placed.y >> TSI_FINE_BITS << TSI_AXIS_BITS |
                          placed.z >> TSI_FINE_BITS << 2 * TSI_AXIS_BITS);
}

TSI_INLINE uint64_t tsi_axis_lanes(int axis)
{
    return ((UINT64_C(1) << TSI_AXIS_BITS) - 1) << axis * TSI_AXIS_BITS;
}

/* The top bit is set for a face that is barely past a plane, where the tolerances matter. */
TSI_INLINE tsi_bit_pair tsi_graze_signs(tsi_bit_pair placed)
{
    return (placed & TSI_FINE_MASK) - 1;
}

TSI_INLINE bool tsi_any_sign(tsi_bit_pair signs)
{
    return (signs[0] | signs[1]) >> 63;
}

TSI_INLINE bool tsi_grazes(tsi_fixed_box placed)
{
    return tsi_any_sign(tsi_graze_signs(placed.x) | tsi_graze_signs(placed.y) |
                        tsi_graze_signs(placed.z));
}

TSI_INLINE uint64_t tsi_cells_along(uint64_t reach, int axis)
{
    uint64_t cells = reach >> TSI_LATTICE_BITS & 3 * TSI_EVERY_LANE;
    return tsi_span_cells[axis]
                         [(cells | cells >> (TSI_LANE_BITS - 2)) >> axis * TSI_AXIS_BITS & 15];
}

TSI_INLINE uint64_t tsi_cells_of(uint64_t reach)
{
    return tsi_cells_along(reach, TSI_X) & tsi_cells_along(reach, TSI_Y) &
           tsi_cells_along(reach, TSI_Z);
}

TSI_INLINE ts_cell tsi_window_cell_at(const tsi_window *window, int bit)
{
    return tsi_cell_add(window->corner, (ts_cell){bit & 3, bit >> 2 & 3, bit >> 4});
}

/* The cell must be solid. Each product gathers a field from each of three bytes. */
TSI_INLINE const tsi_kind *tsi_window_kind(const tsi_window *window, int bit)
{
    uint32_t at = window->in_section + tsi_window_cells[bit].offset;
    uint32_t slot = (at & 0x101010) * 0x2040800 >> 29;
    uint32_t index = ((at & 0x0f0f) * 0x11 >> 4 & 0xff) | (at >> 8 & 0xf00);
    return tsi_section_kind(window->sections[slot], index);
}

/* A lane of `reach - box` keeps its guard bit if the reach passes the box's face, and the rest of
 * the lane then says by how much. */
TSI_INLINE uint64_t tsi_deepest_in_group(const uint64_t *boxes, uint64_t reach, uint64_t kept,
                                         uint64_t deepest)
{
#pragma GCC unroll 4
    for (int i = 0; i < TSI_LATTICE_GROUP; i++) {
        uint64_t past = reach - boxes[i];
        uint64_t depth = past & kept & (uint64_t)((int64_t)((~past & TSI_LANE_GUARDS) - 1) >> 63);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

/* Among the boxes in `cells` that a reach overlaps, the greatest value of the bits `kept` of the
 * difference; 0 if there is none. It has TSI_LATTICE_ROUGH if any of them is rough. */
TSI_INLINE uint64_t tsi_window_deepest(const tsi_window *window, uint64_t cells, uint64_t reach,
                                       uint64_t kept)
{
    uint64_t deepest = 0;
    kept |= TSI_LATTICE_ROUGH;
    for (; cells; cells &= cells - 1) {
        int bit = __builtin_ctzll(cells);
        uint64_t local = reach + tsi_window_cells[bit].lanes;
        const tsi_lattice_boxes *boxes = &tsi_window_kind(window, bit)->lattice;
        deepest = tsi_deepest_in_group(boxes->first, local, kept, deepest);
        for (const uint64_t *more = boxes->more; more && *more; more += TSI_LATTICE_GROUP)
            deepest = tsi_deepest_in_group(more, local, kept, deepest);
    }
    return deepest;
}

TSI_INLINE tsi_bit_pair tsi_overlap_signs(const uint64_t *two_boxes, uint64_t reach)
{
    tsi_bit_pair boxes;
    memcpy(&boxes, two_boxes, sizeof boxes);
    return (~(reach - boxes) & TSI_LANE_GUARDS) - 1;
}

/* True only if a reach overlaps no box in `cells`, rough or not. It must be in each of them. */
TSI_INLINE bool tsi_window_is_open(const tsi_window *window, uint64_t cells, uint64_t reach)
{
    cells &= window->solid;
    if (!cells)
        return true;
    if (cells & window->cubes)
        return false;
    tsi_bit_pair signs = {0, 0};
    for (; cells; cells &= cells - 1) {
        int bit = __builtin_ctzll(cells);
        uint64_t local = reach + tsi_window_cells[bit].lanes;
        const tsi_lattice_boxes *boxes = &tsi_window_kind(window, bit)->lattice;
        signs |=
            tsi_overlap_signs(boxes->first, local) | tsi_overlap_signs(boxes->first + 2, local);
        for (const uint64_t *more = boxes->more; more && *more; more += 2)
            signs |= tsi_overlap_signs(more, local);
    }
    return !tsi_any_sign(signs);
}

#endif
