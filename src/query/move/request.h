/* Checking what callers ask of a move, a verdict or a tick. */
#ifndef TSI_QUERY_MOVE_REQUEST_H
#define TSI_QUERY_MOVE_REQUEST_H

#include "base/options.h"
#include "query/move/mover.h"

#include <float.h>

/* False for NaN. */
static inline bool tsi_is_within(const double v[3], double limit)
{
    return fabs(v[0]) <= limit && fabs(v[1]) <= limit && fabs(v[2]) <= limit;
}

/* Says why a vector is not within the limit. `what` is "the position" or the like. */
ts_status tsi_refuse_vector(const char *what, const double v[3], double limit, ts_error *error)
    __attribute__((cold));

static inline ts_status tsi_check_vector(const char *what, const double v[3], double limit,
                                         ts_error *error)
{
    return tsi_is_within(v, limit) ? TS_OK : tsi_refuse_vector(what, v, limit, error);
}

static inline bool tsi_fall_is_valid(double fall_distance)
{
    return fall_distance >= 0 && fall_distance <= FLT_MAX;
}

static inline ts_status tsi_check_fall(double fall_distance, ts_error *error)
{
    if (tsi_fall_is_valid(fall_distance))
        return TS_OK;
    return tsi_fail(error, TS_ERR_ARGUMENT,
                    "the fall distance is %g; it must be 0 or more, and finite", fall_distance);
}

/* It lies within the world's limits and is not inside out. */
ts_status tsi_check_box(const ts_box *box, ts_error *error);
ts_status tsi_check_body_size(double width, double height, double step, ts_error *error);

static inline ts_move_options tsi_default_move_options(const ts_world *world)
{
    return (ts_move_options){.width = 0.6F, .height = 1.8F, .step = world->rules->move.step_height};
}

/* Checks the options and fills in every default. */
ts_status tsi_read_move_options(const ts_world *world, const ts_move_options *given,
                                ts_move_options *options, ts_error *error);

/* Readies a mover for a move and options that have been checked. */
TSI_INLINE void tsi_mover_prepare(tsi_mover *mover, const ts_world *world, const ts_move *move,
                                  const ts_move_options *options)
{
    ts_box body = tsi_body_at(move->position, options->width, options->height);
    ts_entity entity = {move->position[1], move->fall_distance, move->flags};
    mover->on_ground = move->on_ground;
    TSI_UNROLLED
    for (int axis = 0; axis < 3; axis++)
        mover->wanted[axis] = move->motion[axis];
    tsi_mover_start(mover, world, move->position, &body, world->rules->move.body, entity,
                    options->step);
}

/* One move, whose options have been checked or are NULL. The quick ones hand all but the usual
 * moves to the general one. */
typedef ts_status tsi_move_fn(const ts_world *world, const ts_move *move,
                              const ts_move_options *options, ts_move_result *result,
                              ts_error *error);
tsi_move_fn tsi_move_generally, tsi_move_quickly_portable, tsi_move_quickly_avx2;

/* Runs item `index` of a batch, and changes nothing if it fails. */
typedef ts_status tsi_item_fn(const void *batch, size_t index, ts_error *error);

/* Runs every item, and reports the first that fails as "`noun` INDEX: why". */
ts_status tsi_run_items(const ts_world *world, uint32_t threads, size_t count, tsi_item_fn *run,
                        const void *batch, const char *noun, ts_error *error);

#endif
