#include "prefab_fixture.h"

static const ts_definition *own(const char *name)
{
    const ts_definition *definition = ts_definitions_find(own_definitions(), name);
    if (!definition)
        fail_with("%s is not defined", name);
    return definition;
}

static void a_definition_shows_its_fields(void **state)
{
    (void)state;
    const ts_definition *loam = own("terrLoam"), *ramp = own("oakShapes:ramp");
    assert_string_equal(loam->texture, "2,3,3,3,3,3");
    assert_int_equal(loam->map_colour, 0xff608040);
    assert_int_equal(loam->colour, loam->map_colour);
    assert_true(loam->is_terrain && !loam->is_variant && loam->id == -1);
    assert_string_equal(ramp->shape, "New");
    assert_string_equal(ramp->model, "@:Shapes/ramp.fbx");
    assert_string_equal(ramp->material, "Mwood");
    assert_string_equal(ramp->categories, "Building,Slopes");
    assert_string_equal(ramp->variant_shape, "ramp");
    assert_true(ramp->is_variant && ramp->map_colour == 0);
    assert_int_not_equal(ramp->colour, own("slateShapes:ramp")->colour);
    assert_memory_equal(own("marketStall")->multi_block, ((uint32_t[]){3, 2, 1}), 12);
}

static void templates_make_variants_and_no_block_of_their_own(void **state)
{
    (void)state;
    assert_int_equal(ts_definitions_count(own_definitions()), 10 + 7 + 3 + 2);
    assert_null(ts_definitions_find(own_definitions(), "oakShapes"));
    assert_null(ts_definitions_find(own_definitions(), "slateShapes:cube"));
    assert_null(ts_definitions_find(own_definitions(), "Crate"));
    assert_string_equal(own("slateShapes:VariantHelper")->model, "@:Shapes/ramp.fbx");
    assert_int_equal(ts_warnings_count(ts_definitions_warnings(own_definitions())), 0);
}

static void extends_copies_all_but_what_is_left_out(void **state)
{
    (void)state;
    assert_string_equal(own("longBench")->material, "Mwood");
    assert_null(ts_definition_property(own("longBench"), "CreativeMode"));
    assert_null(ts_definition_property(own("longBench"), "Repair.nails"));
    assert_string_equal(ts_definition_property(own("marketStall"), "Repair.nails"), "2");
    assert_string_equal(ts_definition_property(own("marketStall"), "Repair.planks"), "9");
}

static void rotation_sets_follow_the_properties(void **state)
{
    (void)state;
    assert_int_equal(own("oakShapes:cube")->allowed_rotations, 0x0ffffff);
    assert_int_equal(own("crate")->allowed_rotations, 0xfffffff);
    assert_int_equal(own("marketStall")->allowed_rotations, 0xf00000f);
    assert_int_equal(own("longBench")->allowed_rotations, 0xf);
}

static void search_needs_every_word_and_the_category(void **state)
{
    (void)state;
    uint32_t found[2];
    assert_int_equal(ts_definitions_search(own_definitions(), "EAVE  slate", NULL, found, 2), 2);
    assert_string_equal(ts_definitions_item(own_definitions(), found[1])->name,
                        "slateShapes:eaveRight");
    assert_int_equal(ts_definitions_search(own_definitions(), NULL, "furniture", found, 2), 5);
    assert_int_equal(ts_definitions_search(own_definitions(), "eave", "Furniture", NULL, 0), 0);
}

static void variants_inherit_and_can_be_inherited_from(void **state)
{
    (void)state;
    ts_definitions *definitions;
    assert_ok(read_definitions(
        "<blocks><block name='base' id='7'><property name='A' value='base'/>"
        "<property name='B' value='base'/><property name='C' value='base'/>"
        "<drop><property name='A' value='not a property of the block'/></drop></block>"
        "<block name='t' shapes='all'><property name='B' value='template'/>"
        "<property name='C' value='template'/></block>"
        "<block name='heir'><property name='Extends' value='t:s'/></block></blocks>",
        "<shapes><shape name='s'><property name='Extends' value='base'/>"
        "<property name='C' value='shape'/></shape></shapes>",
        NULL, &definitions));
    const ts_definition *heir = ts_definitions_find(definitions, "heir");
    assert_string_equal(ts_definition_property(heir, "A"), "base");
    assert_string_equal(ts_definition_property(heir, "B"), "template");
    assert_string_equal(ts_definition_property(heir, "C"), "shape");
    assert_string_equal(ts_definitions_find_id(definitions, 7)->name, "base");
    ts_definitions_destroy(definitions);
}

static void other_spellings_of_a_file_read_the_same(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "<blocks><block name=\"a\"><property name=\"Model\" value=\"x&amp;y\"/></block></blocks>",
        "\xef\xbb\xbf<?xml version='1.0' encoding='utf-8'?>\r\n<blocks>\r\n\t<!-- <block "
        "name='b'/> -->"
        "\r\n\t<block\r\n name = 'a' ><property value='x&#38;y' name='Model'></property></block>"
        "</blocks>\r\n\r\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ts_definitions *definitions;
        assert_ok(read_definitions(texts[i], NULL, NULL, &definitions));
        assert_int_equal(ts_definitions_count(definitions), 1);
        assert_string_equal(ts_definitions_find(definitions, "a")->model, "x&y");
        ts_definitions_destroy(definitions);
    }
}

static void a_file_saved_in_another_encoding_than_it_declares_is_read(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "<?xml version='1.0' encoding='UTF-8'?><blocks><block name='caf\xe9'/></blocks>",
        "\xef\xbb\xbf<blocks><!-- \x92 --><block name='caf\xe9'/></blocks>",
        "<?xml version='1.0' encoding='utf-16'?><blocks><block name='caf\xc3\xa9'/></blocks>",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ts_definitions *definitions;
        assert_ok(read_definitions(texts[i], NULL, NULL, &definitions));
        assert_non_null(ts_definitions_find(definitions, "caf\xc3\xa9"));
        ts_definitions_destroy(definitions);
    }
}

static void bad_files_get_clear_errors(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"<blocks>\n<block name='a'>\n<property name='Sha", "blocks.xml: line 3: not well-formed"},
        {"", "blocks.xml: the file is empty"},
        {"<items/>", "the root element is <items>, not <blocks>"},
        {"<blocks>\n<block name='a'><property name='Extends' value='b'/></block>\n"
         "<block name='b'><property name='Extends' value='a'/></block></blocks>",
         "blocks.xml: line 2: circular Extends: \"a\" extends \"b\""},
        {"<blocks><block name='a'><property name='Extends' value='a'/></block></blocks>",
         "circular Extends"},
        {"<!DOCTYPE blocks [<!ENTITY outside SYSTEM 'other.xml'>]><blocks>&outside;</blocks>",
         "declares the entity \"outside\""},
    };
    ts_definitions *definitions;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_fails(read_definitions(cases[i][0], NULL, NULL, &definitions), TS_ERR_FORMAT,
                     cases[i][1]);
    assert_fails(
        ts_definitions_load(test_context(), project_path("docs"), NULL, &definitions, &test_error),
        TS_ERR_NOT_FOUND, "not a 7 Days to Die folder");
}

static void odd_declarations_are_warnings(void **state)
{
    (void)state;
    ts_definitions *definitions;
    assert_ok(read_definitions(
        "<blocks>\n<block name='a'><property name='Extends' value='gone'/></block>\n"
        "<block name='b'><property name='Extends' value='c'/></block>\n"
        "<block name='c'><property name='Model' value='late'/></block>\n"
        "<block name='a'><property name='MultiBlockDim' value='2,x'/></block>\n<block/></blocks>",
        NULL, NULL, &definitions));
    const ts_warnings *warnings = ts_definitions_warnings(definitions);
    assert_warns(warnings, "line 2: \"a\" extends \"gone\", which is not defined");
    assert_warns(warnings, "line 3: \"b\" extends \"c\", which the game needs defined first");
    assert_warns(warnings, "line 5: \"a\" is defined again");
    assert_warns(warnings, "line 5: \"a\" has the bad MultiBlockDim \"2,x\"");
    assert_warns(warnings, "line 6: a <block> with no name");
    assert_int_equal(ts_definitions_count(definitions), 3);
    assert_string_equal(ts_definitions_find(definitions, "b")->model, "late");
    assert_string_equal(ts_definitions_find(definitions, "c")->name, "c");
    ts_definitions_destroy(definitions);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_definition_shows_its_fields),
        cmocka_unit_test(templates_make_variants_and_no_block_of_their_own),
        cmocka_unit_test(extends_copies_all_but_what_is_left_out),
        cmocka_unit_test(rotation_sets_follow_the_properties),
        cmocka_unit_test(search_needs_every_word_and_the_category),
        cmocka_unit_test(variants_inherit_and_can_be_inherited_from),
        cmocka_unit_test(other_spellings_of_a_file_read_the_same),
        cmocka_unit_test(a_file_saved_in_another_encoding_than_it_declares_is_read),
        cmocka_unit_test(bad_files_get_clear_errors),
        cmocka_unit_test(odd_declarations_are_warnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
