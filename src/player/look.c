/* Where a player looks from, and which way. */
#include "player/sine.h"
#include "trueshape/player.h"

double ts_eye_height(const ts_game *game, ts_pose pose)
{
    if (pose == TS_POSE_SNEAKING)
        return tsi_rules_find(game)->tick.sneaking_eye;
    return pose == TS_POSE_CRAWLING ? 0.4F : 1.62F;
}

void ts_look_vector(const ts_game *game, float yaw, float pitch, double look[3])
{
    const tsi_rules *rules = tsi_rules_find(game);
    float turn = -yaw * TSI_RADIANS_A_DEGREE, tilt = pitch * TSI_RADIANS_A_DEGREE;
    bool from_south = rules->ray.looks_from_south;
    tsi_pair around = tsi_heading_of(&rules->tick, from_south ? turn : turn - 3.1415927F);
    tsi_pair down = tsi_heading_of(&rules->tick, from_south ? tilt : -tilt);
    float level = (float)(from_south ? down[1] : -down[1]);
    look[0] = (float)around[0] * level;
    look[1] = from_south ? -down[0] : down[0];
    look[2] = (float)around[1] * level;
}
