#include "formats/prefab/notes.h"

#include <stdlib.h>
#include <string.h>

/* Takes one character off UTF-8 text. 0 if the text ends, or is not what XML allows. */
static uint32_t take_character(const char **text)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)*text;
    if ((bytes[0] >= 0x80 && bytes[0] < 0xc0) || bytes[0] >= 0xf8)
        return 0;
    int more = (bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = more ? bytes[0] & 0x3fU >> more : bytes[0];
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    bool is_control = code < ' ' && code != '\t' && code != '\n' && code != '\r';
    bool is_reserved = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff;
    if (is_control || is_reserved || code < smallest[more] || code > 0x10ffff)
        return 0;
    *text += more + 1;
    return code;
}

bool tsi_notes_can_hold(const char *text)
{
    while (take_character(&text))
        continue;
    return *text == '\0';
}

/* As plain ASCII, which suits either kind of quote and whatever encoding the file declares. */
static void put_value(tsi_buffer *out, const char *text)
{
    for (uint32_t code; (code = take_character(&text)) != 0;) {
        if (code < ' ' || code > '~' || strchr("&<>\"'", (int)code))
            tsi_buffer_print(out, "&#%lu;", (unsigned long)code);
        else
            tsi_buffer_append_le(out, code, 1);
    }
}

static void start_line(const tsi_notes *notes, uint32_t index, tsi_buffer *out)
{
    tsi_buffer_print(out, memchr(notes->source.bytes, '\r', notes->source.size) ? "\r\n" : "\n");
    for (; index != TSI_ROOT_NOTE; index = notes->items.items[index].group)
        tsi_buffer_print(out, "  ");
}

/* Its depth is bounded by the context's limit on nesting. */
static void put_new_members(const tsi_notes *notes, uint32_t group, tsi_buffer *out)
{
    for (uint32_t i = group + 1; i < notes->items.count; i++) {
        const tsi_note *note = &notes->items.items[i];
        if (note->group != group || note->end != 0 || note->is_removed)
            continue;
        start_line(notes, i, out);
        tsi_buffer_print(out, "<property %s=\"", note->value ? "name" : "class");
        put_value(out, note->name);
        if (note->value) {
            tsi_buffer_print(out, "\" value=\"");
            put_value(out, note->value);
            tsi_buffer_print(out, "\" />");
        } else {
            tsi_buffer_print(out, "\">");
            put_new_members(notes, i, out);
            start_line(notes, i, out);
            tsi_buffer_print(out, "</property>");
        }
    }
}

static void put_group_end(const tsi_notes *notes, uint32_t index, tsi_buffer *out)
{
    const tsi_note *group = &notes->items.items[index];
    bool was_closed_at_once = group->end > group->start;
    if (was_closed_at_once)
        tsi_buffer_print(out, ">");
    put_new_members(notes, index, out);
    if (was_closed_at_once) {
        start_line(notes, index, out);
        tsi_buffer_print(out, "</%s>", index == TSI_ROOT_NOTE ? group->name : "property");
    }
}

typedef struct splice {
    size_t start;
    uint32_t note;
} splice;

static int compare_splices(const void *first, const void *second)
{
    const splice *a = first, *b = second;
    return (a->start > b->start) - (a->start < b->start);
}

ts_status tsi_notes_write(const tsi_notes *notes, tsi_buffer *out, ts_error *error)
{
    if (!notes->is_changed) {
        tsi_buffer_append(out, notes->file.bytes, notes->file.size);
        return tsi_buffer_status(out, error);
    }
    const tsi_note *items = notes->items.items;
    splice *splices = tsi_alloc(out->context, notes->items.count, sizeof *splices);
    if (!splices)
        return tsi_fail_memory(error);
    size_t count = 0, copied = 0;
    for (uint32_t i = 0; i < notes->items.count; i++) {
        uint32_t place = items[i].end == 0 ? items[i].group : items[i].is_changed ? i : TSI_NO_NOTE;
        if (place != TSI_NO_NOTE && items[place].end != 0)
            splices[count++] = (splice){items[place].start, place};
    }
    qsort(splices, count, sizeof *splices, compare_splices);
    for (size_t i = 0; i < count; i++) {
        const tsi_note *note = &items[splices[i].note];
        if (i > 0 && splices[i].note == splices[i - 1].note)
            continue;
        tsi_buffer_append(out, notes->source.bytes + copied, note->start - copied);
        if (!note->value)
            put_group_end(notes, splices[i].note, out);
        else if (!note->is_removed)
            put_value(out, note->value);
        copied = note->end;
    }
    tsi_buffer_append(out, notes->source.bytes + copied, notes->source.size - copied);
    tsi_free(out->context, splices);
    return tsi_buffer_status(out, error);
}
