/* An allocator that counts, and that fails on request. For one thread at a time. */
#ifndef TESTS_SUPPORT_METER_H
#define TESTS_SUPPORT_METER_H

#include "support/check.h"

typedef struct meter {
    size_t requests;
    size_t failing;   /* the request that fails, counted from 1; 0 for none */
    bool fails_after; /* so does every later one */
    size_t largest;   /* request, in bytes */
    int64_t held;     /* blocks */
} meter;

/* A native context. `limits` may be NULL. */
ts_context *metered_context(meter *use, const ts_limits *limits);

typedef struct trial {
    const ts_context *context;
    const void *input;
    uint64_t digest;
} trial;

/* Works in the trial's context, frees all that it made and returns the first failure. */
typedef ts_status trial_fn(trial *run);

/* Runs the work once for each of its allocations, with that one failing, and again with all from
 * there on failing. Each run must leak nothing, and either report TS_ERR_MEMORY or note the same
 * results as a run in which nothing fails. */
void fail_each_allocation(trial_fn *work, const void *input);
/* The same in a context that has this meter, for work on something made beforehand. */
void fail_each_allocation_in(meter *use, trial start, trial_fn *work);

void note_bytes(trial *run, const void *bytes, size_t size);
/* This also destroys the files. */
void note_files(trial *run, ts_files *files);
/* The names and shapes of the blocks in an area. */
void note_cells(trial *run, const ts_world *world, ts_area area);

/* Makes a call only if all before it succeeded. It needs a ts_status called `status`. */
#define THEN(call) (status = status == TS_OK ? (call) : status)

#endif
