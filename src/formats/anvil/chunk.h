/* The blocks in a chunk of any era. */
#ifndef TSI_FORMATS_ANVIL_CHUNK_H
#define TSI_FORMATS_ANVIL_CHUNK_H

#include "formats/minecraft/palette.h"

typedef enum tsi_chunk_era {
    TSI_ERA_MCREGION, /* before 1.2: one array of ids for the whole chunk */
    TSI_ERA_NUMERIC,  /* to 1.12: sections of ids */
    TSI_ERA_NAMED     /* sections with palettes */
} tsi_chunk_era;

/* The members that we use. They point into the document. */
typedef struct tsi_chunk_parts {
    tsi_chunk_era era;
    int32_t data_version; /* 0 if it has none */
    bool has_position;
    ts_cell position;   /* of the chunk, by its own account */
    bool is_unfinished; /* the game has not generated all of it */
    bool is_only_entities;
    tsi_nbt sections, ids, metadata, block_entities, entities;
} tsi_chunk_parts;

ts_status tsi_chunk_find_parts(tsi_nbt root, tsi_chunk_parts *parts, ts_error *error);

typedef struct tsi_chunk_section {
    int32_t y;
    size_t first_state, state_count; /* its palette, in the chunk's states */
    size_t first_index;              /* SIZE_MAX if every cell has the first state */
} tsi_chunk_section;

/* Start one with its context. It can be used for one chunk after another. */
typedef struct tsi_chunk_blocks {
    const ts_context *context;
    TSI_ARRAY(tsi_chunk_section) sections;
    TSI_ARRAY(ts_state) states;
    TSI_ARRAY(uint16_t) indices;
    uint16_t *slot_of_key; /* for numeric ids; all zero between sections */
    uint32_t highest_id;
    tsi_lookup_tally tally;
} tsi_chunk_blocks;

/* Unless it `may_add` blocks to the registry, this only reads it, and returns TS_ERR_NOT_FOUND
 * for a chunk that needs a new one. */
ts_status tsi_chunk_decode(const tsi_chunk_parts *parts, ts_registry *registry, bool may_add,
                           tsi_chunk_blocks *blocks, ts_error *error);
void tsi_chunk_blocks_free(tsi_chunk_blocks *blocks);

#endif
