/* Holds every path to the plain one's bits, and the plain one to a test of every box. */
#ifndef TESTS_RAY_PATH_CHECKS_H
#define TESTS_RAY_PATH_CHECKS_H

#include "support/clutter.h"

enum { RAYS = 12001, RAYS_AGAINST_EVERY_BOX = 1200 };

typedef struct placed_box {
    ts_box box;
    ts_cell cell;
    uint32_t index;
} placed_box;

typedef struct box_list {
    placed_box *items;
    size_t count;
} box_list;

/* In storage order, which is the order that breaks ties. The caller frees `items`. */
box_list list_boxes(scene place, ts_area area, const ts_ray_options *options);

/* Casts RAYS rays in a batch and singly. The first ones must meet no block outside `area`. */
void check_given_rays(scene place, ts_area area, ts_ray_options options, const ts_ray *rays);

#endif
