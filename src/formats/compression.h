/* Compressed files, through the context's codecs. */
#ifndef TSI_FORMATS_COMPRESSION_H
#define TSI_FORMATS_COMPRESSION_H

#include "base/buffer.h"
#include "build/build.h"

/* Whether the bytes begin as gzip, zlib or lz4-java's block stream does. */
bool tsi_is_compressed(tsi_span input);

/* Sets `plain` to the input itself if it is not compressed, and else to its expansion, which
 * replaces what `scratch` held. The caller frees `scratch`, on failure too. */
ts_status tsi_expand(tsi_span input, tsi_buffer *scratch, tsi_span *plain, ts_error *error);

/* Appends the compressed input to `output`. */
ts_status tsi_compress(tsi_span input, ts_wrapper wrapper, tsi_buffer *output, ts_error *error);

#endif
