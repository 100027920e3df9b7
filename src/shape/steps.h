/* Nearly every shape is a few boxes that end on half pixels. Counted in those steps, the planes of
 * an axis are the bits of a word, and need no search and no tolerance. grid.c is the plain twin. */
#ifndef TSI_SHAPE_STEPS_H
#define TSI_SHAPE_STEPS_H

#include "shape/pool.h"

enum { TSI_STEPPED_BOX_LIMIT = 16 };

typedef struct tsi_stepped_box {
    uint8_t min[3], max[3];
} tsi_stepped_box;

typedef struct tsi_stepped_boxes {
    tsi_stepped_box boxes[TSI_STEPPED_BOX_LIMIT];
    size_t count;
    uint64_t bounds[3]; /* bit n is set if a box ends at step n */
} tsi_stepped_boxes;

/* False if there are no boxes or too many, or one is flat, or ends off the 64 steps from 0. */
bool tsi_steps_read(const ts_box *boxes, size_t count, tsi_stepped_boxes *stepped);
/* As tsi_shape_build_grid. */
ts_status tsi_steps_build_grid(ts_shape_pool *pool, const tsi_stepped_boxes *stepped,
                               tsi_grid *grid, ts_error *error);
/* Puts the boxes of tsi_shape_merge in the pool's draft. False if memory ran out. */
bool tsi_steps_draft_merged(ts_shape_pool *pool, const tsi_stepped_boxes *stepped, bool y_first);

#endif
