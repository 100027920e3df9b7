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

enum { TSI_TERM_FEATURE_COUNT = 8 };

typedef struct tsi_term {
    tsi_term_kind kind;
    bool is_negated;
    uint8_t length, head, tail; /* of a pattern: in all, before its first star and after its last */
    int32_t first_id, last_id, metadata; /* metadata is -1 for any */
    const char *text;
    tsi_condition condition;
    /* A block that matches has all these: see batch.h. */
    uint8_t features[TSI_TERM_FEATURE_COUNT];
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
    bool only_names; /* no term is negated or reads a value */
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

typedef enum tsi_coverage { TSI_COVERS_NONE, TSI_COVERS_SOME, TSI_COVERS_ALL } tsi_coverage;

/* Which states of a block the term names, leaving out its metadata and condition. */
tsi_coverage tsi_term_covers(const ts_registry *registry, const tsi_term *term,
                             const tsi_block *block);
/* Which states of a block the selector picks, found by asking each. */
tsi_coverage tsi_selector_covers(const ts_registry *registry, const tsi_selector *selector,
                                 const tsi_block *block);

#endif
