/* A mistake names its file, block and key, and changes nothing. */
#include "blocks/lookup.h"
#include "pack_fixture.h"
#include "support/meter.h"
#include "support/random.h"

#define RULE(keys) "{'format': 1, 'blocks': {'a:b': {'properties': {'p': ['x', 'y']}, " keys "}}}"
#define PART(keys) RULE("'selection': [{'boxes': []}, {" keys "}]")
#define FAMILY(keys) "{'format': 1, 'families': [{" keys "}]}"
#define IN_BLOCK "test.json: block \"a:b\": "

static const char *const mistakes[][2] = {
    {"[]", "test.json: expected an object, but found a list"},
    {"{'format': 1,", "test.json: line 1"},
    {"{'blocks': {}}", "test.json: \"format\" is missing"},
    {"{'format': 0}", "test.json: format: there is no format 0"},
    {"{'format': 1,\n}", "line 1, column 13: JSON allows no comma before a closing bracket"},
    {"{'format': 1, 'families': [{'match': '*'}, ]}", "column 42: JSON allows no comma"},
    {"{'format': 1,\n // rails\n 'blocks': {}}", "line 2, column 2: JSON allows no comments"},
    {"{'description': 'a\\', ] // b', 'format': NaN}", "column 42: not valid JSON"},
    {"{'format': 1, 'block': {}}", "test.json: block: unknown key"},
    {"{'format': 1, 'unit': 0}", "unit: the unit must be above 0"},
    {"{'format': 1, 'games': {'edition': 'jav'}}", "games.edition: \"jav\" is not one of java"},
    {"{'format': 1, 'games': {'edition': 'java', 'from': 'new'}}", "games.from: \"new\" is not"},
    {"{'format': 1, 'blocks': {'a:b': {}, 'a:b': {}}}", IN_BLOCK "this key is given twice"},
    {"{'format': 1, 'blocks': {'a:b': null}}", IN_BLOCK "expected an object, but found null"},
    {"{'format': 1, 'blocks': {'a:*': {}}}", "block \"a:*\": a block's name cannot hold *"},
    {"{'format': 1, 'blocks': {'': {}}}", "block \"\": a name is empty"},
    {"{'format': 1, 'blocks': {'85': {}}}", "block \"85\": 1.21.4 has no numeric ids"},
    {"{'format': 1, 'blocks': {'air': {'selection': []}}}", "block \"air\": air cannot have"},
    {"{'format': 1, 'blocks': {'a:b': {'properties': {'p': []}}}}", IN_BLOCK "properties.p: a pro"},
    {"{'format': 1, 'blocks': {'a:b': {'properties': {'p': ['x', 'x']}}}}", "is listed twice"},
    {"{'format': 1, 'blocks': {'a:b': {'properties': {'p': ['x,y']}}}}", "properties.p: the value"},
    {"{'format': 1, 'blocks': {'stone': {'properties': {'p': ['x']}}}}",
     "block \"stone\": properties: the block has no property \"p\""},
    {RULE("'colision': []"), IN_BLOCK "colision: unknown key"},
    {RULE("'selection': 3"), IN_BLOCK "selection: expected a list of parts"},
    {RULE("'selection': [[0, 0, 0, 1, 1, 1]]"), IN_BLOCK "selection[0]: expected a part"},
    {RULE("'use': 'none'"), IN_BLOCK "use: there is no template \"none\""},
    {RULE("'use': 'gate'"), IN_BLOCK "use: there is no template \"gate\""}, /* an embedded one */
    {RULE("'accuracy': 'good'"), IN_BLOCK "accuracy: \"good\" is not one of exact"},
    {RULE("'shift': {'collision': 0.5}"), IN_BLOCK "shift.collision: a shift of 0.5"},
    {RULE("'colour': '#12345'"), IN_BLOCK "colour: \"#12345\" is not"},
    {RULE("'rotations': [32]"), IN_BLOCK "rotations[0]: a rotation is an index"},
    {RULE("'footprint': [[0, 0.5, 0]]"), IN_BLOCK "footprint[0][1]: expected a whole number"},
    {RULE("'movement': {'sticky': true}"), IN_BLOCK "movement.sticky: there is no trait"},
    {RULE("'neighbours': {'n': {'left': 'stone'}}"), IN_BLOCK "neighbours.n.left: unknown key"},
    {RULE("'neighbours': {'n': [{'beside': {}}]}"), IN_BLOCK "neighbours.n[0]: a case needs"},
    {RULE("'neighbours': {'n': {'up': 'a[b=@up]'}}"), IN_BLOCK "neighbours.n: \"@up\" is not"},
    {RULE("'entities': [{'collision': [{'boxes': [[0, 0, 0, 1, 2, 1]]}]}]"), "inside its cell"},
    {RULE("'games': {'edition': '7dtd'}, 'tags': [1]"), IN_BLOCK "tags[0]: expected a string"},
    {PART(""), IN_BLOCK "selection[1]: a part needs either"},
    {PART("'boxes': [0, 0, 0, 1, 1, 1]"), IN_BLOCK "selection[1].boxes[0]: expected a list of 6"},
    {PART("'boxes': [[0, 0, 0, 1, 1]]"), "selection[1].boxes[0]: expected 6 numbers, but found 5"},
    {PART("'boxes': [[0, 0, 0, 1, '1', 1]]"), "selection[1].boxes[0][4]: expected a number"},
    {PART("'boxes': [[0, 0, 0, 1, 1e999, 1]]"), IN_BLOCK "selection[1].boxes[0][4]"},
    {PART("'boxes': [[0, 2, 0, 1, 1, 1]]"), "selection[1].boxes: box 0 is inverted on y"},
    {PART("'boxes': [[0, 0, 0, 1, 1, 1]], 'grow': [2, 0, 0, 0, 0, 0]"),
     IN_BLOCK "selection: grow: box 0 is inverted"},
    {PART("'boxes': [], 'y': 45"), IN_BLOCK "selection[1]: y is 45, which is not a multiple"},
    {PART("'boxes': [], 'when': {'q': 'x'}"),
     "selection[1]: when: the block has no property \"q\""},
    {PART("'boxes': [], 'when': {'p': 'x|z'}"), IN_BLOCK "selection[1]: when: the property \"p\""},
    {PART("'boxes': [], 'when': {'p': 'x|'}"), IN_BLOCK "selection[1]: a value is empty"},
    {PART("'boxes': [], 'turn': 'p'"), IN_BLOCK "selection[1]: turn: no value of \"p\""},
    {FAMILY("'selection': []"), "test.json: families[0]: \"match\" is missing"},
    {FAMILY("'match': ' '"), "families[0].match: a selector is empty"},
    {FAMILY("'match': 'a[b=c'"), "families[0].match: \"a[b=c\" does not end in ]"},
    {FAMILY("'match': '9-3'"), "families[0].match: \"9-3\" is not an id"},
    {FAMILY("'match': '@same'"), "families[0].match: the name \"@same\""},
};

static void each_mistake_is_named_with_its_place(void **unused)
{
    (void)unused;
    scene place = scene_open("1.21.4");
    uint32_t state_count = ts_registry_state_count(place.registry);
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_fails(load_pack(place.registry, mistakes[i][0]), TS_ERR_FORMAT, mistakes[i][1]);
        assert_int_equal(ts_registry_state_count(place.registry), state_count);
        assert_false(ts_registry_find_block(place.registry, "a:b", NULL));
    }
    scene_close(place);
}

static void a_later_format_asks_for_a_newer_release(void **unused)
{
    (void)unused;
    scene place = scene_open("custom");
    assert_fails(load_pack(place.registry, "{'novel': 1, 'format': 2}"), TS_ERR_UNSUPPORTED,
                 "test.json: a pack of format 2 needs a newer trueshape");
    scene_close(place);
}

static void too_many_states_are_refused(void **unused)
{
    (void)unused;
#define TEN "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]"
    scene place = scene_open("custom");
    assert_fails(load_pack(place.registry,
                           "{'format': 1, 'blocks': {'a:b': {'properties': {'a': " TEN ", 'b': " TEN
                           ", 'c': " TEN ", 'd': " TEN ", 'e': " TEN "}}}}"),
                 TS_ERR_LIMIT, IN_BLOCK "properties: a:b has more than 65536 states");
    scene_close(place);
}

static void a_pack_that_fails_late_is_undone(void **unused)
{
    (void)unused;
    scene place = scene_open("1.21.4");
    ts_state unknown;
    assert_ok(tsi_lookup_text(place.registry, (tsi_text){"a:known", strlen("a:known")}, NULL,
                              &unknown, &test_error));
    assert_fails(
        load_pack(place.registry,
                  "{'format': 1, 'families': [{'match': '*', 'collision': []},"
                  "{'match': 'a:new', 'selection': [{'from': 'selection', "
                  "'grow': [2, 0, 0, 0, 0, 0]}]}], 'blocks': {'a:known': {}, 'a:new': {}}}"),
        TS_ERR_FORMAT, "test.json: family \"a:new\": a:new: selection: grow: box 0 is inverted");
    assert_boxes(state_shape(place, "stone", COLLISION), CUBE);
    assert_false(ts_registry_find_block(place.registry, "a:new", NULL));
    for (ts_block block = 0; block < ts_registry_block_count(place.registry); block++) {
        ts_block found;
        assert_true(
            ts_registry_find_block(place.registry, ts_block_name(place.registry, block), &found));
        assert_int_equal(found, block);
    }
    assert_ok(load_pack(place.registry, "{'format': 1, 'blocks': {'a:new': {}}}"));
    assert_boxes(state_shape(place, "a:new", COLLISION), CUBE);
    scene_close(place);
}

static void what_is_probably_not_meant_gets_a_warning(void **unused)
{
    (void)unused;
    scene place = scene_with_pack("1.21.4", "'blocks': {'stoen': {}}");
    assert_ok(load_pack(place.registry, "{'format': 1, 'games': {'edition': '7dtd'}}"));
    const ts_warnings *warnings = ts_registry_warnings(place.registry);
    assert_int_equal(ts_warnings_count(warnings), 2);
    assert_non_null(strstr(ts_warnings_item(warnings, 0), "has no block minecraft:stoen"));
    assert_non_null(strstr(ts_warnings_item(warnings, 1), "the pack is not for 1.21.4"));
    scene_close(place);
}

static void a_changed_byte_is_read_or_refused(void **unused)
{
    (void)unused;
    static const char *const paths[] = {"examples/packs/fence.json", "examples/packs/stair.json"};
    static const char replacements[] = "\"*[]{}|!@#:,-09 a";
    random_source random = {11};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        ts_file file = read_test_file(project_path(paths[i]));
        uint8_t *bytes = (uint8_t *)file.bytes;
        for (size_t round = 0; round < 3 * file.size; round++) {
            size_t at = round / 3;
            uint8_t original = bytes[at];
            bytes[at] = (uint8_t)replacements[random_below(&random, sizeof replacements)];
            scene place = scene_open("custom");
            ts_status status = ts_registry_load_pack(place.registry, &file, &test_error);
            if (status != TS_OK)
                assert_fails(status, TS_ERR_FORMAT, paths[i]);
            assert_int_equal(ts_registry_block_count(place.registry), status == TS_OK ? 2 : 1);
            scene_close(place);
            bytes[at] = original;
        }
        free_test_file(file);
    }
}

static void deep_nesting_is_called_that(void **unused)
{
    (void)unused;
    char text[2001] = "[\"]\\\"\",";
    memset(text + strlen(text), '[', sizeof text - 1 - strlen(text));
    scene place = scene_open("custom");
    ts_file file = text_file("deep.json", text);
    assert_fails(ts_registry_load_pack(place.registry, &file, &test_error), TS_ERR_LIMIT,
                 "deep.json: nested deeper than the limit of 512");
    scene_close(place);
}

static ts_status open_and_load(trial *run)
{
    ts_registry *registry;
    ts_status status = ts_registry_open(run->context, run->input, &registry, &test_error);
    if (status != TS_OK)
        return status;
    status = load_pack(registry, RULE("'rotations': [0], 'footprint': [[1, 0, 0]], 'tags': ['t'],"
                                      "'neighbours': {'n': {'up': '@same #t'}}, 'combine': 'merge',"
                                      "'selection': [{'when': {'n': true}, 'boxes': [[0, 0, 0, 1, "
                                      "0.5, 1], [0, 0, 0, 0.5, 1, 1]]}], 'entities': [{'above': 1,"
                                      "'collision': []}], 'movement': {'bounce': 1}"));
    assert_int_equal(ts_registry_find_block(registry, "a:b", NULL), status == TS_OK);
    ts_registry_destroy(registry);
    return status;
}

static void every_allocation_may_fail(void **unused)
{
    (void)unused;
    fail_each_allocation(open_and_load, "custom");
    fail_each_allocation(open_and_load, "b1.7.3-retroapi");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_is_named_with_its_place),
        cmocka_unit_test(a_later_format_asks_for_a_newer_release),
        cmocka_unit_test(too_many_states_are_refused),
        cmocka_unit_test(a_pack_that_fails_late_is_undone),
        cmocka_unit_test(what_is_probably_not_meant_gets_a_warning),
        cmocka_unit_test(a_changed_byte_is_read_or_refused),
        cmocka_unit_test(deep_nesting_is_called_that),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
