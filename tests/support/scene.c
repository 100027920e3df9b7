#include "support/scene.h"

scene scene_open(const char *game)
{
    scene place;
    assert_ok(ts_registry_open(test_context(), game, &place.registry, &test_error));
    assert_ok(ts_world_create(place.registry, NULL, &place.world, &test_error));
    return place;
}

void scene_close(scene place)
{
    ts_world_destroy(place.world);
    ts_registry_destroy(place.registry);
}

ts_state scene_state(scene place, const char *block)
{
    ts_state state;
    assert_ok(ts_registry_find_state(place.registry, block, &state, &test_error));
    return state;
}

void scene_set(scene place, int32_t x, int32_t y, int32_t z, const char *block)
{
    assert_ok(
        ts_world_set(place.world, (ts_cell){x, y, z}, scene_state(place, block), &test_error));
}

void scene_fill(scene place, ts_cell from, ts_cell to, const char *block)
{
    assert_ok(
        ts_world_fill(place.world, (ts_area){from, to}, scene_state(place, block), &test_error));
}
