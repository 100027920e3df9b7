/* Reporting failures. */
#ifndef TSI_BASE_ERROR_H
#define TSI_BASE_ERROR_H

#include "trueshape/base.h"

#if defined(__MINGW32__)
#define TSI_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define TSI_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif

#define TSI_TRY(call)                                                                              \
    do {                                                                                           \
        ts_status tried_status = (call);                                                           \
        if (tried_status != TS_OK)                                                                 \
            return tried_status;                                                                   \
    } while (0)

/* Fills `error`, if there is one, and evaluates to `status`. A macro, so that the compiler and
 * the analyser see which status is returned. */
#define tsi_fail(error, status, ...) (tsi_error_set((error), (status), __VA_ARGS__), (status))
#define tsi_fail_memory(error) tsi_fail((error), TS_ERR_MEMORY, "out of memory")

void tsi_error_set(ts_error *error, ts_status status, const char *format, ...) TSI_PRINTF(3, 4)
    __attribute__((cold));

/* Puts "place: " in front of the message of an error that has been set. */
void tsi_error_locate(ts_error *error, const char *format, ...) TSI_PRINTF(2, 3)
    __attribute__((cold));

#endif
