/* The codecs and the runner that a native context starts with. */
#ifndef TSI_NATIVE_CODECS_H
#define TSI_NATIVE_CODECS_H

#include "trueshape/xml.h"

ts_compression_fn tsi_native_inflate, tsi_native_deflate;
ts_status tsi_native_expand_lz4(void *user, const uint8_t *input, size_t size, uint8_t *output,
                                size_t output_size);
ts_status tsi_native_parse_json(void *user, const char *text, size_t size, ts_tree *tree,
                                size_t *fault);
extern const ts_xml_codec tsi_native_xml;
void tsi_native_run(void *user, uint32_t threads, size_t count, ts_job_fn *job, void *argument);

#endif
