/* Every flag, once: its name in the code, its spelling, its value and its line of help. */
#ifndef CLI_ARGUMENTS_FLAGS_H
#define CLI_ARGUMENTS_FLAGS_H

#include "common.h"

// clang-format off
#define EACH_FLAG(X) \
    X(OUTPUT, "output", "FILE", "the picture to write, a PNG; also -o") \
    X(FROM, "from", "X,Y,Z", "where it starts") \
    X(TO, "to", "X,Y,Z", "where it ends") \
    X(POS, "pos", "X,Y,Z", "the middle of the feet") \
    X(MOTION, "motion", "X,Y,Z", "how far the body tries to go") \
    X(AT, "at", "X,Y,Z", "the cell on which the piece's low corner lands") \
    X(LAYER, "layer", "NAME", "selection (the default) or collision") \
    X(RULES, "rules", "NAME", "geometric (the default), or game for its own traversal") \
    X(ON_GROUND, "on-ground", NULL, "the body starts on the ground, so it can step up") \
    X(SNEAK, "sneak", NULL, "the body keeps away from edges") \
    X(SIZE, "size", "W,H", "the body's width and height (0.6,1.8)") \
    X(STEP, "step", "H", "the highest step (the version's: 0.6, or 0.5 in Beta)") \
    X(STRICT, "strict", NULL, "also refuse a path through a block") \
    X(INFLATE, "inflate", "D", "push the outline out by this much; the games use 0.002") \
    X(ROTATION, "rotation", "N", "the rotation index of a 7 Days to Die block") \
    X(ROTATE, "rotate", "DEGREES", "90, 180 or 270, clockwise from above, after any mirror") \
    X(MIRROR, "mirror", "AXIS", "x swaps east and west; z swaps north and south") \
    X(DRY_RUN, "dry-run", NULL, "list the conflicts and write nothing") \
    X(REPLACE, "replace", NULL, "remove the blocks that are in the way") \
    X(WITH_AIR, "with-air", NULL, "paste the piece's air as well") \
    X(FORMAT_VERSION, "format-version", "N", "of the file written, such as 2 for an older .schem") \
    X(FLUIDS, "fluids", NULL, "put water and lava in a GLB, as cubes") \
    X(WIDTH, "width", "PIXELS", "of the picture") \
    X(HEIGHT, "height", "PIXELS", "of the picture") \
    X(SAMPLES, "samples", "N", "rays along each side of a pixel, 1 to 8 (2)") \
    X(EYE, "eye", "X,Y,Z", "where the camera is (far enough to frame everything)") \
    X(TARGET, "target", "X,Y,Z", "what it looks at (the centre)") \
    X(BEARING, "bearing", "DEGREES", "without --eye, where it stands, clockwise from north") \
    X(ELEVATION, "elevation", "DEGREES", "without --eye, its angle above the horizon") \
    X(FOV, "fov", "DEGREES", "its vertical field of view") \
    X(CUT, "cut", "Y", "leave out the blocks above this height") \
    X(OUTLINE, "outline", "X,Y,Z", "the block to outline (the one aimed at)") \
    X(NO_OUTLINE, "no-outline", NULL, "outline nothing") \
    X(CONTAINS, "contains", "BLOCK", "only prefabs that hold this block") \
    X(FOLDER, "folder", "NAME", "only prefabs in this folder, such as POIs") \
    X(TAG, "tag", "NAME", "only prefabs with this tag") \
    X(ZONING, "zoning", "NAME", "only prefabs of this zone") \
    X(DIFFICULTY, "difficulty", "LIST", "only these tiers, such as 3 or 1,4-5") \
    X(CATEGORY, "category", "NAME", "only definitions in this category") \
    X(PROPERTIES, "properties", NULL, "give every property of each definition") \
    X(JSON, "json", NULL, "answer in JSON") \
    X(FORCE, "force", NULL, "overwrite files") \
    X(GAME, "game", "VERSION", "such as 1.21.4 or b1.7.3 (the build's own or the newest)") \
    X(GAME_DIR, "game-dir", "DIR", "a 7 Days to Die folder, with Config/ or Data/Config/") \
    X(NO_MODS, "no-mods", NULL, "leave out that folder's Mods/") \
    X(DATA, "data", "DIR", "a minecraft-data folder, in place of the embedded tables") \
    X(PACK, "pack", "FILE", "a block pack; may be repeated") \
    X(DIMENSION, "dimension", "NAME", "of a world: overworld, nether, end or a name of its own") \
    X(AREA, "area", "CORNERS", "only these cells: X1,Z1,X2,Z2 or X1,Y1,Z1,X2,Y2,Z2") \
    X(MEMORY, "memory", "SIZE", "the most of a world to hold at once, such as 512M or 2G") \
    X(MAX_CELLS, "max-cells", "N", "the most cells in a build or a fill (1073741824)") \
    X(MAX_INFLATED, "max-inflated", "SIZE", "the most that a file or chunk may inflate to (1G)") \
    X(MAX_NESTING, "max-nesting", "N", "the deepest NBT, JSON or XML (512)") \
    X(THREADS, "threads", "N", "how many to use (one for each processor)") \
    X(PATH, "path", "NAME", "force a code path: plain, portable, avx2 or avx512") \
    X(HELP, "help", NULL, "show this; also -h") \
    X(VERSION, "version", NULL, "show the version")
// clang-format on

#define FLAG_ENUMERATOR(id, name, value, help) FLAG_##id,
typedef enum flag { EACH_FLAG(FLAG_ENUMERATOR) FLAG_COUNT } flag;

typedef struct flag_info {
    const char *name;  /* without its dashes */
    const char *value; /* NULL for a switch */
    const char *help;
} flag_info;

extern const flag_info flag_table[FLAG_COUNT];

typedef uint64_t flag_set;
_Static_assert(FLAG_COUNT <= 64, "a flag_set has a bit for each flag");

#define WITH(id) ((flag_set)1 << FLAG_##id)
#define WITH_ALL(first, last) (WITH(last) * 2 - WITH(first))

#define GAME_FLAGS WITH_ALL(GAME, PACK)
#define WORLD_FLAGS WITH_ALL(DIMENSION, MEMORY)
#define LIMIT_FLAGS WITH_ALL(MAX_CELLS, PATH)
#define BUILD_FLAGS (GAME_FLAGS | WORLD_FLAGS | LIMIT_FLAGS)
#define CAMERA_FLAGS WITH_ALL(WIDTH, FOV)
/* Every command takes these, so that a script can pass the same ones to all. */
#define COMMON_FLAGS (WITH_ALL(JSON, PACK) | LIMIT_FLAGS | WITH(HELP) | WITH(VERSION))

#endif
