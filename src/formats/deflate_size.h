/* How far a gzip or zlib stream inflates, found without inflating it. The codecs need all the room
 * in advance, so this is what lets an oversized stream be refused before any is taken. */
#ifndef TSI_FORMATS_DEFLATE_SIZE_H
#define TSI_FORMATS_DEFLATE_SIZE_H

#include "build/build.h"

/* TS_ERR_LIMIT as soon as the size passes `limit`, and TS_ERR_FORMAT if the stream is cut or
 * cannot be followed. It does not look for other damage. */
ts_status tsi_inflated_size(tsi_span input, ts_wrapper wrapper, uint64_t limit, uint64_t *size);

#endif
