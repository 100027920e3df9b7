/* Short ways to walk a player in tests. */
#ifndef TESTS_PLAYER_WALK_H
#define TESTS_PLAYER_WALK_H

#include "support/scene.h"

#define RESTING_FALL (-0.0784000015258789)
/* The yaw that looks along +x. */
#define EAST 270.0F

/* A floor of this block, whose top is at y = 0, from -8 to 200 on x and -8 to 8 on z. */
scene open_floor(const char *game, const char *block);
ts_player resting_at(double x, double y, double z);
void tick_with(scene place, ts_player *player, ts_input input, int ticks);
/* Looking east. */
void hold_keys(scene place, ts_player *player, uint32_t keys, int ticks);

#endif
