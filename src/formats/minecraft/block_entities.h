/* What a block and its block entity say about each other. */
#ifndef TSI_FORMATS_MINECRAFT_BLOCK_ENTITIES_H
#define TSI_FORMATS_MINECRAFT_BLOCK_ENTITIES_H

#include "formats/nbt/nbt.h"

/* Both take a state of 1.13 or later. */

/* The entity's own id in today's spelling, or else the one that its block implies. */
tsi_slice tsi_block_entity_id(const ts_registry *registry, ts_state state, tsi_nbt data);

/* Before 1.13 the entity held the colour of a bed or a banner, the kind and rotation of a head, the
 * plant in a pot and the note of a note block. Other states come back as they are. */
ts_state tsi_state_with_old_data(const ts_registry *registry, ts_state state, tsi_nbt data);

#endif
