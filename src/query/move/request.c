#include "query/move/request.h"

#include <stdatomic.h>

enum { ITEMS_IN_A_JOB = 2048 };

ts_status tsi_refuse_vector(const char *what, const double v[3], double limit, ts_error *error)
{
    if (!tsi_is_within(v, DBL_MAX))
        return tsi_fail(error, TS_ERR_ARGUMENT, "%s (%g, %g, %g) is not finite", what, v[0], v[1],
                        v[2]);
    return tsi_fail(error, TS_ERR_LIMIT,
                    "%s (%.10g, %.10g, %.10g) is past the limit of %.0f blocks on an axis", what,
                    v[0], v[1], v[2], limit);
}

ts_status tsi_check_box(const ts_box *box, ts_error *error)
{
    TSI_TRY(tsi_check_vector("the box's low corner", box->min, TS_COORDINATE_LIMIT, error));
    TSI_TRY(tsi_check_vector("the box's high corner", box->max, TS_COORDINATE_LIMIT, error));
    for (int axis = 0; axis < 3; axis++)
        if (box->min[axis] > box->max[axis])
            return tsi_fail(error, TS_ERR_ARGUMENT, "the box ends before it begins on %c",
                            'x' + axis);
    return TS_OK;
}

static ts_status check_length(const char *what, double length, bool may_be_zero, ts_error *error)
{
    if (!isfinite(length) || length < 0 || (length == 0 && !may_be_zero))
        return tsi_fail(error, TS_ERR_ARGUMENT, "the %s is %g; it must be finite and %s", what,
                        length, may_be_zero ? "not negative" : "positive");
    if (length > TS_BODY_LIMIT)
        return tsi_fail(error, TS_ERR_LIMIT, "the %s is %g, past the limit of %d blocks", what,
                        length, TS_BODY_LIMIT);
    return TS_OK;
}

ts_status tsi_check_body_size(double width, double height, double step, ts_error *error)
{
    TSI_TRY(check_length("body's width", width, false, error));
    TSI_TRY(check_length("body's height", height, false, error));
    return check_length("step height", step, true, error);
}

ts_status tsi_read_move_options(const ts_world *world, const ts_move_options *given,
                                ts_move_options *options, ts_error *error)
{
    TSI_TRY(TSI_READ_OPTIONS(options, given, error));
    ts_move_options usual = tsi_default_move_options(world);
    options->width = options->width == 0 ? usual.width : options->width;
    options->height = options->height == 0 ? usual.height : options->height;
    options->step = options->has_step ? options->step : usual.step;
    return tsi_check_body_size(options->width, options->height, options->step, error);
}

typedef struct item_run {
    tsi_item_fn *run;
    const void *batch;
    atomic_size_t first_bad;
} item_run;

static void run_range(void *argument, size_t first, size_t end)
{
    item_run *items = argument;
    for (size_t i = first; i < end; i++) {
        if (items->run(items->batch, i, NULL) == TS_OK)
            continue;
        size_t known = atomic_load(&items->first_bad);
        while (i < known && !atomic_compare_exchange_weak(&items->first_bad, &known, i))
            continue;
    }
}

ts_status tsi_run_items(const ts_world *world, uint32_t threads, size_t count, tsi_item_fn *run,
                        const void *batch, const char *noun, ts_error *error)
{
    item_run items = {run, batch, count};
    tsi_run_ranges(world->context, threads, count, ITEMS_IN_A_JOB, run_range, &items);
    size_t bad = atomic_load(&items.first_bad);
    if (bad == count)
        return TS_OK;
    /* It fails again, and this time says why. */
    ts_status status = run(batch, bad, error);
    tsi_error_locate(error, "%s %zu", noun, bad);
    return status;
}
