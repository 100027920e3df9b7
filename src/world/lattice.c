#include "world/lattice.h"

#include "base/cells.h"
#include "world/kind.h"

typedef struct box_list {
    tsi_lattice_boxes *boxes;
    uint64_t *more; /* NULL while the boxes are only being counted */
    size_t count;
} box_list;

static void append(box_list *list, uint64_t box)
{
    list->boxes->is_simple &= list->count < TSI_LATTICE_GROUP && !(box & TSI_LATTICE_ROUGH);
    if (list->count < TSI_LATTICE_GROUP)
        list->boxes->first[list->count] = box;
    else if (list->more)
        list->more[list->count - TSI_LATTICE_GROUP] = box;
    list->count++;
}

static bool is_on_lattice(double value)
{
    return tsi_floor(value * TSI_LATTICE_UNITS) == value * TSI_LATTICE_UNITS;
}

/* One box off the lattice makes the whole shape rough, as it may move the grid's planes. */
static bool is_rough(const tsi_layer_info *layer)
{
    bool rough = layer->case_count > 0 || layer->shift_limit > 0;
    for (uint32_t i = 0; i < layer->shape->box_count && !rough; i++)
        for (int axis = 0; axis < 3; axis++)
            rough |= !is_on_lattice(layer->shape->boxes[i].min[axis]) ||
                     !is_on_lattice(layer->shape->boxes[i].max[axis]);
    return rough;
}

static void add_planes(tsi_lattice_boxes *boxes, const tsi_grid *grid, const int32_t corner[3])
{
    boxes->shape_count += grid->plane_count[0] > 0;
    for (int axis = 0; axis < 3; axis++)
        for (uint32_t i = 0; i < grid->plane_count[axis]; i++) {
            int32_t unit = tsi_floor((corner[axis] + grid->planes[axis][i]) * TSI_LATTICE_UNITS);
            if (unit >= 0 && unit < TSI_LATTICE_UNITS)
                boxes->planes[axis][0] |= UINT64_C(1) << unit;
            if (unit > 0 && unit <= TSI_LATTICE_UNITS)
                boxes->planes[axis][1] |= UINT64_C(1) << (TSI_LATTICE_UNITS - unit);
        }
}

static uint64_t lane(int axis, int side, int32_t first_unit)
{
    return (uint64_t)(TSI_LATTICE_UNITS - 1 - tsi_max_i32(first_unit, 0))
           << tsi_lane_shift(axis, side);
}

/* `offset` leads from this cell to the block's own. */
static void add_block(box_list *list, const tsi_kind *kind, ts_cell offset)
{
    const tsi_layer_info *layer = &kind->info.layers[TS_LAYER_COLLISION];
    const double *shift = kind->shift[TS_LAYER_COLLISION];
    const int32_t corner[3] = {offset.x, offset.y, offset.z};
    bool rough = is_rough(layer);
    add_planes(list->boxes, &layer->shape->grid, corner);
    for (uint32_t i = 0; i < layer->shape->box_count; i++) {
        const ts_box *box = &layer->shape->boxes[i];
        uint64_t packed = rough ? TSI_LATTICE_ROUGH : TSI_LATTICE_EXACT;
        bool is_here = true;
        for (int axis = 0; axis < 3; axis++) {
            int32_t start = corner[axis] * TSI_LATTICE_UNITS;
            int32_t low = start + tsi_floor((box->min[axis] + shift[axis]) * TSI_LATTICE_UNITS);
            int32_t high = start + tsi_ceil((box->max[axis] + shift[axis]) * TSI_LATTICE_UNITS);
            is_here &= low < TSI_LATTICE_UNITS && high > 0;
            packed |= lane(axis, 0, low - rough) | lane(axis, 1, TSI_LATTICE_UNITS - high - rough);
        }
        if (is_here)
            append(list, packed);
    }
}

static void list_boxes(box_list *list, const tsi_kind *kind)
{
    *list->boxes = (tsi_lattice_boxes){.is_simple = true, .is_own = kind->guest_count == 0};
    if (kind->info.layers[TS_LAYER_COLLISION].case_count > 0)
        append(list, TSI_LATTICE_ROUGH | (TSI_LATTICE_UNITS - 1) * TSI_EVERY_LANE);
    else
        add_block(list, kind, (ts_cell){0, 0, 0});
    for (uint32_t i = 0; i < kind->guest_count; i++)
        if (kind->guests[i].layers >> TS_LAYER_COLLISION & 1)
            add_block(list, kind->guests[i].kind, kind->guests[i].offset);
    while (list->count % TSI_LATTICE_GROUP != 0)
        append(list, 0);
}

bool tsi_find_lattice_boxes(tsi_arena *arena, tsi_kind *kind)
{
    box_list list = {&kind->lattice, NULL, 0};
    list_boxes(&list, kind);
    if (list.count <= TSI_LATTICE_GROUP)
        return true;
    uint64_t *more = tsi_arena_alloc(arena, list.count - TSI_LATTICE_GROUP + 1, sizeof *more);
    if (!more)
        return false;
    list_boxes(&(box_list){&kind->lattice, more, 0}, kind);
    kind->lattice.more = more;
    return true;
}
