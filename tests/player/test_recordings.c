/* Recordings of the real game, which must match to the last bit on every path. */
#include "walk.h"

#include <cJSON.h>
#include <math.h>

static const ts_path paths[] = {TS_PATH_PLAIN, TS_PATH_PORTABLE, TS_PATH_BEST};

static uint32_t keys_in(const char *text)
{
    uint32_t keys = 0;
    for (uint32_t key = 1; ts_key_name((ts_key)key); key *= 2)
        if (strstr(text, ts_key_name((ts_key)key)))
            keys |= key;
    return keys;
}

static const cJSON *field(const cJSON *object, const char *key)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!value)
        fail_with("no \"%s\"", key);
    return value;
}

static double number_at(const cJSON *list, int index)
{
    return cJSON_GetNumberValue(cJSON_GetArrayItem(list, index));
}

static ts_cell cell_from(const cJSON *list, int first)
{
    return (ts_cell){(int32_t)number_at(list, first), (int32_t)number_at(list, first + 1),
                     (int32_t)number_at(list, first + 2)};
}

/* The recordings name blocks as today's game does. */
static const char *block_in(scene place, const char *name)
{
    if (ts_registry_game(place.registry)->release >= 11300)
        return name;
    return strstr(name, "stairs[facing=east") ? "67:0" : strstr(name, "hopper") ? "154:0" : "1:0";
}

static void check_point(const ts_player *player, const cJSON *check)
{
    for (int axis = 0; axis < 3; axis++) {
        assert_exactly(player->position[axis], number_at(field(check, "pos"), axis));
        assert_exactly(player->velocity[axis], number_at(field(check, "vel"), axis));
    }
    assert_int_equal(player->on_ground, cJSON_IsTrue(field(check, "on_ground")));
    assert_int_equal(player->hit_horizontal, cJSON_IsTrue(field(check, "hit_horizontal")));
    assert_int_equal(player->hit_vertical, cJSON_IsTrue(field(check, "hit_vertical")));
}

/* Returns the number of checkpoints. */
static int replay_run(const cJSON *run, ts_path path)
{
    scene place = scene_open(field(run, "version")->valuestring);
    assert_ok(ts_world_set_path(place.world, path, &test_error));
    const cJSON *item, *start = field(run, "start"), *check = field(run, "checks")->child;
    cJSON_ArrayForEach (item, field(run, "fills"))
        scene_fill(place, cell_from(item, 0), cell_from(item, 3),
                   block_in(place, cJSON_GetArrayItem(item, 6)->valuestring));
    ts_player player = {.on_ground = cJSON_IsTrue(field(start, "on_ground"))};
    for (int axis = 0; axis < 3; axis++) {
        player.position[axis] = number_at(field(start, "pos"), axis);
        player.velocity[axis] = number_at(field(start, "vel"), axis);
    }

    int tick = 0, checked = 0;
    cJSON_ArrayForEach (item, field(run, "inputs")) {
        ts_input input = {.yaw = (float)field(run, "yaw")->valuedouble};
        const cJSON *key;
        cJSON_ArrayForEach (key, field(item, "keys"))
            input.keys |= keys_in(key->valuestring);
        for (int left = field(item, "ticks")->valueint; left > 0 && check; left--) {
            tick_with(place, &player, input, 1);
            if (++tick == field(check, "t")->valueint) {
                check_point(&player, check);
                check = check->next;
                checked++;
            }
        }
    }
    scene_close(place);
    return checked;
}

static void recorded_runs_match(void **state)
{
    (void)state;
    ts_file file = read_test_file(corpus_path("rules/data/recorded-moves.json"));
    cJSON *runs = cJSON_Parse((const char *)file.bytes);
    for (size_t path = 0; path < COUNT_OF(paths); path++) {
        int checked = 0;
        const cJSON *run;
        cJSON_ArrayForEach (run, runs)
            checked += replay_run(run, paths[path]);
        assert_int_equal(checked, 29);
    }
    cJSON_Delete(runs);
    free_test_file(file);
}

typedef struct trace_row {
    ts_input input;
    ts_player after;
} trace_row;

/* The columns are tick, keys, yaw, position, velocity, on_ground, hit_horizontal and sprinting. */
static trace_row read_row(const char *line)
{
    const char *keys = line + strcspn(line, "\t") + 1;
    char names[80], *next;
    size_t length = strcspn(keys, "\t");
    snprintf(names, sizeof names, "%.*s", (int)length, keys);
    trace_row row = {{.yaw = strtof(keys + length, &next), .keys = keys_in(names)}};
    for (int axis = 0; axis < 3; axis++)
        row.after.position[axis] = strtod(next, &next);
    for (int axis = 0; axis < 3; axis++)
        row.after.velocity[axis] = strtod(next, &next);
    row.after.on_ground = strtol(next, &next, 10);
    row.after.hit_horizontal = strtol(next, &next, 10);
    if (next[1] != '-') {
        row.input.flags = TS_INPUT_SPRINT_GIVEN;
        row.input.keys = (row.input.keys & ~TS_KEY_SPRINT) | (next[1] == '1' ? TS_KEY_SPRINT : 0);
    }
    return row;
}

/* The traces have no world: there is a floor only in the ticks that end on the ground. */
static void set_floor(scene place, const ts_player *player, const char *block)
{
    const double *feet = player->position;
    ts_cell under = {(int32_t)floor(feet[0]), (int32_t)ceil(feet[1]) - 1, (int32_t)floor(feet[2])};
    scene_fill(place, (ts_cell){under.x - 2, under.y, under.z - 2},
               (ts_cell){under.x + 2, under.y, under.z + 2}, block);
}

static int replay_trace(const char *name, ts_path path)
{
    ts_file file = read_test_file(corpus_path(name));
    scene place = scene_open("1.8.9");
    assert_ok(ts_world_set_path(place.world, path, &test_error));
    const char *line = strchr((const char *)file.bytes, '\n') + 1;
    ts_player player = read_row(line).after;
    int ticks = 0;
    for (; (line = strchr(line, '\n')) && *++line; ticks++) {
        trace_row row = read_row(line);
        if (row.after.on_ground)
            set_floor(place, &row.after, fmod(row.after.position[1], 1) == 0 ? "1:0" : "44:0");
        tick_with(place, &player, row.input, 1);
        set_floor(place, &row.after, "0:0");
        for (int axis = 0; axis < 3; axis++) {
            assert_exactly(player.position[axis], row.after.position[axis]);
            assert_exactly(player.velocity[axis], row.after.velocity[axis]);
        }
        assert_int_equal(player.on_ground, row.after.on_ground);
        assert_int_equal(player.hit_horizontal, row.after.hit_horizontal);
    }
    scene_close(place);
    free_test_file(file);
    return ticks;
}

static void traces_of_1_8_9_match(void **state)
{
    (void)state;
    for (size_t path = 0; path < COUNT_OF(paths); path++)
        assert_int_equal(
            replay_trace("rules/data/trace-1.8.9-j008-hyper-fp.tsv", paths[path]) +
                replay_trace("rules/data/trace-1.8.9-j021-rinav1-01.tsv", paths[path]) +
                replay_trace("rules/data/trace-1.8.9-loopmm-3jump-lands.tsv", paths[path]),
            865);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recorded_runs_match),
        cmocka_unit_test(traces_of_1_8_9_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
