#include "output/console.h"

#include "output/utf8.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const double progress_delay_seconds = 0.3;
static const double progress_interval_seconds = 0.1;

/* There is one terminal, and the library reports progress on the thread that called it. */
static struct {
    double due; /* when it may next be drawn; 0 before the work starts */
    bool visible;
} progress_line;

static void put_harmless(FILE *stream, const char *text)
{
    while (*text) {
        uint32_t character;
        size_t length = decode_utf8(text, &character);
        if (length == 0 || is_control(character)) {
            fprintf(stream, "\\x%02x", (unsigned char)*text++);
        } else {
            fwrite(text, 1, length, stream);
            text += length;
        }
    }
}

PRINTF_LIKE(3, 0)
static void put_line(FILE *stream, const char *prefix, const char *format, va_list values)
{
    va_list measured;
    va_copy(measured, values);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *line = allocate(size, 1);
    vsnprintf(line, size, format, values);

    clear_progress();
    fputs(prefix, stream);
    put_harmless(stream, line);
    fputc('\n', stream);
    free(line);
}

void print_line(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    put_line(stdout, "", format, values);
    va_end(values);
}

void report(const char *format, ...)
{
    /* Where both streams go to one place, results stay ahead of what is said about them. */
    fflush(stdout);
    va_list values;
    va_start(values, format);
    put_line(stderr, "trueshape: ", format, values);
    va_end(values);
    fflush(stderr);
}

size_t report_warnings(const ts_warnings *warnings, size_t first)
{
    size_t count = ts_warnings_count(warnings);
    for (size_t i = first; i < count; i++)
        report("warning: %s", ts_warnings_item(warnings, i));
    return count;
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void show_progress(void *unused, const char *task, uint64_t done, uint64_t total)
{
    (void)unused;
    double now = seconds_now();
    if (progress_line.due == 0)
        progress_line.due = now + progress_delay_seconds;
    if (now < progress_line.due)
        return;
    progress_line.due = now + progress_interval_seconds;
    if (!isatty(STDERR_FILENO))
        return;

    fputs("\r\033[K", stderr);
    put_harmless(stderr, task);
    if (total > 0)
        fprintf(stderr, ": %.0f%%", 100 * (double)done / (double)total);
    else
        fprintf(stderr, ": %" PRIu64, done);
    fflush(stderr);
    progress_line.visible = true;
}

void clear_progress(void)
{
    if (progress_line.visible) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    progress_line.visible = false;
    progress_line.due = 0;
}

ts_status flush_output(ts_error *error)
{
    if (fflush(stdout) != 0)
        return fail(error, TS_ERR_IO, "standard output: %s", strerror(errno));
    if (ferror(stdout))
        return fail(error, TS_ERR_IO, "standard output: some of it could not be written");
    return TS_OK;
}
