#include "query/move/request.h"

#include "query/move/faces_portable.h"

#include "query/move/quick_move.h"

FACE_TARGET TSI_FLATTEN ts_status tsi_move_quickly_portable(const ts_world *world,
                                                            const ts_move *move,
                                                            const ts_move_options *options,
                                                            ts_move_result *result, ts_error *error)
{
    return quick_move(world, move, options, result, error);
}
