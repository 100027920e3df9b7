/* The public calls that move a body. */
#include "query/move/request.h"

ts_status tsi_move_generally(const ts_world *world, const ts_move *move,
                             const ts_move_options *options, ts_move_result *result,
                             ts_error *error)
{
    TSI_TRY(tsi_check_vector("the position", move->position, TS_COORDINATE_LIMIT, error));
    TSI_TRY(tsi_check_vector("the motion", move->motion, TS_MOTION_LIMIT, error));
    TSI_TRY(tsi_check_fall(move->fall_distance, error));
    const ts_move_options usual = tsi_default_move_options(world);
    tsi_mover mover;
    tsi_mover_prepare(&mover, world, move, options ? options : &usual);
    tsi_mover_open_window(&mover);
    tsi_mover_run(&mover);
    *result = mover.result;
    return TS_OK;
}

TSI_INLINE ts_status move_one(const ts_world *world, const ts_move *move,
                              const ts_move_options *options, ts_move_result *result,
                              ts_error *error)
{
#ifdef __x86_64__
    if (world->path >= TS_PATH_AVX2)
        return tsi_move_quickly_avx2(world, move, options, result, error);
#endif
    if (world->path == TS_PATH_PLAIN)
        return tsi_move_generally(world, move, options, result, error);
    return tsi_move_quickly_portable(world, move, options, result, error);
}

/* Apart, so that a call without options needs no stack frame. */
static __attribute__((noinline)) ts_status move_with_options(const ts_world *world,
                                                             const ts_move *move,
                                                             const ts_move_options *options,
                                                             ts_move_result *result,
                                                             ts_error *error)
{
    ts_move_options chosen;
    TSI_TRY(tsi_read_move_options(world, options, &chosen, error));
    return move_one(world, move, &chosen, result, error);
}

ts_status ts_world_move(const ts_world *world, const ts_move *move, const ts_move_options *options,
                        ts_move_result *result, ts_error *error)
{
    return options ? move_with_options(world, move, options, result, error)
                   : move_one(world, move, NULL, result, error);
}

typedef struct move_batch {
    const ts_world *world;
    const ts_move *moves;
    ts_move_result *results;
    ts_move_options options;
} move_batch;

static ts_status move_item(const void *argument, size_t index, ts_error *error)
{
    const move_batch *batch = argument;
    return move_one(batch->world, &batch->moves[index], &batch->options, &batch->results[index],
                    error);
}

ts_status ts_world_move_batch(const ts_world *world, const ts_move *moves, size_t count,
                              const ts_move_options *options, ts_move_result *results,
                              ts_error *error)
{
    move_batch batch = {world, moves, results};
    TSI_TRY(tsi_read_move_options(world, options, &batch.options, error));
    return tsi_run_items(world, batch.options.threads, count, move_item, &batch, "move", error);
}

ts_status ts_shape_clip(const ts_shape *shape, ts_cell cell, const ts_game *game,
                        const ts_box *body, uint32_t axis, double *distance, ts_error *error)
{
    if (axis > TSI_Z)
        return tsi_fail(error, TS_ERR_ARGUMENT, "the axis is %u; it must be 0, 1 or 2",
                        (unsigned)axis);
    if (!isfinite(*distance))
        return tsi_fail(error, TS_ERR_ARGUMENT, "the distance %g is not finite", *distance);
    TSI_TRY(tsi_check_box(body, error));

    static const double no_shift[3] = {0};
    tsi_obstacle obstacle = {shape, no_shift, {cell.x, cell.y, cell.z}, cell};
    tsi_contact_rule rule = tsi_rules_find(game)->move.contact;
    if (rule == TSI_CONTACT_BOXES) {
        for (uint32_t i = 0; i < shape->box_count; i++) {
            ts_box box = tsi_obstacle_box(&obstacle, i);
            *distance = tsi_clip_by_box(&box, body, (int)axis, *distance);
        }
    } else if (shape->box_count > 0 &&
               (rule == TSI_CONTACT_GRID || !tsi_obstacle_overlaps_deeply(&obstacle, body))) {
        *distance = fabs(*distance) < TSI_EPSILON
                        ? 0
                        : tsi_clip_by_grid(&obstacle, body, (int)axis, *distance);
    }
    return TS_OK;
}
