/* A slide: a motion clipped along y, and then along x and z, each from where the last ended. */
#ifndef TSI_QUERY_MOVE_SLIDE_H
#define TSI_QUERY_MOVE_SLIDE_H

#include "query/move/window.h"

typedef struct tsi_slide {
    const tsi_contact *contact;
    const ts_box *body;     /* at the start */
    const ts_box *gathered; /* NULL if the shapes are gathered for this very motion */
    const double *motion;
    double *allowed; /* the answer */
} tsi_slide;

void tsi_slide_plainly(const tsi_slide *slide);
/* The same answer, sooner. */
void tsi_slide_in_window(const tsi_slide *slide, tsi_window *window);

#endif
