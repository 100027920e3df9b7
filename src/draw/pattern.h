/* Patterns that suggest wood, brick, leaves and so on, worked out from position alone. */
#ifndef TSI_DRAW_PATTERN_H
#define TSI_DRAW_PATTERN_H

#include "draw/look.h"
#include "draw/vector.h"

/* A point on the face of a box. */
typedef struct tsi_touch {
    tsi_vector point;
    ts_cell cell;
    ts_face face;
    ts_box box;  /* where it stands; read only if tsi_pattern_needs_box */
    double blur; /* the side of a pixel there, in blocks */
} tsi_touch;

typedef struct tsi_pigment {
    float colour[3]; /* linear */
    float opacity;
    bool glows;
} tsi_pigment;

static inline bool tsi_pattern_needs_box(const tsi_look *look)
{
    return look->finish >= TSI_FINISH_PLANT;
}

tsi_pigment tsi_pattern_at(const tsi_look *look, const tsi_touch *touch);

#endif
