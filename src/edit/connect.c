#include "edit/connect.h"

#include "edit/cover.h"
#include "edit/properties.h"
#include "world/world.h"

typedef enum family { OTHER, FENCE, PANE, WALL, GATE, STAIRS } family;

/* A block where it stands. */
typedef struct spot {
    const ts_world *world;
    const ts_registry *registry;
    ts_cell cell;
    ts_state state;
    tsi_slice name;
    family family;
} spot;

enum { EVERY_SIDE = 0x3c, PIXELS = 16 };

/* How thick a layer stands for a face. */
static const double skin = 1e-4;

static family family_of(tsi_slice name)
{
    static const char *const names[] = {[FENCE] = "fence",
                                        [PANE] = "pane bars",
                                        [WALL] = "wall",
                                        [GATE] = "fence_gate",
                                        [STAIRS] = "stairs"};
    for (family kind = FENCE; kind <= STAIRS; kind++)
        if (tsi_name_is_any(name, names[kind]))
            return kind;
    return OTHER;
}

static spot spot_of(const ts_world *world, ts_cell cell, ts_state state)
{
    tsi_slice name = tsi_short_name(world->registry, state);
    return (spot){world, world->registry, cell, state, name, family_of(name)};
}

static spot beside(const spot *from, ts_face face)
{
    ts_cell cell = ts_cell_beside(from->cell, face);
    return spot_of(from->world, cell, ts_world_get(from->world, cell));
}

static bool has(const spot *block, const char *key, const char *value)
{
    return tsi_state_has(block->registry, block->state, key, value);
}

static void set(spot *block, const char *key, const char *value)
{
    block->state = tsi_state_with(block->registry, block->state, key, value);
}

static void set_flag(spot *block, const char *key, bool value)
{
    set(block, key, value ? "true" : "false");
}

static bool facing_of(const spot *block, ts_face *facing)
{
    return tsi_compass_face(tsi_slice_of(ts_state_value(block->registry, block->state, "facing")),
                            facing);
}

static bool are_across(ts_face a, ts_face b)
{
    return tsi_face_axis(a) != tsi_face_axis(b);
}

/* The walls of 1.16 have low and tall arms, and join panes. */
static bool has_tall_walls(const spot *block)
{
    return block->world->game->release >= 11600;
}

static bool collision_covers(const spot *block, ts_box space)
{
    ts_placed_shape placed = ts_world_shape(block->world, block->cell, TS_LAYER_COLLISION, NULL);
    for (int axis = 0; axis < 3; axis++) {
        space.min[axis] -= placed.shift[axis];
        space.max[axis] -= placed.shift[axis];
    }
    return tsi_shape_covers(placed.shape, space);
}

static bool is_sturdy(const spot *block, ts_face face)
{
    if (tsi_name_is_any(block->name, "leaves barrier pumpkin jack_o_lantern melon shulker_box"))
        return false;
    if (tsi_name_is_any(block->name, "soul_sand mud") || has(block, "layers", "8"))
        return true;
    ts_box square = {{0, 0, 0}, {1, 1, 1}};
    if (face % 2)
        square.min[tsi_face_axis(face)] = 1 - skin;
    else
        square.max[tsi_face_axis(face)] = skin;
    return collision_covers(block, square);
}

static bool joins(const spot *block, ts_face side)
{
    spot other = beside(block, side);
    ts_face facing;
    switch (other.family) {
    case FENCE:
        return block->family == FENCE && tsi_name_is_any(block->name, "nether_brick_fence") ==
                                             tsi_name_is_any(other.name, "nether_brick_fence");
    case GATE:
        return block->family != PANE && facing_of(&other, &facing) && are_across(facing, side);
    case PANE:
    case WALL:
        return block->family == other.family || (block->family != FENCE && has_tall_walls(block));
    default:
        return is_sturdy(&other, tsi_face_opposite(side));
    }
}

/* Whether the underside of the block above covers the middle of a wall and, unless `side` is up,
 * the strip from there to that side. */
static bool weighs_on(const spot *above, ts_face side)
{
    ts_box strip = {{7.0 / PIXELS, 0, 7.0 / PIXELS}, {9.0 / PIXELS, skin, 9.0 / PIXELS}};
    if (side != TS_FACE_UP && side % 2)
        strip.max[tsi_face_axis(side)] = 1;
    else if (side != TS_FACE_UP)
        strip.min[tsi_face_axis(side)] = 0;
    return collision_covers(above, strip);
}

static bool asks_for_post(const spot *above)
{
    if (tsi_name_is_any(above->name, "wall_torch hanging_sign"))
        return false;
    return tsi_name_is_any(above->name, "torch tripwire sign banner pressure_plate cactus_flower");
}

/* These masks have a bit for each face. */
enum {
    NORTH_SOUTH = 1 << TS_FACE_NORTH | 1 << TS_FACE_SOUTH,
    WEST_EAST = EVERY_SIDE ^ NORTH_SOUTH
};

static bool has_post(const spot *wall, const spot *above, uint32_t arms, uint32_t tall)
{
    bool is_straight = arms == NORTH_SOUTH || arms == WEST_EAST;
    if (!has_tall_walls(wall))
        return !is_straight || !ts_state_is_air(wall->registry, above->state);
    if ((above->family == WALL && has(above, "up", "true")) || !(is_straight || arms == EVERY_SIDE))
        return true;
    if ((tall & NORTH_SOUTH) == NORTH_SOUTH || (tall & WEST_EAST) == WEST_EAST)
        return false;
    return weighs_on(above, TS_FACE_UP) || asks_for_post(above);
}

static void update_wall(spot *wall, uint32_t sides)
{
    spot above = beside(wall, TS_FACE_UP);
    uint32_t arms = 0, tall = 0;
    for (ts_face side = TS_FACE_NORTH; side < TS_FACE_COUNT; side++) {
        const char *key = ts_face_name(side);
        bool joined = sides >> side & 1 ? joins(wall, side)
                                        : !has(wall, key, "none") && !has(wall, key, "false");
        bool is_tall = joined && weighs_on(&above, side);
        /* A wall has one kind of value or the other. */
        set_flag(wall, key, joined);
        set(wall, key, is_tall ? "tall" : joined ? "low" : "none");
        arms |= (uint32_t)joined << side;
        tall |= (uint32_t)is_tall << side;
    }
    set_flag(wall, "up", has_post(wall, &above, arms, tall));
}

static void update_gate(spot *gate, uint32_t sides)
{
    ts_face facing;
    if (!facing_of(gate, &facing))
        return;
    ts_face end = tsi_face_clockwise(facing), other_end = tsi_face_opposite(end);
    if (sides & (1U << end | 1U << other_end))
        set_flag(gate, "in_wall",
                 beside(gate, end).family == WALL || beside(gate, other_end).family == WALL);
}

/* Whether a stair of the same half stands on that side, and which way it faces. */
static bool find_stair(const spot *stair, ts_face side, ts_face *facing)
{
    spot other = beside(stair, side);
    return other.family == STAIRS && has(&other, "half", "top") == has(stair, "half", "top") &&
           facing_of(&other, facing);
}

static bool has_twin(const spot *stair, ts_face facing, ts_face side)
{
    ts_face other;
    return find_stair(stair, side, &other) && other == facing;
}

static const char *stair_shape(const spot *stair)
{
    ts_face facing, other;
    if (!facing_of(stair, &facing))
        return "straight";
    ts_face left = tsi_face_anticlockwise(facing);
    if (find_stair(stair, facing, &other) && are_across(facing, other) &&
        !has_twin(stair, facing, tsi_face_opposite(other)))
        return other == left ? "outer_left" : "outer_right";
    if (find_stair(stair, tsi_face_opposite(facing), &other) && are_across(facing, other) &&
        !has_twin(stair, facing, other))
        return other == left ? "inner_left" : "inner_right";
    return "straight";
}

/* `faces` has a bit for each face beyond which something changed. */
static ts_state updated_state(spot block, uint32_t faces)
{
    uint32_t sides = faces & EVERY_SIDE;
    if (block.family == WALL && faces != 1 << TS_FACE_DOWN)
        update_wall(&block, sides);
    if (block.family == GATE)
        update_gate(&block, sides);
    if (block.family == STAIRS && sides)
        set(&block, "shape", stair_shape(&block));
    for (ts_face side = TS_FACE_NORTH; side < TS_FACE_COUNT; side++)
        if ((block.family == FENCE || block.family == PANE) && sides >> side & 1)
            set_flag(&block, ts_face_name(side), joins(&block, side));
    return block.state;
}

static bool stores_connections(const ts_world *world)
{
    return world->game->edition == TS_EDITION_JAVA && !tsi_game_is_legacy(world->game);
}

ts_state tsi_connected_state(const ts_world *world, ts_cell cell, ts_state state)
{
    return stores_connections(world) ? updated_state(spot_of(world, cell, state), EVERY_SIDE)
                                     : state;
}

static ts_status update_neighbours(tsi_edit *edit, ts_cell cell, tsi_cell_list *changed,
                                   ts_error *error)
{
    const ts_world *world = edit->build->world;
    for (ts_face face = TS_FACE_DOWN; face < TS_FACE_COUNT; face++) {
        ts_cell next = ts_cell_beside(cell, face);
        ts_state before = ts_world_get(world, next);
        ts_state after = updated_state(spot_of(world, next, before), 1U << tsi_face_opposite(face));
        if (after == before)
            continue;
        TSI_TRY(tsi_edit_claim(edit, (ts_area){next, next}, error));
        TSI_TRY(tsi_edit_store(edit, next, after, error));
        if (!TSI_PUSH(edit->build->context, changed, next))
            return tsi_fail_memory(error);
    }
    return TS_OK;
}

ts_status tsi_connect_around(tsi_edit *edit, ts_cell cell, ts_error *error)
{
    if (!stores_connections(edit->build->world))
        return TS_OK;
    tsi_cell_list changed = {0};
    ts_status status = update_neighbours(edit, cell, &changed, error);
    for (size_t i = 0; i < changed.count && status == TS_OK; i++)
        status = update_neighbours(edit, changed.items[i], &changed, error);
    TSI_ARRAY_FREE(edit->build->context, &changed);
    return status;
}
