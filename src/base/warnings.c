#include "base/warnings.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_WARNINGS = 10000, LONGEST_WARNING = 1024 };

void tsi_warn(ts_warnings *warnings, const char *format, ...)
{
    char line[LONGEST_WARNING];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    const char *copy = warnings->lines.count < MOST_WARNINGS
                           ? tsi_arena_text(&warnings->text, line, strlen(line))
                           : NULL;
    if (!copy || !TSI_PUSH(warnings->text.context, &warnings->lines, copy))
        warnings->left_out++;
}

void tsi_warnings_append(ts_warnings *warnings, const ts_warnings *more)
{
    for (size_t i = 0; i < more->lines.count; i++)
        tsi_warn(warnings, "%s", more->lines.items[i]);
    warnings->left_out += more->left_out;
}

void tsi_warnings_free(ts_warnings *warnings)
{
    TSI_ARRAY_FREE(warnings->text.context, &warnings->lines);
    tsi_arena_free(&warnings->text);
    warnings->left_out = 0;
}

size_t ts_warnings_count(const ts_warnings *warnings)
{
    return warnings->lines.count + (warnings->left_out > 0);
}

const char *ts_warnings_item(const ts_warnings *warnings, size_t index)
{
    if (index < warnings->lines.count)
        return warnings->lines.items[index];
    return index < ts_warnings_count(warnings) ? "more warnings were left out" : NULL;
}
