#include "edit/yard.h"

#include "base/cells.h"
#include "base/map.h"
#include "build/build.h"

static const ts_definitions *definitions(void)
{
    static ts_definitions *loaded;
    if (!loaded)
        assert_ok(ts_definitions_load(test_context(), project_path("tests/data/7dtd"), NULL,
                                      &loaded, &test_error));
    return loaded;
}

ts_build *yard_open_in(const ts_context *context, const char *game)
{
    ts_build_options options = {.size = sizeof options, .game = game};
    if (strcmp(game, "7dtd") == 0)
        options.definitions = definitions();
    ts_build *build;
    assert_ok(ts_build_create(context, &options, &build, &test_error));
    return build;
}

ts_build *yard_open(const char *game)
{
    return yard_open_in(test_context(), game);
}

ts_state yard_state(ts_build *build, const char *block)
{
    char text[256];
    const char *slash = strchr(block, '/');
    snprintf(text, sizeof text, "%.*s", (int)strcspn(block, "/"), block);
    ts_state state;
    assert_ok(ts_registry_find_state(build->registry, text, &state, &test_error));
    if (slash)
        assert_true(ts_state_with_rotation(build->registry, state,
                                           (uint32_t)strtoul(slash + 1, NULL, 10), &state));
    return state;
}

void yard_set(ts_build *build, ts_cell cell, const char *block)
{
    assert_ok(ts_build_set(build, cell, yard_state(build, block), &test_error));
}

void yard_place(ts_build *build, ts_cell cell, const char *block)
{
    assert_ok(ts_build_place(build, cell, yard_state(build, block), NULL, &test_error));
}

void check_block(ts_build *build, ts_cell cell, const char *block, const char *file, int line)
{
    char text[256];
    ts_state state = ts_world_get(build->world, cell);
    ts_state_text(build->registry, state, text, sizeof text);
    if (state != yard_state(build, block))
        fail_at(file, line, "%d,%d,%d holds %s/%u, not %s", cell.x, cell.y, cell.z, text,
                ts_state_rotation(build->registry, state), block);
}

void check_cells(const ts_cell *cells, size_t count, const char *expected, const char *file,
                 int line)
{
    char text[1024] = "";
    for (size_t i = 0; i < count; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%d,%d,%d", i ? " " : "",
                 cells[i].x, cells[i].y, cells[i].z);
    if (strcmp(text, expected) != 0)
        fail_at(file, line, "the cells are \"%s\", not \"%s\"", text, expected);
}

static uint64_t hash_cell(const ts_build *build, ts_cell cell)
{
    ts_cell anchors[16];
    size_t count = ts_world_occupants(build->world, cell, anchors, COUNT_OF(anchors));
    uint64_t hash = ts_world_get(build->world, cell);
    hash += (uintptr_t)ts_world_shape(build->world, cell, TS_LAYER_COLLISION, NULL).shape << 20;
    for (size_t i = 0; i < count && i < COUNT_OF(anchors); i++)
        hash += tsi_hash(&anchors[i], sizeof *anchors);
    for (tsi_channel channel = 0; channel < TSI_CHANNEL_COUNT; channel++) {
        tsi_span data = tsi_build_data(build, cell, channel);
        if (data.bytes)
            hash += tsi_hash(data.bytes, data.size) * (2 * channel + 3);
    }
    return hash;
}

uint64_t yard_fingerprint(const ts_build *build, int32_t reach)
{
    uint64_t hash = tsi_hash(&build->area, sizeof build->area);
    ts_area cube = {{-reach, -reach, -reach}, {reach, reach, reach}};
    TSI_FOR_CELLS (cell, cube)
        hash = (hash ^ hash >> 29) * UINT64_C(0x9e3779b97f4a7c15) + hash_cell(build, cell);
    return hash;
}
