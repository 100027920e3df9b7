#include "draw/pieces.h"

#include "world/world.h"

enum {
    /* The smallest piece with its margin, and the two cells that loading adds, spans 4 x 4 chunks,
     * which always fit. */
    SMALLEST_SIDE = 32,
    SHADOW_MARGIN = 14
};

static uint64_t columns_of(ts_area area)
{
    area.max.y = area.min.y;
    return tsi_area_cells(area);
}

static ts_area cells_of(ts_box box)
{
    return (ts_area){
        {tsi_floor(box.min[0]), tsi_floor(box.min[1]), tsi_floor(box.min[2])},
        {tsi_ceil(box.max[0]) - 1, tsi_ceil(box.max[1]) - 1, tsi_ceil(box.max[2]) - 1}};
}

static ts_status survey_tile(void *user, ts_area tile, ts_error *error)
{
    tsi_pieces *pieces = user;
    tsi_stage *stage = pieces->stage;
    stage->area = tsi_area_intersection(tile, pieces->area);
    TSI_TRY(tsi_stage_survey(stage, pieces->camera, false, error));
    if (!tsi_box_exists(stage->bounds))
        return TS_OK;
    ts_area filled = tsi_area_intersection(cells_of(stage->bounds), tile);
    pieces->columns += columns_of(filled);
    return TSI_PUSH(stage->world->context, &pieces->filled, filled) ? TS_OK
                                                                    : tsi_fail_memory(error);
}

ts_status tsi_pieces_survey(tsi_pieces *pieces, tsi_camera *camera, ts_error *error)
{
    pieces->area = pieces->stage->area;
    pieces->camera = camera;
    pieces->most_columns = UINT64_MAX;
    if (tsi_area_is_empty(pieces->area))
        return TS_OK;
    /* Tiles keep their full height, since a fence at the cut reaches above it. */
    ts_area columns = pieces->area;
    columns.min.y = -TS_COORDINATE_LIMIT;
    columns.max.y = TS_COORDINATE_LIMIT;
    ts_status status = ts_build_scan(pieces->build, columns, survey_tile, pieces, error);
    pieces->stage->area = pieces->area;
    return status;
}

/* The smallest area around what is drawn within another, and how many of its columns hold any. */
static ts_area shrink(const tsi_pieces *pieces, ts_area area, uint64_t *columns)
{
    ts_area shrunk = TSI_EMPTY_AREA;
    *columns = 0;
    for (size_t i = 0; i < pieces->filled.count; i++) {
        ts_area part = tsi_area_intersection(area, pieces->filled.items[i]);
        if (!tsi_area_is_empty(part)) {
            shrunk = tsi_area_union(shrunk, part);
            *columns += columns_of(part);
        }
    }
    return shrunk;
}

/* A load that fails can take as long as one that works, so none near that size is tried again. */
static ts_status load(tsi_pieces *pieces, ts_area area, uint64_t columns, ts_error *error)
{
    ts_status status = ts_build_load_area(pieces->build, area, error);
    if (status == TS_ERR_LIMIT && columns / 2 < pieces->most_columns)
        pieces->most_columns = columns / 2;
    return status;
}

ts_status tsi_pieces_load_all(tsi_pieces *pieces, ts_error *error)
{
    uint64_t columns;
    ts_area all = shrink(pieces, tsi_drawn_area(NULL, NULL), &columns);
    return tsi_area_is_empty(all) ? TS_OK : load(pieces, all, columns, error);
}

typedef struct tour {
    tsi_pieces *pieces;
    tsi_vector eye;
    tsi_piece_fn *visit;
    void *user;
} tour;

static ts_status visit_area(const tour *walk, ts_area area, ts_error *error);

/* Counted in whole chunks. */
static int32_t side_of(int32_t low, int32_t high)
{
    return ((high >> 4) - (low >> 4) + 1) * TS_SECTION_SIDE;
}

static ts_status visit_halves(const tour *walk, ts_area area, ts_error *error)
{
    bool on_x = side_of(area.min.x, area.max.x) >= side_of(area.min.z, area.max.z);
    ts_area low = area, high = area;
    int32_t *low_end = on_x ? &low.max.x : &low.max.z;
    int32_t *high_start = on_x ? &high.min.x : &high.min.z;
    *high_start = (((*high_start >> 4) + (*low_end >> 4) + 1) >> 1) * TS_SECTION_SIDE;
    *low_end = *high_start - 1;
    bool low_is_nearer = walk->eye.at[on_x ? 0 : 2] < *high_start;
    TSI_TRY(visit_area(walk, low_is_nearer ? low : high, error));
    return visit_area(walk, low_is_nearer ? high : low, error);
}

static ts_status visit_area(const tour *walk, ts_area area, ts_error *error)
{
    tsi_pieces *pieces = walk->pieces;
    uint64_t columns;
    area = shrink(pieces, area, &columns);
    if (tsi_area_is_empty(area))
        return TS_OK;
    bool can_split = side_of(area.min.x, area.max.x) > SMALLEST_SIDE ||
                     side_of(area.min.z, area.max.z) > SMALLEST_SIDE;
    if (can_split && columns > pieces->most_columns)
        return visit_halves(walk, area, error);

    ts_area around = tsi_area_grown(area, SHADOW_MARGIN);
    ts_status status = load(pieces, around, columns, error);
    if (status == TS_ERR_LIMIT && can_split)
        return visit_halves(walk, area, error);
    TSI_TRY(status);
    around.min.y = pieces->area.min.y;
    around.max.y = pieces->area.max.y;
    pieces->stage->area = tsi_area_intersection(around, pieces->area);
    TSI_TRY(tsi_stage_survey(pieces->stage, NULL, true, error));
    pieces->columns_done += columns;
    walk->visit(walk->user, area);
    return TS_OK;
}

ts_status tsi_pieces_visit(tsi_pieces *pieces, tsi_vector eye, tsi_piece_fn *visit, void *user,
                           ts_error *error)
{
    const tour walk = {pieces, eye, visit, user};
    return visit_area(&walk, tsi_drawn_area(NULL, NULL), error);
}

void tsi_pieces_free(tsi_pieces *pieces)
{
    if (pieces->stage)
        TSI_ARRAY_FREE(pieces->stage->world->context, &pieces->filled);
}
