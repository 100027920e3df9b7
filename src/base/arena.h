/* Memory that is handed out in pieces and freed all at once. Pieces never move. */
#ifndef TSI_BASE_ARENA_H
#define TSI_BASE_ARENA_H

#include "base/context.h"

/* Start one as {.context = context}. */
typedef struct tsi_arena {
    const ts_context *context;
    struct tsi_arena_chunk *chunks;
    uint8_t *next;
    size_t left;
    size_t bytes; /* taken from the allocator */
} tsi_arena;

/* Zeroed, and aligned for doubles and pointers. These return NULL if memory ran out. */
void *tsi_arena_alloc(tsi_arena *arena, size_t count, size_t item_size);
void *tsi_arena_copy(tsi_arena *arena, const void *items, size_t count, size_t item_size);
/* Copies `length` bytes and adds a NUL. */
char *tsi_arena_text(tsi_arena *arena, const char *text, size_t length);

/* Frees every piece. The arena can be used again. */
void tsi_arena_free(tsi_arena *arena);

#endif
