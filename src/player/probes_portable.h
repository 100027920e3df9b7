/* Four reaches that tell whether a motion is all or nothing on each axis. One is the room that the
 * body sweeps, with a margin. Each of the others is for an axis on which the body's leading face is
 * flush with a plane of the lattice, and feels the unit beyond that face with the body's core: what
 * is well inside it all the way. */
#ifndef TSI_PLAYER_PROBES_PORTABLE_H
#define TSI_PLAYER_PROBES_PORTABLE_H

#include "query/move/faces_portable.h"

#include "player/margins.h"
#include "query/move/stride_way.h"

typedef struct probes {
    unsigned flush; /* bit n is for axis n; the top of the body never counts */
    spot room;
    uint64_t columns;
    uint64_t floor_core, wall_core, leads;
} probes;

/* A box that overlaps this overlaps the first all along its way. It may be inside out. */
FACE_CALL faces faces_shared(faces a, triple motion)
{
    return (faces){a.x - negative_part(-motion.x), a.y - negative_part(-motion.y),
                   a.z - negative_part(-motion.z)};
}

/* All ones in the lane of each face for which something holds. */
FACE_CALL uint64_t lanes_where(tsi_bit_pair x, tsi_bit_pair y, tsi_bit_pair z)
{
    return tsi_join_sides((x & TSI_LAST_UNIT) | (y & TSI_LAST_UNIT) << TSI_AXIS_BITS |
                          (z & TSI_LAST_UNIT) << 2 * TSI_AXIS_BITS);
}

FACE_CALL tsi_bit_pair are_on_lattice(tsi_pair sides)
{
    return (tsi_bit_pair)(sides + LATTICE_ROUNDER - LATTICE_ROUNDER == sides);
}

/* To within a fine unit, with each face moved out by `fine` of them. */
FACE_CALL fixed_faces placed_roughly(fixed_faces origin, faces a, int64_t fine)
{
    return (fixed_faces){origin.x - (tsi_bit_pair)(a.x + 0x1.8p31) + (uint64_t)fine,
                         origin.y - (tsi_bit_pair)(a.y + 0x1.8p31) + (uint64_t)fine,
                         origin.z - (tsi_bit_pair)(a.z + 0x1.8p31) + (uint64_t)fine};
}

/* `body` is that of a standing player. False if the room is not in the window. */
FACE_CALL bool probes_set(probes *set, fixed_faces origin, faces body, triple motion,
                          const ts_player *player)
{
    fixed_faces swept = placed_roughly(origin, triple_swept(body, motion), FINE_MARGIN);
    tsi_bit_pair all = swept.x | swept.y | swept.z;
    GIVE_UP_UNLESS((all[0] | all[1]) < TSI_WINDOW_CELLS << TSI_FINE_CELL_BITS);
    const tsi_bit_pair only_feet = {0, UINT64_MAX};
    uint64_t on_planes = lanes_where(are_on_lattice(body.x), are_on_lattice(body.y) & only_feet,
                                     are_on_lattice(body.z));
    set->leads = on_planes & lanes_where((tsi_bit_pair)(motion.x < 0), (tsi_bit_pair)(motion.y < 0),
                                         (tsi_bit_pair)(motion.z < 0));
    set->flush = 0;
    TSI_UNROLLED
    for (int axis = 0; axis < 3; axis++)
        set->flush |= (unsigned)((set->leads & tsi_axis_lanes(axis)) != 0) << axis;

    /* A face on a plane goes no further. */
    uint64_t outer = tsi_reach_of(swept);
    uint64_t inner = tsi_reach_of(placed_roughly(origin, body, -FINE_MARGIN));
    set->room = spot_of(outer ^ ((outer ^ inner) & on_planes));
    set->columns = tsi_cells_along(outer, TSI_X) & tsi_cells_along(outer, TSI_Z);
    set->floor_core =
        tsi_reach_of(placed_roughly(origin, faces_shared(body, motion), -FINE_MARGIN));
    set->wall_core = set->floor_core - wall_core_cut(player);
    return true;
}

/* The cells over and under all four. */
FACE_CALL uint64_t probes_columns(const probes *set)
{
    return set->columns;
}

FACE_CALL uint64_t probes_room_cells(const probes *set)
{
    return set->room.x & set->room.y & set->room.z;
}

/* True only if the room is open and a box holds each flush face. `floor` gets some of the cells
 * whose own block holds the feet. */
FACE_CALL bool probes_agree(const probes *set, const stride *way, uint64_t *floor)
{
    *floor = 0;
    if (!stride_is_open(way, set->room))
        return false;
    TSI_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        if (!(set->flush >> axis & 1))
            continue;
        uint64_t reach = (axis == TSI_Y ? set->floor_core : set->wall_core) +
                         (set->leads & tsi_axis_lanes(axis) & TSI_EVERY_LANE);
        uint64_t cells = tsi_cells_of(reach);
        GIVE_UP_UNLESS((cells & way->cubes) || meets_shape(way, cells, reach) == TSI_YES);
        if (axis == TSI_Y)
            *floor = cells & way->cubes;
    }
    return true;
}

#endif
