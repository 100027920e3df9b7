/* A village of our own, for machines that lack the real scenes. */
#include "bench.h"

#include <stdio.h>

enum { PLOTS = 10, PLOT_SIDE = 14, STOREY = 4 };

static void fill(ts_build *build, ts_cell from, ts_cell to, const char *block)
{
    ts_state state;
    bench_check(ts_registry_find_state(ts_build_registry(build), block, &state, &bench_error));
    bench_check(ts_build_fill(build, (ts_area){from, to}, state, &bench_error));
}

static void add_storey(ts_build *build, ts_cell low, int32_t side, random_source *random)
{
    static const char *const furniture[] = {"oak_stairs", "chest", "oak_fence", "lantern",
                                            "oak_slab",   "anvil", "torch",     "flower_pot"};
    int32_t x = low.x, y = low.y, z = low.z;
    fill(build, low, (ts_cell){x + side, y + STOREY - 1, z + side}, "stone_bricks");
    fill(build, (ts_cell){x + 2, y + 1, z}, (ts_cell){x + side - 2, y + 1, z + side},
         "glass_pane[east=true,west=true]");
    fill(build, (ts_cell){x, y, z + 2}, (ts_cell){x + side, y + 1, z + 2}, "air");
    fill(build, (ts_cell){x + 1, y, z + 1}, (ts_cell){x + side - 1, y + STOREY - 2, z + side - 1},
         "air");
    for (int i = 0; i < side; i++) {
        ts_cell at = {x + random_int(random, 1, side - 1), y, z + random_int(random, 1, side - 1)};
        fill(build, at, at, furniture[random_below(random, COUNT_OF(furniture))]);
    }
}

void write_generated_scene(const ts_context *context, const char *path)
{
    ts_build *build;
    ts_build_options options = {.size = sizeof options, .game = "1.20.1"};
    bench_check(ts_build_create(context, &options, &build, &bench_error));
    random_source random = {3};
    const int32_t last = PLOTS * PLOT_SIDE - 1;
    fill(build, (ts_cell){0, 0, 0}, (ts_cell){last, 3, last}, "grass_block");
    for (int32_t plot = 0; plot < PLOTS * PLOTS; plot++) {
        ts_cell low = {plot % PLOTS * PLOT_SIDE + 1, 4, plot / PLOTS * PLOT_SIDE + 1};
        int32_t side = random_int(&random, 6, PLOT_SIDE - 4);
        for (int32_t storeys = random_int(&random, 0, 5); storeys > 0; storeys--, low.y += STOREY)
            add_storey(build, low, side, &random);
    }

    ts_files *files;
    bench_check(ts_build_write(build, path, NULL, &files, &bench_error));
    const ts_file *file = ts_files_items(files);
    FILE *stream = fopen(path, "wb");
    if (!stream || fwrite(file->bytes, 1, file->size, stream) != file->size || fclose(stream) != 0)
        bench_fail("cannot write %s", path);
    ts_files_destroy(files);
    ts_build_destroy(build);
}
