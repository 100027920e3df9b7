/* Short ways to move a body in tests. */
#ifndef TESTS_MOVE_MOVE_SCENE_H
#define TESTS_MOVE_MOVE_SCENE_H

#include "support/scene.h"

#include <math.h>

#define HALF_WIDTH ((double)0.3F)
#define GRAVITY (-0.0784000015258789)

/* "stone" in any version. */
static inline const char *stone_in(scene place)
{
    return ts_registry_game(place.registry)->release < 11300 ? "1:0" : "stone";
}

/* A floor whose top is at y = 0. */
static inline scene open_with_floor(const char *game)
{
    scene place = scene_open(game);
    scene_fill(place, (ts_cell){-16, -1, -16}, (ts_cell){15, -1, 15}, stone_in(place));
    return place;
}

/* Runs on the plain path and the best, which must agree. */
static inline ts_move_result run_move(scene place, ts_move move)
{
    ts_move_result plain, best;
    assert_ok(ts_world_set_path(place.world, TS_PATH_PLAIN, &test_error));
    assert_ok(ts_world_move(place.world, &move, NULL, &plain, &test_error));
    assert_ok(ts_world_set_path(place.world, TS_PATH_BEST, &test_error));
    assert_ok(ts_world_move(place.world, &move, NULL, &best, &test_error));
    assert_memory_equal(&plain, &best, sizeof plain);
    return best;
}

#define assert_vector(actual, x, y, z)                                                             \
    (assert_exactly((actual)[0], x), assert_exactly((actual)[1], y), assert_exactly((actual)[2], z))

#endif
