/* Bytes being written. A failed allocation is remembered, so that a writer checks once. */
#ifndef TSI_BASE_BUFFER_H
#define TSI_BASE_BUFFER_H

#include "base/context.h"
#include "base/error.h"

/* Start one as {.context = context}. */
typedef struct tsi_buffer {
    const ts_context *context;
    uint8_t *bytes;
    size_t size, capacity;
    bool failed;
} tsi_buffer;

/* Adds `size` bytes for the caller to fill; NULL once the buffer has failed. */
uint8_t *tsi_buffer_extend(tsi_buffer *buffer, size_t size);
void tsi_buffer_append(tsi_buffer *buffer, const void *bytes, size_t size);
/* The low `width` bytes of a number, least or most significant first. */
void tsi_buffer_append_le(tsi_buffer *buffer, uint64_t value, size_t width);
void tsi_buffer_append_be(tsi_buffer *buffer, uint64_t value, size_t width);
/* A NUL follows the text but is not counted in `size`. */
void tsi_buffer_print(tsi_buffer *buffer, const char *format, ...) TSI_PRINTF(2, 3);

static inline ts_status tsi_buffer_status(const tsi_buffer *buffer, ts_error *error)
{
    return buffer->failed ? tsi_fail_memory(error) : TS_OK;
}

void tsi_buffer_free(tsi_buffer *buffer);

#endif
