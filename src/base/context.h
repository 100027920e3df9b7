/* The inside of a context, and memory taken from it. */
#ifndef TSI_BASE_CONTEXT_H
#define TSI_BASE_CONTEXT_H

#include "trueshape/context.h"

struct ts_context {
    ts_allocator allocator;
    ts_codecs codecs;
    ts_runner runner;
    ts_limits limits;
};

/* These return NULL only on failure, which includes a product that overflows. */
void *tsi_alloc(const ts_context *context, size_t count, size_t item_size);
void *tsi_alloc_zeroed(const ts_context *context, size_t count, size_t item_size);
/* On failure the old block is still there. */
void *tsi_resize(const ts_context *context, void *block, size_t count, size_t item_size);
void tsi_free(const ts_context *context, void *block);

enum { TSI_CACHE_LINE = 64 };

/* Where the first cache line starts at or after an address. A host's allocator aligns for less. */
static inline void *tsi_next_line(void *address)
{
    return (char *)address + -(uintptr_t)address % TSI_CACHE_LINE;
}

/* Calls work(argument, first, end) on ranges of at most `grain` that cover 0 to `count`. */
typedef void tsi_range_fn(void *argument, size_t first, size_t end);
void tsi_run_ranges(const ts_context *context, uint32_t threads, size_t count, size_t grain,
                    tsi_range_fn *work, void *argument);

#endif
