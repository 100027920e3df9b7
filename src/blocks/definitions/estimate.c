#include "blocks/definitions/estimate.h"

#include "base/cells.h"
#include "base/slice.h"

#include <math.h>

#define THINNEST 0.02
/* The planes were stored as floats, so 0.1 appears as 0.09999994. */
#define PLANE_STEPS 200.0

static const ts_box tuft = {{0.25, 0, 0.25}, {0.75, 0.5, 0.75}};

/* Exactly `count` numbers, with commas and perhaps brackets between them. */
static bool read_reals(const char *text, double *values, size_t count)
{
    static const char separators[] = " \t\r\n,()";
    for (size_t i = 0; i < count; i++) {
        text += strspn(text, separators);
        tsi_slice token = {text, strcspn(text, separators)};
        if (!tsi_slice_real(token, &values[i]))
            return false;
        text += token.length;
    }
    return text[strspn(text, separators)] == '\0';
}

bool tsi_clip_plane(const char *value, double plane[4])
{
    return value && read_reals(value, plane, 4);
}

/* A centre, from the middle of the anchor, and a full size. */
static bool read_oversized(const char *value, ts_box *box)
{
    double numbers[6];
    if (!value || !read_reals(value, numbers, 6))
        return false;
    ts_box found;
    for (int axis = 0; axis < 3; axis++) {
        found.min[axis] = 0.5 + numbers[axis] - numbers[3 + axis] / 2;
        found.max[axis] = 0.5 + numbers[axis] + numbers[3 + axis] / 2;
        if (numbers[3 + axis] <= 0 || found.min[axis] < -TSI_MULTI_BLOCK_SIDE_LIMIT ||
            found.max[axis] > TSI_MULTI_BLOCK_SIDE_LIMIT)
            return false;
    }
    *box = found;
    return true;
}

/* With one face closed to water and the plane parallel to it, the solid is taken to reach from
 * that face to twice the plane's distance. */
static bool read_slab(const char *const *values, ts_box *box)
{
    static const struct {
        int axis;
        bool is_high;
    } sides[TS_FACE_COUNT] = {{1, true}, {1, false}, {2, true}, {0, false}, {2, false}, {0, true}};
    double plane[4];
    if (!tsi_clip_plane(values[TSI_ROLE_WATER_CLIP_PLANE], plane))
        return false;
    uint32_t closed = tsi_open_faces(values[TSI_ROLE_WATER_FLOW]) ^ ((1U << TS_FACE_COUNT) - 1);
    for (int slot = 0; slot < TS_FACE_COUNT; slot++) {
        int axis = sides[slot].axis;
        double lean = fabs(plane[(axis + 1) % 3]) + fabs(plane[(axis + 2) % 3]);
        if (closed != 1U << slot || lean >= 0.01 * fabs(plane[axis]))
            continue;
        double middle = -plane[3] / plane[axis];
        double steps = floor(2 * (sides[slot].is_high ? 1 - middle : middle) * PLANE_STEPS + 0.5);
        if (steps < 0 || steps > PLANE_STEPS)
            return false;
        steps = fmax(steps, THINNEST * PLANE_STEPS);
        if (sides[slot].is_high)
            box->min[axis] = (PLANE_STEPS - steps) / PLANE_STEPS;
        else
            box->max[axis] = steps / PLANE_STEPS;
        return true;
    }
    return false;
}

static bool is_one_of(const char *shape, const char *list)
{
    return tsi_list_has(tsi_slice_of(list), ',', tsi_slice_of(shape));
}

bool tsi_is_prop(const ts_definition *definition)
{
    return is_one_of(definition->shape,
                     "ModelEntity,DistantDeco,DistantDecoTree,Ext3dModel,ModelTree");
}

ts_area tsi_cells_around(const ts_cell *offsets, size_t count)
{
    ts_area area = {0};
    for (size_t i = 0; i < count; i++)
        area = tsi_area_union(area, (ts_area){offsets[i], offsets[i]});
    return area;
}

/* A box that is turned by 45 degrees reaches farther, and must still be a valid shape. */
static ts_box within_reach(ts_box box)
{
    const double reach = TS_SHAPE_REACH_LIMIT * 0.625;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = fmin(fmax(box.min[axis], -reach), reach);
        box.max[axis] = fmin(fmax(box.max[axis], -reach), reach);
    }
    return box;
}

tsi_estimate tsi_estimate_box(const tsi_definition *definition, const char *const *values,
                              ts_area cells)
{
    const char *shape = definition->shown.shape;
    bool is_one_cell = tsi_cell_equal(cells.min, cells.max);
    tsi_estimate estimate = {
        .box = {{cells.min.x, cells.min.y, cells.min.z},
                {cells.max.x + 1, cells.max.y + 1, cells.max.z + 1}},
        .turns = true,
    };
    if (is_one_of(shape, "Water,Invisible") && !definition->stops_anything) {
        estimate = (tsi_estimate){0};
    } else if (is_one_of(shape, "Terrain,Water,Invisible")) {
        estimate.turns = false;
    } else if (is_one_of(shape, "Grass,GrassShort,BillboardPlant")) {
        estimate.box = tuft;
        estimate.box.max[1] += cells.max.y;
        estimate.turns = false;
    } else if (is_one_cell && (shape[0] == '\0' || is_one_of(shape, "Cube"))) {
        estimate.is_exact = estimate.is_measured = true;
    } else if (read_oversized(values[TSI_ROLE_OVERSIZED_BOUNDS], &estimate.box)) {
        estimate.is_measured = true;
    } else if (is_one_cell && !tsi_is_prop(&definition->shown)) {
        bool is_solid = tsi_slice_is(tsi_slice_of(values[TSI_ROLE_PATH]), "solid") &&
                        !values[TSI_ROLE_WATER_FLOW] && !values[TSI_ROLE_WATER_CLIP_PLANE];
        estimate.is_measured = is_solid || read_slab(values, &estimate.box);
    }
    estimate.box = within_reach(estimate.box);
    return estimate;
}
