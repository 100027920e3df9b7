/* The constants of a tick: the version's own, or the caller's. */
#ifndef TSI_PLAYER_SETTINGS_H
#define TSI_PLAYER_SETTINGS_H

#include "blocks/rules.h"
#include "trueshape/player.h"

typedef struct tsi_settings {
    const tsi_rules *rules;
    uint32_t given; /* as in the options */
    uint32_t threads;
    const double *values; /* by ts_setting; those that vary with the era only if they are given */
} tsi_settings;

extern const double tsi_usual_settings[TS_SETTING_COUNT];

static inline bool tsi_setting_is_given(const tsi_settings *settings, ts_setting setting)
{
    return __builtin_expect(settings->given >> setting & 1, 0);
}

static inline double tsi_setting(const tsi_settings *settings, ts_setting setting)
{
    if (setting == TS_SETTING_JUMP_DELAY && !tsi_setting_is_given(settings, setting))
        return settings->rules->tick.jump_delay;
    if (setting == TS_SETTING_STEP_HEIGHT && !tsi_setting_is_given(settings, setting))
        return settings->rules->move.step_height;
    if (setting == TS_SETTING_SMALL_VELOCITY && !tsi_setting_is_given(settings, setting))
        return settings->rules->tick.small_velocity;
    return settings->values[setting];
}

static inline float tsi_float_setting(const tsi_settings *settings, ts_setting setting)
{
    return (float)tsi_setting(settings, setting);
}

static inline tsi_settings tsi_default_settings(const tsi_rules *rules)
{
    return (tsi_settings){.rules = rules, .values = tsi_usual_settings};
}

/* Checks the options. The settings may point into `copy`. */
ts_status tsi_read_settings(const tsi_rules *rules, const ts_tick_options *options,
                            ts_tick_options *copy, tsi_settings *settings, ts_error *error);

#endif
