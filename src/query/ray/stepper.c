/* One ray at a time, on any processor. Most rays are one leg. */
#include "query/ray/grid_walk.h"
#include "query/ray/leg.h"

/* Cells. A longer ray could cross so many empty sections that the plain walk's scan is better. */
#define LONGEST_IN_LEGS 65536.0

/* The leg from time `now`, when the exact walk is in its cell. */
static leg leg_from(const grid_walk *walk, double now)
{
    const double *delta = walk->segment->delta;
    double fastest = tsi_greater(tsi_greater(fabs(delta[0]), fabs(delta[1])), fabs(delta[2]));
    const double a_cell = WHOLE_LEG / LONGEST_LEG;
    leg way = {.end = (float)tsi_lesser((1 - now) * fastest * a_cell, WHOLE_LEG)};
    for (int lane = 0; lane < 4; lane++) {
        int axis = tsi_min_i32(lane, 2);
        double speed = fabs(delta[axis]), next = walk->leaves[axis];
        way.mirror[lane] = -(walk->step[axis] < 0);
        way.first[lane] = walk->at[axis] ^ way.mirror[lane];
        way.times[lane] = (float)tsi_lesser((next - now) * fastest * a_cell, NEVER);
        way.paces[lane] = (float)tsi_lesser(fastest / speed * a_cell, NEVER);
    }
    return way;
}

/* Any ray in reach. Wherever a leg stops, the exact walk takes one step and starts another. Leaves
 * `hit` alone on a miss, and returns false if the ray is one for the plain walk. */
static bool cast_in_legs(const ts_world *world, const ts_ray *ray, const ts_ray_options *options,
                         ts_hit *hit)
{
    tsi_segment segment = tsi_segment_of(ray);
    tsi_times span = span_in_area(&segment, world->extent, 1);
    if (span.enter > span.exit)
        return true;
    if ((span.exit - span.enter) * tsi_segment_length(&segment) > LONGEST_IN_LEGS)
        return false;
    grid_walk walk = start_walk(&segment, 1, span.enter);
    /* A time that underflows ties with the planes that the ray starts on. */
    if (next_time(&walk) == 0)
        return false;
    for (double now = span.enter;;) {
        leg way = leg_from(&walk, now);
        leg_walk last;
        leg_end end = walk_leg(world, &way, ray, options, hit, &last);
        if (end != LEG_OVER && end != LEG_TIED)
            return end != LEG_UNSURE;
        move_walk_to(&walk, quad_to_cell(cell_of_walk(&last)));
        now = next_time(&walk);
        if (now > span.exit)
            return true;
        unsigned axes = axes_left_at(&walk, now);
        if (axes & (axes - 1))
            return false;
        advance(&walk, axes);
    }
}

static __attribute__((noinline)) bool cast_unusual(const ts_world *world, const ts_ray *ray,
                                                   const ts_ray_options *options, ts_hit *hit)
{
    *hit = (ts_hit){0};
    return (tsi_ray_is_in_reach(ray) && cast_in_legs(world, ray, options, hit)) ||
           tsi_cast_untuned(world, ray, options, hit);
}

/* `from`, negated where `delta` is negative. Adding 0 turns -0 into 0. */
QUAD_CALL tsi_pair mirrored(tsi_pair from, tsi_pair delta)
{
    return (tsi_pair)((tsi_bit_pair)from ^ ((tsi_bit_pair)delta & UINT64_C(1) << 63)) + 0.0;
}

/* False if the ray is too long, too far out or not finite, or starts a hair from a plane. */
QUAD_CALL bool as_one_leg(const ts_ray *ray, leg *way)
{
    const double rounder = 0x1.8p52; /* a sum with this has the nearest integer in its low bits */
    tsi_pair from = pair_at(ray->from), from_z = {ray->from[2], ray->from[2]};
    tsi_pair delta = (pair_at(ray->to) - from) + 0.0, delta_z = (ray->to[2] - from_z) + 0.0;
    from = mirrored(from, delta);
    from_z = mirrored(from_z, delta_z);
    tsi_pair near = from + rounder, near_z = from_z + rounder;
    quad_floats past = quad_narrow(from - (near - rounder), from_z - (near_z - rounder));
    quad_ints is_short = (quad_ints)past >> 31; /* of the nearest plane */
    quad_floats gap = (quad_floats)((quad_ints)quad_of(1) & ~is_short) - past;
    quad_floats velocity = quad_narrow(delta, delta_z), speed = quad_magnitude(velocity);
    quad_floats distance = quad_magnitude(quad_narrow(from, from_z));
    if (quad_signs((speed <= LONGEST_LEG) & (distance < TSI_FLOAT_REACH) &
                   (gap >= TSI_LEAST_FLOAT_GAP)) != 15)
        return false;

    way->mirror = (quad_ints)velocity >> 31;
    way->first = QUAD_SHUFFLE((quad_ints)near, (quad_ints)near_z, 0, 2, 4, 6) + is_short;
    way->end = WHOLE_LEG;
    way->is_whole_ray = true;
    way->paces = WHOLE_LEG / speed;
    way->times = gap * way->paces;
    return true;
}

QUAD_CALL bool cast_stepping(const ts_world *world, const ts_ray *ray,
                             const ts_ray_options *options, ts_hit *hit)
{
    leg way;
    leg_walk last;
    leg_end end =
        as_one_leg(ray, &way) ? walk_leg(world, &way, ray, options, hit, &last) : LEG_UNSURE;
    if (end == LEG_TIED || end == LEG_UNSURE)
        return cast_unusual(world, ray, options, hit);
    if (end != LEG_HIT)
        *hit = (ts_hit){0};
    return true;
}

bool tsi_cast_stepping(const ts_world *world, const ts_ray *ray, const ts_ray_options *options,
                       ts_hit *hit)
{
    return cast_stepping(world, ray, options, hit);
}

/* Aligned, so that its speed does not change with where the linker puts it. */
__attribute__((aligned(TSI_CACHE_LINE))) bool
tsi_cast_stepping_as_usual(const ts_world *world, const ts_ray *ray, ts_hit *hit)
{
    static const ts_ray_options usual = {.size = sizeof usual};
    return cast_stepping(world, ray, &usual, hit);
}
