/* The operations that only read. */
#include "ask.h"
#include "query/operations.h"

ts_status read_state(const workspace *work, const cJSON *fields, ts_state *state, ts_error *error)
{
    const char *text = "";
    uint32_t rotation = 0;
    TRY(read_string(fields, "block", &text, error));
    TRY(read_count(fields, "rotation", TS_ROTATION_COUNT - 1, &rotation, error));
    return find_state(work, text, rotation, state, error);
}

/* The cell in which the block that occupies `cell` is stored. */
static ts_status find_anchor(workspace *work, const cJSON *fields, ts_cell *cell, ts_cell *anchor,
                             ts_error *error)
{
    TRY(read_cell(fields, "at", cell, error));
    TRY(load_around(work, (double[]){cell->x, cell->y, cell->z}, (double[]){0, 0, 0}, 1, error));
    if (ts_world_occupants(work->world, *cell, anchor, 1) == 0)
        *anchor = *cell;
    return TS_OK;
}

static void write_occupant(const workspace *work, json_writer *json, ts_cell cell, ts_cell anchor)
{
    ts_state state = ts_world_get(work->world, anchor);
    size_t covered;
    ts_state_footprint(work->registry, state, &covered);
    write_block(json, work->registry, state);
    if (covered > 0)
        json_cell(json, "anchor", anchor);
    write_unloaded(json, !ts_world_is_loaded(work->world, cell));
}

static void write_paint(const workspace *work, json_writer *json, ts_cell cell)
{
    bool is_painted = false;
    for (ts_face face = 0; face < TS_FACE_COUNT; face++) {
        uint8_t paint = ts_build_paint_at(work->build, cell, face);
        if (paint && !is_painted)
            json_open(json, "paint", '{');
        if (paint)
            json_number(json, ts_registry_face_name(work->registry, face), paint);
        is_painted |= paint != 0;
    }
    if (is_painted)
        json_close(json, '}');
}

ts_status answer_get(workspace *work, const cJSON *fields, json_writer *json, ts_error *error)
{
    ts_cell cell = {0}, anchor;
    TRY(find_anchor(work, fields, &cell, &anchor, error));
    write_occupant(work, json, cell, anchor);
    write_paint(work, json, cell);
    return TS_OK;
}

static ts_status answer_shape_at(workspace *work, const cJSON *fields, double push,
                                 json_writer *json, ts_error *error)
{
    ts_cell cell = {0}, anchor;
    TRY(find_anchor(work, fields, &cell, &anchor, error));
    block_shapes shapes;
    for (ts_layer layer = 0; layer < TS_LAYER_COUNT; layer++) {
        ts_placed_shape *placed = &shapes.layers[layer];
        *placed = ts_world_shape(work->world, anchor, layer, NULL);
        placed->shift[0] += anchor.x - cell.x;
        placed->shift[1] += anchor.y - cell.y;
        placed->shift[2] += anchor.z - cell.z;
    }
    write_occupant(work, json, cell, anchor);
    write_shapes(json, &shapes, push);
    return TS_OK;
}

ts_status answer_shape(workspace *work, const cJSON *fields, json_writer *json, ts_error *error)
{
    double push = 0;
    TRY(read_number(fields, "inflate", &push, error));
    if (!find_field(fields, "at") == !find_field(fields, "block"))
        return fail(error, TS_ERR_ARGUMENT, "give either \"at\" or \"block\"");
    if (find_field(fields, "at"))
        return answer_shape_at(work, fields, push, json, error);

    ts_state state;
    TRY(read_state(work, fields, &state, error));
    block_shapes shapes = shapes_of_state(work->registry, state);
    write_block(json, work->registry, state);
    write_shapes(json, &shapes, push);
    return TS_OK;
}

ts_status answer_ray(workspace *work, const cJSON *fields, json_writer *json, ts_error *error)
{
    ts_ray ray;
    ts_ray_options options = {.size = sizeof options};
    ts_hit hit;
    TRY(read_numbers(fields, "from", ray.from, 3, error));
    TRY(read_numbers(fields, "to", ray.to, 3, error));
    TRY(read_choice(fields, "layer", LAYER_NAMES, &options.layer, error));
    TRY(read_choice(fields, "rules", RAY_RULE_NAMES, &options.rules, error));
    TRY(ts_build_cast_ray(work->build, &ray, &options, &hit, error));
    write_hit(json, work->registry, &hit);
    return TS_OK;
}

static ts_status read_body(const cJSON *fields, body *mover, ts_error *error)
{
    *mover = default_body;
    mover->has_step = find_field(fields, "step") != NULL;
    TRY(read_numbers(fields, "size", mover->size, 2, error));
    TRY(read_number(fields, "step", &mover->step, error));
    TRY(read_number(fields, "fall_distance", &mover->fall_distance, error));
    TRY(read_bool(fields, "on_ground", &mover->on_ground, error));
    TRY(read_flag(fields, "sneak", TS_ENTITY_SNEAKING, &mover->flags, error));
    return read_flag(fields, "leather_boots", TS_ENTITY_WALKS_ON_SNOW, &mover->flags, error);
}

ts_status answer_move(workspace *work, const cJSON *fields, json_writer *json, ts_error *error)
{
    body mover;
    double position[3], motion[3];
    ts_move_result result;
    TRY(read_body(fields, &mover, error));
    TRY(read_numbers(fields, "pos", position, 3, error));
    TRY(read_numbers(fields, "motion", motion, 3, error));
    TRY(ask_move(work, &mover, position, motion, &result, error));
    write_move(json, &result);
    return TS_OK;
}

ts_status answer_verify(workspace *work, const cJSON *fields, json_writer *json, ts_error *error)
{
    body mover;
    ts_claim claim = {0};
    bool strict = false;
    ts_verdict verdict;
    TRY(read_body(fields, &mover, error));
    TRY(read_numbers(fields, "from", claim.from, 3, error));
    TRY(read_numbers(fields, "to", claim.to, 3, error));
    TRY(read_numbers(fields, "vel", claim.velocity, 3, error));
    TRY(read_bool(fields, "strict", &strict, error));
    TRY(ask_verify(work, &mover, claim, strict, &verdict, error));
    write_verdict(json, work->registry, &verdict);
    return TS_OK;
}
