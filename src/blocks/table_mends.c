#include "blocks/table_mends.h"

#include "base/slice.h"

enum { BETA_LOCKED_CHEST = 95, BETA_LAST_ID = 96, RELEASE_1_10 = 11000 };

static bool is_beta(const ts_game *game)
{
    return game->edition == TS_EDITION_BETA || game->edition == TS_EDITION_BETA_RETROAPI;
}

bool tsi_mend_keeps_id(const ts_game *game, uint32_t id)
{
    return !is_beta(game) || (id <= BETA_LAST_ID && id != BETA_LOCKED_CHEST);
}

const tsi_missing_block *tsi_mend_missing_block(const ts_game *game, uint32_t id)
{
    static const tsi_missing_block locked_chest = {"locked_chest", BETA_LOCKED_CHEST, true};
    static const tsi_missing_block added_in_1_10[] = {
        {"magma", 213, true},
        {"nether_wart_block", 214, true},
        {"red_nether_brick", 215, true},
        {"bone_block", 216, true},
        {"structure_void", 217, false},
    };
    if (is_beta(game))
        return id == locked_chest.id ? &locked_chest : NULL;
    for (size_t i = 0; i < TSI_COUNT_OF(added_in_1_10) && game->release >= RELEASE_1_10; i++)
        if (added_in_1_10[i].id == id)
            return &added_in_1_10[i];
    return NULL;
}

const uint16_t *tsi_mend_shape_entries(const tsi_block *block, uint32_t shape_count)
{
    /* 1.16 and 1.16.1 have the arrays of 1.16.2, where chains gained an axis and lanterns could
     * be waterlogged. */
    static const struct {
        const char *name;
        uint32_t shape_count;
        uint16_t entries[2];
    } mends[] = {
        {"minecraft:chain", 6, {2, 3}},
        {"minecraft:lantern", 4, {0, 2}},
        {"minecraft:soul_lantern", 4, {0, 2}},
    };
    for (size_t i = 0; i < TSI_COUNT_OF(mends); i++)
        if (block->state_count == TSI_COUNT_OF(mends[i].entries) &&
            shape_count == mends[i].shape_count && strcmp(block->name, mends[i].name) == 0)
            return mends[i].entries;
    return NULL;
}

static bool has_property_like(const tsi_block *block, const char *word)
{
    for (uint32_t i = 0; i < block->property_count; i++)
        if (strstr(block->properties[i].name, word))
            return true;
    return false;
}

bool tsi_mend_doubts_bedrock(const tsi_block *block)
{
    static const struct {
        const char *ending;
        const char *unless_property; /* with which the state does say enough */
    } doubts[] = {
        /* Every state has the same panel, as each half holds only part of the door's state. */
        {"_door", NULL},
        /* By their neighbours. */
        {"fence", "connection"},
        {"_pane", "connection"},
        {"_bars", "connection"},
        {"_wall", "connection"},
        {"_stairs", "corner"},
        {":chest", NULL},
        {":trapped_chest", NULL},
        {"copper_chest", NULL},
        {":chorus_plant", NULL},
        /* By position. */
        {":bamboo", NULL},
        {":pointed_dripstone", NULL},
        {":sulfur_spike", NULL},
        /* By the body that meets them. */
        {":scaffolding", NULL},
        {":powder_snow", NULL},
        /* By a block entity. */
        {"piston", NULL},
        {"ArmCollision", NULL},
        {"arm_collision", NULL},
        {":movingBlock", NULL},
        {":moving_block", NULL},
    };
    tsi_slice name = tsi_slice_of(block->name);
    for (size_t i = 0; i < TSI_COUNT_OF(doubts); i++)
        if (tsi_slice_ends_with(name, doubts[i].ending))
            return !doubts[i].unless_property ||
                   !has_property_like(block, doubts[i].unless_property);
    return false;
}
