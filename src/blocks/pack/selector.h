/* Conditions, which test a state's values, and selectors, which pick states. */
#ifndef TSI_BLOCKS_PACK_SELECTOR_H
#define TSI_BLOCKS_PACK_SELECTOR_H

#include "base/slice.h"
#include "blocks/pack/facts.h"

/* "key=a|b" or "key=!a|b". */
typedef struct tsi_test {
    const char *key;
    const char *const *values;
    uint32_t value_count;
    bool is_negated;
} tsi_test;

/* All of its tests must hold. */
typedef struct tsi_condition {
    const tsi_test *tests;
    uint32_t count;
} tsi_condition;

typedef enum tsi_term_kind {
    TSI_TERM_PATTERN,
    TSI_TERM_NAME, /* a * in it is just a letter */
    TSI_TERM_TAG,
    TSI_TERM_IDS,
    TSI_TERM_SAME_BLOCK
} tsi_term_kind;

/* Features are tested a group at a time, to save branches. Repeats fill the last group. */
enum { TSI_FEATURE_GROUP = 6, TSI_TERM_FEATURE_LIMIT = 2 * TSI_FEATURE_GROUP };

typedef struct tsi_term {
    tsi_term_kind kind;
    bool is_negated;
    const char *text;
    int32_t first_id, last_id, metadata; /* metadata is -1 for any */
    tsi_condition condition;
    /* A block that matches has all these: see tsi_block_batch. */
    uint8_t features[TSI_TERM_FEATURE_LIMIT];
    uint8_t feature_count;
} tsi_term;

static inline bool tsi_term_has_metadata(const tsi_term *term)
{
    return term->kind == TSI_TERM_IDS && term->metadata >= 0;
}

static inline bool tsi_term_takes_whole_blocks(const tsi_term *term)
{
    return term->condition.count == 0 && !tsi_term_has_metadata(term);
}

/* One with no terms picks everything. */
typedef struct tsi_selector {
    const tsi_term *terms;
    uint32_t count;
    bool has_plain_term;
    bool reads_names; /* and not just ids and tags, which all the states of a block share */
} tsi_selector;

/* Whether a property, value or tag can be written in a condition. */
ts_status tsi_check_word(const char *what, tsi_slice word, ts_error *error);

/* Results lie in the registry's arena. A mistake is TS_ERR_ARGUMENT. Only a selector that is
 * `about_neighbour` may refer to the block in the middle with @. */
ts_status tsi_condition_parse(ts_registry *registry, tsi_slice text, tsi_condition *condition,
                              ts_error *error);
ts_status tsi_selector_parse(ts_registry *registry, const char *text, bool about_neighbour,
                             tsi_selector *selector, ts_error *error);
/* Picks the blocks that have this full name, which must last as long as the registry. */
ts_status tsi_selector_for_name(ts_registry *registry, const char *name, tsi_selector *selector,
                                ts_error *error);

/* `middle` is the state that @ refers to, or NULL. */
bool tsi_condition_holds(const tsi_condition *condition, const tsi_facts *facts,
                         const tsi_facts *middle);
bool tsi_selector_picks(const tsi_selector *selector, const tsi_facts *facts,
                        const tsi_facts *middle);

/* An index that spares matching a thousand terms against a thousand names. A feature is the hash
 * of two adjacent letters of a name, or of a tag or a property's name, and each has a bit
 * for every block of the batch that has it. */
enum { TSI_BATCH_SIZE = 64 };
typedef struct tsi_block_batch {
    ts_block first;
    uint64_t all, with_id;
    uint64_t numbered_by_id; /* their number in the registry is their numeric id */
    uint64_t with_feature[UINT8_MAX + 1];
} tsi_block_batch;

void tsi_batch_index(const ts_registry *registry, ts_block first, uint32_t count,
                     tsi_block_batch *batch);
/* Notes that these blocks may have gained a tag since. */
void tsi_batch_add_tag(tsi_block_batch *batch, uint64_t blocks, const char *tag);
typedef struct tsi_candidates {
    uint64_t possible; /* the selector might pick a state of these blocks */
    uint64_t certain;  /* and of these it picks every state */
} tsi_candidates;

tsi_candidates tsi_batch_candidates(const tsi_block_batch *batch, const tsi_selector *selector);
/* Those of the blocks given that the term might match. */
static inline uint64_t tsi_batch_narrow(const tsi_block_batch *batch, const tsi_term *term,
                                        uint64_t blocks)
{
    for (uint32_t i = 0; i < term->feature_count && blocks; i += TSI_FEATURE_GROUP)
        for (uint32_t j = 0; j < TSI_FEATURE_GROUP; j++)
            blocks &= batch->with_feature[term->features[i + j]];
    return blocks;
}

/* Fills in a term's features from its text and condition. */
void tsi_term_find_features(const ts_registry *registry, tsi_term *term);

typedef enum tsi_coverage { TSI_COVERS_NONE, TSI_COVERS_SOME, TSI_COVERS_ALL } tsi_coverage;

/* Which states of a block of the batch the selector picks. */
tsi_coverage tsi_selector_covers(const ts_registry *registry, const tsi_selector *selector,
                                 const tsi_block_batch *batch, ts_block block);
/* The same by names alone, which is quicker: SOME may turn out to be none or all. */
tsi_coverage tsi_selector_may_cover(const ts_registry *registry, const tsi_selector *selector,
                                    const tsi_block_batch *batch, ts_block block);

#endif
