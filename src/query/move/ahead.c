#include "query/move/ahead.h"

int64_t tsi_next_full_layer(const tsi_window *window, uint64_t cells, uint64_t path, int axis,
                            int side)
{
    int64_t nearest = TSI_NO_FACE, lead = TSI_LAST_UNIT - tsi_lane_of(path, axis, !side);
    for (; cells; cells &= cells - 1) {
        int bit = __builtin_ctzll(cells), index = bit >> 2 * axis & 3;
        const tsi_lattice_boxes *boxes = &tsi_window_kind(window, bit)->lattice;
        int64_t start = (side ? 3 - index : index) * TSI_LATTICE_UNITS;
        uint64_t planes = boxes->planes[axis][side];
        if (lead >= start)
            planes &= ~UINT64_C(1) << (lead - start);
        int64_t plane = planes ? start + __builtin_ctzll(planes) : TSI_NO_FACE;
        if (plane > tsi_lane_of(path, axis, side))
            continue;
        if (boxes->shape_count > 1)
            return TSI_UNSURE_FACE;
        int64_t face = tsi_first_box(window, cells & -cells,
                                     tsi_starting_at(path, axis, side, plane), axis, side);
        nearest = face < nearest ? face : nearest;
    }
    return nearest;
}
