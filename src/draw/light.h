/* Sunlight and skylight, found by casting rays from the points that the camera sees.
 *
 * Every pixel uses the same directions, spread over its samples, so a picture has no noise. */
#ifndef TSI_DRAW_LIGHT_H
#define TSI_DRAW_LIGHT_H

#include "draw/stage.h"

enum {
    TSI_BATCH = 128, /* rays cast together; small enough for any thread's stack */
    TSI_SKY_RAYS = 3
};

/* The directions that one sample of each pixel uses. */
typedef struct tsi_lamps {
    tsi_vector sun;
    tsi_vector sky[TSI_SKY_RAYS]; /* the first coordinate is along the face's normal */
} tsi_lamps;

typedef struct tsi_spot {
    tsi_vector point;
    ts_face face;
    double blur; /* the side of a pixel there, in blocks */
    float sun;   /* the share of full sunlight that falls on it */
    float sky;   /* how open it is, from 0 to 1 */
} tsi_spot;

/* The sun stands behind the camera's left shoulder, so that every view has a lit side. */
tsi_lamps tsi_place_lamps(const tsi_camera *camera, uint32_t sample, uint32_t sample_count);
/* Fills in `sun` and `sky` for at most TSI_BATCH spots. */
void tsi_light_spots(const tsi_stage *stage, const tsi_lamps *lamps, tsi_spot *spots, size_t count);
/* The light that falls on a spot, by channel. */
void tsi_spot_light(const tsi_spot *spot, float light[3]);

#endif
