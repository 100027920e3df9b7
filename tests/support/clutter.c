#include "support/clutter.h"

#include "base/cells.h"
#include "world/section.h"

static void add_block(ts_pack *pack, const char *name, const ts_box *boxes, size_t count)
{
    ts_part part = {.size = sizeof part, .boxes = boxes, .box_count = count};
    assert_ok(ts_pack_add_block(pack, name, &test_error));
    assert_ok(ts_pack_add_part(pack, TS_LAYER_SELECTION, &part, &test_error));
}

scene clutter_open(const char *game)
{
    static const ts_box mast[] = {{{0.25, -0.5, 0.25}, {0.75, 2.5, 0.75}},
                                  {{-1.25, 2, 0.4}, {2.25, 2.25, 0.6}}};
    static const ts_box cloud[] = {{{1, 1, -2}, {3, 2, -1}}};
    static const ts_box crate[] = {{{0, 0, 0}, {2, 1, 1}}};
    static const ts_cell covered[] = {{1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
    scene place = scene_open(game);
    ts_pack *pack;
    assert_ok(ts_pack_begin(place.registry, "clutter", &pack, &test_error));
    add_block(pack, "test:mast", mast, COUNT_OF(mast));
    add_block(pack, "test:cloud", cloud, COUNT_OF(cloud));
    add_block(pack, "test:crate", crate, COUNT_OF(crate));
    assert_ok(ts_pack_set_footprint(pack, covered, COUNT_OF(covered), &test_error));
    assert_ok(ts_pack_commit(pack, &test_error));
    return place;
}

/* Any state of a cube, a shaped block, a shifted one or one of those above. */
static ts_state clutter_state(scene place, random_source *random)
{
    static const char *const names[] = {
        "stone",     "stone",       "stone",       "stone",      "glass",       "oak_stairs",
        "oak_slab",  "oak_fence",   "fence",       "glass_pane", "bamboo",      "cobblestone_wall",
        "poppy",     "scaffolding", "piston_head", "hopper",     "lever",       "chest",
        "test:mast", "test:cloud",  "test:crate",  "water",      "powder_snow", "iron_door"};
    ts_block block;
    while (!ts_registry_find_block(place.registry, names[random_below(random, COUNT_OF(names))],
                                   &block))
        continue;
    return ts_block_first_state(place.registry, block) +
           random_below(random, ts_block_state_count(place.registry, block));
}

ts_cell clutter_cell(ts_area area, random_source *random)
{
    ts_cell cell;
    cell.x = random_int(random, area.min.x, area.max.x);
    cell.y = random_int(random, area.min.y, area.max.y);
    cell.z = random_int(random, area.min.z, area.max.z);
    return cell;
}

void clutter_scatter(scene place, ts_area area, int count, random_source *random)
{
    for (int i = 0; i < count; i++) {
        ts_cell cell = clutter_cell(area, random);
        assert_ok(ts_world_set(place.world, cell, clutter_state(place, random), &test_error));
    }
}

static void set_section(scene place, ts_area area, ts_cell section, random_source *random)
{
    ts_state palette[12] = {ts_registry_air(place.registry)};
    uint16_t indices[TS_SECTION_CELLS] = {0};
    for (size_t i = 1; i < COUNT_OF(palette); i++)
        palette[i] = clutter_state(place, random);
    ts_area inside = tsi_area_intersection(area, tsi_section_cells(section));
    for (uint64_t left = tsi_area_cells(inside) / 16; left > 0; left--) {
        uint32_t index = tsi_index_of(clutter_cell(inside, random));
        indices[index] = (uint16_t)random_below(random, COUNT_OF(palette));
    }
    assert_ok(ts_world_set_section(place.world, section, palette, COUNT_OF(palette), indices,
                                   &test_error));
}

void clutter_edit(scene place, ts_area area, random_source *random)
{
    ts_cell cell = clutter_cell(area, random);
    ts_state air = ts_registry_air(place.registry);
    ts_state state = random_below(random, 3) ? air : clutter_state(place, random);
    uint32_t choice = random_below(random, 200);
    if (choice == 0) {
        assert_ok(ts_world_unload_section(place.world, tsi_section_of(cell), &test_error));
    } else if (choice < 3) {
        set_section(place, area, tsi_section_of(cell), random);
    } else if (choice < 5) {
        ts_cell corner = tsi_cell_add(cell, clutter_cell((ts_area){{0}, {11, 3, 11}}, random));
        ts_area filled = tsi_area_intersection(area, (ts_area){cell, corner});
        assert_ok(ts_world_fill(place.world, filled, state, &test_error));
    } else {
        assert_ok(ts_world_set(place.world, cell, state, &test_error));
    }
}
