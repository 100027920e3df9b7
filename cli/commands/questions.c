/* ray, move and verify: one question from flags, answered for a person. */
#include "ask.h"
#include "commands/commands.h"
#include "output/answers.h"
#include "output/console.h"
#include "output/number.h"

#include <stdlib.h>

static json_writer start_answer(void)
{
    json_writer json = {0};
    json_open(&json, NULL, '{');
    return json;
}

static ts_status end_answer(json_writer *json)
{
    json_close(json, '}');
    json_finish(json);
    return TS_OK;
}

static void print_block(const workspace *work, const char *label, ts_state state, ts_cell cell)
{
    char *name = describe_state(work->registry, state);
    print_line("%-10s%s at %s", label, name, cell_phrase(cell).text);
    free(name);
}

static ts_status note_unloaded(bool unloaded)
{
    if (unloaded)
        print_line("Part of the way is not loaded, so this may not be the whole answer.");
    return TS_OK;
}

static ts_status run_ray(workspace *work, ts_error *error)
{
    const arguments *line = work->line;
    ts_ray ray;
    ts_ray_options options = {.size = sizeof options};
    ts_hit hit;
    TRY(flag_numbers(line, FLAG_FROM, ray.from, 3, error));
    TRY(flag_numbers(line, FLAG_TO, ray.to, 3, error));
    TRY(flag_choice(line, FLAG_LAYER, LAYER_NAMES, &options.layer, error));
    TRY(flag_choice(line, FLAG_RULES, RAY_RULE_NAMES, &options.rules, error));
    TRY(open_build(work, line->words[0], error));
    TRY(ts_build_cast_ray(work->build, &ray, &options, &hit, error));

    if (has_flag(line, FLAG_JSON)) {
        json_writer json = start_answer();
        write_hit(&json, work->registry, &hit);
        return end_answer(&json);
    }
    if (hit.hit) {
        print_block(work, "hit", hit.state, hit.cell);
        print_line("face      %s%s", ts_registry_face_name(work->registry, (ts_face)hit.face),
                   hit.inside ? ", from inside" : "");
        print_line("point     %s", numbers_phrase(hit.point, 3).text);
        print_line("distance  %s", numbers_phrase(&hit.distance, 1).text);
    } else {
        print_line("The ray hits nothing.");
    }
    return note_unloaded(hit.unloaded);
}

static ts_status read_body(const arguments *line, body *mover, ts_error *error)
{
    *mover = default_body;
    mover->has_step = has_flag(line, FLAG_STEP);
    mover->on_ground = has_flag(line, FLAG_ON_GROUND);
    mover->flags = has_flag(line, FLAG_SNEAK) ? TS_ENTITY_SNEAKING : 0;
    TRY(flag_numbers(line, FLAG_SIZE, mover->size, 2, error));
    return flag_numbers(line, FLAG_STEP, &mover->step, 1, error);
}

static const char *what_stopped(const ts_move_result *result)
{
    if (result->hit_vertical && result->on_ground)
        return result->hit_horizontal ? "a wall and the ground" : "the ground";
    if (result->hit_vertical)
        return result->hit_horizontal ? "a wall and a ceiling" : "a ceiling";
    return result->hit_horizontal ? "a wall" : "nothing";
}

static ts_status run_move(workspace *work, ts_error *error)
{
    const arguments *line = work->line;
    body mover;
    double position[3], motion[3];
    ts_move_result result;
    TRY(read_body(line, &mover, error));
    TRY(flag_numbers(line, FLAG_POS, position, 3, error));
    TRY(flag_numbers(line, FLAG_MOTION, motion, 3, error));
    TRY(open_build(work, line->words[0], error));
    TRY(ask_move(work, &mover, position, motion, &result, error));

    if (has_flag(line, FLAG_JSON)) {
        json_writer json = start_answer();
        write_move(&json, &result);
        return end_answer(&json);
    }
    print_line("ends at   %s", numbers_phrase(result.position, 3).text);
    print_line("moved     %s%s", numbers_phrase(result.moved, 3).text,
               result.stepped ? ", with a step up" : "");
    print_line("met       %s", what_stopped(&result));
    return note_unloaded(result.unloaded);
}

static const char *explain(ts_reason reason)
{
    switch (reason) {
    case TS_REASON_TOO_QUICKLY:
        return "it is too far for one tick";
    case TS_REASON_MOVED_WRONGLY:
        return "the same move on the server ends somewhere else";
    case TS_REASON_NEWLY_COLLIDING:
        return "it ends inside a block";
    default:
        return "there is no free way there";
    }
}

static ts_status run_verify(workspace *work, ts_error *error)
{
    const arguments *line = work->line;
    body mover;
    ts_claim claim = {0};
    ts_verdict verdict;
    TRY(read_body(line, &mover, error));
    TRY(flag_numbers(line, FLAG_FROM, claim.from, 3, error));
    TRY(flag_numbers(line, FLAG_TO, claim.to, 3, error));
    TRY(open_build(work, line->words[0], error));
    TRY(ask_verify(work, &mover, claim, has_flag(line, FLAG_STRICT), &verdict, error));

    if (has_flag(line, FLAG_JSON)) {
        json_writer json = start_answer();
        write_verdict(&json, work->registry, &verdict);
        return end_answer(&json);
    }
    ts_reason reason = (ts_reason)verdict.reason;
    if (reason == TS_REASON_NONE)
        print_line("The move is legal.");
    else
        print_line("refused   %s: %s", ts_reason_name(reason), explain(reason));
    if (verdict.has_block) {
        print_block(work, "block", verdict.state, verdict.cell);
        print_line("box       %s", span_phrase(verdict.box.min, verdict.box.max).text);
        print_line("depth     %s", numbers_phrase(&verdict.depth, 1).text);
    }
    return note_unloaded(verdict.unloaded);
}

const command ray_command = {
    .name = "ray",
    .usage = "BUILD --from X,Y,Z --to X,Y,Z",
    .summary = "Find the first block between two points",
    .details = "The selection layer is what a crosshair hits, and the collision layer is what\n"
               "stops an arrow.\n\n"
               "  trueshape ray house.schem --from 4.5,20,4.5 --to 4.5,0,4.5\n",
    .fewest_words = 1,
    .most_words = 1,
    .required = WITH(FROM) | WITH(TO),
    .flags = BUILD_FLAGS | WITH(JSON) | WITH(LAYER) | WITH(RULES),
    .run = run_ray,
};

const command move_command = {
    .name = "move",
    .usage = "BUILD --pos X,Y,Z --motion X,Y,Z",
    .summary = "Find how far a body can move",
    .details = "It slides along walls and steps up as it would in that version of the game.\n\n"
               "  trueshape move house.schem --pos 4.5,1,4.5 --motion 0.3,-0.08,0 --on-ground\n",
    .fewest_words = 1,
    .most_words = 1,
    .required = WITH(POS) | WITH(MOTION),
    .flags = BUILD_FLAGS | WITH(JSON) | WITH_ALL(ON_GROUND, STEP),
    .run = run_move,
};

const command verify_command = {
    .name = "verify",
    .usage = "BUILD --from X,Y,Z --to X,Y,Z",
    .summary = "Say whether a server would accept a reported move",
    .details =
        "Both points are the middle of the feet. The exit status is 0 for either verdict.\n\n"
        "  trueshape verify house.schem --from 4.5,1,4.5 --to 6.5,1,4.5 --strict\n",
    .fewest_words = 1,
    .most_words = 1,
    .required = WITH(FROM) | WITH(TO),
    .flags = BUILD_FLAGS | WITH(JSON) | WITH_ALL(ON_GROUND, STRICT),
    .run = run_verify,
};
