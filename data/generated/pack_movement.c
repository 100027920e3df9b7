/* Written by tools/embed-packs.ts from data/packs/movement.json. Do not edit. */
/* clang-format off */
#include "blocks/pack/embedded.h"

static const char *const lines[] = {
    "{format\t#games\t{edition\t'java|beta|beta-retroapi|bedrock\t;families\t[{",
    "match\t'water lava flowing_water flowing_lava bubble_column kelp kelp_plant seagrass tall_seagrass\t",
    "movement\t{fluid\tt;;{match\t'*:*[waterlogged=true]\tmovement\t{fluid\tt;;{",
    "match\t'ice packed_ice frosted_ice\tmovement\t{slipperiness\t#;;{match\t'blue_ice\t",
    "movement\t{slipperiness\t#;;{match\t'slime_block slime\tmovement\t{slipperiness\t#bounce\t#",
    "drags_steps\tt;;{match\t'*_bed bed\tgames\t[{edition\t'java\tfrom\t'1.12\t;{",
    "edition\t'bedrock\t;;movement\t{bounce\t#;;{match\t'soul_sand\tmovement\t{speed_factor\t#;;{",
    "match\t'honey_block\tmovement\t{speed_factor\t#jump_factor\t#slows_slides\tt;;{",
    "match\t'cobweb web\tmovement\t{stuck\t[###;;;{match\t'sweet_berry_bush\tmovement\t{stuck\t[#",
    "##;;;{match\t'powder_snow\tmovement\t{stuck\t[###;powder_snow\tt;;{match\t'ladder\t",
    "movement\t{climbable\ttladder\tt;;{",
    "match\t'vine weeping_vines* twisting_vines* cave_vines*\tgames\t{edition\t'java|bedrock\t",
    ";movement\t{climbable\tt;;{match\t'scaffolding\tmovement\t{climbable\ttscaffolding\tt",
    "face_shape\t'cube\t;;{match\t'*_trapdoor[open=true]\tmovement\t{open_trapdoor\tt;;{",
    "match\t'ladder[facing=north] hopper[facing=north] *_trapdoor[facing=north]\tmovement\t{",
    "facing\t'north\t;;{",
    "match\t'ladder[facing=south] hopper[facing=south] *_trapdoor[facing=south]\tmovement\t{",
    "facing\t'south\t;;{",
    "match\t'ladder[facing=west] hopper[facing=west] *_trapdoor[facing=west]\tmovement\t{",
    "facing\t'west\t;;{",
    "match\t'ladder[facing=east] hopper[facing=east] *_trapdoor[facing=east]\tmovement\t{",
    "facing\t'east\t;;{match\t'hopper\tmovement\t{face_shape\t'hopper\t;;{",
    "match\t'cauldron *_cauldron\tmovement\t{face_shape\t'cauldron\t;;{match\t'composter\t",
    "movement\t{face_shape\t'cube\t;;;;",
    NULL,
};

static const double numbers[] = {
    1, 0.98, 0.989, 0.8, 1, 0.66, 0.4, 0.4, 0.5, 0.25, 0.05, 0.25, 0.8, 0.75, 0.8, 0.9,
    1.5, 0.9,
};

const tsi_embedded_pack tsi_pack_movement = {
    "movement.json",
    1U << TS_EDITION_JAVA |
    1U << TS_EDITION_BETA |
    1U << TS_EDITION_BETA_RETROAPI |
    1U << TS_EDITION_BEDROCK,
    lines,
    numbers,
};
