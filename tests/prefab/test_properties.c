#include "prefab_fixture.h"

static void changing_a_property_leaves_the_rest_of_the_xml_alone(void **state)
{
    const ts_file tts = *(const ts_file *)*state;
    static const char *const cases[][2] = {
        {"\xef\xbb\xbf<prefab>\r\n<!-- > <property --><x value='1'><![CDATA[<y>]]></x>\r\n"
         "\t<property note=\"value='>'\" value = 'old' name='Tags'></property>\r\n</prefab>",
         "\xef\xbb\xbf<prefab>\r\n<!-- > <property --><x value='1'><![CDATA[<y>]]></x>\r\n"
         "\t<property note=\"value='>'\" value = 'new' name='Tags'></property>\r\n</prefab>"},
        {"<prefab/>", "<prefab>\n  <property name=\"Tags\" value=\"new\" />\n</prefab>"},
        {"<prefab>\r\n  <property class='G'><property name='Tags' "
         "value='in'/></property>\r\n</prefab>",
         "<prefab>\r\n  <property class='G'><property name='Tags' value='in'/></property>\r\n"
         "  <property name=\"Tags\" value=\"new\" />\r\n</prefab>"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_file files[] = {tts, text_file("hut.xml", cases[i][0])};
        ts_build *build = read_prefab(files, 2, NULL);
        assert_ok(ts_prefab_set_property(build, "Tags", "new", &test_error));
        files[1] = text_file("hut.xml", cases[i][1]);
        assert_writes(build, files, 2);
        ts_build_destroy(build);
    }
}

static void an_xml_in_utf16_is_read_and_can_be_changed(void **state)
{
    const ts_file tts = *(const ts_file *)*state;
    static const char text[] = "<prefab><property name='YOffset' value='-4'/></prefab>";
    uint8_t wide[2 * sizeof text] = {0xff, 0xfe};
    for (size_t i = 0; text[i]; i++)
        wide[2 + 2 * i] = (uint8_t)text[i];
    const ts_file files[] = {tts, {"hut.xml", wide, sizeof wide}};
    ts_build *build = read_prefab(files, 2, NULL);
    assert_writes(build, files, 2);
    assert_ok(ts_prefab_set_property(build, "Tags", "new", &test_error));
    build = save_and_reopen(build, 0, NULL);
    assert_int_equal(ts_prefab_y_offset(build), -4);
    assert_string_equal(ts_prefab_property(build, "Tags"), "new");
    ts_build_destroy(build);
}

int main(void)
{
    ts_file tts = read_test_file(project_path(OWN_HUT));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(changing_a_property_leaves_the_rest_of_the_xml_alone, &tts),
        cmocka_unit_test_prestate(an_xml_in_utf16_is_read_and_can_be_changed, &tts),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free_test_file(tts);
    return failures;
}
