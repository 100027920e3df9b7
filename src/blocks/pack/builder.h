/* What the files that implement the calls of pack.h share. */
#ifndef TSI_BLOCKS_PACK_BUILDER_H
#define TSI_BLOCKS_PACK_BUILDER_H

#include "blocks/pack/rule.h"

/* The whole body of a call that fills in the open rule. `step` reports to &pack->failure. */
#define TSI_PACK_CALL(pack, error, step)                                                           \
    TSI_TRY(tsi_pack_check_open((pack), (error)));                                                 \
    return tsi_pack_note((pack), (step), (error))

/* Repeats an earlier failure, or fails if there is no rule to fill in. */
ts_status tsi_pack_check_open(ts_pack *pack, ts_error *error);
/* Notes a step's outcome, whose message is in pack->failure, and reports it. */
ts_status tsi_pack_note(ts_pack *pack, ts_status status, ts_error *error);

/* Checks a property, value or tag, and copies it. */
ts_status tsi_pack_copy_word(ts_pack *pack, const char *what, const char *word, const char **copy);

ts_status tsi_settings_check(const tsi_layer_settings *settings, ts_error *error);

#endif
