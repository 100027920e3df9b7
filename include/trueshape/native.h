/* A context with the system's codecs and threads. It is in libtrueshape, not in the
 * dependency-free libtrueshape-core. base.h has the common rules. */
#ifndef TRUESHAPE_NATIVE_H
#define TRUESHAPE_NATIVE_H

#include "trueshape/context.h"

TS_BEGIN_DECLS

/* As ts_context_create, but the default codecs are libdeflate, liblz4, cJSON and libxml2, and
 * the default runner starts threads: fewer than asked, if they would reserve over a quarter of a
 * limited address space. Those libraries take their own memory from malloc. */
TS_API ts_status ts_context_create_native(const ts_context_options *options, ts_context **context,
                                          ts_error *error);

/* How many threads this process can run at once; at least 1. */
TS_API uint32_t ts_processor_count(void);

TS_END_DECLS
#endif
