#include "query/ray/tuned.h"

tsi_visit tsi_visit_cell(const ts_ray *ray, const ts_ray_options *options, const tsi_kind *kind,
                         ts_cell cell, ts_hit *hit)
{
    tsi_segment segment = tsi_segment_of(ray);
    tsi_touch nearest = TSI_NO_TOUCH;
    tsi_meet_kind(&segment, options, kind, cell, &nearest);
    if (nearest.t == INFINITY)
        return TSI_VISIT_PASSED;

    const int32_t corner[3] = {cell.x, cell.y, cell.z};
    double leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if (segment.delta[axis] != 0) {
            double t = tsi_segment_time(&segment, axis, corner[axis] + (segment.delta[axis] > 0));
            leaves = tsi_sooner(t, leaves);
        }
    }
    /* A box that is met beyond this cell is met again as a guest there. */
    if (nearest.t >= leaves)
        return nearest.t > leaves ? TSI_VISIT_PASSED : TSI_VISIT_UNSURE;
    tsi_write_hit(&segment, &nearest, hit);
    return TSI_VISIT_ENDED;
}
