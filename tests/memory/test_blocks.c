/* Each allocation fails in turn, in contexts, shapes, registries and packs. */
#include "support/meter.h"

static const ts_box step[] = {{{0, 0, 0}, {1, 0.5, 1}}, {{0, 0.5, 0}, {0.5, 1, 1}}};

static void note_shape(trial *run, const ts_shape *shape)
{
    note_bytes(run, ts_shape_boxes(shape), ts_shape_box_count(shape) * sizeof(ts_box));
    note_bytes(run, &(size_t){ts_shape_outline(shape, 0, NULL, 0)}, sizeof(size_t));
}

static void note_registry(trial *run, const ts_registry *registry)
{
    for (ts_block block = 0; block < ts_registry_block_count(registry); block++) {
        ts_state state = ts_block_default_state(registry, block);
        const size_t facts[] = {
            state, ts_state_colour(registry, state),
            ts_shape_box_count(ts_state_shape(registry, state, TS_LAYER_SELECTION)),
            ts_state_accuracy(registry, state, TS_LAYER_COLLISION)};
        note_bytes(run, facts, sizeof facts);
    }
}

static void *refuse(void *user, void *block, size_t size)
{
    (void)user, (void)block, (void)size;
    return NULL;
}

static void a_context(void **state)
{
    (void)state;
    const ts_context_options options = {sizeof options, &(ts_allocator){refuse}};
    ts_context *context;
    assert_fails(ts_context_create(&options, &context, &test_error), TS_ERR_MEMORY, "memory");
    assert_fails(ts_context_create_native(&options, &context, &test_error), TS_ERR_MEMORY,
                 "memory");
}

static ts_status derive_shapes(trial *run)
{
    const double by[6] = {0.25, 0, 0, 0, 0.5, 0};
    ts_shape_pool *pool = NULL;
    const ts_shape *first = NULL, *shape = NULL;
    ts_status status = ts_shape_pool_create(run->context, &pool, &test_error);
    THEN(ts_shape_from_boxes(pool, step, COUNT_OF(step), &first, &test_error));
    THEN(ts_shape_turn(pool, first, 1, 1, &shape, &test_error));
    THEN(ts_shape_mirror(pool, shape, 1, &shape, &test_error));
    THEN(ts_shape_grow(pool, shape, by, &shape, &test_error));
    THEN(ts_shape_offset(pool, shape, by, &shape, &test_error));
    THEN(ts_shape_add_box(pool, shape, step[1], &shape, &test_error));
    THEN(ts_shape_union(pool, shape, first, &shape, &test_error));
    if (status == TS_OK)
        note_shape(run, shape);
    ts_shape_pool_destroy(pool);
    return status;
}

static void shapes(void **state)
{
    (void)state;
    fail_each_allocation(derive_shapes, NULL);
}

static ts_status open_registry(trial *run)
{
    ts_registry *registry = NULL;
    ts_status status = ts_registry_open(run->context, run->input, &registry, &test_error);
    if (status == TS_OK)
        note_registry(run, registry);
    ts_registry_destroy(registry);
    return status;
}

static void registries_of_every_edition(void **state)
{
    (void)state;
    static const char *const games[] = {"1.13.2", "1.8", "b1.7.3", "bedrock-1.17.0", "7dtd"};
    for (size_t i = 0; i < COUNT_OF(games); i++)
        fail_each_allocation(open_registry, games[i]);
}

static ts_status open_folder(trial *run)
{
    ts_data_source *source = NULL;
    ts_registry *registry = NULL;
    ts_status status =
        ts_data_folder_open(run->context, project_path(run->input), &source, &test_error);
    THEN(ts_registry_open_data(run->context, source, NULL, &registry, &test_error));
    if (status == TS_OK)
        note_registry(run, registry);
    ts_registry_destroy(registry);
    ts_data_folder_destroy(source);
    return status;
}

static void a_data_folder(void **state)
{
    (void)state;
    fail_each_allocation(open_folder, "tests/data/minecraft-data");
}

/* A call that fails is repeated by the commit, so only that is checked. */
static ts_status build_pack(ts_registry *registry)
{
    static const char *const values[] = {"north", "east"};
    const ts_part part = {sizeof part, .when = "joined=true", .boxes = step, .box_count = 2,
                          .turn = "facing"};
    const ts_neighbour_case joined = {sizeof joined, "joined", "true",
                                      .beside[TS_FACE_UP] = "@same #seat"};
    const ts_entity_case sneaking = {sizeof sneaking, TS_ENTITY_SNEAKING, .when = "facing=east"};
    ts_pack *pack;
    ts_status status = ts_pack_begin(registry, "seats", &pack, &test_error);
    if (status != TS_OK)
        return status;
    ts_pack_add_template(pack, "seat", NULL);
    ts_pack_add_tag(pack, "seat", NULL);
    ts_pack_set_trait(pack, "bounce", 1, NULL);
    ts_pack_add_family(pack, "demo:* !*_post", NULL);
    ts_pack_set_colour(pack, 0xff804020, NULL);
    ts_pack_add_block(pack, "demo:bench", NULL);
    ts_pack_use_template(pack, "seat", NULL);
    ts_pack_add_property(pack, "facing", values, COUNT_OF(values), NULL);
    ts_pack_add_neighbour_case(pack, &joined, NULL);
    ts_pack_add_part(pack, TS_LAYER_SELECTION, &part, NULL);
    ts_pack_set_combine(pack, TS_LAYER_SELECTION, TS_COMBINE_MERGE, NULL);
    ts_pack_add_entity_case(pack, TS_LAYER_COLLISION, &sneaking, NULL);
    ts_pack_set_footprint(pack, &(ts_cell){1, 0, 0}, 1, NULL);
    ts_pack_set_rotations(pack, 3, NULL);
    return ts_pack_commit(pack, &test_error);
}

static ts_status add_packs(trial *run)
{
    static const char *const examples[] = {"examples/packs/fence.json",
                                           "examples/packs/stair.json"};
    ts_registry *registry = NULL;
    ts_status status = ts_registry_open(run->context, "custom", &registry, &test_error);
    for (size_t i = 0; i <= COUNT_OF(examples) && status == TS_OK; i++) {
        uint32_t states = ts_registry_state_count(registry);
        ts_files *files = NULL;
        if (i == COUNT_OF(examples)) {
            status = build_pack(registry);
        } else {
            status = ts_files_load(run->context, project_path(examples[i]), &files, &test_error);
            THEN(ts_registry_load_pack(registry, ts_files_items(files), &test_error));
        }
        ts_files_destroy(files);
        assert_int_equal(ts_registry_state_count(registry) > states, status == TS_OK);
        note_registry(run, registry);
    }
    ts_registry_destroy(registry);
    return status;
}

static void packs_from_files_and_from_calls(void **state)
{
    (void)state;
    fail_each_allocation(add_packs, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_context),
        cmocka_unit_test(shapes),
        cmocka_unit_test(registries_of_every_edition),
        cmocka_unit_test(a_data_folder),
        cmocka_unit_test(packs_from_files_and_from_calls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
