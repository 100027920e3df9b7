/* The questions about a build, with whatever a world must load to answer them. */
#ifndef CLI_ASK_H
#define CLI_ASK_H

#include "workspace.h"

typedef struct body {
    double size[2]; /* width and height */
    double step;    /* read only with `has_step` */
    double fall_distance;
    uint32_t flags; /* ts_entity_flag bits */
    bool has_step, on_ground;
} body;

extern const body default_body;

/* Loads all within `margin` of the way from a point along a motion. */
ts_status load_around(workspace *work, const double point[3], const double motion[3], double margin,
                      ts_error *error);

ts_status ask_move(workspace *work, const body *mover, const double position[3],
                   const double motion[3], ts_move_result *result, ts_error *error);
/* The claim needs only its points and velocity. */
ts_status ask_verify(workspace *work, const body *mover, ts_claim claim, bool strict,
                     ts_verdict *verdict, ts_error *error);

#endif
