/* Random runs of every kind of edit, undone, redone and starved of memory. */
#include "build/build.h"
#include "edit/yard.h"
#include "support/meter.h"
#include "support/random.h"

enum { SPREAD = 3, REACH = 9, EDITS = 120 };

typedef struct game {
    const char *name;
    const char *blocks[8];
} game;

static const game games[] = {
    {"1.21.4",
     {"stone", "oak_fence", "glass_pane", "brick_wall", "oak_stairs", "oak_door", "red_bed",
      "water"}},
    {"1.12.2", {"1:0", "85:0", "102:0", "139:0", "53:0", "64:0", "26:0", "54:2"}},
    {"7dtd",
     {"terrLoam", "longBench", "marketStall", "handCart", "oakShapes:ramp", "oakShapes:eaveLeft",
      "oakShapes:pole", "crate"}},
};

static ts_cell random_cell(random_source *random)
{
    int32_t x = random_int(random, -SPREAD, SPREAD), y = random_int(random, -SPREAD, SPREAD);
    return AT(x, y, random_int(random, -SPREAD, SPREAD));
}

static ts_state random_state(random_source *random, ts_build *build, const game *rules)
{
    ts_state state =
        yard_state(build, rules->blocks[random_below(random, COUNT_OF(rules->blocks))]);
    for (uint32_t turns = random_below(random, 8); turns > 0; turns--)
        state = ts_state_next_rotation(build->registry, state);
    return state;
}

/* Some blocks, each with data. */
static ts_build *furnished(const ts_context *context, const game *rules, uint64_t seed, int blocks)
{
    random_source random = {seed};
    ts_build *build = yard_open_in(context, rules->name);
    tsi_channel channel = ts_build_is_prefab(build) ? TSI_CHANNEL_PAINT : TSI_CHANNEL_BLOCK_ENTITY;
    while (blocks > 0) {
        ts_cell cell = random_cell(&random);
        uint64_t bits[2] = {random_bits(&random) >> 16, 1};
        tsi_span data = {(const uint8_t *)bits, channel == TSI_CHANNEL_PAINT ? 8 : 16};
        if (ts_build_place(build, cell, random_state(&random, build, rules), NULL, NULL) != TS_OK)
            continue;
        assert_ok(tsi_build_set_data(build, cell, channel, data, &test_error));
        blocks--;
    }
    ts_build_clear_history(build);
    return build;
}

static ts_status random_edit(random_source *random, ts_build *build, const game *rules,
                             const ts_build *piece)
{
    ts_cell cell = random_cell(random), corner = random_cell(random);
    ts_state state = random_state(random, build, rules);
    ts_paste_options paste = {.size = sizeof paste, .replace = true};
    paste.mirror = random_below(random, 3);
    paste.quarter_turns = random_int(random, -4, 4);
    paste.with_air = random_below(random, 2);
    switch (random_below(random, 12)) {
    case 0:
        return ts_build_set(build, cell, state, &test_error);
    case 1:
        state = paste.with_air ? ts_registry_air(build->registry) : state;
        return ts_build_fill(build, (ts_area){cell, corner}, state, &test_error);
    case 2:
        return ts_build_transform(build, paste.mirror, paste.quarter_turns, &test_error);
    case 3:
        return ts_build_paste(build, piece, AT(cell.x - 4, -4, cell.z - 4), &paste, &test_error);
    case 4:
    case 5:
        return ts_build_rotate_block(build, cell, &test_error);
    case 6:
    case 7:
        return ts_build_remove(build, cell, &test_error);
    case 8:
        if (ts_build_is_prefab(build))
            return ts_build_paint(build, cell, (ts_face)(corner.x + SPREAD) % 6, 7, &test_error);
        /* fall through */
    default:
        return ts_build_place(build, cell, state, NULL, &test_error);
    }
}

static void play_back_and_forth(const game *rules)
{
    random_source random = {7};
    ts_build *build = furnished(test_context(), rules, 1, 40);
    ts_build *piece = furnished(test_context(), rules, 2, 20);
    uint64_t prints[EDITS + 1] = {yard_fingerprint(build, REACH)};
    for (size_t done = 0; done < EDITS;) {
        ts_status status = random_edit(&random, build, rules, piece);
        if (status == TS_ERR_REFUSED) {
            assert_int_equal(yard_fingerprint(build, REACH), prints[done]);
        } else {
            assert_ok(status);
            prints[++done] = yard_fingerprint(build, REACH);
        }
    }
    assert_int_not_equal(prints[0], prints[EDITS]);
    for (size_t done = EDITS; done > 0; done--) {
        assert_ok(ts_build_undo(build, &test_error));
        assert_int_equal(yard_fingerprint(build, REACH), prints[done - 1]);
    }
    assert_fails(ts_build_undo(build, &test_error), TS_ERR_REFUSED, "nothing to undo");
    for (size_t done = 0; done < EDITS; done++)
        assert_ok(ts_build_redo(build, &test_error));
    assert_int_equal(yard_fingerprint(build, REACH), prints[EDITS]);
    ts_build_destroy(piece);
    ts_build_destroy(build);
}

static void undoing_restores_every_step_exactly(void **unused)
{
    (void)unused;
    for (size_t i = 0; i < COUNT_OF(games); i++)
        play_back_and_forth(&games[i]);
}

static void four_turns_or_two_mirrors_give_a_build_back(void **unused)
{
    (void)unused;
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        ts_build *build = furnished(test_context(), &games[i], 3, 60);
        uint64_t start = yard_fingerprint(build, REACH);
        for (ts_mirror mirror = TS_MIRROR_NONE; mirror <= TS_MIRROR_Z; mirror++) {
            for (int left = mirror ? 2 : 4; left > 0; left--) {
                assert_ok(ts_build_transform(build, mirror, !mirror, &test_error));
                if ((yard_fingerprint(build, REACH) == start) != (left == 1))
                    fail_with("%s, mirror %d, %d to go", games[i].name, mirror, left - 1);
            }
        }
        ts_build_destroy(build);
    }
}

static void only_an_edit_that_is_made_drops_the_redo_steps(void **unused)
{
    (void)unused;
    ts_build *build = yard_open("1.21.4");
    yard_place(build, AT(0, 0, 0), "stone");
    yard_place(build, AT(1, 0, 0), "stone");
    assert_ok(ts_build_undo(build, &test_error));
    assert_fails(ts_build_remove(build, AT(1, 0, 0), &test_error), TS_ERR_REFUSED, "no block");
    assert_int_equal(ts_build_redo_count(build), 1);
    yard_place(build, AT(2, 0, 0), "stone");
    assert_fails(ts_build_redo(build, &test_error), TS_ERR_REFUSED, "nothing to redo");
    ts_build_destroy(build);
}

static void a_missing_section_is_missing_again_after_undo(void **unused)
{
    (void)unused;
    ts_build *build;
    ts_world_options streamed = {.size = sizeof streamed, .streamed = true};
    assert_ok(tsi_build_start(test_context(), &(ts_build_options){0}, "1.21.4", &streamed, &build,
                              &test_error));
    ts_state stone = yard_state(build, "stone");
    assert_fails(ts_build_place(build, AT(0, 0, 0), stone, NULL, &test_error), TS_ERR_REFUSED,
                 "not loaded");
    assert_ok(ts_build_fill(build, (ts_area){{0, 0, 0}, {1, 0, 0}}, stone, &test_error));
    assert_block(build, AT(0, 0, 0), "stone");
    assert_ok(ts_build_undo(build, &test_error));
    assert_false(ts_world_is_loaded(build->world, AT(0, 0, 0)));
    ts_build_destroy(build);
}

/* Tries one edit, or with no `random` an undo, failing each of its allocations in turn. */
static void starve(meter *memory, random_source *random, ts_build *build, const game *rules,
                   const ts_build *piece)
{
    uint64_t before = yard_fingerprint(build, SPREAD + 1);
    random_source start = random ? *random : (random_source){0};
    for (size_t nth = 1;; nth++) {
        memory->failing = memory->requests + nth;
        if (random)
            *random = start;
        ts_status status =
            random ? random_edit(random, build, rules, piece) : ts_build_undo(build, &test_error);
        memory->failing = 0;
        if (status == TS_OK || status == TS_ERR_REFUSED)
            return;
        assert_fails(status, TS_ERR_MEMORY, "memory");
        assert_int_equal(yard_fingerprint(build, SPREAD + 1), before);
    }
}

static void running_out_of_memory_leaves_the_build_as_it_was(void **unused)
{
    (void)unused;
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        meter memory = {0};
        ts_context *context = metered_context(&memory, NULL);
        ts_build *build = furnished(context, &games[i], 4, 12);
        ts_build *piece = furnished(test_context(), &games[i], 5, 6);
        uint64_t start = yard_fingerprint(build, REACH);
        random_source random = {11};
        for (int edit = 0; edit < 30; edit++)
            starve(&memory, &random, build, &games[i], piece);
        while (ts_build_undo_count(build) > 0)
            starve(&memory, NULL, build, &games[i], piece);
        assert_int_equal(yard_fingerprint(build, REACH), start);
        ts_build_destroy(piece);
        ts_build_destroy(build);
        ts_context_destroy(context);
        assert_int_equal(memory.held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undoing_restores_every_step_exactly),
        cmocka_unit_test(four_turns_or_two_mirrors_give_a_build_back),
        cmocka_unit_test(only_an_edit_that_is_made_drops_the_redo_steps),
        cmocka_unit_test(a_missing_section_is_missing_again_after_undo),
        cmocka_unit_test(running_out_of_memory_leaves_the_build_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
