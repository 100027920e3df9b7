#include "player/probes_portable.h"

#include "player/quick_tick.h"

FACE_TARGET TSI_FLATTEN ts_status tsi_tick_quickly_portable(const ts_world *world,
                                                            ts_player *player,
                                                            const ts_input *input, ts_error *error)
{
    return quick_tick(world, player, input, error);
}
