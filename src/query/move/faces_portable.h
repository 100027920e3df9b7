/* The six faces of a box as three pairs, for stride.h. */
#ifndef TSI_QUERY_MOVE_FACES_PORTABLE_H
#define TSI_QUERY_MOVE_FACES_PORTABLE_H

#include "query/move/window.h"

#define FACE_TARGET
#define FACE_CALL TSI_INLINE FACE_TARGET

/* In the order and with the signs of tsi_faces_of. */
typedef struct faces {
    tsi_pair x, y, z;
} faces;

typedef tsi_fixed_box fixed_faces;

FACE_CALL faces faces_of_point(const double point[3])
{
    return (faces){{-point[0], point[0]}, {-point[1], point[1]}, {-point[2], point[2]}};
}

FACE_CALL faces faces_of_box(const ts_box *box)
{
    return (faces){tsi_faces_of(box, TSI_X), tsi_faces_of(box, TSI_Y), tsi_faces_of(box, TSI_Z)};
}

FACE_CALL faces faces_sum(faces a, faces b)
{
    return (faces){a.x + b.x, a.y + b.y, a.z + b.z};
}

FACE_CALL tsi_pair negative_part(tsi_pair pair)
{
    return (tsi_pair)((tsi_bit_pair)pair & (tsi_bit_pair)(pair < 0));
}

/* All that a box passes over on its way. */
FACE_CALL faces faces_swept(faces a, faces motion)
{
    return faces_sum(
        a, (faces){negative_part(motion.x), negative_part(motion.y), negative_part(motion.z)});
}

FACE_CALL bool both_sides(tsi_bit_pair truths)
{
    return truths[0] & truths[1];
}

/* False for NaN. */
FACE_CALL bool faces_at_most(faces a, double limit)
{
    return both_sides((tsi_bit_pair)(a.x <= limit) & (tsi_bit_pair)(a.y <= limit) &
                      (tsi_bit_pair)(a.z <= limit));
}

FACE_CALL tsi_bit_pair is_not_tiny(tsi_pair pair)
{
    return (tsi_bit_pair)(pair <= 0) | (tsi_bit_pair)(pair >= TSI_EPSILON);
}

/* Whether any is positive but below the tolerance. */
FACE_CALL bool faces_have_tiny(faces a)
{
    return !both_sides(is_not_tiny(a.x) & is_not_tiny(a.y) & is_not_tiny(a.z));
}

FACE_CALL fixed_faces faces_fixed(faces a)
{
    return (fixed_faces){tsi_fix(a.x), tsi_fix(a.y), tsi_fix(a.z)};
}

FACE_CALL tsi_bit_pair fix_ahead(tsi_pair pair, tsi_pair motion)
{
    return tsi_fix(pair + motion) + (tsi_bit_pair)(motion < 0);
}

/* After a motion, with the leading faces a fine unit further. */
FACE_CALL fixed_faces faces_fixed_ahead(faces a, faces motion)
{
    return (fixed_faces){fix_ahead(a.x, motion.x), fix_ahead(a.y, motion.y),
                         fix_ahead(a.z, motion.z)};
}

/* Finds the cell of a box's low corner, and returns the origin of a window there. */
FACE_CALL fixed_faces faces_frame(faces a, ts_cell *corner)
{
    *corner = (ts_cell){tsi_floor(a.x[1]), tsi_floor(a.y[1]), tsi_floor(a.z[1])};
    return (fixed_faces){tsi_window_origin(corner->x), tsi_window_origin(corner->y),
                         tsi_window_origin(corner->z)};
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

/* As tsi_window_deepest. */
static __attribute__((noinline, pure)) uint64_t deepest_shape(const tsi_window *window,
                                                              uint64_t cells, uint64_t reach,
                                                              uint64_t kept)
{
    return tsi_window_deepest(window, cells, reach, kept);
}

FACE_CALL uint64_t cells_along(uint64_t reach, int axis)
{
    return tsi_cells_along(reach, axis);
}

#endif
