#include "base/arena.h"

#include <string.h>

enum { ALIGNMENT = 8, SMALLEST_CHUNK = 2048, LARGEST_CHUNK = 1 << 20 };

typedef struct tsi_arena_chunk {
    _Alignas(ALIGNMENT) struct tsi_arena_chunk *previous;
} tsi_arena_chunk;

/* Goes on with whichever of the old chunk and the new has more room left. */
static void *alloc_in_new_chunk(tsi_arena *arena, size_t wanted)
{
    size_t size = arena->bytes / 16 < LARGEST_CHUNK ? arena->bytes / 16 : LARGEST_CHUNK;
    if (size < SMALLEST_CHUNK)
        size = SMALLEST_CHUNK;
    if (size < wanted)
        size = wanted;
    tsi_arena_chunk *chunk = tsi_alloc_zeroed(arena->context, 1, sizeof *chunk + size);
    if (!chunk)
        return NULL;
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    arena->bytes += sizeof *chunk + size;
    if (size - wanted >= arena->left) {
        arena->next = (uint8_t *)(chunk + 1) + wanted;
        arena->left = size - wanted;
    }
    return chunk + 1;
}

void *tsi_arena_alloc(tsi_arena *arena, size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > PTRDIFF_MAX)
        return NULL;
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > arena->left || !arena->next)
        return alloc_in_new_chunk(arena, size);
    void *piece = arena->next;
    arena->next += size;
    arena->left -= size;
    return piece;
}

void *tsi_arena_copy(tsi_arena *arena, const void *items, size_t count, size_t item_size)
{
    void *copy = tsi_arena_alloc(arena, count, item_size);
    if (copy && count > 0)
        memcpy(copy, items, count * item_size);
    return copy;
}

char *tsi_arena_text(tsi_arena *arena, const char *text, size_t length)
{
    char *copy = tsi_arena_alloc(arena, length + 1, 1);
    if (copy && length > 0)
        memcpy(copy, text, length);
    return copy;
}

void tsi_arena_free(tsi_arena *arena)
{
    while (arena->chunks) {
        tsi_arena_chunk *previous = arena->chunks->previous;
        tsi_free(arena->context, arena->chunks);
        arena->chunks = previous;
    }
    *arena = (tsi_arena){.context = arena->context};
}
