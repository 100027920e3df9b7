/* Lists of rectangles, and merging them. */
#ifndef TSI_DRAW_QUADS_H
#define TSI_DRAW_QUADS_H

#include "base/array.h"
#include "base/error.h"
#include "trueshape/draw.h"

typedef TSI_ARRAY(ts_quad) tsi_quads;

/* Joins those of the quads from index `first` on that look alike and share a whole edge. */
ts_status tsi_merge_quads(const ts_context *context, tsi_quads *quads, size_t first,
                          ts_error *error);

#endif
