#include "support/meter.h"

#include "base/cells.h"

static void *resize(void *user, void *block, size_t size)
{
    meter *use = user;
    if (size == 0) {
        use->held -= block != NULL;
        free(block);
        return NULL;
    }
    use->requests++;
    use->largest = size > use->largest ? size : use->largest;
    if (use->requests == use->failing || (use->fails_after && use->requests > use->failing))
        return NULL;
    use->held += block == NULL;
    return realloc(block, size);
}

ts_context *metered_context(meter *use, const ts_limits *limits)
{
    const ts_context_options options = {sizeof options, &(ts_allocator){resize, use},
                                        .limits = limits};
    ts_context *context;
    assert_ok(ts_context_create_native(&options, &context, &test_error));
    return context;
}

/* Returns the digest of a run that succeeds, and `expected` for one that runs out of memory. */
static uint64_t run_trial(trial_fn *work, trial run, meter *use, uint64_t expected)
{
    int64_t held = use->held;
    use->requests = 0;
    test_error = (ts_error){0};
    ts_status status = work(&run);
    bool says_so = status == TS_ERR_MEMORY && test_error.status == TS_ERR_MEMORY &&
                   strstr(test_error.message, "out of memory");
    if (status != TS_OK && !(says_so && use->failing > 0))
        fail_with("allocation %zu: %s: %s", use->failing, ts_status_name(status),
                  test_error.message);
    if (use->held != held)
        fail_with("allocation %zu: %lld blocks leak", use->failing, (long long)(use->held - held));
    return status == TS_OK ? run.digest : expected;
}

void fail_each_allocation_in(meter *use, trial start, trial_fn *work)
{
    uint64_t expected = run_trial(work, start, use, 0);
    size_t count = use->requests;
    assert_true(count > 0);
    for (use->failing = 1; use->failing <= count; use->failing++) {
        for (int pass = 0; pass < 2; pass++) {
            use->fails_after = pass > 0;
            if (run_trial(work, start, use, expected) != expected)
                fail_with("allocation %zu of %zu: the result is wrong", use->failing, count);
            /* If nothing more was asked for, the second pass would be the same. */
            if (use->requests <= use->failing)
                break;
        }
    }
    use->failing = 0;
    use->fails_after = false;
}

void fail_each_allocation(trial_fn *work, const void *input)
{
    meter use = {0};
    ts_context *context = metered_context(&use, NULL);
    fail_each_allocation_in(&use, (trial){context, input}, work);
    ts_context_destroy(context);
    assert_int_equal(use.held, 0);
}

void note_bytes(trial *run, const void *bytes, size_t size)
{
    const uint64_t fnv_prime = UINT64_C(0x100000001b3);
    for (size_t i = 0; i < size; i++)
        run->digest = (run->digest + 1 + ((const uint8_t *)bytes)[i]) * fnv_prime;
}

void note_files(trial *run, ts_files *files)
{
    for (size_t i = 0; files && i < ts_files_count(files); i++)
        note_bytes(run, ts_files_items(files)[i].bytes, ts_files_items(files)[i].size);
    ts_files_destroy(files);
}

void note_cells(trial *run, const ts_world *world, ts_area area)
{
    TSI_FOR_CELLS (cell, area) {
        char text[256];
        ts_state_text(ts_world_registry(world), ts_world_get(world, cell), text, sizeof text);
        note_bytes(run, text, strlen(text));
        for (ts_layer layer = 0; layer < TS_LAYER_COUNT; layer++) {
            const ts_shape *shape = ts_world_shape(world, cell, layer, NULL).shape;
            note_bytes(run, ts_shape_boxes(shape), ts_shape_box_count(shape) * sizeof(ts_box));
        }
    }
}
