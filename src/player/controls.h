/* From keys to velocity: the part of a tick that comes before the move. The casts and the order of
 * the operations are the game's, and decide the last bit. */
#ifndef TSI_PLAYER_CONTROLS_H
#define TSI_PLAYER_CONTROLS_H

#include "player/walker.h"

#define TSI_INPUT_DAMPING 0.98F

/* The opposite key has the next bit. */
static inline float tsi_key_axis(const tsi_walker *walker, ts_key positive)
{
    static const float by_keys[4] = {0, 1, -1, 0};
    return by_keys[walker->input->keys / positive % 4];
}

static inline void tsi_decide_sprint(tsi_walker *walker, bool slowed)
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

static inline void tsi_cut_small_velocity(tsi_walker *walker)
{
    double *v = walker->velocity, small = tsi_setting(&walker->settings, TS_SETTING_SMALL_VELOCITY);
    v[1] = fabs(v[1]) < small ? 0 : v[1];
    if (!walker->rules->cuts_velocity_jointly) {
        v[0] = fabs(v[0]) < small ? 0 : v[0];
        v[2] = fabs(v[2]) < small ? 0 : v[2];
    } else if (tsi_level_square(v) < small * small) {
        v[0] = v[2] = 0;
    }
}

static inline void tsi_read_keys(tsi_walker *walker, bool slowed)
{
    float a = tsi_key_axis(walker, TS_KEY_LEFT);
    float b = tsi_key_axis(walker, TS_KEY_FORWARD);
    float slowing = slowed ? tsi_float_setting(&walker->settings, TS_SETTING_SNEAK_FACTOR) : 1;
    if (!walker->rules->squares_input) {
        walker->leftward = a * slowing * TSI_INPUT_DAMPING;
        walker->forward = b * slowing * TSI_INPUT_DAMPING;
        return;
    }
    /* Both keys give the same size, so the game's formula is worked for one of them. */
    float keys = a * a + b * b, root = keys == 2 ? 1.4142135F : 1;
    float each = 1 / root * TSI_INPUT_DAMPING * slowing, length = sqrtf(keys * (each * each));
    float stretched = length * root;
    float size = length > 0 ? each * (1 / length) * (stretched < 1 ? stretched : 1) : 0;
    walker->leftward = a * size;
    walker->forward = b * size;
}

static inline void tsi_jump(tsi_walker *walker, const tsi_footing *footing)
{
    const tsi_tick_rules *rules = walker->rules;
    double *v = walker->velocity;
    float strength =
        tsi_float_setting(&walker->settings, TS_SETTING_JUMP_STRENGTH) * footing->jump_factor;
    float boost = 0.1F * (float)walker->input->jump_boost;
    double rise = rules->jump_effect_in_float ? strength + boost : (double)strength + boost;
    v[1] = rules->jump_keeps_rise ? tsi_greater(rise, v[1]) : rise;
    if (!walker->sprinting)
        return;
    tsi_heading heading = rules->push_divides_yaw
                              ? tsi_heading_of(rules, walker->input->yaw * TSI_RADIANS_A_DEGREE)
                              : walker->heading;
    v[0] -= rules->jump_boosts_in_double ? heading.sine * 0.2 : heading.sine * 0.2F;
    v[2] += rules->jump_boosts_in_double ? heading.cosine * 0.2 : heading.cosine * 0.2F;
}

static inline void tsi_decide_jump(tsi_walker *walker, const tsi_footing *footing)
{
    uint32_t delay = walker->player->jump_delay;
    walker->jump_delay = tsi_holds_key(walker, TS_KEY_JUMP) ? delay - (delay > 0) : 0;
    if (tsi_holds_key(walker, TS_KEY_JUMP) & walker->player->on_ground & (delay <= 1)) {
        tsi_jump(walker, footing);
        walker->jump_delay = (uint32_t)tsi_setting(&walker->settings, TS_SETTING_JUMP_DELAY);
    }
}

static inline float tsi_walking_speed(const tsi_walker *walker)
{
    const ts_input *input = walker->input;
    double speed = tsi_float_setting(&walker->settings, TS_SETTING_WALK_SPEED);
    if (TSI_UNLIKELY(input->speed | input->slowness))
        speed = tsi_greater(
            speed * (1 + (double)0.2F * input->speed) * (1 - (double)0.15F * input->slowness), 0);
    double boost = tsi_float_setting(&walker->settings, TS_SETTING_SPRINT_BOOST);
    return (float)(walker->sprinting ? speed * (1 + boost) : speed);
}

static inline float tsi_air_acceleration(const tsi_walker *walker)
{
    const tsi_tick_rules *rules = walker->rules;
    float plain = tsi_float_setting(&walker->settings, TS_SETTING_AIR_ACCELERATION);
    if (!(rules->air_sprint_lags ? walker->player->sprinting : walker->sprinting))
        return plain;
    if (tsi_setting_is_given(&walker->settings, TS_SETTING_AIR_ACCELERATION))
        return (float)(plain + plain * 0.3);
    return rules->air_sprint_adds_floats ? 0.02F + 0.006F : 0.025999999F;
}

static inline float tsi_ground_acceleration(const tsi_walker *walker, float slipperiness,
                                            float friction)
{
    const tsi_tick_rules *rules = walker->rules;
    float speed = tsi_walking_speed(walker);
    if (rules->grip_only_when_slippery && slipperiness <= 0.6)
        return speed;
    float slide = rules->grip_by_slipperiness ? slipperiness : friction;
    return speed * (rules->grip / (slide * slide * slide));
}

static inline void tsi_push_in_float(tsi_walker *walker, float acceleration)
{
    float a = walker->leftward, b = walker->forward, square = a * a + b * b, length = sqrtf(square);
    if (walker->rules->push == TSI_PUSH_FLOAT_BY_LENGTH ? length < 0.01F : square < 1e-4F)
        return;
    float scale = acceleration / (length > 1 ? length : 1);
    a *= scale;
    b *= scale;
    walker->velocity[0] += a * walker->heading.cosine - b * walker->heading.sine;
    walker->velocity[2] += b * walker->heading.cosine + a * walker->heading.sine;
}

static inline void tsi_push_in_double(tsi_walker *walker, float acceleration)
{
    double a = walker->leftward, b = walker->forward, square = a * a + b * b;
    if (square < TSI_EPSILON)
        return;
    if (square > 1) {
        double length =
            walker->rules->push == TSI_PUSH_FLOAT_ROOT ? (float)sqrt(square) : sqrt(square);
        a /= length;
        b /= length;
    }
    a *= acceleration;
    b *= acceleration;
    walker->velocity[0] += a * walker->heading.cosine - b * walker->heading.sine;
    walker->velocity[2] += b * walker->heading.cosine + a * walker->heading.sine;
}

static inline void tsi_hold_ladder(tsi_walker *walker, const tsi_footing *footing)
{
    double *v = walker->velocity;
    double limit = tsi_float_setting(&walker->settings, TS_SETTING_CLIMB_LIMIT);
    double sink = tsi_setting_is_given(&walker->settings, TS_SETTING_CLIMB_LIMIT)
                      ? limit
                      : walker->rules->climb_sink_limit;
    v[0] = tsi_greater(-limit, tsi_lesser(v[0], limit));
    v[2] = tsi_greater(-limit, tsi_lesser(v[2], limit));
    v[1] = tsi_greater(v[1], -sink);
    if (v[1] < 0 && footing->holds_sneakers && tsi_holds_key(walker, TS_KEY_SNEAK))
        v[1] = 0;
}

/* Works out the velocity to move by, and returns the friction to apply afterwards. */
static inline float tsi_steer(tsi_walker *walker, const tsi_footing *footing, bool slowed)
{
    const tsi_tick_rules *rules = walker->rules;
    float yaw = walker->input->yaw;
    walker->heading = tsi_heading_of(rules, rules->push_divides_yaw ? yaw * 3.1415927F / 180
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

/* For after steering. A fall that is gentle does not count toward the fall distance. */
static inline double tsi_choose_gravity(tsi_walker *walker, const tsi_footing *footing)
{
    const tsi_settings *settings = &walker->settings;
    const ts_input *input = walker->input;
    double gravity = tsi_setting(settings, TS_SETTING_GRAVITY);
    bool floats = input->slow_falling && walker->velocity[1] <= 0;
    if (TSI_UNLIKELY(floats))
        gravity = tsi_lesser(gravity, tsi_setting(settings, TS_SETTING_SLOW_FALL_GRAVITY));
    if (TSI_UNLIKELY(floats | footing->climbs | (input->levitation != 0)))
        walker->mover.contact.entity.fall_distance = 0;
    return gravity;
}

#endif
