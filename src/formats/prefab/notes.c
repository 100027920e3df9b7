#include "formats/prefab/notes.h"

#include <string.h>

static const char *copy_text(tsi_notes *notes, const char *text)
{
    return tsi_arena_text(&notes->arena, text, strlen(text));
}

ts_status tsi_notes_copy(const ts_context *context, const tsi_notes *from, tsi_notes *notes,
                         ts_error *error)
{
    *notes = (tsi_notes){.arena.context = context,
                         .file = from->file,
                         .source = from->source,
                         .is_sealed = from->is_sealed};
    if (from->file.bytes) {
        notes->file.bytes = (const uint8_t *)tsi_arena_text(
            &notes->arena, (const char *)from->file.bytes, from->file.size);
        if (!notes->file.bytes)
            return tsi_fail_memory(error);
    }
    /* Any other source is static. */
    if (from->source.bytes == from->file.bytes)
        notes->source = notes->file;
    for (size_t i = 0; i < from->items.count; i++) {
        const tsi_note *note = &from->items.items[i];
        TSI_TRY(tsi_notes_add(notes, note->group, note->name, note->value, NULL, error));
        tsi_note *copy = &notes->items.items[i];
        tsi_note same = *note;
        same.name = copy->name;
        same.value = copy->value;
        *copy = same;
    }
    notes->is_changed = from->is_changed;
    return TS_OK;
}

void tsi_notes_free(tsi_notes *notes)
{
    if (!notes->arena.context)
        return;
    TSI_ARRAY_FREE(notes->arena.context, &notes->items);
    tsi_arena_free(&notes->arena);
}

uint32_t tsi_notes_find(const tsi_notes *notes, uint32_t group, const char *name, bool is_group)
{
    for (size_t i = notes->items.count; i-- > TSI_ROOT_NOTE + 1;) {
        const tsi_note *note = &notes->items.items[i];
        if (note->group == group && !note->value == is_group && strcmp(note->name, name) == 0)
            return (uint32_t)i;
    }
    return TSI_NO_NOTE;
}

const char *tsi_notes_value(const tsi_notes *notes, const char *name)
{
    uint32_t index = tsi_notes_find(notes, TSI_ROOT_NOTE, name, false);
    return index == TSI_NO_NOTE ? NULL : notes->items.items[index].value;
}

ts_status tsi_notes_add(tsi_notes *notes, uint32_t group, const char *name, const char *value,
                        uint32_t *index, ts_error *error)
{
    tsi_note note = {group, copy_text(notes, name), value ? copy_text(notes, value) : NULL};
    if (!note.name || (value && !note.value) ||
        !TSI_PUSH(notes->arena.context, &notes->items, note))
        return tsi_fail_memory(error);
    if (index)
        *index = (uint32_t)notes->items.count - 1;
    notes->is_changed = true;
    return TS_OK;
}

ts_status tsi_notes_change(tsi_notes *notes, uint32_t index, const char *value, ts_error *error)
{
    tsi_note *note = &notes->items.items[index];
    if (strcmp(note->value, value) == 0)
        return TS_OK;
    const char *copy = copy_text(notes, value);
    if (!copy)
        return tsi_fail_memory(error);
    note->value = copy;
    note->is_changed = notes->is_changed = true;
    return TS_OK;
}

void tsi_notes_remove(tsi_notes *notes, uint32_t index)
{
    tsi_note *note = &notes->items.items[index];
    note->start = note->whole_start;
    note->end = note->whole_end;
    note->is_removed = note->is_changed = notes->is_changed = true;
}

ts_status tsi_notes_set(tsi_notes *notes, const char *name, const char *value, ts_error *error)
{
    uint32_t index = tsi_notes_find(notes, TSI_ROOT_NOTE, name, false);
    return index == TSI_NO_NOTE ? tsi_notes_add(notes, TSI_ROOT_NOTE, name, value, NULL, error)
                                : tsi_notes_change(notes, index, value, error);
}
