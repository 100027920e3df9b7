/* Turning and mirroring one state. */
#ifndef TSI_EDIT_TURN_H
#define TSI_EDIT_TURN_H

#include "blocks/mirror_image.h"

typedef struct tsi_turn {
    ts_mirror mirror; /* first */
    uint32_t quarter_turns;
} tsi_turn;

static inline tsi_turn tsi_turn_of(ts_mirror mirror, int32_t quarter_turns)
{
    return (tsi_turn){mirror, (uint32_t)quarter_turns % 4};
}

/* The same, but a block that the game does not know gains the state that it needs. */
ts_status tsi_state_turn_adding(ts_registry *registry, ts_state state, tsi_turn turn,
                                tsi_mirror_image *image, ts_error *error);

#endif
