#include "base/map.h"

#include <string.h>

enum { FIRST_CAPACITY = 16 };

typedef struct tsi_map_slot {
    const char *key; /* NULL in a free slot */
    size_t size;
    uint32_t hash, value;
} tsi_map_slot;

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 32);
}

uint64_t tsi_hash(const void *bytes, size_t size)
{
    const uint8_t *next = bytes;
    uint64_t hash = size, word;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; size > 0; size--)
        word = word << 8 | next[size - 1];
    return mix(mix(hash, word), 0);
}

static tsi_map_slot *slot_for(const tsi_map *map, const void *key, size_t size, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        tsi_map_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->key || (slot->hash == hash && slot->size == size &&
                           (size == 0 || memcmp(slot->key, key, size) == 0)))
            return slot;
    }
}

bool tsi_map_find(const tsi_map *map, const void *key, size_t size, uint32_t *value)
{
    if (map->count == 0)
        return false;
    const tsi_map_slot *slot = slot_for(map, key, size, (uint32_t)tsi_hash(key, size));
    if (slot->key)
        *value = slot->value;
    return slot->key != NULL;
}

static bool has_room(size_t capacity, size_t count)
{
    return count <= capacity / 8 * 5;
}

bool tsi_map_reserve(tsi_map *map, size_t count)
{
    if (has_room(map->capacity, count))
        return true;
    tsi_map grown = *map;
    grown.capacity = FIRST_CAPACITY;
    while (!has_room(grown.capacity, count))
        grown.capacity *= 2;
    grown.slots = tsi_alloc_zeroed(map->keys.context, grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++) {
        const tsi_map_slot *slot = &map->slots[i];
        if (slot->key)
            *slot_for(&grown, slot->key, slot->size, slot->hash) = *slot;
    }
    tsi_free(map->keys.context, map->slots);
    *map = grown;
    return true;
}

const char *tsi_map_put(tsi_map *map, const void *key, size_t size, uint32_t value)
{
    if (!tsi_map_reserve(map, map->count + 1))
        return NULL;
    uint32_t hash = (uint32_t)tsi_hash(key, size);
    tsi_map_slot *slot = slot_for(map, key, size, hash);
    if (!slot->key) {
        *slot = (tsi_map_slot){tsi_arena_text(&map->keys, key, size), size, hash, 0};
        map->count += slot->key != NULL;
    }
    slot->value = value;
    return slot->key;
}

void tsi_map_restore(tsi_map *map, const void *key, size_t size, const uint32_t *value)
{
    tsi_map_slot *slot = slot_for(map, key, size, (uint32_t)tsi_hash(key, size));
    if (value) {
        slot->value = *value;
        return;
    }
    map->count -= slot->key != NULL;
    slot->key = NULL;
    /* Keys that had to pass this slot are placed again, or a search would stop short of them. */
    for (size_t i = (size_t)(slot - map->slots) + 1;; i++) {
        tsi_map_slot *next = &map->slots[i & (map->capacity - 1)];
        tsi_map_slot moved = *next;
        if (!moved.key)
            return;
        next->key = NULL;
        *slot_for(map, moved.key, moved.size, moved.hash) = moved;
    }
}

size_t tsi_map_bytes(const tsi_map *map)
{
    return map->keys.bytes + map->capacity * sizeof *map->slots;
}

void tsi_map_free(tsi_map *map)
{
    tsi_free(map->keys.context, map->slots);
    tsi_arena_free(&map->keys);
    *map = (tsi_map){.keys = map->keys};
}
