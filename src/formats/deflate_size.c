/* The layouts are those of RFC 1950, 1951 and 1952. */
#include "formats/deflate_size.h"

#include <string.h>

enum { LONGEST_CODE = 15, END_OF_BLOCK = 256, LITERAL_CODES = 288, DISTANCE_CODES = 32 };

typedef struct bit_reader {
    tsi_span input;
    uint64_t at; /* in bits; may pass the end, where every bit is 0 */
} bit_reader;

static bool is_cut(const bit_reader *reader)
{
    return reader->at > (uint64_t)reader->input.size * 8;
}

static uint32_t take_bits(bit_reader *reader, uint32_t count)
{
    uint32_t value = 0;
    for (uint32_t i = 0; i < count; i++, reader->at++) {
        if (reader->at / 8 < reader->input.size)
            value |= (uint32_t)(reader->input.bytes[reader->at / 8] >> reader->at % 8 & 1) << i;
    }
    return value;
}

/* A canonical Huffman code: its symbols in order of length, and how many have each length. */
typedef struct code {
    uint16_t counts[LONGEST_CODE + 1];
    uint16_t symbols[LITERAL_CODES];
} code;

static void make_code(code *made, const uint8_t *lengths, size_t count)
{
    uint16_t places[LONGEST_CODE + 1] = {0};
    *made = (code){0};
    for (size_t symbol = 0; symbol < count; symbol++)
        made->counts[lengths[symbol]]++;
    for (size_t length = 1; length < LONGEST_CODE; length++)
        places[length + 1] = places[length] + made->counts[length];
    for (size_t symbol = 0; symbol < count; symbol++) {
        if (lengths[symbol] > 0)
            made->symbols[places[lengths[symbol]]++] = (uint16_t)symbol;
    }
}

/* -1 if the bits are no symbol's. */
static int32_t take_symbol(bit_reader *reader, const code *table)
{
    uint32_t rank = 0, shorter = 0; /* among the codes of this length, and how many are shorter */
    for (size_t length = 1; length <= LONGEST_CODE; length++) {
        rank = rank * 2 + take_bits(reader, 1);
        if (rank < table->counts[length])
            return table->symbols[shorter + rank];
        rank -= table->counts[length];
        shorter += table->counts[length];
    }
    return -1;
}

static void make_fixed_codes(code *literals, code *distances)
{
    uint8_t lengths[LITERAL_CODES];
    for (size_t symbol = 0; symbol < LITERAL_CODES; symbol++)
        lengths[symbol] = symbol < 144 || symbol >= 280 ? 8 : symbol < END_OF_BLOCK ? 9 : 7;
    make_code(literals, lengths, LITERAL_CODES);
    memset(lengths, 5, DISTANCE_CODES);
    make_code(distances, lengths, DISTANCE_CODES);
}

static bool take_codes(bit_reader *reader, code *literals, code *distances)
{
    static const uint8_t order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                    11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t lengths[LITERAL_CODES + DISTANCE_CODES] = {0};
    size_t literal_count = 257 + (size_t)take_bits(reader, 5);
    size_t total = literal_count + 1 + take_bits(reader, 5);
    size_t listed = 4 + (size_t)take_bits(reader, 4);
    for (size_t i = 0; i < listed; i++)
        lengths[order[i]] = (uint8_t)take_bits(reader, 3);
    code length_code;
    make_code(&length_code, lengths, sizeof order);

    for (size_t done = 0; done < total;) {
        int32_t symbol = take_symbol(reader, &length_code);
        size_t run = symbol < 16    ? 1
                     : symbol == 18 ? 11 + take_bits(reader, 7)
                                    : 3 + take_bits(reader, (uint32_t)symbol - 14);
        if (symbol < 0 || (symbol == 16 && done == 0) || run > total - done)
            return false;
        memset(lengths + done, symbol < 16 ? symbol : symbol == 16 ? lengths[done - 1] : 0, run);
        done += run;
    }
    make_code(literals, lengths, literal_count);
    make_code(distances, lengths + literal_count, total - literal_count);
    return true;
}

/* `rank` counts from the first symbol that is a length. */
static uint32_t take_length(bit_reader *reader, uint32_t rank)
{
    if (rank < 8 || rank >= 28)
        return rank < 8 ? 3 + rank : 258;
    uint32_t extra_bits = rank / 4 - 1;
    return 3 + ((4 + rank % 4) << extra_bits) + take_bits(reader, extra_bits);
}

static bool measure_block(bit_reader *reader, uint64_t limit, uint64_t *size)
{
    enum { STORED, FIXED, DYNAMIC };
    code literals, distances;
    uint32_t type = take_bits(reader, 2);
    if (type == STORED) {
        reader->at = (reader->at + 7) / 8 * 8;
        uint32_t length = take_bits(reader, 16);
        bool is_sound = (take_bits(reader, 16) ^ length) == UINT16_MAX;
        reader->at += (uint64_t)length * 8;
        *size += length;
        return is_sound;
    }
    if (type == FIXED)
        make_fixed_codes(&literals, &distances);
    else if (type != DYNAMIC || !take_codes(reader, &literals, &distances))
        return false;
    while (*size <= limit && !is_cut(reader)) {
        int32_t symbol = take_symbol(reader, &literals);
        if (symbol < 0 || symbol == END_OF_BLOCK)
            return symbol == END_OF_BLOCK;
        if (symbol < END_OF_BLOCK) {
            ++*size;
            continue;
        }
        *size += take_length(reader, (uint32_t)symbol - END_OF_BLOCK - 1);
        int32_t distance = take_symbol(reader, &distances);
        if (distance < 0)
            return false;
        reader->at += distance < 4 ? 0 : (uint64_t)distance / 2 - 1;
    }
    return true;
}

static void skip_gzip_header(bit_reader *reader)
{
    enum { HAS_CHECKSUM = 2, HAS_EXTRA = 4, HAS_NAME = 8, HAS_COMMENT = 16 };
    reader->at = 24;
    uint32_t flags = take_bits(reader, 8);
    reader->at = 80;
    uint64_t extra_bytes = flags & HAS_EXTRA ? take_bits(reader, 16) : 0;
    reader->at += extra_bytes * 8;
    for (uint32_t text = HAS_NAME; text <= HAS_COMMENT; text *= 2) {
        for (bool goes_on = flags & text; goes_on;)
            goes_on = take_bits(reader, 8) != 0;
    }
    reader->at += flags & HAS_CHECKSUM ? 16 : 0;
}

ts_status tsi_inflated_size(tsi_span input, ts_wrapper wrapper, uint64_t limit, uint64_t *size)
{
    bit_reader reader = {input, 16};
    if (wrapper == TS_WRAPPER_GZIP)
        skip_gzip_header(&reader);
    *size = 0;
    for (bool is_last = false; !is_last;) {
        is_last = take_bits(&reader, 1);
        if (!measure_block(&reader, limit, size) || is_cut(&reader))
            return TS_ERR_FORMAT;
        if (*size > limit)
            return TS_ERR_LIMIT;
    }
    return TS_OK;
}
