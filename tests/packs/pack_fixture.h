/* Short ways to load a pack and to say what shape a cell should have. */
#ifndef TESTS_PACKS_PACK_FIXTURE_H
#define TESTS_PACKS_PACK_FIXTURE_H

#include "support/scene.h"

#define SELECTION TS_LAYER_SELECTION
#define COLLISION TS_LAYER_COLLISION
#define ORIGIN ((ts_cell){0, 0, 0})
#define CUBE "0 0 0 16 16 16"

/* The file is called test.json. Single quotes in `json` stand for double ones. */
ts_status load_pack(ts_registry *registry, const char *json);
/* A scene with a pack whose top-level keys, apart from the format, are `members`. */
scene scene_with_pack(const char *game, const char *members);

/* `boxes` is a list such as "0 0 0 16 8 16, 0 8 0 16 16 8", in pixels. */
void check_boxes(const ts_shape *shape, const char *boxes, bool as_solid, const char *file,
                 int line);
#define assert_boxes(shape, boxes) check_boxes((shape), (boxes), false, __FILE__, __LINE__)
#define assert_solid(shape, boxes) check_boxes((shape), (boxes), true, __FILE__, __LINE__)

static inline const ts_shape *state_shape(scene place, const char *block, ts_layer layer)
{
    return ts_state_shape(place.registry, scene_state(place, block), layer);
}

static inline ts_accuracy state_accuracy(scene place, const char *block, ts_layer layer)
{
    return ts_state_accuracy(place.registry, scene_state(place, block), layer);
}

static inline const ts_shape *origin_shape(scene place, ts_layer layer)
{
    return ts_world_shape(place.world, ORIGIN, layer, NULL).shape;
}

/* A block at the origin among these, listed north, east, south, west; "" is air. */
static inline void surround(scene place, const char *block, const char *north, const char *east,
                            const char *south, const char *west)
{
    scene_set(place, 0, 0, -1, *north ? north : "air");
    scene_set(place, 1, 0, 0, *east ? east : "air");
    scene_set(place, 0, 0, 0, block);
    scene_set(place, 0, 0, 1, *south ? south : "air");
    scene_set(place, -1, 0, 0, *west ? west : "air");
}

#endif
