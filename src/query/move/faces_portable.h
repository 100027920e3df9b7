/* The six faces of a box as three pairs, for stride.h. */
#ifndef TSI_QUERY_MOVE_FACES_PORTABLE_H
#define TSI_QUERY_MOVE_FACES_PORTABLE_H

#include "query/move/window_read.h"

#define FACE_TARGET
#define FACE_CALL TSI_INLINE FACE_TARGET

/* In the order and with the signs of tsi_faces_of. */
typedef struct faces {
    tsi_pair x, y, z;
} faces;

typedef tsi_fixed_box fixed_faces;

/* A point or a motion. */
typedef faces triple;

FACE_CALL triple triple_of(const double v[3])
{
    return (triple){{-v[0], v[0]}, {-v[1], v[1]}, {-v[2], v[2]}};
}

FACE_CALL triple triple_sum(triple a, triple b)
{
    return (triple){a.x + b.x, a.y + b.y, a.z + b.z};
}

FACE_CALL faces faces_of_box(const ts_box *box)
{
    return (faces){tsi_faces_of(box, TSI_X), tsi_faces_of(box, TSI_Y), tsi_faces_of(box, TSI_Z)};
}

FACE_CALL faces faces_moved(faces a, triple motion)
{
    return triple_sum(a, motion);
}

/* As tsi_body_at. */
FACE_CALL faces faces_of_body(triple feet, float width, float height)
{
    return faces_moved(
        faces_of_box(&(ts_box){{-width / 2, 0, -width / 2}, {width / 2, height, width / 2}}), feet);
}

/* One face, with its sign. */
FACE_CALL double faces_at(faces a, int axis, int side)
{
    tsi_pair both = axis == TSI_X ? a.x : axis == TSI_Y ? a.y : a.z;
    return side ? both[1] : both[0];
}

/* The low corner, as a point. */
FACE_CALL triple faces_low(faces a)
{
    return a;
}

FACE_CALL tsi_pair negative_part(tsi_pair pair)
{
    return (tsi_pair)((tsi_bit_pair)pair & (tsi_bit_pair)(pair < 0));
}

/* The low corner of all that a point passes over. */
FACE_CALL triple triple_swept(triple point, triple motion)
{
    return triple_sum(
        point, (triple){negative_part(motion.x), negative_part(motion.y), negative_part(motion.z)});
}

FACE_CALL bool both_sides(tsi_bit_pair truths)
{
    return truths[0] & truths[1];
}

/* False for NaN. */
FACE_CALL bool triple_is_within(triple a, double limit)
{
    return both_sides((tsi_bit_pair)(a.x <= limit) & (tsi_bit_pair)(a.y <= limit) &
                      (tsi_bit_pair)(a.z <= limit));
}

FACE_CALL tsi_bit_pair is_not_tiny(tsi_pair pair)
{
    return (tsi_bit_pair)(pair <= 0) | (tsi_bit_pair)(pair >= 2 * TSI_EPSILON);
}

/* Whether any is not 0, but so small that it may round to the tolerance or less. */
FACE_CALL bool triple_has_tiny(triple a)
{
    return !both_sides(is_not_tiny(a.x) & is_not_tiny(a.y) & is_not_tiny(a.z));
}

FACE_CALL fixed_faces faces_fixed(faces a)
{
    return (fixed_faces){tsi_fix(a.x), tsi_fix(a.y), tsi_fix(a.z)};
}

FACE_CALL tsi_bit_pair fix_ahead(tsi_pair pair, tsi_pair motion)
{
    return tsi_fix(pair + motion) + (tsi_bit_pair)(motion != 0);
}

/* After a motion, with the faces that moved a fine unit further out. */
FACE_CALL fixed_faces faces_fixed_ahead(faces a, triple motion)
{
    return (fixed_faces){fix_ahead(a.x, motion.x), fix_ahead(a.y, motion.y),
                         fix_ahead(a.z, motion.z)};
}

FACE_CALL ts_cell triple_cell(triple a)
{
    return (ts_cell){tsi_floor(a.x[1]), tsi_floor(a.y[1]), tsi_floor(a.z[1])};
}

/* Whether a point is over a fine unit from the sides of its cell. */
FACE_CALL bool triple_is_well_in_cell(triple a)
{
    ts_cell cell = triple_cell(a);
    triple middle = triple_of((const double[3]){-0.5 - cell.x, -0.5 - cell.y, -0.5 - cell.z});
    return triple_is_within(triple_sum(a, middle), 0.5 - TSI_FINE_UNIT);
}

/* The origin of a window whose corner is the cell of a point. */
FACE_CALL fixed_faces triple_origin(triple a)
{
    ts_cell corner = triple_cell(a);
    return (fixed_faces){tsi_window_origin(corner.x), tsi_window_origin(corner.y),
                         tsi_window_origin(corner.z)};
}

/* Gives a window that corner. */
FACE_CALL tsi_anchor triple_anchor(triple a, const ts_world *world, tsi_window *window)
{
    window->corner = triple_cell(a);
    return tsi_anchor_of(world, window->corner);
}

FACE_CALL tsi_bit_pair doubts_of(tsi_bit_pair placed)
{
    return placed | ((placed & (TSI_FINE_MASK - 1)) - 1);
}

/* False if a face is outside the window, or up to two fine units past a plane. */
FACE_CALL bool faces_reach(fixed_faces origin, fixed_faces a, uint64_t *reach)
{
    fixed_faces placed = {origin.x - a.x, origin.y - a.y, origin.z - a.z};
    tsi_bit_pair doubts = doubts_of(placed.x) | doubts_of(placed.y) | doubts_of(placed.z);
    *reach = tsi_reach_of(placed);
    return (doubts[0] | doubts[1]) < TSI_WINDOW_CELLS << TSI_FINE_CELL_BITS;
}

#endif
