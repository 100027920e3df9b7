/* Questions about a state's movement traits. */
#ifndef TSI_BLOCKS_TRAITS_H
#define TSI_BLOCKS_TRAITS_H

#include "trueshape/traits.h"

/* Whether the player's tick treats the block differently from stone or air of the same shape.
 * An open trapdoor does nothing without the ladder below it. */
static inline bool tsi_traits_affect_tick(const ts_traits *traits)
{
    return traits->slipperiness != 0 || traits->speed_factor != 0 || traits->jump_factor != 0 ||
           traits->bounce != 0 || traits->stuck[0] != 0 || traits->stuck[1] != 0 ||
           traits->stuck[2] != 0 || (traits->flags & ~TS_TRAIT_OPEN_TRAPDOOR) != 0;
}

#endif
