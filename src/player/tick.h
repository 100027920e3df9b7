/* The ways to run one tick, which all give the same bits. */
#ifndef TSI_PLAYER_TICK_H
#define TSI_PLAYER_TICK_H

#include "player/settings.h"
#include "trueshape/world.h"

/* Any tick. NULL stands for the version's own settings. */
ts_status tsi_tick_generally(const ts_world *world, ts_player *player, const ts_input *input,
                             const tsi_settings *settings, ts_error *error);

/* With the version's own settings. These hand all but the usual ticks to the general one. */
ts_status tsi_tick_quickly_portable(const ts_world *world, ts_player *player, const ts_input *input,
                                    ts_error *error);
ts_status tsi_tick_quickly_avx2(const ts_world *world, ts_player *player, const ts_input *input,
                                ts_error *error);

#endif
