#include "formats/compression.h"

#include "formats/deflate_size.h"

#include <inttypes.h>
#include <string.h>

enum {
    DEFLATE_BEST_RATIO = 1032,
    USUAL_RATIO = 16,
    LARGEST_GUESS = 64 << 20,
    LZ4_BEST_RATIO = 255,
    LZ4_HEADER = 21,
    LZ4_STORED = 1,
    LZ4_PACKED = 2
};

static uint32_t read_le32(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static bool is_gzip(tsi_span input)
{
    return input.size >= 2 && input.bytes[0] == 0x1f && input.bytes[1] == 0x8b;
}

static bool is_zlib(tsi_span input)
{
    return input.size >= 2 && (input.bytes[0] & 0x8f) == 8 &&
           (input.bytes[0] << 8 | input.bytes[1]) % 31 == 0;
}

static bool is_lz4(tsi_span input)
{
    return input.size >= 8 && memcmp(input.bytes, "LZ4Block", 8) == 0;
}

bool tsi_is_compressed(tsi_span input)
{
    return is_gzip(input) || is_zlib(input) || is_lz4(input);
}

/* The old content is not kept, so the old and the new block are never held at once. */
static bool make_room(tsi_buffer *scratch, uint64_t capacity)
{
    scratch->size = 0;
    if (scratch->bytes && scratch->capacity >= capacity)
        return true;
    tsi_buffer_free(scratch);
    scratch->bytes = capacity < PTRDIFF_MAX ? tsi_alloc(scratch->context, capacity + 1, 1) : NULL;
    scratch->capacity = scratch->bytes ? (size_t)capacity : 0;
    return scratch->bytes != NULL;
}

static ts_status fail_past_limit(const ts_context *context, ts_error *error)
{
    return tsi_fail(error, TS_ERR_LIMIT, "the data inflates past the limit of %" PRIu64 " bytes",
                    context->limits.inflated_bytes);
}

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static ts_status inflate_within(tsi_span input, ts_wrapper wrapper, uint64_t room,
                                tsi_buffer *scratch)
{
    const ts_context *context = scratch->context;
    if (!make_room(scratch, room))
        return TS_ERR_MEMORY;
    return context->codecs.inflate(
        context->codecs.user, wrapper, input.bytes, input.size, scratch->bytes,
        (size_t)least(scratch->capacity, context->limits.inflated_bytes), &scratch->size);
}

/* gzip ends with the inflated size, unless the file is cut or other bytes follow. */
static uint64_t guess_size(tsi_span input, ts_wrapper wrapper)
{
    uint64_t claimed =
        wrapper == TS_WRAPPER_GZIP && input.size >= 4 ? read_le32(input.bytes + input.size - 4) : 0;
    if (claimed >= input.size / 2 && claimed <= (uint64_t)input.size * DEFLATE_BEST_RATIO)
        return claimed;
    return (uint64_t)input.size * USUAL_RATIO + 65536;
}

static ts_status inflate(tsi_span input, ts_wrapper wrapper, tsi_buffer *scratch, ts_error *error)
{
    const ts_context *context = scratch->context;
    const uint64_t limit = context->limits.inflated_bytes;
    const char *name = wrapper == TS_WRAPPER_GZIP ? "gzip" : "zlib";
    if (!context->codecs.inflate)
        return tsi_fail(error, TS_ERR_UNSUPPORTED, "%s data needs a context with codecs", name);

    /* Measuring is slow, so a modest guess is tried first. */
    uint64_t size = guess_size(input, wrapper);
    ts_status status = size <= least(limit, LARGEST_GUESS)
                           ? inflate_within(input, wrapper, size, scratch)
                           : TS_ERR_LIMIT;
    if (status == TS_ERR_LIMIT) {
        status = tsi_inflated_size(input, wrapper, limit, &size);
        if (status == TS_ERR_LIMIT)
            return fail_past_limit(context, error);
        if (status == TS_OK)
            status = inflate_within(input, wrapper, size, scratch);
    }
    if (status == TS_ERR_MEMORY)
        return tsi_fail(error, status, "out of memory for %" PRIu64 " inflated bytes", size);
    if (status != TS_OK)
        return tsi_fail(error, TS_ERR_FORMAT, "the %s stream of %zu bytes is cut or damaged", name,
                        input.size);
    return TS_OK;
}

static uint32_t rotate_left(uint32_t value, int bits)
{
    return value << bits | value >> (32 - bits);
}

/* XXH32 with lz4-java's seed, of which its streams keep 28 bits. liblz4 does not export it. */
static uint32_t lz4_checksum(const uint8_t *at, size_t size)
{
    const uint32_t seed = 0x9747b28c;
    const uint32_t prime[5] = {2654435761U, 2246822519U, 3266489917U, 668265263U, 374761393U};
    const uint8_t *end = at + size;
    uint32_t hash = seed + prime[4];
    if (size >= 16) {
        uint32_t lane[4] = {seed + prime[0] + prime[1], seed + prime[1], seed, seed - prime[0]};
        while (end - at >= 16) {
            for (int i = 0; i < 4; i++, at += 4)
                lane[i] = rotate_left(lane[i] + read_le32(at) * prime[1], 13) * prime[0];
        }
        hash = rotate_left(lane[0], 1) + rotate_left(lane[1], 7) + rotate_left(lane[2], 12) +
               rotate_left(lane[3], 18);
    }
    hash += (uint32_t)size;
    for (; end - at >= 4; at += 4)
        hash = rotate_left(hash + read_le32(at) * prime[2], 17) * prime[3];
    for (; at < end; at++)
        hash = rotate_left(hash + *at * prime[4], 11) * prime[0];
    hash = (hash ^ hash >> 15) * prime[1];
    hash = (hash ^ hash >> 13) * prime[2];
    return (hash ^ hash >> 16) & 0x0fffffff;
}

typedef struct lz4_block {
    tsi_span data;
    uint32_t method, plain_size, checksum;
} lz4_block;

/* Reads the block at `*at` and steps past it. One with no bytes ends the stream. */
static bool next_lz4_block(tsi_span input, size_t *at, lz4_block *block)
{
    tsi_span rest = {input.bytes + *at, input.size - *at};
    if (rest.size < LZ4_HEADER || !is_lz4(rest))
        return false;
    *block = (lz4_block){{rest.bytes + LZ4_HEADER, read_le32(rest.bytes + 9)},
                         rest.bytes[8] >> 4,
                         read_le32(rest.bytes + 13),
                         read_le32(rest.bytes + 17)};
    if (block->data.size > rest.size - LZ4_HEADER ||
        (block->method == LZ4_STORED && block->plain_size != block->data.size) ||
        block->plain_size > (uint64_t)block->data.size * LZ4_BEST_RATIO)
        return false;
    *at += LZ4_HEADER + block->data.size;
    return true;
}

static bool expand_lz4_block(const ts_codecs *codecs, lz4_block block, uint8_t *output)
{
    if (block.method == LZ4_STORED)
        memcpy(output, block.data.bytes, block.plain_size);
    else if (block.method != LZ4_PACKED ||
             codecs->expand_lz4(codecs->user, block.data.bytes, block.data.size, output,
                                block.plain_size) != TS_OK)
        return false;
    return lz4_checksum(output, block.plain_size) == block.checksum;
}

static ts_status expand_lz4(tsi_span input, tsi_buffer *scratch, ts_error *error)
{
    const ts_context *context = scratch->context;
    if (!context->codecs.expand_lz4)
        return tsi_fail(error, TS_ERR_UNSUPPORTED, "LZ4 data needs a context with that codec");
    lz4_block block;
    uint64_t total = 0;
    size_t at = 0;
    do {
        if (!next_lz4_block(input, &at, &block))
            return tsi_fail(error, TS_ERR_FORMAT, "byte %zu: the LZ4 stream is cut or damaged", at);
        total += block.plain_size;
    } while (block.plain_size > 0);
    if (total > context->limits.inflated_bytes)
        return fail_past_limit(context, error);
    if (!make_room(scratch, total))
        return tsi_fail_memory(error);

    for (at = 0; next_lz4_block(input, &at, &block) && block.plain_size > 0;) {
        if (!expand_lz4_block(&context->codecs, block, scratch->bytes + scratch->size))
            return tsi_fail(error, TS_ERR_FORMAT, "the LZ4 block before byte %zu is damaged", at);
        scratch->size += block.plain_size;
    }
    return TS_OK;
}

ts_status tsi_expand(tsi_span input, tsi_buffer *scratch, tsi_span *plain, ts_error *error)
{
    *plain = input;
    if (!tsi_is_compressed(input))
        return TS_OK;
    TSI_TRY(is_lz4(input) ? expand_lz4(input, scratch, error)
                          : inflate(input, is_gzip(input) ? TS_WRAPPER_GZIP : TS_WRAPPER_ZLIB,
                                    scratch, error));
    *plain = (tsi_span){scratch->bytes, scratch->size};
    return TS_OK;
}

ts_status tsi_compress(tsi_span input, ts_wrapper wrapper, tsi_buffer *output, ts_error *error)
{
    const ts_codecs *codecs = &output->context->codecs;
    if (!codecs->deflate)
        return tsi_fail(error, TS_ERR_UNSUPPORTED, "compressing needs a context with codecs");
    /* Builds shrink a great deal, so the room for the worst case is seldom needed. */
    const size_t rooms[] = {input.size / 4 + 1024, input.size + input.size / 64 + 1024};
    ts_status status = TS_ERR_LIMIT;
    for (size_t i = 0; i < TSI_COUNT_OF(rooms) && status == TS_ERR_LIMIT; i++) {
        size_t written = 0;
        uint8_t *room = tsi_buffer_extend(output, rooms[i]);
        if (!room)
            return tsi_fail_memory(error);
        status = codecs->deflate(codecs->user, wrapper, input.bytes, input.size, room, rooms[i],
                                 &written);
        output->size -= rooms[i] - (status == TS_OK ? written : 0);
    }
    return status == TS_OK ? TS_OK : tsi_fail(error, status, "the data could not be compressed");
}
