/* The command line. A reader leaves its output alone if the flag was not given. */
#ifndef CLI_ARGUMENTS_ARGUMENTS_H
#define CLI_ARGUMENTS_ARGUMENTS_H

#include "arguments/flags.h"

typedef struct arguments {
    const char *command; /* NULL if there is none */
    const char **words;  /* after the command, those that are not flags or their values */
    size_t word_count;
    flag_set given;
    const char *values[FLAG_COUNT]; /* the last of each; NULL if absent or a switch */
    const char **packs;
    size_t pack_count;
} arguments;

/* Free the arguments on failure too. They point into `argv`. */
ts_status parse_arguments(int argc, char **argv, arguments *line, ts_error *error);
void free_arguments(arguments *line);

static inline bool has_flag(const arguments *line, flag id)
{
    return line->given >> id & 1;
}

/* `count` finite numbers between commas. */
ts_status flag_numbers(const arguments *line, flag id, double *values, size_t count,
                       ts_error *error);
ts_status flag_count(const arguments *line, flag id, uint32_t lowest, uint32_t highest,
                     uint32_t *value, ts_error *error);
ts_status flag_height(const arguments *line, flag id, int32_t *height, ts_error *error);
ts_status flag_cell(const arguments *line, flag id, ts_cell *cell, ts_error *error);
/* Two corners, or two columns of any height. */
ts_status flag_area(const arguments *line, flag id, ts_area *area, ts_error *error);
/* A positive amount with an optional K, M, G or T, each 1024 of the last. With none it counts
 * in `unit`s. */
ts_status flag_amount(const arguments *line, flag id, uint64_t unit, uint64_t *amount,
                      ts_error *error);
/* The index of the value among `choices`, which are written "selection|collision". */
ts_status flag_choice(const arguments *line, flag id, const char *choices, uint32_t *value,
                      ts_error *error);
/* A bit for each number in a list such as "1,4-5". */
ts_status flag_bits(const arguments *line, flag id, uint32_t *bits, ts_error *error);
/* --mirror and --rotate. */
ts_status flag_turn(const arguments *line, uint32_t *mirror, int32_t *quarter_turns,
                    ts_error *error);

#endif
