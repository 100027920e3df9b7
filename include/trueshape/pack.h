/* Block packs: new blocks, and new shapes for the game's own. base.h has the common rules, and
 * docs/packs.md describes the JSON, selectors and conditions.
 *
 * A pack is a list of rules. ts_registry_load_pack reads one from JSON by making the other calls
 * of this header, so a program can do all that a file can. */
#ifndef TRUESHAPE_PACK_H
#define TRUESHAPE_PACK_H

#include "trueshape/registry.h"

TS_BEGIN_DECLS

typedef struct ts_world ts_world;

/* A block that a pack adds has at most this many states, counting its rotations. */
#define TS_PACK_STATE_LIMIT 65536
/* The values of a block's neighbour properties have at most this many combinations. */
#define TS_PACK_NEIGHBOUR_LIMIT 1024

/* Applies a JSON pack, wholly or not at all. Needs the context's JSON codec. A mistake is
 * TS_ERR_FORMAT and names the file, the block and the key, and a later format than this release
 * reads is TS_ERR_UNSUPPORTED. Worlds that hold a block that changed need ts_world_refresh. */
TS_API ts_status ts_registry_load_pack(ts_registry *registry, const ts_file *file, ts_error *error);

/* A pack that is being put together. Its calls copy what they are given. Once one has failed, all
 * later ones repeat that failure, so it is enough to check ts_pack_commit. Each call on it needs
 * the registry to itself. */
typedef struct ts_pack ts_pack;

/* `name` appears in messages. End the pack with ts_pack_commit or ts_pack_discard. */
TS_API ts_status ts_pack_begin(ts_registry *registry, const char *name, ts_pack **pack,
                               ts_error *error);
/* Adds the new blocks, then applies the rules in order, wholly or not at all. The rules also apply
 * to blocks that the registry gains later. Ends the pack, on failure too. */
TS_API ts_status ts_pack_commit(ts_pack *pack, ts_error *error);
TS_API void ts_pack_discard(ts_pack *pack);

/* Each of these three starts a rule, which the calls further down fill in. */

/* Adds the block, or overrides it if the registry has it. */
TS_API ts_status ts_pack_add_block(ts_pack *pack, const char *name, ts_error *error);
/* Overrides the states that a selector picks, such as "*_sign !*_wall_sign". */
TS_API ts_status ts_pack_add_family(ts_pack *pack, const char *selector, ts_error *error);
/* A rule for later ones to use, in this pack or another. */
TS_API ts_status ts_pack_add_template(ts_pack *pack, const char *name, ts_error *error);

/* Takes what the rule does not say from the latest template of this name. A template cannot use
 * another. */
TS_API ts_status ts_pack_use_template(ts_pack *pack, const char *name, ts_error *error);

/* For a block's rule. The first value is the default. A block that exists keeps its own states,
 * and must have the property and the values already. */
TS_API ts_status ts_pack_add_property(ts_pack *pack, const char *name, const char *const *values,
                                      size_t count, ts_error *error);

/* One way in which a neighbour property gets its value. */
typedef struct ts_neighbour_case {
    uint32_t size;
    const char *property;
    const char *value;
    const char *when; /* a condition on the block's own stored state */
    /* A selector for each neighbour that matters, by face. All must match. */
    const char *beside[TS_FACE_COUNT];
    /* A property that holds a compass direction. `beside` is then written for north, and turned. */
    const char *turn;
} ts_neighbour_case;

/* Parts read a neighbour property like any other, but no state stores it: it takes the value of
 * its first case that holds. If none does, it keeps the value of the stored property of that name,
 * or else is "false". */
TS_API ts_status ts_pack_add_neighbour_case(ts_pack *pack, const ts_neighbour_case *option,
                                            ts_error *error);

typedef enum ts_part_source {
    TS_PART_BOXES = 0,
    /* The state's shape on that layer. Selection is worked out first, so a collision part sees
     * this rule's selection shape; otherwise it is the shape from before this rule. */
    TS_PART_SELECTION = 1,
    TS_PART_COLLISION = 2
} ts_part_source;

/* Some boxes of a shape. They are turned about x, about y and by `turn`, and then grown. */
typedef struct ts_part {
    uint32_t size;
    uint32_t source;  /* a ts_part_source */
    const char *when; /* a condition such as "half=top,north=low|tall"; default: always */
    bool otherwise;   /* only if no earlier part applied */
    const ts_box *boxes;
    size_t box_count;
    int32_t x, y;     /* degrees, in steps of 90, as ts_shape_turn turns */
    const char *turn; /* a property that holds a direction; the part is drawn facing north */
    double grow[6];
} ts_part;

/* A state's shape is the union of the parts that apply. A rule that shapes selection alone gives
 * collision the same shape. */
TS_API ts_status ts_pack_add_part(ts_pack *pack, ts_layer layer, const ts_part *part,
                                  ts_error *error);
/* In place of parts: the layer is empty, or stays as it was before this rule. */
TS_API ts_status ts_pack_clear_layer(ts_pack *pack, ts_layer layer, ts_error *error);
TS_API ts_status ts_pack_keep_layer(ts_pack *pack, ts_layer layer, ts_error *error);

typedef struct ts_entity_case {
    uint32_t size;
    uint32_t required, forbidden; /* ts_entity_flag bits */
    const char *when;             /* a condition on the state */
    const double *above;          /* the feet are at this height in the cell, or higher */
    const double *fallen;         /* the entity has fallen farther than this */
} ts_entity_case;

/* Starts a shape that replaces the layer's for entities that match; the first match wins. The
 * layer's later parts belong to it, and must stay inside the cell. */
TS_API ts_status ts_pack_add_entity_case(ts_pack *pack, ts_layer layer,
                                         const ts_entity_case *option, ts_error *error);

typedef enum ts_combine {
    TS_COMBINE_LIST = 0,  /* the boxes as given */
    TS_COMBINE_MERGE = 1, /* the same solid, cut and ordered as Minecraft does from 1.18 */
    TS_COMBINE_BOUNDS = 2 /* one box around them all */
} ts_combine;

TS_API ts_status ts_pack_set_combine(ts_pack *pack, ts_layer layer, ts_combine combine,
                                     ts_error *error);
/* By default a layer that the rule shapes is exact, or as accurate as the shapes it is made from.
 */
TS_API ts_status ts_pack_set_accuracy(ts_pack *pack, ts_layer layer, ts_accuracy accuracy,
                                      ts_error *error);
/* Moves the shape on x and z by up to `limit`, at most 0.25, as Minecraft moves bamboo. */
TS_API ts_status ts_pack_set_shift(ts_pack *pack, ts_layer layer, double limit, ts_error *error);

/* Returns a shape from ts_registry_shapes, made beforehand, or NULL for the ordinary one. It is
 * asked when the cell or one of the 26 around it changes, never during a query. It may read those
 * cells with ts_world_get, and must change nothing. */
typedef const ts_shape *ts_shape_fn(void *user, const ts_world *world, ts_cell cell, ts_state state,
                                    ts_layer layer);

/* `user` must outlive the registry. If the rule says nothing about collision, a selection
 * callback serves both layers. */
TS_API ts_status ts_pack_set_callback(ts_pack *pack, ts_layer layer, ts_shape_fn *callback,
                                      void *user, ts_error *error);

/* The cells that the block covers besides its anchor, at rotation 0. */
TS_API ts_status ts_pack_set_footprint(ts_pack *pack, const ts_cell *cells, size_t count,
                                       ts_error *error);
/* Bit r allows placing with rotation index r. A new block whose rule has this gets a state for
 * each index, as every block of 7 Days to Die does, and its shapes and footprint turn with it. */
TS_API ts_status ts_pack_set_rotations(ts_pack *pack, uint32_t allowed, ts_error *error);
TS_API ts_status ts_pack_add_tag(ts_pack *pack, const char *tag, ts_error *error);
/* 0xAARRGGBB. */
TS_API ts_status ts_pack_set_colour(ts_pack *pack, uint32_t colour, ts_error *error);

/* The rays of the game report the face of a second shape on a few blocks. */
typedef enum ts_face_shape {
    TS_FACE_SHAPE_NONE = 0,
    TS_FACE_SHAPE_CUBE = 1,
    TS_FACE_SHAPE_CAULDRON = 2,
    TS_FACE_SHAPE_HOPPER = 3 /* with its spout toward `facing` */
} ts_face_shape;

/* How the block acts on a walking player, by a key of a pack's "movement", such as "slipperiness"
 * or "climbable". A switch is 0 or 1, "facing" is a ts_face and "face_shape" a ts_face_shape.
 * "stuck" is set as "stuck_x", "stuck_y" and "stuck_z". */
TS_API ts_status ts_pack_set_trait(ts_pack *pack, const char *name, double value, ts_error *error);

TS_END_DECLS
#endif
