/* What JavaScript may call: the public API, the allocator, and the few calls below. */
#ifndef TRUESHAPE_JS_HOST_H
#define TRUESHAPE_JS_HOST_H

#include "trueshape/trueshape.h"
#include "trueshape/xml.h"

#include <stdlib.h>

typedef bool tsjs_filter_fn(void *user, ts_state state, ts_cell cell);

/* A context whose codecs are imported from JavaScript; NULL if there is no memory. */
ts_context *tsjs_context_create(void);

/* JavaScript cannot make a function pointer, so it asks for these, which call it back. */
ts_progress_fn *tsjs_progress(void);
tsjs_filter_fn *tsjs_filter(void);
ts_cell_fn *tsjs_visit(void);

#endif
