/* Seeded tests of what must hold for every move. */
#include "query/move/boxes.h"
#include "support/jumble.h"

enum { ROUNDS = 4, MOVES_A_ROUND = 5000, MOST_BOXES = 512 };

#define MOVE_FORMAT "%s: from (%.17g, %.17g, %.17g) by (%.17g, %.17g, %.17g), flags %u, ground %d"
#define MOVE_VALUES(game, m)                                                                       \
    (game), (m)->position[0], (m)->position[1], (m)->position[2], (m)->motion[0], (m)->motion[1],  \
        (m)->motion[2], (m)->flags, (m)->on_ground

typedef void move_check(const jumble *heap, const char *game, const ts_move *move,
                        const ts_move_options *options);

static ts_move_options random_body(random_source *random)
{
    ts_move_options options = {.size = sizeof options, .width = 0.6F, .height = 1.8F};
    if (random_below(random, 8) == 0) {
        options.width = (float)random_int(random, 1, 12) / 8;
        options.height = (float)random_real(random, 0.1, 2.9);
        options.has_step = true;
        options.step = (float)random_int(random, 0, 5) / 4;
    }
    return options;
}

/* Half of the moves carry on from the one before, so bodies are often pressed against blocks. */
static void for_random_moves(uint64_t seed, move_check *check)
{
    for (const char *const *game = jumble_games; *game; game++) {
        jumble heap = jumble_open(*game, seed++);
        ts_move_result last = {0};
        for (int i = 0; i < ROUNDS * MOVES_A_ROUND; i++) {
            if (i % MOVES_A_ROUND == 0)
                jumble_edit(&heap, 1000);
            ts_move move = jumble_move(&heap);
            if (i % 4 >= 2)
                memcpy(move.position, last.position, sizeof move.position);
            ts_move_options options = random_body(&heap.random);
            check(&heap, *game, &move, &options);
            assert_ok(ts_world_move(heap.place.world, &move, &options, &last, &test_error));
        }
        scene_close(heap.place);
    }
}

static void check_paths(const jumble *heap, const char *game, const ts_move *move,
                        const ts_move_options *options)
{
    ts_world *world = heap->place.world;
    ts_move_result plain, tuned;
    assert_ok(ts_world_set_path(world, TS_PATH_PLAIN, &test_error));
    assert_ok(ts_world_move(world, move, options, &plain, &test_error));
    for (ts_path path = TS_PATH_PORTABLE; ts_path_name(path); path++) {
        if (ts_world_set_path(world, path, NULL) != TS_OK)
            continue;
        assert_ok(ts_world_move(world, move, options, &tuned, &test_error));
        if (!same_bytes(&plain, &tuned, sizeof plain))
            fail_with(MOVE_FORMAT ": %s moves (%.17g, %.17g, %.17g), plain (%.17g, %.17g, %.17g)",
                      MOVE_VALUES(game, move), ts_path_name(path), tuned.moved[0], tuned.moved[1],
                      tuned.moved[2], plain.moved[0], plain.moved[1], plain.moved[2]);
    }
}

static void every_path_gives_the_same_bits(void **state)
{
    (void)state;
    for_random_moves(100, check_paths);
}

static ts_box placed_box(const ts_placed_shape *placed, size_t index, ts_cell cell)
{
    ts_box box = tsi_box_moved(&ts_shape_boxes(placed->shape)[index], placed->shift[0],
                               placed->shift[1], placed->shift[2]);
    return tsi_box_moved(&box, cell.x, cell.y, cell.z);
}

/* In 1.13 the game lets a body through all of a shape that it has entered, by however little. */
static bool was_in_shape(const jumble *heap, const ts_overlap *box, const ts_box *start,
                         const ts_entity *entity, bool whole_shape)
{
    ts_overlap found[MOST_BOXES];
    ts_overlap_result result;
    assert_ok(ts_world_overlap(heap->place.world, start, TS_LAYER_COLLISION, entity, found,
                               MOST_BOXES, &result, &test_error));
    for (size_t i = 0; i < result.count; i++)
        if (tsi_cell_equal(found[i].cell, box->cell) &&
            (whole_shape || found[i].index == box->index))
            return true;
    return false;
}

/* At exactly the tolerance, the game's two roundings can disagree: a box is then too shallow to
 * stop a body that slides along it, and too deep to stop one that moves into it. */
static bool was_at_tolerance(const jumble *heap, ts_cell cell, const ts_box *start,
                             const ts_entity *entity)
{
    ts_placed_shape placed = ts_world_shape(heap->place.world, cell, TS_LAYER_COLLISION, entity);
    for (size_t i = 0; i < ts_shape_box_count(placed.shape); i++) {
        ts_box box = placed_box(&placed, i, cell);
        for (int axis = 0; axis < 3; axis++)
            if (fabs(tsi_shared_span(&box, start, axis) - TSI_EPSILON) <=
                (fabs(start->min[axis]) + 2) * 0x1p-53)
                return true;
    }
    return false;
}

static void check_ends_outside(const jumble *heap, const char *game, const ts_move *move,
                               const ts_move_options *options)
{
    /* Far beyond the game's own world, one rounding is more than its tolerance. */
    if (fabs(move->position[0]) > 1e8)
        return;
    ts_move_result moved;
    assert_ok(ts_world_move(heap->place.world, move, options, &moved, &test_error));
    /* Beta comes down from a step by its full height, without looking at the floor. */
    if (moved.stepped && game[0] == 'b')
        return;
    ts_box start = tsi_body_at(move->position, options->width, options->height);
    ts_box end = tsi_body_at(moved.position, options->width, options->height);
    end = tsi_box_grown(&end, -5e-7);
    ts_entity entity = {move->position[1], move->fall_distance, move->flags};
    ts_overlap found[MOST_BOXES];
    ts_overlap_result result;
    assert_ok(ts_world_overlap(heap->place.world, &end, TS_LAYER_COLLISION, &entity, found,
                               MOST_BOXES, &result, &test_error));
    for (size_t i = 0; i < result.count; i++)
        if (!was_at_tolerance(heap, found[i].cell, &start, &entity) &&
            !was_in_shape(heap, &found[i], &start, &entity, strcmp(game, "1.13.2") == 0))
            fail_with(MOVE_FORMAT ": moves (%g, %g, %g) into box %u of %s at (%d, %d, %d)",
                      MOVE_VALUES(game, move), moved.moved[0], moved.moved[1], moved.moved[2],
                      found[i].index,
                      ts_block_name(heap->place.registry,
                                    ts_state_block(heap->place.registry, found[i].state)),
                      found[i].cell.x, found[i].cell.y, found[i].cell.z);
}

static void a_move_never_ends_in_a_box_it_began_outside(void **state)
{
    (void)state;
    for_random_moves(200, check_ends_outside);
}

static void check_strict(const jumble *heap, const char *game, const ts_move *move,
                         const ts_move_options *options)
{
    ts_move_result moved;
    assert_ok(ts_world_move(heap->place.world, move, options, &moved, &test_error));
    ts_claim claim = {
        .fall_distance = move->fall_distance, .flags = move->flags, .on_ground = move->on_ground};
    memcpy(claim.from, move->position, sizeof claim.from);
    memcpy(claim.to, moved.position, sizeof claim.to);
    ts_move_options strict = *options;
    strict.strict = true;
    ts_verdict verdict;
    assert_ok(ts_world_verify(heap->place.world, &claim, &strict, &verdict, &test_error));
    if (verdict.reason == TS_REASON_THROUGH_BLOCK)
        fail_with(MOVE_FORMAT ", size %g by %g, step %g: moved (%.17g, %.17g, %.17g) is refused",
                  MOVE_VALUES(game, move), options->width, options->height, options->step,
                  moved.moved[0], moved.moved[1], moved.moved[2]);
}

static void strict_accepts_the_path_of_every_move(void **state)
{
    (void)state;
    for_random_moves(300, check_strict);
}

static uint64_t count_by_every_cell(const ts_world *world, const ts_box *box, ts_layer layer)
{
    ts_box around = tsi_box_grown(box, 3);
    ts_area cells = tsi_box_cells(&around);
    uint64_t count = 0;
    TSI_FOR_CELLS (cell, cells) {
        ts_placed_shape placed = ts_world_shape(world, cell, layer, NULL);
        for (size_t i = 0; i < ts_shape_box_count(placed.shape); i++) {
            ts_box own = placed_box(&placed, i, cell);
            count += tsi_boxes_overlap(&own, box);
        }
    }
    return count;
}

static void overlap_equals_a_test_of_every_box(void **state)
{
    (void)state;
    jumble heap = jumble_open("1.21.11", 400);
    for (int i = 0; i < 3000; i++) {
        ts_move move = jumble_move(&heap);
        ts_box body = tsi_body_at(move.position, 0.6F, 1.8F);
        ts_box box = tsi_box_swept(&body, move.motion[0], move.motion[1], move.motion[2]);
        ts_layer layer = (ts_layer)(i % TS_LAYER_COUNT);
        ts_overlap_result result;
        assert_ok(
            ts_world_overlap(heap.place.world, &box, layer, NULL, NULL, 0, &result, &test_error));
        assert_int_equal(result.count, count_by_every_cell(heap.place.world, &box, layer));
    }
    scene_close(heap.place);
}

static void a_batch_on_threads_equals_single_moves(void **state)
{
    (void)state;
    enum { COUNT = 9000 };
    static ts_move moves[COUNT];
    static ts_move_result results[COUNT];
    jumble heap = jumble_open("1.21.11", 500);
    for (size_t i = 0; i < COUNT; i++)
        moves[i] = jumble_move(&heap);
    ts_move_options options = {.size = sizeof options, .threads = 3};
    assert_ok(ts_world_move_batch(heap.place.world, moves, COUNT, &options, results, &test_error));
    for (size_t i = 0; i < COUNT; i++) {
        ts_move_result single;
        assert_ok(ts_world_move(heap.place.world, &moves[i], NULL, &single, &test_error));
        assert_memory_equal(&single, &results[i], sizeof single);
    }
    moves[8000].motion[0] = moves[4100].position[1] = NAN;
    assert_fails(
        ts_world_move_batch(heap.place.world, moves, COUNT, &options, results, &test_error),
        TS_ERR_ARGUMENT, "move 4100: the position");
    scene_close(heap.place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_gives_the_same_bits),
        cmocka_unit_test(a_move_never_ends_in_a_box_it_began_outside),
        cmocka_unit_test(strict_accepts_the_path_of_every_move),
        cmocka_unit_test(overlap_equals_a_test_of_every_box),
        cmocka_unit_test(a_batch_on_threads_equals_single_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
