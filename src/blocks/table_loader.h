/* Filling a registry from a table of blocks and collision shapes, embedded or read from JSON. */
#ifndef TSI_BLOCKS_TABLE_LOADER_H
#define TSI_BLOCKS_TABLE_LOADER_H

#include "blocks/versions.h"

/* What it points to is kept, as with a tsi_block_spec. */
typedef struct tsi_table_block {
    tsi_block_spec spec;    /* before 1.13 only the name counts */
    int32_t legacy_id;      /* else -1 */
    const uint16_t *shapes; /* numbers given to tsi_loader_set_shape: one, or one for each state */
    uint32_t shape_count;   /* 0 if the table has none for the block */
    bool is_array;          /* so it should have one for each state */
} tsi_table_block;

typedef struct tsi_table_loader {
    ts_registry *registry;
    const char *source; /* named in warnings about its faults; NULL to mend them quietly */
    /* By shape number. All the blocks share them as their options. */
    tsi_layer_info *selection, *collision, *doubtful_collision;
} tsi_table_loader;

/* Creates the registry of a choice, with no blocks. */
ts_status tsi_registry_create_for(const ts_context *context, const tsi_version_choice *choice,
                                  ts_registry **registry, ts_error *error);
/* As ts_registry_open, but with what the tables say and no more. */
ts_status tsi_registry_open_tables(const ts_context *context, const char *game,
                                   ts_registry **registry, ts_error *error);
/* Adds what the tables lack to a registry whose loading ended in `status`. Hands it over as
 * `result`, or destroys it and returns the failure. */
ts_status tsi_registry_finish(ts_registry *registry, ts_status status, ts_registry **result,
                              ts_error *error);

/* Shapes are numbered below `shape_count`. The loader needs no freeing. */
ts_status tsi_loader_start(tsi_table_loader *loader, ts_registry *registry, size_t shape_count,
                           ts_error *error);
/* Makes room at once for a table of so many blocks, which touches less memory than growing. */
ts_status tsi_loader_reserve(tsi_table_loader *loader, size_t block_count, ts_error *error);
ts_status tsi_loader_set_shape(tsi_table_loader *loader, size_t number, const ts_box *boxes,
                               size_t count, ts_error *error);
/* Blocks come in the order of their states or numeric ids. */
ts_status tsi_loader_add_block(tsi_table_loader *loader, const tsi_table_block *block,
                               ts_error *error);
/* Adds the numeric ids that the table left out, and air if it had none. */
ts_status tsi_loader_end(tsi_table_loader *loader, ts_error *error);

static inline bool tsi_loader_has_shape(const tsi_table_loader *loader, size_t number)
{
    return loader->collision[number].accuracy != TS_ACCURACY_UNKNOWN;
}

/* The collision shape, cut off at height 1. */
ts_status tsi_estimate_selection(ts_shape_pool *pool, const ts_shape *collision,
                                 const ts_shape **selection, ts_error *error);

#endif
