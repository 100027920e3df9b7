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
#ifdef __SSE2__
#include <emmintrin.h>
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
#define TSI_EVERY_ROW UINT64_C(0x000f000f000f000f)
/* The bits of 1.5 * 2^31. Adding that number leaves fine units in the low bits of a double. */
#define TSI_FIXED_ZERO INT64_C(0x41e8000000000000)

/* Flipping these bits of a reach gives the least that a box which meets it has in each lane. */
#define TSI_REACH_TO_LEAST (TSI_LAST_UNIT * TSI_EVERY_LANE | TSI_LATTICE_EXACT)

/* Three small coordinates, with room for each to carry. */
#define TSI_SPREAD(x, y, z) ((x) | (z) << 12 | (y) << 24)

typedef enum tsi_answer { TSI_NO, TSI_YES, TSI_UNSURE } tsi_answer;

typedef uint8_t tsi_bytes __attribute__((vector_size(16)));

/* The faces of a box in fine units, with both sides of an axis in a pair. */
typedef struct tsi_fixed_box {
    tsi_bit_pair x, y, z;
} tsi_fixed_box;

typedef struct tsi_window {
    tsi_bit_pair origin[3]; /* less a fixed face, this is its place in the window */
    /* Sets of cells, with bit z * 16 + y * 4 + x. A shape is any boxes but a lone cube. */
    uint64_t cubes, shapes, traits;
    uint64_t unread; /* a stride reads only the sections that it needs */
    const ts_world *world;
    ts_cell corner;
    uint32_t in_section; /* the corner there, as a TSI_SPREAD */
    bool is_aimed, reads_traits;
    const tsi_section *sections[8]; /* index y * 4 + z * 2 + x, from that of the corner */
} tsi_window;

/* For each axis, the cells of a span: by its last cell toward side 0, plus 4 times that toward
 * side 1. */
extern const uint64_t tsi_span_cells[3][16];

typedef struct tsi_window_cell {
    uint64_t lanes;  /* added to a box of the cell, brings it into the window's terms */
    uint32_t offset; /* a TSI_SPREAD */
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

/* Which of the window's sections has a cell. The product gathers a field of each coordinate. */
TSI_INLINE uint32_t tsi_window_slot(const tsi_window *window, int bit)
{
    uint32_t at = window->in_section + tsi_window_cells[bit].offset;
    return (at & TSI_SPREAD(16, 16, 16)) * 0x2004008 >> 29;
}

/* The cell must be a cube or a shape. */
TSI_INLINE const tsi_kind *tsi_window_kind(const tsi_window *window, int bit)
{
    uint32_t at = window->in_section + tsi_window_cells[bit].offset;
    uint32_t index = (at & TSI_SPREAD(15, 15, 15)) * 0x101010 >> 20;
    return tsi_section_kind(window->sections[tsi_window_slot(window, bit)], index);
}

TSI_INLINE tsi_bit_pair tsi_greater_lanes(tsi_bit_pair a, tsi_bit_pair b)
{
#ifdef __clang__
    return (tsi_bit_pair)__builtin_elementwise_max((tsi_bytes)a, (tsi_bytes)b);
#elif defined(__SSE2__)
    return (tsi_bit_pair)_mm_max_epu8((__m128i)a, (__m128i)b);
#else
    return b ^ ((a ^ b) & (tsi_bit_pair)((tsi_bytes)a > (tsi_bytes)b));
#endif
}

/* A box meets a reach if it has at least `least` in every lane and in its mark. */
TSI_INLINE tsi_bit_pair tsi_add_boxes_met(tsi_bit_pair met, const uint64_t *group, uint64_t lanes,
                                          tsi_bit_pair least)
{
#pragma GCC unroll 2
    for (int i = 0; i < TSI_LATTICE_GROUP; i += 2) {
        tsi_bit_pair boxes;
        memcpy(&boxes, group + i, sizeof boxes);
        boxes += lanes;
        met = tsi_greater_lanes(met,
                                boxes & (tsi_bit_pair)(tsi_greater_lanes(boxes, least) == boxes));
    }
    return met;
}

/* The same for all the boxes of a kind in a cell of the window. */
TSI_INLINE tsi_bit_pair tsi_add_cell_boxes(tsi_bit_pair met, const tsi_kind *kind, int bit,
                                           uint64_t reach)
{
    uint64_t lanes = tsi_window_cells[bit].lanes, least = reach ^ TSI_REACH_TO_LEAST;
    const tsi_bit_pair both = {least, least};
    met = tsi_add_boxes_met(met, kind->lattice.first, lanes, both);
    for (const uint64_t *more = kind->lattice.more; TSI_UNLIKELY(more) && *more;
         more += TSI_LATTICE_GROUP)
        met = tsi_add_boxes_met(met, more, lanes, both);
    return met;
}

/* The bounds of the boxes in `cells` that a reach overlaps, with the greatest of their marks; 0 if
 * there is none. */
TSI_INLINE uint64_t tsi_window_boxes_met(const tsi_window *window, uint64_t cells, uint64_t reach)
{
    tsi_bit_pair met = {0, 0};
    for (; cells; cells &= cells - 1) {
        int bit = __builtin_ctzll(cells);
        met = tsi_add_cell_boxes(met, tsi_window_kind(window, bit), bit, reach);
    }
    return tsi_greater_lanes(met, (tsi_bit_pair){met[1], met[0]})[0];
}

/* Whether those bounds stand for any box. */
TSI_INLINE tsi_answer tsi_answer_of(uint64_t met)
{
    _Static_assert(TSI_LATTICE_EXACT >> TSI_MARK_SHIFT == TSI_YES &&
                       TSI_LATTICE_ROUGH >> TSI_MARK_SHIFT == TSI_UNSURE,
                   "a mark is an answer");
    return (tsi_answer)(met >> TSI_MARK_SHIFT);
}

/* True only if a reach overlaps no box in `cells`, rough or not. */
TSI_INLINE bool tsi_window_is_open(const tsi_window *window, uint64_t cells, uint64_t reach)
{
    uint64_t shapes = cells & window->shapes;
    return !(cells & window->cubes) && !(shapes && tsi_window_boxes_met(window, shapes, reach));
}

#endif
