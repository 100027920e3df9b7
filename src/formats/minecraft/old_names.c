#include "formats/minecraft/old_names.h"

#include "base/slice.h"

#include <stdio.h>

/* Metadata is the sum of a rule's terms. The term "key*4=a,b,c" is 4 times the place of the
 * property's value in the list. With no list the value is a number, or true for 1. */
typedef struct metadata_rule {
    const char *names; /* a name that starts with * is an ending */
    const char *terms;
    const char *upper_terms; /* in place of those, for an upper half or a bed's head */
} metadata_rule;

#define WOODS "oak,spruce,birch,jungle,acacia,dark_oak"
#define FACE "facing=down,up,north,south,west,east"
#define HEADING "facing=south,west,north,east"
#define SLAB " half*8=bottom,top seamless*8"
#define LOG " axis*4=y,x,z,none decayable*4=true,false check_decay*8"

/* The first rule that has the block's name applies. */
static const metadata_rule rules[] = {
    {"stone", "variant=stone,granite,smooth_granite,diorite,smooth_diorite,andesite,"
              "smooth_andesite"},
    {"dirt", "variant=dirt,coarse_dirt,podzol"},
    {"sand", "variant=sand,red_sand"},
    {"planks,wooden_slab,double_wooden_slab", "variant=" WOODS SLAB},
    {"sapling", "type=" WOODS " stage*8"},
    {"log,leaves", "variant=" WOODS LOG},
    {"log2,leaves2", "variant=acacia,dark_oak" LOG},
    {"hay_block,bone_block,purpur_pillar", LOG},
    {"sandstone", "type=sandstone,chiseled_sandstone,smooth_sandstone"},
    {"red_sandstone", "type=red_sandstone,chiseled_red_sandstone,smooth_red_sandstone"},
    {"stone_slab,double_stone_slab",
     "variant=stone,sandstone,wood_old,cobblestone,brick,stone_brick,nether_brick,quartz" SLAB},
    {"*_slab,*_slab2", SLAB},
    {"*_stairs", "facing=east,west,south,north half*4=bottom,top"},
    {"*trapdoor", "facing=north,south,west,east open*4 half*8=bottom,top"},
    {"*_door", "facing=east,south,west,north open*4", "half*8=,upper hinge=left,right powered*2"},
    {"double_plant", "variant=sunflower,syringa,double_grass,double_fern,double_rose,paeonia",
     "half*8=,upper " HEADING},
    {"*fence_gate", HEADING " open*4 powered*8"},
    {"bed", HEADING, HEADING " occupied*4 part*8=,head"},
    {"*rail", "shape=north_south,east_west,ascending_east,ascending_west,ascending_north,"
              "ascending_south,south_east,south_west,north_west,north_east powered*8"},
    {"tallgrass", "type=dead_bush,tall_grass,fern"},
    {"red_flower", "type=poppy,blue_orchid,allium,houstonia,red_tulip,orange_tulip,white_tulip,"
                   "pink_tulip,oxeye_daisy"},
    {"*torch", "facing=,east,west,south,north,up"},
    {"*_button", "facing=down,east,west,south,north,up powered*8"},
    {"lever", "facing=down_x,east,west,south,north,up_z,up_x,down_z powered*8"},
    {"*_pressure_plate", "powered power"},
    {"snow_layer", "layers=1,2,3,4,5,6,7,8"},
    {"portal", "axis=,x,z"},
    {"*_repeater", HEADING " delay*4=1,2,3,4"},
    {"*_comparator", HEADING " mode*4=compare,subtract powered*8"},
    {"monster_egg",
     "variant=stone,cobblestone,stone_brick,mossy_brick,cracked_brick,chiseled_brick"},
    {"stonebrick", "variant=stonebrick,mossy_stonebrick,cracked_stonebrick,chiseled_stonebrick"},
    {"*_mushroom_block", "variant=all_inside,north_west,north,north_east,west,center,east,"
                         "south_west,south,south_east,stem,,,,all_outside,all_stem"},
    {"vine", "south west*2 north*4 east*8"},
    {"brewing_stand", "has_bottle_0 has_bottle_1*2 has_bottle_2*4"},
    {"pumpkin,lit_pumpkin,end_portal_frame,cocoa,anvil,*_glazed_terracotta",
     HEADING " eye*4 age*4 damage*4"},
    {"tripwire_hook", HEADING " attached*4 powered*8"},
    {"tripwire", "powered attached*4 disarmed*8"},
    {"cobblestone_wall", "variant=cobblestone,mossy_cobblestone"},
    {"quartz_block", "variant=default,chiseled,lines_y,lines_x,lines_z"},
    {"prismarine", "variant=prismarine,prismarine_bricks,dark_prismarine"},
    {"structure_block", "mode=save,load,corner,data"},
    {"*_stem", "age"},
    {"*", FACE " color=white,orange,magenta,light_blue,yellow,lime,pink,gray,silver,cyan,purple,"
               "blue,brown,green,red,black age level power rotation moisture bites legacy_data wet "
               "explode has_record triggered*8 extended*8 nodrop*8 conditional*8 powered*8 "
               "type*8=normal,sticky enabled*8=true,false"},
};

static tsi_slice slice_of(tsi_text text)
{
    return (tsi_slice){text.start, text.length};
}

static tsi_slice value_of(const tsi_named_state *named, tsi_slice key)
{
    for (size_t i = 0; i < named->setting_count; i++) {
        if (tsi_slice_equal(slice_of(named->settings[i].key), key))
            return slice_of(named->settings[i].value);
    }
    return (tsi_slice){"", 0};
}

static bool has_name(const metadata_rule *rule, tsi_slice name)
{
    tsi_slice rest = tsi_slice_of(rule->names), pattern;
    while (tsi_list_next(&rest, ',', &pattern)) {
        bool is_ending = pattern.text[0] == '*';
        tsi_slice fixed = {pattern.text + is_ending, pattern.length - is_ending};
        size_t skipped = is_ending && name.length > fixed.length ? name.length - fixed.length : 0;
        if (tsi_slice_equal((tsi_slice){name.text + skipped, name.length - skipped}, fixed))
            return true;
    }
    return false;
}

static uint32_t term_value(tsi_slice term, const tsi_named_state *named)
{
    tsi_slice head, key, part;
    int32_t weight = 1, number = 0;
    if (!tsi_list_next(&term, '=', &head) || !tsi_list_next(&head, '*', &key))
        return 0;
    if (tsi_list_next(&head, '*', &part))
        tsi_slice_integer(part, &weight);
    tsi_slice value = value_of(named, key);
    if (value.length == 0)
        return 0;
    if (term.length == 0 && !tsi_slice_integer(value, &number))
        number = tsi_slice_is(value, "true");
    for (int32_t place = 0; term.length > 0 && tsi_list_next(&term, ',', &part); place++) {
        if (tsi_slice_equal(part, value))
            number = place;
    }
    return (uint32_t)weight * (uint32_t)number;
}

bool tsi_old_state_id(const ts_registry *old_registry, const tsi_named_state *named, uint32_t *id,
                      uint32_t *metadata)
{
    tsi_slice name = slice_of(named->name);
    if (tsi_slice_starts_with(name, "minecraft:"))
        name = (tsi_slice){name.text + strlen("minecraft:"), name.length - strlen("minecraft:")};
    /* The registry calls silver by its later name. */
    size_t silver = tsi_slice_starts_with(name, "silver_") ? strlen("silver_") : 0;
    char text[TSI_NAME_LIMIT];
    (void)snprintf(text, sizeof text, "%s%.*s", silver ? "light_gray_" : "",
                   (int)(name.length - silver), name.text + silver);
    ts_block block;
    if (!ts_registry_find_block(old_registry, text, &block) ||
        !ts_state_legacy_id(old_registry, ts_block_first_state(old_registry, block), id, metadata))
        return false;

    const metadata_rule *rule = rules;
    while (!has_name(rule, name))
        rule++;
    bool is_upper = tsi_slice_is(value_of(named, tsi_slice_of("half")), "upper") ||
                    tsi_slice_is(value_of(named, tsi_slice_of("part")), "head");
    tsi_slice terms = tsi_slice_of(is_upper && rule->upper_terms ? rule->upper_terms : rule->terms),
              term;
    while (tsi_list_next(&terms, ' ', &term))
        *metadata += term_value(term, named);
    *metadata %= TSI_METADATA_COUNT;
    return true;
}
