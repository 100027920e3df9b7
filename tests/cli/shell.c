#include "cli/shell.h"

#include "support/scratch.h"

#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

run_result last_run;

static cJSON *last_answer;

static int run_line(const char *line)
{
    int status = system(line);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int enter_scratch_folder(void **unused)
{
    const char *corpus = getenv("TRUESHAPE_CORPUS");
    char *whole_path = corpus ? realpath(corpus, NULL) : NULL;
    if (whole_path)
        setenv("TRUESHAPE_CORPUS", whole_path, 1);
    free(whole_path);
    setenv("TRUESHAPE", COMMAND_PATH, 1);
    setenv("DEMO", project_path("data/demo.schem"), 1);
    setenv("GAME", project_path("tests/data/7dtd"), 1);
    return make_scratch_folder(unused) != 0 ? -1 : chdir(scratch_path(""));
}

static void forget_run(void)
{
    free_test_file(last_run.out);
    free_test_file(last_run.err);
    cJSON_Delete(last_answer);
    last_run = (run_result){0};
    last_answer = NULL;
}

int leave_scratch_folder(void **unused)
{
    forget_run();
    return chdir("/") != 0 ? -1 : remove_scratch_folder(unused);
}

void write_test_file(const char *path, const void *bytes, size_t size)
{
    FILE *stream = fopen(path, "wb");
    if (!stream || fwrite(bytes, 1, size, stream) != size || fclose(stream) != 0)
        fail_with("cannot write %s", path);
}

int shell(const char *format, ...)
{
    char commands[8192], line[sizeof commands + 256];
    va_list values;
    va_start(values, format);
    vsnprintf(commands, sizeof commands, format, values);
    va_end(values);
    /* A sanitizer's own exit status would otherwise pass for that of bad input. */
    snprintf(line, sizeof line,
             "export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99\n"
             "trueshape() { timeout 60 \"$TRUESHAPE\" \"$@\"; }\n"
             "(%s) </dev/null >.out 2>.err",
             commands);
    forget_run();
    last_run.status = run_line(line);
    last_run.out = read_test_file(".out");
    last_run.err = read_test_file(".err");
    return last_run.status;
}

static char *with_double_quotes(const char *text)
{
    char *copy = strdup(text);
    if (!copy)
        fail_with("out of memory");
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return copy;
}

int query(const char *arguments, const char *lines)
{
    char *text = with_double_quotes(lines);
    write_test_file(".in", text, strlen(text));
    free(text);
    return shell("trueshape query %s <.in", arguments);
}

const cJSON *answer(int index)
{
    const char *start = OUT;
    for (int line = 0; line < index && start; line++)
        start = strchr(start, '\n') ? strchr(start, '\n') + 1 : NULL;
    cJSON_Delete(last_answer);
    last_answer = start ? cJSON_ParseWithOpts(start, NULL, index < 0) : NULL;
    if (!last_answer)
        fail_with("answer %d is missing or not JSON:\n%.2000s\n%s", index, OUT, ERR);
    return last_answer;
}

bool json_matches(const cJSON *actual, const cJSON *expected, double tolerance)
{
    if (!actual || actual->type != expected->type)
        return false;
    if (cJSON_IsNumber(expected))
        return fabs(actual->valuedouble - expected->valuedouble) <= tolerance;
    if (cJSON_IsString(expected))
        return strcmp(actual->valuestring, expected->valuestring) == 0;
    if (cJSON_IsArray(expected) && cJSON_GetArraySize(actual) != cJSON_GetArraySize(expected))
        return false;
    const cJSON *wanted, *next = actual->child;
    cJSON_ArrayForEach (wanted, expected) {
        if (wanted->string)
            next = cJSON_GetObjectItemCaseSensitive(actual, wanted->string);
        if (!json_matches(next, wanted, tolerance))
            return false;
        next = next->next;
    }
    return true;
}

void check_run(int status, int expected, const char *stream, const char *fragment, const char *file,
               int line)
{
    if (status != expected || !strstr(strcmp(stream, "output") == 0 ? OUT : ERR, fragment))
        fail_at(file, line, "wanted status %d and \"%s\" on standard %s, not %d:\n%.1000s\n%.3000s",
                expected, fragment, stream, status, OUT, ERR);
}

void check_answer(int index, const char *expected, const char *file, int line)
{
    char *text = with_double_quotes(expected);
    cJSON *wanted = cJSON_Parse(text);
    free(text);
    bool matches = wanted && json_matches(answer(index), wanted, 0);
    cJSON_Delete(wanted);
    if (!matches)
        fail_at(file, line, "answer %d lacks %s:\n%.3000s\n%s", index, expected, OUT, ERR);
}
