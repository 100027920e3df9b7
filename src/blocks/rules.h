/* The switches by which the eras of the game differ. Kernels read these, never a version. */
#ifndef TSI_BLOCKS_RULES_H
#define TSI_BLOCKS_RULES_H

#include "trueshape/registry.h"

/* Which shapes a body meets, and how they stop it. */
typedef enum tsi_contact_rule {
    TSI_CONTACT_BOXES,      /* box by box, with no tolerance */
    TSI_CONTACT_OUTER_GRID, /* grids, except those that the body is already in */
    TSI_CONTACT_GRID        /* grids, whose inner planes hold a body that is inside */
} tsi_contact_rule;

typedef enum tsi_step_rule {
    TSI_STEP_ONE_RISE,  /* rise, cross, descend */
    TSI_STEP_TWO_RISES, /* the better of two rises, against shapes gathered once */
    TSI_STEP_HIGHEST,   /* the same idea, gathering afresh for each slide */
    TSI_STEP_LOWEST     /* the lowest grid plane that gains ground */
} tsi_step_rule;

/* Where a sneaking body feels for ground. */
typedef enum tsi_edge_rule {
    TSI_EDGE_BODY_ONE_DOWN,
    TSI_EDGE_BODY_STEP_DOWN,
    TSI_EDGE_UNDER_FEET,
    TSI_EDGE_UNDER_FEET_INSET
} tsi_edge_rule;

/* What is carried from one move to the next. */
typedef enum tsi_body_rule {
    TSI_BODY_BOX_BY_AXIS, /* the box, shifted by each part of a move in turn */
    TSI_BODY_BOX,         /* the box, shifted once */
    TSI_BODY_POSITION
} tsi_body_rule;

typedef enum tsi_commit_rule {
    TSI_COMMIT_ALWAYS,
    TSI_COMMIT_LONG,        /* a very short move is dropped */
    TSI_COMMIT_LONG_OR_FREE /* unless nothing shortened it */
} tsi_commit_rule;

typedef struct tsi_move_rules {
    uint8_t contact; /* a tsi_contact_rule, and so on */
    uint8_t step;
    uint8_t edge;
    uint8_t body;
    uint8_t commit;
    bool larger_axis_first;    /* of x and z; otherwise x goes first */
    bool clips_in_cell_space;  /* a motion along one axis does, and any tiny motion becomes 0 */
    bool edge_checks_diagonal; /* after x and z alone */
    bool edge_holds_in_air;    /* within a step of the ground */
    bool edge_needs_descent;
    bool step_waits_for_camera;
    bool falls_in_double; /* the fall distance is otherwise binary32 */
    float step_height;
    double hit_tolerance; /* a smaller loss on x or z is no hit */
} tsi_move_rules;

typedef struct tsi_server_rules {
    bool allows_for_velocity; /* in deciding what is too quick */
    bool checks_new_shapes;   /* otherwise a body that starts in a block may go anywhere */
    double margin;            /* by which the body is shrunk */
} tsi_server_rules;

typedef struct tsi_ray_rules {
    bool steps_by_fractions; /* otherwise the start point itself moves, 201 times at most */
    /* On an edge of a cell, Beta's walk can hop between the cells around it until it gives up.
     * Each of these two ends that. */
    bool nudges_zero_steps;
    bool zero_steps_keep_cell; /* on the other axes */
    bool enters_only;          /* otherwise a ray from inside hits the face that it leaves by */
    bool compares_float_lengths;
    bool looks_from_south; /* the newer formula for the look vector */
} tsi_ray_rules;

typedef enum tsi_pose_rule {
    TSI_POSE_FIXED,   /* one size */
    TSI_POSE_RESIZED, /* the box keeps its lower corner */
    TSI_POSE_FITTED   /* the first of standing, sneaking and crawling that fits */
} tsi_pose_rule;

typedef enum tsi_push_rule {
    TSI_PUSH_FLOAT_BY_LENGTH, /* all in binary32; a small input is judged by its length */
    TSI_PUSH_FLOAT,           /* by its square */
    TSI_PUSH_FLOAT_ROOT,      /* in binary64 but for the root */
    TSI_PUSH_DOUBLE
} tsi_push_rule;

typedef struct tsi_tick_rules {
    uint8_t pose; /* a tsi_pose_rule */
    uint8_t push; /* a tsi_push_rule */
    uint8_t jump_delay;
    bool can_sprint;
    bool sneaking_ends_sprint;
    bool has_minor_hits;
    bool corner_keeps_x; /* hitting on both x and z zeroes only z */
    bool cuts_velocity_jointly;
    bool slows_a_tick_late; /* by the last tick's sneak key, or by a low ceiling */
    bool squares_input;     /* diagonal input is stretched from a circle to a square */
    bool jump_keeps_rise;
    bool jump_boosts_in_double; /* the push of a sprinting jump */
    bool jump_effect_in_float;  /* the sum with Jump Boost */
    bool air_sprint_lags;       /* by a tick */
    bool air_sprint_adds_floats;
    bool grip_by_slipperiness; /* otherwise by friction */
    bool grip_only_when_slippery;
    bool push_divides_yaw; /* by 180, rather than multiplying by a constant */
    bool jump_climbs;
    bool trapdoors_climb;
    bool slows_once; /* soul sand: otherwise once for each cell that the body is in */
    bool tracks_support;
    bool sine_in_double;
    float grip; /* over the cube of friction or slipperiness */
    float sneaking_height, sneaking_eye;
    double small_velocity;
    double climb_sink_limit;
    double ground_depth; /* of the block that sets friction, below the feet; 0 for a whole cell */
} tsi_tick_rules;

typedef struct tsi_rules {
    uint32_t first_release;
    tsi_move_rules move;
    tsi_server_rules server;
    tsi_ray_rules ray;
    tsi_tick_rules tick;
} tsi_rules;

/* Never NULL. Games other than Java and Beta, and NULL, get the newest Java rules. */
const tsi_rules *tsi_rules_find(const ts_game *game);

#endif
