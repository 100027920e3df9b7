#include "query/move/request.h"

#ifdef __x86_64__
#include "query/move/faces_avx2.h"

#include "query/move/quick_move.h"

FACE_TARGET TSI_FLATTEN ts_status tsi_move_quickly_avx2(const ts_world *world, const ts_move *move,
                                                        const ts_move_options *options,
                                                        ts_move_result *result, ts_error *error)
{
    return quick_move(world, move, options, result, error);
}
#endif
