/* Aims at a lever, then walks into a fence.
 * cc look.c $(pkg-config --cflags --libs trueshape) */
#include <stdio.h>
#include <trueshape/trueshape.h>

int main(void)
{
    ts_error error;
    ts_context *context = NULL;
    ts_registry *blocks = NULL;
    ts_world *world = NULL;
    ts_state lever, fence;
    ts_ray gaze = {.from = {0.5, 1.62, 0.5}, .to = {3.5, -0.5, 0.5}};
    ts_move stride = {.position = {0.5, 0, 0.5}, .motion = {0, 0, 3}};
    ts_hit hit;
    ts_move_result moved;

    bool failed = ts_context_create_native(NULL, &context, &error) ||
                  ts_registry_open(context, "1.21.4", &blocks, &error) ||
                  ts_registry_find_state(blocks, "lever[face=floor]", &lever, &error) ||
                  ts_registry_find_state(blocks, "oak_fence", &fence, &error) ||
                  ts_world_create(blocks, NULL, &world, &error) ||
                  ts_world_set(world, (ts_cell){2, 0, 0}, lever, &error) ||
                  ts_world_set(world, (ts_cell){0, 0, 2}, fence, &error) ||
                  ts_world_cast_ray(world, &gaze, NULL, &hit, &error) ||
                  ts_world_move(world, &stride, NULL, &moved, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    else
        printf("saw %s at %.3f blocks; stopped at z = %.3f\n",
               ts_block_name(blocks, ts_state_block(blocks, hit.state)), hit.distance,
               moved.position[2]);
    ts_world_destroy(world);
    ts_registry_destroy(blocks);
    ts_context_destroy(context);
    return failed;
}
