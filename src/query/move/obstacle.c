#include "query/move/obstacle.h"

static double plane_at(const tsi_obstacle *obstacle, int axis, int32_t index)
{
    return tsi_obstacle_place(obstacle, axis, obstacle->shape->grid.planes[axis][index]);
}

/* The layer of the grid that holds a coordinate: -1 before the first plane, and the number of
 * layers from the last plane on. */
static int32_t layer_at(const tsi_obstacle *obstacle, int axis, double value)
{
    int32_t planes = (int32_t)obstacle->shape->grid.plane_count[axis], below = 0;
    for (int32_t i = 0; i < planes; i++)
        below += plane_at(obstacle, axis, i) <= value;
    return below - 1;
}

static bool any_box(const tsi_obstacle *obstacle, const ts_box *box, bool deeply)
{
    for (uint32_t i = 0; i < obstacle->shape->box_count; i++) {
        ts_box own = tsi_obstacle_box(obstacle, i);
        if (deeply ? tsi_boxes_overlap_deeply(&own, box) : tsi_boxes_overlap(&own, box))
            return true;
    }
    return false;
}

bool tsi_obstacle_overlaps(const tsi_obstacle *obstacle, const ts_box *box)
{
    return any_box(obstacle, box, false);
}

bool tsi_obstacle_overlaps_deeply(const tsi_obstacle *obstacle, const ts_box *box)
{
    return any_box(obstacle, box, true);
}

double tsi_clip_by_box(const ts_box *box, const ts_box *body, int axis, double distance)
{
    if (!tsi_spans_overlap(box, body, (axis + 1) % 3) ||
        !tsi_spans_overlap(box, body, (axis + 2) % 3))
        return distance;
    if (distance > 0 && body->max[axis] <= box->min[axis])
        return tsi_lesser(distance, box->min[axis] - body->max[axis]);
    if (distance < 0 && body->min[axis] >= box->max[axis])
        return tsi_greater(distance, box->max[axis] - body->min[axis]);
    return distance;
}

static bool any_full(const tsi_grid *grid, const int32_t first[3], const int32_t last[3])
{
    ts_area cells = {{first[0], first[1], first[2]}, {last[0], last[1], last[2]}};
    TSI_FOR_CELLS (cell, cells)
        if (tsi_grid_is_full(grid, (uint32_t)cell.x, (uint32_t)cell.y, (uint32_t)cell.z))
            return true;
    return false;
}

double tsi_clip_by_grid(const tsi_obstacle *obstacle, const ts_box *body, int axis, double distance)
{
    const tsi_grid *grid = &obstacle->shape->grid;
    int32_t first[3], last[3];
    for (int turn = 1; turn < 3; turn++) {
        int other = (axis + turn) % 3;
        first[other] = tsi_max_i32(layer_at(obstacle, other, body->min[other] + TSI_EPSILON), 0);
        last[other] = tsi_min_i32(layer_at(obstacle, other, body->max[other] - TSI_EPSILON),
                                  (int32_t)grid->plane_count[other] - 2);
        if (first[other] > last[other])
            return distance;
    }

    bool forward = distance > 0;
    int32_t step = forward ? 1 : -1, layers = (int32_t)grid->plane_count[axis] - 1;
    double lead = forward ? body->max[axis] : body->min[axis];
    int32_t layer = layer_at(obstacle, axis, lead - step * TSI_EPSILON) + step;
    for (; layer >= 0 && layer < layers; layer += step) {
        first[axis] = last[axis] = layer;
        if (!any_full(grid, first, last))
            continue;
        double gap = plane_at(obstacle, axis, forward ? layer : layer + 1) - lead;
        if (gap * step < -TSI_EPSILON)
            return distance;
        return forward ? tsi_lesser(distance, gap) : tsi_greater(distance, gap);
    }
    return distance;
}

typedef struct search {
    ts_layer layer;
    const ts_entity *entity;
    tsi_obstacle_fn *visit;
    void *user;
} search;

static bool visit_block(const search *how, const tsi_kind *kind, ts_cell owner, ts_cell seen_in)
{
    tsi_obstacle obstacle = tsi_obstacle_of(kind, owner, how->layer, how->entity);
    return obstacle.shape->box_count > 0 && how->visit(how->user, &obstacle, seen_in);
}

static bool visit_cell(const search *how, const tsi_kind *kind, ts_cell cell)
{
    for (uint32_t i = 0; i < kind->guest_count; i++) {
        const tsi_guest *guest = &kind->guests[i];
        if ((guest->layers >> how->layer & 1) &&
            visit_block(how, guest->kind, tsi_cell_add(cell, guest->offset), cell))
            return true;
    }
    return visit_block(how, kind, cell, cell);
}

/* The part of `area` that lies in the section at `position`. */
static bool visit_section(const search *how, const tsi_section *section, ts_cell position,
                          ts_area area)
{
    ts_cell corner = tsi_cell_at(position, 0);
    ts_cell first = tsi_cell_subtract(area.min, corner), last = tsi_cell_subtract(area.max, corner);
    uint32_t columns = (2U << tsi_min_i32(last.x, 15)) - (1U << tsi_max_i32(first.x, 0));
    for (int32_t y = tsi_max_i32(first.y, 0); y <= tsi_min_i32(last.y, 15); y++)
        for (int32_t z = tsi_max_i32(first.z, 0); z <= tsi_min_i32(last.z, 15); z++) {
            uint32_t row = (uint32_t)(y * 16 + z);
            uint32_t filled = section->bitmaps[how->layer][row] & columns;
            for (; filled; filled &= filled - 1) {
                uint32_t index = row * 16 + (uint32_t)__builtin_ctz(filled);
                if (visit_cell(how, tsi_section_kind(section, index), tsi_cell_at(position, index)))
                    return true;
            }
        }
    return false;
}

bool tsi_find_obstacles(const ts_world *world, ts_area area, ts_layer layer,
                        const ts_entity *entity, tsi_obstacle_fn *visit, void *user)
{
    search how = {layer, entity, visit, user};
    ts_area sections = {tsi_section_of(area.min), tsi_section_of(area.max)};
    TSI_FOR_CELLS (position, sections) {
        const tsi_section *section = tsi_world_section(world, position);
        if (section && visit_section(&how, section, position, area))
            return true;
    }
    return false;
}
