#include "output/json.h"

#include "output/number.h"
#include "output/utf8.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void hand_over(json_writer *json)
{
    fwrite(json->pending, 1, json->used, stdout);
    json->used = 0;
}

static void put(json_writer *json, char byte)
{
    if (json->used == sizeof json->pending)
        hand_over(json);
    json->pending[json->used++] = byte;
}

static void put_bytes(json_writer *json, const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put(json, bytes[i]);
}

static void put_string(json_writer *json, const char *text, size_t size)
{
    put(json, '"');
    for (const char *end = text + size; text < end;) {
        uint32_t character;
        size_t length = decode_utf8(text, &character);
        if (length == 0 || is_control(character)) {
            char escape[16];
            int written = snprintf(escape, sizeof escape, "\\u%04x", length ? character : 0xfffd);
            put_bytes(json, escape, (size_t)written);
        } else {
            if (character == '"' || character == '\\')
                put(json, '\\');
            put_bytes(json, text, length);
        }
        text += length ? length : 1;
    }
    put(json, '"');
}

static void start_value(json_writer *json, const char *key)
{
    if (json->after_value)
        put(json, ',');
    json->after_value = true;
    if (key) {
        put_string(json, key, strlen(key));
        put(json, ':');
    }
}

void json_open(json_writer *json, const char *key, char bracket)
{
    start_value(json, key);
    put(json, bracket);
    json->after_value = false;
}

void json_close(json_writer *json, char bracket)
{
    put(json, bracket);
    json->after_value = true;
}

void json_break_line(json_writer *json)
{
    start_value(json, NULL);
    put(json, '\n');
    json->after_value = false;
}

void json_finish(json_writer *json)
{
    put(json, '\n');
    hand_over(json);
    json->after_value = false;
}

void json_verbatim(json_writer *json, const char *key, const char *text, size_t length)
{
    start_value(json, key);
    put_bytes(json, text, length);
}

static void json_word(json_writer *json, const char *key, const char *word)
{
    json_verbatim(json, key, word, strlen(word));
}

void json_string(json_writer *json, const char *key, const char *value)
{
    if (value) {
        start_value(json, key);
        put_string(json, value, strlen(value));
    } else {
        json_word(json, key, "null");
    }
}

void json_number(json_writer *json, const char *key, double value)
{
    char text[NUMBER_CAPACITY];
    if (isfinite(value))
        json_verbatim(json, key, text, format_number(value, text));
    else
        json_word(json, key, "null");
}

void json_bool(json_writer *json, const char *key, bool value)
{
    json_word(json, key, value ? "true" : "false");
}

void json_numbers(json_writer *json, const char *key, const double *values, size_t count)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < count; i++)
        json_number(json, NULL, values[i]);
    json_close(json, ']');
}

void json_span(json_writer *json, const char *key, const double from[3], const double to[3])
{
    json_numbers(json, key, (double[]){from[0], from[1], from[2], to[0], to[1], to[2]}, 6);
}

void json_cell(json_writer *json, const char *key, ts_cell cell)
{
    json_numbers(json, key, (double[]){cell.x, cell.y, cell.z}, 3);
}

void json_cells(json_writer *json, const char *key, const ts_cell *cells, size_t count)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < count; i++)
        json_cell(json, NULL, cells[i]);
    json_close(json, ']');
}

void json_warnings(json_writer *json, const ts_warnings *warnings)
{
    for (size_t i = 0; i < ts_warnings_count(warnings); i++)
        json_string(json, NULL, ts_warnings_item(warnings, i));
}

void json_comma_list(json_writer *json, const char *key, const char *list)
{
    json_open(json, key, '[');
    while (*(list += strspn(list, ", \t\r\n"))) {
        size_t length = strcspn(list, ",");
        size_t trimmed = length;
        while (trimmed > 0 && isspace((unsigned char)list[trimmed - 1]))
            trimmed--;
        start_value(json, NULL);
        put_string(json, list, trimmed);
        list += length;
    }
    json_close(json, ']');
}
