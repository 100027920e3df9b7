/* A hash table of section positions, with linear probing. */
#ifndef TSI_WORLD_DIRECTORY_H
#define TSI_WORLD_DIRECTORY_H

#include "base/cells.h"
#include "world/section.h"

typedef struct tsi_directory_key {
    ts_cell position;
    uint32_t taken;
} tsi_directory_key;

typedef struct tsi_directory {
    tsi_directory_key *keys;
    tsi_section **sections; /* by slot, and NULL in a free one; a bare set has no such array */
    uint32_t capacity;      /* a power of two */
    uint32_t shift;         /* from a hash to its slot */
    uint32_t count;
    uint32_t factors[3]; /* of x, y and z in the hash */
    ts_area bounds;      /* around every position, though it may be too large */
    /* A box that holds the bounds and a border, and in which the hash numbers the positions. Its
     * span is 0 if the table is too small for that. */
    ts_cell corner, span;
} tsi_directory;

static inline uint32_t tsi_directory_hash(const tsi_directory *directory, ts_cell position)
{
    return (uint32_t)position.x * directory->factors[0] +
           (uint32_t)position.y * directory->factors[1] +
           (uint32_t)position.z * directory->factors[2];
}

static inline uint32_t tsi_directory_home(const tsi_directory *directory, ts_cell position)
{
    return tsi_directory_hash(directory, position) >> directory->shift;
}

/* The slot that has this position, or the free one where it would go, given its home slot. */
static inline uint32_t tsi_directory_probe(const tsi_directory *directory, ts_cell position,
                                           uint32_t slot)
{
    for (;;) {
        const tsi_directory_key *key = &directory->keys[slot];
        uint32_t differs =
            (uint32_t)((key->position.x ^ position.x) | (key->position.y ^ position.y) |
                       (key->position.z ^ position.z));
        /* One branch, and a predictable one, whether or not the section is there. */
        if (__builtin_expect((differs & -key->taken) == 0, 1))
            return slot;
        slot = (slot + 1) & (directory->capacity - 1);
    }
}

static inline uint32_t tsi_directory_slot(const tsi_directory *directory, ts_cell position)
{
    return tsi_directory_probe(directory, position, tsi_directory_home(directory, position));
}

/* Whether it has a box, as a fairly compact world's does. */
static inline bool tsi_directory_is_numbered(const tsi_directory *directory)
{
    return directory->span.x > 0;
}

/* Whether the position is in the box, so that its home slot is its own. */
static inline bool tsi_directory_numbers(const tsi_directory *directory, ts_cell position)
{
    const ts_cell *corner = &directory->corner, *span = &directory->span;
    return (uint32_t)position.x - (uint32_t)corner->x < (uint32_t)span->x &&
           (uint32_t)position.y - (uint32_t)corner->y < (uint32_t)span->y &&
           (uint32_t)position.z - (uint32_t)corner->z < (uint32_t)span->z;
}

/* NULL if there is none. */
static inline tsi_section *tsi_directory_find(const tsi_directory *directory, ts_cell position)
{
    if (__builtin_expect(tsi_directory_numbers(directory, position), 1))
        return directory->sections[tsi_directory_home(directory, position)];
    if (tsi_directory_is_numbered(directory))
        return NULL;
    return directory->sections[tsi_directory_slot(directory, position)];
}

static inline bool tsi_directory_has(const tsi_directory *directory, ts_cell position)
{
    return directory->keys[tsi_directory_slot(directory, position)].taken;
}

/* These return false if memory ran out. */
bool tsi_directory_start(const ts_context *context, tsi_directory *directory, bool bare);
/* Adds or replaces. */
bool tsi_directory_put(const ts_context *context, tsi_directory *directory, ts_cell position,
                       tsi_section *section);

void tsi_directory_remove(const ts_context *context, tsi_directory *directory, ts_cell position);
size_t tsi_directory_bytes(const tsi_directory *directory);
/* Leaves the sections themselves to the caller. */
void tsi_directory_free(const ts_context *context, tsi_directory *directory);

#endif
