/* What the parts of a tick share. */
#ifndef TSI_PLAYER_WALKER_H
#define TSI_PLAYER_WALKER_H

#include "player/settings.h"
#include "player/sine.h"
#include "query/move/mover.h"

/* What the blocks at and under the feet do to the player, before the move. */
typedef struct tsi_footing {
    float slipperiness, jump_factor;
    bool climbs;
    bool holds_sneakers; /* a climber who sneaks does not sink */
} tsi_footing;

typedef struct tsi_walker {
    ts_player *player; /* is not written until the move has been checked */
    const ts_input *input;
    const tsi_tick_rules *rules;
    tsi_settings settings;
    float width;
    double velocity[3];
    uint32_t jump_delay;
    bool sprinting;
    float leftward, forward; /* the keys, as an input of length up to about 1 */
    tsi_heading heading;
    tsi_mover mover;
} tsi_walker;

static inline bool tsi_holds_key(const tsi_walker *walker, ts_key key)
{
    return (walker->input->keys & key) != 0;
}

static inline bool tsi_is_stuck(const ts_player *player)
{
    uint32_t bits[3];
    memcpy(bits, player->stuck, sizeof bits);
    /* Without the sign, as -0 is 0. */
    return (bits[0] | bits[1] | bits[2]) << 1 != 0;
}

static inline tsi_footing tsi_ordinary_footing(const tsi_walker *walker)
{
    return (tsi_footing){tsi_float_setting(&walker->settings, TS_SETTING_SLIPPERINESS), 1};
}

#endif
