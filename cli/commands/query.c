#include "commands/commands.h"
#include "output/console.h"
#include "output/number.h"
#include "query/operations.h"
#include "query/request.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct operation {
    const char *name, *required, *optional;
    operation_fn *answer;
} operation;

#define BODY_FIELDS "id|on_ground|sneak|size|step|fall_distance|leather_boots"
#define EFFECT_FIELDS "speed|slowness|jump_boost|slow_falling|levitation|hungry|leather_boots"

static const operation operations[] = {
    {"ray", "op|from|to", "id|layer|rules", answer_ray},
    {"move", "op|pos|motion", BODY_FIELDS, answer_move},
    {"verify", "op|from|to", BODY_FIELDS "|strict|vel", answer_verify},
    {"get", "op|at", "id", answer_get},
    {"shape", "op", "id|at|block|rotation|inflate", answer_shape},
    {"walk", "op|pos|inputs", "id|vel|on_ground|" EFFECT_FIELDS, answer_walk},
    {"set", "op|at|block", "id|rotation", answer_set},
    {"fill", "op|from|to|block", "id|rotation", answer_fill},
    {"place", "op|at|block", "id|rotation|dry_run", answer_place},
    {"remove", "op|at", "id", answer_remove},
    {"rotate", "op|at", "id", answer_rotate},
    {"paint", "op|at|face|paint", "id", answer_paint},
    {"undo", "op", "id", answer_undo},
    {"redo", "op", "id", answer_redo},
    {"save", "op|path", "id", answer_save},
};

/* A caller may keep notes of its own in a line. They are named in the answer, since a program that
 * holds a conversation seldom reads standard error. */
static void write_ignored(const operation *op, const cJSON *fields, json_writer *json)
{
    const cJSON *field = find_foreign_field(fields->child, op->required, op->optional);
    if (!field)
        return;
    json_open(json, "ignored", '[');
    for (; field; field = find_foreign_field(field->next, op->required, op->optional))
        json_string(json, NULL, field->string);
    json_close(json, ']');
}

static ts_status answer_request(workspace *work, const cJSON *fields, json_writer *json,
                                ts_error *error)
{
    const char *name = NULL;
    TRY(read_string(fields, "op", &name, error));
    if (!name)
        return fail(error, TS_ERR_ARGUMENT, "\"op\" is missing");
    for (const operation *op = operations; op < operations + COUNT_OF(operations); op++) {
        if (strcmp(op->name, name) == 0) {
            TRY(check_fields(fields, op->required, op->optional, error));
            TRY(op->answer(work, fields, json, error));
            write_ignored(op, fields, json);
            return TS_OK;
        }
    }
    return fail(error, TS_ERR_ARGUMENT,
                "unknown op \"%.100s\"; 'trueshape query --help' lists them", name);
}

static ts_status answer_line(workspace *work, input_line line, uint64_t number, json_writer *json,
                             ts_error *error)
{
    request parsed;
    ts_status status = parse_request(line, &parsed, error);
    json_open(json, NULL, '{');
    if (parsed.id)
        json_verbatim(json, "id", parsed.id, parsed.id_length);
    if (status == TS_OK)
        status = answer_request(work, parsed.fields, json, error);
    if (status != TS_OK) {
        locate_error(error, "line %" PRIu64, number);
        json_string(json, "error", error->message);
    }
    json_close(json, '}');
    json_finish(json);
    cJSON_Delete(parsed.fields);
    report_build_warnings(work);
    return status;
}

static ts_status run_query(workspace *work, ts_error *error)
{
    static char output_buffer[1 << 16];
    setvbuf(stdout, output_buffer, _IOFBF, sizeof output_buffer);
    TRY(open_build(work, work->line->word_count ? work->line->words[0] : NULL, error));

    line_reader reader = {0};
    json_writer json = {0};
    input_line line;
    ts_error first_fault, later_fault;
    uint64_t bad_lines = 0;
    ts_status status;
    while ((status = read_line(&reader, &line, error)) == TS_OK && line.text) {
        ts_error *fault = bad_lines == 0 ? &first_fault : &later_fault;
        bad_lines += answer_line(work, line, reader.number, &json, fault) != TS_OK;
    }
    free(reader.bytes);
    if (status == TS_OK && bad_lines > 0)
        return fail(error, TS_ERR_ARGUMENT, "standard input has %s; the first is %s",
                    count_phrase(bad_lines, "bad line").text, first_fault.message);
    return status;
}

const command query_command = {
    .name = "query",
    .usage = "[BUILD]",
    .summary = "Answer JSON Lines from standard input, one answer a line",
    .details = "With no build the world starts empty. Each line is an object with an \"op\":\n\n"
               "  get     at                        ray     from, to, layer, rules\n"
               "  shape   at or block, inflate      move    pos, motion, on_ground, sneak, size\n"
               "  set     at, block, rotation       verify  from, to, on_ground, strict\n"
               "  fill    from, to, block           walk    pos, vel, on_ground, inputs\n"
               "  place   at, block, rotation       paint   at, face, paint\n"
               "  remove  at                        rotate  at\n"
               "  undo, redo                        save    path\n\n"
               "An \"id\" is echoed. A bad line gets {\"error\": ...} and makes the exit status "
               "1.\n\n"
               "  echo '{\"op\": \"get\", \"at\": [3, 0, 7]}' | trueshape query house.schem\n",
    .most_words = 1,
    .flags = BUILD_FLAGS | WITH(FORCE) | WITH(FORMAT_VERSION),
    .run = run_query,
};
