#include "support/check.h"

#include <math.h>
#include <unistd.h>

ts_error test_error;

void fail_at(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_status(ts_status actual, ts_status expected, const char *fragment, const char *file,
                  int line)
{
    if (actual != expected)
        fail_at(file, line, "expected %s, got %s: %s", ts_status_name(expected),
                ts_status_name(actual), actual == TS_OK ? "" : test_error.message);
    if (fragment && !strstr(test_error.message, fragment))
        fail_at(file, line, "\"%s\" is not in the message: %s", fragment, test_error.message);
}

void check_close(double actual, double expected, double tolerance, const char *file, int line)
{
    if (actual != expected && !(fabs(actual - expected) <= tolerance))
        fail_at(file, line, "expected %.17g, got %.17g", expected, actual);
}

const ts_context *test_context(void)
{
    static ts_context *context;
    if (!context)
        assert_ok(ts_context_create_native(NULL, &context, &test_error));
    return context;
}

static const char *joined(const char *folder, const char *relative)
{
    static char paths[5][4096];
    static size_t next;
    char *path = paths[next++ % COUNT_OF(paths)];
    snprintf(path, sizeof *paths, "%s/%s", folder, relative);
    return path;
}

const char *corpus_path(const char *relative)
{
    const char *corpus = getenv("TRUESHAPE_CORPUS");
    if (!corpus)
        corpus = PROJECT_ROOT "/../shared";
    const char *path = joined(corpus, relative);
    if (access(path, R_OK) != 0) {
        if (getenv("CI"))
            fail_with("%s is missing", path);
        print_message("skipped: %s is missing; set TRUESHAPE_CORPUS\n", path);
        skip();
    }
    return path;
}

const char *project_path(const char *relative)
{
    return joined(PROJECT_ROOT, relative);
}

ts_file read_test_file(const char *path)
{
    FILE *stream = fopen(path, "rb");
    long size = stream && fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    if (size < 0 || fseek(stream, 0, SEEK_SET) != 0)
        fail_with("cannot read %s", path);
    uint8_t *bytes = calloc((size_t)size + 1, 1);
    if (!bytes || fread(bytes, 1, (size_t)size, stream) != (size_t)size)
        fail_with("cannot read %s", path);
    fclose(stream);
    return (ts_file){strdup(path), bytes, (size_t)size};
}

void free_test_file(ts_file file)
{
    free((void *)file.name);
    free((void *)file.bytes);
}
