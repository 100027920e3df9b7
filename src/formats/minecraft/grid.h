/* Putting a file's box of palette indices into a build. */
#ifndef TSI_FORMATS_MINECRAFT_GRID_H
#define TSI_FORMATS_MINECRAFT_GRID_H

#include "build/build.h"

enum {
    TSI_SIDE_LIMIT = UINT16_MAX,    /* cells along one side of a box */
    TSI_PALETTE_LIMIT = UINT16_MAX, /* entries; so this index is never in a palette of names */
};

/* Fills a gap in a palette. */
#define TSI_NO_STATE UINT32_MAX

/* Writes the indices of a row along x. The rows of a layer are asked for in order, and so are the
 * first rows of all layers. At most 16 consecutive layers are under way at once. */
typedef ts_status tsi_row_fn(void *source, uint32_t y, uint32_t z, uint16_t *row, ts_error *error);

typedef struct tsi_index_grid {
    ts_cell corner, size;
    const ts_state *palette;
    size_t palette_count;
    tsi_row_fn *read_row;
    void *source;
    bool overlays; /* air leaves the blocks that are there */
} tsi_index_grid;

/* Refuses a size that is negative or past the limits. */
ts_status tsi_check_size(const ts_context *context, ts_cell size, ts_error *error);
/* How many sections one build may hold. */
uint64_t tsi_section_limit(const ts_context *context);
/* Refuses a world whose sections hold more cells than the limit, as a very thin box could. */
ts_status tsi_check_sections(const ts_build *build, ts_error *error);

static inline uint64_t tsi_size_cells(ts_cell size)
{
    return (uint64_t)size.x * (uint64_t)size.y * (uint64_t)size.z;
}

static inline ts_area tsi_area_at(ts_cell corner, ts_cell size)
{
    return (ts_area){corner, {corner.x + size.x - 1, corner.y + size.y - 1, corner.z + size.z - 1}};
}

/* The grid's size must have passed tsi_check_size. */
ts_status tsi_grid_load(ts_build *build, const tsi_index_grid *grid, ts_error *error);

/* Unpacks `count` numbers of `bits` bits, at most 16, starting with number `first`. They run from
 * the low end of big-endian longs and span them. */
void tsi_unpack_spanning(const uint8_t *longs, uint32_t bits, uint64_t first, size_t count,
                         uint16_t *numbers);

/* How many bits an index into this palette takes. */
static inline uint32_t tsi_index_bits(size_t palette_count, uint32_t fewest)
{
    while (((size_t)1 << fewest) < palette_count)
        fewest++;
    return fewest;
}

#endif
