/* The storage of 16 x 16 x 16 cells. */
#ifndef TSI_WORLD_SECTION_H
#define TSI_WORLD_SECTION_H

#include "trueshape/world.h"
#include "world/kind.h"

#include <string.h>

enum { TSI_SECTION_ROWS = 256, TSI_SECTION_BRICKS = 64, TSI_SMALL_PALETTE = 32 };

/* A small palette lies beside the pointer to it, so that both can be fetched at once. */
typedef struct tsi_section {
    uint8_t indices[TS_SECTION_CELLS];
    const tsi_kind *small_palette[TSI_SMALL_PALETTE];
    const tsi_kind **palette; /* may hold kinds that no cell has any longer */
    uint8_t *high_indices;    /* NULL until the palette outgrows a byte */
    uint16_t palette_count, palette_capacity;
    uint16_t block_count; /* cells whose state is not the registry's air */
    uint16_t used_count;  /* those, and the cells that have a guest */
    void *allocation;     /* inside which the section was moved up to a cache line */
    /* Row y * 16 + z, bit x. */
    _Alignas(TSI_CACHE_LINE) uint16_t bitmaps[TSI_BITMAP_COUNT][TSI_SECTION_ROWS];
    /* The layers' bitmaps again, cut into bricks of 4 x 4 x 4 cells. Bricks in a section and
     * cells in a brick are both numbered y * 16 + z * 4 + x. */
    uint64_t bricks[TS_LAYER_COUNT][TSI_SECTION_BRICKS];
    uint64_t filled_bricks[TS_LAYER_COUNT];
} tsi_section;

/* Stands in for one that holds nothing, where a branch would cost more. It has no palette. */
extern const tsi_section tsi_empty_section;

static inline ts_cell tsi_section_of(ts_cell cell)
{
    return (ts_cell){cell.x >> 4, cell.y >> 4, cell.z >> 4};
}

static inline uint32_t tsi_index_of(ts_cell cell)
{
    return (uint32_t)((cell.y & 15) << 8 | (cell.z & 15) << 4 | (cell.x & 15));
}

static inline ts_cell tsi_cell_at(ts_cell section, uint32_t index)
{
    return (ts_cell){section.x * 16 + (int32_t)(index & 15), section.y * 16 + (int32_t)(index >> 8),
                     section.z * 16 + (int32_t)(index >> 4 & 15)};
}

static inline ts_area tsi_section_cells(ts_cell section)
{
    return (ts_area){tsi_cell_at(section, 0), tsi_cell_at(section, TS_SECTION_CELLS - 1)};
}

static inline uint32_t tsi_section_slot(const tsi_section *section, uint32_t index)
{
    uint32_t slot = section->indices[index];
    if (section->high_indices)
        slot |= (uint32_t)section->high_indices[index] << 8;
    return slot;
}

static inline const tsi_kind *tsi_section_kind(const tsi_section *section, uint32_t index)
{
    return section->palette[tsi_section_slot(section, index)];
}

/* Most rows of a build are the same as the one before, and need not be worked out again. */
static inline bool tsi_row_repeats(const uint16_t numbers[TS_SECTION_CELLS], size_t first)
{
    return first > 0 && memcmp(numbers + first, numbers + first - TS_SECTION_SIDE,
                               TS_SECTION_SIDE * sizeof *numbers) == 0;
}

/* Cell i gets palette[slots[i]], or palette[0] if `slots` is NULL. NULL if memory ran out. */
tsi_section *tsi_section_create(const ts_context *context, const tsi_kind *const *palette,
                                uint32_t palette_count, const uint16_t *slots, const tsi_kind *air);
void tsi_section_destroy(const ts_context *context, tsi_section *section);
size_t tsi_section_bytes(const tsi_section *section);

/* False, with the cell as it was, if memory ran out. */
bool tsi_section_put(const ts_context *context, tsi_section *section, uint32_t index,
                     const tsi_kind *kind, const tsi_kind *air);

/* Lists the cells whose kind passes a test, in storage order, and returns how many there are. */
uint32_t tsi_section_select(const tsi_section *section, bool (*test)(const tsi_kind *kind),
                            uint16_t indices[TS_SECTION_CELLS]);

/* The smallest area around the cells of either layer's bitmap, for a section at `position`. */
ts_area tsi_section_extent(const tsi_section *section, ts_cell position);

#endif
