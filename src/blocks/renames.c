/* What Java Edition has renamed. Each change is followed in both directions. */
#include "base/slice.h"
#include "blocks/match.h"

typedef struct renaming {
    const char *before, *after;
} renaming;

static const renaming block_names[] = {
    {"sign", "oak_sign"},                /* 1.14 */
    {"wall_sign", "oak_wall_sign"},      /* 1.14 */
    {"stone_slab", "smooth_stone_slab"}, /* 1.14, which gave the old name to a new block */
    {"grass_path", "dirt_path"},         /* 1.17 */
    {"cauldron", "water_cauldron"},      /* 1.17, if it holds any */
    {"grass", "short_grass"},            /* 1.20.3 */
    {"chain", "iron_chain"},             /* 1.21.9 */
};

/* Before 1.13, where a table's name is not always the game's. */
static const renaming legacy_names[] = {
    {"wood_planks", "planks"},
    {"large_flowers", "double_plant"},
    {"silver_shulker_box", "light_gray_shulker_box"},
    {"silver_glazed_terracotta", "light_gray_glazed_terracotta"},
};

/* Both changed in 1.16. */
static const renaming wall_sides[] = {{"false", "none"}, {"true", "low"}, {"true", "tall"}};
static const renaming jigsaw_facings[] = {
    {"down", "down_south"}, {"up", "up_north"},  {"north", "north_up"},
    {"south", "south_up"},  {"west", "west_up"}, {"east", "east_up"},
};

/* The other word of the first pair that has this one, or NULL. */
static const char *counterpart(const renaming *pairs, size_t count, tsi_text word)
{
    for (size_t i = 0; i < count; i++) {
        if (tsi_text_is(word, pairs[i].before))
            return pairs[i].after;
        if (tsi_text_is(word, pairs[i].after))
            return pairs[i].before;
    }
    return NULL;
}

static bool is_filled_cauldron(tsi_text name, const tsi_named_state *named)
{
    const tsi_setting *level = tsi_find_setting(named, tsi_text_of("level"));
    return tsi_text_is(name, "cauldron") && level && !tsi_text_is(level->value, "0");
}

const tsi_block *tsi_renamed_block(const ts_registry *registry, const tsi_named_state *named)
{
    bool is_legacy = tsi_game_is_legacy(&registry->game);
    if (!is_legacy && registry->game.edition != TS_EDITION_JAVA)
        return NULL;
    tsi_text name = tsi_drop_namespace(named->name);
    const char *other = is_legacy ? counterpart(legacy_names, TSI_COUNT_OF(legacy_names), name)
                                  : counterpart(block_names, TSI_COUNT_OF(block_names), name);
    if (!other ||
        (tsi_registry_find(registry, name.start, name.length) && !is_filled_cauldron(name, named)))
        return NULL;
    return tsi_registry_find(registry, other, strlen(other));
}

tsi_text tsi_name_in_1_13(tsi_text name)
{
    name = tsi_drop_namespace(name);
    for (size_t i = 0; i < TSI_COUNT_OF(block_names); i++)
        if (tsi_text_is(name, block_names[i].after))
            return tsi_text_of(block_names[i].before);
    return name;
}

static bool is_side(tsi_text key)
{
    return tsi_text_is(key, "north") || tsi_text_is(key, "south") || tsi_text_is(key, "west") ||
           tsi_text_is(key, "east");
}

bool tsi_rename_setting(const tsi_block *block, tsi_setting *setting)
{
    const char *name = tsi_block_short_name(block);
    const char *value = NULL;
    if (tsi_slice_ends_with(tsi_slice_of(name), "_wall") && is_side(setting->key)) {
        value = counterpart(wall_sides, TSI_COUNT_OF(wall_sides), setting->value);
    } else if (strcmp(name, "jigsaw") == 0 && block->property_count == 1) {
        value = counterpart(jigsaw_facings, TSI_COUNT_OF(jigsaw_facings), setting->value);
        setting->key = tsi_text_of(block->properties[0].name);
    }
    if (value)
        setting->value = tsi_text_of(value);
    return value != NULL;
}
