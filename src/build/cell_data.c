/* What cells carry besides their state: for each channel a list, and a hash table into it. */
#include "base/cells.h"
#include "build/build.h"

#include <string.h>

#define REMOVED UINT32_MAX

typedef struct entry {
    ts_cell cell;
    uint32_t size; /* or REMOVED: the entry keeps its place, so undoing a removal cannot reorder */
    union {
        uint8_t few[8];
        uint8_t *many;
    };
} entry;

typedef struct tsi_cell_data {
    TSI_ARRAY(entry) entries;
    uint32_t *slots; /* an entry's index + 1, or 0 */
    size_t slot_count;
} channel_store;

static bool owns_memory(const entry *item)
{
    return item->size != REMOVED && item->size > sizeof item->few;
}

static tsi_span span_of(const entry *item)
{
    if (item->size == REMOVED)
        return (tsi_span){0};
    return (tsi_span){owns_memory(item) ? item->many : item->few, item->size};
}

static uint32_t *find_slot(const channel_store *store, ts_cell cell)
{
    uint64_t hash = (uint32_t)cell.x * UINT64_C(0xd1b54a32d192ed03) +
                    (uint32_t)cell.y * UINT64_C(0x8cb92ba72f3d8dd7) +
                    (uint32_t)cell.z * UINT64_C(0xabc98388fb8fac03);
    for (size_t at = (size_t)(hash >> 32);; at++) {
        uint32_t *slot = &store->slots[at & (store->slot_count - 1)];
        if (*slot == 0 || tsi_cell_equal(store->entries.items[*slot - 1].cell, cell))
            return slot;
    }
}

static entry *find_entry(const ts_build *build, ts_cell cell, tsi_channel channel)
{
    const channel_store *store = build->cell_data ? &build->cell_data[channel] : NULL;
    uint32_t number = store && store->entries.count > 0 ? *find_slot(store, cell) : 0;
    return number ? &store->entries.items[number - 1] : NULL;
}

/* NULL if memory ran out. */
static entry *add_entry(ts_build *build, ts_cell cell, tsi_channel channel)
{
    const ts_context *context = build->context;
    if (!build->cell_data)
        build->cell_data = tsi_alloc_zeroed(context, TSI_CHANNEL_COUNT, sizeof(channel_store));
    if (!build->cell_data)
        return NULL;
    channel_store *store = &build->cell_data[channel];
    if (store->entries.count >= INT32_MAX || !TSI_RESERVE(context, &store->entries, 1) ||
        !store->entries.items)
        return NULL;
    if (store->entries.count >= store->slot_count / 2) {
        size_t slot_count = store->slot_count ? store->slot_count * 2 : 64;
        uint32_t *slots = tsi_alloc_zeroed(context, slot_count, sizeof *slots);
        if (!slots)
            return NULL;
        tsi_free(context, store->slots);
        store->slots = slots;
        store->slot_count = slot_count;
        for (uint32_t i = 0; i < store->entries.count; i++)
            *find_slot(store, store->entries.items[i].cell) = i + 1;
    }
    *find_slot(store, cell) = (uint32_t)store->entries.count + 1;
    entry *added = &store->entries.items[store->entries.count++];
    *added = (entry){.cell = cell, .size = REMOVED};
    return added;
}

tsi_span tsi_build_data(const ts_build *build, ts_cell cell, tsi_channel channel)
{
    const entry *item = find_entry(build, cell, channel);
    return item ? span_of(item) : (tsi_span){0};
}

ts_status tsi_build_set_data(ts_build *build, ts_cell cell, tsi_channel channel, tsi_span data,
                             ts_error *error)
{
    entry *item = find_entry(build, cell, channel);
    if (!item && !data.bytes)
        return TS_OK;
    if (data.size >= REMOVED)
        return tsi_fail(error, TS_ERR_LIMIT, "a cell cannot carry %zu bytes", data.size);

    /* Copied first, because the bytes may be those of an entry that is about to move. */
    entry fresh = {.cell = cell, .size = data.bytes ? (uint32_t)data.size : REMOVED};
    uint8_t *many = NULL;
    if (data.bytes && data.size > sizeof fresh.few) {
        many = tsi_alloc(build->context, data.size, 1);
        if (!many)
            return tsi_fail_memory(error);
        fresh.many = memcpy(many, data.bytes, data.size);
    } else if (data.bytes) {
        memcpy(fresh.few, data.bytes, data.size);
    }
    if (!item)
        item = add_entry(build, cell, channel);
    if (!item) {
        tsi_free(build->context, many);
        return tsi_fail_memory(error);
    }
    if (owns_memory(item))
        tsi_free(build->context, item->many);
    *item = fresh;
    return TS_OK;
}

ts_status tsi_build_visit_data(const ts_build *build, tsi_channel channel, tsi_data_fn *visit,
                               void *user)
{
    for (size_t i = 0; build->cell_data && i < build->cell_data[channel].entries.count; i++) {
        const entry *item = &build->cell_data[channel].entries.items[i];
        if (item->size != REMOVED)
            TSI_TRY(visit(user, item->cell, span_of(item)));
    }
    return TS_OK;
}

void tsi_build_free_data(ts_build *build)
{
    for (size_t channel = 0; build->cell_data && channel < TSI_CHANNEL_COUNT; channel++) {
        channel_store *store = &build->cell_data[channel];
        for (size_t i = 0; i < store->entries.count; i++) {
            if (owns_memory(&store->entries.items[i]))
                tsi_free(build->context, store->entries.items[i].many);
        }
        TSI_ARRAY_FREE(build->context, &store->entries);
        tsi_free(build->context, store->slots);
    }
    tsi_free(build->context, build->cell_data);
    build->cell_data = NULL;
}
