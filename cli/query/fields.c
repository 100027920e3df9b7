#include "query/fields.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

const cJSON *find_field(const cJSON *object, const char *key)
{
    const cJSON *field = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(field) ? NULL : field;
}

typedef struct key_text {
    char text[32];
} key_text;

static key_text next_key(const char **list)
{
    key_text key = {""};
    size_t length = strcspn(*list, "|");
    memcpy(key.text, *list, length < sizeof key.text ? length : sizeof key.text - 1);
    *list += length + ((*list)[length] == '|');
    return key;
}

static ts_status check_present(const cJSON *object, const char *required, ts_error *error)
{
    while (*required) {
        key_text key = next_key(&required);
        if (!find_field(object, key.text))
            return fail(error, TS_ERR_ARGUMENT, "\"%s\" is missing", key.text);
    }
    return TS_OK;
}

/* Whether one letter added, dropped, changed or swapped with the next makes the two the same. */
static bool differ_by_a_slip(const char *a, const char *b)
{
    for (; *a && *a == *b; a++)
        b++;
    return (*a && strcmp(a + 1, b) == 0) || (*b && strcmp(a, b + 1) == 0) ||
           (*a && *b && strcmp(a + 1, b + 1) == 0) ||
           (*a && *b && a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0);
}

static key_text without_case_or_joiners(const char *name)
{
    key_text plain = {""};
    for (size_t length = 0; *name && length + 1 < sizeof plain.text; name++)
        if (*name != '_' && *name != '-')
            plain.text[length++] = (char)tolower((unsigned char)*name);
    return plain;
}

static ts_status check_spelling(const char *name, const char *keys, ts_error *error)
{
    key_text given = without_case_or_joiners(name);
    while (*keys) {
        key_text key = next_key(&keys), known = without_case_or_joiners(key.text);
        /* Too many words are a letter away from "at", "id", "op" and "to". */
        if (strcmp(given.text, known.text) == 0 ||
            (strlen(known.text) > 2 && differ_by_a_slip(given.text, known.text)))
            return fail(error, TS_ERR_ARGUMENT, "unknown field \"%.100s\"; did you mean \"%s\"?",
                        name, key.text);
    }
    return TS_OK;
}

ts_status check_fields(const cJSON *object, const char *required, const char *optional,
                       ts_error *error)
{
    uint64_t seen[2] = {0};
    const cJSON *field;
    cJSON_ArrayForEach (field, object) {
        int index = find_word(required, field->string);
        bool is_optional = index < 0;
        if (is_optional)
            index = find_word(optional, field->string);
        if (index < 0) {
            TRY(check_spelling(field->string, required, error));
            TRY(check_spelling(field->string, optional, error));
        } else if (seen[is_optional] >> index & 1) {
            return fail(error, TS_ERR_ARGUMENT, "\"%s\" is given twice", field->string);
        } else {
            seen[is_optional] |= UINT64_C(1) << index;
        }
    }
    return check_present(object, required, error);
}

const cJSON *find_foreign_field(const cJSON *field, const char *required, const char *optional)
{
    while (field &&
           (find_word(required, field->string) >= 0 || find_word(optional, field->string) >= 0))
        field = field->next;
    return field;
}

ts_status read_bool(const cJSON *object, const char *key, bool *value, ts_error *error)
{
    const cJSON *field = find_field(object, key);
    if (field && !cJSON_IsBool(field))
        return fail(error, TS_ERR_ARGUMENT, "\"%s\" must be true or false", key);
    if (field)
        *value = cJSON_IsTrue(field);
    return TS_OK;
}

ts_status read_flag(const cJSON *object, const char *key, uint32_t bit, uint32_t *flags,
                    ts_error *error)
{
    bool is_set = false;
    TRY(read_bool(object, key, &is_set, error));
    *flags |= is_set ? bit : 0;
    return TS_OK;
}

ts_status read_string(const cJSON *object, const char *key, const char **value, ts_error *error)
{
    const cJSON *field = find_field(object, key);
    if (field && !cJSON_IsString(field))
        return fail(error, TS_ERR_ARGUMENT, "\"%s\" must be a string", key);
    if (field)
        *value = field->valuestring;
    return TS_OK;
}

ts_status read_choice(const cJSON *object, const char *key, const char *choices, uint32_t *value,
                      ts_error *error)
{
    const cJSON *field = find_field(object, key);
    if (!field)
        return TS_OK;
    int index = cJSON_IsString(field) ? find_word(choices, field->valuestring) : -1;
    if (index < 0)
        return fail(error, TS_ERR_ARGUMENT, "\"%s\" must be one of %s", key, choices);
    *value = (uint32_t)index;
    return TS_OK;
}

static bool is_finite_number(const cJSON *value)
{
    return cJSON_IsNumber(value) && isfinite(value->valuedouble);
}

ts_status read_number(const cJSON *object, const char *key, double *value, ts_error *error)
{
    const cJSON *field = find_field(object, key);
    if (field && !is_finite_number(field))
        return fail(error, TS_ERR_ARGUMENT, "\"%s\" must be a finite number", key);
    if (field)
        *value = field->valuedouble;
    return TS_OK;
}

ts_status read_numbers(const cJSON *object, const char *key, double *values, size_t count,
                       ts_error *error)
{
    const cJSON *field = find_field(object, key);
    if (!field)
        return TS_OK;
    const cJSON *item = cJSON_IsArray(field) ? field->child : NULL;
    size_t taken = 0;
    for (; item && taken < count && is_finite_number(item); item = item->next)
        values[taken++] = item->valuedouble;
    if (item || taken < count)
        return fail(error, TS_ERR_ARGUMENT, "\"%s\" must be an array of %zu finite numbers", key,
                    count);
    return TS_OK;
}

ts_status read_count(const cJSON *object, const char *key, uint32_t limit, uint32_t *value,
                     ts_error *error)
{
    const cJSON *field = find_field(object, key);
    if (!field)
        return TS_OK;
    if (!cJSON_IsNumber(field) || !is_whole_between(field->valuedouble, 0, limit))
        return fail(error, TS_ERR_ARGUMENT, "\"%s\" must be a whole number from 0 to %u", key,
                    (unsigned)limit);
    *value = (uint32_t)field->valuedouble;
    return TS_OK;
}

ts_status read_cell(const cJSON *object, const char *key, ts_cell *cell, ts_error *error)
{
    double values[3] = {cell->x, cell->y, cell->z};
    TRY(read_numbers(object, key, values, 3, error));
    for (size_t axis = 0; axis < 3; axis++) {
        if (!is_whole_between(values[axis], -TS_COORDINATE_LIMIT, TS_COORDINATE_LIMIT))
            return fail(error, TS_ERR_ARGUMENT,
                        "\"%s\" is a cell, so it must be three whole numbers within %d of 0", key,
                        TS_COORDINATE_LIMIT);
    }
    *cell = (ts_cell){(int32_t)values[0], (int32_t)values[1], (int32_t)values[2]};
    return TS_OK;
}
