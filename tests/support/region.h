/* Region files, made chunk by chunk. */
#ifndef TESTS_SUPPORT_REGION_H
#define TESTS_SUPPORT_REGION_H

#include "support/nbt_text.h"

/* A region with no chunks, and adding one stored as the format's type 1, 2 or 3. With 4 or more
 * the bytes are taken as they are. This frees the chunk. */
tsi_buffer empty_region(void);
void add_chunk(tsi_buffer *region, int32_t x, int32_t z, uint8_t type, tsi_buffer chunk);
/* A region with this one chunk, which it frees. */
tsi_buffer region_of(int32_t x, int32_t z, tsi_buffer chunk);

/* A chunk of 1.20.1 with stone from y 0 to 15. */
tsi_buffer stone_chunk(int32_t x, int32_t z);

/* A chunk of 1.21.4 with one block from y 0 to 15 and another from 16 to 31. */
tsi_buffer layered_chunk(int32_t x, int32_t z, const char *lower, const char *upper);

#endif
