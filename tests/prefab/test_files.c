#include "prefab_fixture.h"

#include "support/random.h"

enum { TTS, NIM, XML, INS, HUT_BLOCKS = 75, FIRST_WORD = 14 };

typedef struct census {
    size_t count;
    ts_cell wanted;
    ts_prefab_cell found;
} census;

static bool count_cell(void *user, const ts_prefab_cell *cell)
{
    census *tally = user;
    tally->count++;
    if (memcmp(&cell->cell, &tally->wanted, sizeof(ts_cell)) == 0)
        tally->found = *cell;
    return true;
}

static census take_census(const ts_build *build, ts_cell wanted)
{
    census tally = {.wanted = wanted};
    ts_prefab_visit(build, count_cell, &tally);
    return tally;
}

/* A version 8 prefab of 2 x 1 x 1 with ids 7 (rotation 3) and 1200. */
static const uint8_t old_bytes[] = {'t', 't', 's',  0, 8, 0,    0, 0, 2, 0,    1,    0, 1,
                                    0,   7,   0x18, 0, 0, 0xb0, 4, 0, 0, 0x80, 0x7f, 0, 0};
static const ts_file old_prefab = {"old.tts", old_bytes, sizeof old_bytes};

static void cells_have_position_id_name_and_rotation(void **state)
{
    (void)state;
    ts_build *hut = open_prefab(project_path(OWN_HUT), NULL);
    census tally = take_census(hut, (ts_cell){6, 1, 5});
    assert_int_equal(tally.count, HUT_BLOCKS);
    assert_int_equal(tally.found.id, 402);
    assert_string_equal(tally.found.name, "crate");
    assert_int_equal(tally.found.rotation, 24);
    assert_int_equal(ts_build_format_version(hut), 19);
    assert_int_equal(ts_prefab_y_offset(hut), -1);
    assert_int_equal(ts_build_paint_at(hut, (ts_cell){0, 1, 1}, TS_FACE_WEST), 12);
    assert_int_equal(ts_warnings_count(ts_build_warnings(hut)), 0);
    ts_build_destroy(hut);
}

static void a_copy_is_identical_with_or_without_definitions(void **state)
{
    (void)state;
    prefab_files files = load_prefab_files(project_path(OWN_HUT));
    for (int defined = 0; defined < 2; defined++) {
        for (size_t count = 1; count <= files.count; count++) {
            ts_build *hut = read_prefab(files.items, count, defined ? own_definitions() : NULL);
            assert_writes(hut, files.items, count);
            ts_build_destroy(hut);
        }
    }
    free_prefab_files(files);
}

/* Whatever a cell's word, density and damage are, they come back. */
static void random_cells_are_copied_exactly_in_every_version(void **state)
{
    (void)state;
    static const uint32_t versions[] = {8, 9, 10, 13, 15, 16, 17, 18, 19};
    random_source source = {4};
    for (size_t v = 0; v < COUNT_OF(versions); v++) {
        ts_build *hut = open_prefab(project_path(OWN_HUT), NULL);
        ts_files *files = write_prefab(hut, versions[v]);
        ts_build_destroy(hut);
        uint8_t *cells = (uint8_t *)ts_files_items(files)[TTS].bytes + FIRST_WORD;
        const size_t cell_count = 7 * 5 * 6;
        for (size_t i = 0; i < cell_count * (versions[v] > 8 ? 7 : 5); i++)
            if (random_below(&source, 3) == 0)
                cells[i] = (uint8_t)random_bits(&source);
        for (size_t i = 0; i < cell_count; i++)
            cells[4 * i + 3] &= 0xbf; /* no child cells */
        hut = read_prefab(ts_files_items(files), ts_files_count(files), NULL);
        assert_int_equal(ts_build_format_version(hut), versions[v]);
        assert_writes(hut, ts_files_items(files), ts_files_count(files));
        ts_build_destroy(hut);
        ts_files_destroy(files);
    }
}

static void another_version_keeps_what_it_can_and_reports_the_rest(void **state)
{
    (void)state;
    prefab_files files = load_prefab_files(project_path(OWN_HUT));
    ts_build *hut = read_prefab(files.items, files.count, NULL);
    hut = save_and_reopen(save_and_reopen(hut, 17, NULL), 19, NULL);
    assert_writes(hut, files.items, files.count);

    ts_files *old = write_prefab(hut, 9);
    assert_warns(ts_files_warnings(old), "no room for the paint of cells: 2 left out");
    assert_warns(ts_files_warnings(old), "no room for tile entities: 2 left out");
    assert_int_equal(ts_warnings_count(ts_files_warnings(old)), 4);
    ts_files_destroy(old);
    const ts_write_options unknown = {.size = sizeof unknown, .version = 14};
    assert_fails(ts_build_write(hut, "a.tts", &unknown, &old, &test_error), TS_ERR_UNSUPPORTED,
                 "version 14");
    ts_build_destroy(hut);
    free_prefab_files(files);
}

static void a_tail_is_kept_until_the_prefab_is_edited(void **state)
{
    (void)state;
    prefab_files files = load_prefab_files(project_path(OWN_HUT));
    size_t size = files.items[TTS].size;
    files.items[TTS].size++; /* the NUL after each file's bytes */
    files.items[NIM].size++;
    ts_build *hut = read_prefab(files.items, files.count, NULL);
    assert_writes(hut, files.items, files.count);
    assert_ok(ts_build_remove(hut, (ts_cell){0, 4, 0}, &test_error));
    ts_files *edited = write_prefab(hut, 0);
    assert_int_equal(ts_files_items(edited)[TTS].size, size);
    ts_files_destroy(edited);
    ts_build_destroy(hut);
    free_prefab_files(files);
}

static void two_ids_of_one_name_stay_apart(void **state)
{
    (void)state;
    static const uint8_t names[] = {1, 0, 0, 0,   2, 0, 0, 0, 0xb0, 4,
                                    0, 0, 1, 'a', 7, 0, 0, 0, 1,    'a'};
    const ts_file files[] = {old_prefab, {"old.blocks.nim", names, sizeof names}};
    ts_build *build = read_prefab(files, 2, NULL);
    assert_block(build, (ts_cell){1, 0, 0}, "a", 0);
    assert_int_equal(take_census(build, (ts_cell){0, 0, 0}).found.id, 7);
    assert_int_equal(take_census(build, (ts_cell){1, 0, 0}).found.id, 1200);
    assert_writes(build, files, 2);
    ts_build_destroy(build);
}

static void old_ids_are_named_by_the_definitions_or_shown_as_numbers(void **state)
{
    (void)state;
    ts_definitions *definitions;
    assert_ok(
        read_definitions("<blocks><block id='7' name='clay'/><block id='9' name='moss'/></blocks>",
                         NULL, NULL, &definitions));
    ts_build *build = read_prefab(&old_prefab, 1, definitions);
    assert_block(build, (ts_cell){0, 0, 0}, "clay", 3);
    assert_block(build, (ts_cell){1, 0, 0}, "#1200", 0);
    assert_warns(ts_build_warnings(build), "old.tts: block ids with no name (1): #1200");
    assert_writes(build, &old_prefab, 1);

    assert_ok(ts_build_set(build, (ts_cell){1, 0, 0}, state_of(build, "moss", 0), &test_error));
    ts_files *same_version = write_prefab(build, 0);
    assert_int_equal(ts_files_count(same_version), 1);
    assert_int_equal(ts_files_items(same_version)->bytes[FIRST_WORD + 4], 9);
    ts_files_destroy(same_version);
    build = save_and_reopen(build, 19, NULL); /* a newer file carries its names */
    assert_block(build, (ts_cell){1, 0, 0}, "moss", 0);
    ts_build_destroy(build);
    ts_definitions_destroy(definitions);
}

static void a_nameless_block_never_takes_another_blocks_id(void **state)
{
    (void)state;
    uint8_t bytes[sizeof old_bytes];
    memcpy(bytes, old_bytes, sizeof bytes);
    bytes[FIRST_WORD] = 1; /* the hut's id of terrLoam */
    ts_build *piece = read_prefab(&(ts_file){"old.tts", bytes, sizeof bytes}, 1, NULL);
    ts_build *hut = open_prefab(project_path(OWN_HUT), NULL);
    assert_ok(ts_build_paste(hut, piece, (ts_cell){4, 4, 4}, NULL, &test_error));
    ts_files *files = write_prefab(hut, 0);
    assert_warns(ts_files_warnings(files), "#1 has no name");
    ts_files_destroy(files);
    hut = save_and_reopen(hut, 0, NULL);
    assert_block(hut, (ts_cell){4, 4, 4}, "#1", 3);
    assert_block(hut, (ts_cell){5, 4, 4}, "#1200", 0);
    ts_build_destroy(hut);
    ts_build_destroy(piece);
}

static void a_child_cell_is_air(void **state)
{
    (void)state;
    uint8_t bytes[sizeof old_bytes];
    memcpy(bytes, old_bytes, sizeof bytes);
    bytes[FIRST_WORD + 3] = 0x40;
    ts_build *build = read_prefab(&(ts_file){"old.tts", bytes, sizeof bytes}, 1, NULL);
    assert_int_equal(take_census(build, (ts_cell){0}).count, 1);
    assert_warns(ts_build_warnings(build), "read as air");
    ts_build_destroy(build);
}

static void every_cut_of_every_file_is_an_error_that_names_it(void **state)
{
    (void)state;
    prefab_files whole = load_prefab_files(project_path(OWN_HUT));
    ts_registry *registry;
    assert_ok(ts_registry_open(test_context(), "7dtd", &registry, &test_error));
    const ts_build_options options = {.size = sizeof options, .registry = registry};
    for (size_t i = 0; i < whole.count; i++) {
        /* Only a line break follows the last tag. */
        for (size_t size = 0; size < whole.items[i].size - (i == XML); size++) {
            prefab_files cut = whole;
            cut.items[i].size = size;
            ts_build *build;
            assert_fails(
                ts_build_read(test_context(), cut.items, cut.count, &options, &build, &test_error),
                TS_ERR_FORMAT, whole.items[i].name);
        }
    }
    ts_registry_destroy(registry);
    free_prefab_files(whole);
}

static void unknown_versions_and_impossible_sizes_are_named(void **state)
{
    (void)state;
    static const struct {
        size_t file, at;
        uint8_t value;
        ts_status status;
        const char *message;
    } cases[] = {
        {TTS, 4, 14, TS_ERR_UNSUPPORTED, "hut.tts: byte 4: prefab version 14"},
        {TTS, 4, 20, TS_ERR_UNSUPPORTED, "version 20"},
        {TTS, 9, 0xff, TS_ERR_FORMAT, "-249 x 5 x 6"},
        {TTS, 9, 0x7f, TS_ERR_FORMAT, "cut short in the blocks"},
        {NIM, 0, 2, TS_ERR_UNSUPPORTED, "hut.blocks.nim: byte 0: name list version 2"},
        {INS, 0, 3, TS_ERR_UNSUPPORTED, "hut.ins: byte 0: indoor map version 3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        prefab_files files = load_prefab_files(project_path(OWN_HUT));
        ((uint8_t *)files.items[cases[i].file].bytes)[cases[i].at] = cases[i].value;
        ts_build *build;
        assert_fails(try_read_prefab(files.items, files.count, NULL, &build), cases[i].status,
                     cases[i].message);
        free_prefab_files(files);
    }
}

static void a_damaged_prefab_is_refused_or_survives_a_turn_and_a_paste(void **state)
{
    (void)state;
    static const char letters[] = "<>/\"'=!-[]#, 0129\xff";
    const ts_paste_options options = {.size = sizeof options, .replace = true};
    random_source source = {11};
    int survivors = 0;
    for (int round = 0; round < 400; round++) {
        prefab_files files = load_prefab_files(project_path(OWN_HUT));
        const ts_file *victim = &files.items[round % 2 ? XML : random_below(&source, files.count)];
        /* The cells of the .tts have a test of their own. */
        size_t first = victim == &files.items[TTS] ? victim->size - 150 : 0;
        size_t at = first + random_below(&source, victim->size - first);
        ((uint8_t *)victim->bytes)[at] = (uint8_t)letters[random_below(&source, sizeof letters)];
        ts_build *build;
        if (try_read_prefab(files.items, files.count, NULL, &build) == TS_OK) {
            ts_build *piece = read_prefab(files.items, files.count, NULL);
            assert_writes(build, files.items, files.count);
            assert_ok(ts_build_transform(build, TS_MIRROR_Z, 1, &test_error));
            assert_ok(ts_build_paste(build, piece, (ts_cell){-3, -1, 2}, &options, &test_error));
            ts_build_destroy(save_and_reopen(build, 0, NULL));
            ts_build_destroy(piece);
            survivors++;
        } else {
            assert_non_null(strstr(test_error.message, victim->name));
        }
        free_prefab_files(files);
    }
    assert_in_range(survivors, 100, 350);
}

static void a_second_record_in_one_cell_is_kept_and_turned(void **state)
{
    (void)state;
    prefab_files files = load_prefab_files(project_path(OWN_HUT));
    const ts_file *tts = &files.items[TTS];
    uint8_t *second = memmem(tts->bytes, tts->size, "wake", 4);
    const uint8_t *first = memmem(tts->bytes, tts->size, "loot", 4);
    memcpy(second - 12, first - 12, 12);
    ts_build *hut = read_prefab(files.items, files.count, NULL);
    assert_writes(hut, files.items, files.count);
    assert_ok(ts_build_transform(hut, TS_MIRROR_NONE, 1, &test_error));
    ts_files *turned = write_prefab(hut, 0);
    tts = &ts_files_items(turned)[TTS];
    assert_non_null(memmem(tts->bytes, tts->size, "\5\0\0\0\1\0\0\0\0\0\0\0wake", 16));
    ts_files_destroy(turned);
    ts_build_destroy(hut);
    free_prefab_files(files);
}

static void a_prefab_can_be_made_from_nothing(void **state)
{
    (void)state;
    ts_build *build = new_prefab(own_definitions());
    assert_ok(
        ts_build_set(build, (ts_cell){0, -1, 0}, state_of(build, "terrLoam", 0), &test_error));
    assert_ok(ts_build_place(build, (ts_cell){0, 0, 0}, state_of(build, "longBench", 1), NULL,
                             &test_error));
    assert_ok(ts_prefab_set_property(build, "Tags", "a<b & \"caf\xc3\xa9\"", &test_error));
    assert_fails(ts_prefab_set_property(build, "Tags", "\xff", &test_error), TS_ERR_ARGUMENT,
                 "UTF-8");
    ts_files *files = write_prefab(build, 0);
    const uint8_t *density = ts_files_items(files)[TTS].bytes + FIRST_WORD + 4 * 4;
    assert_memory_equal(density, "\x80\x7f\x7f\x7f", 4);
    ts_files_destroy(files);

    build = save_and_reopen(build, 0, NULL);
    assert_block(build, (ts_cell){0, 1, 0}, "longBench", 1);
    assert_string_equal(ts_prefab_property(build, "PrefabSize"), "1, 2, 2");
    assert_string_equal(ts_prefab_property(build, "Tags"), "a<b & \"caf\xc3\xa9\"");
    assert_int_equal(ts_prefab_y_offset(build), -1);
    ts_build_destroy(build);

    build = save_and_reopen(new_prefab(NULL), 0, NULL);
    assert_int_equal(take_census(build, (ts_cell){0}).count, 0);
    ts_build_destroy(build);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_have_position_id_name_and_rotation),
        cmocka_unit_test(a_copy_is_identical_with_or_without_definitions),
        cmocka_unit_test(random_cells_are_copied_exactly_in_every_version),
        cmocka_unit_test(another_version_keeps_what_it_can_and_reports_the_rest),
        cmocka_unit_test(a_tail_is_kept_until_the_prefab_is_edited),
        cmocka_unit_test(two_ids_of_one_name_stay_apart),
        cmocka_unit_test(old_ids_are_named_by_the_definitions_or_shown_as_numbers),
        cmocka_unit_test(a_nameless_block_never_takes_another_blocks_id),
        cmocka_unit_test(a_child_cell_is_air),
        cmocka_unit_test(every_cut_of_every_file_is_an_error_that_names_it),
        cmocka_unit_test(unknown_versions_and_impossible_sizes_are_named),
        cmocka_unit_test(a_damaged_prefab_is_refused_or_survives_a_turn_and_a_paste),
        cmocka_unit_test(a_second_record_in_one_cell_is_kept_and_turned),
        cmocka_unit_test(a_prefab_can_be_made_from_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
