#include "query/ray/missing.h"

#include "query/ray/grid_walk.h"

#include <string.h>

/* Up to this many lookups cost less than following the ray. */
enum { MOST_SECTIONS_TO_LOOK_UP = 12 };

static bool crosses_missing(const ts_world *world, const tsi_segment *segment)
{
    tsi_times span = {0, 1};
    if (world->min_y != world->max_y) {
        ts_box heights = {{-INFINITY, world->min_y, -INFINITY}, {INFINITY, world->max_y, INFINITY}};
        span = tsi_segment_span(segment, &heights);
    }
    if (span.enter >= span.exit)
        return false;
    for (int axis = 0; axis < 3; axis++)
        if (fabs(segment->from[axis] + span.enter * segment->delta[axis]) > TSI_RAY_REACH)
            return true;

    grid_walk walk = start_walk(segment, TS_SECTION_SIDE, span.enter);
    if (span.enter > 0)
        advance(&walk, axes_left_at(&walk, span.enter));
    while (tsi_directory_has(&world->loaded, cube_ahead(&walk, 0))) {
        double t = next_time(&walk);
        if (t >= span.exit)
            return false;
        advance(&walk, axes_left_at(&walk, t));
    }
    return true;
}

/* True only if the box around a ray in reach has no missing section. Unlike
 * tsi_world_is_missing it minds every height, and leaves the limits' edges to the walk. */
static bool is_surely_loaded(const tsi_directory *loaded, const ts_ray *ray)
{
    ts_cell start = tsi_section_of(tsi_cell_of(ray->from));
    ts_cell end = tsi_section_of(tsi_cell_of(ray->to));
    if (tsi_area_cells(loaded->bounds) == loaded->count)
        return tsi_area_contains(loaded->bounds, start) && tsi_area_contains(loaded->bounds, end);
    ts_area around = tsi_area_between(start, end);
    if (tsi_area_cells(around) > MOST_SECTIONS_TO_LOOK_UP)
        return false;
    TSI_FOR_CELLS (section, around)
        if (!tsi_directory_has(loaded, section))
            return false;
    return true;
}

bool tsi_ray_meets_missing(const ts_world *world, const ts_ray *ray, const ts_hit *hit)
{
    ts_ray travelled = *ray, near;
    if (hit->hit)
        memcpy(travelled.to, hit->point, sizeof travelled.to);
    if (!tsi_ray_is_in_reach(&travelled)) {
        if (!tsi_ray_shorten(&travelled, &near))
            return world->min_y == world->max_y || (fmin(ray->from[1], ray->to[1]) < world->max_y &&
                                                    fmax(ray->from[1], ray->to[1]) >= world->min_y);
        travelled = near;
    }
    if (world->path != TS_PATH_PLAIN && is_surely_loaded(&world->loaded, &travelled))
        return false;
    tsi_segment segment = tsi_segment_of(&travelled);
    return crosses_missing(world, &segment);
}
