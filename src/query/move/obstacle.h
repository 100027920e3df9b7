/* A block's shape where it stands, and a plain search for those in an area. */
#ifndef TSI_QUERY_MOVE_OBSTACLE_H
#define TSI_QUERY_MOVE_OBSTACLE_H

#include "query/move/boxes.h"
#include "world/world.h"

typedef struct tsi_obstacle {
    const ts_shape *shape;
    const double *shift; /* three numbers */
    double corner[3];    /* of `cell` */
    ts_cell cell;        /* where the block is stored */
    ts_state state;
} tsi_obstacle;

static inline tsi_obstacle tsi_obstacle_of(const tsi_kind *kind, ts_cell cell, ts_layer layer,
                                           const ts_entity *entity)
{
    return (tsi_obstacle){tsi_layer_shape(&kind->info.layers[layer], cell.y, entity),
                          kind->shift[layer],
                          {cell.x, cell.y, cell.z},
                          cell,
                          kind->state};
}

/* Turns one of the shape's own coordinates into the world's. */
static inline double tsi_obstacle_place(const tsi_obstacle *obstacle, int axis, double value)
{
    return (value + obstacle->shift[axis]) + obstacle->corner[axis];
}

static inline ts_box tsi_obstacle_box(const tsi_obstacle *obstacle, uint32_t index)
{
    const ts_box *own = &obstacle->shape->boxes[index];
    ts_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = tsi_obstacle_place(obstacle, axis, own->min[axis]);
        box.max[axis] = tsi_obstacle_place(obstacle, axis, own->max[axis]);
    }
    return box;
}

bool tsi_obstacle_overlaps(const tsi_obstacle *obstacle, const ts_box *box);
bool tsi_obstacle_overlaps_deeply(const tsi_obstacle *obstacle, const ts_box *box);

/* Shortens a signed motion of `body` along an axis so that it stops at the obstacle. The first is
 * the rule up to 1.12, for one box; the second is the rule since, which may push a body back. */
double tsi_clip_by_box(const ts_box *box, const ts_box *body, int axis, double distance);
double tsi_clip_by_grid(const tsi_obstacle *obstacle, const ts_box *body, int axis,
                        double distance);

/* `seen_in` is the cell that is being searched. Returns true to end the search. */
typedef bool tsi_obstacle_fn(void *user, const tsi_obstacle *obstacle, ts_cell seen_in);

/* Visits every shape that has a box in `area`, in no set order and once for each cell that it is
 * in. Returns true if a visit ended the search. */
bool tsi_find_obstacles(const ts_world *world, ts_area area, ts_layer layer,
                        const ts_entity *entity, tsi_obstacle_fn *visit, void *user);

#endif
