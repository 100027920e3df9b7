/* Loading what a query needs, whatever pages the build. */
#include "base/cells.h"
#include "build/build.h"

#include <math.h>

/* How far a ray goes, on x or z, between loads. With the margin it spans at most 4 x 4 chunks. */
enum { STRETCH = 32 };

bool ts_build_is_paged(const ts_build *build)
{
    return build->pager != NULL;
}

static ts_area in_range(ts_area area)
{
    return tsi_area_intersection(tsi_area_between(area.min, area.max), TSI_EVERYWHERE);
}

static ts_status load(ts_build *build, ts_area area, uint32_t flags, ts_error *error)
{
    area = in_range(area);
    if (!build->pager || tsi_area_is_empty(area))
        return TS_OK;
    return build->pager_type->load(build->pager, area, flags, error);
}

ts_status ts_build_load_area(ts_build *build, ts_area area, ts_error *error)
{
    return load(build, area, TSI_LOAD_MARGIN, error);
}

ts_status ts_build_keep_area(ts_build *build, ts_area area, ts_error *error)
{
    return load(build, area, TSI_LOAD_MARGIN | TSI_LOAD_DATA | TSI_LOAD_KEEP, error);
}

ts_status tsi_build_scan(ts_build *build, ts_area area, uint32_t flags, ts_tile_fn *visit,
                         void *user, ts_error *error)
{
    if (tsi_area_is_empty(area))
        return TS_OK;
    return build->pager ? build->pager_type->scan(build->pager, area, flags, visit, user, error)
                        : visit(user, area, error);
}

ts_status ts_build_scan(ts_build *build, ts_area area, ts_tile_fn *visit, void *user,
                        ts_error *error)
{
    return tsi_build_scan(build, in_range(area), TSI_LOAD_MARGIN, visit, user, error);
}

/* Narrows part[0] to part[1], as fractions of the ray, to where it is between two planes. The
 * halves keep the difference of any two finite numbers finite. */
static void clip(double from, double to, double low, double high, double part[2])
{
    double half_span = to / 2 - from / 2;
    if (half_span == 0) {
        if (from < low || from > high)
            part[1] = -1;
        return;
    }
    double at_low = (low / 2 - from / 2) / half_span;
    double at_high = (high / 2 - from / 2) / half_span;
    part[0] = fmax(part[0], fmin(at_low, at_high));
    part[1] = fmin(part[1], fmax(at_low, at_high));
}

static void point_at(const ts_ray *ray, double fraction, double point[3])
{
    for (int axis = 0; axis < 3; axis++)
        point[axis] = ray->from[axis] * (1 - fraction) + ray->to[axis] * fraction;
}

static ts_cell column_of(const double point[3])
{
    const double limit = TS_COORDINATE_LIMIT;
    return (ts_cell){tsi_floor(fmin(fmax(point[0], -limit), limit)), 0,
                     tsi_floor(fmin(fmax(point[2], -limit), limit))};
}

/* A hit on the edge of a stretch can round to the next column. */
static bool is_beside(ts_area columns, ts_cell column)
{
    return column.x >= columns.min.x - 1 && column.x <= columns.max.x + 1 &&
           column.z >= columns.min.z - 1 && column.z <= columns.max.z + 1;
}

/* The part of a ray that passes over a build's chunks; false if there is none. */
static bool part_over(const ts_ray *ray, ts_area area, ts_ray *over)
{
    double part[2] = {0, 1};
    clip(ray->from[0], ray->to[0], area.min.x - 2.0, area.max.x + 3.0, part);
    clip(ray->from[2], ray->to[2], area.min.z - 2.0, area.max.z + 3.0, part);
    if (tsi_area_is_empty(area) || part[0] > part[1])
        return false;
    point_at(ray, part[0], over->from);
    point_at(ray, part[1], over->to);
    return true;
}

static ts_status test_unloaded(const ts_world *world, const double from[3], const double to[3],
                               const ts_ray_options *options, bool *unloaded, ts_error *error)
{
    ts_ray piece = {{from[0], from[1], from[2]}, {to[0], to[1], to[2]}};
    ts_hit hit;
    if (!*unloaded) {
        TSI_TRY(ts_world_cast_ray(world, &piece, options, &hit, error));
        *unloaded = hit.unloaded;
    }
    return TS_OK;
}

ts_status ts_build_cast_ray(ts_build *build, const ts_ray *ray, const ts_ray_options *options,
                            ts_hit *hit, ts_error *error)
{
    const ts_world *world = build->world;
    ts_ray over;
    TSI_TRY(ts_world_cast_ray(world, ray, options, hit, error));
    if (!build->pager || !part_over(ray, build->area, &over))
        return TS_OK;

    ts_area span = tsi_area_between(column_of(over.from), column_of(over.to));
    int64_t stretches =
        1 +
        (int64_t)fmax((double)span.max.x - span.min.x, (double)span.max.z - span.min.z) / STRETCH;
    bool unloaded = false;
    double from[3] = {over.from[0], over.from[1], over.from[2]};
    for (int64_t done = 1; done <= stretches; done++) {
        double to[3];
        point_at(&over, (double)done / (double)stretches, to);
        ts_area columns = tsi_area_between(column_of(from), column_of(to));
        uint64_t loads_before = build->loads;
        TSI_TRY(ts_build_load_area(build, columns, error));
        /* The whole ray is cast, so that the answer has the same bits as in a loaded world. */
        if (build->loads != loads_before)
            TSI_TRY(ts_world_cast_ray(world, ray, options, hit, error));
        bool ends_here = hit->hit && is_beside(columns, column_of(hit->point));
        TSI_TRY(test_unloaded(world, done == 1 ? ray->from : from, ends_here ? hit->point : to,
                              options, &unloaded, error));
        for (int axis = 0; axis < 3; axis++)
            from[axis] = to[axis];
        if (ends_here)
            break;
        if (done == stretches)
            TSI_TRY(test_unloaded(world, to, ray->to, options, &unloaded, error));
    }
    hit->unloaded = unloaded;
    return TS_OK;
}
