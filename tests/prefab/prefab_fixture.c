#include "prefab_fixture.h"

#include <unistd.h>

static const char *const suffixes[] = {".tts", ".blocks.nim", ".xml", ".ins"};

ts_definitions *load_game(const char *folder, bool with_mods)
{
    const ts_game_folder_options options = {.size = sizeof options, .no_mods = !with_mods};
    ts_definitions *definitions;
    assert_ok(ts_definitions_load(test_context(), folder, &options, &definitions, &test_error));
    return definitions;
}

const ts_definitions *own_definitions(void)
{
    static ts_definitions *definitions;
    if (!definitions)
        definitions = load_game(project_path(OWN_GAME), false);
    return definitions;
}

ts_status read_definitions(const char *blocks, const char *shapes, const char *patch,
                           ts_definitions **definitions)
{
    const ts_file config[] = {text_file("Config/blocks.xml", blocks),
                              text_file("Config/shapes.xml", shapes ? shapes : "<shapes/>")};
    const ts_file patch_file = text_file("Mod/Config/blocks.xml", patch ? patch : "<none/>");
    const ts_definitions_options options = {sizeof options, config, COUNT_OF(config), &patch_file,
                                            1};
    return ts_definitions_read(test_context(), &options, definitions, &test_error);
}

prefab_files load_prefab_files(const char *tts_path)
{
    prefab_files files = {0};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        char path[1024];
        snprintf(path, sizeof path, "%.*s%s", (int)(strlen(tts_path) - 4), tts_path, suffixes[i]);
        if (i > 0 && access(path, R_OK) != 0)
            continue;
        files.items[files.count++] = read_test_file(path);
    }
    return files;
}

void free_prefab_files(prefab_files files)
{
    for (size_t i = 0; i < files.count; i++)
        free_test_file(files.items[i]);
}

ts_status try_read_prefab(const ts_file *files, size_t count, const ts_definitions *definitions,
                          ts_build **build)
{
    const ts_build_options options = {.size = sizeof options, .definitions = definitions};
    return ts_build_read(test_context(), files, count, &options, build, &test_error);
}

ts_build *read_prefab(const ts_file *files, size_t count, const ts_definitions *definitions)
{
    ts_build *build;
    assert_ok(try_read_prefab(files, count, definitions, &build));
    return build;
}

ts_build *open_prefab(const char *tts_path, const ts_definitions *definitions)
{
    prefab_files files = load_prefab_files(tts_path);
    ts_build *build = read_prefab(files.items, files.count, definitions);
    free_prefab_files(files);
    return build;
}

ts_build *new_prefab(const ts_definitions *definitions)
{
    const ts_build_options options = {
        .size = sizeof options, .game = "7dtd", .definitions = definitions};
    ts_build *build;
    assert_ok(ts_build_create(test_context(), &options, &build, &test_error));
    return build;
}

ts_files *write_prefab(ts_build *build, uint32_t version)
{
    const ts_write_options options = {.size = sizeof options, .version = version};
    ts_files *files;
    assert_ok(ts_build_write(build, "out.tts", &options, &files, &test_error));
    return files;
}

ts_build *save_and_reopen(ts_build *build, uint32_t version, const ts_definitions *definitions)
{
    ts_files *files = write_prefab(build, version);
    ts_build_destroy(build);
    build = read_prefab(ts_files_items(files), ts_files_count(files), definitions);
    ts_files_destroy(files);
    return build;
}

const ts_file *file_ending(const ts_file *files, size_t count, const char *suffix)
{
    for (size_t i = 0; i < count; i++) {
        const char *found = strstr(files[i].name, suffix);
        if (found && strcmp(found, suffix) == 0)
            return &files[i];
    }
    return NULL;
}

void assert_same_bytes(const ts_file *actual, const ts_file *expected)
{
    if (!actual || !expected)
        fail_with("one of two files that should be the same is missing");
    size_t at = 0;
    while (at < actual->size && at < expected->size && actual->bytes[at] == expected->bytes[at])
        at++;
    if (at < actual->size || at < expected->size)
        fail_with("%s (%zu bytes) differs from %s (%zu bytes) at byte %zu", actual->name,
                  actual->size, expected->name, expected->size, at);
}

void assert_writes(ts_build *build, const ts_file *files, size_t count)
{
    ts_files *written = write_prefab(build, 0);
    assert_int_equal(ts_files_count(written), count);
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        const ts_file *expected = file_ending(files, count, suffixes[i]);
        if (expected)
            assert_same_bytes(file_ending(ts_files_items(written), count, suffixes[i]), expected);
    }
    ts_files_destroy(written);
}

ts_state state_of(ts_build *build, const char *name, uint32_t rotation)
{
    ts_state state;
    assert_ok(ts_registry_find_state(ts_build_registry(build), name, &state, &test_error));
    assert_true(ts_state_with_rotation(ts_build_registry(build), state, rotation, &state));
    return state;
}

void assert_block(ts_build *build, ts_cell cell, const char *name, uint32_t rotation)
{
    const ts_registry *registry = ts_build_registry(build);
    ts_state state = ts_world_get(ts_build_world(build), cell);
    assert_string_equal(ts_block_name(registry, ts_state_block(registry, state)), name);
    assert_int_equal(ts_state_rotation(registry, state), rotation);
}

void assert_cell(ts_cell actual, ts_cell expected)
{
    if (actual.x != expected.x || actual.y != expected.y || actual.z != expected.z)
        fail_with("the cell is %d,%d,%d, not %d,%d,%d", actual.x, actual.y, actual.z, expected.x,
                  expected.y, expected.z);
}

void assert_warns(const ts_warnings *warnings, const char *fragment)
{
    for (size_t i = 0; i < ts_warnings_count(warnings); i++)
        if (strstr(ts_warnings_item(warnings, i), fragment))
            return;
    fail_with("none of %zu warnings holds \"%s\"; the first is \"%s\"", ts_warnings_count(warnings),
              fragment, ts_warnings_count(warnings) ? ts_warnings_item(warnings, 0) : "");
}
