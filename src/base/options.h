/* Reading option structs that begin with their size. */
#ifndef TSI_BASE_OPTIONS_H
#define TSI_BASE_OPTIONS_H

#include "base/error.h"

#include <string.h>

ts_status tsi_read_resized_options(void *copy, size_t size, const void *given, ts_error *error);

static inline ts_status tsi_read_options(void *copy, size_t size, const void *given,
                                         ts_error *error)
{
    if (given && *(const uint32_t *)given == size) {
        memcpy(copy, given, size);
        return TS_OK;
    }
    memset(copy, 0, size);
    *(uint32_t *)copy = (uint32_t)size;
    return given ? tsi_read_resized_options(copy, size, given, error) : TS_OK;
}

/* Fills `*copy` from the caller's struct, which may be NULL or from an older header. */
#define TSI_READ_OPTIONS(copy, given, error)                                                       \
    tsi_read_options((copy), sizeof *(copy), 1 ? (given) : (copy), (error))

#endif
