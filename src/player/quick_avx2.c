#include "player/tick.h"

#ifdef __x86_64__
#include "player/probes_avx2.h"

#include "player/quick_tick.h"

FACE_TARGET TSI_FLATTEN ts_status tsi_tick_quickly_avx2(const ts_world *world, ts_player *player,
                                                        const ts_input *input, ts_error *error)
{
    return quick_tick(world, player, input, error);
}
#endif
