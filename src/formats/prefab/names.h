/* What a prefab's ids stand for: its .blocks.nim or, in old games, the ids of blocks.xml. */
#ifndef TSI_FORMATS_PREFAB_NAMES_H
#define TSI_FORMATS_PREFAB_NAMES_H

#include "base/buffer.h"
#include "base/map.h"
#include "build/build.h"
#include "trueshape/prefab.h"

/* The last .tts version whose ids are those of blocks.xml. */
enum { TSI_LAST_NUMBERED_VERSION = 10 };

typedef struct tsi_name_entry {
    uint32_t id;
    const char *name;
} tsi_name_entry;

typedef struct tsi_names {
    TSI_ARRAY(tsi_name_entry) entries; /* in the file's order */
    tsi_map by_id, by_name;            /* to positions in `entries` */
    const ts_definitions *numbered;    /* names the ids that no entry does, or NULL */
} tsi_names;

/* `definitions` may be NULL. */
tsi_names tsi_names_empty(const ts_context *context, const ts_definitions *definitions,
                          uint32_t version);
void tsi_names_free(tsi_names *names);
ts_status tsi_names_add(tsi_names *names, uint32_t id, const char *name, ts_error *error);
ts_status tsi_names_add_all(tsi_names *names, const tsi_names *more, ts_error *error);

ts_status tsi_names_read(tsi_names *names, const ts_file *file, ts_error *error);
void tsi_names_write(const tsi_names *names, tsi_buffer *out);

typedef struct tsi_id_text {
    char text[12];
} tsi_id_text;

/* NULL if nothing names the id. */
const char *tsi_names_find(const tsi_names *names, uint32_t id);
/* The same, but "#12", written to `spare`, in place of NULL. */
const char *tsi_names_show(const tsi_names *names, uint32_t id, tsi_id_text *spare);
/* An id that shows as this name, or TS_PREFAB_NO_ID. A few files give one name two ids. */
uint32_t tsi_names_id(const tsi_names *names, const char *name);
/* Whether the id shows as this name. */
bool tsi_names_agree(const tsi_names *names, uint32_t id, const char *name);

#endif
