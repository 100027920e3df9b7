/* Beta 1.7.3, as the game had it and with true shapes. */
#include "pack_fixture.h"

static void beta_has_its_own_boxes_and_retroapi_true_ones(void **unused)
{
    (void)unused;
    scene beta = scene_open("b1.7.3"), mod = scene_open("b1.7.3-retroapi");
    surround(beta, "85:0", "85:0", "1:0", "85:0", "");
    surround(mod, "85:0", "85:0", "1:0", "85:0", "");
    assert_boxes(origin_shape(beta, SELECTION), CUBE);
    assert_boxes(origin_shape(beta, COLLISION), "0 0 0 16 24 16");
    assert_boxes(origin_shape(mod, COLLISION), "6 0 6 10 24 10, 6 0 10 10 24 16, 6 0 0 10 24 6");
    assert_solid(origin_shape(mod, SELECTION), "6 0 0 10 16 16");
    surround(beta, "53:0", "", "53:2", "", "");
    surround(mod, "67:1", "", "", "", "67:2");
    assert_boxes(origin_shape(beta, SELECTION), CUBE);
    assert_boxes(origin_shape(beta, COLLISION), "0 0 0 8 8 16, 8 0 0 16 16 16");
    assert_boxes(origin_shape(mod, SELECTION), "0 0 0 16 8 16, 0 8 0 8 16 16");
    assert_boxes(state_shape(beta, "64:0", COLLISION), "0 0 0 3 16 16");
    assert_boxes(state_shape(beta, "64:10", COLLISION), "13 0 0 16 16 16");
    assert_boxes(state_shape(mod, "71:14", SELECTION), "0 0 13 16 16 16");
    assert_boxes(state_shape(beta, "65:2", COLLISION), "0 0 14 16 16 16");
    scene_close(beta);
    scene_close(mod);
}

static void retroapi_has_none_of_the_mods_faults(void **unused)
{
    (void)unused;
    scene place = scene_open("b1.7.3-retroapi");
    scene_set(place, 0, 0, 0, "53:0");
    for (uint32_t rules = TS_RAY_GEOMETRIC; rules <= TS_RAY_GAME; rules++) {
        const ts_ray_options options = {.size = sizeof options, .rules = rules};
        /* Not from (2, 1): Beta's walk never gets away from the edge of a cell. */
        const ts_ray slanting = {{1.5, 0.8125, 0.5}, {0, 0.25, 0.5}};
        const ts_ray down = {{0.75, 2, 0.5}, {0.75, -1, 0.5}};
        ts_hit hit;
        assert_ok(ts_world_cast_ray(place.world, &slanting, &options, &hit, &test_error));
        assert_int_equal(hit.face, TS_FACE_EAST);
        assert_close(hit.point[1], 0.625, 1e-12);
        assert_ok(ts_world_cast_ray(place.world, &down, &options, &hit, &test_error));
        assert_close(hit.point[1], 1, 1e-12);
    }

    scene_fill(place, (ts_cell){0, 0, -1}, (ts_cell){0, 0, 1}, "85:0");
    static const struct {
        ts_claim claim;
        ts_reason reason;
    } claims[] = {
        {{{-0.5, 0, 0.5}, {0.07, 0, 0.5}}, TS_REASON_NONE}, /* up to the true rail */
        {{{-0.5, 0, 0.5}, {1.5, 0, 0.5}}, TS_REASON_MOVED_WRONGLY},
        {{{-0.5, 1.2, 0.5}, {1.5, 1.2, 0.5}}, TS_REASON_MOVED_WRONGLY}, /* through its top */
    };
    for (size_t i = 0; i < COUNT_OF(claims); i++) {
        ts_verdict verdict;
        assert_ok(ts_world_verify(place.world, &claims[i].claim, NULL, &verdict, &test_error));
        assert_int_equal(verdict.reason, claims[i].reason);
    }
    scene_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(beta_has_its_own_boxes_and_retroapi_true_ones),
        cmocka_unit_test(retroapi_has_none_of_the_mods_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
