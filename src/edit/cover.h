/* Whether a shape fills a given space, decided without taking memory. */
#ifndef TSI_EDIT_COVER_H
#define TSI_EDIT_COVER_H

#include "trueshape/shape.h"

/* Gaps thinner than 1e-6 do not count. */
bool tsi_shape_covers(const ts_shape *shape, ts_box space);

#endif
