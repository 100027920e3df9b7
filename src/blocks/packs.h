/* What the rest of the library asks of block packs. The compiler itself is in pack/. */
#ifndef TSI_BLOCKS_PACKS_H
#define TSI_BLOCKS_PACKS_H

#include "blocks/registry.h"
#include "blocks/traits.h"

/* Applies the embedded packs that fit the game. After a failure, destroy the registry. */
ts_status tsi_packs_apply_embedded(ts_registry *registry, ts_error *error);

/* For a registry from a data source, afterwards. The families were measured on the blocks of the
 * embedded tables, so this marks the selection shape of any other Java block as an estimate. */
ts_status tsi_packs_doubt_new_blocks(ts_registry *registry, ts_error *error);

/* Applies every rule so far to the blocks from `first` on, which were added since. Many blocks at
 * once cost much less than one at a time. Except in 7 Days to Die, the embedded rules give them
 * only colours and tags. After a failure the blocks are usable, but may lack some rules. */
ts_status tsi_packs_adopt(ts_registry *registry, ts_block first, ts_error *error);

/* What the block's rules say of its state `index`. */
tsi_traits tsi_packs_traits(const ts_registry *registry, const tsi_block *block, uint32_t index);
/* 0xAARRGGBB, or 0 if no colour was given. */
uint32_t tsi_packs_colour(const ts_registry *registry, const tsi_block *block, uint32_t index);

#endif
