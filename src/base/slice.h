/* Pieces of text that need not end in NUL. Nothing here depends on the locale, and only ASCII
 * letters have a case. */
#ifndef TSI_BASE_SLICE_H
#define TSI_BASE_SLICE_H

#include "trueshape/base.h"

#include <string.h>

typedef struct tsi_slice {
    const char *text;
    size_t length;
} tsi_slice;

/* The arguments for "%.*s". */
#define TSI_SLICE_ARGS(slice) (int)(slice).length, (slice).text

/* NULL gives an empty slice. */
static inline tsi_slice tsi_slice_of(const char *text)
{
    return text ? (tsi_slice){text, strlen(text)} : (tsi_slice){"", 0};
}

static inline char tsi_ascii_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

tsi_slice tsi_slice_trim(tsi_slice slice);
/* What follows the last / or \. */
tsi_slice tsi_slice_file_name(const char *path);
bool tsi_slice_equal(tsi_slice a, tsi_slice b);

/* These ignore case. */
bool tsi_slice_is(tsi_slice slice, const char *word);
bool tsi_slice_starts_with(tsi_slice slice, const char *start);
bool tsi_slice_ends_with(tsi_slice slice, const char *end);
bool tsi_slice_contains(tsi_slice slice, tsi_slice part);
bool tsi_list_has(tsi_slice list, char separator, tsi_slice item);

/* Takes the next item off a list and trims it; false once `rest` is used up. */
bool tsi_list_next(tsi_slice *rest, char separator, tsi_slice *item);

/* The whole slice must be the number, apart from blanks around it. */
bool tsi_slice_integer(tsi_slice slice, int32_t *value);
/* Decimal, with an optional exponent; finite, and right to within a few units in the last place. */
bool tsi_slice_real(tsi_slice slice, double *value);
/* A comma list of exactly `count` numbers. */
bool tsi_list_integers(tsi_slice list, int32_t *values, size_t count);

#endif
