/* A state as selectors and conditions see it: a name, and values by key. Before 1.13 these are
 * those of the matching 1.13 state, with "meta" added. */
#ifndef TSI_BLOCKS_PACK_FACTS_H
#define TSI_BLOCKS_PACK_FACTS_H

#include "blocks/tables.h"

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

/* Fills the table that tsi_old_states_of reads, if the game has numeric ids. */
ts_status tsi_facts_prepare(ts_registry *registry, ts_error *error);
/* One for each metadata; NULL unless the block has a numeric id that 1.13 knows. */
const tsi_legacy_state *const *tsi_old_states_of(const ts_registry *registry,
                                                 const tsi_block *block);
/* The same pointer for ids whose 1.13 states differ in nothing but their names, as all doors do.
 * NULL where tsi_old_states_of gives NULL. */
const void *tsi_old_kind_of(const ts_registry *registry, const tsi_block *block);

/* False only where an earlier one of an id's states has the same name. */
static inline bool tsi_old_name_is_new(const tsi_legacy_state *const *states, uint32_t index)
{
    return index == 0 || (states[index]->name != states[0]->name &&
                          states[index]->name != states[index - 1]->name);
}

static inline tsi_fact tsi_old_fact(const tsi_legacy_state *state, uint32_t index)
{
    return (tsi_fact){tsi_table_string(tsi_table_legacy_words[state->first_key + index]),
                      tsi_table_string(tsi_table_legacy_words[state->first_value + index])};
}

/* The same number for states that differ in nothing but their names. */
static inline uint32_t tsi_old_values(const tsi_legacy_state *state)
{
    return (uint32_t)state->first_key << 16 | state->first_value;
}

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
