/* The trueshape command: picks a command, checks its line and turns failures into exit statuses. */
#include "help.h"
#include "output/console.h"

#include <signal.h>
#include <string.h>

enum { EXIT_DONE = 0, EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

static const command *const commands[] = {&info_command,   &shape_command,   &ray_command,
                                          &move_command,   &verify_command,  &query_command,
                                          &render_command, &convert_command, &paste_command,
                                          &index_command,  &blocks_command,  &games_command};

static const command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands) && name; i++)
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    return NULL;
}

static const char *first_flag(flag_set flags)
{
    return flag_table[__builtin_ctzll(flags)].name;
}

static ts_status check_line(const command *chosen, const arguments *line, ts_error *error)
{
    flag_set foreign = line->given & ~(chosen->flags | chosen->required | COMMON_FLAGS);
    flag_set missing = chosen->required & ~line->given;
    if (foreign)
        return fail(error, BAD_USAGE, "%s does not take --%s", chosen->name, first_flag(foreign));
    if (line->word_count > chosen->most_words)
        return fail(error, BAD_USAGE, "unexpected argument \"%s\"",
                    line->words[chosen->most_words]);
    if (line->word_count < chosen->fewest_words)
        return fail(error, BAD_USAGE, "an argument is missing: trueshape %s %s", chosen->name,
                    chosen->usage);
    if (missing)
        return fail(error, BAD_USAGE, "%s needs --%s", chosen->name, first_flag(missing));
    return TS_OK;
}

static ts_status run(const command *chosen, const arguments *line, ts_error *error)
{
    TRY(check_line(chosen, line, error));
    workspace work;
    ts_status status = open_workspace(&work, line, error);
    if (status == TS_OK)
        status = chosen->run(&work, error);
    close_workspace(&work);
    return status;
}

static ts_status obey(const arguments *line, ts_error *error)
{
    bool asks_for_help = line->command && strcmp(line->command, "help") == 0;
    const char *name = !asks_for_help ? line->command : line->word_count ? line->words[0] : NULL;
    const command *chosen = find_command(name);
    asks_for_help |= has_flag(line, FLAG_HELP);

    if (name && !chosen)
        return fail(error, BAD_USAGE, "there is no command \"%s\"", name);
    if (has_flag(line, FLAG_VERSION)) {
        print_line("trueshape %s", ts_version());
    } else if (chosen && asks_for_help) {
        print_command_help(chosen);
    } else if (chosen) {
        return run(chosen, line, error);
    } else {
        print_overview(asks_for_help ? stdout : stderr, commands, COUNT_OF(commands));
        if (!asks_for_help)
            return fail(error, BAD_USAGE, "no command was given");
    }
    return TS_OK;
}

int main(int argc, char **argv)
{
#ifdef SIGXFSZ
    /* A write past `ulimit -f` then fails like any other, and its temporary file is removed. */
    signal(SIGXFSZ, SIG_IGN);
#endif
    ts_error error;
    arguments line;
    ts_status status = parse_arguments(argc, argv, &line, &error);
    if (status == TS_OK)
        status = obey(&line, &error);
    if (status == TS_OK)
        status = flush_output(&error);

    if (status != TS_OK)
        report("%s", error.message);
    if (status == BAD_USAGE) {
        const command *chosen = find_command(line.command);
        report("see 'trueshape %s%s--help'", chosen ? chosen->name : "", chosen ? " " : "");
    }
    free_arguments(&line);
    return status == TS_OK ? EXIT_DONE : status == BAD_USAGE ? EXIT_BAD_USAGE : EXIT_BAD_INPUT;
}
