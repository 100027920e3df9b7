/* `trueshape query`: its operations, and what it makes of odd and bad input. */
#include "cli/shell.h"
#include "support/random.h"

#include <math.h>

#define FLOOR "{'op':'fill','from':[-9,-1,-9],'to':[9,-1,9],'block':'stone'}\n"

static void the_four_questions_agree_about_a_slab(void **unused)
{
    (void)unused;
    assert_prints(query("--game 1.21.4", FLOOR
                        "{'op':'set','at':[2,0,0],'block':'stone_slab'}\n"
                        "{'op':'shape','at':[2,0,0],'inflate':0.25}\n"
                        "{'op':'ray','from':[2.5,3,0.5],'to':[2.5,-3,0.5]}\n"
                        "{'op':'move','pos':[1.5,0,0.5],'motion':[1,-0.1,0],'on_ground':true}\n"
                        "{'op':'move','pos':[1.5,0,0.5],'motion':[1,0,0],'on_ground':true,"
                        "'step':0,'size':[0.5,1]}\n"
                        "{'op':'verify','from':[2.5,0.5,0.5],'to':[2.5,0.25,0.5]}\n"),
                  "[-0.25,-0.25,-0.25,");
    assert_answer(2, "{'collision':[[0,0,0,1,0.5,1]],'accuracy':'exact'}");
    assert_answer(3, "{'hit':true,'at':[2,0,0],'face':'up','distance':2.5,'inside':false,"
                     "'block':'minecraft:stone_slab[type=bottom,waterlogged=false]'}");
    assert_answer(4, "{'pos':[2.5,0.5,0.5],'on_ground':true,'hit_horizontal':false}");
    assert_answer(5, "{'pos':[1.75,0,0.5],'hit_horizontal':true}");
    assert_answer(6, "{'ok':false,'reason':'newly_colliding','box':[2,0,0,3,0.5,1]}");
}

static void a_walk_gives_the_state_after_each_tick(void **unused)
{
    (void)unused;
    assert_prints(query("--game 1.21.4", FLOOR
                        "{'op':'walk','pos':[0.5,0,0.5],'vel':[0,0,0],'on_ground':true,'inputs':"
                        "[{'ticks':1,'keys':['jump'],'yaw':0}]}\n"
                        "{'op':'set','at':[-3,0,0],'block':'stone'}\n"
                        "{'op':'walk','pos':[0.5,0,0.5],'on_ground':true,'inputs':"
                        "[{'ticks':2,'yaw':90},{'ticks':30,'keys':['forward','sprint']}]}\n"
                        "{'op':'set','at':[0,0,0],'block':'water'}\n"
                        "{'op':'walk','pos':[0.5,0,0.5],'inputs':[{}]}\n"),
                  "ticks");
    assert_answer(1, "{'ticks':[{'pos':[0.5,0.41999998688697815,0.5],'on_ground':false}]}");
    const cJSON *ticks = cJSON_GetObjectItem(answer(3), "ticks");
    const cJSON *last = cJSON_GetArrayItem(ticks, 31);
    assert_int_equal(cJSON_GetArraySize(ticks), 32);
    assert_exactly(cJSON_GetObjectItem(last, "pos")->child->valuedouble, -2 + (double)0.3F);
    assert_true(cJSON_IsTrue(cJSON_GetObjectItem(last, "hit_horizontal")));
    assert_answer(5, "{'ticks':[{'pos':[0.5,0,0.5],'unsupported':'in_fluid'}]}");
}

static void old_blocks_have_their_numbers(void **unused)
{
    (void)unused;
    query("--game 1.12.2", "{'op':'set','at':[0,0,0],'block':'35:14'}\n{'op':'get','at':[0,0,0]}");
    assert_answer(1, "{'legacy':'35:14'}");
}

static void a_prefab_is_made_from_nothing_and_saved(void **unused)
{
    (void)unused;
    assert_prints(query("--game-dir \"$GAME\"",
                        "{'op':'place','at':[0,0,0],'block':'longBench','rotation':1}\n"
                        "{'op':'place','at':[0,0,1],'block':'crate'}\n"
                        "{'op':'place','at':[2,0,0],'block':'longBench','rotation':9}\n"
                        "{'op':'place','at':[2,0,0],'block':'oakShapes:cube'}\n"
                        "{'op':'paint','at':[2,0,0],'face':'north','paint':12}\n"
                        "{'op':'rotate','at':[2,0,0]}\n"
                        "{'op':'remove','at':[0,0,1]}\n"
                        "{'op':'redo'}\n{'op':'undo'}\n"
                        "{'op':'save','path':'made.tts'}\n"),
                  "made.blocks.nim");
    assert_answer(1, "{'ok':false,'reason':'occupied','conflicts':[[0,0,1]]}");
    assert_answer(2, "{'ok':false,'reason':'rotation','conflicts':[]}");
    assert_answer(6, "{'ok':true,'cells':[[0,0,0],[0,0,1]]}");
    assert_answer(7, "{'ok':false,'reason':'empty'}");

    assert_complains(query("made.tts --game-dir \"$GAME\"",
                           "{'op':'get','at':[0,0,1]}\n{'op':'get','at':[2,0,0]}\n"
                           "{'op':'ray','from':[2.5,0.5,5],'to':[2.5,0.5,0]}\n"
                           "{'op':'save','path':'made.tts'}\n"),
                     1, "line 4");
    assert_answer(0, "{'block':'longBench','rotation':1,'anchor':[0,0,0]}");
    assert_answer(1, "{'block':'oakShapes:cube','rotation':1,'paint':{'east':12}}");
    assert_answer(2, "{'face':'north'}");
    assert_non_null(strstr(OUT, "--force"));
}

static void a_bad_line_gets_an_error_and_changes_nothing(void **unused)
{
    (void)unused;
    static const char *const cases[][2] = {
        {"{'op':'get','at':[0,0", "ends early"},
        {"{'op':'get','at':[0,0,0]} x", "column 27"},
        {"{'op':'undo', }", "comma"},
        {"{'op':'get','at':[0,0,0,]}", "comma"},
        {"[1]", "object"},
        {"{}", "op"},
        {"{'op':'fly'}", "fly"},
        {"{'op':'get'}", "missing"},
        {"{'op':'get','at':[0,0]}", "3 finite"},
        {"{'op':'get','at':[0.5,0,0]}", "whole"},
        {"{'op':'get','at':[01,0,0]}", "starts with 0"},
        {"{'op':'get','at':[0,0,0],'at':[1,0,0]}", "twice"},
        {"{'op':'set','at':[4e9,0,0],'block':'dirt'}", "within"},
        {"{'op':'set','at':[0,0,0],'block':'no_such_block'}", "no_such_block"},
        {"{'op':'set','at':[0,0,0],'block':'oak_slab[type=sideways]'}", "sideways"},
        {"{'op':'set','at':[0,0,0],'block':'dirt\\u0000x'}", "NUL"},
        {"{'op':'set','at':[0,0,0],'block':'\xff'}", "UTF-8"},
        {"{'op':'set','at':[0,0,0],'block':'dirt','rotation':2}", "rotation"},
        {"{'op':'fill','from':[-1e6,-1e6,-1e6],'to':[1e6,1e6,1e6],'block':'dirt'}", "limit"},
        {"{'op':'shape'}", "either"},
        {"{'op':'ray','from':[NaN,0,0],'to':[1,1,1]}", "column"},
        {"{'op':'ray','from':[1e999,0,0],'to':[1,1,1]}", "finite"},
        {"{'op':'ray','from':[0,0,0],'to':[1,1,1],'layer':'sight'}", "collision"},
        {"{'op':'move','pos':[0,0,0],'motion':[1e300,0,0]}", "motion"},
        {"{'op':'move','pos':[0,0,0],'motion':[1,0,0],'size':[0,1]}", "width"},
        {"{'op':'move','pos':[0,0,0],'motion':[1,0,0],'sneek':true}", "sneek"},
        {"{'op':'move','pos':[0,0,0],'motion':[1,0,0],'onGround':true}", "mean \"on_ground"},
        {"{'op':'move','pos':[0,0,0],'motion':[1,0,0],'stpe':1}", "mean \"step"},
        {"{'op':'set','at':[0,0,0],'block':'dirt','rotations':1}", "mean \"rotation"},
        {"{'op':'walk','pos':[0,0,0],'inputs':[{'pitch':3}]}", "pitch"},
        {"{'op':'walk','pos':[0,0,0],'inputs':[{'ticks':1e12}]}", "ticks"},
        {"{'op':'walk','pos':[0,0,0],'inputs':[{},{'keys':['fly']}]}", "inputs[1]"},
        {"{'op':'save','path':'x.txt'}", ".schem"},
        {"{'op':'save','path':'no/such/folder/x.schem'}", "no/such/folder"},
    };
    char lines[8192] = "{'op':'set','at':[0,0,0],'block':'stone'}\n";
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        snprintf(lines + strlen(lines), sizeof lines - strlen(lines),
                 "%s\n{'op':'get','at':[0,0,0]}\n", cases[i][0]);
    assert_complains(query("", lines), 1, "the first is line 2: not valid JSON");
    for (int i = 0; i < (int)COUNT_OF(cases); i++) {
        const char *message = cJSON_GetStringValue(cJSON_GetObjectItem(answer(2 * i + 1), "error"));
        if (!message || !strstr(message, cases[i][1]))
            fail_with("%s gets: %s", cases[i][0], message ? message : "no error");
        assert_answer(2 * i + 2, "{'block':'minecraft:stone'}");
    }
}

static void marks_line_ends_and_blank_lines_are_no_mistake(void **unused)
{
    (void)unused;
    assert_prints(query("", "\xef\xbb\xbf{'op':'undo','id':1}\r\n\r\n \t\n"
                            "\t{ 'id' : 2 , 'op' : 'get' , 'at' : [ 0.0 , -0 , 1e0 ] } \r\n"
                            "{'op':'redo','id':3}"),
                  "");
    assert_answer(0, "{'id':1}");
    assert_answer(1, "{'id':2,'block':'minecraft:air'}");
    assert_answer(2, "{'id':3}");
}

static void a_field_of_the_callers_own_is_named_and_passed_over(void **unused)
{
    (void)unused;
    assert_prints(query("", "{'note':'a','op':'get','at':[0,0,0],'t':5}"), "");
    assert_answer(0, "{'block':'minecraft:air','ignored':['note','t']}");
}

static void a_session_may_save_over_its_own_files_only(void **unused)
{
    (void)unused;
    static const char lines[] = "{'op':'set','at':[0,0,0],'block':'crate'}\n"
                                "{'op':'save','path':'own.tts'}\n"
                                "{'op':'set','at':[1,0,0],'block':'crate'}\n"
                                "{'op':'save','path':'own.tts'}\n";
    assert_prints(query("--game-dir \"$GAME\"", lines), "own.tts");
    assert_complains(query("--game-dir \"$GAME\"", lines), 1, "2 bad lines");
    shell("trueshape info own.tts --json");
    assert_answer(-1, "{'blocks':2}");
}

static void an_id_comes_back_as_it_was_written(void **unused)
{
    (void)unused;
    assert_int_equal(query("", "{'op':'undo','id':12345678901234567890123}\n"
                               "{'id':{'a':['\\u00e9\\n',null]},'op':'nothing'}\n"),
                     1);
    assert_non_null(strstr(OUT, "{\"id\":12345678901234567890123,"));
    assert_answer(1, "{'id':{'a':['\xc3\xa9\\n',null]}}");
}

static double awkward_number(random_source *random, int index)
{
    double power = ldexp(1, random_int(random, -40, 24));
    switch (index % 4) {
    case 0:
        return nextafter(power, random_int(random, -1, 1) * 1e9 + power);
    case 1:
        return random_int(random, -99999, 99999) / 1000.0;
    default:
        return random_real(random, -1, 1) * power;
    }
}

static void numbers_read_back_to_the_same_double(void **unused)
{
    (void)unused;
    enum { LINES = 10000 };
    random_source random = {1};
    FILE *lines = fopen("numbers", "w");
    if (!lines)
        fail_with("cannot write the lines");
    for (int i = 0; i < LINES; i++)
        fprintf(lines, "{\"op\":\"move\",\"pos\":[%.17g,0.1,0],\"motion\":[0,0,0]}\n",
                awkward_number(&random, i));
    fclose(lines);
    assert_prints(shell("trueshape query --game 1.21.4 <numbers"), ",0.1,0]");

    random = (random_source){1};
    const char *text = OUT;
    for (int i = 0; i < LINES; i++) {
        text = strchr(text, '[');
        assert_exactly(strtod(text + 1, NULL), awkward_number(&random, i));
        text = strchr(text, '\n');
    }
}

static void each_answer_comes_before_the_next_question(void **unused)
{
    (void)unused;
    /* The input stays open, with half a line in it, while the first answer is read. */
    assert_prints(shell("mkfifo ask hear; trueshape query <ask >hear & exec 3>ask 4<hear;"
                        "printf '{\"op\":\"undo\",\"id\":1}\\n{\"op\":' >&3; read -r first <&4;"
                        "echo '\"redo\",\"id\":2}' >&3; read -r second <&4; exec 3>&-;"
                        "echo \"$first\"; echo \"$second\"; wait $!"),
                  "");
    assert_answer(0, "{'id':1}");
    assert_answer(1, "{'id':2}");
}

static void every_path_gives_the_same_answers(void **unused)
{
    (void)unused;
    assert_prints(query("\"$DEMO\" --path plain", "{'op':'ray','from':[-5,40,-3],'to':[20,-5,18]}"),
                  "\"hit\":true");
    char *plain = strdup(OUT);
    for (ts_path path = TS_PATH_PORTABLE; ts_path_name(path); path++) {
        int status = shell("trueshape query \"$DEMO\" --path %s <.in", ts_path_name(path));
        if (ts_path_is_available(path))
            assert_prints(status, plain);
        else
            assert_complains(status, 1, ts_path_name(path));
    }
    free(plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_four_questions_agree_about_a_slab),
        cmocka_unit_test(a_walk_gives_the_state_after_each_tick),
        cmocka_unit_test(old_blocks_have_their_numbers),
        cmocka_unit_test(a_prefab_is_made_from_nothing_and_saved),
        cmocka_unit_test(a_bad_line_gets_an_error_and_changes_nothing),
        cmocka_unit_test(marks_line_ends_and_blank_lines_are_no_mistake),
        cmocka_unit_test(a_field_of_the_callers_own_is_named_and_passed_over),
        cmocka_unit_test(a_session_may_save_over_its_own_files_only),
        cmocka_unit_test(an_id_comes_back_as_it_was_written),
        cmocka_unit_test(numbers_read_back_to_the_same_double),
        cmocka_unit_test(each_answer_comes_before_the_next_question),
        cmocka_unit_test(every_path_gives_the_same_answers),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
