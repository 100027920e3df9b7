/* A whole move as a stride, for each quick_*.c. Include one faces_*.h first. */
#ifndef TSI_QUERY_MOVE_QUICK_MOVE_H
#define TSI_QUERY_MOVE_QUICK_MOVE_H

#include "query/move/request.h"
#include "query/move/stride.h"

FACE_CALL bool try_move(const ts_world *world, const ts_move *move, const ts_move_options *options,
                        ts_move_result *result)
{
    triple feet = triple_of(move->position), motion = triple_of(move->motion);
    GIVE_UP_UNLESS(triple_is_within(feet, STRIDE_FARTHEST) && triple_is_within(motion, 1));
    GIVE_UP_UNLESS(!triple_has_tiny(motion));
    GIVE_UP_UNLESS(tsi_fall_is_valid(move->fall_distance));
    GIVE_UP_UNLESS(options->width >= 0.01F && options->height >= 0.01F);
    faces body = faces_of_body(feet, options->width, options->height);
    tsi_window window;
    stride way;
    stride_aim(&way, &window, world, triple_swept(faces_low(body), motion), false);
    GIVE_UP_UNLESS(stride_start(&way, body, motion));
    GIVE_UP_UNLESS(stride_read(&way, world, stride_columns(&way), false));
    tsi_mover mover;
    tsi_mover_prepare(&mover, world, move, options);
    GIVE_UP_UNLESS(stride_run(&way, &mover));
    tsi_copy_result(result, &mover.result);
    return true;
}

FACE_CALL ts_status quick_move(const ts_world *world, const ts_move *move,
                               const ts_move_options *options, ts_move_result *result,
                               ts_error *error)
{
    const ts_move_options usual = tsi_default_move_options(world);
    if (TSI_LIKELY(try_move(world, move, options ? options : &usual, result)))
        return TS_OK;
    return tsi_move_generally(world, move, options, result, error);
}

#endif
