/* A scene's selection boxes as quads, without the faces that full cubes hide. */
#ifndef BENCH_QUADS_H
#define BENCH_QUADS_H

#include "bench.h"

/* Quad i has vertices 4i to 4i + 3. The caller frees `vertices`. */
typedef struct quad_list {
    float (*vertices)[3];
    size_t count, capacity;
} quad_list;

quad_list list_quads(const bench_scene *scene);

#endif
