/* A hash map from byte strings to numbers. */
#ifndef TSI_BASE_MAP_H
#define TSI_BASE_MAP_H

#include "base/arena.h"

/* Start one as {.keys.context = context}. It keeps its own copy of each key. */
typedef struct tsi_map {
    tsi_arena keys;
    struct tsi_map_slot *slots;
    size_t count, capacity;
} tsi_map;

uint64_t tsi_hash(const void *bytes, size_t size);

bool tsi_map_find(const tsi_map *map, const void *key, size_t size, uint32_t *value);
/* Adds or replaces. Returns the map's copy of the key, which ends in NUL and lasts as long as
 * the map, or NULL if memory ran out. */
const char *tsi_map_put(tsi_map *map, const void *key, size_t size, uint32_t value);
/* Makes room for `count` keys in all. False if memory ran out. */
bool tsi_map_reserve(tsi_map *map, size_t count);
/* Gives a key that is there another value, or removes it if `value` is NULL. It cannot fail. */
void tsi_map_restore(tsi_map *map, const void *key, size_t size, const uint32_t *value);
size_t tsi_map_bytes(const tsi_map *map);
void tsi_map_free(tsi_map *map);

#endif
