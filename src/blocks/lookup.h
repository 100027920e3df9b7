/* Finding the states that files name. Files come from other versions and from mods, so nothing
 * here refuses a name: it does the best it can and counts what that took. */
#ifndef TSI_BLOCKS_LOOKUP_H
#define TSI_BLOCKS_LOOKUP_H

#include "blocks/tables.h"

/* Text that need not end in NUL. */
typedef struct tsi_text {
    const char *start;
    size_t length;
} tsi_text;

/* Bedrock's bytes and ints are given in decimal. */
typedef struct tsi_setting {
    tsi_text key, value;
} tsi_setting;

typedef struct tsi_named_state {
    tsi_text name;               /* the namespace may be left out */
    const tsi_setting *settings; /* in any order */
    size_t setting_count;
} tsi_named_state;

/* Splits "name[key=value,...]". The result points into `text` and `settings`. Bad syntax is
 * TS_ERR_FORMAT. */
ts_status tsi_parse_state(tsi_text text, tsi_setting settings[TSI_PROPERTY_LIMIT],
                          tsi_named_state *named, ts_error *error);

typedef enum tsi_leniency {
    TSI_LENIENCY_RENAMED,       /* the block has another name in this version */
    TSI_LENIENCY_UNKNOWN_KEY,   /* a property was ignored */
    TSI_LENIENCY_UNKNOWN_VALUE, /* a property took its default */
    TSI_LENIENCY_UNKNOWN_BLOCK,
    TSI_LENIENCY_COUNT
} tsi_leniency;

/* How many lookups needed each leniency, and the first that did. Start one zeroed. */
typedef struct tsi_lookup_tally {
    uint64_t counts[TSI_LENIENCY_COUNT];
    char examples[TSI_LENIENCY_COUNT][128];
} tsi_lookup_tally;

void tsi_tally_add(tsi_lookup_tally *tally, const tsi_lookup_tally *more);
/* One warning for each kind that occurred. */
void tsi_tally_warn(const tsi_lookup_tally *tally, const ts_registry *registry,
                    ts_warnings *warnings);

/* Applies renames and defaults, and ignores unknown properties. An unknown block is added as an
 * `unknown` full cube with exactly these properties. Each distinct set of them is a block of one
 * state, so several blocks can share a name; ts_registry_find_block gives the first. It fails
 * only for lack of memory, at a limit, or on an empty name. `tally` may be NULL. */
ts_status tsi_lookup_state(ts_registry *registry, const tsi_named_state *named,
                           tsi_lookup_tally *tally, ts_state *state, ts_error *error);
/* The same for "name[key=value,...]". */
ts_status tsi_lookup_text(ts_registry *registry, tsi_text text, tsi_lookup_tally *tally,
                          ts_state *state, ts_error *error);
/* For worker threads, each with its own tally: false, and nothing counted, where
 * tsi_lookup_state would have to add a block. */
bool tsi_lookup_existing(const ts_registry *registry, const tsi_named_state *named,
                         tsi_lookup_tally *tally, ts_state *state);

/* The state of a numeric id in a registry from before 1.13. An unknown id is added. */
ts_status tsi_lookup_legacy(ts_registry *registry, uint32_t id, uint32_t metadata,
                            tsi_lookup_tally *tally, ts_state *state, ts_error *error);
bool tsi_lookup_existing_legacy(const ts_registry *registry, uint32_t id, uint32_t metadata,
                                ts_state *state);

/* The 1.13 state that minecraft-data's legacy.json gives for an id and metadata, such as
 * "oak_stairs[facing=east,half=bottom,shape=straight]": no namespace, and its faults in stairs,
 * walls and levers mended. Unlisted metadata loses the bit that doors, stairs and snow ignore, or
 * else takes the id's lowest; an unlisted id gives NULL. */
const char *tsi_legacy_modern_text(uint32_t id, uint32_t metadata);
/* The same for all 16 values of the metadata. False for an unlisted id. */
bool tsi_legacy_modern_states(uint32_t id, const tsi_legacy_state *states[TSI_METADATA_COUNT]);
bool tsi_legacy_is_listed(uint32_t id, uint32_t metadata);

/* The names below are static, and are as ts_registry_open takes them. */

/* The first Java release at or after a DataVersion, else the newest. */
const char *tsi_game_for_data_version(int32_t data_version);
/* The DataVersion to stamp on a Java game's files; 0 before 1.9 and in other games. */
int32_t tsi_game_data_version(const ts_game *game);

/* The Java version, 1.13 or later, for a palette of modern names: the stamp's own, unless it is
 * missing (0), older than 1.13, or another version knows more of the names. */
ts_status tsi_choose_java_game(const ts_context *context, int32_t data_version,
                               const tsi_named_state *palette, size_t count, const char **game,
                               ts_error *error);
/* The newest Bedrock version that holds the most of a palette. */
ts_status tsi_choose_bedrock_game(const ts_context *context, const tsi_named_state *palette,
                                  size_t count, const char **game, ts_error *error);

#endif
