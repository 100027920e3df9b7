/* The server's check of a reported move, and the stricter check of its path. */
#include "query/move/request.h"

#define QUICKEST_SQUARED 100
#define WRONGEST_SQUARED 0.0625
/* How far a path may graze a box. It absorbs the rounding in a claim, at any coordinate. */
#define GRAZE 1e-6

const char *ts_reason_name(ts_reason reason)
{
    static const char *const names[] = {NULL, "too_quickly", "moved_wrongly", "newly_colliding",
                                        "through_block"};
    return TSI_NAME_AT(names, reason);
}

typedef struct inquiry {
    const tsi_contact *contact; /* its start is the body at `from` */
    double motion[3];
    float step;
    ts_verdict *verdict;
} inquiry;

static void search(const inquiry *check, const ts_box *box, tsi_obstacle_fn *visit, void *user)
{
    tsi_find_obstacles(check->contact->world, tsi_box_cells(box), TS_LAYER_COLLISION,
                       &check->contact->entity, visit, user);
}

static void blame(ts_verdict *verdict, const tsi_obstacle *obstacle, const ts_box *box,
                  double depth)
{
    verdict->has_block = true;
    verdict->cell = obstacle->cell;
    verdict->state = obstacle->state;
    verdict->box = *box;
    verdict->depth = depth;
}

/* A body thinner than twice the margin keeps a core. */
static ts_box shrunk(const ts_box *body, double margin)
{
    ts_box box = *body;
    for (int axis = 0; axis < 3; axis++) {
        double size = body->max[axis] - body->min[axis];
        double by = size > 2 * margin ? margin : size / 4;
        box.min[axis] += by;
        box.max[axis] -= by;
    }
    return box;
}

typedef struct intrusion {
    const inquiry *check;
    ts_box body, inner; /* at the claim, whole and shrunk */
    ts_box old_inner;
} intrusion;

/* The shortest way out along an axis. */
static double depth_in(const ts_box *body, const ts_box *box)
{
    double depth = INFINITY;
    for (int axis = 0; axis < 3; axis++)
        depth = tsi_lesser(
            depth, tsi_lesser(body->max[axis] - box->min[axis], box->max[axis] - body->min[axis]));
    return depth;
}

static bool blame_deepest(void *user, const tsi_obstacle *obstacle, ts_cell seen_in)
{
    (void)seen_in;
    const intrusion *entry = user;
    ts_verdict *verdict = entry->check->verdict;
    if (!tsi_contact_meets(entry->check->contact, obstacle, &entry->inner) ||
        tsi_obstacle_overlaps_deeply(obstacle, &entry->old_inner))
        return false;
    for (uint32_t i = 0; i < obstacle->shape->box_count; i++) {
        ts_box box = tsi_obstacle_box(obstacle, i);
        if (tsi_boxes_overlap(&box, &entry->inner) && depth_in(&entry->body, &box) > verdict->depth)
            blame(verdict, obstacle, &box, depth_in(&entry->body, &box));
    }
    return false;
}

/* Whether the claim ends in a shape that the body was not in. If so, that one is blamed. */
static bool enters_block(const inquiry *check, const ts_box *claimed, double margin)
{
    intrusion entry = {check, *claimed, shrunk(claimed, margin),
                       shrunk(&check->contact->start, margin)};
    search(check, &entry.inner, blame_deepest, &entry);
    return check->verdict->has_block;
}

typedef struct stoppage {
    ts_verdict *verdict;
    ts_box front; /* a thin slice around the body's leading face */
    int axis;
    double lost; /* the signed rest of the way */
    double area; /* of the widest contact so far */
} stoppage;

static bool blame_widest(void *user, const tsi_obstacle *obstacle, ts_cell seen_in)
{
    (void)seen_in;
    stoppage *stop = user;
    int axis = stop->axis;
    double lead = (stop->front.min[axis] + stop->front.max[axis]) / 2;
    for (uint32_t i = 0; i < obstacle->shape->box_count; i++) {
        ts_box box = tsi_obstacle_box(obstacle, i);
        bool is_ahead = stop->lost > 0 ? box.max[axis] > stop->front.max[axis]
                                       : box.min[axis] < stop->front.min[axis];
        double area = tsi_shared_span(&box, &stop->front, (axis + 1) % 3) *
                      tsi_shared_span(&box, &stop->front, (axis + 2) % 3);
        if (!is_ahead || !tsi_boxes_overlap(&box, &stop->front) || area <= stop->area)
            continue;
        stop->area = area;
        double face = stop->lost > 0 ? box.min[axis] : box.max[axis];
        blame(stop->verdict, obstacle, &box, fabs(lead + stop->lost - face));
    }
    return false;
}

/* Blames the box that a stopped body is pressed against, if there is one. */
static bool blame_stopper(const inquiry *check, const ts_box *body, int axis, double lost)
{
    stoppage stop = {check->verdict, shrunk(body, TSI_EPSILON), axis, lost, 0};
    double lead = lost > 0 ? body->max[axis] : body->min[axis];
    stop.front.min[axis] = lead - GRAZE;
    stop.front.max[axis] = lead + GRAZE;
    search(check, &stop.front, blame_widest, &stop);
    return check->verdict->has_block;
}

/* The replay was stopped on the axis with the larger residual, perhaps before it moved along the
 * other one, or before it came down from a step. An edge stops it with no block to blame. */
static void blame_replay(const inquiry *check, const double moved[3], const double residual[3])
{
    int axis = fabs(residual[0]) >= fabs(residual[2]) ? TSI_X : TSI_Z;
    for (int attempt = 0; attempt < 4; attempt++) {
        ts_box body = check->contact->start;
        tsi_box_shift(&body, axis, moved[axis]);
        tsi_box_shift(&body, 2 - axis, attempt & 1 ? 0 : moved[2 - axis]);
        tsi_box_shift(&body, TSI_Y, attempt & 2 ? check->step : moved[1]);
        if (blame_stopper(check, &body, axis, residual[axis]))
            return;
    }
}

/* How far the body gets along an axis if it may graze what lies beside it. */
static double reach(const inquiry *check, const ts_box *body, int axis, double distance)
{
    if (fabs(distance) <= GRAZE)
        return distance;
    ts_box slim = shrunk(body, GRAZE);
    slim.min[axis] = body->min[axis];
    slim.max[axis] = body->max[axis];
    ts_box swept = tsi_box_swept_along(&slim, axis, distance);
    return tsi_contact_clip(check->contact, &swept, &slim, axis, distance);
}

/* Moves the body as far as it gets, and returns the signed rest of the way, or 0. */
static double go(const inquiry *check, ts_box *body, int axis, double distance)
{
    double allowed = reach(check, body, axis, distance);
    bool arrives = fabs(distance - allowed) <= GRAZE;
    tsi_box_shift(body, axis, arrives ? distance : allowed);
    return arrives ? 0 : distance - allowed;
}

static bool crosses(const inquiry *check, ts_box *body, int first)
{
    return go(check, body, first, check->motion[first]) == 0 &&
           go(check, body, 2 - first, check->motion[2 - first]) == 0;
}

/* Whether the body, once `rise` above its start, can cross in either order and then go to the
 * claimed height. */
static bool crosses_at(const inquiry *check, double rise)
{
    for (int first = TSI_X; first <= TSI_Z; first += 2) {
        ts_box body = tsi_box_moved(&check->contact->start, 0, rise, 0);
        if (!crosses(check, &body, first))
            continue;
        /* Rounding must not leave the feet just inside what they have crossed. */
        if (rise != check->motion[1])
            body.min[1] += GRAZE / 2;
        return go(check, &body, TSI_Y, check->motion[1] - rise) == 0;
    }
    return false;
}

/* From 1.14 to 1.20 a step ends with the rest of the motion, which may be a second rise. A move
 * takes that way only if something bars the direct one. */
static bool may_rise_twice(const inquiry *check)
{
    if (check->contact->rules->step != TSI_STEP_HIGHEST || check->motion[1] <= 0)
        return false;
    ts_box x_first = check->contact->start;
    go(check, &x_first, TSI_Y, check->motion[1]);
    ts_box z_first = x_first;
    return !crosses(check, &x_first, TSI_X) || !crosses(check, &z_first, TSI_Z);
}

/* Beta comes down from a step by its full height without looking at the floor, so a ceiling that
 * cuts the rise short leaves the body that far into the ground. */
static bool sinks_after_step(const inquiry *check, double rise)
{
    if (check->contact->rules->step != TSI_STEP_ONE_RISE || check->motion[1] >= 0 ||
        fabs(rise - check->step - check->motion[1]) > GRAZE)
        return false;
    inquiry level = *check;
    level.motion[1] = 0;
    return crosses_at(&level, rise);
}

/* If any rise will do, then so will the least, the most, or one to the top of some box. */
static bool crosses_by_step(const inquiry *check)
{
    const ts_box *start = &check->contact->start;
    double least = may_rise_twice(check) ? 0 : tsi_greater(check->motion[1], 0);
    double most = reach(check, start, TSI_Y, check->step);
    if (check->step == 0 || least > most + GRAZE)
        return false;
    if (crosses_at(check, least) || crosses_at(check, tsi_greater(least, most)) ||
        sinks_after_step(check, most))
        return true;

    ts_box region = tsi_box_swept(start, check->motion[0], most, check->motion[2]);
    tsi_heights heights = {.feet = start->min[1], .above = (float)least, .limit = (float)most};
    do {
        heights.count = 0;
        tsi_contact_heights(check->contact, &region, &heights);
        for (uint32_t i = 0; i < heights.count; i++) {
            heights.above = heights.values[i];
            if (crosses_at(check, heights.above))
                return true;
        }
    } while (heights.count == TSI_HEIGHTS_CAPACITY);
    return false;
}

/* If there is no free path, blames what first stops the body along y, x and z. */
static bool passes_through_block(const inquiry *check)
{
    ts_box body = check->contact->start;
    int axis = TSI_Y;
    double lost = go(check, &body, axis, check->motion[axis]);
    if ((lost == 0 && crosses_at(check, check->motion[1])) || crosses_by_step(check))
        return false;
    for (int next = TSI_X; lost == 0 && next <= TSI_Z; next += 2) {
        axis = next;
        lost = go(check, &body, axis, check->motion[axis]);
    }
    blame_stopper(check, &body, axis, lost);
    return true;
}

static ts_reason judge(const ts_world *world, const ts_claim *claim, const ts_move_options *options,
                       ts_verdict *verdict)
{
    const tsi_server_rules *rules = &world->rules->server;
    ts_move move = {.fall_distance = claim->fall_distance,
                    .flags = claim->flags,
                    .on_ground = claim->on_ground};
    for (int axis = 0; axis < 3; axis++) {
        move.position[axis] = claim->from[axis];
        move.motion[axis] = claim->to[axis] - claim->from[axis];
    }
    double allowance = rules->allows_for_velocity ? tsi_square(claim->velocity) : 0;
    if (!tsi_is_within(move.motion, TS_MOTION_LIMIT) ||
        tsi_square(move.motion) - allowance > QUICKEST_SQUARED)
        return TS_REASON_TOO_QUICKLY;

    tsi_mover replay;
    tsi_mover_prepare(&replay, world, &move, options);
    tsi_mover_open_window(&replay);
    tsi_mover_run(&replay);
    ts_box claimed = tsi_body_at(claim->to, options->width, options->height);
    tsi_mover_touch(&replay, &claimed);
    verdict->unloaded = replay.result.unloaded;
    double residual[3];
    for (int axis = 0; axis < 3; axis++)
        residual[axis] = claim->to[axis] - replay.result.position[axis];

    inquiry check = {
        &replay.contact, {move.motion[0], move.motion[1], move.motion[2]}, options->step, verdict};
    ts_box old = shrunk(&replay.contact.start, rules->checks_new_shapes ? 0 : rules->margin);
    bool was_free = tsi_contact_is_free(&replay.contact, &old);
    if (was_free && tsi_level_square(residual) > WRONGEST_SQUARED) {
        blame_replay(&check, replay.result.moved, residual);
        return TS_REASON_MOVED_WRONGLY;
    }
    if ((was_free || rules->checks_new_shapes) && enters_block(&check, &claimed, rules->margin))
        return TS_REASON_NEWLY_COLLIDING;
    if (options->strict && !tsi_is_within(residual, GRAZE) && passes_through_block(&check))
        return TS_REASON_THROUGH_BLOCK;
    return TS_REASON_NONE;
}

ts_status ts_world_verify(const ts_world *world, const ts_claim *claim,
                          const ts_move_options *options, ts_verdict *verdict, ts_error *error)
{
    ts_move_options chosen;
    TSI_TRY(tsi_read_move_options(world, options, &chosen, error));
    TSI_TRY(tsi_check_vector("the start", claim->from, TS_COORDINATE_LIMIT, error));
    TSI_TRY(tsi_check_vector("the claimed position", claim->to, DBL_MAX, error));
    TSI_TRY(tsi_check_vector("the velocity", claim->velocity, DBL_MAX, error));
    TSI_TRY(tsi_check_fall(claim->fall_distance, error));
    *verdict = (ts_verdict){0};
    verdict->reason = judge(world, claim, &chosen, verdict);
    return TS_OK;
}
