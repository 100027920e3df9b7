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
    tsi_pair level_velocity; /* along x and z */
    double rise;             /* the velocity along y */
    uint32_t jump_delay;
    bool sprinting;
    /* These two hold binary32 numbers. */
    tsi_pair keys;    /* leftward and forward, as an input of length up to about 1 */
    tsi_pair heading; /* the sine and cosine of the yaw */
    tsi_mover mover;
} tsi_walker;

TSI_INLINE bool tsi_holds_key(const tsi_walker *walker, ts_key key)
{
    return (walker->input->keys & key) != 0;
}

TSI_INLINE bool tsi_is_stuck(const ts_player *player)
{
    uint32_t bits[3];
    memcpy(bits, player->stuck, sizeof bits);
    /* Without the sign, as -0 is 0. */
    return (bits[0] | bits[1] | bits[2]) << 1 != 0;
}

/* From leftward and forward to x and z. */
TSI_INLINE tsi_pair tsi_turned(const tsi_walker *walker, tsi_pair push)
{
    double sine = walker->heading[0], cosine = walker->heading[1];
    return push * cosine + (tsi_pair){push[1], push[0]} * (tsi_pair){-1, 1} * sine;
}

TSI_INLINE tsi_footing tsi_ordinary_footing(const tsi_walker *walker)
{
    return (tsi_footing){tsi_float_setting(&walker->settings, TS_SETTING_SLIPPERINESS), 1};
}

#endif
