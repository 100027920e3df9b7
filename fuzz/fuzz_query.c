/* The standard input of `trueshape query`, after one byte that chooses the game. The text of a
 * block's state is parsed here too, as in any line's "block". */
#include "commands/commands.h"
#include "save.h"
#include "support/fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

/* These two stand in for cli/save.c. */
ts_status save_build(workspace *work, const char *path, ts_files **files, ts_error *error)
{
    (void)work, (void)path, (void)files;
    return fail(error, TS_ERR_REFUSED, "nothing is saved while fuzzing");
}

void write_saved(json_writer *json, const ts_files *files, const ts_warnings *more)
{
    (void)json, (void)files, (void)more;
    require(!"reached");
}

static void set_standard_input(const uint8_t *bytes, size_t size)
{
    int file = memfd_create("lines", 0);
    require(file > STDIN_FILENO && pwrite(file, bytes, size, 0) == (ssize_t)size);
    require(dup2(file, STDIN_FILENO) == STDIN_FILENO && close(file) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static char *const games[][2] = {
        {"--game", "1.21.4"},          {"--game", "1.13.2"},
        {"--game", "1.12.2"},          {"--game", "1.8"},
        {"--game", "b1.7.3"},          {"--game", "b1.7.3-retroapi"},
        {"--game", "bedrock-1.21.60"}, {"--game-dir", PROJECT_ROOT "/tests/data/7dtd"}};
    if (size == 0)
        return 0;
    char *const *game = games[bytes[0] % COUNT_OF(games)];
    char *words[] = {"trueshape", "query", "--max-cells", "64K", game[0], game[1]};
    set_standard_input(bytes + 1, size - 1);

    arguments line;
    workspace work;
    require(parse_arguments(COUNT_OF(words), words, &line, &fuzz_error) == TS_OK);
    require(open_workspace(&work, &line, &fuzz_error) == TS_OK);
    ts_status status = query_command.run(&work, &fuzz_error);
    require(status == TS_OK || strstr(fuzz_error.message, "bad line"));
    close_workspace(&work);
    free_arguments(&line);
    return 0;
}
