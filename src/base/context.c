#include "base/context.h"

#include "base/error.h"
#include "base/options.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_NESTING = 512 };
#define DEFAULT_CELLS (UINT64_C(1) << 30)
#define DEFAULT_INFLATED_BYTES (UINT64_C(1) << 30)

static void *resize_with_libc(void *user, void *block, size_t size)
{
    (void)user;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

ts_status ts_context_create(const ts_context_options *options, ts_context **context,
                            ts_error *error)
{
    ts_context_options given;
    ts_context made = {.allocator = {.resize = resize_with_libc}};
    *context = NULL;
    TSI_TRY(TSI_READ_OPTIONS(&given, options, error));
    TSI_TRY(TSI_READ_OPTIONS(&made.codecs, given.codecs, error));
    TSI_TRY(TSI_READ_OPTIONS(&made.limits, given.limits, error));
    if (given.allocator && !given.allocator->resize)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the allocator has no resize function");
    if (given.allocator)
        made.allocator = *given.allocator;
    if (given.runner)
        made.runner = *given.runner;
    if (!made.limits.nesting)
        made.limits.nesting = DEFAULT_NESTING;
    if (!made.limits.cells)
        made.limits.cells = DEFAULT_CELLS;
    if (!made.limits.inflated_bytes)
        made.limits.inflated_bytes = DEFAULT_INFLATED_BYTES;

    *context = tsi_alloc(&made, 1, sizeof made);
    if (!*context)
        return tsi_fail_memory(error);
    **context = made;
    return TS_OK;
}

void ts_context_destroy(ts_context *context)
{
    if (context)
        tsi_free(context, context);
}

const ts_limits *ts_context_limits(const ts_context *context)
{
    return &context->limits;
}

void *tsi_resize(const ts_context *context, void *block, size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > PTRDIFF_MAX)
        return NULL;
    return context->allocator.resize(context->allocator.user, block, size ? size : 1);
}

void *tsi_alloc(const ts_context *context, size_t count, size_t item_size)
{
    return tsi_resize(context, NULL, count, item_size);
}

void *tsi_alloc_zeroed(const ts_context *context, size_t count, size_t item_size)
{
    void *block = tsi_alloc(context, count, item_size);
    if (block)
        memset(block, 0, count * item_size);
    return block;
}

void tsi_free(const ts_context *context, void *block)
{
    if (block)
        context->allocator.resize(context->allocator.user, block, 0);
}

typedef struct range_job {
    tsi_range_fn *work;
    void *argument;
    size_t count, grain;
} range_job;

static void run_range(void *argument, size_t index)
{
    const range_job *job = argument;
    size_t first = index * job->grain;
    size_t left = job->count - first;
    job->work(job->argument, first, first + (left < job->grain ? left : job->grain));
}

void tsi_run_ranges(const ts_context *context, uint32_t threads, size_t count, size_t grain,
                    tsi_range_fn *work, void *argument)
{
    range_job job = {work, argument, count, grain};
    size_t ranges = count / grain + (count % grain != 0);
    if (threads > 1 && ranges > 1 && context->runner.run) {
        context->runner.run(context->runner.user, threads, ranges, run_range, &job);
        return;
    }
    for (size_t i = 0; i < ranges; i++)
        run_range(&job, i);
}
