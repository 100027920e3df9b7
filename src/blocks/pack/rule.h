/* Rules as the calls of pack.h leave them, and the steps that apply one to a block. Everything
 * here lies in the registry's arena and is immutable once its pack has been committed. */
#ifndef TSI_BLOCKS_PACK_RULE_H
#define TSI_BLOCKS_PACK_RULE_H

#include "blocks/pack/selector.h"
#include "blocks/packs.h"
#include "trueshape/pack.h"

/* A list of items that have a `next`. A zeroed one is empty. */
#define TSI_CHAIN(type)                                                                            \
    struct {                                                                                       \
        type *first, *last;                                                                        \
        uint32_t count;                                                                            \
    }
#define TSI_CHAIN_ADD(chain, item)                                                                 \
    (*((chain)->last ? &(chain)->last->next : &(chain)->first) = (item), (chain)->last = (item),   \
     (chain)->count++)
#define TSI_FOR_CHAIN(type, item, chain)                                                           \
    for (type *item = (chain).first; item; (item) = (item)->next)

typedef struct tsi_part {
    struct tsi_part *next;
    tsi_condition when;
    bool otherwise;
    ts_part_source source;
    const ts_box *boxes;
    size_t box_count;
    uint32_t x_turns, y_turns;
    const char *turn;
    double grow[6];
} tsi_part;

typedef TSI_CHAIN(tsi_part) tsi_parts;

typedef struct tsi_entity_plan {
    struct tsi_entity_plan *next;
    tsi_condition when;
    tsi_entity_case test; /* without its shape */
    tsi_parts parts;
} tsi_entity_plan;

typedef struct tsi_layer_settings {
    bool has_accuracy, has_combine, has_shift;
    ts_accuracy accuracy;
    ts_combine combine;
    double shift;
} tsi_layer_settings;

typedef enum tsi_layer_mode {
    TSI_LAYER_UNSAID, /* kept, except that collision follows a selection shape */
    TSI_LAYER_KEPT,
    TSI_LAYER_SHAPED
} tsi_layer_mode;

typedef struct tsi_layer_plan {
    tsi_layer_mode mode;
    tsi_parts parts;
    TSI_CHAIN(tsi_entity_plan) entities;
    tsi_layer_settings settings;
    ts_shape_fn *callback;
    void *user;
} tsi_layer_plan;

typedef struct tsi_neighbour_case {
    struct tsi_neighbour_case *next;
    uint32_t outcome; /* 1 + its place in the property's values */
    tsi_condition when;
    tsi_selector beside[TS_FACE_COUNT];
    const char *turn;
} tsi_neighbour_case;

typedef struct tsi_word {
    struct tsi_word *next;
    const char *text;
} tsi_word;

/* Its outcome is that of the first case that holds, or 0 if none does. */
typedef struct tsi_neighbour_property {
    struct tsi_neighbour_property *next;
    const char *name;
    TSI_CHAIN(tsi_word) values;
    TSI_CHAIN(tsi_neighbour_case) cases;
} tsi_neighbour_property;

typedef struct tsi_declared_property {
    struct tsi_declared_property *next;
    const tsi_property *property;
} tsi_declared_property;

/* The bits of `values` replace a state's where `mask` has ones. */
typedef struct tsi_trait_patch {
    unsigned char values[sizeof(tsi_traits)], mask[sizeof(tsi_traits)];
} tsi_trait_patch;

typedef enum tsi_rule_kind { TSI_RULE_BLOCK, TSI_RULE_FAMILY, TSI_RULE_TEMPLATE } tsi_rule_kind;

typedef struct tsi_rule {
    struct tsi_rule *next;
    tsi_rule_kind kind;
    const char *name; /* as it was given; of a family, its selector */
    const char *pack_name;
    bool is_embedded;
    bool is_for_another_game;
    bool touches[TS_LAYER_COUNT]; /* whether it can change anything about the layer */
    tsi_selector selector;
    const struct tsi_rule *template_rule;

    TSI_CHAIN(tsi_declared_property) properties;
    TSI_CHAIN(tsi_neighbour_property) neighbours;
    /* One for each layer. Most rules only give colours or tags, so they share a blank pair until
     * tsi_rule_own_layers is called. */
    const tsi_layer_plan *layers;
    tsi_layer_plan *own_layers;
    /* For the layers that the rule shapes, or for both if it shapes neither. */
    tsi_layer_settings settings;
    TSI_CHAIN(tsi_word) tags;
    tsi_trait_patch *traits;
    const tsi_footprint *footprints; /* one for each rotation index */
    bool has_rotations, has_colour;
    uint32_t rotations, colour;
} tsi_rule;

typedef TSI_CHAIN(tsi_rule) tsi_rules_chain;

/* The rules that act on a block only when it is asked, the latest first. */
typedef struct tsi_rule_link {
    const struct tsi_rule_link *earlier;
    const tsi_rule *rule;
} tsi_rule_link;

typedef struct tsi_variant {
    const ts_shape *shapes[TS_LAYER_COUNT];
} tsi_variant;

/* A block's shapes for every combination of its neighbour properties' outcomes. */
typedef struct tsi_neighbour_rules {
    const tsi_neighbour_property *properties;
    uint32_t combination_count; /* the last property varies fastest */
    tsi_variant **by_state;     /* then by combination; states that look alike share theirs */
} tsi_neighbour_rules;

/* All that a rule sees of a block. It has no padding, so it is hashed and compared as bytes. */
typedef struct tsi_shaping_key {
    const tsi_rule *rule;
    const tsi_property *properties;
    const uint16_t *value_rows;
    const void *old_kind;
    const tsi_neighbour_rules *neighbours;
    tsi_layer_table layers[TS_LAYER_COUNT];
    uint32_t property_count, state_count;
} tsi_shaping_key;

/* What a rule made of one block, for the next that looks the same, such as another wall. Rules
 * apply one at a time, so few are needed. */
typedef struct tsi_shaping_memo {
    tsi_shaping_key key;
    const tsi_neighbour_rules *neighbours;
    tsi_layer_table layers[TS_LAYER_COUNT];
} tsi_shaping_memo;

enum { TSI_MEMO_COUNT = 64 };

typedef struct tsi_pack_state {
    tsi_rules_chain rules, templates;
    const struct tsi_old_id *old_ids; /* NULL from 1.13 */
    tsi_shaping_memo memos[TSI_MEMO_COUNT];
} tsi_pack_state;

struct ts_pack {
    ts_registry *registry;
    const char *name;
    bool is_embedded;
    bool is_from_file;     /* so the reader says where a failure lies */
    tsi_rules_chain rules; /* templates too */
    tsi_rule *open;        /* the rule that is being filled in */
    const tsi_rule *defaults;
    ts_error failure; /* the first, with status TS_OK until then */
};

/* builder.c: puts the pack and the rule in front of a message. */
void tsi_rule_locate(const tsi_rule *rule, ts_error *error);

/* builder.c: gives the rule `own_layers`, if it has none yet. */
ts_status tsi_rule_own_layers(ts_registry *registry, tsi_rule *rule, ts_error *error);

/* inherit.c: fills in what the rule does not say from its template, then from the defaults.
 * Unless it is a template, its layers then hold all their settings, and `touches` is set. */
ts_status tsi_rule_complete(ts_registry *registry, tsi_rule *rule, const tsi_rule *defaults,
                            ts_error *error);

/* check.c: whether the block has the properties and values that the rule names. */
ts_status tsi_rule_check(const ts_registry *registry, const tsi_rule *rule, const tsi_block *block,
                         ts_error *error);

/* apply.c: applies a chain of rules to the blocks from `first` on. They `are_late` if they were
 * added after the registry was opened. */
ts_status tsi_rules_apply(ts_registry *registry, const tsi_rule *rules, ts_block first,
                          bool are_late, ts_error *error);

/* shaping.c: the layers and the neighbour rules, for a coverage of SOME or ALL. */
ts_status tsi_rule_shape(ts_registry *registry, const tsi_rule *rule, ts_block block,
                         tsi_coverage coverage, ts_error *error);

/* traits.c: lays `top` over `patch`. */
void tsi_trait_patch_add(tsi_trait_patch *patch, const tsi_trait_patch *top);

/* Whether the rule replaces the layer's shape. */
static inline bool tsi_rule_shapes(const tsi_rule *rule, ts_layer layer)
{
    tsi_layer_mode mode = rule->layers[layer].mode;
    return mode == TSI_LAYER_SHAPED || (mode == TSI_LAYER_UNSAID && layer == TS_LAYER_COLLISION &&
                                        rule->layers[TS_LAYER_SELECTION].mode == TSI_LAYER_SHAPED);
}

static inline bool tsi_settings_say_anything(const tsi_layer_settings *settings)
{
    return settings->has_accuracy || settings->has_combine || settings->has_shift;
}

/* Takes from `base` what `settings` does not say. */
static inline void tsi_settings_inherit(tsi_layer_settings *settings,
                                        const tsi_layer_settings *base)
{
    settings->accuracy = settings->has_accuracy ? settings->accuracy : base->accuracy;
    settings->combine = settings->has_combine ? settings->combine : base->combine;
    settings->shift = settings->has_shift ? settings->shift : base->shift;
    settings->has_accuracy |= base->has_accuracy;
    settings->has_combine |= base->has_combine;
    settings->has_shift |= base->has_shift;
}

#endif
