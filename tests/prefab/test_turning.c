#include "prefab_fixture.h"

#include "build/build.h"

static bool has_data(const ts_build *build, ts_cell cell, tsi_channel channel)
{
    return tsi_build_data(build, cell, channel).bytes != NULL;
}

static void assert_xml_holds(ts_build *build, const char *fragment)
{
    ts_files *files = write_prefab(build, 0);
    const ts_file *xml = file_ending(ts_files_items(files), ts_files_count(files), ".xml");
    if (!xml || !memmem(xml->bytes, xml->size, fragment, strlen(fragment)))
        fail_with("the .xml lacks %s", fragment);
    ts_files_destroy(files);
}

static void everything_follows_a_quarter_turn(void **state)
{
    (void)state;
    ts_build *hut = open_prefab(project_path(OWN_HUT), NULL);
    assert_ok(ts_build_transform(hut, TS_MIRROR_NONE, 1, &test_error));
    hut = save_and_reopen(hut, 0, NULL);
    const ts_cell crate = {5, 1, 0};
    assert_block(hut, crate, "crate", 25);
    assert_true(has_data(hut, crate, TSI_CHANNEL_META));
    assert_true(has_data(hut, crate, TSI_CHANNEL_BLOCK_ENTITY));
    assert_true(has_data(hut, crate, TSI_CHANNEL_TRIGGER));
    assert_true(has_data(hut, (ts_cell){5, 1, 2}, TSI_CHANNEL_WATER));
    assert_true(has_data(hut, (ts_cell){0, 2, 3}, TSI_CHANNEL_DAMAGE));
    assert_true(has_data(hut, (ts_cell){0, 0, 0}, TSI_CHANNEL_DENSITY));
    assert_true(has_data(hut, (ts_cell){2, 2, 5}, TSI_CHANNEL_INDOORS));
    assert_int_equal(ts_build_paint_at(hut, (ts_cell){1, 1, 6}, TS_FACE_SOUTH), 12); /* +z */
    assert_string_equal(ts_prefab_property(hut, "PrefabSize"), "6, 5, 7");
    assert_string_equal(ts_prefab_property(hut, "SleeperVolumeStart"), "1, 1, 3");
    assert_string_equal(ts_prefab_property(hut, "SleeperVolumeSize"), "2, 2, 3");
    assert_string_equal(ts_prefab_property(hut, "POIMarkerStart"), "5, 1, 7");
    assert_string_equal(ts_prefab_property(hut, "POIMarkerPartRotations"), "3");
    assert_string_equal(ts_prefab_property(hut, "RotationToFaceNorth"), "3");
    assert_xml_holds(hut, "<property name=\"0\" value=\"5, 1, 0\" />");
    ts_build_destroy(hut);
}

static void four_turns_or_two_mirrors_give_the_same_files(void **state)
{
    (void)state;
    static const struct {
        ts_mirror mirror;
        int32_t turns, times;
    } cases[] = {
        {TS_MIRROR_NONE, 1, 4}, {TS_MIRROR_X, 0, 2}, {TS_MIRROR_Z, 0, 2}, {TS_MIRROR_X, 1, 2}};
    prefab_files files = load_prefab_files(project_path(OWN_HUT));
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const ts_definitions *definitions = i % 2 ? own_definitions() : NULL;
        ts_build *hut = read_prefab(files.items, files.count, definitions);
        for (int32_t done = 0; done < cases[i / 2].times; done++) {
            assert_ok(
                ts_build_transform(hut, cases[i / 2].mirror, cases[i / 2].turns, &test_error));
            hut = save_and_reopen(hut, 0, definitions);
        }
        /* The name list has gained the sibling. */
        ts_files *written = write_prefab(hut, 0);
        for (size_t file = 0; file < files.count; file += file ? 1 : 2)
            assert_same_bytes(&ts_files_items(written)[file], &files.items[file]);
        ts_files_destroy(written);
        ts_build_destroy(hut);
    }
    free_prefab_files(files);
}

static void a_mirror_swaps_siblings_and_reports_props(void **state)
{
    (void)state;
    ts_build *hut = open_prefab(project_path(OWN_HUT), own_definitions());
    assert_ok(ts_build_transform(hut, TS_MIRROR_X, 0, &test_error));
    assert_warns(ts_build_outcome(hut)->warnings, "longBench");
    hut = save_and_reopen(hut, 0, own_definitions());
    assert_block(hut, (ts_cell){6, 4, 0}, "slateShapes:eaveRight", 0);
    assert_block(hut, (ts_cell){5, 1, 1}, "longBench", 0); /* on 4 and 5, as it was on 1 and 2 */
    assert_block(hut, (ts_cell){0, 1, 5}, "crate", 27);
    assert_int_equal(ts_build_paint_at(hut, (ts_cell){6, 1, 1}, TS_FACE_EAST), 12);
    assert_string_equal(ts_prefab_property(hut, "SleeperVolumeStart"), "3, 1, 1");
    assert_int_equal(ts_warnings_count(ts_build_warnings(hut)), 0);
    ts_build_destroy(hut);
}

static void a_mirrored_shape_is_the_mirror_of_the_shape(void **state)
{
    (void)state;
    static const char *const names[] = {"oakShapes:ramp", "oakShapes:pole", "oakShapes:panel"};
    ts_build *build = new_prefab(own_definitions());
    ts_registry *registry = ts_build_registry(build);
    for (uint32_t i = 0; i < COUNT_OF(names) * 48; i++) {
        ts_state block = state_of(build, names[i / 48], i % 24), image;
        bool in_x = i % 48 < 24;
        assert_true(
            ts_state_transform(registry, block, in_x ? TS_MIRROR_X : TS_MIRROR_Z, 0, &image));
        const ts_shape *expected;
        assert_ok(ts_shape_mirror(ts_registry_shapes(registry),
                                  ts_state_shape(registry, block, TS_LAYER_COLLISION), in_x ? 0 : 2,
                                  &expected, &test_error));
        assert_true(
            ts_shape_same_solid(ts_state_shape(registry, image, TS_LAYER_COLLISION), expected));
    }
    ts_build_destroy(build);
}

static void pasting_maps_ids_by_name(void **state)
{
    (void)state;
    ts_build *piece = new_prefab(own_definitions());
    assert_ok(ts_build_set(piece, (ts_cell){0}, state_of(piece, "reeds", 0), &test_error));
    assert_ok(ts_build_set(piece, (ts_cell){1, 0, 0}, state_of(piece, "crate", 2), &test_error));
    piece = save_and_reopen(piece, 0, NULL); /* its id 1 is the hut's id of terrLoam */
    ts_build *hut = open_prefab(project_path(OWN_HUT), NULL);
    assert_ok(ts_build_paste(hut, piece, (ts_cell){4, 4, 4}, NULL, &test_error));
    hut = save_and_reopen(hut, 0, NULL);
    assert_block(hut, (ts_cell){4, 4, 4}, "reeds", 0);
    assert_block(hut, (ts_cell){5, 4, 4}, "crate", 2);
    assert_block(hut, (ts_cell){0, 0, 0}, "terrLoam", 0);
    ts_build_destroy(hut);
    ts_build_destroy(piece);
}

static void pasting_joins_the_volumes_and_a_grown_prefab_moves_them(void **state)
{
    (void)state;
    ts_build *hut = open_prefab(project_path(OWN_HUT), NULL);
    ts_build *piece = open_prefab(project_path(OWN_HUT), NULL);
    assert_ok(ts_prefab_set_property(piece, "SleeperIsLootVolume", "True", &test_error));
    assert_ok(ts_build_paste(hut, piece, (ts_cell){-10, -2, 0}, NULL, &test_error));
    hut = save_and_reopen(hut, 0, NULL);
    assert_string_equal(ts_prefab_property(hut, "PrefabSize"), "17, 7, 6");
    assert_int_equal(ts_prefab_y_offset(hut), -3);
    assert_string_equal(ts_prefab_property(hut, "SleeperVolumeStart"), "11, 3, 1#1, 1, 1");
    assert_string_equal(ts_prefab_property(hut, "SleeperVolumeGroupId"), "1,2");
    assert_string_equal(ts_prefab_property(hut, "SleeperVolumeGroup"),
                        "GroupGuards,1,2,GroupGuards,1,2");
    assert_string_equal(ts_prefab_property(hut, "SleeperIsLootVolume"), "False,True");
    assert_xml_holds(hut, "value=\"16, 3, 5\" />\n      <property name=\"1\" value=\"6, 1, 5\" />");
    assert_true(has_data(hut, (ts_cell){6, 1, 5}, TSI_CHANNEL_BLOCK_ENTITY));
    assert_true(has_data(hut, (ts_cell){16, 3, 5}, TSI_CHANNEL_TRIGGER));
    ts_build_destroy(hut);

    ts_build *empty = new_prefab(NULL);
    assert_ok(ts_build_paste(empty, piece, (ts_cell){0}, NULL, &test_error));
    assert_xml_holds(empty, "<property class=\"FetchContainer\">\n      <property name=\"0\"");
    ts_build_destroy(empty);
    ts_build_destroy(piece);
}

static void the_index_follows_its_blocks(void **state)
{
    (void)state;
    static const char xml[] =
        "<prefab><property class='IndexedBlockOffsets'><property class='Seats'>\n"
        " <property name='0' value='6, 1, 5'/>\n <property name='1' value='2, 1, 1'/>\n"
        " <property name='2' value='3, 4, 3'></property>\n</property></property></prefab>";
    prefab_files own = load_prefab_files(project_path(OWN_HUT));
    const ts_file files[] = {
        own.items[0], own.items[1], {"hut.xml", (const uint8_t *)xml, sizeof xml - 1}};
    ts_build *hut = read_prefab(files, COUNT_OF(files), own_definitions());
    assert_ok(ts_build_set(hut, (ts_cell){6, 1, 5}, state_of(hut, "reeds", 0), &test_error));
    assert_xml_holds(hut, "'Seats'>\n <property name='0' value='2, 1, 1'/>\n"
                          " <property name='1' value='3, 4, 3'/>\n</property></property></prefab>");
    assert_ok(ts_build_undo(hut, &test_error));
    assert_xml_holds(hut, xml);
    assert_ok(ts_build_transform(hut, TS_MIRROR_X, 0, &test_error));
    assert_xml_holds(hut, "name='1' value='5, 1, 1'"); /* the bench's new anchor */
    ts_build_destroy(hut);
    free_prefab_files(own);
}

static void pasting_names_the_trigger_numbers_that_both_use(void **state)
{
    (void)state;
    /* Its place in the list, a header, version 2, a state, and the lists 9, 200 and 4 and none. */
    static const uint8_t record[] = {[18] = 2, 0, 7, 2, 9, 200, 1, 4, 0};
    ts_build *base = new_prefab(NULL), *piece = open_prefab(project_path(OWN_HUT), NULL);
    assert_ok(ts_prefab_set_property(base, "TriggerVolumeTriggers", "7, 4# #200", &test_error));
    assert_ok(tsi_build_set_data(piece, (ts_cell){6, 1, 5}, TSI_CHANNEL_TRIGGER,
                                 (tsi_span){record, sizeof record}, &test_error));
    assert_ok(ts_build_paste(base, piece, (ts_cell){0}, NULL, &test_error));
    assert_warns(ts_build_outcome(base)->warnings, "these numbers: 4, 200");
    ts_build_destroy(base);
    ts_build_destroy(piece);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_follows_a_quarter_turn),
        cmocka_unit_test(four_turns_or_two_mirrors_give_the_same_files),
        cmocka_unit_test(a_mirror_swaps_siblings_and_reports_props),
        cmocka_unit_test(a_mirrored_shape_is_the_mirror_of_the_shape),
        cmocka_unit_test(pasting_maps_ids_by_name),
        cmocka_unit_test(pasting_joins_the_volumes_and_a_grown_prefab_moves_them),
        cmocka_unit_test(the_index_follows_its_blocks),
        cmocka_unit_test(pasting_names_the_trigger_numbers_that_both_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
