/* gzip and zlib through libdeflate, and LZ4 blocks through liblz4. */
#include "native/codecs.h"

#include <libdeflate.h>
#include <limits.h>
#include <lz4.h>

enum { DEFLATE_LEVEL = 6 };

ts_status tsi_native_inflate(void *user, ts_wrapper wrapper, const uint8_t *input, size_t size,
                             uint8_t *output, size_t capacity, size_t *written)
{
    (void)user;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        return TS_ERR_MEMORY;
    size_t used;
    enum libdeflate_result result = (wrapper == TS_WRAPPER_GZIP ? libdeflate_gzip_decompress_ex
                                                                : libdeflate_zlib_decompress_ex)(
        inflater, input, size, output, capacity, &used, written);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_SUCCESS)
        return TS_OK;
    return result == LIBDEFLATE_INSUFFICIENT_SPACE ? TS_ERR_LIMIT : TS_ERR_FORMAT;
}

ts_status tsi_native_deflate(void *user, ts_wrapper wrapper, const uint8_t *input, size_t size,
                             uint8_t *output, size_t capacity, size_t *written)
{
    (void)user;
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    if (!deflater)
        return TS_ERR_MEMORY;
    *written = (wrapper == TS_WRAPPER_GZIP ? libdeflate_gzip_compress : libdeflate_zlib_compress)(
        deflater, input, size, output, capacity);
    libdeflate_free_compressor(deflater);
    return *written > 0 ? TS_OK : TS_ERR_LIMIT;
}

ts_status tsi_native_expand_lz4(void *user, const uint8_t *input, size_t size, uint8_t *output,
                                size_t output_size)
{
    (void)user;
    if (size > INT_MAX || output_size > INT_MAX)
        return TS_ERR_LIMIT;
    int written =
        LZ4_decompress_safe((const char *)input, (char *)output, (int)size, (int)output_size);
    return written == (int)output_size ? TS_OK : TS_ERR_FORMAT;
}
