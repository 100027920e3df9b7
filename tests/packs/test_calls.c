/* Packs made from C, callbacks, and the index behind selectors. */
#include "blocks/pack/batch.h"
#include "pack_fixture.h"
#include "support/random.h"

#include <fnmatch.h>
#include <glob.h>

static const ts_box slab_box = {{0, 0, 0}, {1, 0.5, 1}};

static void a_program_can_do_what_a_file_can(void **unused)
{
    (void)unused;
    static const char *const facings[] = {"north", "east"};
    const ts_box arm = {{0.25, 0, 0}, {0.75, 1, 0.5}};
    const ts_part parts[] = {
        {.size = sizeof(ts_part), .boxes = &slab_box, .box_count = 1},
        {.size = sizeof(ts_part),
         .boxes = &arm,
         .box_count = 1,
         .when = "held=yes",
         .turn = "facing"},
        {.size = sizeof(ts_part), .source = TS_PART_SELECTION, .grow = {0, 0, 0, 0, 0.5, 0}},
    };
    const ts_neighbour_case held = {.size = sizeof held,
                                    .property = "held",
                                    .value = "yes",
                                    .turn = "facing",
                                    .beside[TS_FACE_NORTH] = "stone"};
    scene place = scene_open("1.21.4");
    ts_pack *pack;
    assert_ok(ts_pack_begin(place.registry, "mine", &pack, &test_error));
    ts_pack_add_block(pack, "a:bracket", NULL);
    ts_pack_add_property(pack, "facing", facings, COUNT_OF(facings), NULL);
    ts_pack_add_neighbour_case(pack, &held, NULL);
    ts_pack_add_part(pack, SELECTION, &parts[0], NULL);
    ts_pack_add_part(pack, SELECTION, &parts[1], NULL);
    ts_pack_add_part(pack, COLLISION, &parts[2], NULL);
    ts_pack_set_combine(pack, SELECTION, TS_COMBINE_LIST, NULL);
    ts_pack_set_accuracy(pack, COLLISION, TS_ACCURACY_ESTIMATED, NULL);
    ts_pack_set_shift(pack, SELECTION, 0.125, NULL);
    assert_ok(ts_pack_commit(pack, &test_error));

    scene_set(place, 0, 0, 0, "a:bracket[facing=east]");
    scene_set(place, 0, 0, -1, "stone");
    assert_boxes(origin_shape(place, COLLISION), "0 0 0 16 16 16");
    scene_set(place, 1, 0, 0, "stone");
    ts_placed_shape placed = ts_world_shape(place.world, ORIGIN, COLLISION, NULL);
    assert_boxes(placed.shape, "0 0 0 16 16 16, 8 0 4 16 24 12");
    assert_int_equal(placed.accuracy, TS_ACCURACY_ESTIMATED);
    assert_exactly(placed.shift[0], -0.125);
    scene_close(place);
}

static void the_first_failure_is_repeated_until_the_commit(void **unused)
{
    (void)unused;
    scene place = scene_open("custom");
    ts_pack *pack;
    assert_ok(ts_pack_begin(place.registry, "mine", &pack, &test_error));
    assert_fails(ts_pack_add_tag(pack, "t", &test_error), TS_ERR_ARGUMENT, "mine: add a block");
    ts_pack_discard(pack);

    assert_ok(ts_pack_begin(place.registry, "mine", &pack, &test_error));
    assert_ok(ts_pack_add_block(pack, "a:b", &test_error));
    assert_int_equal(ts_pack_set_shift(pack, SELECTION, 1, NULL), TS_ERR_ARGUMENT);
    assert_fails(ts_pack_add_block(pack, "a:c", &test_error), TS_ERR_ARGUMENT, "a shift of 1");
    assert_fails(ts_pack_commit(pack, &test_error), TS_ERR_ARGUMENT,
                 "mine: block \"a:b\": a shift");
    assert_false(ts_registry_find_block(place.registry, "a:b", NULL));
    scene_close(place);
}

/* A slab while anything stands diagonally above. */
static const ts_shape *duck(void *user, const ts_world *world, ts_cell cell, ts_state state,
                            ts_layer layer)
{
    (void)state, (void)layer;
    ts_state above = ts_world_get(world, (ts_cell){cell.x + 1, cell.y + 1, cell.z});
    return ts_state_is_air(ts_world_registry(world), above) ? NULL : *(const ts_shape **)user;
}

static void give_callback(scene place, const char *selector, ts_layer layer, const ts_shape **shape)
{
    ts_pack *pack;
    assert_ok(
        ts_shape_from_boxes(ts_registry_shapes(place.registry), &slab_box, 1, shape, &test_error));
    assert_ok(ts_pack_begin(place.registry, NULL, &pack, &test_error));
    ts_pack_add_family(pack, selector, NULL);
    ts_pack_set_callback(pack, layer, duck, (void *)shape, NULL);
    assert_ok(ts_pack_commit(pack, &test_error));
}

static void a_callback_picks_a_shape_or_declines(void **unused)
{
    (void)unused;
    scene place = scene_open("1.21.4");
    const ts_shape *slab;
    give_callback(place, "stone", SELECTION, &slab);
    give_callback(place, "oak_log[axis=x]", COLLISION, &slab);
    scene_set(place, 0, 0, 0, "stone");
    assert_boxes(origin_shape(place, COLLISION), CUBE);
    scene_set(place, 1, 1, 0, "dirt");
    assert_ptr_equal(origin_shape(place, SELECTION), slab);
    assert_ptr_equal(origin_shape(place, COLLISION), slab);
    ts_hit hit;
    const ts_ray down = {{0.5, 3, 0.5}, {0.5, -1, 0.5}};
    assert_ok(ts_world_cast_ray(place.world, &down, NULL, &hit, &test_error));
    assert_exactly(hit.point[1], 0.5);

    scene_set(place, 0, 0, 0, "oak_log[axis=x]");
    assert_boxes(origin_shape(place, SELECTION), CUBE);
    assert_ptr_equal(origin_shape(place, COLLISION), slab);
    scene_set(place, 0, 0, 0, "oak_log[axis=y]");
    assert_boxes(origin_shape(place, COLLISION), CUBE);

    scene_set(place, 0, 0, 0, "stone");
    assert_ok(load_pack(place.registry, "{'format': 1, 'blocks': {'stone': {'collision': []}}}"));
    assert_ok(ts_world_refresh(place.world, &test_error));
    assert_ptr_equal(origin_shape(place, SELECTION), slab);
    assert_boxes(origin_shape(place, COLLISION), "");
    scene_close(place);
}

/* A real name with some stretches replaced by stars. */
static void make_pattern(random_source *random, const char *name, char *pattern)
{
    for (name = strchr(name, ':') + 1; *name != '\0'; name++) {
        bool is_star = random_below(random, 5) == 0;
        *pattern++ = is_star ? '*' : *name;
        for (uint32_t skip = is_star ? random_below(random, 8) : 0; skip > 0 && name[1]; skip--)
            name++;
    }
    *pattern = '\0';
}

static void the_index_finds_what_plain_matching_finds(void **unused)
{
    (void)unused;
    random_source random = {7};
    scene place = scene_open("1.21.4");
    ts_registry *registry = place.registry;
    uint32_t count = ts_registry_block_count(registry), matches = 0;
    tsi_block_batch batch;
    assert_true(count <= TSI_BATCH_SIZE && tsi_batch_index(registry, 0, &batch));
    for (int round = 0; round < 300; round++) {
        char pattern[TSI_NAME_LIMIT] = "minecraft:";
        char *bare = pattern + strlen(pattern);
        make_pattern(&random, ts_block_name(registry, random_below(&random, count)), bare);
        tsi_selector selector;
        assert_ok(tsi_selector_parse(registry, bare, false, &selector, &test_error));
        tsi_candidates found[TSI_BATCH_WORDS];
        tsi_batch_candidates(&batch, &selector, found);
        for (ts_block block = 0; block < count; block++) {
            bool is_found = found[block / 64].certain >> block % 64 & 1;
            if (is_found != (fnmatch(pattern, ts_block_name(registry, block), 0) == 0))
                fail_with("%s and %s", pattern, ts_block_name(registry, block));
            assert_int_equal(found[block / 64].possible, found[block / 64].certain);
            matches += is_found;
        }
    }
    assert_true(matches > 1000);
    tsi_batch_free(&batch);
    scene_close(place);
}

static void the_index_of_ids_agrees_with_plain_matching(void **unused)
{
    (void)unused;
    static const char *const more[] = {"", "* !*_wool", "!red_* *:*oak*",
                                       "*[facing=up] !*_slab[type=top]"};
    random_source random = {9};
    scene place = scene_open("1.12.2");
    uint32_t certain_count = 0;
    tsi_block_batch batch;
    assert_true(tsi_batch_index(place.registry, 0, &batch));
    for (int round = 0; round < 100; round++) {
        int first = random_int(&random, 0, 255), last = random_int(&random, first, 300);
        int other = random_int(&random, 0, 255);
        char text[96];
        (void)snprintf(text, sizeof text, "%d-%d %s%d%s %s", first, last, round & 1 ? "!" : "",
                       other, round & 2 ? ":3" : "", more[round / 4 % 4]);
        tsi_selector selector;
        assert_ok(tsi_selector_parse(place.registry, text, false, &selector, &test_error));
        tsi_candidates found[TSI_BATCH_WORDS];
        tsi_batch_candidates(&batch, &selector, found);
        for (ts_block block = 0; block < 256; block++) {
            tsi_coverage coverage = tsi_selector_covers(place.registry, &selector,
                                                        tsi_registry_block(place.registry, block));
            bool is_possible = found[block / 64].possible >> block % 64 & 1;
            bool is_certain = found[block / 64].certain >> block % 64 & 1;
            if ((coverage != TSI_COVERS_NONE && !is_possible) ||
                (coverage != TSI_COVERS_ALL && is_certain) ||
                (coverage == TSI_COVERS_NONE && is_possible && selector.only_names))
                fail_with("%s and id %u", text, block);
            certain_count += is_certain;
        }
    }
    assert_true(certain_count > 1000);
    tsi_batch_free(&batch);
    scene_close(place);
}

/* Opening a version leaves out the checks of their keys. */
static void the_embedded_packs_are_sound_as_files(void **unused)
{
    (void)unused;
    static const char *const games[] = {"1.8", "b1.7.3", "bedrock-1.21.60", "7dtd"};
    glob_t paths;
    /* First the one that lends its templates to another. */
    assert_int_equal(glob(project_path("data/packs/java-selection.json"), 0, NULL, &paths), 0);
    assert_int_equal(glob(project_path("data/packs/*.json"), GLOB_APPEND, NULL, &paths), 0);
    for (size_t game = 0; game < COUNT_OF(games); game++) {
        scene place = scene_open(games[game]);
        for (size_t i = 0; i < paths.gl_pathc; i++) {
            ts_file file = read_test_file(paths.gl_pathv[i]);
            assert_ok(ts_registry_load_pack(place.registry, &file, &test_error));
            free_test_file(file);
        }
        scene_close(place);
    }
    globfree(&paths);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_embedded_packs_are_sound_as_files),
        cmocka_unit_test(the_index_of_ids_agrees_with_plain_matching),
        cmocka_unit_test(a_program_can_do_what_a_file_can),
        cmocka_unit_test(the_first_failure_is_repeated_until_the_commit),
        cmocka_unit_test(a_callback_picks_a_shape_or_declines),
        cmocka_unit_test(the_index_finds_what_plain_matching_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
