/* The formats that are one NBT document. */
#ifndef TSI_FORMATS_MINECRAFT_READERS_H
#define TSI_FORMATS_MINECRAFT_READERS_H

#include "formats/formats.h"
#include "formats/nbt/nbt.h"

typedef struct tsi_document {
    const ts_context *context;
    const ts_build_options *options;
    tsi_nbt root; /* or the compound called Schematic inside it */
} tsi_document;

/* A reader that fails may leave a build, which its caller destroys. */
typedef ts_status tsi_document_fn(const tsi_document *document, ts_build **build, ts_error *error);
tsi_document_fn tsi_read_sponge, tsi_read_litematic, tsi_read_structure, tsi_read_mcedit,
    tsi_read_mcstructure;

/* Whether a file is compressed or begins as NBT does. */
bool tsi_is_document(const ts_file *file);
/* Tells the formats apart by their members, and reads the one that the file is. */
tsi_read_fn tsi_read_document;

/* Starts a build of this size with its low corner at the origin. Java's get their cargo. */
ts_status tsi_document_start(const tsi_document *document, ts_format format, const char *game,
                             ts_cell size, ts_build **build, ts_error *error);

/* Reads a schematic's Width, Height and Length, which are unsigned if they are Shorts. */
ts_status tsi_read_sides(tsi_nbt width, tsi_nbt height, tsi_nbt length, ts_cell *size,
                         ts_error *error);

/* Marks a cell that the file leaves out. `count` is of those so far: past a limit they are air. */
ts_status tsi_mark_void(ts_build *build, ts_cell cell, uint64_t *count, ts_error *error);
enum { TSI_VOID_LIMIT = 1 << 21 };

#endif
