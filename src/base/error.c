#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A message that filled the buffer may end inside a character. */
static void trim_cut_character(char *message, size_t capacity)
{
    size_t length = strlen(message);
    if (length + 1 < capacity)
        return;
    while (length > 0 && ((unsigned char)message[length - 1] & 0xc0) == 0x80)
        length--;
    if (length > 0 && (unsigned char)message[length - 1] >= 0xc0)
        length--;
    message[length] = '\0';
}

void tsi_error_set(ts_error *error, ts_status status, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    trim_cut_character(error->message, sizeof error->message);
    error->status = status;
}

void tsi_error_locate(ts_error *error, const char *format, ...)
{
    if (!error)
        return;
    /* The place gets half the room at most, so that a long path cannot push the cause out. */
    char place[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    trim_cut_character(place, sizeof place);

    ts_error cause = *error;
    tsi_error_set(error, (ts_status)cause.status, "%s: %s", place, cause.message);
}
