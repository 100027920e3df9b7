/* The `walk` operation: a player's ticks under a list of inputs. */
#include "ask.h"
#include "query/operations.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_TICKS = 1000000, HIGHEST_EFFECT = 256 };

#define KEY_NAMES "forward|back|left|right|jump|sprint|sneak" /* in the order of their bits */

typedef struct moment {
    double position[3], velocity[3];
    bool on_ground, hit_horizontal, hit_vertical, unloaded;
    uint8_t outcome;
} moment;

typedef struct journey {
    ts_player player;
    ts_input input;
    moment *moments;
    size_t count, capacity;
} journey;

static ts_status read_keys(const cJSON *object, uint32_t *keys, ts_error *error)
{
    const cJSON *list = find_field(object, "keys"), *key;
    bool is_good = !list || cJSON_IsArray(list);
    *keys = 0;
    cJSON_ArrayForEach (key, list) {
        int bit = cJSON_IsString(key) ? find_word(KEY_NAMES, key->valuestring) : -1;
        is_good &= bit >= 0;
        *keys |= bit >= 0 ? 1U << bit : 0;
    }
    return is_good ? TS_OK : fail(error, TS_ERR_ARGUMENT, "\"keys\" must be a list of " KEY_NAMES);
}

static ts_status read_effects(const cJSON *fields, ts_input *input, ts_error *error)
{
    const struct {
        const char *key;
        uint16_t *level;
    } effects[] = {{"speed", &input->speed},
                   {"slowness", &input->slowness},
                   {"jump_boost", &input->jump_boost},
                   {"slow_falling", &input->slow_falling},
                   {"levitation", &input->levitation}};
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        uint32_t level = 0;
        TRY(read_count(fields, effects[i].key, HIGHEST_EFFECT, &level, error));
        *effects[i].level = (uint16_t)level;
    }
    TRY(read_flag(fields, "hungry", TS_INPUT_HUNGRY, &input->flags, error));
    return read_flag(fields, "leather_boots", TS_INPUT_WALKS_ON_SNOW, &input->flags, error);
}

/* The yaw stays as it was unless the input has one. */
static ts_status read_input(const cJSON *object, ts_input *input, uint32_t *ticks, ts_error *error)
{
    double yaw = input->yaw;
    static const char known[] = "ticks|keys|yaw";
    *ticks = 1;
    if (!cJSON_IsObject(object))
        return fail(error, TS_ERR_ARGUMENT, "it must be an object");
    TRY(check_fields(object, "", known, error));
    const cJSON *foreign = find_foreign_field(object->child, "", known);
    if (foreign)
        return fail(error, TS_ERR_ARGUMENT, "unknown field \"%.100s\"; expected %s",
                    foreign->string, known);
    TRY(read_count(object, "ticks", MOST_TICKS, ticks, error));
    TRY(read_number(object, "yaw", &yaw, error));
    if (fabs(yaw) > FLT_MAX)
        return fail(error, TS_ERR_ARGUMENT, "\"yaw\" is too large for the game to hold");
    input->yaw = (float)yaw;
    return read_keys(object, &input->keys, error);
}

static ts_status follow_input(workspace *work, const cJSON *object, journey *walk, ts_error *error)
{
    ts_player *player = &walk->player;
    uint32_t ticks;
    TRY(read_input(object, &walk->input, &ticks, error));
    if (walk->count + ticks > MOST_TICKS)
        return fail(error, TS_ERR_LIMIT, "a walk has at most %d ticks", MOST_TICKS);
    if (walk->count + ticks > walk->capacity) {
        walk->capacity = 2 * walk->count + ticks;
        walk->moments = reallocate(walk->moments, walk->capacity, sizeof *walk->moments);
    }
    for (; ticks > 0; ticks--) {
        TRY(load_around(work, player->position, player->velocity, 4, error));
        TRY(ts_world_tick(work->world, player, &walk->input, NULL, error));
        const double *at = player->position, *speed = player->velocity;
        walk->moments[walk->count++] =
            (moment){{at[0], at[1], at[2]},  {speed[0], speed[1], speed[2]}, player->on_ground,
                     player->hit_horizontal, player->hit_vertical,           player->unloaded,
                     player->outcome};
    }
    return TS_OK;
}

static ts_status make_journey(workspace *work, const cJSON *fields, journey *walk, ts_error *error)
{
    TRY(read_numbers(fields, "pos", walk->player.position, 3, error));
    TRY(read_numbers(fields, "vel", walk->player.velocity, 3, error));
    TRY(read_bool(fields, "on_ground", &walk->player.on_ground, error));
    TRY(read_effects(fields, &walk->input, error));
    const cJSON *inputs = find_field(fields, "inputs"), *input;
    if (!cJSON_IsArray(inputs))
        return fail(error, TS_ERR_ARGUMENT, "\"inputs\" must be a list");
    size_t index = 0;
    cJSON_ArrayForEach (input, inputs) {
        ts_status status = follow_input(work, input, walk, error);
        if (status != TS_OK) {
            locate_error(error, "inputs[%zu]", index);
            return status;
        }
        index++;
    }
    return TS_OK;
}

static void write_journey(json_writer *json, const journey *walk)
{
    json_open(json, "ticks", '[');
    for (size_t i = 0; i < walk->count; i++) {
        const moment *now = &walk->moments[i];
        json_open(json, NULL, '{');
        json_numbers(json, "pos", now->position, 3);
        json_numbers(json, "vel", now->velocity, 3);
        json_bool(json, "on_ground", now->on_ground);
        json_bool(json, "hit_horizontal", now->hit_horizontal);
        json_bool(json, "hit_vertical", now->hit_vertical);
        if (now->outcome != TS_TICK_DONE)
            json_string(json, "unsupported", ts_tick_outcome_name((ts_tick_outcome)now->outcome));
        write_unloaded(json, now->unloaded);
        json_close(json, '}');
    }
    json_close(json, ']');
}

ts_status answer_walk(workspace *work, const cJSON *fields, json_writer *json, ts_error *error)
{
    journey walk = {0};
    ts_status status = make_journey(work, fields, &walk, error);
    if (status == TS_OK)
        write_journey(json, &walk);
    free(walk.moments);
    return status;
}
