/* Which boxes overlap a box. */
#include "query/move/request.h"

typedef struct listing {
    const ts_box *box;
    ts_cell first_cell; /* of the search */
    ts_overlap *found;
    size_t capacity;
    uint64_t count;
} listing;

/* A box in several cells is listed from the lowest of them that is searched. */
static ts_cell listing_cell(const listing *list, const tsi_obstacle *obstacle, uint32_t index)
{
    const double *low = obstacle->shape->boxes[index].min, *shift = obstacle->shift;
    const double corner[3] = {low[0] + shift[0], low[1] + shift[1], low[2] + shift[2]};
    ts_cell cell = tsi_cell_add(obstacle->cell, tsi_cell_of(corner));
    return (ts_cell){tsi_max_i32(cell.x, list->first_cell.x),
                     tsi_max_i32(cell.y, list->first_cell.y),
                     tsi_max_i32(cell.z, list->first_cell.z)};
}

static bool list_boxes(void *user, const tsi_obstacle *obstacle, ts_cell seen_in)
{
    listing *list = user;
    for (uint32_t i = 0; i < obstacle->shape->box_count; i++) {
        ts_box box = tsi_obstacle_box(obstacle, i);
        if (!tsi_boxes_overlap(&box, list->box) ||
            !tsi_cell_equal(seen_in, listing_cell(list, obstacle, i)))
            continue;
        if (list->count < list->capacity)
            list->found[list->count] = (ts_overlap){box, obstacle->cell, obstacle->state, i};
        list->count++;
    }
    return false;
}

ts_status ts_world_overlap(const ts_world *world, const ts_box *box, ts_layer layer,
                           const ts_entity *entity, ts_overlap *found, size_t capacity,
                           ts_overlap_result *result, ts_error *error)
{
    if (!ts_layer_name(layer))
        return tsi_fail(error, TS_ERR_ARGUMENT, "there is no layer %d", (int)layer);
    TSI_TRY(tsi_check_box(box, error));
    const double size[3] = {box->max[0] - box->min[0], box->max[1] - box->min[1],
                            box->max[2] - box->min[2]};
    TSI_TRY(tsi_check_vector("the box's size", size, TS_MOTION_LIMIT, error));

    ts_area cells = tsi_box_cells(box);
    listing list = {box, cells.min, found, capacity, 0};
    tsi_find_obstacles(world, cells, layer, entity, list_boxes, &list);
    *result = (ts_overlap_result){list.count, tsi_world_is_missing(world, cells)};
    return TS_OK;
}
