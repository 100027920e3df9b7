/* The layout of a .tts file. */
#ifndef TSI_FORMATS_PREFAB_TTS_H
#define TSI_FORMATS_PREFAB_TTS_H

#include "formats/prefab/cursor.h"

#define TSI_TTS_MAGIC "tts" /* with its NUL */
#define TSI_TTS_VERSIONS "8 to 10, 13 and 15 to 19"

enum {
    TSI_TTS_NEWEST = 19,
    TSI_TTS_SIDE_LIMIT = INT16_MAX,
    TSI_TTS_ID_COUNT = 1 << 16,
    TSI_TTS_CHILD_FLAG = 1 << 30, /* a cell that a multi-block covers; files should have none */
    TSI_TTS_PAINT_SIZE = 8,
    TSI_TTS_WATER_SIZE = 2,
    TSI_TTS_TERRAIN_DENSITY = 0x80,
    TSI_TTS_OPEN_DENSITY = 0x7f
};

typedef struct tsi_bit_field {
    uint8_t shift, width;
} tsi_bit_field;

enum { TSI_TTS_META_FIELD_COUNT = 5 };

/* What a version has. The rotation follows the id in a cell's word. */
typedef struct tsi_tts_layout {
    uint32_t first_version, last_version;
    uint32_t id_bits;
    const tsi_bit_field *meta;
    bool has_damage, has_paint, has_entities, has_water, has_tile_entities, has_triggers;
} tsi_tts_layout;

/* NULL for a version that is not known. */
const tsi_tts_layout *tsi_tts_layout_of(uint32_t version);

static inline uint32_t tsi_tts_id(const tsi_tts_layout *layout, uint32_t word)
{
    return word & ((1U << layout->id_bits) - 1);
}

static inline uint32_t tsi_tts_rotation(const tsi_tts_layout *layout, uint32_t word)
{
    return (word >> layout->id_bits) % TS_ROTATION_COUNT;
}

/* A word's other bits, such as whether a door is open, in an order that is the same for every
 * version. Bits that a version has no room for are dropped on the way back. */
uint16_t tsi_tts_meta_from_word(const tsi_tts_layout *layout, uint32_t word);
uint32_t tsi_tts_meta_to_word(const tsi_tts_layout *layout, uint16_t meta);

/* Cells run x fastest, then y, then z. */
static inline size_t tsi_tts_index(ts_cell size, ts_cell cell)
{
    return (size_t)cell.x + (size_t)size.x * ((size_t)cell.y + (size_t)size.y * (size_t)cell.z);
}

static inline ts_cell tsi_tts_cell(ts_cell size, size_t index)
{
    size_t row = index / (size_t)size.x;
    return (ts_cell){(int32_t)(index % (size_t)size.x), (int32_t)(row % (size_t)size.y),
                     (int32_t)(row / (size_t)size.y)};
}

/* A bit for each cell, then a value for each bit that is set. */
typedef struct tsi_tts_sparse {
    tsi_span bits, values;
} tsi_tts_sparse;

/* Each record of a list starts with the 16-bit length of what follows its header. */
typedef struct tsi_record_kind {
    const char *name;
    tsi_channel channel;
    size_t header_size;
    size_t position_at; /* of three 32-bit numbers */
} tsi_record_kind;

enum { TSI_TILE_ENTITIES, TSI_TRIGGERS, TSI_RECORD_KIND_COUNT };
extern const tsi_record_kind tsi_record_kinds[TSI_RECORD_KIND_COUNT];

static inline bool tsi_tts_has_records(const tsi_tts_layout *layout, int kind)
{
    return kind == TSI_TILE_ENTITIES ? layout->has_tile_entities : layout->has_triggers;
}

/* The parts of a file. Those that its version lacks are empty. */
typedef struct tsi_tts {
    uint32_t version;
    const tsi_tts_layout *layout;
    ts_cell size;
    size_t cell_count;
    tsi_span words, density, damage;
    tsi_tts_sparse paint, water;
    tsi_span entities; /* their count and all that follows it, if the count is not 0 */
    tsi_span records[TSI_RECORD_KIND_COUNT];
    tsi_span tail; /* left over from a longer file; the game ignores it */
} tsi_tts;

/* Checks that every part is whole. The result points into the file. */
ts_status tsi_tts_parse(const ts_context *context, const ts_file *file, tsi_tts *tts,
                        ts_error *error);

static inline uint32_t tsi_tts_word(const tsi_tts *tts, size_t index)
{
    uint32_t word = tsi_get_le(tts->words.bytes + 4 * index, 4);
    return word & TSI_TTS_CHILD_FLAG ? 0 : word;
}

#endif
