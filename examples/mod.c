/* A mod adds a pipe that grows an arm toward each pipe beside it. Its outline, rays and collision
 * all follow, and so does a change next door. */
#include <stdio.h>
#include <stdlib.h>
#include <trueshape/trueshape.h>

static ts_error error;

static void check(ts_status status)
{
    if (status != TS_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static void add_pipe(ts_registry *blocks)
{
    static const ts_box hub = {{0.25, 0.25, 0.25}, {0.75, 0.75, 0.75}};
    static const ts_box north_arm = {{0.375, 0.375, 0}, {0.625, 0.625, 0.25}};
    static const struct {
        ts_face face;
        const char *when;
    } arms[] = {{TS_FACE_NORTH, "north=true"},
                {TS_FACE_EAST, "east=true"},
                {TS_FACE_SOUTH, "south=true"},
                {TS_FACE_WEST, "west=true"}};

    /* A pack remembers its first failure, so only the commit needs checking. */
    ts_pack *pack;
    check(ts_pack_begin(blocks, "plumbing", &pack, &error));
    ts_pack_add_block(pack, "plumbing:pipe", NULL);
    ts_part part = {.size = sizeof part, .boxes = &hub, .box_count = 1};
    ts_pack_add_part(pack, TS_LAYER_SELECTION, &part, NULL);
    for (int i = 0; i < 4; i++) {
        ts_neighbour_case joined = {
            .size = sizeof joined, .property = ts_face_name(arms[i].face), .value = "true"};
        joined.beside[arms[i].face] = "plumbing:pipe";
        ts_pack_add_neighbour_case(pack, &joined, NULL);
        part.boxes = &north_arm;
        part.when = arms[i].when;
        part.y = 90 * i;
        ts_pack_add_part(pack, TS_LAYER_SELECTION, &part, NULL);
    }
    check(ts_pack_commit(pack, &error));
}

static void describe(const ts_world *world, const char *when)
{
    const ts_shape *shape =
        ts_world_shape(world, (ts_cell){0, 0, 0}, TS_LAYER_SELECTION, NULL).shape;
    ts_ray beside_hub = {.from = {0.9, 2, 0.5}, .to = {0.9, 0, 0.5}};
    ts_hit hit;
    check(ts_world_cast_ray(world, &beside_hub, NULL, &hit, &error));
    printf("%s: %zu edges, and the ray %s\n", when, ts_shape_outline(shape, 0, NULL, 0),
           hit.hit ? "hits an arm" : "passes");
}

int main(void)
{
    ts_context *context;
    ts_registry *blocks;
    ts_world *world;
    ts_state pipe;
    check(ts_context_create_native(NULL, &context, &error));
    check(ts_registry_open(context, "1.21.4", &blocks, &error));
    add_pipe(blocks);
    check(ts_registry_find_state(blocks, "plumbing:pipe", &pipe, &error));
    check(ts_world_create(blocks, NULL, &world, &error));

    check(ts_world_set(world, (ts_cell){0, 0, 0}, pipe, &error));
    describe(world, "alone");
    check(ts_world_set(world, (ts_cell){1, 0, 0}, pipe, &error));
    describe(world, "joined");

    ts_world_destroy(world);
    ts_registry_destroy(blocks);
    ts_context_destroy(context);
    return 0;
}
