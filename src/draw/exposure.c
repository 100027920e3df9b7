/* Cutting the hidden parts out of a face. */
#include "draw/mesher.h"

#include "draw/vector.h"

/* Boxes nearer than this touch, and slivers thinner than this are dropped. */
#define TOUCHING 1e-6

typedef struct box_face {
    const tsi_surface *owner;
    ts_cell cell;
    uint32_t box;
    int axis;
    bool high;
    double plane;
} box_face;

static ts_box placed_box(const tsi_kind *kind, ts_layer layer, ts_cell cell, uint32_t index)
{
    return tsi_box_placed(kind->info.layers[layer].shape->boxes[index], kind->shift[layer], cell);
}

static bool hides(const tsi_mesher *mesher, const tsi_surface *front, const tsi_surface *back)
{
    return mesher->solid || tsi_look_hides(&front->look) || front->block == back->block;
}

static void add_piece(tsi_mesher *mesher, ts_box piece)
{
    if (!TSI_PUSH(mesher->world->context, &mesher->pieces, piece))
        mesher->failed = true;
}

static bool overlaps_on(const ts_box *a, const ts_box *b, int axis)
{
    return a->min[axis] < b->max[axis] - TOUCHING && b->min[axis] < a->max[axis] - TOUCHING;
}

/* Adds the parts of `piece` that lie beyond `cover` on an axis, and trims it to the rest. */
static void split_off(tsi_mesher *mesher, ts_box *piece, const ts_box *cover, int axis)
{
    if (piece->min[axis] < cover->min[axis] - TOUCHING) {
        ts_box before = *piece;
        before.max[axis] = piece->min[axis] = cover->min[axis];
        add_piece(mesher, before);
    }
    if (piece->max[axis] > cover->max[axis] + TOUCHING) {
        ts_box after = *piece;
        after.min[axis] = piece->max[axis] = cover->max[axis];
        add_piece(mesher, after);
    }
}

static void subtract(tsi_mesher *mesher, const ts_box *cover, int axis)
{
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    tsi_boxes *pieces = &mesher->pieces;
    for (size_t i = pieces->count; i-- > 0;) {
        ts_box piece = pieces->items[i];
        if (!overlaps_on(&piece, cover, u) || !overlaps_on(&piece, cover, v))
            continue;
        pieces->items[i] = pieces->items[--pieces->count];
        split_off(mesher, &piece, cover, u);
        split_off(mesher, &piece, cover, v);
    }
}

static void subtract_block(tsi_mesher *mesher, const box_face *face, const tsi_kind *kind,
                           ts_cell cell)
{
    const ts_shape *shape = kind->info.layers[mesher->layer].shape;
    if (shape->box_count == 0)
        return;
    tsi_surface other = tsi_mesher_surface(mesher, kind);
    if (!hides(mesher, &other, face->owner))
        return;

    bool is_own = tsi_cell_equal(cell, face->cell);
    bool goes_first = tsi_cell_before(cell, face->cell) || !hides(mesher, face->owner, &other);
    for (uint32_t i = 0; i < shape->box_count; i++) {
        ts_box box = placed_box(kind, mesher->layer, cell, i);
        double below = face->plane - box.min[face->axis], above = box.max[face->axis] - face->plane;
        double behind = face->high ? below : above, ahead = face->high ? above : below;
        bool covers = ahead > TOUCHING && behind > -TOUCHING;
        /* Where two faces coincide, only the first is kept. */
        bool repeats = fabs(ahead) <= TOUCHING && (is_own ? i < face->box : goes_first);
        if (covers || repeats)
            subtract(mesher, &box, face->axis);
    }
}

static void subtract_cell(tsi_mesher *mesher, const box_face *face, ts_cell cell)
{
    subtract_block(mesher, face, tsi_mesher_kind(mesher, cell), cell);

    /* A guest counts wherever it reaches, if its owner is within the area. */
    ts_cell at = tsi_cell_add(mesher->corner, cell);
    const tsi_kind *host = tsi_area_contains(mesher->area, at) ? tsi_mesher_kind(mesher, cell)
                                                               : tsi_world_kind(mesher->world, at);
    for (uint32_t i = 0; i < host->guest_count; i++) {
        const tsi_guest *guest = &host->guests[i];
        if ((guest->layers >> mesher->layer & 1) &&
            tsi_area_contains(mesher->area, tsi_cell_add(at, guest->offset)))
            subtract_block(mesher, face, guest->kind, tsi_cell_add(cell, guest->offset));
    }
}

/* The cells just in front of a flat box and just behind it. */
static ts_area cells_touching(const ts_box *flat, int flat_axis)
{
    int32_t low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        double margin = axis == flat_axis ? 2 * TOUCHING : -TOUCHING;
        low[axis] = tsi_floor(flat->min[axis] - margin);
        high[axis] = tsi_floor(flat->max[axis] + margin);
    }
    return (ts_area){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

void tsi_find_exposed(tsi_mesher *mesher, const tsi_surface *owner, ts_cell cell, uint32_t box,
                      ts_face face)
{
    ts_box flat = placed_box(owner->kind, mesher->layer, cell, box);
    box_face side = {owner, cell, box, tsi_face_axis(face), face & 1, 0};
    side.plane = side.high ? flat.max[side.axis] : flat.min[side.axis];
    flat.min[side.axis] = flat.max[side.axis] = side.plane;

    mesher->pieces.count = 0;
    add_piece(mesher, flat);
    ts_area around = cells_touching(&flat, side.axis);
    TSI_FOR_CELLS (other, around) {
        if (mesher->pieces.count == 0)
            return;
        subtract_cell(mesher, &side, other);
    }
}
