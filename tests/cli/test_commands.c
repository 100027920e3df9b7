/* The commands other than `query`, on builds of our own. */
#include "cli/shell.h"

static int make_builds(void **unused)
{
    if (enter_scratch_folder(unused) != 0)
        return -1;
    return query("--game 1.21.4",
                 "{'op':'fill','from':[0,0,0],'to':[4,0,2],'block':'stone'}\n"
                 "{'op':'set','at':[4,1,0],'block':'oak_stairs[shape=outer_left]'}\n"
                 "{'op':'save','path':'yard.schem'}\n") ||
           query("--game-dir \"$GAME\"",
                 "{'op':'place','at':[0,0,0],'block':'longBench','rotation':2}\n"
                 "{'op':'place','at':[3,0,1],'block':'oakShapes:eaveLeft'}\n"
                 "{'op':'save','path':'bench.tts'}\n");
}

static void help_fits_the_screen(void **unused)
{
    (void)unused;
    assert_prints(shell("trueshape --version"), ts_version());
    assert_prints(shell("for name in $(trueshape --help | sed -n 's/^  \\([a-z]*\\) .*/\\1/p');"
                        "do trueshape $name --help || exit 9; done"),
                  "Usage: trueshape paste BASE PIECE OUT --at X,Y,Z");
    for (const char *line = OUT; *line; line += strcspn(line, "\n") + 1)
        if (strcspn(line, "\n") > 80)
            fail_with("too wide: %.*s", (int)strcspn(line, "\n"), line);
}

static void bad_usage_is_status_2(void **unused)
{
    (void)unused;
    static const char *const cases[][2] = {
        {"", "no command"},
        {"fly", "fly"},
        {"info", "missing"},
        {"info a b", "\"b\""},
        {"info yard.schem --colour", "--colour"},
        {"info yard.schem --rotate 90", "does not take --rotate"},
        {"info yard.schem --game", "needs a value"},
        {"info yard.schem --json=1", "no value"},
        {"info yard.schem --threads 0", "--threads"},
        {"info yard.schem --memory lots", "--memory"},
        {"info yard.schem --area 1,2,3", "--area"},
        {"ray yard.schem --from 0,0,0", "--to"},
        {"ray yard.schem --from nan,0,0 --to 1,1,1", "finite"},
        {"render yard.schem -o x.jpg", ".png"},
        {"convert yard.schem x.schem --rotate 45", "90"},
        {"convert yard.schem x.schem --mirror y", "x|z"},
        {"paste yard.schem yard.schem --at 0,5,0", "file to write"},
        {"index . --difficulty 5-3", "--difficulty"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_complains(shell("trueshape %s", cases[i][0]), 2, cases[i][1]);
        assert_string_equal(OUT, "");
    }
}

static void bad_input_is_status_1_and_is_named(void **unused)
{
    (void)unused;
    assert_complains(shell("trueshape info absent.schem"), 1, "absent.schem");
    assert_complains(shell("trueshape info yard.schem --game pong"), 1, "pong");
    assert_complains(shell("trueshape info yard.schem --pack absent.json"), 1, "absent.json");
    assert_complains(shell("trueshape info yard.schem --data absent"), 1, "absent");
    assert_complains(shell("trueshape blocks --game-dir absent"), 1, "absent");
    assert_complains(shell("trueshape index absent"), 1, "absent");
    assert_complains(shell("trueshape info \"$DEMO\" --max-cells 10"), 1, "demo.schem");
    assert_complains(shell("trueshape info \"$DEMO\" --max-inflated 1K"), 1, "demo.schem");
    assert_complains(shell("trueshape info \"$DEMO\" --max-nesting 1"), 1, "demo.schem");
    assert_complains(shell("trueshape info yard.schem >/dev/full"), 1, "standard output");
    assert_complains(shell("trueshape info \"$(printf 'a\\033[2J')\""), 1, "a\\x1b[2J");
}

static void info_counts_blocks(void **unused)
{
    (void)unused;
    assert_prints(shell("trueshape info yard.schem"), "5 x 2 x 3");
    shell("trueshape --json info yard.schem");
    assert_answer(-1, "{'game':'1.21.4','min':[0,0,0],'size':[5,2,3],'blocks':16,'warnings':[],"
                      "'counts':{'minecraft:stone':15,'minecraft:oak_stairs':1},'unknown':{}}");
    shell("trueshape info bench.tts --json --game-dir \"$GAME\"");
    assert_answer(-1,
                  "{'size':[4,1,2],'blocks':2,'multi_blocks':1,'implied_cells':1,'overlaps':0}");
    assert_prints(shell("trueshape info bench.tts --json"), "\"unknown\":{}");
    assert_prints(shell("cp bench.tts bare.tts; trueshape info bare.tts --json"),
                  "\"unknown\":{\"#1\":1,\"#2\":1}");
}

static void single_questions_are_answered_for_a_person(void **unused)
{
    (void)unused;
    assert_prints(shell("trueshape ray yard.schem --from -2,0.5,1.5 --to=9,0.5,1.5"),
                  "minecraft:stone at 0,0,1\nface      west");
    assert_prints(shell("trueshape move yard.schem --pos 1.5,3,1.5 --motion 0,-5,0"), "1.5,1,1.5");
    assert_prints(shell("trueshape verify yard.schem --from 1.5,1,1.5 --to 1.5,-2,1.5"), "legal");
    shell("trueshape verify yard.schem --from 1.5,1,1.5 --to 1.5,-2,1.5 --strict --json");
    assert_answer(-1, "{'ok':false,'reason':'through_block','at':[1,0,1]}");
}

static void packs_apply_in_order(void **unused)
{
    (void)unused;
    assert_prints(shell("for top in 0.25 0.75; do echo '{\"format\":1,\"blocks\":{\"my:mat\":"
                        "{\"selection\":[{\"boxes\":[[0,0,0,1,'$top',1]]}]}}}' >$top.json; done;"
                        "trueshape shape my:mat --pack 0.25.json --pack 0.75.json"),
                  "0,0,0 to 1,0.75,1");
}

static void data_takes_the_place_of_the_tables(void **unused)
{
    (void)unused;
    static const char shapes[] = "{\"blocks\": {\"air\": 0, \"plinth\": [0, 1]},"
                                 "\"shapes\": {\"0\": [], \"1\": [[0, 0, 0, 1, 0.125, 1]]}}";
    write_test_file("blockCollisionShapes.json", shapes, strlen(shapes));
    shell("trueshape shape 'plinth[state=1]' --data blockCollisionShapes.json --json");
    assert_answer(-1, "{'collision':[[0,0,0,1,0.125,1]]}");
}

static void a_build_turned_or_mirrored_back_is_the_same_file(void **unused)
{
    (void)unused;
    assert_prints(shell("c() { trueshape convert \"$@\" --force; }; c \"$DEMO\" same.schem &&"
                        "c same.schem 1.schem --rotate 90 && c 1.schem 4.schem --rotate 270 &&"
                        "c same.schem m.schem --mirror x && c m.schem mm.schem --mirror x &&"
                        "cmp same.schem 4.schem && cmp same.schem mm.schem &&"
                        "! cmp -s same.schem 1.schem && ! cmp -s same.schem m.schem"),
                  "Wrote");
}

static void pictures_are_not_overwritten_without_force(void **unused)
{
    (void)unused;
    const char *small = "--width 48 --height 32 -o x.png";
    assert_prints(shell("trueshape shape oak_stairs %s", small), "outline: 18 edges");
    assert_complains(shell("cp x.png old.png; trueshape render yard.schem %s", small), 1,
                     "--force");
    assert_int_equal(shell("cmp x.png old.png"), 0);
    shell("trueshape render yard.schem --force --json --eye 2.5,9,1.5 --target 2.5,0,1.5 %s",
          small);
    assert_answer(-1, "{'width':48,'height':32,'at':[2,0,1]}");
    assert_prints(shell("! cmp -s x.png old.png && head -c 4 x.png"), "PNG");
}

static void convert_turns_and_changes_format(void **unused)
{
    (void)unused;
    assert_prints(shell("trueshape convert yard.schem a.litematic --mirror z --rotate 90 &&"
                        "trueshape convert a.litematic a.nbt && trueshape convert a.nbt a.glb"),
                  "Wrote a.glb");
    query("a.nbt", "{'op':'get','at':[0,1,4]}");
    assert_answer(0, "{'block':'minecraft:oak_stairs[facing=west,half=bottom,shape=outer_right,"
                     "waterlogged=false]'}");
    shell("trueshape convert yard.schem corner.schem --area 3,0,4,0 --rotate 270 >&2 &&"
          "trueshape info corner.schem --json");
    assert_answer(-1, "{'size':[1,2,2],'blocks':3}");
    assert_complains(shell("trueshape convert yard.schem b.schem --area 9,9,20,20"), 1, "misses");
    assert_complains(shell("trueshape convert yard.schem a.tts"), 1, "a.tts");

    assert_complains(shell("trueshape convert bench.tts b.tts --mirror x --game-dir \"$GAME\""), 0,
                     "longBench (1)");
    query("b.tts", "{'op':'get','at':[0,0,1]}");
    assert_answer(0, "{'block':'oakShapes:eaveRight'}");
}

static void a_failed_write_leaves_the_old_file(void **unused)
{
    (void)unused;
    assert_complains(shell("mkdir kept; cp yard.schem kept; ulimit -f 1;"
                           "trueshape convert \"$DEMO\" kept/yard.schem --force"),
                     1, "kept/yard.schem");
    assert_int_equal(shell("cmp yard.schem kept/yard.schem && ls -A kept"), 0);
    assert_string_equal(OUT, "yard.schem\n");
}

static void paste_refuses_to_overlap_unless_told_to(void **unused)
{
    (void)unused;
    const char *paste = "trueshape paste yard.schem yard.schem two.schem";
    assert_complains(shell("%s --at -4,0,2", paste), 1, "--replace");
    assert_int_equal(shell("%s --at -4,0,2 --dry-run --json", paste), 1);
    assert_answer(-1, "{'ok':false,'reason':'occupied','conflicts':[[0,0,2]]}");
    assert_prints(shell("%s --at 0,2,0 --dry-run && test ! -e two.schem", paste), "0 conflicts");
    shell("%s --at -4,0,2 --replace >&2 && trueshape info two.schem --json", paste);
    assert_answer(-1, "{'size':[9,2,5],'blocks':31}");
}

static void an_old_base_takes_a_newer_piece(void **unused)
{
    (void)unused;
    shell("trueshape paste '%s' yard.schem mixed.schem --at 0,35,0 >&2 &&"
          "trueshape info mixed.schem --json",
          corpus_path("minecraft/data/mcedit/viking-house.schematic"));
    assert_answer(-1, "{'game':'1.21.4','size':[23,37,23],'blocks':2508}");
}

static void prefabs_are_pasted_by_name(void **unused)
{
    (void)unused;
    query("--game-dir \"$GAME\"", "{'op':'place','at':[0,0,0],'block':'crate','rotation':3}\n"
                                  "{'op':'save','path':'crate.tts'}\n");
    assert_complains(
        shell("trueshape paste bench.tts crate.tts c.tts --at 1,0,0 --game-dir \"$GAME\""), 1,
        "1,0,0");
    assert_prints(shell("trueshape paste bench.tts crate.tts c.tts --at 2,0,0 --rotate 180"),
                  "c.tts");
    query("c.tts", "{'op':'get','at':[2,0,0]}\n{'op':'get','at':[0,0,0]}");
    assert_answer(0, "{'block':'crate','rotation':1}");
    assert_answer(1, "{'block':'longBench','rotation':2}");
}

static void a_companion_may_differ_in_case_unless_it_is_anothers(void **unused)
{
    (void)unused;
    assert_prints(shell("mkdir mixed; cd mixed; cp ../bench.tts Inn.tts; cp ../bench.xml inn.XML;"
                        "cp ../bench.blocks.nim INN.blocks.nim; trueshape info Inn.tts"),
                  "longBench");
    assert_prints(shell("cd mixed; trueshape convert Inn.tts Inn.tts --force >&2; ls | xargs"),
                  "Inn.blocks.nim Inn.tts Inn.xml\n");
    assert_complains(
        shell("cd mixed; cp Inn.tts inn.tts; trueshape convert inn.tts inn.tts --force"), 0,
        "no .blocks.nim");
    shell("trueshape index mixed --contains longBench");
    assert_answer(-1, "[{'name':'Inn'}]");
}

static void index_filters_and_survives_a_bad_prefab(void **unused)
{
    (void)unused;
    assert_complains(shell("mkdir -p Prefabs/POIs Prefabs/Parts; cd Prefabs; cp ../bench.* Parts;"
                           "cp ../bench.tts POIs/inn.tts; echo junk >POIs/broken.tts;"
                           "echo '<prefab><property name=\"Tags\" value=\"rural, cave\"/><property "
                           "name=\"DifficultyTier\" value=\"4\"/></prefab>' >POIs/inn.xml;"
                           "trueshape index ."),
                     0, "broken.tts");
    assert_int_equal(cJSON_GetArraySize(answer(-1)), 2);
    static const char *const cases[][2] = {
        {"--tag cave", "[{'name':'inn','dir':'POIs','size':{'x':4,'y':1,'z':2},'difficulty':4,"
                       "'tags':'rural, cave','editorGroups':'','yOffset':0,'hasPreview':false}]"},
        {"--difficulty 1,3-5", "[{'name':'inn'}]"},
        {"--folder Parts", "[{'name':'bench'}]"},
        {"--contains longBench", "[{'name':'bench'}]"},
        {"--contains crate", "[]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(shell("trueshape index Prefabs %s", cases[i][0]), 0);
        assert_answer(-1, cases[i][1]);
    }
    assert_complains(shell("trueshape index Prefabs --contains crate"), 0,
                     "inn.tts: its blocks have no names");
}

static void blocks_searches_either_game(void **unused)
{
    (void)unused;
    shell("trueshape blocks BENCH long --game-dir \"$GAME\" --json --properties");
    assert_answer(-1, "[{'name':'longBench','multi_block':[2,1,1],'rotations':[0,1,2,3],"
                      "'is_variant':false,'properties':{'Material':'Mwood'}}]");
    shell("trueshape blocks cherry gate --game 1.21.4 --json");
    assert_answer(-1, "[{'name':'minecraft:cherry_fence_gate','states':32}]");
    assert_prints(shell("trueshape games"), "b1.7.3-retroapi\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_fits_the_screen),
        cmocka_unit_test(bad_usage_is_status_2),
        cmocka_unit_test(bad_input_is_status_1_and_is_named),
        cmocka_unit_test(info_counts_blocks),
        cmocka_unit_test(single_questions_are_answered_for_a_person),
        cmocka_unit_test(packs_apply_in_order),
        cmocka_unit_test(data_takes_the_place_of_the_tables),
        cmocka_unit_test(a_build_turned_or_mirrored_back_is_the_same_file),
        cmocka_unit_test(pictures_are_not_overwritten_without_force),
        cmocka_unit_test(convert_turns_and_changes_format),
        cmocka_unit_test(a_failed_write_leaves_the_old_file),
        cmocka_unit_test(paste_refuses_to_overlap_unless_told_to),
        cmocka_unit_test(an_old_base_takes_a_newer_piece),
        cmocka_unit_test(prefabs_are_pasted_by_name),
        cmocka_unit_test(a_companion_may_differ_in_case_unless_it_is_anothers),
        cmocka_unit_test(index_filters_and_survives_a_bad_prefab),
        cmocka_unit_test(blocks_searches_either_game),
    };
    return cmocka_run_group_tests(tests, make_builds, leave_scratch_folder);
}
