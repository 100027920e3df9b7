/* The packs of data/packs as tools/embed-packs.ts writes them, which need no JSON codec. */
#ifndef TSI_BLOCKS_PACK_EMBEDDED_H
#define TSI_BLOCKS_PACK_EMBEDDED_H

#include "trueshape/registry.h"

/* A document as tokens. In an object each value follows its key, which ends in a tab.
 *
 *   { [   open a container     ;     closes it
 *   t f   true and false       #     the next of `numbers`
 *   '     a string, to a tab
 *
 * A line holds whole values with their keys, and the last line is NULL. */
typedef struct tsi_embedded_pack {
    const char *name;
    uint32_t editions; /* a bit for each ts_edition that its `games` allow */
    const char *const *lines;
    const double *numbers;
} tsi_embedded_pack;

#endif
