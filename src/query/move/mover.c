#include "query/move/mover.h"

#include "query/move/slide.h"

#define EDGE_CUT 0.05
#define STEP_SLACK ((double)1e-5F)

/* With no `gathered`, the shapes are gathered for this very motion. */
TSI_INLINE void find_allowed(tsi_mover *mover, const ts_box *gathered, const ts_box *body,
                             const double motion[3], double allowed[3])
{
    if (!gathered && mover->contact.world->streamed) {
        ts_box swept = tsi_box_swept(body, motion[0], motion[1], motion[2]);
        tsi_mover_touch(mover, &swept);
    }
    tsi_slide slide = {&mover->contact, body, gathered, motion, allowed};
    if (mover->is_tuned)
        tsi_slide_in_window(&slide, &mover->window);
    else
        tsi_slide_plainly(&slide);
}

/* The same, moving the body along. */
static void slide(tsi_mover *mover, const ts_box *gathered, ts_box *body, const double motion[3],
                  double allowed[3])
{
    find_allowed(mover, gathered, body, motion, allowed);
    *body = tsi_box_moved(body, allowed[0], allowed[1], allowed[2]);
}

/* Whether there is nothing within `depth` below the body, were it moved by x and z. */
static bool has_drop(tsi_mover *mover, double x, double z, double depth)
{
    const double *low = mover->body.min, *high = mover->body.max, e = TSI_EPSILON;
    ts_box probe;
    switch (mover->contact.rules->edge) {
    case TSI_EDGE_BODY_ONE_DOWN:
        probe = tsi_box_moved(&mover->body, x, -1, z);
        break;
    case TSI_EDGE_BODY_STEP_DOWN:
        probe = tsi_box_moved(&mover->body, x, -depth, z);
        break;
    case TSI_EDGE_UNDER_FEET:
        probe = (ts_box){{low[0] + x, low[1] - depth - STEP_SLACK, low[2] + z},
                         {high[0] + x, low[1], high[2] + z}};
        break;
    default:
        probe = (ts_box){{low[0] + e + x, low[1] - depth - e, low[2] + e + z},
                         {high[0] - e + x, low[1], high[2] - e + z}};
    }
    return tsi_mover_is_free(mover, &probe);
}

static bool edge_holds(tsi_mover *mover)
{
    const tsi_move_rules *rules = mover->contact.rules;
    if (!tsi_mover_minds_edges(mover))
        return false;
    if (mover->on_ground)
        return true;
    double fallen = mover->contact.entity.fall_distance;
    double depth = rules->falls_in_double ? mover->step - fallen : mover->step - (float)fallen;
    return !has_drop(mover, 0, 0, depth);
}

static double cut_short(double distance)
{
    return fabs(distance) <= EDGE_CUT ? 0 : distance - copysign(EDGE_CUT, distance);
}

void tsi_mover_keep_off_edges(tsi_mover *mover)
{
    if (!edge_holds(mover))
        return;
    double x = mover->wanted[0], z = mover->wanted[2];
    while (x != 0 && has_drop(mover, x, 0, mover->step))
        x = cut_short(x);
    while (z != 0 && has_drop(mover, 0, z, mover->step))
        z = cut_short(z);
    while (mover->contact.rules->edge_checks_diagonal && x != 0 && z != 0 &&
           has_drop(mover, x, z, mover->step)) {
        x = cut_short(x);
        z = cut_short(z);
    }
    mover->wanted[0] = x;
    mover->wanted[2] = z;
}

/* One way of getting from the start. */
typedef struct route {
    ts_box body;     /* at its end, shifted part by part */
    double moved[3]; /* in all */
    double last_y;   /* what the game compares with the wanted y */
} route;

static bool goes_farther(const route *a, const route *b)
{
    return tsi_level_square(a->moved) > tsi_level_square(b->moved);
}

/* Rises as far as `riser` can, and then crosses. */
static route rise_and_cross(tsi_mover *mover, const ts_box *gathered, ts_box riser)
{
    const double up[3] = {0, mover->step, 0}, across[3] = {mover->wanted[0], 0, mover->wanted[2]};
    route way = {.body = mover->body};
    double risen[3];
    slide(mover, gathered, &riser, up, risen);
    tsi_box_shift(&way.body, TSI_Y, risen[1]);
    slide(mover, gathered, &way.body, across, way.moved);
    way.moved[1] = risen[1];
    return way;
}

/* The steps up to 1.13. */
static bool step_among_gathered(tsi_mover *mover, route *best)
{
    const double *wanted = mover->wanted;
    ts_box gathered = tsi_box_swept(&mover->body, wanted[0], mover->step, wanted[2]);
    tsi_mover_touch(mover, &gathered);
    route way = rise_and_cross(mover, &gathered, mover->body);
    double down[3] = {0, -mover->step, 0}, sunk[3];
    if (mover->contact.rules->step == TSI_STEP_TWO_RISES) {
        route low =
            rise_and_cross(mover, &gathered, tsi_box_swept(&mover->body, wanted[0], 0, wanted[2]));
        if (goes_farther(&low, &way))
            way = low;
        down[1] = -way.moved[1];
    }
    if (!goes_farther(&way, best))
        return false;
    slide(mover, &gathered, &way.body, down, sunk);
    way.moved[1] += sunk[1];
    way.last_y = sunk[1];
    *best = way;
    return true;
}

static bool step_highest(tsi_mover *mover, route *best)
{
    const double *wanted = mover->wanted;
    route way = {.body = mover->body};
    slide(mover, NULL, &way.body, (double[3]){wanted[0], mover->step, wanted[2]}, way.moved);

    ts_box riser = tsi_box_swept(&mover->body, wanted[0], 0, wanted[2]);
    double risen[3], sunk[3];
    slide(mover, NULL, &riser, (double[3]){0, mover->step, 0}, risen);
    if (risen[1] < mover->step) {
        route low = {.body = tsi_box_moved(&mover->body, 0, risen[1], 0)};
        slide(mover, NULL, &low.body, (double[3]){wanted[0], 0, wanted[2]}, low.moved);
        low.moved[1] = risen[1];
        if (goes_farther(&low, &way))
            way = low;
    }
    if (!goes_farther(&way, best))
        return false;
    slide(mover, NULL, &way.body, (double[3]){0, -way.moved[1] + wanted[1], 0}, sunk);
    way.last_y = way.moved[1] += sunk[1];
    *best = way;
    return true;
}

static bool step_lowest(tsi_mover *mover, route *best, bool landing)
{
    const double *wanted = mover->wanted;
    ts_box grounded = tsi_box_moved(&mover->body, 0, landing ? best->moved[1] : 0, 0);
    ts_box gathered = tsi_box_swept(&grounded, wanted[0], mover->step, wanted[2]);
    if (!landing)
        gathered.min[1] -= STEP_SLACK;
    tsi_mover_touch(mover, &gathered);

    tsi_heights heights;
    heights.feet = grounded.min[1];
    heights.above = -1;
    heights.limit = mover->step;
    do {
        heights.count = 0;
        if (!mover->is_tuned || !tsi_window_heights(&mover->window, &gathered, &heights))
            tsi_contact_heights(&mover->contact, &gathered, &heights);
        for (uint32_t i = 0; i < heights.count; i++) {
            float height = heights.above = heights.values[i];
            if (height == (float)best->moved[1])
                continue;
            route way = {.body = grounded};
            slide(mover, &gathered, &way.body, (double[3]){wanted[0], height, wanted[2]},
                  way.moved);
            if (goes_farther(&way, best)) {
                way.last_y = way.moved[1] -= mover->body.min[1] - grounded.min[1];
                *best = way;
                return true;
            }
        }
    } while (heights.count == TSI_HEIGHTS_CAPACITY);
    return false;
}

/* Replaces `best` if a step gets farther. */
static bool try_step(tsi_mover *mover, route *best)
{
    if (!tsi_mover_may_step(mover))
        return false;
    switch (mover->contact.rules->step) {
    case TSI_STEP_LOWEST:
        return step_lowest(mover, best, tsi_mover_lands(mover));
    case TSI_STEP_HIGHEST:
        return step_highest(mover, best);
    default:
        return step_among_gathered(mover, best);
    }
}

void tsi_mover_meet_obstacle(tsi_mover *mover)
{
    ts_move_result *result = &mover->result;
    double *allowed = mover->allowed;
    route way = {.moved = {allowed[0], allowed[1], allowed[2]}, .last_y = allowed[1]};
    result->stepped = try_step(mover, &way);
    tsi_mover_commit(mover, way.moved, result->stepped ? &way.body : NULL);
    allowed[0] = way.moved[0];
    allowed[1] = way.last_y;
    allowed[2] = way.moved[2];
    tsi_mover_note_level_hits(mover);
}

void tsi_mover_run(tsi_mover *mover)
{
    if (mover->contact.entity.flags & TS_ENTITY_SNEAKING)
        tsi_mover_keep_off_edges(mover);
    const double *wanted = mover->wanted, *allowed = mover->allowed;
    find_allowed(mover, NULL, &mover->body, wanted, mover->allowed);
    if (allowed[0] != wanted[0] || allowed[2] != wanted[2])
        tsi_mover_meet_obstacle(mover);
    else
        tsi_mover_commit(mover, allowed, NULL);
    tsi_mover_note_vertical_hit(mover);
}
