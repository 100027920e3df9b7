/* Stopped rays meet their hulls in doubles, one to a lane, with the sums of visit.h. Loading,
 * meeting and writing are separate loops, because in one loop each vector would wait for the last.
 * Include a wide_lanes_*.h first. */
#ifndef TSI_QUERY_RAY_WAVE_MEET_H
#define TSI_QUERY_RAY_WAVE_MEET_H

#include "query/ray/wave_stops.h"

#include <stddef.h>

/* Of a cell, or of the ray's length. Far more than rounding comes to within FARTHEST_IN_FLOATS. */
#define CLEAR_MARGIN 0x1p-20

enum { GROUP_VECTORS = GROUP_STOPS / WIDE_LANES };

_Static_assert(sizeof(ts_hit) == 56 && offsetof(ts_hit, cell) == 32 &&
                   offsetof(ts_hit, hit) == 48 && offsetof(ts_hit, face) == 49,
               "a hit is put together word by word");

typedef struct meeting {
    _Alignas(64) doubles from[3], delta[3];
    doubles planes[3];    /* of the hull, which face the ray */
    doubles to_beyond[3]; /* from the ray's start to the hull's other planes */
    longs hit[HIT_WORDS];
} meeting;

/* A bit for each stop of a group. The rest miss their hulls. */
typedef struct outcomes {
    uint64_t hits; /* clear of every edge, and of the ray's ends */
    uint64_t hard; /* may hit */
} outcomes;

STAGE void load_meetings(meeting *restrict into, const stop_group *group)
{
    for (size_t first = 0; first < group->count; first += WIDE_LANES, into++) {
        doubles ends[6], box[6];
        load_six(group->rays + first, ends);
        load_six(group->hulls + first, box);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            doubles corner = to_doubles(group->all->cells[axis] + group->first + first);
            doubles low = box[axis] + corner, high = box[axis + 3] + corner;
            doubles delta = (ends[axis + 3] - ends[axis]) + 0.0;
            into->from[axis] = ends[axis];
            into->delta[axis] = delta;
            into->planes[axis] = pick_doubles((longs)delta, high, low);
            into->to_beyond[axis] = pick_doubles((longs)delta, low, high) - ends[axis];
        }
    }
}

/* The low halves of two words, side by side. The first word's high half is 0. */
LANE_CALL longs low_halves(longs low, longs high)
{
    typedef uint64_t bits __attribute__((vector_size(sizeof(longs))));
    return low | (longs)((bits)high << 32);
}

/* When the rays come into their hulls, if they do. Each hits the last plane that it crosses, and
 * `sooner` is negative on an axis whose plane comes before that. */
LANE_CALL doubles entry_times(const meeting *at, longs sooner[3])
{
    const doubles zero = {0};
    doubles enters[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) /* where the ray keeps still, a NaN becomes 0 */
        enters[axis] = most_doubles((at->planes[axis] - at->from[axis]) / at->delta[axis], zero);
    doubles t = most_doubles(most_doubles(enters[0], enters[1]), enters[2]);
    t = least_doubles(t, zero + 2);
    sooner[0] = (longs)(enters[0] - t);
    sooner[1] = (longs)(enters[1] - t) | ~sooner[0]; /* of planes that tie, the first counts */
    sooner[2] = ~(sooner[0] & sooner[1]);
    return t;
}

/* The least that the rays have left, at time t, of their hulls and of themselves. */
LANE_CALL doubles room_at(const meeting *at, doubles t)
{
    doubles room = 1 - t;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        doubles left = at->to_beyond[axis] - t * at->delta[axis];
        room = least_doubles(negated_where((longs)at->delta[axis], left), room);
    }
    return room;
}

LANE_CALL longs on_entry_axis(const longs sooner[3], longs x, longs y, longs z)
{
    return pick_longs(sooner[0], pick_longs(sooner[1], z, y), x);
}

/* The `hit` and `face` bytes. */
LANE_CALL longs low_face_bytes(int axis)
{
    return (longs){0} + (1 | tsi_face_of(axis, false) << 8);
}

LANE_CALL void fill_hits(meeting *at, doubles t, const longs sooner[3], const stop_group *group,
                         size_t first)
{
    const stops *all = group->all;
    const size_t place = group->first + first;
    const doubles *delta = at->delta;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        at->hit[axis] =
            (longs)pick_doubles(sooner[axis], at->from[axis] + t * delta[axis], at->planes[axis]);
    doubles length = square_root(delta[0] * delta[0] + delta[1] * delta[1] + delta[2] * delta[2]);
    at->hit[3] = (longs)(t * length);
    at->hit[4] = low_halves(widen(all->cells[0] + place), widen(all->cells[1] + place));
    at->hit[5] = low_halves(widen(all->cells[2] + place), widen(group->states + first));
    longs face = on_entry_axis(sooner, low_face_bytes(0), low_face_bytes(1), low_face_bytes(2));
    longs way = on_entry_axis(sooner, (longs)delta[0], (longs)delta[1], (longs)delta[2]);
    at->hit[6] = low_halves(pick_longs(way, face + 256, face), widen(group->numbers + first));
}

STAGE outcomes meet_hulls(meeting *restrict at, const stop_group *group)
{
    uint64_t clear = 0, missed = 0, used = UINT64_MAX >> (GROUP_STOPS - group->count);
    for (size_t first = 0; first < group->count; first += WIDE_LANES, at++) {
        longs sooner[3];
        doubles t = entry_times(at, sooner), room = room_at(at, t);
        fill_hits(at, t, sooner, group, first);
        longs is_unnumbered = at->hit[HIT_WORDS - 1];
        longs is_clear = (longs)(CLEAR_MARGIN - room) & (longs)(0 - t) & ~is_unnumbered;
        clear |= (uint64_t)long_signs(is_clear) << first;
        missed |= (uint64_t)long_signs((longs)(room + CLEAR_MARGIN)) << first;
    }
    return (outcomes){clear & used, ~(clear | missed) & used};
}

LANE_CALL void copy_hit(const meeting *meetings, size_t stop, ts_hit *hit)
{
    const int64_t *word = (const int64_t *)meetings[stop / WIDE_LANES].hit + stop % WIDE_LANES;
#pragma GCC unroll 7
    for (size_t i = 0; i < HIT_WORDS; i++)
        memcpy((char *)hit + i * sizeof *word, word + i * WIDE_LANES, sizeof *word);
}

#endif
