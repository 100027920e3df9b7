/* What a prefab keeps besides its states.
 *
 * A cell's channels hold, in little-endian order:
 * - DENSITY: its byte, unless that is the usual one for its block.
 * - DAMAGE, PAINT and WATER: as in the file.
 * - META: a tsi_cell_meta, unless all of that is 0.
 * - BLOCK_ENTITY and TRIGGER: 4 bytes of its place in the file's list, then the whole record.
 * - INDOORS: 4 bytes of its place in the file's list. */
#ifndef TSI_FORMATS_PREFAB_CARGO_H
#define TSI_FORMATS_PREFAB_CARGO_H

#include "formats/prefab/names.h"
#include "formats/prefab/notes.h"
#include "formats/prefab/tts.h"

#define TSI_NIM_SUFFIX ".blocks.nim"
#define TSI_XML_SUFFIX ".xml"
#define TSI_INS_SUFFIX ".ins"

enum { TSI_ORDER_SIZE = 4 };

/* Bytes only, so that it is the same on every platform. */
typedef struct tsi_cell_meta {
    uint8_t bits[2];      /* from tsi_tts_meta_from_word */
    uint8_t id[2];        /* if its name has two, and this is not the one that tsi_names_id gives */
    uint8_t air_rotation; /* air has no state to keep it in */
    uint8_t is_indexed;   /* the .xml lists this block, and stops doing so if it goes */
} tsi_cell_meta;

/* A record that no channel can hold: the second in one cell, or one outside the prefab. */
typedef struct tsi_stray {
    int kind; /* an index into tsi_record_kinds */
    bool has_cell;
    ts_cell cell;
    tsi_span data; /* as in a channel */
} tsi_stray;

typedef struct tsi_prefab {
    tsi_arena arena;
    tsi_names names;
    tsi_notes notes;
    tsi_span nim, ins;       /* as they were read; nothing if there were none */
    tsi_span entities, tail; /* as in tsi_tts */
    TSI_ARRAY(tsi_stray) strays;
    bool is_new; /* made from nothing */
} tsi_prefab;

extern const tsi_cargo_type tsi_prefab_cargo;

/* NULL unless the build is a prefab. */
static inline tsi_prefab *tsi_prefab_of(const ts_build *build)
{
    return build && build->cargo_type == &tsi_prefab_cargo ? build->cargo : NULL;
}

/* With no names, and notes that are yet to be filled. NULL if memory ran out. */
tsi_prefab *tsi_prefab_allocate(const ts_build *build);
/* Replaces the span with a copy that the prefab owns. */
ts_status tsi_prefab_keep(tsi_prefab *prefab, tsi_span *span, ts_error *error);
/* Copies its data. */
ts_status tsi_prefab_add_stray(tsi_prefab *prefab, tsi_stray stray, ts_error *error);

/* The file after the first whose name ends so, or NULL. */
const ts_file *tsi_prefab_companion(const ts_file *files, size_t count, const char *suffix);

/* The density of a cell of this block that has nothing in that channel. */
uint8_t tsi_usual_density(const ts_build *build, ts_block block);

/* Warns about multi-blocks that cover other blocks or each other. */
void tsi_prefab_report_overlaps(ts_build *build, const char *file_name);
/* Warns of trigger numbers that two prefabs share, before one is pasted into the other. */
void tsi_prefab_report_shared_triggers(ts_build *base, const ts_build *piece);

/* `size` is the prefab's. */
ts_status tsi_indoors_read(ts_build *build, ts_cell size, const ts_file *file, ts_error *error);
/* Leaves `out` empty if there is no need for the file. */
ts_status tsi_indoors_write(const ts_build *build, ts_area area, tsi_buffer *out, ts_error *error);

/* A channel's cell, for putting them back in the order of the file. */
typedef struct tsi_listed {
    ts_cell cell; /* from the low corner of the area */
    tsi_span data;
} tsi_listed;

typedef struct tsi_listing {
    const ts_context *context;
    ts_area area;
    TSI_ARRAY(tsi_listed) list;
} tsi_listing;

/* Adds the channel's cells that lie in the area, and sorts the whole list. */
ts_status tsi_listing_fill(tsi_listing *listing, const ts_build *build, tsi_channel channel,
                           ts_error *error);

static inline ts_cell tsi_prefab_size(ts_area area)
{
    return (ts_cell){area.max.x - area.min.x + 1, area.max.y - area.min.y + 1,
                     area.max.z - area.min.z + 1};
}

#endif
