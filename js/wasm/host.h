/* What JavaScript may call: the public API, the allocator, and the few calls below. */
#ifndef TRUESHAPE_JS_HOST_H
#define TRUESHAPE_JS_HOST_H

#include "trueshape/trueshape.h"
#include "trueshape/xml.h"

#include <stdlib.h>

typedef bool tsjs_filter_fn(void *user, ts_state state, ts_cell cell);

/* A context whose codecs are imported from JavaScript; NULL if there is no memory. */
ts_context *tsjs_context_create(void);

/* ts_world_cast_ray with the ray in registers. Returns -1 for a hit, 0 for a miss, or a status.
 * With options `hit` is written last, so a filter may cast other rays into it. */
int32_t tsjs_cast_ray(const ts_world *world, double x, double y, double z, double to_x, double to_y,
                      double to_z, const ts_ray_options *options, ts_hit *hit, ts_error *error);

/* JavaScript cannot make a function pointer, so it asks for these, which call it back. */
ts_progress_fn *tsjs_progress(void);
tsjs_filter_fn *tsjs_filter(void);
ts_cell_fn *tsjs_visit(void);

#endif
