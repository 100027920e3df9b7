/* Java from 1.13: every version, and shapes that depend on the position or the entity. */
#include "pack_fixture.h"

#include <math.h>

static void check_against_newest(const char *game, const ts_registry *newest)
{
    scene place = scene_open(game);
    for (ts_state state = 0; state < ts_registry_state_count(place.registry); state++) {
        char text[256];
        (void)ts_state_text(place.registry, state, text, sizeof text);
        if (strcmp(text, "minecraft:torchflower_crop[age=2]") == 0) /* only 1.19.4 has it */
            continue;
        ts_state same;
        assert_ok(ts_registry_match_state(newest, text, &same, &test_error));
        if (ts_state_accuracy(place.registry, state, SELECTION) != TS_ACCURACY_EXACT ||
            !ts_shape_same_solid(ts_state_shape(place.registry, state, SELECTION),
                                 ts_state_shape(newest, same, SELECTION)))
            fail_with("%s in %s", text, game);
    }
    scene_close(place);
}

static void older_versions_select_as_the_newest_does(void **unused)
{
    (void)unused;
    static const char *const games[] = {"1.13",   "1.13.2", "1.14.4", "1.15.2", "1.16.1", "1.16.5",
                                        "1.18.2", "1.19.4", "1.20.1", "1.20.4", "1.21.4", "1.21.8"};
    scene newest = scene_open("26.1");
    for (size_t i = 0; i < COUNT_OF(games); i++)
        check_against_newest(games[i], newest.registry);
    scene_close(newest);
}

static ts_status read_made_up_file(void *user, const char *path, ts_file *file, ts_error *error)
{
    (void)user, (void)error;
    static const char *const files[][2] = {
        {"dataPaths.json",
         "{\"pc\": {\"26.2\": {\"blocks\": \"new\", \"blockCollisionShapes\": \"new\"}}}"},
        {"new/blockCollisionShapes.json",
         "{\"shapes\": {\"0\": [], \"1\": [[0, 0, 0, 0.5, 1.5, 1]]},"
         "\"blocks\": {\"torch\": 0, \"odd_torch\": 0, \"weed\": 1}}"},
        {"new/blocks.json",
         "[{\"name\": \"torch\", \"minStateId\": 0, \"maxStateId\": 0, \"defaultState\": 0},"
         "{\"name\": \"odd_torch\", \"minStateId\": 1, \"maxStateId\": 1, \"defaultState\": 1},"
         "{\"name\": \"weed\", \"minStateId\": 2, \"maxStateId\": 2, \"defaultState\": 2}]"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (strcmp(path, files[i][0]) == 0) {
            *file = text_file(files[i][0], files[i][1]);
            return TS_OK;
        }
    return TS_ERR_NOT_FOUND;
}

static void blocks_of_a_newer_version_select_by_estimate(void **unused)
{
    (void)unused;
    const ts_data_source source = {.size = sizeof source, .read = read_made_up_file};
    scene place = {0};
    assert_ok(ts_registry_open_data(test_context(), &source, "26.2", &place.registry, &test_error));
    assert_boxes(state_shape(place, "odd_torch", SELECTION), "6 0 6 10 10 10");
    assert_int_equal(state_accuracy(place, "torch", SELECTION), TS_ACCURACY_EXACT);
    assert_int_equal(state_accuracy(place, "odd_torch", SELECTION), TS_ACCURACY_ESTIMATED);
    assert_boxes(state_shape(place, "weed", SELECTION), "0 0 0 8 16 16");
    assert_int_equal(state_accuracy(place, "weed", SELECTION), TS_ACCURACY_ESTIMATED);
    assert_int_equal(state_accuracy(place, "weed", COLLISION), TS_ACCURACY_EXACT);
    scene_close(place);
}

static ts_move_result move_body(scene place, ts_move move)
{
    ts_move_result result;
    assert_ok(ts_world_move(place.world, &move, NULL, &result, &test_error));
    return result;
}

static ts_hit cast(scene place, ts_ray ray, ts_layer layer, const ts_entity *entity)
{
    const ts_ray_options options = {.size = sizeof options, .layer = layer, .entity = entity};
    ts_hit hit;
    assert_ok(ts_world_cast_ray(place.world, &ray, &options, &hit, &test_error));
    return hit;
}

static void the_cell_decides_the_shift(void **unused)
{
    (void)unused;
    static const struct {
        ts_cell cell;
        double x, z;
    } shifts[] = {
        {{0, 0, 0}, -0.25, -0.25},
        {{1, 5, 0}, 0.11666667461395264, -0.01666666567325592},
        {{0, 0, 1}, -0.25, 0.0833333432674408},
        {{-18, 0, -7}, 0.25, 0.25},
        {{1000, 0, 1000}, 0.25, -0.04999999701976776},
    };
    static const char *const blocks[] = {"bamboo", "poppy", "pointed_dripstone", "short_grass"};
    static const double limits[] = {0.25, 0.25, 0.125, 0};
    scene place = scene_open("1.21.11");
    for (size_t block = 0; block < COUNT_OF(blocks); block++)
        for (size_t i = 0; i < COUNT_OF(shifts); i++) {
            ts_cell cell = shifts[i].cell;
            double limit = limits[block];
            scene_set(place, cell.x, cell.y, cell.z, blocks[block]);
            ts_placed_shape placed = ts_world_shape(place.world, cell, SELECTION, NULL);
            assert_exactly(placed.shift[0], fmax(-limit, fmin(limit, shifts[i].x)));
            assert_exactly(placed.shift[2], fmax(-limit, fmin(limit, shifts[i].z)));
        }
    scene_close(place);
}

static void rays_moves_and_the_server_meet_bamboo_where_it_stands(void **unused)
{
    (void)unused;
    scene place = scene_open("1.21.11");
    scene_fill(place, (ts_cell){-18, 0, -7}, (ts_cell){-18, 1, -7}, "bamboo");
    const double west_face = -18 + 6.5 / 16 + 0.25;
    for (ts_path path = TS_PATH_BEST; ts_path_name(path); path++) {
        if (!ts_path_is_available(path))
            continue;
        assert_ok(ts_world_set_path(place.world, path, &test_error));
        const ts_ray through = {{-20, 0.5, -6.25}, {-16, 0.5, -6.25}};
        assert_exactly(cast(place, through, COLLISION, NULL).point[0], west_face);
        assert_exactly(cast(place, through, SELECTION, NULL).point[0], west_face - 1.5 / 16);
        assert_false(
            cast(place, (ts_ray){{-20, 0.5, -6.5}, {-16, 0.5, -6.5}}, COLLISION, NULL).hit);
        ts_move_result moved = move_body(place, (ts_move){{-18.5, 0, -6.25}, {1, 0, 0}});
        assert_close(moved.position[0], west_face - 0.6F / 2, 1e-12);

        ts_claim claim = {.from = {-18.5, 0, -6.25}, .to = {west_face - 0.31, 0, -6.25}};
        ts_verdict verdict;
        assert_ok(ts_world_verify(place.world, &claim, NULL, &verdict, &test_error));
        assert_int_equal(verdict.reason, TS_REASON_NONE);
        claim.to[0] += 0.1;
        assert_ok(ts_world_verify(place.world, &claim, NULL, &verdict, &test_error));
        assert_int_equal(verdict.reason, TS_REASON_NEWLY_COLLIDING);
    }
    scene_close(place);
}

static double height_after_drop(scene place, double y, uint32_t flags, double fall_distance)
{
    return move_body(place, (ts_move){{0.5, y, 0.5}, {0, -0.5, 0}, fall_distance, flags})
        .position[1];
}

static void scaffolding_holds_only_a_body_above_it(void **unused)
{
    (void)unused;
    scene place = scene_open("1.21.11");
    scene_set(place, 0, 0, 0, "scaffolding[bottom=false,distance=0]");
    assert_exactly(height_after_drop(place, 1.25, 0, 0), 1);
    assert_exactly(height_after_drop(place, 1.25, TS_ENTITY_SNEAKING, 0), 0.75);
    assert_exactly(height_after_drop(place, 0.25, 0, 0), -0.25);
    assert_false(move_body(place, (ts_move){{-0.5, 0, 0}, {1, 0, 0}}).hit_horizontal);
    scene_set(place, 0, 0, 0, "scaffolding[bottom=true,distance=0]");
    assert_exactly(height_after_drop(place, 0.25, 0, 0), -0.25);
    scene_set(place, 0, 0, 0, "scaffolding[bottom=true,distance=2]");
    assert_exactly(height_after_drop(place, 0.25, 0, 0), 0.125);

    const ts_ray between_legs = {{-1, 0.5, 0.5}, {2, 0.5, 0.5}};
    const ts_entity builder = {.flags = TS_ENTITY_HOLDS_SCAFFOLDING};
    assert_false(cast(place, between_legs, SELECTION, NULL).hit);
    assert_true(cast(place, between_legs, SELECTION, &builder).hit);
    scene_close(place);
}

static void powder_snow_holds_boots_and_long_falls(void **unused)
{
    (void)unused;
    scene place = scene_open("1.21.11");
    scene_set(place, 0, 0, 0, "powder_snow");
    assert_exactly(height_after_drop(place, 1.25, 0, 2.5), 0.75);
    assert_close(height_after_drop(place, 1.25, 0, 2.6), 0.9F, 1e-15);
    assert_exactly(height_after_drop(place, 1.25, TS_ENTITY_WALKS_ON_SNOW, 0), 1);
    assert_exactly(height_after_drop(place, 1.25, TS_ENTITY_WALKS_ON_SNOW | TS_ENTITY_SNEAKING, 0),
                   0.75);
    assert_boxes(origin_shape(place, SELECTION), CUBE);
    scene_close(place);
}

static void light_shows_only_to_whoever_holds_it(void **unused)
{
    (void)unused;
    scene place = scene_open("1.21.11");
    scene_set(place, 0, 0, 0, "light");
    const ts_ray ray = {{-1, 0.5, 0.5}, {2, 0.5, 0.5}};
    assert_false(cast(place, ray, SELECTION, &(ts_entity){0}).hit);
    assert_true(cast(place, ray, SELECTION, &(ts_entity){.flags = TS_ENTITY_HOLDS_LIGHT}).hit);
    scene_close(place);
}

static void outlines_have_the_segments_and_lengths_of_the_games(void **unused)
{
    (void)unused;
    static const struct {
        const char *block;
        size_t segments;
        double length;
    } outlines[] = {
        {"oak_stairs", 18, 14},
        {"oak_fence", 12, 6},
        {"oak_fence[north=true]", 12, 7.5},
        {"oak_fence[north=true,south=true]", 12, 9},
        {"oak_fence[north=true,east=true]", 18, 11},
        {"oak_fence[north=true,east=true,west=true]", 24, 14.5},
        {"oak_fence[north=true,east=true,west=true,south=true]", 36, 20},
        {"cobblestone_wall[north=low]", 24, 13.25},
    };
    scene place = scene_open("26.1");
    for (size_t i = 0; i < COUNT_OF(outlines); i++) {
        ts_edge edges[64];
        const ts_shape *shape = state_shape(place, outlines[i].block, SELECTION);
        size_t count = ts_shape_outline(shape, 0, edges, COUNT_OF(edges));
        assert_int_equal(count, outlines[i].segments);
        double length = 0;
        for (size_t edge = 0; edge < count; edge++)
            for (int axis = 0; axis < 3; axis++)
                length += edges[edge].to[axis] - edges[edge].from[axis];
        assert_exactly(length, outlines[i].length);
    }
    scene_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(older_versions_select_as_the_newest_does),
        cmocka_unit_test(blocks_of_a_newer_version_select_by_estimate),
        cmocka_unit_test(the_cell_decides_the_shift),
        cmocka_unit_test(rays_moves_and_the_server_meet_bamboo_where_it_stands),
        cmocka_unit_test(scaffolding_holds_only_a_body_above_it),
        cmocka_unit_test(powder_snow_holds_boots_and_long_falls),
        cmocka_unit_test(light_shows_only_to_whoever_holds_it),
        cmocka_unit_test(outlines_have_the_segments_and_lengths_of_the_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
