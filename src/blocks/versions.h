/* The names of games, and the table that each one takes. */
#ifndef TSI_BLOCKS_VERSIONS_H
#define TSI_BLOCKS_VERSIONS_H

#include "blocks/tables.h"

#define TSI_BEDROCK_PREFIX "bedrock-"

/* Reads the name of a release or of another game; false for anything else, such as a snapshot. */
bool tsi_parse_game(const char *name, ts_game *game);

typedef struct tsi_version_choice {
    ts_game game;
    const tsi_version *version; /* NULL if the game has no table */
    uint32_t table_release;
    bool is_past_tables; /* so it may have blocks that the table lacks */
} tsi_version_choice;

/* Picks among `versions`, which may be in any order. A NULL name is the newest Java release. */
ts_status tsi_choose_version(const tsi_version *versions, size_t count, const char *name,
                             tsi_version_choice *choice, ts_error *error);

#endif
