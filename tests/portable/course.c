#include "portable/course.h"

#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>

enum { STREWN_BLOCKS = 2600 };

static const struct {
    const char *game;
    ts_cell corner;
} plans[COURSE_COUNT] = {
    {"b1.7.3", {-20, 60, -20}},
    {"b1.7.3-retroapi", {12550800, 60, -70}},
    {"1.8.9", {-20, 10, -20}},
    {"1.12.2", {-29999990, 200, 29999940}},
    {"1.13.2", {1000, 60, -4100}},
    {"1.16.5", {-20, 60, -20}},
    {"1.16.5", {29999940, 230, 16777200}},
    {"1.20.1", {-1048590, -60, 65520}},
    {"1.21.4", {-20, -10, -20}},
    {"1.21.4", {29999940, 300, -29999990}},
    {"26.1", {-8388630, 2030, 4194290}},
    {"bedrock-1.21.60", {-20, 60, 100000}},
};

/* Old and new names together: each version takes those that it has. */
static const char *const block_names[] = {"stone",
                                          "stone",
                                          "glass",
                                          "oak_stairs",
                                          "stone_stairs",
                                          "oak_slab",
                                          "stone_slab",
                                          "oak_fence",
                                          "fence",
                                          "glass_pane",
                                          "iron_bars",
                                          "bamboo",
                                          "poppy",
                                          "cobblestone_wall",
                                          "scaffolding",
                                          "piston_head",
                                          "hopper",
                                          "lever",
                                          "chest",
                                          "iron_door",
                                          "powder_snow",
                                          "ladder",
                                          "ice",
                                          "soul_sand",
                                          "cobweb",
                                          "web",
                                          "slime_block",
                                          "slime",
                                          "honey_block",
                                          "snow",
                                          "snow_layer",
                                          "cactus",
                                          "cake",
                                          "pointed_dripstone",
                                          "anvil",
                                          "oak_trapdoor",
                                          "trapdoor",
                                          "fence_gate",
                                          "oak_fence_gate",
                                          "torch"};

void require_ok(ts_status status, const ts_error *error)
{
    if (status != TS_OK) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

static ts_state random_state(const ts_registry *registry, random_source *random)
{
    const size_t count = sizeof block_names / sizeof *block_names;
    ts_block block;
    while (!ts_registry_find_block(registry, block_names[random_below(random, count)], &block))
        continue;
    return ts_block_first_state(registry, block) +
           random_below(random, ts_block_state_count(registry, block));
}

course course_open(const ts_context *context, size_t index)
{
    const ts_cell corner = plans[index].corner;
    course place = {.corner = corner, .seed = index};
    random_source random = {~(uint64_t)index};
    ts_error error;
    ts_state stone;
    require_ok(ts_registry_open(context, plans[index].game, &place.registry, &error), &error);
    require_ok(ts_registry_find_state(place.registry, "stone", &stone, &error), &error);
    require_ok(ts_world_create(place.registry, NULL, &place.world, &error), &error);

    ts_area floor = {{corner.x, corner.y - 2, corner.z},
                     {corner.x + COURSE_SIDE - 1, corner.y - 1, corner.z + COURSE_SIDE - 1}};
    require_ok(ts_world_fill(place.world, floor, stone, &error), &error);
    for (int i = 0; i < STREWN_BLOCKS; i++) {
        /* One draw a statement, as C leaves the order of an initialiser's parts open. */
        ts_cell cell = corner;
        cell.x += random_int(&random, 0, COURSE_SIDE - 1);
        cell.y += random_int(&random, -1, i % 2 ? 1 : COURSE_HEIGHT - 1);
        cell.z += random_int(&random, 0, COURSE_SIDE - 1);
        ts_state state = random_state(place.registry, &random);
        require_ok(ts_world_set(place.world, cell, state, &error), &error);
    }
    return place;
}

void course_close(course place)
{
    ts_world_destroy(place.world);
    ts_registry_destroy(place.registry);
}
