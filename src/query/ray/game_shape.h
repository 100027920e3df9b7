/* The game's own test of a ray against one block. */
#ifndef TSI_QUERY_RAY_GAME_SHAPE_H
#define TSI_QUERY_RAY_GAME_SHAPE_H

#include "query/move/obstacle.h"
#include "trueshape/ray.h"

/* On a hit, writes its point, face, box and `inside`. */
bool tsi_game_ray_meets(const tsi_ray_rules *rules, const tsi_obstacle *obstacle,
                        const tsi_traits *traits, const ts_ray *ray, ts_hit *hit);

#endif
