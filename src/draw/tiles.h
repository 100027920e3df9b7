/* Sharing a picture out among threads, a tile at a time. */
#ifndef TSI_DRAW_TILES_H
#define TSI_DRAW_TILES_H

#include "draw/trace.h"

/* One pass over the picture. */
typedef struct tsi_pass {
    tsi_film *film;
    const tsi_stage *stage;
    const tsi_camera *camera;
    const ts_box *window; /* the blocks in it are traced; may be NULL */
    bool is_last;         /* what still shows gets the backdrop */
    bool has_floor;
    uint32_t threads;
    ts_progress_fn *progress;
    void *progress_user;
} tsi_pass;

void tsi_run_pass(const tsi_pass *pass);

#endif
