#include "player/terrain.h"

#include "player/stance.h"

/* A body is in the cells that it overlaps by more than this. */
#define INSIDE_MARGIN 0.001
#define FLUID_SURFACE (8.0 / 9)
#define LANDING_DEPTH ((double)0.2F)

static const tsi_traits *traits_at(const tsi_walker *walker, ts_cell cell)
{
    return &tsi_world_kind(walker->mover.contact.world, cell)->info.traits;
}

static ts_area cells_inside(const tsi_walker *walker)
{
    ts_box inner = tsi_box_grown(&walker->mover.body, -INSIDE_MARGIN);
    return tsi_box_cells(&inner);
}

static ts_cell feet_cell(const tsi_walker *walker)
{
    return tsi_cell_of(walker->player->position);
}

static bool is_in_reach(const tsi_walker *walker, ts_cell cell, double beyond_body)
{
    const double *position = walker->player->position;
    double reach = walker->width / 2 + beyond_body;
    return fabs(cell.x + 0.5 - position[0]) < reach && fabs(cell.z + 0.5 - position[2]) < reach;
}

/* A cell in the column that the player stands on. */
static ts_cell ground_column(const tsi_walker *walker)
{
    const ts_player *player = walker->player;
    if (!walker->rules->tracks_support)
        return feet_cell(walker);
    if (player->has_support && is_in_reach(walker, player->support, 2))
        return player->support;
    if (!player->on_ground)
        return feet_cell(walker);
    /* A new player has no support yet, and one who has been moved has one from elsewhere. Only a
     * block under the body will do, as the tuned paths look for traits nowhere else. */
    ts_box slice = walker->mover.body;
    slice.max[1] = slice.min[1];
    slice.min[1] -= TSI_SUPPORT_DEPTH;
    tsi_nearest_block nearest = tsi_nearest_block_to(player->position);
    tsi_contact_nearest(&walker->mover.contact, &slice, &nearest);
    bool is_under = nearest.distance < INFINITY && is_in_reach(walker, nearest.cell, 0.499);
    return is_under ? nearest.cell : feet_cell(walker);
}

/* The block `depth` below the feet; with no depth, the one below their cell. */
static const tsi_traits *traits_below(const tsi_walker *walker, double depth)
{
    const ts_player *player = walker->player;
    ts_cell cell = ground_column(walker);
    cell.y =
        depth == 0 ? tsi_floor(player->position[1]) - 1 : tsi_floor(player->position[1] - depth);
    return traits_at(walker, cell);
}

static const tsi_traits *ground_traits(const tsi_walker *walker)
{
    return traits_below(walker, walker->rules->ground_depth);
}

bool tsi_is_in_fluid(const tsi_walker *walker)
{
    ts_area cells = cells_inside(walker);
    double feet = walker->mover.body.min[1] + INSIDE_MARGIN;
    TSI_FOR_CELLS (cell, cells)
        if ((traits_at(walker, cell)->flags & TSI_TRAIT_FLUID) &&
            (feet <= cell.y + FLUID_SURFACE ||
             (traits_at(walker, ts_cell_beside(cell, TS_FACE_UP))->flags & TSI_TRAIT_FLUID)))
            return true;
    return false;
}

static bool is_climbable(const tsi_walker *walker, const tsi_traits *feet)
{
    if (feet->flags & TSI_TRAIT_CLIMBABLE)
        return true;
    if (!walker->rules->trapdoors_climb || !(feet->flags & TSI_TRAIT_OPEN_TRAPDOOR))
        return false;
    const tsi_traits *below = traits_at(walker, ts_cell_beside(feet_cell(walker), TS_FACE_DOWN));
    return (below->flags & TSI_TRAIT_LADDER) && below->facing == feet->facing;
}

/* The feet's cell comes first. 1 if neither block has a factor. */
static float factor_of(const tsi_walker *walker, float feet, float ground, ts_setting setting)
{
    float factor = feet != 0 ? feet : ground;
    if (factor == 0)
        return 1;
    return tsi_setting_is_given(&walker->settings, setting)
               ? tsi_float_setting(&walker->settings, setting)
               : factor;
}

void tsi_find_footing(const tsi_walker *walker, tsi_footing *footing)
{
    const tsi_traits *feet = traits_at(walker, feet_cell(walker)), *ground = ground_traits(walker);
    if (ground->slipperiness != 0)
        footing->slipperiness = ground->slipperiness;
    footing->jump_factor =
        factor_of(walker, feet->jump_factor, ground->jump_factor, TS_SETTING_BLOCK_JUMP_FACTOR);
    footing->climbs = is_climbable(walker, feet);
    footing->holds_sneakers = !(feet->flags & TSI_TRAIT_SCAFFOLDING);
}

static void land(tsi_walker *walker, double fall_speed)
{
    if (!walker->player->hit_vertical || tsi_holds_key(walker, TS_KEY_SNEAK))
        return;
    const tsi_traits *floor = traits_below(walker, LANDING_DEPTH);
    if (floor->bounce != 0 && fall_speed < 0)
        walker->rise = -fall_speed * floor->bounce;
    double vertical = fabs(walker->rise);
    if ((floor->flags & TSI_TRAIT_DRAGS_STEPS) && walker->player->on_ground && vertical < 0.1)
        walker->level_velocity *= 0.4 + vertical * 0.2;
}

/* Honey, whose box is a sixteenth smaller than its cell. */
static void slide_down_side(tsi_walker *walker, ts_cell cell)
{
    ts_player *player = walker->player;
    double beside = 0.4375 + walker->width / 2;
    if (player->on_ground || player->position[1] > cell.y + 0.9375 - TSI_EPSILON ||
        walker->rise >= -0.08)
        return;
    if (fabs(cell.x + 0.5 - player->position[0]) + TSI_EPSILON <= beside &&
        fabs(cell.z + 0.5 - player->position[2]) + TSI_EPSILON <= beside)
        return;
    if (walker->rise < -0.13)
        walker->level_velocity *= -0.05 / walker->rise;
    walker->rise = -0.05;
    player->fall_distance = 0;
}

/* The binary64 number that was meant by a binary32 one of up to six decimals. */
static double as_written(float factor)
{
    return floor(factor * 1e6 + 0.5) / 1e6;
}

static void feel_inside(tsi_walker *walker, ts_cell cell, const tsi_traits *feet)
{
    const tsi_traits *traits = traits_at(walker, cell);
    if (traits->speed_factor != 0 && !walker->rules->slows_once)
        walker->level_velocity *=
            as_written(factor_of(walker, traits->speed_factor, 0, TS_SETTING_BLOCK_SPEED_FACTOR));
    if (traits->flags & TSI_TRAIT_SLOWS_SLIDES)
        slide_down_side(walker, cell);
    bool sticks = traits->stuck[0] != 0 || traits->stuck[1] != 0 || traits->stuck[2] != 0;
    if (sticks && !(traits->flags & ~feet->flags & TSI_TRAIT_POWDER_SNOW)) {
        memcpy(walker->player->stuck, traits->stuck, sizeof traits->stuck);
        walker->player->fall_distance = 0;
    }
}

void tsi_feel_terrain(tsi_walker *walker, double fall_speed)
{
    land(walker, fall_speed);
    const tsi_traits *feet = traits_at(walker, feet_cell(walker));
    ts_area cells = cells_inside(walker);
    TSI_FOR_CELLS (cell, cells)
        feel_inside(walker, cell, feet);
    if (walker->rules->slows_once)
        walker->level_velocity *=
            (double)factor_of(walker, feet->speed_factor, ground_traits(walker)->speed_factor,
                              TS_SETTING_BLOCK_SPEED_FACTOR);

    bool presses = walker->player->hit_horizontal ||
                   (walker->rules->jump_climbs && tsi_holds_key(walker, TS_KEY_JUMP));
    bool climbs_snow =
        (feet->flags & TSI_TRAIT_POWDER_SNOW) && (walker->input->flags & TS_INPUT_WALKS_ON_SNOW);
    if (presses && (climbs_snow || is_climbable(walker, feet)))
        walker->rise = tsi_setting(&walker->settings, TS_SETTING_CLIMB_SPEED);
}
