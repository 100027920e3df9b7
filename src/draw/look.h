/* How a state is drawn. All of it comes from the colours and tags that packs give. */
#ifndef TSI_DRAW_LOOK_H
#define TSI_DRAW_LOOK_H

#include "trueshape/build.h"

/* The pattern that a picture lays over a block's colour. Of several, the last wins. */
typedef enum tsi_finish {
    TSI_FINISH_GRAIN,
    TSI_FINISH_SMOOTH,
    TSI_FINISH_PLANKS,
    TSI_FINISH_BARK,
    TSI_FINISH_BRICKS,
    TSI_FINISH_RUBBLE,
    TSI_FINISH_RAILS,
    TSI_FINISH_FOLIAGE,
    TSI_FINISH_TURF,
    TSI_FINISH_GLASS,
    TSI_FINISH_PLANT,
    TSI_FINISH_FLOWER,
    TSI_FINISH_GLOW,
    TSI_FINISH_LANTERN,
    TSI_FINISH_TORCH,
    TSI_FINISH_HIDDEN,
    TSI_FINISH_COUNT
} tsi_finish;

typedef struct tsi_look {
    uint32_t colour; /* 0xAARRGGBB */
    uint8_t finish;  /* a tsi_finish */
    uint8_t axis;    /* that a log lies along */
    bool is_fluid;
    bool is_wet; /* it stands in water */
} tsi_look;

static inline bool tsi_colour_is_opaque(uint32_t colour)
{
    return colour >> 24 == 255;
}

/* Whether it hides the faces behind it. Plants are drawn with holes. */
static inline bool tsi_look_hides(const tsi_look *look)
{
    return tsi_colour_is_opaque(look->colour) && look->finish != TSI_FINISH_PLANT &&
           look->finish != TSI_FINISH_FLOWER;
}

/* Slow enough to be worth keeping. */
tsi_look tsi_look_of(const ts_registry *registry, ts_state state);
/* What surrounds a wet block; air in a game without water. */
ts_state tsi_water_state(const ts_registry *registry);

/* The colour of a painted face. The game's paints are not public, so ids only tell faces apart. */
uint32_t tsi_painted_colour(uint32_t colour, uint8_t paint);
/* The red, green and blue of a colour as amounts of light. */
void tsi_linear_colour(uint32_t colour, float light[3]);

/* The build, if it is of a kind that has paint. */
static inline const ts_build *tsi_if_painted(const ts_build *build)
{
    return build && ts_build_format(build) == TS_FORMAT_PREFAB ? build : NULL;
}

/* In 7 Days to Die, x is east, y is up and z is north. */
static inline bool tsi_is_left_handed(const ts_registry *registry)
{
    return ts_registry_game(registry)->edition == TS_EDITION_7DTD;
}

#endif
