/* The plain values of a pack's JSON. */
#include "blocks/pack/reader.h"

#include <math.h>
#include <stdio.h>

/* An object with more keys is searched for repeats with a map. */
enum { FEW_KEYS = 16 };

int tsi_word_position(const char *words, tsi_slice word)
{
    for (int position = 0; *words != '\0'; position++) {
        size_t length = 0;
        while (words[length] != ',' && words[length] != '\0')
            length++;
        if (tsi_slice_equal((tsi_slice){words, length}, word))
            return position;
        words += length + (words[length] == ',' ? strlen(", ") : 0);
    }
    return -1;
}

ts_status tsi_read_type(tsi_pack_reader *reader, const tsi_node *node, tsi_node_type type)
{
    reader->place = node;
    if (node->type != type)
        return tsi_read_fail(reader, node, "expected %s, but found %s", tsi_node_type_name(type),
                             tsi_node_type_name(node->type));
    return TS_OK;
}

static ts_status check_repeats(tsi_pack_reader *reader, const tsi_node *node, tsi_map *seen)
{
    TSI_FOR_CHILDREN (child, node) {
        size_t count = seen->count;
        if (node->count > FEW_KEYS && !tsi_map_put(seen, child->key, strlen(child->key), 0))
            return tsi_fail_memory(reader->error);
        if (node->count > FEW_KEYS ? seen->count == count
                                   : tsi_node_member(node, child->key) != child)
            return tsi_read_fail(reader, child, "this key is given twice");
    }
    return TS_OK;
}

ts_status tsi_read_object(tsi_pack_reader *reader, const tsi_node *node, const char *keys)
{
    TSI_TRY(tsi_read_type(reader, node, TSI_NODE_OBJECT));
    /* Their keys are checked by the tests, which read them as files. */
    if (reader->pack->is_embedded)
        return TS_OK;
    tsi_map seen = {.keys.context = reader->scratch.context};
    ts_status status = check_repeats(reader, node, &seen);
    tsi_map_free(&seen);
    TSI_TRY(status);
    TSI_FOR_CHILDREN (child, node)
        if (keys && tsi_word_position(keys, tsi_slice_of(child->key)) < 0 &&
            !tsi_same_word(child->key, "description"))
            return tsi_read_fail(reader, child, "unknown key; here there can be %s", keys);
    return TS_OK;
}

ts_status tsi_read_string(tsi_pack_reader *reader, const tsi_node *node, const char **text)
{
    TSI_TRY(tsi_read_type(reader, node, TSI_NODE_STRING));
    *text = node->string;
    return TS_OK;
}

ts_status tsi_read_number(tsi_pack_reader *reader, const tsi_node *node, double *number)
{
    TSI_TRY(tsi_read_type(reader, node, TSI_NODE_NUMBER));
    if (!isfinite(node->number))
        return tsi_read_fail(reader, node, "the number is too large");
    *number = node->number;
    return TS_OK;
}

ts_status tsi_read_integer(tsi_pack_reader *reader, const tsi_node *node, int32_t *number)
{
    double real;
    TSI_TRY(tsi_read_number(reader, node, &real));
    if (fabs(real) > INT32_MAX || real != floor(real))
        return tsi_read_fail(reader, node, "expected a whole number, but found %g", real);
    *number = (int32_t)real;
    return TS_OK;
}

ts_status tsi_read_numbers(tsi_pack_reader *reader, const tsi_node *node, double *numbers,
                           uint32_t count)
{
    if (node->type != TSI_NODE_ARRAY)
        return tsi_read_fail(reader, node, "expected a list of %u numbers, but found %s", count,
                             tsi_node_type_name(node->type));
    if (node->count != count)
        return tsi_read_fail(reader, node, "expected %u numbers, but found %u", count, node->count);
    const tsi_node *child = node->first;
    for (uint32_t i = 0; i < count; i++, child = child->next)
        TSI_TRY(tsi_read_number(reader, child, &numbers[i]));
    reader->place = node;
    return TS_OK;
}

ts_status tsi_read_choice(tsi_pack_reader *reader, const tsi_node *node, const char *words,
                          uint32_t *choice)
{
    const char *word;
    TSI_TRY(tsi_read_string(reader, node, &word));
    int position = tsi_word_position(words, tsi_slice_of(word));
    if (position < 0)
        return tsi_read_fail(reader, node, "\"%.100s\" is not one of %s", word, words);
    *choice = (uint32_t)position;
    return TS_OK;
}

ts_status tsi_read_value(tsi_pack_reader *reader, const tsi_node *node, const char **text)
{
    if (node->type == TSI_NODE_BOOL) {
        *text = node->truth ? "true" : "false";
        return TS_OK;
    }
    if (node->type != TSI_NODE_NUMBER)
        return tsi_read_string(reader, node, text);
    int32_t number;
    TSI_TRY(tsi_read_integer(reader, node, &number));
    char digits[sizeof "-2147483648"];
    int length = snprintf(digits, sizeof digits, "%d", (int)number);
    *text = tsi_arena_text(&reader->scratch, digits, (size_t)length);
    return *text ? TS_OK : tsi_fail_memory(reader->error);
}

ts_status tsi_read_list(tsi_pack_reader *reader, const tsi_node *node, size_t item_size,
                        void **items)
{
    TSI_TRY(tsi_read_type(reader, node, TSI_NODE_ARRAY));
    *items = tsi_arena_alloc(&reader->scratch, node->count, item_size);
    return *items ? TS_OK : tsi_fail_memory(reader->error);
}

static ts_status read_test_value(tsi_pack_reader *reader, const tsi_node *node, const char **text)
{
    TSI_TRY(tsi_read_value(reader, node, text));
    reader->place = node;
    if (strchr(*text, ','))
        return tsi_read_fail(reader, node, "write | between values, not a comma");
    return tsi_check_word("property", tsi_slice_of(node->key), reader->error);
}

/* Returns where the copy's NUL lies. */
static char *append(char *end, const char *text)
{
    size_t length = strlen(text);
    memcpy(end, text, length + 1);
    return end + length;
}

/* Joins a list's strings, or an object's keys and values as "key=value". */
static ts_status join(tsi_pack_reader *reader, const tsi_node *node, char separator,
                      const char **text)
{
    const char **values =
        (const char **)tsi_arena_alloc(&reader->scratch, node->count, sizeof *values);
    if (!values)
        return tsi_fail_memory(reader->error);
    size_t size = 1, index = 0;
    TSI_FOR_CHILDREN (child, node) {
        TSI_TRY((child->key ? read_test_value : tsi_read_string)(reader, child, &values[index]));
        size += strlen(values[index++]) + 1 + (child->key ? strlen(child->key) + 1 : 0);
    }
    char *end = tsi_arena_alloc(&reader->scratch, size, 1);
    if (!end)
        return tsi_fail_memory(reader->error);
    *text = end;
    TSI_FOR_CHILDREN (child, node) {
        if (child->key) {
            end = append(end, child->key);
            *end++ = '=';
        }
        end = append(end, *values++);
        if (child->next)
            *end++ = separator;
    }
    reader->place = node;
    return TS_OK;
}

ts_status tsi_read_condition(tsi_pack_reader *reader, const tsi_node *node, const char **text)
{
    *text = NULL;
    if (!node)
        return TS_OK;
    TSI_TRY(tsi_read_object(reader, node, NULL));
    return join(reader, node, ',', text);
}

ts_status tsi_read_selector(tsi_pack_reader *reader, const tsi_node *node, const char **text)
{
    return node->type == TSI_NODE_ARRAY ? join(reader, node, ' ', text)
                                        : tsi_read_string(reader, node, text);
}
