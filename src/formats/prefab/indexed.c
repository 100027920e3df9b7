#include "formats/prefab/indexed.h"

#include "base/cells.h"
#include "base/slice.h"
#include "formats/prefab/cargo.h"

#include <stdio.h>

static bool is_indexed_group(const tsi_notes *notes, uint32_t index)
{
    const tsi_note *items = notes->items.items;
    if (index == TSI_NO_NOTE || index == TSI_ROOT_NOTE || items[index].value)
        return false;
    const tsi_note *outer = &items[items[index].group];
    return outer->group == TSI_ROOT_NOTE && strcmp(outer->name, TSI_INDEXED_BLOCKS) == 0;
}

bool tsi_is_indexed_cell(const tsi_notes *notes, uint32_t index)
{
    const tsi_note *note = &notes->items.items[index];
    return note->value && is_indexed_group(notes, note->group);
}

/* False if the entry is not understood or lies outside the build. Such entries are left alone. */
static bool find_cell(const ts_build *build, const tsi_note *entry, ts_cell *cell, ts_cell *anchor)
{
    int32_t numbers[3];
    if (!tsi_list_integers(tsi_slice_of(entry->value), numbers, 3))
        return false;
    *cell = (ts_cell){numbers[0], numbers[1], numbers[2]};
    if (!tsi_area_contains(build->area, *cell))
        return false;
    if (ts_world_occupants(build->world, *cell, anchor, 1) == 0)
        *anchor = *cell;
    return true;
}

static tsi_cell_meta meta_at(const ts_build *build, ts_cell cell)
{
    tsi_cell_meta meta = {0};
    tsi_span data = tsi_build_data(build, cell, TSI_CHANNEL_META);
    if (data.size == sizeof meta)
        memcpy(&meta, data.bytes, sizeof meta);
    return meta;
}

static ts_status mark(ts_build *build, ts_cell cell, ts_error *error)
{
    tsi_cell_meta meta = meta_at(build, cell);
    meta.is_indexed = true;
    return tsi_build_set_data(build, cell, TSI_CHANNEL_META,
                              (tsi_span){(const uint8_t *)&meta, sizeof meta}, error);
}

ts_status tsi_indexed_mark(ts_build *build, const tsi_notes *notes, ts_error *error)
{
    for (uint32_t i = 0; i < notes->items.count; i++) {
        ts_cell cell, anchor;
        if (!tsi_is_indexed_cell(notes, i) ||
            !find_cell(build, &notes->items.items[i], &cell, &anchor))
            continue;
        TSI_TRY(mark(build, cell, error));
        TSI_TRY(mark(build, anchor, error));
    }
    return TS_OK;
}

static ts_status update_entry(tsi_notes *notes, uint32_t index, const ts_build *build, ts_area area,
                              bool *stays, ts_error *error)
{
    ts_cell cell, anchor;
    *stays = true;
    if (!find_cell(build, &notes->items.items[index], &cell, &anchor))
        return TS_OK;
    ts_cell marked = meta_at(build, cell).is_indexed ? cell : anchor;
    *stays = meta_at(build, marked).is_indexed && tsi_area_contains(area, marked);
    if (!*stays || tsi_cell_equal(marked, cell))
        return TS_OK;
    char text[48];
    snprintf(text, sizeof text, "%d, %d, %d", (int)marked.x, (int)marked.y, (int)marked.z);
    return tsi_notes_change(notes, index, text, error);
}

/* The count of notes if the group has no more. */
static uint32_t next_entry(const tsi_notes *notes, uint32_t group, uint32_t after)
{
    const tsi_note *items = notes->items.items;
    uint32_t next = after + 1;
    while (next < notes->items.count && (items[next].group != group || !items[next].value))
        next++;
    return next;
}

/* The cells that stay move up, so that the members' names still count from 0 without a gap. */
static ts_status update_group(tsi_notes *notes, uint32_t group, const ts_build *build, ts_area area,
                              ts_error *error)
{
    uint32_t vacant = next_entry(notes, group, group);
    for (uint32_t i = vacant; i < notes->items.count; i = next_entry(notes, group, i)) {
        bool stays;
        TSI_TRY(update_entry(notes, i, build, area, &stays, error));
        if (!stays)
            continue;
        TSI_TRY(tsi_notes_change(notes, vacant, notes->items.items[i].value, error));
        vacant = next_entry(notes, group, vacant);
    }
    for (; vacant < notes->items.count; vacant = next_entry(notes, group, vacant))
        tsi_notes_remove(notes, vacant);
    return TS_OK;
}

ts_status tsi_indexed_update(tsi_notes *notes, const ts_build *build, ts_area area, ts_error *error)
{
    for (uint32_t i = 0; i < notes->items.count; i++)
        if (is_indexed_group(notes, i))
            TSI_TRY(update_group(notes, i, build, area, error));
    return TS_OK;
}

static ts_status find_or_add_group(tsi_notes *notes, uint32_t outer, const char *name,
                                   uint32_t *group, ts_error *error)
{
    *group = tsi_notes_find(notes, outer, name, true);
    return *group == TSI_NO_NOTE ? tsi_notes_add(notes, outer, name, NULL, group, error) : TS_OK;
}

/* A group's members are called 0, 1, 2 and so on. */
static ts_status add_indexed_group(tsi_notes *notes, const tsi_notes *more, uint32_t from,
                                   ts_error *error)
{
    uint32_t group;
    TSI_TRY(find_or_add_group(notes, TSI_ROOT_NOTE, TSI_INDEXED_BLOCKS, &group, error));
    TSI_TRY(find_or_add_group(notes, group, more->items.items[from].name, &group, error));
    size_t members = 0;
    for (size_t i = 0; i < notes->items.count; i++)
        members += notes->items.items[i].group == group;
    for (size_t i = from; i < more->items.count; i++) {
        const tsi_note *cell = &more->items.items[i];
        if (cell->group != from || !cell->value)
            continue;
        char name[24];
        snprintf(name, sizeof name, "%zu", members++);
        TSI_TRY(tsi_notes_add(notes, group, name, cell->value, NULL, error));
    }
    return TS_OK;
}

ts_status tsi_indexed_add(tsi_notes *notes, const tsi_notes *more, ts_error *error)
{
    for (uint32_t i = 0; i < more->items.count; i++)
        if (is_indexed_group(more, i))
            TSI_TRY(add_indexed_group(notes, more, i, error));
    return TS_OK;
}
