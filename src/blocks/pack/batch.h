/* An index that spares matching a thousand terms against a thousand names. A feature is the hash
 * of two adjacent letters of a name, or of a tag or a property's name, and each has a bit for
 * every block of a batch that has it. All blocks have feature 0. */
#ifndef TSI_BLOCKS_PACK_BATCH_H
#define TSI_BLOCKS_PACK_BATCH_H

#include "blocks/pack/selector.h"

enum { TSI_BATCH_WORDS = 32, TSI_BATCH_SIZE = 64 * TSI_BATCH_WORDS };

typedef struct tsi_block_batch {
    const ts_registry *registry;
    ts_block first;
    uint32_t word_count;
    uint64_t with_id[TSI_BATCH_WORDS];
    uint64_t numbered_by_id[TSI_BATCH_WORDS]; /* their number in the registry is their numeric id */
    uint64_t *with_feature;                   /* `word_count` words for each */
} tsi_block_batch;

/* For each 64 blocks of a batch. */
typedef struct tsi_candidates {
    uint64_t possible; /* the selector might pick a state of these blocks */
    uint64_t certain;  /* and of these it picks every state */
} tsi_candidates;

/* Indexes up to TSI_BATCH_SIZE blocks from `first` on. False if memory ran out. */
bool tsi_batch_index(const ts_registry *registry, ts_block first, tsi_block_batch *batch);
void tsi_batch_free(tsi_block_batch *batch);

void tsi_batch_candidates(const tsi_block_batch *batch, const tsi_selector *selector,
                          tsi_candidates found[TSI_BATCH_WORDS]);
/* Notes that the candidates may have gained a tag since. */
void tsi_batch_add_tag(tsi_block_batch *batch, const tsi_candidates *found, const char *tag);

/* Fills in a term's features from its text and condition. */
void tsi_term_find_features(const ts_registry *registry, tsi_term *term);

#endif
