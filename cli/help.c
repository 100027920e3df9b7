#include "help.h"

void print_overview(FILE *stream, const command *const *commands, size_t count)
{
    fputs("Usage: trueshape COMMAND [FLAGS]\n\n"
          "Knows the true shape of every block in a Minecraft build or world, a 7 Days to\n"
          "Die prefab or a pack of your own.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < count; i++)
        fprintf(stream, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\n'trueshape COMMAND --help' gives a command's flags, and --version the version.\n"
          "Exit status: 0 done, 1 bad input or a refused operation, 2 bad usage.\n",
          stream);
}

static void print_flags(const char *heading, flag_set flags)
{
    if (flags)
        printf("\n%s:\n", heading);
    for (flag id = 0; id < FLAG_COUNT; id++) {
        const flag_info *info = &flag_table[id];
        char spelling[40];
        snprintf(spelling, sizeof spelling, "--%s %s", info->name, info->value ? info->value : "");
        if (flags >> id & 1)
            printf("  %-22s%s\n", spelling, info->help);
    }
}

void print_command_help(const command *chosen)
{
    printf("Usage: trueshape %s %s%s[FLAGS]\n\n%s.\n\n%s", chosen->name, chosen->usage,
           *chosen->usage ? " " : "", chosen->summary, chosen->details);
    print_flags("Flags", (chosen->flags | chosen->required) & ~BUILD_FLAGS);
    print_flags("Blocks", chosen->flags & GAME_FLAGS);
    print_flags("Worlds", chosen->flags & WORLD_FLAGS);
    print_flags("Limits and speed", chosen->flags & LIMIT_FLAGS);
}
