/* The properties of a prefab's .xml that hold places: volumes, markers and indexed blocks. */
#ifndef TSI_FORMATS_PREFAB_VOLUMES_H
#define TSI_FORMATS_PREFAB_VOLUMES_H

#include "formats/prefab/notes.h"

/* Moves them as the build's cells move. What cannot follow is reported. */
ts_status tsi_volumes_move(tsi_notes *notes, const ts_build *build, const tsi_transform *transform,
                           ts_warnings *warnings, ts_error *error);
/* Adds those of another prefab, which have been moved into place. */
ts_status tsi_volumes_add(tsi_notes *notes, const tsi_notes *more, ts_error *error);
/* Brings PrefabSize and YOffset in line with the cells that are written. */
ts_status tsi_volumes_fit(tsi_notes *notes, ts_area area, ts_error *error);

/* For the two files that do the above. */

typedef struct tsi_volume_kind {
    const char *starts, *sizes;
} tsi_volume_kind;

enum { TSI_SLEEPER_VOLUMES, TSI_TRIGGER_VOLUMES, TSI_MARKERS, TSI_VOLUME_KIND_COUNT = 6 };
extern const tsi_volume_kind tsi_volume_kinds[TSI_VOLUME_KIND_COUNT];

#endif
