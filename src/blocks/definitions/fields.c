/* What the properties of a definition mean. */
#include "base/slice.h"
#include "blocks/definitions/definitions.h"
#include "blocks/rotation.h"

static const char *const role_names[TSI_ROLE_COUNT] = {
    [TSI_ROLE_ALLOW_ALL_ROTATIONS] = "AllowAllRotations",
    [TSI_ROLE_ALLOWED_ROTATIONS] = "AllowedRotations",
    [TSI_ROLE_CLASS] = "Class",
    [TSI_ROLE_COLLIDABLE] = "collidable",
    [TSI_ROLE_COLLIDE] = "Collide",
    [TSI_ROLE_CREATIVE_MODE] = "CreativeMode",
    [TSI_ROLE_EXTENDS] = "Extends",
    [TSI_ROLE_FILTER_TAGS] = "FilterTags",
    [TSI_ROLE_GROUP] = "Group",
    [TSI_ROLE_MAP_COLOUR] = "Map.Color",
    [TSI_ROLE_MATERIAL] = "Material",
    [TSI_ROLE_MIRROR_SIBLING] = "MirrorSibling",
    [TSI_ROLE_MODEL] = "Model",
    [TSI_ROLE_MULTI_BLOCK_DIM] = "MultiBlockDim",
    [TSI_ROLE_MULTI_BLOCK_LAYER_0] = "MultiBlockLayer0",
    [TSI_ROLE_ONLY_SIMPLE_ROTATIONS] = "OnlySimpleRotations",
    [TSI_ROLE_OVERSIZED_BOUNDS] = "OversizedBounds",
    [TSI_ROLE_PATH] = "Path",
    [TSI_ROLE_SHAPE] = "Shape",
    [TSI_ROLE_SHAPE_CATEGORIES] = "ShapeCategories",
    [TSI_ROLE_TEXTURE] = "Texture",
    [TSI_ROLE_WATER_CLIP_PLANE] = "WaterClipPlane",
    [TSI_ROLE_WATER_FLOW] = "WaterFlow",
};

tsi_role tsi_role_of(const char *name)
{
    for (int role = TSI_ROLE_NONE + 1; role < TSI_ROLE_COUNT; role++)
        if (strcmp(role_names[role], name) == 0)
            return (tsi_role)role;
    return TSI_ROLE_NONE;
}

void tsi_definition_roles(const tsi_definition *definition, const char *values[TSI_ROLE_COUNT])
{
    for (int role = 0; role < TSI_ROLE_COUNT; role++)
        values[role] = NULL;
    for (uint32_t i = 0; i < definition->pair_count; i++)
        values[definition->pairs[i].key->role] = definition->pairs[i].value;
}

uint8_t tsi_open_faces(const char *water_flow)
{
    static const char *const letters[TS_FACE_COUNT] = {"T", "B", "N", "W", "S", "E"};
    tsi_slice list = tsi_slice_trim(tsi_slice_of(water_flow));
    bool all = tsi_slice_is(list, "permitted");
    uint8_t open = 0;
    for (int slot = 0; slot < TS_FACE_COUNT; slot++)
        if (all || tsi_list_has(list, ',', tsi_slice_of(letters[slot])))
            open |= (uint8_t)(1U << slot);
    return open;
}

static bool is_true(const char *value)
{
    return value && tsi_slice_is(tsi_slice_trim(tsi_slice_of(value)), "true");
}

static bool read_rotations(const char *const *values, ts_definition *shown)
{
    tsi_slice shape = tsi_slice_of(shown->shape);
    shown->allowed_rotations = TSI_ROTATIONS_NO_45;
    if (tsi_slice_is(shape, "ModelEntity") || tsi_slice_starts_with(shape, "DistantDeco") ||
        is_true(values[TSI_ROLE_ALLOW_ALL_ROTATIONS]))
        shown->allowed_rotations |= TSI_ROTATIONS_BASIC_45;
    if (is_true(values[TSI_ROLE_ONLY_SIMPLE_ROTATIONS]))
        shown->allowed_rotations &= ~(uint32_t)TSI_ROTATIONS_ADVANCED;

    tsi_slice names = tsi_slice_trim(tsi_slice_of(values[TSI_ROLE_ALLOWED_ROTATIONS]));
    if (names.length == 0)
        return true;
    uint32_t allowed = 0;
    for (tsi_slice name; tsi_list_next(&names, ',', &name);) {
        uint32_t set = 0;
        if (name.length > 0 && !tsi_rotation_set(name.text, name.length, &set))
            return false;
        allowed |= set;
    }
    shown->allowed_rotations = allowed;
    return true;
}

static bool read_multi_block(const char *value, uint32_t size[3])
{
    size[0] = size[1] = size[2] = 1;
    int32_t sides[3];
    if (!value || !*value)
        return true;
    if (!tsi_list_integers(tsi_slice_of(value), sides, 3))
        return false;
    for (int axis = 0; axis < 3; axis++)
        if (sides[axis] < 1 || sides[axis] > TSI_MULTI_BLOCK_SIDE_LIMIT)
            return false;
    if (sides[0] * sides[1] * sides[2] > TSI_MULTI_BLOCK_CELL_LIMIT)
        return false;
    for (int axis = 0; axis < 3; axis++)
        size[axis] = (uint32_t)sides[axis];
    return true;
}

static bool read_map_colour(const char *value, uint32_t *colour)
{
    int32_t parts[3];
    if (!value || !*value)
        return true;
    if (!tsi_list_integers(tsi_slice_of(value), parts, 3) ||
        ((uint32_t)parts[0] | (uint32_t)parts[1] | (uint32_t)parts[2]) > UINT8_MAX)
        return false;
    *colour = 0xff000000U | (uint32_t)(parts[0] << 16 | parts[1] << 8 | parts[2]);
    return true;
}

static void read_collide(const char *value, const tsi_map *soft_materials,
                         tsi_definition *definition)
{
    static const char *const others[] = {"melee", "bullet", "rocket", "arrow", "sight"};
    ts_definition *shown = &definition->shown;
    uint32_t unused;
    shown->stops_movement =
        value ? tsi_slice_contains(tsi_slice_of(value), tsi_slice_of("movement"))
              : !tsi_map_find(soft_materials, shown->material, strlen(shown->material), &unused);
    definition->stops_anything = shown->stops_movement;
    for (size_t i = 0; value && !definition->stops_anything && i < TSI_COUNT_OF(others); i++)
        definition->stops_anything =
            tsi_slice_contains(tsi_slice_of(value), tsi_slice_of(others[i]));
}

/* NULL if memory ran out. */
static const char *join_categories(tsi_arena *arena, const char *const *values)
{
    tsi_slice lists[] = {tsi_slice_of(values[TSI_ROLE_GROUP]),
                         tsi_slice_of(values[TSI_ROLE_FILTER_TAGS]),
                         tsi_slice_of(values[TSI_ROLE_SHAPE_CATEGORIES])};
    char *joined =
        tsi_arena_alloc(arena, lists[0].length + lists[1].length + lists[2].length + 3, 1);
    size_t length = 0;
    for (size_t i = 0; joined && i < TSI_COUNT_OF(lists); i++) {
        tsi_slice earlier = {joined, length};
        for (tsi_slice item; tsi_list_next(&lists[i], ',', &item);) {
            if (item.length == 0 || tsi_list_has(earlier, ',', item))
                continue;
            if (length > 0)
                joined[length++] = ',';
            memcpy(joined + length, item.text, item.length);
            length += item.length;
        }
    }
    return joined;
}

ts_status tsi_definition_derive(ts_definitions *definitions, tsi_definition *definition,
                                const tsi_map *soft_materials, const char **faulty, ts_error *error)
{
    const char *values[TSI_ROLE_COUNT];
    tsi_definition_roles(definition, values);
    ts_definition *shown = &definition->shown;
    shown->shape = tsi_slice_of(values[TSI_ROLE_SHAPE]).text;
    shown->model = tsi_slice_of(values[TSI_ROLE_MODEL]).text;
    shown->material = tsi_slice_of(values[TSI_ROLE_MATERIAL]).text;
    shown->texture = tsi_slice_of(values[TSI_ROLE_TEXTURE]).text;
    shown->is_terrain = tsi_slice_is(tsi_slice_of(shown->shape), "Terrain");
    read_collide(values[TSI_ROLE_COLLIDE], soft_materials, definition);

    *faulty = NULL;
    if (!read_rotations(values, shown))
        *faulty = role_names[TSI_ROLE_ALLOWED_ROTATIONS];
    if (!read_map_colour(values[TSI_ROLE_MAP_COLOUR], &shown->map_colour))
        *faulty = role_names[TSI_ROLE_MAP_COLOUR];
    if (!read_multi_block(values[TSI_ROLE_MULTI_BLOCK_DIM], shown->multi_block))
        *faulty = role_names[TSI_ROLE_MULTI_BLOCK_DIM];

    shown->colour =
        shown->map_colour ? shown->map_colour : tsi_guess_colour(shown->name, shown->material);
    shown->categories = join_categories(&definitions->arena, values);
    return shown->categories ? TS_OK : tsi_fail_memory(error);
}
