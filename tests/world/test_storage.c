#include "support/clutter.h"

#include "world/world.h"

static void check_same_kind(const tsi_kind *a, const tsi_kind *b)
{
    assert_int_equal(a->state, b->state);
    assert_int_equal(a->marks, b->marks);
    assert_memory_equal(a->shift, b->shift, sizeof(double[TS_LAYER_COUNT][3]));
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++)
        assert_ptr_equal(a->info.layers[layer].shape, b->info.layers[layer].shape);
    assert_int_equal(a->guest_count, b->guest_count);
    for (uint32_t i = 0; i < a->guest_count; i++) {
        assert_true(tsi_cell_equal(a->guests[i].offset, b->guests[i].offset));
        assert_int_equal(a->guests[i].kind->state, b->guests[i].kind->state);
        assert_int_equal(a->guests[i].layers, b->guests[i].layers);
    }
}

static void check_same_world(const ts_world *a, const ts_world *b, ts_area area)
{
    ts_cell reach = {CLUTTER_REACH, CLUTTER_REACH, CLUTTER_REACH};
    ts_area around = {tsi_cell_subtract(area.min, reach), tsi_cell_add(area.max, reach)};
    TSI_FOR_CELLS (cell, around)
        check_same_kind(tsi_world_kind(a, cell), tsi_world_kind(b, cell));
    ts_area sections = {tsi_section_of(around.min), tsi_section_of(around.max)};
    TSI_FOR_CELLS (position, sections) {
        const tsi_section *first = tsi_world_section(a, position);
        const tsi_section *second = tsi_world_section(b, position);
        assert_int_equal(first != NULL, second != NULL);
        if (!first || !second)
            continue;
        assert_memory_equal(first->bitmaps, second->bitmaps, sizeof first->bitmaps);
        assert_memory_equal(first->bricks, second->bricks, sizeof first->bricks);
        assert_memory_equal(first->filled_bricks, second->filled_bricks,
                            sizeof first->filled_bricks);
    }
}

static void an_edited_world_equals_one_made_afresh(void **unused)
{
    (void)unused;
    static const char *const games[] = {"1.21.4", "1.8.9"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        random_source random = {i};
        scene place = clutter_open(games[i]);
        ts_area area = {{-9, 7, -9}, {17, 20, 8}};
        for (int edit = 0; edit < 20000; edit++)
            clutter_edit(place, area, &random);

        ts_world *fresh;
        assert_ok(ts_world_create(place.registry, NULL, &fresh, &test_error));
        TSI_FOR_CELLS (cell, area)
            assert_ok(ts_world_set(fresh, cell, ts_world_get(place.world, cell), &test_error));
        check_same_world(place.world, fresh, area);
        assert_ok(ts_world_refresh(place.world, &test_error));
        check_same_world(place.world, fresh, area);
        ts_world_destroy(fresh);

        assert_ok(ts_world_fill(place.world, area, ts_registry_air(place.registry), &test_error));
        assert_int_equal(ts_world_memory(place.world).sections, 0);
        scene_close(place);
    }
}

static void whole_sections_equal_their_cells_set_one_by_one(void **unused)
{
    (void)unused;
    static const char *const palettes[][3] = {{"stone", "dirt", "iron_ore"},
                                              {"water", "cave_air", "lava"},
                                              {"cave_air", "void_air", "air"},
                                              {"stone", "air", "oak_fence"}};
    random_source random = {5};
    ts_area area = tsi_section_cells((ts_cell){0, 0, 0});
    for (size_t round = 0; round < 3 * COUNT_OF(palettes); round++) {
        scene place = scene_open("1.21.4");
        ts_world *whole;
        ts_state palette[3];
        uint16_t indices[TS_SECTION_CELLS];
        for (size_t i = 0; i < 3; i++)
            palette[i] = scene_state(place, palettes[round / 3][i]);
        TSI_FOR_CELLS (cell, area) {
            uint16_t index = (uint16_t)random_below(&random, round % 3 + 1);
            indices[tsi_index_of(cell)] = index;
            assert_ok(ts_world_set(place.world, cell, palette[index], &test_error));
        }
        assert_ok(ts_world_create(place.registry, NULL, &whole, &test_error));
        assert_ok(ts_world_set_section(whole, area.min, palette, 3, indices, &test_error));
        check_same_world(place.world, whole, area);
        assert_int_equal(ts_world_sections(whole, NULL, 0), 1);
        ts_world_destroy(whole);
        scene_close(place);
    }
}

static void a_section_holds_a_different_state_in_every_cell(void **unused)
{
    (void)unused;
    scene place = scene_open("1.21.4");
    ts_cell position = {-1, -1, -1};
    ts_state states[TS_SECTION_CELLS];
    for (uint32_t round = 0; round < 4; round++) {
        for (uint32_t i = 0; i < TS_SECTION_CELLS; i++)
            assert_ok(ts_world_set(place.world, tsi_cell_at(position, i),
                                   round * TS_SECTION_CELLS + i, &test_error));
        assert_true(ts_world_get_section(place.world, position, states));
        for (uint32_t i = 0; i < TS_SECTION_CELLS; i++)
            assert_int_equal(states[i], round * TS_SECTION_CELLS + i);
    }
    assert_ok(ts_world_refresh(place.world, &test_error));
    assert_int_equal(ts_world_get(place.world, (ts_cell){-1, -1, -1}), 4 * TS_SECTION_CELLS - 1);
    scene_close(place);
}

static void covered_cells_lead_to_their_anchors(void **unused)
{
    (void)unused;
    scene place = clutter_open("1.21.4");
    ts_cell anchors[3], corner = {16, 16, 0}, anchor = {15, 15, 0};
    scene_set(place, 15, 15, 0, "test:crate");
    assert_int_equal(ts_world_occupants(place.world, corner, anchors, 3), 1);
    assert_true(tsi_cell_equal(anchors[0], anchor));
    assert_int_equal(ts_world_sections(place.world, NULL, 0), 1);
    scene_set(place, 16, 16, 0, "stone");
    assert_int_equal(ts_world_occupants(place.world, corner, anchors, 3), 2);
    assert_ok(ts_world_unload_section(place.world, (ts_cell){0, 0, 0}, &test_error));
    assert_int_equal(ts_world_occupants(place.world, corner, anchors, 3), 1);
    ts_area bounds = ts_world_bounds(place.world);
    assert_true(tsi_cell_equal(bounds.min, corner) && tsi_cell_equal(bounds.max, corner));
    scene_close(place);
}

static void streamed_sections_come_and_go_in_little_memory(void **unused)
{
    (void)unused;
    scene place = scene_open("1.21.4");
    ts_world *world;
    ts_world_options options = {.size = sizeof options, .streamed = true};
    assert_ok(ts_world_create(place.registry, &options, &world, &test_error));
    ts_state air = ts_registry_air(place.registry), stone = scene_state(place, "stone");
    ts_area sections = {{-10, -4, -10}, {10, 3, 10}};
    TSI_FOR_CELLS (at, sections) {
        assert_false(ts_world_is_loaded(world, tsi_cell_at(at, 0)));
        assert_ok(ts_world_set_section(world, at, at.y == 0 ? &stone : &air, 1, NULL, &test_error));
        ts_world_usage usage = ts_world_memory(world);
        assert_true(usage.empty_bytes <= 64 * usage.empty_sections);
    }
    ts_world_usage usage = ts_world_memory(world);
    assert_int_equal(usage.sections, 21 * 21);
    assert_int_equal(usage.empty_sections, 21 * 21 * 7);
    assert_true(usage.section_bytes + usage.shared_bytes <= 4 * usage.sections * TS_SECTION_CELLS);
    TSI_FOR_CELLS (at, sections) {
        assert_true(ts_world_is_loaded(world, tsi_cell_at(at, 0)));
        assert_int_equal(ts_world_get(world, tsi_cell_at(at, 9)), at.y == 0 ? stone : air);
        assert_ok(ts_world_unload_section(world, at, &test_error));
        assert_false(ts_world_is_loaded(world, tsi_cell_at(at, 0)));
        usage = ts_world_memory(world);
        assert_true(usage.empty_bytes <= 64 * usage.empty_sections);
    }
    ts_world_destroy(world);
    scene_close(place);
}

/* The table of sections numbers a compact world's, and hashes them while it is spread out. */
static void a_wandering_window_has_just_its_own_sections(void **unused)
{
    (void)unused;
    random_source random = {12};
    scene place = scene_open("1.21.4");
    ts_state air = ts_registry_air(place.registry), stone = scene_state(place, "stone");
    const ts_cell size = {5, 2, 4}, margin = {14, 7, 14};
    ts_area window = TSI_EMPTY_AREA;
    for (int turn = 0; turn < 200; turn++) {
        int32_t reach = turn % 25 == 24 ? 5000 : 2;
        ts_cell by = {random_int(&random, -reach, reach), random_int(&random, -1, 1),
                      random_int(&random, -reach, reach)};
        ts_cell corner = tsi_cell_add(window.min, by);
        ts_area moved = {corner, tsi_cell_add(corner, size)};
        TSI_FOR_CELLS (at, moved)
            assert_ok(ts_world_set_section(place.world, at, &stone, 1, NULL, &test_error));
        TSI_FOR_CELLS (at, window)
            if (!tsi_area_contains(moved, at))
                assert_ok(ts_world_unload_section(place.world, at, &test_error));
        window = moved;
        ts_area around = {tsi_cell_subtract(window.min, margin), tsi_cell_add(window.max, margin)};
        TSI_FOR_CELLS (at, around)
            assert_int_equal(ts_world_get(place.world, tsi_cell_at(at, 0)),
                             tsi_area_contains(window, at) ? stone : air);
    }
    scene_close(place);
}

static void sections_at_the_ends_of_an_int32_read_as_air(void **unused)
{
    (void)unused;
    static const ts_cell ends[] = {{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, 0, 0}};
    ts_state states[TS_SECTION_CELLS];
    for (int32_t x = -100; x <= 100; x += 200) {
        scene place = scene_open("1.21.4");
        scene_fill(place, (ts_cell){x, 0, 0}, (ts_cell){x + 40, 40, 40}, "stone");
        for (size_t i = 0; i < COUNT_OF(ends); i++) {
            assert_false(ts_world_get_section(place.world, ends[i], states));
            assert_int_equal(states[0], ts_registry_air(place.registry));
        }
        scene_close(place);
    }
}

static void refused_edits_change_nothing(void **unused)
{
    (void)unused;
    scene place = scene_open("1.21.4");
    ts_state palette[] = {scene_state(place, "stone"), ts_registry_state_count(place.registry)};
    uint16_t indices[TS_SECTION_CELLS] = {[100] = 1};
    ts_cell origin = {0, 0, 0};
    assert_fails(ts_world_set(place.world, origin, palette[1], &test_error), TS_ERR_NOT_FOUND,
                 "no state");
    assert_fails(ts_world_set(place.world, (ts_cell){0, INT32_MIN, 0}, palette[0], &test_error),
                 TS_ERR_LIMIT, "from the origin");
    assert_fails(ts_world_fill(place.world, (ts_area){origin, {999999999, 999999999, 999999999}},
                               palette[0], &test_error),
                 TS_ERR_LIMIT, "limit");
    assert_fails(ts_world_set_section(place.world, origin, palette, 1, indices, &test_error),
                 TS_ERR_ARGUMENT, "index 1");
    assert_fails(ts_world_set_section(place.world, origin, palette, 2, indices, &test_error),
                 TS_ERR_NOT_FOUND, "no state");
    assert_int_equal(ts_world_memory(place.world).sections, 0);
    scene_close(place);
}

static void bamboo_moves_with_its_column(void **unused)
{
    (void)unused;
    scene place = scene_open("1.21.4");
    scene_fill(place, (ts_cell){0, 0, 0}, (ts_cell){15, 15, 15}, "bamboo");
    ts_placed_shape placed =
        ts_world_shape(place.world, (ts_cell){1, 9, 0}, TS_LAYER_COLLISION, NULL);
    assert_exactly(placed.shift[0], 0.11666667461395264);
    assert_exactly(placed.shift[2], -0.01666666567325592);
    scene_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edited_world_equals_one_made_afresh),
        cmocka_unit_test(whole_sections_equal_their_cells_set_one_by_one),
        cmocka_unit_test(a_section_holds_a_different_state_in_every_cell),
        cmocka_unit_test(covered_cells_lead_to_their_anchors),
        cmocka_unit_test(streamed_sections_come_and_go_in_little_memory),
        cmocka_unit_test(a_wandering_window_has_just_its_own_sections),
        cmocka_unit_test(sections_at_the_ends_of_an_int32_read_as_air),
        cmocka_unit_test(refused_edits_change_nothing),
        cmocka_unit_test(bamboo_moves_with_its_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
