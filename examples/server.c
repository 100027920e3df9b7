/* A server's loop: it keeps the sections around a player loaded, and checks each move that the
 * client reports. This client walks east along a road and then claims to be beyond a wall. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <trueshape/trueshape.h>

enum { WALL_X = 100, VIEW_SECTIONS = 1 };

static ts_error error;

static void check(ts_status status)
{
    if (status != TS_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

/* A real server would hand over the palette and indices that its chunks already have. */
static void load_slice(ts_world *world, int32_t section_x)
{
    const ts_registry *blocks = ts_world_registry(world);
    ts_state palette[3] = {ts_registry_air(blocks)};
    check(ts_registry_find_state(blocks, "stone", &palette[1], &error));
    check(ts_registry_find_state(blocks, "glass_pane[north=true,south=true]", &palette[2], &error));
    uint16_t indices[TS_SECTION_CELLS];
    for (int32_t i = 0; i < TS_SECTION_CELLS; i++) {
        int32_t x = section_x * TS_SECTION_SIDE + (i & 15), y = i >> 8;
        indices[i] = y == 0 ? 1 : x == WALL_X && y < 4 ? 2 : 0;
    }
    check(ts_world_set_section(world, (ts_cell){section_x, 0, 0}, palette, 3, indices, &error));
}

static void stream_around(ts_world *world, double x)
{
    int32_t here = (int32_t)x / TS_SECTION_SIDE;
    for (int32_t at = here - VIEW_SECTIONS; at <= here + VIEW_SECTIONS; at++)
        if (!ts_world_is_loaded(world, (ts_cell){at * TS_SECTION_SIDE, 0, 0}))
            load_slice(world, at);
    check(ts_world_unload_section(world, (ts_cell){here - VIEW_SECTIONS - 1, 0, 0}, &error));
}

static bool accept_move(const ts_world *world, const ts_claim *claim)
{
    ts_move_options options = {.size = sizeof options, .strict = true};
    ts_verdict verdict;
    check(ts_world_verify(world, claim, &options, &verdict, &error));
    if (verdict.reason == TS_REASON_NONE)
        return !verdict.unloaded;
    char block[128] = "no block";
    if (verdict.has_block)
        ts_state_text(ts_world_registry(world), verdict.state, block, sizeof block);
    printf("refused x = %.2f: %s, %s\n", claim->to[0], ts_reason_name(verdict.reason), block);
    return false;
}

int main(void)
{
    ts_context *context;
    ts_registry *blocks;
    ts_world *world;
    ts_world_options options = {.size = sizeof options, .streamed = true, .min_y = 0, .max_y = 16};
    check(ts_context_create_native(NULL, &context, &error));
    check(ts_registry_open(context, "1.21.4", &blocks, &error));
    check(ts_world_create(blocks, &options, &world, &error));

    ts_player client = {.position = {0.5, 1, 8.5}, .on_ground = true};
    const ts_input east = {.yaw = -90, .keys = TS_KEY_FORWARD | TS_KEY_SPRINT};
    int accepted = 0;
    for (bool honest = true; honest; accepted += honest) {
        ts_claim claim = {.on_ground = client.on_ground};
        memcpy(claim.from, client.position, sizeof claim.from);
        stream_around(world, client.position[0]);
        if (client.hit_horizontal)
            client.position[0] += 1;
        else
            check(ts_world_tick(world, &client, &east, NULL, &error));
        memcpy(claim.to, client.position, sizeof claim.to);
        honest = accept_move(world, &claim);
    }
    printf("accepted %d moves; %zu sections are loaded\n", accepted,
           ts_world_sections(world, NULL, 0));

    ts_world_destroy(world);
    ts_registry_destroy(blocks);
    ts_context_destroy(context);
    return 0;
}
