#include "formats/prefab/names.h"

#include "base/slice.h"
#include "blocks/registry.h"
#include "formats/prefab/tts.h"
#include "trueshape/definitions.h"

#include <stdio.h>

enum { NIM_VERSION = 1, MORE_FOLLOWS = 0x80 };

tsi_names tsi_names_empty(const ts_context *context, const ts_definitions *definitions,
                          uint32_t version)
{
    return (tsi_names){
        .by_id.keys.context = context,
        .by_name.keys.context = context,
        .numbered = version <= TSI_LAST_NUMBERED_VERSION ? definitions : NULL,
    };
}

void tsi_names_free(tsi_names *names)
{
    TSI_ARRAY_FREE(names->by_id.keys.context, &names->entries);
    tsi_map_free(&names->by_id);
    tsi_map_free(&names->by_name);
}

static ts_status add_entry(tsi_names *names, uint32_t id, tsi_slice name, ts_error *error)
{
    uint32_t position = (uint32_t)names->entries.count;
    const char *copy = tsi_map_put(&names->by_name, name.text, name.length, position);
    if (!copy || !tsi_map_put(&names->by_id, &id, sizeof id, position) ||
        !TSI_PUSH(names->by_id.keys.context, &names->entries, (tsi_name_entry){id, copy}))
        return tsi_fail_memory(error);
    return TS_OK;
}

ts_status tsi_names_add(tsi_names *names, uint32_t id, const char *name, ts_error *error)
{
    return add_entry(names, id, tsi_slice_of(name), error);
}

ts_status tsi_names_add_all(tsi_names *names, const tsi_names *more, ts_error *error)
{
    for (size_t i = 0; i < more->entries.count; i++)
        TSI_TRY(
            tsi_names_add(names, more->entries.items[i].id, more->entries.items[i].name, error));
    return TS_OK;
}

/* Its length comes first, seven bits to a byte. */
static ts_status read_name(tsi_cursor *in, tsi_slice *name)
{
    size_t start = in->at;
    uint32_t length, more = 0;
    TSI_TRY(tsi_cursor_number(in, 1, "a name", &length));
    if (length & MORE_FOLLOWS)
        TSI_TRY(tsi_cursor_number(in, 1, "a name", &more));
    length = length % MORE_FOLLOWS + more * MORE_FOLLOWS;
    if (length >= TSI_NAME_LIMIT)
        return tsi_fail(in->error, TS_ERR_LIMIT, "%s: byte %zu: a name is longer than %d bytes",
                        in->file->name, start, TSI_NAME_LIMIT - 1);
    tsi_span text;
    TSI_TRY(tsi_cursor_take(in, length, "a name", &text));
    if (memchr(text.bytes, '\0', text.size))
        return tsi_fail(in->error, TS_ERR_FORMAT, "%s: byte %zu: a name holds a zero byte",
                        in->file->name, start);
    *name = (tsi_slice){(const char *)text.bytes, text.size};
    return TS_OK;
}

ts_status tsi_names_read(tsi_names *names, const ts_file *file, ts_error *error)
{
    tsi_cursor in = {file, 0, error};
    uint32_t version, count;
    TSI_TRY(tsi_cursor_number(&in, 4, "the header", &version));
    if (version != NIM_VERSION)
        return tsi_fail(error, TS_ERR_UNSUPPORTED,
                        "%s: byte 0: name list version %lu is not supported, only %d", file->name,
                        (unsigned long)version, NIM_VERSION);
    TSI_TRY(tsi_cursor_number(&in, 4, "the header", &count));
    /* Stale bytes may follow the last entry. */
    for (uint32_t i = 0; i < count; i++) {
        uint32_t id;
        tsi_slice name;
        TSI_TRY(tsi_cursor_number(&in, 4, "an id", &id));
        TSI_TRY(read_name(&in, &name));
        TSI_TRY(add_entry(names, id, name, error));
    }
    return TS_OK;
}

void tsi_names_write(const tsi_names *names, tsi_buffer *out)
{
    tsi_buffer_append_le(out, NIM_VERSION, 4);
    tsi_buffer_append_le(out, names->entries.count, 4);
    for (size_t i = 0; i < names->entries.count; i++) {
        tsi_name_entry entry = names->entries.items[i];
        size_t length = strlen(entry.name), rest = length;
        tsi_buffer_append_le(out, entry.id, 4);
        for (; rest >= MORE_FOLLOWS; rest /= MORE_FOLLOWS)
            tsi_buffer_append_le(out, rest % MORE_FOLLOWS + MORE_FOLLOWS, 1);
        tsi_buffer_append_le(out, rest, 1);
        tsi_buffer_append(out, entry.name, length);
    }
}

const char *tsi_names_find(const tsi_names *names, uint32_t id)
{
    uint32_t position;
    if (id == 0)
        return "air";
    if (tsi_map_find(&names->by_id, &id, sizeof id, &position) &&
        names->entries.items[position].name[0])
        return names->entries.items[position].name;
    const ts_definition *definition =
        names->numbered ? ts_definitions_find_id(names->numbered, (int32_t)id) : NULL;
    return definition ? definition->name : NULL;
}

const char *tsi_names_show(const tsi_names *names, uint32_t id, tsi_id_text *spare)
{
    const char *name = tsi_names_find(names, id);
    if (name)
        return name;
    snprintf(spare->text, sizeof spare->text, "#%lu", (unsigned long)id);
    return spare->text;
}

bool tsi_names_agree(const tsi_names *names, uint32_t id, const char *name)
{
    tsi_id_text spare;
    return id < TSI_TTS_ID_COUNT && strcmp(tsi_names_show(names, id, &spare), name) == 0;
}

uint32_t tsi_names_id(const tsi_names *names, const char *name)
{
    if (tsi_names_agree(names, 0, name))
        return 0;
    uint32_t position;
    if (tsi_map_find(&names->by_name, name, strlen(name), &position) &&
        tsi_names_agree(names, names->entries.items[position].id, name))
        return names->entries.items[position].id;
    const ts_definition *definition =
        names->numbered ? ts_definitions_find(names->numbered, name) : NULL;
    int32_t id = definition ? definition->id : -1;
    if (!definition && name[0] == '#' && !tsi_slice_integer(tsi_slice_of(name + 1), &id))
        return TS_PREFAB_NO_ID;
    return tsi_names_agree(names, (uint32_t)id, name) ? (uint32_t)id : TS_PREFAB_NO_ID;
}
