/* A world made ready for a picture: how its states look, where its blocks are, and its fluids. */
#ifndef TSI_DRAW_STAGE_H
#define TSI_DRAW_STAGE_H

#include "draw/camera.h"
#include "draw/look.h"
#include "draw/region.h"

/* Start one with the fields down to `is_diagram`. */
typedef struct tsi_stage {
    const ts_world *world;
    const ts_build *painted; /* NULL if there is no paint */
    ts_layer layer;
    ts_area area;    /* blocks stored outside it are left out */
    bool is_diagram; /* every box is drawn whole, and nothing else is */

    ts_box bounds;  /* around everything that is drawn */
    bool is_cut;    /* `area` leaves some block out */
    ts_world *pool; /* a cube wherever there is fluid, so that rays can find it; or NULL */
    tsi_look water;
    /* By state, filled in for those that the world holds. */
    size_t state_count;
    tsi_look *looks;
    uint8_t *known;
    uint8_t *hidden;      /* never drawn */
    uint8_t *see_through; /* hidden, translucent or full of holes */
} tsi_stage;

/* Reads the world as it now is, and includes its blocks in `camera` unless that is NULL. Framing
 * needs no pool. */
ts_status tsi_stage_survey(tsi_stage *stage, tsi_camera *camera, bool with_pool, ts_error *error);
void tsi_stage_free(tsi_stage *stage);

/* Options for rays that see what is drawn, or if `opaque_only`, what casts a shadow. */
ts_ray_options tsi_stage_rays(const tsi_stage *stage, bool opaque_only);
/* The fluid in a cell of the pool. */
const tsi_look *tsi_stage_fluid(const tsi_stage *stage, ts_cell cell);

#endif
