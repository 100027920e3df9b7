/* What the traits of blocks do to a player. The tuned tick skips all this where none has any. */
#ifndef TSI_PLAYER_TERRAIN_H
#define TSI_PLAYER_TERRAIN_H

#include "player/walker.h"

bool tsi_is_in_fluid(const tsi_walker *walker);

/* Changes what differs from ordinary ground. */
void tsi_find_footing(const tsi_walker *walker, tsi_footing *footing);

/* After the move, whose hits have already stopped the velocity. `fall_speed` is its y before. */
void tsi_feel_terrain(tsi_walker *walker, double fall_speed);

#endif
