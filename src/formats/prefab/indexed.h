/* The cells that a prefab's .xml lists, so that the game finds certain blocks without a search. */
#ifndef TSI_FORMATS_PREFAB_INDEXED_H
#define TSI_FORMATS_PREFAB_INDEXED_H

#include "formats/prefab/notes.h"

/* A group of groups of cells. */
#define TSI_INDEXED_BLOCKS "IndexedBlockOffsets"

/* Whether the note is one of those cells. */
bool tsi_is_indexed_cell(const tsi_notes *notes, uint32_t index);

/* Marks the listed blocks of a prefab that has just been read. Like a cell's other data, the mark
 * moves and vanishes with its block. */
ts_status tsi_indexed_mark(ts_build *build, const tsi_notes *notes, ts_error *error);
/* Drops the entries whose mark has gone or lies outside `area`, and follows moved anchors. */
ts_status tsi_indexed_update(tsi_notes *notes, const ts_build *build, ts_area area,
                             ts_error *error);
/* Adds those of another prefab, which have been moved into place. */
ts_status tsi_indexed_add(tsi_notes *notes, const tsi_notes *more, ts_error *error);

#endif
