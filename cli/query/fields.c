#include "query/fields.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const cJSON *find_field(const cJSON *object, const char *key)
{
    const cJSON *field = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(field) ? NULL : field;
}

static ts_status check_present(const cJSON *object, const char *required, ts_error *error)
{
    while (*required) {
        char key[32] = "";
        size_t length = strcspn(required, "|");
        memcpy(key, required, length < sizeof key ? length : sizeof key - 1);
        if (!find_field(object, key))
            return fail(error, TS_ERR_ARGUMENT, "\"%s\" is missing", key);
        required += length + (required[length] == '|');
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
        if (index < 0)
            return fail(error, TS_ERR_ARGUMENT, "unknown field \"%.100s\"; expected %s%s%s",
                        field->string, required, *required ? "|" : "", optional);
        if (seen[is_optional] >> index & 1)
            return fail(error, TS_ERR_ARGUMENT, "\"%s\" is given twice", field->string);
        seen[is_optional] |= UINT64_C(1) << index;
    }
    return check_present(object, required, error);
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
