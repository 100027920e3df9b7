#include "arguments/arguments.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define FLAG_ROW(id, name, value, help) {name, value, help},
const flag_info flag_table[FLAG_COUNT] = {EACH_FLAG(FLAG_ROW)};

static ts_status find_flag(const char *word, size_t length, flag *id, ts_error *error)
{
    if (length == 2 && (word[1] == 'o' || word[1] == 'h')) {
        *id = word[1] == 'o' ? FLAG_OUTPUT : FLAG_HELP;
        return TS_OK;
    }
    for (*id = 0; *id < FLAG_COUNT && word[1] == '-'; ++*id) {
        const char *name = flag_table[*id].name;
        if (strlen(name) == length - 2 && memcmp(name, word + 2, length - 2) == 0)
            return TS_OK;
    }
    return fail(error, BAD_USAGE, "there is no flag %.*s", (int)length, word);
}

/* Takes the flag at argv[*index], and its value if that is the next argument. */
static ts_status take_flag(int argc, char **argv, int *index, arguments *line, ts_error *error)
{
    const char *word = argv[*index];
    size_t length = strcspn(word, "=");
    const char *value = word[length] ? word + length + 1 : NULL;
    flag id;
    TRY(find_flag(word, length, &id, error));
    const flag_info *info = &flag_table[id];
    if (value && !info->value)
        return fail(error, BAD_USAGE, "--%s takes no value", info->name);
    if (info->value && !value && *index + 1 < argc && strncmp(argv[*index + 1], "--", 2) != 0)
        value = argv[++*index];
    if (info->value && (!value || !*value))
        return fail(error, BAD_USAGE, "--%s needs a value: %s", info->name, info->value);

    line->given |= (flag_set)1 << id;
    line->values[id] = value;
    if (id == FLAG_PACK)
        line->packs[line->pack_count++] = value;
    return TS_OK;
}

ts_status parse_arguments(int argc, char **argv, arguments *line, ts_error *error)
{
    *line = (arguments){.words = (const char **)allocate((size_t)argc, sizeof(char *)),
                        .packs = (const char **)allocate((size_t)argc, sizeof(char *))};
    bool flags_ended = false;
    for (int i = 1; i < argc; i++) {
        if (!flags_ended && strcmp(argv[i], "--") == 0)
            flags_ended = true;
        else if (!flags_ended && argv[i][0] == '-' && argv[i][1] != '\0')
            TRY(take_flag(argc, argv, &i, line, error));
        else if (line->command)
            line->words[line->word_count++] = argv[i];
        else
            line->command = argv[i];
    }
    return TS_OK;
}

void free_arguments(arguments *line)
{
    free((void *)line->words);
    free((void *)line->packs);
}

#define bad_value(line, id, error, format, ...)                                                    \
    fail((error), BAD_USAGE, "--%s %.100s: expected " format, flag_table[id].name,                 \
         (line)->values[id], __VA_ARGS__)

/* Returns how many finite numbers the whole text is, or 0 if it is anything else. */
static size_t scan_numbers(const char *text, double *values, size_t capacity)
{
    for (size_t count = 0; count < capacity;) {
        char *end;
        values[count] = strtod(text, &end);
        if (end == text || !isfinite(values[count++]))
            return 0;
        text = end + strspn(end, " ");
        if (*text == '\0')
            return count;
        if (*text != ',' && *text != ':')
            return 0;
        text++;
    }
    return 0;
}

static size_t scan_coordinates(const char *text, int32_t *values, size_t capacity)
{
    double numbers[6];
    size_t count = scan_numbers(text, numbers, capacity);
    for (size_t i = 0; i < count; i++) {
        if (!is_whole_between(numbers[i], -TS_COORDINATE_LIMIT, TS_COORDINATE_LIMIT))
            return 0;
        values[i] = (int32_t)numbers[i];
    }
    return count;
}

ts_status flag_numbers(const arguments *line, flag id, double *values, size_t count,
                       ts_error *error)
{
    if (line->values[id] && scan_numbers(line->values[id], values, count) != count)
        return bad_value(line, id, error, "%s, in finite numbers", flag_table[id].value);
    return TS_OK;
}

ts_status flag_count(const arguments *line, flag id, uint32_t lowest, uint32_t highest,
                     uint32_t *value, ts_error *error)
{
    double number;
    if (!line->values[id])
        return TS_OK;
    if (!scan_numbers(line->values[id], &number, 1) || !is_whole_between(number, lowest, highest))
        return bad_value(line, id, error, "a whole number from %u to %u", (unsigned)lowest,
                         (unsigned)highest);
    *value = (uint32_t)number;
    return TS_OK;
}

static ts_status bad_coordinates(const arguments *line, flag id, const char *form, ts_error *error)
{
    return bad_value(line, id, error, "%s, in whole numbers within %d of 0", form,
                     TS_COORDINATE_LIMIT);
}

ts_status flag_height(const arguments *line, flag id, int32_t *height, ts_error *error)
{
    if (line->values[id] && !scan_coordinates(line->values[id], height, 1))
        return bad_coordinates(line, id, "Y", error);
    return TS_OK;
}

ts_status flag_cell(const arguments *line, flag id, ts_cell *cell, ts_error *error)
{
    int32_t values[3];
    if (!line->values[id])
        return TS_OK;
    if (scan_coordinates(line->values[id], values, 3) != 3)
        return bad_coordinates(line, id, "X,Y,Z", error);
    *cell = (ts_cell){values[0], values[1], values[2]};
    return TS_OK;
}

ts_status flag_area(const arguments *line, flag id, ts_area *area, ts_error *error)
{
    int32_t given[6];
    if (!line->values[id])
        return TS_OK;
    size_t count = scan_coordinates(line->values[id], given, 6);
    if (count == 6)
        *area = area_between((ts_cell){given[0], given[1], given[2]},
                             (ts_cell){given[3], given[4], given[5]});
    else if (count == 4)
        *area = area_between((ts_cell){given[0], -TS_COORDINATE_LIMIT, given[1]},
                             (ts_cell){given[2], TS_COORDINATE_LIMIT, given[3]});
    else
        return bad_coordinates(line, id, "X1,Z1,X2,Z2 or X1,Y1,Z1,X2,Y2,Z2", error);
    return TS_OK;
}

ts_status flag_amount(const arguments *line, flag id, uint64_t unit, uint64_t *amount,
                      ts_error *error)
{
    static const char prefixes[] = "BKMGT";
    if (!line->values[id])
        return TS_OK;
    char *end;
    double number = strtod(line->values[id], &end);
    end += strspn(end, " ");
    const char *prefix = *end ? strchr(prefixes, toupper((unsigned char)*end)) : NULL;
    if (prefix) {
        unit = UINT64_C(1) << 10 * (prefix - prefixes);
        end += strcasecmp(end + 1, "iB") == 0 ? 3 : strcasecmp(end + 1, "B") == 0 ? 2 : 1;
    }
    number *= (double)unit;
    if (*end || !(number >= 1 && number <= 0x1p62))
        return bad_value(line, id, error, "a positive amount, such as %s", "512M or 2G");
    *amount = (uint64_t)number;
    return TS_OK;
}

ts_status flag_choice(const arguments *line, flag id, const char *choices, uint32_t *value,
                      ts_error *error)
{
    if (!line->values[id])
        return TS_OK;
    int index = find_word(choices, line->values[id]);
    if (index < 0)
        return bad_value(line, id, error, "one of %s", choices);
    *value = (uint32_t)index;
    return TS_OK;
}

static bool scan_bit(const char **text, unsigned long *bit)
{
    char *end;
    bool starts_well = isdigit((unsigned char)**text);
    *bit = strtoul(*text, &end, 10);
    *text = end;
    return starts_well && *bit < 32;
}

ts_status flag_bits(const arguments *line, flag id, uint32_t *bits, ts_error *error)
{
    for (const char *text = line->values[id]; text; text = *text ? text + 1 : NULL) {
        unsigned long first, last;
        bool is_good = scan_bit(&text, &first);
        last = first;
        if (is_good && *text == '-') {
            text++;
            is_good = scan_bit(&text, &last) && last >= first;
        }
        if (!is_good || (*text && *text != ','))
            return bad_value(line, id, error, "numbers below 32, such as %s", "3 or 1,4-5");
        for (; first <= last; first++)
            *bits |= UINT32_C(1) << first;
    }
    return TS_OK;
}

ts_status flag_turn(const arguments *line, uint32_t *mirror, int32_t *quarter_turns,
                    ts_error *error)
{
    uint32_t turns = 0, axis = 0;
    TRY(flag_choice(line, FLAG_ROTATE, "0|90|180|270", &turns, error));
    TRY(flag_choice(line, FLAG_MIRROR, "x|z", &axis, error));
    *quarter_turns = (int32_t)turns;
    *mirror = has_flag(line, FLAG_MIRROR) ? TS_MIRROR_X + axis : TS_MIRROR_NONE;
    return TS_OK;
}
