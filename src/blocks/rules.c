#include "blocks/rules.h"

/* Each switch is written once, as a function of the release `v`, and the compiler works out a row
 * for each era. A release that is named in a switch must also be listed in `eras`. */

#define JAVA(minor, patch) (10000 + (minor) * 100 + (patch))
#define BETA 703
#define RETROAPI 704 /* Beta with that mod */
#define FROM(v, minor, patch) ((v) >= JAVA(minor, patch))
#define IS_BETA(v) ((v) <= RETROAPI)

/* clang-format off */
#define MOVE_RULES(v) {                                                                            \
    .contact = FROM(v, 14, 0) ? TSI_CONTACT_GRID                                                   \
             : FROM(v, 13, 0) ? TSI_CONTACT_OUTER_GRID : TSI_CONTACT_BOXES,                        \
    .step    = FROM(v, 21, 0) ? TSI_STEP_LOWEST                                                    \
             : FROM(v, 14, 0) ? TSI_STEP_HIGHEST                                                   \
             : FROM(v, 7, 0)  ? TSI_STEP_TWO_RISES : TSI_STEP_ONE_RISE,                            \
    .edge    = FROM(v, 21, 5) ? TSI_EDGE_UNDER_FEET_INSET                                          \
             : FROM(v, 20, 5) ? TSI_EDGE_UNDER_FEET                                                \
             : FROM(v, 11, 0) ? TSI_EDGE_BODY_STEP_DOWN : TSI_EDGE_BODY_ONE_DOWN,                  \
    .body    = FROM(v, 17, 0) ? TSI_BODY_POSITION                                                  \
             : FROM(v, 14, 0) ? TSI_BODY_BOX : TSI_BODY_BOX_BY_AXIS,                               \
    .commit  = FROM(v, 21, 2) ? TSI_COMMIT_LONG_OR_FREE                                            \
             : FROM(v, 14, 0) ? TSI_COMMIT_LONG : TSI_COMMIT_ALWAYS,                               \
    .larger_axis_first     = FROM(v, 14, 0),                                                       \
    .clips_in_cell_space   = FROM(v, 14, 0) && !FROM(v, 18, 0),                                    \
    .edge_checks_diagonal  = !IS_BETA(v),                                                          \
    .edge_holds_in_air     = FROM(v, 16, 2),                                                       \
    .edge_needs_descent    = FROM(v, 20, 0),                                                       \
    .step_waits_for_camera = IS_BETA(v),                                                           \
    .falls_in_double       = FROM(v, 21, 5),                                                       \
    .step_height           = IS_BETA(v) ? 0.5F : 0.6F,                                             \
    .hit_tolerance         = FROM(v, 14, 0) ? (double)1e-5F : 0}

#define SERVER_RULES(v) {                                                                          \
    .allows_for_velocity = !IS_BETA(v),                                                            \
    .checks_new_shapes   = FROM(v, 16, 0),                                                         \
    .margin              = FROM(v, 14, 0) ? (double)1e-5F : 0.0625}

#define RAY_RULES(v) {                                                                             \
    .steps_by_fractions     = FROM(v, 14, 0),                                                      \
    .nudges_zero_steps      = !IS_BETA(v),                                                         \
    .zero_steps_keep_cell   = (v) == RETROAPI,                                                     \
    .enters_only            = FROM(v, 13, 0),                                                      \
    .compares_float_lengths = IS_BETA(v),                                                          \
    .looks_from_south       = FROM(v, 13, 0)}

#define TICK_RULES(v) {                                                                            \
    .pose = FROM(v, 14, 0) ? TSI_POSE_FITTED                                                       \
          : FROM(v, 9, 0)  ? TSI_POSE_RESIZED : TSI_POSE_FIXED,                                    \
    .push = FROM(v, 17, 0) ? TSI_PUSH_DOUBLE                                                       \
          : FROM(v, 14, 0) ? TSI_PUSH_FLOAT_ROOT                                                   \
          : FROM(v, 7, 0)  ? TSI_PUSH_FLOAT : TSI_PUSH_FLOAT_BY_LENGTH,                            \
    .jump_delay              = IS_BETA(v) ? 0 : 10,                                                \
    .can_sprint              = !IS_BETA(v),                                                        \
    .sneaking_ends_sprint    = !FROM(v, 14, 0) || (FROM(v, 21, 4) && !FROM(v, 21, 5)),             \
    .has_minor_hits          = FROM(v, 18, 0),                                                     \
    .corner_keeps_x          = FROM(v, 14, 0) && !FROM(v, 18, 2),                                  \
    .cuts_velocity_jointly   = FROM(v, 21, 5),                                                     \
    .slows_a_tick_late       = FROM(v, 15, 0),                                                     \
    .squares_input           = FROM(v, 21, 5),                                                     \
    .jump_keeps_rise         = FROM(v, 21, 2),                                                     \
    .jump_boosts_in_double   = FROM(v, 20, 5),                                                     \
    .jump_effect_in_float    = FROM(v, 20, 0) || (FROM(v, 14, 0) && !FROM(v, 17, 0)),              \
    .air_sprint_lags         = !FROM(v, 19, 4),                                                    \
    .air_sprint_adds_floats  = FROM(v, 19, 0) && !FROM(v, 19, 4),                                  \
    .grip_by_slipperiness    = FROM(v, 14, 0),                                                     \
    .grip_only_when_slippery = (v) >= 260200,                                                      \
    .push_divides_yaw        = !FROM(v, 9, 0),                                                     \
    .jump_climbs             = FROM(v, 14, 0),                                                     \
    .trapdoors_climb         = FROM(v, 9, 0),                                                      \
    .slows_once              = FROM(v, 15, 0),                                                     \
    .tracks_support          = FROM(v, 20, 0),                                                     \
    .sine_in_double          = FROM(v, 21, 11),                                                    \
    .grip             = FROM(v, 14, 0) ? 0.21600002F : FROM(v, 13, 0) ? 0.16277137F : 0.16277136F, \
    .sneaking_height  = FROM(v, 14, 0) ? 1.5F : FROM(v, 9, 0) ? 1.65F : 1.8F,                      \
    .sneaking_eye     = FROM(v, 14, 0) ? 1.27F : 1.54F,                                            \
    .small_velocity   = FROM(v, 9, 0) ? 0.003 : IS_BETA(v) ? 0 : 0.005,                            \
    .climb_sink_limit = FROM(v, 14, 0) ? (double)0.15F : 0.15,                                     \
    .ground_depth     = FROM(v, 20, 0) ? (double)0.500001F : FROM(v, 15, 0) ? 0.5000001 : 0}

#define ERA(v) {(v), MOVE_RULES(v), SERVER_RULES(v), RAY_RULES(v), TICK_RULES(v)}

static const tsi_rules eras[] = {
    ERA(BETA),        ERA(RETROAPI),
    ERA(JAVA(7, 0)),  ERA(JAVA(9, 0)),  ERA(JAVA(11, 0)), ERA(JAVA(13, 0)),
    ERA(JAVA(14, 0)), ERA(JAVA(15, 0)), ERA(JAVA(16, 0)), ERA(JAVA(16, 2)),  ERA(JAVA(17, 0)),
    ERA(JAVA(18, 0)), ERA(JAVA(18, 2)), ERA(JAVA(19, 0)), ERA(JAVA(19, 4)),  ERA(JAVA(20, 0)),
    ERA(JAVA(20, 5)), ERA(JAVA(21, 0)), ERA(JAVA(21, 2)), ERA(JAVA(21, 4)),  ERA(JAVA(21, 5)),
    ERA(JAVA(21, 11)), ERA(260200),
};
/* clang-format on */

const tsi_rules *tsi_rules_find(const ts_game *game)
{
    size_t era = sizeof eras / sizeof *eras - 1;
    if (game && (game->edition == TS_EDITION_BETA || game->edition == TS_EDITION_BETA_RETROAPI))
        return &eras[game->edition == TS_EDITION_BETA_RETROAPI];
    if (game && game->edition == TS_EDITION_JAVA)
        while (eras[era].first_release > JAVA(7, 0) && eras[era].first_release > game->release)
            era--;
    return &eras[era];
}
