/* Plays the corpus's scenes through the command. Each has arguments, lines that set it up, one
 * question and the fields that its answer must hold. */
#include "cli/shell.h"

#include <glob.h>

static const double tolerance = 1e-12;

static const ts_shape *shape_of(ts_shape_pool *pool, const cJSON *list)
{
    ts_box boxes[256];
    size_t count = 0;
    const cJSON *box;
    cJSON_ArrayForEach (box, list) {
        assert_true(count < COUNT_OF(boxes) && cJSON_GetArraySize(box) == 6);
        for (int axis = 0; axis < 3; axis++) {
            boxes[count].min[axis] = cJSON_GetArrayItem(box, axis)->valuedouble;
            boxes[count].max[axis] = cJSON_GetArrayItem(box, axis + 3)->valuedouble;
        }
        count++;
    }
    const ts_shape *shape;
    assert_ok(ts_shape_from_boxes(pool, boxes, count, &shape, &test_error));
    return shape;
}

static bool same_solid(const cJSON *actual, const cJSON *expected)
{
    ts_shape_pool *pool;
    assert_ok(ts_shape_pool_create(test_context(), &pool, &test_error));
    bool same = ts_shape_same_solid(shape_of(pool, actual), shape_of(pool, expected));
    ts_shape_pool_destroy(pool);
    return actual && same;
}

static bool same_cells(const cJSON *actual, const cJSON *expected)
{
    int found = 0;
    const cJSON *wanted, *cell;
    cJSON_ArrayForEach (wanted, expected) {
        int times = 0;
        cJSON_ArrayForEach (cell, actual)
            times += json_matches(cell, wanted, 0);
        found += times == 1;
    }
    return actual && found == cJSON_GetArraySize(expected) && found == cJSON_GetArraySize(actual);
}

static bool holds(const cJSON *reply, const cJSON *expected)
{
    const char *key = expected->string;
    const cJSON *actual = cJSON_GetObjectItemCaseSensitive(reply, key);
    if (strcmp(key, "edge_count") == 0)
        return cJSON_GetArraySize(cJSON_GetObjectItem(reply, "edges")) == expected->valueint;
    if (strcmp(key, "collision") == 0 || strcmp(key, "selection") == 0)
        return same_solid(actual, expected);
    if (strcmp(key, "cells") == 0 || strcmp(key, "conflicts") == 0)
        return same_cells(actual, expected);
    return json_matches(actual, expected, tolerance);
}

static void write_line(FILE *stream, const cJSON *object)
{
    char *text = cJSON_PrintUnformatted(object);
    fprintf(stream, "%s\n", text);
    free(text);
}

static bool play(const cJSON *scene)
{
    const cJSON *item, *setup = cJSON_GetObjectItem(scene, "setup");
    FILE *lines = fopen("lines", "w");
    if (!lines)
        fail_with("cannot write the lines");
    cJSON_ArrayForEach (item, setup)
        write_line(lines, item);
    write_line(lines, cJSON_GetObjectItem(scene, "ask"));
    fclose(lines);

    char arguments[2048] = "";
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(scene, "args"))
        snprintf(arguments + strlen(arguments), sizeof arguments - strlen(arguments), " \"%s\"",
                 item->valuestring);
    bool passes = shell("trueshape query %s <lines", arguments) == 0;
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(scene, "expect"))
        passes = passes && holds(answer(cJSON_GetArraySize(setup)), item);
    if (!passes)
        print_error("%s (status %d):\n%.600s%s\n", cJSON_GetObjectItem(scene, "name")->valuestring,
                    last_run.status, OUT, ERR);
    return passes;
}

static void every_case_holds(void **unused)
{
    (void)unused;
    char pattern[4200];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/*.json", corpus_path("cases"));
    setenv("CORPUS", corpus_path("."), 1);
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);

    int played = 0, failed = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        ts_file file = read_test_file(found.gl_pathv[i]);
        cJSON *document = cJSON_Parse((const char *)file.bytes);
        assert_non_null(document);
        /* The other files are packs that the scenes use. */
        const cJSON *scene, *scenes = cJSON_IsArray(document) ? document : NULL;
        cJSON_ArrayForEach (scene, scenes) {
            failed += !play(scene);
            played++;
        }
        cJSON_Delete(document);
        free_test_file(file);
    }
    globfree(&found);
    print_message("%d of %d cases hold\n", played - failed, played);
    assert_true(played > 0);
    assert_int_equal(failed, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_case_holds)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
