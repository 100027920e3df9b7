#include "walk.h"

scene open_floor(const char *game, const char *block)
{
    scene place = scene_open(game);
    scene_fill(place, (ts_cell){-8, -1, -8}, (ts_cell){200, -1, 8}, block);
    return place;
}

ts_player resting_at(double x, double y, double z)
{
    return (ts_player){.position = {x, y, z}, .velocity = {0, RESTING_FALL, 0}, .on_ground = true};
}

void tick_with(scene place, ts_player *player, ts_input input, int ticks)
{
    for (int i = 0; i < ticks; i++)
        assert_ok(ts_world_tick(place.world, player, &input, NULL, &test_error));
}

void hold_keys(scene place, ts_player *player, uint32_t keys, int ticks)
{
    tick_with(place, player, (ts_input){.yaw = EAST, .keys = keys}, ticks);
}
