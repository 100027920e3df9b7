/* The states of 1.8 to 1.12 by name, as Litematica 4 and the first structure files have them. */
#ifndef TSI_FORMATS_MINECRAFT_OLD_NAMES_H
#define TSI_FORMATS_MINECRAFT_OLD_NAMES_H

#include "blocks/lookup.h"

/* The id and metadata of a state, given a registry of 1.12. False if 1.12 has no such name. */
bool tsi_old_state_id(const ts_registry *old_registry, const tsi_named_state *named, uint32_t *id,
                      uint32_t *metadata);

#endif
