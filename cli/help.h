/* What --help prints. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "commands/commands.h"

#include <stdio.h>

void print_overview(FILE *stream, const command *const *commands, size_t count);
void print_command_help(const command *chosen);

#endif
