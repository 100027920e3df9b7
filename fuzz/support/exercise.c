/* What a parser accepts must be safe to use, so the targets go on to use it. */
#include "fuzz.h"

enum { MOST_PLACED = 6 };

void exercise_warnings(const ts_warnings *warnings)
{
    for (size_t i = 0; i < ts_warnings_count(warnings); i++)
        require(strlen(ts_warnings_item(warnings, i)) > 0);
}

/* Asks about a state, and parses its text again. */
static void exercise_state(const ts_registry *registry, ts_state state)
{
    char text[256];
    ts_edge edges[16];
    ts_state other;
    require(state < ts_registry_state_count(registry));
    require(ts_state_text(registry, state, text, sizeof text) >= strlen(text));
    if (succeeded(ts_registry_find_state(registry, text, &other, &fuzz_error)))
        require(other < ts_registry_state_count(registry));
    for (ts_layer layer = 0; layer < TS_LAYER_COUNT; layer++)
        ts_shape_outline(ts_state_shape(registry, state, layer), TS_OUTLINE_PUSH, edges,
                         COUNT_OF(edges));
    ts_state_transform(registry, state, TS_MIRROR_X, 1, &other);
    require(other < ts_registry_state_count(registry));
    require(ts_state_next_rotation(registry, state) < ts_registry_state_count(registry));
}

/* Casts rays at a cell, and moves a body into it. */
static void exercise_cell(const ts_world *world, ts_cell cell)
{
    const double x = cell.x, y = cell.y, z = cell.z;
    const ts_ray ray = {{x - 1.5, y + 2.25, z + 0.4}, {x + 2.5, y - 1.5, z + 0.6}};
    for (uint32_t rules = TS_RAY_GEOMETRIC; rules <= TS_RAY_GAME; rules++) {
        const ts_ray_options options = {sizeof options, .rules = rules};
        ts_hit hit;
        if (succeeded(ts_world_cast_ray(world, &ray, &options, &hit, &fuzz_error)) && hit.hit)
            require(hit.distance >= 0 && hit.state == ts_world_get(world, hit.cell));
    }
    const ts_move move = {{x - 0.5, y + 1, z + 0.5}, {1.5, -1, 0.25}, .on_ground = true};
    ts_move_result result;
    succeeded(ts_world_move(world, &move, NULL, &result, &fuzz_error));
}

static void place_blocks(ts_build *build, ts_block first)
{
    const ts_registry *registry = ts_build_registry(build);
    uint32_t count = ts_registry_block_count(registry) - first;
    for (uint32_t i = 0; i < MOST_PLACED; i++) {
        ts_block block = first + i * (count / MOST_PLACED + 1) % count;
        ts_state state = i % 2 == 0 ? ts_block_default_state(registry, block)
                                    : ts_block_first_state(registry, block) +
                                          ts_block_state_count(registry, block) / i - (i == 1);
        ts_cell cell = {4 + (int32_t)i % 3, 4, 4 + (int32_t)i / 3};
        exercise_state(registry, state);
        if (!succeeded(ts_build_place(build, cell, state, NULL, &fuzz_error)))
            succeeded(ts_build_set(build, cell, state, &fuzz_error));
        exercise_cell(ts_build_world(build), cell);
    }
}

void exercise_blocks(ts_registry *registry, ts_block first)
{
    exercise_warnings(ts_registry_warnings(registry));
    if (first >= ts_registry_block_count(registry))
        return;
    const ts_build_options options = {sizeof options, .registry = registry};
    ts_build *build;
    ts_mesh *mesh;
    require(ts_build_create(fuzz_context(), &options, &build, &fuzz_error) == TS_OK);
    place_blocks(build, first);
    if (succeeded(ts_build_mesh(build, NULL, &mesh, &fuzz_error)))
        ts_mesh_destroy(mesh);
    succeeded(ts_build_remove(build, (ts_cell){5, 4, 4}, &fuzz_error));
    while (ts_build_undo_count(build) > 0)
        require(ts_build_undo(build, &fuzz_error) == TS_OK);
    require(ts_world_sections(ts_build_world(build), NULL, 0) == 0);
    ts_build_destroy(build);
}

static void read_back(const ts_files *files, const ts_build_options *options, uint64_t blocks)
{
    ts_build *copy;
    ts_survey survey;
    ts_status status = ts_build_read(fuzz_context(), ts_files_items(files), ts_files_count(files),
                                     options, &copy, &fuzz_error);
    if (status == TS_ERR_LIMIT)
        return;
    require(status == TS_OK);
    require(ts_build_survey(copy, &survey, &fuzz_error) == TS_OK);
    require(survey.blocks == blocks || ts_warnings_count(ts_files_warnings(files)) > 0);
    ts_build_destroy(copy);
}

void exercise_build(ts_build *build, const char *name, const ts_build_options *options)
{
    ts_survey survey;
    ts_files *files;
    if (!succeeded(ts_build_survey(build, &survey, &fuzz_error)))
        return;
    exercise_warnings(ts_build_warnings(build));
    if (survey.blocks > 0) {
        const ts_world *world = ts_build_world(build);
        exercise_cell(world, survey.bounds.min);
        exercise_state(ts_world_registry(world), ts_world_get(world, survey.bounds.min));
    }
    if (!succeeded(ts_build_write(build, name, NULL, &files, &fuzz_error)))
        return;
    exercise_warnings(ts_files_warnings(files));
    read_back(files, options, survey.blocks);
    ts_files_destroy(files);
}
