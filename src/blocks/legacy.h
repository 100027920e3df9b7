/* Between the numeric states of Java before 1.13 and modern ones. */
#ifndef TSI_BLOCKS_LEGACY_H
#define TSI_BLOCKS_LEGACY_H

#include "blocks/lookup.h"
#include "blocks/state_info.h"

/* Room for the result of tsi_legacy_modern_state. */
typedef struct tsi_modern_state {
    tsi_named_state named; /* points into `settings`, and lasts as long as the registry */
    tsi_setting settings[TSI_PROPERTY_LIMIT];
} tsi_modern_state;

/* Whether tsi_legacy_modern_state gives this state different results in different places. */
bool tsi_legacy_reads_neighbours(const ts_registry *registry, ts_state state);

/* The 1.13 state that a player saw, ready for tsi_lookup_state in a modern registry: fences, panes
 * and walls joined, stairs with corners, chests paired, and both halves of doors and tall plants
 * complete. False if the state has no numeric id or 1.13 has nothing for it.
 *
 * tsi_lookup_state goes the other way: given a modern state and an old registry, it finds the id
 * and metadata that come closest. */
bool tsi_legacy_modern_state(const ts_registry *registry, ts_state state, const tsi_site *site,
                             tsi_modern_state *modern);

#endif
