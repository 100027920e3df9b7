#include "move_scene.h"
#include "support/jumble.h"

static ts_verdict verify(scene place, ts_claim claim, bool strict)
{
    ts_move_options options = {.size = sizeof options, .strict = strict};
    ts_verdict verdict;
    claim.on_ground = true;
    assert_ok(ts_world_verify(place.world, &claim, &options, &verdict, &test_error));
    return verdict;
}

static void assert_blames(ts_verdict verdict, ts_reason reason, ts_cell cell, double depth)
{
    assert_int_equal(verdict.reason, reason);
    assert_true(verdict.has_block);
    assert_memory_equal(&verdict.cell, &cell, sizeof cell);
    assert_close(verdict.depth, depth, 1e-6);
}

static void every_era_refuses_walls_and_haste(void **state)
{
    (void)state;
    for (const char *const *game = jumble_games; *game; game++) {
        scene place = open_with_floor(*game);
        scene_fill(place, (ts_cell){-3, 0, 3}, (ts_cell){3, 2, 3}, stone_in(place));
        ts_verdict verdict = verify(place, (ts_claim){{0.5, 0, 2.5}, {0.5, 0, 2.65}}, true);
        assert_true(verdict.reason == TS_REASON_NONE && !verdict.has_block);
        assert_blames(verify(place, (ts_claim){{0.5, 0, 2.5}, {0.5, 0, 4.5}}, false),
                      TS_REASON_MOVED_WRONGLY, (ts_cell){0, 0, 3}, 1.8);
        assert_blames(verify(place, (ts_claim){{0.5, 0, 2.5}, {0.5, 0, 2.9}}, false),
                      TS_REASON_NEWLY_COLLIDING, (ts_cell){0, 0, 3}, 0.2);

        ts_claim dash = {{0, 0, 0}, {10, 0, 0}};
        assert_int_equal(verify(place, dash, true).reason, TS_REASON_NONE);
        dash.to[0] = 10.01;
        assert_int_equal(verify(place, dash, true).reason, TS_REASON_TOO_QUICKLY);
        dash.velocity[0] = 2;
        assert_int_equal(verify(place, dash, true).reason,
                         **game == 'b' ? TS_REASON_TOO_QUICKLY : TS_REASON_NONE);
        scene_close(place);
    }
}

static void margins_and_escapes_follow_the_era(void **state)
{
    (void)state;
    const char *games[] = {"1.12.2", "1.15.2", "1.16.5"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        scene place = open_with_floor(games[i]);
        scene_fill(place, (ts_cell){2, 0, 0}, (ts_cell){3, 0, 0}, stone_in(place));
        assert_int_equal(verify(place, (ts_claim){{1.5, 0, 0.5}, {1.75, 0, 0.5}}, false).reason,
                         i < 1 ? TS_REASON_NONE : TS_REASON_NEWLY_COLLIDING);
        assert_int_equal(verify(place, (ts_claim){{2.5, 0, 0.5}, {3.5, 0, 0.5}}, false).reason,
                         i < 2 ? TS_REASON_NONE : TS_REASON_NEWLY_COLLIDING);
        scene_close(place);
    }
}

static void true_shapes_in_beta_are_checked_along_the_way(void **state)
{
    (void)state;
    scene place = open_with_floor("b1.7.3-retroapi");
    scene_set(place, 0, 0, 0, "85:0");
    assert_int_equal(verify(place, (ts_claim){{0, 0, 0}, {0, 0, 1}}, true).reason, TS_REASON_NONE);
    assert_blames(verify(place, (ts_claim){{0.5, 0, -1}, {0.5, 0, 2}}, false),
                  TS_REASON_MOVED_WRONGLY, (ts_cell){0, 0, 0}, 1.925);
    assert_blames(verify(place, (ts_claim){{0.5, 1.5, 0.5}, {0.5, 1.25, 0.5}}, false),
                  TS_REASON_NEWLY_COLLIDING, (ts_cell){0, 0, 0}, 0.25);
    scene_close(place);
}

static void strict_wants_a_free_path(void **state)
{
    (void)state;
    scene place = open_with_floor("1.21.4");
    ts_claim drop = {{3.5, 0, 3.5}, {3.5, -4, 3.5}};
    assert_int_equal(verify(place, drop, false).reason, TS_REASON_NONE);
    ts_verdict verdict = verify(place, drop, true);
    assert_blames(verdict, TS_REASON_THROUGH_BLOCK, (ts_cell){3, -1, 3}, 4);
    assert_vector(verdict.box.max, 4, 0, 4);
    assert_int_equal(verdict.state, scene_state(place, "stone"));

    scene_set(place, 3, 2, 3, "oak_slab");
    ts_claim rise = {{3.5, 0, 3.5}, {3.5, 2.5, 3.5}};
    assert_int_equal(verify(place, rise, false).reason, TS_REASON_NONE);
    assert_blames(verify(place, rise, true), TS_REASON_THROUGH_BLOCK, (ts_cell){3, 2, 3}, 2.3);

    /* Over a slab and down again, under a ceiling that forbids the full step. */
    scene_set(place, -3, 0, 0, "white_carpet");
    scene_set(place, -3, 2, 0, "stone");
    ts_claim over = {{-3.5, 0, 0.5}, {-1.5, 0, 0.5}};
    assert_int_equal(verify(place, over, true).reason, TS_REASON_NONE);
    scene_close(place);
}

static void strict_allows_a_second_rise_only_where_a_move_makes_one(void **state)
{
    (void)state;
    scene place = open_with_floor("1.16.5");
    scene_set(place, 0, 3, 1, "oak_fence");
    /* With nothing in the way on x or z, a move would stop under the fence and not rise again. */
    ts_claim claim = {{0.2, 0, 1.65}, {0.95, 1.25, 0.6}};
    assert_int_equal(verify(place, claim, true).reason, TS_REASON_THROUGH_BLOCK);

    scene_set(place, 1, 0, 0, "oak_slab");
    scene_set(place, 1, 2, 1, "hopper");
    ts_move move = {.position = {0.2, 0, 1.65}, .motion = {1.06, 1.25, -1.05}, .on_ground = true};
    ts_move_result result = run_move(place, move);
    assert_true(result.stepped && result.position[1] == 1.25);
    for (int axis = 0; axis < 3; axis++)
        claim.to[axis] = result.position[axis];
    assert_int_equal(verify(place, claim, true).reason, TS_REASON_NONE);
    scene_close(place);
}

static void strict_allows_beta_to_sink_only_under_a_low_ceiling(void **state)
{
    (void)state;
    scene place = open_with_floor("b1.7.3");
    ts_move_options tall = {.size = sizeof tall, .width = 0.6F, .height = 1.55F, .strict = true};
    /* A rise of what the ceiling leaves, and a descent of 0.5. */
    ts_claim claim = {{0.5, 0, 0.5}, {0.7, 2 - (double)1.55F - 0.5, 0.5}, .on_ground = true};
    for (int has_ceiling = 0; has_ceiling < 2; has_ceiling++) {
        ts_verdict verdict;
        assert_ok(ts_world_verify(place.world, &claim, &tall, &verdict, &test_error));
        assert_int_equal(verdict.reason, has_ceiling ? TS_REASON_NONE : TS_REASON_THROUGH_BLOCK);
        scene_set(place, 0, 2, 0, "1:0");
    }
    scene_close(place);
}

static void an_edge_is_a_cause_without_a_block(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    scene_set(place, 0, -1, 0, "stone");
    ts_verdict verdict =
        verify(place, (ts_claim){{0.5, 0, 0.5}, {2.5, 0, 0.5}, .flags = TS_ENTITY_SNEAKING}, false);
    assert_string_equal(ts_reason_name(verdict.reason), "moved_wrongly");
    assert_false(verdict.has_block);
    scene_close(place);
}

static void any_finite_claim_gets_a_verdict(void **state)
{
    (void)state;
    scene place = scene_open("1.21.4");
    ts_claim claim = {{0, 0, 0}, {1.7e308, -1.7e308, 0}, {1e308, 0, 0}};
    assert_int_equal(verify(place, claim, true).reason, TS_REASON_TOO_QUICKLY);
    claim.to[2] = NAN;
    ts_verdict verdict;
    assert_fails(ts_world_verify(place.world, &claim, NULL, &verdict, &test_error), TS_ERR_ARGUMENT,
                 "claimed position");
    scene_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_era_refuses_walls_and_haste),
        cmocka_unit_test(margins_and_escapes_follow_the_era),
        cmocka_unit_test(true_shapes_in_beta_are_checked_along_the_way),
        cmocka_unit_test(strict_wants_a_free_path),
        cmocka_unit_test(strict_allows_a_second_rise_only_where_a_move_makes_one),
        cmocka_unit_test(strict_allows_beta_to_sink_only_under_a_low_ceiling),
        cmocka_unit_test(an_edge_is_a_cause_without_a_block),
        cmocka_unit_test(any_finite_claim_gets_a_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
