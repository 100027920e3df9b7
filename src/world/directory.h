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
} tsi_directory;

/* The fractions of 1/g, 1/g^2 and 1/g^3, where g^4 = g + 1. A linear hash with these spreads a
 * solid box of sections so evenly that they rarely share a slot. */
#define TSI_HASH_X 0xd1b54a33U
#define TSI_HASH_Y 0x8cb92ba7U
#define TSI_HASH_Z 0xabc98389U

static inline uint32_t tsi_directory_home(const tsi_directory *directory, ts_cell position)
{
    return ((uint32_t)position.x * TSI_HASH_X + (uint32_t)position.y * TSI_HASH_Y +
            (uint32_t)position.z * TSI_HASH_Z) >>
           directory->shift;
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
