#include "prefab_fixture.h"

#include "native/codecs.h"
#include "support/random.h"

#define BLOCKS                                                                                     \
    "<blocks><block name='a'><property name='P' value='x,y'/></block>"                             \
    "<block name='b'><property name='Extends' value='a'/></block></blocks>"
#define VALUE "/blocks/block[@name='a']/property/@value"

/* Each block with its P, as "a=x,y b=x,y ". */
static void describe(const ts_definitions *definitions, char *text, size_t capacity)
{
    size_t length = 0;
    text[0] = '\0';
    for (size_t i = 0; i < ts_definitions_count(definitions); i++) {
        const ts_definition *block = ts_definitions_item(definitions, i);
        const char *value = ts_definition_property(block, "P");
        length += (size_t)snprintf(text + length, capacity - length, "%s=%s ", block->name,
                                   value ? value : "-");
    }
}

static void each_operation_patches_before_inheritance(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"<set xpath=\"" VALUE "\">\n z \n</set>", "a=z b=z "},
        {"<APPEND xpath=\"" VALUE "\"> z </APPEND>", "a=x,yz b=x,yz "},
        {"<prepend xpath=\"" VALUE "\">z</prepend>", "a=zx,y b=zx,y "},
        {"<csv op='add' xpath=\"" VALUE "\">y, z</csv>", "a=x,y,z b=x,y,z "},
        {"<csv op='remove' xpath=\"" VALUE "\">x,Y</csv>", "a=y b=y "},
        {"<csv op='add' delim=';' xpath=\"" VALUE "\">z</csv>", "a=x,y;z b=x,y;z "},
        {"<removeattribute xpath=\"" VALUE "\"/>", "a= b= "},
        {"<setattribute name='param1' xpath=\"//property[@name='Extends']\">P</setattribute>",
         "a=x,y b=- "},
        {"<remove xpath=\"blocks/block[starts-with(@name, 'b')]\"/>", "a=x,y "},
        {"<remove xpath=\"//block[ends-with(concat('b', @name), 'bb')]\"/>", "a=x,y "},
        {"<remove xpath=\"//block[not(ends-with(@name, 'ab')) and ends-with(@no, '')]\"/>", ""},
        {"<remove xpath='//block | //property'/>", ""},
        {"<set xpath=\"//block[@name='b']\"><property name='P' value='z'/></set>", "a=x,y b=z "},
        {"<append xpath='//block'><property name='P' value='z'/></append>", "a=z b=z "},
        {"<prepend xpath='/blocks'><block name='c'/><block name='d'/></prepend>",
         "d=- c=- a=x,y b=x,y "},
        {"<insertAfter xpath=\"//block[@name='a']\"><block name='c'/><block "
         "name='d'/></insertAfter>",
         "a=x,y c=- d=- b=x,y "},
        {"<insertBefore xpath=\"//block[@name='a']\"><block name='c'/><block "
         "name='d'/></insertBefore>",
         "c=- d=- a=x,y b=x,y "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "<any>%s</any>", cases[i][0]);
        ts_definitions *definitions;
        assert_ok(read_definitions(BLOCKS, NULL, text, &definitions));
        describe(definitions, text, sizeof text);
        assert_string_equal(text, cases[i][1]);
        assert_int_equal(ts_warnings_count(ts_definitions_warnings(definitions)), 0);
        ts_definitions_destroy(definitions);
    }
}

static void what_cannot_be_done_is_a_warning_with_file_and_line(void **state)
{
    (void)state;
    ts_definitions *definitions;
    assert_ok(
        read_definitions(BLOCKS, NULL,
                         "<config>\n<remove xpath='//nothing'/>\n"
                         "<conditional><if cond='x'><remove xpath='//block'/></if></conditional>\n"
                         "<set xpath='//block['/>\n<remove xpath='/blocks'/>\n"
                         "<remove xpath='//@name'/>\n<set/>\n"
                         "<set xpath=\"" VALUE "\">z</set></config>",
                         &definitions));
    const ts_warnings *warnings = ts_definitions_warnings(definitions);
    assert_warns(warnings,
                 "Mod/Config/blocks.xml: line 2: <remove> has an XPath that matches nothing");
    assert_warns(warnings, "line 3: <conditional> is not supported");
    assert_warns(warnings, "line 4: <set> has an XPath that is not valid");
    assert_warns(warnings, "line 5: <remove> cannot be done");
    assert_warns(warnings, "line 6: <remove> cannot be done");
    assert_warns(warnings, "line 7: <set> has no xpath");
    char text[64];
    describe(definitions, text, sizeof text);
    assert_string_equal(text, "a=z b=z ");
    ts_definitions_destroy(definitions);
}

/* Brackets around a path keep the codec from taking its short cut. */
static void the_short_cut_for_named_blocks_selects_the_same_nodes(void **state)
{
    (void)state;
    static const char text[] =
        "<blocks><block name='a'><p name='x'/><p name='y'/></block><block name='b'><p/></block>"
        "<block name='b'/><shape name='c'/><block id='1' name='c'><p name='x'/></block>"
        "<block xmlns='other' name='d'/><block name=''/></blocks>";
    static const char *const starts[] = {"/blocks/block", "blocks/block", "/shapes/block",
                                         "/blocks/shape", "//block"};
    static const char *const names[] = {"a", "b", "c", "d", "e", "", "a' or @name='c"};
    static const char *const steps[] = {"",
                                        "/p",
                                        "[1]",
                                        "[2]",
                                        "[last()]",
                                        "[p]",
                                        "//p",
                                        "/..",
                                        "/@name",
                                        "[/blocks/shape]",
                                        " /p",
                                        "|//shape",
                                        "/following-sibling::*"};
    const ts_xml_codec *xml = &tsi_native_xml;
    ts_xml_node document;
    assert_int_equal(
        xml->parse(NULL, (const uint8_t *)text, strlen(text), &document, &(ts_xml_fault){0}),
        TS_OK);
    random_source source = {7};
    size_t total = 0;
    for (int round = 0; round < 3000; round++) {
        const char *start = starts[random_below(&source, COUNT_OF(starts))];
        const char *name = names[random_below(&source, COUNT_OF(names))];
        const char *first = steps[random_below(&source, COUNT_OF(steps))];
        const char *second = steps[random_below(&source, COUNT_OF(steps))];
        ts_xml_node found[2][32] = {0};
        size_t counts[2] = {0};
        ts_status statuses[2];
        for (int plain = 0; plain < 2; plain++) {
            char path[128];
            snprintf(path, sizeof path, plain ? "(%s[@name='%s']%s%s)" : "%s[@name='%s']%s%s",
                     start, name, first, second);
            statuses[plain] = xml->select(NULL, document, path, found[plain], 32, &counts[plain]);
        }
        assert_int_equal(statuses[0], statuses[1]);
        assert_int_equal(counts[0], counts[1]);
        assert_memory_equal(found[0], found[1], sizeof found[0]);
        total += counts[0];
    }
    assert_true(total > 1000);
    xml->destroy(NULL, document);
}

static void a_cut_patch_is_an_error(void **state)
{
    (void)state;
    ts_definitions *definitions;
    assert_fails(read_definitions(BLOCKS, NULL, "<config>\n<append xpath='/blocks'>", &definitions),
                 TS_ERR_FORMAT, "Mod/Config/blocks.xml: line 2");
}

static void a_folders_mods_apply_unless_turned_off(void **state)
{
    (void)state;
    ts_definitions *modded = load_game(project_path(OWN_GAME), true);
    assert_string_equal(ts_definitions_find(modded, "gardenArch")->material, "Mwood");
    assert_int_equal(ts_definitions_find(modded, "terrLoam")->map_colour, 0xff508c3c);
    assert_null(ts_definitions_find(own_definitions(), "gardenArch"));
    ts_definitions_destroy(modded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_operation_patches_before_inheritance),
        cmocka_unit_test(what_cannot_be_done_is_a_warning_with_file_and_line),
        cmocka_unit_test(the_short_cut_for_named_blocks_selects_the_same_nodes),
        cmocka_unit_test(a_cut_patch_is_an_error),
        cmocka_unit_test(a_folders_mods_apply_unless_turned_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
