/* The constants of a tick: the version's own, or the caller's. */
#ifndef TSI_PLAYER_SETTINGS_H
#define TSI_PLAYER_SETTINGS_H

#include "blocks/rules.h"
#include "query/move/boxes.h"
#include "trueshape/player.h"

typedef struct tsi_settings {
    const tsi_rules *rules;
    uint32_t given; /* as in the options */
    uint32_t threads;
    const double *values; /* by ts_setting; those that vary with the era only if they are given */
} tsi_settings;

/* Here, so that the quick tick is compiled with them. */
static const double tsi_usual_settings[TS_SETTING_COUNT] = {
    [TS_SETTING_GRAVITY] = 0.08,
    [TS_SETTING_VERTICAL_DRAG] = 0.98F,
    [TS_SETTING_WALK_SPEED] = 0.1F,
    [TS_SETTING_SPRINT_BOOST] = 0.3F,
    [TS_SETTING_SNEAK_FACTOR] = 0.3F,
    [TS_SETTING_JUMP_STRENGTH] = 0.42F,
    [TS_SETTING_WIDTH] = 0.6F,
    [TS_SETTING_HEIGHT] = 1.8F,
    [TS_SETTING_AIR_FRICTION] = 0.91F,
    [TS_SETTING_AIR_ACCELERATION] = 0.02F,
    [TS_SETTING_SLIPPERINESS] = 0.6F,
    [TS_SETTING_CLIMB_LIMIT] = 0.15F,
    [TS_SETTING_CLIMB_SPEED] = 0.2,
    [TS_SETTING_SLOW_FALL_GRAVITY] = 0.01,
    [TS_SETTING_BLOCK_SPEED_FACTOR] = 0.4F,
    [TS_SETTING_BLOCK_JUMP_FACTOR] = 0.5F,
};

TSI_INLINE bool tsi_setting_is_given(const tsi_settings *settings, ts_setting setting)
{
    return __builtin_expect(settings->given >> setting & 1, 0);
}

TSI_INLINE double tsi_setting(const tsi_settings *settings, ts_setting setting)
{
    if (setting == TS_SETTING_JUMP_DELAY && !tsi_setting_is_given(settings, setting))
        return settings->rules->tick.jump_delay;
    if (setting == TS_SETTING_STEP_HEIGHT && !tsi_setting_is_given(settings, setting))
        return settings->rules->move.step_height;
    if (setting == TS_SETTING_SMALL_VELOCITY && !tsi_setting_is_given(settings, setting))
        return settings->rules->tick.small_velocity;
    return settings->values[setting];
}

TSI_INLINE float tsi_float_setting(const tsi_settings *settings, ts_setting setting)
{
    return (float)tsi_setting(settings, setting);
}

TSI_INLINE tsi_settings tsi_default_settings(const tsi_rules *rules)
{
    return (tsi_settings){.rules = rules, .values = tsi_usual_settings};
}

/* Checks the options. The settings may point into `copy`. */
ts_status tsi_read_settings(const tsi_rules *rules, const ts_tick_options *options,
                            ts_tick_options *copy, tsi_settings *settings, ts_error *error);

#endif
