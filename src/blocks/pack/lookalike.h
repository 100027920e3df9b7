/* Which states of a block a rule cannot tell apart, so that it need shape only the first. */
#ifndef TSI_BLOCKS_PACK_LOOKALIKE_H
#define TSI_BLOCKS_PACK_LOOKALIKE_H

#include "blocks/pack/rule.h"

typedef struct tsi_likeness {
    const tsi_block *block;
    const tsi_legacy_state *const *old_states; /* as tsi_old_states_of */
    uint64_t read_properties;                  /* a bit for each that the rule reads */
    uint64_t read_facts;                       /* the same for those of the first old state */
    bool reads_names;                          /* of the old states */
    bool is_total;                             /* the rule reads nothing of any state */
} tsi_likeness;

tsi_likeness tsi_likeness_for(const ts_registry *registry, const tsi_rule *rule,
                              const tsi_block *block, tsi_coverage coverage);
/* A state, up to `index`, that has the same values wherever the rule looks. Both have rotation 0.
 */
uint32_t tsi_first_lookalike(const tsi_likeness *likeness, uint32_t index);

#endif
