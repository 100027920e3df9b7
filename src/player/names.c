#include "base/array.h"
#include "trueshape/player.h"

const char *ts_key_name(ts_key key)
{
    static const char *const names[] = {"forward", "back",   "left", "right",
                                        "jump",    "sprint", "sneak"};
    for (size_t bit = 0; bit < TSI_COUNT_OF(names); bit++)
        if ((uint32_t)key == 1U << bit)
            return names[bit];
    return NULL;
}

const char *ts_tick_outcome_name(ts_tick_outcome outcome)
{
    static const char *const names[] = {"done", "in_fluid", "gliding"};
    return TSI_NAME_AT(names, outcome);
}

const char *ts_pose_name(ts_pose pose)
{
    static const char *const names[] = {"standing", "sneaking", "crawling"};
    return TSI_NAME_AT(names, pose);
}
