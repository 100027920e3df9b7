/* A player's tick on land, by the rules of the world's game version: a pure function of state,
 * input, options and world. base.h has the common rules. These calls only read the world and
 * allocate nothing. There are 20 ticks a second, and velocities are in blocks a tick. */
#ifndef TRUESHAPE_PLAYER_H
#define TRUESHAPE_PLAYER_H

#include "trueshape/move.h"

TS_BEGIN_DECLS

typedef enum ts_pose { TS_POSE_STANDING = 0, TS_POSE_SNEAKING = 1, TS_POSE_CRAWLING = 2 } ts_pose;

/* Fluids and gliding are outside these rules. A tick that starts in either changes nothing but
 * `outcome` and `unloaded`. */
typedef enum ts_tick_outcome {
    TS_TICK_DONE = 0,
    TS_TICK_IN_FLUID = 1,
    TS_TICK_GLIDING = 2
} ts_tick_outcome;

/* Start from zeros and set position, velocity and on_ground. Any field may be changed between
 * ticks, as for a teleport or knockback. */
typedef struct ts_player {
    double position[3]; /* the middle of the feet */
    double velocity[3];
    /* Up to 1.16 the game keeps the box from tick to tick, and its last bits drift. It is built
     * anew unless it agrees with the position, pose and size. */
    ts_box box;
    double fall_distance;
    float stuck[3];       /* scales the next move after a cobweb or the like; zero otherwise */
    float step_smoothing; /* in Beta, the camera's lag after a step, which delays the next step */
    ts_cell support;      /* with `has_support`, the block that the player stands on */
    uint32_t jump_delay;  /* ticks until a held key jumps again */
    uint8_t pose;         /* a ts_pose */
    uint8_t outcome;      /* a ts_tick_outcome; only written */
    bool on_ground;
    bool hit_horizontal;
    bool hit_vertical;
    bool hit_is_minor; /* the horizontal hit was glancing, and does not end a sprint */
    bool sprinting;
    bool sneaking; /* the key was held in the last tick */
    bool has_support;
    bool unloaded; /* the tick touched a section that is missing; only written */
    uint8_t reserved[14];
} ts_player;

typedef enum ts_key {
    TS_KEY_FORWARD = 1,
    TS_KEY_BACK = 2,
    TS_KEY_LEFT = 4,
    TS_KEY_RIGHT = 8,
    TS_KEY_JUMP = 16,
    TS_KEY_SPRINT = 32,
    TS_KEY_SNEAK = 64
} ts_key;

typedef enum ts_input_flag {
    TS_INPUT_HUNGRY = 1,        /* food is 6 or less, which forbids sprinting */
    TS_INPUT_WALKS_ON_SNOW = 2, /* wears leather boots */
    TS_INPUT_GLIDING = 4,
    TS_INPUT_SPRINT_GIVEN = 8 /* the player sprints exactly when TS_KEY_SPRINT is set */
} ts_input_flag;

/* What holds for one player during one tick. */
typedef struct ts_input {
    float yaw;      /* in degrees, not wrapped: 0 looks along +z and 90 along -x */
    uint32_t keys;  /* ts_key bits */
    uint32_t flags; /* ts_input_flag bits */
    /* The level of each effect: 0 without it, 1 for Speed I. */
    uint16_t speed, slowness, jump_boost, slow_falling, levitation;
    uint16_t reserved[5];
} ts_input;

/* The constants that servers and bots change, with the game's values. Those marked f are rounded
 * to binary32, as in the game. */
typedef enum ts_setting {
    TS_SETTING_GRAVITY = 0,             /* 0.08 */
    TS_SETTING_VERTICAL_DRAG = 1,       /* 0.98f */
    TS_SETTING_WALK_SPEED = 2,          /* the speed attribute, before sprint and effects: 0.1f */
    TS_SETTING_SPRINT_BOOST = 3,        /* 0.3f */
    TS_SETTING_SNEAK_FACTOR = 4,        /* 0.3f */
    TS_SETTING_JUMP_STRENGTH = 5,       /* 0.42f */
    TS_SETTING_JUMP_DELAY = 6,          /* 10 ticks; 0 in Beta */
    TS_SETTING_STEP_HEIGHT = 7,         /* 0.6f; 0.5 in Beta */
    TS_SETTING_WIDTH = 8,               /* 0.6f */
    TS_SETTING_HEIGHT = 9,              /* when standing, and the most in any pose: 1.8f */
    TS_SETTING_AIR_FRICTION = 10,       /* 0.91f */
    TS_SETTING_AIR_ACCELERATION = 11,   /* 0.02f */
    TS_SETTING_SLIPPERINESS = 12,       /* of ordinary ground: 0.6f */
    TS_SETTING_SMALL_VELOCITY = 13,     /* below this a velocity becomes 0: 0.003 from 1.9 */
    TS_SETTING_CLIMB_LIMIT = 14,        /* the most sideways and downward on a ladder: 0.15f */
    TS_SETTING_CLIMB_SPEED = 15,        /* 0.2 */
    TS_SETTING_SLOW_FALL_GRAVITY = 16,  /* 0.01 */
    TS_SETTING_BLOCK_SPEED_FACTOR = 17, /* replaces that of every block which has one: 0.4f */
    TS_SETTING_BLOCK_JUMP_FACTOR = 18   /* likewise: 0.5f */
} ts_setting;
#define TS_SETTING_COUNT 19
#define TS_SETTING_CAPACITY 32

typedef struct ts_tick_options {
    uint32_t size;
    uint32_t threads; /* for batches, through the context's runner; default 1 */
    uint32_t given;   /* bit n is set if settings[n] replaces the version's value */
    uint32_t reserved;
    double settings[TS_SETTING_CAPACITY]; /* by ts_setting */
} ts_tick_options;

/* Advances a player by one tick, in place. The limits are those of move.h, and on an error the
 * player is unchanged. */
TS_API ts_status ts_world_tick(const ts_world *world, ts_player *player, const ts_input *input,
                               const ts_tick_options *options, ts_error *error);
/* Advances players[i] by inputs[i]. If some are bad, the error names the first, and all the good
 * ones are still advanced. Bad options advance none. */
TS_API ts_status ts_world_tick_batch(const ts_world *world, ts_player *players,
                                     const ts_input *inputs, size_t count,
                                     const ts_tick_options *options, ts_error *error);

/* In these three, a NULL `game` is the newest Java version. */

/* The version's value of a setting; 0 for an unknown one. */
TS_API double ts_setting_default(const ts_game *game, ts_setting setting);
/* Above the feet. */
TS_API double ts_eye_height(const ts_game *game, ts_pose pose);
/* The direction of the crosshair, from the game's sine table, so its length is only nearly 1.
 * Angles are in degrees, and a positive pitch looks down. */
TS_API void ts_look_vector(const ts_game *game, float yaw, float pitch, double look[3]);

/* "forward" and so on, for a single key; "done", "in_fluid" or "gliding"; "standing", "sneaking"
 * or "crawling". NULL for other values. */
TS_API const char *ts_key_name(ts_key key);
TS_API const char *ts_tick_outcome_name(ts_tick_outcome outcome);
TS_API const char *ts_pose_name(ts_pose pose);

TS_END_DECLS
#endif
