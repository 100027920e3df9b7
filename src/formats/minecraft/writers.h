/* Writing Java's formats. Each writer works from a snapshot, whatever the build came from. */
#ifndef TSI_FORMATS_MINECRAFT_WRITERS_H
#define TSI_FORMATS_MINECRAFT_WRITERS_H

#include "formats/formats.h"
#include "formats/minecraft/cargo.h"

typedef struct tsi_block_entity {
    ts_cell cell; /* from the snapshot's low corner */
    tsi_nbt data;
    tsi_slice id; /* its own, or the one that its block implies */
} tsi_block_entity;

/* An area of a build in the states of 1.13 or later. */
typedef struct tsi_snapshot {
    const ts_build *build;
    const tsi_java_cargo *cargo; /* never NULL */
    const ts_registry *registry; /* of the palette */
    int32_t data_version;
    tsi_slice name; /* the build's own, else the file's */
    ts_area area;
    ts_cell size;
    TSI_ARRAY(ts_state) palette; /* air is first */
    uint16_t **sections;         /* the world's own, in storage order; NULL for air */
    ts_area section_span;
    uint16_t *row; /* for tsi_snapshot_row */
    uint64_t blocks, voids;
    TSI_ARRAY(tsi_block_entity) block_entities;
    TSI_ARRAY(tsi_kept_entity) entities;
    ts_warnings *warnings;
} tsi_snapshot;

/* Writes a whole document. `version` is the caller's, or 0. */
typedef ts_status tsi_snapshot_fn(const tsi_snapshot *snapshot, uint32_t version, tsi_buffer *out,
                                  ts_error *error);
tsi_snapshot_fn tsi_write_sponge, tsi_write_litematic, tsi_write_structure;

/* Takes the snapshot, and adds the compressed document to `files`. */
ts_status tsi_write_java(ts_build *build, const char *name, const ts_write_options *options,
                         tsi_snapshot_fn *write, ts_files *files, ts_error *error);

/* The palette indices of a row along x, counted from the low corner. They last until the next. */
const uint16_t *tsi_snapshot_row(const tsi_snapshot *snapshot, int32_t y, int32_t z);

/* Refuses a document that the limit on inflated bytes would not let us read back. */
ts_status tsi_check_output(const tsi_snapshot *snapshot, uint64_t bytes, ts_error *error);
/* The palette as a list of compounds. */
void tsi_put_palette(const tsi_snapshot *snapshot, tsi_buffer *out, const char *name);
/* Writes the extras back if the file is of their format and they still fit its cells. Otherwise
 * it reports their loss. */
void tsi_put_extras(const tsi_snapshot *snapshot, tsi_buffer *out, bool is_own_format);
void tsi_warn_of_voids(const tsi_snapshot *snapshot);
/* An entity as the game saves it, without the end of its compound. */
void tsi_put_game_entity(tsi_buffer *out, const tsi_kept_entity *entity, ts_cell corner);
/* The same for a block entity, without its position too. */
void tsi_put_game_block_entity(tsi_buffer *out, const tsi_block_entity *block_entity);

#endif
