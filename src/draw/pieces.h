/* Visiting a paged build in pieces that fit in its memory, from the nearest to the farthest. */
#ifndef TSI_DRAW_PIECES_H
#define TSI_DRAW_PIECES_H

#include "draw/stage.h"
#include "trueshape/paging.h"

/* Start one with its build and its stage. */
typedef struct tsi_pieces {
    ts_build *build;
    tsi_stage *stage;
    ts_area area;              /* the stage's own, which narrows to each piece in turn */
    tsi_camera *camera;        /* while the build is surveyed */
    TSI_ARRAY(ts_area) filled; /* around what is drawn in each tile */
    uint64_t most_columns;     /* that are thought to fit */
    uint64_t columns, columns_done;
} tsi_pieces;

/* Reads the build through, and includes its blocks in the camera. */
ts_status tsi_pieces_survey(tsi_pieces *pieces, tsi_camera *camera, ts_error *error);
/* Loads all that is drawn, if it fits. TS_ERR_LIMIT says that it does not. */
ts_status tsi_pieces_load_all(tsi_pieces *pieces, ts_error *error);

/* When it is called, the stage holds the piece and the blocks around it. */
typedef void tsi_piece_fn(void *user, ts_area piece);
ts_status tsi_pieces_visit(tsi_pieces *pieces, tsi_vector eye, tsi_piece_fn *visit, void *user,
                           ts_error *error);
void tsi_pieces_free(tsi_pieces *pieces);

#endif
