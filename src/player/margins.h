/* The allowances that let a quick tick do without exact faces. */
#ifndef TSI_PLAYER_MARGINS_H
#define TSI_PLAYER_MARGINS_H

#include "query/move/window.h"
#include "trueshape/player.h"

/* Takes in all that a body just touches, the drift of a kept box, and a move that is dropped. */
#define CLEARING_MARGIN 0x1p-10

enum {
    FINE_MARGIN = 1 << 11, /* the same, in fine units */
    /* In units of the lattice, and rounded up: */
    STEP_UNITS = 39, /* any era's step */
    STOOP_UNITS = 77 /* from the top of a standing body to that of a crawling one */
};

/* Taken from a standing body's reach, this leaves heights that the player covers in their own pose
 * and at any stage of a step. */
TSI_INLINE uint64_t wall_core_cut(const ts_player *player)
{
    return (uint64_t)(player->pose == TS_POSE_STANDING ? 0 : STOOP_UNITS)
               << tsi_lane_shift(TSI_Y, 0) |
           (uint64_t)(player->on_ground * STEP_UNITS) << tsi_lane_shift(TSI_Y, 1);
}

#endif
