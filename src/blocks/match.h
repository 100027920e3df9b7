/* The steps of a lookup that the strict and the lenient calls share. */
#ifndef TSI_BLOCKS_MATCH_H
#define TSI_BLOCKS_MATCH_H

#include "blocks/lookup.h"

#include <string.h>

/* The arguments for "%.*s", cut so that the rest of a message still fits. */
#define TSI_TEXT_ARGS(text) (int)((text).length < 100 ? (text).length : 100), (text).start

static inline tsi_text tsi_text_of(const char *text)
{
    return (tsi_text){text, strlen(text)};
}

static inline bool tsi_text_equal(tsi_text first, tsi_text second)
{
    return first.length == second.length &&
           (first.length == 0 || memcmp(first.start, second.start, first.length) == 0);
}

static inline bool tsi_text_is(tsi_text text, const char *word)
{
    return tsi_text_equal(text, tsi_text_of(word));
}

/* The last setting with this key, or NULL. */
const tsi_setting *tsi_find_setting(const tsi_named_state *named, tsi_text key);
/* Without "minecraft:". */
tsi_text tsi_drop_namespace(tsi_text name);

typedef struct tsi_match {
    ts_state state;
    uint32_t leniencies; /* bit n for tsi_leniency n */
} tsi_match;

/* False if neither the name nor any that it has had is a block of the registry. */
bool tsi_match_state(const ts_registry *registry, const tsi_named_state *named, tsi_match *match);

/* The block that a name from another Java version stands for, or NULL to take the name as it is. */
const tsi_block *tsi_renamed_block(const ts_registry *registry, const tsi_named_state *named);
/* Rewrites a setting that a Java block does not have into the one that means the same. */
bool tsi_rename_setting(const tsi_block *block, tsi_setting *setting);
/* The state of a registry from before 1.13 that is most like one with modern properties.
 * `namesake` is the registry's own block of that name, or NULL. */
bool tsi_match_legacy(const ts_registry *registry, const tsi_named_state *named,
                      const tsi_block *namesake, tsi_match *match);
/* The name that a block of a later version had in 1.13, or the same name. */
tsi_text tsi_name_in_1_13(tsi_text name);

/* An unknown block that was added with exactly these settings. */
bool tsi_find_unknown_state(const ts_registry *registry, const tsi_named_state *named,
                            ts_state *state);
ts_status tsi_add_unknown_state(ts_registry *registry, const tsi_named_state *named,
                                ts_state *state, ts_error *error);

#endif
