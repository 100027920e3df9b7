/* The usual ticks, where no block nearby has traits and the pose fits. They steer as if that were
 * so, then look, and write the player only once they are sure. Include one probes_*.h first. */
#ifndef TSI_PLAYER_QUICK_TICK_H
#define TSI_PLAYER_QUICK_TICK_H

#include "player/clearing.h"
#include "player/flight.h"
#include "player/quick_stride.h"
#include "player/tick.h"
#include "query/move/request.h"

/* From 1.15, no block further below the feet than this acts on a player. */
#define GROUND_REACH 0.501
/* Half a body, and more than keys add to a velocity in one tick without effects. */
#define SIDE_REACH 0.75
/* Past the speed at which drag ends a fall's gain. */
#define FASTEST_FLIGHT 4

/* How a tick was done, if it was. */
typedef enum quick_way { NOT_QUICKLY, IN_CLEARING, BY_STRIDE, IN_FLIGHT } quick_way;

FACE_CALL uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

FACE_CALL bool is_usual(const ts_player *player, const ts_input *input)
{
    GIVE_UP_UNLESS(triple_is_within(triple_of(player->position), STRIDE_FARTHEST));
    GIVE_UP_UNLESS(triple_is_within(triple_of(player->velocity), FASTEST_FLIGHT));
    /* By their bits, which is quicker. That leaves out -0. */
    uint64_t stuck_xy;
    uint32_t stuck_z;
    memcpy(&stuck_xy, player->stuck, sizeof stuck_xy);
    memcpy(&stuck_z, player->stuck + 2, sizeof stuck_z);
    GIVE_UP_UNLESS(bits_of(player->fall_distance) <= bits_of(FLT_MAX));
    GIVE_UP_UNLESS(!(stuck_xy | stuck_z | (input->flags & TS_INPUT_GLIDING)));
    GIVE_UP_UNLESS(isfinite(input->yaw));
    return TSI_LIKELY(player->pose <= TS_POSE_CRAWLING);
}

/* The old velocity says well enough where to look, so the reading need not wait for the steering's
 * long chain of arithmetic. */
FACE_CALL void aim(stride *way, tsi_window *window, const ts_world *world, const ts_player *player)
{
    triple margin = triple_of((const double[3]){-SIDE_REACH, -GROUND_REACH, -SIDE_REACH});
    triple low = triple_sum(triple_of(player->position), margin);
    stride_aim(way, window, world, triple_swept(low, triple_of(player->velocity)), true);
}

/* A player who has just stepped off a block still has its traits, though it is beside the body. */
FACE_CALL bool support_is_ordinary(const ts_world *world, const tsi_window *window,
                                   uint64_t columns, const ts_player *player)
{
    const tsi_tick_rules *rules = &world->rules->tick;
    ts_cell cell = player->support;
    /* One comparison, as either truth alone is hard to predict. */
    if (!rules->tracks_support ||
        TSI_LIKELY(is_in_columns(window, columns, cell) >= player->has_support))
        return true;
    cell.y = tsi_floor(player->position[1] - rules->ground_depth);
    return !(tsi_world_kind(world, cell)->marks >> TSI_BITMAP_TRAITS & 1);
}

FACE_CALL bool ground_is_ordinary(const ts_world *world, const tsi_window *window, uint64_t columns,
                                  const ts_player *player)
{
    if (TSI_UNLIKELY(world->rules->tick.ground_depth == 0) && player->on_ground)
        GIVE_UP_UNLESS(player->position[1] >= window->corner.y + 1);
    GIVE_UP_UNLESS(!(window->traits & columns));
    return support_is_ordinary(world, window, columns, player);
}

FACE_CALL quick_way try_tick(const ts_world *world, ts_player *player, const ts_input *input,
                             tsi_body_rule body_rule)
{
    if (TSI_UNLIKELY(!is_usual(player, input)))
        return NOT_QUICKLY;
    tsi_walker walker;
    tsi_walker_start(&walker, player, input, tsi_default_settings(world->rules));
    const plan course = steer(&walker);
    tsi_window window;
    stride way;
    aim(&way, &window, world, player);
    triple motion = triple_of(walker.mover.wanted);
    if (TSI_UNLIKELY(triple_has_tiny(motion)))
        return NOT_QUICKLY;

    probes set;
    if (TSI_UNLIKELY(
            !triple_is_within(motion, 1) ||
            !probes_set(&set, way.origin, standing_body(&walker, body_rule), motion, player))) {
        /* Calls get copies, so that the originals can stay in registers. */
        const plan copy = course;
        return triple_is_within(motion, FASTEST_FLIGHT) && try_flight(world, player, input, &copy)
                   ? IN_FLIGHT
                   : NOT_QUICKLY;
    }
    uint64_t columns = probes_columns(&set);
    if (TSI_UNLIKELY(!stride_read(&way, world, columns, true) ||
                     !ground_is_ordinary(world, &window, columns, player)))
        return NOT_QUICKLY;
    if (try_clearing(world, &way, &walker, &course, &set, body_rule))
        return IN_CLEARING;
    const plan copy = course;
    const fixed_faces origin = way.origin;
    bool is_done = body_rule == TSI_BODY_POSITION
                       ? try_stride_by_position(world, player, input, &copy, &window, &origin)
                       : try_stride_by_box(world, player, input, &copy, &window, &origin);
    return is_done ? BY_STRIDE : NOT_QUICKLY;
}

FACE_CALL ts_status tick_with_body(const ts_world *world, ts_player *player, const ts_input *input,
                                   tsi_body_rule body_rule, ts_error *error)
{
    if (TSI_LIKELY(try_tick(world, player, input, body_rule) != NOT_QUICKLY))
        return TS_OK;
    return tsi_tick_generally(world, player, input, NULL, error);
}

static __attribute__((noinline)) TSI_FLATTEN FACE_TARGET ts_status
tick_by_box(const ts_world *world, ts_player *player, const ts_input *input, ts_error *error)
{
    tsi_body_rule rule =
        world->rules->move.body == TSI_BODY_BOX ? TSI_BODY_BOX : TSI_BODY_BOX_BY_AXIS;
    return tick_with_body(world, player, input, rule, error);
}

/* The eras that keep no box have code of their own, with far less to hold in registers. */
FACE_CALL ts_status quick_tick(const ts_world *world, ts_player *player, const ts_input *input,
                               ts_error *error)
{
    return TSI_LIKELY(world->rules->move.body == TSI_BODY_POSITION)
               ? tick_with_body(world, player, input, TSI_BODY_POSITION, error)
               : tick_by_box(world, player, input, error);
}

#endif
