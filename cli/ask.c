#include "ask.h"

#include <math.h>
#include <string.h>

const body default_body = {.size = {0.6, 1.8}};

static int32_t cell_of(double coordinate)
{
    return (int32_t)floor(fmax(-TS_COORDINATE_LIMIT, fmin(coordinate, TS_COORDINATE_LIMIT)));
}

ts_status load_around(workspace *work, const double point[3], const double motion[3], double margin,
                      ts_error *error)
{
    if (!ts_build_is_paged(work->build))
        return TS_OK;
    int32_t low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        /* The library turns a longer motion away without looking at the world. */
        double reach = fabs(motion[axis]) > TS_MOTION_LIMIT ? 0 : motion[axis];
        low[axis] = cell_of(point[axis] + fmin(reach, 0) - margin);
        high[axis] = cell_of(point[axis] + fmax(reach, 0) + margin);
    }
    return ts_build_load_area(
        work->build, (ts_area){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}, error);
}

/* To the library a size of 0 means the default, so it has to be turned away here. */
static ts_status options_for(const body *mover, ts_move_options *options, ts_error *error)
{
    for (size_t i = 0; i < 2; i++)
        if (mover->size[i] <= 0 || mover->size[i] > TS_BODY_LIMIT || (float)mover->size[i] == 0)
            return fail(error, TS_ERR_ARGUMENT,
                        "a body's width and height must be above 0 and at most %d", TS_BODY_LIMIT);
    if (mover->step < 0 || mover->step > TS_BODY_LIMIT)
        return fail(error, TS_ERR_ARGUMENT, "a step must be from 0 to %d", TS_BODY_LIMIT);
    *options = (ts_move_options){.size = sizeof *options,
                                 .width = (float)mover->size[0],
                                 .height = (float)mover->size[1],
                                 .step = (float)mover->step,
                                 .has_step = mover->has_step};
    return TS_OK;
}

static double reach_of(const body *mover)
{
    return fmax(mover->size[0], mover->size[1]) + mover->step + 1;
}

ts_status ask_move(workspace *work, const body *mover, const double position[3],
                   const double motion[3], ts_move_result *result, ts_error *error)
{
    ts_move_options options;
    ts_move move = {.fall_distance = mover->fall_distance,
                    .flags = mover->flags,
                    .on_ground = mover->on_ground};
    memcpy(move.position, position, sizeof move.position);
    memcpy(move.motion, motion, sizeof move.motion);
    TRY(options_for(mover, &options, error));
    TRY(load_around(work, position, motion, reach_of(mover), error));
    return ts_world_move(work->world, &move, &options, result, error);
}

ts_status ask_verify(workspace *work, const body *mover, ts_claim claim, bool strict,
                     ts_verdict *verdict, ts_error *error)
{
    ts_move_options options;
    TRY(options_for(mover, &options, error));
    options.strict = strict;
    claim.fall_distance = mover->fall_distance;
    claim.flags = mover->flags;
    claim.on_ground = mover->on_ground;

    /* A claim that is too quick needs no blocks, and may span more than memory holds. */
    TRY(ts_world_verify(work->world, &claim, &options, verdict, error));
    if (!ts_build_is_paged(work->build) || verdict->reason == TS_REASON_TOO_QUICKLY)
        return TS_OK;
    double motion[3];
    for (int axis = 0; axis < 3; axis++)
        motion[axis] = claim.to[axis] - claim.from[axis];
    TRY(load_around(work, claim.from, motion, reach_of(mover), error));
    return ts_world_verify(work->world, &claim, &options, verdict, error);
}
