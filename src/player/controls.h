/* From keys to velocity: the part of a tick that comes before the move. The casts and the order of
 * the operations are the game's, and decide the last bit. */
#ifndef TSI_PLAYER_CONTROLS_H
#define TSI_PLAYER_CONTROLS_H

#include "player/walker.h"

#define TSI_INPUT_DAMPING 0.98F

/* Leftward and forward: each -1, 0 or 1. */
TSI_INLINE tsi_pair tsi_key_axes(const tsi_walker *walker)
{
    static const tsi_pair by_keys[16] = {{0, 0},  {0, 1}, {0, -1}, {0, 0},  {1, 0},   {1, 1},
                                         {1, -1}, {1, 0}, {-1, 0}, {-1, 1}, {-1, -1}, {-1, 0},
                                         {0, 0},  {0, 1}, {0, -1}, {0, 0}};
    return by_keys[walker->input->keys &
                   (TS_KEY_FORWARD | TS_KEY_BACK | TS_KEY_LEFT | TS_KEY_RIGHT)];
}

TSI_INLINE void tsi_decide_sprint(tsi_walker *walker, bool slowed)
{
    const ts_player *player = walker->player;
    const tsi_tick_rules *rules = walker->rules;
    bool key = tsi_holds_key(walker, TS_KEY_SPRINT);
    if (TSI_UNLIKELY(walker->input->flags & TS_INPUT_SPRINT_GIVEN)) {
        walker->sprinting = key & rules->can_sprint;
        return;
    }
    walker->sprinting = false;
    if (!(player->sprinting | key))
        return;
    bool too_slow =
        slowed & (rules->squares_input |
                  (tsi_float_setting(&walker->settings, TS_SETTING_SNEAK_FACTOR) < 0.8F));
    bool ends = ((walker->input->keys & (TS_KEY_FORWARD | TS_KEY_BACK)) != TS_KEY_FORWARD) |
                (player->hit_horizontal & !player->hit_is_minor) |
                ((walker->input->flags & TS_INPUT_HUNGRY) != 0) |
                (too_slow & rules->sneaking_ends_sprint);
    walker->sprinting = (player->sprinting | (key & !too_slow)) & !ends & rules->can_sprint;
}

TSI_INLINE void tsi_cut_small_velocity(tsi_walker *walker)
{
    double small = tsi_setting(&walker->settings, TS_SETTING_SMALL_VELOCITY);
    tsi_pair level = walker->level_velocity;
    walker->rise = fabs(walker->rise) < small ? 0 : walker->rise;
    if (TSI_LIKELY(!walker->rules->cuts_velocity_jointly)) {
        tsi_pair sizes = (tsi_pair)((tsi_bit_pair)level & INT64_MAX);
        walker->level_velocity = (tsi_pair)((tsi_bit_pair)level & (tsi_bit_pair)(sizes >= small));
    } else if (tsi_pair_square(level) < small * small) {
        walker->level_velocity = (tsi_pair){0, 0};
    }
}

TSI_INLINE void tsi_read_keys(tsi_walker *walker, bool slowed)
{
    tsi_pair axes = tsi_key_axes(walker);
    float slowing =
        TSI_UNLIKELY(slowed) ? tsi_float_setting(&walker->settings, TS_SETTING_SNEAK_FACTOR) : 1;
    if (TSI_LIKELY(!walker->rules->squares_input)) {
        walker->keys = axes * (double)(slowing * TSI_INPUT_DAMPING);
        return;
    }
    /* Both keys give the same size, so the game's formula is worked for one of them. */
    float keys = (float)tsi_pair_square(axes), root = keys == 2 ? 1.4142135F : 1;
    float each = 1 / root * TSI_INPUT_DAMPING * slowing, length = sqrtf(keys * (each * each));
    float stretched = length * root;
    float size = length > 0 ? each * (1 / length) * (stretched < 1 ? stretched : 1) : 0;
    walker->keys = axes * (double)size;
}

TSI_INLINE void tsi_jump(tsi_walker *walker, const tsi_footing *footing)
{
    const tsi_tick_rules *rules = walker->rules;
    float strength =
        tsi_float_setting(&walker->settings, TS_SETTING_JUMP_STRENGTH) * footing->jump_factor;
    float boost = 0.1F * (float)walker->input->jump_boost;
    double rise = rules->jump_effect_in_float ? strength + boost : (double)strength + boost;
    walker->rise = rules->jump_keeps_rise ? tsi_greater(rise, walker->rise) : rise;
    if (!walker->sprinting)
        return;
    tsi_pair heading = rules->push_divides_yaw
                           ? tsi_heading_of(rules, walker->input->yaw * TSI_RADIANS_A_DEGREE)
                           : walker->heading;
    tsi_pair ahead = {-heading[0], heading[1]};
    walker->level_velocity += rules->jump_boosts_in_double
                                  ? ahead * 0.2
                                  : (tsi_pair){(float)ahead[0] * 0.2F, (float)ahead[1] * 0.2F};
}

TSI_INLINE void tsi_decide_jump(tsi_walker *walker, const tsi_footing *footing)
{
    uint32_t delay = walker->player->jump_delay;
    walker->jump_delay = tsi_holds_key(walker, TS_KEY_JUMP) ? delay - (delay > 0) : 0;
    if (TSI_UNLIKELY(tsi_holds_key(walker, TS_KEY_JUMP) & walker->player->on_ground &
                     (delay <= 1))) {
        tsi_jump(walker, footing);
        walker->jump_delay = (uint32_t)tsi_setting(&walker->settings, TS_SETTING_JUMP_DELAY);
    }
}

TSI_INLINE float tsi_walking_speed(const tsi_walker *walker)
{
    const ts_input *input = walker->input;
    double speed = tsi_float_setting(&walker->settings, TS_SETTING_WALK_SPEED);
    if (TSI_UNLIKELY(input->speed | input->slowness))
        speed = tsi_greater(
            speed * (1 + (double)0.2F * input->speed) * (1 - (double)0.15F * input->slowness), 0);
    double boost = tsi_float_setting(&walker->settings, TS_SETTING_SPRINT_BOOST);
    return (float)(walker->sprinting ? speed * (1 + boost) : speed);
}

TSI_INLINE float tsi_air_acceleration(const tsi_walker *walker)
{
    const tsi_tick_rules *rules = walker->rules;
    float plain = tsi_float_setting(&walker->settings, TS_SETTING_AIR_ACCELERATION);
    if (!(rules->air_sprint_lags ? walker->player->sprinting : walker->sprinting))
        return plain;
    if (tsi_setting_is_given(&walker->settings, TS_SETTING_AIR_ACCELERATION))
        return (float)(plain + plain * 0.3);
    return rules->air_sprint_adds_floats ? 0.02F + 0.006F : 0.025999999F;
}

TSI_INLINE float tsi_ground_acceleration(const tsi_walker *walker, float slipperiness,
                                         float friction)
{
    const tsi_tick_rules *rules = walker->rules;
    float speed = tsi_walking_speed(walker);
    if (TSI_UNLIKELY(rules->grip_only_when_slippery) && slipperiness <= 0.6)
        return speed;
    float slide = rules->grip_by_slipperiness ? slipperiness : friction;
    return speed * (rules->grip / (slide * slide * slide));
}

TSI_INLINE void tsi_push_in_float(tsi_walker *walker, float acceleration)
{
    float a = (float)walker->keys[0], b = (float)walker->keys[1], square = a * a + b * b,
          length = sqrtf(square);
    if (walker->rules->push == TSI_PUSH_FLOAT_BY_LENGTH ? length < 0.01F : square < 1e-4F)
        return;
    float scale = acceleration / (length > 1 ? length : 1);
    a *= scale;
    b *= scale;
    float sine = (float)walker->heading[0], cosine = (float)walker->heading[1];
    walker->level_velocity += (tsi_pair){a * cosine - b * sine, b * cosine + a * sine};
}

TSI_INLINE void tsi_push_in_double(tsi_walker *walker, float acceleration)
{
    tsi_pair push = walker->keys;
    double square = tsi_pair_square(push);
    if (square < TSI_EPSILON)
        return;
    if (TSI_UNLIKELY(square > 1))
        push /= walker->rules->push == TSI_PUSH_FLOAT_ROOT ? (float)sqrt(square) : sqrt(square);
    walker->level_velocity += tsi_turned(walker, push * (double)acceleration);
}

TSI_INLINE void tsi_hold_ladder(tsi_walker *walker, const tsi_footing *footing)
{
    double limit = tsi_float_setting(&walker->settings, TS_SETTING_CLIMB_LIMIT);
    double sink = tsi_setting_is_given(&walker->settings, TS_SETTING_CLIMB_LIMIT)
                      ? limit
                      : walker->rules->climb_sink_limit;
    for (int i = 0; i < 2; i++)
        walker->level_velocity[i] =
            tsi_greater(-limit, tsi_lesser(walker->level_velocity[i], limit));
    walker->rise = tsi_greater(walker->rise, -sink);
    if (walker->rise < 0 && footing->holds_sneakers && tsi_holds_key(walker, TS_KEY_SNEAK))
        walker->rise = 0;
}

/* Works out the velocity to move by, and returns the friction to apply afterwards. */
TSI_INLINE float tsi_steer(tsi_walker *walker, const tsi_footing *footing, bool slowed)
{
    const tsi_tick_rules *rules = walker->rules;
    float yaw = walker->input->yaw;
    walker->heading =
        tsi_heading_of(rules, TSI_UNLIKELY(rules->push_divides_yaw) ? yaw * 3.1415927F / 180
                                                                    : yaw * TSI_RADIANS_A_DEGREE);
    tsi_decide_sprint(walker, slowed);
    tsi_cut_small_velocity(walker);
    tsi_read_keys(walker, slowed);
    tsi_decide_jump(walker, footing);

    float friction = tsi_float_setting(&walker->settings, TS_SETTING_AIR_FRICTION), acceleration;
    if (walker->player->on_ground) {
        friction *= footing->slipperiness;
        acceleration = tsi_ground_acceleration(walker, footing->slipperiness, friction);
    } else {
        acceleration = tsi_air_acceleration(walker);
    }
    if (TSI_UNLIKELY(rules->push <= TSI_PUSH_FLOAT))
        tsi_push_in_float(walker, acceleration);
    else
        tsi_push_in_double(walker, acceleration);
    if (footing->climbs)
        tsi_hold_ladder(walker, footing);
    return friction;
}

TSI_INLINE void tsi_want_velocity(tsi_walker *walker)
{
    double *wanted = walker->mover.wanted;
    wanted[0] = walker->level_velocity[0];
    wanted[1] = walker->rise;
    wanted[2] = walker->level_velocity[1];
}

/* For after steering. A fall that is gentle does not count toward the fall distance. */
TSI_INLINE double tsi_choose_gravity(tsi_walker *walker, const tsi_footing *footing)
{
    const tsi_settings *settings = &walker->settings;
    const ts_input *input = walker->input;
    double gravity = tsi_setting(settings, TS_SETTING_GRAVITY);
    bool floats = TSI_UNLIKELY(input->slow_falling) && walker->rise <= 0;
    if (TSI_UNLIKELY(floats))
        gravity = tsi_lesser(gravity, tsi_setting(settings, TS_SETTING_SLOW_FALL_GRAVITY));
    if (TSI_UNLIKELY(floats | footing->climbs | (input->levitation != 0)))
        walker->mover.contact.entity.fall_distance = 0;
    return gravity;
}

#endif
