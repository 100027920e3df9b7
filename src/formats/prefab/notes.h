/* A prefab's .xml: properties in groups. Changes are spliced into the file's own text, so its
 * comments, spacing and other elements stay as they were. */
#ifndef TSI_FORMATS_PREFAB_NOTES_H
#define TSI_FORMATS_PREFAB_NOTES_H

#include "base/buffer.h"
#include "build/build.h"

#define TSI_NO_NOTE UINT32_MAX
enum { TSI_ROOT_NOTE = 0 };

typedef struct tsi_note {
    uint32_t group;    /* the note that holds this one; TSI_NO_NOTE for the root */
    const char *name;  /* of a group, its class */
    const char *value; /* NULL for a group */
    /* The bytes of `source` that an edit replaces: a property's value; or, of a group, nothing
     * after its last member, or the "/>" that closes it at once. `end` is 0 for a new note. */
    size_t start, end;
    size_t whole_start, whole_end; /* its element, with the blanks in front of it */
    bool is_changed, is_removed;
} tsi_note;

typedef struct tsi_notes {
    tsi_arena arena;
    tsi_span file;   /* as it was read; nothing if there was none */
    tsi_span source; /* what edits are spliced into */
    TSI_ARRAY(tsi_note) items;
    bool is_changed;
    bool is_sealed; /* there was no codec to read the file with, so it can only be copied */
} tsi_notes;

/* Each of these fills `notes`, which needs tsi_notes_free on failure too. `file` may be NULL. */
ts_status tsi_notes_read(const ts_context *context, const ts_file *file, tsi_notes *notes,
                         ts_error *error);
ts_status tsi_notes_copy(const ts_context *context, const tsi_notes *from, tsi_notes *notes,
                         ts_error *error);
void tsi_notes_free(tsi_notes *notes);

/* The last of that name, as in the game, or TSI_NO_NOTE. */
uint32_t tsi_notes_find(const tsi_notes *notes, uint32_t group, const char *name, bool is_group);
/* Of a top-level property, or NULL. */
const char *tsi_notes_value(const tsi_notes *notes, const char *name);

/* These copy their strings. A NULL value adds a group. `index` may be NULL. */
ts_status tsi_notes_add(tsi_notes *notes, uint32_t group, const char *name, const char *value,
                        uint32_t *index, ts_error *error);
ts_status tsi_notes_change(tsi_notes *notes, uint32_t index, const char *value, ts_error *error);
/* Leaves a property out of what is written. */
void tsi_notes_remove(tsi_notes *notes, uint32_t index);
/* Changes or adds a top-level property. */
ts_status tsi_notes_set(tsi_notes *notes, const char *name, const char *value, ts_error *error);

static inline bool tsi_notes_have_file(const tsi_notes *notes)
{
    return notes->file.bytes || notes->is_changed;
}

/* Whether the text is UTF-8 with no character that XML forbids. */
bool tsi_notes_can_hold(const char *text);
ts_status tsi_notes_write(const tsi_notes *notes, tsi_buffer *out, ts_error *error);

#endif
