/* Written by tools/embed-packs.ts from data/packs/beta.json. Do not edit. */
/* clang-format off */
#include "blocks/pack/embedded.h"

static const char *const lines[] = {
    "{format\t#games\t{edition\t'beta|beta-retroapi\t;unit\t#families\t[{match\t'* !air\t",
    "combine\t{selection\t'bounds\t;accuracy\t'estimated\t;{",
    "match\t'1-5 7-25 35 41-43 45-49 52 56-58 61 62 73 74 79 80 82 84 86 87 89 91 95\t",
    "accuracy\t'exact\t;{match\t'37 38\tshift\t#;{match\t'34\tselection\t[{turn\t'facing\tboxes\t[[#",
    "#####;;;;collision\t'keep\taccuracy\t'estimated\t;{match\t'54\tselection\t[{boxes\t[[######;",
    ";;;accuracy\t'estimated\t;{match\t'44\tselection\t[{boxes\t[[######;;;;",
    "accuracy\t'estimated\t;{match\t'60\tcollision\t[{boxes\t[[######;;;;;{match\t'65\t",
    "selection\t[{turn\t'facing\tboxes\t[[######;;;;;{match\t'64 71\tselection\t[{when\t{",
    "meta\t'1|4|9|12\t;boxes\t[[######;;;{when\t{meta\t'2|5|10|13\t;y\t#boxes\t[[######;;;{when\t{",
    "meta\t'3|6|11|14\t;y\t#boxes\t[[######;;;{when\t{meta\t'0|7|8|15\t;y\t#boxes\t[[######;;;;;{",
    "match\t'85\tselection\t[{boxes\t[[######;;;;collision\t[{from\t'selection\tgrow\t[######;;;;",
    "{match\t'53 67\tselection\t[{boxes\t[[######;;;;collision\t[{turn\t'facing\tboxes\t[[######;",
    "[######;;;;;{match\t'53 67\tgames\t{edition\t'beta-retroapi\t;selection\t[{boxes\t[[######;",
    ";;{turn\t'facing\tboxes\t[[######;;;;;{match\t'85\tgames\t{edition\t'beta-retroapi\t;",
    "selection\t[{boxes\t[[######;;;{when\t{south\t'true\t;y\t#boxes\t[[######;;;{when\t{",
    "north\t'true\t;boxes\t[[######;;;{when\t{west\t'true\t;y\t#boxes\t[[######;;;{when\t{",
    "east\t'true\t;y\t#boxes\t[[######;;;;collision\t[{from\t'selection\tgrow\t[######;;;",
    "neighbours\t{north\t{north\t'@same\t;east\t{east\t'@same\t;south\t{south\t'@same\t;west\t{",
    "west\t'@same\t;;;;;",
    NULL,
};

static const double numbers[] = {
    1, 16, 0, 0, 0, 0, 16, 16, 4, 0, 0, 0, 16, 16, 16, 0, 0, 0, 16, 8, 16, 0, 0, 0, 16,
    16, 16, 0, 0, 14, 16, 16, 16, 0, 0, 0, 16, 16, 3, 90, 0, 0, 0, 16, 16, 3, 180, 0,
    0, 0, 16, 16, 3, 270, 0, 0, 0, 16, 16, 3, 0, 0, 0, 16, 16, 16, 0, 0, 0, 0, 8, 0, 0,
    0, 0, 16, 16, 16, 0, 0, 8, 16, 8, 16, 0, 0, 0, 16, 16, 8, 0, 0, 0, 16, 8, 16, 0, 8,
    0, 16, 16, 8, 6, 0, 6, 10, 16, 10, 180, 6, 0, 0, 10, 16, 6, 6, 0, 0, 10, 16, 6,
    270, 6, 0, 0, 10, 16, 6, 90, 6, 0, 0, 10, 16, 6, 0, 0, 0, 0, 8, 0,
};

const tsi_embedded_pack tsi_pack_beta = {
    "beta.json",
    1U << TS_EDITION_BETA |
    1U << TS_EDITION_BETA_RETROAPI,
    lines,
    numbers,
};
