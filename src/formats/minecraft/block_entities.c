#include "formats/minecraft/block_entities.h"

#include "blocks/match.h"

#include <stdio.h>

/* Litematica may leave a block entity's id out, and Sponge needs one. Most are named after their
 * block. The first ending that fits applies. */
static const char *implied_id(const char *block)
{
    static const char *const ids[][2] = {{"_hanging_sign", "minecraft:hanging_sign"},
                                         {"_sign", "minecraft:sign"},
                                         {"_banner", "minecraft:banner"},
                                         {"_bed", "minecraft:bed"},
                                         {"_skull", "minecraft:skull"},
                                         {"_head", "minecraft:skull"},
                                         {"shulker_box", "minecraft:shulker_box"},
                                         {":spawner", "minecraft:mob_spawner"},
                                         {"_campfire", "minecraft:campfire"},
                                         {"_command_block", "minecraft:command_block"},
                                         {":bee_nest", "minecraft:beehive"},
                                         {":moving_piston", "minecraft:piston"},
                                         {"copper_chest", "minecraft:chest"},
                                         {"_shelf", "minecraft:shelf"},
                                         {"copper_golem_statue", "minecraft:copper_golem_statue"},
                                         {":suspicious_sand", "minecraft:brushable_block"},
                                         {":suspicious_gravel", "minecraft:brushable_block"}};
    for (size_t i = 0; i < TSI_COUNT_OF(ids); i++) {
        if (tsi_slice_ends_with(tsi_slice_of(block), ids[i][0]))
            return ids[i][1];
    }
    return block;
}

tsi_slice tsi_block_entity_id(const ts_registry *registry, ts_state state, tsi_nbt data)
{
    /* The ids before 1.11, of the entities that 1.13 still has. */
    static const char old_ids[] =
        "Airportal,Banner,Beacon,Cauldron,Chest,Comparator,Control,DLDetector,Dropper,EnchantTable,"
        "EnderChest,EndGateway,Furnace,Hopper,MobSpawner,Piston,RecordPlayer,Sign,Skull,Structure,"
        "Trap";
    tsi_slice id = tsi_nbt_text(tsi_nbt_member(data, "id"));
    ts_block block = ts_state_block(registry, state);
    bool is_old = tsi_list_has(tsi_slice_of(old_ids), ',', id) &&
                  !ts_state_is_air(registry, state) && !ts_block_is_unknown(registry, block);
    return id.length > 0 && !is_old ? id : tsi_slice_of(implied_id(ts_block_name(registry, block)));
}

/* An empty item if the list has none at that place. */
static tsi_slice item_at(const char *list, int32_t place)
{
    tsi_slice rest = tsi_slice_of(list), item;
    for (int32_t i = 0; tsi_list_next(&rest, ',', &item); i++) {
        if (i == place)
            return item;
    }
    return tsi_slice_of("");
}

/* The block called `start` and then `end`, with the values of `state`, if there is such a block. */
static ts_state as_block(const ts_registry *registry, ts_state state, tsi_slice start,
                         tsi_slice end)
{
    char name[TSI_NAME_LIMIT];
    (void)snprintf(name, sizeof name, "%.*s%.*s", TSI_SLICE_ARGS(start), TSI_SLICE_ARGS(end));
    ts_state changed;
    if (!tsi_lookup_existing(registry, &(tsi_named_state){tsi_text_of(name)}, NULL, &changed))
        return state;
    ts_block block = ts_state_block(registry, state);
    for (uint32_t i = 0; i < ts_block_property_count(registry, block); i++) {
        const char *key = ts_block_property_name(registry, block, i);
        ts_state next;
        if (ts_state_with_value(registry, changed, key, ts_state_value(registry, state, key),
                                &next))
            changed = next;
    }
    return changed;
}

static ts_state with_number(const ts_registry *registry, ts_state state, const char *key,
                            tsi_nbt number)
{
    char text[16];
    ts_state changed;
    (void)snprintf(text, sizeof text, "%d", (int)tsi_nbt_integer(number, -1));
    return ts_state_with_value(registry, state, key, text, &changed) ? changed : state;
}

/* The item is a name from 1.8, and an id before. */
static tsi_slice potted_plant(tsi_nbt item, int32_t metadata)
{
    static const struct {
        int32_t id;
        const char *name, *plants; /* by metadata */
    } items[] = {{6, "minecraft:sapling",
                  "oak_sapling,spruce_sapling,birch_sapling,jungle_sapling,acacia_sapling,"
                  "dark_oak_sapling"},
                 {31, "minecraft:tallgrass", "dead_bush,,fern"},
                 {32, "minecraft:deadbush", "dead_bush"},
                 {37, "minecraft:yellow_flower", "dandelion"},
                 {38, "minecraft:red_flower",
                  "poppy,blue_orchid,allium,azure_bluet,red_tulip,orange_tulip,white_tulip,"
                  "pink_tulip,oxeye_daisy"},
                 {39, "minecraft:brown_mushroom", "brown_mushroom"},
                 {40, "minecraft:red_mushroom", "red_mushroom"},
                 {81, "minecraft:cactus", "cactus"}};
    for (size_t i = 0; i < TSI_COUNT_OF(items); i++) {
        if (tsi_nbt_integer(item, 0) == items[i].id ||
            tsi_slice_is(tsi_nbt_text(item), items[i].name))
            return item_at(items[i].plants, metadata);
    }
    return tsi_slice_of("");
}

ts_state tsi_state_with_old_data(const ts_registry *registry, ts_state state, tsi_nbt data)
{
    static const char colours[] = "white,orange,magenta,light_blue,yellow,lime,pink,gray,"
                                  "light_gray,cyan,purple,blue,brown,green,red,black";
    static const char heads[] = "skeleton,wither_skeleton,zombie,player,creeper,dragon";
    tsi_nbt colour, dye, head, rotation, item, metadata, note;
    TSI_NBT_PICK(data, TSI_FIELD("color", colour), TSI_FIELD("Base", dye),
                 TSI_FIELD("SkullType", head), TSI_FIELD("Rot", rotation), TSI_FIELD("Item", item),
                 TSI_FIELD("Data", metadata), TSI_FIELD("note", note));
    tsi_slice name = tsi_slice_of(ts_block_name(registry, ts_state_block(registry, state)));
    bool on_wall = tsi_slice_contains(name, tsi_slice_of("_wall_"));
    if (!tsi_slice_starts_with(name, "minecraft:"))
        return state;
    if (tsi_slice_ends_with(name, "_bed"))
        return as_block(registry, state, item_at(colours, tsi_nbt_integer(colour, -1)),
                        tsi_slice_of("_bed"));
    /* Dyes are numbered from black. */
    if (tsi_slice_ends_with(name, "_banner") && dye.type)
        return as_block(registry, state, item_at(colours, 15 - (tsi_nbt_integer(dye, 0) & 15)),
                        tsi_slice_of(on_wall ? "_wall_banner" : "_banner"));
    if (tsi_slice_ends_with(name, "_skull")) {
        static const char *const endings[2][2] = {{"_skull", "_wall_skull"},
                                                  {"_head", "_wall_head"}};
        int32_t kind = tsi_nbt_integer(head, -1);
        return as_block(registry, with_number(registry, state, "rotation", rotation),
                        item_at(heads, kind), tsi_slice_of(endings[kind > 1][on_wall]));
    }
    if (tsi_slice_is(name, "minecraft:flower_pot") ||
        tsi_slice_starts_with(name, "minecraft:potted_"))
        return as_block(registry, state, tsi_slice_of("potted_"),
                        potted_plant(item, tsi_nbt_integer(metadata, 0)));
    return with_number(registry, state, "note", note);
}
