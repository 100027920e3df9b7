/* The commands, each described in its own file. */
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "workspace.h"

typedef struct command {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    const char *details; /* lines of at most 80 columns, with an example */
    size_t fewest_words, most_words;
    flag_set required;
    flag_set flags; /* those that its help lists; it also takes COMMON_FLAGS */
    ts_status (*run)(workspace *work, ts_error *error);
} command;

extern const command info_command, shape_command, ray_command, move_command, verify_command,
    query_command, render_command, convert_command, paste_command, index_command, blocks_command,
    games_command;

#endif
