/* Movement traits by name. A state's are put together when it is asked, because rules such as
 * "*[waterlogged=true]" reach most states and a world needs few of them. */
#include "blocks/pack/builder.h"

#define NUMBER_LIMIT 16

static const struct {
    const char *name;
    size_t offset;
} numbers[] = {
    {"slipperiness", offsetof(tsi_traits, slipperiness)},
    {"speed_factor", offsetof(tsi_traits, speed_factor)},
    {"jump_factor", offsetof(tsi_traits, jump_factor)},
    {"bounce", offsetof(tsi_traits, bounce)},
    {"stuck_x", offsetof(tsi_traits, stuck)},
    {"stuck_y", offsetof(tsi_traits, stuck) + sizeof(float)},
    {"stuck_z", offsetof(tsi_traits, stuck) + 2 * sizeof(float)},
};

static const struct {
    const char *name;
    uint16_t flag;
} switches[] = {
    {"fluid", TSI_TRAIT_FLUID},
    {"climbable", TSI_TRAIT_CLIMBABLE},
    {"ladder", TSI_TRAIT_LADDER},
    {"open_trapdoor", TSI_TRAIT_OPEN_TRAPDOOR},
    {"scaffolding", TSI_TRAIT_SCAFFOLDING},
    {"powder_snow", TSI_TRAIT_POWDER_SNOW},
    {"drags_steps", TSI_TRAIT_DRAGS_STEPS},
    {"slows_slides", TSI_TRAIT_SLOWS_SLIDES},
};

static const struct {
    const char *name;
    size_t offset;
    uint8_t last;
} choices[] = {
    {"facing", offsetof(tsi_traits, facing), TS_FACE_EAST},
    {"face_shape", offsetof(tsi_traits, face_shape), TS_FACE_SHAPE_HOPPER},
};

void tsi_trait_patch_add(tsi_trait_patch *patch, const tsi_trait_patch *top)
{
    for (size_t i = 0; i < sizeof patch->mask; i++) {
        patch->values[i] = (unsigned char)((patch->values[i] & ~top->mask[i]) | top->values[i]);
        patch->mask[i] |= top->mask[i];
    }
}

static ts_status make_patch(const char *name, double value, tsi_trait_patch *patch, ts_error *error)
{
    for (size_t i = 0; i < TSI_COUNT_OF(numbers); i++) {
        if (!tsi_same_word(name, numbers[i].name))
            continue;
        if (!(value >= 0 && value <= NUMBER_LIMIT))
            return tsi_fail(error, TS_ERR_ARGUMENT, "%s must be from 0 to %d", name, NUMBER_LIMIT);
        float number = (float)value;
        memcpy(patch->values + numbers[i].offset, &number, sizeof number);
        memset(patch->mask + numbers[i].offset, UINT8_MAX, sizeof number);
        return TS_OK;
    }
    for (size_t i = 0; i < TSI_COUNT_OF(switches); i++) {
        if (!tsi_same_word(name, switches[i].name))
            continue;
        if (value != 0 && value != 1)
            return tsi_fail(error, TS_ERR_ARGUMENT, "%s must be true or false", name);
        uint16_t flags = value == 1 ? switches[i].flag : 0;
        memcpy(patch->values + offsetof(tsi_traits, flags), &flags, sizeof flags);
        memcpy(patch->mask + offsetof(tsi_traits, flags), &switches[i].flag, sizeof flags);
        return TS_OK;
    }
    for (size_t i = 0; i < TSI_COUNT_OF(choices); i++) {
        if (!tsi_same_word(name, choices[i].name))
            continue;
        if (!(value >= 0 && value <= choices[i].last) || value != (int)value)
            return tsi_fail(error, TS_ERR_ARGUMENT, "there is no %s %g", name, value);
        patch->values[choices[i].offset] = (unsigned char)value;
        patch->mask[choices[i].offset] = UINT8_MAX;
        return TS_OK;
    }
    return tsi_fail(error, TS_ERR_ARGUMENT, "there is no trait \"%.100s\"", name);
}

static ts_status set_trait(ts_pack *pack, const char *name, double value)
{
    tsi_trait_patch change = {0};
    TSI_TRY(make_patch(name ? name : "", value, &change, &pack->failure));
    tsi_rule *rule = pack->open;
    if (!rule->traits)
        rule->traits = tsi_arena_alloc(&pack->registry->arena, 1, sizeof *rule->traits);
    if (!rule->traits)
        return tsi_fail_memory(&pack->failure);
    tsi_trait_patch_add(rule->traits, &change);
    return TS_OK;
}

ts_status ts_pack_set_trait(ts_pack *pack, const char *name, double value, ts_error *error)
{
    TSI_PACK_CALL(pack, error, set_trait(pack, name, value));
}

tsi_traits tsi_packs_traits(const ts_registry *registry, const tsi_block *block, uint32_t index)
{
    tsi_traits traits = {0};
    if (!block->trait_rules)
        return traits;
    tsi_facts facts;
    tsi_facts_read(registry, block, index, &facts);
    tsi_trait_patch later = {0};
    for (const tsi_rule_link *link = block->trait_rules; link; link = link->earlier) {
        if (!tsi_selector_picks(&link->rule->selector, &facts, NULL))
            continue;
        tsi_trait_patch patch = *link->rule->traits;
        tsi_trait_patch_add(&patch, &later);
        later = patch;
    }
    memcpy(&traits, later.values, sizeof traits);
    return traits;
}
