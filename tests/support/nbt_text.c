#include "support/nbt_text.h"

#include "formats/compression.h"

typedef struct text_reader {
    const char *at;
    tsi_buffer out;
    bool little;
} text_reader;

static void put_number(text_reader *reader, uint64_t value, size_t width)
{
    (reader->little ? tsi_buffer_append_le : tsi_buffer_append_be)(&reader->out, value, width);
}

static void put_count(text_reader *reader, size_t place, size_t count)
{
    for (size_t i = 0; i < 4; i++)
        reader->out.bytes[place + (reader->little ? i : 3 - i)] = (uint8_t)(count >> 8 * i);
}

static bool take(text_reader *reader, char letter)
{
    bool is_next = *reader->at == letter;
    reader->at += is_next;
    return is_next;
}

static void put_string(text_reader *reader)
{
    bool is_quoted = take(reader, '"');
    size_t length = strcspn(reader->at, is_quoted ? "\"" : ":");
    put_number(reader, length, 2);
    tsi_buffer_append(&reader->out, reader->at, length);
    reader->at += length + is_quoted;
}

static uint64_t take_integer(text_reader *reader)
{
    char *end;
    uint64_t value = strtoull(reader->at, &end, 0);
    if (end == reader->at)
        fail_with("no number at %.20s", reader->at);
    reader->at = end;
    return value;
}

static tsi_tag put_array(text_reader *reader)
{
    char letter = reader->at[0];
    size_t place = reader->out.size, count = 0;
    put_number(reader, 0, 4);
    for (reader->at += 2; !take(reader, ']'); take(reader, ',')) {
        uint64_t value = take_integer(reader);
        for (uint64_t left = take(reader, '*') ? take_integer(reader) : 1; left > 0;
             left--, count++)
            put_number(reader, value, letter == 'B' ? 1 : letter == 'I' ? 4 : 8);
    }
    put_count(reader, place, count);
    return letter == 'B' ? TSI_TAG_BYTES : letter == 'I' ? TSI_TAG_INTS : TSI_TAG_LONGS;
}

static tsi_tag put_scalar(text_reader *reader)
{
    static const char suffixes[] = "bs?Lfd";
    size_t length = strspn(reader->at, "-.0123456789");
    const char *suffix = strchr(suffixes, reader->at[length]);
    tsi_tag type = suffix ? (tsi_tag)(suffix - suffixes + 1) : TSI_TAG_INT;
    double real = strtod(reader->at, NULL);
    uint64_t bits = (uint64_t)(int64_t)real;
    if (length == 0)
        fail_with("no value at %.20s", reader->at);
    if (type == TSI_TAG_FLOAT)
        memcpy(&bits, &(float){(float)real}, sizeof(float));
    if (type == TSI_TAG_DOUBLE)
        memcpy(&bits, &real, sizeof real);
    put_number(reader, bits, (size_t)"\0\1\2\4\10\4\10"[type]);
    reader->at += length + (suffix != NULL);
    return type;
}

static tsi_tag put_value(text_reader *reader)
{
    size_t place = reader->out.size;
    if (*reader->at == '"') {
        put_string(reader);
        return TSI_TAG_STRING;
    }
    if (take(reader, '{')) {
        for (; !take(reader, '}'); take(reader, ',')) {
            place = reader->out.size;
            put_number(reader, 0, 1);
            put_string(reader);
            take(reader, ':');
            tsi_tag type = put_value(reader);
            reader->out.bytes[place] = (uint8_t)type;
        }
        put_number(reader, TSI_TAG_END, 1);
        return TSI_TAG_COMPOUND;
    }
    if (!take(reader, '['))
        return put_scalar(reader);
    if (reader->at[1] == ';')
        return put_array(reader);
    size_t count = 0;
    put_number(reader, 0, 5);
    for (; !take(reader, ']'); take(reader, ','), count++) {
        tsi_tag type = put_value(reader);
        reader->out.bytes[place] = (uint8_t)type;
    }
    put_count(reader, place + 1, count);
    return TSI_TAG_LIST;
}

static tsi_buffer encode(const char *text, bool little)
{
    text_reader reader = {text, {.context = test_context()}, little};
    tsi_buffer_append(&reader.out, "\12\0\0", 3);
    put_value(&reader);
    assert_string_equal(reader.at, "");
    return reader.out;
}

tsi_buffer document(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        fail_with("out of memory");
    tsi_buffer made = encode(text, false);
    free(text);
    return made;
}

tsi_buffer bedrock_document(const char *text)
{
    return encode(text, true);
}

tsi_buffer compressed(tsi_buffer plain, ts_wrapper wrapper)
{
    tsi_buffer packed = {.context = test_context()};
    assert_ok(tsi_compress((tsi_span){plain.bytes, plain.size}, wrapper, &packed, &test_error));
    tsi_buffer_free(&plain);
    return packed;
}
