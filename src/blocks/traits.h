/* How a block acts on a player, apart from its shape. */
#ifndef TSI_BLOCKS_TRAITS_H
#define TSI_BLOCKS_TRAITS_H

#include "trueshape/pack.h"

typedef enum tsi_trait_flag {
    TSI_TRAIT_FLUID = 1,         /* holds water or lava, so the tick declines */
    TSI_TRAIT_CLIMBABLE = 2,     /* as vines */
    TSI_TRAIT_LADDER = 4,        /* makes an open trapdoor above it climbable, if both face alike */
    TSI_TRAIT_OPEN_TRAPDOOR = 8, /* see above */
    TSI_TRAIT_SCAFFOLDING = 16,  /* sneaking does not stop a climber from sinking */
    TSI_TRAIT_POWDER_SNOW = 32,  /* holds only the feet, and can be climbed in leather boots */
    TSI_TRAIT_DRAGS_STEPS = 64,  /* slows a walk as slime does */
    TSI_TRAIT_SLOWS_SLIDES = 128 /* slows a fall along its side as honey does */
} tsi_trait_flag;

/* All zero for an ordinary block: a number left at zero has no effect. */
typedef struct tsi_traits {
    float slipperiness; /* ordinary ground has 0.6, ice 0.98 */
    float speed_factor; /* on the horizontal velocity of a player in or on it; soul sand has 0.4 */
    float jump_factor;  /* honey has 0.5 */
    float bounce;       /* the share of a landing's speed that is given back; slime has 1 */
    float stuck[3];     /* scales the next move of a player inside it, as a cobweb does */
    uint16_t flags;     /* tsi_trait_flag bits */
    uint8_t facing;     /* a ts_face, for ladders, trapdoors and hoppers */
    uint8_t face_shape; /* a ts_face_shape */
} tsi_traits;

/* Whether the player's tick treats the block differently from stone or air of the same shape.
 * An open trapdoor does nothing without the ladder below it. */
static inline bool tsi_traits_affect_tick(const tsi_traits *traits)
{
    return traits->slipperiness != 0 || traits->speed_factor != 0 || traits->jump_factor != 0 ||
           traits->bounce != 0 || traits->stuck[0] != 0 || traits->stuck[1] != 0 ||
           traits->stuck[2] != 0 || (traits->flags & ~TSI_TRAIT_OPEN_TRAPDOOR) != 0;
}

#endif
