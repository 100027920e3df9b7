/* The inside of an index of prefabs. */
#ifndef TSI_FORMATS_PREFAB_INDEX_H
#define TSI_FORMATS_PREFAB_INDEX_H

#include "base/warnings.h"
#include "trueshape/prefab.h"

struct ts_prefab_index {
    tsi_arena arena;
    ts_prefab_filter filter; /* a string that is not set is NULL */
    TSI_ARRAY(const ts_prefab_entry *) entries;
    ts_warnings warnings;
};

/* Whether the filter admits prefabs of this folder. */
bool tsi_index_admits_folder(const ts_prefab_index *index, const char *dir);

#endif
