/* Which of a folder's files make up a dimension. */
#include "formats/anvil/anvil.h"
#include "formats/anvil/regions.h"

#include <stdio.h>
#include <stdlib.h>

enum { NAME_SIZE = 256, FARTHEST_REGION = TS_COORDINATE_LIMIT / 512 - 1 };

#define OVERWORLD "minecraft:overworld"
#define NETHER "minecraft:the_nether"
#define THE_END "minecraft:the_end"

tsi_anvil_file tsi_parse_anvil_name(const char *path, int32_t *x, int32_t *z)
{
    tsi_slice rest = tsi_slice_file_name(path), parts[5];
    size_t count = 0;
    while (count < TSI_COUNT_OF(parts) && tsi_list_next(&rest, '.', &parts[count]))
        count++;
    if (count != 4 || !tsi_slice_integer(parts[1], x) || !tsi_slice_integer(parts[2], z))
        return TSI_ANVIL_OTHER;
    if (tsi_slice_is(parts[0], "c"))
        return tsi_slice_is(parts[3], "mcc") ? TSI_ANVIL_MCC : TSI_ANVIL_OTHER;
    if (!tsi_slice_is(parts[0], "r") || *x < -FARTHEST_REGION || *x > FARTHEST_REGION ||
        *z < -FARTHEST_REGION || *z > FARTHEST_REGION)
        return TSI_ANVIL_OTHER;
    return tsi_slice_is(parts[3], "mca")   ? TSI_ANVIL_MCA
           : tsi_slice_is(parts[3], "mcr") ? TSI_ANVIL_MCR
                                           : TSI_ANVIL_OTHER;
}

static tsi_slice drop_start(tsi_slice text, size_t length)
{
    return (tsi_slice){text.text + length, text.length - length};
}

/* The one spelling of a dimension's name. */
static void spell(tsi_slice given, char name[NAME_SIZE])
{
    static const char *const known[][2] = {
        {"overworld,0", OVERWORLD}, {"nether,the_nether,-1", NETHER}, {"end,the_end,1", THE_END}};
    int32_t number;
    if (tsi_slice_starts_with(given, "DIM") && tsi_slice_integer(drop_start(given, 3), &number))
        given = drop_start(given, 3);
    if (tsi_slice_starts_with(given, "minecraft:"))
        given = drop_start(given, strlen("minecraft:"));
    for (size_t i = 0; i < TSI_COUNT_OF(known); i++) {
        if (tsi_list_has(tsi_slice_of(known[i][0]), ',', given))
            given = tsi_slice_of(known[i][1]);
    }
    (void)snprintf(name, NAME_SIZE, "%.*s", TSI_SLICE_ARGS(given));
}

typedef struct world_file {
    tsi_anvil_file kind;
    int32_t x, z;
    bool holds_entities;
    /* The newer layout comes before the older, and that before loose files. */
    int layout;
    char dimension[NAME_SIZE];
} world_file;

static bool classify(const char *path, world_file *file)
{
    file->kind = tsi_parse_anvil_name(path, &file->x, &file->z);
    tsi_slice folder = {path, (size_t)(tsi_slice_file_name(path).text - path)};
    file->holds_entities = tsi_slice_ends_with(folder, "entities/");
    file->layout = folder.length > 0;
    if (file->kind == TSI_ANVIL_OTHER ||
        !(folder.length == 0 || file->holds_entities || tsi_slice_ends_with(folder, "region/")))
        return false;
    size_t last_part = strlen(file->holds_entities ? "/entities/" : "/region/");
    folder.length = folder.length > last_part ? folder.length - last_part : 0;

    char text[NAME_SIZE] = "overworld";
    if (tsi_slice_starts_with(folder, "dimensions/")) {
        file->layout = 2;
        folder = drop_start(folder, strlen("dimensions/"));
    }
    if (folder.length > 0)
        (void)snprintf(text, sizeof text, "%.*s", TSI_SLICE_ARGS(folder));
    char *slash = strchr(text, '/');
    if (slash && file->layout == 2)
        *slash = ':';
    spell(tsi_slice_of(text), file->dimension);
    return true;
}

/* The game leaves .mcr files behind when it converts a world, and then ignores them. */
static int rank_of(const world_file *file)
{
    if (file->holds_entities || file->kind == TSI_ANVIL_MCC)
        return -1;
    return file->layout * 2 + (file->kind == TSI_ANVIL_MCA);
}

typedef struct overview {
    int best_rank;         /* of the wanted dimension; -1 if it has no regions */
    char names[NAME_SIZE]; /* of all that have some, with commas between them */
    size_t name_count;
    bool is_bedrock;
} overview;

static overview look_over(tsi_regions *regions, const char *wanted)
{
    overview seen = {.best_rank = -1};
    for (size_t i = 0; i < regions->folder.entry_count; i++) {
        const char *path = regions->folder.entries[i].path;
        world_file file;
        if (strcmp(path, "level.dat") == 0)
            regions->level_entry = i;
        seen.is_bedrock |= strcmp(path, "db/CURRENT") == 0;
        if (!classify(path, &file) || rank_of(&file) < 0)
            continue;
        if (strcmp(file.dimension, wanted) == 0 && rank_of(&file) > seen.best_rank)
            seen.best_rank = rank_of(&file);
        if (tsi_list_has(tsi_slice_of(seen.names), ',', tsi_slice_of(file.dimension)))
            continue;
        size_t length = strlen(seen.names);
        if (length + strlen(file.dimension) + 3 <= sizeof seen.names)
            (void)snprintf(seen.names + length, sizeof seen.names - length, "%s%.*s",
                           length > 0 ? ", " : "", NAME_SIZE - 3, file.dimension);
        seen.name_count++;
    }
    return seen;
}

static int compare_regions(const void *a, const void *b)
{
    const tsi_region *left = a, *right = b;
    if (left->z != right->z)
        return left->z < right->z ? -1 : 1;
    return (left->x > right->x) - (left->x < right->x);
}

tsi_region *tsi_regions_at(const tsi_regions *regions, int32_t x, int32_t z)
{
    size_t low = 0, high = regions->list.count;
    while (low < high) {
        tsi_region *middle = &regions->list.items[(low + high) / 2];
        if (middle->x == x && middle->z == z)
            return middle;
        if (middle->z < z || (middle->z == z && middle->x < x))
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    }
    return NULL;
}

static ts_status collect(tsi_regions *regions, const char *wanted, int rank, ts_error *error)
{
    world_file file;
    for (size_t i = 0; i < regions->folder.entry_count; i++) {
        if (classify(regions->folder.entries[i].path, &file) && rank_of(&file) == rank &&
            strcmp(file.dimension, wanted) == 0 &&
            !TSI_PUSH(regions->context, &regions->list,
                      (tsi_region){file.x, file.z, i, TSI_NO_ENTRY}))
            return tsi_fail_memory(error);
    }
    if (regions->list.count > 0)
        qsort(regions->list.items, regions->list.count, sizeof(tsi_region), compare_regions);
    for (size_t i = 0; i < regions->folder.entry_count; i++) {
        if (!classify(regions->folder.entries[i].path, &file) || file.layout != rank / 2 ||
            strcmp(file.dimension, wanted) != 0)
            continue;
        if (file.kind == TSI_ANVIL_MCC) {
            if (!TSI_PUSH(regions->context, &regions->outside,
                          (tsi_outside_chunk){{file.x, 0, file.z}, file.holds_entities, i}))
                return tsi_fail_memory(error);
            continue;
        }
        tsi_region *region = file.holds_entities ? tsi_regions_at(regions, file.x, file.z) : NULL;
        if (region)
            region->entities_entry = i;
    }
    return TS_OK;
}

ts_status tsi_regions_find(tsi_regions *regions, const char *dimension, ts_error *error)
{
    char wanted[NAME_SIZE];
    spell(tsi_slice_of(dimension ? dimension : OVERWORLD), wanted);
    overview seen = look_over(regions, wanted);
    if (!dimension && seen.best_rank < 0 && seen.name_count == 1) {
        memcpy(wanted, seen.names, sizeof wanted);
        seen = look_over(regions, wanted);
    }
    if (seen.best_rank >= 0)
        return collect(regions, wanted, seen.best_rank, error);
    if (seen.name_count > 0)
        return tsi_fail(error, TS_ERR_NOT_FOUND, "the world has no dimension %s, only %s", wanted,
                        seen.names);
    if (seen.is_bedrock)
        return tsi_fail(error, TS_ERR_UNSUPPORTED,
                        "Bedrock Edition's worlds cannot be read; export a .mcstructure");
    if (regions->level_entry == TSI_NO_ENTRY)
        return tsi_fail(error, TS_ERR_NOT_FOUND,
                        "the folder is not a world: it has no level.dat and no region files");
    return TS_OK;
}
