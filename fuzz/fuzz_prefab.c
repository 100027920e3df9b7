/* A bundle of a prefab's .tts and its companions, which is listed, read, turned and written. */
#include "support/fuzz.h"

enum { MOST_BLOCKS = 2000 };

/* A registry gains the prefabs' names, so it is replaced now and then. */
static ts_build_options shared_options(bool has_definitions)
{
    static ts_definitions *definitions;
    static ts_registry *registries[2];
    ts_registry **registry = &registries[has_definitions];
    if (!definitions)
        require(ts_definitions_load(fuzz_context(), PROJECT_ROOT "/tests/data/7dtd", NULL,
                                    &definitions, &fuzz_error) == TS_OK);
    if (!*registry || ts_registry_block_count(*registry) > MOST_BLOCKS) {
        ts_registry_destroy(*registry);
        ts_status status =
            has_definitions
                ? ts_definitions_open_registry(definitions, NULL, 0, registry, &fuzz_error)
                : ts_registry_open(fuzz_context(), "7dtd", registry, &fuzz_error);
        require(status == TS_OK);
    }
    return (ts_build_options){sizeof(ts_build_options), .registry = *registry,
                              .definitions = has_definitions ? definitions : NULL};
}

static bool check_cell(void *user, const ts_prefab_cell *cell)
{
    require(cell->state == ts_world_get(user, cell->cell) && strlen(cell->name) > 0);
    return true;
}

static void list_prefab(const bundle *parts, const ts_definitions *definitions)
{
    const ts_prefab_filter filter = {sizeof filter, .contains = "crate",
                                     .definitions = definitions};
    ts_prefab_index *index;
    require(ts_prefab_index_create(fuzz_context(), &filter, &index, &fuzz_error) == TS_OK);
    succeeded(ts_prefab_index_add(index, "POIs", parts->files, parts->count, &fuzz_error));
    exercise_warnings(ts_prefab_index_warnings(index));
    ts_prefab_index_destroy(index);
}

static void paste_into_empty(const ts_build *piece, const ts_build_options *options)
{
    const ts_paste_options turned = {sizeof turned, TS_MIRROR_Z, .quarter_turns = 3};
    ts_build *build;
    require(ts_build_create(fuzz_context(), options, &build, &fuzz_error) == TS_OK);
    if (succeeded(ts_build_paste(build, piece, (ts_cell){2, 0, 1}, &turned, &fuzz_error)))
        exercise_build(build, "out.tts", options);
    ts_build_destroy(build);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const ts_build_options options = shared_options(size % 2 == 0);
    bundle parts = split_input(bytes, size);
    ts_build *build;
    list_prefab(&parts, options.definitions);
    if (succeeded(ts_build_read(fuzz_context(), parts.files, parts.count, &options, &build,
                                &fuzz_error))) {
        ts_prefab_summary summary;
        ts_prefab_visit(build, check_cell, (void *)ts_build_world(build));
        succeeded(ts_prefab_summarise(build, &summary, &fuzz_error));
        if (size % 3 == 1)
            succeeded(ts_build_transform(build, TS_MIRROR_X, 1, &fuzz_error));
        if (size % 3 == 2)
            paste_into_empty(build, &options);
        else
            exercise_build(build, "out.tts", &options);
        ts_build_destroy(build);
    }
    free_bundle(&parts);
    return 0;
}
