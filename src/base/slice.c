#include "base/slice.h"

#include <math.h>

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

static bool same_letters(const char *a, const char *b, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (tsi_ascii_lower(a[i]) != tsi_ascii_lower(b[i]))
            return false;
    return true;
}

tsi_slice tsi_slice_trim(tsi_slice slice)
{
    while (slice.length > 0 && is_blank(slice.text[0]))
        slice = (tsi_slice){slice.text + 1, slice.length - 1};
    while (slice.length > 0 && is_blank(slice.text[slice.length - 1]))
        slice.length--;
    return slice;
}

tsi_slice tsi_slice_file_name(const char *path)
{
    tsi_slice whole = tsi_slice_of(path);
    size_t start = whole.length;
    while (start > 0 && whole.text[start - 1] != '/' && whole.text[start - 1] != '\\')
        start--;
    return (tsi_slice){whole.text + start, whole.length - start};
}

bool tsi_slice_equal(tsi_slice a, tsi_slice b)
{
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

bool tsi_slice_is(tsi_slice slice, const char *word)
{
    return slice.length == strlen(word) && same_letters(slice.text, word, slice.length);
}

bool tsi_slice_starts_with(tsi_slice slice, const char *start)
{
    size_t length = strlen(start);
    return slice.length >= length && same_letters(slice.text, start, length);
}

bool tsi_slice_ends_with(tsi_slice slice, const char *end)
{
    size_t length = strlen(end);
    return slice.length >= length && same_letters(slice.text + slice.length - length, end, length);
}

bool tsi_slice_contains(tsi_slice slice, tsi_slice part)
{
    for (size_t at = 0; at + part.length <= slice.length; at++)
        if (same_letters(slice.text + at, part.text, part.length))
            return true;
    return false;
}

bool tsi_list_has(tsi_slice list, char separator, tsi_slice item)
{
    for (tsi_slice next; tsi_list_next(&list, separator, &next);)
        if (next.length == item.length && same_letters(next.text, item.text, item.length))
            return true;
    return false;
}

bool tsi_list_next(tsi_slice *rest, char separator, tsi_slice *item)
{
    if (rest->length == 0)
        return false;
    const char *end = memchr(rest->text, separator, rest->length);
    size_t length = end ? (size_t)(end - rest->text) : rest->length;
    size_t used = end ? length + 1 : length;
    *item = tsi_slice_trim((tsi_slice){rest->text, length});
    *rest = (tsi_slice){rest->text + used, rest->length - used};
    return true;
}

static bool take(tsi_slice *rest, char letter)
{
    if (rest->length == 0 || tsi_ascii_lower(rest->text[0]) != letter)
        return false;
    *rest = (tsi_slice){rest->text + 1, rest->length - 1};
    return true;
}

static double take_sign(tsi_slice *rest)
{
    if (take(rest, '-'))
        return -1;
    take(rest, '+');
    return 1;
}

/* Appends digits to `value`, and returns how many there were. */
static size_t take_digits(tsi_slice *rest, double *value)
{
    size_t count = 0;
    for (; count < rest->length && rest->text[count] >= '0' && rest->text[count] <= '9'; count++)
        *value = *value * 10 + (rest->text[count] - '0');
    *rest = (tsi_slice){rest->text + count, rest->length - count};
    return count;
}

bool tsi_slice_integer(tsi_slice slice, int32_t *value)
{
    tsi_slice rest = tsi_slice_trim(slice);
    double sign = take_sign(&rest), size = 0;
    if (take_digits(&rest, &size) == 0 || rest.length > 0 || size > INT32_MAX)
        return false;
    *value = (int32_t)(sign * size);
    return true;
}

bool tsi_slice_real(tsi_slice slice, double *value)
{
    tsi_slice rest = tsi_slice_trim(slice);
    double sign = take_sign(&rest), digits = 0, scale = 1;
    size_t whole = take_digits(&rest, &digits);
    size_t places = take(&rest, '.') ? take_digits(&rest, &digits) : 0;
    int32_t exponent = 0;
    if (whole + places == 0 ||
        (take(&rest, 'e') ? !tsi_slice_integer(rest, &exponent) : rest.length))
        return false;
    /* Not pow(), whose last bit differs between C libraries. */
    double power = exponent - (double)places;
    for (int step = 0; step < fabs(power) && isfinite(scale); step++)
        scale *= 10;
    *value = sign * (power < 0 ? digits / scale : digits * scale);
    return isfinite(*value);
}

bool tsi_list_integers(tsi_slice list, int32_t *values, size_t count)
{
    tsi_slice item;
    for (size_t i = 0; i < count; i++)
        if (!tsi_list_next(&list, ',', &item) || !tsi_slice_integer(item, &values[i]))
            return false;
    return tsi_slice_trim(list).length == 0;
}
