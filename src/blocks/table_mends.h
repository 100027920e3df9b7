/* The known faults of minecraft-data's tables. Those that take new boxes are left to packs. */
#ifndef TSI_BLOCKS_TABLE_MENDS_H
#define TSI_BLOCKS_TABLE_MENDS_H

#include "blocks/registry.h"

/* Whether the game has the numeric id that its table lists. */
bool tsi_mend_keeps_id(const ts_game *game, uint32_t id);

typedef struct tsi_missing_block {
    const char *name;
    uint32_t id;
    bool is_solid; /* a full cube, or nothing */
} tsi_missing_block;

/* The block of a numeric id that the table leaves out, or NULL if the game has none either. */
const tsi_missing_block *tsi_mend_missing_block(const ts_game *game, uint32_t id);

/* For an array of `shape_count` shapes that does not fit the block: the entry that each state
 * should take, or NULL if that is not known. */
const uint16_t *tsi_mend_shape_entries(const tsi_block *block, uint32_t shape_count);

/* Whether a Bedrock block's true shapes depend on something that its table cannot show. */
bool tsi_mend_doubts_bedrock(const tsi_block *block);

#endif
