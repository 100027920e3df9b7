/* Taking little-endian fields off a file, with errors that say where it is cut. */
#ifndef TSI_FORMATS_PREFAB_CURSOR_H
#define TSI_FORMATS_PREFAB_CURSOR_H

#include "base/error.h"
#include "build/build.h"

typedef struct tsi_cursor {
    const ts_file *file;
    size_t at;
    ts_error *error;
} tsi_cursor;

static inline uint32_t tsi_get_le(const uint8_t *bytes, size_t width)
{
    uint32_t value = 0;
    for (size_t i = 0; i < width; i++)
        value |= (uint32_t)bytes[i] << (8 * i);
    return value;
}

static inline void tsi_put_le(uint8_t *bytes, uint32_t value, size_t width)
{
    for (size_t i = 0; i < width; i++)
        bytes[i] = (uint8_t)(value >> (8 * i));
}

static inline tsi_span tsi_cursor_rest(const tsi_cursor *cursor)
{
    size_t left = cursor->file->size - cursor->at;
    return (tsi_span){left ? cursor->file->bytes + cursor->at : NULL, left};
}

/* `what` names the field in the error. */
static inline ts_status tsi_cursor_take(tsi_cursor *cursor, uint64_t size, const char *what,
                                        tsi_span *span)
{
    size_t left = cursor->file->size - cursor->at;
    if (size > left)
        return tsi_fail(cursor->error, TS_ERR_FORMAT,
                        "%s: byte %zu: the file is cut short in %s (%llu bytes needed, %zu left)",
                        cursor->file->name, cursor->at, what, (unsigned long long)size, left);
    *span = (tsi_span){cursor->file->bytes + cursor->at, (size_t)size};
    cursor->at += (size_t)size;
    return TS_OK;
}

static inline ts_status tsi_cursor_number(tsi_cursor *cursor, size_t width, const char *what,
                                          uint32_t *value)
{
    tsi_span span;
    TSI_TRY(tsi_cursor_take(cursor, width, what, &span));
    *value = tsi_get_le(span.bytes, width);
    return TS_OK;
}

static inline bool tsi_bit_is_set(const uint8_t *bits, size_t index)
{
    return bits[index / 8] >> (index % 8) & 1;
}

static inline void tsi_set_bit(uint8_t *bits, size_t index)
{
    bits[index / 8] |= (uint8_t)(1U << (index % 8));
}

#endif
