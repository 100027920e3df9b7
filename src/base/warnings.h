/* Collecting warnings. */
#ifndef TSI_BASE_WARNINGS_H
#define TSI_BASE_WARNINGS_H

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"

/* Start one as {.text.context = context}. */
struct ts_warnings {
    tsi_arena text;
    TSI_ARRAY(const char *) lines;
    size_t left_out; /* past the limit or for lack of memory; a last line says so */
};

void tsi_warn(ts_warnings *warnings, const char *format, ...) TSI_PRINTF(2, 3);
void tsi_warnings_append(ts_warnings *warnings, const ts_warnings *more);
void tsi_warnings_free(ts_warnings *warnings);

#endif
