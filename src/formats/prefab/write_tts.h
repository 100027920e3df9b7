/* From a build's cells to a .tts file. */
#ifndef TSI_FORMATS_PREFAB_WRITE_TTS_H
#define TSI_FORMATS_PREFAB_WRITE_TTS_H

#include "formats/prefab/cargo.h"

typedef struct tsi_tts_plan {
    const ts_build *build;
    ts_area area; /* not empty, and within the format's limits */
    uint32_t version;
    const tsi_names *names;
    const uint32_t *ids;   /* for each block that the build holds */
    bool is_unchanged;     /* so the old file's tail is kept */
    ts_warnings *warnings; /* for what the version cannot carry */
} tsi_tts_plan;

ts_status tsi_tts_write(const tsi_tts_plan *plan, tsi_buffer *out, ts_error *error);

#endif
