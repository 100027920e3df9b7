/* The game's own walks along a ray, which test only the shape stored in each cell. */
#include "query/ray/game_shape.h"
#include "query/ray/request.h"

#include <float.h>

/* Rays are cut to this far from the origin: beyond every block, and within an int32_t. */
#define FARTHEST (1.5 * TS_COORDINATE_LIMIT)

enum {
    MOST_OLD_STEPS = 201,
    /* After this many cells in no section, the walk leaps. Its sums may then differ from the
     * game's in the last bit, but the game never casts a ray of such a length. */
    MOST_EMPTY_STEPS = 4096
};

typedef struct cast {
    const ts_world *world;
    const ts_ray_options *options;
    ts_hit *hit;
    uint32_t empty_steps;
} cast;

static bool hits_cell(cast *walk, const int32_t at[3], const ts_ray *ray)
{
    ts_cell cell = {at[0], at[1], at[2]};
    const tsi_section *section = tsi_world_section(walk->world, tsi_section_of(cell));
    walk->empty_steps = section ? 0 : walk->empty_steps + 1;
    ts_layer layer = (ts_layer)walk->options->layer;
    uint32_t index = tsi_index_of(cell);
    if (!section || !(section->bitmaps[layer][index >> 4] >> (index & 15) & 1))
        return false;

    const tsi_kind *kind = tsi_section_kind(section, index);
    tsi_obstacle obstacle = tsi_obstacle_of(kind, cell, layer, walk->options->entity);
    ts_hit found;
    if (!tsi_game_ray_meets(&walk->world->rules->ray, &obstacle, &kind->info.traits, ray, &found) ||
        tsi_ray_passes(walk->options, kind->state, cell))
        return false;
    found.hit = true;
    found.cell = cell;
    found.state = kind->state;
    *walk->hit = found;
    return true;
}

/* Ties go to z, then y. */
static int soonest(const double t[3])
{
    if (t[0] < t[1])
        return t[0] < t[2] ? TSI_X : TSI_Z;
    return t[1] < t[2] ? TSI_Y : TSI_Z;
}

/* Up to 1.13, the start of the ray hops from one cell boundary to the next. */
static void walk_by_hops(cast *walk, const ts_ray *ray)
{
    const tsi_ray_rules *rules = &walk->world->rules->ray;
    ts_ray rest = *ray;
    int32_t at[3], end[3];
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = tsi_floor(ray->from[axis]);
        end[axis] = tsi_floor(ray->to[axis]);
    }
    /* 1.13 tests shapes from the first start. From a moved one, which lies on the cell's face,
     * every cube would be hit from inside and report the wrong face. */
    for (int hops = 0; !hits_cell(walk, at, rules->enters_only ? ray : &rest); hops++) {
        if (hops == MOST_OLD_STEPS || (at[0] == end[0] && at[1] == end[1] && at[2] == end[2]))
            return;
        double boundary[3], share[3];
        for (int axis = 0; axis < 3; axis++) {
            double length = rest.to[axis] - rest.from[axis];
            boundary[axis] = at[axis] + (end[axis] > at[axis]);
            share[axis] = at[axis] == end[axis] ? 999 : (boundary[axis] - rest.from[axis]) / length;
            if (share[axis] == 0 && rules->nudges_zero_steps)
                share[axis] = -1e-4;
        }
        int chosen = soonest(share);
        bool backward = end[chosen] <= at[chosen];
        for (int axis = 0; axis < 3; axis++)
            rest.from[axis] += (rest.to[axis] - rest.from[axis]) * share[chosen];
        rest.from[chosen] = boundary[chosen];
        /* Rounding can leave the start level with the end, and the next share is then no number. */
        for (int axis = 0; axis < 3; axis++) {
            if (!(fabs(rest.from[axis]) < INT32_MAX - 1))
                return;
            if (axis == chosen || share[chosen] != 0 || !rules->zero_steps_keep_cell)
                at[axis] = tsi_floor(rest.from[axis]);
        }
        at[chosen] -= backward;
    }
}

typedef struct stepper {
    double from[3], delta[3];
    int32_t at[3], step[3];
    double next[3], period[3]; /* of crossings, in lengths of the ray */
} stepper;

/* When the ray comes within a cell of a section that it has not yet left; infinite if never. */
static double arrival_at(const stepper *path, ts_cell section, double now)
{
    const double corner[3] = {section.x * 16.0, section.y * 16.0, section.z * 16.0};
    double enters = -INFINITY, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double low = corner[axis] - 1 - path->from[axis], high = low + TS_SECTION_SIDE + 2;
        if (path->step[axis] == 0) {
            if (low > 0 || high < 0)
                return INFINITY;
            continue;
        }
        enters = tsi_greater(enters, (path->step[axis] > 0 ? low : high) / path->delta[axis]);
        leaves = tsi_lesser(leaves, (path->step[axis] > 0 ? high : low) / path->delta[axis]);
    }
    return enters <= leaves && leaves >= now ? enters : INFINITY;
}

/* Skips to the next section that holds anything. False if there is none. */
static bool leap(stepper *path, const tsi_directory *sections)
{
    double now = path->next[soonest(path->next)], then = INFINITY;
    for (uint32_t slot = 0; slot < sections->capacity; slot++)
        if (sections->sections[slot])
            then = tsi_lesser(then, arrival_at(path, sections->keys[slot].position, now));
    if (then > 1)
        return false;
    for (int axis = 0; axis < 3; axis++) {
        if (path->next[axis] >= then)
            continue;
        double crossings = ceil((then - path->next[axis]) / path->period[axis]);
        path->at[axis] = (int32_t)(path->at[axis] + crossings * path->step[axis]);
        path->next[axis] += crossings * path->period[axis];
    }
    return true;
}

/* From 1.14, the ray is lengthened a little at both ends and each axis sums its crossings. */
static void walk_by_fractions(cast *walk, const ts_ray *ray)
{
    stepper path;
    for (int axis = 0; axis < 3; axis++) {
        double from = ray->from[axis], to = ray->to[axis];
        path.from[axis] = from + -TSI_EPSILON * (to - from);
        double delta = path.delta[axis] = to + -TSI_EPSILON * (from - to) - path.from[axis];
        path.at[axis] = tsi_floor(path.from[axis]);
        path.step[axis] = (delta > 0) - (delta < 0);
        path.period[axis] = delta == 0 ? DBL_MAX : tsi_lesser(path.step[axis] / delta, DBL_MAX);
        double fraction = path.from[axis] - path.at[axis];
        path.next[axis] = path.period[axis] * (delta > 0 ? 1 - fraction : fraction);
    }
    while (!hits_cell(walk, path.at, ray)) {
        if (walk->empty_steps >= MOST_EMPTY_STEPS) {
            walk->empty_steps = 0;
            if (!leap(&path, &walk->world->sections))
                return;
        }
        int axis = soonest(path.next);
        if (path.next[axis] > 1)
            return;
        path.at[axis] += path.step[axis];
        path.next[axis] += path.period[axis];
    }
}

/* Draws `end` toward `other` until it is in range. False if the whole ray is out of range. */
static bool trim(double end[3], const double other[3])
{
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(end[axis]) <= FARTHEST)
            continue;
        double bound = copysign(FARTHEST, end[axis]);
        if (other[axis] / bound >= 1)
            return false;
        /* In halves, which cannot overflow. */
        double share = (bound / 2 - other[axis] / 2) / (end[axis] / 2 - other[axis] / 2);
        for (int each = 0; each < 3; each++)
            end[each] = (other[each] / 2 + (end[each] / 2 - other[each] / 2) * share) * 2;
        end[axis] = bound;
    }
    return true;
}

static bool is_in_range(const double point[3])
{
    return fabs(point[0]) <= FARTHEST && fabs(point[1]) <= FARTHEST && fabs(point[2]) <= FARTHEST;
}

void tsi_cast_game_ray(const ts_world *world, const ts_ray *ray, const ts_ray_options *options,
                       ts_hit *hit)
{
    *hit = (ts_hit){0};
    ts_ray near = *ray;
    if (!trim(near.to, near.from) || !trim(near.from, near.to) || !is_in_range(near.from) ||
        !is_in_range(near.to))
        return;
    cast walk = {world, options, hit, 0};
    if (world->rules->ray.steps_by_fractions)
        walk_by_fractions(&walk, &near);
    else
        walk_by_hops(&walk, &near);
    if (hit->hit)
        hit->distance = tsi_distance_to_near(ray->from, hit->point);
}
