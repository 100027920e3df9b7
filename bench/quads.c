#include "quads.h"

#include <stdlib.h>

static const ts_face faces_by_axis[3][2] = {
    {TS_FACE_WEST, TS_FACE_EAST}, {TS_FACE_DOWN, TS_FACE_UP}, {TS_FACE_NORTH, TS_FACE_SOUTH}};

static void add_face(quad_list *quads, const ts_box *box, int axis, int high)
{
    /* One spare quad, because Embree reads 16 bytes from the last vertex. */
    if (quads->count + 1 >= quads->capacity) {
        quads->capacity = quads->capacity ? quads->capacity * 2 : 1024;
        void *grown = realloc(quads->vertices, quads->capacity * 4 * sizeof *quads->vertices);
        if (!grown)
            bench_fail("out of memory");
        quads->vertices = grown;
    }
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    for (size_t corner = 0; corner < 4; corner++) {
        float *vertex = quads->vertices[quads->count * 4 + corner];
        vertex[axis] = (float)(high ? box->max : box->min)[axis];
        vertex[u] = (float)(corner == 1 || corner == 2 ? box->max : box->min)[u];
        vertex[v] = (float)(corner >= 2 ? box->max : box->min)[v];
    }
    quads->count++;
}

static void add_block(quad_list *quads, const bench_scene *scene, ts_cell cell)
{
    unsigned beside_cubes = 0;
    for (int face = 0; face < TS_FACE_COUNT; face++)
        if (scene_cell(scene, ts_cell_beside(cell, (ts_face)face)) & CELL_CUBE)
            beside_cubes |= 1U << face;
    if (beside_cubes == 63 && (scene_cell(scene, cell) & CELL_CUBE))
        return;

    ts_placed_shape placed = ts_world_shape(scene->world, cell, TS_LAYER_SELECTION, NULL);
    const double corner[3] = {cell.x, cell.y, cell.z};
    for (size_t i = 0; i < ts_shape_box_count(placed.shape); i++) {
        ts_box box = ts_shape_boxes(placed.shape)[i];
        for (int axis = 0; axis < 3; axis++) {
            box.min[axis] += placed.shift[axis] + corner[axis];
            box.max[axis] += placed.shift[axis] + corner[axis];
        }
        for (int axis = 0; axis < 3; axis++)
            for (int high = 0; high < 2; high++)
                if ((high ? box.max : box.min)[axis] != corner[axis] + high ||
                    !(beside_cubes >> faces_by_axis[axis][high] & 1))
                    add_face(quads, &box, axis, high);
    }
}

quad_list list_quads(const bench_scene *scene)
{
    quad_list quads = {0};
    ts_area area = scene->area;
    for (ts_cell cell = area.min; cell.y <= area.max.y; cell.y++)
        for (cell.z = area.min.z; cell.z <= area.max.z; cell.z++)
            for (cell.x = area.min.x; cell.x <= area.max.x; cell.x++)
                if (scene_cell(scene, cell) & CELL_SELECTABLE)
                    add_block(&quads, scene, cell);
    return quads;
}
