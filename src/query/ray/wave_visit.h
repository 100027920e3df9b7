/* The last part of a wavefront's pass: rays that stopped in a marked cell end there or go on.
 * Include a wide_lanes_*.h first. */
#ifndef TSI_QUERY_RAY_WAVE_VISIT_H
#define TSI_QUERY_RAY_WAVE_VISIT_H

#include "query/ray/visit.h"
#include "query/ray/wave_meet.h"

enum { ENDED = -0x40800000 }; /* the bits of the float -1, an end before any time */

/* Hands a ray to a more exact kernel. False if it is not finite. */
LANE_CALL bool cast_apart(wave *rays, size_t lane, const ray_job *job)
{
    size_t ray = (uint32_t)rays->fields[FIELD_TAG][lane] >> TAG_RAY_SHIFT;
    rays->fields[FIELD_END][lane] = ENDED;
    rays->fields[FIELD_TIME][lane] = 0; /* a NaN would never be past its end */
    return tsi_cast_stepping(job->world, &job->rays[ray], job->options, &job->hits[ray]);
}

STAGE void end_at_hulls(wave *rays, const stop_group *group, const meeting *meetings,
                        uint64_t chosen, ts_hit *hits)
{
    const int32_t *ray = group->all->rays + group->first, *lane = group->all->lanes + group->first;
    for (; chosen; chosen &= chosen - 1) {
        size_t stop = (size_t)__builtin_ctzll(chosen);
        copy_hit(meetings, stop, &hits[ray[stop]]);
        rays->fields[FIELD_END][lane[stop]] = ENDED;
    }
}

LANE_CALL quad_ints mirror_in(const wave *rays, size_t lane)
{
    return axes_in(rays->fields + FIELD_DELTA, lane) >> 31;
}

/* False if a ray is not finite. */
STAGE bool visit_hard(wave *rays, const stop_group *group, uint64_t chosen, const ray_job *job)
{
    const stops *all = group->all;
    for (; chosen; chosen &= chosen - 1) {
        size_t stop = (size_t)__builtin_ctzll(chosen), place = group->first + stop;
        size_t lane = (size_t)all->lanes[place];
        visitor here = {group->rays[stop], axes_in(all->cells, place), mirror_in(rays, lane)};
        tsi_visit visit = visit_kind(here, TSI_NO_AXIS, job->options, group->kinds[stop],
                                     &job->hits[all->rays[place]]);
        if (visit == TSI_VISIT_ENDED)
            rays->fields[FIELD_END][lane] = ENDED;
        else if (visit == TSI_VISIT_UNSURE && !cast_apart(rays, lane, job))
            return false;
    }
    return true;
}

/* False if a ray is not finite. */
LANE_CALL bool visit_group(wave *rays, const pass *work, stop_group *group, const ray_job *job)
{
    const bool all_count = tsi_every_block_counts(job->options);
    meeting meetings[GROUP_VECTORS];
    find_hulls(group, work, job);
    if (all_count)
        choose_boxes(group, job->options->layer);
    load_meetings(meetings, group);
    outcomes met = meet_hulls(meetings, group);
    if (!all_count)
        return visit_hard(rays, group, met.hits | met.hard, job);
    end_at_hulls(rays, group, meetings, met.hits, job->hits);
    return !met.hard || visit_hard(rays, group, met.hard, job);
}

/* False if a ray is not finite. */
LANE_CALL bool visit_stops(wave *rays, const pass *work, const ray_job *job)
{
    for (size_t word = 0; word < WAVE_RAYS / 64; word++)
        for (uint64_t bits = work->unsure[word]; bits; bits &= bits - 1)
            if (!cast_apart(rays, word * 64 + (size_t)__builtin_ctzll(bits), job))
                return false;
    stops due;
    list_stops(rays, work, &due);
    stop_group group;
    group.all = &due;
    for (group.first = 0; group.first < due.count; group.first += GROUP_STOPS) {
        size_t left = due.count - group.first;
        group.count = left < GROUP_STOPS ? left : GROUP_STOPS;
        if (!visit_group(rays, work, &group, job))
            return false;
    }
    return true;
}

#endif
