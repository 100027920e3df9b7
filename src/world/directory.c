#include "world/directory.h"

#include <string.h>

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

static bool fits_span(const tsi_directory *directory, ts_area positions)
{
    ts_cell last = tsi_cell_subtract(positions.max, positions.min), span = directory->span;
    return last.x < span.x && last.y < span.y && last.z < span.z;
}

static ts_area with_border(ts_area area)
{
    const ts_cell one = {1, 1, 1};
    return (ts_area){tsi_cell_subtract(area.min, one), tsi_cell_add(area.max, one)};
}

/* Centres the numbered box on the bounds. */
static void set_bounds(tsi_directory *directory, ts_area bounds)
{
    ts_cell last = tsi_cell_subtract(bounds.max, bounds.min), span = directory->span;
    ts_cell room = {(span.x - 1 - last.x) / 2, (span.y - 1 - last.y) / 2,
                    (span.z - 1 - last.z) / 2};
    directory->bounds = bounds;
    directory->corner = tsi_cell_subtract(bounds.min, room);
}

/* If the table has a slot for each position in and around the bounds, the hash numbers them. */
static void choose_hash(tsi_directory *directory)
{
    ts_area box = with_border(directory->bounds);
    if (!directory->sections || tsi_area_cells(box) > directory->capacity) {
        /* The fractions of 1/g, 1/g^2 and 1/g^3, where g^4 = g + 1. They spread any solid box of
         * positions so evenly that few share a slot. */
        static const uint32_t spreading[3] = {0xd1b54a33U, 0x8cb92ba7U, 0xabc98389U};
        memcpy(directory->factors, spreading, sizeof spreading);
        return;
    }
    /* The spare slots are room to grow, so that a new hash is seldom needed. */
    ts_cell last = tsi_cell_subtract(box.max, box.min);
    uint64_t sides[3] = {(uint64_t)last.x + 1, (uint64_t)last.y + 1, (uint64_t)last.z + 1};
    for (int turn = 0;; turn++) {
        uint64_t *side = &sides[turn % 3], before = *side;
        *side += before / 8 + 1;
        if (sides[0] * sides[1] * sides[2] > directory->capacity) {
            *side = before;
            break;
        }
    }
    directory->span = (ts_cell){(int32_t)sides[0], (int32_t)sides[1], (int32_t)sides[2]};
    set_bounds(directory, directory->bounds);
    uint32_t stride = 1U << directory->shift; /* so that neighbours share a cache line */
    directory->factors[0] = stride;
    directory->factors[2] = stride * (uint32_t)sides[0];
    directory->factors[1] = stride * (uint32_t)(sides[0] * sides[2]);
}

/* Moves the entries to a new table, whose bounds also hold `coming`. */
static bool rebuild(const ts_context *context, tsi_directory *directory, uint32_t capacity,
                    bool bare, ts_area coming)
{
    tsi_directory made = {.capacity = capacity, .shift = (uint32_t)__builtin_clz(capacity) + 1};
    made.keys = tsi_alloc_zeroed(context, capacity, sizeof *made.keys);
    if (!bare)
        made.sections = (tsi_section **)tsi_alloc_zeroed(context, capacity, sizeof(void *));
    if (!made.keys || (!bare && !made.sections)) {
        tsi_directory_free(context, &made);
        return false;
    }
    made.bounds = coming;
    for (uint32_t slot = 0; slot < directory->capacity; slot++) {
        const tsi_directory_key *key = &directory->keys[slot];
        if (key->taken)
            made.bounds = tsi_area_union(made.bounds, (ts_area){key->position, key->position});
    }
    choose_hash(&made);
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
    return rebuild(context, directory, LEAST_CAPACITY, bare, TSI_EMPTY_AREA);
}

bool tsi_directory_put(const ts_context *context, tsi_directory *directory, ts_cell position,
                       tsi_section *section)
{
    if (!tsi_directory_has(directory, position)) {
        ts_area coming = {position, position}, bounds = tsi_area_union(directory->bounds, coming);
        bool full = directory->count >= most_entries(directory);
        bool outgrown =
            tsi_directory_is_numbered(directory) && !fits_span(directory, with_border(bounds));
        if (full && directory->capacity == MOST_CAPACITY)
            return false;
        if (!full && !outgrown)
            set_bounds(directory, bounds);
        else if (!rebuild(context, directory, directory->capacity << full, !directory->sections,
                          coming))
            return false;
    }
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

/* Entries that probed past a gap move back into it, so no tombstones pile up. */
static void close_gap(tsi_directory *directory, uint32_t gap)
{
    uint32_t mask = directory->capacity - 1;
    for (uint32_t slot = (gap + 1) & mask; directory->keys[slot].taken; slot = (slot + 1) & mask) {
        uint32_t home = tsi_directory_home(directory, directory->keys[slot].position);
        if (((slot - home) & mask) >= ((slot - gap) & mask)) {
            move_slot(directory, slot, gap);
            gap = slot;
        }
    }
}

void tsi_directory_remove(const ts_context *context, tsi_directory *directory, ts_cell position)
{
    uint32_t gap = tsi_directory_slot(directory, position);
    if (!directory->keys[gap].taken)
        return;
    move_slot(directory, gap, gap);
    if (!tsi_directory_is_numbered(directory))
        close_gap(directory, gap);
    directory->count--;
    /* If there is no memory for a smaller table, the large one still works. */
    if (directory->capacity > LEAST_CAPACITY && directory->count * 3 < most_entries(directory))
        rebuild(context, directory, directory->capacity / 2, !directory->sections, TSI_EMPTY_AREA);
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
