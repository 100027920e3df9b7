/* What a player stands on or in, from the window of a quick tick. Include one faces_*.h first. */
#ifndef TSI_PLAYER_QUICK_SUPPORT_H
#define TSI_PLAYER_QUICK_SUPPORT_H

#include "player/stance.h"
#include "query/move/stride.h"

FACE_CALL bool is_on_lattice(double height)
{
    return height + LATTICE_ROUNDER - LATTICE_ROUNDER == height;
}

FACE_CALL faces standing_at(const tsi_walker *walker, triple feet)
{
    return faces_of_body(feet, walker->width, tsi_pose_height(walker, TS_POSE_STANDING));
}

/* An open trapdoor is climbed if a ladder is below it. In the window's lowest layer, that ladder's
 * traits are out of sight. */
FACE_CALL bool may_hide_ladder(const stride *way, uint64_t body)
{
    uint64_t cells = way->shapes & body & TSI_EVERY_ROW;
    for (; TSI_UNLIKELY(cells); cells &= cells - 1)
        if (tsi_window_kind(way->window, __builtin_ctzll(cells))->info.traits.flags &
            TSI_TRAIT_OPEN_TRAPDOOR)
            return true;
    return false;
}

/* For a cell with guests whose boxes meet a reach `under` the feet: whether the nearest block that
 * does is the one below, as on a fence. Unsure for any guest but that. */
static __attribute__((noinline, pure)) FACE_TARGET tsi_answer
stands_on_guest(const tsi_window *window, int bit, uint64_t under)
{
    const tsi_kind *kind = tsi_window_kind(window, bit);
    if (kind->guest_count > 1 || !tsi_cell_equal(kind->guests[0].offset, (ts_cell){0, -1, 0}))
        return TSI_UNSURE;
    tsi_bit_pair own = tsi_add_cell_boxes((tsi_bit_pair){0, 0}, kind->alone, bit, under);
    return own[0] | own[1] ? TSI_NO : TSI_YES;
}

/* Offers the blocks that are right under a body that stands on a plane. False if unsure. */
FACE_CALL bool offer_floor(const stride *way, spot body, tsi_nearest_block *nearest)
{
    spot under = spot_below(body);
    uint64_t cells = under.x & under.y & under.z & (way->cubes | way->shapes);
    for (; cells; cells &= cells - 1) {
        int bit = __builtin_ctzll(cells);
        ts_cell cell = tsi_window_cell_at(way->window, bit);
        if (way->shapes >> bit & 1) {
            tsi_answer met = meets_shape(way, cells & -cells, under.reach);
            if (met == TSI_NO)
                continue;
            GIVE_UP_UNLESS(met == TSI_YES);
            if (TSI_UNLIKELY(!tsi_window_kind(way->window, bit)->lattice.is_own)) {
                tsi_answer is_below = stands_on_guest(way->window, bit, under.reach);
                GIVE_UP_UNLESS(is_below != TSI_UNSURE);
                cell.y -= is_below == TSI_YES;
            }
        }
        tsi_nearest_block_offer(nearest, cell);
    }
    return true;
}

/* The half unit that the middle of a player is in, or the one before. */
FACE_CALL int64_t middle_of(spot body, int axis)
{
    return tsi_lane_of(body.reach, axis, 0) + TSI_LAST_UNIT - tsi_lane_of(body.reach, axis, 1);
}

/* Whether the block in a cell of the window, under the middle of the feet, meets a reach `under`
 * them. It is then the nearest, if none above it can tie. */
FACE_CALL bool is_support(const stride *way, ts_cell at, uint64_t under)
{
    int bit = at.z * 16 + at.y * 4 + at.x;
    GIVE_UP_UNLESS(!(way->shapes >> bit >> TSI_WINDOW_CELLS & 1));
    return TSI_LIKELY(way->cubes >> bit & 1) ||
           (meets_shape(way, UINT64_C(1) << bit, under) == TSI_YES &&
            tsi_window_kind(way->window, bit)->lattice.is_own);
}

/* A player is not a whole number of units wide, so the middle is well clear of the ends of those
 * two half units. */
FACE_CALL bool find_middle_support(const stride *way, ts_cell *support)
{
    const int64_t halves = 2 * TSI_LATTICE_UNITS;
    uint64_t x = (uint64_t)middle_of(way->stop, TSI_X) + 1,
             z = (uint64_t)middle_of(way->stop, TSI_Z) + 1;
    uint64_t y = (uint64_t)(TSI_LAST_UNIT - 1 - tsi_lane_of(way->stop.reach, TSI_Y, 1));
    ts_cell at = {(int32_t)(x / halves), (int32_t)(y / TSI_LATTICE_UNITS), (int32_t)(z / halves)};
    GIVE_UP_UNLESS(x % halves != 0);
    GIVE_UP_UNLESS(z % halves != 0);
    *support = tsi_cell_add(way->window->corner, at);
    return is_support(way, at, spot_below(way->stop).reach);
}

/* False if unsure. */
FACE_CALL bool find_support_in_window(const stride *way, const tsi_walker *walker, ts_cell *support)
{
    const double *position = walker->mover.result.position, *allowed = walker->mover.allowed;
    /* A landing that is dropped as too short leaves the feet off the ground, and a step may. */
    GIVE_UP_UNLESS(walker->mover.result.moved[1] == allowed[1]);
    if (TSI_UNLIKELY(walker->mover.result.stepped))
        GIVE_UP_UNLESS(is_on_lattice(position[1]) && position[1] > way->window->corner.y);
    if (TSI_LIKELY(find_middle_support(way, support)))
        return true;

    spot body = way->stop;
    tsi_nearest_block nearest = tsi_nearest_block_to(position);
    GIVE_UP_UNLESS(offer_floor(way, body, &nearest));
    if (nearest.distance == INFINITY) {
        triple back = triple_of((const double[3]){-allowed[0], 0, -allowed[2]});
        GIVE_UP_UNLESS(
            stride_find(way, faces_moved(standing_at(walker, triple_of(position)), back), &body));
        GIVE_UP_UNLESS(offer_floor(way, body, &nearest) && nearest.distance < INFINITY);
    }
    *support = nearest.cell;
    return true;
}

/* Whether a cell is in one of the window's columns. */
FACE_CALL bool is_in_columns(const tsi_window *window, uint64_t columns, ts_cell cell)
{
    uint32_t x = (uint32_t)cell.x - (uint32_t)window->corner.x,
             z = (uint32_t)cell.z - (uint32_t)window->corner.z;
    return ((x | z) < TSI_WINDOW_CELLS) & columns >> ((z * 16 + x) & 63);
}

/* False if there is none, or if it is where the stride has not looked for traits. */
FACE_CALL bool find_support(const stride *way, const tsi_walker *walker, ts_cell *support)
{
    if (TSI_LIKELY(find_support_in_window(way, walker, support)))
        return true;
    const tsi_mover *mover = &walker->mover;
    const double position[3] = {mover->result.position[0], mover->result.position[1],
                                mover->result.position[2]};
    ts_box body = tsi_body_at(position, walker->width, tsi_pose_height(walker, TS_POSE_STANDING));
    tsi_mover general;
    tsi_mover_start(&general, mover->contact.world, position, &body, mover->body_rule,
                    (ts_entity){position[1], 0, mover->contact.entity.flags}, mover->step);
    general.allowed[0] = mover->allowed[0];
    general.allowed[2] = mover->allowed[2];
    tsi_mover_open_window(&general);
    ts_cell found;
    GIVE_UP_UNLESS(tsi_find_support(&general, &found));
    *support = found;
    return is_in_columns(way->window, stride_columns(way), found);
}

#endif
