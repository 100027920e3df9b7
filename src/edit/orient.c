/* Which way round a block goes: the next way, and the way that a click gives. */
#include "base/cells.h"
#include "edit/properties.h"
#include "trueshape/edit.h"

#include <math.h>
#include <stdio.h>

/* These count like an odometer's wheels, the first fastest. */
static const char *const wheels[] = {"facing",
                                     "axis",
                                     "rotation",
                                     "orientation",
                                     "minecraft:cardinal_direction",
                                     "facing_direction",
                                     "weirdo_direction",
                                     "direction",
                                     "ground_sign_direction",
                                     "pillar_axis",
                                     "face",
                                     "half",
                                     "type",
                                     "upside_down_bit",
                                     "minecraft:vertical_half"};

/* A value's place on its wheel; negative if it is not a way round, as a slab's "double". */
static int32_t wheel_position(tsi_slice key, tsi_slice value, int32_t listed_at)
{
    static const char *const facings[] = {"north", "east", "south", "west", "up", "down"};
    if (tsi_name_is_any(key, "half type"))
        return tsi_slice_is(value, "bottom") ? 0 : tsi_slice_is(value, "top") ? 1 : -1;
    for (size_t i = 0; i < TSI_COUNT_OF(facings); i++)
        if (tsi_slice_is(value, facings[i]))
            return (int32_t)i;
    return listed_at;
}

/* Moves a wheel on by one. Returns false if it came round to its start, or cannot move. */
static bool advance(const ts_registry *registry, const char *key, ts_state *state)
{
    const tsi_block *block = tsi_state_entry(registry, *state);
    int32_t index = tsi_block_find_property(block, key, strlen(key));
    if (index < 0)
        return false;
    const tsi_property *property = &block->properties[index];
    const char *value = ts_state_value(registry, *state, key);
    int32_t here = wheel_position(tsi_slice_of(key), tsi_slice_of(value),
                                  tsi_property_find_value(property, value, strlen(value)));
    int64_t nearest = INT64_MAX;
    for (uint32_t i = 0; i < property->value_count && here >= 0; i++) {
        int32_t there =
            wheel_position(tsi_slice_of(key), tsi_slice_of(property->values[i]), (int32_t)i);
        int64_t order = there > here ? there : (int64_t)there + INT32_MAX;
        if (there >= 0 && order < nearest) {
            nearest = order;
            value = property->values[i];
        }
    }
    *state = tsi_state_with(registry, *state, key, value);
    return nearest < INT32_MAX;
}

static bool is_wheel(tsi_slice key, tsi_slice value)
{
    for (size_t i = 0; i < TSI_COUNT_OF(wheels); i++)
        if (tsi_slice_is(key, wheels[i]))
            return wheel_position(key, value, 0) >= 0;
    return false;
}

static bool differ_only_in_wheels(const tsi_properties *a, const tsi_properties *b)
{
    bool differ = false;
    if (!tsi_slice_equal(a->name, b->name) || a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        if (tsi_slice_equal(a->values[i], b->values[i]))
            continue;
        if (!is_wheel(a->keys[i], a->values[i]) || !is_wheel(b->keys[i], b->values[i]))
            return false;
        differ = true;
    }
    return differ;
}

static ts_state next_metadata(const ts_registry *registry, const tsi_block *block, ts_state state)
{
    tsi_properties own, other;
    tsi_properties_read(registry, state, &own);
    for (uint32_t step = 1; step < block->state_count; step++) {
        ts_state next =
            block->first_state + (state - block->first_state + step) % block->state_count;
        tsi_properties_read(registry, next, &other);
        /* Unused metadata reads as some other value does, which the second test sees. */
        if (differ_only_in_wheels(&own, &other) &&
            tsi_properties_nearest(registry, state, &other) == next)
            return next;
    }
    return state;
}

static ts_state next_index(const ts_registry *registry, const tsi_block *block, ts_state state)
{
    uint32_t rotation = ts_state_rotation(registry, state);
    for (uint32_t step = 1; step < TS_ROTATION_COUNT; step++) {
        uint32_t next = (rotation + step) % TS_ROTATION_COUNT;
        if (block->allowed_rotations >> next & 1)
            return state - rotation + next;
    }
    return state;
}

ts_state ts_state_next_rotation(const ts_registry *registry, ts_state state)
{
    const tsi_block *block = tsi_state_entry(registry, state);
    if (!block)
        return state;
    if (block->rotation_count > 1)
        return next_index(registry, block, state);
    if (block->legacy_id >= 0)
        return next_metadata(registry, block, state);
    for (size_t i = 0; i < TSI_COUNT_OF(wheels); i++)
        if (advance(registry, wheels[i], &state))
            break;
    return state;
}

typedef struct click {
    ts_face face;       /* of the block that was clicked */
    ts_face level_look; /* the nearest compass direction */
    ts_face look;       /* the nearest of all six */
    bool is_high;       /* on an underside, or above the middle of a side */
} click;

static click read_click(const ts_hit *hit, const double look[3])
{
    int level = fabs(look[0]) > fabs(look[2]) ? 0 : 2;
    int axis = fabs(look[1]) > fabs(look[level]) ? 1 : level;
    ts_face face = hit->face < TS_FACE_COUNT ? (ts_face)hit->face : TS_FACE_UP;
    return (click){face, tsi_face_of(level, look[level] > 0), tsi_face_of(axis, look[axis] > 0),
                   face == TS_FACE_DOWN ||
                       (face != TS_FACE_UP && hit->point[1] - hit->cell.y > 0.5)};
}

static ts_face facing_for(const tsi_properties *block, click made)
{
    tsi_slice name = block->name;
    bool on_side = made.face >= TS_FACE_NORTH;
    if (tsi_name_is_any(name, "rod shulker_box cluster bud"))
        return made.face;
    if (tsi_name_is_any(name, "hopper"))
        return on_side ? tsi_face_opposite(made.face) : TS_FACE_DOWN;
    if (tsi_name_is_any(name, "observer"))
        return made.look;
    if (tsi_name_is_any(name, "piston dispenser dropper barrel command_block"))
        return tsi_face_opposite(made.look);
    if (tsi_name_is_any(name, "anvil"))
        return tsi_face_clockwise(made.level_look);
    if (tsi_properties_value(block, "face").length > 0)
        return on_side ? made.face : made.level_look;
    if (tsi_name_is_any(name, "stairs door bed fence_gate campfire bell decorated_pot cocoa"))
        return made.level_look;
    bool hangs = tsi_name_is_any(name, "trapdoor ladder tripwire_hook") ||
                 tsi_slice_contains(name, tsi_slice_of("wall_"));
    return hangs && on_side ? made.face : tsi_face_opposite(made.level_look);
}

static int sign_rotation(tsi_slice name, const double look[3])
{
    const double sixteenths_per_radian = 8 / 3.141592653589793;
    double yaw = atan2(-look[0], look[2]) * sixteenths_per_radian;
    int half_turn = tsi_name_is_any(name, "skull head") ? 0 : 8;
    return isfinite(yaw) ? ((int)floor(yaw + 0.5) + 16 + half_turn) % 16 : 0;
}

ts_state ts_state_for_click(const ts_registry *registry, ts_state state, const ts_hit *hit,
                            const double look[3])
{
    static const char *const axes[] = {"x", "y", "z"};
    static const char *const halves[] = {"half", "type"};
    click made = read_click(hit, look);
    tsi_properties block;
    tsi_properties_read(registry, state, &block);

    char rotation[16];
    snprintf(rotation, sizeof rotation, "%d", sign_rotation(block.name, look));
    tsi_properties_set(&block, "rotation", rotation);
    tsi_properties_set(&block, "facing", ts_face_name(facing_for(&block, made)));
    tsi_properties_set(&block, "axis", axes[tsi_face_axis(made.face)]);
    tsi_properties_set(&block, "hanging", made.face == TS_FACE_DOWN ? "true" : "false");
    tsi_properties_set(&block, "face",
                       made.face == TS_FACE_UP     ? "floor"
                       : made.face == TS_FACE_DOWN ? "ceiling"
                                                   : "wall");
    for (size_t i = 0; i < TSI_COUNT_OF(halves); i++)
        if (is_wheel(tsi_slice_of(halves[i]), tsi_properties_value(&block, halves[i])))
            tsi_properties_set(&block, halves[i], made.is_high ? "top" : "bottom");
    return tsi_properties_nearest(registry, state, &block);
}
