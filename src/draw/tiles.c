#include "draw/tiles.h"

enum { TILE_WIDTH = 16, TILE_HEIGHT = TSI_BATCH / TILE_WIDTH, PROGRESS_STEPS = 20 };

typedef struct tiling {
    const tsi_pass *pass;
    uint32_t first[2], end[2]; /* the pixels to trace, by x and y */
    size_t columns, skipped;   /* of tiles; `skipped` have been done already */
    tsi_lamps lamps[TS_RENDER_SAMPLES_LIMIT * TS_RENDER_SAMPLES_LIMIT];
} tiling;

/* Lists the paths of one sample of a tile that have not yet ended. */
static void gather_paths(const tiling *work, size_t tile, uint32_t sample, tsi_batch *batch)
{
    const tsi_film *film = work->pass->film;
    uint32_t side = film->samples, column = sample % side, row = sample / side;
    /* A sheared grid gives each sample a row and a column of its own, which suits level and
     * upright edges. */
    double across = (column + (row + 0.5) / side) / side;
    double down = (row + (side - column - 0.5) / side) / side;
    uint32_t left = work->first[0] + (uint32_t)(tile % work->columns) * TILE_WIDTH;
    uint32_t top = work->first[1] + (uint32_t)(tile / work->columns) * TILE_HEIGHT;

    batch->count = 0;
    for (uint32_t y = top; y < top + TILE_HEIGHT && y < work->end[1]; y++) {
        for (uint32_t x = left; x < left + TILE_WIDTH && x < work->end[0]; x++) {
            size_t index = (size_t)y * film->width + x;
            uint8_t *cover = &film->cover[index * side * side + sample];
            if (*cover == 255)
                continue;
            tsi_path *path = &batch->paths[batch->count++];
            path->way = tsi_camera_way(batch->camera, x + across, y + down);
            path->pixel = &film->pixels[index];
            path->cover = cover;
            path->clear = 1 - (float)*cover / 255;
            path->height = 1 - ((float)y + 0.5F) / (float)film->height;
        }
    }
}

/* Drops the paths that have ended, and notes on the film how far each has got. */
static void store_paths(tsi_batch *batch)
{
    size_t kept = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const tsi_path *path = &batch->paths[i];
        *path->cover = (uint8_t)(255.5F - 255 * path->clear);
        if (path->clear > 0)
            batch->paths[kept++] = *path;
    }
    batch->count = kept;
}

static void trace_tiles(void *argument, size_t first, size_t end)
{
    const tiling *work = argument;
    const tsi_pass *pass = work->pass;
    uint32_t samples = pass->film->samples * pass->film->samples;
    tsi_batch batch = {.stage = pass->stage, .camera = pass->camera, .weight = 1 / (float)samples};
    for (size_t tile = first; tile < end; tile++) {
        for (uint32_t sample = 0; sample < samples; sample++) {
            batch.lamps = work->lamps[sample];
            gather_paths(work, work->skipped + tile, sample, &batch);
            if (pass->window) {
                tsi_trace_blocks(&batch, pass->window);
                store_paths(&batch);
            }
            if (pass->is_last)
                tsi_trace_backdrop(&batch, pass->has_floor);
        }
    }
}

/* Narrows the tiling to the pixels in which a box can appear. */
static void narrow_to(tiling *work, const ts_box *box)
{
    const tsi_camera *camera = work->pass->camera;
    ts_box seen = TSI_NO_BOX;
    for (int corner = 0; corner < 8; corner++) {
        tsi_vector point;
        for (int axis = 0; axis < 3; axis++)
            point.at[axis] = corner >> axis & 1 ? box->max[axis] : box->min[axis];
        point = tsi_camera_relative(camera, point);
        if (point.at[2] <= 0)
            return;
        const tsi_vector at = tsi_camera_project(camera, point);
        seen = tsi_box_around(seen, (ts_box){{at.at[0], at.at[1]}, {at.at[0], at.at[1]}});
    }
    for (int axis = 0; axis < 2; axis++) {
        work->first[axis] = (uint32_t)tsi_clamp(seen.min[axis], 0, work->end[axis]);
        work->end[axis] = (uint32_t)tsi_clamp(seen.max[axis] + 1, 0, work->end[axis]);
    }
}

void tsi_run_pass(const tsi_pass *pass)
{
    const tsi_film *film = pass->film;
    tiling work = {.pass = pass, .end = {film->width, film->height}};
    uint32_t samples = film->samples * film->samples;
    for (uint32_t sample = 0; sample < samples; sample++)
        work.lamps[sample] = tsi_place_lamps(pass->camera, sample, samples);
    if (pass->window && !pass->is_last)
        narrow_to(&work, pass->window);

    work.columns = (work.end[0] - work.first[0] + TILE_WIDTH - 1) / TILE_WIDTH;
    size_t total = work.columns * ((work.end[1] - work.first[1] + TILE_HEIGHT - 1) / TILE_HEIGHT);
    size_t stride = pass->progress ? total / PROGRESS_STEPS + 1 : total;
    while (work.skipped < total) {
        size_t count = total - work.skipped < stride ? total - work.skipped : stride;
        tsi_run_ranges(film->context, pass->threads, count, 4, trace_tiles, &work);
        work.skipped += count;
        if (pass->progress)
            pass->progress(pass->progress_user, "rendering", work.skipped, total);
    }
}
