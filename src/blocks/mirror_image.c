/* Nothing says in which of its planes a mesh is symmetric, or is the image of its sibling. So each
 * plane is scored against what is known. Every test reads the same from either block, which is
 * why mirroring twice comes back to the start. */
#include "blocks/mirror_image.h"

#include "base/cells.h"
#include "base/slice.h"
#include "blocks/definitions/estimate.h"
#include "blocks/registry.h"
#include "blocks/rotation.h"

#include <math.h>
#include <stdio.h>

enum { FITS_CELLS = 8, FITS_OPEN_FACES = 4, FITS_BOXES = 2, FITS_CLIP_PLANE = 1 };

/* A block at rotation 0. */
typedef struct outline {
    ts_area cells;
    const ts_shape *shape;
    uint8_t open_faces;
    double clip[4]; /* zero if it has none */
} outline;

static const char *property_of(const tsi_block *block, const char *name)
{
    return block->definition ? ts_definition_property(block->definition, name) : NULL;
}

static outline outline_of(const tsi_block *block)
{
    outline found = {
        .shape = tsi_block_layer(block, 0, TS_LAYER_SELECTION)->shape,
        .open_faces = tsi_open_faces(property_of(block, "WaterFlow")),
    };
    if (block->footprints)
        found.cells = tsi_cells_around(block->footprints->cells, block->footprints->count);
    if (!tsi_clip_plane(property_of(block, "WaterClipPlane"), found.clip))
        memset(found.clip, 0, sizeof found.clip);
    return found;
}

/* A variant names a shape, and its image has the same template. NULL if it names none. */
static const tsi_block *sibling_of(const ts_registry *registry, const tsi_block *block)
{
    tsi_slice sibling = tsi_slice_trim(tsi_slice_of(property_of(block, "MirrorSibling")));
    if (sibling.length == 0 || sibling.length >= TSI_NAME_LIMIT)
        return NULL;
    size_t prefix = block->definition->is_variant
                        ? strlen(block->name) - strlen(block->definition->variant_shape)
                        : 0;
    char name[2 * TSI_NAME_LIMIT];
    snprintf(name, sizeof name, "%.*s%.*s", (int)prefix, block->name, TSI_SLICE_ARGS(sibling));
    return tsi_registry_find(registry, name, strlen(name));
}

static void reflect(uint32_t plane, const double from[3], double to[3])
{
    static const ts_cell axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int axis = 0; axis < 3; axis++) {
        ts_cell row = tsi_plane_reflect(plane, axes[axis]); /* a reflection is its own transpose */
        to[axis] = row.x * from[0] + row.y * from[1] + row.z * from[2];
    }
}

static bool is_image(ts_box box, uint32_t plane, ts_cell shift, ts_box other)
{
    const double moved[3] = {shift.x, shift.y, shift.z};
    double low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] -= 0.5;
        box.max[axis] -= 0.5;
    }
    reflect(plane, box.min, low);
    reflect(plane, box.max, high);
    for (int axis = 0; axis < 3; axis++)
        if (fabs(fmin(low[axis], high[axis]) + 0.5 - moved[axis] - other.min[axis]) > 1e-6 ||
            fabs(fmax(low[axis], high[axis]) + 0.5 - moved[axis] - other.max[axis]) > 1e-6)
            return false;
    return true;
}

static bool boxes_fit(const ts_shape *from, uint32_t plane, ts_cell shift, const ts_shape *to)
{
    size_t count = ts_shape_box_count(from);
    bool fits = count == ts_shape_box_count(to);
    for (size_t i = 0; fits && i < count; i++) {
        fits = false;
        for (size_t j = 0; !fits && j < count; j++)
            fits = is_image(ts_shape_boxes(from)[i], plane, shift, ts_shape_boxes(to)[j]);
    }
    return fits;
}

typedef struct fit {
    uint32_t score, plane;
    ts_cell shift; /* from the reflected anchor to the image's, in the image's own axes */
} fit;

static fit try_plane(const outline *from, uint32_t plane, const outline *to)
{
    ts_area cells = tsi_area_between(tsi_plane_reflect(plane, from->cells.min),
                                     tsi_plane_reflect(plane, from->cells.max));
    fit result = {.plane = plane, .shift = tsi_cell_subtract(cells.min, to->cells.min)};
    if (!tsi_cell_equal(result.shift, tsi_cell_subtract(cells.max, to->cells.max)))
        return result;
    uint32_t open_faces = 0;
    for (uint32_t slot = 0; slot < TS_FACE_COUNT; slot++)
        open_faces |= (from->open_faces >> slot & 1U) << tsi_plane_paint_slot(plane, slot);
    double normal[3];
    reflect(plane, from->clip, normal);
    double cosine = normal[0] * to->clip[0] + normal[1] * to->clip[1] + normal[2] * to->clip[2];
    result.score = FITS_CELLS | (open_faces == to->open_faces ? FITS_OPEN_FACES : 0) |
                   (boxes_fit(from->shape, plane, result.shift, to->shape) ? FITS_BOXES : 0) |
                   (fabs(cosine) > 0.98 ? FITS_CLIP_PLANE : 0);
    return result;
}

static fit best_fit(const tsi_block *block, const tsi_block *image, uint32_t rotation)
{
    outline from = outline_of(block), to = outline_of(image);
    /* A block that may not lie on its side must not be laid there. */
    bool stays_upright =
        tsi_rotation_is_diagonal(rotation) ||
        !(block->allowed_rotations & image->allowed_rotations & TSI_ROTATIONS_ADVANCED) ||
        (block->definition && tsi_is_prop(block->definition));
    fit best = {0};
    for (uint32_t plane = 0; plane < (stays_upright ? TSI_UPRIGHT_PLANE_COUNT : TSI_PLANE_COUNT);
         plane++) {
        fit next = try_plane(&from, plane, &to);
        if (next.score > best.score)
            best = next;
    }
    return best;
}

/* Of a block that has no sibling. */
static bool is_symmetric(const tsi_block *block, fit best)
{
    const uint32_t needed = FITS_OPEN_FACES | FITS_BOXES;
    if (strstr(block->name, "Left") || strstr(block->name, "Right") ||
        property_of(block, "MirrorSibling") || (best.score & needed) != needed)
        return false;
    return block->definition
               ? !tsi_is_prop(block->definition)
               : tsi_block_layer(block, 0, TS_LAYER_SELECTION)->accuracy != TS_ACCURACY_UNKNOWN;
}

tsi_mirror_image tsi_state_mirror_image(const ts_registry *registry, ts_state state,
                                        ts_mirror mirror)
{
    tsi_mirror_image result = {state, true, .paint_from = {0, 1, 2, 3, 4, 5}};
    const tsi_block *block = tsi_state_entry(registry, state);
    if (!block || block->is_air || block->rotation_count == 1 || mirror == TS_MIRROR_NONE)
        return result;
    uint32_t rotation = ts_state_rotation(registry, state);

    /* A sibling that does not name this block in turn would not lead back to it. */
    const tsi_block *image = sibling_of(registry, block);
    fit best =
        image && sibling_of(registry, image) == block ? best_fit(block, image, rotation) : (fit){0};
    if (!image || best.score == 0) {
        image = block;
        best = best_fit(block, block, rotation);
        result.is_true = is_symmetric(block, best);
    }
    uint32_t turned = tsi_rotation_mirrored(rotation, mirror, best.plane);
    result.state = (image == block ? state - rotation : image->default_state) + turned;
    /* An idle rotation cannot follow the mirror, so such a block keeps its cell. */
    if (rotation < TSI_FIRST_IDLE_ROTATION)
        result.shift = tsi_rotation_apply(turned, best.shift);
    for (uint32_t slot = 0; slot < TS_FACE_COUNT; slot++)
        result.paint_from[slot] = (uint8_t)tsi_plane_paint_slot(best.plane, slot);
    return result;
}
