#include "output/number.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *write_whole(char *text, uint64_t value)
{
    size_t length = 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10)
        length++;
    for (size_t i = length; i-- > 0; value /= 10)
        text[i] = (char)('0' + value % 10);
    return text + length;
}

/* Steele and White's method, in units of half the gap between doubles: digits are written until
 * what is left over is less than that margin. From 2^-7 up, ten times a unit fits 64 bits. */
static char *write_fraction(char *text, double magnitude)
{
    int exponent;
    uint64_t mantissa = (uint64_t)(frexp(magnitude, &exponent) * 0x1p53);
    int shift = DBL_MANT_DIG + 1 - exponent;
    uint64_t one = UINT64_C(1) << shift;
    uint64_t rest = mantissa * 2 % one;
    for (uint64_t margin = 10;; margin *= 10) {
        rest *= 10;
        uint64_t digit = rest >> shift;
        rest &= one - 1;
        bool down_is_near = rest < margin;
        bool up_is_near = one - rest < margin;
        bool up_is_nearer = rest * 2 > one || (rest * 2 == one && digit % 2);
        *text++ = (char)('0' + digit + (up_is_near && up_is_nearer));
        if (down_is_near || up_is_near)
            return text;
    }
}

static size_t format_by_trial(double value, char text[NUMBER_CAPACITY])
{
    int length = 0;
    for (int digits = isnormal(value) ? DBL_DIG : 1; digits <= DBL_DECIMAL_DIG; digits++) {
        length = snprintf(text, NUMBER_CAPACITY, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    return (size_t)length;
}

size_t format_number(double value, char text[NUMBER_CAPACITY])
{
    /* printf would take most of a query's time, so it gets only the rare magnitudes. */
    double magnitude = fabs(value);
    if (magnitude != 0 && !(magnitude >= 0x1p-7 && magnitude < 0x1p52))
        return format_by_trial(value, text);

    char *end = text;
    if (value < 0)
        *end++ = '-';
    uint64_t whole = (uint64_t)magnitude;
    end = write_whole(end, whole);
    if ((double)whole != magnitude) {
        *end++ = '.';
        end = write_fraction(end, magnitude);
    }
    *end = '\0';
    return (size_t)(end - text);
}

static char *write_numbers(char *text, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            *text++ = ',';
        text += format_number(values[i], text);
    }
    return text;
}

phrase numbers_phrase(const double *values, size_t count)
{
    phrase result = {""};
    write_numbers(result.text, values, count);
    return result;
}

phrase cell_phrase(ts_cell cell)
{
    return numbers_phrase((double[]){cell.x, cell.y, cell.z}, 3);
}

phrase span_phrase(const double from[3], const double to[3])
{
    static const char link[] = " to ";
    phrase result;
    char *end = write_numbers(result.text, from, 3);
    memcpy(end, link, sizeof link);
    write_numbers(end + strlen(link), to, 3);
    return result;
}

phrase count_phrase(uint64_t count, const char *noun)
{
    phrase result;
    snprintf(result.text, sizeof result.text, "%" PRIu64 " %s%s", count, noun,
             count == 1 ? "" : "s");
    return result;
}
