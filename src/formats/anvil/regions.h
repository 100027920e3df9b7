/* The region files of one dimension, and the chunks in them. */
#ifndef TSI_FORMATS_ANVIL_REGIONS_H
#define TSI_FORMATS_ANVIL_REGIONS_H

#include "base/buffer.h"
#include "formats/nbt/nbt.h"

enum { TSI_REGION_SIDE = 32, TSI_REGION_CHUNKS = 1024, TSI_SECTOR = 4096 };
#define TSI_NO_ENTRY SIZE_MAX

typedef enum tsi_chunk_flag {
    TSI_CHUNK_PRESENT = 1, /* in the file and in the chosen area, and not found damaged */
    TSI_CHUNK_LOADED = 2,
    TSI_CHUNK_HAS_DATA = 4, /* the build has its entities and block entities */
    TSI_CHUNK_KEPT = 8,
    TSI_CHUNK_NUMERIC = 16, /* it had numeric ids */
    TSI_CHUNK_COUNTED = 32  /* the warnings cover its names */
} tsi_chunk_flag;

typedef struct tsi_region {
    int32_t x, z;
    size_t entry, entities_entry;     /* in the folder */
    uint8_t flags[TSI_REGION_CHUNKS]; /* by slot */
    uint64_t large_bytes;             /* what its large chunks have inflated to */
} tsi_region;

typedef struct tsi_chunk_place {
    tsi_region *region;
    uint32_t slot;
} tsi_chunk_place;

/* Chunk coordinates are held as a cell whose y is 0. */
static inline ts_cell tsi_chunk_at(tsi_chunk_place place)
{
    return (ts_cell){place.region->x * TSI_REGION_SIDE + (int32_t)(place.slot % TSI_REGION_SIDE), 0,
                     place.region->z * TSI_REGION_SIDE + (int32_t)(place.slot / TSI_REGION_SIDE)};
}

static inline ts_area tsi_region_chunks(const tsi_region *region)
{
    ts_cell first = {region->x * TSI_REGION_SIDE, 0, region->z * TSI_REGION_SIDE};
    return (ts_area){first, {first.x + TSI_REGION_SIDE - 1, 0, first.z + TSI_REGION_SIDE - 1}};
}

static inline uint32_t tsi_slot_of(ts_cell chunk)
{
    return (uint32_t)((chunk.z & 31) * TSI_REGION_SIDE + (chunk.x & 31));
}

/* A chunk too large for its region, in a .mcc file. */
typedef struct tsi_outside_chunk {
    ts_cell chunk;
    bool holds_entities;
    size_t entry;
} tsi_outside_chunk;

typedef struct tsi_regions {
    const ts_context *context;
    ts_folder folder;
    TSI_ARRAY(tsi_region) list; /* by z, then x */
    TSI_ARRAY(tsi_outside_chunk) outside;
    size_t level_entry; /* of level.dat */
    bool is_lone_file;  /* not a world: names mean little */
    bool is_lone_chunk; /* the file has no container, and fills every slot */
    tsi_chunk_place newest;
    uint32_t newest_time;
} tsi_regions;

/* Picks a dimension's files from the folder. `dimension` may be NULL. */
ts_status tsi_regions_find(tsi_regions *regions, const char *dimension, ts_error *error);
/* NULL if there is no such region. */
tsi_region *tsi_regions_at(const tsi_regions *regions, int32_t x, int32_t z);
/* Marks the chunks that a region's header lists. */
ts_status tsi_regions_read_header(tsi_regions *regions, tsi_region *region, ts_error *error);
/* Closes the folder too. */
void tsi_regions_free(tsi_regions *regions);

/* A document as it is stored and as it is read. Start both buffers with the context whose limit on
 * inflated bytes applies. */
typedef struct tsi_chunk_buffers {
    tsi_buffer stored, plain;
} tsi_chunk_buffers;

/* These may run on any thread. The root lasts until the buffers are used again. */

/* Reads a chunk of the region's blocks or of its entities. If there is none the root is absent. */
ts_status tsi_regions_read_chunk(const tsi_regions *regions, tsi_chunk_place place, bool entities,
                                 tsi_chunk_buffers *buffers, tsi_nbt *root, ts_error *error);
/* Reads a file that is one document. */
ts_status tsi_regions_read_file(const tsi_regions *regions, size_t entry,
                                tsi_chunk_buffers *buffers, tsi_nbt *root, ts_error *error);

#endif
