#include "portable/questions.h"

#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Batches are long enough for the library to share them between threads. */
enum { RAYS = 4200, MOVES = 2100, PLAYERS = 2100, TICKS = 6, SINGLES = 300, CLAIMS = 600 };

typedef struct inquiry {
    const course *place;
    const ts_world *world;
    uint32_t threads;
    answers *sum;
    random_source random;
    ts_error error;
    ts_ray rays[RAYS];
    ts_hit hits[RAYS];
    uint8_t sights[RAYS];
    ts_move moves[MOVES];
    ts_move_result results[MOVES];
    ts_player players[PLAYERS];
    ts_input inputs[PLAYERS];
} inquiry;

/* Fields are added one by one, so that padding and byte order play no part. */
static void add(answers *sum, uint64_t value)
{
    random_source mixer = {sum->hash ^ value};
    sum->hash = random_bits(&mixer);
}

static void add_reals(answers *sum, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        add(sum, bits);
    }
}

static void add_cell(answers *sum, ts_cell cell)
{
    add(sum, (uint32_t)cell.x);
    add(sum, (uint32_t)cell.y);
    add(sum, (uint32_t)cell.z);
}

static void add_box(answers *sum, const ts_box *box)
{
    add_reals(sum, box->min, 3);
    add_reals(sum, box->max, 3);
}

static void add_hit(answers *sum, const ts_hit *hit)
{
    add_reals(sum, hit->point, 3);
    add_reals(sum, &hit->distance, 1);
    add_cell(sum, hit->cell);
    add(sum, hit->state);
    add(sum, hit->box);
    add(sum, hit->hit | hit->inside << 1 | hit->unloaded << 2 | hit->face << 3);
    sum->counts[hit->inside ? RAY_INSIDE : hit->hit ? RAY_HIT : RAY_MISS]++;
}

static void add_move(answers *sum, const ts_move_result *result)
{
    add_reals(sum, result->position, 3);
    add_reals(sum, result->moved, 3);
    add(sum, result->on_ground | result->hit_horizontal << 1 | result->hit_vertical << 2 |
                 result->hit_x << 3 | result->hit_z << 4 | result->stepped << 5);
    sum->counts[result->stepped          ? MOVE_STEPPED
                : result->hit_horizontal ? MOVE_STOPPED
                                         : MOVE_FREE]++;
}

static void add_verdict(answers *sum, const ts_verdict *verdict)
{
    add(sum, verdict->reason);
    sum->counts[VERDICT + verdict->reason]++;
    if (verdict->has_block) {
        add_cell(sum, verdict->cell);
        add(sum, verdict->state);
        add_box(sum, &verdict->box);
        add_reals(sum, &verdict->depth, 1);
    }
}

static void add_player(answers *sum, const ts_player *player)
{
    add_reals(sum, player->position, 3);
    add_reals(sum, player->velocity, 3);
    add_reals(sum, &player->fall_distance, 1);
    add_box(sum, &player->box);
    add(sum, player->on_ground | player->hit_horizontal << 1 | player->hit_vertical << 2 |
                 player->sprinting << 3 | player->pose << 4 | player->outcome << 8);
    sum->counts[player->hit_horizontal ? TICK_AT_WALL
                : player->on_ground    ? TICK_ON_GROUND
                                       : TICK_IN_AIR]++;
}

/* One number in four lies on a sixteenth, where faces, edges and ties are. */
static double draw(inquiry *run, double low, double high)
{
    double value = random_real(&run->random, low, high);
    return random_below(&run->random, 4) ? value : floor(value * 16) / 16;
}

static void draw_point(inquiry *run, double height, double point[3])
{
    const ts_cell corner = run->place->corner;
    point[0] = corner.x + draw(run, 0, COURSE_SIDE);
    point[1] = corner.y + draw(run, 0, height);
    point[2] = corner.z + draw(run, 0, COURSE_SIDE);
}

static void draw_offset(inquiry *run, double reach, double offset[3])
{
    for (int axis = 0; axis < 3; axis++)
        offset[axis] = random_below(&run->random, 8) ? draw(run, -reach, reach) : 0;
}

static void ask_rays(inquiry *run, ts_layer layer, ts_ray_rules rules)
{
    const ts_ray_options options = {
        .size = sizeof options, .layer = layer, .rules = rules, .threads = run->threads};
    ts_error *error = &run->error;
    for (int i = 0; i < RAYS; i++) {
        ts_ray *ray = &run->rays[i];
        draw_point(run, COURSE_HEIGHT, ray->from);
        draw_offset(run, i % 4 ? 5 : 60, ray->to);
        for (int axis = 0; axis < 3; axis++)
            ray->to[axis] += ray->from[axis];
    }
    require_ok(ts_world_cast_rays(run->world, run->rays, RAYS, &options, run->hits, error), error);
    require_ok(ts_world_test_sight(run->world, run->rays, RAYS, &options, run->sights, error),
               error);
    run->sum->batches += 2;
    for (int i = 0; i < RAYS; i++) {
        add_hit(run->sum, &run->hits[i]);
        add(run->sum, run->sights[i]);
    }
    for (int i = 0; i < SINGLES; i++) {
        ts_hit hit;
        require_ok(ts_world_cast_ray(run->world, &run->rays[i], &options, &hit, error), error);
        add_hit(run->sum, &hit);
    }
}

static void ask_moves(inquiry *run)
{
    const ts_move_options options = {.size = sizeof options, .threads = run->threads};
    ts_error *error = &run->error;
    for (int i = 0; i < MOVES; i++) {
        ts_move *move = &run->moves[i];
        *move = (ts_move){.on_ground = i % 2, .flags = i % 5 ? 0 : TS_ENTITY_SNEAKING};
        draw_point(run, move->on_ground ? 0 : 6, move->position);
        draw_offset(run, i % 7 ? 0.8 : 6, move->motion);
    }
    require_ok(ts_world_move_batch(run->world, run->moves, MOVES, &options, run->results, error),
               error);
    run->sum->batches++;
    for (int i = 0; i < MOVES; i++)
        add_move(run->sum, &run->results[i]);
    for (int i = 0; i < SINGLES; i++) {
        ts_move_result result;
        require_ok(ts_world_move(run->world, &run->moves[i], NULL, &result, error), error);
        add_move(run->sum, &result);
    }
}

static void ask_verdicts(inquiry *run)
{
    for (int i = 0; i < CLAIMS; i++) {
        const ts_move_options options = {.size = sizeof options, .strict = i % 2};
        ts_claim claim = {.on_ground = i % 3 == 0};
        draw_point(run, claim.on_ground ? 0 : 6, claim.from);
        draw_offset(run, i % 11 == 0 ? 12 : 1, claim.to);
        claim.to[1] *= 4;
        for (int axis = 0; axis < 3; axis++)
            claim.to[axis] += claim.from[axis];
        ts_verdict verdict;
        require_ok(ts_world_verify(run->world, &claim, &options, &verdict, &run->error),
                   &run->error);
        add_verdict(run->sum, &verdict);
    }
}

static void draw_input(inquiry *run, ts_input *input)
{
    *input = (ts_input){.yaw = (float)draw(run, -720, 720)};
    input->keys = random_below(&run->random, 2 * TS_KEY_SNEAK);
    input->keys &= random_below(&run->random, 2 * TS_KEY_SNEAK) | TS_KEY_FORWARD | TS_KEY_SPRINT;
    input->speed = (uint16_t)random_below(&run->random, 3);
    input->jump_boost = (uint16_t)random_below(&run->random, 2);
}

static void ask_ticks(inquiry *run)
{
    const ts_tick_options options = {.size = sizeof options, .threads = run->threads};
    ts_error *error = &run->error;
    for (int i = 0; i < PLAYERS; i++) {
        run->players[i] = (ts_player){.on_ground = i % 2};
        draw_point(run, i % 2 ? 0 : 4, run->players[i].position);
    }
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; tick % 3 == 0 && i < PLAYERS; i++)
            draw_input(run, &run->inputs[i]);
        require_ok(
            ts_world_tick_batch(run->world, run->players, run->inputs, PLAYERS, &options, error),
            error);
        run->sum->batches++;
        for (int i = 0; i < PLAYERS; i++)
            add_player(run->sum, &run->players[i]);
    }
    for (int tick = 0; tick < SINGLES; tick++) {
        require_ok(ts_world_tick(run->world, run->players, &run->inputs[tick / 10], NULL, error),
                   error);
        add_player(run->sum, run->players);
    }
}

void ask_questions(const course *place, uint32_t threads, answers *sum)
{
    inquiry *run = calloc(1, sizeof *run);
    if (!run)
        abort();
    run->place = place;
    run->world = place->world;
    run->threads = threads;
    run->sum = sum;
    run->random.state = place->seed;
    for (ts_layer layer = 0; layer < TS_LAYER_COUNT; layer++) {
        ask_rays(run, layer, TS_RAY_GEOMETRIC);
        ask_rays(run, layer, TS_RAY_GAME);
    }
    ask_moves(run);
    ask_verdicts(run);
    ask_ticks(run);
    free(run);
}
