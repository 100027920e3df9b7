#include "draw/mesher.h"

#include "draw/region.h"
#include "trueshape/edit.h"

#include <string.h>

enum { ROW = TSI_PADDED_SIDE, SLICE = ROW * ROW };

static const ts_area section_cells = {{0, 0, 0}, {15, 15, 15}};
static const ts_area padded_cells = {{-1, -1, -1}, {16, 16, 16}};
static const int face_steps[TS_FACE_COUNT] = {-SLICE, SLICE, -ROW, ROW, -1, 1};

static int padded_index(ts_cell cell)
{
    return (cell.y + 1) * SLICE + (cell.z + 1) * ROW + cell.x + 1;
}

ts_status tsi_mesher_create(const ts_world *world, const ts_build *build,
                            const ts_mesh_options *options, tsi_mesher **mesher, ts_error *error)
{
    if (options->layer >= TS_LAYER_COUNT)
        return tsi_fail(error, TS_ERR_ARGUMENT, "there is no layer %u", (unsigned)options->layer);
    const ts_area every_section =
        tsi_area_grown((ts_area){{0, 0, 0}, {0, 0, 0}}, TS_COORDINATE_LIMIT / TS_SECTION_SIDE);
    if (options->section && !tsi_area_contains(every_section, *options->section))
        return tsi_fail(error, TS_ERR_ARGUMENT, "the section lies outside the world");
    tsi_mesher *made = tsi_alloc_zeroed(world->context, 1, sizeof *made);
    if (!made)
        return tsi_fail_memory(error);
    made->world = world;
    made->painted = tsi_if_painted(build);
    made->layer = (ts_layer)options->layer;
    made->area = tsi_drawn_area(options->area, options->cut_y);
    made->fluids = options->fluids;
    made->solid = options->solid;
    made->water = tsi_water_state(world->registry);
    made->water_look = tsi_look_of(world->registry, made->water);
    *mesher = made;
    return TS_OK;
}

void tsi_mesher_destroy(tsi_mesher *mesher)
{
    if (!mesher)
        return;
    const ts_context *context = mesher->world->context;
    TSI_ARRAY_FREE(context, &mesher->quads);
    TSI_ARRAY_FREE(context, &mesher->pieces);
    tsi_free(context, mesher);
}

void tsi_mesher_forget(tsi_mesher *mesher)
{
    memset(mesher->cache, 0, sizeof mesher->cache);
}

static tsi_surface describe(const tsi_mesher *mesher, const tsi_kind *kind)
{
    const ts_registry *registry = mesher->world->registry;
    const ts_shape *shape = kind->info.layers[mesher->layer].shape;
    tsi_surface surface = {kind, tsi_look_of(registry, kind->state),
                           ts_state_block(registry, kind->state), 0};
    /* Each state of an unknown block is a block of its own, and the first stands for them all. */
    if (ts_block_is_unknown(registry, surface.block))
        ts_registry_find_block(registry, ts_block_name(registry, surface.block), &surface.block);
    if (shape->box_count > 0)
        surface.flags |= TSI_SURFACE_BOXES;
    if (shape->is_full_cube && shape->box_count == 1 && !kind->is_shifted &&
        (mesher->solid || tsi_look_hides(&surface.look)))
        surface.flags |= TSI_SURFACE_WALL;
    if (mesher->fluids && (surface.look.is_wet || (surface.look.is_fluid && !shape->box_count)))
        surface.flags |= TSI_SURFACE_FLUID;
    for (uint32_t i = 0; i < kind->guest_count; i++) {
        if (kind->guests[i].layers >> mesher->layer & 1)
            surface.flags |= TSI_SURFACE_GUESTS;
    }
    return surface;
}

tsi_surface tsi_mesher_surface(tsi_mesher *mesher, const tsi_kind *kind)
{
    uint64_t hash = (uint64_t)(uintptr_t)kind * UINT64_C(0x9e3779b97f4a7c15);
    tsi_surface *entry = &mesher->cache[(hash >> 40) % TSI_SURFACE_CACHE];
    if (entry->kind != kind)
        *entry = describe(mesher, kind);
    return *entry;
}

const tsi_kind *tsi_mesher_kind(const tsi_mesher *mesher, ts_cell cell)
{
    if (tsi_area_contains(padded_cells, cell))
        return mesher->kinds[padded_index(cell)];
    ts_cell at = tsi_cell_add(mesher->corner, cell);
    return tsi_area_contains(mesher->area, at) ? tsi_world_kind(mesher->world, at)
                                               : mesher->world->air;
}

/* Copies the part of the padded section that lies in one of the world's sections. */
static void gather_from(tsi_mesher *mesher, ts_cell position)
{
    const tsi_section *section = tsi_world_section(mesher->world, position);
    ts_area padded = {tsi_cell_add(mesher->corner, padded_cells.min),
                      tsi_cell_add(mesher->corner, padded_cells.max)};
    ts_area part = tsi_area_intersection(tsi_section_area(position), padded);
    tsi_surface surface = tsi_mesher_surface(mesher, mesher->world->air);
    TSI_FOR_CELLS (cell, part) {
        const tsi_kind *kind =
            section ? tsi_section_kind(section, tsi_index_of(cell)) : mesher->world->air;
        if (kind != surface.kind)
            surface = tsi_mesher_surface(mesher, kind);
        int index = padded_index(tsi_cell_subtract(cell, mesher->corner));
        bool is_drawn = tsi_area_contains(mesher->area, cell);
        mesher->kinds[index] = is_drawn ? kind : mesher->world->air;
        mesher->flags[index] = is_drawn ? surface.flags : surface.flags & TSI_SURFACE_GUESTS;
    }
}

static void add_quad(tsi_mesher *mesher, ts_quad quad, const ts_box *flat)
{
    ts_cell offset = tsi_cell_subtract(mesher->corner, mesher->origin);
    const double by[3] = {offset.x, offset.y, offset.z};
    for (int axis = 0; axis < 3; axis++) {
        quad.min[axis] = (float)(flat->min[axis] + by[axis]);
        quad.max[axis] = (float)(flat->max[axis] + by[axis]);
    }
    if (!TSI_PUSH(mesher->world->context, &mesher->quads, quad))
        mesher->failed = true;
}

static void add_cell_side(tsi_mesher *mesher, ts_quad quad, ts_cell cell)
{
    ts_box flat = {{cell.x, cell.y, cell.z}, {cell.x + 1, cell.y + 1, cell.z + 1}};
    int axis = tsi_face_axis((ts_face)quad.face);
    flat.min[axis] = flat.max[axis] = quad.face & 1 ? flat.max[axis] : flat.min[axis];
    add_quad(mesher, quad, &flat);
}

static ts_state quad_state(const tsi_mesher *mesher, const tsi_surface *surface)
{
    return mesher->by_block ? ts_block_first_state(mesher->world->registry, surface->block)
                            : surface->kind->state;
}

/* All but the corners of a quad on this side of a block. */
static ts_quad block_quad(const tsi_mesher *mesher, const tsi_surface *surface, ts_cell cell,
                          ts_face face)
{
    const tsi_kind *kind = surface->kind;
    ts_quad quad = {.state = quad_state(mesher, surface),
                    .face = (uint8_t)face,
                    .accuracy = (uint8_t)kind->info.layers[mesher->layer].accuracy,
                    .flags = kind->info.footprint_count ? TS_QUAD_MULTI_BLOCK : 0};
    if (mesher->painted)
        quad.paint = ts_build_paint_at(mesher->painted, tsi_cell_add(mesher->corner, cell), face);
    quad.colour = tsi_painted_colour(surface->look.colour, quad.paint);
    return quad;
}

static void add_exposed(tsi_mesher *mesher, const tsi_surface *surface, ts_cell cell, ts_face face)
{
    ts_quad quad = block_quad(mesher, surface, cell, face);
    for (uint32_t box = 0; box < surface->kind->info.layers[mesher->layer].shape->box_count;
         box++) {
        tsi_find_exposed(mesher, surface, cell, box, face);
        for (size_t i = 0; i < mesher->pieces.count; i++)
            add_quad(mesher, quad, &mesher->pieces.items[i]);
    }
}

/* Most faces are a cube's, against another cube or against nothing, and need no cutting. */
static void add_block(tsi_mesher *mesher, ts_cell cell, int index)
{
    const uint8_t *flags = &mesher->flags[index];
    tsi_surface surface = {0};
    for (ts_face face = 0; face < TS_FACE_COUNT; face++) {
        uint8_t beyond = flags[face_steps[face]];
        if (*flags & beyond & TSI_SURFACE_WALL)
            continue;
        if (!surface.kind)
            surface = tsi_mesher_surface(mesher, mesher->kinds[index]);
        if ((*flags & (TSI_SURFACE_WALL | TSI_SURFACE_GUESTS)) == TSI_SURFACE_WALL &&
            !(beyond & (TSI_SURFACE_BOXES | TSI_SURFACE_GUESTS)))
            add_cell_side(mesher, block_quad(mesher, &surface, cell, face), cell);
        else
            add_exposed(mesher, &surface, cell, face);
    }
}

static void add_fluid(tsi_mesher *mesher, ts_cell cell, int index)
{
    for (ts_face face = 0; face < TS_FACE_COUNT; face++) {
        if (mesher->flags[index + face_steps[face]] & (TSI_SURFACE_FLUID | TSI_SURFACE_WALL))
            continue;
        tsi_surface surface = tsi_mesher_surface(mesher, mesher->kinds[index]);
        bool is_own = surface.look.is_fluid;
        ts_quad quad = {.state = is_own ? quad_state(mesher, &surface) : mesher->water,
                        .colour = is_own ? surface.look.colour : mesher->water_look.colour,
                        .face = (uint8_t)face,
                        .flags = TS_QUAD_FLUID};
        add_cell_side(mesher, quad, cell);
    }
}

ts_status tsi_mesh_section(tsi_mesher *mesher, ts_cell section, ts_error *error)
{
    if (!tsi_world_section(mesher->world, section))
        return TS_OK;
    mesher->corner = tsi_section_area(section).min;
    const ts_area around = {{-1, -1, -1}, {1, 1, 1}};
    TSI_FOR_CELLS (step, around)
        gather_from(mesher, tsi_cell_add(section, step));

    size_t first = mesher->quads.count;
    TSI_FOR_CELLS (cell, section_cells) {
        int index = padded_index(cell);
        uint8_t flags = mesher->flags[index];
        if (flags & TSI_SURFACE_BOXES)
            add_block(mesher, cell, index);
        if ((flags & (TSI_SURFACE_FLUID | TSI_SURFACE_WALL)) == TSI_SURFACE_FLUID)
            add_fluid(mesher, cell, index);
    }
    if (mesher->failed)
        return tsi_fail_memory(error);
    return tsi_merge_quads(mesher->world->context, &mesher->quads, first, error);
}
