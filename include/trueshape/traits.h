/* How a block acts on a player, apart from its shape. */
#ifndef TRUESHAPE_TRAITS_H
#define TRUESHAPE_TRAITS_H

#include "trueshape/base.h"

TS_BEGIN_DECLS

typedef enum ts_trait_flag {
    TS_TRAIT_FLUID = 1,         /* holds water or lava, so the tick declines */
    TS_TRAIT_CLIMBABLE = 2,     /* as vines */
    TS_TRAIT_LADDER = 4,        /* makes an open trapdoor above it climbable, if both face alike */
    TS_TRAIT_OPEN_TRAPDOOR = 8, /* see above */
    TS_TRAIT_SCAFFOLDING = 16,  /* sneaking does not stop a climber from sinking */
    TS_TRAIT_POWDER_SNOW = 32,  /* holds only the feet, and can be climbed in leather boots */
    TS_TRAIT_DRAGS_STEPS = 64,  /* slows a walk as slime does */
    TS_TRAIT_SLOWS_SLIDES = 128 /* slows a fall along its side as honey does */
} ts_trait_flag;

/* The rays of the game report the face of a second shape on a few blocks. */
typedef enum ts_face_shape {
    TS_FACE_SHAPE_NONE = 0,
    TS_FACE_SHAPE_CUBE = 1,
    TS_FACE_SHAPE_CAULDRON = 2,
    TS_FACE_SHAPE_HOPPER = 3 /* with its spout toward `facing` */
} ts_face_shape;

/* All zero for an ordinary block: a number left at zero has no effect. */
typedef struct ts_traits {
    float slipperiness; /* ordinary ground has 0.6, ice 0.98 */
    float speed_factor; /* on the horizontal velocity of a player in or on it; soul sand has 0.4 */
    float jump_factor;  /* honey has 0.5 */
    float bounce;       /* the share of a landing's speed that is given back; slime has 1 */
    float stuck[3];     /* scales the next move of a player inside it, as a cobweb does */
    uint16_t flags;     /* ts_trait_flag bits */
    uint8_t facing;     /* a ts_face, for ladders, trapdoors and hoppers */
    uint8_t face_shape; /* a ts_face_shape */
    uint32_t reserved[2];
} ts_traits;

TS_END_DECLS
#endif
