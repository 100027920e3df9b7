/* Small worlds for tests. Every call fails the test on an error. */
#ifndef TESTS_SUPPORT_SCENE_H
#define TESTS_SUPPORT_SCENE_H

#include "support/check.h"

typedef struct scene {
    ts_registry *registry;
    ts_world *world;
} scene;

scene scene_open(const char *game);
void scene_close(scene place);
ts_state scene_state(scene place, const char *block);
void scene_set(scene place, int32_t x, int32_t y, int32_t z, const char *block);
void scene_fill(scene place, ts_cell from, ts_cell to, const char *block);

#endif
