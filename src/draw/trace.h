/* Following the camera's rays into a stage, a batch at a time. */
#ifndef TSI_DRAW_TRACE_H
#define TSI_DRAW_TRACE_H

#include "draw/film.h"
#include "draw/light.h"

/* What the camera sees through one sample of one pixel. */
typedef struct tsi_path {
    tsi_vector way;
    tsi_pixel *pixel;
    uint8_t *cover;
    float clear;         /* the share of what lies farther on that still shows */
    float height;        /* of its pixel, from 0 at the picture's foot to 1 at its top */
    double reached, end; /* distances from the eye */
    double wet_from, wet_to;
    const tsi_look *fluid;
    uint8_t fluid_face; /* through which it enters; TS_FACE_COUNT once inside */
    uint8_t face;       /* through which it would enter a box that starts where it has reached */
    ts_block passed;    /* the see-through block that it has just left */
} tsi_path;

typedef struct tsi_batch {
    const tsi_stage *stage;
    const tsi_camera *camera;
    tsi_lamps lamps;
    float weight; /* of a sample in its pixel */
    size_t count;
    tsi_path paths[TSI_BATCH];
} tsi_batch;

/* Gathers the light from the part of each path that lies in `window`. Each path comes with its
 * fields down to `height`. Windows must come from the nearest to the farthest. */
void tsi_trace_blocks(tsi_batch *batch, const ts_box *window);
/* Ends each path on the backdrop. With `has_floor`, the stage casts its shadow there. */
void tsi_trace_backdrop(tsi_batch *batch, bool has_floor);

#endif
