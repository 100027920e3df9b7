/* The inside of a shape. */
#ifndef TSI_SHAPE_SHAPE_H
#define TSI_SHAPE_SHAPE_H

#include "trueshape/shape.h"

/* The game's view of a shape from 1.13 on: sorted planes on each axis, and a flag for each grid
 * cell between them. The planes decide where a body stops when it is already inside. */
typedef struct tsi_grid {
    const double *planes[3];
    uint32_t plane_count[3]; /* 0 in the empty shape */
    const uint8_t *full;     /* x fastest, then z, then y */
} tsi_grid;

struct ts_shape {
    const ts_box *boxes;
    uint32_t box_count;
    bool is_full_cube;
    bool leaves_cell;
    ts_box bounds;
    tsi_grid grid;
    uint32_t hash; /* of the boxes, for its pool */
};

/* Thinner boxes are empty, and closer planes are one. */
#define TSI_SHAPE_TOLERANCE 1e-7

#define TSI_UNIT_BOX ((ts_box){{0, 0, 0}, {1, 1, 1}})

static inline __attribute__((always_inline)) ts_box tsi_box_moved(const ts_box *box, double x,
                                                                  double y, double z)
{
    return (ts_box){{box->min[0] + x, box->min[1] + y, box->min[2] + z},
                    {box->max[0] + x, box->max[1] + y, box->max[2] + z}};
}

/* Whether ts_shape_from_boxes would take the box. `index` is for the message. */
ts_status tsi_box_check(const ts_box *box, size_t index, ts_error *error);
/* As ts_shape_turn, for 0 to 3 turns. */
ts_box tsi_box_turn(ts_box box, uint32_t axis, uint32_t turns);

/* The same solid as the game lists it: grid cells merged along z, then x, then y. Starting cells
 * are scanned by y, x, z if `y_first`, as from 1.18, and otherwise by x, y, z. */
ts_status tsi_shape_merge(ts_shape_pool *pool, const ts_shape *shape, bool y_first,
                          const ts_shape **result, ts_error *error);
/* The same for a list of boxes, or one box around them, without interning the list itself. */
ts_status tsi_shape_merge_boxes(ts_shape_pool *pool, const ts_box *boxes, size_t count,
                                bool y_first, const ts_shape **result, ts_error *error);
ts_status tsi_shape_around_boxes(ts_shape_pool *pool, const ts_box *boxes, size_t count,
                                 const ts_shape **result, ts_error *error);
/* The part of a shape that lies inside `limits`. */
ts_status tsi_shape_cut(ts_shape_pool *pool, const ts_shape *shape, ts_box limits,
                        const ts_shape **result, ts_error *error);

static inline uint32_t tsi_grid_index(const tsi_grid *grid, uint32_t x, uint32_t y, uint32_t z)
{
    return x + (grid->plane_count[0] - 1) * (z + (grid->plane_count[2] - 1) * y);
}

static inline bool tsi_grid_is_full(const tsi_grid *grid, uint32_t x, uint32_t y, uint32_t z)
{
    return grid->full[tsi_grid_index(grid, x, y, z)];
}

#endif
