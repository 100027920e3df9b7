#include "world/directory.h"

enum { LEAST_CAPACITY = 4, MOST_CAPACITY = 1 << 30 };

/* Queries look sections up, so that table is kept sparse. A bare set is kept small instead. */
static uint32_t most_entries(const tsi_directory *directory)
{
    return directory->sections ? directory->capacity / 8 : directory->capacity / 4 * 3;
}

static void store(tsi_directory *directory, ts_cell position, tsi_section *section)
{
    uint32_t slot = tsi_directory_slot(directory, position);
    directory->count += !directory->keys[slot].taken;
    directory->keys[slot] = (tsi_directory_key){position, 1};
    if (directory->sections)
        directory->sections[slot] = section;
}

static bool resize(const ts_context *context, tsi_directory *directory, uint32_t capacity,
                   bool bare)
{
    tsi_directory made = {.capacity = capacity, .shift = (uint32_t)__builtin_clz(capacity) + 1};
    made.keys = tsi_alloc_zeroed(context, capacity, sizeof *made.keys);
    if (!bare)
        made.sections = (tsi_section **)tsi_alloc_zeroed(context, capacity, sizeof(void *));
    if (!made.keys || (!bare && !made.sections)) {
        tsi_directory_free(context, &made);
        return false;
    }
    for (uint32_t slot = 0; slot < directory->capacity; slot++)
        if (directory->keys[slot].taken)
            store(&made, directory->keys[slot].position, bare ? NULL : directory->sections[slot]);
    tsi_directory_free(context, directory);
    *directory = made;
    return true;
}

bool tsi_directory_start(const ts_context *context, tsi_directory *directory, bool bare)
{
    *directory = (tsi_directory){0};
    return resize(context, directory, LEAST_CAPACITY, bare);
}

bool tsi_directory_put(const ts_context *context, tsi_directory *directory, ts_cell position,
                       tsi_section *section)
{
    if (directory->count >= most_entries(directory) && !tsi_directory_has(directory, position) &&
        (directory->capacity == MOST_CAPACITY ||
         !resize(context, directory, directory->capacity * 2, !directory->sections)))
        return false;
    store(directory, position, section);
    return true;
}

static void move_slot(tsi_directory *directory, uint32_t from, uint32_t to)
{
    directory->keys[to] = directory->keys[from];
    directory->keys[from] = (tsi_directory_key){0};
    if (directory->sections) {
        directory->sections[to] = directory->sections[from];
        directory->sections[from] = NULL;
    }
}

void tsi_directory_remove(const ts_context *context, tsi_directory *directory, ts_cell position)
{
    uint32_t mask = directory->capacity - 1;
    uint32_t gap = tsi_directory_slot(directory, position);
    if (!directory->keys[gap].taken)
        return;
    move_slot(directory, gap, gap);
    /* Entries that probed past the gap move back into it, so no tombstones pile up. */
    for (uint32_t slot = (gap + 1) & mask; directory->keys[slot].taken; slot = (slot + 1) & mask) {
        uint32_t home = tsi_directory_home(directory, directory->keys[slot].position);
        if (((slot - home) & mask) >= ((slot - gap) & mask)) {
            move_slot(directory, slot, gap);
            gap = slot;
        }
    }
    directory->count--;
    /* If there is no memory for a smaller table, the large one still works. */
    if (directory->capacity > LEAST_CAPACITY && directory->count * 3 < most_entries(directory))
        resize(context, directory, directory->capacity / 2, !directory->sections);
}

size_t tsi_directory_bytes(const tsi_directory *directory)
{
    return directory->capacity *
           (sizeof *directory->keys + (directory->sections ? sizeof(void *) : 0));
}

void tsi_directory_free(const ts_context *context, tsi_directory *directory)
{
    tsi_free(context, directory->keys);
    tsi_free(context, (void *)directory->sections);
}
