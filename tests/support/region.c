#include "support/region.h"

tsi_buffer empty_region(void)
{
    tsi_buffer region = {.context = test_context()};
    memset(tsi_buffer_extend(&region, 8192), 0, 8192);
    return region;
}

void add_chunk(tsi_buffer *region, int32_t x, int32_t z, uint8_t type, tsi_buffer chunk)
{
    if (type <= 2)
        chunk = compressed(chunk, type == 1 ? TS_WRAPPER_GZIP : TS_WRAPPER_ZLIB);
    size_t padding = (4096 - region->size % 4096) % 4096;
    memset(tsi_buffer_extend(region, padding), 0, padding);
    size_t sectors = (chunk.size + 5 + 4095) / 4096;
    tsi_put_count(region, 4 * (size_t)((x & 31) + 32 * (z & 31)),
                  region->size / 4096 << 8 | sectors);
    tsi_buffer_append_be(region, chunk.size + 1, 4);
    tsi_buffer_append_be(region, type, 1);
    tsi_buffer_append(region, chunk.bytes, chunk.size);
    tsi_buffer_free(&chunk);
}

tsi_buffer region_of(int32_t x, int32_t z, tsi_buffer chunk)
{
    tsi_buffer region = empty_region();
    add_chunk(&region, x, z, 2, chunk);
    return region;
}

tsi_buffer stone_chunk(int32_t x, int32_t z)
{
    return document("{DataVersion:3465,xPos:%d,zPos:%d,Status:\"minecraft:full\",sections:[{Y:-5b},"
                    "{Y:0b,block_states:{palette:[{Name:\"minecraft:stone\"}]}}]}",
                    x, z);
}

tsi_buffer layered_chunk(int32_t x, int32_t z, const char *lower, const char *upper)
{
    return document("{DataVersion:4189,xPos:%d,zPos:%d,Status:\"minecraft:full\",sections:["
                    "{Y:0b,block_states:{palette:[{Name:\"minecraft:%s\"}]}},"
                    "{Y:1b,block_states:{palette:[{Name:\"minecraft:%s\"}]}}]}",
                    x, z, lower, upper);
}
