#include "common.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void set_error(ts_error *error, ts_status status, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    error->status = status;
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
}

void locate_error(ts_error *error, const char *format, ...)
{
    char place[sizeof error->message];
    va_list values;
    va_start(values, format);
    vsnprintf(place, sizeof place, format, values);
    va_end(values);

    ts_error cause = *error;
    set_error(error, (ts_status)cause.status, "%s: %s", place, cause.message);
}

void advise(ts_error *error, const char *advice)
{
    ts_error cause = *error;
    set_error(error, (ts_status)cause.status, "%s; %s", cause.message, advice);
}

static void *require_memory(void *block)
{
    if (!block) {
        fputs("trueshape: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return block;
}

void *allocate(size_t count, size_t item_size)
{
    return require_memory(calloc(count ? count : 1, item_size));
}

void *reallocate(void *block, size_t count, size_t item_size)
{
    size_t size;
    bool overflows = __builtin_mul_overflow(count, item_size, &size);
    return require_memory(overflows ? NULL : realloc(block, size ? size : 1));
}

int find_word(const char *list, const char *word)
{
    size_t length = strlen(word);
    for (int index = 0; *list; index++) {
        const char *end = list;
        while (*end && *end != '|')
            end++;
        if ((size_t)(end - list) == length && memcmp(list, word, length) == 0)
            return index;
        list = *end ? end + 1 : end;
    }
    return -1;
}

bool is_whole_between(double value, double low, double high)
{
    return value >= low && value <= high && value == floor(value);
}

ts_area area_between(ts_cell a, ts_cell b)
{
    return (ts_area){{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z},
                     {a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z}};
}

ts_area area_shared(ts_area a, ts_area b)
{
    return (ts_area){area_between(a.min, b.min).max, area_between(a.max, b.max).min};
}

ts_cell area_size(ts_area area)
{
    if (area.min.x > area.max.x || area.min.y > area.max.y || area.min.z > area.max.z)
        return (ts_cell){0, 0, 0};
    return (ts_cell){area.max.x - area.min.x + 1, area.max.y - area.min.y + 1,
                     area.max.z - area.min.z + 1};
}
