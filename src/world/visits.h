/* Which other cells a block reaches into or covers. */
#ifndef TSI_WORLD_VISITS_H
#define TSI_WORLD_VISITS_H

#include "world/kind.h"

/* Sets the visits of a kind that has its shapes and shifts. False if memory ran out. */
bool tsi_find_visits(tsi_arena *arena, tsi_kind *kind);

#endif
