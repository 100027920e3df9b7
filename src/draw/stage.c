#include "draw/stage.h"

#include "world/world.h"

#include <string.h>

typedef struct survey {
    tsi_stage *stage;
    tsi_camera *camera;
    bool with_pool;
    bool has_fluid; /* in the section in hand */
    uint16_t fluid[TS_SECTION_CELLS];
} survey;

static void free_tables(tsi_stage *stage)
{
    tsi_free(stage->world->context, stage->looks);
    tsi_free(stage->world->context, stage->known);
    stage->looks = NULL;
    stage->known = NULL;
    stage->state_count = 0;
}

void tsi_stage_free(tsi_stage *stage)
{
    free_tables(stage);
    ts_world_destroy(stage->pool);
}

/* A registry gains states as more of a save is read. */
static ts_status fit_tables(tsi_stage *stage, ts_error *error)
{
    size_t count = ts_registry_state_count(stage->world->registry);
    if (count == stage->state_count)
        return TS_OK;
    free_tables(stage);
    stage->looks = tsi_alloc_zeroed(stage->world->context, count, sizeof *stage->looks);
    stage->known = tsi_alloc_zeroed(stage->world->context, count, 3);
    if (!stage->looks || !stage->known)
        return tsi_fail_memory(error);
    stage->hidden = stage->known + count;
    stage->see_through = stage->hidden + count;
    stage->state_count = count;
    return TS_OK;
}

static void learn_state(tsi_stage *stage, ts_state state)
{
    tsi_look look = tsi_look_of(stage->world->registry, state);
    bool has_holes = look.finish == TSI_FINISH_PLANT || look.finish == TSI_FINISH_FLOWER;
    bool shows_boxes = stage->is_diagram || stage->layer == TS_LAYER_COLLISION;
    if (shows_boxes && (has_holes || look.finish == TSI_FINISH_HIDDEN)) {
        look.finish = TSI_FINISH_GRAIN;
        has_holes = false;
    }
    if (stage->is_diagram) {
        look.colour |= 0xff000000;
        look.is_fluid = look.is_wet = false;
    }
    stage->looks[state] = look;
    stage->known[state] = true;
    stage->hidden[state] = look.finish == TSI_FINISH_HIDDEN;
    stage->see_through[state] =
        stage->hidden[state] || has_holes || !tsi_colour_is_opaque(look.colour);
}

static void include(survey *work, ts_box box)
{
    work->stage->bounds = tsi_box_around(work->stage->bounds, box);
    if (work->camera)
        tsi_camera_include(work->camera, box);
}

/* Returns whether anything of the cell is drawn. */
static bool survey_cell(survey *work, const tsi_kind *kind, ts_cell cell)
{
    tsi_stage *stage = work->stage;
    if (!stage->known[kind->state])
        learn_state(stage, kind->state);
    const tsi_look *look = &stage->looks[kind->state];
    const ts_shape *shape = kind->info.layers[stage->layer].shape;
    bool has_boxes = shape->box_count > 0 && !stage->hidden[kind->state];
    bool has_fluid = look->is_wet || (look->is_fluid && !has_boxes);
    if (!has_boxes && !has_fluid)
        return false;
    if (!tsi_area_contains(stage->area, cell)) {
        stage->is_cut = true;
        return false;
    }
    if (has_fluid && work->with_pool) {
        work->fluid[tsi_index_of(cell)] = 1;
        work->has_fluid = true;
    }
    if (has_boxes && (shape->leaves_cell || kind->is_shifted))
        include(work, tsi_box_placed(shape->bounds, kind->shift[stage->layer], cell));
    return true;
}

static void survey_row(survey *work, const tsi_section *section, ts_cell start)
{
    ts_area drawn = {{INT32_MAX, start.y, start.z}, {INT32_MIN, start.y, start.z}};
    for (ts_cell cell = start; cell.x < start.x + TS_SECTION_SIDE; cell.x++) {
        const tsi_kind *kind = tsi_section_kind(section, tsi_index_of(cell));
        if (kind != work->stage->world->air && survey_cell(work, kind, cell)) {
            drawn.min.x = tsi_min_i32(drawn.min.x, cell.x);
            drawn.max.x = cell.x;
        }
    }
    if (!tsi_area_is_empty(drawn))
        include(work, tsi_area_box(drawn));
}

/* Any plain cube can stand for fluid. A registry that has none gives air. */
static ts_state find_cube(const ts_registry *registry)
{
    for (ts_state state = 0; state < ts_registry_state_count(registry); state++) {
        tsi_state_info info = tsi_registry_describe(registry, state);
        const tsi_layer_info *layer = &info.layers[TS_LAYER_SELECTION];
        if (layer->shape->is_full_cube && layer->shift_limit == 0 && !info.reads_neighbours &&
            !info.has_callback)
            return state;
    }
    return ts_registry_air(registry);
}

static ts_status fill_pool(survey *work, ts_cell section, ts_error *error)
{
    tsi_stage *stage = work->stage;
    const ts_registry *registry = stage->world->registry;
    if (!stage->pool)
        TSI_TRY(ts_world_create(registry, NULL, &stage->pool, error));
    const ts_state palette[2] = {ts_registry_air(registry), find_cube(registry)};
    TSI_TRY(ts_world_set_section(stage->pool, section, palette, 2, work->fluid, error));
    memset(work->fluid, 0, sizeof work->fluid);
    work->has_fluid = false;
    return TS_OK;
}

static ts_status survey_sections(survey *work, const tsi_section_list *sections, ts_error *error)
{
    for (size_t i = 0; i < sections->count; i++) {
        const tsi_section *section = tsi_world_section(work->stage->world, sections->items[i]);
        ts_area row_starts = tsi_section_area(sections->items[i]);
        row_starts.max.x = row_starts.min.x;
        TSI_FOR_CELLS (start, row_starts)
            survey_row(work, section, start);
        if (work->has_fluid)
            TSI_TRY(fill_pool(work, sections->items[i], error));
    }
    return TS_OK;
}

ts_status tsi_stage_survey(tsi_stage *stage, tsi_camera *camera, bool with_pool, ts_error *error)
{
    const ts_registry *registry = stage->world->registry;
    ts_world_destroy(stage->pool);
    stage->pool = NULL;
    stage->bounds = TSI_NO_BOX;

    stage->water = tsi_look_of(registry, tsi_water_state(registry));
    TSI_TRY(fit_tables(stage, error));

    tsi_section_list sections = {0};
    survey work = {.stage = stage, .camera = camera, .with_pool = with_pool};
    ts_status status = tsi_list_sections(stage->world, stage->area, &sections, error);
    stage->is_cut = sections.count < ts_world_sections(stage->world, NULL, 0);
    if (status == TS_OK)
        status = survey_sections(&work, &sections, error);
    TSI_ARRAY_FREE(stage->world->context, &sections);
    return status;
}

static bool is_in_area(void *area, ts_state state, ts_cell cell)
{
    (void)state;
    return tsi_area_contains(*(const ts_area *)area, cell);
}

ts_ray_options tsi_stage_rays(const tsi_stage *stage, bool opaque_only)
{
    return (ts_ray_options){.size = sizeof(ts_ray_options),
                            .layer = stage->layer,
                            .ignored = opaque_only ? stage->see_through : stage->hidden,
                            .ignored_count = stage->state_count,
                            .filter = stage->is_cut ? is_in_area : NULL,
                            .filter_user = (void *)&stage->area};
}

const tsi_look *tsi_stage_fluid(const tsi_stage *stage, ts_cell cell)
{
    const tsi_look *look = &stage->looks[ts_world_get(stage->world, cell)];
    return look->is_fluid ? look : &stage->water;
}
