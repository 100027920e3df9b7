/* Putting one state's layers together from a rule's parts. */
#ifndef TSI_BLOCKS_PACK_COMPOSE_H
#define TSI_BLOCKS_PACK_COMPOSE_H

#include "blocks/pack/rule.h"

/* Start one with `boxes` zeroed, and free them afterwards. */
typedef struct tsi_composer {
    ts_registry *registry;
    const tsi_rule *rule;
    TSI_ARRAY(ts_box) boxes;
    ts_error *error;
} tsi_composer;

/* Changes what a state had before the rule into what it has after. */
ts_status tsi_compose(tsi_composer *composer, const tsi_facts *facts,
                      tsi_layer_info layers[TS_LAYER_COUNT]);

#endif
