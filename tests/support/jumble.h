/* Random heaps of awkward blocks, for tests of moves and ticks. */
#ifndef TESTS_SUPPORT_JUMBLE_H
#define TESTS_SUPPORT_JUMBLE_H

#include "support/random.h"
#include "support/scene.h"

enum { JUMBLE_SITES = 5, JUMBLE_RADIUS = 7, JUMBLE_KINDS = 96 };

/* A game for each way of moving. NULL ends the list. */
extern const char *const jumble_games[];

typedef struct jumble {
    scene place;
    random_source random;
    ts_block blocks[JUMBLE_KINDS];
    uint32_t block_count;
} jumble;

/* The heaps lie across section borders, around the origin and far from it. They hold blocks that
 * overhang, that shift with their position and that depend on the body. */
jumble jumble_open(const char *game, uint64_t seed);
/* Sets or clears this many cells. */
void jumble_edit(jumble *heap, int count);
/* In a heap, and often with a face of a player on, or within a tolerance of, a face of a block. */
void jumble_position(jumble *heap, double position[3]);
/* Mostly a walk, a jump or a fall; sometimes zero, tiny, round or long on an axis. */
ts_move jumble_move(jumble *heap);

/* Unlike ==, this tells 0 from -0. */
static inline bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

#endif
