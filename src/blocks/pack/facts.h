/* A state as selectors and conditions see it: a name, and values by key. Before 1.13 these are
 * those of the matching 1.13 state, with "meta" added. */
#ifndef TSI_BLOCKS_PACK_FACTS_H
#define TSI_BLOCKS_PACK_FACTS_H

#include "blocks/registry.h"

/* Each neighbour property has two outcomes at least, so TS_PACK_NEIGHBOUR_LIMIT allows no more. */
enum { TSI_NEIGHBOUR_PROPERTY_LIMIT = 10 };

typedef struct tsi_fact {
    const char *key, *value;
} tsi_fact;

typedef struct tsi_facts {
    const tsi_block *block;
    uint32_t index; /* of the state in its block */
    const char *name;
    uint32_t count;
    /* A later one hides an earlier one. A rule may add its defaults and its neighbour properties.
     */
    tsi_fact items[2 * TSI_PROPERTY_LIMIT + TSI_NEIGHBOUR_PROPERTY_LIMIT];
} tsi_facts;

/* The 1.13 state of an id and metadata. Within an id, equal states are the same pointer, and
 * so are names equal to the first. Equal `items` are the same pointer everywhere. */
typedef struct tsi_old_state {
    const char *name;
    const tsi_fact *items;
    uint32_t count;
} tsi_old_state;

/* Fills the table that tsi_old_states_of reads, if the game has numeric ids. */
ts_status tsi_facts_prepare(ts_registry *registry, ts_error *error);
/* One for each metadata; NULL unless the block has a numeric id that 1.13 knows. */
const tsi_old_state *const *tsi_old_states_of(const ts_registry *registry, const tsi_block *block);
/* The same pointer for ids whose 1.13 states differ in nothing but their names, as all doors do.
 * NULL where tsi_old_states_of gives NULL. */
const void *tsi_old_kind_of(const ts_registry *registry, const tsi_block *block);

void tsi_facts_read(const ts_registry *registry, const tsi_block *block, uint32_t index,
                    tsi_facts *facts);
/* NULL if there is no such key. */
const char *tsi_facts_value(const tsi_facts *facts, const char *key);
/* The face that a value such as "north" names, or -1, as for NULL. */
int tsi_face_named(const char *value);
/* A face after clockwise quarter turns about y. */
ts_face tsi_face_turned(ts_face face, uint32_t quarter_turns);
/* The quarter turns that take north to a compass direction; 0 for anything else. */
uint32_t tsi_turns_to_face(int face);

static inline bool tsi_same_word(const char *first, const char *second)
{
    while (*first != '\0' && *first == *second)
        first++, second++;
    return *first == *second;
}

#endif
