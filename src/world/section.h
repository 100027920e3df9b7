/* The storage of 16 x 16 x 16 cells. */
#ifndef TSI_WORLD_SECTION_H
#define TSI_WORLD_SECTION_H

#include "world/kind.h"

/* Bitmaps 0 and 1 are the layers: a cell's bit is set if it may hold part of a box, its own or a
 * guest's. */
enum {
    TSI_BITMAP_CUBES = 2, /* the cell's own collision shape is the full cube, for every entity */
    TSI_BITMAP_COUNT = 3,
    TSI_SECTION_ROWS = 256
};

typedef struct tsi_section {
    uint16_t bitmaps[TSI_BITMAP_COUNT][TSI_SECTION_ROWS]; /* row y * 16 + z, bit x */
    const tsi_kind **palette;
    uint8_t *high_indices; /* NULL until the palette outgrows a byte */
    uint8_t indices[TS_SECTION_CELLS];
} tsi_section;

static inline ts_cell tsi_section_of(ts_cell cell)
{
    return (ts_cell){cell.x >> 4, cell.y >> 4, cell.z >> 4};
}

static inline uint32_t tsi_index_of(ts_cell cell)
{
    return (uint32_t)((cell.y & 15) << 8 | (cell.z & 15) << 4 | (cell.x & 15));
}

static inline const tsi_kind *tsi_section_kind(const tsi_section *section, uint32_t index)
{
    uint32_t slot = section->indices[index];
    if (section->high_indices)
        slot |= (uint32_t)section->high_indices[index] << 8;
    return section->palette[slot];
}

#endif
