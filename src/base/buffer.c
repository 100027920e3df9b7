#include "base/buffer.h"

#include "base/array.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

uint8_t *tsi_buffer_extend(tsi_buffer *buffer, size_t size)
{
    if (size > SIZE_MAX - buffer->size)
        buffer->failed = true;
    if (!buffer->failed && (!buffer->bytes || size > buffer->capacity - buffer->size)) {
        buffer->bytes = tsi_array_grow(buffer->context, buffer->bytes, &buffer->capacity,
                                       buffer->size + size, 1);
        buffer->failed = !buffer->bytes || size > buffer->capacity - buffer->size;
    }
    if (buffer->failed)
        return NULL;
    buffer->size += size;
    return buffer->bytes + buffer->size - size;
}

void tsi_buffer_append(tsi_buffer *buffer, const void *bytes, size_t size)
{
    uint8_t *room = tsi_buffer_extend(buffer, size);
    if (room && size > 0)
        memcpy(room, bytes, size);
}

void tsi_buffer_append_le(tsi_buffer *buffer, uint64_t value, size_t width)
{
    uint8_t *room = tsi_buffer_extend(buffer, width);
    for (size_t i = 0; room && i < width; i++)
        room[i] = (uint8_t)(value >> (8 * i));
}

void tsi_buffer_append_be(tsi_buffer *buffer, uint64_t value, size_t width)
{
    if (width > 0)
        tsi_buffer_append_le(buffer, __builtin_bswap64(value) >> (64 - 8 * width), width);
}

void tsi_buffer_print(tsi_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    buffer->failed |= length < 0;
    char *room = (char *)tsi_buffer_extend(buffer, (size_t)length + 1);
    if (!room)
        return;
    va_start(arguments, format);
    vsnprintf(room, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->size--;
}

void tsi_buffer_free(tsi_buffer *buffer)
{
    tsi_free(buffer->context, buffer->bytes);
    *buffer = (tsi_buffer){.context = buffer->context};
}
