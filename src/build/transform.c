/* Where a transform sends cells and points. */
#include "build/build.h"

void tsi_transform_point(const ts_build *build, const tsi_transform *transform, double point[3])
{
    const ts_area source = transform->source;
    double width = (double)source.max.x - source.min.x + 1;
    double length = (double)source.max.z - source.min.z + 1;
    double x = point[0] - source.min.x;
    double z = point[2] - source.min.z;
    if (transform->mirror == TS_MIRROR_X)
        x = width - x;
    if (transform->mirror == TS_MIRROR_Z)
        z = length - z;

    /* With north at +z, the same turn seen from above goes the other way round the axes. */
    bool north_is_high = ts_registry_game(build->registry)->edition == TS_EDITION_7DTD;
    uint32_t turns = (north_is_high ? 0 - transform->quarter_turns : transform->quarter_turns) % 4;
    const double turned[4][2] = {{x, z}, {length - z, x}, {width - x, length - z}, {z, width - x}};
    point[0] = turned[turns][0] + transform->to.x;
    point[1] += (double)transform->to.y - source.min.y;
    point[2] = turned[turns][1] + transform->to.z;
}

ts_cell tsi_transform_cell(const ts_build *build, const tsi_transform *transform, ts_cell cell)
{
    double centre[3] = {cell.x + 0.5, cell.y + 0.5, cell.z + 0.5};
    tsi_transform_point(build, transform, centre);
    return (ts_cell){(int32_t)(int64_t)(centre[0] - 0.5), (int32_t)(int64_t)(centre[1] - 0.5),
                     (int32_t)(int64_t)(centre[2] - 0.5)};
}
