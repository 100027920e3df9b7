#include "player/settings.h"

#include "query/move/request.h"

/* Far above any that makes sense, and low enough that no product of settings overflows. */
#define SETTING_LIMIT 1e6

double ts_setting_default(const ts_game *game, ts_setting setting)
{
    tsi_settings settings = tsi_default_settings(tsi_rules_find(game));
    return (size_t)setting < TS_SETTING_COUNT ? tsi_setting(&settings, setting) : 0;
}

static ts_status check_setting(ts_setting setting, double value, ts_error *error)
{
    static const char *const names[TS_SETTING_COUNT] = {
        "gravity",          "vertical drag",     "walk speed",
        "sprint boost",     "sneak factor",      "jump strength",
        "jump delay",       "step height",       "width",
        "height",           "air friction",      "air acceleration",
        "slipperiness",     "small velocity",    "climb limit",
        "climb speed",      "slow fall gravity", "block speed factor",
        "block jump factor"};
    bool is_gravity = setting == TS_SETTING_GRAVITY || setting == TS_SETTING_SLOW_FALL_GRAVITY;
    /* Grip is divided by the cubes of these two. */
    bool is_divisor = setting == TS_SETTING_SLIPPERINESS || setting == TS_SETTING_AIR_FRICTION;
    double least = is_gravity ? -SETTING_LIMIT : is_divisor ? 0.001 : 0;
    if (value >= least && value <= SETTING_LIMIT)
        return TS_OK;
    return tsi_fail(error, TS_ERR_ARGUMENT, "the %s is %g; it must be from %g to %g",
                    names[setting], value, least, SETTING_LIMIT);
}

ts_status tsi_read_settings(const tsi_rules *rules, const ts_tick_options *options,
                            ts_tick_options *copy, tsi_settings *settings, ts_error *error)
{
    if (!options || options->size != sizeof *options) {
        TSI_TRY(TSI_READ_OPTIONS(copy, options, error));
        options = copy;
    }
    *settings = (tsi_settings){rules, options->given, options->threads, tsi_usual_settings};
    if (options->given == 0)
        return TS_OK;
    if (options->given >> TS_SETTING_COUNT)
        return tsi_fail(error, TS_ERR_ARGUMENT, "there is no setting %d",
                        31 - __builtin_clz(options->given));
    for (ts_setting setting = 0; setting < TS_SETTING_COUNT; setting++) {
        bool is_given = tsi_setting_is_given(settings, setting);
        copy->settings[setting] = (is_given ? options->settings : tsi_usual_settings)[setting];
        if (is_given)
            TSI_TRY(check_setting(setting, copy->settings[setting], error));
    }
    settings->values = copy->settings;
    return tsi_check_body_size(tsi_float_setting(settings, TS_SETTING_WIDTH),
                               tsi_float_setting(settings, TS_SETTING_HEIGHT),
                               tsi_float_setting(settings, TS_SETTING_STEP_HEIGHT), error);
}
